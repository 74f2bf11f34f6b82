//! What an expression gives: a typed value in a register, or a typed place in memory.

use std::collections::VecDeque;
use std::rc::Rc;

use super::Lowering;
use super::types::{MAX_SIZE, Type};
use crate::arithmetic::{Int, Operator};
use crate::code::{Instruction, Register};
use crate::draft::{ObjectId, Owner, Role};
use crate::native::Native;
use crate::syntax::tree::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Value {
    pub of_type: Type,
    pub at: At,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum At {
    Register(Register),
    Memory(Place),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub base: Register,
    pub offset: u32,
    pub bits: Option<Bits>,
    /// What a `const` variable holds, so that it can be a length or a `case`.
    pub constant: Option<Register>,
    /// Nothing else can use it, so its bytes may be taken in place of a copy.
    pub is_temporary: bool,
}

/// A bit-field, within the integer that its type would take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bits {
    pub shift: u8,
    pub width: u8,
}

/// A braced list has no type until it is known what it is for.
#[derive(Clone)]
pub(super) enum Argument {
    Value(Value),
    List(Items),
}

pub(super) type Items = VecDeque<(VecDeque<Designator>, Argument)>;

#[derive(Clone)]
pub(super) enum Designator {
    Member(Name),
    /// The first and the last.
    Indexes(u32, u32),
}

impl Value {
    pub const VOID: Self = Self::held(Type::Void, Register::ZERO);

    pub const fn held(of_type: Type, register: Register) -> Self {
        let at = At::Register(register);
        Self { of_type, at }
    }

    pub fn pointed_to(of_type: Type, base: Register) -> Self {
        let at = At::Memory(Place {
            base,
            ..Place::default()
        });
        Self { of_type, at }
    }

    pub fn place(self) -> Option<Place> {
        match self.at {
            At::Memory(place) => Some(place),
            At::Register(_) => None,
        }
    }

    /// What lies so many bytes into it.
    pub fn part(mut self, of_type: Type, offset: u32, bits: Option<Bits>) -> Self {
        if let At::Memory(place) = &mut self.at {
            place.offset = place.offset.saturating_add(offset).min(MAX_SIZE);
            place.bits = bits;
        }
        Self { of_type, ..self }
    }

    pub fn is_temporary(self) -> bool {
        self.place().is_some_and(|place| place.is_temporary)
    }

    pub fn with_place(mut self, change: impl FnOnce(&mut Place)) -> Self {
        if let At::Memory(place) = &mut self.at {
            change(place);
        }
        self
    }
}

