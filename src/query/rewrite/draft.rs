//! The text that a list of edits gives, and where each piece of it came from.

use std::ops::Range;

use yaxx_text::source::Lexemes;

use super::seams::{Joint, Seam, Spacing};

/// A match, and what is to replace it.
pub(super) struct Edit<'a> {
    pub old: Range<usize>,
    parts: Vec<Part<'a>>,
    /// The match is only part of a token or a comment, as a text node can be.
    is_fragment: bool,
    /// Which pieces get brackets: holes, or the whole for `None`.
    pub bracketed: Vec<Option<usize>>,
}

pub(super) struct Part<'a> {
    pub text: &'a [u8],
    pub origin: Origin,
}

#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// The template's own text.
    Written,
    /// A hole's value. It has a `source` offset if it is a copy of the old text.
    Filled {
        number: usize,
        source: Option<usize>,
    },
}

pub(super) struct Draft {
    pub text: Vec<u8>,
    /// One for each edit, in order.
    pub replacements: Vec<Replacement>,
    /// In order.
    pub seams: Vec<Seam>,
}

pub(super) struct Replacement {
    /// The match, in the old text.
    pub old: Range<usize>,
    /// Where the text after the match goes on in the new.
    resumes: usize,
    pub whole: Piece,
    /// Those that have text.
    pub holes: Vec<Piece>,
}

/// A replacement or one of its holes, in the new text.
pub(super) struct Piece {
    /// The hole's number in the template.
    pub hole: Option<usize>,
    /// The offset in the old text that it was copied from.
    pub source: Option<usize>,
    pub inner: Range<usize>,
    /// With its brackets, if it has any.
    pub outer: Range<usize>,
}

/// Appends text, and notes a seam wherever two origins meet.
struct Writer<'s> {
    text: Vec<u8>,
    seams: Vec<Seam>,
    spacing: &'s Spacing,
    /// What lies between the last text and the next.
    joint: Option<Joint>,
    edit: usize,
}

impl<'a> Edit<'a> {
    pub fn new(old: Range<usize>, mut parts: Vec<Part<'a>>, lexemes: &Lexemes) -> Self {
        parts.retain(|part| !part.text.is_empty());
        let is_inside = |offset| lexemes.start(lexemes.at(offset)) != offset;
        Self {
            is_fragment: is_inside(old.start) || is_inside(old.end),
            old,
            parts,
            bracketed: Vec::new(),
        }
    }
}

impl Draft {
    pub fn new(old: &[u8], edits: &[Edit], spacing: &Spacing) -> Self {
        let mut writer = Writer {
            text: Vec::with_capacity(old.len()),
            seams: Vec::new(),
            spacing,
            joint: None,
            edit: 0,
        };
        let mut replacements = Vec::with_capacity(edits.len());
        writer.push(&old[..edits.first().map_or(old.len(), |first| first.old.start)]);
        for (number, edit) in edits.iter().enumerate() {
            writer.edit = number;
            let (whole, holes) = writer.replacement(edit);
            let next = edits
                .get(number + 1)
                .map_or(old.len(), |next| next.old.start);
            replacements.push(Replacement {
                old: edit.old.clone(),
                resumes: writer.push(&old[edit.old.end..next]).start,
                whole,
                holes,
            });
        }
        Self {
            text: writer.text,
            replacements,
            seams: writer.seams,
        }
    }

    /// Where something starts now that started at this offset of the old text.
    pub fn start(&self, old: usize) -> usize {
        let before = (self.replacements).partition_point(|each| each.old.end <= old);
        match self.replacements.get(before) {
            Some(next) if next.old.start <= old => next.whole.outer.start,
            _ => self.shifted(old, before),
        }
    }

    /// Where something ends now that ended at this offset of the old text.
    pub fn end(&self, old: usize) -> usize {
        let before = (self.replacements).partition_point(|each| each.old.end < old);
        match self.replacements.get(before) {
            Some(next) if next.old.start < old => next.whole.outer.end,
            _ => self.shifted(old, before),
        }
    }

    /// Like [`Self::start`], but before what was inserted at this offset.
    pub fn before(&self, old: usize) -> usize {
        self.start(old).min(self.end(old))
    }

