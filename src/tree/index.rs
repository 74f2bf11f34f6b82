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

use std::iter::successors;
use std::ops::Range;

use yaxx_text::source::Kind;
use yaxx_yacc::grammar::SymbolId;

use super::{ChainId, Label, Part, Tree, Visitor};

#[derive(Clone, Debug)]
pub(crate) struct Index {
    /// The last is no node: it marks the end of the text.
    rows: Vec<Row>,
    /// Each run's part of `names`. There is a run for each chain, then for each kind of skipped text.
    runs: Vec<Range<u32>>,
    names: Vec<NodeName>,
    /// The rows whose token had to be assumed, ascending.
    missing: Vec<u32>,
}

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

#[derive(Clone, Copy, Debug)]
struct Row {
    run: u32,
    parent: u32,
    /// The first row that is not inside this one.
    after: u32,
    start: u32,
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
        let part = tree.part();
        let mut builder = Builder {
            index: Self {
                rows: Vec::with_capacity(part.entries.len() + part.lexemes.len() + 2),
                runs: Vec::new(),
                names: Vec::new(),
                missing: Vec::new(),
            },
            first_skipped_run: part.chains.count() as u32,
            part,
            open: 0,
            offset: 0,
        };
        let root = ChainId::of(part.grammar.start);
        let mut is_used = vec![false; part.chains.count()];
        is_used[root.index()] = true;
        for layer in part.layers() {
            layer
                .entries
                .iter()
                .for_each(|entry| is_used[entry.label.chain().index()] = true);
        }
        for (chain, is_used) in (0..).map(ChainId).zip(is_used) {
            // A long chain has as many shorter ones inside it, whose runs would add up to its square.
            let symbols = part.chains.symbols(chain).take_while(|_| is_used);
            let shown = symbols.filter(|&symbol| part.grammar.symbol(symbol).element.is_some());
            builder.add_run(shown.map(NodeName::Symbol));
        }
        for kind in Kind::skipped() {
            builder.add_run([NodeName::Skipped(kind)]);
        }
        builder.add_row(root.0);
        part.visit(&mut builder);
        builder.index.rows[0].after = builder.add_row(ChainId::NONE.0);
        builder.index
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
        rows_before(node.row) < rows_before(self.row(node.row).after)
    }

    /// The node's bytes of the tree's text.
    pub fn span(&self, node: NodeId) -> Range<usize> {
        let row = self.row(node.row);
        row.start as usize..self.row(row.after).start as usize
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        match node.level.checked_sub(1) {
            Some(level) => Some(NodeId { level, ..node }),
            None => (node.row > 0).then(|| self.innermost(self.row(node.row).parent)),
        }
    }

    pub fn first_child(&self, node: NodeId) -> Option<NodeId> {
        Some(self.next(node)).filter(|&next| next < self.after(node))
    }

    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        let row = self.row(node.row);
        (node.level == 0 && row.after < self.row(row.parent).after).then(|| self.after(node))
    }

    /// Climbs from the sibling's last leaf, which over all nodes takes linear time.
    pub fn previous_sibling(&self, node: NodeId) -> Option<NodeId> {
        let parent = self.row(node.row).parent;
        let before = node.row.checked_sub(1).filter(|_| node.level == 0);
        successors(before, |&row| Some(self.row(row).parent))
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
        NodeId::outermost(self.row(node.row).after)
    }

    /// The deepest node of a row: the only one that can be a leaf or have several children.
    pub fn innermost(&self, row: u32) -> NodeId {
        let level = self.runs[self.row(row).run as usize].len() as u32 - 1;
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
        (0..)
            .zip(&self.rows)
            .filter(move |(_, row)| runs[row.run as usize])
            .flat_map(|(row, &Row { run, .. })| {
                let levels = (0..).zip(self.runs[run as usize].clone());
                levels.map(move |(level, name)| (NodeId { row, level }, name))
            })
            .filter_map(move |(node, name)| wanted[name as usize].then_some(node))
    }

    fn row(&self, row: u32) -> Row {
        self.rows[row as usize]
    }

    fn levels(&self, row: u32) -> &[NodeName] {
        let run = &self.runs[self.row(row).run as usize];
        &self.names[run.start as usize..run.end as usize]
    }
}

struct Builder<'a> {
    part: Part<'a>,
    index: Index,
    first_skipped_run: u32,
    /// The innermost row that is not closed yet.
    open: u32,
    offset: u32,
}

impl Builder<'_> {
    fn add_run(&mut self, levels: impl IntoIterator<Item = NodeName>) {
        let Index { runs, names, .. } = &mut self.index;
        let start = names.len() as u32;
        names.extend(levels);
        runs.push(start..names.len() as u32);
    }

    /// The row is a leaf until it is closed.
    #[inline]
    fn add_row(&mut self, run: u32) -> u32 {
        let row = self.index.rows.len() as u32;
        self.index.rows.push(Row {
            run,
            parent: self.open,
            after: row + 1,
            start: self.offset,
        });
        row
    }

    #[inline(never)]
    fn add_inset(&mut self, row: u32, span: &Range<usize>) {
        if let Some(inset) = self.part.inset(span) {
            let around = (self.part, self.open);
            (self.part, self.open) = (inset, row);
            inset.visit(self);
            (self.part, self.open) = around;
            self.index.rows[row as usize].after = self.index.rows.len() as u32;
        }
    }

    #[inline]
    fn is_shown(&self, label: Label) -> bool {
        !self.index.runs[label.chain().index()].is_empty()
    }
}

impl Visitor for Builder<'_> {
    #[inline]
    fn open(&mut self, label: Label, _: usize) {
        if self.is_shown(label) {
            self.open = self.add_row(label.chain().0);
            if label.is_missing() {
                self.index.missing.push(self.open);
            }
        }
    }

    #[inline]
    fn text(&mut self, span: Range<usize>) {
        self.offset = span.end as u32;
    }

    #[inline]
    fn close(&mut self, label: Label) {
        if self.is_shown(label) {
            let after = self.index.rows.len() as u32;
            let row = &mut self.index.rows[self.open as usize];
            row.after = after;
            self.open = row.parent;
        }
    }

    #[inline]
    fn skipped(&mut self, kind: Kind, span: Range<usize>) {
        let row = self.add_row(self.first_skipped_run + u32::from(kind.0 - Kind::SPACE.0));
        if kind.may_hold_code() {
            self.add_inset(row, &span);
        }
        self.text(span);
    }
}
