//! The writer's fast path, without indentation or positions: it only copies tags and text.

use std::ops::Range;

use yaxx_text::source::Kind;

use super::depth::Depth;
use super::escape::Escaper;
use super::format::{KIND, SPACE_TAGS, trivia};
use super::output::{LONG_TAG_WIDTH, Pen, TAG_WIDTH};
use super::tags::ChainTags;
use super::write::{put_attribute, put_missing};
use crate::tree::{Label, Part, Visitor};

pub(super) struct Plain<'a, 'r, 'p, 'w> {
    pub part: &'r Part<'a>,
    pub chains: &'a [ChainTags],
    pub tags: &'a [u8],
    pub pen: Pen<'p, 'w>,
    pub escaper: Escaper<'a>,
    pub depth: Depth,
}

impl Visitor for Plain<'_, '_, '_, '_> {
    #[inline(always)]
    fn open(&mut self, label: Label, _entry: usize) {
        let chain = self.chains[label.chain().index()];
        self.depth.enter(chain.elements);
        self.put_tags(chain.start, chain.opening);
    }

    #[inline(always)]
    fn text(&mut self, span: Range<usize>) {
        self.escaper.put(span, &mut self.pen);
    }

    #[inline(always)]
    fn close(&mut self, label: Label) {
        let chain = self.chains[label.chain().index()];
        self.depth.leave(chain.elements);
        self.put_tags(chain.start + chain.opening, chain.closing);
    }

    #[inline(always)]
    fn leaf(&mut self, label: Label, _entry: usize, span: Range<usize>) {
        let chain = self.chains[label.chain().index()];
        self.depth.enter(chain.elements);
        self.depth.leave(chain.elements);
        let (start, opening, closing) = (
            chain.start as usize,
            chain.opening as usize,
            chain.closing as usize,
        );
        let length = span.end - span.start;
        if length == 0 {
            let tags = &self.tags[start..];
            return self
                .pen
                .lend(|pen| put_empty(tags, chain, label.is_missing(), pen));
        }
        if opening < TAG_WIDTH
            && closing <= TAG_WIDTH
            && let Some(tags) = self.tags.get(start..start + 2 * TAG_WIDTH)
            && let Some(text) = self.escaper.plain_and_short(span.start, length)
        {
            let (open, close) = (&tags[..TAG_WIDTH], &tags[opening..][..TAG_WIDTH]);
            return self
                .pen
                .put_between((open, opening), text, length, (close, closing));
        }
        self.put_tags(chain.start, chain.opening);
        self.text(span);
        self.put_tags(chain.start + chain.opening, chain.closing);
    }

    #[inline(always)]
    fn skipped(&mut self, kind: Kind, span: Range<usize>) {
        let (length, [open, close]) = (span.end - span.start, SPACE_TAGS);
        if kind == Kind::SPACE
            && let Some(text) = self.escaper.plain_and_short(span.start, length)
        {
            return self
                .pen
                .put_between((open, open.len()), text, length, (close, close.len()));
        }
        let (part, chains, tags, escaper, depth) =
            (self.part, self.chains, self.tags, self.escaper, self.depth);
        (self.escaper, self.depth) = self.pen.hand_over(|pen| {
            let plain = Plain {
                part,
                chains,
                tags,
                pen,
                escaper,
                depth,
            }
            .with_skipped(kind, span);
            (plain.pen, (plain.escaper, plain.depth))
        });
    }
}

impl Plain<'_, '_, '_, '_> {
    #[inline(never)]
    fn with_skipped(mut self, kind: Kind, span: Range<usize>) -> Self {
        let name = trivia(kind).written.as_bytes();
        self.pen.put(b"<");
        self.pen.put(name);
        put_attribute(KIND.written, kind.skip_name(), &mut self.pen);
        self.pen.put(b">");
        match kind
            .may_hold_code()
            .then(|| self.part.inset(&span))
            .flatten()
        {
            Some(part) => {
                let (chains, tags, escaper, mut depth) =
                    (self.chains, self.tags, self.escaper, self.depth);
                depth.enter(1);
                let mut inner = Plain {
                    part: &part,
                    chains,
                    tags,
                    pen: self.pen,
                    escaper,
                    depth,
                };
                part.visit(&mut inner);
                (self.pen, self.depth) = (inner.pen, inner.depth);
                self.escaper = inner.escaper;
                self.depth.leave(1);
            }
            None => self.text(span),
        }
        for piece in [b"</", name, b">"] {
            self.pen.put(piece);
        }
        self
    }

    #[inline(always)]
    fn put_tags(&mut self, start: u32, length: u32) {
        let (tags, length) = (&self.tags[start as usize..], length as usize);
        if length <= TAG_WIDTH {
            self.pen.put_first::<TAG_WIDTH>(tags, length);
        } else {
            self.pen.put_first::<LONG_TAG_WIDTH>(tags, length);
        }
    }
}

#[inline(never)]
fn put_empty(tags: &[u8], chain: ChainTags, is_missing: bool, pen: &mut Pen) {
    let (opening, closing) =
        tags[..(chain.opening + chain.closing) as usize].split_at(chain.opening as usize);
    let Some(innermost_end) = closing.iter().position(|&byte| byte == b'>') else {
        return;
    };
    pen.put(&opening[..opening.len() - 1]);
    if is_missing {
        put_missing(pen);
    }
    pen.put(b"/");
    pen.put(&closing[innermost_end..]);
}
