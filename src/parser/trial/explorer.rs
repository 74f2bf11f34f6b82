//! Several parses side by side, one token at a time, on trial stacks.
//!
//! No tree is built. Each move that is tried points to the move before it, so the moves form a
//! tree whose tips, the *heads*, are the parses still alive. Parses that reach the same stack
//! merge, since they have the same future. In the end the caller picks a head and gets the
//! moves that lead to it, for the driver to make.

use rustc_hash::FxHashMap;
use yaxx_yacc::automaton::{Action, StateId};
use yaxx_yacc::grammar::{RuleId, SymbolId};

use super::stacks::{StackId, TrialStacks};
use crate::hints::Reading;
use crate::parser::budget::Budget;
use crate::parser::definition::Parser;
use crate::parser::machine::{Frame, Machine};

/// An action that a search has chosen for the parser.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Move {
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

/// Below the real stack's length, a frame of it; from there on, a [`TrialMove`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MoveId(u32);

/// A move, and the symbol that it leaves on top of a stack.
#[derive(Clone, Copy)]
struct TrialMove {
    made_by: Move,
    previous: MoveId,
    /// The move that made the symbol under this one.
    below: MoveId,
    stack: StackId,
    cost: u32,
    /// The part of `units` that follows `made_by`.
    units: [u32; 2],
}

/// One parse, just after a shift.
#[derive(Clone, Copy)]
pub(crate) struct Head {
    pub last: MoveId,
    pub cost: u32,
    /// The caller's own mark, which later heads inherit.
    pub mark: MoveId,
}

#[derive(Default)]
pub(crate) struct Explorer {
    stacks: TrialStacks,
    /// The cheapest first; among equals, the one that chose as yacc would.
    pub heads: Vec<Head>,
    tried: Vec<TrialMove>,
    /// Most reductions are by unit rules, several in a row. They count as part of the move before.
    units: Vec<RuleId>,
    /// The move that reached each stack. Only those of the present round, which takes
    /// one reading of one token, count.
    reached: FxHashMap<StackId, MoveId>,
    /// The next heads, each with the index of the head that it comes from.
    shifted: Vec<(usize, Head)>,
    pending: Vec<(MoveId, Action)>,
}

pub(crate) enum Progress {
    Shifted,
    Accepted(Head),
    /// No parse takes the token; the heads are as they were.
    Stuck,
    OverLimit,
}

/// When a search gives up.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// The most moves that may be kept.
    pub moves: usize,
    /// The most steps that may be waiting to be booked.
    pub spent: u64,
}

/// What stays the same while one token is taken.
#[derive(Clone, Copy)]
struct Context<'a> {
    parser: &'a Parser,
    base: &'a [Frame],
    budget: &'a Budget,
}

impl Explorer {
    /// Begins a search with one head, which is the real stack.
    pub fn start(&mut self, base: &[Frame]) {
        let top = MoveId(self.stacks.reset(base).0);
        self.tried.clear();
        self.units.clear();
        self.reached.clear();
        self.reached.shrink_to(1024);
        self.heads.clear();
        self.heads.push(Head {
            last: top,
            cost: 0,
            mark: top,
        });
    }

