//! The automaton read backwards, and what each symbol can start with. Most is worked out on demand.

use std::cell::OnceCell;
use std::collections::VecDeque;

use yaxx_text::steps::Steps;
use yaxx_yacc::automaton::{Automaton, Item, Items, State, StateId, bits};
use yaxx_yacc::grammar::{Grammar, RuleId, SymbolId};

/// The items and symbols that all searches in one grammar may look at. In a grammar with
/// enormous rules or states, one step of a search can take a great many.
const MAX_WORK: u64 = 400_000_000;
/// What it costs to sort an item, or to put one into a search.
const ITEM_WORK: usize = 16;
/// What it costs to word and draw a byte of an example.
const BYTE_WORK: usize = 16;

pub(super) struct Graph<'a> {
    pub grammar: &'a Grammar,
    pub items: Items<'a>,
    states: &'a [State],
    /// By state, those nearest to the start first.
    predecessors: Vec<Vec<StateId>>,
    /// By state: the fewest symbols that lead to it.
    distances: Vec<Option<u32>>,
    /// By state: its unfinished items, sorted by the symbol after the dot.
    closures: Vec<OnceCell<Vec<(SymbolId, Item)>>>,
    /// By symbol: the items that have it after the dot, and before it only what can be empty.
    openings: Vec<Vec<Item>>,
    /// By token, then by symbol: see [`Self::opening`].
    leads: Vec<OnceCell<Vec<Option<Item>>>>,
    /// By symbol, as bits: itself and all symbols that it can start with.
    corners: Vec<OnceCell<Vec<u64>>>,
    work: Steps,
}

impl<'a> Graph<'a> {
    pub fn new(grammar: &'a Grammar, automaton: &'a Automaton) -> Self {
        let states = &automaton.states[..];
        let mut predecessors = vec![Vec::new(); states.len()];
        let mut distances = vec![None; states.len()];
        distances[StateId::START.index()] = Some(0);
        let mut queue = VecDeque::from([(StateId::START, 0)]);
        while let Some((state, distance)) = queue.pop_front() {
            for step in &states[state.index()].transitions {
                predecessors[step.target.index()].push(state);
                if distances[step.target.index()].is_none() {
                    distances[step.target.index()] = Some(distance + 1);
                    queue.push_back((step.target, distance + 1));
                }
            }
        }
        let items = Items::new(grammar);
        let mut openings = vec![Vec::new(); grammar.symbols.len()];
        for rule in grammar.rule_ids() {
            for (dot, &symbol) in (0..).zip(&grammar.rule(rule).rhs) {
                openings[symbol.index()].push(Item { rule, dot });
                if !items.is_nullable(symbol) {
                    break;
                }
            }
        }
        Self {
            grammar,
            items,
            states,
            predecessors,
            distances,
            closures: vec![OnceCell::new(); states.len()],
            openings,
            leads: vec![OnceCell::new(); grammar.terminal_count],
            corners: vec![OnceCell::new(); grammar.symbols.len()],
            work: Steps::new(MAX_WORK),
        }
    }

    /// Whether all searches must end.
    pub fn is_overworked(&self) -> bool {
        self.work.is_overdrawn()
    }

    /// Whether a search that has these steps may go on.
    pub fn allows(&self, steps: &Steps) -> bool {
        steps.left() > 0 && !self.is_overworked()
    }

    /// Counts the work of wording something that names these symbols.
    pub fn count_text(&self, symbols: impl Iterator<Item = SymbolId>) {
        let bytes = symbols.map(|symbol| self.grammar.symbol(symbol).name.len() + 1);
        self.count(BYTE_WORK * bytes.sum::<usize>());
    }

    pub fn count(&self, work: usize) {
        self.work.spend(work);
    }

    pub fn predecessors(&self, state: StateId) -> &[StateId] {
        &self.predecessors[state.index()]
    }

    pub fn distance(&self, state: StateId) -> Option<u32> {
        self.distances[state.index()]
    }

    pub fn is_reachable(&self, state: StateId) -> bool {
        self.distance(state).is_some()
    }

