//! Actions that always do the same, as `return IF;` does. They are settled once, and never run.

use serde::{Deserialize, Serialize};
use yaxx_c::{DryEnding, DryRun, ShownText, WaySummary};

use super::calls::{Call, case};
use super::{Code, Variables};
use crate::spec::Spec;

/// An action that needs nothing but the text for these is likely to need no more for others.
const SAMPLES: [&[u8]; 2] = [b"some_name", b"12"];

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
    pub(super) fn settle_effects(&mut self, spec: Option<&Spec>) {
        let (actions, conditions) =
            spec.map_or((0, 0), |it| (it.actions.len(), it.conditions.len()));
        let (cases, mut run) = (0..=case(actions, true), self.dry_run());
        let is_condition = |it: u32| (it as usize) < conditions;
        let effects: Vec<_> = (cases.clone())
            .map(|case| {
                self.effect(run.as_mut()?, case, None)
                    .filter(|it| it.begin.is_none_or(is_condition))
            })
            .collect();
        let goes_by_text = cases.map(|case| {
            let mut run = run.as_mut().filter(|_| effects[case].is_none());
            run.as_mut().is_some_and(|run| {
                SAMPLES
                    .iter()
                    .all(|text| self.result_for_text(run, case, text).is_some())
            })
        });
        (self.goes_by_text, self.effects) = (goes_by_text.collect(), effects);
    }

    /// `None` without a Flex file.
    pub fn dry_run(&self) -> Option<DryRun<'_>> {
        let Variables {
            text,
            length,
            buffer,
            ..
        } = self.variables;
        let shown = ShownText {
            pointer: text,
            length,
            buffer,
        };
        DryRun::new(&self.program, self.flex_function?, Call::Match as u8, shown)
    }

    /// The token that an action returns for this text, if it always does, and nothing else.
    pub fn result_for_text(&self, run: &mut DryRun, case: usize, text: &[u8]) -> Option<i64> {
        match self.effect(run, case, Some(text))? {
            Effect {
                begin: None,
                outcome: Outcome::Return(code @ 1..),
            } => Some(code),
            _ => None,
        }
    }

    fn effect(&self, run: &mut DryRun, number: usize, text: Option<&[u8]>) -> Option<Effect> {
        let is_at_end = number == case(number / 2, true);
        let aversion = |way: &WaySummary| self.aversion(way, is_at_end);
        let result = run.resume(number as i64, text, &[Call::Reject as u8], &aversion)?;
        let outcome = match result.ending {
            _ if !result.calls.is_empty() => Outcome::Reject,
            DryEnding::Suspends => Outcome::Continue,
            DryEnding::Returns(code) => Outcome::Return(code),
            DryEnding::ReturnsFirstByte => Outcome::ReturnFirstByte,
        };
        let begin = result.steers.map(u32::try_from).transpose().ok()?;
        Some(Effect { begin, outcome })
    }
}
