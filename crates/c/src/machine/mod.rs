//! Runs a [`Program`].
//!
//! `execute` is the loop over instructions. It hands anything rare back to [`Machine::run`]:
//! calls of the host, reports, and branches on unknown values, which `explore` settles by trying
//! each way.

mod arms;
mod dry_run;
mod execute;
mod explore;
pub(crate) mod memory;
mod messages;
mod natives;
pub(crate) mod quick;
mod state;
mod trial;
mod updates;

use std::fmt;

pub use dry_run::{DryRun, DryRunResult, Ending as DryEnding, ShownText};
use explore::Exploration;
pub(crate) use messages::LITERALS;
pub use messages::message_of_format;
pub use state::State;
pub use trial::Checkpoint;
pub use updates::Update;

use crate::code::{FunctionId, Instruction, Register, Report};
use crate::host::{Effect, Guess, Host, HostFunction, Matter};
use crate::program::Program;
use crate::unknown::{Form, UnknownName, is_unknown};

const MAX_CALL_DEPTH: usize = 10_000;
/// Of the registers that recursive calls have put aside.
const MAX_SAVED: usize = 16 << 20;

/// One run of a program.
pub struct Machine<'p> {
    program: &'p Program,
    ops: &'p [quick::Op],
    pub state: State,
    stack: Stack,
    /// For each function, how many calls of it have not returned.
    open_calls: Vec<u32>,
    /// The frames below this one belong to calls that are suspended.
    floor: usize,
    /// The machine stops when it has fewer frames than this.
    stops_below: usize,
    /// What the host has allowed, and how much of that is left.
    steps_allowed: i64,
    steps_left: i64,
    /// The unknown branches that are being explored, outermost first.
    explorations: Vec<Exploration>,
    branches_explored: usize,
    /// While exploring: the host's functions that would have been called.
    host_calls: Vec<u8>,
    /// An error has been reported since the host last started or resumed the machine.
    has_failed: bool,
    is_dry: bool,
}

#[derive(Clone, Default)]
struct Stack {
    /// The next instruction.
    at: u32,
    frames: Vec<Frame>,
    saved: Vec<i64>,
}

#[derive(Clone, Copy)]
struct Frame {
    function: FunctionId,
    /// Where the caller goes on, and its register for the result.
    return_to: u32,
    result: Register,
}

/// Why the machine has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// With a value that may be unknown; see [`Machine::doubt`].
    Returned(i64),
    /// The function that was resumed has returned this to another; see [`Machine::go_on`].
    Passed(i64),
    /// At the host's function with this number.
    Suspended(u8),
    Halted(u8),
    /// The program called `exit(0)`.
    Quit,
    /// The program or the host gave up, and has reported why.
    Stopped,
    Fault(Fault),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Steps,
    Depth,
    Memory,
    Outside,
    Division,
    /// Only in a dry run: what the code does depends on the input.
    Varies,
}

/// What can be said of an unknown value.
#[derive(Clone, Debug)]
pub struct Doubt<'p> {
    pub name: &'p UnknownName,
    /// The likeliest first; none if there is no telling.
    pub values: Vec<i64>,
    /// It can have no other value.
    pub is_complete: bool,
    /// It is the named thing, and not something computed from it.
    pub is_itself: bool,
    /// What the named thing is taken for, where there is no telling.
    presumed: i64,
}

/// Why `execute` has stopped. The machine stands at the instruction concerned.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Pause {
    Exit(Exit),
    /// At an instruction for the host, a report, or a branch on an unknown value.
    Special,
    /// While exploring, at the place where the ways meet or their function returns.
    Arrived,
    /// It has taken the one instruction that it was to, or needs more steps.
    Restart,
}

impl<'p> Machine<'p> {
    pub fn new(program: &'p Program) -> Self {
        Self {
            program,
            ops: program.ops.get_or_init(|| quick::ops(program)),
            state: program.start.clone(),
            stack: Stack::default(),
            open_calls: vec![0; program.functions.len()],
            floor: 0,
            stops_below: 0,
            steps_allowed: 0,
            steps_left: 0,
            explorations: Vec::new(),
            branches_explored: 0,
            host_calls: Vec::new(),
            has_failed: false,
            is_dry: false,
        }
    }

