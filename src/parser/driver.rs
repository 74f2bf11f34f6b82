//! The loop of one parse, and the order in which strategies are tried.
//!
//! Where the tables give one action, the driver takes it. Where they give several it asks `glr`,
//! and where they give none, the strategies in [`Driver::dead_end`]. A strategy looks at the
//! machine through a view and returns a plan; only the driver changes the machine.

use std::io;
use std::ops::Range;

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::Input;
use yaxx_yacc::automaton::Action;
use yaxx_yacc::grammar::{RuleId, SymbolId};

use super::budget::{CycleWatch, max_log_length};
use super::conditionals::{self, Conditionals, Proof, Suspect};
use super::definition::Parser;
use super::endings::Endings;
use super::glr::{self, Glr};
use super::guesses::Guesses;
use super::machine::{Finished, Machine, View};
use super::may_be::{self, MayBe};
use super::messages;
use super::observer::{Event, Observer};
use super::recovery::{Edit, Recovery, Then};
use super::reporter::Reporter;
use super::streaming::{Sink, Stream};
use super::tokens::{LexemePos, TokenBuffer, TokenSource};
use super::trial::Move;
#[cfg(any(test, feature = "cli"))]
use crate::tree::{Shape, Tree};

pub(crate) struct Driver<'a> {
    machine: Machine<'a>,
    glr: Glr,
    may_be: MayBe,
    conditionals: Conditionals,
    recovery: Recovery,
    endings: Endings,
    guesses: Guesses,
    /// Whether to go on after a syntax error.
    recover: bool,
    /// For a fragment of code, the lexeme before which other readings are tried.
    fragment: Option<LexemePos>,
    stream: Option<Stream<'a>>,
    reporter: Reporter<'a>,
    cycles: CycleWatch,
}

/// Why a parse stops; the diagnostics say the rest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Halt {
    Accepted,
    Failed,
}

impl<'a> Driver<'a> {
    pub fn new(
        parser: &'a Parser,
        input: Input<'a>,
        source: &'a mut dyn TokenSource,
        recover: bool,
    ) -> Self {
        Self::of(
            Machine::new(parser, TokenBuffer::new(input, source, parser)),
            recover,
        )
    }

    /// Goes as far as it can with no error reported or mended, and says whether the input was
    /// accepted. Other readings are tried only at a dead end before `rereads_until`.
    pub(super) fn run_fragment(
        machine: Machine<'a>,
        rereads_until: Option<LexemePos>,
    ) -> (Machine<'a>, bool) {
        let mut driver = Self::of(machine, false);
        driver.fragment = Some(rereads_until.unwrap_or(LexemePos::START));
        let is_accepted = driver.drive() == Halt::Accepted;
        (driver.machine, is_accepted)
    }

    fn of(machine: Machine<'a>, recover: bool) -> Self {
        let guess = machine.parser().guess.clone();
        Self {
            guesses: Guesses::new(&machine),
            machine,
            glr: Glr::default(),
            may_be: MayBe::default(),
            conditionals: Conditionals::default(),
            recovery: Recovery::default(),
            endings: Endings::default(),
            recover,
            stream: None,
            reporter: Reporter::new(recover, guess),
            fragment: None,
            cycles: CycleWatch::default(),
        }
    }

    /// Hands finished parts of the flat tree to `sink` as the parse goes, if the grammar allows.
    pub fn stream_to(&mut self, sink: Sink<'a>) {
        self.stream = Stream::new(self.machine.parser(), sink);
    }

    /// Takes every action singly, and records it.
    pub fn report_to(&mut self, observer: &'a mut Observer) {
        self.machine.report_to(observer);
    }

    /// The tree without the code in its skipped text; `None` if an error stopped the parse.
    #[cfg(any(test, feature = "cli"))]
    pub fn run(self, file: &'a str, shape: Shape) -> io::Result<(Option<Tree>, Vec<Diagnostic>)> {
        let parser = self.machine.parser();
        let (finished, diagnostics) = self.finish(file)?;
        Ok((
            finished.map(|it| it.into_tree(parser, shape, Vec::new())),
            diagnostics,
        ))
    }

