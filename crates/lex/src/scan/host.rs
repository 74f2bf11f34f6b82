//! The world of a scanner's code: the cursor, the input, and someone to tell of problems.

use rustc_hash::FxHashSet;
use yaxx_c::{Guess, Host, State, Variable, WaySummary};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::Input;

use super::cursor::Cursor;
use super::filter::Output;
use super::guesses;
use super::reports::MAX_REPORTS;
use super::stream::Stream;
use super::text::TextBuffer;
use crate::Scanner;
use crate::code::Style;
use crate::code::calls::Call;

pub(super) const EOF: i64 = -1;
/// In one action.
const MAX_READS_PAST_END: u32 = 100_000;
/// What a call costs. It takes longer than an instruction, and a message much longer.
const STEPS_PER_CALL: usize = 4;
const STEPS_PER_MESSAGE: usize = 100;

/// What the code changes besides the cursor.
#[derive(Default)]
pub(super) struct Side {
    pub stage: Stage,
    pub text: TextBuffer,
    pub stream: Stream,
    /// What `YY_INPUT` has made of the stream.
    pub output: Output,
    /// The line breaks that `yylineno` has been told of.
    pub lines: u64,
    /// `YY_INPUT` is running.
    pub is_filling: bool,
    /// While an action of the grammar runs: how many more steps it may take.
    pub action_steps: Option<usize>,
    pub has_rejected: bool,
    pub has_quit: bool,
    /// The unknowns that have been warned of.
    guessed: FxHashSet<String>,
    pub reports: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Stage {
    SettingUp,
    #[default]
    Scanning,
    /// The code is only tried out, so it must leave the cursor alone and say nothing.
    Trying,
}

pub(super) struct ActionHost<'h, 'i> {
    pub scanner: &'h Scanner,
    pub cursor: &'h mut Cursor,
    pub side: &'h mut Side,
    pub input: &'h mut Input<'i>,
    pub reads_past_end: u32,
}

impl Side {
    pub fn report(&mut self, diagnostic: Diagnostic) {
        if self.stage != Stage::Trying
            && (self.reports.len() < MAX_REPORTS || diagnostic.is_trouble)
        {
            self.reports.push(diagnostic);
        }
    }
}

impl ActionHost<'_, '_> {
    /// Adds to `yylineno`, which the program may also set.
    #[inline]
    pub fn count_lines(&mut self, state: &mut State) {
        let variable = self.scanner.code.variables.line;
        if variable != Variable::Unused {
            let lines = self.cursor.line_breaks(self.input.bytes());
            let added = lines.wrapping_sub(std::mem::replace(&mut self.side.lines, lines));
            state.add(variable, added as i64);
        }
    }

    fn call_of_flex(&mut self, call: Call, argument: i64) -> Option<i64> {
        let cursor = &mut *self.cursor;
        match call {
            Call::AtLineStart => return Some(cursor.at_line_start.into()),
            Call::Unput if self.side.stage == Stage::Trying => return None,
            Call::Input if self.side.stage == Stage::Trying => return self.past_end(),
            _ if self.side.stage == Stage::Trying => {}
            Call::Reject => self.side.has_rejected = true,
            Call::Less => {
                let length = argument.clamp(0, cursor.text(self.input.bytes()).len() as i64);
                cursor.less(length as usize, self.input.bytes());
                return Some(length);
            }
            Call::More => cursor.keeps_text = true,
            Call::Input => {
                return cursor
                    .input(self.input)
                    .map(i64::from)
                    .or_else(|| self.past_end());
            }
            // What `input` gave at the end is no byte to put back.
            Call::Unput if matches!(argument, 0 | EOF) && self.reads_past_end > 0 => {}
            Call::Unput => {
                if let Err(refusal) = cursor.unput_within_limit(argument as u8, self.input.bytes())
                {
                    self.report(refusal);
                    return None;
                }
            }
            Call::SetLineStart => cursor.at_line_start = argument != 0,
            // Without text, the scanner is setting up its input or going back to an outer file.
            Call::SwitchBuffer if !cursor.text(self.input.bytes()).is_empty() => {
                let warning =
                    Diagnostic::warning("the scanner would now read other text, as for an include");
                self.report(warning.note("that is not followed: the tree holds only this file"));
            }
            _ => {}
        }
        Some(0)
    }

