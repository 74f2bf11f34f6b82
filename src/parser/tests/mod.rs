//! The parser can take several ways through one input, and all must give the same result.

mod cases;
mod fast_path;
mod streaming;
