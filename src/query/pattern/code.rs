//! A tree as a pattern sees it: a row of tokens, and the ways in which the derivation groups them.
//!
//! Some grammars have line breaks or other blanks as tokens. To a pattern these are layout too.

use std::ops::Range;

use yaxx_text::source::Kind;

use crate::language::Lexicon;
use crate::tree::{Grouping, Tokens, Tree};

pub(crate) struct Code<'t> {
    pub tree: &'t Tree,
    pub lexicon: &'t Lexicon,
    pub grouping: Grouping,
    ignores_case: bool,
}

impl<'t> Code<'t> {
    pub fn new(tree: &'t Tree, lexicon: &'t Lexicon) -> Self {
        Self {
            tree,
            lexicon,
            grouping: Grouping::new(tree, lexicon.list_rules()),
            ignores_case: lexicon.ignores_case(),
        }
    }

    /// Without the blanks around it. It is empty past the last token.
    #[inline]
    pub fn text(&self, token: usize) -> &'t [u8] {
        match token < self.grouping.token_count() {
            true => self.tree.text[self.grouping.span(token..token + 1)].trim_ascii(),
            false => &[],
        }
    }

    /// At least those whose [text](Self::text) starts with this byte, in either case; or else all.
    pub fn tokens_with_initial(&self, initial: Option<u8>) -> impl Iterator<Item = usize> {
        let mut may_start = [initial.is_none(); 256];
        for byte in initial.into_iter().chain(*b" \t\n\x0C\r") {
            may_start[usize::from(byte.to_ascii_lowercase())] = true;
            may_start[usize::from(byte.to_ascii_uppercase())] = true;
        }
        let starts = self.grouping.token_starts().enumerate();
        starts.filter_map(move |(token, at)| {
            may_start[usize::from(self.tree.text[at])].then_some(token)
        })
    }

    #[inline]
    pub fn is_blank(&self, token: usize) -> bool {
        token < self.grouping.token_count() && self.text(token).is_empty()
    }

    pub fn is_separator(&self, token: usize) -> bool {
        matches!(self.text(token), b"," | b";")
    }

    /// The first token from this one on that is not blank, or else the end.
    #[inline]
    pub fn past_blanks(&self, mut token: usize) -> usize {
        while self.is_blank(token) {
            token += 1;
        }
        token
    }

    pub fn trimmed(&self, tokens: &Tokens) -> Tokens {
        let start = self.past_blanks(tokens.start).min(tokens.end);
        let last = (start..tokens.end).rfind(|&token| !self.is_blank(token));
        start..last.map_or(start, |last| last + 1)
    }

    /// The bytes between a token and the one before it.
    pub fn gap(&self, token: usize) -> Range<usize> {
        let start = token
            .checked_sub(1)
            .map_or(0, |before| self.grouping.span(before..token).end);
        match token < self.grouping.token_count() {
            true => start..self.grouping.span(token..token + 1).start,
            false => start..self.tree.text.len(),
        }
    }

    /// Letter case always counts between quotes.
    #[inline]
    pub fn is_spelt(&self, token: &[u8], other: &[u8]) -> bool {
        token == other
            || self.ignores_case
                && token.eq_ignore_ascii_case(other)
                && !token.iter().any(|it| b"'\"".contains(it))
    }

    /// How much of `other` has a token's letters, if only blanks are different, as in `GO TO`.
    #[inline]
    pub fn respaced_length(&self, token: &[u8], other: &[u8]) -> Option<usize> {
        let mut others = other
            .iter()
            .enumerate()
            .filter(|it| !it.1.is_ascii_whitespace());
        let mut letters = token.iter().filter(|it| !it.is_ascii_whitespace());
        letters.try_fold(0, |_, letter| {
            let (at, other) = others.next()?;
            (letter.is_ascii_alphabetic() && self.is_spelt(&[*letter], &[*other])).then_some(at + 1)
        })
    }

    pub fn kind(&self, token: usize) -> Kind {
        let lexemes = &self.tree.lexemes;
        lexemes.kinds[lexemes.at(self.grouping.span(token..token + 1).start)]
    }

    pub fn are_same(&self, tokens: &Tokens, (code, others): (&Code, &Tokens)) -> bool {
        let mut others = code.texts(others);
        self.texts(tokens).all(|text| {
            others
                .next()
                .is_some_and(|other| self.is_spelt(text, other))
        }) && others.next().is_none()
    }

    fn texts(&self, tokens: &Tokens) -> impl Iterator<Item = &'t [u8]> {
        tokens
            .clone()
            .map(|it| self.text(it))
            .filter(|it| !it.is_empty())
    }

    /// Whether a `$NAME` can stand for the tokens. It can for `a && b`, and not for `a, b`.
    pub fn is_one_thing(&self, tokens: &Tokens) -> bool {
        let Some(group) = self.grouping.group(tokens) else {
            return tokens.len() == 1;
        };
        // C's `a, b` is also an operation. Between brackets there is no telling it from arguments.
        let is_bracketed =
            || self.text(tokens.start.wrapping_sub(1)) == b"(" && self.text(tokens.end) == b")";
        !group.is_sequence
            || group.is_item
            || self.lexicon.list_rules().is_operand(group.symbol) && !is_bracketed()
    }

    /// What a `$$$NAME` has matched, item by item.
    pub fn items(&self, tokens: &Tokens) -> Vec<Tokens> {
        let cuts = self
            .grouping
            .cuts_of_run(tokens)
            .filter(|_| !self.is_one_thing(tokens));
        let items = match cuts {
            Some(cuts) => cuts
                .array_windows()
                .map(|&[start, end]| start..end)
                .collect(),
            None => vec![tokens.clone()],
        };
        let is_item = |item: &Tokens| match self.trimmed(item) {
            only if only.len() == 1 => !self.is_separator(only.start),
            other => !other.is_empty(),
        };
        items.into_iter().filter(is_item).collect()
    }
}
