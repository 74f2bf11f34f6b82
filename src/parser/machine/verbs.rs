//! The machine: an LR parser's state, and all that can be done to it.
//!
//! | To | Verbs |
//! |---|---|
//! | Go forward | `shift`, `shift_as`, `shift_and_run`, `reduce`, `reduce_by_default` |
//! | Go back | `rewind`, but not past the last `commit` |
//! | Mend the input | `discard`, `shift_error`, `assume`, `complete`, `deactivate`, `end_input` |
//! | Free memory | `discard_prefix` |
//!
//! The machine decides nothing. Each verb keeps the stack, the log, the cursor, the table of
//! names and the observer in step, and the log always remains a derivation.

mod observing;
mod questions;

use std::io;
use std::ops::Range;

use yaxx_text::source::Kind;
use yaxx_yacc::automaton::{Action, StateId};
use yaxx_yacc::grammar::{RuleId, SymbolId};

use super::chain_cache::ChainCache;
use super::declarations::{LexemeCache, Reduced};
use super::fast_path::FastPath;
use super::finished::Finished;
use super::history::{Checkpoint, History, SeenToken};
use super::memory::Memory;
use super::names::Names;
use super::stack::{Prefix, Stack};
use crate::hints::Reading;
use crate::parser::budget::{Budget, max_idle_moves};
use crate::parser::definition::Parser;
use crate::parser::observer::{Event, Observer};
use crate::parser::shortest::remainder;
use crate::parser::tokens::{LexemePos, TokenBuffer};
use crate::tree::{ChainId, Content, Entry, Log, Part};

/// The most lexemes and log entries for which room is made beforehand.
const MAX_RESERVED: usize = 1 << 25;

pub(crate) struct Machine<'a> {
    parser: &'a Parser,
    tokens: TokenBuffer<'a>,
    /// The first lexeme not yet shifted.
    cursor: LexemePos,
    stack: Stack,
    history: History,
    names: Names,
    lexeme_cache: LexemeCache,
    chain_cache: ChainCache,
    budget: Budget,
    observer: Option<&'a mut Observer>,
}

/// Going forward.
impl<'a> Machine<'a> {
    pub fn new(parser: &'a Parser, mut tokens: TokenBuffer<'a>) -> Self {
        // Room that is never written costs nothing, whereas moving a vector breaks up its huge pages.
        let room = (tokens.input().bytes().len() / 3).min(MAX_RESERVED);
        tokens.reserve(room);
        let memory = parser.spare_caches.take(parser.grammar.symbols.len());
        let mut machine = Self::with_memory(parser, tokens, memory);
        machine.stack.log.entries.reserve(room);
        machine
    }

