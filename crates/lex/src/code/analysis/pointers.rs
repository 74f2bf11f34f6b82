//! Groups the variables that may lead to the same memory, as in Steensgaard's analysis
//! but without levels: a pointer is in one group with the pointers that it points to.

use crate::code::expr::{Expr, Library, Op};
use crate::code::graph::{Code, Holds, Slot};
use crate::code::value::{Binary, Conversion};

pub(super) struct Pointers<'c> {
    code: &'c Code,
    /// A forest of groups while it is built; then each slot's group.
    parents: Vec<Slot>,
    is_addressed: Vec<bool>,
}

impl<'c> Pointers<'c> {
    pub fn of(code: &'c Code) -> Self {
        let count = code.variables.len();
        let mut this = Self {
            code,
            parents: (0..count).collect(),
            is_addressed: vec![false; count],
        };
        code.walk(&mut |expr| this.link(expr));
        this.parents = (0..count).map(|slot| this.find(slot)).collect();
        this
    }

    pub fn group(&self, slot: Slot) -> Slot {
        self.parents[slot]
    }

    pub fn is_addressed(&self, slot: Slot) -> bool {
        self.is_addressed[slot]
    }

    /// A variable in the group of the pointer that `expr` gives; `None` for a number or new memory.
    pub fn root(&self, expr: &Expr) -> Option<Slot> {
        let holds = |slot: Slot| self.code.variables[slot].holds;
        let first = || self.root(expr.args.first()?);
        match expr.op {
            Op::Variable(slot) | Op::Field(slot) => {
                Some(slot).filter(|&slot| holds(slot) != Holds::Number)
            }
            Op::Address => expr.args[0]
                .slot()
                .or_else(|| self.root(expr.args[0].args.first()?)),
            Op::Index => first().filter(|&slot| holds(slot) == Holds::Anything),
            Op::Storage(_)
            | Op::Convert(Conversion::View(_))
            | Op::Assign
            | Op::Update { .. }
            | Op::Method(..) => first(),
            Op::Library(function) if function.gives_part() => first(),
            Op::Binary(Binary::Add | Binary::Subtract) | Op::New(_) => {
                expr.args.iter().find_map(|arg| self.root(arg))
            }
            Op::Choose => expr.args[1..].iter().find_map(|arg| self.root(arg)),
            Op::Sequence => self.root(expr.args.last()?),
            Op::Call(function) => Some(self.code.functions[function].result),
            Op::Search { cursor, .. } => Some(cursor),
            _ => None,
        }
    }

    fn link(&mut self, expr: &Expr) {
        let is_container = |slot: Slot| self.code.variables[slot].holds == Holds::Anything;
        match expr.op {
            Op::Address => {
                if let Some(slot) = expr.args[0].slot() {
                    self.is_addressed[slot] = true;
                }
            }
            Op::Assign | Op::New(_) => self.join_all(&expr.args),
            Op::Choose => self.join_all(&expr.args[1..]),
            Op::Library(Library::Strtol | Library::Strtoul) => self.join_all(&expr.args[..2]),
            Op::Method(method, _)
                if method.has_effect() && self.root(expr).is_some_and(is_container) =>
            {
                self.join_all(&expr.args);
            }
            Op::Member(slot) => self.join(slot, &expr.args[0]),
            Op::Call(function) => {
                for (&slot, arg) in self.code.functions[function]
                    .parameters
                    .iter()
                    .zip(&expr.args)
                {
                    self.join(slot, arg);
                }
            }
            _ => {}
        }
    }

    fn join_all(&mut self, exprs: &[Expr]) {
        if let Some(slot) = exprs.iter().find_map(|expr| self.root(expr)) {
            exprs.iter().for_each(|expr| self.join(slot, expr));
        }
    }

    fn join(&mut self, slot: Slot, value: &Expr) {
        if let Some(other) = self.root(value) {
            let (group, other) = (self.find(slot), self.find(other));
            self.parents[group] = other;
        }
    }

    fn find(&mut self, mut slot: Slot) -> Slot {
        while self.parents[slot] != slot {
            self.parents[slot] = self.parents[self.parents[slot]];
            slot = self.parents[slot];
        }
        slot
    }
}
