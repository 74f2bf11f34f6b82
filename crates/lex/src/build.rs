//! From what a `.l` file says to a scanner that can run.

use std::ops::Range;

use regex_syntax::hir::{Dot, Hir};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::FileId;
use yaxx_text::source::Kind;
use yaxx_yacc::grammar::{Grammar, TokenCodes};

use super::code::{Effect, Fragment, Outcome, Program, ProgramSource};
use super::dfa::{Dfa, Graph};
use super::spec::{Pattern, Spec, mentions_comment};
use super::{
    Condition, FIRST_BYTE, Rule, Scanner, ScannerOptions, TextLength, UNDEFINED, token_for,
};

/// A number that no terminal has.
const NO_TOKEN: i64 = i64::MAX;

pub(super) fn scanner(
    file: FileId,
    text: &[u8],
    spec: &Spec,
    grammar: &Grammar,
    options: &ScannerOptions,
) -> Result<(Scanner, Vec<Diagnostic>), Vec<Diagnostic>> {
    let (program, warnings) = program(text, spec, grammar, options)?;
    let mut rules = rules(file, text, spec, &program);
    let graph = graph(spec, &mut rules).map_err(|error| vec![error])?;
    let is_blank = graph.blank_states();
    for (accepted, &is_blank) in graph.accepted.iter().zip(&is_blank) {
        if let Some(winner) = accepted.first().and_then(|&n| rules.get_mut(n as usize)) {
            winner.is_blank &= is_blank;
        }
    }
    let codes = grammar.codes.clone();
    let dfa = Dfa::pack(&graph, |state| {
        let winner = rules.get(*graph.accepted[state].first()? as usize)?;
        plain_kind(winner, is_blank[state], &codes)
    });

    let mut conditions = conditions(spec);
    if options.skips.iter().any(|skip| skip.1 == Kind::COMMENT) {
        rules.iter_mut().for_each(|rule| rule.is_comment = false);
        conditions.iter_mut().for_each(|c| c.is_comment = false);
    }
    let mut skip_prefixes = options.skips.to_vec();
    skip_prefixes.sort_by_key(|(prefix, _)| std::cmp::Reverse(prefix.len()));
    let scanner = Scanner {
        file_name: options.file_name.to_owned(),
        conditions,
        rules,
        dfa,
        program,
        byte_tokens: (0..256).map(|code| token_for(&codes, code)).collect(),
        codes,
        comment_tokens: grammar
            .terminals()
            .filter(|&id| mentions_comment(grammar.symbol(id).name.as_bytes()))
            .map(|id| Kind(id.0 as u16))
            .collect(),
        skip_prefixes,
    };
    Ok((scanner, warnings))
}

fn program(
    text: &[u8],
    spec: &Spec,
    grammar: &Grammar,
    options: &ScannerOptions,
) -> Result<(Program, Vec<Diagnostic>), Vec<Diagnostic>> {
    let fragments = |spans: &[Range<usize>]| {
        let fragment = |span: &Range<usize>| Fragment {
            text: &text[span.clone()],
            offset: span.start,
        };
        spans.iter().map(fragment).collect()
    };
    let conditions: Vec<String> = spec.conditions.iter().map(|c| c.name.clone()).collect();
    Program::build(&ProgramSource {
        declarations: fragments(&spec.declarations),
        entry: fragments(&spec.entry),
        actions: fragments(&spec.actions),
        conditions: &conditions,
        prefix: spec.options.prefix.as_deref().unwrap_or("yy"),
        grammar,
        hint_code: options.code,
        parser_actions: options.parser_actions,
        parser_names: options.parser_names,
        settings: options.settings,
    })
}

/// `text_length` and `is_blank` are settled later, with the DFA.
fn rules(file: FileId, text: &[u8], spec: &Spec, program: &Program) -> Vec<Rule> {
    let line_ends: Vec<usize> = memchr::memchr_iter(b'\n', text).collect();
    let action_is_comment: Vec<bool> = (spec.actions.iter())
        .map(|action| mentions_comment(&text[action.clone()]))
        .collect();
    let uses_reject = memchr::memmem::find(text, b"REJECT").is_some();
    let written = spec.rules.iter().map(|rule| {
        let pattern = rule.pattern.as_ref();
        let effect = program.effect(rule.action);
        Rule {
            pattern: String::from_utf8_lossy(&text[rule.span.clone()]).into_owned(),
            span: file.span(rule.span.clone()),
            line: line_ends.partition_point(|&end| end < rule.span.start) + 1,
            action: rule.action,
            effect,
            text_length: TextLength::All,
            is_at_end: pattern.is_none(),
            may_reject: effect.map_or(uses_reject, |effect| effect.outcome == Outcome::Reject),
            is_comment: action_is_comment[rule.action]
                || pattern.is_some_and(|pattern| pattern.mentions_comment),
            is_blank: true,
            is_unbounded: pattern.is_some_and(|p| p.head.properties().maximum_len().is_none()),
        }
    });
    written.chain([default_rule(file, spec)]).collect()
}

