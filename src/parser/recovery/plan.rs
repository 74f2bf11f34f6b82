//! What recovery asks of the driver.

use yaxx_text::diagnostic::Diagnostic;
use yaxx_yacc::automaton::StateId;
use yaxx_yacc::grammar::{RuleId, SymbolId};

pub(crate) struct Plan {
    pub edits: Vec<Edit>,
    pub problem: Option<Diagnostic>,
    pub then: Then,
}

/// Each is the machine's verb of the same name.
#[derive(Clone, Copy)]
pub(crate) enum Edit {
    ReduceByDefault,
    Rewind {
        tokens: usize,
    },
    Discard {
        frames: usize,
        tokens: usize,
    },
    ShiftError {
        frames: usize,
        tokens: usize,
        target: StateId,
    },
    Assume(SymbolId),
    Complete {
        rule: RuleId,
        dot: usize,
    },
    Commit,
}

/// What the driver does after the edits.
#[derive(Clone, Copy)]
pub(crate) enum Then {
    AskAgain,
    /// Asks again, unless the parse is past a limit.
    CheckLimits,
    Resume,
    Accept,
    Fail,
}

impl Plan {
    pub(super) fn new(edits: impl Into<Vec<Edit>>, then: Then) -> Self {
        Self {
            edits: edits.into(),
            problem: None,
            then,
        }
    }
}
