//! Bytes, encodings, lines and columns.

mod input;
mod lexemes;

pub(crate) use input::Input;
pub(crate) use lexemes::{Kind, Lexemes};
