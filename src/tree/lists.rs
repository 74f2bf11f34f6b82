//! The shapes of a tree, and the non-terminals that they treat as lists.

use yaxx_yacc::grammar::Grammar;

/// How much of the derivation a tree shows. Every shape holds the whole source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// The exact derivation: one node for each shift and each reduce.
    #[default]
    Full,
    /// A left- or right-recursive list is one node that holds all its items. Rules such as
    /// `e: e '+' e`, where merging would lose the grouping, stay nested.
    Flat,
    /// `Flat` without the nodes that hold no token, and with each chain of single-child
    /// non-terminals below the root reduced to its innermost. Close to an abstract syntax tree.
    Compact,
}

/// The end of a list's node at which the rest of the list stands, as a child of the same symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ListSide {
    Left,
    Right,
}

/// For each symbol, whether it is a list. Symbols without an element are not counted in a rule.
pub(crate) fn list_sides(grammar: &Grammar) -> Vec<Option<ListSide>> {
    let mut recursions = vec![Recursion::default(); grammar.symbols.len()];
    for rule in &grammar.rules {
        let shown = rule
            .rhs
            .iter()
            .filter(|&&id| grammar.symbol(id).element.is_some());
        let mut is_own = shown.map(|&id| id == rule.lhs);
        let recursion = &mut recursions[rule.lhs.index()];
        recursion.repeats |= is_own.clone().filter(|&is_own| is_own).count() > 1;
        recursion.starts |= is_own.next() == Some(true);
        recursion.ends |= is_own.next_back() == Some(true);
    }
    recursions.into_iter().map(Recursion::side).collect()
}

/// Where some rule of a symbol has that symbol again.
#[derive(Clone, Copy, Default)]
struct Recursion {
    starts: bool,
    ends: bool,
    repeats: bool,
}

impl Recursion {
    fn side(self) -> Option<ListSide> {
        match (self.starts, self.ends) {
            (true, false) => Some(ListSide::Left),
            (false, true) if !self.repeats => Some(ListSide::Right),
            _ => None,
        }
    }
}
