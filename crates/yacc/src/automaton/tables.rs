//! What a parser keeps of an automaton: a few flat arrays with constant-time lookups.
//!
//! A state's row, one cell for each symbol, is cut into blocks. Most blocks are empty or recur in
//! other states, so each is stored once, and a row is only a list of where its blocks are:
//!
//! ```text
//! heads[state].row ──► rows[row + symbol / BLOCK] ──► cells[block + symbol % BLOCK]
//! ```

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::conflicts::Verdict;
use super::{Automaton, State, StateId, bits};
use crate::grammar::{DefaultReductions, Grammar, RuleId, SymbolId};

/// Cells in a block: one cache line.
const BLOCK: usize = 16;

/// A cell holds its kind in the low bits, and above them a state or a rule.
const KIND_BITS: u32 = 2;
const KIND_MASK: u32 = (1 << KIND_BITS) - 1;
const SHIFT: u32 = 1;
const REDUCE: u32 = 2;
const ACCEPT: u32 = 3;
/// Stands for the state's default action.
const VACANT: u32 = 0;
const ERROR: u32 = 1 << KIND_BITS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Shift(StateId),
    Reduce(RuleId),
    Accept,
    Error,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tables {
    heads: Vec<Head>,
    #[serde(with = "yaxx_text::words")]
    rows: Vec<u32>,
    #[serde(with = "yaxx_text::words")]
    cells: Vec<u32>,
    /// Where each state's part of `kernel_items` starts, and where the last one's ends.
    kernel_starts: Vec<u32>,
    /// A rule and a dot.
    kernel_items: Vec<[u32; 2]>,
    /// Likewise for `rival_tokens` and `rival_rules`, which run in parallel.
    rival_starts: Vec<u32>,
    rival_tokens: Vec<SymbolId>,
    rival_rules: Vec<RuleId>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Head {
    row: u32,
    /// The cell that replaces vacant ones.
    default: u32,
    /// Whether there is anything but the default to do.
    needs_token: bool,
}

impl Tables {
    /// With default reductions applied.
    #[inline]
    pub fn action(&self, state: StateId, token: SymbolId) -> Action {
        let head = self.heads[state.index()];
        let cell = self.cell(head, token);
        decode(if cell == VACANT { head.default } else { cell })
    }

    /// The state after a non-terminal that `state` can be followed by.
    #[inline]
    pub fn goto(&self, state: StateId, symbol: SymbolId) -> StateId {
        StateId(self.cell(self.heads[state.index()], symbol) >> KIND_BITS)
    }

    /// The rule that Bison's parser reduces here without reading a token.
    #[inline]
    pub fn only_reduction(&self, state: StateId) -> Option<RuleId> {
        let head = self.heads[state.index()];
        (!head.needs_token).then_some(RuleId(head.default >> KIND_BITS))
    }

    /// The [`Self::only_reduction`] of each state that has one.
    pub fn only_reductions(&self) -> impl Iterator<Item = RuleId> {
        (0..self.heads.len() as u32).filter_map(|state| self.only_reduction(StateId(state)))
    }

    /// In a GLR grammar, the reductions that lost a conflict to [`Self::action`], in order.
    #[inline]
    pub fn rivals(&self, state: StateId, token: SymbolId) -> &[RuleId] {
        let range = part(&self.rival_starts, state);
        let tokens = &self.rival_tokens[range.clone()];
        let from = tokens.partition_point(|&other| other < token);
        let to = tokens.partition_point(|&other| other <= token);
        &self.rival_rules[range][from..to]
    }

    /// The kernel items, as a rule and the position of its dot.
    pub fn kernel(&self, state: StateId) -> impl Iterator<Item = (RuleId, usize)> {
        let items = self.kernel_items[part(&self.kernel_starts, state)].iter();
        items.map(|&[rule, dot]| (RuleId(rule), dot as usize))
    }

    #[inline]
    fn cell(&self, head: Head, symbol: SymbolId) -> u32 {
        let block = self.rows[head.row as usize + symbol.index() / BLOCK];
        self.cells[block as usize + symbol.index() % BLOCK]
    }
}

#[inline]
fn part(starts: &[u32], state: StateId) -> std::ops::Range<usize> {
    starts[state.index()] as usize..starts[state.index() + 1] as usize
}

#[inline]
fn decode(cell: u32) -> Action {
    match cell & KIND_MASK {
        SHIFT => Action::Shift(StateId(cell >> KIND_BITS)),
        REDUCE => Action::Reduce(RuleId(cell >> KIND_BITS)),
        ACCEPT => Action::Accept,
        _ => Action::Error,
    }
}

fn encode(action: Action) -> u32 {
    match action {
        Action::Shift(state) => state.0 << KIND_BITS | SHIFT,
        Action::Reduce(rule) => rule.0 << KIND_BITS | REDUCE,
        Action::Accept => ACCEPT,
        Action::Error => ERROR,
    }
}

impl Automaton {
    pub fn tables(&self, grammar: &Grammar) -> Tables {
        let mut packer = Packer::default();
        let mut row = vec![VACANT; grammar.symbols.len().next_multiple_of(BLOCK)];
        let empty_row = packer.add_row(&row);
        let mut tables = Tables {
            kernel_starts: vec![0],
            rival_starts: vec![0],
            ..Tables::default()
        };
        for state in std::iter::once(self.entry(grammar)).chain(&self.states[1..]) {
            let default = state.default_reduction(grammar);
            let mut head = Head {
                row: empty_row,
                default: encode(default.map_or(Action::Error, Action::Reduce)),
                needs_token: default.is_none(),
            };
            if !state.transitions.is_empty() || !state.is_consistent() {
                self.fill_row(grammar, state, default, &mut row);
                head.needs_token |= row[..grammar.terminal_count]
                    .iter()
                    .any(|&cell| cell != VACANT);
                head.needs_token |= grammar.is_glr && !state.conflicts.is_empty();
                head.row = packer.add_row(&row);
            }
            tables.heads.push(head);
            tables.add_kernel(state);
            tables.add_rivals(grammar, state);
        }
        Tables {
            rows: packer.rows,
            cells: packer.cells,
            ..tables
        }
    }

    /// Where parsing begins: with several start symbols, past the token that selects the first.
    fn entry(&self, grammar: &Grammar) -> &State {
        let first = &self.states[StateId::START.index()];
        match grammar.rules[0].rhs[..] {
            [selector, _, _] => first
                .target(selector)
                .map_or(first, |id| &self.states[id.index()]),
            _ => first,
        }
    }

    /// Later writes win: an earlier rule over a later one, a shift over both, `%nonassoc` over all.
    fn fill_row(&self, grammar: &Grammar, state: &State, default: Option<RuleId>, row: &mut [u32]) {
        row.fill(VACANT);
        for reduction in state.reductions.iter().rev() {
            let is_default = default == Some(reduction.rule);
            let cell = if is_default {
                VACANT
            } else {
                encode(Action::Reduce(reduction.rule))
            };
            if let Some(lookaheads) = &reduction.lookaheads {
                lookaheads
                    .iter()
                    .for_each(|token| row[token.index()] = cell);
            }
        }
        for step in &state.transitions {
            row[step.symbol.index()] = encode(Action::Shift(step.target));
        }
        if let Some(after_end) = state.target(SymbolId::END)
            && grammar
                .rule(self.states[after_end.index()].kernel[0].rule)
                .lhs
                == grammar.accept()
        {
            row[SymbolId::END.index()] = encode(Action::Accept);
        }
        for token in state.forbidden_tokens() {
            row[token.index()] = encode(Action::Error);
        }
    }
}

impl State {
    /// The rule to reduce on a token that has no action: the one that most tokens reduce.
    pub fn default_reduction(&self, grammar: &Grammar) -> Option<RuleId> {
        if self.is_consistent() {
            return self.reductions.first().map(|only| only.rule);
        }
        // A state that can shift `error` must notice the error itself.
        if grammar.lr.default_reductions != DefaultReductions::Most
            || self.target(SymbolId::ERROR).is_some()
        {
            return None;
        }
        let mut taken = bits::empty(grammar.terminal_count);
        let shifted = self.shifts(grammar).iter().map(|shift| shift.symbol);
        for token in shifted.chain(self.forbidden_tokens()) {
            bits::insert(&mut taken, token.index());
        }
        let (mut best, mut most) = (None, 0);
        for (rule, lookaheads) in self.lookaheads() {
            let words = lookaheads.0.iter().zip(&taken);
            let count: u32 = words
                .map(|(word, taken)| (word & !taken).count_ones())
                .sum();
            bits::unite(&mut taken, &lookaheads.0);
            if count > most {
                (best, most) = (Some(rule), count);
            }
        }
        best
    }

    /// The tokens that `%nonassoc` makes an error here.
    pub fn forbidden_tokens(&self) -> impl Iterator<Item = SymbolId> {
        let errors = self
            .resolutions
            .iter()
            .filter(|settled| settled.verdict == Verdict::Error);
        errors.map(|settled| settled.token)
    }
}

impl Tables {
    fn add_kernel(&mut self, state: &State) {
        self.kernel_items
            .extend(state.kernel.iter().map(|item| [item.rule.0, item.dot]));
        self.kernel_starts.push(self.kernel_items.len() as u32);
    }

    fn add_rivals(&mut self, grammar: &Grammar, state: &State) {
        let forbidden: FxHashSet<_> = state.forbidden_tokens().collect();
        for conflict in state.conflicts.iter().filter(|_| grammar.is_glr) {
            let winners = usize::from(!conflict.has_shift && !forbidden.contains(&conflict.token));
            self.rival_rules.extend(&conflict.rules[winners..]);
            self.rival_tokens
                .resize(self.rival_rules.len(), conflict.token);
        }
        self.rival_starts.push(self.rival_rules.len() as u32);
    }
}

/// Stores each distinct block, and each distinct row, once.
#[derive(Default)]
struct Packer {
    rows: Vec<u32>,
    cells: Vec<u32>,
    known_rows: FxHashMap<Vec<u32>, u32>,
    known_blocks: FxHashMap<[u32; BLOCK], u32>,
}

impl Packer {
    fn add_row(&mut self, row: &[u32]) -> u32 {
        let (blocks, _) = row.as_chunks();
        let blocks = blocks.iter().map(|block| self.add_block(block)).collect();
        *self
            .known_rows
            .entry(blocks)
            .or_insert_with_key(|blocks| append(&mut self.rows, blocks))
    }

    fn add_block(&mut self, block: &[u32; BLOCK]) -> u32 {
        *self
            .known_blocks
            .entry(*block)
            .or_insert_with(|| append(&mut self.cells, block))
    }
}

/// Returns where `values` start in `store`.
fn append(store: &mut Vec<u32>, values: &[u32]) -> u32 {
    store.extend_from_slice(values);
    (store.len() - values.len()) as u32
}
