//! What Flex keeps between matches, and what actions can do to it.

use std::ops::Range;

use memchr::memchr_iter;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::Input;

use super::budget::{Budget, STEPS_PER_BYTE_READ};
use super::reports::MAX_REPORTS;
use crate::code::Host;

const MAX_PUSHED_BYTES: usize = 16 << 20;
const MAX_STACK_DEPTH: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Cursor {
    /// The next byte of the input to read.
    pub position: usize,
    pub condition: u32,
    pub at_line_start: bool,
    /// `yymore` was called.
    pub keeps_text: bool,
    pub budget: Budget,
    pub reports: Vec<Diagnostic>,
    /// An action did what cannot be done; one of `reports` says what.
    pub has_failed: bool,
    /// `yytext` in the input, unless `text_copy` has it.
    text: Range<usize>,
    /// `yytext`, when it is not a piece of the input.
    text_copy: Option<Vec<u8>>,
    /// What `unput` gave that the input does not have there, last byte first.
    pushed: Vec<u8>,
    /// The position cannot step back past this, since the text before it is in lexemes.
    floor: usize,
    stack: Vec<u32>,
    condition_count: usize,
    /// The line breaks before the offset `counted_to`.
    line_breaks: u64,
    counted_to: usize,
}

/// The cursor before a match, for `REJECT`.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    text_length: usize,
}

/// A cursor with its input, for the time of an action.
pub(super) struct ActionHost<'a, 'i> {
    cursor: &'a mut Cursor,
    input: &'a mut Input<'i>,
}

impl Cursor {
    pub fn new(condition_count: usize) -> Self {
        Self {
            at_line_start: true,
            condition_count,
            ..Self::default()
        }
    }

    pub fn host<'a, 'i>(&'a mut self, input: &'a mut Input<'i>) -> ActionHost<'a, 'i> {
        ActionHost {
            cursor: self,
            input,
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

    pub fn stack_depth(&self) -> usize {
        self.stack.len()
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

    pub fn return_to(&mut self, mark: Mark, input: &mut Input) {
        self.host(input).less(mark.text_length);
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
    fn text<'a>(&'a self, bytes: &'a [u8]) -> &'a [u8] {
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

    fn fail(&mut self, message: String) {
        if !std::mem::replace(&mut self.has_failed, true) {
            self.reports.push(Diagnostic::trouble(message));
        }
    }
}

impl Host for ActionHost<'_, '_> {
    fn text(&self) -> &[u8] {
        self.cursor.text(self.input.bytes())
    }

    fn less(&mut self, length: usize) {
        let cursor = &mut *self.cursor;
        let end = cursor.text.start + length.min(cursor.text.len());
        if cursor.text_copy.is_none() && end >= cursor.floor {
            cursor.text.end = end;
            cursor.position = end;
            return;
        }
        let mut kept = (cursor.text_copy.take()).unwrap_or_else(|| self.text().to_vec());
        let returned = kept.drain(length.min(kept.len())..);
        self.cursor
            .budget
            .spend(STEPS_PER_BYTE_READ * returned.len());
        for byte in returned.rev() {
            self.unput(byte);
        }
        self.cursor.text.end = self.cursor.position.max(self.cursor.text.start);
        self.cursor.text_copy = Some(kept);
    }

    fn more(&mut self) {
        self.cursor.keeps_text = true;
    }

    fn input(&mut self) -> Option<u8> {
        let cursor = &mut *self.cursor;
        let byte = cursor.pushed.pop().or_else(|| {
            load_ahead(self.input, cursor.position);
            let byte = *self.input.bytes().get(cursor.position)?;
            cursor.position += 1;
            Some(byte)
        })?;
        cursor.at_line_start = byte == b'\n';
        Some(byte)
    }

    fn unput(&mut self, byte: u8) {
        let cursor = &mut *self.cursor;
        if cursor.pushed.is_empty()
            && cursor.position > cursor.floor
            && self.input.bytes()[cursor.position - 1] == byte
        {
            cursor.position -= 1;
        } else if cursor.pushed.len() < MAX_PUSHED_BYTES {
            cursor.pushed.push(byte);
        } else {
            let limit = MAX_PUSHED_BYTES >> 20;
            cursor.fail(format!("the scanner has put back more than {limit} MiB"));
        }
    }

    fn condition(&self) -> u32 {
        self.cursor.condition
    }

    fn begin(&mut self, condition: u32) {
        if (condition as usize) < self.cursor.condition_count {
            self.cursor.condition = condition;
        } else {
            let message = format!("the scanner has no start condition number {condition}");
            self.cursor.fail(message);
        }
    }

    fn push_condition(&mut self, condition: u32) {
        if self.cursor.stack.len() == MAX_STACK_DEPTH {
            let message = format!("start conditions are stacked more than {MAX_STACK_DEPTH} deep");
            return self.cursor.fail(message);
        }
        self.cursor.stack.push(self.cursor.condition);
        self.begin(condition);
    }

    fn pop_condition(&mut self) {
        match self.cursor.stack.pop() {
            Some(condition) => self.cursor.condition = condition,
            None => {
                let message = "the scanner leaves a start condition that it has not entered";
                self.report(Diagnostic::error(message));
            }
        }
    }

    fn top_condition(&self) -> Option<u32> {
        self.cursor.stack.last().copied()
    }

    fn at_line_start(&self) -> bool {
        self.cursor.at_line_start
    }

    fn set_line_start(&mut self, at_start: bool) {
        self.cursor.at_line_start = at_start;
    }

    fn line(&mut self) -> u64 {
        let cursor = &mut *self.cursor;
        cursor.count_lines_to(cursor.position, self.input.bytes());
        cursor.line_breaks + 1
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if self.cursor.reports.len() < MAX_REPORTS || diagnostic.is_trouble {
            self.cursor.reports.push(diagnostic);
        }
    }

    fn spend(&mut self, steps: usize) -> usize {
        let budget = &mut self.cursor.budget;
        budget.spend(steps);
        budget.read_to(self.cursor.position);
        budget.steps_left()
    }

    fn refusal(&self) -> Diagnostic {
        self.cursor.budget.refusal()
    }
}

/// Loads the whole character at `position`, if the input has it; true if more was loaded.
#[inline]
pub(super) fn load_ahead(input: &mut Input, position: usize) -> bool {
    position + char::MAX_LEN_UTF8 > input.bytes().len() && input.fill()
}