    /// For some code in a file whose own parse has left `memory`. `names` are plain names in it.
    pub fn for_fragment<'n>(
        parser: &'a Parser,
        mut tokens: TokenBuffer<'a>,
        mut memory: Memory,
        names: impl Iterator<Item = &'n [u8]>,
    ) -> Self {
        tokens.go_by(std::mem::take(&mut memory.evidence));
        memory.names.fix();
        if let Some(token) = parser.hints.name_token {
            names.for_each(|name| memory.names.cover(name, token));
        }
        Self::with_memory(parser, tokens, memory)
    }

    fn with_memory(parser: &'a Parser, tokens: TokenBuffer<'a>, memory: Memory) -> Self {
        Self {
            parser,
            tokens,
            cursor: LexemePos::START,
            stack: Stack::new(memory.chains),
            history: History::new(),
            names: memory.names,
            lexeme_cache: LexemeCache::default(),
            chain_cache: memory.chain_cache,
            budget: Budget::new(),
            observer: None,
        }
    }

    /// Shifts the next token as `symbol`.
    pub fn shift(&mut self, symbol: SymbolId, target: StateId) {
        // A rule may name the end of the input, which is then still there to be seen.
        if symbol == SymbolId::END {
            self.stack.push_leaf(symbol, Content::Children, target);
        } else {
            self.cursor = self.next_token() + 1;
            self.stack.push_leaf(symbol, Content::Token, target);
        }
        self.observe(Event::Shift(symbol));
    }

    /// Shifts the next token in a reading that a search has chosen.
    pub fn shift_as(&mut self, reading: Reading, target: StateId) {
        let token = self.next_token();
        if reading.cost > 0 {
            self.history.note_reread(token, self.reading(token));
            // Dated with its token, so that it goes only when the token does.
            let (text, now) = (self.tokens.text(token), self.stack.end());
            if reading.remember {
                self.names.remember(text, reading.symbol, now);
            }
            let choice = self.tokens.choice(token).filter(|_| !text.is_empty());
            if choice.is_some_and(|choice| choice.offers(reading.symbol)) {
                self.names.choose(text, reading.symbol, now);
            }
        }
        self.shift(reading.symbol, target);
    }

    /// Shifts `token`, the next one, and goes on by the fast path. An observer would see none of it.
    #[inline]
    pub fn shift_and_run(&mut self, token: LexemePos, symbol: SymbolId) {
        let fast_path = FastPath {
            parser: self.parser,
            tokens: &self.tokens,
            names: &self.names,
            stack: &mut self.stack,
            cache: &mut self.chain_cache,
        };
        self.cursor = fast_path.run(token, symbol);
    }

    /// Reduces, and does what the rule means for the table of names and for the scanner.
    pub fn reduce(&mut self, id: RuleId) {
        let rule = self.parser.grammar.rule(id);
        self.push_parent(rule.lhs, rule.rhs.len(), rule.rhs.len());
        self.observe(Event::Reduce(id));
        self.steer(id);
    }

    /// Makes the reductions that the tables allow before the next token, even if they then refuse it.
    pub fn reduce_by_default(&mut self) {
        let token = self.next_token();
        for _ in 0..max_idle_moves(self.frames().len()) {
            match self.parser.action(self.state(), self.reading(token)) {
                Action::Reduce(rule) => self.reduce(rule),
                _ => break,
            }
        }
    }

    /// Ends the parse. The error is one that ended the input early.
    pub fn finish(mut self) -> io::Result<Finished> {
        let evidence = self.tokens.take_evidence();
        let (input, lexemes) = self.tokens.finish()?;
        Ok(Finished {
            text: input.into_bytes(),
            lexemes,
            is_remainder: self.stack.has_lost_prefix(),
            entries: self.stack.log.entries,
            memory: Memory {
                evidence,
                chains: self.stack.log.chains,
                chain_cache: self.chain_cache,
                names: self.names,
            },
        })
    }

    /// Gives the log, and the memory with its names as they were before.
    pub fn finish_fragment(mut self) -> (Vec<Entry>, Memory) {
        self.names.forget_changes();
        let Log { entries, chains } = self.stack.log;
        (
            entries,
            Memory {
                evidence: self.tokens.take_evidence(),
                chains,
                chain_cache: self.chain_cache,
                names: self.names,
            },
        )
    }

    #[inline]
    fn steer(&mut self, rule: RuleId) {
        if self.parser.actions.of(rule).steers && self.history.note_steering(self.cursor) {
            self.tokens.run_parser_action(rule);
        }
    }

    #[inline]
    fn push_parent(&mut self, symbol: SymbolId, frames: usize, subtrees: usize) {
        self.stack.reduce(self.parser, symbol, frames, subtrees);
        if self.parser.hints.changes_names(symbol) {
            let reduced = Reduced {
                symbol,
                hints: &self.parser.hints,
                stack: &self.stack,
                tokens: &self.tokens,
                cursor: self.cursor,
                budget: &self.budget,
            };
            reduced.update(&mut self.names, &mut self.lexeme_cache);
        }
    }
}

/// Going back.
impl Machine<'_> {
    /// Goes back over `count` tokens, or to the floor, and returns them in order. The machine then
    /// stands just after a shift, so `rewind(0)` takes back the reductions since the last one.
    pub fn rewind(&mut self, count: usize) -> Vec<SeenToken> {
        let (log, floor) = (&self.stack.log, self.history.floor());
        let mut undone = Vec::new();
        let mut target = floor;
        let entries = log.tokens_backward(self.stack.entry(floor.log_end));
        for (entry, token) in entries.zip(self.tokens.tokens_before(self.cursor)) {
            let taken_for = log.chains.innermost(log.chain(entry));
            let taken_for = taken_for.unwrap_or(SymbolId::UNDEFINED);
            let log_end = self.stack.position(entry + 1);
            if undone.len() == count {
                let (cursor, chain) = (token + 1, ChainId::of(taken_for));
                target = Checkpoint {
                    log_end,
                    cursor,
                    chain,
                };
                break;
            }
            self.names.rewind(log_end);
            undone.push(SeenToken {
                first_reading: self.history.undo_reread(token).unwrap_or(taken_for),
                taken_for,
                is_declared: self
                    .names
                    .is_declared(&self.tokens, token, &self.parser.hints),
            });
        }
        self.restore(target);
        undone.reverse();
        undone
    }

    /// Makes all that has happened final: the present moment becomes the floor.
    pub fn commit(&mut self) {
        self.history.commit(&self.stack, self.cursor);
        self.names.commit();
        if let Some(observer) = &mut self.observer {
            observer.commit();
        }
    }

    fn restore(&mut self, target: Checkpoint) {
        let length = self.stack.entry(target.log_end);
        self.budget
            .spend((self.stack.log_length() - length) as usize);
        self.budget.spend_on_pass(self.cursor - target.cursor);
        if let Some(observer) = self.observer.as_mut().filter(|seen| !seen.is_full()) {
            observer.rewind(length, target.log_end == self.history.floor().log_end);
        }
        self.history.note_rewind();
        self.cursor = target.cursor;
        self.names.rewind(target.log_end);
        self.lexeme_cache.truncate(length);
        self.stack.cut_back(self.parser, length, target.chain);
    }
}

