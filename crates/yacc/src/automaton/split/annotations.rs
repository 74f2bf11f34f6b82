//! Traces each conflict back to the states whose lookaheads decide how it is settled.
//!
//! The state in which lookaheads mix may lie well before the conflict that this causes. So each
//! conflict is followed backwards, and each state on the way gets an *annotation*: which of its
//! kernel items must have the conflict's token as a lookahead for each reduction to take part.
//! Two sets of lookaheads can share a state unless some annotation gives them different winners.

use rustc_hash::FxHashSet;
use yaxx_text::diagnostic::Diagnostic;

use super::flow::{Flow, Source};
use crate::automaton::bits::{self, BitMatrix};
use crate::automaton::conflicts::{self, Conflict, Verdict};
use crate::automaton::digraph::{Relation, propagate};
use crate::automaton::{Item, StateId, limits};
use crate::grammar::{Grammar, RuleId, SymbolId};

pub(super) struct Annotations<'a> {
    grammar: &'a Grammar,
    /// Those of the LALR automaton, before precedence is applied.
    conflicts: Vec<Conflict>,
    by_state: Vec<FxHashSet<Annotation>>,
    /// By state: the lookaheads of its kernel items that some annotation asks about.
    relevant: Vec<BitMatrix>,
}

/// What one state does for a conflict in it or after it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Annotation {
    conflict: usize,
    /// For each of the conflict's rules.
    contributions: Vec<Contribution>,
}

/// When a reduction takes part in a conflict.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Contribution {
    Always,
    /// If one of these kernel items has the token as a lookahead.
    Through(Vec<usize>),
}

/// The paper's dominant contribution.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Winner {
    Shift,
    Reduce(RuleId),
    Error,
}

impl<'a> Annotations<'a> {
    pub fn new(flow: &Flow<'a>) -> Result<Self, Diagnostic> {
        let (grammar, states) = (flow.grammar, flow.states);
        let tracer = Tracer::new(flow);
        let blank = states
            .iter()
            .map(|state| BitMatrix::new(state.kernel.len(), grammar.terminal_count));
        let mut all = Self {
            grammar,
            conflicts: Vec::new(),
            by_state: vec![FxHashSet::default(); states.len()],
            relevant: blank.collect(),
        };
        let mut steps = 0;
        for (id, state) in (0..).map(StateId).zip(states) {
            for conflict in conflicts::find(grammar, state) {
                let token = conflict.token;
                let contributions = tracer.at_conflict(id, &conflict);
                let mut pending = vec![(
                    id,
                    Annotation {
                        conflict: all.conflicts.len(),
                        contributions,
                    },
                )];
                all.conflicts.push(conflict);
                while let Some((id, annotation)) = pending.pop() {
                    steps += annotation.contributions.len().pow(2);
                    limits::check_links(steps)?;
                    if !all.add(id, &annotation) {
                        continue;
                    }
                    for &before in &tracer.predecessors[id.index()] {
                        let trace = |later| tracer.step_back(before, id, later, token);
                        let contributions = annotation.contributions.iter().map(trace).collect();
                        pending.push((
                            before,
                            Annotation {
                                contributions,
                                ..annotation
                            },
                        ));
                    }
                }
            }
        }
        Ok(all)
    }

    pub fn relevant(&self, core: StateId) -> &BitMatrix {
        &self.relevant[core.index()]
    }

    /// Whether two states like `core` settle no conflict differently, and so may be one.
    pub fn agree(&self, core: StateId, left: &BitMatrix, right: &BitMatrix) -> bool {
        self.by_state[core.index()].iter().all(|annotation| {
            let token = self.conflicts[annotation.conflict].token.index();
            let winner = |lookaheads: &BitMatrix| {
                let has_token = |&item: &usize| bits::contains(lookaheads.row(item), token);
                self.winner(annotation, |_, items| items.iter().any(has_token))
            };
            winner(left)
                .zip(winner(right))
                .is_none_or(|(left, right)| left == right)
        })
    }

    /// Keeps an annotation, and says so, if it is new and splitting could change its winner.
    fn add(&mut self, state: StateId, annotation: &Annotation) -> bool {
        let known = &self.by_state[state.index()];
        if known.contains(annotation) || self.is_split_stable(annotation) {
            return false;
        }
        let token = self.conflicts[annotation.conflict].token;
        for contribution in &annotation.contributions {
            if let Contribution::Through(items) = contribution {
                for &item in items {
                    bits::insert(self.relevant[state.index()].row_mut(item), token.index());
                }
            }
        }
        self.by_state[state.index()].insert(annotation.clone())
    }

    /// If no optional contribution changes the winner alone, then no set of them does.
    fn is_split_stable(&self, annotation: &Annotation) -> bool {
        let least = self.winner(annotation, |_, _| false);
        let mut contributions = annotation.contributions.iter().enumerate();
        contributions.all(|(only, contribution)| match contribution {
            Contribution::Through(items) if !items.is_empty() => {
                self.winner(annotation, |index, _| index == only) == least
            }
            _ => true,
        })
    }

