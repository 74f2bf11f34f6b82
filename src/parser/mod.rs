//! The shift/reduce parser, the same for every grammar. Start reading at `driver`.
//!
//! | Part | Job |
//! |---|---|
//! | `skipped_code` | Afterwards, parses the code in macros and inactive branches |
//! | `driver` | The loop, and the order in which strategies are tried. It alone applies their plans |
//! | `glr`, `may_be`, `conditionals`, `recovery` | One strategy each, for where the tables give several actions or none |
//! | `endings`, `guesses` | Actions that refuse or accept; whether the reading of a token was a guess |
//! | `trial` | Parsing ahead on trial stacks, which changes nothing |
//! | `machine` | The stack, the log and the names, behind a few verbs; the fast path |
//! | `tokens` | The token buffer, and the hints that filter it |
//!
//! Each of these uses only the rows below it.

mod actions;
mod budget;
mod conditionals;
mod definition;
mod driver;
mod endings;
mod glr;
mod guesses;
mod machine;
mod may_be;
mod messages;
mod observer;
mod recovery;
mod reporter;
mod shortest;
pub(crate) mod skipped_code;
mod streaming;
#[cfg(test)]
mod tests;
mod tokens;
mod trial;

pub(crate) use actions::Actions;
pub(crate) use definition::Parser;
pub(crate) use driver::Driver;
pub(crate) use machine::Finished;
pub(crate) use observer::{CellId, Event, MAX_STEPS, Observer, Step, Token};
pub(crate) use streaming::Sink;
#[cfg(feature = "cli")]
pub(crate) use tokens::ScanAhead;
pub(crate) use tokens::TokenSource;
