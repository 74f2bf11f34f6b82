//! The fast path: ordinary instructions on known values, when no write need be taken back.
//!
//! Each instruction has an [`Op`] with the same number, which says more exactly what to do: there is
//! one for each width of a load and each test of a branch, and `p[i]` is one and not two. The loop
//! calls nothing, so all that it uses stays in the processor's registers. At anything unusual it
//! stops, before it has changed anything, and `execute` takes that one instruction.

use super::natives::classes;
use super::{Frame, Machine};
use crate::arithmetic::{Int, Operator, Test};
use crate::code::{Code, FunctionId, Instruction, Register};
use crate::native::Native;
use crate::unknown::is_unknown;

/// A register's number. An instruction with a higher one is left to `execute`.
type Small = u16;

#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub(crate) enum Op {
    Move { to: Small, from: Small },
    Wrap { int: Int, to: Small, from: Small },
    AddInt(Operands),
    SubtractInt(Operands),
    Compute(Operator, Int, Operands),
    Offset(i16, Operands),
    HasClass(Operands),
    LoadChar(Access),
    LoadByte(Access),
    LoadInt(Access),
    LoadLong(Access),
    StoreByte(Access),
    StoreInt(Access),
    StoreLong(Access),
    Jump(u32),
    IfEqual(Branch),
    IfNotEqual(Branch),
    IfLess(Branch),
    IfLessOrEqual(Branch),
    If(Test, Branch),
    Switch { value: Small, table: u32 },
    Call { count: u8, to: Small, function: FunctionId, arguments: u32 },
    Return(Small),
    /// The host's turn.
    Host,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Operands {
    to: Small,
    left: Small,
    right: Small,
}

/// To or from `value`, at `base + index * scale + offset`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Access {
    value: Small,
    base: Small,
    index: Small,
    /// Where the `Offset` that it has taken in leaves its result.
    element: Small,
    scale: i16,
    offset: i16,
    /// How many instructions it stands for.
    length: u8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch {
    left: Small,
    right: Small,
    target: u32,
}

pub(crate) fn ops(code: &Code) -> Vec<Op> {
    let op = |at: usize| indexed_access(&code.instructions[at..]).or_else(|| single(code, at));
    Vec::from_iter((0..code.instructions.len()).map(|at| op(at).unwrap_or(Op::Other)))
}

fn small(register: Register) -> Option<Small> {
    register.0.try_into().ok()
}

fn indexed_access(instructions: &[Instruction]) -> Option<Op> {
    let &[
        Instruction::Offset {
            scale,
            to,
            base,
            index,
        },
        next,
        ..,
    ] = instructions
    else {
        return None;
    };
    let (base, index, element) = (small(base)?, small(index)?, small(to)?);
    access(next, |it| {
        // A store may have the element's own address as its value, which must then be there first.
        (it.base == element && it.value != element).then_some(Access {
            base,
            index,
            element,
            scale,
            length: 2,
            ..it
        })
    })
}

fn access(instruction: Instruction, adjust: impl Fn(Access) -> Option<Access>) -> Option<Op> {
    let (op, value, base, offset): (fn(Access) -> Op, _, _, _) = match instruction {
        Instruction::Load {
            int,
            to,
            base,
            offset,
        } => match (int.bits, int.is_signed) {
            (8, true) => (Op::LoadChar, to, base, offset),
            (8, false) => (Op::LoadByte, to, base, offset),
            (32, true) => (Op::LoadInt, to, base, offset),
            (64, _) => (Op::LoadLong, to, base, offset),
            _ => return None,
        },
        Instruction::Store {
            int,
            base,
            offset,
            value,
        } => match int.bits {
            8 => (Op::StoreByte, value, base, offset),
            32 => (Op::StoreInt, value, base, offset),
            64 => (Op::StoreLong, value, base, offset),
            _ => return None,
        },
        _ => return None,
    };
    let plain = Access {
        value: small(value)?,
        base: small(base)?,
        index: small(Register::ZERO)?,
        element: small(Register::DISCARD)?,
        scale: 0,
        offset: offset.try_into().ok()?,
        length: 1,
    };
    adjust(plain).map(op)
}

