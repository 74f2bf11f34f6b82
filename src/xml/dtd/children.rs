//! The rows of syntax children that each non-terminal's element can have in a shape.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use yaxx_yacc::grammar::{Grammar, SymbolId};

use super::dfa::{Budget, Dfa, State, reachable};
use super::model::Letter;
use crate::tree::{ListSide, Shape, list_sides};

/// What it costs to follow one unit rule.
const CHAIN_STEPS: usize = 4;

/// How closely an automaton follows the shape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Exact,
    /// Also accepts the rows for which the compact shape would have left the element out.
    Unreduced,
    /// Knows only which children can come first, and which later.
    AnyOrder,
}

pub(super) struct Children<'a> {
    pub grammar: &'a Grammar,
    is_compact: bool,
    /// By symbol, as are the following: its rules, less the symbols that have no element.
    rules: Vec<Vec<Vec<SymbolId>>>,
    sides: Vec<Option<ListSide>>,
    /// The elements that can stand where a rule has the symbol.
    stand_ins: Vec<Vec<SymbolId>>,
    /// Whether nothing at all can stand there.
    may_vanish: Vec<bool>,
}

impl<'a> Children<'a> {
    pub fn new(grammar: &'a Grammar, shape: Shape, budget: &mut Budget) -> Option<Self> {
        let count = grammar.symbols.len();
        let mut rules = vec![Vec::new(); count];
        for rule in &grammar.rules {
            let shown = rule
                .rhs
                .iter()
                .filter(|&&id| grammar.symbol(id).element.is_some());
            rules[rule.lhs.index()].push(shown.copied().collect());
        }
        let mut children = Self {
            grammar,
            is_compact: shape == Shape::Compact,
            rules,
            sides: if shape == Shape::Full {
                vec![None; count]
            } else {
                list_sides(grammar)
            },
            stand_ins: grammar.symbol_ids().map(|id| vec![id]).collect(),
            may_vanish: vec![false; count],
        };
        if children.is_compact {
            children.compact(budget)?;
        }
        Some(children)
    }

    /// About how many names a model would have if it spelled out each rule.
    pub fn size(&self, id: SymbolId) -> usize {
        let used = self.rules[id.index()].iter().flatten();
        used.map(|used| self.stand_ins[used.index()].len() + 1)
            .sum()
    }

    pub fn automaton(&self, id: SymbolId, fit: Fit, budget: &mut Budget) -> Option<Dfa> {
        let nodes = self.paths(id);
        if fit == Fit::AnyOrder {
            budget.steps.spend(self.size(id))?;
            return Some(self.any_order(&nodes));
        }
        let drops_short_rows = self.is_compact && fit == Fit::Exact && id != self.grammar.start;
        // The subset construction. A state's flag says that its row is long enough to stay.
        let mut found = vec![(closure(&nodes, vec![START]), !drops_short_rows)];
        let mut numbers = FxHashMap::default();
        let mut states = Vec::new();
        while let Some((members, stays)) = found.get(states.len()).cloned() {
            let mut moves: BTreeMap<SymbolId, Vec<usize>> = BTreeMap::new();
            for &(symbol, next) in members.iter().flat_map(|&node| &nodes[node].moves) {
                budget.steps.spend(self.stand_ins[symbol.index()].len())?;
                for &child in &self.stand_ins[symbol.index()] {
                    moves.entry(child).or_default().push(next);
                }
            }
            let mut edges = Vec::new();
            for (child, next) in moves {
                let stays = stays || !states.is_empty() || self.grammar.is_terminal(child);
                let target = *numbers
                    .entry((next, stays))
                    .or_insert_with_key(|(next, _)| {
                        found.push((closure(&nodes, next.clone()), stays));
                        found.len() - 1
                    });
                budget.steps.spend(found[target].0.len())?;
                edges.push((Letter::Element(child), target));
            }
            let is_final = stays && members.contains(&END);
            states.push(State { edges, is_final });
        }
        Some(Dfa { states, start: 0 })
    }

    /// Each rule as a path from `START` to `END`. A list's own symbol is left out of its rules,
    /// and the rest of such a rule is a loop.
    fn paths(&self, id: SymbolId) -> Vec<NfaState> {
        let mut nodes = vec![NfaState::default(); 2];
        for rule in &self.rules[id.index()] {
            let (mut from, symbols, to) = match (self.sides[id.index()], &rule[..]) {
                (Some(ListSide::Left), [first, rest @ ..]) if *first == id => (END, rest, END),
                (Some(ListSide::Right), [rest @ .., last]) if *last == id => (START, rest, START),
                (_, all) => (START, all, END),
            };
            for &symbol in symbols {
                let next = nodes.len();
                nodes.push(NfaState::default());
                nodes[from].moves.push((symbol, next));
                if self.may_vanish[symbol.index()] {
                    nodes[from].skips.push(next);
                }
                from = next;
            }
            nodes[from].skips.push(to);
        }
        nodes
    }

