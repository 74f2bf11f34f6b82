//! An expression's words. Whether `*` or `div` is an operator depends on the place, so the parser asks.

use std::ops::Range;

use yaxx_text::diagnostic::Diagnostic;

use crate::xml::{is_name, name_length};

/// Never rests on white space.
#[derive(Clone, Copy)]
pub(super) struct Lexer<'t> {
    text: &'t str,
    pub offset: usize,
    /// The end of what was last taken.
    end: usize,
}

impl<'t> Lexer<'t> {
    pub fn new(text: &'t str, offset: usize) -> Self {
        let mut lexer = Self {
            text,
            offset,
            end: offset,
        };
        lexer.take(0);
        lexer
    }

    pub fn rest(&self) -> &'t str {
        &self.text[self.offset..]
    }

    pub fn span_from(&self, start: usize) -> Range<usize> {
        start..self.end
    }

    /// Takes a symbol, or a whole name.
    pub fn eat(&mut self, word: &str) -> bool {
        let is_there = self.rest().starts_with(word)
            && (!is_name(word) || name_length(self.rest()) == word.len());
        if is_there {
            self.take(word.len());
        }
        is_there
    }

    /// Takes the `closer` of the bracket at `opened`.
    pub fn close(&mut self, closer: &str, opened: usize) -> Result<(), Diagnostic> {
        if self.eat(closer) {
            return Ok(());
        }
        let problem = self.expected(&format!("an operator or `{closer}`"));
        Err(problem.label(opened..opened + 1, "opened here"))
    }

    /// A name, `*`, or either with a prefix, which is empty if there is none.
    pub fn name_test(&mut self) -> Option<(&'t str, &'t str)> {
        let length = |text: &str| name_length(text).max(text.starts_with('*').into());
        let (first, rest) = self.rest().split_at(length(self.rest()));
        let second = rest
            .strip_prefix(':')
            .map_or("", |rest| &rest[..length(rest)]);
        if second.is_empty() || !is_name(first) {
            return (!first.is_empty()).then(|| ("", self.take(first.len())));
        }
        self.take(first.len() + 1 + second.len());
        Some((first, second))
    }

    /// Takes a name and the `follower` after it, or nothing.
    pub fn name_before(&mut self, follower: &str) -> Option<(&'t str, Range<usize>)> {
        let mut ahead = *self;
        ahead.name_test()?;
        let span = ahead.span_from(self.offset);
        (ahead.eat(follower) && !self.rest().starts_with('*')).then(|| {
            *self = ahead;
            (&self.text[span.clone()], span)
        })
    }

    pub fn number(&mut self) -> Option<f64> {
        let number = self.rest()[..number_length(self.rest())].parse().ok()?;
        self.take(number_length(self.rest()));
        Some(number)
    }

    pub fn literal(&mut self) -> Result<Option<&'t str>, Diagnostic> {
        let Some(quote) = self
            .rest()
            .chars()
            .next()
            .filter(|first| ['"', '\''].contains(first))
        else {
            return Ok(None);
        };
        let (content, _) = self.rest()[1..].split_once(quote).ok_or_else(|| {
            Diagnostic::error("this string is not closed").at(self.offset..self.text.len())
        })?;
        self.take(content.len() + 2);
        Ok(Some(content))
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let rest = self.rest();
        let length = name_length(rest).max(rest.chars().next().map_or(0, char::len_utf8));
        let found = match &rest[..length] {
            "" => "the end".to_owned(),
            // Such as a no-break space, pasted from a page.
            blank if blank.trim().is_empty() => format!("`{}`", blank.escape_unicode()),
            word => format!("`{word}`"),
        };
        Diagnostic::error(format!("expected {what}, found {found}"))
            .at(self.offset..self.offset + length)
    }

    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest().split_at(length);
        self.end = self.offset + length;
        self.offset = self.text.len() - rest.trim_start_matches(is_space).len();
        taken
    }
}

pub(super) fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | '\r')
}

/// Of the digits, with at most one point among them, that start the text.
pub(super) fn number_length(text: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let whole = digits(text);
    whole
        + text[whole..]
            .strip_prefix('.')
            .map_or(0, |rest| 1 + digits(rest))
}
