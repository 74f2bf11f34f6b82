//! Going back over tokens to read them another way, as the `may-be` hint allows.
//!
//! Nothing is saved for this beforehand: the log holds every step, so any
//! earlier stack can be rebuilt from it.

use super::Reading;
use super::driver::{Driver, Frame};
use super::explorer::Move;
use crate::grammar::SymbolId;
use crate::tree::ChainId;

/// How many tokens to go back, each tried only if the one before finds no sound reading.
const WINDOWS: [usize; 4] = [4, 24, 128, 1024];
/// A wider window takes all the steps of a narrower one again, which may unwind a very deep stack.
const MAX_REPEATED_STEPS: usize = 1 << 20;

/// The point that the parser cannot go back past: the start, or the last recovery.
#[derive(Clone, Copy)]
pub(super) struct Floor {
    pub entries: u32,
    pub at: usize,
    /// What the last of those entries was then.
    pub chain: ChainId,
}

/// A token that was not taken for what it first seemed.
#[derive(Clone, Copy)]
pub(super) struct Reread {
    pub token: usize,
    pub first_reading: SymbolId,
}

/// A token that the parser has gone back over.
#[derive(Clone, Copy)]
pub(super) struct Passed {
    pub first_reading: SymbolId,
    pub taken_for: SymbolId,
    /// Whether it was a declared name when it was read.
    pub is_declared: bool,
}

impl Floor {
    pub const START: Self = Self {
        entries: 0,
        at: 0,
        chain: ChainId::NONE,
    };
}

impl Driver<'_> {
    /// Looks for readings that get past the next token, and takes them if there
    /// are any. If not, the parser stands just after the last token shifted.
    pub(super) fn reread(&mut self) -> bool {
        let stuck = self.feed.token(self.at);
        let mut passed = vec![self.unpassed(stuck)];
        let mut best: Option<(usize, usize, Vec<Move>)> = None;
        for window in WINDOWS {
            let before = passed.len();
            if before > 1 && self.explorer.steps_taken() > MAX_REPEATED_STEPS {
                break;
            }
            passed.splice(..0, self.rewind(window + 1 - before));
            if before > 1 && passed.len() == before {
                break;
            }
            let Some(found) = self.search_readings(&passed) else {
                continue;
            };
            if found.is_sound {
                self.follow(&found.moves);
                return true;
            }
            if best.as_ref().is_none_or(|(reach, ..)| found.reach > *reach) {
                best = Some((found.reach, passed.len(), found.moves));
            }
        }
        // With no sound reading, there is an error here or just ahead.
        self.book_recovery();
        let (_, window, moves) = best.unwrap_or((0, 1, Vec::new()));
        let retraced = self.retrace(&passed[..passed.len() - window]);
        self.follow(&retraced);
        self.follow(&moves);
        !moves.is_empty()
    }

    /// A token that is still ahead, as it would be passed now.
    pub(super) fn unpassed(&self, token: usize) -> Passed {
        let reading = self.reading(token);
        Passed {
            first_reading: reading,
            taken_for: reading,
            is_declared: self
                .names
                .is_declared(&self.feed, token, &self.parser.advice),
        }
    }

    /// Restores the parser as it was just after a shift, `tokens` tokens ago or at the floor.
    pub(super) fn rewind(&mut self, tokens: usize) -> Vec<Passed> {
        let mut passed = Vec::new();
        let mut target = self.floor;
        for (entry, token) in self
            .log
            .tokens_backward(self.floor.entries)
            .zip(self.feed.tokens_before(self.at))
        {
            let taken_for = self
                .log
                .chains
                .innermost(self.log.chain(entry))
                .unwrap_or(SymbolId::UNDEFINED);
            if passed.len() == tokens {
                target = Floor {
                    entries: entry + 1,
                    at: token + 1,
                    chain: ChainId::of(taken_for),
                };
                break;
            }
            let reread = self.rereads.pop_if(|reread| reread.token == token);
            self.names.rewind(entry + 1);
            passed.push(Passed {
                is_declared: self
                    .names
                    .is_declared(&self.feed, token, &self.parser.advice),
                first_reading: reread.map_or(taken_for, |reread| reread.first_reading),
                taken_for,
            });
        }
        self.repeats_until = self.repeats_until.max(self.at + 1);
        self.restore(target);
        passed.reverse();
        passed
    }

    fn restore(&mut self, target: Floor) {
        self.spend((self.log.next() - target.entries) as usize);
        self.spend_on_pass(self.at - target.at);
        self.observe_rewind(target.entries);
        self.at = target.at;
        self.names.rewind(target.entries);
        let kept = 1 + self.stack[1..].partition_point(|frame| frame.first < target.entries);
        self.stack.truncate(kept);
        let first = self.stack[kept - 1].first;
        let subtrees = self.log.cut(first, target.entries);
        let Some(last) = self.log.entries.last_mut() else {
            return;
        };
        last.label = last.label.with_chain(target.chain);
        self.stack.pop();
        for (first, root) in subtrees {
            let symbol = self
                .log
                .chains
                .outermost(self.log.chain(root))
                .unwrap_or(SymbolId::UNDEFINED);
            let state = self.parser.successor(self.state(), symbol);
            self.stack.push(Frame { state, first });
        }
    }

    /// Makes the present state the floor.
    pub(super) fn commit(&mut self) {
        let entries = self.log.next();
        self.floor = Floor {
            entries,
            at: self.at,
            chain: entries
                .checked_sub(1)
                .map_or(ChainId::NONE, |last| self.log.chain(last)),
        };
        self.observe_floor();
        self.names.commit();
        self.rereads.clear();
    }

    pub(super) fn note_reading(&mut self, token: usize, reading: Reading) {
        if reading.cost == 0 {
            return;
        }
        let first_reading = self.reading(token);
        self.rereads.push(Reread {
            token,
            first_reading,
        });
        if reading.remember {
            // Dated with its token, so that it goes only when the token does.
            self.names
                .remember(self.feed.text(token), reading.symbol, self.log.next());
        }
    }
}
