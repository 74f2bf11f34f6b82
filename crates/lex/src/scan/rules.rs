//! Flex's loop: finds a match, runs its action, and makes lexemes of the outcome.

use yaxx_c::{Exit, Opening};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::{Input, Kind};

use super::budget::{STEPS_PER_BYTE_READ, STEPS_PER_REJECT};
use super::cursor::Mark;
use super::grouping::Matched;
use super::matcher::{self, Match};
use super::writer::{Writer, character_end};
use super::{Origin, Phase, Scan};
use crate::code::{Effect, Outcome, Style};
use crate::{UNDEFINED, token_for};

/// Ctrl-D and Ctrl-Z, with which a text may rightly end.
const END_MARKS: [u8; 2] = [4, 26];

impl Scan<'_> {
    pub(super) fn run_rules(&mut self, input: &mut Input, out: &mut Writer) {
        let opening = match self.scanner.code.style {
            Style::Direct(opening) => Some(opening),
            _ => None,
        };
        let may_run_plain = opening.is_some() && self.origins.is_none();
        while out.wanted_tokens > 0 && self.phase == Phase::Running {
            // Where the code before the first rule would only do the same again, it is not run.
            let is_settled = self.is_fresh && opening != Some(Opening::Anything);
            if std::mem::take(&mut self.is_entering) && opening.is_some() && !is_settled {
                self.enter(input, out);
                continue;
            }
            let mut found = None;
            if may_run_plain && self.is_between_lexemes(out) {
                let wanted = out.wanted_tokens;
                let allowed = if is_settled || opening == Some(Opening::Nothing) {
                    wanted
                } else {
                    1
                };
                out.wanted_tokens = allowed;
                found = self.plain.run(
                    self.scanner,
                    &mut self.cursor,
                    input.bytes(),
                    out,
                    &mut self.machine.state,
                );
                let written = allowed - out.wanted_tokens;
                out.wanted_tokens = wanted - written;
                if written > 0 {
                    self.grouping.last_condition = Some(self.cursor.condition);
                }
                if written > 0 && !is_settled && (allowed == 1 || !self.is_fresh) {
                    self.is_entering = true;
                    continue;
                }
            }
            if out.wanted_tokens > 0 {
                self.take_match(found, input, out);
            }
        }
    }

    fn is_between_lexemes(&self, out: &Writer) -> bool {
        self.grouping.is_idle()
            && self.cursor.is_plain()
            && self.cursor.position == out.end()
            && !self.matcher.is_wary_at(self.cursor.position)
    }

    /// Calls `yylex`, which may return before it matches anything.
    fn enter(&mut self, input: &mut Input, out: &mut Writer) {
        let (next, before) = (self.scanner.code.next, self.cursor.position);
        self.cursor.protect_text();
        self.text_condition = self.cursor.condition;
        let exit = self.drive(input, |machine, host| machine.call(next, host));
        self.is_fresh = matches!(exit, Exit::Suspended(_));
        let outcome = self.outcome(exit, None, input);
        if outcome != Outcome::Continue || self.cursor.position != before {
            let outcome = self.check_progress(None, outcome);
            self.conclude(self.matched(None), outcome, input, out);
        }
    }

    /// Finds the next match, unless it is given, and runs its action.
    fn take_match(&mut self, found: Option<Match>, input: &mut Input, out: &mut Writer) {
        self.begin_text();
        let start = (self.scanner).start_state(self.cursor.condition, self.cursor.at_line_start);
        if found.is_none() && self.filter.is_some() {
            self.fill_for_match(start, input);
        }
        let found = found.or_else(|| {
            self.matcher
                .longest(self.scanner, start, &mut self.cursor, input)
        });
        let Some(mut found) = found else {
            return self.take_end(input, out);
        };
        self.end_steps = None;
        let mark = self.cursor.mark();
        let mut outcome = self.run_rule(found, input);
        if outcome == Outcome::Reject {
            (found, outcome) = self.take_runner_up(start, found, mark, input);
        }
        if found.length == 1 && !self.grouping.is_idle() {
            self.take_more_single_bytes(found.rule, input.bytes());
        }
        if matches!(outcome, Outcome::Return(..=0)) {
            outcome = self.judge_early_end(found.rule, input.bytes());
        }
        let outcome = self.check_progress(Some(found.rule), outcome);
        self.conclude(self.matched(Some(found.rule)), outcome, input, out);
    }

    /// A rule for whatever no other matches has met an error if it ends the input.
    fn judge_early_end(&mut self, rule: u32, bytes: &[u8]) -> Outcome {
        let is_mark = self
            .cursor
            .text(bytes)
            .first()
            .is_some_and(|it| END_MARKS.contains(it));
        if !self.scanner.rule(rule).is_catch_all || is_mark {
            return Outcome::Return(0);
        }
        if !self.machine.has_failed() || self.scanner.rule(rule).effect.is_some() {
            self.report(
                Some(rule),
                Diagnostic::error(
                    "syntax error: the scanner has no rule for this character, and gives up",
                ),
            );
        }
        Outcome::Abort
    }

    /// Runs the next best matches until one does not reject, as the default rule never does.
    fn take_runner_up(
        &mut self,
        start: u32,
        mut found: Match,
        mark: Mark,
        input: &mut Input,
    ) -> (Match, Outcome) {
        self.cursor.return_to(mark, input.bytes());
        self.cursor.budget.spend(STEPS_PER_BYTE_READ * found.length);
        for next in matcher::runners_up(self.scanner, start, found, &self.cursor, input.bytes()) {
            if self.cursor.budget.steps_left() == 0 {
                self.report(Some(found.rule), self.cursor.budget.refusal());
                return (found, Outcome::Abort);
            }
            self.cursor.budget.spend(STEPS_PER_REJECT);
            found = next;
            match self.run_rule(found, input) {
                Outcome::Reject => self.cursor.return_to(mark, input.bytes()),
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
        let rule = self.scanner.rule(found.rule);
        self.run_action(Some(found.rule), rule.case as i64, rule.effect, input)
    }

    #[inline]
    pub(super) fn run_action(
        &mut self,
        rule: Option<u32>,
        case: i64,
        effect: Option<Effect>,
        input: &mut Input,
    ) -> Outcome {
        // A wrapper has to see each result.
        let is_direct = self.scanner.code.style != Style::Wrapped;
        let is_enough =
            |it: &Effect| is_direct || matches!(it.outcome, Outcome::Continue | Outcome::Reject);
        if let Some(effect) = effect.filter(is_enough) {
            self.cursor.condition = effect.begin.unwrap_or(self.cursor.condition);
            return effect.outcome;
        }
        self.is_fresh = false;
        if let Err(fault) = self.side.text.show(
            &self.cursor,
            input.bytes(),
            &self.scanner.code.variables,
            &mut self.machine.state,
        ) {
            return self.outcome(Exit::Fault(fault), rule, input);
        }
        let exit = self.drive(input, |machine, host| machine.resume(case, host));
        match self.outcome(exit, rule, input) {
            // A `char` is signed, and may be a NUL, but as a token it does not mean the end.
            Outcome::Return(code @ ..=0)
                if self
                    .cursor
                    .text(input.bytes())
                    .first()
                    .is_some_and(|&it| i64::from(it as i8) == code) =>
            {
                Outcome::ReturnFirstByte
            }
            outcome => outcome,
        }
    }

    pub(super) fn matched(&self, rule: Option<u32>) -> Matched {
        Matched {
            rule,
            start: self.cursor.text_start(),
            end: self.cursor.position,
            from: self.text_condition,
            to: self.cursor.condition,
        }
    }

    /// Turns a match into lexemes, as its action's outcome says.
    pub(super) fn conclude(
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
            // It is for the wrapper to say whether that is the end.
            Outcome::Return(..=0) if self.scanner.code.style == Style::Wrapped => {
                self.grouping.skip(matched, input.bytes(), out);
                self.grouping.finish(input.bytes(), out);
                return out.wanted_tokens = 0;
            }
            Outcome::Return(..=0) => return self.finish(Kind::SKIP, input, out),
            Outcome::Return(code) => token_for(&self.scanner.codes, code),
            Outcome::ReturnFirstByte => {
                let first = self.cursor.text(input.bytes()).first().copied();
                self.scanner.byte_tokens[usize::from(first.unwrap_or(0))]
            }
        };
        if kind == UNDEFINED && self.cursor.is_plain() {
            self.cursor.position = character_end(input.bytes(), self.cursor.position);
        }
        self.grouping.token(kind, matched, input.bytes(), out);
        self.is_entering = true;
        self.choices.note_token(out);
        self.note_origin(Origin {
            rule: matched.rule,
            condition: matched.from,
        });
    }

    pub(super) fn check_progress(&mut self, rule: Option<u32>, outcome: Outcome) -> Outcome {
        match self.cursor.budget.settle(self.cursor.position) {
            Err(refusal) if outcome != Outcome::Abort => {
                self.report(rule, refusal);
                Outcome::Abort
            }
            _ => outcome,
        }
    }
}
