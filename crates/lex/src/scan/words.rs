//! Actions whose token depends on nothing but the text, as with `return keyword(yytext);`.
//!
//! A program has few different words, and has them again and again. So the token for each is
//! remembered, and the fast path need not stop for the action. Whether a text is all that counts is
//! found out with each new one, by a dry run in which all else is unknown.

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxBuildHasher;
use yaxx_c::DryRun;
use yaxx_text::source::Kind;

use crate::{Scanner, UNDEFINED, token_for};

/// A longer text is not remembered.
const MAX_LENGTH: usize = 32;
/// A word takes the place of any other with the same hash.
const PLACES: usize = 1 << 13;

/// For each length, the bits of a [`Word`] that a text has.
static MASKS: [[u64; 4]; MAX_LENGTH + 1] = {
    let mut masks = [[0; 4]; MAX_LENGTH + 1];
    let mut length = 1;
    while length <= MAX_LENGTH {
        masks[length] = masks[length - 1];
        masks[length][(length - 1) / 8] |= 0xFF << ((length - 1) % 8 * 8);
        length += 1;
    }
    masks
};

#[derive(Clone, Copy, Default, PartialEq, Hash)]
struct Word {
    bytes: [u64; 4],
    length: u32,
    rule: u32,
}

type Table = Vec<(Word, Kind)>;

/// The tables of finished scans. The next file is likely to have many of the same words.
#[derive(Default)]
pub(crate) struct SpareTables(Mutex<Vec<Table>>);

pub(super) struct Words<'a> {
    scanner: &'a Scanner,
    table: Table,
    /// Made when the first new word is met.
    dry_run: Option<DryRun<'a>>,
}

impl<'a> Words<'a> {
    /// `None` if the scanner has no such action.
    pub fn new(scanner: &'a Scanner) -> Option<Self> {
        scanner.code.goes_by_text.contains(&true).then(|| {
            let mut spare = scanner
                .spare_tables
                .0
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            let table = spare
                .pop()
                .unwrap_or_else(|| vec![(Word::default(), UNDEFINED); PLACES]);
            Self {
                scanner,
                table,
                dry_run: None,
            }
        })
    }

    /// For a match of the first `length` of these bytes. [`UNDEFINED`] if the action must be run.
    #[inline]
    pub fn token(&mut self, rule: u32, bytes: &[u8], length: usize) -> Kind {
        let (Some(window), Some(mask)) = (bytes.first_chunk::<MAX_LENGTH>(), MASKS.get(length))
        else {
            return self.work_out(rule, &bytes[..length]);
        };
        let (parts, _) = window.as_chunks();
        let word = Word {
            bytes: std::array::from_fn(|index| u64::from_le_bytes(parts[index]) & mask[index]),
            length: length as u32,
            rule,
        };
        let place = FxBuildHasher.hash_one(word) as usize % PLACES;
        if self.table[place].0 != word {
            self.table[place] = (word, self.work_out(rule, &bytes[..length]));
        }
        self.table[place].1
    }

    #[cold]
    fn work_out(&mut self, rule: u32, text: &[u8]) -> Kind {
        let (code, case) = (&self.scanner.code, self.scanner.rule(rule).case);
        self.dry_run = self.dry_run.take().or_else(|| code.dry_run());
        let result = self
            .dry_run
            .as_mut()
            .and_then(|run| code.result_for_text(run, case, text));
        result.map_or(UNDEFINED, |it| token_for(&self.scanner.codes, it))
    }
}

impl Drop for Words<'_> {
    fn drop(&mut self) {
        let mut spare = self
            .scanner
            .spare_tables
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        spare.push(std::mem::take(&mut self.table));
    }
}
