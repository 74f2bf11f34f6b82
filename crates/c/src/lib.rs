//! Reads and runs C.

pub mod syntax;
