//! An automaton as a deterministic expression, where one exists.
//!
//! Loops follow Brüggemann-Klein and Wood, "One-Unambiguous Regular Languages" (1998), whose
//! terms these are: an *orbit* is a strongly connected component, and its *gates* are the states
//! at which a row can end or leave it. Their construction repeats what follows a state for each
//! way to reach it; here shared endings are written once where that is possible.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::dfa::{Budget, Dfa, Edge, State};
use super::model::{self, Particle, Sequence};

/// libxml2 reads 128 levels of parentheses. The model and its trivia add one each.
const MAX_NESTING: usize = 126;

/// `None` if there is no deterministic expression, or none within the budget.
pub(super) fn express(dfa: &Dfa, budget: &mut Budget) -> Option<Sequence> {
    Expresser::run(dfa, budget, 0)
}

struct Expresser<'a> {
    dfa: &'a Dfa,
    budget: &'a mut Budget,
    /// How many orbits have been cut open to get this automaton.
    depth: usize,
    /// For each state done, the rows that lead from it to the end.
    models: Vec<Sequence>,
    /// The states done, by their first edge.
    done: FxHashMap<Edge, Vec<usize>>,
}

impl Expresser<'_> {
    fn run(dfa: &Dfa, budget: &mut Budget, depth: usize) -> Option<Sequence> {
        if depth > MAX_NESTING {
            return None;
        }
        let dfa = &dfa.minimal(budget)?;
        let mut this = Expresser {
            dfa,
            budget,
            depth,
            models: vec![Sequence::new(); dfa.states.len()],
            done: FxHashMap::default(),
        };
        let sources = dfa.sources();
        for orbit in dfa.orbits() {
            let (inside, exit) = split(dfa, &orbit)?;
            let after = this.branches(&exit)?;
            for (index, &state) in orbit.iter().enumerate() {
                if state == dfa.start || sources[state].iter().any(|from| !orbit.contains(from)) {
                    let mut model = this.within(&inside, index)?;
                    model.extend_from_slice(&after);
                    this.record(state, model)?;
                }
            }
        }
        Some(this.models.swap_remove(dfa.start))
    }

    fn record(&mut self, state: usize, model: Sequence) -> Option<()> {
        if model::size(&model) > self.budget.names || model::nesting(&model) > MAX_NESTING {
            return None;
        }
        self.models[state] = model;
        if let Some(&first) = self.dfa.states[state].edges.first() {
            self.done.entry(first).or_default().push(state);
        }
        Some(())
    }

    /// The rows that lead from `start` to a gate of an orbit: a first stretch, then any number
    /// of rounds, each begun by an edge that all the gates share.
    fn within(&mut self, orbit: &[State], start: usize) -> Option<Sequence> {
        let gates = || orbit.iter().filter(|state| state.is_final);
        if orbit.iter().all(|state| state.edges.is_empty()) {
            return Some(Sequence::new());
        }
        let mut round = State {
            edges: gates().next()?.edges.clone(),
            is_final: false,
        };
        round
            .edges
            .retain(|edge| gates().all(|gate| gate.has(edge)));
        if round.edges.is_empty() {
            return None;
        }
        let mut cut = Dfa {
            states: orbit.to_vec(),
            start,
        };
        for gate in cut.states.iter_mut().filter(|state| state.is_final) {
            gate.edges.retain(|edge| !round.has(edge));
        }
        let mut model = Self::run(&cut, self.budget, self.depth + 1)?;
        cut.start = cut.states.len();
        cut.states.push(round);
        model.push(Particle::Repeated(Self::run(
            &cut,
            self.budget,
            self.depth + 1,
        )?));
        Some(model)
    }

    /// The rows that start with one of the edges of `state`, whose targets are done.
    fn branches(&mut self, state: &State) -> Option<Sequence> {
        let shortcut = self.shortcut(state)?;
        let covered = shortcut.map(|other| &self.dfa.states[other]);
        let own = state
            .edges
            .iter()
            .filter(|edge| !covered.is_some_and(|other| other.has(edge)));
        let mut alternatives = Vec::new();
        for group in model::group_by(own, |&&(_, target)| target) {
            let letters = group
                .iter()
                .map(|&&(letter, _)| vec![Particle::Letter(letter)]);
            let mut alternative = model::choice(letters.collect());
            alternative.extend_from_slice(&self.models[group[0].1]);
            self.budget.steps.spend(model::size(&alternative))?;
            alternatives.push(alternative);
        }
        alternatives.extend(shortcut.map(|other| self.models[other].clone()));
        if state.is_final && !covered.is_some_and(|other| other.is_final) {
            alternatives.push(Sequence::new());
        }
        Some(model::choice(alternatives))
    }

    /// A later state that `state` also acts as, so that what lies between is optional. Without
    /// this, `a?, b?, c?` would double in size with each member. `None` when out of budget.
    fn shortcut(&mut self, state: &State) -> Option<Option<usize>> {
        let states = &self.dfa.states;
        let targets: BTreeSet<_> = state.edges.iter().map(|&(_, target)| target).collect();
        let mut best: Option<usize> = None;
        for &other in state
            .edges
            .iter()
            .filter_map(|edge| self.done.get(edge))
            .flatten()
        {
            let State { edges, is_final } = &states[other];
            self.budget.steps.spend(edges.len() + targets.len())?;
            if (state.is_final || !is_final)
                && best.is_none_or(|best| states[best].edges.len() < edges.len())
                && edges.iter().all(|edge| state.has(edge))
                && targets
                    .iter()
                    .any(|&target| self.models[target].ends_with(&self.models[other]))
            {
                best = Some(other);
            }
        }
        Some(best)
    }
}

/// The orbit as an automaton whose final states are its gates, and the way on from it.
/// `None` if the gates differ in that, since no deterministic expression could tell them apart.
fn split(dfa: &Dfa, orbit: &BTreeSet<usize>) -> Option<(Vec<State>, State)> {
    let numbers: FxHashMap<_, _> = orbit.iter().zip(0..).collect();
    let mut inside = Vec::new();
    let mut way_on = None;
    for &state in orbit {
        let mut exit = dfa.states[state].clone();
        let stays = |&(letter, target): &Edge| Some((letter, *numbers.get(&target)?));
        let edges = exit.edges.iter().filter_map(stays).collect();
        exit.edges.retain(|(_, target)| !orbit.contains(target));
        let is_gate = exit.is_final || !exit.edges.is_empty();
        if is_gate && *way_on.get_or_insert_with(|| exit.clone()) != exit {
            return None;
        }
        inside.push(State {
            edges,
            is_final: is_gate,
        });
    }
    Some((inside, way_on.unwrap_or_default()))
}
