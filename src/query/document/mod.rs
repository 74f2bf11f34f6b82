//! XPath's data model, over a parse tree or over an XML document that was read.

mod editable;
mod flattened;
mod parse_tree;
mod parts;
mod read;
mod unwritable;

use std::borrow::Cow;
use std::iter::successors;

pub(crate) use editable::Editable;
pub(super) use editable::{MAX_ATTRIBUTES, name_id};
pub(crate) use flattened::Flattened;
pub(super) use parse_tree::Property;
pub(crate) use parse_tree::{SourceFacts, TreeDocument};
use yaxx_text::diagnostic::{Diagnostic, Position};

use super::pattern::{Cut, Pattern, Step};

use crate::xml::format::{NAMESPACES, Name, XML_NAMESPACE};

/// A tree whose nodes are numbered in document order, so that a subtree is a range.
pub(crate) trait Document {
    /// About how many bytes its source has. Limits on work grow with this.
    fn size(&self) -> usize;
    fn kind(&self, spot: Spot) -> NodeKind;
    /// Empty unless the node is an element or an instruction.
    fn name(&self, spot: Spot) -> Name<'_>;
    /// XPath's string value.
    fn text(&self, spot: Spot) -> Cow<'_, str>;
    fn attributes(&self, spot: Spot) -> Vec<(Name<'_>, Cow<'_, str>)>;
    fn attribute(&self, spot: Spot, index: usize) -> (Name<'_>, Cow<'_, str>) {
        self.attributes(spot).swap_remove(index)
    }
    /// The prefixes in scope at an element, `xml` first.
    fn bindings(&self, spot: Spot) -> &[Binding];
    fn parent(&self, spot: Spot) -> Option<Spot>;
    fn previous_sibling(&self, spot: Spot) -> Option<Spot>;
    /// The next spot in document order. Past the last node, it is only good for comparing.
    fn next(&self, spot: Spot) -> Spot;
    /// The first spot past the node and its descendants, as with `next`.
    fn after(&self, spot: Spot) -> Spot;
    /// The elements with a wanted name, in document order.
    fn elements(&self, is_wanted: &dyn Fn(Name) -> bool) -> Vec<Spot>;
    /// Whether the node holds only some of a list's items, as the flat shape would merge it with another.
    fn is_nested_list(&self, _spot: Spot) -> bool {
        false
    }
    /// The rest is only for a tree that was parsed from source.
    fn as_source(&self) -> Option<&dyn SourceDocument> {
        None
    }
}

/// What a parse tree can tell, and a document that was read cannot.
pub(crate) trait SourceDocument {
    fn file(&self) -> &str;
    fn position(&self, node: XPathNode) -> Position;
    fn hole(&self, hole: &Step) -> Vec<XPathNode>;
    /// Holes that `outer` has must be the same again.
    fn is_like(
        &self,
        node: XPathNode,
        pattern: &Pattern,
        outer: Option<&Cut>,
    ) -> Result<bool, Diagnostic>;
    fn children_of_part(&self, number: u32) -> Vec<Spot>;
    fn text_of_part(&self, part: XPathNode) -> &str;
}

/// Any node but an attribute or a namespace. The numbers need not be consecutive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Spot(u64);

/// Any node. They compare in document order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct XPathNode {
    pub(super) spot: Spot,
    pub(super) facet: Facet,
}

/// What lies at a spot: the node itself, or one that hangs on that element, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Facet {
    Itself,
    Namespace(u32),
    Attribute(u32),
    /// Only some of the element's content; see `parts`.
    Part(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum NodeKind {
    Root,
    Element,
    Text,
    Comment,
    Instruction,
}

/// The default namespace has the empty prefix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Binding {
    pub prefix: String,
    pub uri: String,
}

#[derive(Clone, Copy)]
pub(super) enum Visit {
    Enter(Spot),
    /// Only elements are left.
    Leave(Spot),
}

impl Spot {
    pub const ROOT: Self = Self(0);
}

