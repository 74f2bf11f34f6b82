//! Finds a hand-written scanner's next token in the text, by trying its `yylex` out.
//!
//! A token ends where the next call starts to look. For its start, the call is tried out on
//! changed input. In `/* note */ name`, the comment is no part of the token because
//!
//! - with the input cut after the comment, there is no token, and
//! - with the comment made blank, there is the same token.

use std::ops::Range;

use yaxx_c::Exit;
use yaxx_text::source::{Input, is_word};

use super::Scan;
use super::stream::View;
use crate::is_space;

/// Of the tokens in a row that are made without a look at the input.
const MAX_PENDING: usize = 1000;
/// Of the places that are tried for a token's start, from either end of its text.
const MAX_STARTS: usize = 64;

const SCANS_A_COPY: &str = "scans a copy of the text that was read";

/// What a call came to: its result if that is a token, and whether it reported an error.
type Answer = (Option<i64>, bool);

impl Scan<'_> {
    /// Where the next call's token will be in the stream. The text before `start` is in lexemes.
    /// The error says what `yylex` does that hides it.
    pub(super) fn find_token(
        &mut self,
        start: usize,
        input: &mut Input,
    ) -> Result<Range<usize>, &'static str> {
        let (result, end) =
            self.try_out(|this| (this.try_call(View::default(), input), this.next_look(input)));
        if result.0.is_none() {
            let end = end.unwrap_or(self.side.stream.bytes.len()).max(start);
            return Ok(end..end);
        }
        let mut end = end.ok_or(SCANS_A_COPY)?.max(start);
        if self.keeps_text_for_later(start..end, input) {
            // From now on its buffer is looked for, and watched as that of `fgets` is.
            if self.side.stream.place.collected.replace(start).is_some() {
                return Err(SCANS_A_COPY);
            }
            self.side.stream.follow_block(&mut self.machine.state);
            return self.find_token(start, input);
        }
        let read = std::mem::replace(&mut self.read_to, end).clamp(start, end)..end;
        match self.kept_bytes(result, read, input) {
            count @ ..=1 => end -= count,
            _ => return Err("puts several characters back into a store of its own"),
        }
        let text = &self.side.stream.bytes[start..end];
        let Some(first) = text.iter().position(|&it| !is_space(it)) else {
            // A line break is the token itself. Other blanks only lead to one.
            return Ok(end - usize::from(text.ends_with(b"\n") || text.len() == 1)..end);
        };
        let trimmed =
            start + text.len() - text.iter().rev().take_while(|&&it| is_space(it)).count();
        let token_start = self.last_start(result, start + first..end, input);
        let cut = View {
            end: Some(trimmed),
            ..View::default()
        };
        if token_start < trimmed
            && trimmed < end
            && self.try_out(|this| this.try_call(cut, input)) == result
        {
            end = trimmed;
        }
        Ok(token_start..end)
    }

    /// Whether the next call, or `main`, collects a line or all of the input a byte at a time, and
    /// later tokens come out of that. Then they change when all but its first word is made blank.
    fn keeps_text_for_later(&mut self, text: Range<usize>, input: &mut Input) -> bool {
        let stream = &self.side.stream;
        let bytes = &stream.bytes[text.clone()];
        let is_at_an_end = bytes.ends_with(b"\n") || text.end == stream.bytes.len();
        let words = bytes.trim_ascii_start();
        let first_word = words.iter().take_while(|&&it| is_word(it)).count().max(1);
        let blank = text.end - words.len() + first_word..text.start + bytes.trim_ascii_end().len();
        let has_block = stream.place.block.is_some();
        if has_block && stream.place.collected.is_none() || !is_at_an_end || blank.is_empty() {
            return false;
        }
        if !has_block && stream.place.has_ended && self.read_to <= text.start {
            return true;
        }
        let [plain, changed] = [0..0, blank].map(|blank| {
            self.try_out(|this| {
                let first = this.try_call(
                    View {
                        blank,
                        ..View::default()
                    },
                    input,
                );
                let has_ended = this.side.stream.place.has_ended;
                let closed = View {
                    is_closed: true,
                    ..View::default()
                };
                let later = std::iter::from_fn(|| this.try_call(closed.clone(), input).0);
                let later = Vec::from_iter(later.take(MAX_PENDING));
                (
                    (first, has_ended, this.side.stream.place.block.is_none()),
                    later,
                )
            })
        });
        let (_, _, is_by_bytes) = plain.0;
        is_by_bytes && plain.0 == changed.0 && plain.1 != changed.1
    }

    /// The last place in `text` before which there is only what the scanner skips.
    fn last_start(&mut self, result: Answer, text: Range<usize>, input: &mut Input) -> usize {
        let bytes = &self.side.stream.bytes;
        let may_start = |&at: &usize| {
            !(is_word(bytes[at - 1]) && is_word(bytes[at]))
                && (!is_space(bytes[at]) || at + 1 == text.end && bytes[at] == b'\n')
        };
        let mut starts: Vec<usize> = (text.start + 1..text.end).filter(may_start).collect();
        if starts.is_empty() {
            return text.start;
        }
        starts.drain(
            MAX_STARTS.min(starts.len())
                ..starts
                    .len()
                    .saturating_sub(MAX_STARTS)
                    .max(MAX_STARTS.min(starts.len())),
        );
        // A byte that the scanner already holds cannot be changed.
        let is_held =
            self.side.stream.place.block.is_none() && self.side.stream.position() > text.start;
        let mut on = |blank: Range<usize>, end: usize| {
            self.try_out(|this| {
                this.try_call(
                    View {
                        blank,
                        end: Some(end),
                        is_closed: false,
                    },
                    input,
                )
            })
        };
        let at_end = if is_held {
            (None, false)
        } else {
            on(0..0, text.start)
        };
        let is_start = |&at: &usize| {
            [at_end, (None, false)].contains(&on(0..0, at))
                && (is_held || on(text.start..at, text.end) == result)
        };
        starts.into_iter().rfind(is_start).unwrap_or(text.start)
    }

    /// How many of the last bytes, up to two, were read only to end the token and are kept for the
    /// next call. Such a byte does not change this token, but what follows if the input ends there.
    fn kept_bytes(&mut self, result: Answer, read: Range<usize>, input: &mut Input) -> usize {
        let (end, is_in_memory) = (read.end, self.side.stream.place.block.is_some());
        let mut with_blanks = |this: &mut Self, count: usize| {
            this.try_out(|this| {
                let view = View {
                    blank: end - count..end,
                    ..View::default()
                };
                let first = this.try_call(view.clone(), input);
                let has_ended = this.side.stream.place.has_ended && !is_in_memory;
                let position = this.try_out(|this| this.next_look(input));
                let next = this.try_call(
                    View {
                        end: Some(end),
                        ..view
                    },
                    input,
                );
                ((first, position), has_ended, next)
            })
        };
        let (_, has_ended, mut next) = with_blanks(self, 0);
        let mut count = 0;
        while !has_ended && count < read.len().min(2) {
            // A blank that is kept shows in no later token, so that goes by the scanner's habit.
            let is_usual = count == 0 && self.keeps_lookahead;
            if !is_usual && next == (None, false) {
                break;
            }
            let (first, _, changed) = with_blanks(self, count + 1);
            let is_same = first.0 == result && (count > 0 || first.1 == Some(end));
            let is_kept = is_usual || changed != next || count == 0 && changed != (None, false);
            if !is_same || !is_kept {
                break;
            }
            (count, next, self.keeps_lookahead) = (count + 1, changed, true);
        }
        count
    }

    /// Calls `yylex` within a trial.
    fn try_call(&mut self, view: View, input: &mut Input) -> Answer {
        if let Some(block) = self.side.stream.place.block.clone() {
            let cut = view
                .end
                .filter(|it| block.range.contains(it))
                .map(|it| (it..it + 1, 0));
            let blank =
                view.blank.start.max(block.range.start)..view.blank.end.min(block.range.end);
            for (range, byte) in cut.into_iter().chain([(blank, b' ')]) {
                let bytes = self
                    .machine
                    .state
                    .bytes_mut(block.pointer + range.start as i64, range.len());
                bytes.into_iter().for_each(|it| it.fill(byte));
            }
        }
        self.side.stream.view = view;
        let next = self.scanner.code.next;
        let exit = self.drive(input, |machine, host| machine.call(next, host));
        self.side.stream.follow_block(&mut self.machine.state);
        let value = match exit {
            Exit::Returned(value) => self.likeliest(value),
            _ => 0,
        };
        (
            Some(value).filter(|&it| it > 0),
            self.machine.has_failed() || matches!(exit, Exit::Stopped | Exit::Fault(_)),
        )
    }

    /// Within a trial: where the next call starts to look. `None` if the program has read some text
    /// into memory, and never looks at it there.
    fn next_look(&mut self, input: &mut Input) -> Option<usize> {
        let (next, position) = (self.scanner.code.next, self.side.stream.position());
        let Some(block) = self.side.stream.place.block.clone() else {
            return Some(position);
        };
        self.side.stream.view.is_closed = true;
        for _ in 0..MAX_PENDING {
            let exit = self.drive(input, |machine, host| machine.call(next, host));
            if let Some(pointer) = self.machine.state.take_look() {
                let offset = (pointer - block.pointer).max(0) as usize;
                // On finding no more input, a program may empty its buffer and go back to its start.
                let is_emptied = offset == block.range.start
                    && self.side.stream.place.has_ended
                    && self.machine.state.bytes(pointer, 1)[..] == [0];
                return Some(if is_emptied {
                    position
                } else {
                    offset.min(position)
                });
            }
            if !matches!(exit, Exit::Returned(1..)) {
                break;
            }
        }
        block.has_been_looked_at.then_some(position)
    }
}
