//! The wording of syntax errors.

use std::cell::Cell;

use lalrpop_util::{ErrorRecovery, ParseError};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::Span;

use super::tokens::{Kind, Token};
use super::tree::{Required, SyntaxError};

pub struct SyntaxErrors<'a> {
    text: &'a str,
    /// What is found when the tokens have run out.
    pub end: Token,
    any_found: Cell<bool>,
}

impl<'a> SyntaxErrors<'a> {
    pub fn new(text: &'a str, end: Token) -> Self {
        Self {
            text,
            end,
            any_found: Cell::new(false),
        }
    }

    pub fn any_found(&self) -> bool {
        self.any_found.get()
    }

    /// The token at which a `!` matched.
    pub fn found<E>(&self, recovery: ErrorRecovery<usize, Token, E>) -> Token {
        self.any_found.set(true);
        match recovery.error {
            ParseError::UnrecognizedToken { token, .. } => token.1,
            _ => self.end,
        }
    }

    pub fn expected(&self, wanted: &str, found: Token) -> SyntaxError {
        let shown = match found.kind {
            Kind::End => "the end of the grammar".to_owned(),
            Kind::Code | Kind::Prologue | Kind::Bracketed => "code".to_owned(),
            Kind::Tag => "a <type>".to_owned(),
            _ => format!("`{}`", &self.text[found.span]),
        };
        Diagnostic::error(format!("expected {wanted}, found {shown}"))
            .at(found.span)
            .into()
    }

    pub fn expected_declaration(&self, found: Token) -> SyntaxError {
        let error = Diagnostic::from(self.expected("a declaration or `%%`", found));
        error
            .note("a grammar's rules come after a line with `%%`")
            .into()
    }

    pub fn expected_rule(&self, found: Token) -> SyntaxError {
        self.expected("a rule, as in `name: ...`", found)
    }

    pub fn require(&self, parsed: Result<Span, Token>, wanted: &str) -> Required {
        parsed.map_err(|found| self.expected(wanted, found))
    }
}

pub fn outside_rule(directive: &str, span: Span) -> SyntaxError {
    Diagnostic::error(format!("{directive} belongs in a rule"))
        .at(span)
        .into()
}
