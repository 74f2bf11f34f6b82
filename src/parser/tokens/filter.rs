//! What happens to tokens between scanner and parser: the `keywords`, `ignore`, `branches` and `retag` hints.
//!
//! They are stages of a pipeline, in that order. A stage may have to see later tokens before it
//! can decide, so each counts how far it has come. A lexeme is final once it has passed them all.

use std::ops::Range;

use yaxx_text::source::{Kind, Lexemes};
use yaxx_yacc::grammar::SymbolId;

use super::brackets::BracketCounter;
use super::evidence::Evidence;
use crate::hints::ResolvedHints;

pub(super) struct Filter<'a> {
    hints: &'a ResolvedHints,
    brackets: Option<BracketCounter<'a>>,
    /// How many lexemes that are not yet final have passed each stage.
    balanced: usize,
    retagged: usize,
    lower_case: Vec<u8>,
}

impl<'a> Filter<'a> {
    pub fn new(hints: &'a ResolvedHints) -> Self {
        Self {
            hints,
            brackets: hints.branches.as_ref().map(BracketCounter::new),

            balanced: 0,
            retagged: 0,
            lower_case: Vec::new(),
        }
    }

    /// Applies `keywords` and `ignore` to the lexemes from `first` on, which have just been scanned.
    pub fn spell(&mut self, lexemes: &mut Lexemes, first: usize, text: &[u8]) {
        if !self.hints.keywords.is_empty() || !self.hints.ignored.is_empty() {
            for index in first..lexemes.len() {
                lexemes.kinds[index] =
                    self.by_text(lexemes.kinds[index], &text[lexemes.span(index)]);
            }
        }
    }

    /// Takes the lexemes from `first` on through the later stages, and says how many of them are now final.
    pub fn apply(
        &mut self,
        lexemes: &mut Lexemes,
        first: usize,
        text: &[u8],
        evidence: &Evidence,
    ) -> usize {
        self.balanced = match &mut self.brackets {
            Some(brackets) => self.balanced + brackets.apply(lexemes, first + self.balanced, text),
            None => lexemes.len() - first,
        };
        self.retagged = self.retag(
            lexemes,
            first + self.retagged..first + self.balanced,
            text,
            evidence,
        ) - first;
        let passed = &lexemes.kinds[first..first + self.retagged];
        let done = match self.hints.reach.checked_sub(1) {
            Some(held) if passed.last() != Some(&Kind::END) => {
                let mut tokens = (0..passed.len()).filter(|&index| passed[index].is_token());
                tokens.nth_back(held).unwrap_or(0)
            }
            _ => passed.len(),
        };
        self.balanced -= done;
        self.retagged -= done;
        done
    }

    fn by_text(&mut self, kind: Kind, text: &[u8]) -> Kind {
        let mut token = SymbolId(kind.0.into());
        for keywords in &self.hints.keywords {
            if keywords.token != token {
                continue;
            }
            let mut spelling = text;
            if keywords.ignore_case {
                self.lower_case.clear();
                self.lower_case
                    .extend(text.iter().map(u8::to_ascii_lowercase));
                spelling = &self.lower_case;
            }
            token = keywords.spellings.get(spelling).copied().unwrap_or(token);
        }
        match self.hints.ignored.contains(&token) {
            true if text.iter().all(u8::is_ascii_whitespace) => Kind::SPACE,
            true => Kind::SKIP,
            false => Kind(token.0 as u16),
        }
    }

    /// Returns the first lexeme that must wait for tokens not yet scanned.
    fn retag(
        &self,
        lexemes: &mut Lexemes,
        fresh: Range<usize>,
        text: &[u8],
        evidence: &Evidence,
    ) -> usize {
        let retags = &self.hints.retags;
        if retags.all().is_empty() {
            return fresh.end;
        }
        // Skipped text goes by the last symbol, which is no token and so has none.
        let table = &self.hints.has_retag[..];
        let has_retag = |kind: Kind| table[usize::from(kind.0).min(table.len() - 1)];
        for start in fresh.clone().step_by(Lexemes::PICKED) {
            for index in lexemes.pick(start..fresh.end, has_retag) {
                let token = SymbolId(lexemes.kinds[index].0.into());
                let clues = |name: &[u8]| evidence.clues(self.hints, name);
                for retag in (retags.for_token(lexemes, index)).filter(|retag| retag.token == token)
                {
                    match retag.conditions.are_met(lexemes, text, index, clues) {
                        None => return index,
                        Some(false) => {}
                        Some(true) => {
                            lexemes.kinds[index] = Kind(retag.becomes.0 as u16);
                            break;
                        }
                    }
                }
            }
        }
        fresh.end
    }
}
