//! The fast path. Once a symbol lands on a state, the lookahead alone decides the
//! whole run of unit reductions above it, and the action after that. Each such
//! leap is worked out from the tables when first met, and then remembered.

use super::Parser;
use super::driver::{Driver, Frame};
use crate::automaton::{Action, StateId};
use crate::grammar::SymbolId;
use crate::tree::{ChainId, Chains, Content, Entry, Label};

/// The lookahead when the scanner has not yet been asked.
const UNSCANNED: SymbolId = SymbolId(0xFFFF);
const FIRST_SLOTS: usize = 1 << 8;
const MAX_SLOTS: usize = 1 << 18;

#[derive(Clone, Copy)]
struct Leap {
    key: u64,
    chain: ChainId,
    state: StateId,
    next: Next,
}

#[derive(Clone, Copy)]
enum Next {
    Shift,
    /// By a rule with no symbol, or several.
    Reduce {
        lhs: SymbolId,
        length: u16,
    },
    /// An error, a conflict, a hint, the end: the driver's business.
    Stop,
}

/// An open-addressed table, at most a quarter full so that the first probe nearly always hits.
pub(super) struct Leaps {
    slots: Vec<Leap>,
    used: usize,
}

impl Driver<'_> {
    /// Shifts a token, and goes on for as long as nothing special happens.
    pub(super) fn leap_from_token(&mut self, token: usize, mut symbol: SymbolId) {
        let Self {
            parser,
            feed,
            stack,
            log,
            names,
            leaps,
            ..
        } = self;
        let name_token = parser.advice.name_token;
        let kinds = &feed.lexemes.kinds[..feed.ready];
        let look_ahead = |mut index: usize| loop {
            match kinds.get(index) {
                None => break (index, UNSCANNED),
                Some(kind) if kind.is_token() => {
                    break (index, names.reading(feed, index, name_token));
                }
                Some(_) => index += 1,
            }
        };
        let mut at = token + 1;
        let (mut ahead, mut lookahead) = look_ahead(at);
        let mut below = stack[stack.len() - 1].state;
        let mut content = Content::Token;
        let (mut first, mut link) = (log.next(), log.next());
        // Bounds a grammar that reduces empty rules for ever; the driver then reports it.
        let mut empty_rules = u16::MAX;
        loop {
            let leap = leaps.find(parser, &mut log.chains, below, symbol, lookahead);
            let label = Label::new(leap.chain, content);
            log.entries.push(Entry { label, link });
            stack.push(Frame {
                state: leap.state,
                first,
            });
            let next = log.next();
            match leap.next {
                Next::Shift => {
                    (below, symbol, content) = (leap.state, lookahead, Content::Token);
                    (first, link) = (next, next);
                    at = ahead + 1;
                    (ahead, lookahead) = look_ahead(at);
                }
                Next::Reduce { lhs, length: 0 } if empty_rules > 0 => {
                    empty_rules -= 1;
                    (below, symbol, content) = (leap.state, lhs, Content::Children);
                    (first, link) = (next, next);
                }
                Next::Reduce { length: 0, .. } | Next::Stop => break,
                Next::Reduce { lhs, length } => {
                    let kept = stack.len() - usize::from(length);
                    first = stack[kept].first;
                    (below, symbol, content) = (stack[kept - 1].state, lhs, Content::Children);
                    stack.truncate(kept);
                    link = std::mem::replace(&mut log.entries[first as usize].link, next);
                }
            }
        }
        self.at = at;
    }
}

impl Leaps {
    const VACANT: Leap = Leap {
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
    fn find(
        &mut self,
        parser: &Parser,
        chains: &mut Chains,
        below: StateId,
        symbol: SymbolId,
        lookahead: SymbolId,
    ) -> Leap {
        let key = u64::from(below.0) << 40 | u64::from(symbol.0) << 16 | u64::from(lookahead.0);
        let leap = self.slots[self.slot(key)];
        if leap.key == key {
            return leap;
        }
        self.insert(work_out(parser, chains, key, below, symbol, lookahead))
    }

    /// Where the key is, or would go.
    #[inline(always)]
    fn slot(&self, key: u64) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 46) as usize & mask;
        while self.slots[slot].key != key && self.slots[slot].key != Self::VACANT.key {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[cold]
    fn insert(&mut self, leap: Leap) -> Leap {
        if self.used * 4 >= self.slots.len() {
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
        let slot = self.slot(leap.key);
        self.slots[slot] = leap;
        self.used += 1;
        leap
    }
}

#[cold]
fn work_out(
    parser: &Parser,
    chains: &mut Chains,
    key: u64,
    below: StateId,
    symbol: SymbolId,
    lookahead: SymbolId,
) -> Leap {
    let Parser {
        grammar,
        tables,
        advice,
        ..
    } = parser;
    let mut leap = Leap {
        key,
        chain: ChainId::of(symbol),
        state: parser.successor(below, symbol),
        next: Next::Stop,
    };
    // A longer run of unit rules is a cycle, which the driver reports.
    for _ in 0..grammar.symbols.len() {
        let action = match lookahead {
            UNSCANNED => tables
                .only_reduction(leap.state)
                .map_or(Action::Error, Action::Reduce),
            _ if !tables.rivals(leap.state, lookahead).is_empty() => break,
            _ => parser.action(leap.state, lookahead),
        };
        let id = match action {
            Action::Reduce(id) => id,
            Action::Shift(_) if lookahead != SymbolId::END => {
                leap.next = Next::Shift;
                break;
            }
            _ => break,
        };
        let lhs = grammar.rule(id).lhs;
        if advice.changes_names(lhs) || advice.scanner_actions.contains_key(&id) {
            break;
        }
        match u16::try_from(grammar.rule(id).rhs.len()) {
            Ok(1) => {
                leap.chain = chains.wrap(leap.chain, lhs);
                leap.state = tables.goto(below, lhs);
            }
            length => {
                leap.next = length.map_or(Next::Stop, |length| Next::Reduce { lhs, length });
                break;
            }
        }
    }
    leap
}
