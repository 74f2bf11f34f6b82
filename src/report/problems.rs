//! What is useless in a grammar or a scanner, and where the two do not fit each other.

use std::collections::BTreeMap;

use yaxx_lex::Scanner;
use yaxx_text::diagnostic::{Diagnostic, Severity};
use yaxx_text::files::{FileId, Files};
use yaxx_yacc::automaton::Automaton;
use yaxx_yacc::grammar::{Grammar, SymbolId};

use super::notation::{byte_class, listed};
use crate::hints::ResolvedHints;

/// A dead rule is shown with this many of the rules that hide it.
const MAX_HIDERS: usize = 4;
/// Each search for the place of an unknown token reads the whole scanner.
const MAX_SEARCHES: usize = 1_000;

pub(super) struct Problem {
    /// Its name in JSON.
    pub kind: &'static str,
    pub diagnostic: Diagnostic,
}

impl Problem {
    pub fn of_reader(diagnostic: Diagnostic) -> Self {
        Self {
            kind: "reader",
            diagnostic,
        }
    }

    pub fn unread_scanner(mut error: Diagnostic) -> Self {
        error.severity = Severity::Warning;
        Self {
            kind: "unread-scanner",
            diagnostic: error.note("so the scanner is left out of this report"),
        }
    }
}

pub(super) fn of_grammar(grammar: &Grammar, automaton: &Automaton, files: &Files) -> Vec<Problem> {
    let symbols = grammar.useless_symbols.iter().map(|symbol| {
        Diagnostic::warning(format!("the non-terminal {} is useless", symbol.text))
            .at(symbol.span)
            .note("the start symbol does not lead to it, or it never ends in tokens alone")
    });
    let rules = grammar.useless_rules.iter().map(|rule| {
        Diagnostic::warning(format!("the rule `{}` is useless", rule.text)).at(rule.span)
    });
    let mut problems = located("useless-symbol", symbols, files);
    problems.extend(located("useless-rule", rules, files));
    let unreduced = unreduced_rules(grammar, automaton);
    problems.extend(located("never-reduced", unreduced, files));
    problems
}

/// `file` is the Flex file, if there is one.
pub(super) fn of_scanner(
    grammar: &Grammar,
    scanner: &Scanner,
    hints: &ResolvedHints,
    files: &Files,
    file: Option<FileId>,
) -> Vec<Problem> {
    let unreturned = unreturned_tokens(grammar, scanner, hints);
    let mut problems = located("never-returned", unreturned, files);
    let Some(file) = file else {
        return problems;
    };
    problems.extend(located("dead-rule", dead_rules(scanner), files));
    let unknown = unknown_tokens(grammar, scanner, files, file);
    problems.extend(located("unknown-token", unknown, files));
    problems.extend(located(
        "default-rule",
        unmatched_input(scanner, &files[file].name),
        files,
    ));
    problems
}

/// The declared tokens that no rule has, nor names in `%prec`.
pub(super) fn unused_tokens(grammar: &Grammar) -> Vec<SymbolId> {
    let mut is_used = symbols_in_rules(grammar);
    for token in grammar
        .rules
        .iter()
        .filter_map(|rule| rule.precedence_token)
    {
        is_used[token.index()] = true;
    }
    let tokens = own_tokens(grammar);
    tokens.filter(|token| !is_used[token.index()]).collect()
}

fn located(
    kind: &'static str,
    found: impl IntoIterator<Item = Diagnostic>,
    files: &Files,
) -> Vec<Problem> {
    let found = files.locate(found.into_iter().collect()).into_iter();
    found
        .map(|diagnostic| Problem { kind, diagnostic })
        .collect()
}

/// Without those that every grammar has.
fn own_tokens(grammar: &Grammar) -> impl Iterator<Item = SymbolId> {
    (grammar.terminals()).filter(|&token| token > SymbolId::UNDEFINED)
}

fn symbols_in_rules(grammar: &Grammar) -> Vec<bool> {
    let mut is_used = vec![false; grammar.symbols.len()];
    for symbol in grammar.rules.iter().flat_map(|rule| &rule.rhs) {
        is_used[symbol.index()] = true;
    }
    is_used
}

