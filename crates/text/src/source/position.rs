//! Byte offsets turned into lines and columns, and spans into excerpts.

use std::ops::Range;

use super::BOM;
use crate::diagnostic::{Diagnostic, Place, Position, printable};
use crate::files::FileId;

/// How many bytes of its line an excerpt shows before and after the start of a span.
const CONTEXT: usize = 120;

/// Finds positions in one text, in time linear in its length while offsets ascend.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    origin: Position,
    offset: usize,
    position: Position,
}

impl Cursor {
    /// `origin` is the position of the text's first byte.
    pub fn new(origin: Position) -> Self {
        Self {
            origin,
            offset: 0,
            position: origin,
        }
    }

    /// The position of the character that holds the byte at `offset`. The LF of a CRLF is on the
    /// line that it ends, so `text` must go on past `offset` if the input does.
    pub fn seek(&mut self, text: &[u8], offset: usize) -> Position {
        let offset = character_start(text, offset.min(text.len()));
        if offset < self.offset {
            *self = Self::new(self.origin);
        }
        let mut counted = self.offset;
        if counted == 0 && self.origin == Position::START && text[..offset].starts_with(BOM) {
            counted = BOM.len();
        }
        for found in memchr::memchr2_iter(b'\n', b'\r', &text[self.offset..offset]) {
            let at = self.offset + found;
            if !text[at..].starts_with(b"\r\n") {
                self.position.line += 1;
                self.position.column = 1;
                counted = at + 1;
            }
        }
        self.position.column += count_characters(&text[counted..offset]) as u64;
        self.offset = offset;
        self.position
    }
}

/// Gives a place in `text`, which starts at `origin`, to each label in the text at hand that has none.
pub fn locate(diagnostics: &mut [Diagnostic], file: &str, text: &[u8], origin: Position) {
    locate_by(diagnostics, |id| {
        (id == FileId::AT_HAND).then_some((file, text, origin))
    });
}

/// `find` gives a file's name, its text, and where that text starts. Each is read only once.
pub(crate) fn locate_by<'a>(
    diagnostics: &mut [Diagnostic],
    find: impl Fn(FileId) -> Option<(&'a str, &'a [u8], Position)>,
) {
    let mut labels: Vec<_> = diagnostics
        .iter_mut()
        .flat_map(|diagnostic| &mut diagnostic.labels)
        .filter(|label| label.place.is_none())
        .collect();
    labels.sort_by_key(|label| (label.span.file, label.span.start));
    for labels in labels.chunk_by_mut(|a, b| a.span.file == b.span.file) {
        let Some((file, text, origin)) = find(labels[0].span.file) else {
            continue;
        };
        let mut cursor = Cursor::new(origin);
        for label in labels {
            let position = cursor.seek(text, label.span.start);
            label.place = Some(place(file, text, &label.span.range(), position));
        }
    }
}

/// The place of a span that starts at `position`.
pub fn place(file: &str, text: &[u8], span: &Range<usize>, position: Position) -> Place {
    let (excerpt, marked) = excerpt(text, span);
    Place {
        file: file.to_owned(),
        position,
        excerpt,
        marked,
    }
}

/// The line on which `span` starts, clipped and printable, and the span's part of it.
fn excerpt(text: &[u8], span: &Range<usize>) -> (String, Range<usize>) {
    let mut start = character_start(text, span.start.min(text.len()));
    if text[..start].ends_with(b"\r") && text[start..].starts_with(b"\n") {
        start -= 1;
    }
    let earliest = character_start(text, start.saturating_sub(CONTEXT));
    let latest = character_start(text, text.len().min(start + CONTEXT));
    let line_start = memchr::memrchr2(b'\n', b'\r', &text[earliest..start]);
    let line_end = memchr::memchr2(b'\n', b'\r', &text[start..latest]);
    let from = line_start.map_or(earliest, |at| earliest + at + 1);
    let to = line_end.map_or(latest, |at| start + at);
    let end = character_start(text, span.end.clamp(start, to)).max(start);

    let show = |range: Range<usize>| {
        let bytes = &text[range.clone()];
        let bytes = bytes
            .strip_prefix(BOM)
            .filter(|_| range.start == 0)
            .unwrap_or(bytes);
        printable(&String::from_utf8_lossy(bytes))
    };
    let ellipsis = |is_clipped| if is_clipped { "..." } else { "" };
    let mut line = ellipsis(line_start.is_none() && from > 0).to_owned() + &show(from..start);
    let marked_start = line.len();
    line += &show(start..end);
    let marked = marked_start..line.len();
    line += &show(end..to);
    line += ellipsis(line_end.is_none() && to < text.len());
    (line, marked)
}

/// Moves an offset inside a valid character back to that character's first byte.
#[inline]
fn character_start(text: &[u8], offset: usize) -> usize {
    if text.get(offset).is_none_or(|byte| byte & 0xC0 != 0x80) {
        return offset;
    }
    let reaches_offset = |&start: &usize| {
        let longest = &text[start..text.len().min(start + 4)];
        let first = longest.utf8_chunks().next();
        let first = first.and_then(|chunk| chunk.valid().chars().next());
        first.is_some_and(|character| start + character.len_utf8() > offset)
    };
    (offset.saturating_sub(3)..offset)
        .find(reaches_offset)
        .unwrap_or(offset)
}

#[inline]
fn count_characters(bytes: &[u8]) -> usize {
    if bytes.is_ascii() {
        return bytes.len();
    }
    bytes
        .utf8_chunks()
        .map(|chunk| chunk.valid().chars().count() + chunk.invalid().len())
        .sum()
}

#[cfg(test)]
mod tests;
