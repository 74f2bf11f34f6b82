//! Bytes, encodings, lines and columns.

mod input;
mod lexemes;

pub(crate) use input::{Input, MAX_BYTES};
pub(crate) use lexemes::{Kind, Lexemes};
