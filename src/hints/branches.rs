//! The `branches` hint: how to know the directives of conditionals such as `#if … #else … #endif`.

use std::ops::Range;

use yaxx_text::source::{Kind, Lexemes};
use yaxx_yacc::grammar::SymbolId;

use super::patterns::LazyRegex;

#[derive(Debug)]
pub(crate) struct Branches {
    pub open: LazyRegex,
    pub next: LazyRegex,
    pub close: LazyRegex,
    pub never: Option<LazyRegex>,
    /// Each opening bracket with 1, and each closing one with -1.
    pub brackets: Vec<(SymbolId, i8)>,
    /// The tokens of a branch that is meant to stop the compiler with a message.
    pub prose: Vec<SymbolId>,
}

/// What a directive does to the conditional that it belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Boundary {
    Open,
    Next,
    Close,
}

impl Branches {
    /// How many tokens a branch of prose has. Fewer words could be a declaration that lacks its end.
    pub const PROSE_TOKENS: Range<usize> = 3..64;

    /// Whether a branch of these lexemes is only a few words.
    pub fn is_prose(&self, lexemes: impl Iterator<Item = Kind> + Clone) -> bool {
        let mut tokens = lexemes.filter(|it| it.is_token());
        Self::PROSE_TOKENS.contains(&tokens.clone().count())
            && tokens.all(|it| self.prose.contains(&SymbolId(it.0.into())))
    }

    /// `None` unless the lexeme at `index` is a directive of a conditional.
    #[inline]
    pub fn boundary(&self, lexemes: &Lexemes, text: &[u8], index: usize) -> Option<Boundary> {
        (lexemes.kinds[index] == Kind::DIRECTIVE)
            .then(|| self.boundary_of(text[lexemes.span(index)].trim_ascii()))?
    }

    fn boundary_of(&self, directive: &[u8]) -> Option<Boundary> {
        let patterns = [
            (&self.open, Boundary::Open),
            (&self.next, Boundary::Next),
            (&self.close, Boundary::Close),
        ];
        let found = patterns
            .iter()
            .find(|(pattern, _)| pattern.is_match(directive));
        found.map(|&(_, boundary)| boundary)
    }

    /// Whether the branch after this directive is never compiled, and so may hold anything.
    pub fn is_never(&self, directive: &[u8]) -> bool {
        self.never
            .as_ref()
            .is_some_and(|never| never.is_match(directive.trim_ascii()))
    }
}
