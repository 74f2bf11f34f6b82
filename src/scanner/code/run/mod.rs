//! Runs what slicing has left of a scanner's code.

mod access;
mod containers;
mod evaluate;
mod format;
mod library;
mod memory;
mod messages;
mod scanner;

use std::cell::Cell;

use super::Program;
use super::graph::{Branch, Code, Doubt, END, Node, NodeId, YYLENG, YYTEXT};
use super::host::{Host, Outcome};
use super::value::{TEXT, Value, View};
use memory::Memory;

/// Operations that an action may take without reading further, besides those for its text.
const MAX_STEPS: u64 = 10_000_000;
const MAX_STEPS_PER_BYTE: u64 = 1_000;

/// The variables of one run of a scanner.
pub(crate) struct Machine<'p> {
    code: &'p Code,
    state: State,
    is_set_up: bool,
    is_entered: bool,
}

struct State {
    memory: Memory,
    /// Arguments being gathered, and the locals that a recursive call has put aside.
    stack: Vec<Value>,
    /// By function.
    is_running: Vec<bool>,
    /// By name: each doubt is told once.
    is_told: Vec<bool>,
}

/// One action as it runs.
struct Run<'a> {
    code: &'a Code,
    state: &'a mut State,
    host: &'a mut dyn Host,
    steps: Cell<u64>,
    step_limit: u64,
    /// Of the expressions and calls now being evaluated.
    depth: usize,
    /// Bytes read less bytes put back, and the most that this has been.
    advance: i64,
    furthest: i64,
    reads_past_end: u64,
    /// Whether the action has written to `yytext`, and so sees its own copy.
    owns_text: bool,
    has_failed: bool,
}

/// Why an action ends before its time.
#[derive(Clone, Copy, Debug)]
enum Stop {
    Quit,
    /// It has reported why.
    Abort,
    Steps,
    Depth,
    Memory,
}

impl<'p> Machine<'p> {
    pub fn new(program: &'p Program) -> Self {
        let code = &program.code;
        let state = State {
            memory: Memory::new(
                code.variables
                    .iter()
                    .map(|variable| variable.initial)
                    .collect(),
            ),
            stack: Vec::new(),
            is_running: vec![false; code.functions.len()],
            is_told: vec![false; code.names.len()],
        };
        Self {
            code,
            state,
            is_set_up: false,
            is_entered: false,
        }
    }

    /// Runs what precedes the first rule, as each call of `yylex` does.
    pub fn enter(&mut self, host: &mut dyn Host) -> Outcome {
        let is_first = !std::mem::replace(&mut self.is_entered, true);
        self.start(
            if is_first { self.code.user_init } else { END },
            self.code.entry,
            host,
        )
    }

    pub fn run(&mut self, action: usize, host: &mut dyn Host) -> Outcome {
        // An `<<EOF>>` rule has no text, and Flex runs no `YY_USER_ACTION` for it.
        let has_hook = self.code.user_action != END && !host.text().is_empty();
        self.start(
            if has_hook { self.code.user_action } else { END },
            self.code.actions[action],
            host,
        )
    }

    pub fn run_parser_action(&mut self, index: usize, host: &mut dyn Host) {
        self.start(END, self.code.parser_actions[index], host);
    }

    fn start(&mut self, hook: NodeId, body: NodeId, host: &mut dyn Host) -> Outcome {
        let setup = if std::mem::replace(&mut self.is_set_up, true) {
            END
        } else {
            self.code.setup
        };
        let length = host.text().len();
        let memory = &mut self.state.memory;
        memory.collect_garbage();
        memory.variables[YYTEXT] = Value::pointer(TEXT, 0, View::Chars);
        memory.variables[YYLENG] = Value::Int(length as i64);
        let mut run = Run {
            code: self.code,
            state: &mut self.state,
            host,
            steps: Cell::new(0),
            step_limit: MAX_STEPS + MAX_STEPS_PER_BYTE * length as u64,
            depth: 0,
            advance: 0,
            furthest: 0,
            reads_past_end: 0,
            owns_text: false,
            has_failed: false,
        };
        for part in [setup, hook, body].into_iter().filter(|&part| part != END) {
            match run.statements(part) {
                Ok(Outcome::Continue) => {}
                Ok(outcome) => return outcome,
                Err(stop) => return run.stopped(stop),
            }
        }
        Outcome::Continue
    }
}

impl Run<'_> {
    fn statements(&mut self, mut id: NodeId) -> Result<Outcome, Stop> {
        loop {
            self.spend(1);
            if self.steps.get() > self.step_limit {
                return Err(Stop::Steps);
            }
            id = match &self.code.nodes[id] {
                Node::End => return Ok(Outcome::Continue),
                Node::Reject => return Ok(Outcome::Reject),
                Node::Goto(next) => *next,
                Node::Do(expr, next) => {
                    self.value(expr)?;
                    *next
                }
                Node::Branch(branch) => match self.value(&branch.value)? {
                    Value::Int(value) => branch.target(value),
                    value if value.holds().is_some() => branch.otherwise,
                    value => self.in_doubt(branch, value),
                },
                Node::Return(expr) => {
                    let value = self.value(expr)?;
                    return Ok(self.token(value));
                }
            };
        }
    }

    #[inline]
    fn spend(&self, steps: usize) {
        self.steps.set(self.steps.get() + steps as u64);
    }

    fn in_doubt(&mut self, branch: &Branch, value: Value) -> NodeId {
        match branch.doubt {
            Doubt::Take { at_end, .. } if self.host.text().is_empty() => at_end,
            Doubt::Take { within, .. } => within,
            Doubt::Warn(way) => {
                self.warn_of(value, "which way this action goes");
                way.unwrap_or_else(|| branch.target(value.guess()))
            }
        }
    }

    fn token(&mut self, value: Value) -> Outcome {
        match value {
            // A negative `char` would end the input; as a byte it is refused where it stands.
            Value::Int(code @ -128..0) if self.host.text().first() == Some(&(code as u8)) => {
                Outcome::Return(code & 0xff)
            }
            Value::Int(code) => Outcome::Return(code),
            // `return error(…)`.
            _ if self.has_failed => Outcome::Continue,
            _ => {
                self.refuse_unknown_token(value);
                Outcome::Abort
            }
        }
    }

    fn stopped(&mut self, stop: Stop) -> Outcome {
        self.state.stack.clear();
        self.state.is_running.fill(false);
        let limit = match stop {
            Stop::Quit => return Outcome::Return(0),
            Stop::Abort => return Outcome::Abort,
            Stop::Steps => format!("took {} steps without reading further", self.step_limit),
            Stop::Depth => format!(
                "nests calls and expressions over {} deep",
                evaluate::MAX_DEPTH
            ),
            Stop::Memory => format!("needs over {} MiB of memory", memory::MAX_BYTES >> 20),
        };
        self.refuse_at_limit(&limit);
        Outcome::Abort
    }
}
