//! From what a `.l` file says to a scanner that can run.

use regex_syntax::hir::{Class, Dot, Hir, HirKind};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::FileId;
use yaxx_text::source::Kind;
use yaxx_yacc::grammar::{Grammar, TokenCodes};

use super::code::calls::case;
use super::code::{Code, Outcome, used_symbols};
use super::dfa::{Dfa, Graph};
use super::spec::{Pattern, Spec, mentions_comment};
use super::{
    BY_TEXT, Condition, FIRST_BYTE, Includes, Rule, Scanner, ScannerOptions, ScannerSource, Text,
    TextLength, UNDEFINED, token_for,
};

/// A number that no terminal has.
pub(super) const NO_TOKEN: i32 = i32::MAX;

pub(super) fn code(
    source: &ScannerSource,
    spec: &Spec,
    options: &ScannerOptions,
    includes: &mut dyn Includes,
) -> Result<Code, Vec<Diagnostic>> {
    let spec = source.flex_file.map(|_| spec);
    let error = match Code::build(source, spec, options, includes)? {
        Some(code) if code.reads_input || spec.is_some() => return Ok(code),
        Some(_) => Diagnostic::error(
            "the program's `yylex` does not read its input from a standard stream",
        ),
        None if spec.is_some() => {
            return Err(Diagnostic::error(
                "cannot read the function that Flex would make of the scanner's code",
            )
            .into());
        }
        None => Diagnostic::error("the program has no `yylex` that can be run"),
    };
    Err(with_other_ways(error).into())
}

/// For a hand-written scanner that cannot be run as it is.
pub(super) fn with_other_ways(error: Diagnostic) -> Diagnostic {
    error
        .note("if it reads through a character pointer, name that with the hint input = \"NAME\"; the hint `sources` adds C files")
        .note("the skeleton works with any scanner, compiled: see `yaxx skeleton --help`")
}

pub(super) fn scanner(
    text: Text,
    spec: &Spec,
    code: Code,
    grammar: &Grammar,
    options: &ScannerOptions,
) -> Result<Scanner, Vec<Diagnostic>> {
    let mut rules = rules(text.file, text.bytes, spec, &code);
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
        plain_kind(winner, is_blank[state], &code, &codes)
    });

    let mut conditions = conditions(spec);
    if options.skips.iter().any(|skip| skip.1 == Kind::COMMENT) {
        rules.iter_mut().for_each(|rule| rule.is_comment = false);
        conditions.iter_mut().for_each(|c| c.is_comment = false);
    }
    let mut skip_prefixes = options.skips.to_vec();
    skip_prefixes.extend(
        code.comment_openers
            .iter()
            .map(|it| (it.clone(), Kind::COMMENT)),
    );
    skip_prefixes.sort_by_key(|(prefix, _)| std::cmp::Reverse(prefix.len()));
    let is_used = used_symbols(grammar);
    let unused = grammar.terminals().filter(|it| !is_used[it.index()]);
    Ok(Scanner {
        file_name: options.file_name.to_owned(),
        ignores_case: spec.options.ignore_case,
        conditions,
        rules,
        dfa,
        code,
        unused_tokens: unused.map(|id| Kind(id.0 as u16)).collect(),
        byte_tokens: (0..256).map(|code| token_for(&codes, code)).collect(),
        codes,
        token_names: grammar
            .terminals()
            .map(|id| grammar.symbol(id).name.to_string())
            .collect(),
        comment_tokens: grammar
            .terminals()
            .filter(|&id| mentions_comment(grammar.symbol(id).name.as_bytes()))
            .map(|id| Kind(id.0 as u16))
            .collect(),
        skip_prefixes,
        spare_tables: Default::default(),
    })
}

/// `text_length` and `is_blank` are settled later, with the DFA.
fn rules(file: FileId, text: &[u8], spec: &Spec, code: &Code) -> Vec<Rule> {
    let line_ends: Vec<usize> = memchr::memchr_iter(b'\n', text).collect();
    let action_is_comment: Vec<bool> = (spec.actions.iter())
        .map(|action| mentions_comment(&text[action.clone()]))
        .collect();
    let uses_reject = memchr::memmem::find(text, b"REJECT").is_some();
    let written = spec.rules.iter().map(|rule| {
        let pattern = rule.pattern.as_ref();
        let case = case(rule.action, pattern.is_none());
        let effect = code.effects[case];
        Rule {
            pattern: String::from_utf8_lossy(&text[rule.span.clone()]).into_owned(),
            span: file.span(rule.span.clone()),
            line: line_ends.partition_point(|&end| end < rule.span.start) + 1,
            case,
            effect,
            text_length: TextLength::All,
            is_at_end: pattern.is_none(),
            uses_text: code
                .text_users
                .binary_search(&self::case(rule.action, true))
                .is_ok(),
            may_reject: effect.map_or(uses_reject, |effect| effect.outcome == Outcome::Reject),
            is_comment: action_is_comment[rule.action]
                || pattern.is_some_and(|pattern| pattern.mentions_comment),
            is_blank: true,
            is_catch_all: pattern.is_some_and(takes_any_byte)
                && (rule.conditions.is_empty() || rule.conditions.contains(&0)),
        }
    });
    written.chain([default_rule(file, spec, code)]).collect()
}

/// As `.` and `.|\n` do.
fn takes_any_byte(pattern: &Pattern) -> bool {
    fn count(hir: &Hir) -> usize {
        match hir.kind() {
            HirKind::Class(Class::Bytes(class)) => class.iter().map(|it| it.len()).sum(),
            HirKind::Alternation(parts) => parts.iter().map(count).sum(),
            _ => 0,
        }
    }
    fixed_length(&pattern.head) == Some(1)
        && pattern.trailing.is_none()
        && count(&pattern.head) > 128
}

fn default_rule(file: FileId, spec: &Spec, code: &Code) -> Rule {
    let case = case(spec.actions.len(), false);
    Rule {
        pattern: "(default rule)".to_owned(),
        span: file.span(0..0),
        line: 0,
        case,
        effect: code.effects[case],
        is_catch_all: false,
        text_length: TextLength::All,
        is_at_end: false,
        uses_text: false,
        may_reject: false,
        is_comment: false,
        is_blank: true,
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
fn plain_kind(rule: &Rule, is_blank: bool, code: &Code, codes: &TokenCodes) -> Option<Kind> {
    if rule.text_length != TextLength::All {
        return None;
    }
    if code.goes_by_text[rule.case].is_some_and(|it| is_blank || it != Outcome::Continue) {
        return Some(BY_TEXT);
    }
    let effect = rule.effect.filter(|it| it.begin.is_none())?;
    match effect.outcome {
        Outcome::Continue if is_blank => Some(Kind::SPACE),
        Outcome::Return(code) => Some(token_for(codes, code)).filter(|&k| k != UNDEFINED),
        Outcome::ReturnFirstByte => Some(FIRST_BYTE),
        _ => None,
    }
}
