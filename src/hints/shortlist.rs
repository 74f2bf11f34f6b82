//! Finds the few entries of a hint whose conditions a token might meet.
//!
//! Some hints are tried at every name in a file, and nearly always fail on the token just before
//! or just after it. So two tables give, for each terminal, the entries that allow it in that
//! place. Only those that are in both need a closer look.

use yaxx_text::source::Lexemes;
use yaxx_yacc::grammar::Grammar;

use super::conditions::{Conditions, Slot};

/// One bit for each entry. The last bit stands for all that have none of their own.
type Entries = u64;
const LAST_BIT: usize = Entries::BITS as usize - 1;

#[derive(Debug)]
pub(crate) struct Shortlist<T> {
    entries: Vec<T>,
    by_previous: Vec<Entries>,
    by_next: Vec<Entries>,
}

impl<T> Shortlist<T> {
    pub(super) fn new(
        entries: Vec<T>,
        grammar: &Grammar,
        conditions: impl Fn(&T) -> &Conditions,
    ) -> Self {
        let mut by_previous = vec![0; grammar.terminals().count()];
        let mut by_next = by_previous.clone();
        for (index, entry) in entries.iter().enumerate() {
            let bit = 1 << index.min(LAST_BIT);
            allow(&mut by_previous, &conditions(entry).after, bit);
            allow(&mut by_next, &conditions(entry).before, bit);
        }
        Self {
            entries,
            by_previous,
            by_next,
        }
    }

    pub fn all(&self) -> &[T] {
        &self.entries
    }

    /// In their order, the entries that the neighbours of the lexeme at `token` do not rule out.
    #[inline]
    pub fn for_token<'s>(
        &'s self,
        lexemes: &Lexemes,
        token: usize,
    ) -> impl Iterator<Item = &'s T> + use<'s, T> {
        let allowed = |table: &[Entries], neighbour: Option<usize>| {
            let listed = neighbour.and_then(|it| table.get(usize::from(lexemes.kinds[it].0)));
            listed.copied().unwrap_or(Entries::MAX)
        };
        let (previous, next) = (lexemes.token_before(token), lexemes.token_from(token + 1));
        let mut left = allowed(&self.by_previous, previous) & allowed(&self.by_next, next);
        let mut rest = self.entries.get(LAST_BIT..).unwrap_or_default().iter();
        std::iter::from_fn(move || match left.trailing_zeros() as usize {
            LAST_BIT => rest.next(),
            index => {
                left = left.checked_sub(1)? & left;
                self.entries.get(index)
            }
        })
    }
}

impl<T> Default for Shortlist<T> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            by_previous: Vec::new(),
            by_next: Vec::new(),
        }
    }
}

/// Sets an entry's bit for each terminal that one of its sequences can start with.
fn allow(table: &mut [Entries], sequences: &[Vec<Slot>], bit: Entries) {
    let mut allows_any = sequences.is_empty();
    for sequence in sequences {
        match sequence.first() {
            Some(Slot::OneOf(choices)) => {
                choices.iter().for_each(|token| table[token.index()] |= bit)
            }
            _ => allows_any = true,
        }
    }
    if allows_any {
        table.iter_mut().for_each(|entries| *entries |= bit);
    }
}