    /// Starts a function without parameters, in place of any that is suspended.
    #[inline]
    pub fn call(&mut self, function: FunctionId, host: &mut dyn Host) -> Exit {
        self.unwind(0);
        match self.enter(function, &[], Register::DISCARD, 0) {
            Ok(()) => self.run(host),
            Err(fault) => Exit::Fault(fault),
        }
    }

    /// Runs a function while another is suspended. If it suspends too, it is given up.
    pub fn call_aside(&mut self, function: FunctionId, host: &mut dyn Host) -> Exit {
        let at = self.stack.at;
        self.floor = self.stack.frames.len();
        let exit = match self.enter(function, &[], Register::DISCARD, 0) {
            Ok(()) => self.run(host),
            Err(fault) => Exit::Fault(fault),
        };
        self.unwind(self.floor);
        (self.floor, self.stack.at) = (0, at);
        exit
    }

    /// Goes on after [`Exit::Suspended`], with the result of the host's function.
    #[inline]
    pub fn resume(&mut self, result: i64, host: &mut dyn Host) -> Exit {
        let at = self.stack.at as usize;
        if let Instruction::Host { to, .. } = self.program.code.instructions[at] {
            self.state.put(to, result);
        }
        self.stack.at += 1;
        self.stops_below = self.stack.frames.len();
        let exit = self.run(host);
        self.stops_below = 0;
        exit
    }

    /// Goes on after [`Exit::Passed`].
    pub fn go_on(&mut self, host: &mut dyn Host) -> Exit {
        self.run(host)
    }

