//! A tree, or its parts in turn, as an XML document.

use std::io::{self, Write};

use yaxx_text::source::Encoding;

use super::archive::TREE_LEVEL;
use super::decorated::{Decorated, Last, put_positions};
use super::depth::Depth;
use super::escape::Escaper;
use super::format::{
    ENCODING, MISSING, NAMESPACES, SYMBOL_END_TAG, SYMBOL_START_TAG, SYNTAX_PREFIX,
};
use super::output::{Output, Pen};
use super::plain::Plain;
use super::tags::Tags;
use crate::tree::{Extents, Part, Tree};

#[derive(Clone, Debug, Default)]
pub(crate) struct XmlOptions {
    pub pretty: bool,
    /// Not for a streamed tree, where an element opens before its end is known.
    pub positions: bool,
    /// The URI of the DTD, for a DOCTYPE.
    pub doctype: Option<String>,
    /// The tree goes into a unit of an archive, so nothing is written before or after its root.
    pub is_in_archive: bool,
}

impl XmlOptions {
    /// How many elements enclose the tree's root.
    pub fn levels_above(&self) -> u32 {
        if self.is_in_archive { TREE_LEVEL } else { 0 }
    }
}

pub(crate) struct XmlWriter<'w> {
    out: Output<'w>,
    options: &'w XmlOptions,
    tags: Tags,
    depth: Depth,
    last: Last,
}

/// A whole tree at once.
pub(crate) fn write(tree: &Tree, options: &XmlOptions, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = XmlWriter::new(out, options);
    writer.write(&tree.part(), tree.encoding);
    writer.finish()
}

impl<'w> XmlWriter<'w> {
    pub fn new(destination: &'w mut dyn Write, options: &'w XmlOptions) -> Self {
        Self {
            out: Output::new(destination),
            options,
            tags: Tags::default(),
            depth: Depth::default(),
            last: Last::StartTag,
        }
    }

    /// False once the destination has failed.
    pub fn write(&mut self, part: &Part, encoding: Option<Encoding>) -> bool {
        let layers = part.layers().filter(|_| self.options.positions);
        let extents = Vec::from_iter(layers.map(|layer| Extents::new(&layer)));
        if part.is_first {
            self.begin(part, encoding, extents.first());
        }
        if self.options.pretty || self.options.positions {
            self.write_decorated(part, &extents);
        } else {
            self.write_plain(part);
        }
        if part.is_last && !self.options.is_in_archive {
            self.out.write(|mut pen| {
                pen.put(b"\n");
                pen
            });
        }
        !self.out.has_failed()
    }

    /// For one of a tree's [pieces](Part::pieces), after which the buffer is empty. Gives its depth.
    #[cfg(feature = "cli")]
    pub(super) fn write_piece(&mut self, piece: &Part, encoding: Option<Encoding>) -> Depth {
        self.depth = Depth::of_piece();
        self.write(piece, encoding);
        self.out.empty();
        self.depth
    }

    /// How many levels deep the document is so far.
    pub fn depth(&self) -> Depth {
        self.depth
    }

    /// Flushes the document.
    pub fn finish(self) -> io::Result<()> {
        self.out.finish()
    }

    /// Writes as far as the root's last attribute.
    fn begin(&mut self, part: &Part, encoding: Option<Encoding>, extents: Option<&Extents>) {
        let root = part.root();
        self.out.write(|mut pen| {
            if !self.options.is_in_archive {
                let doctype = self.options.doctype.as_deref();
                pen.put(prolog(&format!("{SYNTAX_PREFIX}:{root}"), doctype).as_bytes());
            }
            pen.put(format!("{SYMBOL_START_TAG}{root}").as_bytes());
            for (prefix, uri) in NAMESPACES {
                put_attribute(&format!("xmlns:{prefix}"), Some(uri), &mut pen);
            }
            put_attribute(
                ENCODING.written,
                encoding.map(|encoding| encoding.name()),
                &mut pen,
            );
            if let Some(extents) = extents {
                put_positions(
                    extents.position(0),
                    extents.position(part.lexemes.len()),
                    &mut pen,
                );
            }
            pen
        });
        self.depth.enter(self.options.levels_above() + 1);
    }

    #[inline(never)]
    fn write_plain(&mut self, part: &Part) {
        self.tags.update(part);
        self.out.write(|mut pen| {
            if part.is_first {
                pen.put(b">");
            }
            let mut plain = Plain {
                part,
                chains: &self.tags.chains,
                tags: &self.tags.bytes,
                pen,
                escaper: Escaper::new(part.text, part.end()),
                depth: self.depth,
            };
            part.visit(&mut plain);
            self.depth = plain.depth;
            if part.is_last {
                plain
                    .pen
                    .put(format!("{SYMBOL_END_TAG}{}>", part.root()).as_bytes());
            }
            plain.pen
        });
    }

    fn write_decorated(&mut self, part: &Part, extents: &[Extents]) {
        self.out.write(|pen| {
            let mut decorated = Decorated {
                part: *part,
                pen,
                escaper: Escaper::new(part.text, part.end()),
                depth: self.depth,
                pretty: self.options.pretty,
                extents,
                lexemes: 0,
                last: self.last,
                names: Vec::new(),
            };
            part.visit(&mut decorated);
            if part.is_last {
                decorated.end_tag(SYMBOL_END_TAG, part.root());
            }
            (self.depth, self.last) = (decorated.depth, decorated.last);
            decorated.pen
        });
    }
}

/// What comes before the root element, whose name is `root`.
pub(super) fn prolog(root: &str, dtd_uri: Option<&str>) -> String {
    let doctype = dtd_uri.map(|uri| format!("<!DOCTYPE {root} SYSTEM \"{uri}\">\n"));
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned() + &doctype.unwrap_or_default()
}

/// For values of our own, which need no escaping.
pub(super) fn put_attribute(name: &str, value: Option<&str>, pen: &mut Pen) {
    if let Some(value) = value {
        for piece in [" ", name, "=\"", value, "\""] {
            pen.put(piece.as_bytes());
        }
    }
}

pub(super) fn put_missing(pen: &mut Pen) {
    put_attribute(MISSING.written, Some("true"), pen);
}
