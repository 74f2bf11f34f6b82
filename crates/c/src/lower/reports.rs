//! The program's own errors: calls of error functions, `throw`, `exit`, and what it prints.
//!
//! Most printing is for tracing, and is dropped. It is a message only where something after it
//! shows a failure, or in a function that is named for errors:
//!
//! ```text
//! fprintf(stderr, "bad digit"); exit(1);       an error with that text
//! fprintf(stderr, "bad digit"); errors++;      likewise
//! void complain(char *s) { puts(s); }          a warning
//! ```

use super::Lowering;
use super::expressions::any_part;
use super::lookup::Meaning;
use super::types::Type;
use super::undefined::Call;
use super::values::Value;
use super::vocabulary::{self, Role};
use crate::code::{Instruction, MISSING, Register, Report};
use crate::program::Use;
use crate::syntax::tree::{Expr, Initializer, Path};

/// How far after a print its failure is looked for.
const MAX_DISTANCE: usize = 200;
/// Of a `va_list`, which does not say how long it is.
const LISTED_ARGUMENTS: u32 = 8;

#[derive(Default)]
pub(super) struct Prints {
    prints: Vec<Print>,
    /// Where errors are counted.
    counts: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Print {
    at: usize,
    /// Of several that make one message, the one with the most to say is kept.
    weight: usize,
    complains: bool,
}

impl Lowering<'_> {
    pub(super) fn reporting_call(&mut self, call: Call, role: Role) -> Value {
        let name = call.path.name();
        let parts: Vec<_> = call.written.iter().collect();
        match role {
            Role::Exit if matches!(call.written, [status] if self.constant(status) == Some(0)) => {
                self.report(Report::Quit, "", &[]);
            }
            Role::Exit => self.report(
                Report::Stop,
                &format!("the scanner gives up by calling `{name}`"),
                &parts,
            ),
            Role::Error => {
                self.report(
                    Report::Error,
                    &format!("the scanner refuses this text by calling `{name}`"),
                    &parts,
                );
            }
            Role::Warning => self.report(Report::Warning, "the scanner doubts this text", &parts),
            Role::Print => self.print(&parts),
            Role::Silent => parts.iter().for_each(|it| _ = self.argument(it)),
        }
        Value::held(
            Type::Unknown,
            self.unknown(name, crate::unknown::Origin::Call, Some(call.path.span)),
        )
    }

    pub(super) fn throw(&mut self, thrown: Option<&Expr>) -> Value {
        match self.body.exits.handler {
            Some(handler) => {
                thrown.iter().for_each(|it| _ = self.argument(it));
                self.jump(handler);
            }
            None => self.report(
                Report::Throw,
                "the scanner throws an exception",
                thrown.as_slice(),
            ),
        }
        Value::VOID
    }

    /// False unless it is `std::cerr << …` or the like.
    pub(super) fn print_to_stream(&mut self, mut expression: &Expr) -> bool {
        let mut parts = Vec::new();
        while let Expr::Binary("<<", stream, part) = expression {
            parts.push(&**part);
            expression = stream;
        }
        let is_stream = matches!(expression, Expr::Name(path) if matches!(&**path.name(), "cerr" | "cout" | "clog"));
        if is_stream {
            parts.reverse();
            self.print(&parts);
        }
        is_stream
    }

    /// Says that code which may have done anything was not run.
    pub(super) fn pass_over(&mut self) {
        let cause = self.unmodelled();
        self.pass_over_because(cause);
    }

    pub(super) fn pass_over_because(&mut self, cause: Register) {
        let (count, arguments) = self.arguments(&[cause]);
        self.emit(Instruction::Report {
            report: Report::Unread,
            count,
            arguments,
        });
    }

    pub(super) fn note_count(&mut self, variable: &str) {
        if vocabulary::counts_errors(variable) {
            self.body
                .prints
                .counts
                .push(self.body.code.instructions.len());
        }
    }

    fn print(&mut self, parts: &[&Expr]) {
        let (mut weight, mut complains) = (0, false);
        for part in parts {
            any_part(part, &mut |it| {
                if let Expr::Text(text) = it {
                    weight += text.iter().filter(|it| it.is_ascii_alphabetic()).count();
                    complains |= vocabulary::complains(text);
                }
                false
            });
        }
        // What a parameter holds is the message, and the literals only frame it.
        let is_parameter = |it: &&Expr| matches!(it, Expr::Name(path) if self.find_local(path.name(), super::lookup::Want::Value).is_some());
        weight += if parts.iter().any(is_parameter) {
            MAX_DISTANCE
        } else {
            0
        };
        self.report(Report::Warning, "the scanner refuses this text", parts);
        let at = self.body.code.instructions.len() - 1;
        self.body.prints.prints.push(Print {
            at,
            weight,
            complains,
        });
    }

    fn report(&mut self, report: Report, fallback: &str, parts: &[&Expr]) {
        let fallback = self.literal(&fallback.as_bytes().into());
        let mut registers = vec![self.address(fallback)];
        for part in parts {
            self.add_to_message(part, &mut registers);
        }
        let (count, arguments) = self.arguments(&registers);
        self.emit(Instruction::Report {
            report,
            count,
            arguments,
        });
    }

