//! The symbols of a draft, before they have numbers.
//!
//! A symbol gets a [`DraftId`] at its first mention, when it may not yet be known what it is:
//!
//! ```text
//! %left "+"          a token "+"
//! %token PLUS "+"    a token PLUS; the id of "+" now leads to it, and it takes the precedence
//! ```

use rustc_hash::FxHashMap;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::{FileId, Span};

use super::{Precedence, Symbol};

/// A token and its string alias have an id each, and both lead to one [`DraftSymbol`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct DraftId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Unknown,
    Token,
    NonTerminal,
}

#[derive(Debug)]
pub(super) struct DraftSymbol {
    pub symbol: Symbol,
    pub class: Class,
    /// Whether `%token` or a rule has fixed `symbol.span`, which is else the first mention.
    is_defined: bool,
    /// Where its alias was first mentioned.
    alias_start: Option<usize>,
    /// The token that this string became the alias of.
    merged_into: Option<DraftId>,
}

pub(super) struct SymbolTable {
    entries: Vec<DraftSymbol>,
    by_name: FxHashMap<String, DraftId>,
}

impl DraftId {
    pub const ERROR: Self = Self(0);
    pub const UNDEFINED: Self = Self(1);

    pub fn index(self) -> usize {
        self.0
    }
}

impl DraftSymbol {
    /// Bison numbers symbols in the order of this offset.
    pub fn position(&self) -> usize {
        let start = self.symbol.span.start;
        self.alias_start.map_or(start, |alias| alias.min(start))
    }
}

impl SymbolTable {
    pub fn new(file: FileId) -> Self {
        let mut table = Self {
            entries: Vec::new(),
            by_name: FxHashMap::default(),
        };
        for (name, name_in_code) in [("error", "YYerror"), ("$undefined", "YYUNDEF")] {
            let id = table.add(name.to_owned(), Class::Token, file.span(0..0));
            table.by_name.insert(name.to_owned(), id);
            table.by_name.insert(name_in_code.to_owned(), id);
        }
        table
    }

    /// The symbol of this name, which is new if this is its first mention.
    pub fn mention(&mut self, name: &str, span: Span) -> DraftId {
        self.find(name).unwrap_or_else(|| {
            let is_literal = name.starts_with(['"', '\'']);
            let class = if is_literal {
                Class::Token
            } else {
                Class::Unknown
            };
            let id = self.add(name.to_owned(), class, span);
            self.by_name.insert(name.to_owned(), id);
            id
        })
    }

    /// A symbol that the file cannot refer to.
    pub fn add(&mut self, name: String, class: Class, span: Span) -> DraftId {
        self.entries.push(DraftSymbol {
            symbol: Symbol {
                name,
                alias: None,
                element: None,
                code: None,
                type_tag: None,
                precedence: None,
                span,
            },
            class,
            is_defined: false,
            alias_start: None,
            merged_into: None,
        });
        DraftId(self.entries.len() - 1)
    }

    pub fn find(&self, name: &str) -> Option<DraftId> {
        self.by_name.get(name).copied()
    }

    /// The token's id for that of its alias, and any other id as it is.
    pub fn resolve(&self, id: DraftId) -> DraftId {
        self.entries[id.0].merged_into.unwrap_or(id)
    }

    pub fn id_count(&self) -> usize {
        self.entries.len()
    }

    /// Each symbol once.
    pub fn iter(&self) -> impl Iterator<Item = (DraftId, &DraftSymbol)> {
        let ids = (0..).map(DraftId).zip(&self.entries);
        ids.filter(|(_, entry)| entry.merged_into.is_none())
    }

    pub fn set_class(&mut self, id: DraftId, class: Class, span: Span) -> Result<(), Diagnostic> {
        let entry = &mut self[id];
        if entry.class == Class::Unknown || entry.class == class {
            entry.class = class;
            return Ok(());
        }
        let name = &entry.symbol.name;
        let error =
            Diagnostic::error(format!("{name} is both a token and a non-terminal")).at(span);
        Err(match entry.symbol.span {
            built_in if built_in.range().is_empty() => error,
            other if class == Class::Token => error.label(other, "a non-terminal here"),
            other => error.label(other, "a token here"),
        })
    }

    /// Notes a `%token` declaration or a rule for the symbol; the first gives it its span.
    pub fn define(&mut self, id: DraftId, span: Span) {
        let entry = &mut self[id];
        if !entry.is_defined {
            entry.is_defined = true;
            entry.symbol.span = span;
        }
    }

    pub fn set_code(&mut self, id: DraftId, code: i64, span: Span) -> Result<(), Diagnostic> {
        let symbol = &mut self[id].symbol;
        match symbol.code.replace(code) {
            Some(old) if old != code => {
                let message = format!("{} already has the number {old}", symbol.name);
                Err(Diagnostic::error(message).at(span))
            }
            _ => Ok(()),
        }
    }

    pub fn set_precedence(
        &mut self,
        id: DraftId,
        precedence: Precedence,
        span: Span,
    ) -> Result<(), Diagnostic> {
        let symbol = &mut self[id].symbol;
        match symbol.precedence.replace(precedence) {
            Some(old) if old != precedence => {
                let message = format!("{} already has a precedence; this one wins", symbol.name);
                Err(Diagnostic::warning(message).at(span))
            }
            _ => Ok(()),
        }
    }

    /// Makes `string`, which reads `text`, the alias of `token`. As in Bison, a token
    /// keeps its first string and a string its first token.
    pub fn set_alias(&mut self, token: DraftId, string: DraftId, text: String) {
        let is_built_in = token == DraftId::ERROR || token == DraftId::UNDEFINED;
        if is_built_in || self.resolve(string) != string || self[token].symbol.alias.is_some() {
            return;
        }
        let merged = self[string].symbol.clone();
        self.entries[string.0].merged_into = Some(token);
        let entry = &mut self[token];
        entry.alias_start = Some(merged.span.start);
        entry.symbol.alias = Some(text);
        entry.symbol.precedence = entry.symbol.precedence.or(merged.precedence);
        entry.symbol.type_tag = entry.symbol.type_tag.take().or(merged.type_tag);
    }
}

impl std::ops::Index<DraftId> for SymbolTable {
    type Output = DraftSymbol;

    fn index(&self, id: DraftId) -> &DraftSymbol {
        &self.entries[self.resolve(id).0]
    }
}

impl std::ops::IndexMut<DraftId> for SymbolTable {
    fn index_mut(&mut self, id: DraftId) -> &mut DraftSymbol {
        let index = self.resolve(id).0;
        &mut self.entries[index]
    }
}
