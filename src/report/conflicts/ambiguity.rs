//! Looks for one sentence with two derivations, one for each action of a conflict.
//!
//! As in Isradisaikul and Myers's method ("Finding Counterexamples from Parsing Conflicts"), both
//! derivations grow outwards from the conflict's items, cheapest first, until they are of the same
//! symbols and the same non-terminal. Here the left edge is a *set* of states, so contexts that
//! hold the same rules are searched once.
//!
//! ```text
//!            back     done     ahead
//! shift   IF X THEN  s •       ELSE s     s: IF X THEN s ELSE s
//! reduce  IF X THEN  s •                  s: IF X THEN s
//!                   ▲ the states that the parser can be in here
//! ```

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use yaxx_text::steps::Steps;
use yaxx_yacc::automaton::{Item, StateId};
use yaxx_yacc::grammar::{RuleId, SymbolId};

use super::derivation::Builder;
use super::graph::Graph;
use super::{Clash, Example};

/// Symbols after the dot that one derivation may have and the other not yet.
const MAX_AHEAD: usize = 32;
/// A rule costs 1. A symbol after the dot costs 1 only until both sides have it, which favours
/// finishing what has been begun; one before the dot costs this.
const BACK_COST: usize = 2;
/// For expanding a symbol that the other derivation has as it is, which seldom helps.
const DETOUR_COST: usize = 8;
/// Looking at this many states takes about as long as trying one move.
const STATES_PER_STEP: usize = 8;

/// All that decides how two derivations can go on.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Pair {
    /// An index into [`Search::edges`].
    edge: usize,
    sides: [Side; 2],
    /// Whether the conflict's token has yet to come.
    needs_token: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Side {
    /// The left side of the outermost rule.
    root: SymbolId,
    /// How many of that rule's symbols are before the left edge.
    back: u32,
    ahead: SmallVec<[SymbolId; 8]>,
}

#[derive(Clone, Copy)]
enum Move {
    /// Begins with this item for the winning action.
    Start(Item),
    /// Moves the left edge over one symbol.
    Back,
    /// Takes the symbol that both sides have next.
    Match,
    Wrap(usize, Item),
    WrapBoth(Item),
    Expand(usize, RuleId),
    Erase(usize),
}

struct Candidate {
    pair: Rc<Pair>,
    cost: usize,
    parent: Option<usize>,
    reached_by: Move,
}

struct Search<'a> {
    graph: &'a Graph<'a>,
    clash: Clash,
    steps: &'a Steps,
    nodes: Vec<Candidate>,
    seen: FxHashSet<Rc<Pair>>,
    /// Estimated costs, with indices into `nodes`.
    queue: BinaryHeap<Reverse<(usize, usize)>>,
    current: Option<usize>,
    /// Sorted sets of states.
    edges: Vec<Rc<[StateId]>>,
    edge_numbers: FxHashMap<Rc<[StateId]>, usize>,
    earlier_edges: FxHashMap<usize, usize>,
    /// For an edge and a symbol: the items that wait for it, each with the states that have it.
    parents: FxHashMap<(usize, SymbolId), Parents>,
}

type Parents = Rc<[(Item, usize)]>;

pub(super) fn find(graph: &Graph, clash: Clash, steps: &Steps) -> Option<Example> {
    let mut search = Search {
        graph,
        clash,
        steps,
        nodes: Vec::new(),
        seen: FxHashSet::default(),
        queue: BinaryHeap::new(),
        current: None,
        edges: Vec::new(),
        edge_numbers: FxHashMap::default(),
        earlier_edges: FxHashMap::default(),
        parents: FxHashMap::default(),
    };
    search.start();
    while graph.allows(search.steps) {
        let Reverse((_, node)) = search.queue.pop()?;
        let pair = Rc::clone(&search.nodes[node].pair);
        search.current = Some(node);
        let [first, second] = &pair.sides;
        if first == second && first.back == 0 && first.ahead.is_empty() && !pair.needs_token {
            return search.example(node);
        }
        match (first.ahead.first(), second.ahead.first()) {
            (Some(&one), Some(&other)) => search.grow_down(&pair, [one, other]),
            _ => search.grow_outwards(&pair),
        }
    }
    None
}

