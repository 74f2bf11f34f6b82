//! Writing a tree as XML, reading the source back from it, and its DTD.

mod decorated;
mod dtd;
mod escape;
mod output;
mod plain;
mod tags;
mod unparse;
mod write;

pub(crate) use dtd::{Budget, Dfa, State, dtd, group_by, reachable};
pub(crate) use unparse::{STYLESHEET, UnparseError, unparse};
pub(crate) use write::{XmlOptions, XmlWriter, write};

pub(crate) const SYNTAX_NAMESPACE: &str = "urn:YAcc-Xml-eXtension";
pub(crate) const SOURCE_NAMESPACE: &str = "urn:yaxx:source:1";
