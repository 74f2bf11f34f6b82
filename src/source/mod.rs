//! Bytes, encodings, lines and columns.

mod encoding;
mod input;
mod lexemes;
mod position;

pub(crate) use encoding::{Encoding, decode};
pub(crate) use input::{Input, MAX_BYTES};
pub(crate) use lexemes::{Kind, Lexemes};
pub(crate) use position::{Cursor, locate};

/// The byte order mark, in UTF-8.
pub(crate) const BOM: &[u8] = "\u{FEFF}".as_bytes();
