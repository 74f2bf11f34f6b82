//! What yaxx shows to the author of a grammar.

mod excerpt;
mod tokens;
mod trace;

pub(crate) use tokens::Tokens;
pub(crate) use trace::Trace;
