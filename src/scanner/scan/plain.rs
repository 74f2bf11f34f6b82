//! The fast path, for matches that only return a token or skip white space.
//!
//! A scanner's time goes to the mispredicted branch at the end of each match. This loop has
//! none: every byte writes down a possible end, the count goes up only if it is one, and the
//! DFA carries on from the start state. A second loop turns the ends into lexemes.

use std::hint::select_unpredictable;

use super::cursor::Cursor;
use super::matcher::Match;
use super::writer::{Writer, is_continuation};
use crate::scanner::dfa::{RESTART, STOP, Table};
use crate::scanner::{FIRST_BYTE, Scanner, UNDEFINED};
use crate::source::Kind;

const BATCH: usize = 256;

pub(super) struct PlainScan {
    ends: [u32; BATCH],
    states: [u32; BATCH],
    kinds: [Kind; BATCH],
    /// Shrinks when the second loop refuses a match, since the work past that one is lost.
    batch_size: usize,
}

/// How the first loop ended.
struct Batch {
    count: usize,
    /// The offset and state at which it met a match that is not plain.
    stop: Option<(usize, u32)>,
}

impl PlainScan {
    pub fn new() -> Self {
        Self {
            ends: [0; BATCH],
            states: [0; BATCH],
            kinds: [Kind::END; BATCH],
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
    ) -> Option<Match> {
        let table = scanner.dfa.table();
        let starts = scanner.start_states(cursor.condition);
        // Near the end of what is loaded, a character may be incomplete.
        let bytes = &bytes[..bytes.len().saturating_sub(char::MAX_LEN_UTF8)];
        while out.wanted_tokens > 0 {
            let limit = self.batch_size.min(out.wanted_tokens);
            let batch = self.find_ends(table, starts, cursor, bytes, limit);
            if batch.count > 0 && !self.write(scanner, batch.count, cursor, bytes, out) {
                self.batch_size = 1;
                break;
            }
            self.batch_size = (2 * self.batch_size).min(BATCH);
            if batch.count < limit {
                let (end, state) = batch.stop?;
                let length = end - cursor.position;
                return table.rule(state).map(|rule| Match { rule, length });
            }
        }
        None
    }

    /// `starts` has the start state within a line, then that at a line's start.
    fn find_ends(
        &mut self,
        table: Table,
        starts: [u32; 2],
        cursor: &Cursor,
        bytes: &[u8],
        limit: usize,
    ) -> Batch {
        let start_after = |byte: u8| select_unpredictable(byte == b'\n', starts[1], starts[0]);
        let mut start = starts[usize::from(cursor.at_line_start)];
        let mut state = start;
        let mut at = cursor.position;
        let mut count = 0;
        while let Some(&byte) = bytes.get(at) {
            let next = table.next(state, byte);
            if next == STOP {
                let stop = Some((at, state));
                return Batch { count, stop };
            }
            self.ends[count % BATCH] = at as u32;
            self.states[count % BATCH] = state;
            let has_ended = next == RESTART;
            count += usize::from(has_ended);
            if count == limit {
                break;
            }
            state = select_unpredictable(has_ended, table.next(start, byte), next);
            start = start_after(byte);
            at += 1;
            if table.is_wide(state) {
                at += table.loop_length(state, &bytes[at..]);
                start = start_after(bytes[at - 1]);
            }
        }
        Batch { count, stop: None }
    }

    /// False if it had to leave some of the matches to the slow path.
    fn write(
        &mut self,
        scanner: &Scanner,
        count: usize,
        cursor: &mut Cursor,
        bytes: &[u8],
        out: &mut Writer,
    ) -> bool {
        let table = scanner.dfa.table();
        let mut text = cursor.position..cursor.position;
        let (mut taken, mut lexemes, mut tokens) = (0, 0, 0);
        let mut follows_space = false;
        while taken < count {
            let end = self.ends[taken % BATCH];
            let kind = table.plain_kind(self.states[taken % BATCH]);
            let byte_token = scanner.byte_tokens[usize::from(bytes[text.end])];
            let kind = select_unpredictable(kind == FIRST_BYTE, byte_token, kind);
            if kind == UNDEFINED || is_continuation(bytes[end as usize]) {
                break;
            }
            let is_space = kind == Kind::SPACE;
            lexemes -= usize::from(is_space & follows_space);
            self.kinds[lexemes % BATCH] = kind;
            self.ends[lexemes % BATCH] = end;
            lexemes += 1;
            tokens += usize::from(!is_space);
            follows_space = is_space;
            text = text.end..end as usize;
            taken += 1;
        }
        if taken > 0 {
            out.extend(&self.kinds[..lexemes], &self.ends[..lexemes], tokens);
            cursor.at_line_start = bytes[text.end - 1] == b'\n';
            cursor.pass(text);
        }
        taken == count
    }
}
