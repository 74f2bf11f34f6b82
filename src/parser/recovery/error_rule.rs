//! Recovery by the grammar's own `error` rules, as in Bison.
//!
//! Pop to a state that shifts `error`, then skip to a token that can follow it. With the rule
//! `statement: error ';'`, the input `x = = 1;` pops `x =` and skips `= 1`, and that text
//! becomes the `error` token. Unlike Bison, this refuses a rule that would swallow too much.

use yaxx_yacc::automaton::{Action, StateId};
use yaxx_yacc::grammar::SymbolId;

use super::plan::Edit;
use super::probe::{Probe, SETTLING_TOKENS};
use crate::parser::definition::Parser;
use crate::parser::machine::View;
use crate::parser::trial::Outcome;

/// An `error` rule has failed if it would swallow more tokens than this on either side of the error.
const MAX_SWALLOWED: usize = 1000;
/// It has also failed if it skips more than this to reach the end of the input.
const MAX_SWALLOWED_AT_END: usize = 16;

/// The edit, and for how many tokens after it errors are not to be reported.
pub(super) fn plan(view: &mut View, probe: &mut Probe, must_skip: bool) -> Option<(Edit, usize)> {
    let mut token = view.next_token();
    let (parser, base) = (view.parser(), view.frames());
    let shifts_error = |(frames, _): (usize, usize)| {
        let state = base[base.len() - 1 - frames].state;
        match parser.tables.action(state, SymbolId::ERROR) {
            Action::Shift(target) => Some((frames, target)),
            _ => None,
        }
    };
    let (frames, target) =
        (view.stack().poppable(MAX_SWALLOWED, view.budget())).find_map(shifts_error)?;
    let top = probe.stacks.reset(base);
    let popped = probe.stacks.pop(base, top, frames);
    let stack = probe.stacks.push(base, popped, target);
    for tokens in 0..MAX_SWALLOWED {
        let is_end = view.tokens().is_end(token);
        if is_end && tokens > MAX_SWALLOWED_AT_END {
            break;
        }
        if (tokens > 0 || !must_skip) && probe.try_token(view, stack, token) != Outcome::Refused {
            let edit = Edit::ShiftError {
                frames,
                tokens,
                target,
            };
            return Some((edit, quiet_tokens(parser, target)));
        }
        if is_end {
            break;
        }
        token = view.token_after(token);
    }
    None
}

/// An `error` that ends its rule waits for no token, so the parser is not yet back in step.
fn quiet_tokens(parser: &Parser, after_error: StateId) -> usize {
    let mut items = parser.tables.kernel(after_error);
    match items.any(|(rule, dot)| dot == parser.grammar.rule(rule).rhs.len()) {
        true => SETTLING_TOKENS,
        false => 1,
    }
}
