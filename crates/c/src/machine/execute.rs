//! Every instruction in full: on unknown values too, and with writes that can be taken back. Calls.
//!
//! Mostly `quick` runs, and leaves only single instructions to this.

use super::memory::split;
use super::{Exit, Fault, Frame, MAX_CALL_DEPTH, MAX_SAVED, Machine, Pause};
use crate::arithmetic::{Int, Operator};
use crate::code::{FunctionId, Instruction, Register};
use crate::unknown::{NameId, is_unknown};

impl Machine<'_> {
    pub(super) fn execute(&mut self, only_one: bool) -> Pause {
        let code = &self.program.code;
        let instructions = &code.instructions[..];
        let mut at = self.stack.at as usize;
        // Steps are counted only at jumps, for all the instructions since the last one.
        let mut counted = at;
        let (join, depth) = match self.explorations.last() {
            Some(exploration) => (exploration.join as usize, exploration.depth),
            _ => (usize::MAX, usize::MAX),
        };

        macro_rules! get {
            ($register:expr) => {
                self.state.registers[$register.index()]
            };
        }
        macro_rules! set {
            ($register:expr, $value:expr) => {{
                let value = $value;
                self.state.put($register, value)
            }};
        }
        macro_rules! or_fault {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(fault) => break Pause::Exit(Exit::Fault(fault)),
                }
            };
        }
        macro_rules! jump {
            ($target:expr) => {{
                self.steps_left -= (at + 1 - counted) as i64;
                at = $target as usize;
                counted = at;
                if only_one || self.steps_left <= 0 {
                    break Pause::Restart;
                }
                continue;
            }};
        }
        // After anything that may take many steps.
        macro_rules! check {
            () => {{
                self.steps_left -= std::mem::take(&mut self.state.memory.steps) as i64;
                if self.steps_left <= 0 {
                    at += 1;
                    break Pause::Restart;
                }
            }};
        }

        let pause = loop {
            if at == join && self.stack.frames.len() == depth {
                break Pause::Arrived;
            }
            match instructions[at] {
                Instruction::Move { to, from } => set!(to, get!(from)),
                Instruction::Wrap { int, to, from } => {
                    let value = get!(from);
                    set!(
                        to,
                        match is_unknown(value) {
                            true =>
                                (self.state.unknowns.shifted(value, 0, int)).unwrap_or_else(|| self
                                    .state
                                    .unknowns
                                    .convert(value, |it| int.wrap(it))),
                            false => int.wrap(value),
                        }
                    );
                }
                Instruction::Add {
                    int,
                    to,
                    left,
                    right,
                } => {
                    let (left, right) = (get!(left), get!(right));
                    set!(
                        to,
                        match is_unknown(left) | is_unknown(right) {
                            true => self.compute_unknown(Operator::Add, int, left, right),
                            false => int.wrap(left.wrapping_add(right)),
                        }
                    );
                }
                Instruction::Compute {
                    operator,
                    int,
                    to,
                    left,
                    right,
                } => {
                    let (left, right) = (get!(left), get!(right));
                    set!(
                        to,
                        match is_unknown(left) | is_unknown(right) {
                            true => self.compute_unknown(operator, int, left, right),
                            false =>
                                or_fault!(operator.apply(int, left, right).ok_or(Fault::Division)),
                        }
                    );
                }
                Instruction::Offset {
                    scale,
                    to,
                    base,
                    index,
                } => {
                    let (base, index) = (get!(base), get!(index));
                    set!(
                        to,
                        match is_unknown(base) | is_unknown(index) {
                            true => self.offset_unknown(base, index, scale.into()),
                            false => base.wrapping_add(index.wrapping_mul(scale.into())),
                        }
                    );
                }
                Instruction::Follow {
                    is_typed,
                    to,
                    pointer,
                    stand_in,
                } => {
                    let pointer = get!(pointer);
                    if is_typed && self.state.memory.is_pointer(pointer) {
                        set!(to, pointer);
                    } else {
                        set!(to, self.state.follow(pointer, get!(stand_in), is_typed));
                        check!();
                    }
                }
                Instruction::Load {
                    int,
                    to,
                    base,
                    offset,
                } => {
                    let pointer = self.displace(get!(base), offset);
                    if let Some(value) = self.state.memory.load::<true>(pointer, int) {
                        set!(to, value);
                    } else {
                        set!(to, self.state.load(pointer, int));
                        check!();
                    }
                }
                Instruction::Store {
                    int,
                    base,
                    offset,
                    value,
                } => {
                    let pointer = self.displace(get!(base), offset);
                    let (value, memory) = (get!(value), &mut self.state.memory);
                    let is_plain = !is_unknown(value) && memory.journal.is_none();
                    if !(is_plain && memory.store(pointer, int, value)) {
                        or_fault!(self.state.store(pointer, int, value));
                        check!();
                    }
                }
                Instruction::Jump { target } => jump!(target),
                Instruction::Branch {
                    test,
                    left,
                    right,
                    target,
                } => {
                    let (left, right) = (get!(left), get!(right));
                    if is_unknown(left) | is_unknown(right) {
                        match self.state.unknowns.test(test, left, right) {
                            0 => {}
                            1 => jump!(target),
                            _ => break Pause::Special,
                        }
                    } else if test.holds(left, right) {
                        jump!(target);
                    }
                }
                Instruction::Switch { value, table } => {
                    let value = get!(value);
                    if is_unknown(value) {
                        break Pause::Special;
                    }
                    jump!(code.tables[table as usize].target(value));
                }
                Instruction::Catch { .. } => {}
                call @ Instruction::Call { to, function, .. } => {
                    or_fault!(self.enter(function, &code.arguments[call.arguments()], to, at + 1));
                    jump!(self.stack.at);
                }
                call @ Instruction::CallPointer { to, pointer, .. } => {
                    if let Some(function) = self.function_at(get!(pointer)) {
                        let arguments = &code.arguments[call.arguments()];
                        or_fault!(self.enter(function, arguments, to, at + 1));
                        jump!(self.stack.at);
                    }
                    set!(to, self.unknown_result(get!(pointer)));
                    check!();
                }
                Instruction::Native { native, to, .. } => {
                    self.stack.at = at as u32;
                    set!(to, or_fault!(self.native(native, self.arguments().0)));
                    check!();
                }
                Instruction::Host { .. } | Instruction::Report { .. } => break Pause::Special,
                Instruction::Return { value } => {
                    if self.stack.frames.len() == depth {
                        break Pause::Arrived;
                    }
                    if let Some(exit) = self.leave(get!(value)) {
                        self.steps_left -= (at + 1 - counted) as i64;
                        return Pause::Exit(exit);
                    }
                    jump!(self.stack.at);
                }
            }
            at += 1;
            if only_one {
                break Pause::Restart;
            }
        };
        self.steps_left -= (at + 1 - counted) as i64;
        self.stack.at = at as u32;
        pause
    }

    #[inline(always)]
    fn displace(&mut self, base: i64, offset: i32) -> i64 {
        match is_unknown(base) {
            true if offset == 0 => base,
            true => self.offset_unknown(base, offset.into(), 1),
            false => base.wrapping_add(offset.into()),
        }
    }

    #[inline(never)]
    fn compute_unknown(&mut self, operator: Operator, int: Int, left: i64, right: i64) -> i64 {
        let unknowns = &mut self.state.unknowns;
        let shifted = match operator {
            Operator::Add => {
                (unknowns.shifted(left, right, int)).or_else(|| unknowns.shifted(right, left, int))
            }
            Operator::Subtract if !is_unknown(right) => {
                unknowns.shifted(left, right.wrapping_neg(), int)
            }
            _ => None,
        };
        if let Some(shifted) = shifted {
            return shifted;
        }
        match operator {
            Operator::Test(test) => unknowns.test(test, left, right),
            Operator::And | Operator::Multiply if left == 0 || right == 0 => 0,
            _ => unknowns.apply(left, right, |x, y| operator.apply(int, x, y).unwrap_or(0)),
        }
    }

    /// The guess stays in the same object, which a write through the result must make unknown.
    #[inline(never)]
    fn offset_unknown(&mut self, base: i64, index: i64, scale: i64) -> i64 {
        self.state.unknowns.apply(base, index, |base, index| {
            let moved = base.wrapping_add(index.wrapping_mul(scale));
            if split(moved).0 == split(base).0 {
                moved
            } else {
                base
            }
        })
    }

    fn function_at(&self, pointer: i64) -> Option<FunctionId> {
        let pointed_to = &self.program.pointed_to;
        let object = split(pointer).0 as u32;
        let index = pointed_to.binary_search_by_key(&object, |it| it.0).ok()?;
        Some(pointed_to[index].1)
    }

    /// Of a call through a pointer that leads to no function of the program.
    fn unknown_result(&mut self, pointer: i64) -> i64 {
        self.state.is_careful = true;
        let name = self.state.unknowns.blame(&[pointer]);
        let cause = if is_unknown(pointer) {
            name
        } else {
            NameId::OUTSIDE
        };
        self.state.unknowns.derive(&[cause.value()], 0)
    }

    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        id: FunctionId,
        arguments: &[Register],
        result: Register,
        return_to: usize,
    ) -> Result<(), Fault> {
        let function = &self.program.functions[id.index()];
        if self.open_calls[id.index()] > 0 {
            self.enter_again(id, arguments)?;
        } else {
            for (&parameter, argument) in function.parameters.iter().zip(arguments) {
                self.state
                    .put(parameter, self.state.registers[argument.index()]);
            }
        }
        self.open_calls[id.index()] += 1;
        self.stack.at = function.code.start;
        self.stack.frames.push(Frame {
            function: id,
            return_to: return_to as u32,
            result,
        });
        Ok(())
    }

    /// A function has one set of registers and objects, so a recursive call needs others.
    #[cold]
    fn enter_again(&mut self, id: FunctionId, arguments: &[Register]) -> Result<(), Fault> {
        let function = &self.program.functions[id.index()];
        if self.stack.frames.len() >= MAX_CALL_DEPTH || self.stack.saved.len() > MAX_SAVED {
            return Err(Fault::Depth);
        }
        self.collect_garbage();
        let state = &mut self.state;
        let mut new_values: Vec<_> = (function.parameters.iter().zip(arguments))
            .map(|(&parameter, argument)| (parameter, state.registers[argument.index()]))
            .collect();
        let mut last = (0, 0);
        for &register in &function.addresses {
            let (object, offset) = split(state.registers[register.index()]);
            if object != last.0 {
                let size = state.memory.room(super::memory::pointer_to(object));
                last = (object, state.memory.allocate(size)?);
            }
            new_values.push((register, last.1 + offset as i64));
        }
        let own = function.registers.start as usize..function.registers.end as usize;
        self.steps_left -= (own.len() / 4 + function.addresses.len()) as i64;
        self.stack.saved.extend(&state.registers[own]);
        for (register, value) in new_values {
            state.put(register, value);
        }
        Ok(())
    }

    /// Returns from the innermost call. If the host made it, the machine is done.
    #[inline(always)]
    pub(super) fn leave(&mut self, value: i64) -> Option<Exit> {
        let frame = self.pop_frame()?;
        if self.stack.frames.len() == self.floor {
            return Some(Exit::Returned(value));
        }
        self.state.put(frame.result, value);
        self.stack.at = frame.return_to;
        (self.stack.frames.len() < self.stops_below).then_some(Exit::Passed(value))
    }

    #[inline]
    pub(super) fn unwind(&mut self, depth: usize) {
        while self.stack.frames.len() > depth {
            self.pop_frame();
        }
    }

    #[inline(always)]
    fn pop_frame(&mut self) -> Option<Frame> {
        let frame = self.stack.frames.pop()?;
        let open_calls = &mut self.open_calls[frame.function.index()];
        *open_calls -= 1;
        if *open_calls > 0 {
            let own = self.program.functions[frame.function.index()]
                .registers
                .clone();
            let first = self.stack.saved.len() - own.len();
            for (register, value) in own.zip(self.stack.saved.drain(first..)) {
                self.state.put(Register(register), value);
            }
        }
        Some(frame)
    }

    pub(super) fn collect_garbage(&mut self) {
        if self.state.memory.wants_collecting() {
            let roots = self.state.registers.iter().chain(&self.stack.saved);
            self.state.memory.collect(roots.copied());
        }
    }
}
