//! Listings in columns, with pieces of source text and their places.

use std::io::{self, Write};

use yaxx_text::diagnostic::Position;
use yaxx_text::source::{Cursor, Lines};

use super::capped::Capped;

/// Rows are measured this many at a time, so columns may widen further down.
const BLOCK_ROWS: usize = 10_000;
/// A longer cell sticks out of its column.
const MAX_WIDTH: usize = 100;

pub(super) fn write_columns<const N: usize>(
    out: &mut impl Write,
    heads: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> io::Result<()> {
    let out = &mut Capped::new(out);
    let mut rows = std::iter::once(heads.map(String::from)).chain(rows);
    let mut widths = [0; N];
    loop {
        let block: Vec<_> = rows.by_ref().take(BLOCK_ROWS).collect();
        if block.is_empty() {
            return Ok(());
        }
        for row in &block {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.chars().count().max(*width);
            }
        }
        for row in &block {
            for (cell, width) in row[..N - 1].iter().zip(widths) {
                write_cell(out, cell, width)?;
            }
            writeln!(out, "{}", row[N - 1])?;
        }
    }
}

/// With blanks up to the next column. `format!` would panic at a width of over 65,535.
pub(super) fn write_cell(out: &mut impl Write, cell: &str, width: usize) -> io::Result<()> {
    let gap = width.min(MAX_WIDTH).saturating_sub(cell.chars().count()) + 2;
    out.write_all(cell.as_bytes())?;
    out.write_all(&[b' '; MAX_WIDTH + 2][..gap])
}

/// Words the places in one text. They nearly always come in order, which needs no index.
pub(super) struct Places<'t> {
    text: &'t [u8],
    cursor: Cursor,
    furthest: usize,
    lines: Lines,
}

impl<'t> Places<'t> {
    pub fn new(text: &'t [u8]) -> Self {
        Self {
            text,
            cursor: Cursor::new(Position::START),
            furthest: 0,
            lines: Lines::default(),
        }
    }

    /// `line:column`.
    pub fn at(&mut self, offset: u32) -> String {
        let offset = offset as usize;
        self.furthest = self.furthest.max(offset);
        let Position { line, column } = match offset == self.furthest {
            true => self.cursor.seek(self.text, offset),
            false => self.lines.position(self.text, offset),
        };
        format!("{line}:{column}")
    }
}

/// On one line, between quotes, and cut short after `length` bytes or so.
pub(super) fn quoted(text: &[u8], length: usize) -> String {
    let is_boundary = |&at: &usize| text[at] & 0xC0 != 0x80 || at >= length + 3;
    let end = (length..text.len()).find(is_boundary).unwrap_or(text.len());
    let mut shown = String::from('"');
    for chunk in text[..end].utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\'' => shown.push(character),
                _ => shown.extend(character.escape_debug()),
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown + if end < text.len() { "\"…" } else { "\"" }
}
