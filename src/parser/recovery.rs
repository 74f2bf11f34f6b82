//! Going on after a syntax error: by the grammar's `error` rules where they
//! work, else by the smallest repair. Either way the tree stays a derivation.

use super::completion::Finish;
use super::driver::{Driver, Halt};
use super::stacks::{Fate, StackId};
use crate::automaton::{Action, StateId};
use crate::diagnostic::Diagnostic;
use crate::grammar::SymbolId;
use crate::source::Kind;
use crate::tree::Content;

/// An `error` rule has failed if it would swallow more tokens than this on either side of the error.
const MAX_SWALLOWED: usize = 1000;
/// It has also failed if it skips more than this to reach the end of the input.
const MAX_SWALLOWED_AT_END: usize = 16;
/// As in Bison, the tokens that must be shifted before the next error counts as a new one.
const SETTLING_TOKENS: usize = 3;

/// A repair is tried on this many tokens, and must take [`SETTLING_TOKENS`] of them.
const TRIAL_TOKENS: usize = 12;
/// A token dropped or assumed weighs as much as this many that a trial fails to reach.
const EDIT_WEIGHT: usize = 4;
const MAX_POPPED_FRAMES: usize = 16;
const MAX_POPPED_TOKENS: usize = 64;
const MAX_ASSUMED_TOKENS: usize = 16;
const MAX_FINISHED_RULES: usize = 256;
/// Listing, sorting and naming a candidate take about as long as this many steps.
const STEPS_PER_CANDIDATE: usize = 8;
/// The most elements that finishing one rule may add.
const MAX_ASSUMED_ELEMENTS: u32 = 100_000;

/// What to do to the stack before going on.
#[derive(Clone, Copy)]
enum Edit {
    Pop(usize),
    Assume(SymbolId),
    /// The first so many rules of the way out.
    Finish(usize),
}

#[derive(Clone, Copy)]
struct Candidate {
    edit: Edit,
    stack: StackId,
    tokens: usize,
}

