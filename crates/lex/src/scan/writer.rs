//! Appends lexemes: whole characters only, and white space apart from other skipped text.

use yaxx_text::source::{Kind, Lexemes};

use crate::is_space;

/// The lexemes during one call of `Scan::run`.
pub struct Writer<'a> {
    lexemes: &'a mut Lexemes,
    /// Those before this one were there before the call, and must stay as they are.
    first_new: usize,
    pub wanted_tokens: usize,
}

impl<'a> Writer<'a> {
    pub fn new(lexemes: &'a mut Lexemes, wanted_tokens: usize) -> Self {
        Self {
            first_new: lexemes.len(),
            lexemes,
            wanted_tokens,
        }
    }

    /// Where the next lexeme starts.
    #[inline]
    pub fn end(&self) -> usize {
        self.lexemes.start(self.lexemes.len())
    }

    /// Of several tokens in one character, the first gets it all.
    #[inline]
    pub fn token(&mut self, kind: Kind, end: usize, bytes: &[u8]) {
        let end = character_end(bytes, end).max(self.end());
        self.lexemes.push(kind, end);
        self.wanted_tokens -= 1;
    }

    /// Skipped text that its scanner has already told apart.
    pub fn trivia(&mut self, kind: Kind, end: usize, bytes: &[u8]) {
        self.add_skip(kind, character_end(bytes, end), false);
    }

    /// White space before the text, and from a line break after it, is not of its kind.
    pub fn skip(&mut self, kind: Kind, end: usize, bytes: &[u8]) {
        let (start, end) = (self.end(), character_end(bytes, end));
        if end <= start {
            return;
        }
        let text = &bytes[start..end];
        if let Some(first) = text.iter().position(|&byte| !is_space(byte)) {
            let blanks = text
                .iter()
                .rev()
                .take_while(|&&byte| is_space(byte))
                .count();
            let is_line_break = |&offset: &usize| matches!(bytes[offset], b'\n' | b'\r');
            let text_end = (end - blanks..end).find(is_line_break).unwrap_or(end);
            self.add_skip(Kind::SPACE, start + first, true);
            // A rule that takes one byte at a time does not make a comment of each.
            self.add_skip(kind, text_end, kind == Kind::SKIP || text.len() == 1);
        }
        self.add_skip(Kind::SPACE, end, true);
    }

    /// Tokens and white space, no two spaces in a row.
    #[inline]
    pub fn extend(&mut self, kinds: &[Kind], ends: &[u32], tokens: usize) {
        if kinds.first() == Some(&Kind::SPACE) {
            self.reopen(Kind::SPACE);
        }
        self.lexemes.kinds.extend_from_slice(kinds);
        self.lexemes.ends.extend_from_slice(ends);
        self.wanted_tokens -= tokens;
    }

    fn add_skip(&mut self, kind: Kind, end: usize, merges: bool) {
        if end > self.end() {
            if merges {
                self.reopen(kind);
            }
            self.lexemes.push(kind, end);
        }
    }

    /// Removes the last lexeme if it is of this kind, so that the next takes over its text.
    #[inline]
    fn reopen(&mut self, kind: Kind) {
        if self.lexemes.kinds[self.first_new..].last() == Some(&kind) {
            self.lexemes.kinds.pop();
            self.lexemes.ends.pop();
        }
    }
}

#[inline]
pub(super) fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

/// `offset`, or the end of the UTF-8 character that it falls inside.
#[inline]
pub(super) fn character_end(bytes: &[u8], offset: usize) -> usize {
    if !bytes.get(offset).copied().is_some_and(is_continuation) {
        return offset;
    }
    let end_from = |start: usize| {
        let longest = &bytes[start..bytes.len().min(start + char::MAX_LEN_UTF8)];
        let character = longest.utf8_chunks().next()?.valid().chars().next()?;
        Some(start + character.len_utf8())
    };
    let starts = offset.saturating_sub(char::MAX_LEN_UTF8 - 1)..offset;
    starts.filter_map(end_from).fold(offset, usize::max)
}
