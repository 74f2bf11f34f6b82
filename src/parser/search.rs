//! The two reasons to try several parses: a conflict in a GLR grammar, and tokens with other readings.

use super::Reading;
use super::driver::{Driver, Halt};
use super::explorer::{Ground, Move, Progress};
use super::rewind::Passed;
use crate::diagnostic::Diagnostic;
use crate::grammar::SymbolId;

/// The most GLR parses alive at once, and the most steps between two points at which only one is.
const MAX_FORKS: usize = 10_000;
const MAX_FORK_STEPS: usize = 8_000_000;

/// A reading is sound if it also takes this many tokens after the error.
const HORIZON: usize = 8;
/// Readings are dropped beyond this many, or once they cost this much more than the best.
const MAX_READINGS: usize = 48;
const MAX_EXTRA_COST: u32 = 8;
const MAX_READING_STEPS: usize = 1 << 20;

/// Moves that get past the token at which the parser was stuck.
pub(super) struct Found {
    pub moves: Vec<Move>,
    /// How many further tokens they are known to allow.
    pub reach: usize,
    pub is_sound: bool,
    /// The least that any readings cost up to that token.
    pub cost: u32,
}

impl Driver<'_> {
    /// Follows every side of a conflict until one parse is left, and takes that.
    pub(super) fn fork(&mut self) -> Result<(), Halt> {
        self.explorer.start(&self.stack);
        let first = self.feed.token(self.at);
        let mut token = first;
        let (last, is_stuck) = loop {
            let reading = plain(self.reading(token));
            // Hidden left recursion forks for ever on one token, and is stopped sooner.
            let ground = Ground {
                parser: self.parser,
                base: &self.stack,
                max_steps: MAX_FORK_STEPS
                    .min(2 * self.explorer.steps_taken() + 8 * self.idle_allowance()),
                max_spent: self.search_steps_left(),
            };
            match self.explorer.advance(ground, &[reading]) {
                Progress::Shifted if self.explorer.heads.len() == 1 => {
                    break (self.explorer.heads[0], false);
                }
                Progress::Shifted if self.explorer.heads.len() <= MAX_FORKS => {
                    token = self.feed.token_after(token)
                }
                Progress::Stuck => break (self.explorer.heads[0], true),
                Progress::Accepted(head) => {
                    self.follow(&self.explorer.moves(&self.stack, head.step));
                    return Err(Halt::Accepted);
                }
                Progress::Shifted | Progress::OverLimit => {
                    return Err(self.too_many_parses(first, token));
                }
            }
        };
        self.follow(&self.explorer.moves(&self.stack, last.step));
        if is_stuck {
            self.syntax_error()
        } else {
            Ok(())
        }
    }

    fn too_many_parses(&mut self, first: usize, last: usize) -> Halt {
        let span = self.feed.lexemes.start(first)..self.feed.lexemes.span(last).end;
        let problem = Diagnostic::trouble("too many parses are possible here")
            .at(span)
            .note("precedence declarations would settle conflicts without trying both sides");
        self.diagnostics.push(problem);
        Halt::Failed
    }

    /// The cheapest readings of the next tokens that take all of `passed`, the last of which was refused.
    pub(super) fn search_readings(&mut self, passed: &[Passed]) -> Option<Found> {
        self.explorer.start(&self.stack);
        let mut token = self.feed.token(self.at);
        let mut readings = Vec::new();
        let (mut taken, mut cost) = (0, 0);
        let (last, is_sound) = loop {
            let seen = passed
                .get(taken)
                .copied()
                .unwrap_or_else(|| self.unpassed(token));
            self.list_readings(token, seen, &mut readings);
            match self.advance_readings(&readings) {
                Progress::Shifted => taken += 1,
                Progress::Accepted(head) if taken < passed.len() => break (head.step, true),
                Progress::Accepted(head) => break (head.mark, true),
                _ if taken < passed.len() => return None,
                _ => break (self.explorer.heads[0].mark, false),
            }
            let heads = &mut self.explorer.heads;
            if taken == passed.len() {
                cost = heads[0].cost;
                heads.iter_mut().for_each(|head| head.mark = head.step);
            }
            if taken == passed.len() + HORIZON {
                break (heads[0].mark, true);
            }
            token = self.feed.token_after(token);
        };
        Some(Found {
            moves: self.explorer.moves(&self.stack, last),
            reach: taken.saturating_sub(passed.len()),
            is_sound,
            cost,
        })
    }

    /// The moves that take the next tokens as they were taken before.
    pub(super) fn retrace(&mut self, passed: &[Passed]) -> Vec<Move> {
        self.explorer.start(&self.stack);
        let mut token = self.feed.token(self.at);
        let mut readings = Vec::new();
        for earlier in passed {
            self.list_readings(token, *earlier, &mut readings);
            let taken = readings
                .iter()
                .find(|reading| reading.symbol == earlier.taken_for);
            self.advance_readings(&[taken.copied().unwrap_or(plain(earlier.taken_for))]);
            token = self.feed.token_after(token);
        }
        self.explorer
            .moves(&self.stack, self.explorer.heads[0].step)
    }

    /// What the token may be, starting with what costs nothing.
    pub(super) fn list_readings(&self, token: usize, seen: Passed, readings: &mut Vec<Reading>) {
        let first_reading = seen.first_reading;
        let scanned = self.feed.symbol(token);
        readings.clear();
        readings.push(plain(first_reading));
        if scanned != first_reading && !self.parser.advice.readings.is_empty() {
            readings.push(Reading {
                cost: 1,
                ..plain(scanned)
            });
        }
        if seen.is_declared {
            return;
        }
        let others = self.parser.advice.readings_of(scanned);
        self.spend(1 + others.len());
        for other in others {
            let is_new = readings
                .iter()
                .all(|listed| listed.symbol != other.reading.symbol);
            if is_new && self.feed.fits(&other.context, token) {
                readings.push(other.reading);
            }
        }
    }

    fn advance_readings(&mut self, readings: &[Reading]) -> Progress {
        let ground = Ground {
            parser: self.parser,
            base: &self.stack,
            max_steps: MAX_READING_STEPS + self.idle_allowance(),
            // Cut short, it would seem to have found a syntax error.
            max_spent: u64::MAX,
        };
        let progress = self.explorer.advance(ground, readings);
        let heads = &mut self.explorer.heads;
        let dearest = heads[0].cost + MAX_EXTRA_COST;
        heads.truncate(
            heads
                .partition_point(|head| head.cost <= dearest)
                .min(MAX_READINGS),
        );
        progress
    }
}

fn plain(symbol: SymbolId) -> Reading {
    Reading {
        symbol,
        cost: 0,
        remember: false,
    }
}
