//! Writing a tree as XML, reading the source back from it, and its DTD.

mod archive;
mod characters;
mod decorated;
mod depth;
mod dtd;
mod escape;
pub(crate) mod format;
mod output;
#[cfg(feature = "cli")]
pub(crate) mod parallel;
mod plain;
mod reader;
mod tags;
mod unparse;
mod write;

pub(crate) use archive::{ArchiveWriter, UnitPath};
pub(crate) use characters::{continues_name, is_name, is_xml_character, name_length, starts_name};
pub(crate) use decorated::indentation;
pub(crate) use depth::DepthWatch;
pub(crate) use dtd::{Budget, Dfa, State, archive_dtd, dtd, group_by, is_generated_dtd, reachable};
pub(crate) use format::{Name, SYNTAX_NAMESPACE, XML_NAMESPACE};
pub(crate) use reader::{Handler, Key, Tag, XmlReader, malformed};
pub(crate) use unparse::{ArchiveReader, STYLESHEET, UnparseError, unparse};
pub(crate) use write::{XmlOptions, XmlWriter, write};
