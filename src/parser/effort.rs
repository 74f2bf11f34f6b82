//! Bounds on a parse, in proportion to the text read so far, so that its time stays linear.
//!
//! Whatever leaves the plain path counts its steps as it goes. They are booked
//! afterwards, once it is known whether they were spent on a syntax error.

use super::driver::{Driver, Halt};
use crate::diagnostic::Diagnostic;

/// Steps for GLR, other readings and the table of names.
const SEARCH_STEPS: Allowance = Allowance {
    base: 30_000_000,
    per_byte: 32,
};
const RECOVERY_STEPS: Allowance = Allowance {
    base: 60_000_000,
    per_byte: 2,
};
/// Only empty rules and missing tokens can make the log grow faster than the text.
const LOG_ENTRIES: Allowance = Allowance {
    base: 1_000_000,
    per_byte: 8,
};
/// Entries are numbered in 32 bits.
const MAX_LOG_ENTRIES: usize = 1 << 31;
/// Passing over this many lexemes or log entries takes about as long as one step.
const ITEMS_PER_STEP: usize = 16;

#[derive(Default)]
pub(super) struct Effort {
    searching: u64,
    recovering: u64,
    /// The length of the log, and how many steps in a row have left it so.
    pub unit_run: (u32, usize),
}

struct Allowance {
    base: u64,
    per_byte: u64,
}

impl Driver<'_> {
    /// Books the steps since the last booking as searching, and ends a parse that is past a bound.
    #[inline]
    pub(super) fn check_effort(&mut self) -> Result<(), Halt> {
        let (entries, (before, steps)) = (self.log.next(), self.effort.unit_run);
        let steps = if entries == before { steps + 1 } else { 0 };
        self.effort.unit_run = (entries, steps);
        // Only a unit rule adds no entry, and a longer run of them repeats a symbol.
        if steps > self.parser.grammar.symbols.len() || entries as usize > self.max_entries() {
            return Err(self.endless());
        }
        self.effort.searching += self.explorer.stacks.steps.take();
        if self.search_steps_left() == 0 {
            return Err(self.overworked());
        }
        Ok(())
    }

    /// Books the steps since the last booking as spent on errors.
    pub(super) fn book_recovery(&mut self) {
        self.effort.recovering += self.explorer.stacks.steps.take();
    }

    pub(super) fn recovery_is_spent(&self) -> bool {
        self.effort.recovering > RECOVERY_STEPS.after(self.bytes_read())
    }

    #[inline]
    pub(super) fn search_steps_left(&self) -> u64 {
        let allowed = SEARCH_STEPS.after(self.bytes_read());
        allowed.saturating_sub(self.effort.searching)
    }

    #[inline]
    pub(super) fn max_entries(&self) -> usize {
        let allowed = LOG_ENTRIES.after(self.bytes_at_hand());
        allowed.min(MAX_LOG_ENTRIES as u64) as usize
    }

    #[inline]
    pub(super) fn spend(&self, steps: usize) {
        self.explorer.stacks.spend(steps);
    }

    /// For one step, and a pass over so many lexemes or log entries.
    #[inline]
    pub(super) fn spend_on_pass(&self, items: usize) {
        self.spend(1 + items / ITEMS_PER_STEP);
    }

    #[cold]
    pub(super) fn overworked(&mut self) -> Halt {
        let problem = Diagnostic::trouble("the parser has tried too many ways to read the input")
            .note(
                "the grammar's conflicts or its hints take far more steps than the input has bytes",
            );
        self.stop_at_next_token(problem)
    }

    #[cold]
    fn endless(&mut self) -> Halt {
        let problem = Diagnostic::trouble("the parser makes no progress here")
            .note("the grammar is cyclic, or makes a huge tree out of no text");
        self.stop_at_next_token(problem)
    }

    fn stop_at_next_token(&mut self, problem: Diagnostic) -> Halt {
        let token = self.feed.token(self.at);
        let span = self.feed.lexemes.span(token);
        self.diagnostics.push(problem.at(span));
        Halt::Failed
    }

    #[inline]
    fn bytes_read(&self) -> usize {
        self.stream.offset + self.bytes_at_hand()
    }

    #[inline]
    fn bytes_at_hand(&self) -> usize {
        self.feed.lexemes.start(self.feed.lexemes.len())
    }
}

impl Allowance {
    #[inline]
    fn after(&self, bytes: usize) -> u64 {
        self.base + self.per_byte * bytes as u64
    }
}
