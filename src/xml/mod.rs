//! Writing a tree as XML, reading the source back from it, and its DTD.

mod characters;
mod decorated;
mod depth;
mod dtd;
mod escape;
mod output;
mod plain;
mod reader;
mod tags;
mod unparse;
mod write;

pub(crate) use characters::{continues_name, is_name, is_xml_character, name_length, starts_name};
pub(crate) use decorated::indentation;
pub(crate) use depth::DepthWatch;
pub(crate) use dtd::{Budget, Dfa, State, dtd, group_by, reachable};
pub(crate) use reader::{Handler, Key, Reader, Tag, malformed};
pub(crate) use unparse::{STYLESHEET, UnparseError, unparse};
pub(crate) use write::{XmlOptions, XmlWriter, write};

pub(crate) const SYNTAX_NAMESPACE: &str = "urn:YAcc-Xml-eXtension";
pub(crate) const SOURCE_NAMESPACE: &str = "urn:yaxx:source:1";
pub(crate) const XML_NAMESPACE: &str = "http://www.w3.org/XML/1998/namespace";

/// Of an element or an attribute, with its prefix resolved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Name<'a> {
    pub local: &'a str,
    /// Empty for no namespace.
    pub uri: &'a str,
}
