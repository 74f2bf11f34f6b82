//! A record of a parse's steps, for people to read.
//!
//! The driver often goes back only to take the same steps again. Such steps
//! are not recorded twice, and going back shows only where the paths part.

use std::iter::successors;
use std::ops::Range;

use super::driver::Driver;
use crate::automaton::StateId;
use crate::grammar::{RuleId, SymbolId};
use crate::tree::Content;

/// A 10,000-line C file takes less than a tenth of this.
pub(crate) const MAX_STEPS: usize = 5_000_000;

pub(crate) struct Observer {
    pub steps: Vec<Step>,
    /// Every stack that there has been, as a tree: one cell for each push, after the bottom one.
    cells: Vec<Cell>,
    /// The steps since the last recovery that the parser has not left for others.
    path: Vec<Taken>,
    /// How many of those are in effect; fewer than all just after going back.
    redone: usize,
    /// The stack before the first of them.
    floor: CellId,
    /// The steps from this one on wait to learn their lookahead.
    waiting: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub event: Event,
    pub lookahead: Token,
    pub before: CellId,
    pub after: CellId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Event {
    Shift(SymbolId),
    Reduce(RuleId),
    Accept,
    /// No action takes the lookahead, but another reading of the tokens will.
    DeadEnd,
    Error,
    /// The last steps are taken back, and these many shifts among them.
    Back {
        tokens: u32,
    },
    Discard {
        frames: u32,
        tokens: u32,
    },
    /// A token is shifted that is not there.
    Assume(SymbolId),
    /// A rule is reduced as if what follows the dot were there.
    Complete {
        rule: RuleId,
        dot: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub symbol: SymbolId,
    pub start: u32,
    pub end: u32,
}

/// The top of a stack, and so the whole stack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellId(pub u32);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub state: StateId,
    /// Means nothing in the bottom cell.
    pub symbol: SymbolId,
    /// The cells below this one.
    pub depth: u32,
    below: CellId,
}

#[derive(Clone, Copy)]
struct Taken {
    step: u32,
    /// The length of the log after it.
    entries: u32,
}

impl Driver<'_> {
    /// To be called once the stack shows the event.
    #[inline]
    pub(super) fn observe(&mut self, event: Event) {
        if self.is_observed() {
            self.record(event);
        }
    }

    #[inline]
    pub(super) fn observe_leaf(&mut self, symbol: SymbolId, content: Content) {
        self.observe(match content {
            Content::Missing => Event::Assume(symbol),
            Content::Token | Content::Children => Event::Shift(symbol),
        });
    }

    pub(super) fn observe_discard(&mut self, frames: usize, tokens: usize) {
        if frames + tokens > 0 {
            let (frames, tokens) = (frames as u32, tokens as u32);
            self.observe(Event::Discard { frames, tokens });
        }
    }

    /// The parser goes back to just after the shift that made its log this long, or to the floor.
    pub(super) fn observe_rewind(&mut self, entries: u32) {
        if let Some(observer) = self.observer.as_mut().filter(|seen| !seen.is_full()) {
            let path = &observer.path[..observer.redone];
            let earlier = path.partition_point(|taken| taken.entries < entries);
            observer.redone = earlier + usize::from(entries > self.floor.entries);
        }
    }

    pub(super) fn observe_floor(&mut self) {
        if let Some(observer) = &mut self.observer {
            observer.floor = observer.top();
            observer.path.clear();
            observer.redone = 0;
        }
    }

    #[inline]
    pub(super) fn is_observed(&self) -> bool {
        self.observer.as_ref().is_some_and(|seen| !seen.is_full())
    }

    #[cold]
    fn record(&mut self, event: Event) {
        let lookahead = self.lookahead(event);
        let pushed = match event {
            Event::Shift(symbol) | Event::Assume(symbol) => Some(symbol),
            Event::Reduce(rule) | Event::Complete { rule, .. } => {
                Some(self.parser.grammar.rule(rule).lhs)
            }
            _ => None,
        };
        let (state, entries) = (self.state(), self.log.next());
        let depth = self.stack.len() as u32 - 1;
        let Some(observer) = &mut self.observer else {
            return;
        };
        if observer.repeats(event, lookahead) {
            return;
        }
        observer.leave_undone_steps();
        let before = observer.top();
        let after = match pushed {
            Some(symbol) => observer.push(observer.pop_to(before, depth - 1), symbol, state),
            None => observer.pop_to(before, depth),
        };
        if after != before {
            let step = observer.steps.len() as u32;
            observer.path.push(Taken { step, entries });
            observer.redone += 1;
        }
        observer.add(event, lookahead, before, after);
    }

