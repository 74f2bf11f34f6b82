//! Starts and resumes the machine, and says what its stopping means for the scan.

use yaxx_c::{Exit, Fault, FunctionId, Host, Machine};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::Input;

use super::cursor::Cursor;
use super::filter::{Filter, Output};
use super::host::{ActionHost, Side, Stage};
use super::stream::Stream;
use super::{Phase, Scan, guesses};
use crate::code::{Outcome, Style};

impl<'a> Scan<'a> {
    /// Runs what the program does before it first calls `yylex`. The text begins at `start`.
    pub(super) fn set_up(&mut self, input: &mut Input, start: usize) {
        let code = &self.scanner.code;
        self.phase = Phase::Running;
        if code.style == Style::HandWritten || code.fill.is_some() {
            while input.fill() {}
            self.side.stream = Stream::new(input.bytes(), start);
        }
        self.cursor.start_at(start);
        for &setup in &code.setups {
            let place = self.side.stream.place.clone();
            self.side.stage = Stage::SettingUp;
            let exit = self.drive(input, |machine, host| machine.call(setup, host));
            if matches!(exit, Exit::Halted(_)) && self.is_ready_to_read(input) {
                break;
            }
            let mut stream = std::mem::take(&mut self.side.stream);
            stream.place = place;
            (self.machine, self.cursor) = (Machine::new(&code.program), Cursor::new());
            self.side = Side::default();
            self.side.stream = stream;
            self.cursor.start_at(start);
        }
        self.side.stage = Stage::Scanning;
        self.machine.state.take_look();
        // The hint `input` is not needed if the program has read its input by itself.
        let is_needed = code.style != Style::HandWritten || !self.side.stream.has_been_read();
        if let Some(begin) = code.begin.filter(|_| is_needed) {
            self.run_aside(begin, input);
        }
        self.pass_on_reports(None);
        if code.fill.is_some() {
            self.filter = Some(Box::new(Filter::new()));
            self.side.output = Output::new(start);
            self.cursor.start_at(0);
        }
    }

    /// A hand-written scanner may need to be told of a file, which not each way to `yyparse` does.
    fn is_ready_to_read(&mut self, input: &mut Input) -> bool {
        let code = &self.scanner.code;
        code.style != Style::HandWritten
            || code.begin.is_some()
            || self.try_out(|this| {
                this.drive(input, |machine, host| machine.call(code.next, host));
                this.side.stream.has_been_read()
            })
    }

    /// Runs a function that is not the scanner's, perhaps while that waits for a match.
    pub(super) fn run_aside(&mut self, function: FunctionId, input: &mut Input) {
        self.is_fresh = false;
        let exit = match self.drive(input, |machine, host| machine.call_aside(function, host)) {
            Exit::Suspended(_) => {
                self.report(None, guesses::tokens_read_aside());
                Exit::Returned(0)
            }
            // It works on values that are not computed, so the fault may well be ours.
            Exit::Fault(fault) if self.side.action_steps.is_some() => {
                self.report(None, guesses::action_given_up(fault));
                self.given_up.push(function);
                Exit::Returned(0)
            }
            Exit::Halted(_) | Exit::Returned(_) | Exit::Quit => Exit::Returned(0),
            other => other,
        };
        if self.outcome(exit, None, input) == Outcome::Abort {
            self.phase = Phase::Aborted;
        }
    }

    /// Lets the machine run, with the start condition and the line as they now are.
    #[inline]
    pub(super) fn drive(
        &mut self,
        input: &mut Input,
        run: impl FnOnce(&mut Machine<'a>, &mut dyn Host) -> Exit,
    ) -> Exit {
        let variable = self.scanner.code.variables.condition;
        let (scanner, cursor, side) = (self.scanner, &mut self.cursor, &mut self.side);
        let mut host = ActionHost {
            scanner,
            cursor,
            side,
            input,
            reads_past_end: 0,
        };
        host.count_lines(&mut self.machine.state);
        let before = host.cursor.condition.into();
        self.machine.state.set(variable, before);
        let exit = run(&mut self.machine, &mut host);
        let after = self.machine.state.get(variable);
        match after == before || variable == yaxx_c::Variable::Unused {
            true => exit,
            false => self.begin(after, exit),
        }
    }

    fn begin(&mut self, mut condition: i64, exit: Exit) -> Exit {
        if let Some(doubt) = self.machine.doubt(condition) {
            condition = doubt.values.first().copied().unwrap_or(0);
            self.side.report(guesses::of_condition(&doubt));
        }
        if (0..self.scanner.conditions.len() as i64).contains(&condition) {
            self.cursor.condition = condition as u32;
            return exit;
        }
        self.side.report(Diagnostic::trouble(format!(
            "the scanner has no start condition {condition}"
        )));
        Exit::Stopped
    }

    /// Runs code only to see what it would do. It is then as if it had not run.
    pub(super) fn try_out<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> T {
        let checkpoint = self.machine.begin_trial();
        let stage = std::mem::replace(&mut self.side.stage, Stage::Trying);
        let kept = (
            self.cursor.condition,
            self.side.lines,
            self.side.stream.place.clone(),
            self.side.stream.view.clone(),
        );
        let result = attempt(self);
        (
            self.cursor.condition,
            self.side.lines,
            self.side.stream.place,
            self.side.stream.view,
        ) = kept;
        self.side.stage = stage;
        self.machine.end_trial(checkpoint);
        result
    }

    #[inline]
    pub(super) fn outcome(&mut self, exit: Exit, rule: Option<u32>, input: &Input) -> Outcome {
        let outcome = match exit {
            Exit::Suspended(_) if std::mem::take(&mut self.side.has_rejected) => Outcome::Reject,
            Exit::Suspended(_) => Outcome::Continue,
            Exit::Returned(value) | Exit::Passed(value) => match self.machine.doubt(value) {
                None => Outcome::Return(value),
                Some(doubt) => self.choose_token(
                    &doubt,
                    self.cursor.is_at_end(input.bytes()) && self.cursor.text_span().is_empty(),
                ),
            },
            Exit::Quit | Exit::Halted(_) => {
                self.side.has_quit = true;
                Outcome::Return(0)
            }
            Exit::Stopped => Outcome::Abort,
            Exit::Fault(fault) => {
                self.side.report(match fault {
                    Fault::Steps => self.cursor.budget.refusal(),
                    _ => Diagnostic::trouble(format!("the scanner's code {fault}")),
                });
                Outcome::Abort
            }
        };
        if !self.side.reports.is_empty() {
            self.pass_on_reports(rule);
        }
        outcome
    }

    fn pass_on_reports(&mut self, rule: Option<u32>) {
        for diagnostic in std::mem::take(&mut self.side.reports) {
            self.report(rule, diagnostic);
        }
    }

    pub(super) fn report(&mut self, rule: Option<u32>, diagnostic: Diagnostic) {
        (self.reports).add(self.scanner, rule, self.cursor.text_span(), diagnostic);
    }
}