    /// Takes every head over the next token, in each of its readings.
    pub fn advance(&mut self, machine: &Machine, readings: &[Reading], limits: Limits) -> Progress {
        let context = Context {
            parser: machine.parser(),
            base: machine.frames(),
            budget: machine.budget(),
        };
        self.shifted.clear();
        for &reading in readings {
            if let Some(outcome) = self.take_reading(context, reading, limits) {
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

    pub fn moves_tried(&self) -> usize {
        self.tried.len() + self.units.len()
    }

    /// The moves that lead from the real stack to `last`.
    pub fn moves(&self, base: &[Frame], last: MoveId) -> Vec<Move> {
        let history =
            std::iter::successors(self.get(base, last), |tried| self.get(base, tried.previous));
        let mut moves = Vec::new();
        for tried in history {
            let units = &self.units[tried.units[0] as usize..tried.units[1] as usize];
            moves.extend(
                units
                    .iter()
                    .rev()
                    .map(|&rule| Move::Reduce { rule, ambiguous: 0 }),
            );
            moves.push(tried.made_by);
        }
        moves.reverse();
        moves
    }

    /// Whether the best parse would have the scanner wait for an action: one that it has reduced
    /// on its last `tokens` tokens, or one that comes next whatever follows.
    pub fn awaits_action(&mut self, machine: &Machine, tokens: usize) -> bool {
        let (parser, base, last) = (machine.parser(), machine.frames(), self.heads[0].last);
        let history =
            std::iter::successors(self.get(base, last), |tried| self.get(base, tried.previous));
        let mut shifts = 0;
        for tried in history {
            match tried.made_by {
                Move::Shift { .. } if shifts == tokens => break,
                Move::Shift { .. } => shifts += 1,
                Move::Reduce { rule, .. } if parser.actions.of(rule).concerns_scanner() => {
                    return true;
                }
                Move::Reduce { .. } => {}
            }
        }
        let stack = self.stack(base, last);
        self.stacks.has_action_next(machine, stack)
    }

    /// Follows every head until it shifts the reading or dies. Returns an outcome that ends the search.
    fn take_reading(
        &mut self,
        context: Context,
        reading: Reading,
        limits: Limits,
    ) -> Option<Progress> {
        let round = self.next_id(context.base);
        let mut accepted = None;
        for index in 0..self.heads.len() {
            let head = self.heads[index];
            let cost = head.cost + reading.cost;
            self.schedule(context, head.last, reading.symbol);
            while let Some((from, action)) = self.pending.pop() {
                context.budget.spend(1);
                if self.moves_tried() > limits.moves || context.budget.unbooked() > limits.spent {
                    return Some(Progress::OverLimit);
                }
                match action {
                    Action::Error => {}
                    Action::Accept => accepted = accepted.or(Some(Head { last: from, ..head })),
                    Action::Shift(target) => {
                        let made_by = Move::Shift { reading, target };
                        let tried = self.trial_move(context, from, from, target, made_by, cost);
                        if reading.symbol == SymbolId::END {
                            self.go_on(context, tried, round, reading.symbol);
                        } else {
                            let last = self.add(context.base, tried);
                            self.shifted.push((index, Head { last, cost, ..head }));
                        }
                    }
                    Action::Reduce(rule) => {
                        let tried = self.reduction(context, from, (rule, reading.symbol), cost);
                        self.go_on(context, tried, round, reading.symbol);
                    }
                }
            }
        }
        accepted.map(Progress::Accepted)
    }

    /// Follows a move that leaves `token` unread, unless this round has reached its stack before.
    #[inline]
    fn go_on(&mut self, context: Context, tried: TrialMove, round: MoveId, token: SymbolId) {
        match self.reached.get(&tried.stack) {
            Some(&earlier) if earlier >= round => self.merge(context, earlier, tried, round),
            _ => {
                let id = self.add(context.base, tried);
                self.reached.insert(tried.stack, id);
                self.schedule(context, id, token);
            }
        }
    }

    /// Queues a stack's actions so that the one that yacc would choose is followed first.
    fn schedule(&mut self, Context { parser, base, .. }: Context, from: MoveId, token: SymbolId) {
        let state = self.stacks.state(base, self.stack(base, from));
        let rivals = parser.rivals(state, token).rev();
        self.pending
            .extend(rivals.map(|rule| (from, Action::Reduce(rule))));
        self.pending.push((from, parser.action(state, token)));
    }

    fn reduction(
        &mut self,
        context: Context,
        from: MoveId,
        (id, token): (RuleId, SymbolId),
        cost: u32,
    ) -> TrialMove {
        let Context { parser, base, .. } = context;
        let (
            Parser {
                grammar, tables, ..
            },
            rule,
        ) = (parser, parser.grammar.rule(id));
        let below = rule.rhs.iter().fold(from, |top, _| self.below(base, top));
        let state_below = self.stacks.state(base, self.stack(base, below));
        let (mut state, first_unit) = (tables.goto(state_below, rule.lhs), self.units.len());
        // GLR must see each reduction, to find where two parses meet. A longer run is a cycle.
        while !grammar.is_glr
            && self.units.len() - first_unit < grammar.symbols.len()
            && let Action::Reduce(unit) = parser.action(state, token)
            && grammar.rule(unit).rhs.len() == 1
            && !parser.actions.of(unit).concerns_scanner()
        {
            self.units.push(unit);
            state = tables.goto(state_below, grammar.rule(unit).lhs);
        }
        context
            .budget
            .spend(rule.rhs.len() + self.units.len() - first_unit);
        let made_by = Move::Reduce {
            rule: id,
            ambiguous: 0,
        };
        TrialMove {
            units: [first_unit as u32, self.units.len() as u32],
            ..self.trial_move(context, from, below, state, made_by, cost)
        }
    }

    fn trial_move(
        &mut self,
        context: Context,
        previous: MoveId,
        below: MoveId,
        state: StateId,
        made_by: Move,
        cost: u32,
    ) -> TrialMove {
        let stack = self
            .stacks
            .push(context.base, self.stack(context.base, below), state);
        TrialMove {
            made_by,
            previous,
            below,
            stack,
            cost,
            units: [0; 2],
        }
    }

    /// Settles between two ways to one stack. The earlier move is changed in
    /// place, so whatever was built on it follows.
    fn merge(
        &mut self,
        Context {
            parser,
            base,
            budget,
        }: Context,
        earlier: MoveId,
        rival: TrialMove,
        round: MoveId,
    ) {
        let index = earlier.0 as usize - base.len();
        let held = self.tried[index];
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
            budget.spend(ambiguous.into());
            self.tried[index].made_by = Move::Reduce { rule, ambiguous };
        } else if rival_rank > rank {
            let history = std::iter::successors(Some(rival.previous), |&id| {
                Some(self.get(base, id)?.previous)
            });
            let is_cyclic = history
                .take_while(|&id| id >= round)
                .inspect(|_| budget.spend(1))
                .any(|id| id == earlier);
            if !is_cyclic {
                self.tried[index] = rival;
            }
        }
    }

    fn add(&mut self, base: &[Frame], tried: TrialMove) -> MoveId {
        let id = self.next_id(base);
        self.tried.push(tried);
        id
    }

    fn next_id(&self, base: &[Frame]) -> MoveId {
        MoveId((base.len() + self.tried.len()) as u32)
    }

    #[inline]
    fn get(&self, base: &[Frame], id: MoveId) -> Option<&TrialMove> {
        self.tried.get((id.0 as usize).checked_sub(base.len())?)
    }

    #[inline]
    fn below(&self, base: &[Frame], id: MoveId) -> MoveId {
        self.get(base, id)
            .map_or_else(|| MoveId(id.0 - 1), |tried| tried.below)
    }

    #[inline]
    fn stack(&self, base: &[Frame], id: MoveId) -> StackId {
        self.get(base, id)
            .map_or(StackId(id.0), |tried| tried.stack)
    }
}