    /// The parse, or what is left of it after streaming; `None` if an error stopped it.
    pub fn finish(mut self, file: &'a str) -> io::Result<(Option<Finished>, Vec<Diagnostic>)> {
        self.reporter.name_file(file);
        let is_accepted = self.drive() == Halt::Accepted;
        if is_accepted {
            self.machine.observe(Event::Accept);
        }
        self.conclude_guesses(is_accepted);
        let has_tree = self.locate_diagnostics() && is_accepted;
        let finished = self.machine.finish()?;
        Ok((has_tree.then_some(finished), self.reporter.into_located()))
    }

    fn drive(&mut self) -> Halt {
        loop {
            if let Err(halt) = self.act().and_then(|()| self.check_limits()) {
                return halt;
            }
        }
    }

    /// Takes one action of the tables, or many by the fast path.
    fn act(&mut self) -> Result<(), Halt> {
        let (parser, state) = (self.machine.parser(), self.machine.state());
        let token = match self.machine.tokens().scanned_token(self.machine.cursor()) {
            Some(token) => token,
            None => {
                // As in Bison, so that an action can steer the scanner before it goes on.
                if let Some(rule) = parser.only_reduction(state) {
                    self.reduce(rule);
                    return Ok(());
                }
                self.flush()?;
                self.machine.next_token()
            }
        };
        let machine = &mut self.machine;
        machine.budget().spend_on_pass(token - machine.cursor());
        let symbol = machine.reading(token);
        if !parser.tables.rivals(state, symbol).is_empty() {
            return self.conflict();
        }
        match parser.action(state, symbol) {
            Action::Shift(target) if symbol == SymbolId::END || machine.is_observed() => {
                machine.shift(symbol, target)
            }
            Action::Shift(_) => machine.shift_and_run(token, symbol),
            Action::Reduce(rule)
                if parser.actions.of(rule).accepts
                    && self.endings.hides_dead_end(machine, token) =>
            {
                self.note_dead_end();
                self.get_past();
            }
            Action::Reduce(rule) => _ = self.reduce(rule),
            Action::Accept => return Err(Halt::Accepted),
            Action::Error => return self.dead_end(),
        }
        Ok(())
    }

    /// Whether the rule's action has ended the input.
    #[inline]
    fn reduce(&mut self, rule: RuleId) -> bool {
        self.machine.reduce(rule);
        self.machine.parser().actions.of(rule).accepts && self.end_input(rule)
    }

    /// No action takes the next token.
    #[cold]
    fn dead_end(&mut self) -> Result<(), Halt> {
        if let Some(rereads_until) = self.fragment {
            if self.machine.next_token() < rereads_until && self.reread() {
                return Ok(());
            }
            self.machine.reduce_by_default();
            return Err(Halt::Failed);
        }
        if self.endings.has_accepted() {
            self.recovery.complete_rules();
            return self.apply_recovery();
        }
        self.note_dead_end();
        if self.machine.recovery_is_spent() {
            return self.give_up();
        }
        if self.get_past() {
            return Ok(());
        }
        self.conclude_guesses(false);
        let is_refused = self.reduce_refusing_rule();
        if !is_refused {
            self.report_error();
        }
        match (self.recover, is_refused) {
            (false, _) => return Err(Halt::Failed),
            (true, false) => self.apply_recovery()?,
            (true, true) => self.machine.commit(),
        }
        self.guesses.resume(&self.machine);
        Ok(())
    }

    fn note_dead_end(&mut self) {
        self.machine.observe(Event::DeadEnd);
        self.cycles = CycleWatch::default();
    }

    /// Tries the strategies that need no error to be reported, in this order. Conditionals get a
    /// first try before `may-be`, which could make false sense of two branches.
    fn get_past(&mut self) -> bool {
        self.leave_out_branches(Proof::FirstReadings)
            || self.reread()
            || self.leave_out_branches(Proof::AnyReadings)
    }
}

