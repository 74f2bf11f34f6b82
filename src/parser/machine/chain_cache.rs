//! The unit-chain cache: all that the tables do between one log entry and the next.
//!
//! Once a symbol is pushed on a state, the lookahead alone decides the whole run of unit
//! reductions above it, and the action after that. The answer is worked out from the tables
//! when first needed, and then kept under a key of those three numbers. `fast_path` has an example.

use yaxx_yacc::automaton::{Action, StateId};
use yaxx_yacc::grammar::SymbolId;

use crate::parser::definition::Parser;
use crate::tree::{ChainId, Chains};

/// The lookahead when the scanner has not yet been asked.
pub(super) const UNSCANNED: SymbolId = SymbolId(0xFFFF);
const FIRST_SLOTS: usize = 1 << 10;
const MAX_SLOTS: usize = 1 << 18;

/// An open-addressed table, at most an eighth full so that the first probe nearly always hits.
#[derive(Default)]
pub(super) struct ChainCache {
    slots: Vec<UnitChain>,
    used: usize,
}

/// The cache, borrowed for reading in a form that a hot loop can keep in registers.
#[derive(Clone, Copy)]
pub(super) struct Lookup<'a> {
    slots: &'a [UnitChain],
    mask: usize,
}

#[derive(Clone, Copy)]
pub(super) struct UnitChain {
    key: u64,
    /// The pushed symbol, inside all that unit rules make of it.
    pub chain: ChainId,
    /// The state after the last of those reductions.
    pub state: StateId,
    pub next: Next,
}

/// The action that ends a chain.
#[derive(Clone, Copy)]
pub(super) enum Next {
    Shift,
    /// By a rule with no symbol, or several.
    Reduce {
        lhs: SymbolId,
        length: u16,
    },
    /// An error, a conflict, a hint, an action, the end: the driver's business.
    Stop,
}

/// A key without its lookahead, which goes in the low 16 bits.
#[inline(always)]
pub(super) fn key(below: StateId, symbol: SymbolId) -> u64 {
    u64::from(below.0) << 40 | u64::from(symbol.0) << 16
}

impl<'a> Lookup<'a> {
    #[inline(always)]
    pub fn get(self, key: u64) -> Option<&'a UnitChain> {
        let mut found = &self.slots[home(key) & self.mask];
        if found.key != key {
            found = &self.slots[slot(self.slots, key)];
            if found.key != key {
                return None;
            }
        }
        Some(found)
    }
}

impl ChainCache {
    const VACANT: UnitChain = UnitChain {
        key: u64::MAX,
        chain: ChainId::NONE,
        state: StateId::START,
        next: Next::Stop,
    };

    pub fn new() -> Self {
        Self {
            slots: vec![Self::VACANT; FIRST_SLOTS],
            used: 0,
        }
    }

    #[inline(always)]
    pub fn lookup(&self) -> Lookup<'_> {
        let mask = self.slots.len().checked_sub(1).expect("there are slots");
        Lookup {
            slots: &self.slots,
            mask,
        }
    }

    /// Adds the answer for a key that was missing.
    pub fn learn(&mut self, parser: &Parser, chains: &mut Chains, key: u64) {
        self.insert(work_out(parser, chains, key));
    }

    /// Leaves to the driver whatever follows this state and symbol, with any lookahead.
    pub fn stop_at(&mut self, key: u64) {
        for cached in self
            .slots
            .iter_mut()
            .filter(|cached| cached.key & !0xFFFF == key)
        {
            cached.next = Next::Stop;
        }
    }

    fn insert(&mut self, cached: UnitChain) {
        if self.used * 8 >= self.slots.len() {
            let size = (self.slots.len() * 4).min(MAX_SLOTS);
            let old = std::mem::replace(&mut self.slots, vec![Self::VACANT; size]);
            self.used = 0;
            if old.len() < size {
                for known in old
                    .into_iter()
                    .filter(|known| known.key != Self::VACANT.key)
                {
                    self.insert(known);
                }
            }
        }
        let slot = slot(&self.slots, cached.key);
        self.slots[slot] = cached;
        self.used += 1;
    }
}

#[inline(always)]
fn home(key: u64) -> usize {
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 46) as usize
}

/// Where the key is, or would go.
#[cold]
fn slot(slots: &[UnitChain], key: u64) -> usize {
    let mask = slots.len() - 1;
    let mut slot = home(key) & mask;
    while slots[slot].key != key && slots[slot].key != ChainCache::VACANT.key {
        slot = (slot + 1) & mask;
    }
    slot
}

#[cold]
fn work_out(parser: &Parser, chains: &mut Chains, key: u64) -> UnitChain {
    let below = StateId((key >> 40) as u32);
    let symbol = SymbolId((key >> 16) as u32 & 0xFF_FFFF);
    let lookahead = SymbolId(key as u32 & 0xFFFF);
    let Parser {
        grammar,
        tables,
        hints,
        ..
    } = parser;
    let mut cached = UnitChain {
        key,
        chain: ChainId::of(symbol),
        state: parser.successor(below, symbol),
        next: Next::Stop,
    };
    // A longer run of unit rules is a cycle, which the driver reports.
    for _ in 0..grammar.symbols.len() {
        let action = match lookahead {
            UNSCANNED => parser
                .only_reduction(cached.state)
                .map_or(Action::Error, Action::Reduce),
            _ if !tables.rivals(cached.state, lookahead).is_empty() => break,
            _ => parser.action(cached.state, lookahead),
        };
        let id = match action {
            Action::Reduce(id) => id,
            Action::Shift(_) if lookahead != SymbolId::END => {
                cached.next = Next::Shift;
                break;
            }
            _ => break,
        };
        let lhs = grammar.rule(id).lhs;
        if hints.changes_names(lhs) || parser.actions.of(id).concerns_scanner() {
            break;
        }
        match u16::try_from(grammar.rule(id).rhs.len()) {
            Ok(1) => {
                cached.chain = chains.wrap(cached.chain, lhs);
                cached.state = tables.goto(below, lhs);
            }
            length => {
                cached.next = length.map_or(Next::Stop, |length| Next::Reduce { lhs, length });
                break;
            }
        }
    }
    cached
}