impl Driver<'_> {
    /// The parser stands just after the last token that it shifted.
    pub(super) fn resume(&mut self, expected: &[SymbolId]) -> Result<(), Halt> {
        // Without this, an error straight after a recovery could repeat for ever.
        let must_skip = self.quiet_until > self.at && self.floor.at == self.at;
        if !self.use_error_rule(must_skip) {
            self.repair(expected, must_skip)?;
        }
        self.quiet_until = self.quiet_until.max(self.feed.token(self.at) + 1);
        self.repeats_until = 0;
        self.commit();
        self.book_recovery();
        Ok(())
    }

    /// Keeps the rest of the input unparsed, when errors have taken all the steps that they may.
    pub(super) fn give_up(&mut self) -> Halt {
        if !self.recover {
            return self.overworked();
        }
        let mut token = self.feed.token(self.at);
        let problem = Diagnostic::error("too many syntax errors; the rest is not parsed")
            .at(self.feed.lexemes.span(token))
            .note("it is kept as skipped text; is this the right grammar for the file?");
        self.diagnostics.push(problem);
        let mut skipped = 0;
        while !self.feed.is_end(token) {
            token = self.feed.token_after(token);
            skipped += 1;
        }
        self.discard(0, skipped, Kind::ERROR);
        self.finish_all()
    }

    /// Pops to a state that shifts `error`, then skips to a token that can follow it.
    fn use_error_rule(&mut self, must_skip: bool) -> bool {
        let stuck = self.feed.token(self.at);
        // Bison has made its default reductions by the time it sees the error.
        for _ in 0..self.idle_allowance() {
            match self.parser.action(self.state(), self.reading(stuck)) {
                Action::Reduce(rule) => self.reduce(rule),
                _ => break,
            }
        }
        let Some((popped, state, skipped)) = self.plan_error_rule(stuck, must_skip) else {
            self.rewind(0);
            return false;
        };
        let kind = Kind(SymbolId::ERROR.0 as u16);
        if !self.discard(popped, skipped, kind) {
            self.feed.insert_empty(self.at, kind);
        }
        self.shift(SymbolId::ERROR, state);
        // An `error` that ends its rule waits for no token, so the parser is not yet back in step.
        if self
            .parser
            .tables
            .kernel(state)
            .any(|(rule, dot)| dot == self.parser.grammar.rule(rule).rhs.len())
        {
            let next = self.feed.token(self.at);
            self.quiet_until =
                (1..SETTLING_TOKENS).fold(next, |token, _| self.feed.token_after(token)) + 1;
        }
        true
    }

    /// The frames to pop, the state after `error`, and the tokens to skip.
    fn plan_error_rule(
        &mut self,
        stuck: usize,
        must_skip: bool,
    ) -> Option<(usize, StateId, usize)> {
        let top = self.explorer.stacks.reset(&self.stack);
        let (popped, state) = self.poppable(MAX_SWALLOWED).find_map(|(popped, _)| {
            match self.parser.tables.action(
                self.stack[self.stack.len() - 1 - popped].state,
                SymbolId::ERROR,
            ) {
                Action::Shift(state) => Some((popped, state)),
                _ => None,
            }
        })?;
        let stack = self
            .explorer
            .stacks
            .push(&self.stack, StackId(top.0 - popped as u32), state);
        let mut token = stuck;
        for skipped in 0..MAX_SWALLOWED {
            let is_end = self.feed.is_end(token);
            if is_end && skipped > MAX_SWALLOWED_AT_END {
                break;
            }
            if (skipped > 0 || !must_skip) && self.try_token(stack, token) != Fate::Refused {
                return Some((popped, state, skipped));
            }
            if is_end {
                break;
            }
            token = self.feed.token_after(token);
        }
        None
    }

    /// Takes the edit of the stack, and the tokens to skip, that together change least.
    fn repair(&mut self, expected: &[SymbolId], must_skip: bool) -> Result<(), Halt> {
        let (candidates, way_out) = self.candidates(expected);
        let mut best: Option<(usize, Edit, usize)> = None;
        let mut token = self.feed.token(self.at);
        let mut skipped = 0;
        while best.is_none_or(|(score, ..)| skipped * EDIT_WEIGHT < score) {
            for candidate in candidates.iter().filter(|_| skipped > 0 || !must_skip) {
                // Other things being equal, what has been parsed stays.
                let undoes = matches!(candidate.edit, Edit::Pop(1..));
                let edits = (candidate.tokens + skipped) * EDIT_WEIGHT + usize::from(undoes);
                if best.is_some_and(|(score, ..)| score <= edits) {
                    continue;
                }
                let reach = self.reach(candidate.stack, token);
                let score = edits + TRIAL_TOKENS - reach;
                if reach >= SETTLING_TOKENS && best.is_none_or(|(least, ..)| score < least) {
                    best = Some((score, candidate.edit, skipped));
                }
            }
            if self.feed.is_end(token) {
                break;
            }
            self.book_recovery();
            if best.is_none() && self.recovery_is_spent() {
                return Err(self.give_up());
            }
            token = self.feed.token_after(token);
            skipped += 1;
        }
        let Some((_, edit, skipped)) = best else {
            self.discard(0, skipped, Kind::ERROR);
            return Err(self.finish_all());
        };
        let popped = if let Edit::Pop(frames) = edit {
            frames
        } else {
            0
        };
        self.discard(popped, skipped, Kind::ERROR);
        match edit {
            Edit::Pop(_) => {}
            Edit::Assume(token) => self.assume(token),
            Edit::Finish(count) => way_out[..count]
                .iter()
                .for_each(|&finish| self.finish(finish)),
        }
        Ok(())
    }

    /// The edits worth trying, the preferred first, and the rules that `Edit::Finish` counts.
    fn candidates(&mut self, expected: &[SymbolId]) -> (Vec<Candidate>, Vec<Finish>) {
        let pops: Vec<_> = self
            .poppable(MAX_POPPED_TOKENS)
            .take(MAX_POPPED_FRAMES)
            .collect();
        let (parser, base, stacks) = (self.parser, &self.stack, &mut self.explorer.stacks);
        let top = stacks.reset(base);
        let mut candidates = Vec::new();
        let mut add = |edit, stack, tokens| {
            candidates.push(Candidate {
                edit,
                stack,
                tokens,
            })
        };

        let mut way_out = Vec::new();
        let (mut stack, mut tokens) = (top, 0);
        'way: while way_out.len() < MAX_FINISHED_RULES {
            let below = stacks.pop(base, stack, usize::from(stack != StackId(0)));
            let (below, top) = (stacks.state(base, below), stacks.state(base, stack));
            for &finish in self.ways.down(parser, below, top).iter() {
                stacks.spend(1);
                tokens += finish.size.tokens as usize;
                if finish.accepts()
                    || tokens > MAX_ASSUMED_TOKENS
                    || finish.size.elements > MAX_ASSUMED_ELEMENTS
                {
                    break 'way;
                }
                stack = stacks.reduce(
                    parser,
                    base,
                    stack,
                    finish.dot,
                    parser.grammar.rule(finish.rule).lhs,
                );
                way_out.push(finish);
                // With nothing assumed, it would only undo a precedence declaration.
                if tokens > 0 {
                    add(Edit::Finish(way_out.len()), stack, tokens);
                }
            }
        }
        for &token in expected {
            if let Fate::Shifted(stack) = stacks.advance(parser, base, top, token) {
                add(Edit::Assume(token), stack, 1);
            }
        }
        for (frames, tokens) in pops {
            add(Edit::Pop(frames), StackId(top.0 - frames as u32), tokens);
        }
        stacks.spend(STEPS_PER_CANDIDATE * candidates.len());
        let mut seen = rustc_hash::FxHashSet::default();
        candidates.sort_by_key(|candidate| candidate.tokens);
        candidates.retain(|candidate| seen.insert(candidate.stack));
        (candidates, way_out)
    }

    /// Each number of frames that may be popped, from none, with the tokens in them.
    fn poppable(&self, max_tokens: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let tokens = self.log.tokens_backward(0);
        let mut tokens = tokens.inspect(|_| self.spend(1)).peekable();
        let mut count = 0;
        let frames = self.stack[1 + usize::from(self.stream.has_begun())..]
            .iter()
            .rev();
        let counts = frames.map_while(move |frame| {
            while count <= max_tokens && tokens.next_if(|&entry| entry >= frame.first).is_some() {
                count += 1;
            }
            (count <= max_tokens).then_some(count)
        });
        std::iter::once(0)
            .chain(counts)
            .take(max_tokens)
            .enumerate()
    }

    /// How many tokens the stack takes from `token` on, up to [`TRIAL_TOKENS`].
    fn reach(&mut self, mut stack: StackId, mut token: usize) -> usize {
        for taken in 0..TRIAL_TOKENS {
            match self.try_token(stack, token) {
                Fate::Shifted(next) => stack = next,
                Fate::Accepted => break,
                // What is left unfinished at the end is another error, and no fault of this repair.
                Fate::Refused if taken > 0 && self.feed.is_end(token) => {
                    return taken.max(SETTLING_TOKENS);
                }
                Fate::Refused => return taken,
            }
            token = self.feed.token_after(token);
        }
        TRIAL_TOKENS
    }

    fn try_token(&mut self, stack: StackId, token: usize) -> Fate {
        let mut readings = Vec::new();
        self.list_readings(token, self.unpassed(token), &mut readings);
        let (parser, base, stacks) = (self.parser, &self.stack, &mut self.explorer.stacks);
        readings
            .iter()
            .map(|reading| stacks.advance(parser, base, stack, reading.symbol))
            .find(|&fate| fate != Fate::Refused)
            .unwrap_or(Fate::Refused)
    }

    /// Pops frames and skips tokens, and makes one lexeme of their text; false if there is none.
    fn discard(&mut self, frames: usize, skipped: usize, kind: Kind) -> bool {
        let kept = self.stack.len() - frames;
        let entries = self
            .stack
            .get(kept)
            .map_or(self.log.next(), |frame| frame.first);
        let popped = self
            .log
            .tokens_backward(entries)
            .zip(self.feed.tokens_before(self.at));
        let first_popped = popped.last().map(|(_, token)| token);
        self.stack.truncate(kept);
        self.log.entries.truncate(entries as usize);
        self.names.drop_landmarks(entries);
        self.observe_discard(frames, skipped);
        self.spend_on_pass(self.feed.lexemes.len() - self.at);
        self.quiet_until = 0;
        let stuck = self.feed.token(self.at);
        let last = match (skipped, first_popped) {
            (0, None) => return false,
            (0, Some(_)) => self.at - 1,
            _ => (1..skipped).fold(stuck, |token, _| self.feed.token_after(token)),
        };
        if let Some(first) = first_popped {
            self.at = self
                .feed
                .tokens_before(first)
                .next()
                .map_or(0, |token| token + 1);
        }
        self.feed.merge(first_popped.unwrap_or(stuck), last, kind);
        true
    }

    /// Shifts a token that is not there.
    fn assume(&mut self, token: SymbolId) {
        loop {
            match self.parser.action(self.state(), token) {
                Action::Reduce(rule) => self.reduce(rule),
                Action::Shift(state) => return self.push_leaf(token, Content::Missing, state),
                Action::Accept | Action::Error => unreachable!("the token was tried"),
            }
        }
    }

    /// Finishes every rule on the stack, at the end of the input.
    fn finish_all(&mut self) -> Halt {
        self.book_recovery();
        loop {
            let below = self.stack[self.stack.len().saturating_sub(2)].state;
            let top = self.state();
            for &finish in self.ways.down(self.parser, below, top).iter() {
                if finish.size.elements > MAX_ASSUMED_ELEMENTS {
                    let message = format!(
                        "cannot recover: more than {MAX_ASSUMED_ELEMENTS} elements are missing"
                    );
                    self.diagnostics.push(Diagnostic::trouble(message));
                    return Halt::Failed;
                }
                self.finish(finish);
                if finish.accepts() {
                    return Halt::Accepted;
                }
            }
            if let Err(halt) = self.check_effort() {
                return halt;
            }
        }
    }
}
