//! Several parses side by side, one token at a time, as in Bison's GLR parser.
//! Parses that reach the same stack merge. The result is a list of moves for
//! the driver, so only one tree is ever built.

use rustc_hash::FxHashMap;

use super::driver::Frame;
use super::stacks::{StackId, Stacks};
use super::{Parser, Reading};
use crate::automaton::{Action, StateId};
use crate::grammar::{RuleId, SymbolId};

#[derive(Clone, Copy, Debug)]
pub(super) enum Move {
    Shift {
        reading: Reading,
        target: StateId,
    },
    Reduce {
        rule: RuleId,
        /// How many symbols, from the top of the stack, could also have been parsed another way.
        ambiguous: u8,
    },
}

/// Below the real stack's length, a frame of it; from there on, a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct StepId(u32);

/// A move, and the symbol that it leaves on top of a stack.
#[derive(Clone, Copy)]
struct Step {
    made_by: Move,
    previous: StepId,
    below: StepId,
    stack: StackId,
    cost: u32,
}

/// One parse, just after a shift.
#[derive(Clone, Copy)]
pub(super) struct Head {
    pub step: StepId,
    pub cost: u32,
    /// The caller's own mark, which later heads inherit.
    pub mark: StepId,
}

#[derive(Default)]
pub(super) struct Explorer {
    pub stacks: Stacks,
    /// The cheapest first; among equals, the one that chose as yacc would.
    pub heads: Vec<Head>,
    steps: Vec<Step>,
    /// The step that reached each stack. Only those of the present round count.
    reached: FxHashMap<StackId, StepId>,
    shifted: Vec<(usize, Head)>,
    pending: Vec<(StepId, Action)>,
}

pub(super) enum Progress {
    Shifted,
    Accepted(Head),
    /// No parse takes the token; the heads are as they were.
    Stuck,
    OverLimit,
}

/// What stays the same throughout one search.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub parser: &'a Parser,
    pub base: &'a [Frame],
    /// The most steps that may be kept, and the most that may be spent.
    pub max_steps: usize,
    pub max_spent: u64,
}

impl Explorer {
    pub fn start(&mut self, base: &[Frame]) {
        let step = StepId(self.stacks.reset(base).0);
        self.steps.clear();
        self.reached.clear();
        self.reached.shrink_to(1024);
        self.heads.clear();
        self.heads.push(Head {
            step,
            cost: 0,
            mark: step,
        });
    }

    /// Takes every head over the next token, in each of its readings.
    pub fn advance(&mut self, ground: Ground, readings: &[Reading]) -> Progress {
        self.shifted.clear();
        for &reading in readings {
            if let Some(outcome) = self.take_reading(ground, reading) {
                self.pending.clear();
                return outcome;
            }
        }
        if self.shifted.is_empty() {
            return Progress::Stuck;
        }
        self.shifted
            .sort_by_key(|&(parent, head)| (head.cost, parent));
        self.heads.clear();
        self.heads
            .extend(self.shifted.iter().map(|&(_, head)| head));
        Progress::Shifted
    }

    pub fn steps_taken(&self) -> usize {
        self.steps.len()
    }

    /// The moves that lead from the real stack to `last`.
    pub fn moves(&self, base: &[Frame], last: StepId) -> Vec<Move> {
        let steps =
            std::iter::successors(self.get(base, last), |step| self.get(base, step.previous));
        let mut moves: Vec<_> = steps.map(|step| step.made_by).collect();
        moves.reverse();
        moves
    }

    /// Follows every head until it shifts the reading or dies. Returns an outcome that ends the search.
    fn take_reading(&mut self, ground: Ground, reading: Reading) -> Option<Progress> {
        let round = self.next_id(ground.base);
        let mut accepted = None;
        for index in 0..self.heads.len() {
            let head = self.heads[index];
            let cost = head.cost + reading.cost;
            self.schedule(ground, head.step, reading.symbol);
            while let Some((from, action)) = self.pending.pop() {
                self.stacks.spend(1);
                if self.steps.len() > ground.max_steps || self.stacks.steps.get() > ground.max_spent
                {
                    return Some(Progress::OverLimit);
                }
                match action {
                    Action::Error => {}
                    Action::Accept => accepted = accepted.or(Some(Head { step: from, ..head })),
                    Action::Shift(target) => {
                        let made_by = Move::Shift { reading, target };
                        let step = self.step(ground, from, from, target, made_by, cost);
                        if reading.symbol == SymbolId::END {
                            self.go_on(ground, step, round, reading.symbol);
                        } else {
                            let step = self.add(ground.base, step);
                            self.shifted.push((index, Head { step, cost, ..head }));
                        }
                    }
                    Action::Reduce(rule) => {
                        let step = self.reduction(ground, from, rule, cost);
                        self.go_on(ground, step, round, reading.symbol);
                    }
                }
            }
        }
        accepted.map(Progress::Accepted)
    }

