//! Bytes, encodings, lines and columns.

mod encoding;
mod input;
mod lexemes;
mod lines;
mod position;

pub(crate) use encoding::{Encoding, decode, unmarked_utf16};
pub(crate) use input::{Input, MAX_BYTES, read_file, read_open_file, read_whole};
pub(crate) use lexemes::{Kind, Lexemes};
pub(crate) use lines::Lines;
pub(crate) use position::{Cursor, locate, place};

/// The byte order mark, in UTF-8.
pub(crate) const BOM: &[u8] = "\u{FEFF}".as_bytes();
