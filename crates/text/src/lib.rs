//! Text and places in it: bytes, encodings, lines, spans, diagnostics, and the step counter that
//! bounds work on them.
//!
//! A part of [yaxx](https://docs.rs/yaxx), which has the stable API. This crate's may change freely.

pub mod diagnostic;
pub mod files;
pub mod source;
pub mod steps;
pub mod words;