fn default_rule(file: FileId, spec: &Spec) -> Rule {
    let outcome = if spec.options.no_default {
        Outcome::Return(NO_TOKEN)
    } else {
        Outcome::Continue
    };
    Rule {
        pattern: "(default rule)".to_owned(),
        span: file.span(0..0),
        line: 0,
        action: spec.actions.len(),
        effect: Some(Effect {
            begin: None,
            outcome,
        }),
        text_length: TextLength::All,
        is_at_end: false,
        may_reject: false,
        is_comment: false,
        is_blank: true,
        is_unbounded: false,
    }
}

/// Pattern `n` is rule `n`'s. After the rules come the heads of variable trailing contexts,
/// each with a start set of its own after the two of each condition.
fn graph(spec: &Spec, rules: &mut [Rule]) -> Result<Graph, Diagnostic> {
    let mut start_sets = start_sets(spec);
    let mut patterns = Vec::new();
    let mut heads = Vec::new();
    for (number, rule) in spec.rules.iter().enumerate() {
        let Some(Pattern { head, trailing, .. }) = &rule.pattern else {
            patterns.push(Hir::fail());
            continue;
        };
        let Some(trailing) = trailing else {
            patterns.push(head.clone());
            continue;
        };
        patterns.push(Hir::concat(vec![head.clone(), trailing.clone()]));
        rules[number].text_length = match (fixed_length(head), fixed_length(trailing)) {
            (Some(length), _) => TextLength::Fixed(length),
            (_, Some(length)) => TextLength::AllBut(length),
            _ => {
                start_sets.push(vec![(rules.len() + heads.len()) as u32]);
                heads.push(head.clone());
                let start_set = start_sets.len() - 1;
                TextLength::Longest { start_set }
            }
        };
    }
    patterns.push(Hir::dot(Dot::AnyByte));
    patterns.append(&mut heads);
    Graph::build(&patterns, &start_sets).map_err(|too_large| {
        let message = format!(
            "the scanner's automaton needs more than {}",
            too_large.limit
        );
        let error = Diagnostic::error(message);
        match spec.rules.get(too_large.pattern) {
            Some(rule) => error.label(rule.span.clone(), "this rule may be the cause"),
            None => error,
        }
    })
}

/// For each condition, the rules that are active within a line, then those at its start.
fn start_sets(spec: &Spec) -> Vec<Vec<u32>> {
    let inclusive: Vec<u32> = (0..)
        .zip(&spec.conditions)
        .filter_map(|(number, condition)| (!condition.is_exclusive).then_some(number))
        .collect();
    let default_rule = spec.rules.len() as u32;
    let mut sets = vec![vec![default_rule]; 2 * spec.conditions.len()];
    for (number, rule) in (0..).zip(&spec.rules) {
        let Some(pattern) = &rule.pattern else {
            continue;
        };
        let conditions = if rule.conditions.is_empty() {
            &inclusive
        } else {
            &rule.conditions
        };
        for &condition in conditions {
            sets[2 * condition as usize + 1].push(number);
            if !pattern.at_line_start {
                sets[2 * condition as usize].push(number);
            }
        }
    }
    sets
}

fn fixed_length(pattern: &Hir) -> Option<usize> {
    let lengths = pattern.properties();
    lengths
        .maximum_len()
        .filter(|&max| Some(max) == lengths.minimum_len())
}

/// An `<<EOF>>` rule that names no condition serves all that have none of their own.
fn conditions(spec: &Spec) -> Vec<Condition> {
    let (mut general, mut own) = (None, vec![None; spec.conditions.len()]);
    let end_rules = (0..)
        .zip(&spec.rules)
        .filter(|(_, rule)| rule.pattern.is_none());
    for (number, rule) in end_rules {
        if rule.conditions.is_empty() {
            general.get_or_insert(number);
        }
        for &condition in &rule.conditions {
            own[condition as usize].get_or_insert(number);
        }
    }
    (spec.conditions.iter().zip(own))
        .map(|(condition, own)| Condition {
            name: condition.name.clone(),
            end_rule: own.or(general),
            is_comment: mentions_comment(condition.name.as_bytes()),
        })
        .collect()
}

/// The lexeme that a match makes, if that is all that it does.
fn plain_kind(rule: &Rule, is_blank: bool, codes: &TokenCodes) -> Option<Kind> {
    let effect = rule.effect?;
    if effect.begin.is_some() || rule.text_length != TextLength::All {
        return None;
    }
    match effect.outcome {
        Outcome::Continue if is_blank => Some(Kind::SPACE),
        Outcome::Return(code) => Some(token_for(codes, code)).filter(|&k| k != UNDEFINED),
        Outcome::ReturnFirstByte => Some(FIRST_BYTE),
        _ => None,
    }
}
