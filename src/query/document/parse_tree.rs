//! A parse tree, seen as the document that would be written for it.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::fmt;
use std::ops::Range;

use yaxx_text::diagnostic::{Diagnostic, Position};
use yaxx_text::source::Lines;

use super::parts::Parts;
use super::unwritable::Unwritable;
use super::{Binding, Document, Facet, Name, NodeKind, SourceDocument, Spot, XPathNode};
use crate::language::Lexicon;
use crate::query::pattern::{Code, Cut, Pattern, Step, fits};
use crate::tree::{Index, ListSide, NodeId, NodeName, Shape, Tree, list_sides};
use crate::xml::format::{
    self, BYTE_INSTRUCTION, ENCODING, KIND, MISSING, POSITIONS, SYNTAX_NAMESPACE, Term,
};

pub(crate) struct TreeDocument<'t> {
    pub tree: &'t Tree,
    pub index: &'t Index,
    /// Only if elements are to have position attributes.
    lines: Option<Lines>,
    unwritable: OnceCell<Unwritable<'t>>,
    bindings: Vec<Binding>,
    sides: OnceCell<Vec<Option<ListSide>>>,
    /// Set when a string value lacks some of its node's bytes.
    has_dropped_bytes: Cell<bool>,
    /// `None` if it is only to be written.
    facts: Option<SourceFacts<'t>>,
    /// For the tree and each of its layers.
    codes: Vec<OnceCell<Code<'t>>>,
    pub(super) parts: RefCell<Parts>,
}

