//! Flex's own macros and functions.

use yaxx_text::diagnostic::Diagnostic;

use super::{Run, Stop};
use crate::code::expr::Scanner;
use crate::code::graph::YYLENG;
use crate::code::value::{TEXT, Value};

const EOF: i64 = -1;

/// In one action.
const MAX_READS_PAST_END: u64 = 100_000;

/// It makes a message if there is nothing to pop.
const STEPS_PER_POP: usize = 10;

impl Run<'_> {
    pub(super) fn scanner(&mut self, operation: Scanner, argument: Value) -> Result<Value, Stop> {
        match (operation, argument) {
            (Scanner::Condition, _) => return Ok(Value::Int(self.host.condition().into())),
            (Scanner::Top, _) => {
                return Ok(Value::Int(self.host.top_condition().unwrap_or(0).into()));
            }
            (Scanner::AtLineStart, _) => return Ok(Value::truth(self.host.at_line_start())),
            (Scanner::Line, _) => return Ok(Value::Int(self.host.line() as i64)),
            (Scanner::Input, _) => return Ok(Value::Int(self.input()?)),
            (Scanner::Quit, _) => return Err(Stop::Quit),
            (Scanner::SwitchBuffer, _) => self.warn_of_other_buffer(),
            (Scanner::LeaveBuffer, _) => {}
            (Scanner::More, _) => self.host.more(),
            (Scanner::Pop, _) => {
                self.spend(STEPS_PER_POP);
                self.host.pop_condition();
            }
            (Scanner::Begin, _) => {
                let condition = self.condition(argument)?;
                self.host.begin(condition);
            }
            (Scanner::Push, _) => {
                let condition = self.condition(argument)?;
                self.host.push_condition(condition);
            }
            (Scanner::SetLineStart, Value::Int(at_start)) => {
                self.host.set_line_start(at_start != 0)
            }
            (Scanner::Less, Value::Int(length)) => self.less(length),
            // What `input` gave at the end is no byte to put back.
            (Scanner::Unput, Value::Int(0 | EOF)) if self.reads_past_end > 0 => {}
            (Scanner::Unput, Value::Int(byte)) => self.host.unput(byte as u8),
            (Scanner::SetLineStart | Scanner::Less | Scanner::Unput, _) => {
                self.warn_of(argument, "where scanning goes on");
            }
        }
        Ok(Value::ZERO)
    }

    fn condition(&mut self, value: Value) -> Result<u32, Stop> {
        let Value::Int(number) = value else {
            self.warn_of(value, "which start condition comes next");
            return Ok(self.code.condition(value.guess()).unwrap_or(0));
        };
        self.code.condition(number).ok_or_else(|| {
            self.host.report(Diagnostic::trouble(format!(
                "the scanner has no start condition {number}"
            )));
            Stop::Abort
        })
    }

    fn less(&mut self, length: i64) {
        let before = self.host.text().len();
        let length = length.clamp(0, before as i64);
        self.host.less(length as usize);
        self.state.memory.variables[YYLENG] = Value::Int(length);
        if self.owns_text {
            self.state
                .memory
                .truncate(TEXT, length as usize, Value::ZERO);
        }
    }

    /// At the end Flex 2.6 gives 0 and others `EOF`. Giving both in turn ends a loop on either.
    fn input(&mut self) -> Result<i64, Stop> {
        if let Some(byte) = self.host.input() {
            return Ok(byte.into());
        }
        self.reads_past_end += 1;
        match self.reads_past_end {
            MAX_READS_PAST_END => Err(Stop::EndOfInput),
            count if count % 2 == 1 => Ok(0),
            _ => Ok(EOF),
        }
    }
}
