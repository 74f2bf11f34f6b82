//! Which lists are sequences, and which rules only put brackets around something.
//!
//! `a, b, c` and `a - b - c` both come from left-recursive rules. The first is a *sequence*: its
//! items are equals, so one may become several or none. In the second, the nesting is the meaning.
//! A grammar does not say which is which, so this goes by what parts the items: in a sequence it
//! is a comma, a semicolon, white space or nothing.

use rustc_hash::FxHashSet;
use yaxx_yacc::grammar::{Grammar, SymbolId};

use super::lists::{ListSide, list_sides};

/// What a grammar's rules say about these. Each vector has an entry for every symbol.
pub(crate) struct ListRules {
    sides: Vec<Option<ListSide>>,
    /// A list's rules that do not repeat it.
    bases: Vec<Vec<Vec<SymbolId>>>,
    /// The `x` of each rule `x: open y close` in which `y` may be just an `x` again.
    is_brackets: Vec<bool>,
    /// What such a `y` may be, if the brackets are round: the levels of an expression.
    is_operand: Vec<bool>,
    /// Lists in which an expression's operators are mere items, as in a C macro's arguments.
    is_unparsed: Vec<bool>,
    /// Symbols such as `items_opt: %empty | items`, which add nothing to the one that they hold.
    is_optional: Vec<bool>,
}

/// The text of a child, as far as it matters for parting items.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    Empty,
    Blank,
    Comma,
    Semicolon,
    Other,
}

impl ListRules {
    /// `round_bracket` is the token that the scanner makes of `(`, if the grammar calls it by a name.
    pub fn new(grammar: &Grammar, round_bracket: Option<SymbolId>) -> Self {
        let (sides, count) = (list_sides(grammar), grammar.symbols.len());
        let mut rules = vec![Vec::new(); count];
        for rule in &grammar.rules {
            let shown = |id: &SymbolId| grammar.symbol(*id).element.is_some();
            rules[rule.lhs.index()].push(rule.rhs.iter().copied().filter(shown).collect());
        }
        let (mut is_brackets, mut is_operand) = (vec![false; count], vec![false; count]);
        for outer in grammar.symbol_ids() {
            for rule in &rules[outer.index()] {
                let [open, inner, close] = Vec::as_slice(rule)[..] else {
                    continue;
                };
                // Around a row of items, as in Lisp, brackets make a list and do more than group.
                let is_row = sides[inner.index()].is_some()
                    && (rules[inner.index()].iter())
                        .any(|rule| rule.len() == 2 && rule.contains(&inner));
                if is_row || !grammar.is_terminal(open) || !grammar.is_terminal(close) {
                    continue;
                }
                let levels = through_unit_rules(inner, &rules);
                if levels.contains(&outer) {
                    is_brackets[outer.index()] = true;
                    if Some(open) == round_bracket || grammar.symbol(open).name == "'('" {
                        levels.iter().for_each(|id| is_operand[id.index()] = true);
                    }
                }
            }
        }
        let is_optional = |rules: &Vec<Vec<_>>| {
            rules.len() == 2
                && rules.iter().any(Vec::is_empty)
                && rules.iter().all(|it| it.len() < 2)
        };
        let is_optional = rules.iter().map(is_optional).collect();
        let is_unparsed = unparsed_lists(grammar, &rules, &is_operand);
        for (id, rules) in grammar.symbol_ids().zip(&mut rules) {
            rules.retain(|rule| sides[id.index()].is_some() && !rule.contains(&id));
        }
        Self {
            sides,
            bases: rules,
            is_brackets,
            is_operand,
            is_unparsed,
            is_optional,
        }
    }

    /// Whether a node of this symbol with three children only groups the middle one.
    pub fn is_brackets(&self, symbol: SymbolId) -> bool {
        self.is_brackets[symbol.index()]
    }

    /// Whether the symbol is a level of an expression, which round brackets can group.
    pub fn is_operand(&self, symbol: SymbolId) -> bool {
        self.is_operand[symbol.index()]
    }