    /// From the start state to `state`, both included.
    pub fn shortest_path(&self, state: StateId) -> Vec<StateId> {
        let nearer = |&state: &StateId| self.predecessors(state).first().copied();
        let mut path: Vec<_> = std::iter::successors(Some(state), nearer).collect();
        self.count(path.len());
        path.reverse();
        path
    }

    /// The symbols on the transitions of a path.
    pub fn symbols_along(&self, path: &[StateId]) -> Vec<SymbolId> {
        let entered_by = |state: &StateId| {
            let item = self.states[state.index()].kernel[0];
            self.grammar.rule(item.rule).rhs[item.dot as usize - 1]
        };
        path[1..].iter().map(entered_by).collect()
    }

    /// The items of `state` that have `symbol` after the dot.
    pub fn waiting_for(&self, state: StateId, symbol: SymbolId) -> impl Iterator<Item = Item> {
        let closure = self.closures[state.index()].get_or_init(|| {
            let mut items = Vec::new();
            self.items
                .close(&self.states[state.index()].kernel, &mut items);
            self.count(ITEM_WORK * items.len());
            let with_next = |item: Item| Some((*item.rest(self.grammar).first()?, item));
            let mut closure: Vec<_> = items.into_iter().filter_map(with_next).collect();
            closure.sort_unstable();
            closure
        });
        closure[closure.partition_point(|entry| entry.0 < symbol)..]
            .iter()
            .take_while(move |entry| entry.0 == symbol)
            .inspect(|_| self.count(ITEM_WORK))
            .map(|entry| entry.1)
    }

    pub fn completed(&self, rule: RuleId) -> Item {
        let dot = self.grammar.rule(rule).rhs.len() as u32;
        Item { rule, dot }
    }

    pub fn lhs(&self, item: Item) -> SymbolId {
        self.grammar.rule(item.rule).lhs
    }

    /// The first step of the shortest way for a non-terminal to start with `token`:
    /// one of its rules, with the dot before the symbol that does.
    pub fn opening(&self, symbol: SymbolId, token: SymbolId) -> Option<Item> {
        let leads = self.leads[token.index()].get_or_init(|| {
            let mut leads = vec![None; self.grammar.symbols.len()];
            let mut queue = VecDeque::from([token]);
            self.count(leads.len());
            while let Some(inner) = queue.pop_front() {
                self.count(self.openings[inner.index()].len());
                for &item in &self.openings[inner.index()] {
                    let outer = self.lhs(item);
                    if leads[outer.index()].is_none() {
                        leads[outer.index()] = Some(item);
                        queue.push_back(outer);
                    }
                }
            }
            leads
        });
        leads[symbol.index()]
    }

    pub fn can_start(&self, symbols: &[SymbolId], token: SymbolId) -> bool {
        self.front(symbols)
            .iter()
            .any(|&symbol| symbol == token || self.opening(symbol, token).is_some())
    }

    /// Whether `symbol` is `corner` or can start with it.
    pub fn has_corner(&self, symbol: SymbolId, corner: SymbolId) -> bool {
        bits::contains(self.corners(symbol), corner.index())
    }

    pub fn start_alike(&self, one: SymbolId, other: SymbolId) -> bool {
        let words = self.corners(one).iter().zip(self.corners(other));
        words
            .inspect(|_| self.count(1))
            .any(|(one, other)| one & other != 0)
    }

    fn corners(&self, symbol: SymbolId) -> &[u64] {
        self.corners[symbol.index()].get_or_init(|| {
            let mut corners = bits::empty(self.grammar.symbols.len());
            let mut pending = vec![symbol];
            while let Some(outer) = pending.pop() {
                if !bits::contains(&corners, outer.index()) {
                    bits::insert(&mut corners, outer.index());
                    for &rule in self.items.rules_of(outer) {
                        pending.extend(self.front(&self.grammar.rule(rule).rhs));
                    }
                }
            }
            corners
        })
    }

    /// Those of `symbols` that can give the first token: up to the first that cannot be empty.
    pub fn front<'s>(&self, symbols: &'s [SymbolId]) -> &'s [SymbolId] {
        let solid = |&symbol: &SymbolId| !self.items.is_nullable(symbol);
        let last = symbols.iter().position(solid);
        let front = last.map_or(symbols, |last| &symbols[..=last]);
        self.count(2 * front.len());
        front
    }
}
