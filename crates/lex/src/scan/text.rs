//! Shows each match to the program, as `yytext` and `yyleng`.
//!
//! Mostly the buffer holds only the match. But a program may keep a pointer into it for a later
//! action, as Flex's buffer allows. Then the buffer mirrors the input, so `yytext - start` is right.

use yaxx_c::{Fault, State, Variable};

use super::cursor::Cursor;
use crate::code::Variables;

/// A mirror starts anew past this size. Flex's own buffer has 16 KiB.
const MAX_MIRRORED: i64 = 16 << 20;

#[derive(Default)]
pub(super) struct TextBuffer {
    /// The offset in the input of the mirror's first byte, which may have been dropped since.
    start: i64,
    /// How far the input has been mirrored.
    end: usize,
}

impl TextBuffer {
    #[inline]
    pub fn show(
        &mut self,
        cursor: &Cursor,
        bytes: &[u8],
        variables: &Variables,
        state: &mut State,
    ) -> Result<(), Fault> {
        let text = cursor.text(bytes);
        state.set(variables.length, text.len() as i64);
        if variables.text == Variable::Unused {
            return Ok(());
        }
        let mut pointer = variables.buffer;
        if variables.is_text_kept {
            let start = cursor.text_span().start;
            self.mirror(&bytes[..start], variables.buffer, state)?;
            pointer += start as i64 - self.start;
            // The NUL is overwritten when the mirror goes on.
            self.end = start + if cursor.is_in_input() { text.len() } else { 0 };
        }
        if let [characters @ .., last] = state.bytes_mut(pointer, text.len() + 1)? {
            characters.copy_from_slice(text);
            *last = 0;
        }
        state.set(variables.text, pointer);
        Ok(())
    }

    pub fn rebase(&mut self, discarded: &[u8], variables: &Variables, state: &mut State) {
        if variables.is_text_kept {
            // A full memory is met again by the next match.
            self.mirror(discarded, variables.buffer, state).ok();
            self.start -= discarded.len() as i64;
            self.end = self.end.saturating_sub(discarded.len());
        }
    }

    /// Brings the mirror up to the end of `bytes`.
    fn mirror(&mut self, bytes: &[u8], buffer: i64, state: &mut State) -> Result<(), Fault> {
        let size = bytes.len() as i64 - self.start;
        if !(0..MAX_MIRRORED).contains(&size) {
            (self.start, self.end) = (bytes.len() as i64, bytes.len());
        }
        let new = bytes.get(self.end..).unwrap_or_default();
        state
            .bytes_mut(buffer + self.end as i64 - self.start, new.len())?
            .copy_from_slice(new);
        self.end += new.len();
        Ok(())
    }
}
