//! The lexemes behind and ahead of the parser, with their text.
//!
//! Tokens are scanned when first asked for, in batches, which keeps the loops of both scanner
//! and parser tight. Lexemes are named by absolute positions. Byte offsets count from the start
//! of the *text at hand*, which is all of it unless streaming has discarded some.

use std::io;
use std::ops::Range;

use yaxx_text::diagnostic::{Diagnostic, Position};
use yaxx_text::source::{Cursor, Input, Kind, Lexemes};
use yaxx_yacc::grammar::{RuleId, SymbolId};

use super::brackets::deactivate;
use super::choices::{Choice, Choices};
use super::filter::Filter;
use super::position::LexemePos;
use super::source::TokenSource;
use crate::hints::{Boundary, Branches, Conditions};
use crate::parser::definition::Parser;

pub(super) const BATCH: usize = 512;

pub(crate) struct TokenBuffer<'a> {
    input: Input<'a>,
    lexemes: Lexemes,
    /// How many of the lexemes have passed the filter. The parser sees only those.
    ready: usize,
    source: &'a mut dyn TokenSource,
    parser: &'a Parser,
    filter: Filter<'a>,
    choices: Choices,
    batch: usize,
    /// Where in the file the lexemes and the text at hand start.
    first: LexemePos,
    first_byte: usize,
    origin: Position,
}

/// Scanning.
impl<'a> TokenBuffer<'a> {
    pub fn new(mut input: Input<'a>, source: &'a mut dyn TokenSource, parser: &'a Parser) -> Self {
        let hints = &parser.hints;
        input.fill();
        let mut lexemes = Lexemes::before_scanning(input.bytes());
        if let Some(token) = hints.first_token {
            lexemes.push(Kind(token.0 as u16), lexemes.start(lexemes.len()));
        }
        let is_in_step = parser.actions.keep_scanner_in_step();
        Self {
            input,
            ready: lexemes.len(),
            lexemes,
            source,
            parser,
            filter: Filter::new(hints),
            choices: Choices::default(),
            batch: if is_in_step { 1 } else { BATCH },
            first: LexemePos::START,
            first_byte: 0,
            origin: Position::START,
        }
    }

    pub fn reserve(&mut self, lexemes: usize) {
        self.lexemes.kinds.reserve(lexemes);
        self.lexemes.ends.reserve(lexemes);
    }

    /// The first token at or after `from`, if it has been scanned.
    #[inline]
    pub fn scanned_token(&self, from: LexemePos) -> Option<LexemePos> {
        let ahead = self.ready_kinds().get(self.index(from)..)?;
        Some(from + ahead.iter().position(|kind| kind.is_token())?)
    }

    /// The first token at or after `from`, which must not lie past the end.
    #[inline]
    pub fn token(&mut self, mut from: LexemePos) -> LexemePos {
        loop {
            if let Some(token) = self.scanned_token(from) {
                return token;
            }
            from = from.max(self.position(self.ready));
            self.scan_batch();
        }
    }

    /// The end of the input is followed by itself.
    #[inline]
    pub fn token_after(&mut self, token: LexemePos) -> LexemePos {
        match self.is_end(token) {
            true => token,
            false => self.token(token + 1),
        }
    }

    #[inline(never)]
    fn scan_batch(&mut self) {
        let (input, lexemes) = (&mut self.input, &mut self.lexemes);
        self.source.scan(input, lexemes, self.batch);
        if self.parser.may_have_choices {
            let governed = self.parser.hints.name_token;
            self.choices.collect(
                self.source,
                lexemes,
                input.bytes(),
                self.first_byte,
                governed,
            );
        }
        self.ready += self.filter.apply(lexemes, self.ready, input.bytes());
    }

    pub fn run_parser_action(&mut self, rule: RuleId) {
        self.source.run_parser_action(rule, &mut self.input);
    }

    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        self.source.take_diagnostics()
    }

    /// The text at hand and its lexemes, or the read error that ended the input early.
    pub fn finish(mut self) -> io::Result<(Input<'a>, Lexemes)> {
        let failure = self.input.take_failure();
        failure.map_or(Ok((self.input, self.lexemes)), Err)
    }
}

