//! A tree that can be walked in any direction: its nodes in document order, in one vector.
//!
//! A chain stays one row, so a node is a row and a level in that row's chain:
//!
//! ```text
//!  sum(sum(NUM) ' ' '+' NUM)    row      0     1         2       3     4
//!                               levels   sum   sum,NUM   space   '+'   NUM
//!                               parent         0         0       0     0
//!                               after    5     2         3       4     5
//! ```
//!
//! No text lies outside the leaves, so a row's text ends where that of the row after it starts.
//! `parent` and `after` are mostly near, so a row has only their distances, and takes eight bytes.

mod build;

use std::iter::successors;
use std::ops::Range;

pub(crate) use build::IndexBuilder;
use yaxx_text::source::Kind;
use yaxx_yacc::grammar::SymbolId;

use super::Tree;

#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    /// The last is no node: it marks the end of the text.
    rows: Vec<Row>,
    /// Each run's part of `names`. There is a run for each chain and each kind of skipped text.
    runs: Vec<Range<u32>>,
    names: Vec<NodeName>,
    /// The rows whose token had to be assumed, ascending.
    missing: Vec<u32>,
    far_runs: Overflow,
    far_parents: Overflow,
    far_afters: Overflow,
}

/// The values that are too large for their rows. Each holds from its row on.
#[derive(Clone, Debug, Default)]
struct Overflow(Vec<(u32, u32)>);

/// Ids compare in document order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId {
    pub row: u32,
    /// From 0, the outermost node of the row.
    pub level: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NodeName {
    /// Always one that has an element.
    Symbol(SymbolId),
    Skipped(Kind),
}

/// A step of a walk in document order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge {
    Enter(NodeId),
    Leave(NodeId),
}

/// A field with its greatest value stands for one in an [`Overflow`].
#[derive(Clone, Copy, Debug)]
struct Row {
    start: u32,
    run: u16,
    to_parent: u8,
    /// To the first row that is not inside this one.
    to_after: u8,
}

impl Overflow {
    fn get(&self, row: u32) -> u32 {
        self.0[self.0.partition_point(|it| it.0 <= row) - 1].1
    }
}

impl NodeId {
    pub const ROOT: Self = Self::outermost(0);

    const fn outermost(row: u32) -> Self {
        Self { row, level: 0 }
    }
}

impl Index {
    /// The tree must be whole, and not the remainder of a streamed one.
    pub fn new(tree: &Tree) -> Self {
        let mut builder = IndexBuilder::default();
        builder.add(&tree.part());
        builder.finish()
    }

    pub fn name(&self, node: NodeId) -> NodeName {
        self.levels(node.row)[node.level as usize]
    }

    /// Whether the node is a token that recovery had to assume.
    pub fn is_missing(&self, node: NodeId) -> bool {
        self.missing.binary_search(&node.row).is_ok() && node == self.innermost(node.row)
    }

    /// Whether the node or a descendant is such a token.
    pub fn has_missing(&self, node: NodeId) -> bool {
        let rows_before = |row| self.missing.partition_point(|&missing| missing < row);
        rows_before(node.row) < rows_before(self.row_after(node.row))
    }

    /// The node's bytes of the tree's text.
    pub fn span(&self, node: NodeId) -> Range<usize> {
        let start = |row: u32| self.rows[row as usize].start as usize;
        start(node.row)..start(self.row_after(node.row))
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        match node.level.checked_sub(1) {
            Some(level) => Some(NodeId { level, ..node }),
            None => (node.row > 0).then(|| self.innermost(self.parent_row(node.row))),
        }
    }

