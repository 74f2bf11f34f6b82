//! Conditions on a token's spelling and neighbours, which `retag`, `names` and `may-be` share.

use regex_automata::meta::Regex;
use yaxx_text::source::{Kind, Lexemes};
use yaxx_yacc::grammar::SymbolId;

/// The most tokens that `...` stands for.
const MAX_ENCLOSED: usize = 64;

/// A part that is left empty fits anything.
#[derive(Debug, Default)]
pub(crate) struct Conditions {
    pub spelling: Option<Regex>,
    /// Sequences that may precede the token, read backward; `$end` stands for the start of the input.
    pub after: Vec<Vec<Slot>>,
    pub before: Vec<Vec<Slot>>,
}

/// One position in a sequence of neighbours.
#[derive(Clone, Debug)]
pub(crate) enum Slot {
    OneOf(Vec<SymbolId>),
    /// The tokens after an `open`, up to and including the `close` that matches it.
    Enclosed {
        open: SymbolId,
        close: SymbolId,
    },
}

impl Conditions {
    /// `None` if the answer depends on tokens not yet scanned.
    pub fn are_met(&self, lexemes: &Lexemes, text: &[u8], token: usize) -> Option<bool> {
        let (earlier, later) = (&lexemes.kinds[..token], &lexemes.kinds[token + 1..]);
        let precedes = |sequence: &Vec<Slot>| {
            let earlier = tokens(earlier).rev().chain([SymbolId::END]);
            starts_with(earlier, sequence) == Some(true)
        };
        if !self.after.is_empty() && !self.after.iter().any(precedes) {
            return Some(false);
        }
        let mut is_followed = self.before.is_empty();
        for sequence in &self.before {
            match starts_with(tokens(later), sequence) {
                None if lexemes.kinds.last() != Some(&Kind::END) => return None,
                Some(true) => {
                    is_followed = true;
                    break;
                }
                _ => {}
            }
        }
        let is_spelt = |spelling: &Regex| spelling.is_match(&text[lexemes.span(token)]);
        Some(is_followed && self.spelling.as_ref().is_none_or(is_spelt))
    }

    /// How many tokens ahead it may look.
    pub fn reach(&self) -> usize {
        let length = |slot: &Slot| match slot {
            Slot::OneOf(_) => 1,
            Slot::Enclosed { .. } => MAX_ENCLOSED + 1,
        };
        let lengths = self
            .before
            .iter()
            .map(|sequence| sequence.iter().map(length).sum());
        lengths.max().unwrap_or(0)
    }
}

fn tokens(kinds: &[Kind]) -> impl DoubleEndedIterator<Item = SymbolId> + '_ {
    let tokens = kinds.iter().filter(|kind| kind.is_token());
    tokens.map(|kind| SymbolId(kind.0.into()))
}

/// `None` if the tokens run out.
fn starts_with(mut tokens: impl Iterator<Item = SymbolId>, sequence: &[Slot]) -> Option<bool> {
    for slot in sequence {
        let fits = match *slot {
            Slot::OneOf(ref choices) => choices.contains(&tokens.next()?),
            Slot::Enclosed { open, close } => closes(&mut tokens, open, close)?,
        };
        if !fits {
            return Some(false);
        }
    }
    Some(true)
}

fn closes(
    tokens: &mut impl Iterator<Item = SymbolId>,
    open: SymbolId,
    close: SymbolId,
) -> Option<bool> {
    let mut depth = 0;
    for _ in 0..=MAX_ENCLOSED {
        match tokens.next()? {
            token if token == close && depth == 0 => return Some(true),
            token if token == close => depth -= 1,
            token if token == open => depth += 1,
            _ => {}
        }
    }
    Some(false)
}
