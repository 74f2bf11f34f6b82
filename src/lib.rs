//! Parse trees as XML, for any yacc/Bison grammar and its Flex scanner.

mod automaton;
#[doc(hidden)]
pub mod cli;
mod diagnostic;
mod grammar;
mod language;
mod parser;
mod query;
mod report;
mod scanner;
mod source;
mod tree;
mod words;
mod xml;

pub use diagnostic::{Diagnostic, Position, Severity};
pub use tree::Shape;
