//! The parse tree, held in a few vectors, and its shapes.

mod chains;
mod depth;
mod extents;
mod grouping;
mod index;
mod layer;
mod lists;
mod log;
#[cfg(feature = "cli")]
mod pieces;
mod reshape;
mod sequences;
mod walk;

use std::sync::Arc;

pub(crate) use chains::{ChainId, Chains};
pub(crate) use depth::{Depths, flat_depth_of_start};
pub(crate) use extents::Extents;
pub(crate) use grouping::{Group, Grouping, Tokens};
#[cfg(feature = "cli")]
pub(crate) use index::IndexBuilder;
pub(crate) use index::{Edge, Index, NodeId, NodeName};
use layer::Layer;
pub(crate) use layer::Rows;
pub use lists::Shape;
pub(crate) use lists::{ListSide, list_sides};
pub(crate) use log::{Content, Entry, Label, Log};
pub(crate) use sequences::ListRules;
pub(crate) use walk::{Visitor, Walk};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::{Encoding, Lexemes};
use yaxx_yacc::grammar::Grammar;

/// A source text and its derivation.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub grammar: Arc<Grammar>,
    /// In UTF-8, whatever the file's encoding.
    pub text: Arc<Vec<u8>>,
    /// The file's encoding, if it is not UTF-8.
    pub encoding: Option<Encoding>,
    pub shape: Shape,
    pub lexemes: Lexemes,
    /// The root's content: the root's own element is taken out of the last entry.
    log: Log,
    /// The labels that the log had before a shape took elements out. `None` in the full shape.
    full_labels: Option<Vec<Label>>,
    /// Whether earlier parts were streamed, so that this is only the last.
    pub is_remainder: bool,
    /// The code in its skipped text.
    inner: Option<Box<Layer>>,
}

/// See [`Tree::derivation`].
struct Derived {
    number: u32,
    /// Its own number if it has no child.
    first_child: u32,
    chain: ChainId,
    /// The bytes of its token, unless that is empty.
    token: Option<std::ops::Range<usize>>,
}

/// A stretch of the root's content: all of it, unless the tree is streamed.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub grammar: &'a Grammar,
    pub text: &'a [u8],
    pub lexemes: &'a Lexemes,
    pub entries: &'a [Entry],
    pub chains: &'a Chains,
    pub is_first: bool,
    pub is_last: bool,
    inner: Option<&'a Layer>,
    /// If only some of it is meant, such as one inset of a layer.
    window: Option<Window>,
}

/// Each from the first to just past the last.
#[derive(Clone, Copy, Debug)]
struct Window {
    entries: [usize; 2],
    lexemes: [usize; 2],
}

impl Tree {
    pub fn new(
        grammar: Arc<Grammar>,
        text: Arc<Vec<u8>>,
        lexemes: Lexemes,
        mut log: Log,
        shape: Shape,
        mut layers: Vec<Rows>,
    ) -> Self {
        let full_labels = reshape::apply(&mut log, &grammar, shape, true);
        // Shaping adds chains, and all layers must have the same.
        let mut inner_labels = Vec::new();
        for rows in &mut layers {
            std::mem::swap(&mut log.entries, &mut rows.entries);
            inner_labels.push(reshape::apply(&mut log, &grammar, shape, false));
            std::mem::swap(&mut log.entries, &mut rows.entries);
        }
        let tree = |lexemes, log, full_labels, inner| Self {
            grammar: grammar.clone(),
            text: text.clone(),
            encoding: None,
            shape,
            lexemes,
            log,
            full_labels,
            is_remainder: false,
            inner,
        };
        let inner = (layers.into_iter().zip(inner_labels)).rfold(None, |inner, (rows, labels)| {
            let log = Log {
                entries: rows.entries,
                chains: log.chains.clone(),
            };
            let tree = tree(rows.lexemes, log, labels, inner);
            Some(Box::new(Layer {
                tree,
                insets: rows.insets,
            }))
        });
        tree(lexemes, log, full_labels, inner)
    }

    /// Text in the encoding that this tree's source had.
    pub fn encode(&self, text: Vec<u8>) -> Result<Vec<u8>, Diagnostic> {
        let Some(encoding) = self.encoding else {
            return Ok(text);
        };
        let text = str::from_utf8(&text)
            .map_err(|_| Diagnostic::error("the result would hold part of a character"))?;
        encoding.encode(text)
    }

    /// The entries of the full derivation, whatever the shape, each after its children.
    fn derivation(&self) -> impl Iterator<Item = Derived> {
        let mut next = 0;
        (0..).zip(&self.log.entries).map(
            #[inline(always)]
            move |(number, entry)| {
                let label =
                    (self.full_labels.as_ref()).map_or(entry.label, |it| it[number as usize]);
                let token = label
                    .is_token()
                    .then(|| self.lexemes.token_from(next))
                    .flatten();
                next = token.map_or(next, |it| it + 1);
                Derived {
                    number,
                    first_child: entry.link.min(number),
                    // The root's element has been taken out.
                    chain: Some(label.chain())
                        .filter(|&it| it != ChainId::NONE)
                        .unwrap_or(ChainId::of(self.grammar.start)),
                    token: token
                        .map(|it| self.lexemes.span(it))
                        .filter(|it| !it.is_empty()),
                }
            },
        )
    }

    pub fn part(&self) -> Part<'_> {
        Part {
            grammar: &self.grammar,
            text: &self.text,
            lexemes: &self.lexemes,
            entries: &self.log.entries,
            chains: &self.log.chains,
            is_first: !self.is_remainder,
            is_last: true,
            inner: self.inner.as_deref(),
            window: None,
        }
    }
}

impl<'a> Part<'a> {
    /// Flattens the list that fills the log up to entry `last`, and leaves it open.
    pub fn of_list(
        grammar: &'a Grammar,
        text: &'a [u8],
        lexemes: &'a Lexemes,
        log: &'a mut Log,
        last: u32,
        is_first: bool,
    ) -> Self {
        let is_root = log.chain(last) == ChainId::of(grammar.start);
        let entries = &mut log.entries[..=last as usize];
        reshape::merge_lists(entries, &log.chains, grammar);
        if is_root {
            reshape::uproot(entries, &log.chains);
        }
        Self {
            grammar,
            text,
            lexemes,
            entries,
            chains: &log.chains,
            is_first,
            is_last: false,
            inner: None,
            window: None,
        }
    }

    /// Where its text ends.
    pub fn end(&self) -> usize {
        self.lexemes.start(self.window().lexemes[1])
    }

    fn window(&self) -> Window {
        self.window.unwrap_or(Window {
            entries: [0, self.entries.len()],
            lexemes: [0, self.lexemes.len()],
        })
    }

    #[inline(always)]
    pub fn visit(&self, visitor: &mut impl Visitor) {
        let mut walk = Walk::new(self);
        while walk.step(visitor) {}
    }

    /// The names of a chain's elements, from the outermost to the innermost.
    pub fn elements(&self, chain: ChainId) -> impl Iterator<Item = &'a str> + use<'a> {
        let grammar = self.grammar;
        self.chains
            .symbols(chain)
            .filter_map(move |symbol| grammar.symbol(symbol).element.as_deref())
    }

    pub fn root(&self) -> &'a str {
        self.grammar
            .symbol(self.grammar.start)
            .element
            .as_deref()
            .unwrap_or_default()
    }
}