    /// Follows a step that leaves `token` unread, unless this round has reached its stack before.
    #[inline]
    fn go_on(&mut self, ground: Ground, step: Step, round: StepId, token: SymbolId) {
        match self.reached.get(&step.stack) {
            Some(&earlier) if earlier >= round => self.merge(ground, earlier, step, round),
            _ => {
                let id = self.add(ground.base, step);
                self.reached.insert(step.stack, id);
                self.schedule(ground, id, token);
            }
        }
    }

    /// Queues a stack's actions so that the one that yacc would choose is followed first.
    fn schedule(&mut self, Ground { parser, base, .. }: Ground, from: StepId, token: SymbolId) {
        let state = self.stacks.state(base, self.stack(base, from));
        let rivals = parser.tables.rivals(state, token).iter().rev();
        self.pending
            .extend(rivals.map(|&rule| (from, Action::Reduce(rule))));
        self.pending.push((from, parser.action(state, token)));
    }

    fn reduction(&mut self, ground: Ground, from: StepId, id: RuleId, cost: u32) -> Step {
        let Ground { parser, base, .. } = ground;
        let rule = parser.grammar.rule(id);
        self.stacks.spend(rule.rhs.len());
        let below = rule.rhs.iter().fold(from, |top, _| self.below(base, top));
        let state = parser
            .tables
            .goto(self.stacks.state(base, self.stack(base, below)), rule.lhs);
        let made_by = Move::Reduce {
            rule: id,
            ambiguous: 0,
        };
        self.step(ground, from, below, state, made_by, cost)
    }

    fn step(
        &mut self,
        ground: Ground,
        previous: StepId,
        below: StepId,
        state: StateId,
        made_by: Move,
        cost: u32,
    ) -> Step {
        let stack = self
            .stacks
            .push(ground.base, self.stack(ground.base, below), state);
        Step {
            made_by,
            previous,
            below,
            stack,
            cost,
        }
    }

    /// Settles between two ways to one stack. The earlier step is changed in
    /// place, so whatever was built on it follows.
    fn merge(
        &mut self,
        Ground { parser, base, .. }: Ground,
        earlier: StepId,
        rival: Step,
        round: StepId,
    ) {
        let index = earlier.0 as usize - base.len();
        let held = self.steps[index];
        let (
            Move::Reduce { rule, .. },
            Move::Reduce {
                rule: rival_rule, ..
            },
        ) = (held.made_by, rival.made_by)
        else {
            return;
        };
        if !parser.grammar.is_glr || held.cost != rival.cost {
            return;
        }
        let (rank, rival_rank) = (
            parser.grammar.rule(rule).dprec,
            parser.grammar.rule(rival_rule).dprec,
        );
        if held.below != rival.below || rank == rival_rank || rank == 0 || rival_rank == 0 {
            let belows = std::iter::successors(Some((held.below, rival.below)), |&(one, other)| {
                (one != other).then(|| (self.below(base, one), self.below(base, other)))
            });
            let ambiguous = belows.take(u8::MAX.into()).count() as u8;
            self.stacks.spend(ambiguous.into());
            self.steps[index].made_by = Move::Reduce { rule, ambiguous };
        } else if rival_rank > rank {
            let history = std::iter::successors(Some(rival.previous), |&id| {
                Some(self.get(base, id)?.previous)
            });
            let is_cyclic = history
                .take_while(|&id| id >= round)
                .inspect(|_| self.stacks.spend(1))
                .any(|id| id == earlier);
            if !is_cyclic {
                self.steps[index] = rival;
            }
        }
    }

    fn add(&mut self, base: &[Frame], step: Step) -> StepId {
        let id = self.next_id(base);
        self.steps.push(step);
        id
    }

    fn next_id(&self, base: &[Frame]) -> StepId {
        StepId((base.len() + self.steps.len()) as u32)
    }

    #[inline]
    fn get(&self, base: &[Frame], id: StepId) -> Option<&Step> {
        self.steps.get((id.0 as usize).checked_sub(base.len())?)
    }

    #[inline]
    fn below(&self, base: &[Frame], id: StepId) -> StepId {
        self.get(base, id)
            .map_or_else(|| StepId(id.0 - 1), |step| step.below)
    }

    #[inline]
    fn stack(&self, base: &[Frame], id: StepId) -> StackId {
        self.get(base, id).map_or(StackId(id.0), |step| step.stack)
    }
}
