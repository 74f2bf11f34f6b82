//! The nodes that stand for some tokens, in a tree of any shape.
//!
//! A pattern works on the full derivation, where `p - q` is a node within `p - q - r`. The flat shape
//! has merged the two, and no shape has a node for the last two of three statements. For such tokens
//! an XPath gets a *part*: a node that is named like the element around them, and has only them.

use std::iter::successors;
use std::ops::Range;

use super::{Facet, Spot, TreeDocument, XPathNode};
use crate::query::pattern::{Code, Step};
use crate::tree::{NodeId, NodeName, Tokens};

/// See the module.
#[derive(Clone)]
pub(crate) struct Part {
    /// There is at least one.
    pub children: Vec<Spot>,
    pub span: Range<usize>,
}

impl TreeDocument<'_> {
    /// The elements that hold these tokens and no others, the innermost first; or else a part.
    pub(in crate::query) fn nodes_of(&self, code: &Code, tokens: &Tokens) -> Vec<XPathNode> {
        let (index, span) = (self.index, code.grouping.span(tokens.clone()));
        let room = code.gap(tokens.start).start..code.gap(tokens.end).end;
        let is_inside = |&node: &NodeId| {
            room.start <= index.span(node).start && index.span(node).end <= room.end
        };
        let is_all = |&node: &NodeId| index.span(node).end >= span.end;
        let outward = |node| successors(Some(node), |&node| index.parent(node));
        let inside: Vec<_> = outward(index.leaf_at(span.start))
            .take_while(|it| is_inside(it) && matches!(index.name(*it), NodeName::Symbol(_)))
            .collect();
        let Some(&first) = inside.last().filter(|it| !is_all(it)) else {
            return inside
                .into_iter()
                .filter(is_all)
                .map(|it| Spot::from(it).into())
                .collect();
        };
        let next = |child: &NodeId| {
            let next = Some(index.after(*child)).filter(|_| !is_all(child));
            successors(next, |&node| index.first_child(node)).find(is_inside)
        };
        let children = successors(Some(first), next).map(Spot::from).collect();
        let spot = outward(first).find(is_all).unwrap_or(NodeId::ROOT).into();
        let mut parts = self.parts.borrow_mut();
        let number = *self
            .part_numbers
            .borrow_mut()
            .entry(span.clone())
            .or_insert_with(|| {
                parts.push(Part {
                    children,
                    span: span.clone(),
                });
                parts.len() as u32 - 1
            });
        vec![XPathNode {
            spot,
            facet: Facet::Part(number),
        }]
    }

    /// A hole as a variable. For one subtree it has every level, so that `$A/self::name` works for
    /// each of them. For a `$$$` it has one node for each item, so that they can be counted.
    pub(super) fn nodes_of_hole(&self, code: &Code, hole: &Step) -> Vec<XPathNode> {
        if hole.hole.as_ref().is_some_and(|it| !it.is_many) {
            return self.nodes_of(code, &hole.tokens);
        }
        let items = code.items(&hole.tokens);
        items
            .iter()
            .filter_map(|item| self.nodes_of(code, item).pop())
            .collect()
    }
}
