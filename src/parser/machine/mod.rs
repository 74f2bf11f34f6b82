//! The state of one parse, private behind the verbs of [`Machine`].
//!
//! The driver holds the machine. Strategies get a [`View`], through which they can only look.

mod chain_cache;
mod declarations;
mod fast_path;
mod finished;
mod history;
mod memory;
mod names;
mod stack;
mod verbs;
mod view;

pub(crate) use finished::Finished;
pub(super) use history::SeenToken;
pub(super) use memory::{Memory, SpareCaches};
pub(super) use stack::{Frame, Prefix};
pub(super) use verbs::Machine;
pub(super) use view::View;
