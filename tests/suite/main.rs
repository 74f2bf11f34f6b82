//! End-to-end tests, in one binary because linking is slow.

mod actions;
mod annotate;
mod archive;
mod cases;
mod command_line;
mod conformance;
mod cookbook;
mod definitions;
mod differential;
mod document;
#[cfg(unix)]
mod faults;
mod from_dtd;
mod guesses;
mod help;
mod hints;
mod languages;
mod library;
mod outline;
mod parse_limits;
mod patterns;
mod program_files;
mod project;
mod properties;
mod query;
mod query_limits;
mod report;
mod report_limits;
mod rewrite;
mod samples;
mod scanner_limits;
mod skeleton;
mod stored;
mod support;
mod workbench;
mod xpath;
