//! Flex as a library: scanners, run without compiling them.
//!
//! `spec` reads the `.l` file, `build` makes a [`Scanner`] of it with a `dfa` for the patterns
//! and `code` for all the C around them, and `scan` runs that over an input. `inspect`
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

use code::{Code, Effect, Outcome};
pub use code::{Ending, ReturnedCodes};
use dfa::Dfa;
pub use scan::{Choice, Doubt, MAX_STALLED_MATCHES, Origin, Scan, Writer};
use serde::{Deserialize, Serialize};
pub use yaxx_c::preprocess::Includes;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::{FileId, Span};
use yaxx_text::source::{Input, Kind, Lexemes};
use yaxx_yacc::grammar::{Grammar, RuleId, SymbolId, TokenCodes};

const UNDEFINED: Kind = Kind(SymbolId::UNDEFINED.0 as u16);

/// In the DFA, stands for the token that the match's first byte is the number of.
const FIRST_BYTE: Kind = Kind(u16::MAX);

/// Likewise, for a token that `scan::words` finds by the match's text.
const BY_TEXT: Kind = Kind(u16::MAX - 1);

/// Of a scanner's file with the code from its hints. The largest public ones have 0.2 MiB.
const MAX_BYTES: usize = 4 << 20;

/// The content of a file.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub file: FileId,
    pub bytes: &'a [u8],
}

/// The files of a program, apart from those that they include.
pub struct ScannerSource<'a> {
    pub grammar: &'a Grammar,
    pub grammar_file: Text<'a>,
    /// `None` if the program has a `yylex` of its own.
    pub flex_file: Option<Text<'a>>,
    /// Further C files.
    pub sources: &'a [Text<'a>],
}

/// What the hints file and the command line say about a scanner.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScannerOptions<'a> {
    /// For messages that name a rule.
    pub file_name: &'a str,
    pub ignore_case: bool,
    /// C that stands in for what the file does not hold.
    pub code: &'a str,
    /// The character pointer through which a hand-written scanner reads.
    pub input: Option<&'a str>,
    /// Values for the scanner's variables.
    pub settings: &'a [(String, String)],
    /// The kind of skipped text that starts with each prefix.
    pub skips: &'a [(String, Kind)],
}

/// A scanner ready to run, on any number of inputs at once.
#[derive(Serialize, Deserialize)]
pub struct Scanner {
    file_name: String,
    ignores_case: bool,
    conditions: Vec<Condition>,
    /// The file's rules in order, then Flex's default rule.
    rules: Vec<Rule>,
    dfa: Dfa,
    code: Code,
    codes: TokenCodes,
    /// By terminal, for the hints that warnings offer.
    token_names: Vec<String>,
    /// The token for each value of `yytext[0]`.
    byte_tokens: Vec<Kind>,
    /// Terminals with the word "comment" in their names.
    comment_tokens: Vec<Kind>,
    /// Terminals that no rule has.
    unused_tokens: Vec<Kind>,
    /// Longest first.
    skip_prefixes: Vec<(String, Kind)>,
    #[serde(skip)]
    spare_tables: scan::SpareTables,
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
    /// Of its action; see `calls::case`.
    case: usize,
    /// All that the action does, if it need not be interpreted.
    effect: Option<Effect>,
    text_length: TextLength,
    /// It is an `<<EOF>>` rule.
    is_at_end: bool,
    may_reject: bool,
    /// What it skips is a comment.
    is_comment: bool,
    /// Its action looks at the text, and so may be collecting it.
    uses_text: bool,
    /// It wins for white space only.
    is_blank: bool,
    /// It takes any one byte that no other rule does.
    is_catch_all: bool,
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
    /// Gives warnings beside the scanner.
    pub fn read(
        source: &ScannerSource,
        options: &ScannerOptions,
        includes: &mut dyn Includes,
    ) -> Result<(Self, Vec<Diagnostic>), Vec<Diagnostic>> {
        let Text { file, bytes } = source.flex_file.unwrap_or(Text {
            bytes: b"%%\n",
            ..source.grammar_file
        });
        if bytes.len() + options.code.len() > MAX_BYTES {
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
        let spec = spec::Spec::read(bytes, options.ignore_case).map_err(in_file)?;
        let code = build::code(source, &spec, options, includes)?;
        let scanner = build::scanner(Text { file, bytes }, &spec, code, source.grammar, options);
        Ok((scanner.map_err(in_file)?, Vec::new()))
    }

    /// The rules whose actions can change what the scanner does; see [`Scan::run_parser_action`].
    pub fn steering_rules(&self) -> &[RuleId] {
        &self.code.steering_rules
    }

    /// Whether an option says so.
    pub fn ignores_case(&self) -> bool {
        self.ignores_case
    }

    /// The rules whose actions always end the parse.
    pub fn endings(&self) -> &[(RuleId, Ending)] {
        &self.code.endings
    }

    /// False if [`Scan::take_choices`] never has any.
    pub fn may_offer_choices(&self) -> bool {
        self.code.program.has_unknowns()
    }

    pub fn start(&self) -> Scan<'_> {
        Scan::new(self)
    }

    /// The number of a start condition.
    pub fn condition(&self, name: &str) -> Option<u32> {
        let number = self.conditions.iter().position(|it| it.name == name)?;
        Some(number as u32)
    }

    /// What it makes of UTF-8 text by itself, with no parser to steer it. It starts in the condition
    /// of this name, if it has one.
    pub fn lexemes_in(&self, condition: Option<&str>, text: &[u8]) -> Lexemes {
        let (mut scan, mut input) = (self.start(), Input::whole(text));
        let mut lexemes = Lexemes::before_scanning(text);
        if let Some(condition) = condition.and_then(|name| self.condition(name)) {
            scan.begin_in(condition, &mut input);
        }
        while lexemes.kinds.last() != Some(&Kind::END) {
            scan.run(&mut input, &mut lexemes, usize::MAX);
        }
        lexemes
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

    /// What the hints call skipped text that starts so.
    fn hinted_kind(&self, text: &[u8]) -> Option<Kind> {
        let fits = |prefix: &str| text.trim_ascii_start().starts_with(prefix.as_bytes());
        let hint = self.skip_prefixes.iter().find(|(prefix, _)| fits(prefix));
        hint.map(|hint| hint.1)
    }
}

/// Whether a program without a Flex file has a `yylex` that scans by itself.
pub fn has_own_yylex(
    source: &ScannerSource,
    options: &ScannerOptions,
    includes: &mut dyn Includes,
) -> bool {
    let options = ScannerOptions {
        settings: &[],
        ..*options
    };
    Code::build(source, None, &options, includes).is_ok_and(|code| code.is_some())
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

/// C's `isspace`.
#[inline]
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
