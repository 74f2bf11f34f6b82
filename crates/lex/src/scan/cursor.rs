//! What Flex keeps between matches, and what actions can do to it.

use std::ops::Range;

use memchr::memchr_iter;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::Input;

use super::budget::{Budget, STEPS_PER_BYTE_READ};

const MAX_PUSHED_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Cursor {
    /// The next byte of the input to read.
    pub position: usize,
    pub condition: u32,
    pub at_line_start: bool,
    /// `yymore` was called.
    pub keeps_text: bool,
    pub budget: Budget,
    /// `yytext` in the input, unless `text_copy` has it.
    text: Range<usize>,
    /// `yytext`, when it is not a piece of the input.
    text_copy: Option<Vec<u8>>,
    /// What `unput` gave that the input does not have there, last byte first.
    pushed: Vec<u8>,
    /// The position cannot step back past this, since the text before it is in lexemes.
    floor: usize,
    /// The line breaks before the offset `counted_to`.
    line_breaks: u64,
    counted_to: usize,
}

/// The cursor before a match, for `REJECT`.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    text_length: usize,
}

impl Cursor {
    pub fn new() -> Self {
        Self {
            at_line_start: true,
            ..Self::default()
        }
    }

    pub fn start_at(&mut self, position: usize) {
        self.pass(position..position);
    }

    /// Moves past a match whose action needs no running.
    #[inline]
    pub fn pass(&mut self, text: Range<usize>) {
        self.position = text.end;
        self.floor = text.end;
        self.text = text;
        self.text_copy = None;
    }

    /// The next match is all in the input, and starts a new `yytext`.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.pushed.is_empty() && !self.keeps_text
    }

    /// `yytext` is a piece of the input.
    #[inline]
    pub fn is_in_input(&self) -> bool {
        self.text_copy.is_none()
    }

    pub fn is_at_end(&self, bytes: &[u8]) -> bool {
        self.pushed.is_empty() && self.position == bytes.len()
    }

    #[inline]
    pub fn pushed_length(&self) -> usize {
        self.pushed.len()
    }

    /// The bytes to be read, as far as the input is loaded.
    pub fn upcoming<'a>(&'a self, bytes: &'a [u8]) -> impl Iterator<Item = u8> {
        let pushed = self.pushed.iter().rev();
        pushed.chain(&bytes[self.position..]).copied()
    }

    #[inline]
    pub fn text_start(&self) -> usize {
        self.floor
    }

    pub fn text_span(&self) -> Range<usize> {
        self.text.start..self.text.end.max(self.position)
    }

    /// Empties `yytext` for the next match; false if `yymore` keeps it.
    #[inline]
    pub fn begin_text(&mut self) -> bool {
        if std::mem::take(&mut self.keeps_text) {
            self.text.end = self.position.max(self.text.start);
            return false;
        }
        self.start_at(self.position);
        true
    }

    /// The DFA has gone over the next `length` bytes.
    #[inline]
    pub fn pay_for_reading(&mut self, length: usize) {
        self.budget.spend(STEPS_PER_BYTE_READ * length);
        self.budget
            .read_to(self.position + length.saturating_sub(self.pushed.len()));
    }

    /// Keeps `yyless` and `unput` away from text that is already in lexemes.
    pub fn protect_text(&mut self) {
        self.floor = self.position;
    }

    /// Adds the next `length` bytes to `yytext`.
    #[inline]
    pub fn take(&mut self, length: usize, bytes: &[u8]) {
        let from_pushed = length.min(self.pushed.len());
        // An action that read on with `input` and then rejected may have left less to take.
        let end = (self.position + length - from_pushed).min(bytes.len());
        if from_pushed > 0 || self.text_copy.is_some() {
            let copy = (self.text_copy).get_or_insert_with(|| bytes[self.text.clone()].to_vec());
            copy.extend(self.pushed.drain(self.pushed.len() - from_pushed..).rev());
            copy.extend(&bytes[self.position..end]);
        }
        self.position = end;
        self.text.end = end;
        if let Some(&last) = self.text(bytes).last() {
            self.at_line_start = last == b'\n';
        }
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        let text_length = self.text_copy.as_ref().map_or(self.text.len(), Vec::len);
        Mark { text_length }
    }

    pub fn return_to(&mut self, mark: Mark, bytes: &[u8]) {
        self.less(mark.text_length, bytes);
    }

    /// Gives the number of bytes by which offsets have moved.
    pub fn rebase(&mut self, discarded: &[u8]) -> usize {
        let count = discarded.len();
        if self.counted_to < count {
            self.count_lines_to(count, discarded);
        }
        if self.position < count {
            // A lexeme took the rest of a character, which has yet to be matched.
            let unread = discarded[self.position..].iter().rev().copied();
            self.pushed.splice(..0, unread);
        }
        self.budget.rebase(count);
        let offsets = [
            &mut self.position,
            &mut self.floor,
            &mut self.counted_to,
            &mut self.text.start,
            &mut self.text.end,
        ];
        for offset in offsets {
            *offset = offset.saturating_sub(count);
        }
        count
    }

    #[inline]
    pub fn text<'a>(&'a self, bytes: &'a [u8]) -> &'a [u8] {
        match &self.text_copy {
            Some(copy) => copy,
            None => &bytes[self.text.clone()],
        }
    }

    fn count_lines_to(&mut self, offset: usize, bytes: &[u8]) {
        let breaks = |span: Range<usize>| memchr_iter(b'\n', &bytes[span]).count() as u64;
        if offset < self.counted_to {
            self.line_breaks -= breaks(offset..self.counted_to);
        } else {
            self.line_breaks += breaks(self.counted_to..offset);
        }
        self.counted_to = offset;
    }
}

