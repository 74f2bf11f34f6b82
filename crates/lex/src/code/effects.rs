//! Actions that always do the same, as `return IF;` does. They are settled once, and never run.

use serde::{Deserialize, Serialize};
use yaxx_c::{DryEnding, DryRun, ShownText, Update, WaySummary};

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
                let (effect, updates) = self.effect(run.as_mut()?, case, None)?;
                (updates.is_empty() && effect.begin.is_none_or(is_condition)).then_some(effect)
            })
            .collect();
        let goes_by_text = cases.map(|case| {
            let run = run.as_mut().filter(|_| effects[case].is_none())?;
            let [first, second] = SAMPLES.map(|text| self.result_for_text(run, case, text));
            Some(first?.0).filter(|_| second.is_some())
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

    /// What an action does with this text, if it always gives the same token or none, and changes
    /// no more than some globals.
    pub fn result_for_text(
        &self,
        run: &mut DryRun,
        case: usize,
        text: &[u8],
    ) -> Option<(Outcome, Vec<Update>)> {
        let (Effect { begin, outcome }, updates) = self.effect(run, case, Some(text))?;
        (begin.is_none() && matches!(outcome, Outcome::Return(1..) | Outcome::Continue))
            .then_some((outcome, updates))
    }

    fn effect(
        &self,
        run: &mut DryRun,
        number: usize,
        text: Option<&[u8]>,
    ) -> Option<(Effect, Vec<Update>)> {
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
        Some((Effect { begin, outcome }, result.updates))
    }
}
