//! The `skipped-code` hint: after a parse, finds the code in the text that it skipped.
//!
//! ```text
//! #define  TWICE(x)  ((x) + (x))
//! start    head      code
//! ```
//!
//! The start stays text, and of the head only the names become tokens. The code is parsed by
//! `fragments`. That comes last, so that it knows every type of the file, as a macro's users do.

mod fragments;

use std::ops::Range;

use fragments::Fragments;
use yaxx_lex::Scanner;
use yaxx_text::source::{Kind, Lexemes};
use yaxx_yacc::grammar::SymbolId;

use super::definition::Parser;
use super::machine::Finished;
use crate::hints::SkippedCode;
use crate::tree::Rows;

/// A macro in an inactive branch needs two.
const MAX_LAYERS: usize = 2;

struct Finder<'a> {
    parser: &'a Parser,
    scanner: &'a Scanner,
    text: &'a [u8],
    fragments: Fragments<'a>,
}

/// One for each layer, the outermost first.
pub(crate) fn find(parser: &Parser, scanner: &Scanner, parsed: &mut Finished) -> Vec<Rows> {
    let mut layers = Vec::new();
    if !parser.has_skipped_code() {
        return layers;
    }
    let text = &parsed.text;
    let fragments = Fragments::new(parser, text, &mut parsed.memory);
    let mut finder = Finder {
        parser,
        scanner,
        text,
        fragments,
    };
    while layers.len() < MAX_LAYERS {
        let rows = finder.layer(
            layers
                .last()
                .map_or(&parsed.lexemes, |it: &Rows| &it.lexemes),
        );
        if rows.is_empty() {
            break;
        }
        layers.push(rows);
    }
    layers
}

impl Finder<'_> {
    fn layer(&mut self, outer: &Lexemes) -> Rows {
        let mut rows = Rows::default();
        for index in (0..outer.len()).filter(|&it| outer.kinds[it].may_hold_code()) {
            let (kind, span) = (outer.kinds[index], outer.span(index));
            let hints = &self.parser.hints;
            if let Some((hint, [start, head])) = hints.code_in(kind, &self.text[span.clone()]) {
                let (head, code) = (
                    span.start + start..span.start + head,
                    span.start + head..span.end,
                );
                rows.add_inset(span, |rows| self.fill(rows, (kind, hint), head, code));
            }
        }
        rows.finish(self.text.len());
        rows
    }

    fn fill(
        &mut self,
        rows: &mut Rows,
        outer: (Kind, &SkippedCode),
        head: Range<usize>,
        code: Range<usize>,
    ) {
        rows.add_lexeme(Kind::TEXT, head.start);
        let (name_token, mut names) = (self.parser.hints.name_token, Vec::new());
        for (kind, span) in self.scan(outer, head) {
            let is_name = name_token.is_none_or(|it| it == SymbolId(kind.0.into()));
            match kind.is_token() {
                true if is_name => rows.add_token(kind, names.push_mut(span).end),
                true => rows.add_lexeme(Kind::TEXT, span.end),
                false => rows.add_lexeme(kind, span.end),
            }
        }
        let lexemes = self.scan(outer, code);
        let is_prose = outer.0 == Kind::INACTIVE
            && (self.parser.hints.branches.as_ref())
                .is_some_and(|it| it.is_prose(lexemes.iter().map(|it| it.0)));
        if !is_prose {
            return self.fragments.add(rows, &lexemes, outer.1, &names);
        }
        // Any two words would pass as a declaration.
        for (kind, span) in lexemes {
            match kind.is_token() {
                true => rows.add_token(kind, span.end),
                false => rows.add_lexeme(kind, span.end),
            }
        }
    }

    /// What cannot be an element becomes text, as does a skip of the same kind as the one around it.
    fn scan(
        &self,
        (outer, hint): (Kind, &SkippedCode),
        span: Range<usize>,
    ) -> Vec<(Kind, Range<usize>)> {
        if span.is_empty() {
            return Vec::new();
        }
        let scanned = self
            .scanner
            .lexemes_in(hint.condition.as_deref(), &self.text[span.clone()]);
        let is_text = |kind: Kind| match kind.is_token() {
            true => self
                .parser
                .grammar
                .symbol(SymbolId(kind.0.into()))
                .element
                .is_none(),
            false => kind == outer || kind == Kind::BOM,
        };
        let placed = (0..scanned.len() - 1).map(|index| {
            let (kind, own) = (scanned.kinds[index], scanned.span(index));
            let kind = if is_text(kind) || kind.is_error() {
                Kind::TEXT
            } else {
                kind
            };
            (kind, span.start + own.start..span.start + own.end)
        });
        placed.collect()
    }
}
