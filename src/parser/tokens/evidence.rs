//! What the file shows of each name, gathered ahead of the parser for the `names.evidence` hint.
//!
//! Neighbours alone cannot tell whether `(count) - 1` is a cast, but a `count++` anywhere in the
//! file can, even if it comes later. So the tokens are gone over before they are parsed, and each
//! name gets the set of *clues*, or entries of the hint, that some place in the file fits.
//!
//! Few names are ever asked about, and a header may define thousands. So a directive is only
//! filed under its name at first, and is matched against the patterns at the first question.

use std::cell::Cell;
use std::ops::Range;

use rustc_hash::FxHashMap;
use yaxx_text::source::{Kind, Lexemes};
use yaxx_yacc::grammar::SymbolId;

use crate::hints::{Clues, EvidenceRules, ResolvedHints};

#[derive(Default)]
pub(crate) struct Evidence {
    names: FxHashMap<Box<[u8]>, Record>,
    definitions: Vec<Definition>,
    /// Copies of the definitions' text, since streaming lets go of the file's.
    copies: Vec<u8>,
}

#[derive(Default)]
struct Record {
    clues: Cell<Clues>,
    /// The clues that have been met at least once, which is not enough for all.
    met: Clues,
    /// The latest of its definitions that `clues` does not yet reflect.
    unmatched: Cell<Option<u32>>,
}

struct Definition {
    text: Range<usize>,
    /// The unmatched one before it, of the same name.
    previous: Option<u32>,
}

impl Evidence {
    /// The first lexeme is not searched: it only stands for what came before the others.
    pub fn gather(&mut self, hints: &ResolvedHints, lexemes: &Lexemes, text: &[u8]) {
        let Some(rules) = &hints.evidence else {
            return;
        };
        let symbol = |kind: Kind| SymbolId(kind.0.into());
        let is_wanted = |kind| (Some(symbol(kind)) == hints.name_token) | (kind == Kind::DIRECTIVE);
        let blocks = (1..lexemes.len()).step_by(Lexemes::PICKED);
        for index in blocks.flat_map(|start| lexemes.pick(start..lexemes.len(), is_wanted)) {
            let rules_out =
                |before: usize| hints.not_after.contains(&symbol(lexemes.kinds[before]));
            if lexemes.kinds[index] == Kind::DIRECTIVE {
                self.note_directive(rules, text[lexemes.span(index)].trim_ascii());
            } else if !lexemes.token_before(index).is_some_and(rules_out) {
                self.note_usage(rules, lexemes, text, index);
            }
        }
    }

    pub fn clues(&self, hints: &ResolvedHints, name: &[u8]) -> Clues {
        let Some((rules, record)) = hints.evidence.as_ref().zip(self.names.get(name)) else {
            return 0;
        };
        while let Some(index) = record.unmatched.get() {
            let definition = &self.definitions[index as usize];
            let found = rules.clues_in(&self.copies[definition.text.clone()]);
            record.clues.update(|clues| clues | found);
            record.unmatched.set(definition.previous);
        }
        record.clues.get()
    }

    fn note_usage(&mut self, rules: &EvidenceRules, lexemes: &Lexemes, text: &[u8], token: usize) {
        let (mut met, mut sufficient) = (0, 0);
        for usage in rules.usages.for_token(lexemes, token) {
            if usage.conditions.are_met(lexemes, text, token, |_| 0) == Some(true) {
                met |= usage.clue;
                sufficient |= if usage.must_repeat { 0 } else { usage.clue };
            }
        }
        if met != 0 {
            self.update(&text[lexemes.span(token)], |record| {
                *record.clues.get_mut() |= sufficient | (met & record.met);
                record.met |= met;
            });
        }
    }

    fn note_directive(&mut self, rules: &EvidenceRules, directive: &[u8]) {
        let Some(name) = rules.defined_name(directive) else {
            return;
        };
        let index = self.definitions.len() as u32;
        let previous = self.update(name, |record| record.unmatched.replace(Some(index)));
        let start = self.copies.len();
        self.copies.extend(directive);
        self.definitions.push(Definition {
            text: start..self.copies.len(),
            previous,
        });
    }

    /// Copies the name only if it is new.
    fn update<T>(&mut self, name: &[u8], change: impl FnOnce(&mut Record) -> T) -> T {
        match self.names.get_mut(name) {
            Some(record) => change(record),
            None => change(self.names.entry(name.into()).or_default()),
        }
    }
}
