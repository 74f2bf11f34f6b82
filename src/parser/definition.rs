//! The tables and hints of a language, which any number of parses share.

use std::sync::{Arc, OnceLock};

use yaxx_yacc::automaton::{Action, StateId, Tables};
use yaxx_yacc::grammar::{Grammar, SymbolId};

use super::shortest::Shortest;
use crate::hints::ResolvedHints;

/// All that parsing needs and no input changes.
#[derive(Debug)]
pub(crate) struct Parser {
    pub grammar: Arc<Grammar>,
    pub tables: Tables,
    pub(super) hints: ResolvedHints,
    /// Only recovery needs it.
    shortest: OnceLock<Shortest>,
}

impl Parser {
    pub fn new(grammar: Arc<Grammar>, tables: Tables, hints: ResolvedHints) -> Self {
        Self {
            grammar,
            tables,
            hints,
            shortest: OnceLock::new(),
        }
    }

    /// The action on a token of the input. A scanner returns `error` to
    /// signal one, so it is never shifted like other tokens.
    #[inline]
    pub(super) fn action(&self, state: StateId, token: SymbolId) -> Action {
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
    pub(super) fn successor(&self, state: StateId, symbol: SymbolId) -> StateId {
        if !self.grammar.is_terminal(symbol) {
            return self.tables.goto(state, symbol);
        }
        match self.tables.action(state, symbol) {
            Action::Shift(target) => target,
            _ => unreachable!("a token on the stack was shifted"),
        }
    }

    pub(super) fn shortest(&self) -> &Shortest {
        self.shortest.get_or_init(|| Shortest::new(&self.grammar))
    }
}
