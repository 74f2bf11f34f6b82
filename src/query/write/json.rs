//! `--format json`: an object for each element.

use std::io::{self, Write};

use super::{leaf_text, name};
use crate::query::document::{Property, TreeDocument};
use crate::tree::{Edge, NodeId};
use crate::xml::indentation;

/// `pretty` starts a line for each object.
pub(crate) fn json(document: &TreeDocument, pretty: bool, out: &mut impl Write) -> io::Result<()> {
    let (mut depth, mut follows_sibling) = (0, false);
    for edge in document.index.walk(NodeId::ROOT) {
        match edge {
            Edge::Enter(element) => {
                if std::mem::take(&mut follows_sibling) {
                    out.write_all(b",")?;
                }
                if pretty && depth > 0 {
                    out.write_all(b"\n")?;
                    out.write_all(indentation(depth))?;
                }
                open(document, element, out)?;
                depth += 1;
            }
            Edge::Leave(element) => {
                let is_leaf = leaf_text(document, element).is_some();
                out.write_all(if is_leaf { b"}" } else { b"]}" })?;
                (depth, follows_sibling) = (depth - 1, true);
            }
        }
    }
    out.write_all(b"\n")
}

fn open(document: &TreeDocument, element: NodeId, out: &mut impl Write) -> io::Result<()> {
    // Names and attributes' values are ours, and need no escaping.
    out.write_all(b"{\"name\":\"")?;
    name(document, element, out)?;
    out.write_all(b"\"")?;
    for (term, value) in document.properties(element) {
        match value {
            Property::Word(word) => write!(out, ",\"{}\":\"{word}\"", term.name.local)?,
            Property::Number(_) | Property::True => {
                write!(out, ",\"{}\":{value}", term.name.local)?
            }
        }
    }
    let Some(bytes) = leaf_text(document, element) else {
        return out.write_all(b",\"children\":[");
    };
    out.write_all(b",\"text\":")?;
    serde_json::to_writer(&mut *out, &String::from_utf8_lossy(bytes))?;
    if str::from_utf8(bytes).is_err() {
        out.write_all(b",\"bytes\":")?;
        serde_json::to_writer(out, bytes)?;
    }
    Ok(())
}
