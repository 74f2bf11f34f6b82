//! Lets jobs that run at once use one thing in a fixed order.
//!
//! Turns are numbered from 0, and each must be claimed. A job blocks its thread while it waits, so
//! jobs must also start in that order.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// How often to look before going to sleep. To wake takes longer than a short turn does.
const MAX_LOOKS: usize = 200;

pub(crate) struct Turns<T> {
    /// The number of the turn that may use `shared`. It changes only under the lock.
    present: AtomicUsize,
    shared: Mutex<T>,
    has_passed: Condvar,
}

/// It passes to the next job when it is dropped, so a job that fails holds up no other.
pub(crate) struct Turn<'a, T> {
    turns: &'a Turns<T>,
    number: usize,
}

impl<T> Turns<T> {
    pub fn new(shared: T) -> Self {
        Self {
            present: AtomicUsize::new(0),
            shared: Mutex::new(shared),
            has_passed: Condvar::new(),
        }
    }

    pub fn into_shared(self) -> T {
        self.shared
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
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
    pub fn take<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        work(&mut self.wait())
    }

    fn wait(&self) -> MutexGuard<'_, T> {
        let Turns {
            present,
            shared,
            has_passed,
        } = self.turns;
        let is_early = || present.load(Ordering::Relaxed) != self.number;
        (0..MAX_LOOKS)
            .take_while(|_| is_early())
            .for_each(|_| std::thread::yield_now());
        let guard = shared.lock().unwrap_or_else(PoisonError::into_inner);
        (has_passed.wait_while(guard, |_| is_early())).unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Drop for Turn<'_, T> {
    fn drop(&mut self) {
        self.take(|_| self.turns.present.fetch_add(1, Ordering::Relaxed));
        self.turns.has_passed.notify_all();
    }
}
