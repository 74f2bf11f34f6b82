//! Runs a scanner over an input.
//!
//! Most text goes through `plain`, which only knows rules that return a token or skip white
//! space. The rest is taken one match at a time: `matcher` finds it, its action moves the
//! `cursor`, and `grouping` decides which lexeme it belongs to.

mod cursor;
mod end;
mod grouping;
mod matcher;
mod plain;
mod writer;

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::code::{Host, Machine, Outcome};
use super::{Scanner, UNDEFINED, token_for};
use crate::diagnostic::Diagnostic;
use crate::source::{Input, Kind, Lexemes};
use cursor::Cursor;
use grouping::{Grouping, Matched};
use matcher::{Match, Matcher};
use plain::PlainScan;
pub(crate) use writer::Writer;
use writer::character_end;

/// How many matches in a row may leave the position where it was.
pub(crate) const MAX_STALLED_MATCHES: usize = 65_536;

/// A match that gets nowhere counts once more for each such length, up to this share of the limit.
const STALLED_BYTES_PER_MATCH: usize = 256;
const MAX_STALL_COST: usize = MAX_STALLED_MATCHES / 64;

/// One run of a [`Scanner`] over one input.
pub(crate) struct Scan<'a> {
    scanner: &'a Scanner,
    machine: Machine<'a>,
    cursor: Cursor,
    matcher: Matcher,
    plain: PlainScan,
    grouping: Grouping<'a>,
    phase: Phase,
    /// The next match is the first of a call of `yylex`.
    is_entering: bool,
    /// The condition in which `yytext` began, which `yymore` may have been several matches ago.
    text_condition: u32,
    /// The furthest that an action has left the position, and the matches since.
    furthest: usize,
    stalled_matches: usize,
    /// What `<<EOF>>` rules have done that is not yet written.
    end_steps: VecDeque<(Matched, Outcome)>,
    origins: Option<Vec<Origin>>,
    diagnostics: Vec<Diagnostic>,
    warned: FxHashSet<(Option<u32>, String)>,
}

/// Where a token came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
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
            grouping: Grouping::new(scanner),
            phase: Phase::Unstarted,
            is_entering: true,
            text_condition: 0,
            furthest: 0,
            stalled_matches: 0,
            end_steps: VecDeque::new(),
            origins: None,
            diagnostics: Vec::new(),
            warned: FxHashSet::default(),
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
        self.matcher = Matcher::default();
        self.furthest = self.furthest.saturating_sub(count);
        for (matched, _) in &mut self.end_steps {
            matched.start = matched.start.saturating_sub(count);
            matched.end = matched.end.saturating_sub(count);
        }
    }

    /// Runs the chosen statements of one of `ScannerOptions::parser_actions`.
    pub fn run_parser_action(&mut self, index: usize, input: &mut Input) {
        self.cursor.protect_text();
        (self.machine).run_parser_action(index, &mut self.cursor.host(input));
        let outcome = self.collect_reports(None, Outcome::Continue);
        if outcome == Outcome::Abort && self.phase == Phase::Running {
            self.phase = Phase::Aborted;
        }
    }

    /// Their spans are places in the input, as it was when they arose.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.diagnostics)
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
        let outcome = self.check_progress(None, 0, outcome);
        self.conclude(self.matched(None), outcome, input, out);
    }

    /// Finds the next match, unless it is given, and runs its action.
    fn take_match(&mut self, found: Option<Match>, input: &mut Input, out: &mut Writer) {
        self.begin_text();
        let start = (self.scanner).start_state(self.cursor.condition, self.cursor.at_line_start);
        let found = found.or_else(|| {
            self.matcher
                .longest(self.scanner, start, &self.cursor, input)
        });
        let Some(mut found) = found else {
            return self.run_end_rules(input);
        };
        let mark = self.cursor.mark();
        let mut outcome = self.run_rule(found, input);
        if outcome == Outcome::Reject {
            self.cursor.return_to(mark, input);
            // The default rule comes last, and never rejects.
            for next in matcher::runners_up(self.scanner, start, found, &self.cursor, input.bytes())
            {
                found = next;
                outcome = self.run_rule(found, input);
                if outcome != Outcome::Reject {
                    break;
                }
                self.cursor.return_to(mark, input);
            }
        }
        if found.length == 1 && !self.grouping.is_idle() {
            self.take_more_single_bytes(found.rule, input.bytes());
        }
        let outcome = self.check_progress(Some(found.rule), found.length, outcome);
        self.conclude(self.matched(Some(found.rule)), outcome, input, out);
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
        let length = matcher::text_length(self.scanner, found, &self.cursor, input.bytes());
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
            Outcome::Return(code) => token_for(&self.scanner.terminals, code),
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

    fn check_progress(&mut self, rule: Option<u32>, length: usize, outcome: Outcome) -> Outcome {
        if self.cursor.position > self.furthest {
            self.furthest = self.cursor.position;
            self.stalled_matches = 0;
            return outcome;
        }
        self.stalled_matches += (1 + length / STALLED_BYTES_PER_MATCH).min(MAX_STALL_COST);
        if self.stalled_matches <= MAX_STALLED_MATCHES {
            return outcome;
        }
        let message = "the scanner is stuck: its rules keep matching here without moving on";
        self.report(rule, Diagnostic::error(message));
        Outcome::Abort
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
        if !diagnostic.is_error() && !self.warned.insert((rule, diagnostic.message.clone())) {
            return;
        }
        let mut diagnostic = diagnostic.at(self.cursor.text_span());
        if let Some(rule) = rule.map(|number| self.scanner.rule(number)) {
            let file = &self.scanner.file_name;
            let note = format!(
                "in the scanner rule at {file}:{}: {}",
                rule.line, rule.pattern
            );
            diagnostic.notes.insert(0, note);
        }
        self.diagnostics.push(diagnostic);
    }
}

impl Scan<'_> {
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