/// Looking at what has been scanned.
impl TokenBuffer<'_> {
    /// The tokens at hand before `end`, the nearest first.
    #[inline]
    pub fn tokens_before(&self, end: LexemePos) -> impl Iterator<Item = LexemePos> + '_ {
        let earlier = self.lexemes.kinds[..self.index(end)].iter().enumerate();
        let tokens = earlier.rev().filter(|(_, kind)| kind.is_token());
        tokens.map(|(index, _)| self.position(index))
    }

    #[inline]
    pub fn is_token(&self, lexeme: LexemePos) -> bool {
        self.kind(lexeme).is_token()
    }

    #[inline]
    pub fn is_end(&self, token: LexemePos) -> bool {
        self.kind(token) == Kind::END
    }

    /// What the scanner and the filter made of the token.
    #[inline]
    pub fn symbol(&self, token: LexemePos) -> SymbolId {
        SymbolId(self.kind(token).0.into())
    }

    #[inline]
    pub fn text(&self, lexeme: LexemePos) -> &[u8] {
        &self.input.bytes()[self.span(lexeme)]
    }

    #[inline]
    pub fn span(&self, lexeme: LexemePos) -> Range<usize> {
        self.lexemes.span(self.index(lexeme))
    }

    /// The byte at which a lexeme starts, or would start if it is the next to be scanned.
    #[inline]
    pub fn start(&self, lexeme: LexemePos) -> usize {
        self.lexemes.start(self.index(lexeme))
    }

    pub fn is_blank(&self, bytes: Range<usize>) -> bool {
        self.input.bytes()[bytes].trim_ascii().is_empty()
    }

    /// Whether any token so far has had a choice.
    #[inline]
    pub fn has_choices(&self) -> bool {
        self.choices.were_offered()
    }

    /// Whether a token that was scanned as `symbol` might have one.
    #[inline]
    pub fn may_have_choice(&self, symbol: SymbolId) -> bool {
        self.choices.concern(symbol)
    }

    /// What else the token may be, if the scanner could not tell.
    #[inline]
    pub fn choice(&self, token: LexemePos) -> Option<Choice<'_>> {
        if !self.may_have_choice(self.symbol(token)) {
            return None;
        }
        let Range { start, end } = self.span(token);
        self.choices.find(
            self.kind(token),
            self.first_byte + start..self.first_byte + end,
        )
    }

    /// The warning that says why the token has a choice.
    pub fn doubt(&self, token: LexemePos) -> Option<&Diagnostic> {
        Some(&self.source.doubt(self.choice(token)?.doubt)?.warning)
    }

    pub fn meets(&self, conditions: &Conditions, token: LexemePos) -> bool {
        conditions.are_met(&self.lexemes, self.input.bytes(), self.index(token)) == Some(true)
    }

    /// `None` unless the lexeme is a directive of a conditional.
    #[inline]
    pub fn boundary(&self, branches: &Branches, lexeme: LexemePos) -> Option<Boundary> {
        branches.boundary(&self.lexemes, self.input.bytes(), self.index(lexeme))
    }

    pub fn has_skipped_code_before(&self, end: LexemePos) -> bool {
        let hints = &self.parser.hints;
        let has_code = |it| {
            self.kind(it).may_hold_code() && hints.code_in(self.kind(it), self.text(it)).is_some()
        };
        !hints.skipped_code.is_empty() && self.first.until(end).any(has_code)
    }

    /// The lexemes that have been scanned and not discarded.
    #[inline]
    pub fn at_hand(&self) -> Range<LexemePos> {
        self.first..self.position(self.lexemes.len())
    }

    /// How much of the text at hand has been scanned.
    #[inline]
    pub fn bytes_at_hand(&self) -> usize {
        self.lexemes.start(self.lexemes.len())
    }

    /// How much of the file has been scanned.
    #[inline]
    pub fn bytes_read(&self) -> usize {
        self.first_byte + self.bytes_at_hand()
    }

    /// The byte of the file at which the text at hand starts, and its line and column.
    pub fn origin(&self) -> (usize, Position) {
        (self.first_byte, self.origin)
    }

    pub fn input(&self) -> &Input<'_> {
        &self.input
    }

    pub fn lexemes(&self) -> &Lexemes {
        &self.lexemes
    }

    /// For the fast path, which counts from the first lexeme at hand.
    #[inline]
    pub fn ready_kinds(&self) -> &[Kind] {
        &self.lexemes.kinds[..self.ready]
    }

    #[inline]
    pub fn index(&self, lexeme: LexemePos) -> usize {
        lexeme - self.first
    }

    #[inline]
    pub fn position(&self, index: usize) -> LexemePos {
        self.first + index
    }

    #[inline]
    fn kind(&self, lexeme: LexemePos) -> Kind {
        self.lexemes.kinds[self.index(lexeme)]
    }
}

