//! Finds one match: the longest, and of those the first rule's.

use rustc_hash::FxHashSet;
use yaxx_text::source::Input;

use super::cursor::{Cursor, load_ahead};
use crate::dfa::Table;
use crate::{Scanner, TextLength};

/// Reading this far past the end of a match makes the matcher wary.
const LONG_OVERSHOOT: usize = 256;

/// Dead ends are remembered at offsets that are multiples of this.
const CHECKPOINT_SPACING: usize = 32;

/// They are forgotten past this many, or four for each such offset of a long input.
const MAX_DEAD_ENDS: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Match {
    pub rule: u32,
    /// With trailing context.
    pub length: usize,
}

/// In `/* /* /* ...` each `/*` reads to the end, only to match `/`. To stay linear, text that
/// was once read in vain is read warily, remembering the states that lead nowhere (after Reps,
/// "Maximal-munch" tokenization in linear time, 1998).
#[derive(Default)]
pub(super) struct Matcher {
    wary_until: usize,
    /// How much of a stream has been dropped from the input.
    origin: usize,
    /// Offsets in the whole stream, and states, from which no match can be reached.
    dead_ends: FxHashSet<(usize, u32)>,
    /// Those passed since the last accepting state.
    trail: Vec<(usize, u32)>,
}

/// The best match, and how many bytes were read to be sure of it.
type Attempt = (Option<Match>, usize);

impl Matcher {
    #[inline]
    pub fn is_wary_at(&self, position: usize) -> bool {
        position < self.wary_until
    }

    pub fn rebase(&mut self, count: usize) {
        self.origin += count;
        self.wary_until = self.wary_until.saturating_sub(count);
    }

    /// `None` at the end of the input; elsewhere the default rule matches if no other does.
    #[inline]
    pub fn longest(
        &mut self,
        scanner: &Scanner,
        start: u32,
        cursor: &mut Cursor,
        input: &mut Input,
    ) -> Option<Match> {
        let table = scanner.dfa.table();
        let position = cursor.position;
        loop {
            let bytes = input.bytes();
            let (found, read) = if cursor.pushed_length() > 0 {
                attempt_over(table, start, cursor.upcoming(bytes))
            } else if self.is_wary_at(position) {
                self.attempt_warily(table, start, bytes, position)
            } else {
                attempt(table, start, &bytes[position..])
            };
            let reached = position + read.saturating_sub(cursor.pushed_length());
            if load_ahead(input, reached) {
                self.dead_ends.clear();
                continue;
            }
            cursor.pay_for_reading(read);
            if read - found?.length > LONG_OVERSHOOT {
                if !self.is_wary_at(position) {
                    self.dead_ends = FxHashSet::default();
                }
                self.wary_until = self.wary_until.max(reached);
            }
            return found;
        }
    }

    #[cold]
    fn attempt_warily(&mut self, table: Table, start: u32, bytes: &[u8], from: usize) -> Attempt {
        let mut found = None;
        let mut read = 0;
        let offset = self.origin + from;
        for (length, state) in states(table, start, bytes[from..].iter().copied()) {
            read = length;
            if let Some(rule) = table.rule(state) {
                found = Some(Match { rule, length });
                self.trail.clear();
            } else if (offset + length).is_multiple_of(CHECKPOINT_SPACING) {
                let checkpoint = (offset + length, state);
                if self.dead_ends.contains(&checkpoint) {
                    break;
                }
                self.trail.push(checkpoint);
            }
        }
        if self.dead_ends.len() > MAX_DEAD_ENDS.max(bytes.len() / CHECKPOINT_SPACING * 4) {
            self.dead_ends.clear();
        }
        self.dead_ends.extend(self.trail.drain(..));
        (found, read)
    }
}

/// The matches after the best, in the order in which `REJECT` tries them.
pub(super) fn runners_up<'a>(
    scanner: &'a Scanner,
    start: u32,
    best: Match,
    cursor: &Cursor,
    bytes: &[u8],
) -> impl Iterator<Item = Match> + use<'a> {
    let text = cursor.upcoming(bytes).take(best.length);
    let passed: Vec<_> = states(scanner.dfa.table(), start, text)
        .map(|(_, state)| state)
        .collect();
    let matches = passed
        .into_iter()
        .enumerate()
        .rev()
        .flat_map(|(index, state)| {
            let rules = scanner.dfa.accepted(state).iter();
            rules.map(move |&rule| Match {
                rule,
                length: index + 1,
            })
        });
    matches.skip(1)
}

/// How many of the next bytes this rule would match one by one, as `<COMMENT>.` does.
pub(super) fn single_bytes(scanner: &Scanner, rule: u32, cursor: &Cursor, bytes: &[u8]) -> usize {
    let table = scanner.dfa.table();
    let starts = scanner.start_states(cursor.condition);
    // The byte before, the byte itself, and enough to complete a character.
    let windows = bytes[cursor.position - 1..].windows(2 + char::MAX_LEN_UTF8);
    windows
        .take_while(|window| {
            let state = table.next(starts[usize::from(window[0] == b'\n')], window[1]);
            table.rule(state) == Some(rule) && table.step(state, window[2]).is_none()
        })
        .count()
}

/// The length of a match without its trailing context.
#[inline]
pub(super) fn text_length(
    scanner: &Scanner,
    found: Match,
    cursor: &mut Cursor,
    bytes: &[u8],
) -> usize {
    match scanner.rule(found.rule).text_length {
        TextLength::All => found.length,
        TextLength::Fixed(length) => length,
        TextLength::AllBut(trailing) => found.length - trailing,
        TextLength::Longest { start_set } => {
            let text = cursor.upcoming(bytes).take(found.length);
            let (head, read) =
                attempt_over(scanner.dfa.table(), scanner.dfa.start(start_set), text);
            cursor.pay_for_reading(read);
            head.map_or(0, |head| head.length)
        }
    }
}

#[inline]
pub(super) fn attempt(table: Table, start: u32, bytes: &[u8]) -> Attempt {
    let mut found = None;
    let mut state = start;
    let mut length = 0;
    while let Some(next) = bytes.get(length).and_then(|&byte| table.step(state, byte)) {
        state = next;
        length += 1;
        if table.is_wide(state) {
            length += table.loop_length(state, &bytes[length..]);
        }
        if let Some(rule) = table.rule(state) {
            found = Some(Match { rule, length });
        }
    }
    (found, length)
}

/// Like [`attempt`], for text that is not in one piece.
fn attempt_over(table: Table, start: u32, bytes: impl Iterator<Item = u8>) -> Attempt {
    states(table, start, bytes).fold((None, 0), |(found, _), (length, state)| {
        let here = table.rule(state).map(|rule| Match { rule, length });
        (here.or(found), length)
    })
}

/// The state after each byte, with the number of bytes so far, until there is no transition.
fn states(
    table: Table,
    start: u32,
    bytes: impl Iterator<Item = u8>,
) -> impl Iterator<Item = (usize, u32)> {
    let walk = bytes.scan(start, move |state, byte| {
        *state = table.step(*state, byte)?;
        Some(*state)
    });
    (1..).zip(walk)
}
