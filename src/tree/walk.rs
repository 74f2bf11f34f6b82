//! The tree in document order, with skipped text put in its place.

use std::ops::Range;

use yaxx_text::source::Kind;

use super::{ChainId, Entry, Label, Part, Window};

/// Receives the root's content. `entry` is an index into the part's entries.
pub(crate) trait Visitor {
    /// The elements of a chain open, the outermost first.
    fn open(&mut self, label: Label, entry: usize);
    /// The text of the token just opened.
    fn text(&mut self, span: Range<usize>);
    fn close(&mut self, label: Label);
    /// It is for the visitor to go into [the code that it may hold](Part::inset).
    fn skipped(&mut self, kind: Kind, span: Range<usize>);

    /// A chain with no children.
    #[inline(always)]
    fn leaf(&mut self, label: Label, entry: usize, span: Range<usize>) {
        self.open(label, entry);
        self.text(span);
        self.close(label);
    }
}

/// A position in a walk, so that a consumer can pause between entries.
pub(crate) struct Walk<'a> {
    entries: &'a [Entry],
    /// As far as the walk goes. An element that it opens may end later.
    own_entries: &'a [Entry],
    kinds: &'a [Kind],
    ends: &'a [u32],
    is_first: bool,
    is_last: bool,
    entry: usize,
    lexeme: usize,
    offset: usize,
    /// The next entry that holds a token, as last looked for.
    next_token: usize,
}

impl<'a> Walk<'a> {
    pub fn new(part: &Part<'a>) -> Self {
        let Window { entries, lexemes } = part.window();
        Self {
            entries: part.entries,
            own_entries: &part.entries[..entries[1]],
            kinds: &part.lexemes.kinds[..lexemes[1]],
            ends: &part.lexemes.ends[..lexemes[1]],
            is_first: part.is_first,
            is_last: part.is_last,
            entry: entries[0],
            lexeme: lexemes[0],
            offset: part.lexemes.start(lexemes[0]),
            next_token: 0,
        }
    }

    /// Visits one entry, or the text after the last; false when nothing is left.
    #[inline(always)]
    pub fn step(&mut self, visitor: &mut impl Visitor) -> bool {
        let index = self.entry;
        let Some(&entry) = self.own_entries.get(index) else {
            if self.is_last {
                self.skipped_text(visitor);
            }
            return false;
        };
        self.entry += 1;
        if entry.label.is_token() {
            self.skipped_text(visitor);
            let mut ancestor = entry.link as usize;
            while ancestor > index {
                let branch = self.entries[ancestor];
                visitor.open(branch.label, ancestor);
                ancestor = branch.link as usize;
            }
            let span = self.take_lexeme();
            visitor.leaf(entry.label, index, span);
        } else if entry.link as usize >= index {
            self.empty_leaf(index, visitor);
        } else if self.is_last || self.entry < self.entries.len() {
            visitor.close(entry.label);
        }
        true
    }

    /// Skipped text goes before the outermost element that holds the next
    /// token, and that element may well start with an empty one.
    #[inline(always)]
    fn empty_leaf(&mut self, index: usize, visitor: &mut impl Visitor) {
        let entries = self.entries;
        let leaf = entries[index];
        if index == 0 && !self.is_first {
            // It stands for the parts already written, whose list is still open.
            return visitor.close(leaf.label);
        }
        if self.next_token <= index {
            let ahead = entries[index..]
                .iter()
                .position(|entry| entry.label.is_token());
            self.next_token = ahead.map_or(entries.len(), |distance| index + distance);
        }
        let mut ancestor = leaf.link as usize;
        while ancestor > index {
            let branch = entries[ancestor];
            if ancestor > self.next_token && branch.label.chain() != ChainId::NONE {
                self.skipped_text(visitor);
            }
            visitor.open(branch.label, ancestor);
            ancestor = branch.link as usize;
        }
        visitor.leaf(leaf.label, index, self.offset..self.offset);
    }

    #[inline(always)]
    fn skipped_text(&mut self, visitor: &mut impl Visitor) {
        while let Some(&kind) = self.kinds.get(self.lexeme)
            && !kind.is_token()
        {
            let span = self.take_lexeme();
            if !span.is_empty() {
                visitor.skipped(kind, span);
            }
        }
    }

    #[inline(always)]
    fn take_lexeme(&mut self) -> Range<usize> {
        let end = self.ends[self.lexeme] as usize;
        self.lexeme += 1;
        std::mem::replace(&mut self.offset, end)..end
    }
}
