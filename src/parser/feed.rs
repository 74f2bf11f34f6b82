//! The tokens ahead of the parser. They are scanned in batches, which keeps both loops tight.

use super::filter::Filter;
use super::{Advice, Context};
use crate::diagnostic::Diagnostic;
use crate::grammar::SymbolId;
use crate::scanner::Scan;
use crate::source::{BOM, Input, Kind, Lexemes};

const BATCH: usize = 512;

/// Whatever cuts the input into lexemes.
pub(crate) trait TokenSource {
    /// Appends lexemes up to and including `tokens` more tokens, or the final [`Kind::END`].
    fn scan(&mut self, input: &mut Input, out: &mut Lexemes, tokens: usize);
    /// These first bytes of the input are about to be dropped.
    fn rebase(&mut self, discarded: &[u8]);
    fn run_parser_action(&mut self, index: usize, input: &mut Input);
    fn take_diagnostics(&mut self) -> Vec<Diagnostic>;
}

impl TokenSource for Scan<'_> {
    fn scan(&mut self, input: &mut Input, out: &mut Lexemes, tokens: usize) {
        self.run(input, out, tokens);
    }

    fn rebase(&mut self, discarded: &[u8]) {
        Scan::rebase(self, discarded);
    }

    fn run_parser_action(&mut self, index: usize, input: &mut Input) {
        Scan::run_parser_action(self, index, input);
    }

    fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        Scan::take_diagnostics(self)
    }
}

pub(super) struct Feed<'a> {
    pub input: Input<'a>,
    pub lexemes: Lexemes,
    /// The lexemes before this one have passed the filter.
    pub ready: usize,
    pub source: &'a mut dyn TokenSource,
    filter: Filter<'a>,
    batch: usize,
}

impl<'a> Feed<'a> {
    pub fn new(mut input: Input<'a>, source: &'a mut dyn TokenSource, advice: &'a Advice) -> Self {
        let mut lexemes = Lexemes::default();
        input.fill();
        if input.bytes().starts_with(BOM) {
            lexemes.push(Kind::BOM, BOM.len());
        }
        if let Some(token) = advice.first_token {
            lexemes.push(Kind(token.0 as u16), lexemes.start(lexemes.len()));
        }
        Self {
            input,
            ready: lexemes.len(),
            lexemes,
            source,
            filter: Filter::new(advice),
            // A parser that steers its scanner must not let it run ahead.
            batch: if advice.scanner_actions.is_empty() {
                BATCH
            } else {
                1
            },
        }
    }

    /// The first token at or after lexeme `from`, if it has been scanned.
    #[inline]
    pub fn scanned_token(&self, from: usize) -> Option<usize> {
        (from..self.ready).find(|&index| self.lexemes.kinds[index].is_token())
    }

    /// The first token at or after lexeme `from`, which must not lie past the end.
    #[inline]
    pub fn token(&mut self, mut from: usize) -> usize {
        loop {
            if let Some(index) = self.scanned_token(from) {
                return index;
            }
            from = from.max(self.ready);
            self.source
                .scan(&mut self.input, &mut self.lexemes, self.batch);
            self.ready += self
                .filter
                .apply(&mut self.lexemes, self.ready, self.input.bytes());
        }
    }

    /// The token after the one at `index`; the end is followed by itself.
    #[inline]
    pub fn token_after(&mut self, index: usize) -> usize {
        if self.is_end(index) {
            index
        } else {
            self.token(index + 1)
        }
    }

    /// The tokens before lexeme `end`, the nearest first.
    pub fn tokens_before(&self, end: usize) -> impl Iterator<Item = usize> + '_ {
        (0..end)
            .rev()
            .filter(|&index| self.lexemes.kinds[index].is_token())
    }

    #[inline]
    pub fn is_end(&self, index: usize) -> bool {
        self.lexemes.kinds[index] == Kind::END
    }

    #[inline]
    pub fn symbol(&self, index: usize) -> SymbolId {
        SymbolId(self.lexemes.kinds[index].0.into())
    }

    #[inline]
    pub fn text(&self, index: usize) -> &[u8] {
        &self.input.bytes()[self.lexemes.span(index)]
    }

    pub fn fits(&self, context: &Context, token: usize) -> bool {
        context.fits(&self.lexemes, self.input.bytes(), token) == Some(true)
    }

    /// Makes one lexeme of those from `first` to `last`.
    pub fn merge(&mut self, first: usize, last: usize, kind: Kind) {
        self.lexemes.kinds[last] = kind;
        self.lexemes.kinds.drain(first..last);
        self.lexemes.ends.drain(first..last);
        self.ready -= last - first;
    }

    /// Adds a token without text before lexeme `index`.
    pub fn insert_empty(&mut self, index: usize, kind: Kind) {
        self.lexemes
            .ends
            .insert(index, self.lexemes.start(index) as u32);
        self.lexemes.kinds.insert(index, kind);
        self.ready += 1;
    }

    /// Forgets the first `count` lexemes and their text.
    pub fn discard(&mut self, count: usize) {
        let length = self.lexemes.start(count);
        self.source.rebase(&self.input.bytes()[..length]);
        self.input.discard(length);
        self.lexemes.kinds.drain(..count);
        self.lexemes.ends.drain(..count);
        for end in &mut self.lexemes.ends {
            *end -= length as u32;
        }
        self.ready -= count;
    }
}
