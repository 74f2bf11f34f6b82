//! Runs a scanner over an input.
//!
//! Most text goes through `plain`, which only knows rules that return a token or skip white
//! space. The rest is taken one match at a time: `matcher` finds it, its action moves the
//! `cursor`, and `grouping` decides which lexeme it belongs to. All that is paid from a `budget`.

mod budget;
mod cursor;
mod end;
mod grouping;
mod matcher;
mod plain;
mod reports;
mod writer;

use std::collections::VecDeque;

pub use budget::MAX_STALLED_MATCHES;
use budget::{STEPS_PER_BYTE_READ, STEPS_PER_REJECT};
use cursor::{Cursor, Mark};
use grouping::{MatchGrouping, Matched};
use matcher::{Match, Matcher};
use plain::PlainScan;
use reports::Reports;
pub use writer::Writer;
use writer::character_end;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::{Input, Kind, Lexemes};

use super::code::{Host, Machine, Outcome};
use super::{Scanner, UNDEFINED, token_for};

/// One run of a [`Scanner`] over one input.
pub struct Scan<'a> {
    scanner: &'a Scanner,
    machine: Machine<'a>,
    cursor: Cursor,
    matcher: Matcher,
    plain: PlainScan,
    grouping: MatchGrouping<'a>,
    phase: Phase,
    /// The next match is the first of a call of `yylex`.
    is_entering: bool,
    /// The condition in which `yytext` began, which `yymore` may have been several matches ago.
    text_condition: u32,
    /// What `<<EOF>>` rules have done that is not yet written.
    end_steps: VecDeque<(Matched, Outcome)>,
    origins: Option<Vec<Origin>>,
    reports: Reports,
}

/// Where a token came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// `None` for the code before the first rule.
    pub rule: Option<u32>,
    pub condition: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Unstarted,
    Running,
    /// An action gave up; what is left of the input is an error.
    Aborted,
    Ended,
}

impl<'a> Scan<'a> {
    pub(super) fn new(scanner: &'a Scanner) -> Self {
        Self {
            scanner,
            machine: Machine::new(&scanner.program),
            cursor: Cursor::new(scanner.conditions.len()),
            matcher: Matcher::default(),
            plain: PlainScan::new(),
            grouping: MatchGrouping::new(scanner),
            phase: Phase::Unstarted,
            is_entering: true,
            text_condition: 0,
            end_steps: VecDeque::new(),
            origins: None,
            reports: Reports::default(),
        }
    }

    /// Appends lexemes up to and including the `tokens`th token, or the final [`Kind::END`].
    pub fn run(&mut self, input: &mut Input, out: &mut Lexemes, tokens: usize) {
        let mut out = Writer::new(out, tokens);
        if self.phase == Phase::Unstarted {
            self.cursor.start_at(out.end());
            self.phase = Phase::Running;
        }
        let has_entry_code = self.scanner.program.has_entry_code();
        let may_run_plain = !has_entry_code && self.origins.is_none();
        while out.wanted_tokens > 0 && self.phase == Phase::Running {
            if let Some((matched, outcome)) = self.end_steps.pop_front() {
                self.conclude(matched, outcome, input, &mut out);
            } else if has_entry_code && std::mem::take(&mut self.is_entering) {
                self.enter(input, &mut out);
            } else {
                let mut found = None;
                if may_run_plain && self.is_between_lexemes(&out) {
                    found = self
                        .plain
                        .run(self.scanner, &mut self.cursor, input.bytes(), &mut out);
                }
                if out.wanted_tokens > 0 {
                    self.take_match(found, input, &mut out);
                }
            }
        }
        if self.phase == Phase::Aborted && out.wanted_tokens > 0 {
            self.finish(Kind::ERROR, input, &mut out);
        }
    }

