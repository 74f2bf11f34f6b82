//! The fewest tokens that finish what the stack has begun. It follows the
//! rules and not the tables, so it works whatever conflicts were resolved.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Parser;
use super::driver::Driver;
use super::observer::Event;
use crate::automaton::StateId;
use crate::grammar::{Grammar, RuleId, SymbolId};
use crate::tree::Content;

/// What assuming `error` or the end of the input costs, so that other rules go first.
const RELUCTANCE: u32 = 100;

/// The ways down that one parse has needed, by the two states on top of the stack.
#[derive(Default)]
pub(super) struct Ways(FxHashMap<(StateId, StateId), Rc<[Finish]>>);

/// For each symbol, its smallest subtree and the rule at the top of it.
#[derive(Debug)]
pub(super) struct Shortest(Vec<(Size, RuleId)>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Size {
    pub tokens: u32,
    pub elements: u32,
}

/// A rule to finish, of which `dot` symbols are on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Finish {
    pub rule: RuleId,
    pub dot: usize,
    pub size: Size,
}

impl Finish {
    pub fn accepts(self) -> bool {
        self.rule == RuleId(0)
    }
}

impl Ways {
    /// The cheapest rules to finish, in turn, until the stack is lower or the input accepted.
    pub fn down(&mut self, parser: &Parser, below: StateId, top: StateId) -> Rc<[Finish]> {
        let way = self.0.entry((below, top));
        way.or_insert_with(|| parser.way_down(below, top).into())
            .clone()
    }
}

impl Parser {
    /// Dijkstra's search over the states that can replace `top`; `None` stands for a lower stack.
    fn way_down(&self, below: StateId, top: StateId) -> Vec<Finish> {
        let shortest = self.shortest();
        let mut arrivals: FxHashMap<StateId, Option<(Finish, StateId)>> = FxHashMap::default();
        let mut queue = BinaryHeap::from([Reverse((Size::default(), Some(top), None))]);
        while let Some(Reverse((size, state, arrival))) = queue.pop() {
            let Some(state) = state else {
                let backward = successors(arrival, |(_, from)| arrivals[from]);
                let mut way: Vec<_> = backward.map(|(finish, _)| finish).collect();
                way.reverse();
                return way;
            };
            if arrivals.contains_key(&state) {
                continue;
            }
            arrivals.insert(state, arrival);
            for (rule, dot) in self.tables.kernel(state) {
                let finish = Finish {
                    rule,
                    dot,
                    size: shortest.of(remainder(&self.grammar, rule, dot)),
                };
                let stays_level = dot == 1 && !finish.accepts();
                let next =
                    stays_level.then(|| self.tables.goto(below, self.grammar.rule(rule).lhs));
                queue.push(Reverse((
                    size.plus(finish.size),
                    next,
                    Some((finish, state)),
                )));
            }
        }
        unreachable!("every item descends from one that began lower down")
    }

    fn shortest(&self) -> &Shortest {
        self.shortest.get_or_init(|| Shortest::new(&self.grammar))
    }
}

impl Driver<'_> {
    /// Adds what the rule lacks, as missing tokens, and reduces it.
    pub(super) fn finish(&mut self, finish: Finish) {
        enum Task {
            Derive(SymbolId),
            Reduce(RuleId, u32),
        }
        self.spend_on_pass(finish.size.elements as usize);
        let grammar = &self.parser.grammar;
        let lacking = remainder(grammar, finish.rule, finish.dot);
        let mut tasks: Vec<_> = lacking
            .iter()
            .rev()
            .map(|&symbol| Task::Derive(symbol))
            .collect();
        while let Some(task) = tasks.pop() {
            match task {
                Task::Derive(SymbolId::END) => self.log.leaf(SymbolId::END, Content::Children),
                Task::Derive(token) if grammar.is_terminal(token) => {
                    self.log.leaf(token, Content::Missing)
                }
                Task::Derive(symbol) => {
                    let rule = self.parser.shortest().0[symbol.index()].1;
                    tasks.push(Task::Reduce(rule, self.log.next()));
                    tasks.extend(
                        grammar
                            .rule(rule)
                            .rhs
                            .iter()
                            .rev()
                            .map(|&symbol| Task::Derive(symbol)),
                    );
                }
                Task::Reduce(rule, first) => {
                    self.log
                        .reduce(grammar.rule(rule).lhs, grammar.rule(rule).rhs.len(), first)
                }
            }
        }
        if !finish.accepts() {
            self.gather(
                grammar.rule(finish.rule).lhs,
                finish.dot,
                finish.dot + lacking.len(),
            );
            let (rule, dot) = (finish.rule, finish.dot as u32);
            self.observe(Event::Complete { rule, dot });
        }
    }
}

/// The symbols after the dot, less rule 0's `$end`, which has no element.
fn remainder(grammar: &Grammar, rule: RuleId, dot: usize) -> &[SymbolId] {
    let rhs = &grammar.rule(rule).rhs;
    let end = if rule == RuleId(0) {
        rhs.len() - 1
    } else {
        rhs.len()
    };
    &rhs[dot.min(end)..end]
}

impl Shortest {
    /// Knuth's generalisation of Dijkstra's search: a rule is weighed once its symbols are settled.
    fn new(grammar: &Grammar) -> Self {
        let sizes = grammar.symbol_ids().map(|symbol| match symbol {
            SymbolId::END | SymbolId::ERROR => Size {
                tokens: RELUCTANCE,
                elements: 1,
            },
            _ if grammar.is_terminal(symbol) => Size {
                tokens: 1,
                elements: 1,
            },
            _ => Size::HUGE,
        });
        let mut shortest = Self(sizes.map(|size| (size, RuleId(0))).collect());
        let mut users = vec![Vec::new(); grammar.symbols.len()];
        let mut unsettled = vec![0; grammar.rules.len()];
        let mut queue = BinaryHeap::new();
        for (id, rule) in grammar.rule_ids().zip(&grammar.rules) {
            for symbol in rule
                .rhs
                .iter()
                .filter(|&&symbol| !grammar.is_terminal(symbol))
            {
                users[symbol.index()].push(id);
                unsettled[id.index()] += 1;
            }
            if unsettled[id.index()] == 0 {
                queue.push((Reverse(shortest.of(&rule.rhs)), id));
            }
        }
        while let Some((Reverse(size), id)) = queue.pop() {
            let symbol = grammar.rule(id).lhs.index();
            if size >= shortest.0[symbol].0 || size.elements == Size::HUGE.elements {
                continue;
            }
            shortest.0[symbol] = (size, id);
            for user in std::mem::take(&mut users[symbol]) {
                unsettled[user.index()] -= 1;
                if unsettled[user.index()] == 0 {
                    queue.push((Reverse(shortest.of(&grammar.rule(user).rhs)), user));
                }
            }
        }
        shortest
    }

    /// The size of an element with these children.
    fn of(&self, symbols: &[SymbolId]) -> Size {
        let parent = Size {
            tokens: 0,
            elements: 1,
        };
        symbols
            .iter()
            .fold(parent, |size, symbol| size.plus(self.0[symbol.index()].0))
    }
}

impl Size {
    const HUGE: Self = Self {
        tokens: u32::MAX,
        elements: u32::MAX,
    };

    fn plus(self, other: Self) -> Self {
        Self {
            tokens: self.tokens.saturating_add(other.tokens),
            elements: self.elements.saturating_add(other.elements),
        }
    }
}
