//! Tokens to a syntax tree.

pub mod tree;
