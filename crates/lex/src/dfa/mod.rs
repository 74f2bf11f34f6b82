//! The scanner's DFA, packed into one table for speed.
//!
//! A state is the offset of its transitions in the table. Three facts precede them:
//!
//! ```text
//!                         state
//!                           v
//! ... | exits | kind | rule | class 0 | class 1 | ... | exits | kind | rule | ...
//! ```

mod subsets;

use memchr::{memchr, memchr2, memchr3};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
pub(super) use subsets::Graph;
use yaxx_text::source::Kind;

/// No transition, from a state whose match is a plain lexeme.
pub(super) const RESTART: u32 = 0;
/// No transition, from any other state.
pub(super) const STOP: u32 = 1;

// How far each fact stands before the transitions.
const RULE: usize = 1;
const KIND: usize = 2;
const EXITS: usize = 3;
const FACTS: usize = 3;

const ROW_PADDING: usize = 256;

const NO_RULE: u32 = u32::MAX;

/// A state that loops on this many bytes is likely inside a string or a comment.
const WIDE_LOOP: usize = 128;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Dfa {
    /// Each byte's column.
    classes: Vec<u8>,
    row_length: usize,
    #[serde(with = "yaxx_text::words")]
    table: Vec<u32>,
    starts: Vec<u32>,
    /// States with a wide loop come last, from this one on.
    first_wide: u32,
    /// Every rule that matches in each state, the winner first, state after state.
    accepted: Vec<u32>,
    /// Where each state's rules start in `accepted`, and where the last one's end.
    accepted_bounds: Vec<u32>,
}

/// The parts of a [`Dfa`] that a loop over bytes wants in registers.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    classes: &'a [u8; 256],
    cells: &'a [u32],
    first_wide: u32,
}

impl Dfa {
    /// `plain_kind` gives a state's lexeme if a match that ends there needs no more work.
    pub fn pack(graph: &Graph, plain_kind: impl Fn(usize) -> Option<Kind>) -> Self {
        let (classes, columns) = merge_classes(graph);
        let row_length = FACTS + columns.len();
        let state_count = graph.accepted.len();
        let exits: Vec<_> = (0..state_count)
            .map(|state| wide_exits(graph, state))
            .collect();
        let mut order: Vec<usize> = (0..state_count).collect();
        order.sort_by_key(|&state| exits[state].is_some());
        let offset_of_row = |row: usize| (row * row_length + FACTS) as u32;
        let mut offsets = vec![0; state_count];
        for (row, &state) in order.iter().enumerate() {
            offsets[state] = offset_of_row(row);
        }

        let mut table = Vec::with_capacity(state_count * row_length);
        let mut accepted = Vec::new();
        let mut accepted_bounds = vec![0];
        for &state in &order {
            let kind = plain_kind(state);
            let dead = if kind.is_some() { RESTART } else { STOP };
            let rules = &graph.accepted[state];
            table.extend([
                exits[state].unwrap_or(0),
                kind.map_or(0, |kind| kind.0.into()),
                rules.first().copied().unwrap_or(NO_RULE),
            ]);
            let row = graph.row(state);
            let cell = |&column: &usize| row[column].map_or(dead, |next| offsets[next as usize]);
            table.extend(columns.iter().map(cell));
            accepted.extend(rules);
            accepted_bounds.push(accepted.len() as u32);
        }
        table.resize(table.len() + ROW_PADDING, STOP);
        Self {
            classes,
            row_length,
            table,
            starts: graph
                .starts
                .iter()
                .map(|&state| offsets[state as usize])
                .collect(),
            first_wide: offset_of_row(exits.iter().filter(|exits| exits.is_none()).count()),
            accepted,
            accepted_bounds,
        }
    }

    #[inline]
    pub fn table(&self) -> Table<'_> {
        Table {
            classes: self.classes.first_chunk().expect("each byte has a class"),
            cells: &self.table,
            first_wide: self.first_wide,
        }
    }

    /// The state for the start set with this index.
    #[inline]
    pub fn start(&self, set: usize) -> u32 {
        self.starts[set]
    }

    /// The rules that match in `state`, the winner first.
    pub fn accepted(&self, state: u32) -> &[u32] {
        let row = state as usize / self.row_length;
        &self.accepted[self.accepted_bounds[row] as usize..self.accepted_bounds[row + 1] as usize]
    }
}

