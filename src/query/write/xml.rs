//! Any node of a document as XML that stands on its own.

use std::io::{self, Write};

use crate::query::document::{Binding, Document, Facet, NodeKind, Spot, Visit, XPathNode};
use crate::xml::Name;

/// A whole document, in UTF-8. `xot`'s own serializer leaves a CR as it is, which the next reader would turn into LF.
pub(crate) fn document(document: &dyn Document, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n")?;
    subtree(document, Spot::ROOT, out)?;
    out.write_all(b"\n")
}

/// An attribute or a namespace is written as it would be in its tag.
pub(crate) fn xml(document: &dyn Document, top: XPathNode, out: &mut dyn Write) -> io::Result<()> {
    match top.facet {
        Facet::Itself => subtree(document, top.spot, out),
        Facet::Part(_) => (document.children_of_part(top).into_iter())
            .try_for_each(|child| subtree(document, child, out)),
        Facet::Namespace(index) => declaration(&document.bindings(top.spot)[index as usize], out),
        Facet::Attribute(_) => {
            out.write_all(document.qualified_name(top).as_bytes())?;
            value(&document.node_text(top), out)
        }
    }
}

fn subtree(document: &dyn Document, top: Spot, out: &mut dyn Write) -> io::Result<()> {
    let is_empty = |element| document.next(element) == document.after(element);
    for step in document.walk(top) {
        match step {
            Visit::Leave(element) if is_empty(element) => {}
            Visit::Leave(element) => {
                out.write_all(b"</")?;
                name(document, element, document.name(element), true, out)?;
                out.write_all(b">")?;
            }
            Visit::Enter(spot) => match document.kind(spot) {
                NodeKind::Root => {}
                NodeKind::Text => escaped(&document.text(spot), &['&', '<', '>', '\r'], out)?,
                NodeKind::Comment => write!(out, "<!--{}-->", document.text(spot))?,
                NodeKind::Instruction => {
                    write!(
                        out,
                        "<?{} {}?>",
                        document.name(spot).local,
                        document.text(spot)
                    )?;
                }
                NodeKind::Element => {
                    let parent = document.parent(spot).filter(|_| spot != top);
                    let declared = parent.map_or(&[][..], |parent| document.bindings(parent));
                    start_tag(document, spot, declared, out)?;
                    out.write_all(if is_empty(spot) { b"/>" } else { b">" })?;
                }
            },
        }
    }
    Ok(())
}

fn start_tag(
    document: &dyn Document,
    element: Spot,
    declared: &[Binding],
    out: &mut dyn Write,
) -> io::Result<()> {
    out.write_all(b"<")?;
    name(document, element, document.name(element), true, out)?;
    let bindings = document.bindings(element);
    if !std::ptr::eq(bindings, declared) {
        // A prefix keeps its place in the scopes within.
        let is_new = |&(index, binding): &(usize, _)| declared.get(index) != Some(binding);
        for (_, binding) in bindings.iter().enumerate().skip(1).filter(is_new) {
            out.write_all(b" ")?;
            declaration(binding, out)?;
        }
    }
    for (attribute, text) in document.attributes(element) {
        out.write_all(b" ")?;
        name(document, element, attribute, false, out)?;
        value(&text, out)?;
    }
    Ok(())
}

fn name(
    document: &dyn Document,
    element: Spot,
    name: Name,
    may_be_default: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    match document.prefix(element, name, may_be_default) {
        "" => out.write_all(name.local.as_bytes()),
        prefix => write!(out, "{prefix}:{}", name.local),
    }
}

fn declaration(Binding { prefix, uri }: &Binding, out: &mut dyn Write) -> io::Result<()> {
    let colon = if prefix.is_empty() { "" } else { ":" };
    write!(out, "xmlns{colon}{prefix}")?;
    value(uri, out)
}

fn value(text: &str, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"=\"")?;
    escaped(text, &['&', '<', '>', '"', '\t', '\n', '\r'], out)?;
    out.write_all(b"\"")
}

/// The `special` characters are all ASCII.
fn escaped(mut text: &str, special: &[char], out: &mut dyn Write) -> io::Result<()> {
    while let Some(at) = text.find(special) {
        out.write_all(&text.as_bytes()[..at])?;
        match text.as_bytes()[at] {
            b'&' => out.write_all(b"&amp;")?,
            b'<' => out.write_all(b"&lt;")?,
            b'>' => out.write_all(b"&gt;")?,
            b'"' => out.write_all(b"&quot;")?,
            code => write!(out, "&#{code};")?,
        }
        text = &text[at + 1..];
    }
    out.write_all(text.as_bytes())
}
