//! Expressions. What is computed from an unknown value is unknown, and keeps its name.

use super::access::Place;
use super::memory::{Block, MAX_BYTES};
use super::{Run, Stop};
use crate::code::expr::{Expr, Op};
use crate::code::graph::{FunctionId, Origin, Slot};
use crate::code::value::{Binary, Conversion, LITERALS, NameId, Pointer, Value, View};

/// Of calls, each counted with its deepest expression, as both use the native stack.
pub(super) const MAX_DEPTH: usize = 1_000;

impl Run<'_> {
    #[inline]
    pub(super) fn value(&mut self, expr: &Expr) -> Result<Value, Stop> {
        match expr.op {
            Op::Int(value) => Ok(Value::Int(value)),
            Op::Variable(slot) => Ok(self.state.memory.variables[slot]),
            _ => self.operation(expr),
        }
    }

    fn operation(&mut self, expr: &Expr) -> Result<Value, Stop> {
        let args = &expr.args[..];
        self.take_steps(1)?;
        Ok(match expr.op {
            Op::Int(_) | Op::Variable(_) => self.value(expr)?,
            Op::Literal(offset) => Value::pointer(LITERALS, offset, View::Chars),
            Op::Index | Op::Field(_) => {
                let place = self.place(expr)?;
                self.load(place)
            }
            Op::Address => match self.place(&args[0])? {
                Place::Cell(pointer) => Value::Pointer(pointer),
                Place::Nowhere(value) => value.derived(0),
            },
            Op::Storage(view) => self.storage(&args[0], view)?,
            Op::Not => {
                let operand = self.value(&args[0])?;
                let unknown = || operand.derived(i64::from(operand.guess() == 0));
                operand
                    .holds()
                    .map_or_else(unknown, |holds| Value::truth(!holds))
            }
            Op::Binary(operator) => {
                let (left, right) = (self.value(&args[0])?, self.value(&args[1])?);
                self.binary(operator, left, right)?
            }
            Op::And | Op::Or => self.logical(expr.op == Op::Or, &args[0], &args[1])?,
            Op::Choose => self.choose(args)?,
            Op::Sequence | Op::Member(_) => self.sequence(args)?,
            Op::Convert(conversion) => conversion.apply(self.value(&args[0])?),
            Op::Assign => self.assign(&args[0], &args[1])?,
            Op::Update {
                operator,
                conversion,
                gives_old,
            } => self.update(operator, conversion, gives_old, args)?,
            Op::New(view) => self.new_array(view, args)?,
            Op::Record { is_known } => self.new_record(is_known, args)?,
            Op::Call(function) => self.call(function, args)?,
            Op::Search { cursor, is_sorted } => self.search(cursor, is_sorted, args)?,
            Op::Unknown(name) => self.unknown(name, args)?,
            Op::Scanner(operation) => {
                let argument = self.sequence(args)?;
                self.scanner(operation, argument)?
            }
            Op::Library(function) => self.library(function, args)?,
            Op::Method(method, name) => self.method(method, name, args)?,
            Op::Report(report) => self.report(report, args)?,
        })
    }

    fn sequence(&mut self, parts: &[Expr]) -> Result<Value, Stop> {
        self.spend(parts.len());
        parts
            .iter()
            .try_fold(Value::ZERO, |_, part| self.value(part))
    }

    fn unknown(&mut self, name: NameId, args: &[Expr]) -> Result<Value, Stop> {
        self.sequence(args)?;
        Ok(match self.code.name(name).origin {
            Origin::Maker => Value::made(name),
            _ => Value::unknown(name),
        })
    }

    #[inline]
    pub(super) fn binary(
        &mut self,
        operator: Binary,
        left: Value,
        right: Value,
    ) -> Result<Value, Stop> {
        match (left, right) {
            (Value::Int(a), Value::Int(b)) => {
                Ok(operator.apply(a, b).map_or(Value::OPAQUE, Value::Int))
            }
            _ => self.mixed_binary(operator, left, right),
        }
    }

    fn mixed_binary(&mut self, operator: Binary, left: Value, right: Value) -> Result<Value, Stop> {
        if let Some(value) = self.string_operator(operator, left, right)? {
            return Ok(value);
        }
        let of_numbers = |a: i64, b: i64| operator.apply(a, b).map_or(Value::OPAQUE, Value::Int);
        let is_object = |value: Value| value.holds().is_some() && !matches!(value, Value::Int(_));
        Ok(match (operator, left, right) {
            (Binary::Add, Value::Pointer(pointer), Value::Int(by))
            | (Binary::Add, Value::Int(by), Value::Pointer(pointer)) => {
                Value::Pointer(pointer.offset(by))
            }
            (Binary::Subtract, Value::Pointer(pointer), Value::Int(by)) => {
                Value::Pointer(pointer.offset(by.saturating_neg()))
            }
            (_, Value::Pointer(a), Value::Pointer(b)) if a.block == b.block => {
                of_numbers(a.index.into(), b.index.into())
            }
            (_, Value::Pointer(_), Value::Pointer(_)) if operator.is_equality() => of_numbers(0, 1),
            (_, object, Value::Int(0)) | (_, Value::Int(0), object)
                if operator.is_equality() && is_object(object) =>
            {
                of_numbers(0, 1)
            }
            (_, Value::Constant(a), Value::Constant(b)) if operator.is_equality() => {
                of_numbers(a.into(), b.into())
            }
            _ => {
                let guess = operator.apply(left.guess(), right.guess()).unwrap_or(0);
                // A variable is a better thing to ask for than a constant.
                let blames_left = left.doubt().is_some()
                    && !matches!((left, right), (Value::Constant(_), Value::Unknown { .. }));
                if blames_left { left } else { right }.derived(guess)
            }
        })
    }

    /// `||` if `settling` is true, else `&&`.
    fn logical(&mut self, settling: bool, left: &Expr, right: &Expr) -> Result<Value, Stop> {
        let first = self.value(left)?;
        let is_guessed_settled = (first.guess() != 0) == settling;
        match first.holds() {
            Some(holds) if holds == settling => return Ok(Value::truth(settling)),
            None if self.contains(right, Expr::is_failure)
                || is_guessed_settled && self.contains(right, may_act) =>
            {
                return Ok(first.derived(settling.into()));
            }
            _ => {}
        }
        let second = self.value(right)?;
        let guess = if is_guessed_settled {
            settling
        } else {
            second.guess() != 0
        };
        Ok(match (first.holds(), second.holds()) {
            (_, Some(holds)) if holds == settling || first.holds().is_some() => Value::truth(holds),
            (Some(_), _) => second.derived(guess.into()),
            (None, _) => first.derived(guess.into()),
        })
    }

    fn choose(&mut self, args: &[Expr]) -> Result<Value, Stop> {
        let condition = self.value(&args[0])?;
        let arm = |holds| &args[if holds { 1 } else { 2 }];
        if let Some(holds) = condition.holds() {
            return self.value(arm(holds));
        }
        let guess = condition.guess() != 0;
        let value = self.value(arm(guess != self.contains(arm(guess), Expr::is_failure)))?;
        Ok(condition.derived(value.guess()))
    }

    fn contains(&self, expr: &Expr, test: fn(&Expr) -> bool) -> bool {
        expr.any(&|part| {
            self.spend(1);
            test(part)
        })
    }

    fn assign(&mut self, place: &Expr, source: &Expr) -> Result<Value, Stop> {
        let mut value = self.value(source)?;
        if let Value::Record(record) = value {
            let memory = &mut self.state.memory;
            value = Value::Record(memory.allocate(memory.block(record).clone())?);
        }
        if let Op::Variable(slot) = place.op {
            self.state.memory.variables[slot] = value;
        } else {
            let place = self.place(place)?;
            self.store(place, value)?;
        }
        Ok(value)
    }

    fn update(
        &mut self,
        operator: Binary,
        conversion: Conversion,
        gives_old: bool,
        args: &[Expr],
    ) -> Result<Value, Stop> {
        let operand = self.value(&args[1])?;
        let place = self.place(&args[0])?;
        let old = self.load(place);
        if let (
            Binary::Add,
            Value::Pointer(
                string @ Pointer {
                    view: View::String, ..
                },
            ),
        ) = (operator, old)
        {
            self.append(string, &[operand])?;
            return Ok(old);
        }
        let new = conversion.apply(self.binary(operator, old, operand)?);
        self.store(place, new)?;
        Ok(if gives_old { old } else { new })
    }

    fn new_array(&mut self, view: View, elements: &[Expr]) -> Result<Value, Stop> {
        let block = self.state.memory.allocate(Block::filled(Value::ZERO))?;
        for (index, element) in (0..).zip(elements) {
            let value = self.value(element)?;
            self.store(Place::Cell(Pointer { block, index, view }), value)?;
        }
        self.spend(elements.len());
        Ok(Value::pointer(block, 0, view))
    }

    fn new_record(&mut self, is_known: bool, members: &[Expr]) -> Result<Value, Stop> {
        let fill = if is_known { Value::ZERO } else { Value::OPAQUE };
        let record = self.state.memory.allocate(Block::filled(fill))?;
        for member in members {
            if let Op::Member(slot) = member.op {
                let value = self.value(member)?;
                let cell = self.member(record, slot);
                self.store(Place::Cell(cell), value)?;
            }
        }
        Ok(Value::Record(record))
    }

    /// Leaves the values of `args` on the stack, from the index that it gives.
    pub(super) fn push_arguments(&mut self, args: &[Expr]) -> Result<usize, Stop> {
        let base = self.state.stack.len();
        self.spend(args.len());
        for arg in args {
            let value = self.value(arg)?;
            self.state.stack.push(value);
        }
        Ok(base)
    }

    fn call(&mut self, id: FunctionId, args: &[Expr]) -> Result<Value, Stop> {
        let function = &self.code.functions[id];
        let base = self.push_arguments(args)?;
        let is_recursive = std::mem::replace(&mut self.state.is_running[id], true);
        let saved = if is_recursive {
            &function.locals[..]
        } else {
            &[]
        };
        let (stack, variables) = (&mut self.state.stack, &mut self.state.memory.variables);
        stack.extend(saved.iter().map(|&slot| variables[slot]));
        for (&slot, &value) in function
            .parameters
            .iter()
            .zip(&stack[base..base + args.len()])
        {
            variables[slot] = value;
        }
        variables[function.result] = Value::OPAQUE;
        if size_of_val(&stack[..]) > MAX_BYTES {
            return Err(Stop::Memory);
        }
        self.spend(saved.len());

        let depth = self.depth;
        self.depth += function.depth + 1;
        if self.depth > MAX_DEPTH {
            return Err(Stop::Depth);
        }
        self.statements(function.entry)?;
        self.depth = depth;

        let (stack, variables) = (&mut self.state.stack, &mut self.state.memory.variables);
        let result = variables[function.result];
        for (&slot, &value) in saved.iter().zip(&stack[base + args.len()..]) {
            variables[slot] = value;
        }
        stack.truncate(base);
        self.state.is_running[id] = is_recursive;
        Ok(result)
    }

    fn search(&mut self, cursor: Slot, is_sorted: bool, args: &[Expr]) -> Result<Value, Stop> {
        self.value(&args[0])?;
        let (table, mut high) = match (self.value(&args[1])?, self.value(&args[2])?) {
            (Value::Pointer(table), Value::Int(count)) => (table, count.min(i32::MAX.into())),
            (Value::Pointer(_), unknown) | (unknown, _) => return Ok(unknown.derived(0)),
        };
        let mut low = 0;
        while low < high {
            self.take_steps(1)?;
            let middle = if is_sorted { low.midpoint(high) } else { low };
            let element = Value::Pointer(table.offset(middle));
            self.state.memory.variables[cursor] = element;
            match self.value(&args[3])? {
                Value::Int(0) => return Ok(element),
                Value::Int(..0) if is_sorted => high = middle,
                Value::Int(_) => low = middle + 1,
                unknown => return Ok(unknown.derived(0)),
            }
        }
        Ok(Value::ZERO)
    }
}

fn may_act(expr: &Expr) -> bool {
    match expr.op {
        Op::Scanner(operation) => operation.has_effect(),
        op => matches!(
            op,
            Op::Assign | Op::Update { .. } | Op::Call(_) | Op::Report(_)
        ),
    }
}
