//! All that a scanner's code can ask of yaxx. Nothing here reaches a file or a program.

use yaxx_c::{Effect, HostFunction};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Call {
    /// Gives the case of the next match's action; see [`case`].
    Match,
    /// Ends the setting up.
    Parse,
    Reject,
    Less,
    More,
    Input,
    Unput,
    AtLineStart,
    SetLineStart,
    SwitchBuffer,
    LeaveBuffer,
    /// These three are for `YY_INPUT`.
    NeedsFilling,
    Filling,
    Filled,
    /// The rest are for a scanner that reads its input itself.
    Get,
    Unget,
    Read,
    Peek,
    Seek,
    HasEnded,
    Scanned,
}

/// In the order of the enum.
const CALLS: [(Call, &str, Effect); 21] = [
    (Call::Match, "__yy_match", Effect::Suspends),
    (Call::Parse, "__yy_parse", Effect::Halts),
    (Call::Reject, "__yy_reject", Effect::Changes),
    (Call::Less, "__yy_less", Effect::Changes),
    (Call::More, "__yy_more", Effect::Changes),
    (Call::Input, "__yy_input", Effect::Changes),
    (Call::Unput, "__yy_unput", Effect::Changes),
    (Call::AtLineStart, "__yy_at_line_start", Effect::Reads),
    (Call::SetLineStart, "__yy_set_line_start", Effect::Changes),
    (Call::SwitchBuffer, "__yy_switch_buffer", Effect::Changes),
    (Call::LeaveBuffer, "__yy_leave_buffer", Effect::Changes),
    (Call::NeedsFilling, "__yy_needs_filling", Effect::Reads),
    (Call::Filling, "__yy_filling", Effect::Changes),
    (Call::Filled, "__yy_filled", Effect::Changes),
    (Call::Get, "__yy_get", Effect::Changes),
    (Call::Unget, "__yy_unget", Effect::Changes),
    (Call::Read, "__yy_read", Effect::Fills),
    (Call::Peek, "__yy_peek", Effect::Fills),
    (Call::Seek, "__yy_seek", Effect::Changes),
    (Call::HasEnded, "__yy_has_ended", Effect::Reads),
    (Call::Scanned, "yyyaxx_scanned", Effect::Changes),
];

/// No action has this case, so the generated function returns 0.
pub(crate) const NO_CASE: i64 = -1;

/// At the end of the input an action runs without `YY_USER_ACTION`, so each has two cases. After
/// the file's actions comes that of the default rule.
pub(crate) fn case(action: usize, is_at_end: bool) -> usize {
    2 * action + usize::from(is_at_end)
}

impl Call {
    /// The numbers of those that take text from a stream.
    pub const READS: [u8; 2] = [Self::Get as u8, Self::Read as u8];

    pub fn numbered(number: u8) -> Option<Self> {
        CALLS.get(usize::from(number)).map(|it| it.0)
    }

    pub fn named(name: &str) -> Option<HostFunction> {
        let &(call, _, effect) = CALLS.iter().find(|it| it.1 == name)?;
        Some(HostFunction {
            number: call as u8,
            effect,
        })
    }
}
