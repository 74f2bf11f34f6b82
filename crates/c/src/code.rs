//! The bytecode, which lowering writes, analysis thins out and the machine runs.
//!
//! It has no types, only widths. Every operand is a *register* of 64 bits, and one set of
//! registers serves the whole program: constants, globals and each function's own. So
//! `column += yyleng` is one instruction, and a call moves nothing but its arguments.
//!
//! ```text
//! if (*p == 'x') n++;       Load    t ← p[0] as i8
//!                           Branch  t ≠ r120 → after      r120 always holds 'x'
//!                           Add     n ← n + r1 as i32
//! ```

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::arithmetic::{Int, Operator, Test};
use crate::host::HostFunction;
use crate::native::Native;

/// Declares a number that indexes one kind of vector.
macro_rules! index {
    ($(#[$comment:meta])* $visibility:vis $name:ident) => {
        $(#[$comment])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        $visibility struct $name(pub(crate) u32);

        impl $name {
            #[inline(always)]
            pub(crate) fn index(self) -> usize {
                self.0 as usize
            }

            /// The number that the next item of `list` will have.
            #[allow(dead_code, reason = "not every kind of index needs it")]
            pub(crate) fn next_in<T>(list: &[T]) -> Self {
                Self(list.len() as u32)
            }
        }
    };
}
pub(crate) use index;

index!(pub(crate) Register);
index!(pub FunctionId);

impl Register {
    /// Holds 0. It also stands where an argument or a result is not needed.
    pub const ZERO: Self = Self(0);
    /// Takes results that nothing reads.
    pub const DISCARD: Self = Self(1);
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[rustfmt::skip]
pub(crate) enum Instruction {
    Move { to: Register, from: Register },
    Wrap { int: Int, to: Register, from: Register },
    /// The commonest case of `Compute`.
    Add { int: Int, to: Register, left: Register, right: Register },
    Compute { operator: Operator, int: Int, to: Register, left: Register, right: Register },
    /// A pointer, `index` times `scale` bytes on.
    Offset { scale: i16, to: Register, base: Register, index: Register },
    /// The structure that `pointer` points to, or `stand_in` if the program never says which.
    Follow { is_typed: bool, to: Register, pointer: Register, stand_in: Register },
    Load { int: Int, to: Register, base: Register, offset: i32 },
    Store { int: Int, base: Register, offset: i32, value: Register },
    Jump { target: u32 },
    Branch { test: Test, left: Register, right: Register, target: u32 },
    Switch { value: Register, table: u32 },
    /// Follows a call in a `try` block, and is where a `throw` in that call goes on.
    Catch { target: u32 },
    Call { count: u8, to: Register, function: FunctionId, arguments: u32 },
    CallPointer { count: u8, to: Register, pointer: Register, arguments: u32 },
    Native { native: Native, count: u8, to: Register, arguments: u32 },
    Host { function: HostFunction, count: u8, to: Register, arguments: u32 },
    /// The first argument is the message to give if the others make none.
    Report { report: Report, count: u8, arguments: u32 },
    Return { value: Register },
}

/// What the program tells its user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Report {
    Warning,
    /// The input is wrong, but the code goes on.
    Error,
    /// `abort`, or `exit` with a failure.
    Stop,
    /// Like `Stop`, unless a caller catches it.
    Throw,
    /// `exit(0)`.
    Quit,
    /// Code was passed over that may have done anything. The argument is an unknown that names it.
    Unread,
}

/// Stands in a message for a value that is not worked out.
pub(crate) const MISSING: i64 = i64::MIN;

/// Instructions with the lists that they refer to. Targets are indexes of `instructions`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Code {
    pub instructions: Vec<Instruction>,
    pub arguments: Vec<Register>,
    pub tables: Vec<Table>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Table {
    /// In ascending order.
    pub cases: Vec<Case>,
    pub default: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Case {
    pub low: i64,
    pub high: i64,
    pub target: u32,
}

impl Table {
    #[inline]
    pub fn target(&self, value: i64) -> u32 {
        let fits = |case: &&Case| case.low <= value && value <= case.high;
        // Cases are mostly numbered without gaps.
        let first = self.cases.first().map_or(0, |case| case.low);
        let direct = self.cases.get(value.wrapping_sub(first) as usize);
        let found = direct.filter(fits).or_else(|| {
            let index = self.cases.partition_point(|case| case.high < value);
            self.cases.get(index).filter(fits)
        });
        found.map_or(self.default, |case| case.target)
    }
}

impl Report {
    pub fn is_final(self) -> bool {
        matches!(self, Self::Stop | Self::Throw | Self::Quit)
    }
}

impl Instruction {
    /// The register that it writes.
    pub fn result(mut self) -> Option<Register> {
        self.result_mut().copied()
    }

    pub fn result_mut(&mut self) -> Option<&mut Register> {
        match self {
            Self::Move { to, .. }
            | Self::Wrap { to, .. }
            | Self::Add { to, .. }
            | Self::Compute { to, .. }
            | Self::Offset { to, .. }
            | Self::Follow { to, .. }
            | Self::Load { to, .. }
            | Self::Call { to, .. }
            | Self::CallPointer { to, .. }
            | Self::Native { to, .. }
            | Self::Host { to, .. } => Some(to),
            _ => None,
        }
    }

    /// The registers that it reads, its list of arguments aside.
    pub fn operands_mut(&mut self) -> impl Iterator<Item = &mut Register> {
        let operands = match self {
            Self::Move { from: only, .. }
            | Self::Wrap { from: only, .. }
            | Self::Load { base: only, .. }
            | Self::Switch { value: only, .. }
            | Self::CallPointer { pointer: only, .. }
            | Self::Return { value: only } => [Some(only), None],
            Self::Add { left, right, .. }
            | Self::Compute { left, right, .. }
            | Self::Branch { left, right, .. }
            | Self::Offset {
                base: left,
                index: right,
                ..
            }
            | Self::Follow {
                pointer: left,
                stand_in: right,
                ..
            }
            | Self::Store {
                base: left,
                value: right,
                ..
            } => [Some(left), Some(right)],
            _ => [None, None],
        };
        operands.into_iter().flatten()
    }

    /// Where its arguments are in [`Code::arguments`].
    #[inline]
    pub fn arguments(mut self) -> Range<usize> {
        match self.arguments_mut() {
            Some((&mut start, count)) => start as usize..start as usize + usize::from(count),
            None => 0..0,
        }
    }

    #[inline]
    #[rustfmt::skip]
    pub fn arguments_mut(&mut self) -> Option<(&mut u32, u8)> {
        match self {
            Self::Call { count, arguments, .. }
            | Self::CallPointer { count, arguments, .. }
            | Self::Native { count, arguments, .. }
            | Self::Host { count, arguments, .. }
            | Self::Report { count, arguments, .. } => Some((arguments, *count)),
            _ => None,
        }
    }

    pub fn target_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Jump { target } | Self::Branch { target, .. } | Self::Catch { target } => {
                Some(target)
            }
            _ => None,
        }
    }

    /// Whether the instruction after it may run next.
    pub fn falls_through(self) -> bool {
        match self {
            Self::Jump { .. } | Self::Switch { .. } | Self::Return { .. } => false,
            Self::Report { report, .. } => !report.is_final(),
            Self::Host { function, .. } => !function.halts(),
            _ => true,
        }
    }
}

impl Code {
    /// The instructions that may run after this one, in the same call.
    pub fn successors(&self, at: usize) -> impl Iterator<Item = usize> + '_ {
        let mut instruction = self.instructions[at];
        let table = match instruction {
            Instruction::Switch { table, .. } => Some(&self.tables[table as usize]),
            _ => None,
        };
        let cases = table.into_iter().flat_map(|table| {
            let targets = table.cases.iter().map(|case| case.target);
            targets.chain([table.default])
        });
        let targets = cases.chain(instruction.target_mut().copied());
        let next = instruction.falls_through().then_some(at + 1);
        targets.map(|target| target as usize).chain(next)
    }

    /// Calls `visit` with each register that an instruction reads.
    pub fn each_read(&self, at: usize, mut visit: impl FnMut(Register)) {
        let mut instruction = self.instructions[at];
        let arguments = &self.arguments[instruction.arguments()];
        instruction.operands_mut().for_each(|read| visit(*read));
        arguments.iter().copied().for_each(visit);
    }

    pub fn replace_reads(&mut self, at: usize, mut new: impl FnMut(Register) -> Register) {
        let instruction = &mut self.instructions[at];
        let arguments = &mut self.arguments[instruction.arguments()];
        for read in instruction.operands_mut().chain(arguments) {
            *read = new(*read);
        }
    }

    pub fn replace_targets(&mut self, new: impl Fn(u32) -> u32) {
        let jumps = self.instructions.iter_mut();
        let cases = self.tables.iter_mut().flat_map(|table| {
            let targets = table.cases.iter_mut().map(|case| &mut case.target);
            targets.chain([&mut table.default])
        });
        for target in jumps.filter_map(Instruction::target_mut).chain(cases) {
            *target = new(*target);
        }
    }

    pub fn predecessors(&self) -> Vec<Vec<u32>> {
        let mut predecessors = vec![Vec::new(); self.instructions.len()];
        for at in 0..self.instructions.len() {
            for next in self.successors(at) {
                predecessors[next].push(at as u32);
            }
        }
        predecessors
    }
}
