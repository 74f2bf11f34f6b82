//! What a scanner's author may want to know about it.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::code::ReturnedCodes;
use super::{Rule, Scanner};

/// The DFA, with its states numbered in breadth-first order.
pub struct Automaton {
    /// For each start condition: the state within a line, and that at a line's start.
    pub starts: Vec<[usize; 2]>,
    pub states: Vec<State>,
}

pub struct State {
    /// The rules that match here, the winner first.
    pub rules: Vec<u32>,
    /// Each target once, with the bytes that lead to it.
    pub edges: Vec<(usize, Vec<RangeInclusive<u8>>)>,
}

/// A rule that can never match.
#[derive(Debug, PartialEq, Eq)]
pub struct DeadRule {
    pub rule: u32,
    /// The earlier rules that take its matches; none if its pattern matches no text at all.
    pub hidden_by: Vec<u32>,
}

impl Scanner {
    /// The file's rules in order, then Flex's default rule.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    pub fn default_rule(&self) -> u32 {
        self.rules.len() as u32 - 1
    }

    pub fn condition_name(&self, condition: u32) -> &str {
        &self.conditions[condition as usize].name
    }

    pub fn returned_codes(&self) -> &ReturnedCodes {
        &self.code.returned
    }

    pub fn automaton(&self) -> Automaton {
        let mut numbering = Numbering::default();
        let starts = (0..self.conditions.len() as u32)
            .map(|condition| {
                self.start_states(condition)
                    .map(|state| numbering.number(state))
            })
            .collect();
        let mut states = Vec::new();
        while let Some(&state) = numbering.order.get(states.len()) {
            states.push(State {
                rules: self.dfa.accepted(state).to_vec(),
                edges: self.edges(state, &mut numbering),
            });
        }
        Automaton { starts, states }
    }

    pub fn dead_rules(&self) -> Vec<DeadRule> {
        let mut is_alive: Vec<bool> = self.rules.iter().map(|rule| rule.is_at_end).collect();
        let mut hidden_by = vec![BTreeSet::new(); self.rules.len()];
        for state in self.automaton().states {
            let mut winner = None;
            for rule in state.rules {
                if let Some(winner) = winner {
                    hidden_by[rule as usize].insert(winner);
                } else {
                    is_alive[rule as usize] = true;
                    winner = Some(rule).filter(|&rule| !self.rule(rule).may_reject);
                }
            }
        }
        (0..self.default_rule())
            .zip(hidden_by)
            .filter(|&(rule, _)| !is_alive[rule as usize])
            .map(|(rule, winners)| DeadRule {
                rule,
                hidden_by: winners.into_iter().collect(),
            })
            .collect()
    }

    /// For each start condition, the bytes that can fall to the default rule.
    pub fn unmatched_bytes(&self) -> Vec<Vec<RangeInclusive<u8>>> {
        let table = self.dfa.table();
        let in_condition = |condition| {
            let start = self.start_state(condition, false);
            let mut ranges = Vec::new();
            for byte in 0..=u8::MAX {
                if table.rule(table.next(start, byte)) == Some(self.default_rule()) {
                    add_byte(&mut ranges, byte);
                }
            }
            ranges
        };
        (0..self.conditions.len() as u32)
            .map(in_condition)
            .collect()
    }

    fn edges(
        &self,
        state: u32,
        numbering: &mut Numbering,
    ) -> Vec<(usize, Vec<RangeInclusive<u8>>)> {
        let table = self.dfa.table();
        let mut edges: Vec<(usize, Vec<_>)> = Vec::new();
        for byte in 0..=u8::MAX {
            let Some(target) = table.step(state, byte).map(|next| numbering.number(next)) else {
                continue;
            };
            match edges.iter_mut().find(|edge| edge.0 == target) {
                Some((_, ranges)) => add_byte(ranges, byte),
                None => edges.push((target, vec![byte..=byte])),
            }
        }
        edges
    }
}

#[derive(Default)]
struct Numbering {
    order: Vec<u32>,
    numbers: FxHashMap<u32, usize>,
}

impl Numbering {
    fn number(&mut self, state: u32) -> usize {
        *self.numbers.entry(state).or_insert_with(|| {
            self.order.push(state);
            self.order.len() - 1
        })
    }
}

/// Bytes come in ascending order.
fn add_byte(ranges: &mut Vec<RangeInclusive<u8>>, byte: u8) {
    match ranges.last_mut() {
        Some(last) if *last.end() + 1 == byte => *last = *last.start()..=byte,
        _ => ranges.push(byte..=byte),
    }
}
