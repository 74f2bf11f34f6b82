//! Sets of small numbers as bits.

use crate::grammar::SymbolId;

const WORD: usize = u64::BITS as usize;

/// A set of terminals.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TokenSet(pub(super) Vec<u64>);

impl TokenSet {
    pub fn contains(&self, token: SymbolId) -> bool {
        contains(&self.0, token.index())
    }

    /// In ascending order.
    pub fn iter(&self) -> impl Iterator<Item = SymbolId> {
        members(&self.0).map(|index| SymbolId(index as u32))
    }
}

/// Many sets of one capacity in one allocation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct BitMatrix {
    words: Vec<u64>,
    width: usize,
}

impl BitMatrix {
    pub fn new(rows: usize, capacity: usize) -> Self {
        let width = capacity.div_ceil(WORD);
        Self {
            words: vec![0; rows * width],
            width,
        }
    }

    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.width..][..self.width]
    }

    /// Adds the members of a matrix of the same shape; returns whether any was new.
    pub fn absorb(&mut self, other: &Self) -> bool {
        let mut pairs = self.words.iter().zip(&other.words);
        let grows = pairs.any(|(own, other)| other & !own != 0);
        unite(&mut self.words, &other.words);
        grows
    }

    pub fn intersect(&mut self, other: &Self) {
        self.words
            .iter_mut()
            .zip(&other.words)
            .for_each(|(own, other)| *own &= other);
    }

    pub fn unite_rows(&mut self, into: usize, from: usize) {
        let range = |row: usize| row * self.width..(row + 1) * self.width;
        // The rows overlap only if they are the same one, which leaves nothing to add.
        if let Ok([into, from]) = self.words.get_disjoint_mut([range(into), range(from)]) {
            unite(into, from);
        }
    }
}

pub fn empty(capacity: usize) -> Vec<u64> {
    vec![0; capacity.div_ceil(WORD)]
}

#[inline]
pub fn contains(set: &[u64], member: usize) -> bool {
    set[member / WORD] >> (member % WORD) & 1 == 1
}

#[inline]
pub fn insert(set: &mut [u64], member: usize) {
    set[member / WORD] |= 1 << (member % WORD);
}

pub(super) fn remove(set: &mut [u64], member: usize) {
    set[member / WORD] &= !(1 << (member % WORD));
}

#[inline]
pub(super) fn unite(into: &mut [u64], from: &[u64]) {
    into.iter_mut()
        .zip(from)
        .for_each(|(into, from)| *into |= from);
}

pub(super) fn intersection(left: &[u64], right: &[u64]) -> Vec<u64> {
    left.iter()
        .zip(right)
        .map(|(left, right)| left & right)
        .collect()
}

pub(super) fn count(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

/// In ascending order.
pub(super) fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(index, &word)| {
        let mut rest = word;
        std::iter::from_fn(move || {
            let bit = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(index * WORD + bit)
        })
    })
}
