//! What a hints file tells the parser, with names resolved to symbols.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use yaxx_text::source::Kind;
use yaxx_yacc::grammar::SymbolId;

use super::branches::Branches;
use super::causes::LikelyCause;
use super::conditions::Conditions;
use super::encoding::DeclaredEncoding;
use super::skipped_code::SkippedCode;

#[derive(Debug, Default)]
pub(crate) struct ResolvedHints {
    pub first_token: Option<SymbolId>,
    pub ignored: Vec<SymbolId>,
    pub keywords: Vec<Keywords>,
    pub branches: Option<Branches>,
    pub retags: Vec<Retag>,
    /// What else a token may be, by `may-be`.
    pub readings: FxHashMap<SymbolId, Vec<OtherReading>>,
    /// The token that `names` looks up by its text.
    pub name_token: Option<SymbolId>,
    /// It is not looked up after one of these.
    pub not_after: Vec<SymbolId>,
    /// What a name that the table does not hold is taken for.
    pub guesses: Vec<Retag>,
    pub scopes: Vec<SymbolId>,
    pub declarations: Vec<Declaration>,
    pub skipped_code: Vec<SkippedCode>,
    /// What a pattern finds only when it is asked for.
    pub only_by_kind: Vec<SymbolId>,
    pub likely_causes: Vec<LikelyCause>,
    pub declared_encoding: Option<DeclaredEncoding>,
}

#[derive(Debug)]
pub(crate) struct Keywords {
    pub token: SymbolId,
    /// In lower case if case is ignored.
    pub spellings: FxHashMap<Vec<u8>, SymbolId>,
    pub ignore_case: bool,
}

/// Makes `token` into another where the conditions are met.
#[derive(Debug)]
pub(crate) struct Retag {
    pub token: SymbolId,
    pub conditions: Conditions,
    pub becomes: SymbolId,
}

/// What one entry of `may-be` offers for one token.
#[derive(Debug)]
pub(crate) struct OtherReading {
    pub conditions: Arc<Conditions>,
    pub reading: Reading,
}

/// A terminal that a token can be taken for. Its first reading costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reading {
    pub symbol: SymbolId,
    pub cost: u32,
    /// Whether later tokens with the same text start out with this reading.
    pub remember: bool,
}

/// Reducing to `at` declares the name tokens that are reached from it by way of `through`.
#[derive(Debug)]
pub(crate) struct Declaration {
    pub at: SymbolId,
    pub through: Vec<SymbolId>,
    /// A neighbouring symbol, and a token that it must hold.
    pub when: Option<(SymbolId, SymbolId)>,
    /// Whether the name is only remembered, outside any scope.
    pub remember: bool,
    pub becomes: SymbolId,
}

impl Reading {
    /// A reading that costs nothing.
    pub fn free(symbol: SymbolId) -> Self {
        Self {
            symbol,
            cost: 0,
            remember: false,
        }
    }
}

impl ResolvedHints {
    /// The tokens that the parser may get although the scanner does not return them.
    pub fn produced_tokens(&self) -> impl Iterator<Item = SymbolId> {
        let keywords = self.keywords.iter().flat_map(|set| set.spellings.values());
        let retags = self.retags.iter().chain(&self.guesses);
        let readings = self.readings.values().flatten();
        (self.first_token.into_iter())
            .chain(keywords.copied())
            .chain(retags.map(|retag| retag.becomes))
            .chain(readings.map(|other| other.reading.symbol))
            .chain(self.declarations.iter().map(|declared| declared.becomes))
    }

    /// Whether reducing to this symbol changes the table of names.
    pub fn changes_names(&self, symbol: SymbolId) -> bool {
        self.scopes.contains(&symbol)
            || self
                .declarations
                .iter()
                .any(|declaration| declaration.at == symbol)
    }

    /// The first entry of `skipped-code` that fits a lexeme, and where its start and its head end.
    pub fn code_in(&self, kind: Kind, text: &[u8]) -> Option<(&SkippedCode, [usize; 2])> {
        let mut entries = self.skipped_code.iter().filter(|it| it.kind == kind);
        entries.find_map(|entry| Some((entry, entry.parts(text)?)))
    }

    pub fn readings_of(&self, token: SymbolId) -> &[OtherReading] {
        self.readings.get(&token).map_or(&[], Vec::as_slice)
    }

    /// How many tokens beyond the parser's the guesses and other readings look at.
    pub fn reach(&self) -> usize {
        let others = self
            .readings
            .values()
            .flatten()
            .map(|other| &*other.conditions);
        let all = self
            .guesses
            .iter()
            .map(|guess| &guess.conditions)
            .chain(others);
        all.map(Conditions::reach).max().unwrap_or(0)
    }

    /// Whether a token, as the parser read it, is a name that can be declared.
    pub fn is_name(&self, token: SymbolId) -> bool {
        self.name_token == Some(token)
            || self
                .declarations
                .iter()
                .any(|declaration| declaration.becomes == token)
    }
}
