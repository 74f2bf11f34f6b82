//! A yacc or Bison grammar: its symbols, rules and precedence, numbered as Bison numbers them.
//!
//! [`Grammar::read`] takes three steps:
//!
//! | Module | Makes | Finds |
//! |---|---|---|
//! | `syntax` | A syntax tree of the text | What is out of order or never closed |
//! | `lower` | A draft of the tree: symbols and rules, not yet numbered | Declarations that contradict each other |
//! | `assemble` | The [`Grammar`] of the draft | What only the whole file shows, such as a symbol without rules |

mod assemble;
mod code;
mod draft;
mod elements;
mod literal;
mod lookup;
mod lower;
mod read;
mod settings;
mod symbols;
mod syntax;
#[cfg(test)]
mod tests;
mod usefulness;

pub use code::GrammarCode;
pub use elements::spell_out;
pub use lookup::TokenCodes;
use serde::{Deserialize, Serialize};
pub use settings::{DefaultReductions, LrSettings, LrType};
use yaxx_text::files::Span;

/// The useful part of a grammar. Terminals come first, then non-terminals from `$accept` on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grammar {
    pub symbols: Vec<Symbol>,
    pub terminal_count: usize,
    /// Rule 0 is `$accept: start $end`. Several start symbols give one such rule each,
    /// with a token in front that selects it; `start` is then the first of them.
    pub rules: Vec<Rule>,
    pub start: SymbolId,
    /// `api.token.prefix`, which scanners write before token names.
    pub token_prefix: String,
    pub is_glr: bool,
    pub lr: LrSettings,
    pub expected: ExpectedConflicts,
    pub codes: TokenCodes,
    pub code: GrammarCode,
    /// The non-terminals that were removed, as no sentence uses them.
    pub useless_symbols: Vec<Useless>,
    pub useless_rules: Vec<Useless>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SymbolId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RuleId(pub u32);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Symbol {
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
    pub precedence: Option<Precedence>,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rule {
    pub lhs: SymbolId,
    pub rhs: Vec<SymbolId>,
    /// `%dprec`, or 0.
    pub dprec: u32,
    /// The action's code in the grammar's text, braces included.
    pub action: Option<Span>,
    /// The token whose precedence the rule has: that of `%prec`, or its last.
    pub precedence_token: Option<SymbolId>,
    pub expected: ExpectedConflicts,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Precedence {
    /// From 1; a higher level binds tighter.
    pub level: u32,
    pub associativity: Associativity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Associativity {
    Left,
    Right,
    /// `%nonassoc`: meeting the same level is a syntax error.
    Forbidden,
    /// `%precedence`: meeting the same level is a conflict.
    Unspecified,
}

/// `%expect` and `%expect-rr`, of a grammar or of one rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExpectedConflicts {
    pub shift_reduce: Option<usize>,
    pub reduce_reduce: Option<usize>,
}

/// A symbol or a rule that is in the file but not in the [`Grammar`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Useless {
    /// `name`, or `lhs: rhs`.
    pub text: String,
    pub span: Span,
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

    /// `$accept`, the left side of rule 0.
    #[inline]
    pub fn accept(&self) -> SymbolId {
        SymbolId(self.terminal_count as u32)
    }

    pub fn rule_precedence(&self, id: RuleId) -> Option<Precedence> {
        self.symbol(self.rule(id).precedence_token?).precedence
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
