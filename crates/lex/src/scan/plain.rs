//! The fast path, for matches that only return a token or skip white space.
//!
//! A scanner's time goes to the mispredicted branch at the end of each match. This loop has
//! none: every byte writes down a possible end, the count goes up only if it is one, and the
//! DFA carries on from the start state. A second loop turns the ends into lexemes.

use std::hint::select_unpredictable;

use yaxx_c::State;
use yaxx_text::source::Kind;

use super::cursor::Cursor;
use super::matcher::Match;
use super::words::{Meaning, Words};
use super::writer::{Writer, is_continuation};
use crate::dfa::{RESTART, STOP, Table};
use crate::{BY_TEXT, FIRST_BYTE, Scanner, UNDEFINED};

const BATCH: usize = 256;

pub(super) struct PlainScan<'a> {
    ends: [u32; BATCH],
    states: [u32; BATCH],
    words: Option<Words<'a>>,
    /// For the matches whose tokens go by their text.
    looked_up: [Meaning; BATCH],
    /// The numbers of those matches, and then of the ones among them that change globals.
    picked: [u8; BATCH],
    /// The lexemes, in which adjacent white space is one.
    kinds: [Kind; BATCH],
    merged_ends: [u32; BATCH],
    /// Shrinks when the second loop refuses a match, since the work past that one is lost.
    batch_size: usize,
}

/// How the first loop ended.
struct Batch {
    count: usize,
    /// The offset and state at which it met a match that is not plain.
    stop: Option<(usize, u32)>,
}

impl<'a> PlainScan<'a> {
    pub fn new(scanner: &'a Scanner) -> Self {
        Self {
            words: Words::new(scanner),
            looked_up: [Meaning::UNSETTLED; BATCH],
            picked: [0; BATCH],
            ends: [0; BATCH],
            states: [0; BATCH],
            kinds: [Kind::END; BATCH],
            merged_ends: [0; BATCH],
            batch_size: BATCH,
        }
    }

    /// Goes on while it can and tokens are wanted. Gives the next match, if it has found it.
    pub fn run(
        &mut self,
        scanner: &Scanner,
        cursor: &mut Cursor,
        bytes: &[u8],
        out: &mut Writer,
        state: &mut State,
    ) -> Option<Match> {
        let table = scanner.dfa.table();
        let starts = scanner.start_states(cursor.condition);
        // Near the end of what is loaded, a character may be incomplete.
        let bytes = &bytes[..bytes.len().saturating_sub(char::MAX_LEN_UTF8)];
        while out.wanted_tokens > 0 {
            let limit = self.batch_size.min(out.wanted_tokens);
            let batch = match starts[0] == starts[1] {
                true => self.find_ends::<false>(table, starts, cursor, bytes, limit),
                false => self.find_ends::<true>(table, starts, cursor, bytes, limit),
            };
            let mut taken = 0;
            if batch.count > 0 {
                let updating = self.look_up(table, batch.count, cursor.position, bytes);
                taken = self.write(scanner, batch.count, cursor, bytes, out);
                self.update(updating, taken, state);
            }
            if taken < batch.count {
                self.batch_size = 1;
                break;
            }
            self.batch_size = (2 * self.batch_size).min(BATCH);
            if batch.count < limit {
                let (end, state) = batch.stop?;
                let length = end - cursor.position;
                cursor.pay_for_reading(length);
                return table.rule(state).map(|rule| Match { rule, length });
            }
        }
        None
    }

    /// `starts` has the start state within a line, then that at a line's start.
    #[inline(never)]
    fn find_ends<const HAS_ANCHORS: bool>(
        &mut self,
        table: Table,
        starts: [u32; 2],
        cursor: &Cursor,
        bytes: &[u8],
        limit: usize,
    ) -> Batch {
        let rows = starts.map(|start| table.row(start));
        let row_after =
            |byte: u8| select_unpredictable(HAS_ANCHORS && byte == b'\n', rows[1], rows[0]);
        let mut start_row = rows[usize::from(cursor.at_line_start)];
        let mut state = starts[usize::from(cursor.at_line_start)];
        let mut at = cursor.position;
        let mut count = 0;
        while let Some(&byte) = bytes.get(at) {
            let class = table.class(byte);
            let next = table.next_by_class(state, class);
            self.ends[count % BATCH] = at as u32;
            self.states[count % BATCH] = state;
            let has_ended = next == RESTART;
            count += usize::from(has_ended);
            if count == limit {
                break;
            }
            state = select_unpredictable(has_ended, start_row[usize::from(class)], next);
            start_row = row_after(byte);
            at += 1;
            if table.is_stop_or_wide(state) {
                if state == STOP {
                    let stop = Some((at - 1, self.states[count % BATCH]));
                    return Batch { count, stop };
                }
                at += table.loop_length(state, &bytes[at..]);
                start_row = row_after(bytes[at - 1]);
            }
        }
        Batch { count, stop: None }
    }

