//! The regular expressions of `matches()`.

use std::fmt::Display;

use regex_automata::meta::Regex;
use regex_syntax::ast;
use rustc_hash::FxHashMap;
use yaxx_text::diagnostic::Diagnostic;

/// Computed patterns may all differ, so only this many are kept.
const MAX_KEPT: usize = 256;

/// The patterns used so far in one document.
#[derive(Default)]
pub(super) struct Patterns(FxHashMap<String, Regex>);

impl Patterns {
    pub fn find(&mut self, pattern: &str, text: &str) -> Result<bool, Diagnostic> {
        if let Some(known) = self.0.get(pattern) {
            return Ok(known.is_match(text));
        }
        let regex = compile(pattern)?;
        let is_found = regex.is_match(text);
        if self.0.len() == MAX_KEPT {
            self.0.clear();
        }
        self.0.insert(pattern.to_owned(), regex);
        Ok(is_found)
    }
}

/// Checks the syntax of a pattern that stands at `offset` in an expression.
pub(super) fn check(pattern: &str, offset: usize) -> Result<(), Diagnostic> {
    ast::parse::Parser::new()
        .parse(pattern)
        .map(drop)
        .map_err(|error| {
            let ast::Span { start, end } = error.span();
            Diagnostic::error(format!("bad regular expression: {}", error.kind()))
                .at(offset + start.offset..offset + end.offset)
        })
}

fn compile(pattern: &str) -> Result<Regex, Diagnostic> {
    Regex::new(pattern).map_err(|error| match error.syntax_error() {
        Some(regex_syntax::Error::Parse(error)) => bad(pattern, error.kind()),
        Some(regex_syntax::Error::Translate(error)) => bad(pattern, error.kind()),
        _ => bad(pattern, "it is too large"),
    })
}

fn bad(pattern: &str, reason: impl Display) -> Diagnostic {
    let shown: String = pattern.chars().take(100).collect();
    Diagnostic::error(format!("bad regular expression {shown:?}: {reason}"))
}
