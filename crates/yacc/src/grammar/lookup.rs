//! From names and token numbers to symbols, and from symbols to the words of a message.

use serde::{Deserialize, Serialize};

use super::{Grammar, Rule, Symbol, SymbolId, literal};

/// Numbers below this are looked up in one step. All those that Bison chooses itself are.
const DENSE_CODES: i64 = 1 << 17;

/// The terminal for each number that a scanner may return.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TokenCodes {
    dense: Vec<SymbolId>,
    /// Sorted.
    sparse: Vec<(i64, SymbolId)>,
}

impl TokenCodes {
    pub fn new(terminals: &[Symbol]) -> Self {
        let numbered = (0..).map(SymbolId).zip(terminals);
        let mut sparse: Vec<_> = numbered
            .filter_map(|(id, token)| Some((token.code?, id)))
            .collect();
        sparse.sort_unstable();
        let mut dense = Vec::new();
        for (code, id) in sparse.drain(..sparse.partition_point(|(code, _)| *code < DENSE_CODES)) {
            dense.resize(code as usize, SymbolId::UNDEFINED);
            dense.push(id);
        }
        Self { dense, sparse }
    }

    #[inline]
    pub fn terminal(&self, code: i64) -> SymbolId {
        let Self { dense, sparse } = self;
        let index = usize::try_from(code.max(0)).ok();
        index
            .and_then(|index| dense.get(index).copied())
            .unwrap_or_else(|| {
                let found = sparse.binary_search_by_key(&code, |(code, _)| *code);
                found.map_or(SymbolId::UNDEFINED, |index| sparse[index].1)
            })
    }
}

impl Grammar {
    /// The terminal that a scanner means by returning `code`.
    pub fn terminal_for_code(&self, code: i64) -> SymbolId {
        self.codes.terminal(code)
    }

    /// The symbol written `NAME`, `'c'` or `"alias"`. Takes time linear in the symbols.
    pub fn find(&self, name: &str) -> Option<SymbolId> {
        let character = literal::character(name).map(literal::character_name);
        let name = character.as_deref().unwrap_or(name);
        let is_string = name.starts_with('"') && name.ends_with('"');
        let alias = is_string.then(|| literal::unquote(name)).flatten();
        let fits =
            |symbol: &Symbol| symbol.name == name || alias.is_some() && symbol.alias == alias;
        self.symbol_ids()
            .find(|&id| fits(self.symbol(id)))
            .or(match name {
                "YYEOF" | "$end" => Some(SymbolId::END),
                "YYerror" => Some(SymbolId::ERROR),
                "YYUNDEF" => Some(SymbolId::UNDEFINED),
                _ => None,
            })
    }

    /// The symbol as Bison's syntax errors show it: its alias, or else its name.
    pub fn display(&self, id: SymbolId) -> String {
        let symbol = self.symbol(id);
        let name = symbol.name.as_str();
        let own_text = || literal::unquote(name).filter(|_| name.starts_with('"'));
        match (symbol.alias.clone().or_else(own_text), name) {
            (Some(text), _) if text.trim().is_empty() || text.contains(char::is_control) => {
                format!("{text:?}")
            }
            (Some(text), _) => text,
            (None, "$end" | "YYEOF") => "end of file".to_owned(),
            (None, "$undefined") => "invalid token".to_owned(),
            (None, name) => name.to_owned(),
        }
    }

    /// `lhs: rhs`, by the symbols' names.
    pub fn rule_text(&self, rule: &Rule) -> String {
        let names: Vec<&str> = rule
            .rhs
            .iter()
            .map(|&id| self.symbol(id).name.as_str())
            .collect();
        let rhs = if names.is_empty() {
            "%empty".to_owned()
        } else {
            names.join(" ")
        };
        format!("{}: {rhs}", self.symbol(rule.lhs).name)
    }
}
