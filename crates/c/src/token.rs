//! Bytes of C or C++ to preprocessing tokens. Nothing is refused.

mod literal;
mod scan;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::rc::Rc;

use yaxx_text::files::{FileId, Span};

pub use literal::{Integer, escape, float, integer};
pub use scan::tokenize;

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: Kind,
    file: FileId,
    start: u32,
    end: u32,
    pub starts_line: bool,
    pub follows_blank: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// Also a keyword, and Bison's `$1` or `@$`.
    Name(Rc<str>),
    /// As written, since `##` may add to it.
    Number(Rc<str>),
    Character(i64),
    /// The bytes that a string literal stands for. A wide one is in UTF-8 too.
    Text(Rc<[u8]>),
    /// Punctuation. A byte that has no meaning in C is a backquote.
    Mark(&'static str),
}

pub(crate) const BYTES_PER_WEIGHT: usize = 32;

impl Token {
    pub fn new(kind: Kind, span: Span) -> Self {
        let narrow = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Self {
            kind,
            file: span.file,
            start: narrow(span.start),
            end: narrow(span.end),
            starts_line: false,
            follows_blank: true,
        }
    }

    /// Where it stands, or the name in the macro call that made it.
    pub fn span(&self) -> Span {
        self.file.span(self.start as usize..self.end as usize)
    }

    pub fn name(&self) -> Option<&Rc<str>> {
        match &self.kind {
            Kind::Name(name) => Some(name),
            _ => None,
        }
    }

    /// Whether it is this name or mark.
    #[inline]
    pub fn is(&self, spelling: &str) -> bool {
        match &self.kind {
            Kind::Name(name) => **name == *spelling,
            Kind::Mark(mark) => *mark == spelling,
            _ => false,
        }
    }

    pub fn is_any(&self, spellings: &[&str]) -> bool {
        spellings.iter().any(|spelling| self.is(spelling))
    }

    /// Text that reads as this token again.
    pub fn spelling(&self) -> Cow<'_, str> {
        match &self.kind {
            Kind::Name(text) | Kind::Number(text) => Cow::Borrowed(text),
            Kind::Mark(mark) => Cow::Borrowed(mark),
            Kind::Character(code @ -128..128) => literal::quote(&[*code as u8], '\'').into(),
            Kind::Character(code) => format!("L'\\x{code:x}'").into(),
            Kind::Text(text) => literal::quote(text, '"').into(),
        }
    }

    /// What handling it costs: 1, and more if it is long.
    pub(crate) fn weight(&self) -> usize {
        1 + match &self.kind {
            Kind::Name(text) | Kind::Number(text) => text.len() / BYTES_PER_WEIGHT,
            Kind::Text(text) => text.len() / BYTES_PER_WEIGHT,
            _ => 0,
        }
    }
}
