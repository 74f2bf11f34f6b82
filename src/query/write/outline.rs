//! `--format tree`: a line for each element, to find out what to query.

use std::io::{self, Write};

use yaxx_text::source::Kind;

use super::{leaf_text, name};
use crate::query::document::TreeDocument;
use crate::tree::{Edge, NodeId, NodeName};
use crate::xml::indentation;

/// White space is left out.
pub(crate) fn outline(document: &TreeDocument, out: &mut impl Write) -> io::Result<()> {
    let mut depth = 0;
    for edge in document.index.walk(NodeId::ROOT) {
        let Edge::Enter(element) = edge else {
            depth -= 1;
            continue;
        };
        if document.index.name(element) != NodeName::Skipped(Kind::SPACE) {
            out.write_all(indentation(depth))?;
            line(document, element, out)?;
        }
        depth += 1;
    }
    Ok(())
}

fn line(document: &TreeDocument, element: NodeId, out: &mut impl Write) -> io::Result<()> {
    name(document, element, out)?;
    for (term, value) in document.properties(element) {
        write!(out, " @{}={value}", term.written)?;
    }
    if let Some(bytes) = leaf_text(document, element) {
        write!(out, " {:?}", String::from_utf8_lossy(bytes))?;
    }
    out.write_all(b"\n")
}
