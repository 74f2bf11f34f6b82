//! Flex scanners, run without compiling them.
//!
//! `spec` reads the `.l` file, `build` makes a [`Scanner`] of it with a `dfa` for the patterns
//! and a `code` program for the actions, and `scan` runs that over an input. `inspect`
//! answers the questions of a report.

mod build;
mod code;
mod dfa;
mod inspect;
mod scan;
mod spec;
#[cfg(test)]
mod tests;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::grammar::{Grammar, SymbolId};
use crate::source::Kind;
use code::{Effect, Outcome, Program};
use dfa::Dfa;
pub(crate) use scan::{MAX_STALLED_MATCHES, Origin, Scan, Writer};

const UNDEFINED: Kind = Kind(SymbolId::UNDEFINED.0 as u16);

/// In the DFA, stands for the token that the match's first byte is the number of.
const FIRST_BYTE: Kind = Kind(u16::MAX);

/// What the hints file and the command line say about a scanner.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ScannerOptions<'a> {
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
pub(crate) struct Scanner {
    file_name: String,
    conditions: Vec<Condition>,
    /// The file's rules in order, then Flex's default rule.
    rules: Vec<Rule>,
    dfa: Dfa,
    program: Program,
    /// The terminals by their numbers, sorted.
    terminals: Vec<(i64, Kind)>,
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
pub(crate) struct Rule {
    /// The pattern with its start conditions, as written.
    pub pattern: String,
    /// The pattern's place in the file; empty for the default rule.
    pub span: Range<usize>,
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
    /// Gives warnings beside the scanner. All spans are places in `text`.
    pub fn read(
        text: &[u8],
        grammar: &Grammar,
        options: &ScannerOptions,
    ) -> Result<(Self, Vec<Diagnostic>), Vec<Diagnostic>> {
        let spec = spec::Spec::read(text, options.ignore_case)?;
        build::scanner(text, &spec, grammar, options)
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

/// The token that a scanner means by a number.
fn token_for(terminals: &[(i64, Kind)], code: i64) -> Kind {
    let found = terminals.binary_search_by_key(&code, |terminal| terminal.0);
    found.map_or(UNDEFINED, |index| terminals[index].1)
}

/// C's `isspace`.
#[inline]
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
