//! Reads and runs C.

pub mod library;
pub mod syntax;
