//! Expressions, apart from calls, members and arithmetic.

use super::Lowering;
use super::emit::Label;
use super::lookup::Meaning;
use super::types::Type;
use super::values::{Argument, Designator, Value};
use crate::arithmetic::{Int, Test};
use crate::code::{Instruction, Register};
use crate::syntax::tree::{self, Expr, Path, Statement, TypeSyntax};
use crate::unknown::Origin;

impl Lowering<'_> {
    pub(super) fn expression(&mut self, expression: &Expr) -> Value {
        self.nested(|this| this.expression_here(expression))
            .unwrap_or_else(|| {
                self.pass_over();
                self.unmodelled_value()
            })
    }

    pub(super) fn read_expression(&mut self, expression: &Expr) -> Value {
        let value = self.expression(expression);
        self.read(value)
    }

    /// For an expression whose value nothing uses.
    pub(super) fn effect(&mut self, expression: &Expr) {
        let lowered = self.nested(|this| match expression {
            Expr::Call(callee, arguments) => _ = this.call(callee, arguments, false),
            Expr::Name(path) => this.name_as_statement(path),
            Expr::Binary(",", first, second) => {
                [first, second].iter().for_each(|it| this.effect(it))
            }
            Expr::Cast(to, inner) if **to == TypeSyntax::Void => this.effect(inner),
            _ => _ = this.expression_here(expression),
        });
        if lowered.is_none() {
            self.pass_over();
        }
    }

    pub(super) fn argument(&mut self, expression: &Expr) -> Argument {
        let Expr::List(items) = expression else {
            return Argument::Value(self.expression(expression));
        };
        let items = items.iter().map(|(designators, item)| {
            let designators = designators.iter().map(|it| self.designator(it)).collect();
            let item = self.nested(|this| this.argument(item));
            (
                designators,
                item.unwrap_or_else(|| Argument::Value(self.unmodelled_value())),
            )
        });
        Argument::List(items.collect())
    }

    fn designator(&mut self, written: &tree::Designator) -> Designator {
        let mut index = |it: &Expr| self.constant(it).and_then(|it| it.try_into().ok());
        match written {
            tree::Designator::Member(name) => Designator::Member(name.clone()),
            tree::Designator::Index(first, last) => {
                match (index(first), last.as_ref().and_then(index)) {
                    (Some(first), last) => Designator::Indexes(first, last.unwrap_or(first)),
                    // No member has this name, so the whole is made unknown.
                    (None, _) => Designator::Member("?".into()),
                }
            }
        }
    }

    fn expression_here(&mut self, expression: &Expr) -> Value {
        match expression {
            &Expr::Integer {
                value,
                bytes,
                is_signed,
            } => self.integer(value as i64, Type::Int(Int::of(bytes, is_signed))),
            &Expr::Character(code) => {
                let is_char = self.is_cpp && i8::try_from(code).is_ok();
                self.integer(code, if is_char { Type::CHAR } else { Type::INT })
            }
            &Expr::Float { value, bytes } => {
                let double = self.integer(value.to_bits() as i64, Type::DOUBLE);
                Value::held(Type::Float(bytes), self.convert(double, Type::Float(bytes)))
            }
            Expr::Text(text) => self.literal(text),
            Expr::Name(path) => self.name(path, false),
            Expr::Prefix(mark, operand) => self.prefix(mark, operand),
            Expr::Postfix(mark, operand) => self.step(mark, operand, true),
            Expr::Binary(",", first, second) => {
                self.effect(first);
                self.expression(second)
            }
            Expr::Binary(mark @ ("&&" | "||"), left, right) => {
                self.logical(*mark == "||", left, right)
            }
            Expr::Binary("<<", ..) if self.print_to_stream(expression) => Value::VOID,
            Expr::Binary(">>", left, right) if self.is_cpp => self.shift_or_extract(left, right),
            Expr::Binary(mark, left, right) => {
                let (left, right) = (self.read_expression(left), self.read_expression(right));
                self.binary(mark, left, right)
            }
            Expr::Assign(mark, target, value) => self.assignment(mark, target, value),
            Expr::Conditional(condition, first, second) => {
                self.conditional(condition, first.as_deref(), second)
            }
            Expr::Call(callee, arguments) => self.call(callee, arguments, true),
            Expr::Index(array, index) => self.index(array, index),
            Expr::Member {
                object,
                name,
                is_arrow,
            } => self.member(object, name, *is_arrow),
            Expr::Cast(to, operand) => {
                let (to, operand) = (self.resolve(to), self.passed(operand));
                self.cast(operand, to)
            }
            Expr::SizeOf(of_type) => self.size_of(of_type),
            Expr::NextArgument(list, of_type) => self.next_argument(list, of_type),
            Expr::List(items) => {
                items.iter().for_each(|item| self.effect(&item.1));
                self.unmodelled_value()
            }
            Expr::New(of_type, initializer) => self.new_expression(of_type, initializer.as_deref()),
            Expr::Delete(pointer) => self.delete(pointer),
            Expr::Throw(thrown) => self.throw(thrown.as_deref()),
            Expr::Block(statements) => self.block_value(statements),
            Expr::Lambda(lambda, code) => self.lambda(lambda, code),
            Expr::Unreadable(code) => self.unreadable(code),
        }
    }

    /// Where a function of the library is not `expected`, its name is likelier to be a variable
    /// from a header that was not read, as `index` and `count` often are.
    pub(super) fn name(&mut self, path: &Path, is_function_expected: bool) -> Value {
        let name = path.name();
        match (&**name, self.meaning(path)) {
            (_, Some(Meaning::Value(value))) => value,
            (_, Some(Meaning::Functions(ids, _)))
                if is_function_expected || !self.is_library(ids[0]) =>
            {
                self.function_value(&ids, path)
            }
            ("this", _) if let Some(class) = self.home.record => {
                let object = self.this_as(class);
                Value::held(self.types.pointer(object.of_type), self.address(object))
            }
            ("true" | "TRUE", _) => self.integer(1, Type::Bool),
            ("false" | "FALSE", _) => self.integer(0, Type::Bool),
            ("nullptr", _) => Value::held(self.types.pointer(Type::Void), Register::ZERO),
            _ if self.environment.is_transient(name) => {
                let value = self.unknown(name, Origin::Transient, Some(path.span));
                let variable = self.local(Type::Unknown);
                self.store(variable, value);
                variable
            }
            _ => self.undeclared(path),
        }
    }

    /// Jumps if the condition has this truth, and otherwise goes on.
    pub(super) fn jump_if(&mut self, condition: &Expr, truth: bool, target: Label) {
        let lowered = self.nested(|this| match condition {
            Expr::Binary(mark @ ("&&" | "||"), left, right) => {
                let (settles, after) = (*mark == "||", this.label());
                this.jump_if(left, settles, if settles == truth { target } else { after });
                this.jump_if(right, truth, target);
                this.place_label(after);
            }
            Expr::Prefix("!", inner) if matches!(**inner, Expr::Binary(..)) => {
                this.jump_if(inner, !truth, target)
            }
            _ => {
                let value = this.expression(condition);
                this.jump_on(value, truth, target);
            }
        });
        if lowered.is_none() {
            self.pass_over();
        }
    }

    pub(super) fn jump_on(&mut self, value: Value, truth: bool, target: Label) {
        let register = match value.of_type {
            Type::Record(_) | Type::Float(_) => self.convert(value, Type::Bool),
            _ => self.register(value),
        };
        let (mut test, mut left, mut right) = (Test::NotEqual, register, Register::ZERO);
        // A comparison that was made just for this becomes the branch itself.
        if let Some(&Instruction::Compute {
            operator: crate::arithmetic::Operator::Test(made),
            to,
            left: x,
            right: y,
            ..
        }) = self.body.code.instructions.last()
            && to == register
        {
            (test, left, right) = (made, x, y);
        }
        if !truth {
            (test, left, right) = (test.opposite(), right, left);
        }
        self.branch(test, left, right, target);
    }

    fn truth(&mut self, condition: &Expr) -> Value {
        let value = self.expression(condition);
        Value::held(Type::Bool, self.convert(value, Type::Bool))
    }

    /// `||` is settled by a true operand, and `&&` by a false one.
    fn logical(&mut self, settles: bool, left: &Expr, right: &Expr) -> Value {
        let first = self.truth(left);
        let register = match self.known(first) {
            Some(known) if known == i64::from(settles) => self.register(first),
            Some(_) => {
                let second = self.truth(right);
                self.register(second)
            }
            None => {
                let (result, after) = (self.variable_register(), self.label());
                let settled = self.draft.constant(settles.into());
                self.emit(Instruction::Move {
                    to: result,
                    from: settled,
                });
                self.jump_on(first, settles, after);
                let second = self.truth(right);
                let from = self.register(second);
                self.emit(Instruction::Move { to: result, from });
                self.place_label(after);
                self.produce(|to| Instruction::Move { to, from: result })
            }
        };
        Value::held(self.truth_type(), register)
    }

    pub(super) fn truth_type(&self) -> Type {
        if self.is_cpp { Type::Bool } else { Type::INT }
    }

    fn conditional(&mut self, condition: &Expr, first: Option<&Expr>, second: &Expr) -> Value {
        let [otherwise, convert_first, after] = [(); 3].map(|()| self.label());
        let mut decided = None;
        let first = match first {
            Some(first)
                if matches!(condition, Expr::Binary("&&" | "||", ..))
                    && self.body.exits.is_in_statement =>
            {
                self.jump_if(condition, false, otherwise);
                self.arm(first)
            }
            _ => {
                let tested = self.read_expression(condition);
                decided = self.known(tested);
                self.jump_on(tested, false, otherwise);
                first.map_or(tested, |first| self.arm(first))
            }
        };
        // Neither arm can be converted until the types of both are known.
        self.jump(convert_first);
        self.place_label(otherwise);
        let second = self.arm(second);
        let of_type = match (first.of_type, second.of_type) {
            (record @ Type::Record(_), _) | (_, record @ Type::Record(_)) => record,
            (Type::Void, other) | (other, Type::Void) => other,
            (same, other) if same == other && (self.is_cpp || !same.is_number()) => same,
            (Type::Pointer(void), other @ Type::Pointer(_)) if self.types[void] == Type::Void => {
                other
            }
            (pointer @ Type::Pointer(_), _) | (_, pointer @ Type::Pointer(_)) => pointer,
            (Type::Unknown, _) | (_, Type::Unknown) => Type::Unknown,
            (first, second) => first.common(second),
        };
        let is_place = matches!(of_type, Type::Record(_))
            || first.of_type == second.of_type
                && [first, second].iter().all(|it| it.place().is_some());
        let result = self.variable_register();
        let [second, first] = [(second, convert_first), (first, after)].map(|(arm, next)| {
            let from = match is_place {
                true => self.bind_reference(Argument::Value(arm), of_type),
                false => self.convert(arm, of_type),
            };
            self.emit(Instruction::Move { to: result, from });
            self.jump(after);
            self.place_label(next);
            from
        });
        let register = match decided {
            Some(0) => second,
            Some(_) => first,
            None => self.produce(|to| Instruction::Move { to, from: result }),
        };
        match is_place {
            true => Value::pointed_to(of_type, register),
            false => Value::held(of_type, register),
        }
    }

    /// In C++, `c ? a : b` is one of the two variables, and not just its value.
    fn arm(&mut self, expression: &Expr) -> Value {
        let value = self.expression(expression);
        let is_variable = value
            .place()
            .is_some_and(|it| it.bits.is_none() && it.constant.is_none());
        let is_scalar = value.of_type.is_number() || matches!(value.of_type, Type::Pointer(_));
        match self.is_cpp && is_variable && is_scalar {
            true => value,
            false => self.read(value),
        }
    }

    fn size_of(&mut self, written: &TypeSyntax) -> Value {
        let of_type = match written {
            TypeSyntax::Of(operand) => {
                let operand = self.unevaluated(|this| this.expression(operand));
                if let Some(&size) = self.body.varying_sizes.get(&operand) {
                    return size;
                }
                operand.of_type
            }
            _ => self.resolve(written),
        };
        if let Type::Array(_, None) = of_type {
            return Value::held(Type::SIZE, self.unmodelled());
        }
        let size = self.size(self.types.without_reference(of_type));
        self.integer(size.into(), Type::SIZE)
    }

    fn next_argument(&mut self, list: &Expr, of_type: &TypeSyntax) -> Value {
        let (list, of_type) = (self.expression(list), self.resolve(of_type));
        let (slot, one) = (self.register(list), self.draft.constant(1));
        let next = self.offset(slot, one, 8);
        self.store(list, next);
        let held = if matches!(of_type, Type::Float(_)) {
            Type::DOUBLE
        } else {
            Type::LONG
        };
        let value = Value::pointed_to(held, slot);
        match of_type {
            Type::Record(_) => Value::pointed_to(of_type, self.register(value)),
            _ => Value::held(of_type, self.convert(value, of_type)),
        }
    }

    fn block_value(&mut self, statements: &[Statement]) -> Value {
        self.in_block(|this| {
            let [before @ .., Statement::Expression(last)] = statements else {
                statements.iter().for_each(|it| this.statement(it));
                return Value::VOID;
            };
            before.iter().for_each(|it| this.statement(it));
            this.read_expression(last)
        })
    }
}

/// Whether an expression, or one within it, passes a test. Statements within it are left out.
pub(super) fn any_part(expression: &Expr, test: &mut dyn FnMut(&Expr) -> bool) -> bool {
    let mut pending = vec![expression];
    while let Some(part) = pending.pop() {
        if test(part) {
            return true;
        }
        match part {
            Expr::Prefix(_, inner) | Expr::Postfix(_, inner) | Expr::Cast(_, inner) => {
                pending.push(inner)
            }
            Expr::Member { object, .. } => pending.push(object),
            Expr::Binary(_, left, right)
            | Expr::Assign(_, left, right)
            | Expr::Index(left, right) => {
                pending.extend([&**left, right]);
            }
            Expr::Conditional(condition, first, second) => {
                pending.extend([&**condition, second].into_iter().chain(first.as_deref()));
            }
            Expr::Call(callee, arguments) => pending.extend(arguments.iter().chain([&**callee])),
            Expr::List(items) => pending.extend(items.iter().map(|item| &item.1)),
            _ => {}
        }
    }
    false
}
