//! From the scanner to the parser: the token buffer, and the hints that filter it.

#[cfg(feature = "cli")]
mod ahead;
mod brackets;
mod buffer;
mod choices;
mod filter;
mod position;
mod source;

#[cfg(feature = "cli")]
pub(crate) use ahead::ScanAhead;
pub(super) use buffer::TokenBuffer;
pub(super) use position::LexemePos;
pub(crate) use source::TokenSource;
