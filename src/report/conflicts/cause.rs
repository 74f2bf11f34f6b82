//! Sorts a conflict by what brings it about.

use rustc_hash::FxHashSet;
use yaxx_yacc::automaton::Automaton;
use yaxx_yacc::grammar::{Grammar, LrType, RuleId};

use super::{Clash, Example};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::report) enum Cause {
    /// LALR gives one state to contexts that IELR keeps apart.
    MergedStates,
    /// An optional ending can belong to an inner or an outer rule, as `else` can.
    DanglingSuffix,
    /// An operand between two operators can go with either.
    Precedence,
    /// Two rules match the same symbols in the same place.
    Overlap,
    /// Any other sentence with two derivations.
    Ambiguity,
    /// An action must run before the parser can know that it is in the action's rule.
    MidRuleAction,
    /// Likewise, an empty rule must be reduced.
    EmptyRule,
    /// No ambiguity was found.
    Lookahead,
    Unreachable,
}

impl Cause {
    pub fn name(self) -> &'static str {
        match self {
            Self::MergedStates => "merged-states",
            Self::DanglingSuffix => "dangling-suffix",
            Self::Precedence => "precedence",
            Self::Overlap => "overlap",
            Self::Ambiguity => "ambiguity",
            Self::MidRuleAction => "mid-rule-action",
            Self::EmptyRule => "empty-rule",
            Self::Lookahead => "lookahead",
            Self::Unreachable => "unreachable",
        }
    }
}

pub(super) fn of(grammar: &Grammar, clash: Clash, example: &Example) -> Cause {
    let reduces = |test: fn(&Grammar, RuleId) -> bool| {
        let mut rules = clash.winner.into_iter().chain([clash.loser]);
        rules.any(|rule| test(grammar, rule))
    };
    let reduces_nothing = reduces(|grammar, rule| grammar.rule(rule).rhs.is_empty());
    if !example.is_ambiguous {
        return match (reduces(is_mid_rule_action), reduces_nothing) {
            (true, _) => Cause::MidRuleAction,
            (false, true) => Cause::EmptyRule,
            (false, false) => Cause::Lookahead,
        };
    }
    let reduced = &grammar.rule(clash.loser).rhs;
    let seen = &example.derivations[0].seen();
    let ends_open = reduced.len() > 1 && !grammar.is_terminal(reduced[reduced.len() - 1]);
    match clash.winner {
        Some(_) if seen == reduced => Cause::Overlap,
        None if ends_open && seen == reduced => Cause::DanglingSuffix,
        None if ends_open && seen.len() == 1 => Cause::Precedence,
        _ => Cause::Ambiguity,
    }
}

fn is_mid_rule_action(grammar: &Grammar, rule: RuleId) -> bool {
    let name = &grammar.symbol(grammar.rule(rule).lhs).name;
    name.starts_with("$@") || name.starts_with('@')
}

/// For each clash, whether the IELR automaton is without it. Merging states never makes a
/// shift/reduce conflict, so that automaton is built only if there is one of the other kind.
pub(super) fn made_by_merging(
    grammar: &Grammar,
    automaton: &Automaton,
    clashes: &[Clash],
) -> Vec<bool> {
    let may_help =
        grammar.lr.kind == LrType::Lalr && clashes.iter().any(|clash| clash.winner.is_some());
    let split = may_help.then(|| {
        let mut grammar = grammar.clone();
        grammar.lr.kind = LrType::Ielr;
        Automaton::build(&grammar).ok()
    });
    let Some(split) = split.flatten() else {
        return vec![false; clashes.len()];
    };
    let mut remaining = FxHashSet::default();
    for state in &split.states {
        for conflict in state.conflicts.iter().filter(|found| found.rules.len() > 1) {
            let rules = conflict.rules.iter();
            remaining.extend(rules.map(|&rule| (&state.kernel, conflict.token, rule)));
        }
    }
    let is_gone = |clash: &Clash| {
        let kernel = &automaton.states[clash.state.index()].kernel;
        clash.winner.is_some() && !remaining.contains(&(kernel, clash.token, clash.loser))
    };
    clashes.iter().map(is_gone).collect()
}
