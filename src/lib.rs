//! Parse trees as XML, for any yacc/Bison grammar and its Flex scanner, unchanged and uncompiled.
//!
//! Load a [`Language`] once, then parse any number of sources with it, on any number of threads.
//! A [`Tree`] holds every byte of its source.
//!
//! ```
//! use yaxx::{Kind, Language};
//!
//! let grammar = "%token NUM\n%%\nsum: NUM | sum '+' NUM;";
//! let scanner = "%%\n[0-9]+ return NUM;\n[ ]+ ;\n. return yytext[0];";
//! let language = Language::from_text(grammar, scanner)?;
//! let tree = language.parse("1 + 22")?;
//!
//! let numbers = tree.root().descendants().filter(|node| node.kind() == Kind::Terminal("NUM"));
//! assert_eq!(numbers.map(|node| node.text()).collect::<Vec<_>>(), ["1", "22"]);
//!
//! let xml = tree.xml().to_string();
//! assert!(xml.contains("<yaxx:NUM>22</yaxx:NUM>"));
//! assert_eq!(yaxx::unparse(xml.as_bytes())?, b"1 + 22");
//! # Ok::<(), yaxx::Error>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | Load from files, from text or by name | [`Language`]; [`Loader`] for hints and build options |
//! | Choose a shape, or go on after errors | [`Parser`] |
//! | Walk a tree | [`Node`] |
//! | Take SAX-style events | [`Event`] |
//! | Write XML, or get a [`xot`] tree | [`Xml`] |
//! | Convert input of any length, or write JSON | [`Converter`] |
//! | Search by XPath, or by a [`Pattern`] | [`Query`] |
//! | Change a source safely | [`Rewrite`] |
//! | Read tokens, or bring your own scanner | [`Scanner`] |
//! | Handle problems as data | [`Error`], [`Diagnostic`] |

#![cfg_attr(
    not(feature = "cli"),
    allow(
        dead_code,
        unused_imports,
        reason = "the workbench and `annotate` have no public API"
    )
)]

mod api;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod from_dtd;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod hints;
mod language;
mod parser;
mod query;
mod reading;
#[cfg(feature = "cli")]
mod report;
mod tree;
#[cfg(feature = "cli")]
mod turns;
mod xml;

pub use api::{
    Bundled, Converter, Error, Event, FlexScanner, Format, Grammar, Hole, Kind, Language, Loader,
    Match, Matches, Node, Parser, Pattern, Query, Rewrite, Rewritten, Scanner, Search, Sieve,
    Source, Template, Token, Tree, Trivia, Value, Variables, XPath, Xml, unparse, unparse_to,
};
pub use tree::Shape;
/// The crate whose trees [`Xml::to_xot`] makes.
pub use xot;
pub use yaxx_text::diagnostic::{Diagnostic, Position, Severity};

/// Keeps the manual's example compiling.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