/// What actions do.
impl Cursor {
    /// `yyless`: keeps the first `length` bytes of the text, and scans the rest again.
    pub fn less(&mut self, length: usize, bytes: &[u8]) {
        let end = self.text.start + length.min(self.text.len());
        if self.text_copy.is_none() && end >= self.floor {
            self.text.end = end;
            self.position = end;
            return;
        }
        let mut kept = self
            .text_copy
            .take()
            .unwrap_or_else(|| self.text(bytes).to_vec());
        let returned = kept.drain(length.min(kept.len())..);
        self.budget.spend(STEPS_PER_BYTE_READ * returned.len());
        for byte in returned.rev() {
            self.unput(byte, bytes);
        }
        self.text.end = self.position.max(self.text.start);
        self.text_copy = Some(kept);
    }

    /// `None` at the end of the input.
    pub fn input(&mut self, input: &mut Input) -> Option<u8> {
        let byte = self.pushed.pop().or_else(|| {
            load_ahead(input, self.position);
            let byte = *input.bytes().get(self.position)?;
            self.position += 1;
            Some(byte)
        })?;
        self.at_line_start = byte == b'\n';
        Some(byte)
    }

    pub fn unput_within_limit(&mut self, byte: u8, bytes: &[u8]) -> Result<(), Diagnostic> {
        if self.pushed.len() >= MAX_PUSHED_BYTES {
            let limit = MAX_PUSHED_BYTES >> 20;
            return Err(Diagnostic::trouble(format!(
                "the scanner has put back more than {limit} MiB"
            )));
        }
        self.unput(byte, bytes);
        Ok(())
    }

    fn unput(&mut self, byte: u8, bytes: &[u8]) {
        match self.pushed.is_empty()
            && self.position > self.floor
            && bytes[self.position - 1] == byte
        {
            true => self.position -= 1,
            false => self.pushed.push(byte),
        }
    }

    /// Those before the position.
    pub fn line_breaks(&mut self, bytes: &[u8]) -> u64 {
        self.count_lines_to(self.position, bytes);
        self.line_breaks
    }
}

/// Loads the whole character at `position`, if the input has it; true if more was loaded.
#[inline]
pub(super) fn load_ahead(input: &mut Input, position: usize) -> bool {
    position + char::MAX_LEN_UTF8 > input.bytes().len() && input.fill()
}