    /// At the end Flex 2.6 gives 0 and others `EOF`. Giving both in turn ends a loop on either.
    fn past_end(&mut self) -> Option<i64> {
        self.reads_past_end += 1;
        if self.reads_past_end == MAX_READS_PAST_END {
            self.report(Diagnostic::error(
                "the input ended while the scanner was still reading this",
            ));
            return None;
        }
        Some(if self.reads_past_end % 2 == 1 { 0 } else { EOF })
    }
}

impl Host for ActionHost<'_, '_> {
    fn call(&mut self, function: u8, arguments: &[i64], state: &mut State) -> Option<i64> {
        let call = Call::numbered(function)?;
        let [first, second, third] =
            std::array::from_fn(|index| arguments.get(index).copied().unwrap_or(0));
        self.cursor.budget.spend(STEPS_PER_CALL);
        let side = &mut *self.side;
        match call {
            Call::NeedsFilling => {
                Some((side.output.is_open && self.cursor.is_at_end(self.input.bytes())).into())
            }
            Call::Filling | Call::Filled if side.stage == Stage::Trying => None,
            Call::Filling => {
                side.is_filling = true;
                Some(0)
            }
            Call::Filled => {
                side.is_filling = false;
                let made = state.bytes(first, second.max(0) as usize);
                let added = side.output.add(&made, &mut side.stream, self.input);
                added
                    .map_err(|refusal| self.report(refusal))
                    .ok()
                    .map(|()| 0)
            }
            // What `YY_INPUT` gives must be in the order of the source.
            Call::Seek if self.scanner.code.style != Style::HandWritten => Some(state.unknown()),
            Call::Get
            | Call::Unget
            | Call::Read
            | Call::Peek
            | Call::Seek
            | Call::HasEnded
            | Call::Scanned => {
                // Flex's actions get their text from Flex, so what they read is some other stream.
                if self.scanner.code.style != Style::HandWritten && !side.is_filling {
                    return Some(state.unknown());
                }
                let result = side.stream.call(call, [first, second, third], state);
                if result == Some(EOF) && call == Call::Get {
                    self.past_end()?;
                }
                result
            }
            _ => {
                let result = self.call_of_flex(call, first);
                self.count_lines(state);
                result
            }
        }
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.cursor.budget.spend(STEPS_PER_MESSAGE);
        self.side.report(diagnostic);
    }

    fn guess(&mut self, guess: Guess) {
        if self.side.stage != Stage::Trying && !self.side.guessed.contains(&guess.name.text) {
            self.side.guessed.insert(guess.name.text.clone());
            self.report(guesses::of_machine(guess));
        }
    }

    fn aversion(&self, way: &WaySummary) -> u8 {
        let code = &self.scanner.code;
        let is_at_end = match code.style {
            Style::HandWritten => self.side.stream.place.has_ended,
            _ => self.cursor.is_at_end(self.input.bytes()) && self.cursor.text_span().is_empty(),
        };
        match self.side.stage {
            // The way to `yyparse` is wanted, and no way that leaves early is likely to lead there.
            Stage::SettingUp if way.halts => u8::from(!way.calls.is_empty()),
            Stage::SettingUp => {
                2 + u8::from(!way.calls.is_empty())
                    + 2 * u8::from(way.quits || way.returns.is_some_and(|it| it.1 != 0))
            }
            // The input is the same wherever the program gets it, and only a stream has it here.
            _ if self.side.is_filling => {
                u8::from(!way.calls.iter().any(|&it| Call::READS.contains(&it)))
            }
            _ => code.aversion(way, is_at_end),
        }
    }

    #[inline]
    fn spend(&mut self, steps: usize) -> usize {
        let budget = &mut self.cursor.budget;
        budget.spend(steps);
        budget.read_to(self.cursor.position.max(self.side.stream.loaded_position()));
        let own = self.side.action_steps.as_mut().map(|left| {
            *left = left.saturating_sub(steps);
            *left
        });
        budget.steps_left().min(own.unwrap_or(usize::MAX))
    }
}