fn unreduced_rules(grammar: &Grammar, automaton: &Automaton) -> Vec<Diagnostic> {
    let mut is_reduced = vec![false; grammar.rules.len()];
    for state in &automaton.states {
        for reduction in &state.reductions {
            let wins = |token| {
                let found = (state.conflicts).binary_search_by_key(&token, |found| found.token);
                let conflict = found.ok().map(|index| &state.conflicts[index]);
                grammar.is_glr
                    || conflict.is_none_or(|one| !one.has_shift && one.rules[0] == reduction.rule)
            };
            is_reduced[reduction.rule.index()] |=
                (reduction.lookaheads.as_ref()).is_none_or(|tokens| tokens.iter().any(wins));
        }
    }
    let rules = grammar.rules.iter().zip(is_reduced);
    let unreduced = rules.filter(|(rule, is_reduced)| !is_reduced && rule.lhs != grammar.accept());
    unreduced
        .map(|(rule, _)| {
            let text = grammar.rule_text(rule);
            Diagnostic::warning(format!("the rule `{text}` is never reduced"))
                .at(rule.span)
                .note("conflicts or precedence always choose another action")
        })
        .collect()
}

fn dead_rules(scanner: &Scanner) -> Vec<Diagnostic> {
    let rule = |number: u32| &scanner.rules()[number as usize];
    let mut warnings = Vec::new();
    for dead in scanner.dead_rules() {
        let own = rule(dead.rule);
        let message = format!("the scanner rule `{}` can never match", own.pattern);
        let mut warning = Diagnostic::warning(message).at(own.span);
        for &earlier in dead.hidden_by.iter().take(MAX_HIDERS) {
            warning = warning.label(rule(earlier).span, "hidden by this rule");
        }
        warnings.push(warning.note(if dead.hidden_by.is_empty() {
            "its pattern matches no text"
        } else {
            "of matches of the same length the earliest rule wins, so put the special case first"
        }));
    }
    warnings
}

/// None if the scanner computes a token in a way that cannot be followed.
fn unreturned_tokens(
    grammar: &Grammar,
    scanner: &Scanner,
    hints: &ResolvedHints,
) -> Vec<Diagnostic> {
    let returned = scanner.returned_codes();
    if !returned.is_complete {
        return Vec::new();
    }
    let mut is_missing = symbols_in_rules(grammar);
    let bytes = (0..=i64::from(u8::MAX)).filter(|_| returned.any_byte);
    let codes = returned.codes.iter().copied().chain(bytes);
    let tokens = codes.map(|code| grammar.terminal_for_code(code));
    for token in tokens.chain(hints.produced_tokens()) {
        is_missing[token.index()] = false;
    }
    own_tokens(grammar)
        .filter(|token| is_missing[token.index()])
        .map(|token| {
            let token = grammar.symbol(token);
            Diagnostic::warning(format!("the scanner never returns {}", token.name)).at(token.span)
        })
        .collect()
}

fn unknown_tokens(
    grammar: &Grammar,
    scanner: &Scanner,
    files: &Files,
    file: FileId,
) -> Vec<Diagnostic> {
    let warning = |name: &str| {
        let message = format!("the scanner returns {name}, which is no token of the grammar");
        Diagnostic::warning(message)
    };
    let returned = scanner.returned_codes();
    let names = returned.unknown_names.iter();
    let mut warnings: Vec<_> = names
        .map(|(name, span)| warning(name).at(file.span(span.clone())))
        .collect();
    let undefined = grammar.symbol(SymbolId::UNDEFINED).code;
    for &code in &returned.codes {
        if grammar.terminal_for_code(code) != SymbolId::UNDEFINED || Some(code) == undefined {
            continue;
        }
        let literal = match u8::try_from(code) {
            Ok(b'"') => "'\"'".to_owned(),
            Ok(byte) if byte.is_ascii_graphic() || byte.is_ascii_whitespace() => {
                format!("'{}'", byte.escape_ascii())
            }
            _ => code.to_string(),
        };
        // Numbers keep no place, so look for the usual way to return one.
        let statement = format!("return {literal};");
        let search = || memchr::memmem::find(&files[file].bytes, statement.as_bytes());
        warnings.push(match (warnings.len() < MAX_SEARCHES).then(search) {
            Some(Some(start)) => warning(&literal).at(file.span(start..start + statement.len())),
            _ => warning(&literal),
        });
    }
    warnings
}

/// One warning for all start conditions that leave the same bytes unmatched.
fn unmatched_input(scanner: &Scanner, file: &str) -> Vec<Diagnostic> {
    let mut conditions: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (condition, ranges) in (0..).zip(scanner.unmatched_bytes()) {
        if !ranges.is_empty() {
            let name = format!("<{}>", scanner.condition_name(condition));
            conditions
                .entry(byte_class(&ranges))
                .or_default()
                .push(name);
        }
    }
    let warning = |(class, names): (String, Vec<String>)| {
        let names = listed(names);
        Diagnostic::warning(format!(
            "{file}: in {names}, {class} can fall to the default rule"
        ))
        .note("no rule matches such a byte by itself; a last rule `.|\\n` would")
    };
    conditions.into_iter().map(warning).collect()
}
