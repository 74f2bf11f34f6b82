//! Arithmetic, comparisons and assignments, and the operators that classes define.

use super::Lowering;
use super::habits::last_name;
use super::lookup::Want;
use super::types::Type;
use super::values::{Argument, Value};
use crate::arithmetic::{Int, Operator, Test};
use crate::code::Register;
use crate::syntax::tree::Expr;

impl Lowering<'_> {
    pub(super) fn prefix(&mut self, mark: &str, operand: &Expr) -> Value {
        let value = match (mark, operand) {
            ("++" | "--", _) => return self.step(mark, operand, false),
            ("&", Expr::Name(path)) => self.name(path, true),
            _ => self.expression(operand),
        };
        if mark == "&" {
            return match value.of_type {
                Type::Function(_) => self.read(value),
                _ => Value::held(self.types.pointer(value.of_type), self.address(value)),
            };
        }
        if let Some(result) = self.overloaded(mark, vec![Argument::Value(value)]) {
            return result;
        }
        let value = self.read(value);
        match (mark, value.of_type) {
            ("*", _) => self.dereference(value, last_name(operand)),
            ("!", Type::Record(_) | Type::Float(_)) => {
                let truth = Value::held(Type::Bool, self.convert(value, Type::Bool));
                self.binary("==", truth, Value::held(Type::INT, Register::ZERO))
            }
            ("!", _) => self.binary("==", value, Value::held(Type::INT, Register::ZERO)),
            ("-", Type::Float(_)) => {
                let (bits, sign) = (self.register(value), self.draft.constant(i64::MIN));
                Value::held(
                    value.of_type,
                    self.compute(Operator::Xor, Int::LONG, bits, sign),
                )
            }
            ("-", _) => self.binary("-", Value::held(Type::INT, Register::ZERO), value),
            ("~", _) => {
                let ones = self.integer(-1, Type::INT);
                self.binary("^", value, ones)
            }
            (_, of_type) => self.cast(Argument::Value(value), of_type.promoted()),
        }
    }

    /// `++` and `--`.
    pub(super) fn step(&mut self, mark: &str, operand: &Expr, is_postfix: bool) -> Value {
        let (target, one) = (self.expression(operand), self.integer(1, Type::INT));
        let operands = [target].into_iter().chain(is_postfix.then_some(one));
        if let Some(result) = self.overloaded(mark, operands.map(Argument::Value).collect()) {
            return result;
        }
        self.note_counting(operand);
        let old = self.read(target);
        let new = self.binary(&mark[1..], old, one);
        let new = self.assign(target, Argument::Value(new));
        if is_postfix { old } else { new }
    }

    pub(super) fn assignment(&mut self, mark: &str, written: &Expr, source: &Expr) -> Value {
        // As in C++17, the right side comes first.
        let mut argument = self.passed(source);
        if let Argument::Value(value) = &mut argument
            && !value.of_type.is_compound()
        {
            *value = self.read(*value);
        }
        let target = self.expression(written);
        self.note_assignment(written);
        if let Some(result) = self.overloaded(mark, vec![Argument::Value(target), argument.clone()])
        {
            return result;
        }
        let Argument::Value(mut value) = argument else {
            return self.assign(target, argument);
        };
        if target.of_type == Type::Unknown && !self.is_in_library() {
            // Only from a call, such as `strdup`, is it sure that this is no class of strings.
            if self.is_cpp && self.types.is_text(value.of_type) && !matches!(source, Expr::Call(..))
            {
                value = self.unmodelled_value();
            } else if mark == "=" {
                self.adopt_pointer(written, value.of_type);
            }
        }
        if mark != "=" {
            if matches!(mark, "+=" | "-=") {
                self.note_counting(written);
            }
            let (old, operand) = (self.read(target), self.read(value));
            value = self.binary(&mark[..mark.len() - 1], old, operand);
        }
        self.assign(target, Argument::Value(value))
    }

    pub(super) fn assign(&mut self, target: Value, argument: Argument) -> Value {
        if target.of_type.is_compound() {
            self.assign_object(target, argument);
            return target;
        }
        let register = self.scalar(argument, target.of_type);
        self.note_store(target, register);
        self.store(target, register);
        match target.place().is_some_and(|it| it.bits.is_some()) {
            true => self.read(target),
            // In C++ the result is the variable. Reading it back costs nothing once it is a register.
            false => target.with_place(|place| place.constant = Some(register)),
        }
    }

    /// An unknown of no known type may be a stream, which `>>` reads from into a variable.
    pub(super) fn shift_or_extract(&mut self, left: &Expr, right: &Expr) -> Value {
        let (left, right) = (self.read_expression(left), self.expression(right));
        let is_variable = right.place().is_some_and(|it| it.constant.is_none());
        if let Some(result) = self.overloaded(">>", [left, right].map(Argument::Value).into()) {
            return result;
        }
        if left.of_type == Type::Unknown && is_variable {
            let stream = self.register(left);
            self.forget(right, stream);
        }
        let right = self.read(right);
        self.binary(">>", left, right)
    }

    /// Both operands have been read.
    pub(super) fn binary(&mut self, mark: &str, left: Value, right: Value) -> Value {
        if let Some(result) = self.overloaded(mark, [left, right].map(Argument::Value).into()) {
            return result;
        }
        let [left, right] =
            [(left, right), (right, left)].map(|(it, other)| self.as_scalar(it, other));
        match (mark, left.of_type, right.of_type) {
            ("==" | "!=" | "<" | "<=", ..) => self.comparison(mark, left, right),
            (">", ..) => self.comparison("<", right, left),
            (">=", ..) => self.comparison("<=", right, left),
            ("-", Type::Pointer(target), Type::Pointer(_) | Type::Unknown) => {
                let (left, right) = (self.register(left), self.register(right));
                let mut difference = self.compute(Operator::Subtract, Int::LONG, left, right);
                let size = self.element_size(self.types[target]);
                if self.draft.value(size) != Some(1) {
                    difference = self.compute(Operator::Divide, Int::LONG, difference, size);
                }
                Value::held(Type::LONG, difference)
            }
            ("+", Type::Pointer(_), _) => self.moved(left, right, 1),
            ("-", Type::Pointer(_), _) => self.moved(left, right, -1),
            ("+", _, Type::Pointer(_)) => self.moved(right, left, 1),
            _ => self.arithmetic(mark, left, right),
        }
    }

    fn as_scalar(&mut self, value: Value, other: Value) -> Value {
        match value.of_type {
            Type::Record(_) => match self.conversion_operator(value.of_type, Type::INT) {
                Some(operator) => {
                    let converted = self.invoke(&operator, Some(value), Vec::new());
                    self.read(converted)
                }
                None => self.unmodelled_value(),
            },
            // Some class of strings, for all that is known.
            Type::Unknown if self.is_cpp && self.types.is_text(other.of_type) => {
                self.unmodelled_value()
            }
            _ => value,
        }
    }

    fn comparison(&mut self, mark: &str, left: Value, right: Value) -> Value {
        let common = left.of_type.common(right.of_type);
        let (left, right) = (self.convert(left, common), self.convert(right, common));
        let operator = match (mark, common) {
            ("==" | "!=", Type::Float(_)) => Operator::FloatEqual,
            ("<", Type::Float(_)) => Operator::FloatLess,
            (_, Type::Float(_)) => Operator::FloatLessOrEqual,
            ("==", _) => Operator::Test(Test::Equal),
            ("!=", _) => Operator::Test(Test::NotEqual),
            ("<", Type::SIZE) => Operator::Test(Test::Below),
            ("<", _) => Operator::Test(Test::Less),
            (_, Type::SIZE) => Operator::Test(Test::BelowOrEqual),
            _ => Operator::Test(Test::LessOrEqual),
        };
        let mut result = self.compute(operator, Int::INT, left, right);
        if (mark, operator) == ("!=", Operator::FloatEqual) {
            result = self.compute(
                Operator::Test(Test::Equal),
                Int::INT,
                result,
                Register::ZERO,
            );
        }
        Value::held(self.truth_type(), result)
    }

    fn arithmetic(&mut self, mark: &str, left: Value, right: Value) -> Value {
        let is_shift = matches!(mark, "<<" | ">>");
        let common = left
            .of_type
            .common(if is_shift { Type::INT } else { right.of_type });
        let operator = match (mark, matches!(common, Type::Float(_))) {
            ("+", true) => Operator::FloatAdd,
            ("-", true) => Operator::FloatSubtract,
            ("*", true) => Operator::FloatMultiply,
            ("/", true) => Operator::FloatDivide,
            ("+", false) => Operator::Add,
            ("-", false) => Operator::Subtract,
            ("*", false) => Operator::Multiply,
            ("/", false) => Operator::Divide,
            ("%", false) => Operator::Remainder,
            ("&", false) => Operator::And,
            ("|", false) => Operator::Or,
            ("^", false) => Operator::Xor,
            ("<<", false) => Operator::ShiftLeft,
            (">>", false) => Operator::ShiftRight,
            _ => return self.unmodelled_value(),
        };
        let is_typed = left.of_type != Type::Unknown && right.of_type != Type::Unknown;
        let (left, right) = (self.convert(left, common), self.convert(right, common));
        let mut result = self.compute(operator, common.int(), left, right);
        if common == Type::Float(4) {
            result = self.compute(Operator::Round, Int::LONG, result, Register::ZERO);
        }
        // What may be a pointer or a class stays so.
        Value::held(
            if is_typed || common != Type::LONG {
                common
            } else {
                Type::Unknown
            },
            result,
        )
    }

    /// A pointer, so many elements on or back.
    pub(super) fn moved(&mut self, pointer: Value, count: Value, direction: i64) -> Value {
        let size = self.element_size(self.types.target(pointer.of_type).unwrap_or(Type::Unknown));
        let (base, index) = (self.register(pointer), self.convert(count, Type::LONG));
        let moved = match self.draft.value(size) {
            Some(size) => self.offset(base, index, direction * size),
            None => self.offset(base, size, direction),
        };
        Value::held(pointer.of_type, moved)
    }

    /// The library's containers give an unknown type 8 bytes. Elsewhere it may have any size.
    fn element_size(&mut self, element: Type) -> Register {
        if element == Type::Unknown && !self.is_in_library() {
            return self.unmodelled();
        }
        let size = self.size(element);
        self.draft.constant(size.max(1).into())
    }

    /// Calls the operator that a class defines, if an operand is of one and it does.
    pub(super) fn overloaded(&mut self, mark: &str, mut operands: Vec<Argument>) -> Option<Value> {
        let object = |operand: &Argument| match operand {
            Argument::Value(value) => value.of_type.record().map(|class| (*value, class)),
            Argument::List(_) => None,
        };
        operands.iter().find_map(object).filter(|_| self.is_cpp)?;
        let name = format!("operator{mark}");
        let method = object(&operands[0]).and_then(|(object, class)| {
            let (owner, ids) = self.members_named(class, &name, Want::Value)?;
            // Each class has an assignment of its own, which hides that of its base.
            let callee = self.choose(&ids, Some(owner), &[], &operands[1..]);
            Some((callee.filter(|_| mark != "=" || owner == class)?, object))
        });
        if let Some((callee, object)) = method {
            return Some(self.invoke(&callee, Some(object), operands.split_off(1)));
        }
        let mut ids = self.find_globals(&name, Want::Value);
        ids.retain(|&id| self.method_owner(id).is_none());
        if let Some(callee) = self.choose(&ids, None, &[], &operands) {
            return Some(self.invoke(&callee, None, operands));
        }
        // An operator that is missing may change its object, as `<<` does a stream.
        let (object, _) =
            object(&operands[0]).filter(|_| matches!(mark, "<<" | ">>" | "[]" | "()"))?;
        let cause = self.unmodelled();
        self.forget(object, cause);
        if let (">>", [_, Argument::Value(target)]) = (mark, &operands[..])
            && target.place().is_some_and(|it| it.constant.is_none())
        {
            self.forget(*target, cause);
        }
        Some(self.unmodelled_value())
    }
}
