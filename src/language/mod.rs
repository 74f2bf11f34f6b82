//! A grammar, its scanner and its hints, found, read and loaded as one value.

mod bundled;
mod folders;
mod includes;
mod lexicon;
mod loaded;
mod program;
mod recipe;
mod supply;

pub use bundled::Bundled;
pub(crate) use folders::Boundary;
pub(crate) use lexicon::Lexicon;
pub use loaded::Language;
pub(crate) use loaded::{ParseOptions, Parsed};
pub(crate) use recipe::{GrammarChoice, Ingredients, Recipe};
pub(crate) use supply::Supply;