    fn any_order(&self, nodes: &[NfaState]) -> Dfa {
        let state = |members: BTreeSet<usize>| {
            let moves = members.iter().flat_map(|&node| &nodes[node].moves);
            let children: BTreeSet<_> = moves
                .flat_map(|(symbol, _)| &self.stand_ins[symbol.index()])
                .collect();
            State {
                edges: children
                    .into_iter()
                    .map(|&child| (Letter::Element(child), 1))
                    .collect(),
                is_final: members.contains(&END),
            }
        };
        let later = nodes
            .iter()
            .flat_map(|node| &node.moves)
            .map(|&(_, next)| next);
        let states = vec![
            state(closure(nodes, vec![START])),
            state(closure(nodes, later.collect())),
        ];
        Dfa { states, start: 0 }
    }

    /// A non-terminal vanishes if it holds no token, and gives way to an only non-terminal child.
    fn compact(&mut self, budget: &mut Budget) -> Option<()> {
        let grammar = self.grammar;
        self.may_vanish = self.spread(|_| false, <[SymbolId]>::len);
        let may_hold_token = self.spread(|id| grammar.is_terminal(id), |_| 1);
        let mut may_stay: Vec<_> = grammar
            .symbol_ids()
            .map(|id| grammar.is_terminal(id))
            .collect();
        let mut only_children = vec![Vec::new(); self.rules.len()];
        for (lhs, rules) in self.rules.iter().enumerate() {
            for rule in rules {
                let keep = |test: &dyn Fn(usize) -> bool| -> Vec<_> {
                    rule.iter().filter(|id| test(id.index())).copied().collect()
                };
                let possible = keep(&|index| may_hold_token[index]);
                let certain = keep(&|index| !self.may_vanish[index]);
                may_stay[lhs] |=
                    possible.len() > 1 || rule.iter().any(|&id| grammar.is_terminal(id));
                match certain[..] {
                    [] => only_children[lhs].extend(possible),
                    [only] if !grammar.is_terminal(only) => only_children[lhs].push(only),
                    _ => {}
                }
            }
        }
        for (id, stand_ins) in grammar.symbol_ids().zip(&mut self.stand_ins) {
            let chain = reachable(vec![id], |id| &only_children[id.index()]);
            let links = chain.iter().map(|id| only_children[id.index()].len());
            budget
                .steps
                .spend(CHAIN_STEPS * chain.len() + links.sum::<usize>())?;
            *stand_ins = chain
                .into_iter()
                .filter(|id| may_stay[id.index()])
                .collect();
        }
        Some(())
    }

    /// Marks the symbols that `is_seed` picks, then each symbol with a rule in which `needed`
    /// symbols are marked.
    fn spread(
        &self,
        is_seed: impl Fn(SymbolId) -> bool,
        needed: impl Fn(&[SymbolId]) -> usize,
    ) -> Vec<bool> {
        let mut pending: Vec<_> = self
            .grammar
            .symbol_ids()
            .filter(|&id| is_seed(id))
            .collect();
        let mut users = vec![Vec::new(); self.rules.len()];
        let mut lacking = Vec::new();
        for (lhs, rules) in self.grammar.symbol_ids().zip(&self.rules) {
            for rule in rules {
                for used in rule {
                    users[used.index()].push((lhs, lacking.len()));
                }
                lacking.push(needed(rule));
                pending.extend((needed(rule) == 0).then_some(lhs));
            }
        }
        let mut marked = vec![false; self.rules.len()];
        while let Some(id) = pending.pop() {
            marked[id.index()] = true;
            for (lhs, rule) in std::mem::take(&mut users[id.index()]) {
                lacking[rule] = lacking[rule].saturating_sub(1);
                pending.extend((lacking[rule] == 0).then_some(lhs));
            }
        }
        marked
    }
}

const START: usize = 0;
const END: usize = 1;

/// A place in a rule: a state of a non-deterministic automaton.
#[derive(Clone, Default)]
struct NfaState {
    moves: Vec<(SymbolId, usize)>,
    /// States reached without a child.
    skips: Vec<usize>,
}

fn closure(nodes: &[NfaState], from: Vec<usize>) -> BTreeSet<usize> {
    reachable(from, |node| &nodes[node].skips)
}
