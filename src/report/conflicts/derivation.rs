//! Derivations, which grow outwards from a conflict's item and then downwards after its dot.

use std::collections::VecDeque;

use yaxx_yacc::automaton::Item;
use yaxx_yacc::grammar::{Grammar, RuleId, SymbolId};

use super::graph::Graph;

/// A tree, written out from left to right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::report) struct Derivation {
    /// The item that asks for this derivation's action.
    pub item: Item,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::report) enum Piece {
    Open(RuleId),
    Close,
    Symbol(SymbolId),
    /// A non-terminal that derives nothing here.
    Empty(SymbolId),
    /// Where the parser stands at the conflict.
    Dot,
}

impl Derivation {
    /// The leaves, as in `e '+' e • '+' e`.
    pub fn sentence(&self, grammar: &Grammar) -> String {
        let word = |piece: &Piece| match *piece {
            Piece::Symbol(symbol) => Some(grammar.symbol(symbol).name.as_str()),
            Piece::Dot => Some("•"),
            _ => None,
        };
        let words: Vec<_> = self.pieces.iter().filter_map(word).collect();
        words.join(" ")
    }

    /// Every symbol that is written out, inner ones too.
    pub(super) fn symbols(&self, grammar: &Grammar) -> impl Iterator<Item = SymbolId> {
        self.pieces.iter().filter_map(|piece| match *piece {
            Piece::Open(rule) => Some(grammar.rule(rule).lhs),
            Piece::Symbol(symbol) | Piece::Empty(symbol) => Some(symbol),
            Piece::Close | Piece::Dot => None,
        })
    }

    /// The symbols before the dot in the innermost rule that has any.
    pub(super) fn seen(&self) -> Vec<SymbolId> {
        let backwards = self.pieces.iter().rev();
        let mut seen: Vec<_> = (backwards.skip_while(|&&piece| piece != Piece::Dot))
            .skip_while(|piece| matches!(piece, Piece::Dot | Piece::Open(_)))
            .map_while(|piece| match *piece {
                Piece::Symbol(symbol) => Some(symbol),
                _ => None,
            })
            .collect();
        seen.reverse();
        seen
    }

    /// On one line, as in `e[ e[ e '+' e • ] '+' e ]`.
    pub fn bracketed(&self, grammar: &Grammar) -> String {
        let name = |symbol| &grammar.symbol(symbol).name;
        let word = |piece: &Piece| match *piece {
            Piece::Open(rule) => format!("{}[", name(grammar.rule(rule).lhs)),
            Piece::Close => "]".to_owned(),
            Piece::Symbol(symbol) => name(symbol).clone(),
            Piece::Empty(symbol) => format!("{}[ ]", name(symbol)),
            Piece::Dot => "•".to_owned(),
        };
        self.pieces.iter().map(word).collect::<Vec<_>>().join(" ")
    }
}

/// Writes a derivation from the dot outwards, in both directions.
pub(super) struct Builder<'a> {
    graph: &'a Graph<'a>,
    item: Item,
    written: VecDeque<Piece>,
    /// What follows `written`, and may yet be expanded.
    pending: VecDeque<Piece>,
}

impl<'a> Builder<'a> {
    pub fn new(graph: &'a Graph<'a>, item: Item) -> Self {
        let mut builder = Self {
            graph,
            item,
            written: VecDeque::from([Piece::Dot]),
            pending: VecDeque::new(),
        };
        builder.surround(item, item.rest(graph.grammar));
        builder
    }

    /// Makes all so far the symbol after the dot of `parent`.
    pub fn wrap(&mut self, parent: Item) {
        self.surround(parent, parent.advanced().rest(self.graph.grammar));
    }

    /// Replaces the next symbol by one of its rules.
    pub fn expand(&mut self, rule: RuleId) {
        self.take();
        self.written.push_back(Piece::Open(rule));
        self.pending.push_front(Piece::Close);
        for &symbol in self.graph.grammar.rule(rule).rhs.iter().rev() {
            self.pending.push_front(Piece::Symbol(symbol));
        }
    }

    /// Lets the next symbol derive nothing.
    pub fn erase(&mut self) {
        let symbol = self.take();
        self.written.extend(symbol.map(Piece::Empty));
    }

    /// Leaves the next symbol as it is.
    pub fn keep(&mut self) {
        let symbol = self.take();
        self.written.extend(symbol.map(Piece::Symbol));
    }

    /// Expands and erases until `token` is next, if it can be. Returns how many symbols that added.
    pub fn lead_with(&mut self, token: SymbolId) -> usize {
        let mut added = 0;
        while let Some(symbol) = self.peek().filter(|&symbol| symbol != token) {
            match self.graph.opening(symbol, token) {
                Some(item) => {
                    self.expand(item.rule);
                    (0..item.dot).for_each(|_| self.erase());
                    added += item.advanced().rest(self.graph.grammar).len();
                }
                None if self.graph.items.is_nullable(symbol) => self.erase(),
                None => break,
            }
        }
        added
    }

    pub fn finish(self) -> Derivation {
        Derivation {
            item: self.item,
            pieces: self.written.into_iter().chain(self.pending).collect(),
        }
    }

    fn surround(&mut self, item: Item, after: &[SymbolId]) {
        let before = &self.graph.grammar.rule(item.rule).rhs[..item.dot as usize];
        for &symbol in before.iter().rev() {
            self.written.push_front(Piece::Symbol(symbol));
        }
        self.written.push_front(Piece::Open(item.rule));
        self.pending
            .extend(after.iter().copied().map(Piece::Symbol));
        self.pending.push_back(Piece::Close);
    }

    fn peek(&mut self) -> Option<SymbolId> {
        loop {
            if let Piece::Symbol(symbol) = *self.pending.front()? {
                return Some(symbol);
            }
            self.written.extend(self.pending.pop_front());
        }
    }

    fn take(&mut self) -> Option<SymbolId> {
        let symbol = self.peek();
        self.pending.pop_front();
        symbol
    }
}