impl<'a> Table<'a> {
    /// A state, [`RESTART`] or [`STOP`].
    #[inline]
    pub fn next(self, state: u32, byte: u8) -> u32 {
        self.next_by_class(state, self.class(byte))
    }

    #[inline]
    pub fn class(self, byte: u8) -> u8 {
        self.classes[usize::from(byte)]
    }

    #[inline]
    pub fn next_by_class(self, state: u32, class: u8) -> u32 {
        self.cells[state as usize + usize::from(class)]
    }

    /// A state's transitions by class, and whatever follows them, so that no class needs a bounds check.
    #[inline]
    pub fn row(self, state: u32) -> &'a [u32; ROW_PADDING] {
        self.cells[state as usize..]
            .first_chunk()
            .expect("the table is padded")
    }

    /// Both in one comparison.
    #[inline]
    pub fn is_stop_or_wide(self, state: u32) -> bool {
        state.wrapping_sub(STOP + 1) >= self.first_wide - (STOP + 1)
    }

    #[inline]
    pub fn step(self, state: u32, byte: u8) -> Option<u32> {
        Some(self.next(state, byte)).filter(|&next| next > STOP)
    }

    /// The rule that wins in `state`.
    #[inline]
    pub fn rule(self, state: u32) -> Option<u32> {
        Some(self.cells[state as usize - RULE]).filter(|&rule| rule != NO_RULE)
    }

    /// For a state that [`RESTART`] leaves.
    #[inline]
    pub fn plain_kind(self, state: u32) -> Kind {
        Kind(self.cells[state as usize - KIND] as u16)
    }

    #[inline]
    pub fn is_wide(self, state: u32) -> bool {
        state >= self.first_wide
    }

    /// How many of the first bytes keep a wide state where it is.
    #[inline]
    pub fn loop_length(self, state: u32, bytes: &[u8]) -> usize {
        let exit = match self.cells[state as usize - EXITS].to_le_bytes() {
            [1, a, ..] => memchr(a, bytes),
            [2, a, b, _] => memchr2(a, b, bytes),
            [3, a, b, c] => memchr3(a, b, c, bytes),
            _ => bytes
                .iter()
                .position(|&byte| self.next(state, byte) != state),
        };
        exit.unwrap_or(bytes.len())
    }
}

/// The graph's classes are ranges, so `a` and `A` differ even where case is ignored. Gives
/// each byte's class once equal columns are merged, and for each class a column of the graph.
fn merge_classes(graph: &Graph) -> (Vec<u8>, Vec<usize>) {
    let mut transposed = vec![Vec::with_capacity(graph.accepted.len()); graph.class_count];
    for row in graph.next.chunks(graph.class_count) {
        for (column, next) in transposed.iter_mut().zip(row) {
            column.push(next.unwrap_or(u32::MAX));
        }
    }
    let mut columns = Vec::new();
    let mut by_content = FxHashMap::default();
    let mut merged = Vec::new();
    for (column, content) in transposed.iter().enumerate() {
        merged.push(*by_content.entry(content).or_insert_with(|| {
            columns.push(column);
            (columns.len() - 1) as u8
        }));
    }
    let classes = graph
        .classes
        .iter()
        .map(|&class| merged[usize::from(class)]);
    (classes.collect(), columns)
}

/// For a state with a wide loop: the number of bytes that leave it, then the first three.
fn wide_exits(graph: &Graph, state: usize) -> Option<u32> {
    let row = graph.row(state);
    let itself = Some(state as u32);
    if !row.contains(&itself) {
        return None;
    }
    let leaves = |&byte: &u8| row[usize::from(graph.classes[usize::from(byte)])] != itself;
    let exits: Vec<u8> = (0..=u8::MAX).filter(leaves).collect();
    let exit = |index: usize| exits.get(index).copied().unwrap_or(0);
    (256 - exits.len() >= WIDE_LOOP)
        .then(|| u32::from_le_bytes([exits.len() as u8, exit(0), exit(1), exit(2)]))
}