    pub fn first_child(&self, node: NodeId) -> Option<NodeId> {
        Some(self.next(node)).filter(|&next| next < self.after(node))
    }

    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        let is_last = || self.row_after(node.row) == self.row_after(self.parent_row(node.row));
        (node.level == 0 && !is_last()).then(|| self.after(node))
    }

    /// Climbs from the sibling's last leaf, which over all nodes takes linear time.
    pub fn previous_sibling(&self, node: NodeId) -> Option<NodeId> {
        let parent = self.parent_row(node.row);
        let before = node.row.checked_sub(1).filter(|_| node.level == 0);
        successors(before, |&row| Some(self.parent_row(row)))
            .take_while(|&row| row != parent)
            .last()
            .map(NodeId::outermost)
    }

    /// The next id in document order. Past the last node, it is only good for comparing.
    pub fn next(&self, node: NodeId) -> NodeId {
        let level = node.level + 1;
        if node < self.innermost(node.row) {
            NodeId { level, ..node }
        } else {
            NodeId::outermost(node.row + 1)
        }
    }

    /// The first id past the node and its descendants, as with [`Self::next`].
    pub fn after(&self, node: NodeId) -> NodeId {
        NodeId::outermost(self.row_after(node.row))
    }

    /// The deepest node of a row: the only one that can be a leaf or have several children.
    pub fn innermost(&self, row: u32) -> NodeId {
        let level = self.runs[self.run(row)].len() as u32 - 1;
        NodeId { row, level }
    }

    /// Enters and leaves `top` and each of its descendants.
    pub fn walk(&self, top: NodeId) -> impl Iterator<Item = Edge> + '_ {
        successors(Some(Edge::Enter(top)), move |&edge| match edge {
            Edge::Enter(node) => Some(
                self.first_child(node)
                    .map_or(Edge::Leave(node), Edge::Enter),
            ),
            Edge::Leave(node) if node == top => None,
            Edge::Leave(node) => (self.next_sibling(node).map(Edge::Enter))
                .or_else(|| self.parent(node).map(Edge::Leave)),
        })
    }

    /// The token or the skipped text that has this byte.
    pub fn leaf_at(&self, offset: usize) -> NodeId {
        self.innermost(
            self.rows
                .partition_point(|row| row.start as usize <= offset) as u32
                - 1,
        )
    }

    /// Every node with a wanted name, in document order. Rows without one cost a single look-up.
    pub fn find(&self, is_wanted: impl Fn(NodeName) -> bool) -> impl Iterator<Item = NodeId> {
        let wanted: Vec<bool> = self.names.iter().map(|&name| is_wanted(name)).collect();
        let has_any = |run: &Range<u32>| run.clone().any(|name| wanted[name as usize]);
        let runs: Vec<bool> = self.runs.iter().map(has_any).collect();
        (0..self.rows.len() as u32)
            .filter(move |&row| runs[self.run(row)])
            .flat_map(|row| {
                let levels = (0..).zip(self.runs[self.run(row)].clone());
                levels.map(move |(level, name)| (NodeId { row, level }, name))
            })
            .filter_map(move |(node, name)| wanted[name as usize].then_some(node))
    }

    /// The bytes of each token and each piece of skipped text.
    pub fn leaf_spans(&self) -> impl Iterator<Item = Range<usize>> {
        (self.rows.array_windows()).map(|[row, next]| row.start as usize..next.start as usize)
    }

    #[inline]
    fn run(&self, row: u32) -> usize {
        match self.rows[row as usize].run {
            u16::MAX => self.far_runs.get(row) as usize,
            run => run.into(),
        }
    }

    #[inline]
    fn parent_row(&self, row: u32) -> u32 {
        match self.rows[row as usize].to_parent {
            u8::MAX => self.far_parents.get(row),
            distance => row - u32::from(distance),
        }
    }

    #[inline]
    fn row_after(&self, row: u32) -> u32 {
        match self.rows[row as usize].to_after {
            u8::MAX => self.far_afters.get(row),
            distance => row + u32::from(distance),
        }
    }

    fn levels(&self, row: u32) -> &[NodeName] {
        let run = &self.runs[self.run(row)];
        &self.names[run.start as usize..run.end as usize]
    }
}
