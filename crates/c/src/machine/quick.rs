//! The fast path: ordinary instructions on known values, when no write need be taken back.
//!
//! Each instruction has an [`Op`] with the same number. Most are of four general sorts, which a
//! few tests tell apart: processors predict those better than one jump through a table. The loop
//! calls nothing, so all that it uses stays in their registers. At anything unusual it stops,
//! before it has changed anything, and `execute` takes that one instruction.

use super::natives::of_character;
use super::{Frame, Machine};
use crate::arithmetic::{Int, Operator, Test};
use crate::code::{Instruction, Register};
use crate::program::Program;
use crate::unknown::is_unknown;

// The sorts are bits, so that the compiler does not make a table of the tests.
const OTHER: u8 = 0;
/// To `target`, if `base` and `index` compare in one of the `outcomes`.
const BRANCH: u8 = 1;
/// `value` is the sum. That covers moves, conversions, `+`, `-` and `&p[i]`.
const SUM: u8 = 2;
/// These two are of `value`, at the sum plus `offset`.
const LOAD: u8 = 4;
const STORE: u8 = 8;
/// It reads a register that is unknown from the start. Until one runs, no other need ask.
const DOUBTFUL: u8 = 16;

const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;

/// Its *sum* is `base + index * scale`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Op {
    sort: u8,
    outcomes: u8,
    int: Int,
    value: Register,
    base: Register,
    index: Register,
    scale: i32,
    offset: i32,
    /// Where a load or a store leaves the sum, if it has taken in the instruction that made it.
    element: Register,
    /// The next instruction; for a branch, only if it is taken.
    target: u32,
}

pub(crate) fn ops(program: &Program) -> Vec<Op> {
    let code = &program.code;
    let mut ops = Vec::from_iter(
        (1..)
            .zip(&code.instructions)
            .map(|(next, &it)| Op::new(it, next)),
    );
    for (at, op) in ops.iter_mut().enumerate() {
        code.each_read(at, |register| {
            if is_unknown(program.start.registers[register.index()]) {
                op.sort = DOUBTFUL;
            }
        });
    }
    // `p[i]` is one op. The second instruction keeps its own, for any jump that leads there.
    for at in 1..ops.len() {
        let (sum, access) = (ops[at - 1], ops[at]);
        let is_element = sum.sort == SUM && sum.int.bits == 64 && access.base == sum.value;
        if is_element && access.sort & (LOAD | STORE) != 0 && access.value != sum.value {
            let Op {
                base,
                index,
                scale,
                value: element,
                ..
            } = sum;
            ops[at - 1] = Op {
                base,
                index,
                scale,
                element,
                ..access
            };
        }
    }
    ops
}

impl Op {
    fn new(instruction: Instruction, next: u32) -> Self {
        let other = Self {
            sort: OTHER,
            outcomes: 0,
            int: Int::LONG,
            value: Register::DISCARD,
            base: Register::ZERO,
            index: Register::ZERO,
            scale: 0,
            offset: 0,
            element: Register::DISCARD,
            target: next,
        };
        let sum = |int, value, base, index, scale| Self {
            sort: SUM,
            int,
            value,
            base,
            index,
            scale,
            ..other
        };
        let access = |sort, int, value, base, offset| Self {
            sort,
            int,
            value,
            base,
            offset,
            ..other
        };
        let branch = |outcomes, base, index, target| Self {
            sort: BRANCH,
            outcomes,
            base,
            index,
            target,
            ..other
        };
        let always = |target| branch(EQUAL, Register::ZERO, Register::ZERO, target);
        match instruction {
            Instruction::Move { to, from } => sum(Int::LONG, to, from, Register::ZERO, 0),
            Instruction::Wrap { int, to, from } => sum(int, to, from, Register::ZERO, 0),
            Instruction::Add {
                int,
                to,
                left,
                right,
            } => sum(int, to, left, right, 1),
            Instruction::Compute {
                operator: Operator::Subtract,
                int,
                to,
                left,
                right,
            } => sum(int, to, left, right, -1),
            Instruction::Offset {
                scale,
                to,
                base,
                index,
            } => sum(Int::LONG, to, base, index, scale.into()),
            Instruction::Load {
                int,
                to,
                base,
                offset,
            } => access(LOAD, int, to, base, offset),
            Instruction::Store {
                int,
                base,
                offset,
                value,
            } => access(STORE, int, value, base, offset),
            Instruction::Jump { target } => always(target),
            Instruction::Catch { .. } => always(next),
            Instruction::Branch {
                test,
                left,
                right,
                target,
            } => match test {
                Test::Equal => branch(EQUAL, left, right, target),
                Test::NotEqual => branch(LESS | GREATER, left, right, target),
                Test::Less => branch(LESS, left, right, target),
                Test::LessOrEqual => branch(LESS | EQUAL, left, right, target),
                Test::Below | Test::BelowOrEqual => other,
            },
            _ => other,
        }
    }
}

