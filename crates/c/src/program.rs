//! A compiled program, and what can be asked of it before it runs.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::code::{Code, FunctionId, Instruction, Register};
use crate::host::Effect;
use crate::machine::State;
use crate::machine::memory::split;
use crate::machine::quick::Op;
use crate::unknown::UnknownName;

/// Ready to run, on any number of machines at once.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    pub(crate) code: Code,
    /// For each branch, the first instruction that all ways on from it come to, or `NO_JOIN`.
    pub(crate) joins: Vec<u32>,
    pub(crate) functions: Vec<Function>,
    /// The functions that pointers can lead to, by the objects that stand for them; ascending.
    pub(crate) pointed_to: Vec<(u32, FunctionId)>,
    pub(crate) uses: Vec<Use>,
    /// The objects whose bytes some function may write, and whether they outlast the call.
    pub(crate) written_objects: Vec<(u32, bool)>,
    /// Those that the host writes. A variable of the host's is one if its address is taken.
    pub(crate) shared_objects: Vec<u32>,
    /// Once the initializers have run.
    pub(crate) start: State,
    pub(crate) names: Vec<UnknownName>,
    pub(crate) has_unknowns: bool,
    /// The code as the machine's fast path has it.
    #[serde(skip)]
    pub(crate) ops: OnceLock<Vec<Op>>,
}

pub(crate) const NO_JOIN: u32 = u32::MAX;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Function {
    /// Its instructions; none if nothing calls it.
    pub code: Range<u32>,
    pub parameters: Vec<Register>,
    /// Those that a recursive call must put aside.
    pub registers: Range<u32>,
    /// Those among them that point into its local objects.
    pub addresses: Vec<Register>,
}

/// What a register is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Use {
    Constant,
    /// Its value is of no use once its function returns or suspends.
    Scratch,
    /// A local that keeps its value while its function is suspended.
    Lasting,
    Global,
    /// The host writes it.
    Shared,
    /// The host also acts on it, so it must not become unknown by a merge.
    Steering,
}

/// A global that the host shares with the program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Variable {
    /// No code that matters reads it.
    #[default]
    Unused,
    Register(u32),
    Memory {
        pointer: i64,
        bytes: u8,
    },
}

/// What a function does from its start until it first suspends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Opening {
    Nothing,
    /// If it does come to suspend, it has changed no global and read nothing of the host's. So
    /// it would do the same again, as long as no other code runs.
    Repeatable,
    Anything,
}

impl Use {
    pub(crate) fn is_written_by_host(self) -> bool {
        matches!(self, Self::Shared | Self::Steering)
    }
}

impl Program {
    /// Whether anything is left of a function.
    pub fn does_something(&self, function: FunctionId) -> bool {
        let mut instructions = self.instructions(function);
        instructions.any(|(_, it)| !matches!(it, Instruction::Return { .. }))
    }

    /// Whether a function, or one that it calls, may leave something behind.
    pub fn changes_state(&self, function: FunctionId) -> bool {
        let lasts = |it: Register| !matches!(self.uses[it.index()], Use::Scratch | Use::Lasting);
        let changes = |it: Instruction| match it {
            Instruction::Store { .. } | Instruction::CallPointer { .. } => true,
            Instruction::Native { native, .. } if native.footprint().writes.is_some() => true,
            Instruction::Host { function, .. } if function.effect == Effect::Fills => true,
            _ => it.result().is_some_and(lasts),
        };
        let mut functions = self.reached_from(function).into_iter().chain([function]);
        functions.any(|it| self.instructions(it).any(|(_, it)| changes(it)))
    }

    pub fn is_recursive(&self, function: FunctionId) -> bool {
        self.reached_from(function).contains(&function)
    }

    /// The functions that it calls by name.
    pub fn callees(&self, function: FunctionId) -> Vec<FunctionId> {
        let callees = self.instructions(function).filter_map(|(_, it)| match it {
            Instruction::Call { function, .. } => Some(function),
            _ => None,
        });
        callees.collect()
    }

    fn reached_from(&self, function: FunctionId) -> FxHashSet<FunctionId> {
        let (mut reached, mut pending) = (FxHashSet::default(), self.callees(function));
        while let Some(callee) = pending.pop() {
            if reached.insert(callee) {
                pending.extend(self.callees(callee));
            }
        }
        reached
    }

