//! The library's public types. They wrap the crate's own, which stay free to change.

mod error;
mod flex;
mod language;
mod loader;
mod node;
mod parser;
mod relay;
mod scanner;
mod source;
mod token;
mod tree;
mod xml;

pub use error::Error;
pub use flex::FlexScanner;
pub use language::Language;
pub use loader::Loader;
pub use node::{Event, Node};
pub use parser::Parser;
pub use scanner::Scanner;
pub use source::Source;
pub use token::{Kind, Token, Trivia};
pub use tree::Tree;
pub use xml::{Xml, unparse};
