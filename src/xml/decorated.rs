//! The writer for `--pretty` and `--positions`, an element at a time.

use std::ops::Range;

use yaxx_text::diagnostic::Position;
use yaxx_text::source::Kind;

use super::depth::Depth;
use super::escape::Escaper;
use super::format::{self, KIND, POSITIONS, SYMBOL_END_TAG, SYMBOL_START_TAG};
use super::output::Pen;
use super::write::{put_attribute, put_missing};
use crate::tree::{Extents, Label, Part, Visitor};

pub(super) struct Decorated<'a, 'p, 'w> {
    pub part: Part<'a>,
    pub pen: Pen<'p, 'w>,
    pub escaper: Escaper<'a>,
    pub depth: Depth,
    pub pretty: bool,
    /// For the part and each layer within it, if there are to be positions.
    pub extents: &'a [Extents],
    /// How many lexemes lie before the text written next.
    pub lexemes: usize,
    pub last: Last,
    pub names: Vec<&'a str>,
}

/// What was written last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Last {
    /// A start tag without its `>`, as the element may yet prove empty.
    StartTag,
    Text,
    EndTag,
}

impl Visitor for Decorated<'_, '_, '_> {
    fn open(&mut self, label: Label, entry: usize) {
        let end = self
            .extents
            .first()
            .map_or(0, |extents| extents.end_of(entry));
        for name in self.part.elements(label.chain()) {
            self.start_tag(SYMBOL_START_TAG, name, end);
        }
        if label.is_missing() {
            put_missing(&mut self.pen);
        }
    }

    fn text(&mut self, span: Range<usize>) {
        if span.is_empty() {
            return;
        }
        self.pen.put(b">");
        self.escaper.put(span.clone(), &mut self.pen);
        self.last = Last::Text;
        self.lexemes = self.lexemes_until(span.end);
    }

    fn close(&mut self, label: Label) {
        self.names.extend(self.part.elements(label.chain()));
        while let Some(name) = self.names.pop() {
            self.end_tag(SYMBOL_END_TAG, name);
        }
    }

    fn skipped(&mut self, kind: Kind, span: Range<usize>) {
        let name = format::trivia(kind).written;
        self.start_tag("<", name, self.lexemes_until(span.end));
        put_attribute(KIND.written, kind.skip_name(), &mut self.pen);
        match kind
            .may_hold_code()
            .then(|| self.part.inset(&span))
            .flatten()
        {
            Some(inset) => {
                let around = (self.part, self.extents, self.lexemes_until(span.end));
                let first = inset.lexemes.at(span.start);
                (self.part, self.extents, self.lexemes) =
                    (inset, self.extents.get(1..).unwrap_or_default(), first);
                inset.visit(self);
                (self.part, self.extents, self.lexemes) = around;
            }
            None => self.text(span),
        }
        self.end_tag("</", name);
    }
}

impl Decorated<'_, '_, '_> {
    pub fn end_tag(&mut self, prefix: &str, name: &str) {
        self.depth.leave(1);
        match std::mem::replace(&mut self.last, Last::EndTag) {
            Last::StartTag => return self.pen.put(b"/>"),
            Last::Text => {}
            Last::EndTag => self.new_line(),
        }
        for piece in [prefix, name, ">"] {
            self.pen.put(piece.as_bytes());
        }
    }

    fn start_tag(&mut self, prefix: &str, name: &str, end: usize) {
        if std::mem::replace(&mut self.last, Last::StartTag) == Last::StartTag {
            self.pen.put(b">");
        }
        self.new_line();
        self.depth.enter(1);
        self.pen.put(prefix.as_bytes());
        self.pen.put(name.as_bytes());
        if let Some(extents) = self.extents.first() {
            put_positions(
                extents.position(self.lexemes),
                extents.position(end.max(self.lexemes)),
                &mut self.pen,
            );
        }
    }

    fn new_line(&mut self) {
        if self.pretty {
            self.pen.put(b"\n");
            self.pen.put(indentation(self.depth.present as usize));
        }
    }

    fn lexemes_until(&self, offset: usize) -> usize {
        let ahead = &self.part.lexemes.ends[self.lexemes..];
        self.lexemes
            + ahead
                .iter()
                .take_while(|&&end| end as usize <= offset)
                .count()
    }
}

/// Past 256 levels it grows no further, so the output stays linear in size.
pub(crate) fn indentation(depth: usize) -> &'static [u8] {
    const SPACES: &[u8] = &[b' '; 512];
    &SPACES[..SPACES.len().min(2 * depth)]
}

pub(super) fn put_positions(start: Position, end: Position, pen: &mut Pen) {
    let values = [start.line, start.column, end.line, end.column];
    for (attribute, value) in POSITIONS.into_iter().zip(values) {
        for piece in [" ", attribute.written, "=\""] {
            pen.put(piece.as_bytes());
        }
        pen.put_number(value);
        pen.put(b"\"");
    }
}
