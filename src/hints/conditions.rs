//! Conditions on a token's spelling, neighbours and evidence, which `retag`, `names` and `may-be` share.

use yaxx_text::source::{Kind, Lexemes};
use yaxx_yacc::grammar::SymbolId;

use super::evidence::Clues;
use super::patterns::LazyRegex;

/// The most tokens that `...` stands for.
const MAX_ENCLOSED: usize = 256;

/// A part that is left empty fits anything.
#[derive(Debug, Default)]
pub(crate) struct Conditions {
    pub spelling: Option<LazyRegex>,
    /// Sequences that may precede the token, read backward; `$end` stands for the start of the input.
    pub after: Vec<Vec<Slot>>,
    pub before: Vec<Vec<Slot>>,
    /// The file must hold one of these clues to the token's text, and none of the next.
    pub known_as: Clues,
    pub not_known_as: Clues,
}

/// One position in a sequence of neighbours.
#[derive(Clone, Debug)]
pub(crate) enum Slot {
    OneOf(Vec<SymbolId>),
    /// The tokens after an `open`, up to and including the `close` that matches it.
    Enclosed {
        open: SymbolId,
        close: SymbolId,
        /// Unless empty, one of these must be among them, outside any inner pair.
        holds: Vec<SymbolId>,
    },
}

impl Conditions {
    /// `None` if the answer depends on tokens not yet scanned. `clues` gives those to a name.
    pub fn are_met(
        &self,
        lexemes: &Lexemes,
        text: &[u8],
        token: usize,
        clues: impl FnOnce(&[u8]) -> Clues,
    ) -> Option<bool> {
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
        let name = &text[lexemes.span(token)];
        let is_spelt = |spelling: &LazyRegex| spelling.is_match(name);
        Some(
            is_followed
                && self.agree_with(|| clues(name))
                && self.spelling.as_ref().is_none_or(is_spelt),
        )
    }

    fn agree_with(&self, clues: impl FnOnce() -> Clues) -> bool {
        if self.known_as | self.not_known_as == 0 {
            return true;
        }
        let clues = clues();
        (self.known_as == 0 || clues & self.known_as != 0) && clues & self.not_known_as == 0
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
            Slot::Enclosed {
                open,
                close,
                ref holds,
            } => closes(&mut tokens, open, close, holds)?,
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
    holds: &[SymbolId],
) -> Option<bool> {
    let (mut depth, mut is_held) = (0, holds.is_empty());
    for _ in 0..=MAX_ENCLOSED {
        match tokens.next()? {
            token if token == close && depth == 0 => return Some(is_held),
            token if token == close => depth -= 1,
            token if token == open => depth += 1,
            token => is_held = is_held || (depth == 0 && holds.contains(&token)),
        }
    }
    Some(false)
}