impl XPathNode {
    /// An attribute and a namespace have none.
    pub fn has_source(self) -> bool {
        matches!(self.facet, Facet::Itself | Facet::Part(_))
    }
}

impl From<Spot> for XPathNode {
    fn from(spot: Spot) -> Self {
        let facet = Facet::Itself;
        Self { spot, facet }
    }
}

impl Binding {
    pub fn new(prefix: &str, uri: &str) -> Self {
        Self {
            prefix: prefix.to_owned(),
            uri: uri.to_owned(),
        }
    }

    /// Those of a document as yaxx writes it.
    pub fn standard() -> Vec<Self> {
        let all = [("xml", XML_NAMESPACE)].into_iter().chain(NAMESPACES);
        all.map(|(prefix, uri)| Self::new(prefix, uri)).collect()
    }
}

impl dyn Document + '_ {
    pub(super) fn node_name(&self, node: XPathNode) -> Name<'_> {
        match node.facet {
            Facet::Itself | Facet::Part(_) => self.name(node.spot),
            Facet::Attribute(index) => self.attribute(node.spot, index as usize).0,
            Facet::Namespace(index) => Name {
                local: &self.bindings(node.spot)[index as usize].prefix,
                uri: "",
            },
        }
    }

    /// An attribute's or a namespace's parent is its element.
    pub(super) fn node_parent(&self, node: XPathNode) -> Option<Spot> {
        match node.facet {
            Facet::Itself => self.parent(node.spot),
            _ => Some(node.spot),
        }
    }

    pub fn node_text(&self, node: XPathNode) -> Cow<'_, str> {
        match node.facet {
            Facet::Itself => self.text(node.spot),
            Facet::Part(_) => (self.as_source().map_or("", |it| it.text_of_part(node))).into(),
            Facet::Attribute(index) => self.attribute(node.spot, index as usize).1,
            Facet::Namespace(index) => Cow::from(&self.bindings(node.spot)[index as usize].uri),
        }
    }

    /// None unless the node is a part.
    pub(super) fn children_of_part(&self, node: XPathNode) -> Vec<Spot> {
        match (node.facet, self.as_source()) {
            (Facet::Part(number), Some(source)) => source.children_of_part(number),
            _ => Vec::new(),
        }
    }

    /// As XPath's `name()` gives it.
    pub fn qualified_name(&self, node: XPathNode) -> String {
        let name = self.node_name(node);
        match self.prefix(node.spot, name, node.has_source()) {
            "" => name.local.to_owned(),
            prefix => format!("{prefix}:{}", name.local),
        }
    }

    /// The prefix with which a name is written at an element. Attributes cannot use the default namespace.
    pub(super) fn prefix(&self, spot: Spot, name: Name, may_be_default: bool) -> &str {
        let mut bindings = self.bindings(spot).iter().rev();
        bindings
            .find(|binding| {
                binding.uri == name.uri && (may_be_default || !binding.prefix.is_empty())
            })
            .map_or("", |binding| &binding.prefix)
    }

    /// `top` and its descendants.
    pub(super) fn subtree(&self, top: Spot) -> impl Iterator<Item = Spot> + '_ {
        let end = self.after(top);
        successors(Some(top), move |&spot| {
            Some(self.next(spot)).filter(|&next| next < end)
        })
    }

    pub(super) fn walk(&self, top: Spot) -> impl Iterator<Item = Visit> + '_ {
        let mut spots = self.subtree(top).peekable();
        let mut open = Vec::new();
        std::iter::from_fn(move || {
            let next = spots.peek().copied();
            let has_ended =
                |element: &mut Spot| next.is_none_or(|next| next >= self.after(*element));
            if let Some(element) = open.pop_if(has_ended) {
                return Some(Visit::Leave(element));
            }
            let spot = spots.next()?;
            if self.kind(spot) == NodeKind::Element {
                open.push(spot);
            }
            Some(Visit::Enter(spot))
        })
    }
}