    /// To be called before the input drops these first bytes, all of them in lexemes.
    pub fn rebase(&mut self, discarded: &[u8]) {
        let count = self.cursor.rebase(discarded);
        self.grouping.rebase(count);
        self.matcher.rebase(count);
        for (matched, _) in &mut self.end_steps {
            matched.start = matched.start.saturating_sub(count);
            matched.end = matched.end.saturating_sub(count);
        }
    }

    /// Runs the chosen statements of one of `ScannerOptions::parser_actions`.
    pub fn run_parser_action(&mut self, index: usize, input: &mut Input) {
        if self.phase == Phase::Aborted {
            return;
        }
        self.cursor.protect_text();
        (self.machine).run_parser_action(index, &mut self.cursor.host(input));
        let outcome = self.collect_reports(None, Outcome::Continue);
        if outcome == Outcome::Abort && self.phase == Phase::Running {
            self.phase = Phase::Aborted;
        }
    }

    /// Their spans are places in the input, as it was when they arose.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.reports.diagnostics)
    }

    fn is_between_lexemes(&self, out: &Writer) -> bool {
        self.grouping.is_idle()
            && self.cursor.is_plain()
            && self.cursor.position == out.end()
            && !self.matcher.is_wary_at(self.cursor.position)
    }

    fn enter(&mut self, input: &mut Input, out: &mut Writer) {
        self.begin_text();
        let outcome = self.machine.enter(&mut self.cursor.host(input));
        let outcome = self.collect_reports(None, outcome);
        let outcome = self.check_progress(None, outcome);
        self.conclude(self.matched(None), outcome, input, out);
    }

    /// Finds the next match, unless it is given, and runs its action.
    fn take_match(&mut self, found: Option<Match>, input: &mut Input, out: &mut Writer) {
        self.begin_text();
        let start = (self.scanner).start_state(self.cursor.condition, self.cursor.at_line_start);
        let found = found.or_else(|| {
            self.matcher
                .longest(self.scanner, start, &mut self.cursor, input)
        });
        let Some(mut found) = found else {
            return self.run_end_rules(input);
        };
        let mark = self.cursor.mark();
        let mut outcome = self.run_rule(found, input);
        if outcome == Outcome::Reject {
            (found, outcome) = self.take_runner_up(start, found, mark, input);
        }
        if found.length == 1 && !self.grouping.is_idle() {
            self.take_more_single_bytes(found.rule, input.bytes());
        }
        let outcome = self.check_progress(Some(found.rule), outcome);
        self.conclude(self.matched(Some(found.rule)), outcome, input, out);
    }

    /// Runs the next best matches until one does not reject, as the default rule never does.
    fn take_runner_up(
        &mut self,
        start: u32,
        mut found: Match,
        mark: Mark,
        input: &mut Input,
    ) -> (Match, Outcome) {
        self.cursor.return_to(mark, input);
        self.cursor.budget.spend(STEPS_PER_BYTE_READ * found.length);
        for next in matcher::runners_up(self.scanner, start, found, &self.cursor, input.bytes()) {
            if self.cursor.budget.steps_left() == 0 {
                self.report(Some(found.rule), self.cursor.budget.refusal());
                return (found, Outcome::Abort);
            }
            self.cursor.budget.spend(STEPS_PER_REJECT);
            found = next;
            match self.run_rule(found, input) {
                Outcome::Reject => self.cursor.return_to(mark, input),
                outcome => return (found, outcome),
            }
        }
        (found, Outcome::Reject)
    }

    /// Strings and comments are often read a byte at a time, by a rule that does nothing.
    fn take_more_single_bytes(&mut self, rule: u32, bytes: &[u8]) {
        if self.scanner.rule(rule).only_skips() && self.cursor.is_in_input() {
            let count = matcher::single_bytes(self.scanner, rule, &self.cursor, bytes);
            self.cursor.take(count, bytes);
        }
    }

    fn begin_text(&mut self) {
        if self.cursor.begin_text() {
            self.text_condition = self.cursor.condition;
        }
    }

    fn run_rule(&mut self, found: Match, input: &mut Input) -> Outcome {
        let length = matcher::text_length(self.scanner, found, &mut self.cursor, input.bytes());
        self.cursor.take(length, input.bytes());
        self.run_action(found.rule, input)
    }

    fn run_action(&mut self, number: u32, input: &mut Input) -> Outcome {
        let rule = self.scanner.rule(number);
        if let Some(effect) = rule.effect {
            self.cursor.condition = effect.begin.unwrap_or(self.cursor.condition);
            return effect.outcome;
        }
        let outcome = self.machine.run(rule.action, &mut self.cursor.host(input));
        self.collect_reports(Some(number), outcome)
    }

    fn matched(&self, rule: Option<u32>) -> Matched {
        Matched {
            rule,
            start: self.cursor.text_start(),
            end: self.cursor.position,
            from: self.text_condition,
            to: self.cursor.condition,
        }
    }

    /// Turns a match into lexemes, as its action's outcome says.
    fn conclude(
        &mut self,
        matched: Matched,
        outcome: Outcome,
        input: &mut Input,
        out: &mut Writer,
    ) {
        let kind = match outcome {
            Outcome::Continue | Outcome::Reject if self.cursor.keeps_text => return,
            Outcome::Continue | Outcome::Reject => {
                return self.grouping.skip(matched, input.bytes(), out);
            }
            Outcome::Abort => return self.phase = Phase::Aborted,
            Outcome::Return(..=0) => return self.finish(Kind::SKIP, input, out),
            Outcome::Return(code) => token_for(&self.scanner.codes, code),
            Outcome::ReturnFirstByte => {
                let first = self.cursor.host(input).text().first().copied();
                self.scanner.byte_tokens[usize::from(first.unwrap_or(0))]
            }
        };
        if kind == UNDEFINED && self.cursor.is_plain() {
            self.cursor.position = character_end(input.bytes(), self.cursor.position);
        }
        self.grouping.token(kind, matched, input.bytes(), out);
        self.is_entering = true;
        if let Some(origins) = &mut self.origins {
            origins.push(Origin {
                rule: matched.rule,
                condition: matched.from,
            });
        }
    }

    /// Ends the lexemes; input that was not scanned becomes one of the kind `rest`.
    fn finish(&mut self, rest: Kind, input: &mut Input, out: &mut Writer) {
        while input.fill() {}
        let bytes = input.bytes();
        self.grouping.finish(bytes, out);
        out.skip(rest, bytes.len(), bytes);
        out.token(Kind::END, bytes.len(), bytes);
        self.phase = Phase::Ended;
    }

    fn check_progress(&mut self, rule: Option<u32>, outcome: Outcome) -> Outcome {
        match self.cursor.budget.settle(self.cursor.position) {
            Err(refusal) if outcome != Outcome::Abort => {
                self.report(rule, refusal);
                Outcome::Abort
            }
            _ => outcome,
        }
    }

    fn collect_reports(&mut self, rule: Option<u32>, outcome: Outcome) -> Outcome {
        if self.cursor.reports.is_empty() {
            return outcome;
        }
        for diagnostic in std::mem::take(&mut self.cursor.reports) {
            self.report(rule, diagnostic);
        }
        if self.cursor.has_failed {
            Outcome::Abort
        } else {
            outcome
        }
    }

    fn report(&mut self, rule: Option<u32>, diagnostic: Diagnostic) {
        (self.reports).add(self.scanner, rule, self.cursor.text_span(), diagnostic);
    }

    /// From now on, notes where each token comes from, which is slower.
    pub fn record_origins(&mut self) {
        self.origins.get_or_insert_default();
    }

    /// One for each token since the last call, the final [`Kind::END`] aside.
    pub fn take_origins(&mut self) -> Vec<Origin> {
        self.origins
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }
}
