//! Compares the conflicts with `%expect` and `%expect-rr`.

use super::Automaton;
use crate::diagnostic::Diagnostic;
use crate::grammar::{ExpectedConflicts, Grammar};

impl Automaton {
    /// One line about the conflicts, unless they are just those that the grammar expects.
    pub fn conflict_warning(&self, grammar: &Grammar) -> Option<Diagnostic> {
        let counts = self.counts();
        let overall = mismatch(
            [counts.shift_reduce, counts.reduce_reduce],
            grammar.expected,
        );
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
                found[rule.index()][0] += usize::from(conflict.has_shift);
                found[rule.index()][1] += conflict.rules.len() - 1;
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

/// `found` counts shift/reduce, then reduce/reduce conflicts.
fn mismatch(found: [usize; 2], expected: ExpectedConflicts) -> Option<String> {
    let kinds = [
        ("shift/reduce", expected.shift_reduce),
        ("reduce/reduce", expected.reduce_reduce),
    ];
    let mut parts = Vec::new();
    for ((kind, expected), found) in kinds.into_iter().zip(found) {
        if found != expected.unwrap_or(0) {
            let plural = if found == 1 { "" } else { "s" };
            let aside = expected.map_or(String::new(), |count| format!(" ({count} expected)"));
            parts.push(format!("{found} {kind} conflict{plural}{aside}"));
        }
    }
    (!parts.is_empty()).then(|| parts.join(" and "))
}
