//! `<<EOF>>` rules. Flex runs one again and again until it returns 0 or finds more to read.
//! Many never do either here: they return an end token that the real parser stops at, or go
//! back to a file that included this one. Others rightly run many times, closing open blocks.
//! So the rules are first tried out, and if they do not stop, each is taken once.

use yaxx_c::Exit;
use yaxx_text::source::Input;

use super::Scan;
use super::writer::Writer;
use crate::code::calls::NO_CASE;
use crate::code::{Effect, Outcome};

const MAX_END_STEPS: usize = 2000;

const ENDS: Effect = Effect {
    begin: None,
    outcome: Outcome::Return(0),
};

impl Scan<'_> {
    pub(super) fn take_end(&mut self, input: &mut Input, out: &mut Writer) {
        let (mut rule, mut case, mut effect) = self.end_action();
        let steps = match self.end_steps {
            Some(steps) => steps,
            None if effect == Some(ENDS) => usize::MAX,
            None => self
                .try_out(|this| this.count_end_steps(input))
                .unwrap_or(usize::MAX),
        };
        self.end_steps = Some(steps.saturating_sub(1));
        if steps == 0 {
            (rule, case, effect) = (None, NO_CASE, Some(ENDS));
        }
        let outcome = self.run_action(rule, case, effect, input);
        let outcome = self.check_progress(rule, outcome);
        self.cursor.keeps_text = false;
        if rule.is_none() && matches!(outcome, Outcome::Return(..=0)) {
            // `yymore` may have left some text.
            self.conclude(self.matched(None), Outcome::Continue, input, out);
            self.cursor.protect_text();
        }
        self.conclude(self.matched(rule), outcome, input, out);
    }

    /// The rule for the start condition, if there is one, and the case and effect of the action.
    fn end_action(&self) -> (Option<u32>, i64, Option<Effect>) {
        let scanner = self.scanner;
        let rule = scanner.conditions[self.cursor.condition as usize].end_rule;
        let case = rule.map_or(scanner.code.effects.len() - 1, |it| scanner.rule(it).case);
        (rule, case as i64, scanner.code.effects[case])
    }

    /// How many steps there are before the first repeats; `None` if they stop by themselves.
    fn count_end_steps(&mut self, input: &mut Input) -> Option<usize> {
        let (next, depth) = (
            self.scanner.code.next,
            self.scanner.code.variables.stack_depth,
        );
        let (mut steps, mut first_repeat) = (Vec::new(), None);
        while steps.len() < MAX_END_STEPS {
            let (_, case, effect) = self.end_action();
            let before = (self.cursor.condition, self.machine.state.get(depth));
            let mut exit = self.drive(input, |machine, host| machine.resume(case, host));
            let step = (before.0, self.cursor.condition, exit);
            if first_repeat.is_none() && steps.contains(&step) {
                first_repeat = Some(steps.len());
            }
            steps.push(step);
            let is_unchanged = before == (self.cursor.condition, self.machine.state.get(depth));
            let goes_on = matches!(exit, Exit::Suspended(_));
            while !matches!(exit, Exit::Suspended(_)) {
                exit = match exit {
                    Exit::Passed(value) if self.is_token(value) => {
                        self.drive(input, |machine, host| machine.go_on(host))
                    }
                    Exit::Returned(value) if self.is_token(value) => {
                        self.drive(input, |machine, host| machine.call(next, host))
                    }
                    _ => return None,
                };
            }
            if is_unchanged && (goes_on || effect.is_some()) {
                return Some(steps.len());
            }
        }
        first_repeat.or(Some(MAX_END_STEPS))
    }

    /// Whether a result is sure not to end the input.
    fn is_token(&self, value: i64) -> bool {
        self.machine
            .doubt(value)
            .map_or(value > 0, |doubt| doubt.values.iter().all(|&it| it > 0))
    }
}
