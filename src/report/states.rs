//! Each state's items, lookaheads and actions.

use std::io::{self, Write};

use yaxx_text::diagnostic::printable;
use yaxx_yacc::automaton::{Item, Items, Resolution, State, Verdict};
use yaxx_yacc::grammar::{Associativity, Grammar, RuleId, SymbolId};

use super::analysis::Subject;
use super::capped::Capped;
use super::listing::write_cell;
use super::notation::names;

/// Stands for any token without an entry of its own.
pub(super) const DEFAULT: &str = "$default";

/// One thing that a state says about a symbol.
pub(super) struct Entry {
    /// `None` for any token without an entry of its own.
    pub symbol: Option<SymbolId>,
    pub step: TableEntry,
    /// Whether it lost a conflict.
    pub is_overruled: bool,
}

#[derive(Clone, Copy)]
pub(super) enum TableEntry {
    Shift(u32),
    Goto(u32),
    Reduce(RuleId),
    Accept,
    Error,
}

/// By symbol, and for one symbol the winner first; then the default.
pub(super) fn entries(grammar: &Grammar, state: &State) -> Vec<Entry> {
    let reduce = |rule| {
        if grammar.rule(rule).lhs == grammar.accept() {
            TableEntry::Accept
        } else {
            TableEntry::Reduce(rule)
        }
    };
    let errors = state
        .forbidden_tokens()
        .map(|token| (token, TableEntry::Error));
    let shifts =
        (state.shifts(grammar).iter()).map(|to| (to.symbol, TableEntry::Shift(to.target.0)));
    let gotos = (state.gotos(grammar).iter()).map(|to| (to.symbol, TableEntry::Goto(to.target.0)));
    let reductions = (state.lookaheads())
        .flat_map(|(rule, tokens)| tokens.iter().map(move |token| (token, reduce(rule))));
    let mut steps: Vec<_> = errors
        .chain(shifts)
        .chain(gotos)
        .chain(reductions)
        .collect();
    steps.sort_by_key(|step| step.0);
    let mut previous = None;
    let entries = steps.into_iter().map(|(symbol, step)| Entry {
        symbol: Some(symbol),
        step,
        is_overruled: previous.replace(symbol) == Some(symbol),
    });
    let default = state.default_reduction(grammar).map(|rule| Entry {
        symbol: None,
        step: reduce(rule),
        is_overruled: false,
    });
    entries.chain(default).collect()
}

impl Entry {
    pub fn symbol_name<'a>(&self, grammar: &'a Grammar) -> &'a str {
        (self.symbol).map_or(DEFAULT, |symbol| &grammar.symbol(symbol).name)
    }
}

/// The kernel, then the items that follow from it.
pub(super) fn items(all: &Items, state: &State) -> Vec<Item> {
    let mut closure = Vec::new();
    all.close(&state.kernel, &mut closure);
    closure.sort_by_key(|item| state.kernel.binary_search(item).is_err());
    closure
}

/// The tokens on which a finished item is reduced, if that depends on the token.
pub(super) fn lookaheads(grammar: &Grammar, state: &State, item: Item) -> Option<Vec<SymbolId>> {
    if !item.rest(grammar).is_empty() {
        return None;
    }
    let found = (state.reductions).binary_search_by_key(&item.rule, |reduction| reduction.rule);
    let tokens = state.reductions[found.ok()?].lookaheads.as_ref()?;
    Some(tokens.iter().collect())
}

/// The item, and after it any lookaheads in brackets.
pub(super) fn item_text(grammar: &Grammar, state: &State, item: Item) -> String {
    match lookaheads(grammar, state, item) {
        Some(tokens) => format!("{}  [{}]", item.text(grammar), names(grammar, &tokens)),
        None => item.text(grammar),
    }
}

pub(super) fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Shift => "shift",
        Verdict::Reduce => "reduce",
        Verdict::Error => "error",
    }
}

/// The declaration that settled a choice.
pub(super) fn reason(grammar: &Grammar, settled: Resolution) -> String {
    let token = grammar.symbol(settled.token);
    let ruling = grammar.rule(settled.rule).precedence_token;
    let ruling = grammar.symbol(ruling.unwrap_or(settled.token));
    match (ruling.precedence, token.precedence) {
        (Some(one), Some(other)) if one.level == other.level => match other.associativity {
            Associativity::Left => format!("%left {}", token.name),
            Associativity::Right => format!("%right {}", token.name),
            _ => format!("%nonassoc {}", token.name),
        },
        _ if settled.verdict == Verdict::Shift => {
            format!("{} binds tighter than {}", token.name, ruling.name)
        }
        _ => format!("{} binds tighter than {}", ruling.name, token.name),
    }
}

impl Subject {
    pub fn write_states(&self, out: &mut impl Write) -> io::Result<()> {
        let grammar = &self.grammar;
        let out = &mut Capped::new(out);
        self.write_rules(out)?;
        let all = Items::new(grammar);
        // Actions are most of the lines, so their names are made printable only once.
        let names: Vec<_> = (grammar.symbols.iter())
            .map(|symbol| printable(&symbol.name))
            .collect();
        for (number, state) in self.automaton.states.iter().enumerate() {
            writeln!(out, "\nState {number}\n")?;
            for item in items(&all, state) {
                let text = printable(&item_text(grammar, state, item));
                writeln!(out, "{:5} {text}", item.rule.0)?;
            }
            writeln!(out)?;
            write_actions(grammar, &names, state, out)?;
            if !state.resolutions.is_empty() {
                writeln!(out)?;
            }
            for &settled in &state.resolutions {
                let (token, rule) = (&names[settled.token.index()], settled.rule.0);
                let verdict = verdict_name(settled.verdict);
                let reason = printable(&reason(grammar, settled));
                writeln!(
                    out,
                    "      {token} against rule {rule}: {verdict}, as {reason}"
                )?;
            }
        }
        Ok(())
    }

    pub(super) fn write_rules(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "\nRules\n")?;
        for (number, rule) in self.grammar.rules.iter().enumerate() {
            writeln!(
                out,
                "{number:5} {}",
                printable(&self.grammar.rule_text(rule))
            )?;
        }
        Ok(())
    }
}

fn write_actions(
    grammar: &Grammar,
    names: &[String],
    state: &State,
    out: &mut impl Write,
) -> io::Result<()> {
    let entries = entries(grammar, state);
    let name =
        |entry: &Entry| (entry.symbol).map_or(DEFAULT, |symbol| names[symbol.index()].as_str());
    let width = entries
        .iter()
        .map(|entry| name(entry).chars().count())
        .max();
    for entry in &entries {
        let (open, close) = match entry.is_overruled {
            true => ("[", "]  conflict"),
            false => ("", ""),
        };
        out.write_all(b"      ")?;
        write_cell(out, name(entry), width.unwrap_or(0))?;
        match entry.step {
            TableEntry::Shift(state) => writeln!(out, "{open}shift to state {state}{close}"),
            TableEntry::Goto(state) => writeln!(out, "{open}go to state {state}{close}"),
            TableEntry::Reduce(rule) => {
                let lhs = &names[grammar.rule(rule).lhs.index()];
                writeln!(out, "{open}reduce by rule {} ({lhs}){close}", rule.0)
            }
            TableEntry::Accept => writeln!(out, "{open}accept{close}"),
            TableEntry::Error => writeln!(out, "{open}error{close}"),
        }?;
    }
    Ok(())
}
