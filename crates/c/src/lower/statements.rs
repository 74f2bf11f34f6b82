//! Statements, as jumps between labels.

use super::Lowering;
use super::declarations::{Binding, Scope};
use super::emit::{Deduction, Label};
use super::lookup::Want;
use super::types::Type;
use super::values::{Argument, Value};
use crate::arithmetic::Test;
use crate::code::{Case, Instruction, Table};
use crate::syntax::tree::{Expr, Item, Name, Parameter, Statement, Storage, Variable};

/// Where the jumps out of the statement at hand lead.
#[derive(Clone, Copy, Default)]
pub(super) struct Exits {
    /// Each with the number of variables that are not destroyed on the way there.
    after: Option<(Label, usize)>,
    next_round: Option<(Label, usize)>,
    pub handler: Option<Label>,
    /// This is a function's code, where no value has to be a constant.
    pub is_in_statement: bool,
}

pub(super) struct Switch {
    of_type: Type,
    cases: Vec<Case>,
    /// Those whose values are unknown, which are compared one by one.
    others: Vec<(Value, Label)>,
    default: Option<Label>,
}

impl Lowering<'_> {
    pub(super) fn statement(&mut self, statement: &Statement) {
        if self.nested(|this| this.statement_here(statement)).is_none() {
            self.pass_over();
        }
    }

    pub(super) fn in_block<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let kept = self.body.to_destroy.len();
        self.blocks.push(Scope::default());
        let result = lower(self);
        self.destroy_from(kept);
        self.body.to_destroy.truncate(kept);
        self.blocks.pop();
        result
    }

    fn destroy_from(&mut self, kept: usize) {
        for index in (kept..self.body.to_destroy.len()).rev() {
            let object = self.body.to_destroy[index];
            self.destroy(object);
        }
    }

    fn statement_here(&mut self, statement: &Statement) {
        match statement {
            Statement::Block(inner) => {
                self.in_block(|this| inner.iter().for_each(|it| this.statement(it)))
            }
            Statement::Declaration(items) => items.iter().for_each(|item| match item {
                Item::Variable(it) if it.storage != Storage::Extern => self.local_variable(it),
                _ => self.declare(item),
            }),
            Statement::Expression(expression) => self.effect(expression),
            Statement::If(condition, then, otherwise) => {
                let (other_way, after) = (self.label(), self.label());
                self.jump_if(condition, false, other_way);
                self.statement(then);
                self.jump(after);
                self.place_label(other_way);
                otherwise.iter().for_each(|it| self.statement(it));
                self.place_label(after);
            }
            Statement::Loop {
                condition,
                step,
                body,
            } => {
                let step = |this: &mut Self| step.iter().for_each(|it| this.effect(it));
                self.repetition(
                    true,
                    |this| this.statement(body),
                    step,
                    |this, again| match condition {
                        Some(condition) => this.jump_if(condition, true, again),
                        None => this.jump(again),
                    },
                );
            }
            Statement::DoWhile(body, condition) => {
                self.repetition(
                    false,
                    |this| this.statement(body),
                    |_| {},
                    |this, again| this.jump_if(condition, true, again),
                );
            }
            Statement::ForEach(variable, range, body) => self.for_each(variable, range, body),
            Statement::Switch(value, body) => self.switch(value, body),
            Statement::Case(low, high) => self.case(low, high.as_ref()),
            Statement::Default => {
                let label = self.label_here();
                self.body
                    .switch
                    .iter_mut()
                    .for_each(|it| it.default = Some(label));
            }
            Statement::Label(name) => {
                let label = self.named_label(name);
                self.place_label(label);
            }
            Statement::Goto(name) => {
                let label = self.named_label(name);
                self.jump(label);
            }
            Statement::Break => self.leave(self.body.exits.after),
            Statement::Continue => self.leave(self.body.exits.next_round),
            Statement::Return(value) => self.return_statement(value.as_ref()),
            Statement::Try(block, handlers) => self.try_statement(block, handlers),
        }
    }

    fn named_label(&mut self, name: &Name) -> Label {
        let fresh = self.label();
        *self.body.named_labels.entry(name.clone()).or_insert(fresh)
    }

    fn leave(&mut self, exit: Option<(Label, usize)>) {
        match exit {
            Some((label, kept)) => {
                self.destroy_from(kept);
                self.jump(label);
            }
            None => self.pass_over(),
        }
    }

    /// The test comes last, so that each round takes one jump.
    fn repetition(
        &mut self,
        starts_with_test: bool,
        body: impl FnOnce(&mut Self),
        step: impl FnOnce(&mut Self),
        test: impl FnOnce(&mut Self, Label),
    ) {
        let ([next_round, tested, after], outer) =
            ([(); 3].map(|()| self.label()), self.body.exits);
        if starts_with_test {
            self.jump(tested);
        }
        let (again, kept) = (self.label_here(), self.body.to_destroy.len());
        (self.body.exits.after, self.body.exits.next_round) =
            (Some((after, kept)), Some((next_round, kept)));
        body(self);
        self.body.exits = outer;
        self.place_label(next_round);
        step(self);
        self.place_label(tested);
        test(self, again);
        self.place_label(after);
    }

    fn for_each(&mut self, variable: &Variable, range: &Expr, body: &Statement) {
        let range = match self.argument(range) {
            Argument::Value(range) => range,
            Argument::List(items) => {
                let element = match items.front() {
                    Some((_, Argument::Value(first))) => self.types.decayed(first.of_type),
                    _ => Type::Unknown,
                };
                let array = Type::Array(self.types.id(element), Some(items.len() as u32));
                self.cast(Argument::List(items), array)
            }
        };
        let [at, end] = ["begin", "end"].map(|name| {
            let bound = self
                .bound_of(range, name)
                .unwrap_or_else(|| self.unmodelled_value());
            let variable = self.local(bound.of_type);
            self.initialize(variable, Some(Argument::Value(bound)))
        });
        let round = |this: &mut Self| {
            let item = this
                .overloaded("*", vec![Argument::Value(at)])
                .unwrap_or_else(|| {
                    let pointer = this.read(at);
                    match this.types.target(pointer.of_type) {
                        Some(element) => Value::pointed_to(element, this.register(pointer)),
                        None => this.unmodelled_value(),
                    }
                });
            let (declared, id) = (
                this.resolve(&variable.of_type),
                this.declare_local(variable.path.name(), Value::VOID),
            );
            let target = this.local(declared);
            let target = this.give_value(target, &variable.of_type, Some(Argument::Value(item)));
            this.fit_object(target);
            this.bind(id, Binding::Value(target));
            this.statement(body);
        };
        let step = |this: &mut Self| {
            if this.overloaded("++", vec![Argument::Value(at)]).is_none() {
                let (pointer, one) = (this.register(at), this.draft.constant(1));
                let size = this.size(this.types.target(at.of_type).unwrap_or(Type::CHAR));
                let next = this.offset(pointer, one, size.into());
                this.store(at, next);
            }
        };
        self.repetition(
            true,
            |this| this.in_block(round),
            step,
            |this, again| {
                let (at, end) = (this.read(at), this.read(end));
                let differs = this.binary("!=", at, end);
                this.jump_on(differs, true, again);
            },
        );
    }

    fn bound_of(&mut self, range: Value, name: &str) -> Option<Value> {
        if let Type::Array(element, Some(length)) = range.of_type {
            let index = self
                .draft
                .constant(if name == "end" { length.into() } else { 0 });
            let bound = self.element(range, self.types[element], index);
            return Some(Value::held(Type::Pointer(element), self.address(bound)));
        }
        let (owner, ids) = self.members_named(range.of_type.record()?, name, Want::Value)?;
        let callee = self.choose(&ids, Some(owner), &[], &[])?;
        Some(self.invoke(&callee, Some(range), Vec::new()))
    }

    fn switch(&mut self, value: &Expr, body: &Statement) {
        let value = self.read_expression(value);
        let of_type = if value.of_type.is_integer() {
            value.of_type.promoted()
        } else {
            Type::LONG
        };
        let (value, table) = (self.convert(value, of_type), self.body.code.tables.len());
        let (start, [unlisted, after]) = (
            self.body.code.instructions.len(),
            [(); 2].map(|()| self.label()),
        );
        self.body.code.tables.push(Table {
            cases: Vec::new(),
            default: unlisted.0,
        });
        self.emit(Instruction::Switch {
            value,
            table: table as u32,
        });
        let switch = Switch {
            of_type,
            cases: Vec::new(),
            others: Vec::new(),
            default: None,
        };
        let outer = (self.body.switch.replace(switch), self.body.exits);
        self.body.exits.after = Some((after, self.body.to_destroy.len()));
        self.statement(body);
        self.jump(after);
        self.body.exits = outer.1;
        let Some(mut switch) = std::mem::replace(&mut self.body.switch, outer.0) else {
            return;
        };
        self.place_label(unlisted);
        for (other, label) in switch.others {
            let other = self.register(other);
            self.branch(Test::Equal, value, other, label);
        }
        self.jump(switch.default.unwrap_or(after));
        self.place_label(after);
        if switch.cases.is_empty() {
            self.body.code.instructions[start] = Instruction::Jump { target: unlisted.0 };
        }
        switch.cases.sort_by_key(|case| case.low);
        self.body.code.tables[table].cases = switch.cases;
    }

    fn case(&mut self, low: &Expr, high: Option<&Expr>) {
        let label = self.label_here();
        let Some(mut switch) = self.body.switch.take() else {
            return;
        };
        let value = self.unevaluated(|this| this.expression(low));
        match self.known(value) {
            Some(low) => {
                let [low, high] = [low, high.and_then(|it| self.constant(it)).unwrap_or(low)]
                    .map(|it| switch.of_type.int().wrap(it));
                switch.cases.push(Case {
                    low,
                    high,
                    target: label.0,
                });
            }
            None => {
                let register = match value.at {
                    super::values::At::Register(register) => register,
                    super::values::At::Memory(place) => place.base,
                };
                let is_usable = self.draft.is_fixed(register) && !value.of_type.is_compound();
                switch.others.push((
                    if is_usable {
                        value
                    } else {
                        self.unmodelled_value()
                    },
                    label,
                ));
            }
        }
        self.body.switch = Some(switch);
    }

    fn return_statement(&mut self, written: Option<&Expr>) {
        let value = match (written, self.body.result) {
            (None, _) => crate::code::Register::ZERO,
            (Some(written), _) if self.body.deduction == Deduction::Wanted => {
                self.body.deduction = Deduction::Found(self.expression(written).of_type);
                crate::code::Register::ZERO
            }
            (Some(written), Type::Void) => {
                self.effect(written);
                crate::code::Register::ZERO
            }
            (Some(written), result) => match (self.passed(written), result) {
                (argument, Type::Reference(target)) => {
                    self.bind_reference(argument, self.types[target])
                }
                (argument, _) if result.is_compound() => {
                    self.initialize(
                        Value::pointed_to(result, self.body.result_address),
                        Some(argument),
                    );
                    crate::code::Register::ZERO
                }
                // `return {NUMBER, location}`, for a class of tokens that is not defined here.
                (Argument::List(mut items), Type::Unknown) if items.len() > 1 => {
                    items.truncate(1);
                    self.scalar(Argument::List(items), result)
                }
                (argument, _) => self.scalar(argument, result),
            },
        };
        self.destroy_from(0);
        self.emit(Instruction::Return { value });
    }

    /// What is thrown has no type here, so with several handlers there is no telling which runs.
    fn try_statement(&mut self, block: &Statement, handlers: &[(Option<Parameter>, Statement)]) {
        let (mut handler, after) = (self.label(), self.label());
        let outer = self.body.exits.handler.replace(handler);
        self.statement(block);
        self.body.exits.handler = outer;
        for (index, (parameter, statement)) in handlers.iter().enumerate() {
            self.jump(after);
            self.place_label(handler);
            handler = self.label();
            let thrown = self.unmodelled_value();
            if index + 1 < handlers.len() {
                self.jump_on(thrown, true, handler);
            }
            self.in_block(|this| {
                if let Some(name) = parameter.as_ref().and_then(|it| it.name.as_ref()) {
                    this.declare_local(name, thrown);
                }
                this.statement(statement);
            });
        }
        self.place_label(handler);
        self.place_label(after);
    }
}