impl Search<'_> {
    fn start(&mut self) {
        let graph = self.graph;
        let edge = self.edge(vec![self.clash.state]);
        for item in self.clash.winning_items(graph) {
            let sides = [item, graph.completed(self.clash.loser)].map(|item| Side {
                root: graph.lhs(item),
                back: item.dot,
                ahead: item.rest(graph.grammar).into(),
            });
            let pair = Pair {
                edge,
                sides,
                needs_token: true,
            };
            self.add(pair, Move::Start(item), 0);
        }
    }

    /// Both sides have symbols ahead, which must be made the same.
    fn grow_down(&mut self, pair: &Pair, next: [SymbolId; 2]) {
        let graph = self.graph;
        let are_equal = next[0] == next[1];
        if are_equal && (!pair.needs_token || graph.can_start(&next[..1], self.clash.token)) {
            let mut matched = pair.clone();
            matched.needs_token = false;
            for side in &mut matched.sides {
                side.ahead.remove(0);
            }
            self.add(matched, Move::Match, 0);
        }
        let holds = [0, 1].map(|side| graph.has_corner(next[side], next[1 - side]));
        for side in [0, 1] {
            self.erase(pair, side);
            // If only the other symbol can start with this one, that is the one to expand.
            if holds[1 - side] && !holds[side] {
                continue;
            }
            for &rule in graph.items.rules_of(next[side]) {
                let rhs = &graph.grammar.rule(rule).rhs;
                if !rhs.is_empty() {
                    let mut expanded = pair.clone();
                    expanded.sides[side].ahead.remove(0);
                    expanded.sides[side].ahead.insert_from_slice(0, rhs);
                    let cost = if are_equal { DETOUR_COST } else { 1 };
                    self.add(expanded, Move::Expand(side, rule), cost);
                }
            }
        }
    }

    /// A side has nothing ahead, and gets more only from a rule around it.
    fn grow_outwards(&mut self, pair: &Pair) {
        let [first, second] = &pair.sides;
        for side in [0, 1] {
            self.erase(pair, side);
        }
        if first.back > 0 && second.back > 0 {
            let mut earlier = pair.clone();
            earlier.edge = self.earlier_edge(pair.edge);
            earlier.sides.iter_mut().for_each(|side| side.back -= 1);
            self.add(earlier, Move::Back, BACK_COST);
        } else if first == second {
            self.wrap(pair, &[0, 1], Move::WrapBoth);
        } else {
            for side in [0, 1] {
                let (own, other) = (&pair.sides[side], &pair.sides[1 - side]);
                if own.back == 0 && (own.ahead.is_empty() || other.back > 0) {
                    self.wrap(pair, &[side], |parent| Move::Wrap(side, parent));
                }
            }
        }
    }

    fn erase(&mut self, pair: &Pair, side: usize) {
        let next = pair.sides[side].ahead.first();
        if next.is_some_and(|&next| self.graph.items.is_nullable(next)) {
            let mut erased = pair.clone();
            erased.sides[side].ahead.remove(0);
            self.add(erased, Move::Erase(side), 1);
        }
    }

    fn wrap(&mut self, pair: &Pair, sides: &[usize], name: impl Fn(Item) -> Move) {
        for &(parent, edge) in self.parents(pair.edge, pair.sides[sides[0]].root).iter() {
            let mut wrapped = pair.clone();
            wrapped.edge = edge;
            for &side in sides {
                let side = &mut wrapped.sides[side];
                side.root = self.graph.lhs(parent);
                side.back = parent.dot;
                side.ahead
                    .extend_from_slice(parent.advanced().rest(self.graph.grammar));
            }
            self.add(wrapped, name(parent), 1);
        }
    }

    fn add(&mut self, pair: Pair, reached_by: Move, cost: usize) {
        self.steps.spend(1);
        (self.graph).count(pair.sides[0].ahead.len() + pair.sides[1].ahead.len());
        if !self.can_meet(&pair) {
            return;
        }
        let pair = Rc::new(pair);
        if !self.seen.insert(Rc::clone(&pair)) {
            return;
        }
        let cost = cost + self.current.map_or(0, |node| self.nodes[node].cost);
        let [first, second] = &pair.sides;
        let to_come = BACK_COST * first.back.max(second.back) as usize
            + first.ahead.len().max(second.ahead.len());
        self.queue.push(Reverse((cost + to_come, self.nodes.len())));
        self.nodes.push(Candidate {
            pair,
            cost,
            parent: self.current,
            reached_by,
        });
    }

    /// Whether the same token can come next on both sides.
    fn can_meet(&self, pair: &Pair) -> bool {
        let graph = self.graph;
        let ahead = pair.sides.each_ref().map(|side| &side.ahead[..]);
        let is_open = |symbols: &[SymbolId]| graph.items.are_nullable(symbols);
        if ahead.iter().any(|symbols| symbols.len() > MAX_AHEAD) {
            return false;
        }
        if pair.needs_token {
            let fits = |symbols| is_open(symbols) || graph.can_start(symbols, self.clash.token);
            return ahead.into_iter().all(fits);
        }
        let [ones, others] = ahead.map(|symbols| graph.front(symbols));
        ahead.into_iter().any(is_open)
            || (ones.iter()).any(|&one| others.iter().any(|&other| graph.start_alike(one, other)))
    }

    fn edge(&mut self, mut states: Vec<StateId>) -> usize {
        self.steps.spend(states.len() / STATES_PER_STEP);
        states.sort_unstable();
        states.dedup();
        let entry = self.edge_numbers.entry(states.into());
        *entry.or_insert_with_key(|states| {
            self.edges.push(Rc::clone(states));
            self.edges.len() - 1
        })
    }

    fn earlier_edge(&mut self, edge: usize) -> usize {
        if let Some(&known) = self.earlier_edges.get(&edge) {
            return known;
        }
        let states = self.edges[edge].iter();
        let states = states.flat_map(|&state| self.graph.predecessors(state));
        let earlier = self.edge(states.copied().collect());
        self.earlier_edges.insert(edge, earlier);
        earlier
    }

    fn parents(&mut self, edge: usize, symbol: SymbolId) -> Parents {
        if let Some(known) = self.parents.get(&(edge, symbol)) {
            return Rc::clone(known);
        }
        let mut holders: BTreeMap<Item, Vec<StateId>> = BTreeMap::new();
        for &state in self.edges[edge].iter() {
            for parent in self.graph.waiting_for(state, symbol) {
                holders.entry(parent).or_default().push(state);
            }
        }
        let parents: Parents = (holders.into_iter())
            .map(|(parent, states)| (parent, self.edge(states)))
            .collect();
        self.parents.insert((edge, symbol), Rc::clone(&parents));
        parents
    }

    /// Makes the moves that led to `goal` again, this time writing the derivations.
    fn example(&self, goal: usize) -> Option<Example> {
        let graph = self.graph;
        let trail = std::iter::successors(Some(goal), |&node| self.nodes[node].parent);
        let moves: Vec<_> = trail.map(|node| self.nodes[node].reached_by).collect();
        let losing = graph.completed(self.clash.loser);
        let mut sides = [losing; 2].map(|item| Builder::new(graph, item));
        let mut needed = Some(self.clash.token);
        for step in moves.into_iter().rev() {
            match step {
                Move::Start(item) => sides[0] = Builder::new(graph, item),
                Move::Back => {}
                Move::Match => {
                    for side in &mut sides {
                        let added = needed.map_or(0, |token| side.lead_with(token));
                        (0..=added).for_each(|_| side.keep());
                    }
                    needed = None;
                }
                Move::Wrap(side, parent) => sides[side].wrap(parent),
                Move::WrapBoth(parent) => sides.iter_mut().for_each(|side| side.wrap(parent)),
                Move::Expand(side, rule) => sides[side].expand(rule),
                Move::Erase(side) => sides[side].erase(),
            }
        }
        let states = self.edges[self.nodes[goal].pair.edge].iter();
        let nearest = states.min_by_key(|&&state| graph.distance(state))?;
        Some(Example {
            context: graph.symbols_along(&graph.shortest_path(*nearest)),
            derivations: sides.map(Builder::finish),
            is_ambiguous: true,
        })
    }
}
