//! The `likely-cause` hint: notes for errors in text that the grammar's author has foreseen.

use std::ops::Range;

use regex_automata::meta::Regex;
use regex_syntax::hir::Hir;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::BOM;

/// Its patterns are checked but not compiled, since most runs meet no error.
#[derive(Debug)]
pub(crate) struct LikelyCause {
    pub note: String,
    pub line: Option<Hir>,
    pub file: Option<Hir>,
    pub message: Option<Hir>,
}

/// Gives each syntax error the note of the first cause that fits. The diagnostics are in the order
/// of their spans, which count from the start of `text`.
pub(crate) fn add_likely_causes(causes: &[LikelyCause], text: &[u8], found: &mut [Diagnostic]) {
    let is_of_source = |found: &&mut Diagnostic| found.is_error() && !found.is_trouble;
    let mut unexplained: Vec<_> = found.iter_mut().filter(is_of_source).collect();
    for cause in causes {
        if unexplained.is_empty() {
            return;
        }
        let Ok(mut matcher) = Matcher::new(cause, text) else {
            let note = "a pattern of the hint `likely-cause` is too large to be tried";
            unexplained[0].notes.push(note.to_owned());
            return;
        };
        for error in unexplained.extract_if(.., |error| matcher.fits(error)) {
            error.notes.push(cause.note.clone());
        }
    }
}

/// Tries one cause on one text. It keeps its answers, as a long line may hold thousands of errors.
struct Matcher<'a> {
    text: &'a [u8],
    line: Option<Regex>,
    file: Option<Regex>,
    message: Option<Regex>,
    last_line: Option<(Range<usize>, bool)>,
    file_fits: Option<bool>,
}

struct TooLarge;

impl<'a> Matcher<'a> {
    fn new(cause: &LikelyCause, text: &'a [u8]) -> Result<Self, TooLarge> {
        let compile = |pattern| {
            let config = Regex::config().utf8_empty(false).dfa(false).onepass(false);
            let built = Regex::builder().configure(config).build_from_hir(pattern);
            built.map_err(|_| TooLarge)
        };
        Ok(Self {
            text,
            line: cause.line.as_ref().map(compile).transpose()?,
            file: cause.file.as_ref().map(compile).transpose()?,
            message: cause.message.as_ref().map(compile).transpose()?,
            last_line: None,
            file_fits: None,
        })
    }

    fn fits(&mut self, error: &Diagnostic) -> bool {
        is_found(&self.message, error.message().as_bytes())
            && (error.span()).is_some_and(|span| self.fits_line(span.start) && self.fits_file())
    }

    fn fits_line(&mut self, offset: usize) -> bool {
        match &self.last_line {
            _ if self.line.is_none() => true,
            Some((line, fits)) if (line.start..=line.end).contains(&offset) => *fits,
            _ => {
                let line = line_around(self.text, offset);
                let fits = is_found(&self.line, &self.text[line.clone()]);
                self.last_line = Some((line, fits));
                fits
            }
        }
    }

    fn fits_file(&mut self) -> bool {
        *(self.file_fits).get_or_insert_with(|| is_found(&self.file, self.text))
    }
}

fn is_found(pattern: &Option<Regex>, text: &[u8]) -> bool {
    let text = text.strip_prefix(BOM).unwrap_or(text);
    pattern.as_ref().is_none_or(|it| it.is_match(text))
}

/// Without its line end.
fn line_around(text: &[u8], offset: usize) -> Range<usize> {
    let (before, after) = text.split_at(offset.min(text.len()));
    let start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
    start..before.len() + memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len())
}
