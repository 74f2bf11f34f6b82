//! The scanner's own errors and warnings, and ours about what cannot be decided.

use yaxx_text::diagnostic::Diagnostic;

use super::format::{self, Argument};
use super::{Run, Stop};
use crate::code::expr::{Expr, Report};
use crate::code::graph::{Name, Origin};
use crate::code::value::{OPAQUE, Pointer, TEXT, Value};

/// Characters of a message; it may quote a token of any length.
const MAX_MESSAGE_LENGTH: usize = 300;
const STEPS_PER_REPORT: usize = 100;

const LOOKUP_HINTS: &str =
    "if it looks up keywords, add the hint [[keywords]]; if declared names, [names]";

impl Run<'_> {
    pub(super) fn report(&mut self, report: Report, args: &[Expr]) -> Result<Value, Stop> {
        let base = self.push_arguments(args)?;
        let values = self.state.stack.split_off(base);
        self.spend(STEPS_PER_REPORT);
        match report {
            Report::Print => {}
            Report::Stop if self.has_failed => {}
            Report::Warning => {
                let message = self.message(&values)?;
                self.host.report(Diagnostic::warning(message));
            }
            Report::Error | Report::Stop => {
                self.has_failed = true;
                let message = self.message(&values)?;
                self.host.report(Diagnostic::error(message));
            }
        }
        if report == Report::Stop {
            Err(Stop::Abort)
        } else {
            Ok(Value::OPAQUE)
        }
    }

    /// For `printf`. Strings are copied, so they are paid for by the byte.
    pub(super) fn arguments(&mut self, values: &[Value]) -> Result<Vec<Argument>, Stop> {
        let argument = |&value: &Value| {
            let argument = match (value, self.string(value)) {
                (Value::Int(number), _) => Argument::Number(number),
                (_, Ok(text)) => Argument::Text(text.into_owned()),
                _ => Argument::Unknown,
            };
            self.take_steps(argument.text().map_or(1, <[u8]>::len))?;
            Ok(argument)
        };
        values.iter().map(argument).collect()
    }

    /// The first format with its arguments, else all the strings, else the fallback.
    fn message(&mut self, values: &[Value]) -> Result<String, Stop> {
        let arguments = self.arguments(values)?;
        let is_input =
            |index: usize| matches!(values[index], Value::Pointer(Pointer { block: TEXT, .. }));
        let strings = (1..values.len()).filter_map(|index| Some((index, arguments[index].text()?)));
        let is_format = |&(index, text): &(usize, &[u8])| {
            !is_input(index) && index + 1 < values.len() && text.contains(&b'%')
        };
        let text = match strings.clone().find(is_format) {
            Some((index, template)) => format::print(template, &arguments[index + 1..]),
            None if strings
                .clone()
                .all(|(index, text)| is_input(index) || text.is_empty()) =>
            {
                arguments[0].text().unwrap_or_default().to_vec()
            }
            None => strings
                .map(|(_, text)| text.trim_ascii())
                .collect::<Vec<_>>()
                .join(&b' '),
        };
        self.spend(text.len());
        let mut message = String::new();
        for character in String::from_utf8_lossy(text.trim_ascii())
            .chars()
            .take(MAX_MESSAGE_LENGTH)
        {
            match character.is_control() {
                true => message.extend(character.escape_default()),
                false => message.push(character),
            }
        }
        Ok(message)
    }

    /// `matter` completes "cannot tell".
    pub(super) fn warn_of(&mut self, value: Value, matter: &str) {
        let id = value.doubt().unwrap_or(OPAQUE);
        if !self.has_failed && !std::mem::replace(&mut self.state.is_told[id as usize], true) {
            let name = self.code.name(id);
            let warning = Diagnostic::warning(format!("cannot tell {matter}: {}", reason(name)));
            self.host.report(with_hints(
                warning.note("a guess was made, so the tree may be wrong"),
                name,
            ));
        }
    }

    pub(super) fn refuse_unknown_token(&mut self, value: Value) {
        let name = self.code.name(value.doubt().unwrap_or(OPAQUE));
        let text = &name.text;
        let doubt = Diagnostic::trouble(format!(
            "cannot tell which token this action returns: {}",
            reason(name)
        ));
        self.host.report(match value {
            Value::Constant(_) => Diagnostic::trouble(format!(
                "this action returns `{text}`, which is no token of the grammar"
            ))
            .note(format!(
                "if a header defines it, give the hint code = \"#define {text} TOKEN\""
            )),
            _ if name.origin == Origin::Call => {
                let hint = format!("code = \"int {text}() {{ return TOKEN; }}\"");
                let advice = format!("to settle it, give the hint {hint}, with its usual token");
                doubt.note(advice).note(LOOKUP_HINTS)
            }
            _ => with_hints(doubt, name),
        });
    }

    /// Without text, the scanner is setting up its input or going back to an outer file.
    pub(super) fn warn_of_other_buffer(&mut self) {
        if !self.host.text().is_empty() && !self.has_failed {
            self.spend(STEPS_PER_REPORT);
            let warning =
                Diagnostic::warning("the scanner would now read other text, as for an include")
                    .note("that is not followed: the tree holds only this file");
            self.host.report(warning);
        }
    }
}

fn reason(name: &Name) -> String {
    match name.origin {
        Origin::Opaque => "it depends on code that is not interpreted".to_owned(),
        _ => format!("`{}` is not defined in the scanner file", name.text),
    }
}

fn with_hints(diagnostic: Diagnostic, name: &Name) -> Diagnostic {
    let text = &name.text;
    let settle = |code: String| {
        format!("to settle it, give the hint code = \"{code}\", with the right value")
    };
    match name.origin {
        Origin::Variable | Origin::Semantic => diagnostic.note(settle(format!("int {text} = 1;"))),
        Origin::Constant => diagnostic.note(settle(format!("#define {text} 1"))),
        Origin::Macro => diagnostic.note(settle(format!("#define {text}(x) x"))),
        Origin::Getter | Origin::Maker => {
            diagnostic.note(settle(format!("int {text}() {{ return 1; }}")))
        }
        Origin::Call => diagnostic
            .note(settle(format!("int {text}() {{ return 0; }}")))
            .note(LOOKUP_HINTS),
        Origin::Opaque => {
            diagnostic.note("the hint `code` can replace the function or macro that decides it")
        }
    }
}
