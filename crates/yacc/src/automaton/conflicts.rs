//! Settles a state's conflicts by precedence, and lists those that remain.

use std::cmp::Ordering;

use super::bits::{self, TokenSet};
use super::{Reduction, State};
use crate::grammar::{Associativity, Grammar, RuleId, SymbolId};

/// A token with several actions. A deterministic parser takes the shift, or else the first rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    pub token: SymbolId,
    pub has_shift: bool,
    /// In order; at least one.
    pub rules: Vec<RuleId>,
}

/// A conflict between shifting `token` and reducing `rule` that precedence settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resolution {
    pub token: SymbolId,
    pub rule: RuleId,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Shift,
    Reduce,
    /// `%nonassoc`
    Error,
}

/// What precedence says of shifting `token` against reducing `rule`, if anything.
pub(super) fn verdict(grammar: &Grammar, token: SymbolId, rule: RuleId) -> Option<Verdict> {
    let of_token = grammar.symbol(token).precedence?;
    match of_token.level.cmp(&grammar.rule_precedence(rule)?.level) {
        Ordering::Greater => Some(Verdict::Shift),
        Ordering::Less => Some(Verdict::Reduce),
        Ordering::Equal => match of_token.associativity {
            Associativity::Left => Some(Verdict::Reduce),
            Associativity::Right => Some(Verdict::Shift),
            Associativity::Forbidden => Some(Verdict::Error),
            Associativity::Unspecified => None,
        },
    }
}

pub(super) fn resolve(grammar: &Grammar, state: &mut State) {
    if state.is_consistent() {
        return;
    }
    let mut shifts = shifted_tokens(grammar, state);
    // Rule by rule: a shift that lost to one rule is no longer there to beat the next.
    for Reduction { rule, lookaheads } in &mut state.reductions {
        let Some(TokenSet(lookaheads)) = lookaheads else {
            continue;
        };
        for token in TokenSet(bits::intersection(lookaheads, &shifts)).iter() {
            let Some(verdict) = verdict(grammar, token, *rule) else {
                continue;
            };
            if verdict != Verdict::Shift {
                bits::remove(&mut shifts, token.index());
            }
            if verdict != Verdict::Reduce {
                bits::remove(lookaheads, token.index());
            }
            state.resolutions.push(Resolution {
                token,
                rule: *rule,
                verdict,
            });
        }
    }
    state.transitions.retain(|step| {
        !grammar.is_terminal(step.symbol) || bits::contains(&shifts, step.symbol.index())
    });
    state.conflicts = find(grammar, state);
}

/// The tokens for which `state` has more than one action.
pub(super) fn find(grammar: &Grammar, state: &State) -> Vec<Conflict> {
    let shifts = shifted_tokens(grammar, state);
    let mut seen = shifts.clone();
    let mut contested = bits::empty(grammar.terminal_count);
    for (_, TokenSet(lookaheads)) in state.lookaheads() {
        bits::unite(&mut contested, &bits::intersection(&seen, lookaheads));
        bits::unite(&mut seen, lookaheads);
    }
    let conflict = |token: SymbolId| {
        let reducing = state
            .lookaheads()
            .filter(|(_, lookaheads)| lookaheads.contains(token));
        Conflict {
            token,
            has_shift: bits::contains(&shifts, token.index()),
            rules: reducing.map(|(rule, _)| rule).collect(),
        }
    };
    TokenSet(contested).iter().map(conflict).collect()
}

fn shifted_tokens(grammar: &Grammar, state: &State) -> Vec<u64> {
    let mut tokens = bits::empty(grammar.terminal_count);
    for shift in state.shifts(grammar) {
        bits::insert(&mut tokens, shift.symbol.index());
    }
    tokens
}
