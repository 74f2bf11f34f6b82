//! Splits LALR states into those of IELR(1) or canonical LR(1), by Denny and Malloy, "The IELR(1)
//! algorithm for generating minimal LR(1) parser tables for non-LR(1) grammars with conflict
//! resolution" (2010).
//!
//! LALR has one state for each kernel, and so mixes the lookaheads of all the ways to reach it:
//!
//! ```text
//! s: 'a' x 'c' | 'a' y 'd' | 'b' x 'd' | 'b' y 'c';    x: 'e';    y: 'e';
//! ```
//!
//! After `'a' 'e'`, a `'c'` means `x`; after `'b' 'e'` it means `y`. One state for both has a
//! conflict, and two have none. So lookaheads are passed along the transitions once more, and a
//! state is copied where they must not mix. For canonical LR(1) that is wherever they differ. For
//! IELR(1) it is only where [`annotations`] say that a conflict would be settled differently.
//!
//! In the paper's words, states with the same kernel are *isocores*. The LALR state is their *core*.

mod annotations;
mod flow;

use annotations::Annotations;
use flow::Flow;
use rustc_hash::FxHashMap;
use yaxx_text::diagnostic::Diagnostic;

use super::bits::BitMatrix;
use super::items::Items;
use super::lalr::Follows;
use super::{State, StateId, Transition, limits};
use crate::grammar::LrType;

/// The cores keep their numbers and new states follow. Lookaheads must then be computed again.
pub(super) fn split(
    items: &Items,
    cores: &[State],
    follows: Follows,
) -> Result<Vec<State>, Diagnostic> {
    let flow = Flow::new(items, cores, follows)?;
    let mut splitter = Splitter {
        flow: &flow,
        isocores: Vec::new(),
        kernel_items: 0,
        links: 0,
    };
    for (id, core) in (0..).map(StateId).zip(cores) {
        let lookaheads = BitMatrix::new(core.kernel.len(), items.grammar.terminal_count);
        splitter.push(Isocore {
            core: id,
            next: id,
            is_reached: false,
            lookaheads,
            transitions: core.transitions.clone(),
        })?;
    }
    match items.grammar.lr.kind {
        LrType::Canonical => splitter.split_canonically()?,
        _ => splitter.split_where_needed(&Annotations::new(&flow)?)?,
    }
    let state = |Isocore {
                     core, transitions, ..
                 }| State {
        kernel: cores[core.index()].kernel.clone(),
        reductions: cores[core.index()].reductions.clone(),
        transitions,
        ..State::default()
    };
    Ok(splitter.isocores.into_iter().map(state).collect())
}

struct Isocore {
    core: StateId,
    /// The isocores of one core form a ring.
    next: StateId,
    /// Whether any predecessor has passed it lookaheads. Until then a core is free to take.
    is_reached: bool,
    /// By kernel item.
    lookaheads: BitMatrix,
    transitions: Vec<Transition>,
}

struct Splitter<'a> {
    flow: &'a Flow<'a>,
    isocores: Vec<Isocore>,
    /// Totals, for the limits.
    kernel_items: usize,
    links: usize,
}

/// A state and the index of one of its transitions.
type Edge = (usize, usize);

