//! From a value of one type to the value that it becomes in another.

use super::Lowering;
use super::lookup::Want;
use super::overloads::Callee;
use super::types::Type;
use super::values::{Argument, Value};
use crate::arithmetic::{Int, Operator, Test};
use crate::code::{Instruction, Register};

impl Lowering<'_> {
    /// To any type that fits a register.
    pub(super) fn convert(&mut self, value: Value, to: Type) -> Register {
        let value = self.read(value);
        if value.of_type.record().is_some() {
            let Some(operator) = self.conversion_operator(value.of_type, to) else {
                let cause = self.unmodelled();
                self.forget_captures(value, cause);
                return cause;
            };
            let converted = self.invoke(&operator, Some(value), Vec::new());
            return match converted.of_type {
                Type::Record(_) => self.unmodelled(),
                _ => self.convert(converted, to),
            };
        }
        let from = self.register(value);
        let unary =
            |this: &mut Self, operator, int| this.compute(operator, int, from, Register::ZERO);
        match (value.of_type, to) {
            (same, _) if same == to => from,
            (_, Type::Void) => Register::ZERO,
            (Type::Float(_), Type::Bool) => {
                let is_zero = unary(self, Operator::FloatEqual, Int::INT);
                self.compute(
                    Operator::Test(Test::Equal),
                    Int::INT,
                    is_zero,
                    Register::ZERO,
                )
            }
            (_, Type::Bool) => unary(self, Operator::Test(Test::NotEqual), Int::INT),
            (Type::Float(_), Type::Float(4)) => unary(self, Operator::Round, Int::LONG),
            (Type::Float(_), Type::Float(_)) => from,
            (Type::Float(_), Type::Int(int)) => unary(self, Operator::DoubleToInteger, int),
            (Type::Float(_), _) => self.unmodelled(),
            (integer, Type::Float(4)) => unary(self, Operator::IntegerToSingle, integer.int()),
            (integer, Type::Float(_)) => unary(self, Operator::IntegerToDouble, integer.int()),
            (other, Type::Int(int)) if !int.holds(other.int()) => {
                self.produce(|to| Instruction::Wrap { int, to, from })
            }
            (Type::Pointer(derived), Type::Pointer(base)) => {
                let classes = self.types[derived].record().zip(self.types[base].record());
                let offset = classes.and_then(|(derived, base)| {
                    let up = self.base_offset(derived, base).map(i64::from);
                    up.or_else(|| Some(-i64::from(self.base_offset(base, derived)?)))
                });
                let offset = self.draft.constant(offset.unwrap_or(0));
                self.offset(from, offset, 1)
            }
            _ => from,
        }
    }

    pub(super) fn cast(&mut self, argument: Argument, to: Type) -> Value {
        match (argument, to) {
            (Argument::Value(value), Type::Reference(target)) if value.place().is_some() => {
                let target = self.types[target];
                self.as_base(value, target).unwrap_or(Value {
                    of_type: target,
                    ..value
                })
            }
            (argument, Type::Reference(target)) => self.cast(argument, self.types[target]),
            // With no telling what the type is, the value is best described by its own.
            (Argument::Value(value), _) if self.adopts(to, value.of_type) => self.read(value),
            (Argument::Value(value), _) if !to.is_compound() => {
                Value::held(to, self.convert(value, to))
            }
            (Argument::Value(value), Type::Record(_)) => {
                self.construct_temporary(to, vec![Argument::Value(value)])
            }
            (argument, _) => {
                let made = self.temporary(to);
                self.initialize(made, Some(argument))
            }
        }
    }

    /// Whether a thing of a type that is not fully known is to have the type of its value.
    pub(super) fn adopts(&self, declared: Type, given: Type) -> bool {
        match (declared, given) {
            // It may as well be some class of strings.
            (Type::Unknown, _) if self.is_cpp && self.types.is_text(given) => false,
            (Type::Unknown, Type::Int(int)) => int.bits == 64,
            (Type::Unknown, Type::Pointer(target)) => self.types[target] != Type::Void,
            (Type::Unknown, Type::Record(class)) => self.is_closure(class),
            (Type::Unknown, _) => matches!(given, Type::Array(..) | Type::Float(_)),
            (Type::Pointer(target), _) if self.types[target] == Type::Unknown => {
                self.types.target(given).is_some_and(|it| it != Type::Void)
            }
            _ => false,
        }
    }

    /// The part of an object that is of this class; `None` if it has none.
    pub(super) fn as_base(&mut self, object: Value, base: Type) -> Option<Value> {
        let offset = self.base_offset(object.of_type.record()?, base.record()?)?;
        Some(object.part(base, offset, None))
    }

    /// The `operator T` that suits best.
    pub(super) fn conversion_operator(&mut self, from: Type, to: Type) -> Option<Callee> {
        let (owner, ids) = self.members_named(from.record()?, "operator", Want::Value)?;
        let operators = ids
            .into_iter()
            .filter_map(|id| self.callee(id, Some(owner), &[], &[]));
        let usable = operators.filter(|it| to == Type::Bool || !it.syntax.is_explicit);
        usable.min_by_key(|it| (it.signature.result != to, it.syntax.body.is_none()))
    }

    /// The address for a reference to `target`, which is a copy's if the types differ.
    pub(super) fn bind_reference(&mut self, argument: Argument, target: Type) -> Register {
        let itself = match argument {
            Argument::Value(value) if value.place().is_none_or(|it| it.bits.is_some()) => None,
            Argument::Value(value) if value.of_type == target => Some(value),
            // A number that a header would have declared just as the reference has it.
            Argument::Value(value)
                if value.of_type == Type::Unknown
                    && target.int() == Int::LONG
                    && !target.is_compound() =>
            {
                Some(value)
            }
            Argument::Value(value) => self.as_base(value, target),
            Argument::List(_) => None,
        };
        let referent = itself.unwrap_or_else(|| {
            let copy = self.local(target);
            self.initialize(copy, Some(argument))
        });
        self.address(referent)
    }
}