/// Mending the input. After any but the last two, `commit` must come before the next `rewind`.
impl Machine<'_> {
    /// Pops `frames` symbols and skips the next `tokens`. Their text becomes one skipped lexeme.
    pub fn discard(&mut self, frames: usize, tokens: usize) {
        self.join_text(frames, tokens, Kind::ERROR);
    }

    /// Like `discard`, but the text becomes an `error` token, which is shifted.
    pub fn shift_error(&mut self, frames: usize, tokens: usize, target: StateId) {
        let kind = Kind(SymbolId::ERROR.0 as u16);
        if !self.join_text(frames, tokens, kind) {
            self.tokens.insert_empty(self.cursor, kind);
        }
        self.shift(SymbolId::ERROR, target);
    }

    /// Shifts a token that is not there, after the reductions that it calls for. The tables must take it.
    pub fn assume(&mut self, token: SymbolId) {
        let target = loop {
            match self.parser.action(self.state(), token) {
                Action::Reduce(rule) => self.reduce(rule),
                Action::Shift(target) => break target,
                Action::Accept | Action::Error => unreachable!("the token was tried"),
            }
        };
        self.stack.push_leaf(token, Content::Missing, target);
        self.observe(Event::Assume(token));
    }

    /// Reduces a rule of which only `dot` symbols are on the stack; the rest are marked as missing.
    /// The rule that accepts has no element, and so is only filled up.
    pub fn complete(&mut self, rule: RuleId, dot: usize) {
        let parser = self.parser;
        let lacking = remainder(&parser.grammar, rule, dot);
        let size = parser.shortest().of(lacking);
        self.budget.spend_on_pass(size.elements as usize);
        self.stack.log_missing(parser, lacking);
        if rule != RuleId(0) {
            self.push_parent(parser.grammar.rule(rule).lhs, dot, dot + lacking.len());
            let dot = dot as u32;
            self.observe(Event::Complete { rule, dot });
            self.steer(rule);
        }
    }

    /// Goes back to before a branch of a conditional, and makes it skipped text.
    pub fn deactivate(&mut self, branch: Range<LexemePos>) {
        self.rewind(self.tokens_since(branch.start));
        self.history.note_edit(branch.start);
        self.budget
            .spend_on_pass(self.tokens.at_hand().end - branch.start);
        self.tokens.deactivate(branch);
    }

    /// Takes the input to end before the next token. Returns the text that is then not read, if any.
    pub fn end_input(&mut self) -> Option<Range<usize>> {
        self.tokens.end_at(self.cursor)
    }

    /// Pops frames and skips tokens, and makes one lexeme of their text; false if there is none.
    fn join_text(&mut self, frames: usize, tokens: usize, kind: Kind) -> bool {
        let shifted = self.tokens.tokens_before(self.cursor);
        let popped = self.stack.tokens_in_top(frames).zip(shifted);
        let first_popped = popped.last().map(|(_, token)| token);
        self.stack.pop(frames);
        self.lexeme_cache.truncate(self.stack.log_length());
        if frames + tokens > 0 {
            let (frames, tokens) = (frames as u32, tokens as u32);
            self.observe(Event::Discard { frames, tokens });
        }
        self.budget
            .spend_on_pass(self.tokens.at_hand().end - self.cursor);
        let next = self.next_token();
        let last = match (tokens, first_popped) {
            (0, None) => return false,
            (0, Some(_)) => self.cursor.back(1),
            _ => (1..tokens).fold(next, |token, _| self.tokens.token_after(token)),
        };
        if let Some(first) = first_popped {
            self.cursor = self.after_token(first, 0);
            self.history.note_edit(self.cursor);
        }
        self.tokens.join(first_popped.unwrap_or(next), last, kind);
        true
    }
}

/// Freeing memory.
impl Machine<'_> {
    /// Offers a prefix of the tree to `write`. If that takes it, forgets its log entries, lexemes
    /// and text; if not, the machine is of no further use.
    pub fn discard_prefix(&mut self, prefix: Prefix, write: impl FnOnce(&Part) -> bool) -> bool {
        let floor = Checkpoint {
            log_end: self.stack.position(prefix.last + 1),
            cursor: self.end_of(prefix),
            chain: ChainId::of(prefix.list),
        };
        let is_first = !self.stack.has_lost_prefix();
        let link = self.stack.detach_prefix(prefix);
        let (text, lexemes) = (self.tokens.input().bytes(), self.tokens.lexemes());
        let (grammar, log) = (&self.parser.grammar, &mut self.stack.log);
        if !write(&Part::of_list(
            grammar,
            text,
            lexemes,
            log,
            prefix.last,
            is_first,
        )) {
            return false;
        }
        self.stack.replace_prefix(prefix, link);
        self.tokens.discard_prefix(floor.cursor);
        self.history.raise_floor(floor);
        self.names.commit_before(floor.log_end);
        self.lexeme_cache.truncate(0);
        true
    }
}
