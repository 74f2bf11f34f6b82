//! Reads a `.l` file: its three sections, down to patterns and pieces of code.

mod definitions;
mod pattern;
mod rules;
#[cfg(test)]
mod tests;
mod text;

use std::ops::Range;

use memchr::memchr_iter;
pub(super) use pattern::Pattern;
use rustc_hash::FxHashMap;
use text::Text;
use yaxx_text::diagnostic::Diagnostic;

/// Errors after which reading goes on. Further ones are dropped.
const MAX_ERRORS: usize = 100;

/// What a `.l` file says. Ranges are places in it.
#[derive(Debug, Default)]
pub(super) struct Spec {
    /// `INITIAL` first, then in the order of their declarations.
    pub conditions: Vec<Condition>,
    pub rules: Vec<Rule>,
    pub actions: Vec<Range<usize>>,
    /// The code of the first section, and the third section.
    pub declarations: Vec<Range<usize>>,
    pub user_code: Option<Range<usize>>,
    /// The code before the first rule.
    pub entry: Vec<Range<usize>>,
    pub options: Options,
}

#[derive(Debug)]
pub(super) struct Condition {
    pub name: String,
    pub is_exclusive: bool,
}

#[derive(Debug)]
pub(super) struct Rule {
    /// `None` for `<<EOF>>`.
    pub pattern: Option<Pattern>,
    /// Empty if the rule names none.
    pub conditions: Vec<u32>,
    /// Rules joined by `|` share one.
    pub action: usize,
    /// The pattern, with the start conditions written before it.
    pub span: Range<usize>,
}

/// The `%option`s that change what a scanner matches or how its code is read.
#[derive(Debug, Default)]
pub(super) struct Options {
    pub ignore_case: bool,
    pub no_default: bool,
    /// Each match is copied to the same place, so a pointer to it sees the later ones.
    pub text_is_array: bool,
    pub lex_compatible: bool,
    pub posix_compatible: bool,
    pub prefix: Option<String>,
    pub counts_lines: bool,
    pub is_reentrant: bool,
    pub has_bridge: bool,
    pub is_cpp: bool,
    /// `yyclass`.
    pub class: Option<String>,
    pub extra_type: Option<String>,
}

impl Spec {
    pub fn read(bytes: &[u8], ignore_case: bool) -> Result<Self, Vec<Diagnostic>> {
        check_line_ends(bytes)?;
        let mut reader = SpecReader {
            text: Text::new(bytes),
            spec: Self::default(),
            definitions: FxHashMap::default(),
            condition_numbers: FxHashMap::default(),
            expanded_bytes: 0,
            pattern_parts: 0,
            errors: Vec::new(),
        };
        reader.spec.options.ignore_case = ignore_case;
        reader.declare_condition(b"INITIAL", false);
        let result = reader.definitions().and_then(|()| reader.rules());
        reader.errors.extend(result.err());
        if reader.errors.is_empty() {
            Ok(reader.spec)
        } else {
            Err(reader.errors)
        }
    }
}

/// Whether a name or a piece of code uses the word, which marks skipped text as a comment.
pub(super) fn mentions_comment(text: &[u8]) -> bool {
    const WORD: &[u8] = b"comment";
    text.windows(WORD.len())
        .any(|window| window.eq_ignore_ascii_case(WORD))
}

struct SpecReader<'a> {
    text: Text<'a>,
    spec: Spec,
    definitions: FxHashMap<&'a [u8], Range<usize>>,
    condition_numbers: FxHashMap<&'a [u8], u32>,
    /// The total size of the definitions put into patterns so far.
    expanded_bytes: usize,
    /// The characters, classes and groups of all patterns so far.
    pattern_parts: usize,
    errors: Vec<Diagnostic>,
}

impl SpecReader<'_> {
    /// Notes an error after which reading can go on.
    fn complain(&mut self, error: Diagnostic) {
        if self.errors.len() < MAX_ERRORS && !self.errors.contains(&error) {
            self.errors.push(error);
        }
    }
}

/// To Flex a CR is no line end, so such a file would be one line, and might pass for empty.
fn check_line_ends(bytes: &[u8]) -> Result<(), Diagnostic> {
    let mut lone = memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
    match lone.next() {
        Some(first) if lone.count() >= memchr_iter(b'\n', bytes).count() => Err(Diagnostic::error(
            "the scanner's lines end with a lone CR, which Flex cannot read",
        )
        .at(first..first)
        .note("save it with LF or CRLF line ends")),
        _ => Ok(()),
    }
}

/// Adds a line of code, to the last piece if it follows directly: a comment may span both.
fn add_code_line(pieces: &mut Vec<Range<usize>>, line: Range<usize>) {
    match pieces.last_mut() {
        Some(last) if last.end == line.start => last.end = line.end,
        _ => pieces.push(line),
    }
}
