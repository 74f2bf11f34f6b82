//! Compares the conflicts with `%expect` and `%expect-rr`.

use yaxx_text::diagnostic::Diagnostic;

use super::{Automaton, Conflict};
use crate::grammar::{ExpectedConflicts, Grammar};

/// The order of the pairs in this file.
const KINDS: [&str; 2] = ["shift/reduce", "reduce/reduce"];

impl Automaton {
    /// One line about the conflicts, unless they are just those that the grammar expects.
    pub fn conflict_warning(&self, grammar: &Grammar) -> Option<Diagnostic> {
        // Without a figure for the whole grammar, that of a rule covers the rule's conflicts.
        let mut found = [0, 0];
        for conflict in self.conflicts() {
            for (kind, count) in tally(conflict).into_iter().enumerate() {
                let expects = |expected| by_kind(expected)[kind].is_some();
                let mut rules = conflict.rules.iter().map(|&rule| grammar.rule(rule));
                if expects(grammar.expected) || !rules.any(|rule| expects(rule.expected)) {
                    found[kind] += count;
                }
            }
        }
        let overall = mismatch(found, grammar.expected);
        let message = match overall {
            Some(mismatch) => format!("the grammar has {mismatch}"),
            None => self.rule_mismatch(grammar)?,
        };
        Some(Diagnostic::warning(message))
    }

    /// The first rule whose own expectation is wrong.
    fn rule_mismatch(&self, grammar: &Grammar) -> Option<String> {
        let mut found = vec![[0, 0]; grammar.rules.len()];
        for conflict in self.conflicts() {
            for rule in &conflict.rules {
                for (kind, count) in tally(conflict).into_iter().enumerate() {
                    found[rule.index()][kind] += count;
                }
            }
        }
        let rules = grammar.rules.iter().zip(found);
        rules
            .filter(|(rule, _)| rule.expected != ExpectedConflicts::default())
            .find_map(|(rule, found)| {
                let mismatch = mismatch(found, rule.expected)?;
                Some(format!(
                    "the rule `{}` has {mismatch}",
                    grammar.rule_text(rule)
                ))
            })
    }
}

/// How many conflicts of each kind this one counts as.
fn tally(conflict: &Conflict) -> [usize; 2] {
    [usize::from(conflict.has_shift), conflict.rules.len() - 1]
}

fn by_kind(expected: ExpectedConflicts) -> [Option<usize>; 2] {
    [expected.shift_reduce, expected.reduce_reduce]
}

fn mismatch(found: [usize; 2], expected: ExpectedConflicts) -> Option<String> {
    let mut parts = Vec::new();
    for ((kind, expected), found) in KINDS.into_iter().zip(by_kind(expected)).zip(found) {
        if found != expected.unwrap_or(0) {
            let plural = if found == 1 { "" } else { "s" };
            let suffix = expected.map_or(String::new(), |count| format!(" ({count} expected)"));
            parts.push(format!("{found} {kind} conflict{plural}{suffix}"));
        }
    }
    (!parts.is_empty()).then(|| parts.join(" and "))
}
