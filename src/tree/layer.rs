//! The code inside skipped text, such as a macro's body.
//!
//! One skipped lexeme with code in it is an *inset*. All the insets of a tree make a *layer*, which
//! is a tree again, over the same text. It has no root, only a row of subtrees for each inset, and
//! the text between two insets is one lexeme:
//!
//! ```text
//! text     #define TWO 1 + 1 ↵ int x = TWO;
//! tree     directive·········· declaration·
//! layer    text··· ID  sum···· text········
//! ```
//!
//! So whatever works on a tree's tokens works on each layer in turn, and no subtree or list ever
//! mixes the two. Only a walk in document order has to go from one into the other.

use std::ops::Range;

use yaxx_text::source::{Kind, Lexemes};
use yaxx_yacc::grammar::SymbolId;

use super::{ChainId, Content, Entry, Label, Part, Tree, Window};

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub tree: Tree,
    pub(super) insets: Vec<Inset>,
}

#[derive(Clone, Debug)]
pub(super) struct Inset {
    span: Range<usize>,
    window: Window,
}

/// A layer in the making. Its lexemes must come in the order of the text.
#[derive(Default)]
pub(crate) struct Rows {
    pub lexemes: Lexemes,
    pub(super) entries: Vec<Entry>,
    pub(super) insets: Vec<Inset>,
}

impl Rows {
    pub fn is_empty(&self) -> bool {
        self.insets.is_empty()
    }

    /// `fill` adds the lexemes of `span`. If there is no token among them, there is no inset.
    pub fn add_inset(&mut self, span: Range<usize>, fill: impl FnOnce(&mut Self)) {
        let (before, first_entry) = (self.lexemes.len(), self.entries.len());
        self.lexemes.push(Kind::TEXT, span.start);
        // This keeps the inset's own text from joining what lies before it.
        self.lexemes.push(Kind::SPACE, span.start);
        let first_lexeme = self.lexemes.len();
        fill(self);
        if self.entries.len() == first_entry {
            self.lexemes.kinds.truncate(before);
            self.lexemes.ends.truncate(before);
            return;
        }
        self.insets.push(Inset {
            span,
            window: Window {
                entries: [first_entry, self.entries.len()],
                lexemes: [first_lexeme, self.lexemes.len()],
            },
        });
    }

    /// For skipped text, or a token whose subtree is added besides.
    pub fn add_lexeme(&mut self, kind: Kind, end: usize) {
        match (self.lexemes.kinds.last(), self.lexemes.ends.last_mut()) {
            (Some(&Kind::TEXT), Some(last)) if kind == Kind::TEXT => *last = end as u32,
            _ => self.lexemes.push(kind, end),
        }
    }

    /// One that belongs to no subtree.
    pub fn add_token(&mut self, kind: Kind, end: usize) {
        self.lexemes.push(kind, end);
        self.entries.push(Entry {
            label: Label::new(ChainId::of(SymbolId(kind.0.into())), Content::Token),
            link: self.entries.len() as u32,
        });
    }

    /// Copies the largest subtrees that lie wholly in this part of a log.
    pub fn add_subtrees(&mut self, log: &[Entry], part: Range<usize>) {
        let mut first = part.start;
        while first < part.end {
            let mut root = log[first].link as usize;
            while root >= part.end {
                root = log[root].link as usize;
            }
            // A link that leads back is that of a branch which began before the part.
            let subtree = log.get(first..=root).unwrap_or_default();
            if subtree.iter().any(|entry| entry.label.is_token()) {
                let start = self.entries.len();
                let moved = |link: usize| (link.min(root) - first + start) as u32;
                self.entries.extend(subtree.iter().map(|entry| Entry {
                    link: moved(entry.link as usize),
                    ..*entry
                }));
            }
            first = first.max(root) + 1;
        }
    }

    pub fn finish(&mut self, text_length: usize) {
        self.lexemes.push(Kind::TEXT, text_length);
        self.lexemes.push(Kind::END, text_length);
    }
}

impl Layer {
    /// The one that has this byte.
    fn inset_at(&self, offset: usize) -> Option<&Inset> {
        let earlier = self.insets.partition_point(|it| it.span.end <= offset);
        self.insets
            .get(earlier)
            .filter(|it| it.span.start <= offset)
    }
}

impl<'a> Part<'a> {
    /// The content of a skipped lexeme, if that has code in it.
    pub fn inset(&self, span: &Range<usize>) -> Option<Part<'a>> {
        let layer = self.inner?;
        Some(Part {
            window: Some(layer.inset_at(span.start)?.window),
            ..layer.tree.part()
        })
    }

    /// This one, then each layer within it as a whole.
    pub fn layers(self) -> impl Iterator<Item = Part<'a>> {
        std::iter::successors(Some(self), |part| Some(part.inner?.tree.part()))
    }
}

impl Tree {
    /// The tree itself, then each layer within the one before.
    pub fn layers(&self) -> impl Iterator<Item = &Tree> {
        std::iter::successors(Some(self), |tree| Some(&tree.inner.as_ref()?.tree))
    }

    /// The number of the deepest layer in which one inset holds all these bytes; 0 for none.
    pub fn layer_of(&self, span: &Range<usize>) -> usize {
        let holds = |layer: &Layer| {
            layer
                .inset_at(span.start)
                .is_some_and(|it| span.end <= it.span.end)
        };
        let inner = self.layers().map_while(|tree| tree.inner.as_deref());
        inner.take_while(|layer| holds(layer)).count()
    }

    /// The lexemes with each inset's own in its place. `None` if there is no inset.
    pub fn leaves(&self) -> Option<Lexemes> {
        fn add(part: Part, leaves: &mut Lexemes) {
            let [first, end] = part.window().lexemes;
            for index in first..end {
                let (kind, span) = (part.lexemes.kinds[index], part.lexemes.span(index));
                match kind.may_hold_code().then(|| part.inset(&span)).flatten() {
                    Some(inner) => add(inner, leaves),
                    None => leaves.push(kind, span.end),
                }
            }
        }
        self.inner.as_ref()?;
        let mut leaves = Lexemes::default();
        add(self.part(), &mut leaves);
        Some(leaves)
    }
}