/// Applying the plans of each strategy.
impl Driver<'_> {
    #[inline(never)]
    fn conflict(&mut self) -> Result<(), Halt> {
        match self.glr.plan(&mut View::of(&mut self.machine)) {
            glr::Plan::Continue(moves) => {
                self.make_moves(&moves);
                Ok(())
            }
            glr::Plan::Accept(moves) => match self.make_moves(&moves) {
                true => Err(Halt::Accepted),
                false => Ok(()),
            },
            glr::Plan::DeadEnd(moves) => match self.make_moves(&moves) {
                true => self.dead_end(),
                false => Ok(()),
            },
            glr::Plan::Fail(problem) => {
                self.reporter.add(problem);
                Err(Halt::Failed)
            }
        }
    }

    /// Whether other readings get past the next token. If not, the machine stands just after the
    /// last shift, since default reductions may have hidden tokens that would have been taken.
    fn reread(&mut self) -> bool {
        if !self.machine.has_other_readings() {
            self.machine.rewind(0);
            return false;
        }
        let mut plan = self.may_be.start(&mut View::of(&mut self.machine));
        let (moves, is_cured) = loop {
            let undone = match plan {
                may_be::Plan::Rewind(tokens) => self.machine.rewind(tokens),
                may_be::Plan::Reread(moves) => break (moves, true),
                may_be::Plan::Return(moves) => break (moves, false),
            };
            plan = self.may_be.search(&mut View::of(&mut self.machine), undone);
        };
        !self.make_moves(&moves) || is_cured
    }

    /// Whether the dead end is due to branches of a conditional, which are then inactive.
    fn leave_out_branches(&mut self, proof: Proof) -> bool {
        for suspect in conditionals::suspects(&mut View::of(&mut self.machine), proof) {
            let blamed = suspect.blame(|hidden| self.passes_without(&suspect, hidden));
            if blamed.is_empty() {
                continue;
            }
            for branch in suspect.plan(&mut View::of(&mut self.machine), blamed) {
                self.recovery.end_quiet_at(branch.start);
                self.machine.deactivate(branch);
            }
            return true;
        }
        false
    }

    /// Goes back for an experiment, and returns to the dead end.
    fn passes_without(&mut self, suspect: &Suspect, hidden: Range<LexemePos>) -> bool {
        let experiment = suspect.experiment(&mut View::of(&mut self.machine), hidden);
        let undone = self.machine.rewind(experiment.rewind);
        let view = &mut View::of(&mut self.machine);
        let (passes, way_back) = self.conditionals.run(view, experiment, &undone);
        self.make_moves(&way_back);
        passes
    }

    /// Whether the dead end is a rule whose action refuses the input. It is then reduced after all,
    /// so that recovery keeps it in the tree.
    fn reduce_refusing_rule(&mut self) -> bool {
        let token = self.machine.next_token();
        let reductions = self
            .endings
            .refusal(&self.machine, self.machine.reading(token));
        let Some(reductions @ [.., refusing]) = reductions.as_deref() else {
            return false;
        };
        reductions
            .iter()
            .for_each(|&rule| self.machine.reduce(rule));
        self.machine.observe(Event::Error);
        self.machine.budget().book_recovery();
        if !self.recovery.is_quiet_at(token) {
            self.reporter.refusal(&self.machine, *refusing);
        }
        true
    }

    /// For a rule whose action accepts. False if the input has been ended before.
    #[cold]
    fn end_input(&mut self, rule: RuleId) -> bool {
        if !self.endings.accept() {
            return false;
        }
        self.reporter
            .add_from_scanner(self.machine.take_scanner_diagnostics());
        if let Some(unread) = self.machine.end_input() {
            self.reporter.unread(&self.machine, rule, unread);
        }
        true
    }

    /// To be called once the readings of the tokens so far are final.
    fn conclude_guesses(&mut self, is_accepted: bool) {
        if let Some(warning) = self.guesses.conclude(&self.machine, is_accepted) {
            self.reporter.add(warning);
        }
    }

    fn report_error(&mut self) {
        let token = self.machine.next_token();
        self.machine.observe(Event::Error);
        let is_quiet = self.recovery.is_quiet_at(token);
        let expected = self.recovery.begin(&self.machine);
        if !is_quiet {
            self.reporter
                .add_from_scanner(self.machine.take_scanner_diagnostics());
            self.reporter.syntax_error(&self.machine, token, expected);
        }
    }

    /// Errors have taken all the steps that they may.
    fn give_up(&mut self) -> Result<(), Halt> {
        if !self.recover {
            return Err(self.fail(messages::out_of_steps()));
        }
        self.conclude_guesses(false);
        self.recovery.give_up();
        self.apply_recovery()
    }

    fn apply_recovery(&mut self) -> Result<(), Halt> {
        loop {
            let plan = self.recovery.next_plan(&mut View::of(&mut self.machine));
            plan.edits.into_iter().for_each(|edit| self.make_edit(edit));
            if let Some(problem) = plan.problem {
                self.reporter.add(problem);
            }
            match plan.then {
                Then::AskAgain => {}
                Then::CheckLimits => self.check_limits()?,
                Then::Resume => return Ok(()),
                Then::Accept => return Err(Halt::Accepted),
                Then::Fail => return Err(Halt::Failed),
            }
        }
    }

    fn make_edit(&mut self, edit: Edit) {
        let machine = &mut self.machine;
        match edit {
            Edit::ReduceByDefault => machine.reduce_by_default(),
            Edit::Rewind { tokens } => drop(machine.rewind(tokens)),
            Edit::Discard { frames, tokens } => machine.discard(frames, tokens),
            Edit::ShiftError {
                frames,
                tokens,
                target,
            } => machine.shift_error(frames, tokens, target),
            Edit::Assume(token) => machine.assume(token),
            Edit::Complete { rule, dot } => machine.complete(rule, dot),
            Edit::Commit => machine.commit(),
        }
    }

    /// False if an action ends the input on the way, so that the later moves do not apply.
    fn make_moves(&mut self, moves: &[Move]) -> bool {
        for &chosen in moves {
            match chosen {
                Move::Shift { reading, target } => self.machine.shift_as(reading, target),
                Move::Reduce { rule, ambiguous } => {
                    let has_ended = self.reduce(rule);
                    if ambiguous > 0 {
                        self.reporter
                            .ambiguity(&self.machine, rule, ambiguous.into());
                    }
                    if has_ended {
                        return false;
                    }
                }
            }
        }
        true
    }

    /// Hands a part of the tree to the sink if one is due.
    fn flush(&mut self) -> Result<(), Halt> {
        let due = self
            .stream
            .as_mut()
            .and_then(|stream| stream.plan(&self.machine));
        let Some(prefix) = due else {
            return Ok(());
        };
        let end = self.machine.end_of(prefix);
        if self.machine.tokens().has_skipped_code_before(end) {
            // It is parsed last, with the names of the whole file.
            self.stream = None;
            return Ok(());
        }
        if let Some(warning) = self.guesses.before_discarding(&self.machine, end) {
            self.reporter.add(warning);
        }
        let goes_on = self.locate_diagnostics()
            && self.machine.discard_prefix(prefix, |part| {
                self.stream
                    .as_mut()
                    .is_some_and(|stream| stream.write(part))
            });
        goes_on.then_some(()).ok_or(Halt::Failed)
    }
}

