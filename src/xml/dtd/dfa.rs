//! Deterministic automata over child elements.

use std::collections::BTreeSet;
use std::hash::Hash;

use rustc_hash::{FxBuildHasher, FxHashMap};
use yaxx_text::steps::Steps;

use super::model::Letter;

#[derive(Clone)]
pub(crate) struct Dfa<L = Letter> {
    pub states: Vec<State<L>>,
    pub start: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct State<L = Letter> {
    /// Sorted by letter.
    pub edges: Vec<Edge<L>>,
    pub is_final: bool,
}

pub(crate) type Edge<L = Letter> = (L, usize);

/// Where trivia may stand among the children.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    Between,
    /// Also last. Then no model has to choose between an optional child's trivia and the next's.
    After,
    /// Also first and last, as in the root.
    Around,
}

/// What an attempt at a model may still cost, and how many names the model may have.
pub(crate) struct Budget {
    pub steps: Steps,
    pub names: usize,
}

impl Dfa {
    /// Puts exactly one [`Letter::Trivia`] in each gap. As no two are adjacent, a model stays
    /// deterministic when that letter is written as any number of elements.
    pub(super) fn spaced(self, spacing: Spacing) -> Self {
        // State `n` becomes `n`, before the gap, and `count + n`, after it.
        let count = self.states.len();
        let ends_in_gap = spacing != Spacing::Between;
        let before = self.states.iter().zip(count..).map(|(state, after)| State {
            edges: vec![(Letter::Trivia, after)],
            is_final: state.is_final && !ends_in_gap,
        });
        let after = self.states.iter().map(|state| State {
            edges: state.edges.clone(),
            is_final: state.is_final && ends_in_gap,
        });
        let mut states: Vec<_> = before.chain(after).collect();
        states.push(self.states[self.start].clone());
        let start = if spacing == Spacing::Around {
            self.start
        } else {
            2 * count
        };
        Self { states, start }
    }
}

impl<L: Copy + Eq + Hash> Dfa<L> {
    /// The smallest automaton for the same rows, by Moore's refinement. It may keep states that
    /// cannot be reached, but has no edge to one from which no row can be finished.
    pub fn minimal(&self, budget: &mut Budget) -> Option<Self> {
        let sources = self.sources();
        let finals = (0..self.states.len()).filter(|&state| self.states[state].is_final);
        let mut is_live = vec![false; self.states.len()];
        for state in reachable(finals.collect(), |state| &sources[state]) {
            is_live[state] = true;
        }
        let mut classes = vec![0; self.states.len()];
        let mut count = 0;
        loop {
            let mut numbers = FxHashMap::with_capacity_and_hasher(count, FxBuildHasher);
            let mut refined = Vec::new();
            for state in &self.states {
                budget.steps.spend(state.edges.len() + 1)?;
                let edges = state.edges.iter().filter(|&&(_, target)| is_live[target]);
                let edges = edges
                    .map(|&(letter, target)| (letter, classes[target]))
                    .collect();
                let next = numbers.len();
                refined.push(*numbers.entry(State { edges, ..*state }).or_insert(next));
            }
            // Classes are numbered in order of appearance, so the same partition has the same numbers.
            if numbers.len() == count {
                let mut states = vec![State::default(); count];
                for (state, class) in numbers {
                    states[class] = state;
                }
                return Some(Self {
                    states,
                    start: classes[self.start],
                });
            }
            (classes, count) = (refined, numbers.len());
        }
    }

    /// The reachable strongly connected components, each after all that it leads to (Kosaraju).
    pub fn orbits(&self) -> Vec<BTreeSet<usize>> {
        let mut is_waiting = vec![false; self.states.len()];
        is_waiting[self.start] = true;
        let mut finished = Vec::new();
        let mut path = vec![(self.start, self.states[self.start].edges.iter())];
        while let Some((state, edges)) = path.last_mut() {
            if let Some(&(_, next)) = edges.find(|&&(_, next)| !is_waiting[next]) {
                is_waiting[next] = true;
                path.push((next, self.states[next].edges.iter()));
            } else {
                finished.push(*state);
                path.pop();
            }
        }
        let sources = self.sources();
        let mut orbits = Vec::new();
        for root in finished.into_iter().rev() {
            let (mut orbit, mut pending) = (BTreeSet::new(), vec![root]);
            while let Some(state) = pending.pop() {
                if std::mem::take(&mut is_waiting[state]) {
                    orbit.insert(state);
                    pending.extend(&sources[state]);
                }
            }
            orbits.extend((!orbit.is_empty()).then_some(orbit));
        }
        orbits.reverse();
        orbits
    }

    /// For each state, the states with an edge to it.
    pub fn sources(&self) -> Vec<Vec<usize>> {
        let mut sources = vec![Vec::new(); self.states.len()];
        for (source, state) in self.states.iter().enumerate() {
            for &(_, target) in &state.edges {
                sources[target].push(source);
            }
        }
        sources
    }
}

impl<L> Default for State<L> {
    fn default() -> Self {
        Self {
            edges: Vec::new(),
            is_final: false,
        }
    }
}

impl State {
    pub fn has(&self, edge: &Edge) -> bool {
        self.edges.binary_search(edge).is_ok()
    }
}

pub(crate) fn reachable<'a, T: Copy + Ord + 'a>(
    mut pending: Vec<T>,
    next: impl Fn(T) -> &'a Vec<T>,
) -> BTreeSet<T> {
    let mut seen = BTreeSet::new();
    while let Some(item) = pending.pop() {
        if seen.insert(item) {
            pending.extend(next(item));
        }
    }
    seen
}
