//! Bounds on an automaton, which can be exponentially larger than its grammar.
//! PostgreSQL's, among the largest in use, is far below each.

use yaxx_text::diagnostic::Diagnostic;

use super::State;
use crate::grammar::Grammar;

const MAX_STATES: usize = 250_000;
/// For the transitions and items of all states, and for the edges between their lookaheads.
const MAX_LINKS: usize = 20_000_000;
const MAX_GOTOS: usize = 4_000_000;
/// For the bits that are passed along the edges between lookaheads.
const MAX_PASSED_BITS: u64 = 1 << 36;
/// For a matrix of bits, such as states by symbols.
const MAX_CELLS: usize = 1 << 30;

pub(super) fn check_states(count: usize) -> Result<(), Diagnostic> {
    check(count, MAX_STATES, "states")
}

pub(super) fn check_links(count: usize) -> Result<(), Diagnostic> {
    check(count, MAX_LINKS, "items and transitions")
}

pub(super) fn check_gotos(count: usize) -> Result<(), Diagnostic> {
    check(count, MAX_GOTOS, "transitions on non-terminals")
}

/// Each edge unites two sets of tokens, so a grammar with many tokens may have fewer.
pub(super) fn check_edges(grammar: &Grammar, count: usize) -> Result<(), Diagnostic> {
    let affordable = MAX_PASSED_BITS / grammar.terminal_count as u64;
    let limit = affordable.min(MAX_LINKS as u64) as usize;
    check(count, limit, "links between lookaheads")
}

pub(super) fn check_cells(rows: usize, columns: usize) -> Result<(), Diagnostic> {
    check(rows.saturating_mul(columns), MAX_CELLS, "table cells")
}

/// States that only reduce take no room in the table.
pub(super) fn check_table(grammar: &Grammar, states: &[State]) -> Result<(), Diagnostic> {
    let has_row = |state: &&State| !state.transitions.is_empty() || !state.is_consistent();
    check_cells(states.iter().filter(has_row).count(), grammar.symbols.len())
}

fn check(count: usize, limit: usize, what: &str) -> Result<(), Diagnostic> {
    if count <= limit {
        return Ok(());
    }
    let message = format!("the grammar's automaton is too large: it has more than {limit} {what}");
    Err(Diagnostic::error(message))
}
