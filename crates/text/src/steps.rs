//! Limits on work. They count steps and never seconds, so a result is the same on every machine.

use std::cell::Cell;

/// Counts the steps of a search or a construction that could explode, against a limit.
#[derive(Clone, Debug)]
pub struct Steps {
    spent: Cell<u64>,
    limit: u64,
}

impl Steps {
    pub const fn new(limit: u64) -> Self {
        Self {
            spent: Cell::new(0),
            limit,
        }
    }

    /// `None` once the limit is passed, so that `?` ends the work.
    #[inline]
    pub fn spend(&self, steps: usize) -> Option<()> {
        self.spent
            .update(|spent| spent.saturating_add(steps as u64));
        (!self.is_overdrawn()).then_some(())
    }

    /// Takes back steps that were spent, but never more than those.
    #[inline]
    pub fn refund(&self, steps: u64) {
        self.spent.update(|spent| spent.saturating_sub(steps));
    }

    /// For a limit that grows with the input.
    #[inline]
    pub fn set_limit(&mut self, limit: u64) {
        self.limit = limit;
    }

    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    #[inline]
    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent())
    }

    #[inline]
    pub fn is_overdrawn(&self) -> bool {
        self.spent() > self.limit
    }
}
