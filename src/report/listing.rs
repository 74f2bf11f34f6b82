//! Listings in columns, with pieces of source text and their places.

use std::io::{self, Write};

use crate::diagnostic::Position;
use crate::source::Lines;

/// Goes over the rows twice, first for the widths, so that they need not be held.
pub(super) fn write_columns<const N: usize>(
    out: &mut impl Write,
    heads: [&str; N],
    rows: impl Iterator<Item = [String; N]> + Clone,
) -> io::Result<()> {
    let rows = std::iter::once(heads.map(String::from)).chain(rows);
    let mut widths = [0; N];
    for row in rows.clone() {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().max(*width);
        }
    }
    for row in rows {
        for (cell, width) in row[..N - 1].iter().zip(widths) {
            write!(out, "{cell:width$}  ")?;
        }
        writeln!(out, "{}", row[N - 1])?;
    }
    Ok(())
}

/// `line:column`.
pub(super) fn position(lines: &Lines, text: &[u8], offset: u32) -> String {
    let Position { line, column } = lines.position(text, offset as usize);
    format!("{line}:{column}")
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