    /// Where some old bytes are now. What was inserted at their end counts among them, so that spans
    /// which met still do.
    pub fn span(&self, old: &Range<usize>) -> Range<usize> {
        self.start(old.start)..self.start(old.end)
    }

    /// Whether one match holds all of these old bytes.
    pub fn replaces(&self, old: &Range<usize>) -> bool {
        let around = self.replacements.get(self.nearest_to_old(old.start));
        around.is_some_and(|around| around.old.start <= old.start && old.end <= around.old.end)
    }

    /// The last edit that starts at or before this offset of the old text, or else the first.
    pub fn nearest_to_old(&self, offset: usize) -> usize {
        let started = (self.replacements).partition_point(|each| each.old.start <= offset);
        started.saturating_sub(1)
    }

    /// The same for an offset of the new text.
    pub fn nearest_to_new(&self, offset: usize) -> usize {
        let started = (self.replacements).partition_point(|each| each.whole.outer.start <= offset);
        started.saturating_sub(1)
    }

    fn shifted(&self, old: usize, edits_before: usize) -> usize {
        let last = self.replacements[..edits_before].last();
        last.map_or(old, |last| last.resumes + (old - last.old.end))
    }
}

impl Piece {
    pub fn is_bracketed(&self) -> bool {
        self.outer != self.inner
    }

    /// The bytes of the old text that it is a copy of.
    pub fn copied(&self) -> Option<Range<usize>> {
        self.source.map(|start| start..start + self.inner.len())
    }
}

impl Writer<'_> {
    fn replacement(&mut self, edit: &Edit) -> (Piece, Vec<Piece>) {
        let mut holes = Vec::new();
        let edge = (!edit.is_fragment).then_some(Joint::Firm);
        self.joint = self.joint.max(edge);
        let whole = self.piece(edit, None, None, |writer| {
            let mut inner: Option<Range<usize>> = None;
            let mut follows_hole = false;
            for part in &edit.parts {
                let span = if let Origin::Filled { number, source } = part.origin {
                    let before = match follows_hole {
                        true => Joint::BetweenHoles(number),
                        false => Joint::BeforeHole(number),
                    };
                    writer.joint = writer.joint.max(Some(before));
                    let hole =
                        writer.piece(edit, Some(number), source, |writer| writer.push(part.text));
                    writer.joint = writer.joint.max(Some(Joint::AfterHole(number)));
                    holes.push_mut(hole).outer.clone()
                } else {
                    writer.push(part.text)
                };
                follows_hole = matches!(part.origin, Origin::Filled { .. });
                inner.get_or_insert(span.clone()).end = span.end;
            }
            inner.unwrap_or(writer.text.len()..writer.text.len())
        });
        self.joint = self.joint.max(edge);
        (whole, holes)
    }

    fn piece(
        &mut self,
        edit: &Edit,
        hole: Option<usize>,
        source: Option<usize>,
        write: impl FnOnce(&mut Self) -> Range<usize>,
    ) -> Piece {
        let is_bracketed = edit.bracketed.contains(&hole);
        let open = is_bracketed.then(|| self.bracket(b"("));
        let inner = write(self);
        let close = is_bracketed.then(|| self.bracket(b")"));
        Piece {
            hole,
            source,
            outer: open.map_or(inner.start, |open| open.start)
                ..close.map_or(inner.end, |close| close.end),
            inner,
        }
    }

    fn bracket(&mut self, bracket: &[u8]) -> Range<usize> {
        self.joint = Some(Joint::Firm);
        let span = self.push(bracket);
        self.joint = Some(Joint::Firm);
        span
    }

    fn push(&mut self, text: &[u8]) -> Range<usize> {
        if let Some(&right) = text.first()
            && let Some(joint) = self.joint.take()
            && let Some(&left) = self.text.last()
        {
            let seam = self
                .spacing
                .seam(self.edit, joint, [left, right], self.text.len());
            self.text.resize(seam.span.end, b' ');
            self.seams.push(seam);
        }
        let start = self.text.len();
        self.text.extend_from_slice(text);
        start..self.text.len()
    }
}
