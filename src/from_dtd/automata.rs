//! A content model as a deterministic automaton over children, by the subset construction.
//! So a model need not be deterministic itself.

use rustc_hash::{FxHashMap, FxHashSet};

use super::model::{Child, Particle, Term};
use crate::xml::{Budget, Dfa, State};

pub(super) type Automaton = Dfa<Child>;

/// For one model, and also for the smallest automata of all models together.
pub(super) const MAX_STATES: usize = 50_000;

const START: usize = 0;
const END: usize = 1;

/// The automaton of no children.
pub(super) fn empty() -> Automaton {
    let only = State {
        edges: Vec::new(),
        is_final: true,
    };
    Dfa {
        states: vec![only],
        start: 0,
    }
}

/// `None` if the budget runs out, or there are too many states.
pub(super) fn of_model(model: &Particle, budget: &mut Budget) -> Option<Automaton> {
    let mut nfa = Nfa(vec![NfaState::default(); 2]);
    nfa.connect(model, START, END);
    let mut subsets = vec![vec![START]];
    let mut numbers = FxHashMap::default();
    let mut states = Vec::new();
    while let Some(subset) = subsets.get(states.len()) {
        if subsets.len() > MAX_STATES {
            return None;
        }
        let (moves, is_final) = nfa.moves(subset, budget)?;
        let mut edges = Vec::new();
        for same_child in moves.chunk_by(|a, b| a.0 == b.0) {
            let targets: Vec<_> = same_child.iter().map(|&(_, target)| target).collect();
            let target = *numbers.entry(targets).or_insert_with_key(|targets| {
                subsets.push(targets.clone());
                subsets.len() - 1
            });
            edges.push((same_child[0].0, target));
        }
        states.push(State { edges, is_final });
    }
    Some(Dfa { states, start: 0 })
}

struct Nfa(Vec<NfaState>);

#[derive(Clone, Default)]
struct NfaState {
    edges: Vec<(Child, usize)>,
    /// States that are reached without a child.
    skips: Vec<usize>,
}

impl Nfa {
    /// Adds no edge into `from` or out of `to`, so the members of a choice can share both.
    fn connect(&mut self, particle: &Particle, mut from: usize, mut to: usize) {
        if particle.is_optional {
            self.0[from].skips.push(to);
        }
        if particle.is_repeated {
            let (first, last) = (self.add_node(), self.add_node());
            self.0[from].skips.push(first);
            self.0[last].skips.extend([first, to]);
            (from, to) = (first, last);
        }
        match &particle.term {
            Term::Child(child) => self.0[from].edges.push((*child, to)),
            Term::Choice(members) => {
                for member in members {
                    self.connect(member, from, to);
                }
            }
            Term::Sequence(members) => {
                for (count, member) in (1..).zip(members) {
                    let is_last = count == members.len();
                    let next = if is_last { to } else { self.add_node() };
                    self.connect(member, from, next);
                    from = next;
                }
            }
        }
    }

    fn add_node(&mut self) -> usize {
        self.0.push(NfaState::default());
        self.0.len() - 1
    }

    /// The sorted edges out of these nodes and all that they skip to, and whether the end is one.
    fn moves(&self, subset: &[usize], budget: &mut Budget) -> Option<(Vec<(Child, usize)>, bool)> {
        let mut pending = subset.to_vec();
        let mut seen = FxHashSet::default();
        let mut moves = Vec::new();
        while let Some(node) = pending.pop() {
            if seen.insert(node) {
                let NfaState { edges, skips } = &self.0[node];
                budget.steps.spend(1 + edges.len() + skips.len())?;
                moves.extend(edges);
                pending.extend(skips);
            }
        }
        moves.sort_unstable();
        moves.dedup();
        Some((moves, seen.contains(&END)))
    }
}