    /// The first match begins at `position`. Gives how many of them change globals.
    #[inline]
    fn look_up(&mut self, table: Table, count: usize, position: usize, bytes: &[u8]) -> usize {
        let Some(words) = &mut self.words else {
            return 0;
        };
        // They are picked out first, since a branch for each match could not be predicted.
        let (mut wanted, mut updating) = (0, 0);
        for (index, &state) in self.states[..count].iter().enumerate() {
            self.picked[wanted % BATCH] = index as u8;
            wanted += usize::from(table.plain_kind(state) == BY_TEXT);
        }
        for number in 0..wanted {
            let index = usize::from(self.picked[number % BATCH]);
            let before = self.ends[index.wrapping_sub(1) % BATCH] as usize;
            let start = select_unpredictable(index == 0, position, before);
            let (rule, length) = (
                table.rule(self.states[index]),
                self.ends[index] as usize - start,
            );
            let meaning = rule.map_or(Meaning::UNSETTLED, |rule| {
                words.meaning(rule, &bytes[start..], length)
            });
            self.looked_up[index] = meaning;
            self.picked[updating % BATCH] = index as u8;
            updating += usize::from(meaning.updates != 0);
        }
        updating
    }

    /// Does to the globals what the actions of the matches that were taken would have done.
    #[inline]
    fn update(&self, updating: usize, taken: usize, state: &mut State) {
        let Some(words) = &self.words else {
            return;
        };
        let picked = self.picked[..updating].iter().map(|&it| usize::from(it));
        for index in picked.take_while(|&it| it < taken) {
            state.update(words.updates(self.looked_up[index]));
        }
    }

    /// Gives how many of the matches it has taken. The rest are left to the slow path.
    #[inline(never)]
    fn write(
        &mut self,
        scanner: &Scanner,
        count: usize,
        cursor: &mut Cursor,
        bytes: &[u8],
        out: &mut Writer,
    ) -> usize {
        let table = scanner.dfa.table();
        let byte_tokens: &[Kind; 256] = scanner
            .byte_tokens
            .first_chunk()
            .expect("each byte has a token");
        let (mut taken, mut lexemes, mut spaces) = (0, 0, 0);
        let mut follows_space = false;
        let mut first_byte = bytes[cursor.position];
        while taken < count.min(BATCH) {
            let end = self.ends[taken];
            let kind = table.plain_kind(self.states[taken]);
            let kind = select_unpredictable(
                kind == FIRST_BYTE,
                byte_tokens[usize::from(first_byte)],
                kind,
            );
            let kind = select_unpredictable(kind == BY_TEXT, self.looked_up[taken].kind, kind);
            first_byte = bytes[end as usize];
            if kind == UNDEFINED || is_continuation(first_byte) {
                break;
            }
            let is_space = kind == Kind::SPACE;
            lexemes -= usize::from(is_space & follows_space);
            self.kinds[lexemes % BATCH] = kind;
            self.merged_ends[lexemes % BATCH] = end;
            lexemes += 1;
            spaces += usize::from(is_space);
            follows_space = is_space;
            taken += 1;
        }
        if taken > 0 {
            let start = taken
                .checked_sub(2)
                .map_or(cursor.position, |before| self.ends[before] as usize);
            let text = start..self.ends[taken - 1] as usize;
            out.extend(
                &self.kinds[..lexemes],
                &self.merged_ends[..lexemes],
                taken - spaces,
            );
            cursor.at_line_start = bytes[text.end - 1] == b'\n';
            cursor.pass(text);
        }
        taken
    }
}
