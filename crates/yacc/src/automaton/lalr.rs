//! LALR(1) lookaheads, by DeRemer and Pennello, "Efficient Computation of LALR(1) Look-Ahead
//! Sets" (1982). A goto is a transition on a non-terminal; the sets belong to gotos.

use yaxx_text::diagnostic::Diagnostic;

use super::bits::{self, BitMatrix, TokenSet};
use super::digraph::{Relation, propagate};
use super::items::Items;
use super::{State, StateId, limits};
use crate::grammar::{DefaultReductions, Grammar, SymbolId};

/// Gives lookaheads to the reductions of every state that needs them to choose.
pub(super) fn add_lookaheads(items: &Items, states: &mut [State]) -> Result<Follows, Diagnostic> {
    let grammar = items.grammar;
    let gotos = Gotos::new(grammar, states);
    limits::check_gotos(gotos.len())?;
    let choosing = states
        .iter()
        .filter(|state| needs_lookaheads(grammar, state));
    let reduction_count: usize = choosing.map(|state| state.reductions.len()).sum();
    limits::check_cells(gotos.len() + reduction_count, grammar.terminal_count)?;
    for state in states.iter_mut() {
        let is_needed = needs_lookaheads(grammar, state);
        for reduction in &mut state.reductions {
            reduction.lookaheads = is_needed.then(|| TokenSet(bits::empty(grammar.terminal_count)));
        }
    }

    let reads = read_sets(items, states, &gotos);
    let (includes, lookbacks) = trace_rules(items, states, &gotos)?;
    let mut sets = reads.clone();
    propagate(&includes, &mut sets);
    for Lookback {
        state,
        reduction,
        goto,
    } in lookbacks
    {
        let reduction = &mut states[state.index()].reductions[reduction as usize];
        if let Some(TokenSet(lookaheads)) = &mut reduction.lookaheads {
            bits::unite(lookaheads, sets.row(goto as usize));
        }
    }
    // Each of these may have to be listed in a conflict.
    let competing = states.iter().filter(|state| state.reductions.len() > 1);
    let competing = competing.flat_map(State::lookaheads);
    limits::check_links(competing.map(|(_, tokens)| bits::count(&tokens.0)).sum())?;
    Ok(Follows { gotos, reads, sets })
}

/// The tokens that may follow each goto.
pub(super) struct Follows {
    pub gotos: Gotos,
    /// The paper's Read: those that are shifted before any earlier state is returned to.
    pub reads: BitMatrix,
    /// The paper's Follow: all of them.
    pub sets: BitMatrix,
}

/// Numbers the gotos, state after state.
pub(super) struct Gotos {
    /// Where each state's gotos start, and where the last one's end.
    starts: Vec<usize>,
    symbols: Vec<SymbolId>,
}

impl Gotos {
    fn new(grammar: &Grammar, states: &[State]) -> Self {
        let mut gotos = Self {
            starts: vec![0],
            symbols: Vec::new(),
        };
        for state in states {
            gotos
                .symbols
                .extend(state.gotos(grammar).iter().map(|step| step.symbol));
            gotos.starts.push(gotos.symbols.len());
        }
        gotos
    }

    pub fn len(&self) -> usize {
        self.symbols.len()
    }

    pub fn of(&self, state: StateId) -> std::ops::Range<usize> {
        self.starts[state.index()]..self.starts[state.index() + 1]
    }

    /// The number of a goto that exists.
    pub fn number(&self, state: StateId, symbol: SymbolId) -> usize {
        let range = self.of(state);
        range.start + self.symbols[range].partition_point(|&other| other < symbol)
    }
}

/// A reduction, and a goto that can come of it.
struct Lookback {
    state: StateId,
    reduction: u32,
    goto: u32,
}

fn needs_lookaheads(grammar: &Grammar, state: &State) -> bool {
    match state.reductions.as_slice() {
        [] => false,
        [only] => {
            let always_looks = grammar.lr.default_reductions == DefaultReductions::Accepting;
            let accepts = grammar.rule(only.rule).lhs == grammar.accept();
            !state.shifts(grammar).is_empty() || always_looks && !accepts
        }
        _ => true,
    }
}

fn read_sets(items: &Items, states: &[State], gotos: &Gotos) -> BitMatrix {
    let grammar = items.grammar;
    let mut sets = BitMatrix::new(gotos.len(), grammar.terminal_count);
    let mut reads: Relation = vec![Vec::new(); gotos.len()];
    // What a goto reads depends only on its target, so later gotos refer to the first.
    let mut first_into: Vec<Option<u32>> = vec![None; states.len()];
    for (goto, step) in states
        .iter()
        .flat_map(|state| state.gotos(grammar))
        .enumerate()
    {
        if let Some(first) = first_into[step.target.index()] {
            reads[goto].push(first);
            continue;
        }
        first_into[step.target.index()] = Some(goto as u32);
        for shift in states[step.target.index()].shifts(grammar) {
            bits::insert(sets.row_mut(goto), shift.symbol.index());
        }
        let nullable = gotos
            .of(step.target)
            .filter(|&next| items.is_nullable(gotos.symbols[next]));
        reads[goto].extend(nullable.map(|next| next as u32));
    }
    propagate(&reads, &mut sets);
    sets
}

/// Follows each rule of each goto through the states, to find the relations includes and lookback.
fn trace_rules(
    items: &Items,
    states: &[State],
    gotos: &Gotos,
) -> Result<(Relation, Vec<Lookback>), Diagnostic> {
    let grammar = items.grammar;
    let mut includes: Relation = vec![Vec::new(); gotos.len()];
    let mut lookbacks = Vec::new();
    // Most rules are one symbol long, so the first step is worth a direct table.
    let mut first_steps = vec![StateId::START; grammar.symbols.len()];
    let mut path = Vec::new();
    let mut steps = 0;
    for (origin, state) in (0..).map(StateId).zip(states) {
        for step in &state.transitions {
            first_steps[step.symbol.index()] = step.target;
        }
        for goto in gotos.of(origin) {
            for &rule in items.rules_of(gotos.symbols[goto]) {
                let rhs = &grammar.rule(rule).rhs;
                let mut at = origin;
                path.clear();
                for &symbol in rhs {
                    let next = match path.is_empty() {
                        true => Some(first_steps[symbol.index()]),
                        false => states[at.index()].target(symbol),
                    };
                    path.push(at);
                    at = next.expect("a state has a transition for each of its items");
                }
                if !states[at.index()].is_consistent() {
                    let reductions = &states[at.index()].reductions;
                    let reduction = reductions.partition_point(|other| other.rule < rule) as u32;
                    lookbacks.push(Lookback {
                        state: at,
                        reduction,
                        goto: goto as u32,
                    });
                }
                for (&symbol, &from) in rhs.iter().zip(&path).rev() {
                    if !grammar.is_terminal(symbol) {
                        includes[gotos.number(from, symbol)].push(goto as u32);
                    }
                    if !items.is_nullable(symbol) {
                        break;
                    }
                }
                steps += rhs.len().max(1);
            }
            limits::check_edges(grammar, steps)?;
        }
    }
    Ok((includes, lookbacks))
}
