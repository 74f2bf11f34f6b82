//! The tables and hints of a language, which any number of parses share.

use std::sync::{Arc, OnceLock};

use yaxx_text::diagnostic::Diagnostic;
use yaxx_yacc::automaton::{Action, StateId, Tables};
use yaxx_yacc::grammar::{Grammar, RuleId, SymbolId};

use super::actions::Actions;
use super::machine::SpareCaches;
use super::shortest::Shortest;
use crate::hints::ResolvedHints;

/// All that parsing needs and no input changes.
pub(crate) struct Parser {
    pub grammar: Arc<Grammar>,
    pub tables: Tables,
    pub(super) hints: ResolvedHints,
    pub(super) actions: Actions,
    /// Whether the language's scanner may leave it to the parser what a token is.
    pub may_have_choices: bool,
    /// A warning from loading the language that bears on every parse.
    pub guess: Option<Diagnostic>,
    pub(super) spare_caches: SpareCaches,
    /// Only recovery needs it.
    shortest: OnceLock<Shortest>,
}

impl Parser {
    pub fn new(
        grammar: Arc<Grammar>,
        tables: Tables,
        hints: ResolvedHints,
        actions: Actions,
    ) -> Self {
        Self {
            grammar,
            tables,
            hints,
            actions,
            may_have_choices: false,
            guess: None,
            spare_caches: SpareCaches::default(),
            shortest: OnceLock::new(),
        }
    }

    /// Whether the scanner need know nothing of the parser, nor the parser of its doubts.
    #[cfg(feature = "cli")]
    pub fn lets_scanner_run_ahead(&self) -> bool {
        !self.actions.keep_scanner_in_step() && !self.may_have_choices
    }

    pub fn has_skipped_code(&self) -> bool {
        !self.hints.skipped_code.is_empty()
    }

    /// The action on a token of the input. A rule whose action refuses the input is never reduced.
    #[inline]
    pub(super) fn action(&self, state: StateId, token: SymbolId) -> Action {
        match self.table_action(state, token) {
            Action::Reduce(rule) if self.actions.of(rule).refuses => Action::Error,
            action => action,
        }
    }

    /// The reductions that a GLR parser tries besides.
    #[inline]
    pub(super) fn rivals(
        &self,
        state: StateId,
        token: SymbolId,
    ) -> impl DoubleEndedIterator<Item = RuleId> {
        let rules = self.tables.rivals(state, token).iter().copied();
        rules.filter(|&rule| !self.actions.of(rule).refuses)
    }

    /// The reduction that needs no lookahead, if there is one.
    #[inline]
    pub(super) fn only_reduction(&self, state: StateId) -> Option<RuleId> {
        let rule = self.tables.only_reduction(state);
        rule.filter(|&rule| !self.actions.of(rule).refuses)
    }

    /// A scanner returns `error` to signal one, so it is never shifted like other tokens.
    #[inline]
    pub(super) fn table_action(&self, state: StateId, token: SymbolId) -> Action {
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