impl Lowering<'_> {
    pub(super) fn integer(&mut self, value: i64, of_type: Type) -> Value {
        Value::held(of_type, self.draft.constant(value))
    }

    /// The integer that it is known to be.
    pub(super) fn known(&self, value: Value) -> Option<i64> {
        let register = match value.at {
            At::Register(register) => register,
            At::Memory(place) => place.constant?,
        };
        self.draft
            .value(register)
            .filter(|_| value.of_type.is_integer())
    }

    pub(super) fn literal(&mut self, text: &Rc<[u8]>) -> Value {
        let draft = &mut self.draft;
        let base = *self.literals.entry(text.clone()).or_insert_with(|| {
            let start = draft.literals.len() as i32;
            draft.literals.extend(text.iter().chain(&[0]));
            draft.register(Role::Address(ObjectId::LITERALS, start))
        });
        let of_type = Type::Array(self.types.id(Type::CHAR), Some(text.len() as u32 + 1));
        Value::pointed_to(of_type, base)
    }

    pub(super) fn new_object(&mut self, of_type: Type, owner: Owner) -> Value {
        let size = self.size(of_type);
        let object = self.draft.object(size, owner);
        Value::pointed_to(of_type, self.draft.register(Role::Address(object, 0)))
    }

    pub(super) fn local(&mut self, of_type: Type) -> Value {
        self.new_object(of_type, Owner::scratch(self.body.id))
    }

    pub(super) fn temporary(&mut self, of_type: Type) -> Value {
        self.local(of_type)
            .with_place(|place| place.is_temporary = true)
    }

    /// The variable that it is, or is a part of, if it was not reached through a pointer.
    pub(super) fn object_of(&self, value: Value) -> Option<ObjectId> {
        match self.draft.role(value.place()?.base) {
            Role::Address(object, _) => Some(object),
            _ => None,
        }
    }

    /// An array or a function becomes a pointer, and a record stays where it is.
    pub(super) fn read(&mut self, value: Value) -> Value {
        let mut of_type = self.types.decayed(value.of_type);
        if let Some(bits) = value.place().and_then(|it| it.bits)
            && bits.width < Int::INT.bits
        {
            of_type = Type::INT;
        }
        match of_type {
            Type::Record(_) => value,
            _ => Value::held(of_type, self.register(value)),
        }
    }

    /// A record or an array gives its address.
    pub(super) fn register(&mut self, value: Value) -> Register {
        let place = match value.at {
            At::Register(register) => return register,
            At::Memory(place) => place,
        };
        if value.of_type.is_compound() || matches!(value.of_type, Type::Function(_) | Type::Void) {
            return self.address(value);
        }
        if let Some(constant) = place.constant {
            return constant;
        }
        let int = value.of_type.int();
        let mut loaded = self.load(place, int);
        if value.of_type == Type::Float(4) {
            loaded = self.compute(Operator::Unpack, int, loaded, Register::ZERO);
        }
        let Some(Bits { shift, width }) = place.bits else {
            return loaded;
        };
        let shift = self.draft.constant(shift.into());
        let from = self.compute(Operator::ShiftRight, Int::LONG, loaded, shift);
        self.produce(|to| Instruction::Wrap {
            int: Int { bits: width, ..int },
            to,
            from,
        })
    }

    /// A value in a register is first put in memory.
    pub(super) fn address(&mut self, value: Value) -> Register {
        let Some(place) = value.place() else {
            let copy = self.local(value.of_type);
            let register = self.register(value);
            self.store(copy, register);
            return self.address(copy);
        };
        self.externals.written.extend(self.object_of(value));
        let offset = self.draft.constant(place.offset.into());
        self.offset(place.base, offset, 1)
    }

    /// `value` must have the target's type.
    pub(super) fn store(&mut self, target: Value, mut value: Register) {
        let Some(place) = target.place() else {
            return self.pass_over();
        };
        self.externals.written.extend(self.object_of(target));
        let int = target.of_type.int();
        if target.of_type == Type::Float(4) {
            value = self.compute(Operator::Pack, int, value, Register::ZERO);
        }
        if let Some(Bits { shift, width }) = place.bits {
            let mask = ((u64::MAX >> (64 - width)) << shift) as i64;
            let [shift, mask, rest] = [shift.into(), mask, !mask].map(|it| self.draft.constant(it));
            let old = self.load(place, int);
            let kept = self.compute(Operator::And, int, old, rest);
            let shifted = self.compute(Operator::ShiftLeft, Int::LONG, value, shift);
            let new = self.compute(Operator::And, int, shifted, mask);
            value = self.compute(Operator::Or, int, kept, new);
        }
        let (base, offset) = (place.base, place.offset as i32);
        self.emit(Instruction::Store {
            int,
            base,
            offset,
            value,
        });
    }

    fn load(&mut self, Place { base, offset, .. }: Place, int: Int) -> Register {
        self.produce(|to| Instruction::Load {
            int,
            to,
            base,
            offset: offset as i32,
        })
    }

    /// What a reference refers to; anything else itself.
    pub(super) fn referent(&mut self, value: Value) -> Value {
        match value.of_type {
            Type::Reference(target) => Value::pointed_to(self.types[target], self.register(value)),
            _ => value,
        }
    }

    pub(super) fn copy_bytes(&mut self, target: Value, source: Value, size: u32) {
        let (to, from) = (self.address(target), self.address(source));
        let size = self.draft.constant(size.into());
        self.native(Native::Memmove, &[to, from, size]);
    }

    pub(super) fn zero(&mut self, target: Value) {
        if !target.of_type.is_compound() {
            return self.store(target, Register::ZERO);
        }
        let (address, size) = (self.address(target), self.size(target.of_type));
        let size = self.draft.constant(size.into());
        self.native(Native::Memset, &[address, Register::ZERO, size]);
    }

    /// Makes a place unknown. What it holds stays as the guess.
    pub(super) fn forget(&mut self, target: Value, cause: Register) {
        let (address, size) = (self.address(target), self.size(target.of_type));
        let size = self.draft.constant(size.into());
        self.native(Native::Forget, &[address, size, cause]);
    }

    /// A value of any type that is all unknown.
    pub(super) fn unknown_value(&mut self, of_type: Type, cause: Register) -> Value {
        let of_type = self.types.without_reference(of_type);
        if !of_type.is_compound() {
            return Value::held(of_type, cause);
        }
        let value = self.temporary(of_type);
        self.zero(value);
        self.forget(value, cause);
        value
    }

    pub(super) fn unmodelled_value(&mut self) -> Value {
        Value::held(Type::Unknown, self.unmodelled())
    }
}
