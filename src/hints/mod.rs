//! A hints file, checked against a grammar: names have become symbols, and patterns are compiled.
//!
//! This is data for the parser, and knows nothing of it. `docs/hints.md` describes each hint.

mod branches;
mod causes;
mod conditions;
mod encoding;
mod file_names;
mod patterns;
mod resolve;
mod resolved;
mod skipped_code;

pub(crate) use branches::{Boundary, Branches};
pub(crate) use causes::{LikelyCause, add_likely_causes};
pub(crate) use conditions::Conditions;
pub(crate) use encoding::DeclaredEncoding;
pub(crate) use file_names::fits_glob;
pub(crate) use resolve::resolve;
pub(crate) use resolved::{Declaration, Reading, ResolvedHints};
pub(crate) use skipped_code::{SkippedCode, Surroundings};
