//! Nodes as text: XML, JSON, or an outline to read.

mod json;
mod outline;
mod xml;

use std::io::{self, Write};

pub(crate) use json::json;
pub(crate) use outline::outline;
pub(crate) use xml::{document, xml};

use super::TreeDocument;
use crate::tree::{NodeId, NodeName};
use crate::xml::format;

/// As a query spells it: grammar symbols have no prefix.
fn name(document: &TreeDocument, element: NodeId, out: &mut impl Write) -> io::Result<()> {
    let spelt = match document.index.name(element) {
        NodeName::Skipped(kind) => format::trivia(kind).written,
        symbol => document.element_name(symbol).local,
    };
    out.write_all(spelt.as_bytes())
}

/// The source of a token or of skipped text; `None` for a non-terminal, or text with code in it.
fn leaf_text<'t>(document: &TreeDocument<'t>, element: NodeId) -> Option<&'t [u8]> {
    let TreeDocument { tree, index, .. } = document;
    match index.name(element) {
        NodeName::Symbol(symbol) if !tree.grammar.is_terminal(symbol) => None,
        _ if index.first_child(element).is_some() => None,
        _ => Some(&tree.text[index.span(element)]),
    }
}
