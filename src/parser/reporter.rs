//! Gathers the diagnostics of a parse, the scanner's too, and gives them their lines and columns.

use std::ops::Range;

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::{locate, unmarked_utf16};
use yaxx_yacc::grammar::{RuleId, SymbolId};

use super::machine::Machine;
use super::messages;
use super::tokens::{LexemePos, TokenBuffer};
use crate::hints::{LikelyCause, add_likely_causes};

/// The most of each that one parse reports.
const MAX_ERRORS: usize = 10_000;
const MAX_AMBIGUITIES: usize = 100;

pub(super) struct Reporter<'a> {
    file: &'a str,
    /// Without recovery, nothing after the first error is reported.
    recover: bool,
    /// The spans of these two count from the start of the text at hand.
    from_scanner: Vec<Diagnostic>,
    from_parser: Vec<Diagnostic>,
    /// Those of these count from the start of the file.
    located: Vec<Diagnostic>,
    /// How many have been met, whether or not they were reported.
    errors: usize,
    ambiguities: usize,
    /// The latest warning that the tree rests on a guess.
    guess: Option<Diagnostic>,
    /// How much of the file is known to be UTF-8; `None` once some is not.
    valid_until: Option<usize>,
}

impl<'a> Reporter<'a> {
    /// `guess` is one that was made before the parse.
    pub fn new(recover: bool, guess: Option<Diagnostic>) -> Self {
        Self {
            file: "",
            recover,
            from_scanner: Vec::new(),
            from_parser: Vec::new(),
            located: Vec::new(),
            errors: 0,
            ambiguities: 0,
            guess,
            valid_until: Some(0),
        }
    }

    pub fn name_file(&mut self, file: &'a str) {
        self.file = file;
    }

    pub fn add(&mut self, diagnostic: Diagnostic) {
        self.from_parser.push(diagnostic);
    }

    pub fn add_from_scanner(&mut self, diagnostics: Vec<Diagnostic>) {
        self.from_scanner.extend(diagnostics);
    }

    /// Reports a refused token, unless the scanner has, which knows the cause better.
    pub fn syntax_error(&mut self, machine: &Machine, token: LexemePos, expected: &[SymbolId]) {
        if !self.scanner_objects_to(machine, token) {
            let span = machine.tokens().span(token);
            self.add_error(span, || messages::unexpected(machine, token, expected));
        }
    }

    /// Reports a rule that has just been reduced, and whose action refuses the input.
    pub fn refusal(&mut self, machine: &Machine, rule: RuleId) {
        let here = machine.tokens().start(machine.cursor());
        self.add_error(here..here, || messages::refused(machine, rule));
    }

    /// The action of `rule` has accepted the input before `text`, so what the scanner has to say
    /// about that counts for nothing.
    pub fn unread(&mut self, machine: &Machine, rule: RuleId, text: Range<usize>) {
        self.from_scanner
            .retain(|report| report.span().is_none_or(|span| span.start < text.start));
        if !machine.tokens().is_blank(text.clone()) {
            self.add(messages::unread(machine, rule, text));
        }
    }

    pub fn ambiguity(&mut self, machine: &Machine, rule: RuleId, frames: usize) {
        self.ambiguities += 1;
        if self.ambiguities > MAX_AMBIGUITIES {
            return;
        }
        let mut warning = messages::ambiguous(machine, rule, frames);
        if self.ambiguities == MAX_AMBIGUITIES {
            warning = warning.note("further ambiguities are not shown");
        }
        self.add(warning);
    }

    /// Gives the new diagnostics their places while their text is at hand; false if one ends the parse.
    pub fn locate(&mut self, tokens: &TokenBuffer, causes: &[LikelyCause]) -> bool {
        // A wrong encoding goes first, as it explains any error at the same place.
        let mut found = Vec::from_iter(self.check_encoding(tokens));
        found.append(&mut self.from_scanner);
        found.append(&mut self.from_parser);
        found.sort_by_key(|diagnostic| {
            let first = diagnostic.labels.first();
            first.map_or(usize::MAX, |label| label.span.start)
        });
        // Going back over an ambiguous stretch meets it twice.
        found.dedup();
        let first_error = found.iter().position(Diagnostic::is_error);
        let fatal = first_error.filter(|_| !self.recover);
        found.truncate(fatal.map_or(usize::MAX, |first| first + 1));
        add_likely_causes(causes, tokens.input().bytes(), &mut found);
        let (offset, origin) = tokens.origin();
        locate(&mut found, self.file, tokens.input().bytes(), origin);
        for label in found.iter_mut().flat_map(|found| &mut found.labels) {
            label.span.start += offset;
            label.span.end += offset;
        }
        self.blame_guesses(&mut found);
        self.located.append(&mut found);
        fatal.is_none()
    }

    pub fn into_located(self) -> Vec<Diagnostic> {
        self.located
    }

    fn add_error(&mut self, span: Range<usize>, error: impl FnOnce() -> Diagnostic) {
        self.errors += 1;
        if self.errors <= MAX_ERRORS {
            self.add(error());
        } else if self.errors == MAX_ERRORS + 1 {
            let message = format!("more than {MAX_ERRORS} syntax errors; the rest are not shown");
            self.add(Diagnostic::error(message).at(span));
        }
    }

    /// An error may be no fault of the source if a guess came before it. A run shows each guess
    /// only once, so the note repeats its message.
    fn blame_guesses(&mut self, found: &mut [Diagnostic]) {
        for diagnostic in found {
            if diagnostic.is_guess() {
                self.guess = Some(diagnostic.clone());
            } else if let Some(guess) = &self.guess
                && diagnostic.is_error()
                && !diagnostic.is_trouble
                && !diagnostic
                    .notes
                    .iter()
                    .any(|note| note.ends_with(guess.message()))
            {
                diagnostic.notes.push(messages::follows_guess(guess));
            }
        }
    }

    /// Whether the scanner has reported this token, or the skipped text before it.
    fn scanner_objects_to(&self, machine: &Machine, token: LexemePos) -> bool {
        let tokens = machine.tokens();
        let (start, end) = (tokens.start(machine.cursor()), tokens.span(token).end);
        let latest_first = self.from_scanner.iter().rev();
        latest_first
            .filter(|report| report.is_error())
            .filter_map(Diagnostic::span)
            .take_while(|span| span.start >= start)
            .any(|span| span.start < end || span.is_empty() && span.start == end)
    }

    /// Warns of the first sign that the text is not UTF-8.
    fn check_encoding(&mut self, tokens: &TokenBuffer) -> Option<Diagnostic> {
        let (text, (offset, _)) = (tokens.input().bytes(), tokens.origin());
        if self.valid_until == Some(0)
            && let Some(label) = unmarked_utf16(text)
        {
            self.valid_until = None;
            let warning =
                Diagnostic::warning("the file seems to be UTF-16 without a byte order mark");
            let remedy = format!("if so, give --encoding {label}");
            return Some(warning.at(0..0).note(remedy));
        }
        let start = self.valid_until?.saturating_sub(offset);
        let fault = std::str::from_utf8(&text[start..]).err();
        let end = fault.map_or(text.len(), |fault| start + fault.valid_up_to());
        self.valid_until = Some(offset + end);
        // A character may only be cut off by the end of what has been read.
        fault.filter(|fault| fault.error_len().is_some() || tokens.input().is_whole())?;
        self.valid_until = None;
        let warning = Diagnostic::warning(
            "the file is not valid UTF-8; such bytes are kept as <?yaxx-byte?>",
        );
        let remedy = "if it is in another encoding, name that with --encoding";
        Some(warning.at(end..end + 1).note(remedy))
    }
}
