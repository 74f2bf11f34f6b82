//! The C in a scanner's actions, interpreted as far as it decides tokens.

mod host;

pub(super) use host::{Effect, Host, Outcome};
