//! A grammar, its scanner and its hints, found, read and loaded as one value.

mod bundled;
mod folders;
mod includes;
mod loaded;
mod program;
mod recipe;
mod supply;

pub use bundled::Bundled;
pub use loaded::Language;
pub(crate) use loaded::{ParseOptions, Parsed, lexemes};
pub(crate) use recipe::{GrammarChoice, Ingredients, Recipe};
pub(crate) use supply::Supply;
