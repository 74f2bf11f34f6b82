//! What can be asked of the machine. To answer, it may scan ahead, but it never moves.

use yaxx_text::diagnostic::Diagnostic;
use yaxx_yacc::automaton::StateId;
use yaxx_yacc::grammar::SymbolId;

use super::Machine;
use crate::parser::budget::Budget;
use crate::parser::definition::Parser;
use crate::parser::machine::history::SeenToken;
use crate::parser::machine::stack::{Frame, Prefix, Stack};
use crate::parser::tokens::{LexemePos, TokenBuffer};

impl<'a> Machine<'a> {
    #[inline]
    pub fn parser(&self) -> &'a Parser {
        self.parser
    }

    #[inline]
    pub fn tokens(&self) -> &TokenBuffer<'a> {
        &self.tokens
    }

    #[inline]
    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    /// From the bottom up.
    #[inline]
    pub fn frames(&self) -> &[Frame] {
        &self.stack.frames
    }

    #[inline]
    pub fn state(&self) -> StateId {
        self.stack.top().state
    }

    /// The first lexeme not yet shifted, which may be skipped text.
    #[inline]
    pub fn cursor(&self) -> LexemePos {
        self.cursor
    }

    /// The earliest cursor that `rewind` can go back to.
    pub fn floor(&self) -> LexemePos {
        self.history.floor().cursor
    }

    /// The first token not yet shifted. It is scanned now if need be.
    #[inline]
    pub fn next_token(&mut self) -> LexemePos {
        self.tokens.token(self.cursor)
    }

    /// What a token is first taken for, by the table of names as it is now.
    #[inline]
    pub fn reading(&self, token: LexemePos) -> SymbolId {
        let (tokens, hints) = (&self.tokens, &self.parser.hints);
        self.names
            .reading_with_choices(tokens, token, tokens.symbol(token), hints)
    }

    /// A token that is still ahead, as it would be seen now.
    pub fn preview(&self, token: LexemePos) -> SeenToken {
        let reading = self.reading(token);
        SeenToken {
            first_reading: reading,
            taken_for: reading,
            is_declared: self
                .names
                .is_declared(&self.tokens, token, &self.parser.hints),
        }
    }

    /// How many tokens from this lexeme on have been shifted.
    pub fn tokens_since(&self, lexeme: LexemePos) -> usize {
        let shifted = self.tokens.tokens_before(self.cursor);
        shifted.take_while(|&token| token >= lexeme).count()
    }

    /// Those tokens in order, each with what it was taken for.
    pub fn shifted_since(&self, lexeme: LexemePos) -> Vec<(LexemePos, SymbolId)> {
        let log = &self.stack.log;
        let symbols = log
            .tokens_backward(0)
            .map(|entry| log.chains.innermost(log.chain(entry)));
        let mut shifted: Vec<_> = (self.tokens.tokens_before(self.cursor))
            .take_while(|&token| token >= lexeme)
            .zip(symbols.map(|symbol| symbol.unwrap_or(SymbolId::UNDEFINED)))
            .collect();
        shifted.reverse();
        shifted
    }

    /// The lexeme after a prefix's last token.
    pub fn end_of(&self, prefix: Prefix) -> LexemePos {
        let kept_tokens = self.stack.log.tokens_backward(prefix.last + 1).count();
        self.after_token(self.cursor, kept_tokens)
    }

    /// Whether a hint or the scanner offers a second reading for some token.
    pub fn has_other_readings(&self) -> bool {
        !self.parser.hints.readings.is_empty() || self.tokens.has_choices()
    }

    #[inline]
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    #[inline]
    pub fn search_steps_left(&mut self) -> u64 {
        self.budget.search_steps_left(self.tokens.bytes_read())
    }

    pub fn recovery_is_spent(&mut self) -> bool {
        self.budget.recovery_is_spent(self.tokens.bytes_read())
    }

    pub fn take_scanner_diagnostics(&mut self) -> Vec<Diagnostic> {
        self.tokens.take_diagnostics()
    }

    #[inline]
    pub(in crate::parser::machine) fn tokens_mut(&mut self) -> &mut TokenBuffer<'a> {
        &mut self.tokens
    }

    /// Where the cursor stood after the token that lies `skipped + 1` tokens before `end`.
    pub(super) fn after_token(&self, end: LexemePos, skipped: usize) -> LexemePos {
        let token = self.tokens.tokens_before(end).nth(skipped);
        token.map_or(self.tokens.at_hand().start, |token| token + 1)
    }
}
