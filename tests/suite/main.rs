//! End-to-end tests, in one binary because linking is slow.

mod actions;
mod command_line;
mod conformance;
mod document;
mod glr;
mod hints;
mod languages;
mod properties;
mod recovery;
mod report;
mod samples;
mod support;
mod workbench;