    /// Whether any code is left that calls this function of the host.
    pub fn calls_host(&self, number: u8) -> bool {
        (self.code.instructions.iter())
            .any(|it| matches!(it, Instruction::Host { function, .. } if function.number == number))
    }

    /// Whether a value can be unknown for a reason that lies in the program's text.
    pub fn has_unknowns(&self) -> bool {
        self.has_unknowns
    }

    /// Whether `function` does nothing but give the result of `inner`, perhaps by way of others.
    pub fn only_calls(&self, mut function: FunctionId, inner: FunctionId) -> bool {
        for _ in 0..self.functions.len() {
            if function == inner {
                return true;
            }
            let mut instructions = self.instructions(function).map(|(_, it)| it);
            let Some(Instruction::Call {
                to,
                function: callee,
                ..
            }) = instructions.next()
            else {
                return false;
            };
            let mut result = to;
            for instruction in instructions {
                match instruction {
                    Instruction::Wrap { to, from, int } if from == result && int.bits >= 16 => {
                        result = to;
                    }
                    Instruction::Return { value } if value == result => {}
                    _ => return false,
                }
            }
            function = callee;
        }
        false
    }

    /// For the way to the function of the host with this number.
    pub fn opening(&self, function: FunctionId, number: u8) -> Opening {
        let Some(goal) = self.suspension(function, number) else {
            return Opening::Anything;
        };
        let code = &self.code;
        let mut is_reached = self.before_suspending(function);
        let predecessors = code.predecessors();
        let mut opening = Opening::Nothing;
        let mut pending = predecessors[goal].clone();
        while let Some(at) = pending.pop().map(|at| at as usize) {
            if std::mem::take(&mut is_reached[at]) {
                if !self.is_repeatable(at) {
                    return Opening::Anything;
                }
                opening = Opening::Repeatable;
                pending.extend(&predecessors[at]);
            }
        }
        opening
    }

    /// The registers that a function itself reads before it first suspends.
    pub(crate) fn read_in_opening(&self, function: FunctionId) -> Vec<Register> {
        let (is_reached, mut read) = (self.before_suspending(function), Vec::new());
        for at in (0..is_reached.len()).filter(|&at| is_reached[at]) {
            self.code.each_read(at, |register| read.push(register));
        }
        read
    }

    /// For each instruction, whether it is one of those.
    fn before_suspending(&self, function: FunctionId) -> Vec<bool> {
        let goes_on = |at: usize| match self.code.instructions[at] {
            Instruction::Host { function, .. } => function.effect != Effect::Suspends,
            _ => true,
        };
        let mut is_reached = vec![false; self.code.instructions.len()];
        let mut pending = vec![self.functions[function.index()].code.start as usize];
        while let Some(at) = pending.pop() {
            if goes_on(at) && !std::mem::replace(&mut is_reached[at], true) {
                pending.extend(self.code.successors(at));
            }
        }
        is_reached
    }

    pub(crate) fn suspension(&self, function: FunctionId, number: u8) -> Option<usize> {
        let found = self.instructions(function).find(
            |(_, it)| matches!(it, Instruction::Host { function, .. } if function.number == number),
        );
        found.map(|(at, _)| at)
    }

    fn is_repeatable(&self, at: usize) -> bool {
        let instruction = self.code.instructions[at];
        let use_of = |register: Register| self.uses[register.index()];
        let mut reads_host = false;
        self.code.each_read(at, |register| {
            reads_host |= match use_of(register) {
                Use::Constant => {
                    let object = split(self.start.registers[register.index()]).0;
                    self.shared_objects.contains(&(object as u32))
                }
                other => other.is_written_by_host(),
            };
        });
        let writes_local = |register| matches!(use_of(register), Use::Scratch | Use::Lasting);
        let only_computes = !matches!(instruction, Instruction::Store { .. }) && { instruction }
            .arguments_mut()
            .is_none();
        only_computes && !reads_host && instruction.result().is_none_or(writes_local)
    }

    fn instructions(&self, function: FunctionId) -> impl Iterator<Item = (usize, Instruction)> {
        let range = self.functions[function.index()].code.clone();
        range.map(|at| (at as usize, self.code.instructions[at as usize]))
    }
}
