//! Limits on a parse, in proportion to the text read so far, so that its time stays linear.
//!
//! Whatever leaves the fast path spends steps as it goes. There are two accounts, one for
//! searching and one for recovery. A search for other readings cannot know in advance whether
//! it is looking at a real syntax error, so steps are booked to an account only afterwards.

use std::cell::Cell;

use yaxx_text::steps::Steps;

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
const MAX_LOG_ENTRIES: u64 = 1 << 31;
/// Passing over this many lexemes or log entries takes about as long as one step.
const ITEMS_PER_STEP: usize = 16;
/// How many moves may be made without reading a token, besides those that the stack's depth explains.
const MAX_IDLE_MOVES: usize = 100_000;
const IDLE_MOVES_PER_FRAME: usize = 64;

pub(super) struct Budget {
    unbooked: Cell<u64>,
    searching: Steps,
    recovering: Steps,
}

/// Notices a parser that reduces for ever.
#[derive(Default)]
pub(super) struct CycleWatch {
    log_length: u32,
    /// How many actions in a row have left the log at that length.
    actions: usize,
}

struct Allowance {
    base: u64,
    per_byte: u64,
}

impl Budget {
    pub fn new() -> Self {
        Self {
            unbooked: Cell::new(0),
            searching: Steps::new(SEARCH_STEPS.base),
            recovering: Steps::new(RECOVERY_STEPS.base),
        }
    }

    #[inline]
    pub fn spend(&self, steps: usize) {
        self.unbooked.update(|spent| spent + steps as u64);
    }

    /// For one step, and a pass over so many lexemes or log entries.
    #[inline]
    pub fn spend_on_pass(&self, items: usize) {
        self.spend(1 + items / ITEMS_PER_STEP);
    }

    /// The steps since the last booking.
    #[inline]
    pub fn unbooked(&self) -> u64 {
        self.unbooked.get()
    }

    /// All the steps so far.
    pub fn spent(&self) -> u64 {
        self.unbooked() + self.searching.spent() + self.recovering.spent()
    }

    /// Books the steps since the last booking as searching.
    #[inline]
    pub fn book_search(&self) {
        self.searching.spend(self.unbooked.take() as usize);
    }

    /// Books the steps since the last booking as spent on syntax errors.
    pub fn book_recovery(&self) {
        self.recovering.spend(self.unbooked.take() as usize);
    }

    #[inline]
    pub fn search_steps_left(&mut self, bytes_read: usize) -> u64 {
        self.searching.set_limit(SEARCH_STEPS.after(bytes_read));
        self.searching.left()
    }

    pub fn recovery_is_spent(&mut self, bytes_read: usize) -> bool {
        self.recovering.set_limit(RECOVERY_STEPS.after(bytes_read));
        self.recovering.is_overdrawn()
    }
}

/// How long the log of this much text may be.
#[inline]
pub(super) fn max_log_length(bytes: usize) -> usize {
    LOG_ENTRIES.after(bytes).min(MAX_LOG_ENTRIES) as usize
}

/// How many moves one token may need on a stack of this depth.
pub(super) fn max_idle_moves(frames: usize) -> usize {
    MAX_IDLE_MOVES + IDLE_MOVES_PER_FRAME * frames
}

impl CycleWatch {
    /// To be called after each action. Only a unit rule adds nothing to the log, and a run of
    /// more of them than the grammar has symbols must repeat one.
    #[inline]
    pub fn sees_cycle(&mut self, log_length: u32, symbols: usize) -> bool {
        self.actions = match log_length == self.log_length {
            true => self.actions + 1,
            false => 0,
        };
        self.log_length = log_length;
        self.actions > symbols
    }
}

impl Allowance {
    #[inline]
    fn after(&self, bytes: usize) -> u64 {
        self.base + self.per_byte * bytes as u64
    }
}
