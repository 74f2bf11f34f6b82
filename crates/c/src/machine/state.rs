//! The values of one run, and access to them where a pointer or a value may be unknown.

use serde::{Deserialize, Serialize};

use super::Fault;
use super::memory::{Memory, Patch, pointer_to, split};
use crate::arithmetic::Int;
use crate::code::Register;
use crate::program::Variable;
use crate::unknown::{Form, NameId, Unknowns, is_unknown};

/// A program's registers and memory.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct State {
    pub(crate) registers: Vec<i64>,
    pub(crate) memory: Memory,
    pub(crate) unknowns: Unknowns,
    /// Until a value is unknown, or code is only tried, instructions need not check for either.
    pub(crate) is_careful: bool,
    /// While code is only tried: the registers that were written, with what they held.
    #[serde(skip)]
    pub(super) journal: Vec<(Register, i64)>,
}

/// For the host.
impl State {
    #[inline]
    pub fn get(&mut self, variable: Variable) -> i64 {
        match variable {
            Variable::Unused => 0,
            Variable::Register(register) => self.registers[register as usize],
            Variable::Memory { pointer, bytes } => self.load(pointer, Int::of(bytes, true)),
        }
    }

    #[inline]
    pub fn set(&mut self, variable: Variable, value: i64) {
        match variable {
            Variable::Unused => {}
            Variable::Register(register) => self.put(Register(register), value),
            // A full memory is met again by the program's next write.
            Variable::Memory { pointer, bytes } => {
                self.store(pointer, Int::of(bytes, true), value).ok();
            }
        }
    }

    /// Adds to an `int`, which stays unknown if it is.
    pub fn add(&mut self, variable: Variable, amount: i64) {
        let (old, add) = (self.get(variable), |x: i64, y| {
            Int::INT.wrap(x.wrapping_add(y))
        });
        let new = if is_unknown(old) {
            self.unknowns.apply(old, amount, add)
        } else {
            add(old, amount)
        };
        self.set(variable, new);
    }

    /// A value of which nothing can be said.
    pub fn unknown(&mut self) -> i64 {
        self.is_careful = true;
        NameId::OUTSIDE.value()
    }

    /// A pointer to a copy of these bytes.
    pub fn find(&mut self, bytes: &[u8]) -> Option<i64> {
        self.memory.find(bytes)
    }

    /// From now on, notes where the program first reads the object that `pointer` leads into.
    pub fn watch(&mut self, pointer: i64) {
        (self.memory.watched, self.is_careful) = (split(pointer).0, true);
        self.take_look();
    }

    /// That place, if there was one since the last call. Measuring and copying do not count.
    pub fn take_look(&mut self) -> Option<i64> {
        self.memory.first_look.take()
    }

    /// So many bytes to write to; none if the pointer leads nowhere.
    #[inline]
    pub fn bytes_mut(&mut self, pointer: i64, length: usize) -> Result<&mut [u8], Fault> {
        self.memory.open(pointer, length)
    }

    /// Unknown bytes are guessed.
    pub fn bytes(&self, pointer: i64, length: usize) -> Vec<u8> {
        let length = length.min(self.memory.room(pointer));
        self.memory.read(pointer, length).bytes
    }
}

impl State {
    #[inline(always)]
    pub(super) fn put(&mut self, register: Register, value: i64) {
        let old = std::mem::replace(&mut self.registers[register.index()], value);
        if self.memory.journal.is_some() {
            self.journal.push((register, old));
        }
    }

    #[inline(never)]
    pub(super) fn load(&mut self, pointer: i64, int: Int) -> i64 {
        if is_unknown(pointer) {
            let values: Vec<i64> = match self.unknowns.choices(pointer) {
                Some(pointers) => {
                    let load = |pointer| self.load_known(pointer, int);
                    pointers.into_iter().map(load).collect()
                }
                None => {
                    let value = self.load_known(self.unknowns.guess(pointer), int);
                    return self.unknowns.derive(&[pointer], self.unknowns.guess(value));
                }
            };
            let name = self.unknowns.blame(&[pointer]);
            let merge = |first, second| self.unknowns.merge(name, first, second);
            return values.into_iter().reduce(merge).unwrap_or(pointer);
        }
        self.load_known(pointer, int)
    }

