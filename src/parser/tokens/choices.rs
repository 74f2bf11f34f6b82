//! The tokens that the scanner could not tell from others.
//!
//! For `return is_type(yytext) ? TYPE : NAME;`, where `is_type` is defined nowhere, the scanner
//! gives one of the two, and offers the other as a *choice*. What it lacked is its *doubt*.
//!
//! A choice is filed under its token's bytes and kind, and not its position. So no edit of the
//! lexemes has to renumber anything, and a token that a hint or recovery has changed simply no
//! longer finds its choice.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use yaxx_text::source::{Kind, Lexemes};
use yaxx_yacc::grammar::SymbolId;

use super::source::TokenSource;

#[derive(Default)]
pub(super) struct Choices {
    /// In the order of the text.
    offers: Vec<Offer>,
    /// The other readings that each doubt gives.
    others: FxHashMap<usize, Vec<SymbolId>>,
    /// Whether some token of each kind has had a choice.
    kinds: Vec<bool>,
    /// Hashes of the texts that have had a choice.
    texts: FxHashSet<u64>,
}

struct Offer {
    /// Counted from the start of the file.
    start: usize,
    length: u32,
    kind: Kind,
    is_new: bool,
    doubt: usize,
}

/// What one token may be.
#[derive(Clone, Copy)]
pub(crate) struct Choice<'a> {
    pub scanned: SymbolId,
    pub others: &'a [SymbolId],
    pub doubt: usize,
    /// Of another reading. A symbol table is less likely to hold a word that has not come before,
    /// so in `typedef size length;` it is `size` that is reread, even where `length` would do.
    pub cost: u32,
}

impl Choices {
    /// Takes the choices of the scanner's last run. The text at hand starts at `first_byte`, and
    /// the hints' own table of names decides on the tokens of the kind `governed`.
    pub fn collect(
        &mut self,
        source: &mut dyn TokenSource,
        lexemes: &Lexemes,
        text: &[u8],
        first_byte: usize,
        governed: Option<SymbolId>,
    ) {
        for choice in source.take_choices() {
            let (kind, span) = (lexemes.kinds[choice.token], lexemes.span(choice.token));
            if terminal(kind).is_none() || terminal(kind) == governed {
                continue;
            }
            self.others.entry(choice.doubt).or_insert_with(|| {
                let others = source
                    .doubt(choice.doubt)
                    .into_iter()
                    .flat_map(|doubt| &doubt.others);
                others.copied().filter_map(terminal).collect()
            });
            let index = usize::from(kind.0);
            self.kinds.resize(self.kinds.len().max(index + 1), false);
            self.kinds[index] = true;
            self.offers.push(Offer {
                start: first_byte + span.start,
                length: span.len() as u32,
                kind,
                is_new: self.texts.insert(FxBuildHasher.hash_one(&text[span])),
                doubt: choice.doubt,
            });
        }
    }

    /// Whether any token has had one.
    #[inline]
    pub fn were_offered(&self) -> bool {
        !self.kinds.is_empty()
    }

    /// A quick test that most tokens fail.
    #[inline]
    pub fn concern(&self, symbol: SymbolId) -> bool {
        self.kinds.get(symbol.index()) == Some(&true)
    }

    /// `span` counts from the start of the file.
    pub fn find(&self, kind: Kind, span: Range<usize>) -> Option<Choice<'_>> {
        let first = self
            .offers
            .partition_point(|offer| offer.start < span.start);
        // Empty tokens can share a start with others.
        let offer = (self.offers[first..].iter())
            .take_while(|offer| offer.start == span.start)
            .find(|offer| offer.kind == kind && offer.length as usize == span.len())?;
        Some(Choice {
            scanned: SymbolId(kind.0.into()),
            others: &self.others[&offer.doubt],
            doubt: offer.doubt,
            cost: 1 + u32::from(offer.is_new),
        })
    }

    pub fn discard_before(&mut self, byte: usize) {
        let count = self.offers.partition_point(|offer| offer.start < byte);
        self.offers.drain(..count);
    }
}

impl Choice<'_> {
    pub fn readings(self) -> impl Iterator<Item = SymbolId> {
        std::iter::once(self.scanned).chain(self.others.iter().copied())
    }

    pub fn offers(self, symbol: SymbolId) -> bool {
        self.readings().any(|reading| reading == symbol)
    }
}

/// No reading can skip a token, or move the end of the input.
fn terminal(kind: Kind) -> Option<SymbolId> {
    (kind.is_token() && kind != Kind::END).then_some(SymbolId(kind.0.into()))
}
