//! The text cut into consecutive pieces, tokens and skipped text alike, so that none is lost.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::BOM;

/// What a lexeme is: a terminal's number, or one of the sorts of skipped text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Kind(pub u16);

impl Kind {
    /// The terminal `$end`. The last lexeme is always one, and is empty.
    pub const END: Self = Self(0);
    /// Skipped white space. An empty one stands for nothing.
    pub const SPACE: Self = Self(0xFFF0);
    /// Skipped text of no known sort.
    pub const SKIP: Self = Self(0xFFF1);
    pub const COMMENT: Self = Self(0xFFF2);
    pub const DIRECTIVE: Self = Self(0xFFF3);
    pub const INACTIVE: Self = Self(0xFFF4);
    pub const BOM: Self = Self(0xFFF5);
    pub const ERROR: Self = Self(0xFFF6);
    /// What is no code, in skipped text that has some.
    pub const TEXT: Self = Self(0xFFF7);

    #[inline]
    pub fn is_token(self) -> bool {
        self.0 < Self::SPACE.0
    }

    /// Text that could not be parsed: skipped by recovery, or taken by an `error` rule as terminal 1.
    pub fn is_error(self) -> bool {
        self == Self::ERROR || self == Self(1)
    }

    /// Whether hints may say that there is code in it.
    #[inline]
    pub fn may_hold_code(self) -> bool {
        self == Self::DIRECTIVE || self == Self::INACTIVE
    }

    /// Every sort of skipped text, from [`Self::SPACE`] on. Some numbers are not in use.
    pub fn skipped() -> impl Iterator<Item = Self> {
        (Self::SPACE.0..=u16::MAX).map(Self)
    }

    /// The value of `src:skip`'s `kind` attribute.
    pub fn skip_name(self) -> Option<&'static str> {
        match self {
            Self::COMMENT => Some("comment"),
            Self::DIRECTIVE => Some("directive"),
            Self::INACTIVE => Some("inactive"),
            Self::BOM => Some("bom"),
            Self::ERROR => Some("error"),
            _ => None,
        }
    }
}

/// Lexeme `i` runs from the end of lexeme `i - 1` to `ends[i]`.
#[derive(Clone, Debug, Default)]
pub struct Lexemes {
    pub kinds: Vec<Kind>,
    pub ends: Vec<u32>,
}

impl Lexemes {
    /// How many [`Self::pick`] looks at.
    pub const PICKED: usize = u64::BITS as usize;

    /// What comes before a scanner's first lexeme: the text's byte order mark, if it has one.
    pub fn before_scanning(text: &[u8]) -> Self {
        let mut lexemes = Self::default();
        if text.starts_with(BOM) {
            lexemes.push(Kind::BOM, BOM.len());
        }
        lexemes
    }

    #[inline]
    pub fn push(&mut self, kind: Kind, end: usize) {
        self.kinds.push(kind);
        self.ends.push(end as u32);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    /// Also defined for `len()`, where it gives the end of the last lexeme.
    #[inline]
    pub fn start(&self, index: usize) -> usize {
        index
            .checked_sub(1)
            .map_or(0, |before| self.ends[before] as usize)
    }

    /// The nearest token before a lexeme. Whether white space comes between is hard to predict, so
    /// that takes no branch.
    #[inline]
    pub fn token_before(&self, index: usize) -> Option<usize> {
        let end = index - usize::from(self.kinds[index.checked_sub(1)?] == Kind::SPACE);
        self.kinds[..end].iter().rposition(|kind| kind.is_token())
    }

    /// Likewise the first token from this lexeme on.
    #[inline]
    pub fn token_from(&self, index: usize) -> Option<usize> {
        let start = index + usize::from(*self.kinds.get(index)? == Kind::SPACE);
        Some(
            start
                + self.kinds[start..]
                    .iter()
                    .position(|kind| kind.is_token())?,
        )
    }

    /// Those of the first [`Self::PICKED`] lexemes of a range that pass a test. They are all tested first, with no
    /// branch, which is faster where a good part of them passes.
    #[inline]
    pub fn pick<F: Fn(Kind) -> bool>(
        &self,
        range: Range<usize>,
        test: F,
    ) -> impl Iterator<Item = usize> + use<F> {
        let kinds = &self.kinds[range.start..range.end.min(range.start + Self::PICKED)];
        let mut passed =
            (kinds.iter().rev()).fold(0_u64, |bits, &it| bits << 1 | u64::from(test(it)));
        std::iter::from_fn(move || {
            let offset = passed.trailing_zeros() as usize;
            passed &= passed.checked_sub(1)?;
            Some(range.start + offset)
        })
    }

    /// The lexeme that holds this byte; the last one for the end of the text.
    pub fn at(&self, offset: usize) -> usize {
        self.ends[..self.len() - 1].partition_point(|&end| end as usize <= offset)
    }

    #[inline]
    pub fn span(&self, index: usize) -> Range<usize> {
        self.start(index)..self.ends[index] as usize
    }
}
