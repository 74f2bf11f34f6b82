//! A record of a parse's steps, for people to read.
//!
//! The driver often goes back only to take the same steps again. Such steps
//! are not recorded twice, and going back shows only where the paths part.

use std::iter::successors;
use std::ops::Range;

use yaxx_yacc::automaton::StateId;
use yaxx_yacc::grammar::{Grammar, RuleId, SymbolId};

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

/// The parser just after an event.
pub(super) struct Effect {
    /// The symbol that the event has put on the stack.
    pub pushed: Option<SymbolId>,
    pub state: StateId,
    /// How many symbols are on the stack.
    pub depth: u32,
    /// The length of the log.
    pub entries: u32,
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

    /// Adds an event that has just happened. `lookahead` is `None` if the next token is not yet known.
    pub(super) fn record(&mut self, event: Event, lookahead: Option<Token>, effect: Effect) {
        if self.repeats(event, lookahead) {
            return;
        }
        self.leave_undone_steps();
        let before = self.top();
        let after = match effect.pushed {
            Some(symbol) => self.push(self.pop_to(before, effect.depth - 1), symbol, effect.state),
            None => self.pop_to(before, effect.depth),
        };
        if after != before {
            let (step, entries) = (self.steps.len() as u32, effect.entries);
            self.path.push(Taken { step, entries });
            self.redone += 1;
        }
        self.add(event, lookahead, before, after);
    }

    /// The parser goes back to just after the shift that made its log this long, or to the floor.
    pub(super) fn rewind(&mut self, entries: u32, is_floor: bool) {
        let path = &self.path[..self.redone];
        let earlier = path.partition_point(|taken| taken.entries < entries);
        self.redone = earlier + usize::from(!is_floor);
    }

    /// The parser will never go back past this point.
    pub(super) fn commit(&mut self) {
        self.floor = self.top();
        self.path.clear();
        self.redone = 0;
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

impl Event {
    /// The symbol that the event puts on the stack.
    pub(super) fn pushes(self, grammar: &Grammar) -> Option<SymbolId> {
        match self {
            Self::Shift(symbol) | Self::Assume(symbol) => Some(symbol),
            Self::Reduce(rule) | Self::Complete { rule, .. } => Some(grammar.rule(rule).lhs),
            _ => None,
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
