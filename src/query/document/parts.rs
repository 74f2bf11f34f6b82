//! The nodes that stand for some tokens, in a tree of any shape.
//!
//! A pattern works on the full derivation, where `p - q` is a node within `p - q - r`. The flat shape
//! has merged the two, and no shape has a node for the last two of three statements. For such tokens
//! an XPath gets a *part*: a node that is named like the element around them, and has only them.

use std::iter::successors;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Facet, Spot, TreeDocument, XPathNode};
use crate::query::pattern::{Code, Step};
use crate::tree::{Index, NodeId, NodeName, Tokens};

/// More elements than this that start with one token are listed only once.
const SHORT_NEST: usize = 64;

/// What a document has worked out so far. A sum of n terms has n matches of `$A + $B` that start
/// with its first token, so nothing here may cost a match as much as it is long.
#[derive(Default)]
pub(super) struct Parts {
    all: Vec<Part>,
    numbers: FxHashMap<Range<usize>, u32>,
    /// By the offset of a token, the elements that start with it, the innermost first.
    long_nests: FxHashMap<usize, Rc<[NodeId]>>,
}

struct Part {
    first_child: NodeId,
    span: Range<usize>,
    /// Where the next token starts. A child may hold trivia up to there.
    room_end: usize,
}

impl Parts {
    pub fn span(&self, number: u32) -> Range<usize> {
        self.all[number as usize].span.clone()
    }

    /// There is at least one.
    pub fn children(&self, number: u32, index: &Index) -> Vec<Spot> {
        let part = &self.all[number as usize];
        let next = |&child: &NodeId| {
            let next = Some(index.after(child)).filter(|_| index.span(child).end < part.span.end);
            successors(next, |&node| index.first_child(node))
                .find(|&node| index.span(node).end <= part.room_end)
        };
        let children = successors(Some(part.first_child), next);
        children.map(Spot::from).collect()
    }

    fn number(&mut self, part: Part) -> u32 {
        *self.numbers.entry(part.span.clone()).or_insert_with(|| {
            self.all.push(part);
            self.all.len() as u32 - 1
        })
    }

    /// `gap` is what lies between a token and the one before it.
    fn nest_after(&mut self, gap: Range<usize>, index: &Index) -> Rc<[NodeId]> {
        if let Some(nest) = self.long_nests.get(&gap.end) {
            return nest.clone();
        }
        let nest: Rc<[_]> = successors(Some(index.leaf_at(gap.end)), |&node| index.parent(node))
            .take_while(|&node| {
                gap.start <= index.span(node).start
                    && matches!(index.name(node), NodeName::Symbol(_))
            })
            .collect();
        if nest.len() > SHORT_NEST {
            self.long_nests.insert(gap.end, nest.clone());
        }
        nest
    }
}

impl TreeDocument<'_> {
    /// The elements that hold these tokens and no others, the innermost first; or else a part.
    pub(in crate::query) fn nodes_of(&self, code: &Code, tokens: &Tokens) -> Vec<XPathNode> {
        let (index, span) = (self.index, code.grouping.span(tokens.clone()));
        let (mut parts, room_end) = (self.parts.borrow_mut(), code.gap(tokens.end).end);
        let nest = parts.nest_after(code.gap(tokens.start), index);
        let inside = &nest[..nest.partition_point(|&node| index.span(node).end <= room_end)];
        let is_all = |&node: &NodeId| index.span(node).end >= span.end;
        let Some(&first_child) = inside.last().filter(|it| !is_all(it)) else {
            let whole = &inside[inside.partition_point(|it| !is_all(it))..];
            return whole.iter().map(|&it| Spot::from(it).into()).collect();
        };
        let around = successors(Some(first_child), |&node| index.parent(node)).find(is_all);
        vec![XPathNode {
            spot: around.unwrap_or(NodeId::ROOT).into(),
            facet: Facet::Part(parts.number(Part {
                first_child,
                span,
                room_end,
            })),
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
