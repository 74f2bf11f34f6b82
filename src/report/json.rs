//! The report as data; `docs/report.md` describes each key.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};
use yaxx_text::diagnostic::{Diagnostic, Label};
use yaxx_yacc::automaton::{Items, State};
use yaxx_yacc::grammar::{Grammar, RuleId, SymbolId};

use super::analysis::Report;
use super::capped::Capped;
use super::conflicts::{self, Derivation, Explanation};
use super::problems::{self, Problem};
use super::states::{self, Entry, TableEntry};

impl Report<'_> {
    pub fn write_json(&self, with_states: bool, out: &mut impl Write) -> io::Result<()> {
        let subject = self.subject;
        let out = &mut Capped::new(out);
        let (grammar, counts) = (&subject.grammar, subject.automaton.counts());
        let unexpected = subject.conflict_warning().map(|diagnostic| Problem {
            kind: "unexpected-conflicts",
            diagnostic,
        });
        let conflicts = self.conflicts.iter().zip(self.conflict_places());
        let conflicts = conflicts.map(|(found, at)| conflict(grammar, found, &at.labels[0]));
        let problems = unexpected.iter().chain(&subject.problems).map(problem);
        let mut report = json!({
            "counts": {
                "rules": counts.rules,
                "states": counts.states,
                "shift_reduce": counts.shift_reduce,
                "reduce_reduce": counts.reduce_reduce,
            },
            "conflicts_omitted": self.omitted_conflicts(),
            "grammar": subject.files[subject.grammar_file].name,
            "scanner": subject.scanner.as_ref().and_then(|&(file, _)| Some(&subject.files[file?].name)),
            "unused_tokens": names(grammar, &problems::unused_tokens(grammar)),
        });
        report["conflicts"] = conflicts.collect();
        report["problems"] = problems.collect();
        if !with_states {
            return writeln!(out, "{report}");
        }
        report["rules"] = grammar.rule_ids().map(|id| rule(grammar, id)).collect();
        // State by state: those of a large grammar would take gigabytes as one value.
        let head = report.to_string();
        write!(out, "{},\"states\":[", &head[..head.len() - 1])?;
        let all = Items::new(grammar);
        for (number, content) in subject.automaton.states.iter().enumerate() {
            out.write_all(if number == 0 { b"" } else { b"," })?;
            serde_json::to_writer(&mut *out, &state(&all, number, content))?;
        }
        writeln!(out, "]}}")
    }

    fn conflict_places(&self) -> Vec<Diagnostic> {
        let span = |found: &Explanation| self.subject.grammar.rule(found.clash.loser).span;
        let marks = (self.conflicts.iter()).map(|found| Diagnostic::warning("").at(span(found)));
        self.subject.files.locate(marks.collect())
    }
}

fn conflict(grammar: &Grammar, explanation: &Explanation, at: &Label) -> Value {
    let clash = explanation.clash;
    let derivation = |derivation: &Derivation| {
        json!({
            "item": derivation.item.text(grammar),
            "sentence": derivation.sentence(grammar),
            "tree": derivation.bracketed(grammar),
        })
    };
    let example = explanation.example.as_ref().map(|example| {
        json!({
            "ambiguous": example.is_ambiguous,
            "context": names(grammar, &example.context),
            "derivations": example.derivations.each_ref().map(derivation),
        })
    });
    let rules = clash.winner.into_iter().chain([clash.loser]);
    json!({
        "kind": clash.kind(),
        "state": clash.state.0,
        "token": grammar.symbol(clash.token).name,
        "rules": rules.map(|id| rule(grammar, id)).collect::<Value>(),
        "resolution": match clash.winner {
            _ if grammar.is_glr => "both",
            None => "shift",
            Some(_) => "first-rule",
        },
        "place": place(at),
        "cause": explanation.cause.name(),
        "advice": conflicts::advice(grammar, explanation),
        "example": example,
    })
}

fn problem(Problem { kind, diagnostic }: &Problem) -> Value {
    json!({
        "kind": kind,
        "message": diagnostic.message,
        "places": diagnostic.labels.iter().filter_map(place).collect::<Value>(),
        "notes": diagnostic.notes,
    })
}

fn place(label: &Label) -> Option<Value> {
    let place = label.place.as_ref()?;
    Some(json!({
        "file": place.file,
        "line": place.position.line,
        "column": place.position.column,
    }))
}

fn rule(grammar: &Grammar, id: RuleId) -> Value {
    let rule = grammar.rule(id);
    json!({
        "number": id.0,
        "lhs": grammar.symbol(rule.lhs).name,
        "rhs": names(grammar, &rule.rhs),
    })
}

/// Unlike the rest, states come in such numbers that building a [`Value`] for each is too slow.
#[derive(Serialize)]
struct StateData<'a> {
    number: usize,
    items: Vec<ItemData<'a>>,
    actions: Vec<ActionData<'a>>,
    resolutions: Vec<ResolutionData<'a>>,
}

#[derive(Serialize)]
struct ItemData<'a> {
    rule: u32,
    dot: u32,
    lookaheads: Option<Vec<&'a str>>,
}

#[derive(Serialize)]
struct ActionData<'a> {
    symbol: &'a str,
    action: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<u32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    overruled: bool,
}

#[derive(Serialize)]
struct ResolutionData<'a> {
    token: &'a str,
    rule: u32,
    action: &'static str,
    reason: String,
}

fn state<'a>(all: &Items<'a>, number: usize, state: &State) -> StateData<'a> {
    let grammar = all.grammar;
    let items = states::items(all, state).into_iter().map(|item| ItemData {
        rule: item.rule.0,
        dot: item.dot,
        lookaheads: states::lookaheads(grammar, state, item).map(|tokens| names(grammar, &tokens)),
    });
    let entries = states::entries(grammar, state);
    let resolutions = state.resolutions.iter().map(|&settled| ResolutionData {
        token: &grammar.symbol(settled.token).name,
        rule: settled.rule.0,
        action: states::verdict_name(settled.verdict),
        reason: states::reason(grammar, settled),
    });
    StateData {
        number,
        items: items.collect(),
        actions: entries.iter().map(|entry| action(grammar, entry)).collect(),
        resolutions: resolutions.collect(),
    }
}

fn action<'a>(grammar: &'a Grammar, entry: &Entry) -> ActionData<'a> {
    let (action, state, rule) = match entry.step {
        TableEntry::Shift(state) => ("shift", Some(state), None),
        TableEntry::Goto(state) => ("goto", Some(state), None),
        TableEntry::Reduce(rule) => ("reduce", None, Some(rule.0)),
        TableEntry::Accept => ("accept", None, None),
        TableEntry::Error => ("error", None, None),
    };
    ActionData {
        symbol: entry.symbol_name(grammar),
        action,
        state,
        rule,
        overruled: entry.is_overruled,
    }
}

fn names<'a>(grammar: &'a Grammar, symbols: &[SymbolId]) -> Vec<&'a str> {
    let name = |&symbol: &SymbolId| grammar.symbol(symbol).name.as_str();
    symbols.iter().map(name).collect()
}
