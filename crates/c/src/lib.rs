//! Reads and runs C.

pub mod library;
pub mod preprocess;
pub mod syntax;
pub mod token;