    /// `is_made` decides the optional contributions, given their index and items.
    fn winner(
        &self,
        annotation: &Annotation,
        is_made: impl Fn(usize, &[usize]) -> bool,
    ) -> Option<Winner> {
        let Conflict {
            token,
            has_shift,
            rules,
        } = &self.conflicts[annotation.conflict];
        let present =
            rules
                .iter()
                .enumerate()
                .filter(|&(index, _)| match &annotation.contributions[index] {
                    Contribution::Always => true,
                    Contribution::Through(items) => is_made(index, items),
                });
        let mut present = present.map(|(_, &rule)| rule);
        if !has_shift {
            return present.next().map(Winner::Reduce);
        }
        let mut earliest = None;
        let token_is_ranked = self.grammar.symbol(*token).precedence.is_some();
        for rule in present.filter(|_| token_is_ranked) {
            match conflicts::verdict(self.grammar, *token, rule) {
                Some(Verdict::Shift) => {}
                Some(Verdict::Error) => return Some(Winner::Error),
                // Bison counts a tie under `%precedence` as lost by the shift, here only.
                _ if self.grammar.rule_precedence(rule).is_some() => {
                    return Some(Winner::Reduce(earliest.unwrap_or(rule)));
                }
                _ => earliest = earliest.or(Some(rule)),
            }
        }
        Some(Winner::Shift)
    }
}

/// Follows lookaheads against the direction of the transitions.
struct Tracer<'a> {
    flow: &'a Flow<'a>,
    predecessors: Vec<Vec<StateId>>,
    /// The LALR lookaheads of all kernel items, and each state's first row there.
    lookaheads: BitMatrix,
    first_rows: Vec<usize>,
}

impl<'a> Tracer<'a> {
    fn new(flow: &'a Flow<'a>) -> Self {
        let mut first_rows = Vec::with_capacity(flow.states.len());
        let mut rows = 0;
        for state in flow.states {
            first_rows.push(rows);
            rows += state.kernel.len();
        }
        let mut predecessors = vec![Vec::new(); flow.states.len()];
        let mut lookaheads = BitMatrix::new(rows, flow.grammar.terminal_count);
        let mut comes_from: Relation = vec![Vec::new(); rows];
        for (id, state) in (0..).map(StateId).zip(flow.states) {
            for target in state.transitions.iter().map(|step| step.target) {
                predecessors[target.index()].push(id);
                for (row, &item) in (first_rows[target.index()]..).zip(flow.kernel(target)) {
                    match flow.source_before(id, item) {
                        Source::Kernel(index) => {
                            comes_from[row].push((first_rows[id.index()] + index) as u32)
                        }
                        Source::Goto(goto) => {
                            bits::unite(lookaheads.row_mut(row), flow.follows.sets.row(goto))
                        }
                    }
                }
            }
        }
        propagate(&comes_from, &mut lookaheads);
        Self {
            flow,
            predecessors,
            lookaheads,
            first_rows,
        }
    }

    fn at_conflict(&self, state: StateId, conflict: &Conflict) -> Vec<Contribution> {
        let contribution = |&rule: &RuleId| {
            let dot = self.flow.grammar.rule(rule).rhs.len() as u32;
            self.contribution(
                state,
                [self.flow.source(state, Item { rule, dot })],
                conflict.token,
            )
        };
        conflict.rules.iter().map(contribution).collect()
    }

    /// What a contribution in `state` is in terms of its predecessor `before`.
    fn step_back(
        &self,
        before: StateId,
        state: StateId,
        later: &Contribution,
        token: SymbolId,
    ) -> Contribution {
        let Contribution::Through(items) = later else {
            return Contribution::Always;
        };
        let kernel = self.flow.kernel(state);
        let sources = items
            .iter()
            .map(|&index| self.flow.source_before(before, kernel[index]));
        self.contribution(before, sources, token)
    }

    fn contribution(
        &self,
        state: StateId,
        sources: impl IntoIterator<Item = Source>,
        token: SymbolId,
    ) -> Contribution {
        let mut items = Vec::new();
        for source in sources {
            match source {
                Source::Kernel(index) => items.push(index),
                Source::Goto(goto) if bits::contains(self.flow.always.row(goto), token.index()) => {
                    return Contribution::Always;
                }
                Source::Goto(goto) => items.extend(bits::members(self.flow.inherited.row(goto))),
            }
        }
        let first_row = self.first_rows[state.index()];
        items.retain(|item| bits::contains(self.lookaheads.row(first_row + item), token.index()));
        items.sort_unstable();
        items.dedup();
        Contribution::Through(items)
    }
}
