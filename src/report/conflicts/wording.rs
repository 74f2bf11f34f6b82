//! Conflicts in words. Those of one state that differ only in their token are told together.

use std::collections::BTreeMap;

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::Span;
use yaxx_yacc::grammar::{Grammar, RuleId};

use super::{Cause, Clash, Example, Explanation, diagram};
use crate::report::notation::{listed, names};

pub(in crate::report) fn describe(
    grammar: &Grammar,
    explanations: &[Explanation],
) -> Vec<Diagnostic> {
    let mut groups: BTreeMap<_, Vec<&Explanation>> = BTreeMap::new();
    for explanation in explanations {
        let Explanation { clash, cause, .. } = explanation;
        let key = (clash.state, clash.winner, clash.loser, cause.name());
        groups.entry(key).or_default().push(explanation);
    }
    let groups = groups.values();
    groups.map(|group| describe_group(grammar, group)).collect()
}

fn describe_group(grammar: &Grammar, group: &[&Explanation]) -> Diagnostic {
    let Explanation { clash, example, .. } = group[0];
    let name = |found: &&Explanation| grammar.symbol(found.clash.token).name.clone();
    let tokens = listed(group.iter().map(name));
    let (kind, state) = (clash.kind(), clash.state.0);
    let title = match group.len() {
        1 => format!("{kind} conflict on {tokens} in state {state}"),
        count => format!("{count} {kind} conflicts on {tokens} in state {state}"),
    };
    let reduce = |rule: RuleId| {
        let text = grammar.rule_text(grammar.rule(rule));
        format!("reduce by rule {}, {text}", rule.0)
    };
    let rival = match clash.winner {
        Some(rule) => Some((rule, reduce(rule))),
        None => example.as_ref().map(|example| {
            let item = example.derivations[0].item;
            (
                item.rule,
                format!("shift in rule {}, {}", item.rule.0, item.text(grammar)),
            )
        }),
    };
    let (own, place) = (reduce(clash.loser), without_action(grammar, clash.loser));
    let mut problem = Diagnostic::warning(title);
    problem = match rival {
        Some((rule, _)) if rule == clash.loser => problem.label(place, own + ", or shift in it"),
        Some((rule, text)) => {
            (problem.label(place, own)).label(without_action(grammar, rule), format!("or {text}"))
        }
        None => problem.label(place, own),
    };
    if let Some(example) = example {
        problem = problem.note(drawn(grammar, *clash, example));
    }
    let others = group[1..].iter().filter_map(|other| {
        let example = other.example.as_ref()?;
        Some(format!("\n  {}", sentences(grammar, example)))
    });
    let others: String = others.collect();
    if !others.is_empty() {
        problem = problem.note(format!("likewise for the other tokens:{others}"));
    }
    problem
        .note(outcome(grammar, *clash))
        .note(advice(grammar, group[0]))
}

/// The place of a rule's symbols; of its action only if it has nothing else.
fn without_action(grammar: &Grammar, rule: RuleId) -> Span {
    let rule = grammar.rule(rule);
    match &rule.action {
        Some(action) if action.start > rule.span.start => rule.span.until(action.start),
        _ => rule.span,
    }
}

fn drawn(grammar: &Grammar, clash: Clash, example: &Example) -> String {
    let mut text = if example.is_ambiguous {
        format!("this has two derivations: {}", sentences(grammar, example))
    } else {
        "each action is right for some input".to_owned()
    };
    if !example.context.is_empty() {
        text += &format!(
            "\nwhen it comes after: {}",
            names(grammar, &example.context)
        );
    }
    for (rule, derivation) in [clash.winner, Some(clash.loser)]
        .iter()
        .zip(&example.derivations)
    {
        text += &match rule {
            None => "\n\nby shifting:".to_owned(),
            Some(rule) => format!("\n\nby reducing with rule {}:", rule.0),
        };
        for row in diagram::draw(grammar, derivation) {
            text += &format!("\n  {row}");
        }
    }
    text + "\n"
}

fn sentences(grammar: &Grammar, example: &Example) -> String {
    let [first, second] = &example.derivations;
    let [first, second] = [first.sentence(grammar), second.sentence(grammar)];
    if first == second {
        first
    } else {
        format!("{first}  or  {second}")
    }
}

