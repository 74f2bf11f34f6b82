//! Stacks of states that grow out of the parser's own without touching it.
//!
//! A trial stack is one state on top of another stack, so all of them share the real one, the
//! *base*, and making one costs the same at any depth. Equal stacks have equal ids, so trial
//! parses that meet can be merged.

use rustc_hash::FxHashMap;
use yaxx_yacc::automaton::{Action, StateId};
use yaxx_yacc::grammar::SymbolId;

use crate::parser::machine::{Frame, Machine};

/// A trial gives up on a token that needs more reductions than this.
const MAX_REDUCTIONS: usize = 2000;

/// Below the real stack's length, the real stack up to that frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct StackId(pub(super) u32);

impl StackId {
    /// The stack that holds only the start state.
    pub const BOTTOM: Self = Self(0);
}

#[derive(Default)]
pub(crate) struct TrialStacks {
    /// The top state of each trial stack, and the stack below it.
    tops: Vec<(StateId, StackId)>,
    known: FxHashMap<(StateId, StackId), StackId>,
}

/// What a token does to a stack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Shifted(StackId),
    Accepted,
    Refused,
}

impl TrialStacks {
    /// Forgets all trial stacks, and returns the real one.
    pub fn reset(&mut self, base: &[Frame]) -> StackId {
        self.tops.clear();
        self.known.clear();
        self.known.shrink_to(1024);
        StackId(base.len() as u32 - 1)
    }

    #[inline]
    pub fn state(&self, base: &[Frame], stack: StackId) -> StateId {
        match base.get(stack.0 as usize) {
            Some(frame) => frame.state,
            None => self.tops[stack.0 as usize - base.len()].0,
        }
    }

    #[inline]
    pub fn push(&mut self, base: &[Frame], below: StackId, state: StateId) -> StackId {
        if base
            .get(below.0 as usize + 1)
            .is_some_and(|frame| frame.state == state)
        {
            return StackId(below.0 + 1);
        }
        *self.known.entry((state, below)).or_insert_with(|| {
            self.tops.push((state, below));
            StackId((base.len() + self.tops.len() - 1) as u32)
        })
    }

    #[inline]
    pub fn pop(&self, base: &[Frame], mut stack: StackId, count: usize) -> StackId {
        for left in (1..=count).rev() {
            match (stack.0 as usize).checked_sub(base.len()) {
                Some(top) => stack = self.tops[top].1,
                None => return StackId(stack.0 - left as u32),
            }
        }
        stack
    }

    /// Replaces the top `count` symbols by the non-terminal `symbol`.
    pub fn reduce(
        &mut self,
        machine: &Machine,
        stack: StackId,
        count: usize,
        symbol: SymbolId,
    ) -> StackId {
        let (parser, base) = (machine.parser(), machine.frames());
        let below = self.pop(base, stack, count);
        self.push(
            base,
            below,
            parser.tables.goto(self.state(base, below), symbol),
        )
    }

    /// Whether an action that concerns the scanner is reduced before another token is needed.
    pub fn has_action_next(&mut self, machine: &Machine, mut stack: StackId) -> bool {
        let (parser, base) = (machine.parser(), machine.frames());
        for _ in 0..MAX_REDUCTIONS {
            machine.budget().spend(1);
            let Some(id) = parser.only_reduction(self.state(base, stack)) else {
                break;
            };
            if parser.actions.of(id).concerns_scanner() {
                return true;
            }
            let rule = parser.grammar.rule(id);
            stack = self.reduce(machine, stack, rule.rhs.len(), rule.lhs);
        }
        false
    }

    /// Parses one token as a deterministic parser would; the end is shifted until it is accepted.
    pub fn advance(&mut self, machine: &Machine, mut stack: StackId, token: SymbolId) -> Outcome {
        let (parser, base) = (machine.parser(), machine.frames());
        for _ in 0..MAX_REDUCTIONS {
            machine.budget().spend(1);
            stack = match parser.action(self.state(base, stack), token) {
                Action::Shift(state) if token == SymbolId::END => self.push(base, stack, state),
                Action::Shift(state) => return Outcome::Shifted(self.push(base, stack, state)),
                Action::Reduce(id) => {
                    let rule = parser.grammar.rule(id);
                    self.reduce(machine, stack, rule.rhs.len(), rule.lhs)
                }
                Action::Accept => return Outcome::Accepted,
                Action::Error => break,
            };
        }
        Outcome::Refused
    }
}
