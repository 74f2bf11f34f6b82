//! Bytes, encodings, lines and columns.

mod encoding;
mod input;
mod lexemes;
mod lines;
mod position;

pub use encoding::{Encoding, decode, unmarked_utf16};
pub use input::{Input, MAX_BYTES};
pub use lexemes::{Kind, Lexemes};
pub use lines::Lines;
pub(crate) use position::locate_by;
pub use position::{Cursor, locate, place};

/// The byte order mark, in UTF-8.
pub const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// Whether the byte is one that names are made of.
#[inline]
pub fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}
