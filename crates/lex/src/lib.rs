//! Flex as a library: scanners, run without compiling them.
//!
//! `spec` reads the `.l` file, `build` makes a [`Scanner`] of it with a `dfa` for the patterns
//! and a `code` program for the actions, and `scan` runs that over an input. `inspect`
//! answers the questions of a report.
//!
//! A part of [yaxx](https://docs.rs/yaxx), which has the stable API. This crate's may change freely.

mod build;
mod code;
mod dfa;
mod inspect;
mod scan;
mod spec;
#[cfg(test)]
mod tests;

use code::{Effect, Outcome, Program};
use dfa::Dfa;
pub use scan::{MAX_STALLED_MATCHES, Origin, Scan, Writer};
use serde::{Deserialize, Serialize};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::{FileId, Span};
use yaxx_text::source::Kind;
use yaxx_yacc::grammar::{Grammar, SymbolId, TokenCodes};

const UNDEFINED: Kind = Kind(SymbolId::UNDEFINED.0 as u16);

/// In the DFA, stands for the token that the match's first byte is the number of.
const FIRST_BYTE: Kind = Kind(u16::MAX);

/// Of a scanner's file with the code from its hints. The largest public ones have 0.2 MiB.
const MAX_BYTES: usize = 4 << 20;

/// What the hints file and the command line say about a scanner.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScannerOptions<'a> {
    /// For messages that name a rule.
    pub file_name: &'a str,
    pub ignore_case: bool,
    /// C that stands in for what the file does not hold.
    pub code: &'a str,
    /// Whole actions of the grammar; [`Scan::run_parser_action`] takes an index into these.
    pub parser_actions: &'a [&'a str],
    /// The functions and variables whose statements in those actions are run.
    pub parser_names: &'a [String],
    /// Values for the scanner's variables.
    pub settings: &'a [(String, String)],
    /// The kind of skipped text that starts with each prefix.
    pub skips: &'a [(String, Kind)],
}

/// A scanner ready to run, on any number of inputs at once.
#[derive(Serialize, Deserialize)]
pub struct Scanner {
    file_name: String,
    conditions: Vec<Condition>,
    /// The file's rules in order, then Flex's default rule.
    rules: Vec<Rule>,
    dfa: Dfa,
    program: Program,
    codes: TokenCodes,
    /// The token for each value of `yytext[0]`.
    byte_tokens: Vec<Kind>,
    /// Terminals with the word "comment" in their names.
    comment_tokens: Vec<Kind>,
    /// Longest first.
    skip_prefixes: Vec<(String, Kind)>,
}

#[derive(Serialize, Deserialize)]
struct Condition {
    name: String,
    end_rule: Option<u32>,
    /// What is skipped in it is a comment.
    is_comment: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Rule {
    /// The pattern with its start conditions, as written.
    pub pattern: String,
    /// The pattern's place in the file; empty for the default rule.
    pub span: Span,
    pub line: usize,
    action: usize,
    /// All that the action does, if it need not be interpreted.
    effect: Option<Effect>,
    text_length: TextLength,
    /// It is an `<<EOF>>` rule.
    is_at_end: bool,
    may_reject: bool,
    /// What it skips is a comment.
    is_comment: bool,
    /// It wins for white space only.
    is_blank: bool,
    /// Its matches have no greatest length.
    is_unbounded: bool,
}

/// How much of a match is `yytext`, the rest being trailing context.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum TextLength {
    All,
    Fixed(usize),
    AllBut(usize),
    /// As in Flex, the longest part that the pattern before the `/` matches.
    Longest {
        start_set: usize,
    },
}

impl Scanner {
    /// Gives warnings beside the scanner. `text` is the content of `file`.
    pub fn read(
        file: FileId,
        text: &[u8],
        grammar: &Grammar,
        options: &ScannerOptions,
    ) -> Result<(Self, Vec<Diagnostic>), Vec<Diagnostic>> {
        let steering: usize = options.parser_actions.iter().map(|code| code.len()).sum();
        if text.len() + options.code.len() + steering > MAX_BYTES {
            let (name, limit) = (options.file_name, MAX_BYTES >> 20);
            let message = format!("the scanner {name} has more than {limit} MiB of text and code");
            return Err(Diagnostic::error(message).into());
        }
        let in_file = |problems: Vec<Diagnostic>| -> Vec<_> {
            problems
                .into_iter()
                .map(|problem| problem.in_file(file))
                .collect()
        };
        let spec = spec::Spec::read(text, options.ignore_case).map_err(in_file)?;
        let (scanner, warnings) =
            build::scanner(file, text, &spec, grammar, options).map_err(in_file)?;
        Ok((scanner, in_file(warnings)))
    }

    pub fn start(&self) -> Scan<'_> {
        Scan::new(self)
    }

    /// The state within a line, and that at a line's start.
    #[inline]
    fn start_states(&self, condition: u32) -> [u32; 2] {
        [false, true].map(|at_line_start| self.start_state(condition, at_line_start))
    }

    #[inline]
    fn start_state(&self, condition: u32, at_line_start: bool) -> u32 {
        self.dfa
            .start(2 * condition as usize + usize::from(at_line_start))
    }

    fn rule(&self, number: u32) -> &Rule {
        &self.rules[number as usize]
    }
}

impl Rule {
    fn only_skips(&self) -> bool {
        let does_nothing =
            |effect: Effect| (effect.begin, effect.outcome) == (None, Outcome::Continue);
        self.effect.is_some_and(does_nothing) && self.text_length == TextLength::All
    }
}

/// The token that a scanner means by a number. It is never `$end`, so that a NUL returned
/// as `yytext[0]` does not drop the rest unseen.
#[inline]
fn token_for(codes: &TokenCodes, code: i64) -> Kind {
    match codes.terminal(code) {
        SymbolId::END => UNDEFINED,
        terminal => Kind(terminal.0 as u16),
    }
}

/// The bytes of `[:name:]`, for which C's `isname` holds.
fn named_class(name: &[u8]) -> Option<fn(&u8) -> bool> {
    Some(match name {
        b"alnum" => u8::is_ascii_alphanumeric,
        b"alpha" => u8::is_ascii_alphabetic,
        b"blank" => |byte| matches!(byte, b' ' | b'\t'),
        b"cntrl" => u8::is_ascii_control,
        b"digit" => u8::is_ascii_digit,
        b"graph" => u8::is_ascii_graphic,
        b"lower" => u8::is_ascii_lowercase,
        b"print" => |byte| matches!(byte, b' '..=b'~'),
        b"punct" => u8::is_ascii_punctuation,
        b"space" => |&byte| is_space(byte),
        b"upper" => u8::is_ascii_uppercase,
        b"xdigit" => u8::is_ascii_hexdigit,
        _ => return None,
    })
}

/// C's `isspace`.
#[inline]
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