    /// `None` for a reduction: to look ahead then could make a steered scanner run too early.
    fn lookahead(&mut self, event: Event) -> Option<Token> {
        let here = self.feed.lexemes.start(self.at);
        let (symbol, span) = match event {
            Event::Reduce(_) | Event::Complete { .. } => return None,
            Event::Assume(symbol) => (symbol, here..here),
            Event::Shift(symbol) if symbol != SymbolId::END => {
                (symbol, self.feed.lexemes.span(self.at - 1))
            }
            _ => {
                let token = self.feed.token(self.at);
                (self.reading(token), self.feed.lexemes.span(token))
            }
        };
        Some(Token::new(symbol, span))
    }
}

impl Observer {
    pub fn new() -> Self {
        Self {
            steps: Vec::new(),
            cells: vec![Cell {
                state: StateId::START,
                symbol: SymbolId::END,
                depth: 0,
                below: CellId::default(),
            }],
            path: Vec::new(),
            redone: 0,
            floor: CellId::default(),
            waiting: 0,
        }
    }

    /// Whether later steps went unrecorded.
    pub fn is_full(&self) -> bool {
        self.steps.len() >= MAX_STEPS
    }

    pub fn cell(&self, id: CellId) -> Cell {
        self.cells[id.0 as usize]
    }

    /// From the top to the bottom.
    pub fn stack(&self, top: CellId) -> impl Iterator<Item = Cell> + '_ {
        let below = |cell: &Cell| (cell.depth > 0).then(|| self.cell(cell.below));
        successors(Some(self.cell(top)), below)
    }

    fn top(&self) -> CellId {
        self.path[..self.redone]
            .last()
            .map_or(self.floor, |taken| self.steps[taken.step as usize].after)
    }

    /// Whether the event is on record already.
    fn repeats(&mut self, event: Event, lookahead: Option<Token>) -> bool {
        let is_about = |step: &Step| lookahead.is_none_or(|token| token == step.lookahead);
        if event == Event::Error
            && let Some(last) = self.steps.last_mut()
            && last.event == Event::DeadEnd
        {
            last.event = event;
            return true;
        }
        let undone = self.path.get(self.redone);
        let undone = undone.map(|taken| &self.steps[taken.step as usize]);
        let is_redone = undone.is_some_and(|step| step.event == event && is_about(step));
        self.redone += usize::from(is_redone);
        is_redone
    }

    /// The parser has gone back, and now takes another way.
    fn leave_undone_steps(&mut self) {
        let (Some(last), true) = (self.steps.last(), self.redone < self.path.len()) else {
            return;
        };
        let (lookahead, before) = (last.lookahead, last.after);
        let undone = self.path.drain(self.redone..);
        let events = undone.map(|taken| self.steps[taken.step as usize].event);
        let shifts = events.filter(|event| matches!(event, Event::Shift(_)));
        let tokens = shifts.count() as u32;
        self.add(Event::Back { tokens }, Some(lookahead), before, self.top());
    }

    fn pop_to(&self, mut top: CellId, depth: u32) -> CellId {
        while self.cell(top).depth > depth {
            top = self.cell(top).below;
        }
        top
    }

    fn push(&mut self, below: CellId, symbol: SymbolId, state: StateId) -> CellId {
        self.cells.push(Cell {
            state,
            symbol,
            depth: self.cell(below).depth + 1,
            below,
        });
        CellId(self.cells.len() as u32 - 1)
    }

    fn add(&mut self, event: Event, lookahead: Option<Token>, before: CellId, after: CellId) {
        let read = self.steps.last().map_or(0, |step| step.lookahead.end) as usize;
        self.steps.push(Step {
            event,
            lookahead: Token::new(SymbolId::UNDEFINED, read..read),
            before,
            after,
        });
        if let Some(token) = lookahead {
            for step in &mut self.steps[self.waiting..] {
                step.lookahead = token;
            }
            self.waiting = self.steps.len();
        }
    }
}

impl Token {
    pub fn new(symbol: SymbolId, span: Range<usize>) -> Self {
        Self {
            symbol,
            start: span.start as u32,
            end: span.end as u32,
        }
    }

    pub fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}
