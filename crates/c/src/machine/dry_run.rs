//! Finds code that always does the same, by running it before any input is seen.
//!
//! All that can differ between runs is made unknown, under a name of its own. Code that neither
//! branches on such a value nor leaves more behind than some `updates` need never run again.

use yaxx_text::diagnostic::Diagnostic;

use super::memory::{pointer_to, split};
use super::updates::{MAX_UPDATES, Update};
use super::{Exit, Frame, Machine, State};
use crate::code::{FunctionId, Register};
use crate::host::{Guess, Host, WaySummary};
use crate::program::{Program, Use, Variable};
use crate::unknown::{NameId, is_unknown};

/// And as many again for each byte of a text.
const MAX_STEPS: usize = 2000;
/// How much of the text is there to be read. All the rest is unknown too.
const TEXT_BYTES: usize = 4;

/// A function that is suspended, as it may be at any time.
pub struct DryRun<'p> {
    machine: Machine<'p>,
    suspension: u8,
    text: ShownText,
    read_in_opening: Vec<Register>,
}

/// How the host shows some text to the program before it resumes.
#[derive(Clone, Copy)]
pub struct ShownText {
    /// It points to `buffer`.
    pub pointer: Variable,
    pub length: Variable,
    pub buffer: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DryRunResult {
    /// The functions of the host that are called. They must be among those that were allowed.
    pub calls: Vec<u8>,
    /// What the variable that steers the host is set to.
    pub steers: Option<i64>,
    pub ending: Ending,
    pub updates: Vec<Update>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// At the same place as before.
    Suspends,
    Returns(i64),
    ReturnsFirstByte,
}

struct DryHost<'a> {
    allowed: &'a [u8],
    calls: Vec<u8>,
    aversion: &'a dyn Fn(&WaySummary) -> u8,
    steps_left: usize,
    has_spoken: bool,
}

impl<'p> DryRun<'p> {
    /// At the call in `function` of the host's function `suspension`.
    pub fn new(
        program: &'p Program,
        function: FunctionId,
        suspension: u8,
        text: ShownText,
    ) -> Option<Self> {
        let mut machine = Machine::new(program);
        machine.stack.at = program.suspension(function, suspension)? as u32;
        machine.stack.frames.push(Frame {
            function,
            return_to: 0,
            result: Register::DISCARD,
        });
        machine.open_calls[function.index()] = 1;
        machine.is_dry = true;
        let state = &mut machine.state;
        let varies = NameId::VARIES.value();
        state.is_careful = true;
        for (register, &it) in (0..).map(Register).zip(&program.uses) {
            state.registers[register.index()] = match it {
                Use::Constant => continue,
                Use::Global => state.unknowns.old_value(register),
                _ => varies,
            };
        }
        let memory = &mut state.memory;
        let allocated =
            (0..memory.object_count()).filter(|&it| memory.is_allocated(pointer_to(it)));
        let written = program.written_objects.iter().map(|it| &it.0);
        let written = written
            .chain(&program.shared_objects)
            .map(|&it| it as usize);
        for object in allocated.chain(written).collect::<Vec<_>>() {
            memory.blank(pointer_to(object), NameId::VARIES);
        }
        let buffer = text.buffer;
        memory.blank(buffer, NameId::VARIES);
        memory.mark(buffer, TEXT_BYTES, varies).ok()?;
        memory.mark(buffer, 1, NameId::MARKED.value()).ok()?;
        state.set(text.pointer, buffer);
        Some(Self {
            machine,
            suspension,
            text,
            read_in_opening: program.read_in_opening(function),
        })
    }

    /// What comes of resuming with `result`, if that is always the same for this text, or for any.
    pub fn resume(
        &mut self,
        result: i64,
        text: Option<&[u8]>,
        allowed: &[u8],
        aversion: &dyn Fn(&WaySummary) -> u8,
    ) -> Option<DryRunResult> {
        let mut host = DryHost {
            allowed,
            calls: Vec::new(),
            aversion,
            steps_left: MAX_STEPS * (1 + text.map_or(0, <[u8]>::len)),
            has_spoken: false,
        };
        let machine = &mut self.machine;
        let before_text = machine.begin_trial();
        if let Some(text) = text {
            machine.state.set(self.text.length, text.len() as i64);
            if let Ok([characters @ .., last]) =
                machine.state.bytes_mut(self.text.buffer, text.len() + 1)
            {
                characters.copy_from_slice(text);
                *last = 0;
            }
        }
        let checkpoint = machine.begin_trial();
        let (exit, program) = (machine.resume(result, &mut host), machine.program);
        let (changes, depth) = (
            machine.changes_to(|it| program.uses[it.index()] != Use::Scratch, &checkpoint),
            machine.stack.frames.len(),
        );
        machine.end_trial(checkpoint);
        machine.end_trial(before_text);
        machine.collect_garbage();
        let ending = match exit {
            Exit::Suspended(number) if number == self.suspension && depth == 1 => Ending::Suspends,
            Exit::Returned(value) if value == NameId::MARKED.value() => Ending::ReturnsFirstByte,
            Exit::Returned(value) if !is_unknown(value) => Ending::Returns(value),
            _ => return None,
        };
        let (mut steers, mut updates) = (None, Vec::new());
        for (register, value) in changes.registers {
            match program.uses[register.index()] {
                Use::Lasting if ending != Ending::Suspends => {}
                Use::Steering if !is_unknown(value) => steers = Some(value),
                // The host would have to run the code before the suspension again.
                Use::Global
                    if updates.len() < MAX_UPDATES && !self.read_in_opening.contains(&register) =>
                {
                    updates.push(Update::new(register, value, &machine.state.unknowns)?);
                }
                _ => return None,
            }
        }
        let is_scratch = |object: usize| {
            object == split(self.text.buffer).0
                || program.written_objects.contains(&(object as u32, false))
        };
        let mut written = changes.patches.iter().map(|patch| split(patch.pointer).0);
        (written.all(is_scratch) && !host.has_spoken).then_some(DryRunResult {
            calls: host.calls,
            steers,
            ending,
            updates,
        })
    }
}

impl Host for DryHost<'_> {
    fn call(&mut self, function: u8, _: &[i64], _: &mut State) -> Option<i64> {
        self.calls.push(function);
        self.allowed.contains(&function).then_some(0)
    }

    fn report(&mut self, _: Diagnostic) {
        self.has_spoken = true;
    }

    fn guess(&mut self, _: Guess) {
        self.has_spoken = true;
    }

    fn aversion(&self, way: &WaySummary) -> u8 {
        (self.aversion)(way)
    }

    fn spend(&mut self, steps: usize) -> usize {
        self.steps_left = self.steps_left.saturating_sub(steps);
        self.steps_left
    }
}