/// What a search needs besides the tree.
#[derive(Clone, Copy)]
pub(crate) struct SourceFacts<'t> {
    pub name: &'t str,
    pub lines: &'t Lines,
    pub lexicon: &'t Lexicon,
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
enum Resident {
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
            lines: has_positions.then(Lines::default),
            unwritable: OnceCell::new(),
            bindings: Binding::standard(),
            sides: OnceCell::new(),
            has_dropped_bytes: Cell::new(false),
            facts: None,
            codes: tree.layers().map(|_| OnceCell::new()).collect(),
            parts: RefCell::default(),
        }
    }

    pub fn for_searching(self, facts: SourceFacts<'t>) -> Self {
        Self {
            facts: Some(facts),
            ..self
        }
    }

    /// For a layer of the tree. `None` past the last, and unless it is [for searching](Self::for_searching).
    pub fn code(&self, layer: usize) -> Option<&Code<'t>> {
        let (lexicon, tree) = (self.facts?.lexicon, self.tree.layers().nth(layer)?);
        Some(self.codes[layer].get_or_init(|| Code::new(tree, lexicon)))
    }

    /// The same for the layer that has these bytes.
    pub fn code_at(&self, span: &Range<usize>) -> Option<&Code<'t>> {
        self.code(self.tree.layer_of(span))
    }

    /// The node's bytes of the tree's text; for an attribute or a namespace, its element's.
    pub fn span(&self, node: XPathNode) -> Range<usize> {
        if let Facet::Part(number) = node.facet {
            return self.parts.borrow().span(number);
        }
        match self.resident(node.spot) {
            Resident::Root => self.index.span(NodeId::ROOT),
            Resident::Element(element) => self.index.span(element),
            Resident::Piece(leaf, offset) => self.unwritable().piece(self.index.span(leaf), offset),
        }
    }

    /// The node's source with every byte, or the value of a node that has no source.
    pub fn source(&self, node: XPathNode) -> Cow<'_, [u8]> {
        if node.has_source() {
            return Cow::Borrowed(&self.tree.text[self.span(node)]);
        }
        let document: &dyn Document = self;
        Cow::Owned(document.node_text(node).into_owned().into_bytes())
    }

    /// Whether the node has no source because recovery assumed its tokens.
    pub fn is_assumed(&self, node: XPathNode) -> bool {
        (self.element(node)).is_some_and(|element| {
            self.index.span(element).is_empty() && self.index.has_missing(element)
        })
    }

    pub fn element(&self, node: XPathNode) -> Option<NodeId> {
        match self.resident(node.spot) {
            Resident::Element(element) if node == node.spot.into() => Some(element),
            _ => None,
        }
    }

    /// Whether, since the last call, a string value has left out a byte that XML cannot carry.
    pub fn take_dropped_bytes(&self) -> bool {
        self.has_dropped_bytes.take()
    }

    pub(in crate::query) fn element_name(&self, name: NodeName) -> Name<'t> {
        match name {
            NodeName::Skipped(kind) => format::trivia(kind).name,
            NodeName::Symbol(symbol) => Name {
                local: (self.tree.grammar.symbol(symbol).element.as_deref()).unwrap_or_default(),
                uri: SYNTAX_NAMESPACE,
            },
        }
    }

    /// An element's attributes, in the order in which they are written.
    pub(in crate::query) fn properties(&self, element: NodeId) -> Vec<(Term, Property)> {
        let mut properties = Vec::new();
        if let Some(encoding) = self.tree.encoding.filter(|_| element == NodeId::ROOT) {
            properties.push((ENCODING, Property::Word(encoding.name())));
        }
        if let Some([start, end]) = self.positions(element) {
            let values = [start.line, start.column, end.line, end.column];
            properties.extend(POSITIONS.into_iter().zip(values.map(Property::Number)));
        }
        if self.index.is_missing(element) {
            properties.push((MISSING, Property::True));
        }
        if let NodeName::Skipped(kind) = self.index.name(element)
            && let Some(kind) = kind.skip_name()
        {
            properties.push((KIND, Property::Word(kind)));
        }
        properties
    }

    fn positions(&self, element: NodeId) -> Option<[Position; 2]> {
        let (lines, span) = (self.lines.as_ref()?, self.index.span(element));
        Some([span.start, span.end].map(|offset| lines.position(&self.tree.text, offset)))
    }

    fn unwritable(&self) -> &Unwritable<'t> {
        self.unwritable
            .get_or_init(|| Unwritable::new(&self.tree.text, self.index))
    }

    fn string_value(&self, span: Range<usize>) -> &str {
        let text = self.unwritable().text(span.clone());
        if text.len() < span.len() {
            self.has_dropped_bytes.set(true);
        }
        text
    }

    fn resident(&self, spot: Spot) -> Resident {
        let Some(row) = ((spot.0 >> 32) as u32).checked_sub(1) else {
            return Resident::Root;
        };
        let (level, leaf) = (spot.0 as u32, self.index.innermost(row));
        match level.checked_sub(leaf.level + 1) {
            None => Resident::Element(NodeId { row, level }),
            Some(offset) => Resident::Piece(leaf, self.index.span(leaf).start + offset as usize),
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
        match self.resident(spot) {
            Resident::Root => NodeKind::Root,
            Resident::Element(_) => NodeKind::Element,
            Resident::Piece(_, offset) if self.unwritable().contains(offset) => {
                NodeKind::Instruction
            }
            Resident::Piece(..) => NodeKind::Text,
        }
    }

    fn name(&self, spot: Spot) -> Name<'_> {
        match self.resident(spot) {
            Resident::Element(element) => self.element_name(self.index.name(element)),
            Resident::Piece(_, offset) if self.unwritable().contains(offset) => Name {
                local: BYTE_INSTRUCTION,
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
        self.string_value(span).into()
    }

    fn attributes(&self, spot: Spot) -> Vec<(Name<'_>, Cow<'_, str>)> {
        let Resident::Element(element) = self.resident(spot) else {
            return Vec::new();
        };
        let properties = self.properties(element).into_iter();
        properties
            .map(|(term, value)| (term.name, value.to_string().into()))
            .collect()
    }

    fn bindings(&self, spot: Spot) -> &[Binding] {
        match self.resident(spot) {
            Resident::Element(_) => &self.bindings,
            _ => &[],
        }
    }

    fn parent(&self, spot: Spot) -> Option<Spot> {
        match self.resident(spot) {
            Resident::Root => None,
            Resident::Element(element) => {
                Some(self.index.parent(element).map_or(Spot::ROOT, Spot::from))
            }
            Resident::Piece(leaf, _) => Some(leaf.into()),
        }
    }

    fn previous_sibling(&self, spot: Spot) -> Option<Spot> {
        match self.resident(spot) {
            Resident::Root => None,
            Resident::Element(element) => self.index.previous_sibling(element).map(Spot::from),
            Resident::Piece(leaf, offset) => {
                let span = self.index.span(leaf);
                (offset > span.start)
                    .then(|| self.piece_at(leaf, self.unwritable().piece(span, offset - 1).start))
            }
        }
    }

    fn next(&self, spot: Spot) -> Spot {
        match self.resident(spot) {
            Resident::Root => NodeId::ROOT.into(),
            Resident::Element(element) => match self.index.first_child(element) {
                Some(child) => child.into(),
                None => self.piece_at(element, self.index.span(element).start),
            },
            Resident::Piece(..) => self.after(spot),
        }
    }

    fn after(&self, spot: Spot) -> Spot {
        match self.resident(spot) {
            Resident::Root => self.index.after(NodeId::ROOT).into(),
            Resident::Element(element) => self.index.after(element).into(),
            Resident::Piece(leaf, _) => self.piece_at(leaf, self.span(spot.into()).end),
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
        let (Shape::Full, Resident::Element(element)) = (self.tree.shape, self.resident(spot))
        else {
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

    fn as_source(&self) -> Option<&dyn SourceDocument> {
        self.facts.map(|_| self as _)
    }
}

impl SourceDocument for TreeDocument<'_> {
    fn file(&self) -> &str {
        self.facts.map_or("", |facts| facts.name)
    }

    fn position(&self, node: XPathNode) -> Position {
        let start = self.span(node).start;
        (self.facts).map_or(Position::START, |facts| {
            facts.lines.position(&self.tree.text, start)
        })
    }

    fn hole(&self, hole: &Step) -> Vec<XPathNode> {
        self.code_at(&hole.span)
            .map_or(Vec::new(), |code| self.nodes_of_hole(code, hole))
    }

    fn is_like(
        &self,
        node: XPathNode,
        pattern: &Pattern,
        outer: Option<&Cut>,
    ) -> Result<bool, Diagnostic> {
        let is_syntax = node.has_source() && self.name(node.spot).uri == SYNTAX_NAMESPACE;
        let (span, outer) = (
            self.span(node),
            outer.and_then(|cut| Some((cut, self.code_at(&cut.span)?))),
        );
        match self.code_at(&span).filter(|_| is_syntax) {
            Some(code) => fits(code, pattern, &code.grouping.tokens(span), outer),
            None => Ok(false),
        }
    }

    fn children_of_part(&self, number: u32) -> Vec<Spot> {
        self.parts.borrow().children(number, self.index)
    }

    fn text_of_part(&self, part: XPathNode) -> &str {
        self.string_value(self.span(part))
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
