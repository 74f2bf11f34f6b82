//! The writer's fast path: no indentation and no positions, so a chain's tags are rendered once.

use std::ops::Range;

use super::escape::Escaper;
use super::output::{Output, WIDTH};
use super::write::{Depth, MISSING};
use crate::source::Kind;
use crate::tree::{ChainId, Label, Part, Visitor};

pub(super) struct Plain<'a, 'w> {
    pub part: &'a Part<'a>,
    pub tags: &'a mut Tags,
    pub out: &'a mut Output<'w>,
    pub escaper: Escaper<'a>,
    pub depth: Depth,
}

#[derive(Default)]
pub(super) struct Tags {
    /// By chain; `None` until first needed.
    chains: Vec<Option<ChainTags>>,
    /// Ends in [`WIDTH`] spare bytes.
    bytes: Vec<u8>,
}

/// The start tags, followed at once by the end tags.
#[derive(Clone, Copy)]
struct ChainTags {
    start: u32,
    opening: u32,
    closing: u32,
    elements: u32,
}

impl Visitor for Plain<'_, '_> {
    #[inline(always)]
    fn open(&mut self, label: Label, _entry: usize) {
        let tags = self.tags.of(label.chain(), self.part);
        self.depth.enter(tags.elements);
        self.out
            .put_from(&self.tags.bytes, tags.start as usize, tags.opening as usize);
    }

    #[inline(always)]
    fn text(&mut self, span: Range<usize>) {
        self.escaper.put(span, self.out);
    }

    #[inline(always)]
    fn close(&mut self, label: Label) {
        let tags = self.tags.of(label.chain(), self.part);
        self.depth.leave(tags.elements);
        self.out.put_from(
            &self.tags.bytes,
            (tags.start + tags.opening) as usize,
            tags.closing as usize,
        );
    }

    #[inline(always)]
    fn leaf(&mut self, label: Label, entry: usize, span: Range<usize>) {
        if span.is_empty() {
            return self.empty(label);
        }
        self.open(label, entry);
        self.text(span);
        self.close(label);
    }

    #[inline(always)]
    fn skipped(&mut self, kind: Kind, span: Range<usize>) {
        if kind == Kind::SPACE {
            self.out.put(b"<src:space>");
            self.text(span);
            self.out.put(b"</src:space>");
        } else {
            self.skip(kind, span);
        }
    }
}

impl Plain<'_, '_> {
    fn empty(&mut self, label: Label) {
        let tags = self.tags.of(label.chain(), self.part);
        let both =
            &self.tags.bytes[tags.start as usize..][..(tags.opening + tags.closing) as usize];
        let (opening, closing) = both.split_at(tags.opening as usize);
        let Some(innermost_end) = memchr::memchr(b'>', closing) else {
            return;
        };
        self.depth.enter(tags.elements);
        self.depth.leave(tags.elements);
        self.out.put(&opening[..opening.len() - 1]);
        if label.is_missing() {
            self.out.put(MISSING);
        }
        self.out.put(b"/");
        self.out.put(&closing[innermost_end..]);
    }

    fn skip(&mut self, kind: Kind, span: Range<usize>) {
        self.out.put(b"<src:skip");
        super::write::put_attribute("kind", kind.skip_name(), self.out);
        self.out.put(b">");
        self.text(span);
        self.out.put(b"</src:skip>");
    }
}

impl Tags {
    #[inline(always)]
    fn of(&mut self, chain: ChainId, part: &Part) -> ChainTags {
        match self.chains.get(chain.index()) {
            Some(&Some(tags)) => tags,
            _ => self.render(chain, part),
        }
    }

    #[cold]
    fn render(&mut self, chain: ChainId, part: &Part) -> ChainTags {
        let names: Vec<_> = part.elements(chain).collect();
        let start = self.bytes.len().saturating_sub(WIDTH);
        self.bytes.truncate(start);
        let mut add = |prefix: &str, name: &str| {
            [prefix, name, ">"]
                .iter()
                .for_each(|piece| self.bytes.extend_from_slice(piece.as_bytes()));
            self.bytes.len()
        };
        let middle = names.iter().fold(start, |_, name| add("<yaxx:", name));
        let end = names.iter().rfold(middle, |_, name| add("</yaxx:", name));
        self.bytes.resize(end + WIDTH, 0);
        let tags = ChainTags {
            start: start as u32,
            opening: (middle - start) as u32,
            closing: (end - middle) as u32,
            elements: names.len() as u32,
        };
        self.chains.resize(part.chains.count(), None);
        self.chains[chain.index()] = Some(tags);
        tags
    }
}
