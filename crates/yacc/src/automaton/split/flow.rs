//! How lookaheads flow through one state: from its kernel items to its other items.

use yaxx_text::diagnostic::Diagnostic;

use crate::automaton::bits::{self, BitMatrix};
use crate::automaton::digraph::{Relation, propagate};
use crate::automaton::items::{Item, Items};
use crate::automaton::lalr::Follows;
use crate::automaton::{State, StateId, limits};
use crate::grammar::Grammar;

/// Facts about the LALR automaton that hold for every state split from it.
pub(super) struct Flow<'a> {
    pub grammar: &'a Grammar,
    pub states: &'a [State],
    pub follows: Follows,
    /// By goto: the tokens that follow it whichever way its state was reached.
    pub always: BitMatrix,
    /// By goto: the kernel items of its state whose lookaheads follow it too.
    pub inherited: BitMatrix,
}

/// Where an item of a state has its lookaheads from.
pub(super) enum Source {
    /// It is the kernel item with this index.
    Kernel(usize),
    /// It starts a rule for the symbol of this goto.
    Goto(usize),
}

impl<'a> Flow<'a> {
    pub fn new(
        items: &Items<'a>,
        states: &'a [State],
        follows: Follows,
    ) -> Result<Self, Diagnostic> {
        let (grammar, gotos) = (items.grammar, &follows.gotos);
        let widest = states
            .iter()
            .map(|state| state.kernel.len())
            .max()
            .unwrap_or(0);
        limits::check_cells(gotos.len(), widest)?;
        // The non-terminal that ends up last in an item, if all after it derive nothing.
        let exposed = |item: Item| {
            let (&next, tail) = item.rest(grammar).split_first()?;
            (!grammar.is_terminal(next) && items.are_nullable(tail)).then_some(next)
        };
        let mut inherited = BitMatrix::new(gotos.len(), widest);
        let mut internal: Relation = vec![Vec::new(); gotos.len()];
        for (id, state) in (0..).map(StateId).zip(states) {
            for (index, &item) in state.kernel.iter().enumerate() {
                if let Some(symbol) = exposed(item) {
                    bits::insert(inherited.row_mut(gotos.number(id, symbol)), index);
                }
            }
            for (goto, step) in gotos.of(id).zip(state.gotos(grammar)) {
                let rules = items.rules_of(step.symbol).iter();
                for symbol in rules.filter_map(|&rule| exposed(Item { rule, dot: 0 })) {
                    internal[gotos.number(id, symbol)].push(goto as u32);
                }
            }
        }
        let mut always = follows.reads.clone();
        propagate(&internal, &mut always);
        propagate(&internal, &mut inherited);
        Ok(Self {
            grammar,
            states,
            follows,
            always,
            inherited,
        })
    }

    pub fn kernel(&self, state: StateId) -> &'a [Item] {
        &self.states[state.index()].kernel
    }

    /// `item` must be one of those of `state`.
    pub fn source(&self, state: StateId, item: Item) -> Source {
        match self.kernel(state).binary_search(&item) {
            Ok(index) => Source::Kernel(index),
            Err(_) => Source::Goto(
                self.follows
                    .gotos
                    .number(state, self.grammar.rule(item.rule).lhs),
            ),
        }
    }

    /// The source in `state` of a kernel item of one of its successors.
    pub fn source_before(&self, state: StateId, item: Item) -> Source {
        self.source(
            state,
            Item {
                dot: item.dot - 1,
                ..item
            },
        )
    }

    /// The lookaheads that a state like `core`, having `own`, gives the kernel of `target`.
    pub fn pass_on(&self, core: StateId, own: &BitMatrix, target: StateId) -> BitMatrix {
        let kernel = self.kernel(target);
        let mut passed = BitMatrix::new(kernel.len(), self.grammar.terminal_count);
        for (index, &item) in kernel.iter().enumerate() {
            let row = passed.row_mut(index);
            match self.source_before(core, item) {
                Source::Kernel(from) => row.copy_from_slice(own.row(from)),
                Source::Goto(goto) => {
                    row.copy_from_slice(self.always.row(goto));
                    for from in bits::members(self.inherited.row(goto)) {
                        bits::unite(row, own.row(from));
                    }
                }
            }
        }
        passed
    }
}
