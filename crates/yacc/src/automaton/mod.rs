//! LR states, lookaheads, conflicts and tables, equal to Bison's state for state.
//!
//! [`Automaton::build`] runs the phases. `lr0` makes the states, and `lalr` gives their reductions
//! lookaheads. For IELR(1) and canonical LR(1), `split` then makes more states. `conflicts` applies
//! precedence. Last, [`Tables`] packs what a parser needs of the result.

pub mod bits;
mod conflicts;
mod digraph;
mod expectations;
mod items;
mod lalr;
mod limits;
mod lr0;
mod split;
mod tables;
#[cfg(test)]
mod tests;

pub use bits::TokenSet;
pub use conflicts::{Conflict, Resolution, Verdict};
pub use items::{Item, Items};
pub use tables::{Action, Tables};
use yaxx_text::diagnostic::Diagnostic;

use crate::grammar::{Grammar, LrType, RuleId, SymbolId};

/// A grammar's states, with all that a report says about them. A parser needs only [`Tables`].
#[derive(Clone, Debug)]
pub struct Automaton {
    pub states: Vec<State>,
    rule_count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StateId(pub u32);

#[derive(Clone, Debug, Default)]
pub struct State {
    /// In the order of the rules.
    pub kernel: Vec<Item>,
    /// By symbol, so shifts before gotos. Shifts that lost to precedence are gone.
    pub transitions: Vec<Transition>,
    /// In the order of the rules.
    pub reductions: Vec<Reduction>,
    /// The conflicts that precedence settled.
    pub resolutions: Vec<Resolution>,
    /// The conflicts that remain, by token.
    pub conflicts: Vec<Conflict>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition {
    pub symbol: SymbolId,
    pub target: StateId,
}

#[derive(Clone, Debug)]
pub struct Reduction {
    pub rule: RuleId,
    /// Without the tokens that lost to precedence. `None` in a consistent state, which has
    /// nothing else to do and reduces whatever comes.
    pub lookaheads: Option<TokenSet>,
}

/// The figures that Bison's report gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub rules: usize,
    pub states: usize,
    pub shift_reduce: usize,
    pub reduce_reduce: usize,
}

impl Automaton {
    /// Fails only if the automaton would be too large.
    pub fn build(grammar: &Grammar) -> Result<Self, Diagnostic> {
        let items = Items::new(grammar);
        let mut states = lr0::states(&items)?;
        let follows = lalr::add_lookaheads(&items, &mut states)?;
        if grammar.lr.kind != LrType::Lalr {
            states = split::split(&items, &states, follows)?;
            lalr::add_lookaheads(&items, &mut states)?;
        }
        for state in &mut states {
            conflicts::resolve(grammar, state);
        }
        if !grammar.lr.keep_unreachable_states {
            remove_unreachable(&mut states);
        }
        limits::check_table(grammar, &states)?;
        Ok(Self {
            states,
            rule_count: grammar.rules.len(),
        })
    }

    pub fn counts(&self) -> Counts {
        Counts {
            rules: self.rule_count,
            states: self.states.len(),
            shift_reduce: self
                .conflicts()
                .filter(|conflict| conflict.has_shift)
                .count(),
            reduce_reduce: self
                .conflicts()
                .map(|conflict| conflict.rules.len() - 1)
                .sum(),
        }
    }

    fn conflicts(&self) -> impl Iterator<Item = &Conflict> {
        self.states.iter().flat_map(|state| &state.conflicts)
    }
}

impl StateId {
    pub const START: Self = Self(0);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl State {
    pub fn target(&self, symbol: SymbolId) -> Option<StateId> {
        let found = self
            .transitions
            .binary_search_by_key(&symbol, |step| step.symbol);
        found.ok().map(|index| self.transitions[index].target)
    }

    /// Whether it can choose without the lookaheads of its reductions.
    pub fn is_consistent(&self) -> bool {
        self.reductions
            .first()
            .is_none_or(|first| first.lookaheads.is_none())
    }

    /// The reductions that depend on the next token.
    pub fn lookaheads(&self) -> impl Iterator<Item = (RuleId, &TokenSet)> {
        let reductions = self.reductions.iter();
        reductions.filter_map(|reduction| Some((reduction.rule, reduction.lookaheads.as_ref()?)))
    }

    /// The transitions on terminals.
    pub fn shifts(&self, grammar: &Grammar) -> &[Transition] {
        let count = self
            .transitions
            .partition_point(|step| grammar.is_terminal(step.symbol));
        &self.transitions[..count]
    }

    /// The transitions on non-terminals.
    pub fn gotos(&self, grammar: &Grammar) -> &[Transition] {
        &self.transitions[self.shifts(grammar).len()..]
    }
}

/// Precedence can take away the only shift that leads to a state.
fn remove_unreachable(states: &mut Vec<State>) {
    let mut reached = vec![false; states.len()];
    reached[StateId::START.index()] = true;
    let mut pending = vec![StateId::START];
    while let Some(id) = pending.pop() {
        for step in &states[id.index()].transitions {
            if !std::mem::replace(&mut reached[step.target.index()], true) {
                pending.push(step.target);
            }
        }
    }
    let mut new_ids = Vec::with_capacity(states.len());
    for (state, is_reached) in std::mem::take(states).into_iter().zip(reached) {
        new_ids.push(StateId(states.len() as u32));
        if is_reached {
            states.push(state);
        }
    }
    for step in states.iter_mut().flat_map(|state| &mut state.transitions) {
        step.target = new_ids[step.target.index()];
    }
}