    /// The text may be wrapped or joined, as in `throw Error("bad " + word)`.
    fn add_to_message(&mut self, part: &Expr, registers: &mut Vec<Register>) {
        let has_text = || any_part(part, &mut |it| matches!(it, Expr::Text(_)));
        let inner: Vec<&Expr> = match part {
            Expr::Binary("+" | "," | "<<" | "%", left, right) if has_text() => vec![left, right],
            Expr::Cast(_, inner) if has_text() => vec![inner],
            Expr::List(items) => items.iter().map(|item| &item.1).collect(),
            Expr::New(_, Some(made)) if let Initializer::Arguments(arguments) = &**made => {
                arguments.iter().collect()
            }
            Expr::Call(callee, arguments) if self.only_wraps(callee, has_text()) => {
                arguments.iter().collect()
            }
            _ => {
                let value = self.expression(part);
                return self.add_value_to_message(value, registers);
            }
        };
        for part in inner {
            self.nested(|this| this.add_to_message(part, registers));
        }
    }

    fn only_wraps(&mut self, callee: &Expr, has_text: bool) -> bool {
        let Expr::Name(path) = callee else {
            return false;
        };
        let is_defined =
            |this: &mut Self, path: &Path| match this.unevaluated(|it| it.meaning(path)) {
                Some(Meaning::Functions(ids, _)) => {
                    ids.iter().any(|&id| this.declarations.has_body(id))
                }
                other => other.is_some(),
            };
        &**path.name() == "string" || has_text && !is_defined(self, path)
    }

    fn add_value_to_message(&mut self, value: Value, registers: &mut Vec<Register>) {
        // A line number would have to be counted all along, only to be shown here.
        let object = self
            .object_of(value)
            .map(|it| self.draft.objects[it.index()].owner);
        let is_kept_up = value.place().is_some_and(|it| it.constant.is_none())
            && object.is_none_or(|it| it.used_as == Use::Global)
            && value.of_type != Type::CHAR;
        if let Some(characters) = self.member_of(value, "__chars") {
            registers.push(self.register(characters));
        } else if self.types.is_text(value.of_type) || value.of_type == Type::Unknown && !is_kept_up
        {
            registers.push(self.register(value));
        } else if registers.len() == 1 {
            // What comes before the text only says where or how to show it.
        } else if value.of_type == self.types.pointer(Type::LONG) {
            let list = Value::pointed_to(Type::LONG, self.register(value));
            registers.extend(
                (0..LISTED_ARGUMENTS).map(|it| self.register(list.part(Type::LONG, 8 * it, None))),
            );
        } else if value.of_type.is_number() && !is_kept_up {
            registers.push(self.register(value));
        } else {
            registers.push(self.draft.constant(MISSING));
        }
    }

    /// Once the function's targets are in place.
    pub(super) fn settle_prints(&mut self) {
        let Prints { prints, counts } = std::mem::take(&mut self.body.prints);
        let is_for_errors = vocabulary::role(&self.body.name, &[]) == Some(Role::Error);
        let endings: Vec<_> = prints
            .iter()
            .map(|print| self.failure_after(*print, &counts))
            .collect();
        self.steps.spend(prints.len() * prints.len() / 16);
        for (print, ending) in prints
            .iter()
            .zip(&endings)
            .filter(|_| !self.steps.is_overdrawn())
        {
            let is_rival = |(other, its): (&Print, &Option<usize>)| {
                let is_before = |first: &Print, second: &Print| {
                    self.runs_on_from(first.at).any(|at| at == second.at)
                };
                its == ending
                    && (other.weight, print.at) > (print.weight, other.at)
                    && (is_before(other, print) || is_before(print, other))
            };
            let is_best = !prints.iter().zip(&endings).any(is_rival);
            let is_said_later = ending.is_some_and(|at| {
                matches!(
                    self.body.code.instructions[at],
                    Instruction::Report {
                        report: Report::Error,
                        ..
                    }
                ) && prints.iter().all(|it| it.at != at)
            });
            let instruction = &mut self.body.code.instructions[print.at];
            match (ending, instruction) {
                (Some(_), Instruction::Report { report, .. }) if is_best && !is_said_later => {
                    *report = Report::Error
                }
                (None, _) if is_best && is_for_errors => {}
                (_, instruction) => {
                    *instruction = Instruction::Jump {
                        target: print.at as u32 + 1,
                    }
                }
            }
        }
    }

    /// The instruction that shows a print to be an error's message.
    fn failure_after(&self, print: Print, counts: &[usize]) -> Option<usize> {
        let fails = |&at: &usize| match self.body.code.instructions[at] {
            _ if counts.contains(&at) => true,
            Instruction::Report { report, .. } => report.is_failure(),
            Instruction::Return { value } => self.draft.value(value).is_some_and(|value| {
                let ends_input = value <= 0 && self.body.name.is_empty();
                self.environment.is_failure(value) || ends_input && print.complains
            }),
            _ => false,
        };
        self.runs_on_from(print.at).find(fails)
    }

    /// The instructions that are sure to follow one.
    fn runs_on_from(&self, at: usize) -> impl Iterator<Item = usize> {
        let only_successor = |&at: &usize| {
            let mut successors = self.body.code.successors(at);
            let is_suspension = matches!(self.body.code.instructions[at], Instruction::Host { function, .. } if function.effect == crate::host::Effect::Suspends);
            successors
                .next()
                .filter(|_| successors.next().is_none() && !is_suspension)
        };
        std::iter::successors(Some(at), only_successor)
            .skip(1)
            .take(MAX_DISTANCE)
    }
}
