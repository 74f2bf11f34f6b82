//! The program's own errors and warnings.

use yaxx_text::diagnostic::Diagnostic;

use super::memory::split;
use super::{Exit, Fault, Machine, State};
use crate::code::{MISSING, Report};
use crate::host::{Host, Matter};
use crate::library::print::{Arguments, print};
use crate::unknown::is_unknown;

/// Characters of a message; it may quote a token of any length.
const MAX_LENGTH: usize = 300;
/// Bytes of each text in it that are looked at.
const MAX_TEXT: usize = 4 * MAX_LENGTH;
const STEPS_PER_REPORT: usize = 100;

/// The object that holds all string literals.
pub(crate) const LITERALS: usize = 1;

/// Values for the conversions of a format.
pub(super) struct Values<'a> {
    pub state: &'a State,
    pub values: std::slice::Iter<'a, i64>,
    pub longest_text: usize,
    /// The first unknown that was asked for.
    pub doubt: Option<i64>,
}

impl Machine<'_> {
    /// Runs the report at which the machine stands.
    pub(super) fn report(
        &mut self,
        it: Report,
        host: &mut dyn Host,
    ) -> Result<Option<Exit>, Fault> {
        self.take_steps(STEPS_PER_REPORT, host)?;
        let code = &self.program.code;
        let registers = &code.arguments[code.instructions[self.stack.at as usize].arguments()];
        let values = registers.iter().map(|it| self.state.registers[it.index()]);
        let values: Vec<i64> = values.collect();
        match it {
            Report::Quit => return Ok(Some(Exit::Quit)),
            Report::Throw if self.catch(0) => return Ok(None),
            Report::Unread => {
                let name = self.state.unknowns.blame(&values);
                self.admit(
                    &self.program.names[name.index()],
                    Matter::Code,
                    [0, 1],
                    host,
                );
            }
            Report::Warning => host.report(Diagnostic::warning(self.message(&values))),
            Report::Stop | Report::Throw if self.has_failed => {}
            Report::Error | Report::Stop | Report::Throw => {
                self.has_failed = true;
                host.report(Diagnostic::error(self.message(&values)));
            }
        }
        self.stack.at += u32::from(!it.is_final());
        Ok(it.is_final().then_some(Exit::Stopped))
    }

    /// The first format with its arguments, else all the strings, else the fallback.
    fn message(&self, values: &[i64]) -> String {
        let text_of = |value: i64| self.state.known_text(value, MAX_TEXT).ok();
        let strings = (1..values.len()).filter_map(|index| Some((index, text_of(values[index])?)));
        // The input may hold a percent sign, and is no message by itself.
        let is_literal = |index: usize| split(values[index]).0 == LITERALS;
        let is_format = |&(index, text): &(usize, &[u8])| {
            is_literal(index) && index + 1 < values.len() && text.contains(&b'%')
        };
        let is_telling = |(index, text): (usize, &[u8])| {
            !text.is_empty() && (is_literal(index) || text.trim_ascii().contains(&b' '))
        };
        let printed = strings.clone().find(is_format).and_then(|(index, format)| {
            let mut arguments = Values {
                state: &self.state,
                values: values[index + 1..].iter(),
                longest_text: MAX_TEXT,
                doubt: None,
            };
            print(format, &mut arguments, MAX_TEXT * values.len())
        });
        let text = printed.unwrap_or_else(|| match strings.clone().any(is_telling) {
            true => Vec::from_iter(strings.map(|(_, text)| text.trim_ascii())).join(&b' '),
            false => text_of(values[0]).unwrap_or_default().to_vec(),
        });
        one_line(&text)
    }
}

/// The message that a format gives if none of its values is known.
pub fn message_of_format(format: &[u8]) -> String {
    let mut arguments = Values {
        state: &State::default(),
        values: [].iter(),
        longest_text: MAX_TEXT,
        doubt: None,
    };
    one_line(&print(format, &mut arguments, MAX_TEXT).unwrap_or_else(|| format.to_vec()))
}

fn one_line(text: &[u8]) -> String {
    let mut message = String::new();
    for character in String::from_utf8_lossy(text.trim_ascii())
        .chars()
        .take(MAX_LENGTH)
    {
        match character.is_control() {
            true => message.extend(character.escape_default()),
            false => message.push(character),
        }
    }
    message
}

impl State {
    /// At most so many bytes of a string. The error is the unknown that hides it, if any.
    fn known_text(&self, pointer: i64, longest: usize) -> Result<&[u8], Option<i64>> {
        if !self.memory.is_pointer(pointer) {
            return Err(is_unknown(pointer).then_some(pointer));
        }
        let mut tail = self.memory.tail(pointer);
        tail.bytes = &tail.bytes[..tail.bytes.len().min(longest)];
        let text = tail.text();
        let doubt = tail.doubt((text.len() + 1).min(longest));
        doubt.map_or(Ok(text), |doubt| Err(Some(doubt)))
    }
}

impl Arguments for Values<'_> {
    fn number(&mut self) -> Option<i64> {
        let value = *self.values.next()?;
        if is_unknown(value) {
            self.doubt.get_or_insert(value);
            return None;
        }
        Some(value).filter(|_| value != MISSING || self.longest_text != MAX_TEXT)
    }

    fn text(&mut self) -> Option<&[u8]> {
        let text = (self.state).known_text(*self.values.next()?, self.longest_text);
        text.inspect_err(|&doubt| self.doubt = self.doubt.or(doubt))
            .ok()
    }
}