fn single(code: &Code, at: usize) -> Option<Op> {
    let operands = |to, left, right| {
        Some(Operands {
            to: small(to)?,
            left: small(left)?,
            right: small(right)?,
        })
    };
    Some(match code.instructions[at] {
        Instruction::Move { to, from } => Op::Move {
            to: small(to)?,
            from: small(from)?,
        },
        Instruction::Wrap { int, to, from } => Op::Wrap {
            int,
            to: small(to)?,
            from: small(from)?,
        },
        Instruction::Add {
            int: Int::INT,
            to,
            left,
            right,
        } => Op::AddInt(operands(to, left, right)?),
        Instruction::Add {
            int,
            to,
            left,
            right,
        } => Op::Compute(Operator::Add, int, operands(to, left, right)?),
        Instruction::Compute {
            operator: Operator::Subtract,
            int: Int::INT,
            to,
            left,
            right,
        } => Op::SubtractInt(operands(to, left, right)?),
        Instruction::Compute {
            operator,
            int,
            to,
            left,
            right,
        } => Op::Compute(operator, int, operands(to, left, right)?),
        Instruction::Offset {
            scale,
            to,
            base,
            index,
        } => Op::Offset(scale, operands(to, base, index)?),
        call @ Instruction::Native {
            native: Native::HasClass,
            to,
            ..
        } => match code.arguments[call.arguments()] {
            [character, classes] => Op::HasClass(operands(to, character, classes)?),
            _ => return None,
        },
        Instruction::Jump { target } => Op::Jump(target),
        Instruction::Catch { .. } => Op::Jump(at as u32 + 1),
        Instruction::Branch {
            test,
            left,
            right,
            target,
        } => {
            let branch = Branch {
                left: small(left)?,
                right: small(right)?,
                target,
            };
            match test {
                Test::Equal => Op::IfEqual(branch),
                Test::NotEqual => Op::IfNotEqual(branch),
                Test::Less => Op::IfLess(branch),
                Test::LessOrEqual => Op::IfLessOrEqual(branch),
                _ => Op::If(test, branch),
            }
        }
        Instruction::Switch { value, table } => Op::Switch {
            value: small(value)?,
            table,
        },
        Instruction::Call {
            count,
            to,
            function,
            arguments,
        } => Op::Call {
            count,
            to: small(to)?,
            function,
            arguments,
        },
        Instruction::Return { value } => Op::Return(small(value)?),
        Instruction::Host { .. } => Op::Host,
        other => return access(other, Some),
    })
}