    /// Whether the list only holds tokens whose grouping the grammar leaves open.
    pub fn is_unparsed(&self, list: SymbolId) -> bool {
        self.is_unparsed[list.index()]
    }

    pub(super) fn is_optional(&self, symbol: SymbolId) -> bool {
        self.is_optional[symbol.index()]
    }

    /// If a node adds an item to a sequence, the index of the child that holds the other items.
    pub(super) fn rest_of_sequence(
        &self,
        list: SymbolId,
        children: impl DoubleEndedIterator<Item = (SymbolId, Spelling)> + ExactSizeIterator + Clone,
    ) -> Option<usize> {
        let last = children.len().checked_sub(1)?;
        let rest = match self.sides[list.index()]? {
            ListSide::Left => 0,
            ListSide::Right => last,
        };
        if children.clone().nth(rest)?.0 != list {
            return None;
        }
        let added = children.skip(usize::from(rest == 0)).take(last);
        let mut spellings = (added.clone().map(|(_, spelling)| spelling))
            .filter(|&spelling| spelling != Spelling::Empty);
        let nearest = match rest {
            0 => spellings.next(),
            _ => spellings.next_back(),
        };
        let is_sequence = match nearest {
            Some(Spelling::Comma | Spelling::Semicolon) => true,
            // `- x` and `f x` have nothing between their parts, and are operations all the same.
            _ if self.is_operand(list) => false,
            Some(Spelling::Blank) => true,
            // Nothing parts the items only if all that is added is one item: not so in `name '.' ID`.
            _ => {
                let is_item = |base: &Vec<_>| {
                    base.is_empty() || added.clone().map(|(id, _)| id).eq(base.iter().copied())
                };
                last == 1 || self.bases[list.index()].iter().any(is_item)
            }
        };
        is_sequence.then_some(rest)
    }
}

impl Spelling {
    pub fn of(text: &[u8]) -> Self {
        match text.trim_ascii() {
            _ if text.is_empty() => Self::Empty,
            b"" => Self::Blank,
            b"," => Self::Comma,
            b";" => Self::Semicolon,
            _ => Self::Other,
        }
    }

    pub fn is_separator(self) -> bool {
        matches!(self, Self::Blank | Self::Comma | Self::Semicolon)
    }
}

/// The lists with a rule `list: list item` in which the item may be an infix operator.
fn unparsed_lists(
    grammar: &Grammar,
    rules: &[Vec<Vec<SymbolId>>],
    is_operand: &[bool],
) -> Vec<bool> {
    let is_operand = |symbol: SymbolId| is_operand[symbol.index()];
    let operators: FxHashSet<_> = (rules.iter().flatten())
        .filter_map(|rule| match rule[..] {
            [left, middle, right] if is_operand(left) && is_operand(right) => Some(middle),
            _ => None,
        })
        .filter(|&middle| grammar.is_terminal(middle) && grammar.symbol(middle).name != "','")
        .collect();
    let takes_operators = |list: SymbolId, rule: &Vec<SymbolId>| match rule[..] {
        [rest, item] | [item, rest] if rest == list && !grammar.is_terminal(item) => {
            !is_operand(list) && !through_unit_rules(item, rules).is_disjoint(&operators)
        }
        _ => false,
    };
    let is_unparsed = |list: SymbolId| {
        rules[list.index()]
            .iter()
            .any(|rule| takes_operators(list, rule))
    };
    grammar.symbol_ids().map(is_unparsed).collect()
}

/// The symbol, and all that it derives by rules of one symbol.
fn through_unit_rules(top: SymbolId, rules: &[Vec<Vec<SymbolId>>]) -> FxHashSet<SymbolId> {
    let (mut found, mut waiting) = (FxHashSet::from_iter([top]), vec![top]);
    while let Some(symbol) = waiting.pop() {
        for rule in &rules[symbol.index()] {
            if let [only] = rule[..]
                && found.insert(only)
            {
                waiting.push(only);
            }
        }
    }
    found
}