impl Splitter<'_> {
    /// One state for each kernel and set of lookaheads.
    fn split_canonically(&mut self) -> Result<(), Diagnostic> {
        let mut known: FxHashMap<(StateId, BitMatrix), StateId> = FxHashMap::default();
        self.for_each_edge(|splitter, edge| {
            let key = splitter.passed_along(edge);
            let target = match known.get(&key) {
                Some(&target) => target,
                None => {
                    let mut target = key.0;
                    if splitter.isocores[target.index()].is_reached {
                        target = splitter.copy_of(target, key.1.clone())?;
                    } else {
                        splitter.merge(target, &key.1);
                    }
                    known.insert(key, target);
                    target
                }
            };
            splitter.isocores[edge.0].transitions[edge.1].target = target;
            Ok(())
        })
    }

    /// A new state only where sharing one would change how some conflict is settled.
    fn split_where_needed(&mut self, annotations: &Annotations) -> Result<(), Diagnostic> {
        self.for_each_edge(|splitter, edge| {
            // A state that gains lookaheads passes them on at once, depth first, but only
            // as far as states have been reached: the others' turn is still to come.
            let grown = splitter.redirect(edge, annotations)?;
            let mut pending: Vec<Edge> =
                grown.map(|state| (state.index(), 0)).into_iter().collect();
            while let Some((state, index)) = pending.pop() {
                let step = splitter.isocores[state].transitions.get(index);
                if step.is_some_and(|step| splitter.isocores[step.target.index()].is_reached) {
                    pending.push((state, index + 1));
                    let grown = splitter.redirect((state, index), annotations)?;
                    pending.extend(grown.map(|state| (state.index(), 0)));
                }
            }
            Ok(())
        })
    }

    /// In order, including the edges of states that `visit` adds.
    fn for_each_edge(
        &mut self,
        mut visit: impl FnMut(&mut Self, Edge) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let mut state = 0;
        while let Some(isocore) = self.isocores.get(state) {
            for index in 0..isocore.transitions.len() {
                visit(self, (state, index))?;
            }
            state += 1;
        }
        Ok(())
    }

    /// Points `edge` at the first isocore that agrees with the lookaheads that it passes, or at
    /// a new one. Returns that state if its successors need to hear of a change.
    fn redirect(
        &mut self,
        edge: Edge,
        annotations: &Annotations,
    ) -> Result<Option<StateId>, Diagnostic> {
        let (core, mut passed) = self.passed_along(edge);
        passed.intersect(annotations.relevant(core));
        let current = self.isocores[edge.0].transitions[edge.1].target;
        let mut candidate = current;
        let (target, has_grown) = loop {
            let Isocore {
                is_reached,
                ref lookaheads,
                next,
                ..
            } = self.isocores[candidate.index()];
            if !is_reached || annotations.agree(core, lookaheads, &passed) {
                break (candidate, self.merge(candidate, &passed) && is_reached);
            }
            if next == current {
                let copy = self.copy_of(current, passed)?;
                self.isocores[candidate.index()].next = copy;
                break (copy, false);
            }
            candidate = next;
            self.links += 1;
            limits::check_links(self.links)?;
        };
        self.isocores[edge.0].transitions[edge.1].target = target;
        Ok(has_grown.then_some(target))
    }

    /// The core that `edge` leads to, and the lookaheads that it gives that kernel.
    fn passed_along(&self, (state, index): Edge) -> (StateId, BitMatrix) {
        let from = &self.isocores[state];
        let core = self.isocores[from.transitions[index].target.index()].core;
        (core, self.flow.pass_on(from.core, &from.lookaheads, core))
    }

    /// Returns whether any of the lookaheads were new.
    fn merge(&mut self, state: StateId, lookaheads: &BitMatrix) -> bool {
        let isocore = &mut self.isocores[state.index()];
        isocore.is_reached = true;
        isocore.lookaheads.absorb(lookaheads)
    }

    fn copy_of(&mut self, original: StateId, lookaheads: BitMatrix) -> Result<StateId, Diagnostic> {
        let Isocore {
            core,
            ref transitions,
            ..
        } = self.isocores[original.index()];
        let transitions = transitions.clone();
        self.push(Isocore {
            core,
            next: original,
            is_reached: true,
            lookaheads,
            transitions,
        })
    }

    fn push(&mut self, isocore: Isocore) -> Result<StateId, Diagnostic> {
        self.kernel_items += self.flow.kernel(isocore.core).len();
        self.links += isocore.transitions.len();
        self.isocores.push(isocore);
        limits::check_states(self.isocores.len())?;
        limits::check_links(self.links)?;
        limits::check_cells(self.kernel_items, self.flow.grammar.terminal_count)?;
        Ok(StateId(self.isocores.len() as u32 - 1))
    }
}
