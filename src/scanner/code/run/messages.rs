//! The scanner's own errors and warnings, and ours about what cannot be decided.

use super::format::{self, Argument};
use super::{Run, Stop};
use crate::diagnostic::Diagnostic;
use crate::scanner::code::expr::{Expr, Report};
use crate::scanner::code::graph::{Name, Origin};
use crate::scanner::code::value::{OPAQUE, Pointer, TEXT, Value};

/// Characters of a message; it may quote a token of any length.
const MAX_MESSAGE_LENGTH: usize = 300;
/// So that a loop of reports ends at the step limit before they fill the memory.
const STEPS_PER_REPORT: usize = 10_000;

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
            Report::Warning => self.host.report(Diagnostic::warning(self.message(&values))),
            Report::Error | Report::Stop => {
                self.has_failed = true;
                self.host.report(Diagnostic::error(self.message(&values)));
            }
        }
        if report == Report::Stop {
            Err(Stop::Abort)
        } else {
            Ok(Value::OPAQUE)
        }
    }

    pub(super) fn argument(&self, value: Value) -> Argument {
        match (value, self.string(value)) {
            (Value::Int(number), _) => Argument::Number(number),
            (_, Ok(text)) => Argument::Text(text.into_owned()),
            _ => Argument::Unknown,
        }
    }

    /// The first format with its arguments, else all the strings, else the fallback.
    fn message(&self, values: &[Value]) -> String {
        let arguments: Vec<_> = values.iter().map(|&value| self.argument(value)).collect();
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
        message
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
        self.host.report(match value {
            Value::Constant(_) => Diagnostic::error(format!(
                "this action returns `{text}`, which is no token of the grammar"
            ))
            .note(format!(
                "if a header defines it, give the hint code = \"#define {text} TOKEN\""
            )),
            _ if name.origin == Origin::Call => Diagnostic::error(format!("cannot tell which token this action returns: {}", reason(name)))
.note(format!("to settle it, give the hint code = \"int {text}() {{ return TOKEN; }}\", with its usual token"))
.note(LOOKUP_HINTS),
_ => with_hints(
                Diagnostic::error(format!(
                    "cannot tell which token this action returns: {}",
                    reason(name)
                )),
                name,
            ),
        });
    }

    pub(super) fn refuse_at_limit(&mut self, limit: &str) {
        let mut error = Diagnostic::error(format!("this action {limit}"));
        if self.reads_past_end > 0 {
            error = error.note("the input ended while the action was reading it");
        }
        self.host.report(error);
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