/// Editing. Joining or inserting lexemes moves the positions of all that follow.
impl TokenBuffer<'_> {
    /// Makes one lexeme of those from `first` to `last`.
    pub fn join(&mut self, first: LexemePos, last: LexemePos, kind: Kind) {
        let (first, last) = (self.index(first), self.index(last));
        self.lexemes.kinds[last] = kind;
        self.lexemes.kinds.drain(first..last);
        self.lexemes.ends.drain(first..last);
        self.ready -= last - first;
    }

    /// Adds a token without text.
    pub fn insert_empty(&mut self, before: LexemePos, kind: Kind) {
        let (index, start) = (self.index(before), self.start(before));
        self.lexemes.ends.insert(index, start as u32);
        self.lexemes.kinds.insert(index, kind);
        self.ready += 1;
    }

    /// Makes one inactive lexeme of a conditional's branch.
    pub fn deactivate(&mut self, branch: Range<LexemePos>) {
        let branch = self.index(branch.start)..self.index(branch.end);
        self.ready -= deactivate(&mut self.lexemes, branch);
    }

    /// Makes lexemes inactive without moving any, and returns the kinds that `reveal` puts back.
    pub fn hide(&mut self, lexemes: Range<LexemePos>) -> Vec<Kind> {
        let lexemes = self.index(lexemes.start)..self.index(lexemes.end);
        let kinds = self.lexemes.kinds[lexemes.clone()].to_vec();
        self.lexemes.kinds[lexemes].fill(Kind::INACTIVE);
        kinds
    }

    pub fn reveal(&mut self, first: LexemePos, kinds: &[Kind]) {
        let first = self.index(first);
        self.lexemes.kinds[first..first + kinds.len()].copy_from_slice(kinds);
    }

    /// Ends the input before the first token from `from` on, and makes one lexeme of the rest, whose
    /// text it returns. Skipped text before a lookahead has been read, and stays as it is.
    pub fn end_at(&mut self, from: LexemePos) -> Option<Range<usize>> {
        let first = match self.scanned_token(from) {
            Some(lookahead) if self.is_end(lookahead) => return None,
            Some(lookahead) => lookahead,
            None => self.pass_trivia(from),
        };
        while self.input.fill() {}
        let rest = self.start(first)..self.input.bytes().len();
        let kind = match self.is_blank(rest.clone()) {
            true => Kind::SPACE,
            false => Kind::SKIP,
        };
        let index = self.index(first);
        self.lexemes.kinds.truncate(index);
        self.lexemes.ends.truncate(index);
        if !rest.is_empty() {
            self.lexemes.push(kind, rest.end);
        }
        self.lexemes.push(Kind::END, rest.end);
        self.ready = self.lexemes.len();
        (!rest.is_empty()).then_some(rest)
    }

    /// The first token or error from `from` on. A compiled parser would not scan that far, so the
    /// scanner is only asked where the comments are, and its messages are dropped.
    fn pass_trivia(&mut self, from: LexemePos) -> LexemePos {
        let token = self.token(from);
        self.take_diagnostics();
        let mut skipped = from.until(token);
        let error = skipped.find(|&lexeme| self.kind(lexeme).is_error());
        error.unwrap_or(token)
    }

    /// Forgets the lexemes before `end`, and their text.
    pub fn discard_prefix(&mut self, end: LexemePos) {
        let (count, length) = (self.index(end), self.start(end));
        self.origin = Cursor::new(self.origin).seek(self.input.bytes(), length);
        self.source.rebase(&self.input.bytes()[..length]);
        self.input.discard(length);
        self.lexemes.kinds.drain(..count);
        self.lexemes.ends.drain(..count);
        for end in &mut self.lexemes.ends {
            *end -= length as u32;
        }
        self.ready -= count;
        self.first = end;
        self.first_byte += length;
        self.choices.discard_before(self.first_byte);
    }
}
