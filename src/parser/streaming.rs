//! Streaming: handing over the finished items of a top-level list while the parse goes on.
//!
//! A tree is written from the top down but built from the bottom up, so in general nothing can
//! be written before the end, and memory grows with the input. Most large files are one long
//! list, though. In the flat shape the list's items are simply children of the root, so those
//! that are finished can be written and forgotten. With `file: %empty | file row`:
//!
//! ```text
//! stack    file                                     field ','
//! log      row 1 … row 9000   row 9001 … row 9500   field ','
//!          └─ the prefix ─┘
//! ```
//!
//! The list is left-recursive, so its first rows are a `file` too: one subtree, at the start of
//! the log. That prefix goes to the sink, and one empty `file` leaf takes its place. The last
//! rows are kept, because `may-be` and recovery may yet go back over them.
//!
//! This module only decides when and where to cut; the machine's `discard_prefix` does it.
//! Positions outside the log are absolute, so the strategies never notice.

use yaxx_yacc::automaton::StateId;
use yaxx_yacc::grammar::{RuleId, SymbolId};

use super::definition::Parser;
use super::machine::{Machine, Prefix};
use crate::tree::{ListSide, Part, list_sides};

/// A part is handed over when the log has this many entries, or the text this many bytes.
const PART_ENTRIES: u32 = 1 << 16;
const PART_BYTES: usize = 1 << 20;
/// The entries that are kept back, so that the parser can still go over them again.
const KEPT_ENTRIES: u32 = 1 << 13;

/// Takes the parts of a flat tree in order, and says whether it can take more.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&Part) -> bool;

pub(super) struct Stream<'a> {
    sink: Sink<'a>,
    /// The list, and the state that it leads to from the bottom of the stack.
    list: SymbolId,
    state: StateId,
    /// How long the log must be before it is worth looking for a prefix again.
    next_try: u32,
}

impl<'a> Stream<'a> {
    /// `None` if the grammar has no list that can be streamed.
    pub fn new(parser: &Parser, sink: Sink<'a>) -> Option<Self> {
        let (list, state) = top_list(parser)?;
        Some(Self {
            sink,
            list,
            state,
            next_try: 0,
        })
    }

    /// The prefix to hand over, if one is due.
    pub fn plan(&mut self, machine: &Machine) -> Option<Prefix> {
        let length = machine.stack().log_length();
        let bytes = machine.tokens().start(machine.cursor());
        let is_due = length >= PART_ENTRIES || bytes >= PART_BYTES;
        if !is_due || length < self.next_try || machine.frames().get(1)?.state != self.state {
            return None;
        }
        self.next_try = length + KEPT_ENTRIES;
        machine.stack().prefix(self.list, KEPT_ENTRIES)
    }

    /// Whether the sink has taken the part, and can take more.
    pub fn write(&mut self, part: &Part) -> bool {
        self.next_try = 0;
        (self.sink)(part)
    }
}

/// A left-recursive list that, once at the bottom of the stack, is sure to be the root or its first child.
fn top_list(parser: &Parser) -> Option<(SymbolId, StateId)> {
    let Parser {
        grammar, tables, ..
    } = parser;
    let sides = list_sides(grammar);
    let root = grammar.start;
    let only_begins = |symbol, parents: [SymbolId; 2]| {
        let mut items = tables.kernel(tables.goto(StateId::START, symbol));
        items.all(|(rule, _)| rule == RuleId(0) || parents.contains(&grammar.rule(rule).lhs))
    };
    let root_rules = grammar.rules.iter().filter(|rule| rule.lhs == root);
    let mut lists =
        std::iter::once(root).chain(root_rules.filter_map(|rule| rule.rhs.first().copied()));
    let list = lists.find(|&list| {
        sides[list.index()] == Some(ListSide::Left)
            && only_begins(list, [list, root])
            && only_begins(root, [list, list])
    })?;
    let stays_root = list == root || tables.kernel(tables.goto(StateId::START, root)).count() == 1;
    stays_root.then(|| (list, tables.goto(StateId::START, list)))
}
