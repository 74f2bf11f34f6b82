//! Parsing ahead without changing the machine, which is how every strategy finds its plan.
//!
//! `stacks` tries one token on one stack, `explorer` follows many parses at once, and `readings`
//! uses that to choose what each token is.

mod explorer;
mod readings;
mod stacks;

pub(super) use explorer::{Explorer, Limits, Move, Progress};
pub(super) use readings::{ReadingSearch, list_readings};
pub(super) use stacks::{Outcome, StackId, TrialStacks};
