//! Positions in the row of lexemes.

use std::ops::{Add, Sub};

/// A lexeme, or the point just before it. It counts from the start of the input, so it stays
/// right when streaming discards the lexemes before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LexemePos(u64);

impl LexemePos {
    pub const START: Self = Self(0);

    /// Goes back so many lexemes, but not past the start.
    #[inline]
    pub fn back(self, lexemes: usize) -> Self {
        Self(self.0.saturating_sub(lexemes as u64))
    }

    /// The lexemes from this one up to `end`, which is left out.
    #[inline]
    pub fn until(self, end: Self) -> impl DoubleEndedIterator<Item = Self> {
        (self.0..end.0).map(Self)
    }
}

impl Add<usize> for LexemePos {
    type Output = Self;

    #[inline]
    fn add(self, lexemes: usize) -> Self {
        Self(self.0 + lexemes as u64)
    }
}

impl Sub for LexemePos {
    type Output = usize;

    #[inline]
    fn sub(self, earlier: Self) -> usize {
        (self.0 - earlier.0) as usize
    }
}
