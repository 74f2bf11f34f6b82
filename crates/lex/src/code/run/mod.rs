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

use memory::Memory;
use yaxx_text::diagnostic::Diagnostic;

use super::Program;
use super::graph::{Branch, Code, Doubt, END, Node, NodeId, YYLENG, YYTEXT};
use super::host::{Host, Outcome};
use super::value::{TEXT, Value, View};

/// Items of a list that are looked through for the price of one step.
const ITEMS_PER_STEP: usize = 4;

/// The variables of one run of a scanner.
pub struct Machine<'p> {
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
    /// Those not yet paid to the host, and how many it has allowed.
    steps: Cell<usize>,
    step_limit: usize,
    /// Of the expressions and calls now being evaluated.
    depth: usize,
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
    /// It waits for text that will never come.
    EndOfInput,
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
            step_limit: host.spend(0),
            host,
            steps: Cell::new(0),
            depth: 0,
            reads_past_end: 0,
            owns_text: false,
            has_failed: false,
        };
        let outcome = run.parts([setup, hook, body]);
        run.pay();
        outcome
    }
}

impl Run<'_> {
    fn parts(&mut self, parts: [NodeId; 3]) -> Outcome {
        for part in parts.into_iter().filter(|&part| part != END) {
            match self.statements(part) {
                Ok(Outcome::Continue) => {}
                Ok(outcome) => return outcome,
                Err(stop) => return self.stopped(stop),
            }
        }
        Outcome::Continue
    }

    fn statements(&mut self, mut id: NodeId) -> Result<Outcome, Stop> {
        loop {
            self.take_steps(1)?;
            id = match &self.code.nodes[id] {
                Node::End => return Ok(Outcome::Continue),
                Node::Reject => return Ok(Outcome::Reject),
                Node::Goto(next) => *next,
                Node::Do(expr, next) => {
                    self.value(expr)?;
                    *next
                }
                Node::Branch(branch) => match self.value(&branch.value)? {
                    Value::Int(value) => {
                        self.spend(branch.cases.len() / ITEMS_PER_STEP);
                        branch.target(value)
                    }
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
        self.steps.set(self.steps.get() + steps);
    }

    /// Spends, and stops the action if that was too much.
    #[inline]
    fn take_steps(&mut self, steps: usize) -> Result<(), Stop> {
        self.spend(steps);
        if self.steps.get() > self.step_limit {
            self.ask_for_steps()?;
        }
        Ok(())
    }

    /// The action may have read on since it was last allowed any.
    #[cold]
    fn ask_for_steps(&mut self) -> Result<(), Stop> {
        self.pay();
        if self.step_limit == 0 {
            Err(Stop::Steps)
        } else {
            Ok(())
        }
    }

    fn pay(&mut self) {
        self.step_limit = self
            .host
            .spend(self.steps.take() + self.state.memory.take_steps());
    }

    fn in_doubt(&mut self, branch: &Branch, value: Value) -> NodeId {
        match branch.doubt {
            Doubt::Take { at_end, .. } if self.host.text().is_empty() => at_end,
            Doubt::Take { within, .. } => within,
            Doubt::Warn(way) => {
                self.warn_of(value, "which way this action goes");
                self.spend(branch.cases.len() / ITEMS_PER_STEP);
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
        let refusal = match stop {
            Stop::Quit => return Outcome::Return(0),
            Stop::Abort => return Outcome::Abort,
            Stop::EndOfInput => {
                Diagnostic::error("the input ended while the scanner was still reading this")
            }
            Stop::Steps => self.host.refusal(),
            Stop::Depth => Diagnostic::trouble(format!(
                "this action nests calls and expressions over {} deep",
                evaluate::MAX_DEPTH
            )),
            Stop::Memory => Diagnostic::trouble(format!(
                "this action needs over {} MiB of memory",
                memory::MAX_BYTES >> 20
            )),
        };
        self.host.report(refusal);
        Outcome::Abort
    }
}
