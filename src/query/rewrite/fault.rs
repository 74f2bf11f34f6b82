//! What a check finds wrong with a draft.

use std::ops::Range;

use yaxx_text::diagnostic::Diagnostic;

pub(super) struct Fault {
    /// The edit that seems to cause it.
    pub edit: usize,
    pub problem: Problem,
    /// In the new text.
    pub span: Range<usize>,
    /// The piece of that edit that brackets may help: a hole, or the whole for `None`.
    pub cure: Option<Option<usize>>,
}

pub(super) enum Problem {
    Joined,
    SyntaxError(Box<Diagnostic>),
    TokenChanged,
    Ignored,
    NotOnePiece,
    Regrouped,
}

impl Fault {
    pub fn new(edit: usize, problem: Problem, span: Range<usize>) -> Self {
        Self {
            edit,
            problem,
            span,
            cure: None,
        }
    }

    /// Why the file is left as it was, and a diagnostic whose span is in the new text.
    pub fn explain(self) -> (&'static str, Diagnostic) {
        let (reason, message) = match self.problem {
            Problem::SyntaxError(error) => return ("the result has a new syntax error", *error),
            Problem::Joined => (
                "the replacement would run into the text beside it",
                "this would be read as one, even with a space in it",
            ),
            Problem::TokenChanged => (
                "text that should stay would be read differently",
                "this is no longer the token or comment that it was",
            ),
            Problem::Ignored => (
                "part of the replacement would be ignored",
                "the scanner skips whatever stands here",
            ),
            Problem::NotOnePiece => (
                "the grouping would change",
                "this is not parsed as one piece, and brackets do not help",
            ),
            Problem::Regrouped => (
                "the grouping would change",
                "this is no longer parsed as the one piece that it was",
            ),
        };
        (reason, Diagnostic::error(message).at(self.span))
    }
}