/// Ending a parse.
impl Driver<'_> {
    /// Books the steps since the last booking as searching, and ends a parse that is past a limit.
    #[inline(always)]
    fn check_limits(&mut self) -> Result<(), Halt> {
        let machine = &mut self.machine;
        let length = machine.stack().log_length();
        if self
            .cycles
            .sees_cycle(length, machine.parser().grammar.symbols.len())
            || length as usize > max_log_length(machine.tokens().bytes_at_hand())
        {
            return Err(self.fail(messages::no_progress()));
        }
        machine.budget().book_search();
        if machine.search_steps_left() == 0 {
            return Err(self.fail(messages::out_of_steps()));
        }
        Ok(())
    }

    /// Reports a problem at the next token.
    #[cold]
    fn fail(&mut self, problem: Diagnostic) -> Halt {
        let token = self.machine.next_token();
        self.reporter
            .add(problem.at(self.machine.tokens().span(token)));
        Halt::Failed
    }

    /// To be called before text is let go of. False if a diagnostic ends the parse.
    fn locate_diagnostics(&mut self) -> bool {
        self.reporter
            .add_from_scanner(self.machine.take_scanner_diagnostics());
        let causes = &self.machine.parser().hints.likely_causes;
        self.reporter.locate(self.machine.tokens(), causes)
    }
}
