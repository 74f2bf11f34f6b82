//! The shift/reduce driver, the same for every grammar, with GLR and error recovery.

mod advice;
mod branches;
mod completion;
mod context;
mod driver;
mod effort;
mod errors;
mod explorer;
mod feed;
mod filter;
mod leaps;
mod misfits;
mod names;
mod observer;
mod recovery;
mod rewind;
mod search;
mod stacks;
mod streaming;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

pub(crate) use advice::{Advice, Declaration, Keywords, OtherReading, Reading, Retag};
pub(crate) use branches::Branches;
pub(crate) use context::{Context, Place};
pub(crate) use driver::Driver;
pub(crate) use feed::TokenSource;
pub(crate) use observer::{CellId, Event, MAX_STEPS, Observer, Step, Token};
pub(crate) use streaming::Sink;

use crate::automaton::{Action, StateId, Tables};
use crate::grammar::{Grammar, SymbolId};

/// All that parsing needs and no input changes.
#[derive(Debug)]
pub(crate) struct Parser {
    pub grammar: Arc<Grammar>,
    pub tables: Tables,
    advice: Advice,
    /// Only recovery needs it.
    shortest: OnceLock<completion::Shortest>,
}

impl Parser {
    pub fn new(grammar: Arc<Grammar>, tables: Tables, advice: Advice) -> Self {
        Self {
            grammar,
            tables,
            advice,
            shortest: OnceLock::new(),
        }
    }

    /// The action on a token of the input. A scanner returns `error` to
    /// signal one, so it is never shifted like other tokens.
    #[inline]
    fn action(&self, state: StateId, token: SymbolId) -> Action {
        if token != SymbolId::ERROR {
            return self.tables.action(state, token);
        }
        match self.tables.action(state, SymbolId::UNDEFINED) {
            Action::Shift(_) => Action::Error,
            action => action,
        }
    }

    /// The state that a symbol on the stack leads to.
    #[inline]
    fn successor(&self, state: StateId, symbol: SymbolId) -> StateId {
        if !self.grammar.is_terminal(symbol) {
            return self.tables.goto(state, symbol);
        }
        match self.tables.action(state, symbol) {
            Action::Shift(target) => target,
            _ => unreachable!("a token on the stack was shifted"),
        }
    }
}