fn outcome(grammar: &Grammar, clash: Clash) -> String {
    match clash.winner {
        _ if grammar.is_glr => "the GLR parser follows both".to_owned(),
        None => "resolved by default: the shift wins".to_owned(),
        Some(rule) => format!("resolved by default: the earlier rule, {}, wins", rule.0),
    }
}

pub(in crate::report) fn advice(grammar: &Grammar, explanation: &Explanation) -> String {
    let clash = explanation.clash;
    let token = &grammar.symbol(clash.token).name;
    let lhs = |rule| &grammar.symbol(grammar.rule(rule).lhs).name;
    match explanation.cause {
        Cause::MergedStates => "IELR would remove this: LALR gives these contexts one state, \
            and mixes their lookaheads\nadd `%define lr.type ielr`"
            .to_owned(),
        Cause::DanglingSuffix => format!(
            "{token} can belong to the inner or the outer {}; shifting gives it to the inner\n\
             if that is meant, {}",
            lhs(clash.loser),
            shift_by_precedence(grammar, clash)
        ),
        Cause::Precedence => missing_precedence(grammar, clash),
        Cause::Overlap if grammar.is_glr => {
            "both rules match the same symbols here; choose between them with %dprec".to_owned()
        }
        Cause::Overlap => "both rules match the same symbols here\n\
            keep one, and tell the cases apart after parsing, or by different tokens"
            .to_owned(),
        Cause::Ambiguity => "the grammar is ambiguous, so no lookahead can settle this\n\
            rewrite the rules so that only one of the derivations is left"
            .to_owned(),
        Cause::MidRuleAction => "a mid-rule action has to run before the parser can know that \
            it is in that rule\nmove it after a token that tells the rules apart"
            .to_owned(),
        Cause::EmptyRule => "the parser has to decide too early that something is left out\n\
            write the rules that use the empty one twice, with the optional part and without"
            .to_owned(),
        Cause::Lookahead if grammar.is_glr => {
            "no ambiguity was found; later tokens may settle this".to_owned()
        }
        Cause::Lookahead => format!(
            "no ambiguity was found; the parser may need to see beyond {token}\n\
             put off the choice by writing out {} where it is used, or add %glr-parser",
            lhs(clash.loser)
        ),
        Cause::Unreachable => "no input reaches this state".to_owned(),
    }
}

fn shift_by_precedence(grammar: &Grammar, clash: Clash) -> String {
    let token = grammar.symbol(clash.token);
    let rule = clash.loser.0;
    let own = grammar.rule(clash.loser).precedence_token;
    match own.filter(|&own| own != clash.token) {
        Some(own) if token.precedence.is_none() && grammar.symbol(own).precedence.is_none() => {
            let own = &grammar.symbol(own).name;
            format!(
                "declare `%precedence {own}` and then `%precedence {}`",
                token.name
            )
        }
        _ => format!(
            "give {} a higher precedence than rule {rule}, with %prec",
            token.name
        ),
    }
}

fn missing_precedence(grammar: &Grammar, clash: Clash) -> String {
    let token = grammar.symbol(clash.token);
    let (name, rule) = (&token.name, clash.loser.0);
    let order = "with %left or %right; a later line binds tighter";
    match grammar.rule(clash.loser).precedence_token {
        Some(own) if own == clash.token => format!(
            "{name} has no associativity\n\
             declare `%left {name}` to reduce, `%right {name}` to shift, or `%nonassoc {name}` to forbid this"
        ),
        None => format!(
            "rule {rule} has no token to take a precedence from\n\
             give it one with %prec, and rank that and {name} {order}"
        ),
        Some(own) => {
            let own = grammar.symbol(own);
            let unranked = [own, token].into_iter();
            let unranked = unranked.filter(|symbol| symbol.precedence.is_none());
            let unranked = listed(unranked.map(|symbol| symbol.name.clone()));
            let subject = if unranked.is_empty() {
                "them"
            } else {
                &unranked
            };
            format!(
                "nothing says whether {} or {name} binds tighter\ndeclare {subject} {order}",
                own.name
            )
        }
    }
}
