//! The regular expressions of `matches()` and `replace()`.

use std::fmt::Display;

use regex_automata::meta::Regex;
use regex_syntax::ast;
use rustc_hash::FxHashMap;
use yaxx_text::diagnostic::Diagnostic;

/// Computed patterns may all differ, so only this many are kept.
const MAX_KEPT: usize = 256;

/// Of what `replace()` gives, or 4 times its text more.
const MAX_BYTES: usize = 32 << 20;

/// The patterns used so far in one document.
#[derive(Default)]
pub(super) struct Regexes(FxHashMap<String, Regex>);

impl Regexes {
    pub fn find(&mut self, pattern: &str, text: &str) -> Result<bool, Diagnostic> {
        Ok(self.get(pattern)?.is_match(text))
    }

    /// In the replacement, `$1` is a group, and `\$` and `\\` are plain, as in XPath 2.
    pub fn replace(
        &mut self,
        pattern: &str,
        text: &str,
        replacement: &str,
    ) -> Result<String, Diagnostic> {
        let regex = self.get(pattern)?;
        let (mut result, mut copied) = (String::new(), 0);
        for groups in regex.captures_iter(text) {
            let whole = groups.get_match().map_or(copied..copied, |it| it.range());
            result += &text[copied..whole.start];
            copied = whole.end;
            let mut characters = replacement.chars().peekable();
            while let Some(character) = characters.next() {
                let group = |digit: char| Some(groups.get_group(digit.to_digit(10)? as usize));
                match (character, characters.peek().copied()) {
                    ('\\', Some('\\' | '$')) => result.extend(characters.next()),
                    ('$', Some(digit)) if let Some(group) = group(digit) => {
                        result += group.map_or("", |it| &text[it.range()]);
                        characters.next();
                    }
                    _ => result.push(character),
                }
            }
            if result.len() > MAX_BYTES + 4 * text.len() {
                return Err(Diagnostic::error(format!(
                    "replace() would give more than {} MiB",
                    MAX_BYTES >> 20
                )));
            }
        }
        Ok(result + &text[copied..])
    }

    fn get(&mut self, pattern: &str) -> Result<&Regex, Diagnostic> {
        if !self.0.contains_key(pattern) {
            if self.0.len() == MAX_KEPT {
                self.0.clear();
            }
            self.0.insert(pattern.to_owned(), compile(pattern)?);
        }
        Ok(&self.0[pattern])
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
