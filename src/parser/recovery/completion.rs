//! The fewest tokens that complete the rules on top of the stack: after `f(a` it is `)`.
//!
//! The top state's kernel lists the rules in progress. Completing one that has several symbols on
//! the stack makes the stack lower. Completing one that has only the top symbol, as when `a`
//! becomes an argument list, leads to another state at the same height, and the choice comes
//! again. So this is a search for the shortest path, among states, to a lower stack.
//!
//! It follows the rules and not the tables, so it works whatever conflicts were resolved.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use rustc_hash::FxHashMap;
use yaxx_yacc::automaton::StateId;
use yaxx_yacc::grammar::RuleId;

use super::plan::Edit;
use crate::parser::definition::Parser;
use crate::parser::shortest::{Size, remainder};

/// The most elements that completing one rule may add.
pub(super) const MAX_ASSUMED_ELEMENTS: u32 = 100_000;

/// The answer depends only on the top two states, so it is cached by them.
#[derive(Default)]
pub(super) struct CompletionCache(FxHashMap<(StateId, StateId), Vec<Completion>>);

/// A rule to complete, of which `dot` symbols are on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Completion {
    pub rule: RuleId,
    pub dot: usize,
    /// Of what must be assumed.
    pub size: Size,
}

impl CompletionCache {
    /// The cheapest rules to complete, in turn, until the stack is lower or the input accepted.
    pub fn get(&mut self, parser: &Parser, below: StateId, top: StateId) -> &[Completion] {
        let known = self.0.entry((below, top));
        known.or_insert_with(|| cheapest_path(parser, below, top))
    }
}

impl Completion {
    pub fn accepts(&self) -> bool {
        self.rule == RuleId(0)
    }

    pub fn edit(&self) -> Edit {
        let Self { rule, dot, .. } = *self;
        Edit::Complete { rule, dot }
    }
}

/// Dijkstra's search over the states that can replace `top`; `None` stands for a lower stack.
fn cheapest_path(parser: &Parser, below: StateId, top: StateId) -> Vec<Completion> {
    let (grammar, tables, shortest) = (&parser.grammar, &parser.tables, parser.shortest());
    let mut arrivals: FxHashMap<StateId, Option<(Completion, StateId)>> = FxHashMap::default();
    let mut queue = BinaryHeap::from([Reverse((Size::default(), Some(top), None))]);
    while let Some(Reverse((total, state, arrival))) = queue.pop() {
        let Some(state) = state else {
            let backward = successors(arrival, |(_, from)| arrivals[from]);
            let mut path: Vec<_> = backward.map(|(completion, _)| completion).collect();
            path.reverse();
            return path;
        };
        if arrivals.contains_key(&state) {
            continue;
        }
        arrivals.insert(state, arrival);
        for (rule, dot) in tables.kernel(state) {
            let size = shortest.of(remainder(grammar, rule, dot));
            let completion = Completion { rule, dot, size };
            let stays_level = dot == 1 && !completion.accepts();
            let next = stays_level.then(|| tables.goto(below, grammar.rule(rule).lhs));
            queue.push(Reverse((total.plus(size), next, Some((completion, state)))));
        }
    }
    unreachable!("every item descends from one that began lower down")
}
