//! A parse tree, seen as the document that would be written for it.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::fmt;
use std::ops::Range;

use super::unwritable::Unwritable;
use super::{Binding, Document, Name, Node, NodeKind, Spot};
use crate::diagnostic::Position;
use crate::source::Kind;
use crate::tree::{Extents, Index, ListSide, NodeId, NodeName, Shape, Tree, list_sides};
use crate::xml::{SOURCE_NAMESPACE, SYNTAX_NAMESPACE};

pub(crate) struct TreeDocument<'t> {
    pub tree: &'t Tree,
    pub index: &'t Index,
    /// Only if elements are to have position attributes.
    extents: Option<OnceCell<Extents>>,
    unwritable: OnceCell<Unwritable<'t>>,
    bindings: Vec<Binding>,
    sides: OnceCell<Vec<Option<ListSide>>>,
    /// Set when a string value lacks some of its node's bytes.
    has_dropped_bytes: Cell<bool>,
}

/// An attribute's value.
#[derive(Clone, Copy)]
pub(in crate::query) enum Property {
    Word(&'static str),
    Number(u64),
    True,
}

/// A spot is a row of the index, plus one, and a level. Levels past a leaf's own are offsets in its text.
#[derive(Clone, Copy)]
enum Place {
    Root,
    Element(NodeId),
    /// A text node or an instruction, which starts at this offset of the tree's text.
    Piece(NodeId, usize),
}

impl<'t> TreeDocument<'t> {
    pub fn new(tree: &'t Tree, index: &'t Index, has_positions: bool) -> Self {
        Self {
            tree,
            index,
            extents: has_positions.then(OnceCell::new),
            unwritable: OnceCell::new(),
            bindings: Binding::standard(),
            sides: OnceCell::new(),
            has_dropped_bytes: Cell::new(false),
        }
    }

    /// The node's bytes of the tree's text; for an attribute or a namespace, its element's.
    pub fn span(&self, node: Node) -> Range<usize> {
        match self.place(node.spot) {
            Place::Root => self.index.span(NodeId::ROOT),
            Place::Element(element) => self.index.span(element),
            Place::Piece(leaf, offset) => self.unwritable().piece(self.index.span(leaf), offset),
        }
    }

    /// The node's source with every byte, or the value of a node that has no source.
    pub fn source(&self, node: Node) -> Cow<'_, [u8]> {
        if node == node.spot.into() {
            return Cow::Borrowed(&self.tree.text[self.span(node)]);
        }
        let document: &dyn Document = self;
        Cow::Owned(document.node_text(node).into_owned().into_bytes())
    }

    /// Whether the node has no source because recovery assumed its tokens.
    pub fn is_assumed(&self, node: Node) -> bool {
        (self.element(node)).is_some_and(|element| {
            self.index.span(element).is_empty() && self.index.has_missing(element)
        })
    }

    pub fn element(&self, node: Node) -> Option<NodeId> {
        match self.place(node.spot) {
            Place::Element(element) if node == node.spot.into() => Some(element),
            _ => None,
        }
    }

    /// Whether, since the last call, a string value has left out a byte that XML cannot carry.
    pub fn take_dropped_bytes(&self) -> bool {
        self.has_dropped_bytes.take()
    }

    pub(in crate::query) fn element_name(&self, name: NodeName) -> Name<'t> {
        let (local, uri) = match name {
            NodeName::Skipped(Kind::SPACE) => ("space", SOURCE_NAMESPACE),
            NodeName::Skipped(_) => ("skip", SOURCE_NAMESPACE),
            NodeName::Symbol(symbol) => {
                let element = self.tree.grammar.symbol(symbol).element.as_deref();
                (element.unwrap_or_default(), SYNTAX_NAMESPACE)
            }
        };
        Name { local, uri }
    }

    /// An element's attributes, in the order in which they are written.
    pub(in crate::query) fn properties(&self, element: NodeId) -> Vec<(Name<'static>, Property)> {
        let mut properties = Vec::new();
        let mut add = |uri, local, value| properties.push((Name { local, uri }, value));
        if let Some(encoding) = self.tree.encoding.filter(|_| element == NodeId::ROOT) {
            add(
                SOURCE_NAMESPACE,
                "encoding",
                Property::Word(encoding.name()),
            );
        }
        if let Some([start, end]) = self.positions(element) {
            add(SOURCE_NAMESPACE, "line", Property::Number(start.line));
            add(SOURCE_NAMESPACE, "column", Property::Number(start.column));
            add(SOURCE_NAMESPACE, "end-line", Property::Number(end.line));
            add(SOURCE_NAMESPACE, "end-column", Property::Number(end.column));
        }
        if self.index.is_missing(element) {
            add(SOURCE_NAMESPACE, "missing", Property::True);
        }
        if let NodeName::Skipped(kind) = self.index.name(element)
            && let Some(kind) = kind.skip_name()
        {
            add("", "kind", Property::Word(kind));
        }
        properties
    }

    fn positions(&self, element: NodeId) -> Option<[Position; 2]> {
        let part = self.tree.part();
        let extents = self.extents.as_ref()?.get_or_init(|| Extents::new(&part));
        let ends = &part.lexemes.ends[..part.lexemes.len()];
        let position =
            |offset| extents.position(ends.partition_point(|&end| end as usize <= offset));
        let span = self.index.span(element);
        Some([span.start, span.end].map(position))
    }

    fn unwritable(&self) -> &Unwritable<'t> {
        self.unwritable
            .get_or_init(|| Unwritable::new(&self.tree.part()))
    }

    fn place(&self, spot: Spot) -> Place {
        let Some(row) = ((spot.0 >> 32) as u32).checked_sub(1) else {
            return Place::Root;
        };
        let (level, leaf) = (spot.0 as u32, self.index.innermost(row));
        match level.checked_sub(leaf.level + 1) {
            None => Place::Element(NodeId { row, level }),
            Some(offset) => Place::Piece(leaf, self.index.span(leaf).start + offset as usize),
        }
    }

    /// The piece that starts at `offset`, or what follows the leaf if that is its end.
    fn piece_at(&self, leaf: NodeId, offset: usize) -> Spot {
        let span = self.index.span(leaf);
        if offset == span.end {
            return self.index.after(leaf).into();
        }
        Spot(Spot::from(leaf).0 + 1 + (offset - span.start) as u64)
    }
}

