//! Keeps the work of a scan in proportion to its input.
//!
//! A limit on each action would let one that stays just under it run for every token, and
//! `REJECT`, `yyless`, `unput` and trailing context can read the same text again and again.
//! So all work is paid from one reserve of steps, which only moving on refills.

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::steps::Steps;

/// The most steps that can be saved up. One is an operation of an action, a few nanoseconds.
const RESERVE: u64 = 100_000_000;
/// Enough to go through a table of hundreds of keywords for each word.
const EARNED_PER_BYTE: u64 = 2_000;
/// For text that has been read but not yet passed, so that a token may have any length.
const LENT_PER_BYTE: u64 = 50;

pub(super) const STEPS_PER_BYTE_READ: usize = 2;
pub(super) const STEPS_PER_REJECT: usize = 10;
/// A match that gets nowhere is dear, as it may add a token without using up any input.
const STEPS_PER_STALL: usize = 500;

/// How many matches in a row may leave the position where it was.
pub const MAX_STALLED_MATCHES: usize = 65_536;

pub(super) struct Budget {
    /// Steps taken out of the reserve.
    steps: Steps,
    /// The furthest that an action has left the position, and the matches since.
    passed: usize,
    stalled_matches: usize,
    /// The furthest that anything has been read.
    read: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            steps: Steps::new(RESERVE),
            passed: 0,
            stalled_matches: 0,
            read: 0,
        }
    }
}

impl Budget {
    #[inline]
    pub fn spend(&mut self, steps: usize) {
        self.steps.spend(steps);
    }

    #[inline]
    pub fn read_to(&mut self, offset: usize) {
        self.read = self.read.max(offset);
    }

    #[inline]
    pub fn steps_left(&self) -> usize {
        let lent = LENT_PER_BYTE * self.read.saturating_sub(self.passed) as u64;
        usize::try_from((RESERVE + lent).saturating_sub(self.steps.spent())).unwrap_or(usize::MAX)
    }

    /// To be called after each match, with the position that its action left.
    #[inline]
    pub fn settle(&mut self, position: usize) -> Result<(), Diagnostic> {
        if position > self.passed {
            let earned = EARNED_PER_BYTE * (position - self.passed) as u64;
            self.steps.refund(earned);
            self.passed = position;
            self.stalled_matches = 0;
        } else {
            self.spend(STEPS_PER_STALL);
            self.stalled_matches += 1;
        }
        if self.stalled_matches > MAX_STALLED_MATCHES || self.steps_left() == 0 {
            return Err(self.refusal());
        }
        Ok(())
    }

    #[cold]
    pub fn refusal(&self) -> Diagnostic {
        if self.stalled_matches > MAX_STALLED_MATCHES {
            return Diagnostic::trouble(
                "the scanner is stuck: its rules keep matching here without moving on",
            );
        }
        Diagnostic::trouble("the scanner takes too many steps for the text that it gets through")
            .note(format!(
                "the limit is {RESERVE}, and {EARNED_PER_BYTE} for each byte"
            ))
            .note("an action may loop, or the same long text be read again and again")
    }

    pub fn rebase(&mut self, count: usize) {
        self.passed = self.passed.saturating_sub(count);
        self.read = self.read.saturating_sub(count);
    }
}
