//! What a hints file tells the parser, with names resolved to symbols.

use rustc_hash::FxHashMap;

use crate::grammar::{RuleId, SymbolId};

#[derive(Debug, Default)]
pub(crate) struct Advice {
    pub first_token: Option<SymbolId>,
    pub ignored: Vec<SymbolId>,
    pub keywords: Vec<Keywords>,
    pub retags: Vec<Retag>,
    /// What else a token may be.
    pub readings: FxHashMap<SymbolId, Vec<Reading>>,
    /// The token that is looked up by its text.
    pub name_token: Option<SymbolId>,
    pub scopes: Vec<SymbolId>,
    pub declarations: Vec<Declaration>,
    /// The rules whose actions change the scanner, each with its number there.
    pub scanner_actions: FxHashMap<RuleId, usize>,
}

#[derive(Debug)]
pub(crate) struct Keywords {
    pub token: SymbolId,
    /// In lower case if case is ignored.
    pub spellings: FxHashMap<Vec<u8>, SymbolId>,
    pub ignore_case: bool,
}

#[derive(Debug)]
pub(crate) struct Retag {
    pub token: SymbolId,
    /// Empty for any; `$end` stands for the start of the input.
    pub after: Vec<SymbolId>,
    /// Sequences of choices; empty for any.
    pub before: Vec<Vec<Vec<SymbolId>>>,
    pub becomes: SymbolId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reading {
    pub symbol: SymbolId,
    pub cost: u32,
    pub remember: bool,
}

#[derive(Debug)]
pub(crate) struct Declaration {
    pub at: SymbolId,
    pub through: Vec<SymbolId>,
    /// A neighbouring symbol, and a token that it must hold.
    pub when: Option<(SymbolId, SymbolId)>,
    pub becomes: SymbolId,
}

impl Advice {
    /// Whether reducing to this symbol changes the table of names.
    pub(super) fn changes_names(&self, symbol: SymbolId) -> bool {
        self.scopes.contains(&symbol)
            || self
                .declarations
                .iter()
                .any(|declaration| declaration.at == symbol)
    }

    pub(super) fn readings_of(&self, token: SymbolId) -> &[Reading] {
        self.readings.get(&token).map_or(&[], Vec::as_slice)
    }

    /// Whether a token, as the parser read it, is a name that can be declared.
    pub(super) fn is_name(&self, token: SymbolId) -> bool {
        self.name_token == Some(token)
            || self
                .declarations
                .iter()
                .any(|declaration| declaration.becomes == token)
    }
}
