//! Tokens, and the kinds that they share with nodes.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use yaxx_text::diagnostic::Position;
use yaxx_text::source::{self, Lines};
use yaxx_yacc::grammar::{Grammar, SymbolId};

/// What a [`Node`](crate::Node) or a [`Token`] is. A symbol goes by the name of its XML element,
/// so `'+'` is `CHAR43`, and can be matched as a literal: `Kind::Terminal("NUM")`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind<'a> {
    /// The left side of a rule. No token is one.
    NonTerminal(&'a str),
    /// One of the grammar's tokens, or `error`.
    Terminal(&'a str),
    /// Text that the grammar does not see.
    Trivia(Trivia),
}

/// The sorts of text that lie between tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trivia {
    /// White space.
    Space,
    /// A comment.
    Comment,
    /// A line for a preprocessor.
    Directive,
    /// A branch of a conditional that was not parsed.
    Inactive,
    /// The byte order mark.
    Bom,
    /// Text that was discarded after an error.
    Error,
    /// In a directive or an inactive branch that has code, the text that is none.
    Text,
    /// Skipped text of no known sort.
    Other,
}

const TRIVIA: [(Trivia, source::Kind); 7] = [
    (Trivia::Text, source::Kind::TEXT),
    (Trivia::Space, source::Kind::SPACE),
    (Trivia::Comment, source::Kind::COMMENT),
    (Trivia::Directive, source::Kind::DIRECTIVE),
    (Trivia::Inactive, source::Kind::INACTIVE),
    (Trivia::Bom, source::Kind::BOM),
    (Trivia::Error, source::Kind::ERROR),
];

/// A terminal or a piece of trivia, with its text and its place.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    kind: Kind<'a>,
    source: Text<'a>,
    start: usize,
    end: usize,
    pub(super) is_missing: bool,
}

/// A whole text, in which positions can be found.
#[derive(Clone, Copy)]
pub(super) struct Text<'a> {
    pub bytes: &'a [u8],
    pub lines: &'a Lines,
}

impl<'a> Token<'a> {
    pub(super) fn new(kind: Kind<'a>, source: Text<'a>, span: Range<usize>) -> Self {
        let is_within = source.bytes.get(span.clone()).is_some();
        assert!(is_within, "the span {span:?} is not within the source");
        Self {
            kind,
            source,
            start: span.start,
            end: span.end,
            is_missing: false,
        }
    }

    /// A terminal or trivia.
    pub fn kind(&self) -> Kind<'a> {
        self.kind
    }

    /// Its text, with U+FFFD for any bytes that are not UTF-8.
    pub fn text(&self) -> Cow<'a, str> {
        String::from_utf8_lossy(self.bytes())
    }

    /// Its text, exactly.
    pub fn bytes(&self) -> &'a [u8] {
        &self.source.bytes[self.span()]
    }

    /// Its place in [the source's bytes](crate::Source::bytes).
    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    /// The line and column of its first character.
    pub fn position(&self) -> Position {
        self.source.position(self.start)
    }

    /// Whether recovery had to assume it, so that it has no text.
    pub fn is_missing(&self) -> bool {
        self.is_missing
    }
}

impl<'a> Kind<'a> {
    pub(super) fn of_symbol(grammar: &'a Grammar, symbol: SymbolId) -> Self {
        // Of the symbols without an element, only this one can be met: as a scanner's token.
        let name = grammar.symbol(symbol).element.as_deref();
        let name = name.unwrap_or("YYUNDEF");
        if grammar.is_terminal(symbol) {
            Self::Terminal(name)
        } else {
            Self::NonTerminal(name)
        }
    }

    pub(super) fn of_lexeme(grammar: &'a Grammar, kind: source::Kind) -> Self {
        if kind.is_token() {
            return Self::of_symbol(grammar, SymbolId(kind.0.into()));
        }
        let found = TRIVIA.iter().find(|(_, known)| *known == kind);
        Self::Trivia(found.map_or(Trivia::Other, |(trivia, _)| *trivia))
    }
}

impl Trivia {
    pub(super) fn lexeme_kind(self) -> source::Kind {
        let found = TRIVIA.iter().find(|(known, _)| *known == self);
        found.map_or(source::Kind::SKIP, |(_, kind)| *kind)
    }
}

impl Text<'_> {
    pub fn position(self, offset: usize) -> Position {
        self.lines.position(self.bytes, offset)
    }
}

/// Tokens are equal if their kinds, spans and texts are.
impl PartialEq for Token<'_> {
    fn eq(&self, other: &Self) -> bool {
        let value = |token: &Self| (token.kind, token.span(), token.bytes(), token.is_missing);
        value(self) == value(other)
    }
}

impl Eq for Token<'_> {}

impl fmt::Debug for Token<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, span) = (self.kind, self.span());
        write!(formatter, "{kind:?} at {span:?}: {:?}", self.text())
    }
}
