//! `<<EOF>>` rules. Flex runs one again and again until it returns 0 or finds more to read.
//! Many never do either here: they return an end token that the real parser stops at, or go
//! back to a file that included this one. Others rightly run many times, closing open blocks.
//! So the rules are run ahead, and if they do not stop, each is taken once.

use yaxx_text::source::Input;

use super::{Matched, Outcome, Scan};

const MAX_END_STEPS: usize = 2000;

impl Scan<'_> {
    /// Queues steps, the last of which ends the input unless a rule gave text back.
    pub(super) fn run_end_rules(&mut self, input: &mut Input) {
        let mut first_repeat = None;
        loop {
            let condition = self.cursor.condition;
            let Some(rule) = self.scanner.conditions[condition as usize].end_rule else {
                break;
            };
            let (depth, reported) = (self.cursor.stack_depth(), self.reports.diagnostics.len());
            let outcome = self.run_action(rule, input);
            let outcome = self.check_progress(Some(rule), outcome);
            self.cursor.keeps_text = false;
            let matched = self.matched(Some(rule));
            let is_same = |(earlier, result): &(Matched, Outcome)| {
                (earlier.from, earlier.to, *result) == (matched.from, matched.to, outcome)
            };
            if first_repeat.is_none() && self.end_steps.iter().any(is_same) {
                first_repeat = Some((self.end_steps.len(), reported));
            }
            self.end_steps.push_back((matched, outcome));
            if matches!(outcome, Outcome::Return(..=0) | Outcome::Abort)
                || !self.cursor.is_at_end(input.bytes())
            {
                return;
            }
            self.begin_text();

            let is_unchanged = (matched.to, self.cursor.stack_depth()) == (condition, depth);
            let is_static = self.scanner.rule(rule).effect.is_some();
            if is_unchanged && (is_static || outcome == Outcome::Continue) {
                break;
            }
            if self.end_steps.len() == MAX_END_STEPS {
                let (steps, reported) = first_repeat.unwrap_or((MAX_END_STEPS, usize::MAX));
                self.end_steps.truncate(steps);
                self.reports.diagnostics.truncate(reported);
                break;
            }
        }
        self.cursor.keeps_text = false;
        let last = self.matched(None);
        let ending = [(last, Outcome::Continue), (last, Outcome::Return(0))];
        self.end_steps.extend(ending);
    }
}
