//! Remembers included files, so that each is tokenized once and a guarded one is read once.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::{FileId, Span};
use yaxx_text::steps::Steps;

use super::macros::Macros;
use super::{directive, lines};
use crate::token::{Token, tokenize};

/// Tokens read through `#include`, counted again each time that a file is.
const MAX_INCLUDED: u64 = 8_000_000;
/// Looking for a file costs as much as reading this many tokens.
const TOKENS_PER_SEARCH: usize = 64;

#[derive(Clone)]
pub(super) struct Headers {
    known: FxHashMap<FileId, Header>,
    /// Files that have said `#pragma once`.
    finished: FxHashSet<FileId>,
    steps: Steps,
}

#[derive(Clone)]
struct Header {
    tokens: Rc<Vec<Token>>,
    weight: usize,
    /// While this macro is defined, nothing in the file counts.
    guard: Option<Rc<str>>,
}

impl Default for Headers {
    fn default() -> Self {
        Self {
            known: FxHashMap::default(),
            finished: FxHashSet::default(),
            steps: Steps::new(MAX_INCLUDED),
        }
    }
}

impl Headers {
    /// The tokens of a file that is included at `span`, unless it would add nothing.
    pub fn tokens(
        &mut self,
        file: FileId,
        text: &[u8],
        macros: &Macros,
        span: Span,
    ) -> Result<Option<Rc<Vec<Token>>>, Diagnostic> {
        if self.finished.contains(&file) {
            return Ok(None);
        }
        let header = self.known.entry(file).or_insert_with(|| {
            let tokens = tokenize(text, file, 0);
            Header {
                weight: tokens.iter().map(Token::weight).sum(),
                guard: guard(&tokens),
                tokens: Rc::new(tokens),
            }
        });
        if (header.guard.as_ref()).is_some_and(|name| macros.is_defined(name)) {
            return Ok(None);
        }
        (self.steps.spend(header.weight)).ok_or_else(|| too_large(span))?;
        Ok(Some(header.tokens.clone()))
    }

    pub fn charge_search(&self, span: Span) -> Result<(), Diagnostic> {
        (self.steps.spend(TOKENS_PER_SEARCH)).ok_or_else(|| too_large(span))
    }

    pub fn read_only_once(&mut self, file: FileId) {
        self.finished.insert(file);
    }
}

fn too_large(span: Span) -> Diagnostic {
    let message = format!("the included files come to more than {MAX_INCLUDED} tokens");
    Diagnostic::error(message).at(span)
}

/// The macro of an `#ifndef` or `#if !defined` that encloses the whole file and has no `#else`.
fn guard(tokens: &[Token]) -> Option<Rc<str>> {
    let mut lines = lines(tokens);
    let name = match directive(lines.next()?)? {
        ("ifndef", [name]) => name,
        ("if", [not, defined, name] | [not, defined, _, name, _])
            if not.is("!")
                && defined.is("defined")
                && (tokens[4].is("(") || tokens.get(5)?.starts_line) =>
        {
            name
        }
        _ => return None,
    };
    let mut depth = 1;
    while depth > 0 {
        match directive(lines.next()?).map_or("", |(word, _)| word) {
            "if" | "ifdef" | "ifndef" => depth += 1,
            "endif" => depth -= 1,
            "else" | "elif" | "elifdef" | "elifndef" if depth == 1 => return None,
            _ => {}
        }
    }
    name.name().filter(|_| lines.next().is_none()).cloned()
}
