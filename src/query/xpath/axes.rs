//! The axes of one node. The long ones are searches in a list of all the nodes that
//! pass the test, so they cost what they find and not what they pass over.

use std::cell::OnceCell;
use std::iter::{empty, once, successors};
use std::ops::Range;
use std::rc::Rc;

use super::evaluate::Evaluator;
use super::syntax::{Axis, NodeTest};
use crate::query::document::{Document, Facet, NodeKind, Spot, XPathNode};
use crate::xml::Name;

pub(super) type Sequence<'s> = Box<dyn Iterator<Item = XPathNode> + 's>;

/// The nodes of a document that pass one test.
pub(super) struct Listing {
    spots: Vec<Spot>,
    /// From each of these spots on, the innermost of the nodes that is open.
    enclosing: OnceCell<Vec<(Spot, Option<Spot>)>>,
}

impl<'a> Evaluator<'a> {
    /// The nodes that pass the test, nearest first.
    pub(super) fn along(&self, axis: Axis, test: &'a NodeTest, from: XPathNode) -> Sequence<'_> {
        let (document, spot) = (self.document, from.spot);
        if let Facet::Part(_) = from.facet {
            return self.along_from_part(axis, test, from);
        }
        let is_attached = from.facet != Facet::Itself;
        let parent = || document.node_parent(from);
        let itself = || {
            let passes = if is_attached {
                *test == NodeTest::Any
            } else {
                passes(test, document, spot)
            };
            once(from).filter(move |_| passes)
        };
        let descendants = || {
            let end = document.after(spot);
            let start = if is_attached {
                end
            } else {
                document.next(spot)
            };
            self.listing(test).within(start..end).map(XPathNode::from)
        };
        let ancestors = || {
            self.listing(test)
                .around(parent(), document)
                .map(XPathNode::from)
        };
        match axis {
            Axis::Itself => Box::new(itself()),
            Axis::Parent => self.passing(test, parent().into_iter()),
            Axis::Ancestor => Box::new(ancestors()),
            Axis::AncestorOrSelf => Box::new(itself().chain(ancestors())),
            Axis::Descendant => Box::new(descendants()),
            Axis::DescendantOrSelf => Box::new(itself().chain(descendants())),
            Axis::Following => {
                let rest = self.start_of_following(from)..document.after(Spot::ROOT);
                Box::new(self.listing(test).within(rest).map(XPathNode::from))
            }
            Axis::Preceding => {
                let before = self.listing(test).within(Spot::ROOT..spot).rev();
                let before = before.filter(move |&other| document.after(other) <= spot);
                Box::new(before.map(XPathNode::from))
            }
            _ if is_attached => Box::new(empty()),
            Axis::Child => self.siblings(test, document.next(spot)..document.after(spot)),
            Axis::FollowingSibling => {
                let end = document.after(parent().unwrap_or(spot));
                self.siblings(test, document.after(spot)..end)
            }
            Axis::PrecedingSibling => {
                let previous = move |&spot: &Spot| document.previous_sibling(spot);
                self.passing(test, successors(previous(&spot), previous))
            }
            Axis::Attribute => self.attributes(test, spot),
            Axis::Namespace => self.namespaces(test, spot),
        }
    }

    /// A part lies within its element, and has some of that element's content as its own.
    fn along_from_part(&self, axis: Axis, test: &'a NodeTest, part: XPathNode) -> Sequence<'_> {
        let (document, children) = (self.document, self.document.children_of_part(part));
        let itself = once(part).filter(move |_| passes(test, document, part.spot));
        let from = |spot: Spot, axis| self.along(axis, test, spot.into());
        let (first, last) = (children[0], children[children.len() - 1]);
        let descendants = || {
            self.listing(test)
                .within(first..document.after(last))
                .map(XPathNode::from)
        };
        match axis {
            Axis::Itself => Box::new(itself),
            Axis::Child => self.passing(test, children.into_iter()),
            Axis::Descendant => Box::new(descendants()),
            Axis::DescendantOrSelf => Box::new(itself.chain(descendants())),
            Axis::Parent => from(part.spot, Axis::Itself),
            Axis::Ancestor => from(part.spot, Axis::AncestorOrSelf),
            Axis::AncestorOrSelf => Box::new(itself.chain(from(part.spot, Axis::AncestorOrSelf))),
            Axis::Preceding | Axis::PrecedingSibling => from(first, axis),
            Axis::Following | Axis::FollowingSibling => from(last, axis),
            Axis::Attribute | Axis::Namespace => Box::new(empty()),
        }
    }

    /// An element's children follow its attributes.
    pub(super) fn start_of_following(&self, node: XPathNode) -> Spot {
        match node.facet {
            Facet::Itself => self.document.after(node.spot),
            Facet::Part(_) => (self.document.children_of_part(node).pop())
                .map_or(node.spot, |last| self.document.after(last)),
            _ => self.document.next(node.spot),
        }
    }

    fn attributes(&self, test: &'a NodeTest, spot: Spot) -> Sequence<'a> {
        let attributes = self.document.attributes(spot);
        let names = attributes.into_iter().map(|(name, _)| Some(name));
        attached(test, spot, Facet::Attribute, names)
    }

    fn namespaces(&self, test: &'a NodeTest, spot: Spot) -> Sequence<'a> {
        let bindings = self.document.bindings(spot);
        // `xmlns=""` takes a namespace away.
        let names = bindings.iter().map(|binding| {
            (!binding.uri.is_empty()).then_some(Name {
                local: &binding.prefix,
                uri: "",
            })
        });
        attached(test, spot, Facet::Namespace, names)
    }

    fn siblings(&self, test: &'a NodeTest, range: Range<Spot>) -> Sequence<'_> {
        let document = self.document;
        let inside = move |spot: Spot| (spot < range.end).then_some(spot);
        self.passing(
            test,
            successors(inside(range.start), move |&spot| {
                inside(document.after(spot))
            }),
        )
    }

    fn passing(&self, test: &'a NodeTest, spots: impl Iterator<Item = Spot> + 'a) -> Sequence<'_> {
        let is_passing = move |&spot: &Spot| passes(test, self.document, spot);
        Box::new(spots.filter(is_passing).map(XPathNode::from))
    }

    fn listing(&self, test: &'a NodeTest) -> Rc<Listing> {
        let document = self.document;
        let list = || {
            let spots = match test {
                NodeTest::Named(pattern) => document.elements(&|name| pattern.fits(name)),
                _ => (self.passing(test, document.subtree(Spot::ROOT)))
                    .map(|node| node.spot)
                    .collect(),
            };
            let enclosing = OnceCell::new();
            Rc::new(Listing { spots, enclosing })
        };
        Rc::clone(self.listings.borrow_mut().entry(test).or_insert_with(list))
    }
}

impl Listing {
    fn within(self: Rc<Self>, range: Range<Spot>) -> impl DoubleEndedIterator<Item = Spot> {
        let index = |limit| self.spots.partition_point(|&spot| spot < limit);
        (index(range.start)..index(range.end)).map(move |index| self.spots[index])
    }

    /// Those among `spot` and its ancestors, the innermost first.
    fn around(
        self: Rc<Self>,
        spot: Option<Spot>,
        document: &dyn Document,
    ) -> impl Iterator<Item = Spot> {
        let innermost = move |spot: Option<Spot>| {
            let enclosing = self.enclosing.get_or_init(|| self.sweep(document));
            let spot = spot?;
            enclosing[..enclosing.partition_point(|&(from, _)| from <= spot)]
                .last()?
                .1
        };
        successors(innermost(spot), move |&found| {
            innermost(document.parent(found))
        })
    }

    fn sweep(&self, document: &dyn Document) -> Vec<(Spot, Option<Spot>)> {
        let (mut changes, mut open) = (Vec::new(), Vec::new());
        let end = document.after(Spot::ROOT);
        for spot in self.spots.iter().copied().chain([end]) {
            while let Some(closed) = open.pop_if(|open| document.after(*open) <= spot) {
                changes.push((document.after(closed), open.last().copied()));
            }
            open.push(spot);
            changes.push((spot, Some(spot)));
        }
        changes
    }
}

fn passes(test: &NodeTest, document: &dyn Document, spot: Spot) -> bool {
    let is = |kind| document.kind(spot) == kind;
    match test {
        NodeTest::Any => true,
        NodeTest::Kind(kind) => is(*kind),
        NodeTest::Instruction(target) => {
            is(NodeKind::Instruction) && document.name(spot).local == target
        }
        NodeTest::Named(pattern) => is(NodeKind::Element) && pattern.fits(document.name(spot)),
    }
}

/// The attributes or the namespaces of an element, given their names in order.
fn attached<'a>(
    test: &'a NodeTest,
    spot: Spot,
    facet: fn(u32) -> Facet,
    names: impl Iterator<Item = Option<Name<'a>>> + 'a,
) -> Sequence<'a> {
    let passes = move |name| match test {
        NodeTest::Named(pattern) => pattern.fits(name),
        other => *other == NodeTest::Any,
    };
    let passing = (0..)
        .zip(names)
        .filter(move |(_, name)| name.is_some_and(passes));
    Box::new(passing.map(move |(index, _)| XPathNode {
        spot,
        facet: facet(index),
    }))
}
