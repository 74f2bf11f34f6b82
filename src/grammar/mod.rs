//! A yacc or Bison grammar: its symbols, rules and precedence, numbered as Bison numbers them.

use std::ops::Range;

/// The useful part of a grammar. Terminals come first, then non-terminals from `$accept` on.
#[derive(Clone, Debug)]
pub(crate) struct Grammar {
    pub symbols: Vec<Symbol>,
    pub terminal_count: usize,
    /// Rule 0 is `$accept: start $end`.
    pub rules: Vec<Rule>,
    pub start: SymbolId,
    /// `api.token.prefix`, which scanners write before token names.
    pub token_prefix: String,
    pub is_glr: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct SymbolId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct RuleId(pub u32);

#[derive(Clone, Debug)]
pub(crate) struct Symbol {
    /// As the grammar writes it: `NUM`, `'+'`, `"<="` for a string without a name, `$@1`.
    pub name: String,
    /// The string that `%token` gives it, without quotes or escapes.
    pub alias: Option<String>,
    /// The local name of its element, unique in the grammar; `None` for mid-rule
    /// actions, `$accept` and other symbols that never have one.
    pub element: Option<String>,
    /// The number that a scanner returns for it; `None` for non-terminals.
    pub code: Option<i64>,
    /// The `<tag>` of its declaration.
    pub type_tag: Option<String>,
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub lhs: SymbolId,
    pub rhs: Vec<SymbolId>,
    /// `%dprec`, or 0.
    pub dprec: u32,
    /// The action's code in the grammar's text, braces included.
    pub action: Option<Range<usize>>,
    pub span: Range<usize>,
}

impl SymbolId {
    pub const END: Self = Self(0);
    pub const ERROR: Self = Self(1);
    /// Stands for any number that a scanner returns and the grammar does not know.
    pub const UNDEFINED: Self = Self(2);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl RuleId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Grammar {
    #[inline]
    pub fn symbol(&self, id: SymbolId) -> &Symbol {
        &self.symbols[id.index()]
    }

    #[inline]
    pub fn rule(&self, id: RuleId) -> &Rule {
        &self.rules[id.index()]
    }

    #[inline]
    pub fn is_terminal(&self, id: SymbolId) -> bool {
        id.index() < self.terminal_count
    }

    pub fn symbol_ids(&self) -> impl Iterator<Item = SymbolId> + use<> {
        (0..self.symbols.len() as u32).map(SymbolId)
    }

    pub fn terminals(&self) -> impl Iterator<Item = SymbolId> + use<> {
        (0..self.terminal_count as u32).map(SymbolId)
    }

    pub fn rule_ids(&self) -> impl Iterator<Item = RuleId> + use<> {
        (0..self.rules.len() as u32).map(RuleId)
    }
}