    fn load_known(&mut self, pointer: i64, int: Int) -> i64 {
        self.memory.note_look(pointer);
        let tail = self.memory.tail(pointer);
        let bytes = std::array::from_fn(|index| tail.byte(index));
        let value = int.wrap(i64::from_le_bytes(bytes));
        let Some(doubt) = tail.doubt(int.bytes()) else {
            return value;
        };
        self.is_careful = true;
        let unknown = self.unknowns.get(doubt);
        // Bytes that were not stored as one value of this width are no longer that value.
        let last = self
            .memory
            .tail(pointer.wrapping_add(int.bytes() as i64 - 1));
        let is_whole = tail.doubt(1) == Some(doubt) && last.doubt(1) == Some(doubt);
        match unknown.form {
            Form::Itself | Form::OneOf(_) if is_whole && int.wrap(unknown.guess) == value => {
                self.unknowns.convert(doubt, |choice| int.wrap(choice))
            }
            _ => self.unknowns.derive(&[doubt], value),
        }
    }

    #[inline(never)]
    pub(super) fn store(&mut self, pointer: i64, int: Int, value: i64) -> Result<(), Fault> {
        if is_unknown(pointer) {
            return self.forget(pointer, int.bytes(), pointer);
        }
        let guess = self.unknowns.guess(value).to_le_bytes();
        let bytes = self.memory.open(pointer, int.bytes())?;
        bytes.copy_from_slice(&guess[..bytes.len()]);
        match is_unknown(value) {
            true => self.memory.mark(pointer, int.bytes(), value),
            false => Ok(()),
        }
    }

    /// Something that depends on `cause` may have changed these bytes. Through an unknown
    /// pointer, that is any byte of the object which it was derived from.
    pub(super) fn forget(&mut self, pointer: i64, length: usize, cause: i64) -> Result<(), Fault> {
        let name = self.unknowns.blame(&[cause, pointer]);
        if is_unknown(pointer) && name.varies() {
            return Err(Fault::Varies);
        }
        let likely = self.unknowns.make(name, 0, Form::Likely);
        self.is_careful = true;
        let (starts, length) = match self.unknowns.choices(pointer) {
            Some(pointers) => (pointers, length),
            None => {
                let start = pointer_to(split(self.unknowns.guess(pointer)).0);
                ([start].into(), usize::MAX)
            }
        };
        for start in starts
            .into_iter()
            .filter(|&it| split(it).0 != super::LITERALS)
        {
            let length = length.min(self.memory.room(start));
            self.memory.mark(start, length, likely)?;
        }
        Ok(())
    }

    /// See [`Instruction::Follow`](crate::code::Instruction::Follow).
    ///
    /// A pointer that is null, or comes from a variable that the program never sets, is taken to
    /// lead to one object that is set up elsewhere. One that a function gave may lead to any.
    pub(super) fn follow(&mut self, pointer: i64, stand_in: i64, is_typed: bool) -> i64 {
        if !is_unknown(pointer) {
            return match (self.memory.is_pointer(pointer), is_typed) {
                (true, true) => pointer,
                // Its members are told apart by name alone, which is right for one object only.
                (true, false) if self.memory.is_allocated(pointer) => {
                    self.is_careful = true;
                    self.load_known(stand_in.wrapping_add(i32::MAX.into()), Int::LONG)
                }
                _ => stand_in,
            };
        }
        let unknown = self.unknowns.get(pointer);
        let is_one_object = self.unknowns.origin(unknown.name).is_one_object();
        match is_one_object && !(is_typed && self.memory.is_pointer(unknown.guess)) {
            true => stand_in,
            false => pointer,
        }
    }

    /// Makes some bytes stand for either what they are or `other`. True if that changes them.
    pub(super) fn combine(
        &mut self,
        other: &Patch,
        name: NameId,
        combine: fn(&mut Unknowns, NameId, i64, i64) -> i64,
    ) -> Result<bool, Fault> {
        let (pointer, length) = (other.pointer, other.bytes.len());
        let mine = self.memory.read(pointer, length);
        if mine == *other {
            return Ok(false);
        }
        let width = [8, 4, 2, 1].into_iter().find(|&it| length % it == 0);
        let int = Int::of(width.unwrap_or(1) as u8, true);
        let places = (0..length as i64).step_by(int.bytes());
        let places: Vec<i64> = places.map(|offset| pointer + offset).collect();
        self.memory.write(other)?;
        let others: Vec<i64> = places.iter().map(|&at| self.load(at, int)).collect();
        self.memory.write(&mine)?;
        let mut has_changed = false;
        for (at, other) in places.into_iter().zip(others) {
            let old = self.load(at, int);
            let new = combine(&mut self.unknowns, name, old, other);
            if new != old {
                self.store(at, int, new)?;
                has_changed = true;
            }
        }
        Ok(has_changed)
    }
}
