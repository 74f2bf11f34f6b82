//! Actions that depend on nothing but the text, as `return keyword(yytext);` and `depth++` do.
//!
//! A program has few different words, and has them again and again. So what the action does
//! with each is remembered, and the fast path need not stop for the action. Whether a text is all that counts is
//! found out with each new one, by a dry run in which all else is unknown.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;
use yaxx_c::{DryRun, Update};
use yaxx_text::source::Kind;

use crate::code::Outcome;
use crate::{Scanner, UNDEFINED, is_space, token_for};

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

#[derive(Clone, Copy, Default, PartialEq)]
struct Word {
    bytes: [u64; 4],
    length: u32,
    rule: u32,
}

/// What an action does with one text.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    /// [`UNDEFINED`] if the action must be run.
    pub kind: Kind,
    /// The number of its updates; 0 is none.
    pub updates: u16,
}

impl Meaning {
    pub const UNSETTLED: Self = Self {
        kind: UNDEFINED,
        updates: 0,
    };
}

#[derive(Default)]
struct Table {
    places: Vec<(Word, Meaning)>,
    updates: Vec<Vec<Update>>,
    numbers: FxHashMap<Vec<Update>, u16>,
}

impl Table {
    fn with_places(count: usize) -> Self {
        Self {
            places: vec![(Word::default(), Meaning::UNSETTLED); count],
            updates: vec![Vec::new()],
            numbers: FxHashMap::from_iter([(Vec::new(), 0)]),
        }
    }

    /// `None` if there are too many.
    fn number(&mut self, updates: Vec<Update>) -> Option<u16> {
        if let Some(&known) = self.numbers.get(&updates) {
            return Some(known);
        }
        let number = u16::try_from(self.updates.len()).ok()?;
        self.updates.push(updates.clone());
        self.numbers.insert(updates, number);
        Some(number)
    }
}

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
        scanner
            .code
            .goes_by_text
            .iter()
            .any(Option::is_some)
            .then(|| {
                let mut spare = scanner
                    .spare_tables
                    .0
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner);
                let table = spare.pop().unwrap_or_else(|| Table::with_places(PLACES));
                Self {
                    scanner,
                    table,
                    dry_run: None,
                }
            })
    }

    /// For a match of the first `length` of these bytes.
    #[inline]
    pub fn meaning(&mut self, rule: u32, bytes: &[u8], length: usize) -> Meaning {
        let (Some(window), Some(mask)) = (bytes.first_chunk::<MAX_LENGTH>(), MASKS.get(length))
        else {
            return self
                .work_out(rule, &bytes[..length])
                .unwrap_or(Meaning::UNSETTLED);
        };
        let (parts, _) = window.as_chunks();
        let word = Word {
            bytes: std::array::from_fn(|index| u64::from_le_bytes(parts[index]) & mask[index]),
            length: length as u32,
            rule,
        };
        let place = word.hash();
        if self.table.places[place].0 != word {
            let meaning = self.work_out(rule, &bytes[..length]);
            self.table.places[place] = (word, meaning.unwrap_or(Meaning::UNSETTLED));
        }
        self.table.places[place].1
    }

    #[inline]
    pub fn updates(&self, meaning: Meaning) -> &[Update] {
        &self.table.updates[usize::from(meaning.updates)]
    }

    #[cold]
    fn work_out(&mut self, rule: u32, text: &[u8]) -> Option<Meaning> {
        let (code, case) = (&self.scanner.code, self.scanner.rule(rule).case);
        self.dry_run = self.dry_run.take().or_else(|| code.dry_run());
        let (outcome, updates) = code.result_for_text(self.dry_run.as_mut()?, case, text)?;
        let kind = match outcome {
            Outcome::Return(code) => token_for(&self.scanner.codes, code),
            _ => text.iter().all(|&it| is_space(it)).then_some(Kind::SPACE)?,
        };
        Some(Meaning {
            kind,
            updates: self.table.number(updates)?,
        })
    }
}

impl Word {
    /// Its parts are multiplied side by side, and not one after the other.
    #[inline]
    fn hash(&self) -> usize {
        const MIXERS: [u64; 2] = [0x9E37_79B9_7F4A_7C15, 0xC2B2_AE3D_27D4_EB4F];
        let [first, second, third, fourth] = self.bytes;
        let rest = second ^ third.rotate_left(21) ^ fourth.rotate_left(42) ^ u64::from(self.rule);
        let mixed = first.wrapping_mul(MIXERS[0]) ^ rest.wrapping_mul(MIXERS[1]);
        (mixed >> (u64::BITS - PLACES.ilog2())) as usize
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
