//! Changes to globals that are known before their values are, such as those of `depth++`.
//!
//! In a dry run each global starts as an unknown that stands for its own old value. It stays
//! recognisable as that through copies and sums with known numbers, and through nothing else.

use super::State;
use crate::arithmetic::Int;
use crate::code::Register;
use crate::unknown::{Form, NameId, Unknowns, is_unknown};

/// An action that changes more globals is run as it is.
pub(super) const MAX_UPDATES: usize = 8;

/// `to` becomes the old value of `from`, plus `add`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Update {
    pub(crate) to: Register,
    from: Register,
    add: i64,
    int: Int,
}

impl Update {
    /// `None` unless a dry run has left `value` in a form that can be repeated.
    pub(super) fn new(to: Register, value: i64, unknowns: &Unknowns) -> Option<Self> {
        let (from, add, int) = match is_unknown(value) {
            true => unknowns.shift_of(value)?,
            false => (Register::ZERO, value, Int::LONG),
        };
        Some(Self { to, from, add, int })
    }
}

impl State {
    /// Makes the updates of one action, all at once.
    #[inline]
    pub fn update(&mut self, updates: &[Update]) {
        if let [only] = updates {
            let value = self.updated(only);
            return self.put(only.to, value);
        }
        let mut values = [0; MAX_UPDATES];
        for (value, update) in values.iter_mut().zip(updates) {
            *value = self.updated(update);
        }
        for (value, update) in values.into_iter().zip(updates) {
            self.put(update.to, value);
        }
    }

    #[inline]
    fn updated(&mut self, &Update { from, add, int, .. }: &Update) -> i64 {
        let (old, sum) = (self.registers[from.index()], |x: i64, y| {
            int.wrap(x.wrapping_add(y))
        });
        if !is_unknown(old) {
            return sum(old, add);
        }
        self.is_careful = true;
        match add {
            0 if int == Int::LONG => old,
            0 => self.unknowns.convert(old, |it| int.wrap(it)),
            _ => self.unknowns.apply(old, add, sum),
        }
    }
}

impl Unknowns {
    pub(super) fn old_value(&mut self, register: Register) -> i64 {
        self.make(NameId::VARIES, 0, Form::Shifted(register, Int::LONG))
    }

    /// `value + add` as an `int`, if `value` is some global's old value plus a number.
    pub(super) fn shifted(&mut self, value: i64, add: i64, int: Int) -> Option<i64> {
        let (register, before, was) = self.shift_of(value).filter(|_| !is_unknown(add))?;
        // Bits that have been dropped do not come back in a wider type.
        (int.bits <= was.bits).then(|| {
            self.make(
                NameId::VARIES,
                before.wrapping_add(add),
                Form::Shifted(register, int),
            )
        })
    }

    fn shift_of(&self, value: i64) -> Option<(Register, i64, Int)> {
        let unknown = is_unknown(value).then(|| self.get(value))?;
        match unknown.form {
            Form::Shifted(register, int) => Some((register, unknown.guess, int)),
            _ => None,
        }
    }
}
