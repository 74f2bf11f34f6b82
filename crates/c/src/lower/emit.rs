//! Appends instructions to the function that is being lowered.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use yaxx_text::files::Span;

use super::Lowering;
use super::reports::Prints;
use super::statements::{Exits, Switch};
use super::types::Type;
use super::values::Value;
use crate::arithmetic::{Int, Operator, Test};
use crate::code::{Code, FunctionId, Instruction, Register, index};
use crate::draft::{ObjectId, Owner, Role};
use crate::native::Native;
use crate::syntax::tree::Name;

index!(
    /// A place to jump to. Until its function is finished, targets are these and not indexes.
    pub(super) Label
);

/// One function, as far as it has been lowered.
pub(super) struct Body {
    pub id: FunctionId,
    /// Of the user's function that this is, or is called from; empty if a hint cannot replace that.
    pub name: Rc<str>,
    pub span: Option<Span>,
    pub code: Code,
    pub labels: Vec<Option<u32>>,
    pub named_labels: FxHashMap<Name, Label>,
    pub result: Type,
    pub deduction: Deduction,
    /// These three are parameters that the function's text does not show.
    pub this: Option<Register>,
    pub result_address: Register,
    pub variable_arguments: Register,
    pub exits: Exits,
    pub switch: Option<Switch>,
    /// The variables that have destructors to run, in the order of their making.
    pub to_destroy: Vec<Value>,
    /// The variables of its outermost block, which must last while it is suspended.
    pub outermost: Vec<ObjectId>,
    /// The variable that has the size of an array of variable length.
    pub varying_sizes: FxHashMap<Value, Value>,
    pub prints: Prints,
}

/// Of a result that is `auto`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Deduction {
    Needless,
    Wanted,
    Found(Type),
}

impl Body {
    pub fn new(id: FunctionId, name: Rc<str>) -> Self {
        Self {
            id,
            name,
            span: None,
            code: Code::default(),
            labels: Vec::new(),
            named_labels: FxHashMap::default(),
            result: Type::Void,
            deduction: Deduction::Needless,
            this: None,
            result_address: Register::ZERO,
            variable_arguments: Register::ZERO,
            exits: Exits::default(),
            switch: None,
            to_destroy: Vec::new(),
            outermost: Vec::new(),
            varying_sizes: FxHashMap::default(),
            prints: Prints::default(),
        }
    }
}

impl Lowering<'_> {
    /// Lowers a whole function, in the midst of another if need be.
    pub(super) fn in_function<T>(&mut self, body: Body, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.body, body);
        let was_declaring = std::mem::take(&mut self.records.is_declaring);
        let result = lower(self);
        let end = self.body.code.instructions.len() as u32;
        self.emit(Instruction::Return {
            value: Register::ZERO,
        });
        let labels = std::mem::take(&mut self.body.labels);
        let place = |label: u32| labels[label as usize].unwrap_or(end).min(end);
        self.body.code.replace_targets(place);
        self.settle_prints();
        let body = std::mem::replace(&mut self.body, outer);
        self.records.is_declaring = was_declaring;
        self.draft.functions[body.id.index()].code = body.code;
        result
    }

    /// For code whose type or constant value is wanted, and which does not run.
    pub(super) fn unevaluated<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let mut body = Body::new(self.body.id, self.body.name.clone());
        body.this = self.body.this;
        let outer = std::mem::replace(&mut self.body, body);
        let result = lower(self);
        self.body = outer;
        result
    }

    pub(super) fn emit(&mut self, instruction: Instruction) {
        self.steps.spend(1);
        self.body.code.instructions.push(instruction);
    }

    /// Emits an instruction that has a result, unless that is a constant.
    pub(super) fn produce(&mut self, instruction: impl Fn(Register) -> Instruction) -> Register {
        self.draft
            .fold(instruction(Register::DISCARD))
            .unwrap_or_else(|| {
                let to = self.draft.register(Role::Temporary(self.body.id));
                self.emit(instruction(to));
                to
            })
    }

    pub(super) fn compute(
        &mut self,
        operator: Operator,
        int: Int,
        left: Register,
        right: Register,
    ) -> Register {
        self.produce(|to| match operator {
            Operator::Add => Instruction::Add {
                int,
                to,
                left,
                right,
            },
            _ => Instruction::Compute {
                operator,
                int,
                to,
                left,
                right,
            },
        })
    }

    /// `base` moved by `index` times `scale` bytes.
    pub(super) fn offset(&mut self, base: Register, mut index: Register, scale: i64) -> Register {
        if index == Register::ZERO {
            return base;
        }
        let scale = i16::try_from(scale).unwrap_or_else(|_| {
            let scale = self.draft.constant(scale);
            index = self.compute(Operator::Multiply, Int::LONG, index, scale);
            1
        });
        self.produce(|to| Instruction::Offset {
            scale,
            to,
            base,
            index,
        })
    }

    /// The number of arguments and where they start, for an instruction that takes a list.
    pub(super) fn arguments(&mut self, registers: &[Register]) -> (u8, u32) {
        let (all, count) = (
            &mut self.body.code.arguments,
            registers.len().min(u8::MAX.into()),
        );
        all.extend(&registers[..count]);
        (count as u8, (all.len() - count) as u32)
    }

    pub(super) fn native(&mut self, native: Native, registers: &[Register]) -> Register {
        let (count, arguments) = self.arguments(registers);
        self.produce(|to| Instruction::Native {
            native,
            count,
            to,
            arguments,
        })
    }

    /// A register that several instructions may write.
    pub(super) fn variable_register(&mut self) -> Register {
        self.draft
            .register(Role::Variable(Owner::scratch(self.body.id)))
    }

    pub(super) fn label(&mut self) -> Label {
        self.body.labels.push(None);
        Label(self.body.labels.len() as u32 - 1)
    }

    pub(super) fn place_label(&mut self, label: Label) {
        self.body.labels[label.index()] = Some(self.body.code.instructions.len() as u32);
    }

    pub(super) fn label_here(&mut self) -> Label {
        let label = self.label();
        self.place_label(label);
        label
    }

    pub(super) fn jump(&mut self, label: Label) {
        self.emit(Instruction::Jump { target: label.0 });
    }

    pub(super) fn branch(&mut self, test: Test, left: Register, right: Register, label: Label) {
        self.emit(Instruction::Branch {
            test,
            left,
            right,
            target: label.0,
        });
    }

    /// Runs some code for each index below `count`.
    pub(super) fn repeat(&mut self, count: Register, lower: impl FnOnce(&mut Self, Register)) {
        let (index, test, one) = (
            self.variable_register(),
            self.label(),
            self.draft.constant(1),
        );
        self.emit(Instruction::Move {
            to: index,
            from: Register::ZERO,
        });
        self.jump(test);
        let again = self.label_here();
        lower(self, index);
        self.emit(Instruction::Add {
            int: Int::LONG,
            to: index,
            left: index,
            right: one,
        });
        self.place_label(test);
        self.branch(Test::Less, index, count, again);
    }
}
