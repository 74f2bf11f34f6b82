//! Lets jobs that run at once use one thing in a fixed order.
//!
//! Turns are numbered from 0, and each must be claimed. A job blocks its thread while it waits, so
//! jobs must also start in that order, as those of `batch` do.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub(super) struct Turns<T> {
    state: Mutex<State<T>>,
    has_passed: Condvar,
}

struct State<T> {
    /// The number of the turn that may use `shared`.
    present: usize,
    shared: T,
}

/// It passes to the next job when it is dropped, so a job that fails holds up no other.
pub(super) struct Turn<'a, T> {
    turns: &'a Turns<T>,
    number: usize,
}

impl<T> Turns<T> {
    pub fn new(shared: T) -> Self {
        Self {
            state: Mutex::new(State { present: 0, shared }),
            has_passed: Condvar::new(),
        }
    }

    /// Does not wait yet.
    pub fn claim(&self, number: usize) -> Turn<'_, T> {
        Turn {
            turns: self,
            number,
        }
    }
}

impl<T> Turn<'_, T> {
    /// Runs `work` once all earlier turns are over.
    pub fn take<R>(self, work: impl FnOnce(&mut T) -> R) -> R {
        work(&mut self.wait().shared)
    }

    fn wait(&self) -> MutexGuard<'_, State<T>> {
        let Turns { state, has_passed } = self.turns;
        let mut state = state.lock().unwrap_or_else(PoisonError::into_inner);
        while state.present != self.number {
            state = (has_passed.wait(state)).unwrap_or_else(PoisonError::into_inner);
        }
        state
    }
}

impl<T> Drop for Turn<'_, T> {
    fn drop(&mut self) {
        self.wait().present += 1;
        self.turns.has_passed.notify_all();
    }
}
