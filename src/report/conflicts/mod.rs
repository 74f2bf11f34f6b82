//! Explains each conflict with an example, its two derivations, and a cause.

mod ambiguity;
mod cause;
mod derivation;
mod diagram;
mod graph;
mod prefix;
#[cfg(test)]
mod tests;
mod wording;

pub(super) use cause::Cause;
pub(super) use derivation::Derivation;
use graph::Graph;
pub(super) use wording::{advice, describe};
use yaxx_text::steps::Steps;
use yaxx_yacc::automaton::{Automaton, Item, StateId};
use yaxx_yacc::grammar::{Grammar, RuleId, SymbolId};

/// Only so many conflicts are explained.
const MAX_CLASHES: usize = 10_000;
/// Steps of the search for ambiguous sentences: for one conflict, and for all together.
const AMBIGUITY_STEPS: Limits = Limits {
    each: 100_000,
    all: 3_000_000,
};
/// Steps of the search for a place where a conflict's token follows its rule.
const CONTEXT_STEPS: Limits = Limits {
    each: 2_000_000,
    all: 100_000_000,
};
/// Most searches end early, so one may take this many times its even share of the steps.
const OVERDRAFT: usize = 3;

/// Two actions for one token in one state: what Bison counts as one conflict.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clash {
    pub state: StateId,
    pub token: SymbolId,
    /// The reduction that is preferred to `loser`; `None` for a shift.
    pub winner: Option<RuleId>,
    pub loser: RuleId,
}

pub(super) struct Explanation {
    pub clash: Clash,
    /// `None` in a state that no input reaches, as `lr.keep-unreachable-state` keeps.
    pub example: Option<Example>,
    pub cause: Cause,
}

pub(super) struct Example {
    /// The symbols that take the parser from its start to where the derivations begin.
    pub context: Vec<SymbolId>,
    /// With the winning action, and with the losing one.
    pub derivations: [Derivation; 2],
    /// Whether both derive the same symbols from the same non-terminal.
    pub is_ambiguous: bool,
}

/// By state, then by token. The last are left out if there are too many, or they are too costly.
pub(super) fn explain(grammar: &Grammar, automaton: &Automaton) -> Vec<Explanation> {
    explain_within(grammar, automaton, AMBIGUITY_STEPS)
}

fn explain_within(
    grammar: &Grammar,
    automaton: &Automaton,
    mut ambiguity_steps: Limits,
) -> Vec<Explanation> {
    let clashes = clashes(automaton);
    if clashes.is_empty() {
        return Vec::new();
    }
    let graph = Graph::new(grammar, automaton);
    let merged = cause::made_by_merging(grammar, automaton, &clashes);
    let mut context_steps = CONTEXT_STEPS;
    let mut explanations = Vec::with_capacity(clashes.len());
    for (&clash, is_merged) in clashes.iter().zip(merged) {
        let waiting = clashes.len() - explanations.len();
        let is_reachable = graph.is_reachable(clash.state);
        let mut example = None;
        if is_reachable && !is_merged {
            example = ambiguity_steps.spend(waiting, |steps| ambiguity::find(&graph, clash, steps));
        }
        if is_reachable && example.is_none() {
            example = context_steps.spend(waiting, |steps| prefix::find(&graph, clash, steps));
        }
        if let Some(Example {
            context,
            derivations,
            ..
        }) = &example
        {
            let inside = derivations.iter().flat_map(|each| each.symbols(grammar));
            graph.count_text(inside.chain(context.iter().copied()));
        }
        if graph.is_overworked() {
            break;
        }
        let cause = match &example {
            _ if is_merged => Cause::MergedStates,
            Some(example) => cause::of(grammar, clash, example),
            None => Cause::Unreachable,
        };
        explanations.push(Explanation {
            clash,
            example,
            cause,
        });
    }
    explanations
}

fn clashes(automaton: &Automaton) -> Vec<Clash> {
    let mut clashes = Vec::new();
    for (state, content) in (0..).map(StateId).zip(&automaton.states) {
        for conflict in &content.conflicts {
            let first = conflict.rules[0];
            let with_shift = conflict.has_shift.then_some((None, first));
            let with_first = conflict.rules[1..].iter().map(|&rule| (Some(first), rule));
            let pairs = with_shift.into_iter().chain(with_first);
            clashes.extend(pairs.map(|(winner, loser)| Clash {
                state,
                token: conflict.token,
                winner,
                loser,
            }));
            if clashes.len() >= MAX_CLASHES {
                clashes.truncate(MAX_CLASHES);
                return clashes;
            }
        }
    }
    clashes
}

impl Clash {
    pub fn kind(self) -> &'static str {
        match self.winner {
            None => "shift/reduce",
            Some(_) => "reduce/reduce",
        }
    }

    /// The items that ask for the winning action.
    fn winning_items(self, graph: &Graph) -> Vec<Item> {
        match self.winner {
            Some(rule) => vec![graph.completed(rule)],
            None => graph.waiting_for(self.state, self.token).collect(),
        }
    }
}

#[derive(Clone, Copy)]
struct Limits {
    each: usize,
    all: usize,
}

impl Limits {
    /// Runs one of `waiting` searches on its share of the steps.
    fn spend<T>(&mut self, waiting: usize, search: impl FnOnce(&Steps) -> T) -> T {
        let share = (self.all / waiting * OVERDRAFT)
            .min(self.all)
            .min(self.each);
        let steps = Steps::new(share as u64);
        let found = search(&steps);
        self.all -= share - steps.left() as usize;
        found
    }
}
