//! From the scanner to the parser: the token buffer, and the hints that filter it.

mod brackets;
mod buffer;
mod choices;
mod evidence;
mod filter;
mod position;
mod read_ahead;
mod source;

pub(super) use buffer::TokenBuffer;
pub(super) use position::LexemePos;
pub(crate) use source::TokenSource;
