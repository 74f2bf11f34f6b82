//! The LR(0) states. A state is known by its *kernel*: the items whose dot has just moved over a
//! symbol. Moving the dot over one more symbol, in all the items of the kernel's closure that allow
//! it, gives the kernel of a successor.
//!
//! Bison's numbers result from going breadth first, by symbol number.

use rustc_hash::FxHashMap;
use yaxx_text::diagnostic::Diagnostic;

use super::items::{Item, Items};
use super::{Reduction, State, StateId, Transition, bits, limits};
use crate::grammar::SymbolId;

pub(super) fn states(items: &Items) -> Result<Vec<State>, Diagnostic> {
    let grammar = items.grammar;
    let start_rules = items.rules_of(grammar.accept()).iter();
    let start: Vec<Item> = start_rules.map(|&rule| Item { rule, dot: 0 }).collect();
    let mut found = Kernels::default();
    found.state_for(&start);

    let mut closure = Vec::new();
    let mut successors: Vec<Vec<Item>> = vec![Vec::new(); grammar.symbols.len()];
    let mut symbols = bits::empty(grammar.symbols.len());
    let (mut next, mut links) = (0, 0);
    while next < found.states.len() {
        items.close(&found.states[next].kernel, &mut closure);
        let mut reductions = Vec::new();
        for &item in &closure {
            match item.rest(grammar).first() {
                Some(symbol) => {
                    bits::insert(&mut symbols, symbol.index());
                    successors[symbol.index()].push(item.advanced());
                }
                None => reductions.push(Reduction {
                    rule: item.rule,
                    lookaheads: None,
                }),
            }
        }
        let mut transitions = Vec::with_capacity(bits::count(&symbols));
        for symbol in bits::members(&symbols) {
            let target = found.state_for(&successors[symbol]);
            successors[symbol].clear();
            transitions.push(Transition {
                symbol: SymbolId(symbol as u32),
                target,
            });
        }
        symbols.fill(0);
        found.states[next].transitions = transitions;
        found.states[next].reductions = reductions;
        next += 1;
        links += closure.len();
        limits::check_states(found.states.len())?;
        limits::check_links(links)?;
    }
    Ok(found.states)
}

#[derive(Default)]
struct Kernels {
    states: Vec<State>,
    ids: FxHashMap<Vec<Item>, StateId>,
}

impl Kernels {
    fn state_for(&mut self, kernel: &[Item]) -> StateId {
        if let Some(&id) = self.ids.get(kernel) {
            return id;
        }
        let id = StateId(self.states.len() as u32);
        self.ids.insert(kernel.to_vec(), id);
        self.states.push(State {
            kernel: kernel.to_vec(),
            ..State::default()
        });
        id
    }
}