impl Machine<'_> {
    /// Goes on while it can and steps are left. Without `CAREFUL`, no value may be unknown.
    #[inline(never)]
    pub(super) fn run_quickly<const CAREFUL: bool>(&mut self) {
        let (ops, program) = (self.ops, self.program);
        let (registers, memory) = (&mut self.state.registers[..], &mut self.state.memory);
        let (mut at, mut steps_left) = (self.stack.at as usize, self.steps_left);
        // Steps are counted at jumps, for all the instructions since the last one.
        steps_left += at as i64;

        macro_rules! get {
            ($register:expr) => {
                registers[usize::from($register)]
            };
        }
        macro_rules! known {
            ($register:expr) => {{
                let value = get!($register);
                if CAREFUL && is_unknown(value) {
                    break;
                }
                value
            }};
        }
        macro_rules! compute {
            ($it:expr, |$left:ident, $right:ident| $value:expr) => {{
                let ($left, $right) = (known!($it.left), known!($it.right));
                get!($it.to) = $value;
                at += 1;
            }};
        }
        macro_rules! jump {
            ($target:expr) => {{
                let target = $target as usize;
                (steps_left, at) = (steps_left + target as i64 - at as i64 - 1, target);
                if steps_left <= at as i64 {
                    break;
                }
            }};
        }
        macro_rules! branch {
            ($it:expr, $test:expr) => {
                match $test.holds(known!($it.left), known!($it.right)) {
                    true => jump!($it.target),
                    false => at += 1,
                }
            };
        }
        macro_rules! element {
            ($it:expr) => {
                known!($it.base).wrapping_add(known!($it.index).wrapping_mul($it.scale.into()))
            };
        }
        macro_rules! load {
            ($it:expr, $int:expr) => {{
                let element = element!($it);
                let pointer = element.wrapping_add($it.offset.into());
                let Some(value) = memory.load::<CAREFUL>(pointer, $int) else {
                    break;
                };
                (get!($it.element), get!($it.value)) = (element, value);
                at += usize::from($it.length);
            }};
        }
        macro_rules! store {
            ($it:expr, $int:expr) => {{
                let (element, value) = (element!($it), known!($it.value));
                if !memory.store(element.wrapping_add($it.offset.into()), $int, value) {
                    break;
                }
                get!($it.element) = element;
                at += usize::from($it.length);
            }};
        }

        loop {
            match ops[at] {
                Op::Move { to, from } => (get!(to), at) = (get!(from), at + 1),
                Op::Wrap { int, to, from } => (get!(to), at) = (int.wrap(known!(from)), at + 1),
                Op::AddInt(it) => compute!(it, |x, y| Int::INT.wrap(x.wrapping_add(y))),
                Op::SubtractInt(it) => compute!(it, |x, y| Int::INT.wrap(x.wrapping_sub(y))),
                Op::Compute(operator, int, it) => {
                    compute!(it, |x, y| match operator.apply(int, x, y) {
                        Some(value) => value,
                        None => break,
                    })
                }
                Op::Offset(scale, it) => {
                    compute!(it, |x, y| x.wrapping_add(y.wrapping_mul(scale.into())))
                }
                Op::HasClass(it) => compute!(it, |x, y| u8::try_from(x)
                    .is_ok_and(|byte| classes(byte) & y != 0)
                    .into()),
                Op::LoadChar(it) => load!(it, Int::CHAR),
                Op::LoadByte(it) => load!(it, Int::of(1, false)),
                Op::LoadInt(it) => load!(it, Int::INT),
                Op::LoadLong(it) => load!(it, Int::LONG),
                Op::StoreByte(it) => store!(it, Int::CHAR),
                Op::StoreInt(it) => store!(it, Int::INT),
                Op::StoreLong(it) => store!(it, Int::LONG),
                Op::Jump(target) => jump!(target),
                Op::IfEqual(it) => branch!(it, Test::Equal),
                Op::IfNotEqual(it) => branch!(it, Test::NotEqual),
                Op::IfLess(it) => branch!(it, Test::Less),
                Op::IfLessOrEqual(it) => branch!(it, Test::LessOrEqual),
                Op::If(test, it) => branch!(it, test),
                Op::Switch { value, table } => {
                    jump!(program.code.tables[table as usize].target(known!(value)))
                }
                Op::Call {
                    count,
                    to,
                    function,
                    arguments,
                } => {
                    let (frames, open_calls) = (
                        &mut self.stack.frames,
                        &mut self.open_calls[function.index()],
                    );
                    if *open_calls > 0 || frames.len() == frames.capacity() {
                        break;
                    }
                    let called = &program.functions[function.index()];
                    let arguments = &program.code.arguments[arguments as usize..][..count.into()];
                    for (parameter, argument) in called.parameters.iter().zip(arguments) {
                        registers[parameter.index()] = registers[argument.index()];
                    }
                    *open_calls = 1;
                    frames.push(Frame {
                        function,
                        return_to: at as u32 + 1,
                        result: Register(to.into()),
                    });
                    jump!(called.code.start);
                }
                Op::Return(value) => {
                    let frames = &mut self.stack.frames;
                    let is_inner = frames.len() > self.stops_below.max(self.floor + 1);
                    let is_plain =
                        |it: &mut Frame| is_inner && self.open_calls[it.function.index()] == 1;
                    let Some(frame) = frames.pop_if(is_plain) else {
                        break;
                    };
                    self.open_calls[frame.function.index()] = 0;
                    registers[frame.result.index()] = get!(value);
                    jump!(frame.return_to);
                }
                Op::Host | Op::Other => break,
            }
        }
        (self.stack.at, self.steps_left) = (at as u32, steps_left - at as i64);
    }
}
