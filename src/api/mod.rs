//! The library's public types. They wrap the crate's own, which stay free to change.

mod adapter;
mod converter;
mod error;
mod expressions;
mod flex;
mod grammar;
mod language;
mod loader;
mod node;
mod parser;
mod query;
mod rewrite;
mod scanner;
mod search;
mod source;
mod token;
mod tree;
mod xml;

pub use converter::{Converter, Format};
pub use error::Error;
pub use expressions::{Template, XPath};
pub use flex::FlexScanner;
pub use grammar::Grammar;
pub use loader::Loader;
pub use node::{Event, Node};
pub use parser::Parser;
pub use query::{Hole, Match, Matches, Query, Value};
pub use rewrite::{Rewrite, Rewritten};
pub use scanner::Scanner;
pub use search::{Pattern, Search, Sieve, Variables};
pub use source::Source;
pub use token::{Kind, Token, Trivia};
pub use tree::Tree;
pub use xml::{Xml, unparse, unparse_to};

pub use crate::language::{Bundled, Language};
