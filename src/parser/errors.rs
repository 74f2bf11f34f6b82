//! What the parser says when it cannot go on.

use std::ops::Range;

use super::driver::{Driver, Halt};
use super::misfits::Proof;
use super::observer::Event;
use super::stacks::Fate;
use crate::diagnostic::Diagnostic;
use crate::grammar::{RuleId, SymbolId};

const MAX_LISTED: usize = 12;
/// A CR that was taken for a token, or part of one, causes an error within this many tokens.
const CR_DISTANCE: usize = 6;
const MAX_QUOTED: usize = 30;
/// The most of each that one parse reports.
const MAX_ERRORS: usize = 10_000;
const MAX_AMBIGUITIES: usize = 100;

/// How many have been met, whether or not they were reported.
#[derive(Default)]
pub(super) struct Reported {
    errors: usize,
    ambiguities: usize,
}

impl Driver<'_> {
    /// Rereads, recovers or gives up, when no action takes the next token.
    pub(super) fn syntax_error(&mut self) -> Result<(), Halt> {
        self.observe(Event::DeadEnd);
        self.effort.unit_run = Default::default();
        if self.recovery_is_spent() {
            return Err(self.give_up());
        }
        if self.drop_misfit(Proof::Plain) {
            return Ok(());
        }
        // Default reductions may have hidden tokens that would have been taken.
        if self.parser.advice.readings.is_empty() {
            self.rewind(0);
        } else if self.reread() {
            return Ok(());
        }
        if self.drop_misfit(Proof::Any) {
            return Ok(());
        }
        let token = self.feed.token(self.at);
        self.observe(Event::Error);
        let expected = self.expected();
        if token >= self.quiet_until && !self.scanner_objects_to(token) {
            self.report_error(token, &expected);
        }
        if self.recover {
            self.resume(&expected)
        } else {
            Err(Halt::Failed)
        }
    }

    fn report_error(&mut self, token: usize, expected: &[SymbolId]) {
        self.reported.errors += 1;
        if self.reported.errors <= MAX_ERRORS {
            self.diagnostics.push(self.unexpected(token, expected));
        } else if self.reported.errors == MAX_ERRORS + 1 {
            let message = format!("more than {MAX_ERRORS} syntax errors; the rest are not shown");
            let span = self.feed.lexemes.span(token);
            self.diagnostics.push(Diagnostic::error(message).at(span));
        }
    }

    /// Whether the scanner has reported this token, or the text before it; it knows the cause better.
    fn scanner_objects_to(&mut self, token: usize) -> bool {
        self.scanner_reports
            .extend(self.feed.source.take_diagnostics());
        let (start, end) = (
            self.feed.lexemes.start(self.at),
            self.feed.lexemes.span(token).end,
        );
        let errors = self
            .scanner_reports
            .iter()
            .rev()
            .filter(|report| report.is_error());
        let mut places = errors
            .filter_map(Diagnostic::span)
            .take_while(|span| span.start >= start);
        places.any(|span| span.start < end || span.is_empty() && span.start == end)
    }

    fn expected(&mut self) -> Vec<SymbolId> {
        let stacks = &mut self.explorer.stacks;
        let stack = stacks.reset(&self.stack);
        let terminals = self.parser.grammar.terminals();
        terminals
            .filter(|&token| {
                stacks.advance(self.parser, &self.stack, stack, token) != Fate::Refused
            })
            .collect()
    }

    fn unexpected(&self, token: usize, expected: &[SymbolId]) -> Diagnostic {
        let mut span = self.feed.lexemes.span(token);
        if self.feed.is_end(token) {
            // Just after the last token, rather than below the last line.
            span = self.feed.lexemes.start(self.at)..self.feed.lexemes.start(self.at);
        }
        let message = format!("syntax error: unexpected {}", self.describe(token));
        let diagnostic = Diagnostic::error(message).label(span.clone(), self.list(expected));
        let mut recent = self.feed.tokens_before(token + 1).take(CR_DISTANCE);
        if recent.any(|token| self.feed.text(token).ends_with(b"\r")) {
            return diagnostic
                .note("the file has CRLF or CR line ends, and the scanner seems to expect LF");
        }
        diagnostic
    }

    fn describe(&self, token: usize) -> String {
        let symbol = self.reading(token);
        let text = String::from_utf8_lossy(self.feed.text(token));
        let mut quoted: String = text.chars().take(MAX_QUOTED).collect();
        if quoted.len() < text.len() {
            quoted.push('…');
        }
        let name = match symbol {
            SymbolId::UNDEFINED | SymbolId::ERROR => return format!("text {quoted:?}"),
            _ => self.parser.grammar.display(symbol),
        };
        let says_it_all = text.is_empty()
            || name.starts_with('\'')
            || name.trim_matches('"').eq_ignore_ascii_case(&text);
        if says_it_all {
            name
        } else {
            format!("{name} {quoted:?}")
        }
    }

    fn list(&self, expected: &[SymbolId]) -> String {
        let grammar = &self.parser.grammar;
        let mut expected = expected.to_vec();
        // In a long list, punctuation is the likelier omission.
        expected.sort_by_cached_key(|&token| !grammar.display(token).starts_with('\''));
        let mut names: Vec<_> = expected
            .iter()
            .take(MAX_LISTED)
            .map(|&token| grammar.display(token))
            .collect();
        if expected.len() > MAX_LISTED + 1 {
            names.push(format!("{} other tokens", expected.len() - MAX_LISTED));
        } else {
            names.extend(
                expected
                    .get(MAX_LISTED)
                    .map(|&token| grammar.display(token)),
            );
        }
        match names.split_last() {
            None => String::new(),
            Some((only, [])) => format!("expected {only}"),
            Some((last, others)) => format!("expected {} or {last}", others.join(", ")),
        }
    }

    pub(super) fn warn_of_ambiguity(&mut self, rule: RuleId, frames: usize) {
        self.reported.ambiguities += 1;
        if self.reported.ambiguities > MAX_AMBIGUITIES {
            return;
        }
        let grammar = &self.parser.grammar;
        let symbol = grammar.display(grammar.rule(rule).lhs);
        let mut warning = Diagnostic::warning(format!(
            "ambiguous {symbol}: it can be parsed in more than one way"
        ))
        .at(self.top_span(frames))
        .note(
            "the parse taken prefers a shift, then the earlier rule; %dprec would choose another",
        );
        if self.reported.ambiguities == MAX_AMBIGUITIES {
            warning = warning.note("further ambiguities are not shown");
        }
        self.diagnostics.push(warning);
    }

    /// The text of the symbols on top of the stack. Ambiguities nest, so a long one is shown by its end.
    fn top_span(&self, frames: usize) -> Range<usize> {
        const MAX_TOKENS: usize = 1000;
        let first = self.stack[self.stack.len() - frames].first;
        let tokens = self
            .log
            .tokens_backward(first)
            .zip(self.feed.tokens_before(self.at));
        let start = tokens
            .take(MAX_TOKENS)
            .last()
            .map_or(self.at, |(_, token)| token);
        self.feed.lexemes.start(start)..self.feed.lexemes.start(self.at)
    }
}
