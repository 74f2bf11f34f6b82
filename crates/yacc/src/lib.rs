//! Bison as a library: a `.y` file becomes a [`grammar`], and that an [`automaton`] and its tables.
//!
//! A part of [yaxx](https://docs.rs/yaxx), which has the stable API. This crate's may change freely.

pub mod automaton;
pub mod grammar;
#[cfg(any(test, feature = "random"))]
pub mod random;
