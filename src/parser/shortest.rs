//! The smallest subtree of each symbol, which stands in for one that the input lacks.
//!
//! The method is from Knuth, "A generalization of Dijkstra's algorithm" (1977).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use yaxx_yacc::grammar::{Grammar, RuleId, SymbolId};

/// What assuming `error` or the end of the input costs, so that other rules go first.
const RELUCTANCE: u32 = 100;

/// For each symbol, its smallest subtree and the rule at the top of it.
#[derive(Debug)]
pub(super) struct Shortest(Vec<(Size, RuleId)>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Size {
    pub tokens: u32,
    pub elements: u32,
}

impl Shortest {
    /// Settles symbols from the smallest up. A rule is weighed once all its symbols are settled.
    pub fn new(grammar: &Grammar) -> Self {
        let sizes = grammar.symbol_ids().map(|symbol| match symbol {
            SymbolId::END | SymbolId::ERROR => Size {
                tokens: RELUCTANCE,
                elements: 1,
            },
            _ if grammar.is_terminal(symbol) => Size {
                tokens: 1,
                elements: 1,
            },
            _ => Size::HUGE,
        });
        let mut shortest = Self(sizes.map(|size| (size, RuleId(0))).collect());
        let mut users = vec![Vec::new(); grammar.symbols.len()];
        let mut unsettled = vec![0; grammar.rules.len()];
        let mut queue = BinaryHeap::new();
        for (id, rule) in grammar.rule_ids().zip(&grammar.rules) {
            for symbol in rule
                .rhs
                .iter()
                .filter(|&&symbol| !grammar.is_terminal(symbol))
            {
                users[symbol.index()].push(id);
                unsettled[id.index()] += 1;
            }
            if unsettled[id.index()] == 0 {
                queue.push((Reverse(shortest.of(&rule.rhs)), id));
            }
        }
        while let Some((Reverse(size), id)) = queue.pop() {
            let symbol = grammar.rule(id).lhs.index();
            if size >= shortest.0[symbol].0 || size.elements == Size::HUGE.elements {
                continue;
            }
            shortest.0[symbol] = (size, id);
            for user in std::mem::take(&mut users[symbol]) {
                unsettled[user.index()] -= 1;
                if unsettled[user.index()] == 0 {
                    queue.push((Reverse(shortest.of(&grammar.rule(user).rhs)), user));
                }
            }
        }
        shortest
    }

    /// The rule at the top of a non-terminal's smallest subtree.
    pub fn rule(&self, symbol: SymbolId) -> RuleId {
        self.0[symbol.index()].1
    }

    /// The size of an element with these children.
    pub fn of(&self, symbols: &[SymbolId]) -> Size {
        let parent = Size {
            tokens: 0,
            elements: 1,
        };
        symbols
            .iter()
            .fold(parent, |size, symbol| size.plus(self.0[symbol.index()].0))
    }
}

impl Size {
    const HUGE: Self = Self {
        tokens: u32::MAX,
        elements: u32::MAX,
    };

    pub fn plus(self, other: Self) -> Self {
        Self {
            tokens: self.tokens.saturating_add(other.tokens),
            elements: self.elements.saturating_add(other.elements),
        }
    }
}

/// The symbols after the dot, less rule 0's `$end`, which has no element.
pub(super) fn remainder(grammar: &Grammar, rule: RuleId, dot: usize) -> &[SymbolId] {
    let rhs = &grammar.rule(rule).rhs;
    let end = if rule == RuleId(0) {
        rhs.len() - 1
    } else {
        rhs.len()
    };
    &rhs[dot.min(end)..end]
}
