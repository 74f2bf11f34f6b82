//! The fast path. Once a symbol lands on a state, the lookahead alone decides the
//! whole run of unit reductions above it, and the action after that. Each such
//! leap is worked out from the tables when first met, and then remembered.

use super::Parser;
use super::driver::{Driver, Frame};
use super::feed::Feed;
use super::names::Names;
use crate::automaton::{Action, StateId};
use crate::grammar::SymbolId;
use crate::source::Kind;
use crate::tree::{ChainId, Chains, Content, Entry, Label};

/// The lookahead when the scanner has not yet been asked.
const UNSCANNED: SymbolId = SymbolId(0xFFFF);
/// How many entries are made ready at a time; few at first, as a run may soon stop.
const FIRST_ROOM: usize = 32;
const MAX_ROOM: usize = 256;
const FIRST_SLOTS: usize = 1 << 10;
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

/// An open-addressed table, at most an eighth full so that the first probe nearly always hits.
pub(super) struct Leaps {
    slots: Vec<Leap>,
    used: usize,
}

/// A symbol that is about to land on the stack.
#[derive(Clone, Copy)]
struct Landing {
    /// The state below and the symbol, as they stand in a key.
    key: u64,
    content: Content,
    first: u32,
    link: u32,
}

/// Where a run of leaps stands. The log and the stack are longer than their content meanwhile.
struct Run {
    landing: Landing,
    at: usize,
    entries: usize,
    frames: usize,
}

enum Pause {
    Unknown(u64),
    Full,
    Stop,
}

impl Driver<'_> {
    /// Shifts a token, and goes on for as long as nothing special happens.
    pub(super) fn leap_from_token(&mut self, token: usize, symbol: SymbolId) {
        let next = self.log.next();
        let mut run = Run {
            landing: Landing {
                key: key(self.state(), symbol),
                content: Content::Token,
                first: next,
                link: next,
            },
            at: token + 1,
            entries: next as usize,
            frames: self.stack.len(),
        };
        let mut room = FIRST_ROOM;
        let mut pause = Pause::Full;
        loop {
            match pause {
                Pause::Unknown(key) => self.leaps.learn(self.parser, &mut self.log.chains, key),
                Pause::Full => {
                    if run.entries > self.max_entries() {
                        // A grammar that reduces for ever; the driver reports it.
                        self.leaps.stop_at(run.landing.key);
                    }
                    self.log
                        .entries
                        .resize(run.entries + room, Entry::default());
                    self.stack.resize(run.frames + room, self.stack[0]);
                    room = (2 * room).min(MAX_ROOM);
                }
                Pause::Stop => break,
            }
            let advice = &self.parser.advice;
            pause = match advice.name_token {
                None => self.leap(&mut run, |_, _, symbol| symbol),
                Some(_) => self.leap(&mut run, |(names, feed), token, _| {
                    names.reading(feed, token, advice)
                }),
            };
        }
        self.log.entries.truncate(run.entries);
        self.stack.truncate(run.frames);
        self.at = run.at;
    }

    #[inline(never)]
    fn leap(
        &mut self,
        run: &mut Run,
        read: impl Fn((&Names, &Feed), usize, SymbolId) -> SymbolId,
    ) -> Pause {
        let (entries, stack, slots) = (
            &mut self.log.entries[..],
            &mut self.stack[..],
            &self.leaps.slots[..],
        );
        let mask = slots.len().checked_sub(1).expect("there are slots");
        let kinds = &self.feed.lexemes.kinds[..self.feed.ready];
        let look_ahead = |mut index: usize| loop {
            // Whether white space follows a token is hard to predict.
            index += usize::from(kinds.get(index) == Some(&Kind::SPACE));
            match kinds.get(index) {
                None => break (index, UNSCANNED),
                Some(kind) if kind.is_token() => {
                    break (
                        index,
                        read((&self.names, &self.feed), index, SymbolId(kind.0.into())),
                    );
                }
                Some(_) => index += 1,
            }
        };
        let Run {
            mut landing,
            mut at,
            entries: mut next,
            mut frames,
        } = *run;
        let (mut ahead, mut lookahead) = look_ahead(at);
        let pause = loop {
            let wanted = landing.key | u64::from(lookahead.0);
            let mut leap = &slots[home(wanted) & mask];
            if leap.key != wanted {
                leap = &slots[slot(slots, wanted)];
                if leap.key != wanted {
                    break Pause::Unknown(wanted);
                }
            }
            let (Some(entry), Some(frame)) = (entries.get_mut(next), stack.get_mut(frames)) else {
                break Pause::Full;
            };
            *entry = Entry {
                label: Label::new(leap.chain, landing.content),
                link: landing.link,
            };
            *frame = Frame {
                state: leap.state,
                first: landing.first,
            };
            (next, frames) = (next + 1, frames + 1);
            let leaf = |symbol, content| Landing {
                key: key(leap.state, symbol),
                content,
                first: next as u32,
                link: next as u32,
            };
            match leap.next {
                Next::Shift => {
                    landing = leaf(lookahead, Content::Token);
                    at = ahead + 1;
                    (ahead, lookahead) = look_ahead(at);
                }
                Next::Reduce { lhs, length: 0 } => landing = leaf(lhs, Content::Children),
                Next::Reduce { lhs, length } => {
                    frames -= usize::from(length);
                    let first = stack[frames].first;
                    let link = std::mem::replace(&mut entries[first as usize].link, next as u32);
                    landing = Landing {
                        key: key(stack[frames - 1].state, lhs),
                        content: Content::Children,
                        first,
                        link,
                    };
                }
                Next::Stop => break Pause::Stop,
            }
        };
        *run = Run {
            landing,
            at,
            entries: next,
            frames,
        };
        pause
    }
}

/// The lookahead goes in the low 16 bits.
#[inline(always)]
fn key(below: StateId, symbol: SymbolId) -> u64 {
    u64::from(below.0) << 40 | u64::from(symbol.0) << 16
}

#[inline(always)]
fn home(key: u64) -> usize {
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 46) as usize
}

/// Where the key is, or would go.
#[cold]
fn slot(slots: &[Leap], key: u64) -> usize {
    let mask = slots.len() - 1;
    let mut slot = home(key) & mask;
    while slots[slot].key != key && slots[slot].key != Leaps::VACANT.key {
        slot = (slot + 1) & mask;
    }
    slot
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

    fn learn(&mut self, parser: &Parser, chains: &mut Chains, key: u64) {
        self.insert(work_out(parser, chains, key));
    }

    /// Leaves to the driver whatever follows this landing.
    fn stop_at(&mut self, landing: u64) {
        for leap in self
            .slots
            .iter_mut()
            .filter(|leap| leap.key & !0xFFFF == landing)
        {
            leap.next = Next::Stop;
        }
    }

    fn insert(&mut self, leap: Leap) {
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
        let slot = slot(&self.slots, leap.key);
        self.slots[slot] = leap;
        self.used += 1;
    }
}

#[cold]
fn work_out(parser: &Parser, chains: &mut Chains, key: u64) -> Leap {
    let below = StateId((key >> 40) as u32);
    let symbol = SymbolId((key >> 16) as u32 & 0xFF_FFFF);
    let lookahead = SymbolId(key as u32 & 0xFFFF);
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