impl Document for TreeDocument<'_> {
    fn size(&self) -> usize {
        self.tree.text.len()
    }

    fn kind(&self, spot: Spot) -> NodeKind {
        match self.place(spot) {
            Place::Root => NodeKind::Root,
            Place::Element(_) => NodeKind::Element,
            Place::Piece(_, offset) if self.unwritable().contains(offset) => NodeKind::Instruction,
            Place::Piece(..) => NodeKind::Text,
        }
    }

    fn name(&self, spot: Spot) -> Name<'_> {
        match self.place(spot) {
            Place::Element(element) => self.element_name(self.index.name(element)),
            Place::Piece(_, offset) if self.unwritable().contains(offset) => Name {
                local: "yaxx-byte",
                uri: "",
            },
            _ => Name::default(),
        }
    }

    fn text(&self, spot: Spot) -> Cow<'_, str> {
        let span = self.span(spot.into());
        if self.kind(spot) == NodeKind::Instruction {
            return format!("{:02X}", self.tree.text[span.start]).into();
        }
        let text = self.unwritable().text(span.clone());
        if text.len() < span.len() {
            self.has_dropped_bytes.set(true);
        }
        text.into()
    }

    fn attributes(&self, spot: Spot) -> Vec<(Name<'_>, Cow<'_, str>)> {
        let Place::Element(element) = self.place(spot) else {
            return Vec::new();
        };
        let properties = self.properties(element).into_iter();
        properties
            .map(|(name, value)| (name, value.to_string().into()))
            .collect()
    }

    fn bindings(&self, spot: Spot) -> &[Binding] {
        match self.place(spot) {
            Place::Element(_) => &self.bindings,
            _ => &[],
        }
    }

    fn parent(&self, spot: Spot) -> Option<Spot> {
        match self.place(spot) {
            Place::Root => None,
            Place::Element(element) => {
                Some(self.index.parent(element).map_or(Spot::ROOT, Spot::from))
            }
            Place::Piece(leaf, _) => Some(leaf.into()),
        }
    }

    fn previous_sibling(&self, spot: Spot) -> Option<Spot> {
        match self.place(spot) {
            Place::Root => None,
            Place::Element(element) => self.index.previous_sibling(element).map(Spot::from),
            Place::Piece(leaf, offset) => {
                let span = self.index.span(leaf);
                (offset > span.start)
                    .then(|| self.piece_at(leaf, self.unwritable().piece(span, offset - 1).start))
            }
        }
    }

    fn next(&self, spot: Spot) -> Spot {
        match self.place(spot) {
            Place::Root => NodeId::ROOT.into(),
            Place::Element(element) => match self.index.first_child(element) {
                Some(child) => child.into(),
                None => self.piece_at(element, self.index.span(element).start),
            },
            Place::Piece(..) => self.after(spot),
        }
    }

    fn after(&self, spot: Spot) -> Spot {
        match self.place(spot) {
            Place::Root => self.index.after(NodeId::ROOT).into(),
            Place::Element(element) => self.index.after(element).into(),
            Place::Piece(leaf, _) => self.piece_at(leaf, self.span(spot.into()).end),
        }
    }

    fn elements(&self, is_wanted: &dyn Fn(Name) -> bool) -> Vec<Spot> {
        let mut spots = Vec::new();
        let found = self.index.find(|name| is_wanted(self.element_name(name)));
        // Unlike `collect`, this compiles to a plain loop over the rows.
        found.for_each(|element| spots.push(element.into()));
        spots
    }

    fn is_nested_list(&self, spot: Spot) -> bool {
        let (Shape::Full, Place::Element(element)) = (self.tree.shape, self.place(spot)) else {
            return false;
        };
        let (index, name) = (self.index, self.index.name(element));
        let sides = self.sides.get_or_init(|| list_sides(&self.tree.grammar));
        let mut neighbours = index
            .parent(element)
            .into_iter()
            .chain(index.children(element));
        matches!(name, NodeName::Symbol(symbol) if sides[symbol.index()].is_some())
            && neighbours.any(|neighbour| index.name(neighbour) == name)
    }
}

impl From<NodeId> for Spot {
    fn from(element: NodeId) -> Self {
        Self((u64::from(element.row) + 1) << 32 | u64::from(element.level))
    }
}

impl fmt::Display for Property {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Word(word) => word.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::True => true.fmt(formatter),
        }
    }
}
