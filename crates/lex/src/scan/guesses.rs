//! What is done and said when the scanner's code depends on something that is not there.

use rustc_hash::FxHashMap;
use yaxx_c::{Fault, Guess, Matter, Origin, UnknownName};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::{Kind, Lexemes};

use super::Scan;
use super::writer::Writer;
use crate::code::Outcome;
use crate::{Scanner, token_for};

const LOOKUP_HINTS: &str =
    "if it looks up keywords, add the hint [[keywords]]; if declared names, [names]";
const FILE_HINTS: &str =
    "if a file defines it, name that with -I, or with the hint `include` or `sources`";

/// A token that may be another. The parser can often tell which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// Its index in the lexemes.
    pub token: usize,
    /// For [`Scan::doubt`].
    pub doubt: usize,
}

/// Why there is a choice.
#[derive(Clone, Debug)]
pub struct Doubt {
    /// What the token may be, besides what it was scanned as.
    pub others: Vec<Kind>,
    /// To be given if the parser cannot tell.
    pub warning: Diagnostic,
}

#[derive(Default)]
pub(super) struct Choices {
    doubts: Vec<Doubt>,
    /// By the unknown's name and the tokens.
    numbers: FxHashMap<(String, Vec<Kind>), usize>,
    /// That of the token which is about to be written.
    pub pending: Option<usize>,
    /// Each with the number of tokens that were still wanted after it.
    counted: Vec<(usize, usize)>,
    located: Vec<Choice>,
}

impl Choices {
    #[inline]
    pub fn note_token(&mut self, out: &Writer) {
        if let Some(doubt) = self.pending.take() {
            self.counted.push((out.wanted_tokens, doubt));
        }
    }

    /// The last token that was noted is not the parser's.
    pub fn forget_staged(&mut self, kept: usize) {
        self.counted.truncate(kept);
    }

    pub fn count(&self) -> usize {
        self.counted.len()
    }

    /// After a run that has written the lexemes from `first` on, and wanted so many tokens.
    #[inline]
    pub fn locate(&mut self, lexemes: &Lexemes, first: usize, wanted: usize) {
        let mut tokens = (first..lexemes.len())
            .filter(|&it| lexemes.kinds[it].is_token())
            .zip((0..wanted).rev());
        for (left, doubt) in self.counted.drain(..) {
            let found = tokens.find(|it| it.1 == left);
            self.located
                .extend(found.map(|(token, _)| Choice { token, doubt }));
        }
    }
}

impl Scan<'_> {
    /// The tokens since the last call that may be others, in the order of the text.
    pub fn take_choices(&mut self) -> Vec<Choice> {
        std::mem::take(&mut self.choices.located)
    }

    pub fn doubt(&self, number: usize) -> &Doubt {
        &self.choices.doubts[number]
    }

    /// The value itself, if it is known. A result of which nothing is known is some token.
    pub(super) fn likeliest(&self, value: i64) -> i64 {
        let doubt = self.machine.doubt(value);
        doubt.map_or(value, |it| it.values.first().copied().unwrap_or(1))
    }

    /// For a result that is unknown.
    #[cold]
    pub(super) fn choose_token(&mut self, doubt: &yaxx_c::Doubt, is_at_end: bool) -> Outcome {
        let (scanner, name) = (self.scanner, doubt.name);
        // An error is as unlikely as elsewhere, and so is an end of the input at the wrong time.
        let aversion = |value: &i64| {
            (
                scanner.code.failures.contains(value),
                (*value <= 0) != is_at_end,
            )
        };
        let least = doubt.values.iter().map(aversion).min();
        let values: Vec<i64> = doubt
            .values
            .iter()
            .copied()
            .filter(|it| Some(aversion(it)) == least)
            .collect();
        let Some(&first) = values.first() else {
            if !self.machine.has_failed() {
                self.side.report(unknown_token(name, doubt.is_itself));
            }
            return Outcome::Abort;
        };
        let kinds: Vec<Kind> = values
            .iter()
            .map(|&it| token_for(&scanner.codes, it))
            .collect();
        let warning = |more: &str| guessed("which token this is", name, doubt.settings(), more);
        if !doubt.is_complete {
            self.side.report(warning(""));
        } else if first > 0 && kinds.iter().any(|&it| it != kinds[0]) {
            let Choices {
                doubts, numbers, ..
            } = &mut self.choices;
            let number = numbers
                .entry((name.text.clone(), kinds))
                .or_insert_with_key(|(_, kinds)| {
                    // Only a call can give one token here and another there.
                    let more = match name.origin {
                        Origin::Call => may_be_hint(scanner, kinds),
                        _ => String::new(),
                    };
                    doubts.push(Doubt {
                        others: kinds[1..].to_vec(),
                        warning: warning(&more),
                    });
                    doubts.len() - 1
                });
            self.choices.pending = Some(*number);
        }
        Outcome::Return(first)
    }
}

pub(super) fn of_machine(guess: Guess) -> Diagnostic {
    let matter = match guess.matter {
        Matter::Way => "which way the scanner goes",
        Matter::Argument => "where scanning goes on",
        Matter::Code => "what the scanner does here",
    };
    guessed(matter, guess.name, [guess.taken, guess.other], "")
}