    /// Whether the program has reported an error since it was last called or resumed.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// `None` if the value is known.
    #[inline]
    pub fn doubt(&self, value: i64) -> Option<Doubt<'p>> {
        if !is_unknown(value) {
            return None;
        }
        let unknown = self.state.unknowns.get(value);
        Some(Doubt {
            name: &self.program.names[unknown.name.index()],
            is_complete: matches!(unknown.form, Form::OneOf(_)),
            is_itself: unknown.form == Form::Itself,
            presumed: self.state.unknowns.guess(unknown.name.value()),
            values: match unknown.form {
                Form::OneOf(values) => values.into(),
                Form::Likely => vec![unknown.guess],
                Form::Itself | Form::Derived | Form::Shifted(..) => Vec::new(),
            },
        })
    }

    #[inline]
    fn run(&mut self, host: &mut dyn Host) -> Exit {
        self.has_failed = false;
        self.pay(host);
        let exit = loop {
            let done = match self.advance(host) {
                Pause::Exit(exit) => Some(exit),
                _ => self
                    .special(host)
                    .unwrap_or_else(|it| Some(Exit::Fault(it))),
            };
            if let Some(exit) = done {
                break exit;
            }
        };
        self.pay(host);
        exit
    }

    /// Executes instructions, with as many checks as are needed by now.
    #[inline(always)]
    fn advance(&mut self, host: &mut dyn Host) -> Pause {
        loop {
            let is_quick = self.explorations.is_empty() && self.state.memory.journal.is_none();
            match (is_quick, self.state.is_careful) {
                (false, _) => {}
                (true, false) => self.run_quickly::<false>(),
                (true, true) => self.run_quickly::<true>(),
            }
            let pause = match self.program.code.instructions[self.stack.at as usize] {
                _ if is_quick && self.steps_left <= 0 => Pause::Restart,
                Instruction::Host { .. } if is_quick => Pause::Special,
                Instruction::Return { value } if is_quick => {
                    self.steps_left -= 1;
                    self.leave(self.state.registers[value.index()])
                        .map_or(Pause::Restart, Pause::Exit)
                }
                _ => self.execute(is_quick),
            };
            if pause != Pause::Restart {
                return pause;
            }
            if let Err(fault) = self.take_steps(0, host) {
                return Pause::Exit(Exit::Fault(fault));
            }
        }
    }

    #[inline]
    fn special(&mut self, host: &mut dyn Host) -> Result<Option<Exit>, Fault> {
        let instruction = self.program.code.instructions[self.stack.at as usize];
        match instruction {
            Instruction::Host { function, .. } if function.effect == Effect::Suspends => {
                Ok(Some(Exit::Suspended(function.number)))
            }
            Instruction::Host { function, to, .. } => Ok(self.call_host(function, to, host)),
            Instruction::Report { report, .. } => self.report(report, host),
            _ => self.decide(host),
        }
    }

    fn call_host(&mut self, it: HostFunction, to: Register, host: &mut dyn Host) -> Option<Exit> {
        if it.effect == Effect::Halts {
            return Some(Exit::Halted(it.number));
        }
        let (mut arguments, count) = self.arguments();
        self.stack.at += 1;
        for argument in &mut arguments[..count] {
            let Some(doubt) = self.doubt(*argument) else {
                continue;
            };
            if it.effect != Effect::Reads {
                self.admit(doubt.name, Matter::Argument, doubt.settings(), host);
            }
            let Some(&likely) = doubt.values.first().filter(|_| it.effect != Effect::Reads) else {
                self.state.put(to, *argument);
                return None;
            };
            *argument = likely;
        }
        let Some(result) = host.call(it.number, &arguments[..count], &mut self.state) else {
            return Some(Exit::Stopped);
        };
        self.state.put(to, result);
        None
    }

    /// Those of the next instruction, which calls a native or the host.
    #[inline(always)]
    fn arguments(&self) -> ([i64; 4], usize) {
        let code = &self.program.code;
        let registers = &code.arguments[code.instructions[self.stack.at as usize].arguments()];
        let mut values = [0; 4];
        for (value, register) in values.iter_mut().zip(registers) {
            *value = self.state.registers[register.index()];
        }
        (values, registers.len().min(4))
    }

    /// Tells the host of a guess, unless an error has made it pointless.
    fn admit(&self, name: &UnknownName, matter: Matter, values: [i64; 2], host: &mut dyn Host) {
        let [taken, other] = values;
        if !self.has_failed {
            host.guess(Guess {
                name,
                matter,
                taken,
                other,
            });
        }
    }

    /// Goes to the innermost handler at or above this depth; false if there is none.
    fn catch(&mut self, lowest: usize) -> bool {
        for depth in (lowest.max(self.floor + 1)..self.stack.frames.len()).rev() {
            let after_call = self.stack.frames[depth].return_to as usize;
            if let Instruction::Catch { target } = self.program.code.instructions[after_call] {
                self.unwind(depth);
                self.stack.at = target;
                return true;
            }
        }
        false
    }

    fn take_steps(&mut self, steps: usize, host: &mut dyn Host) -> Result<(), Fault> {
        self.steps_left -= steps as i64;
        if self.steps_left <= 0 {
            // The program may have read on since it was last allowed any.
            self.pay(host);
        }
        (self.steps_left > 0).then_some(()).ok_or(Fault::Steps)
    }

    #[inline]
    fn pay(&mut self, host: &mut dyn Host) {
        let spent = (self.steps_allowed - self.steps_left) as usize;
        let allowed = host.spend(spent + std::mem::take(&mut self.state.memory.steps));
        self.steps_allowed = allowed.min(i32::MAX as usize) as i64;
        self.steps_left = self.steps_allowed;
    }
}

impl Doubt<'_> {
    /// The value of the name that was gone by, and another.
    pub fn settings(&self) -> [i64; 2] {
        [self.presumed, (self.presumed == 0).into()]
    }
}

impl Report {
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Error | Self::Stop | Self::Throw)
    }
}

/// Completes "the code …".
impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Steps | Self::Varies => write!(formatter, "takes too many steps"),
            Self::Depth => write!(formatter, "nests calls over {MAX_CALL_DEPTH} deep"),
            Self::Memory => {
                let limit = memory::MAX_BYTES >> 20;
                write!(formatter, "needs over {limit} MiB of memory")
            }
            Self::Outside => write!(formatter, "writes to memory that is not its own"),
            Self::Division => write!(formatter, "divides by zero"),
        }
    }
}
