//! A place in a `.l` file, and the ways to pass over lines, comments and C code.

use std::ops::Range;

use memchr::{memchr, memmem};
use yaxx_text::diagnostic::Diagnostic;

pub(super) struct Text<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
}

impl<'a> Text<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut text = Self { bytes, at: 0 };
        text.eat("\u{feff}");
        text
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    pub fn peek(&self) -> Option<u8> {
        self.rest().first().copied()
    }

    pub fn sees(&self, prefix: &str) -> bool {
        self.rest().starts_with(prefix.as_bytes())
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        let seen = self.sees(prefix);
        if seen {
            self.at += prefix.len();
        }
        seen
    }

    pub fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let length = rest.iter().take_while(|&&byte| wanted(byte)).count();
        self.at += length;
        &rest[..length]
    }

    /// Whether there were any. The CR of a CRLF counts as one.
    pub fn blanks(&mut self) -> bool {
        let is_blank = |byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\x0c');
        !self.take_while(is_blank).is_empty()
    }

    /// The name of a definition, a start condition or an option; empty if there is none.
    pub fn name(&mut self) -> &'a [u8] {
        if self.peek().is_some_and(starts_name) {
            self.take_while(continues_name)
        } else {
            &[]
        }
    }

    pub fn at_line_end(&self) -> bool {
        matches!(self.peek(), None | Some(b'\n'))
    }

    /// What is left of the line, without white space at its end.
    pub fn rest_of_line(&self) -> Range<usize> {
        let rest = self.rest();
        let line = &rest[..memchr(b'\n', rest).unwrap_or(rest.len())];
        self.at..self.at + line.trim_ascii_end().len()
    }

    pub fn next_line(&mut self) {
        self.take_while(|byte| byte != b'\n');
        self.eat("\n");
    }

    /// From `/*` to just past `*/`.
    pub fn comment(&mut self) -> Result<(), Diagnostic> {
        self.enclosed("*/", "comment").map(drop)
    }

    /// From `%{` to just past the `%}` that starts a line; gives what lies between.
    pub fn code_block(&mut self) -> Result<Range<usize>, Diagnostic> {
        let opening = self.at;
        loop {
            self.next_line();
            self.blanks();
            if self.eat("%}") {
                return Ok(opening + 2..self.at - 2);
            }
            if self.peek().is_none() {
                return Err(unclosed("block of code", "%}", opening..opening + 2));
            }
        }
    }

    /// From a two-byte opening to just past `closing`; gives what lies between.
    pub fn enclosed(&mut self, closing: &str, what: &str) -> Result<Range<usize>, Diagnostic> {
        let start = self.at + 2;
        let length = memmem::find(&self.bytes[start..], closing.as_bytes())
            .ok_or_else(|| unclosed(what, closing, self.at..start))?;
        self.at = start + length + closing.len();
        Ok(start..start + length)
    }

    /// C code up to the first line end outside braces and comments.
    pub fn code_line(&mut self) -> Result<Range<usize>, Diagnostic> {
        let start = self.at;
        let mut depth = 0_usize;
        let mut outermost = start;
        while let Some(byte) = self.peek() {
            match byte {
                b'\n' if depth == 0 => break,
                b'/' if self.sees("/*") => self.comment()?,
                b'/' if self.sees("//") => drop(self.take_while(|byte| byte != b'\n')),
                b'"' | b'\'' => self.literal(byte),
                b'{' => {
                    if depth == 0 {
                        outermost = self.at;
                    }
                    depth += 1;
                    self.at += 1;
                }
                b'}' => {
                    depth = depth.saturating_sub(1);
                    self.at += 1;
                }
                _ => self.at += 1,
            }
        }
        if depth > 0 {
            return Err(unclosed("block of code", "}", outermost..outermost + 1));
        }
        Ok(start..self.at)
    }

    /// A string or character literal, which the end of its line also ends.
    fn literal(&mut self, quote: u8) {
        self.at += 1;
        while let Some(byte) = self.peek().filter(|&byte| byte != b'\n') {
            self.at += 1;
            if byte == quote {
                break;
            }
            if byte == b'\\' && !self.eat("\r\n") && self.peek().is_some() {
                self.at += 1;
            }
        }
    }
}

pub(super) fn starts_name(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

pub(super) fn continues_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

pub(super) fn unclosed(what: &str, closing: &str, opening: Range<usize>) -> Diagnostic {
    Diagnostic::error(format!("this {what} is never closed"))
        .label(opening, format!("no `{closing}` matches this"))
}
