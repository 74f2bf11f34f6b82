//! Running code on trial: every write is journaled, so that it can be taken back or done again.

use super::memory::Patch;
use super::{Fault, Machine, Stack};
use crate::code::Register;
use crate::unknown::{NameId, Unknowns};

/// A moment that the machine can return to. Trials within each other end in the opposite order.
pub struct Checkpoint {
    registers: usize,
    patches: usize,
    stack: Stack,
    is_outermost: bool,
    was_careful: bool,
    had_failed: bool,
    watched: (usize, Option<i64>),
}

/// The places that some code has written, with what they then held.
#[derive(Clone, Default)]
pub(super) struct Changes {
    /// In ascending order.
    pub registers: Vec<(Register, i64)>,
    pub patches: Vec<Patch>,
}

impl Machine<'_> {
    /// Until [`Self::end_trial`], whatever happens to the machine can be taken back.
    pub fn begin_trial(&mut self) -> Checkpoint {
        let is_outermost = self.state.memory.journal.is_none();
        self.steps_left -= (self.stack.frames.len() + self.stack.saved.len() / 4) as i64;
        Checkpoint {
            registers: self.state.journal.len(),
            patches: self.state.memory.journal.get_or_insert_default().len(),
            stack: self.stack.clone(),
            is_outermost,
            was_careful: std::mem::replace(&mut self.state.is_careful, true),
            had_failed: self.has_failed,
            watched: (self.state.memory.watched, self.state.memory.first_look),
        }
    }

    /// Takes back all that has happened since the checkpoint.
    pub fn end_trial(&mut self, checkpoint: Checkpoint) {
        let state = &mut self.state;
        for (register, old) in state.journal.drain(checkpoint.registers..).rev() {
            state.registers[register.index()] = old;
        }
        let mut journal = state.memory.journal.take().unwrap_or_default();
        for old in journal.drain(checkpoint.patches..).rev() {
            // The object has held these bytes and marks, so it has room for them.
            state.memory.write(&old).ok();
        }
        state.memory.journal = Some(journal).filter(|_| !checkpoint.is_outermost);
        (state.memory.watched, state.memory.first_look) = checkpoint.watched;
        state.is_careful = checkpoint.was_careful;
        self.has_failed = checkpoint.had_failed;
        for frame in &self.stack.frames {
            self.open_calls[frame.function.index()] -= 1;
        }
        self.stack = checkpoint.stack;
        for frame in &self.stack.frames {
            self.open_calls[frame.function.index()] += 1;
        }
    }

    pub(super) fn changes_since(&mut self, checkpoint: &Checkpoint) -> Changes {
        self.changes_to(|_| true, checkpoint)
    }

    /// Of the registers, it has only those that are wanted.
    pub(super) fn changes_to(
        &mut self,
        is_wanted: impl Fn(Register) -> bool,
        checkpoint: &Checkpoint,
    ) -> Changes {
        let state = &self.state;
        let written = state.journal[checkpoint.registers..]
            .iter()
            .filter(|it| is_wanted(it.0));
        let mut registers: Vec<_> = written
            .map(|&(register, _)| (register, state.registers[register.index()]))
            .collect();
        registers.sort_unstable();
        registers.dedup();
        let journal = state.memory.journal.iter().flatten();
        let mut places: Vec<_> = (journal.skip(checkpoint.patches))
            .map(|old| (old.pointer, old.bytes.len()))
            .collect();
        self.steps_left -= (state.journal.len() - checkpoint.registers + places.len()) as i64;
        places.sort_unstable();
        places.dedup();
        let read = |&(pointer, length): &(i64, usize)| state.memory.read(pointer, length);
        self.steps_left -= places.iter().map(|place| place.1 as i64).sum::<i64>();
        Changes {
            registers,
            patches: places.iter().map(read).collect(),
        }
    }

    pub(super) fn apply(&mut self, changes: &Changes) -> Result<(), Fault> {
        for &(register, value) in &changes.registers {
            self.state.put(register, value);
        }
        (changes.patches.iter()).try_for_each(|patch| self.state.memory.write(patch))
    }

    /// What the places that `places` names would hold after `changes`.
    pub(super) fn after(&mut self, changes: &Changes, places: &Changes) -> Result<Changes, Fault> {
        let checkpoint = self.begin_trial();
        let applied = self.apply(changes);
        let state = &self.state;
        let registers = (changes.registers.iter().chain(&places.registers))
            .map(|&(register, _)| (register, state.registers[register.index()]));
        let patches = (changes.patches.iter().chain(&places.patches))
            .map(|patch| state.memory.read(patch.pointer, patch.bytes.len()));
        let result = Changes {
            registers: registers.collect(),
            patches: patches.collect(),
        };
        self.end_trial(checkpoint);
        applied.map(|()| result)
    }

    /// Lets each place stand for either what it holds or what `other` has. True if any changes.
    pub(super) fn combine(
        &mut self,
        other: &Changes,
        name: NameId,
        combine: fn(&mut Unknowns, NameId, i64, i64) -> i64,
    ) -> Result<bool, Fault> {
        let mut has_changed = false;
        self.steps_left -= 4 * other.registers.len() as i64;
        for &(register, value) in &other.registers {
            let old = self.state.registers[register.index()];
            let new = combine(&mut self.state.unknowns, name, old, value);
            has_changed |= new != old;
            self.state.put(register, new);
        }
        for patch in &other.patches {
            has_changed |= self.state.combine(patch, name, combine)?;
        }
        Ok(has_changed)
    }
}
