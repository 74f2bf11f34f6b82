//! Items, and the facts about a grammar that every construction needs.

use super::bits;
use crate::grammar::{Grammar, RuleId, SymbolId};

/// A rule of which `dot` symbols have been seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Item {
    pub rule: RuleId,
    pub dot: u32,
}

impl Item {
    /// The symbols after the dot.
    #[inline]
    pub fn rest(self, grammar: &Grammar) -> &[SymbolId] {
        &grammar.rule(self.rule).rhs[self.dot as usize..]
    }

    /// As in `sum: sum • '+' NUM`.
    pub fn text(self, grammar: &Grammar) -> String {
        let rule = grammar.rule(self.rule);
        let name = |&symbol: &SymbolId| grammar.symbol(symbol).name.as_str();
        let mut words: Vec<_> = rule.rhs.iter().map(name).collect();
        words.insert(self.dot as usize, "•");
        format!("{}: {}", name(&rule.lhs), words.join(" "))
    }

    #[inline]
    pub fn advanced(self) -> Self {
        Self {
            dot: self.dot + 1,
            ..self
        }
    }
}

pub struct Items<'a> {
    pub grammar: &'a Grammar,
    /// By symbol.
    rules: Vec<Vec<RuleId>>,
    /// By symbol: the non-terminals that its rules start with.
    leading: Vec<Vec<SymbolId>>,
    nullable: Vec<bool>,
}

impl<'a> Items<'a> {
    pub fn new(grammar: &'a Grammar) -> Self {
        let mut rules = vec![Vec::new(); grammar.symbols.len()];
        let mut leading = vec![Vec::new(); grammar.symbols.len()];
        for (id, rule) in grammar.rule_ids().zip(&grammar.rules) {
            rules[rule.lhs.index()].push(id);
            let first = rule
                .rhs
                .first()
                .filter(|&&first| !grammar.is_terminal(first));
            leading[rule.lhs.index()].extend(first);
        }
        Self {
            grammar,
            rules,
            leading,
            nullable: grammar.symbols_deriving(|_| false),
        }
    }

    pub fn rules_of(&self, symbol: SymbolId) -> &[RuleId] {
        &self.rules[symbol.index()]
    }

    pub fn is_nullable(&self, symbol: SymbolId) -> bool {
        self.nullable[symbol.index()]
    }

    pub fn are_nullable(&self, symbols: &[SymbolId]) -> bool {
        symbols.iter().all(|&symbol| self.is_nullable(symbol))
    }

    /// Replaces `closure` with all items of the state that has this kernel, in order.
    pub fn close(&self, kernel: &[Item], closure: &mut Vec<Item>) {
        let grammar = self.grammar;
        closure.clear();
        let next = kernel
            .iter()
            .filter_map(|item| item.rest(grammar).first().copied());
        let mut pending: Vec<SymbolId> = next.filter(|&next| !grammar.is_terminal(next)).collect();
        let mut kernel = kernel.iter().copied().peekable();
        if !pending.is_empty() {
            let mut seen = bits::empty(grammar.symbols.len());
            let mut rules = bits::empty(grammar.rules.len());
            while let Some(symbol) = pending.pop() {
                if !bits::contains(&seen, symbol.index()) {
                    bits::insert(&mut seen, symbol.index());
                    pending.extend(&self.leading[symbol.index()]);
                    for rule in self.rules_of(symbol) {
                        bits::insert(&mut rules, rule.index());
                    }
                }
            }
            for rule in bits::members(&rules) {
                let item = Item {
                    rule: RuleId(rule as u32),
                    dot: 0,
                };
                while let Some(earlier) = kernel.next_if(|&other| other < item) {
                    closure.push(earlier);
                }
                closure.push(item);
            }
        }
        closure.extend(kernel);
    }
}
