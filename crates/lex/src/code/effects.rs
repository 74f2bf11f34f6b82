//! Actions that always do the same, as `return IF;` does. They are settled once, and never run.

use serde::{Deserialize, Serialize};
use yaxx_c::{DryEnding, DryRun, FunctionId};

use super::calls::{Call, case};
use super::{Code, Variables};
use crate::spec::Spec;

/// How an action ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Outcome {
    /// Scanning goes on.
    Continue,
    /// A token's number; zero or less ends the input.
    Return(i64),
    /// `return yytext[0]`.
    ReturnFirstByte,
    Reject,
    /// The action stopped the scanner (`exit`, `throw`) or hit a limit, and has reported why.
    Abort,
}

/// All that an action does, where that is known before any text is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Effect {
    pub begin: Option<u32>,
    pub outcome: Outcome,
}

impl Code {
    /// By case.
    pub(super) fn settle_effects(
        &self,
        flex_function: Option<FunctionId>,
        spec: Option<&Spec>,
    ) -> Vec<Option<Effect>> {
        let Variables { text, buffer, .. } = self.variables;
        let mut run = flex_function
            .and_then(|it| DryRun::new(&self.program, it, Call::Match as u8, text, buffer));
        let (actions, conditions) =
            spec.map_or((0, 0), |it| (it.actions.len(), it.conditions.len()));
        let effect = |number: usize| {
            let is_at_end = number == case(number / 2, true);
            let result = run
                .as_mut()?
                .resume(number as i64, &[Call::Reject as u8], &|way| {
                    self.aversion(way, is_at_end)
                })?;
            let outcome = match result.ending {
                _ if !result.calls.is_empty() => Outcome::Reject,
                DryEnding::Suspends => Outcome::Continue,
                DryEnding::Returns(code) => Outcome::Return(code),
                DryEnding::ReturnsFirstByte => Outcome::ReturnFirstByte,
            };
            let is_condition = |it: i64| (0..conditions as i64).contains(&it);
            let begin = result.steers.map(|it| it as u32);
            result
                .steers
                .is_none_or(is_condition)
                .then_some(Effect { begin, outcome })
        };
        (0..=case(actions, true)).map(effect).collect()
    }
}
