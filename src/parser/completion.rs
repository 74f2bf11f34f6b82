//! The fewest tokens that finish what the stack has begun. It follows the
//! rules and not the tables, so it works whatever conflicts were resolved.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Parser;
use super::driver::Driver;
use super::observer::Event;
use crate::automaton::StateId;
use crate::grammar::{Grammar, RuleId, SymbolId};
use crate::tree::Content;

/// What assuming `error` or the end of the input costs, so that other rules go first.
const RELUCTANCE: u32 = 100;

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

impl Parser {
    /// The cheapest rules to finish, in turn, until the stack is lower or the input accepted.
    pub(super) fn way_down(&self, below: StateId, top: StateId) -> Vec<Finish> {
        let shortest = self.shortest();
        let mut seen = Vec::new();
        let mut ways = BinaryHeap::from([Reverse((Size::default(), Some(top.0), Vec::new()))]);
        while let Some(Reverse((size, state, way))) = ways.pop() {
            let Some(state) = state else {
                return way;
            };
            if seen.contains(&state) {
                continue;
            }
            seen.push(state);
            for (rule, dot) in self.tables.kernel(StateId(state)) {
                let finish = Finish {
                    rule,
                    dot,
                    size: shortest.of(remainder(&self.grammar, rule, dot)),
                };
                let stays_level = dot == 1 && !finish.accepts();
                let next =
                    stays_level.then(|| self.tables.goto(below, self.grammar.rule(rule).lhs).0);
                ways.push(Reverse((
                    size.plus(finish.size),
                    next,
                    [&way[..], &[finish]].concat(),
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
        let mut changed = true;
        while changed {
            changed = false;
            // Grammars are written from the top down, so this order settles soonest.
            for (id, rule) in grammar.rules.iter().enumerate().rev() {
                let size = shortest.of(&rule.rhs);
                if size < shortest.0[rule.lhs.index()].0 && size.elements < Size::HUGE.elements {
                    shortest.0[rule.lhs.index()] = (size, RuleId(id as u32));
                    changed = true;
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