pub(super) fn of_condition(doubt: &yaxx_c::Doubt) -> Diagnostic {
    guessed(
        "which start condition comes next",
        doubt.name,
        doubt.settings(),
        "",
    )
}

/// The hint that lets the parser choose among these tokens, once the scanner always gives the first.
fn may_be_hint(scanner: &Scanner, kinds: &[Kind]) -> String {
    let quoted = |kind: &Kind| format!("{:?}", scanner.token_names[usize::from(kind.0)]);
    let others = Vec::from_iter(kinds[1..].iter().map(quoted)).join(", ");
    let first = quoted(&kinds[0]);
    format!(" with may-be = [{{ tokens = [{first}], as = [{others}], remember = true }}]")
}

pub(super) fn action_given_up(fault: Fault) -> Diagnostic {
    let message = format!("an action of the grammar that may steer the scanner {fault}");
    let note = "yaxx went on without that action, so the tree may be wrong";
    Diagnostic::warning(message).note(note).guess()
}

pub(super) fn tokens_read_aside() -> Diagnostic {
    let warning =
        Diagnostic::warning("an action of the grammar reads tokens by itself, which is not done");
    warning
        .note("yaxx left them to the parser, so the tree may be wrong")
        .guess()
}

/// `matter` completes "cannot tell". The values are the one that was taken, and another.
/// `more` is what else it takes to keep the first.
fn guessed(matter: &str, name: &UnknownName, values: [i64; 2], more: &str) -> Diagnostic {
    let warning = Diagnostic::warning(format!("cannot tell {matter}: {}", reason(name))).guess();
    let (text, [taken, other]) = (&name.text, values);
    let (went, [same, different]) =
        match name.origin {
            Origin::Variable => (
                format!("as if it were {taken}"),
                [taken, other].map(|it| format!("int {text} = {it};")),
            ),
            Origin::Constant => (
                format!("as if it were {taken}"),
                [taken, other].map(|it| format!("#define {text} {it}")),
            ),
            Origin::Getter | Origin::Call | Origin::Maker => (
                format!("as if it gave {taken}"),
                [taken, other].map(|it| format!("int {text}() {{ return {it}; }}")),
            ),
            Origin::Macro => (
                "as if it did nothing".to_owned(),
                [
                    format!("#define {text}(...)"),
                    format!("#define {text}(x) return x"),
                ],
            ),
            _ => return without_hint(
                warning.note(
                    "yaxx went on as if that changed nothing and gave 0, so the tree may be wrong",
                ),
                name,
            ),
        };
    let warning = warning
        .note(format!("yaxx went on {went}, so the tree may be wrong"))
        .note(format!(
            "to keep that, give the hint code = \"{same}\"{more}; the other way is code = \"{different}\""
        ))
        .note(FILE_HINTS);
    match name.origin {
        Origin::Call => warning.note(LOOKUP_HINTS),
        _ => warning,
    }
}

fn without_hint(diagnostic: Diagnostic, name: &UnknownName) -> Diagnostic {
    match (name.origin, &*name.text) {
        (Origin::Code, "") | (Origin::Outside | Origin::Varies, _) => {
            diagnostic.note("the hint `code` can replace the function or macro that decides it")
        }
        (Origin::Code, text) => diagnostic.note(format!(
            "to settle it, define it anew: code = \"int {text}() {{ return 0; }}\""
        )),
        _ => diagnostic.note("if the grammar declares names for the scanner, add the hint [names]"),
    }
}

fn unknown_token(name: &UnknownName, is_itself: bool) -> Diagnostic {
    let text = &name.text;
    let error = Diagnostic::trouble(format!(
        "cannot tell which token this action returns: {}",
        reason(name)
    ));
    let settle = |code: String| {
        format!("to settle it, give the hint code = \"{code}\", with its usual token")
    };
    match name.origin {
        Origin::Constant if is_itself => {
            let error = Diagnostic::trouble(format!(
                "this action returns `{text}`, which is no token of the grammar"
            ));
            error.note(format!(
                "if a header defines it, give the hint code = \"#define {text} TOKEN\""
            ))
        }
        Origin::Constant => error
            .note(settle(format!("#define {text} TOKEN")))
            .note(FILE_HINTS),
        Origin::Variable => error
            .note(settle(format!("int {text} = TOKEN;")))
            .note(FILE_HINTS),
        Origin::Call | Origin::Getter | Origin::Maker | Origin::Macro => error
            .note(settle(format!("int {text}() {{ return TOKEN; }}")))
            .note(FILE_HINTS)
            .note(LOOKUP_HINTS),
        _ => without_hint(error, name),
    }
}

fn reason(name: &UnknownName) -> String {
    match (name.origin, &*name.text) {
        (Origin::Code, "") => {
            "it depends on code that cannot be read or is not modelled".to_owned()
        }
        (Origin::Code, text) => format!("`{text}` has code that cannot be read or is not modelled"),
        (Origin::Outside | Origin::Varies, _) => {
            "it reads memory that nothing here has set".to_owned()
        }
        (Origin::Transient, text) => format!(
            "it depends on `{text}` in an action of the grammar, whose values are not computed"
        ),
        (_, text) => format!("`{text}` is not defined in the code that was read"),
    }
}
