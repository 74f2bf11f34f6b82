//! End-to-end tests, in one binary because linking is slow.

mod actions;
mod command_line;
mod document;
mod glr;
mod hints;
mod languages;
mod recovery;
mod samples;
mod support;
