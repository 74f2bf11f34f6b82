//! What yaxx shows to the author of a grammar.

mod analysis;
mod capped;
mod conflicts;
mod dot;
mod json;
mod listing;
mod notation;
mod problems;
mod states;
mod table;
mod text;
mod tokens;
mod trace;
mod view;

pub(crate) use analysis::Subject;
pub(crate) use dot::write_scanner_dot;
pub(crate) use notation::counted;
pub(crate) use tokens::Tokens;
pub(crate) use trace::Trace;
pub(crate) use view::{MAX_VIEWED_BYTES, QueryCommand, shape_name, write_page};