impl Machine<'_> {
    /// Goes on while it can and steps are left. Without `CAREFUL`, no value may be unknown.
    #[inline(never)]
    pub(super) fn run_quickly<const CAREFUL: bool>(&mut self) {
        let (ops, program) = (self.ops, self.program);
        let (registers, memory) = (&mut self.state.registers[..], &mut self.state.memory);
        let mut at = self.stack.at as usize;
        // The steps would be used up at this instruction, if there were no more jumps.
        let mut horizon = self.steps_left + at as i64;

        macro_rules! known {
            ($register:expr) => {{
                let value = registers[$register.index()];
                if CAREFUL && is_unknown(value) {
                    break;
                }
                value
            }};
        }
        macro_rules! jump {
            ($target:expr) => {{
                let target = $target as usize;
                (horizon, at) = (horizon + target as i64 - at as i64 - 1, target);
                if horizon <= at as i64 {
                    break;
                }
                continue;
            }};
        }

        loop {
            let op = &ops[at];
            let (base, index) = (known!(op.base), known!(op.index));
            if op.sort & BRANCH != 0 {
                let outcome = u8::from(base >= index) + u8::from(base > index);
                if op.outcomes >> outcome & 1 != 0 {
                    jump!(op.target);
                }
                at += 1;
                continue;
            }
            let sum = base.wrapping_add(index.wrapping_mul(op.scale.into()));
            let pointer = sum.wrapping_add(op.offset.into());
            if op.sort & SUM != 0 {
                registers[op.value.index()] = op.int.wrap(sum);
                at += 1;
                continue;
            }
            if op.sort & LOAD != 0 {
                let Some(value) = memory.load::<CAREFUL>(pointer, op.int) else {
                    break;
                };
                registers[op.element.index()] = sum;
                registers[op.value.index()] = value;
                at = op.target as usize;
                continue;
            }
            if op.sort & STORE != 0 {
                if !memory.store(pointer, op.int, known!(op.value)) {
                    break;
                }
                registers[op.element.index()] = sum;
                at = op.target as usize;
                continue;
            }
            if !CAREFUL && op.sort == DOUBTFUL {
                self.state.is_careful = true;
                break;
            }
            let code = &program.code;
            let (to, value) = match code.instructions[at] {
                Instruction::Compute {
                    operator,
                    int,
                    to,
                    left,
                    right,
                } => (to, operator.apply(int, known!(left), known!(right))),
                call @ Instruction::Native { native, to, .. } => match code.arguments
                    [call.arguments()]
                {
                    [first] => (to, of_character(native, known!(first), 0)),
                    [first, second] => (to, of_character(native, known!(first), known!(second))),
                    _ => break,
                },
                Instruction::Branch {
                    test,
                    left,
                    right,
                    target,
                } => match test.holds(known!(left), known!(right)) {
                    true => jump!(target),
                    false => (Register::DISCARD, Some(0)),
                },
                Instruction::Switch { value, table } => {
                    jump!(code.tables[table as usize].target(known!(value)))
                }
                call @ Instruction::Call { to, function, .. } => {
                    let (frames, open_calls) = (
                        &mut self.stack.frames,
                        &mut self.open_calls[function.index()],
                    );
                    if *open_calls > 0 || frames.len() == frames.capacity() {
                        break;
                    }
                    let called = &program.functions[function.index()];
                    for (parameter, argument) in called
                        .parameters
                        .iter()
                        .zip(&code.arguments[call.arguments()])
                    {
                        registers[parameter.index()] = registers[argument.index()];
                    }
                    *open_calls = 1;
                    frames.push(Frame {
                        function,
                        return_to: at as u32 + 1,
                        result: to,
                    });
                    jump!(called.code.start);
                }
                Instruction::Return { value } => {
                    let frames = &mut self.stack.frames;
                    let is_inner = frames.len() > self.stops_below.max(self.floor + 1);
                    let is_plain =
                        |it: &mut Frame| is_inner && self.open_calls[it.function.index()] == 1;
                    let Some(frame) = frames.pop_if(is_plain) else {
                        break;
                    };
                    self.open_calls[frame.function.index()] = 0;
                    registers[frame.result.index()] = registers[value.index()];
                    jump!(frame.return_to);
                }
                _ => break,
            };
            let Some(value) = value else {
                break;
            };
            registers[to.index()] = value;
            at += 1;
        }
        (self.stack.at, self.steps_left) = (at as u32, horizon - at as i64);
    }
}
