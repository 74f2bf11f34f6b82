//! Going on after a syntax error. `stages` has the method and an example.

mod completion;
mod error_rule;
mod plan;
mod probe;
mod repair;
mod stages;

pub(super) use plan::{Edit, Then};
pub(super) use stages::Recovery;
