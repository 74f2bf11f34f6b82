//! A parse as the page reads it; `page/src/data.js` describes each field.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::Kind;
use yaxx_yacc::grammar::{Grammar, SymbolId};

use super::{QueryCommand, shape_name};
use crate::parser::{Event, Step};
use crate::report::Trace;
use crate::tree::{Edge, Index, NodeId, NodeName};
use crate::xml::format::{SYNTAX_PREFIX, trivia};

#[derive(Serialize)]
pub(super) struct Data<'a> {
    file: &'a str,
    shape: &'static str,
    query: Option<&'a QueryCommand>,
    text: String,
    names: Vec<Name<'a>>,
    rules: Vec<Vec<u32>>,
    kernels: BTreeMap<u32, Vec<(u32, usize)>>,
    tree: Vec<i32>,
    actions: Vec<Action>,
    steps: Vec<usize>,
    lookaheads: Vec<u32>,
    problems: Vec<Problem<'a>>,
}

#[derive(Serialize)]
struct Name<'a> {
    name: &'a str,
    element: String,
    kind: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Action {
    kind: &'static str,
    text: String,
    pops: usize,
    push: Option<(u32, u32)>,
    rule: Option<u32>,
    returns_to: Option<u32>,
}

#[derive(Serialize)]
struct Problem<'a> {
    kind: &'static str,
    message: &'a str,
    detail: &'a str,
    start: u32,
    end: u32,
}

/// For each byte offset, the same place in UTF-16 units, which JavaScript counts.
struct Offsets(Vec<u32>);

impl<'a> Data<'a> {
    pub fn of(trace: &'a Trace, file: &'a str, query: &'a QueryCommand) -> Self {
        let grammar = &trace.parser.grammar;
        let (text, offsets) = Offsets::with_text(&trace.text);
        let (actions, steps) = actions(trace);
        let rules = grammar.rules.iter().map(|rule| {
            let symbols = std::iter::once(&rule.lhs).chain(&rule.rhs);
            symbols.map(|symbol| symbol.0).collect()
        });
        let problems = trace.diagnostics.iter();
        Self {
            file,
            shape: shape_name(trace.shape),
            query: trace.tree.is_some().then_some(query),
            text,
            names: names(grammar),
            rules: rules.collect(),
            kernels: kernels(trace),
            tree: tree(trace, &offsets),
            actions,
            steps,
            lookaheads: lookaheads(&trace.observer.steps, &offsets),
            problems: problems.map(|found| problem(found, &offsets)).collect(),
        }
    }
}

fn names(grammar: &Grammar) -> Vec<Name<'_>> {
    let symbols = grammar.symbol_ids().map(|id| {
        let symbol = grammar.symbol(id);
        Name {
            name: &symbol.name,
            element: format!(
                "{SYNTAX_PREFIX}:{}",
                symbol.element.as_deref().unwrap_or_default()
            ),
            kind: match id {
                SymbolId::ERROR => "error",
                _ if grammar.is_terminal(id) => "token",
                _ => "rule",
            },
        }
    });
    let skipped = Kind::skipped().map(|kind| Name {
        name: match kind {
            Kind::TEXT => "text",
            _ => kind.skip_name().unwrap_or("skipped"),
        },
        element: trivia(kind).written.to_owned(),
        kind: match kind {
            Kind::SPACE => "space",
            Kind::ERROR => "error",
            _ => "skipped",
        },
    });
    symbols.chain(skipped).collect()
}

fn kernels(trace: &Trace) -> BTreeMap<u32, Vec<(u32, usize)>> {
    let mut kernels = BTreeMap::new();
    for step in &trace.observer.steps {
        let state = trace.observer.cell(step.before).state;
        kernels.entry(state.0).or_insert_with(|| {
            let items = trace.parser.tables.kernel(state);
            items.map(|(rule, dot)| (rule.0, dot)).collect()
        });
    }
    kernels
}

fn tree(trace: &Trace, offsets: &Offsets) -> Vec<i32> {
    let grammar = &trace.parser.grammar;
    let number = |name| match name {
        NodeName::Symbol(symbol) => symbol.0 as i32,
        NodeName::Skipped(kind) => grammar.symbols.len() as i32 + i32::from(kind.0 - Kind::SPACE.0),
    };
    let Some(tree) = &trace.tree else {
        let all = offsets.at(trace.text.len()) as i32;
        return vec![2 * number(NodeName::Skipped(Kind::ERROR)), !all];
    };
    let index = Index::new(tree);
    let code = |edge| match edge {
        Edge::Enter(node) => 2 * number(index.name(node)) + i32::from(index.is_missing(node)),
        Edge::Leave(node) if index.first_child(node).is_some() => !0,
        Edge::Leave(node) => {
            let span = index.span(node);
            !((offsets.at(span.end) - offsets.at(span.start)) as i32)
        }
    };
    index.walk(NodeId::ROOT).map(code).collect()
}

/// Each distinct action once, and the number of each step's.
fn actions(trace: &Trace) -> (Vec<Action>, Vec<usize>) {
    let mut actions = Vec::new();
    let mut numbers = FxHashMap::default();
    let number = |step: &Step| {
        let states = [step.before, step.after].map(|top| trace.observer.cell(top).state);
        let fork = trace.is_fork(step).then_some(step.lookahead.symbol);
        let key = (step.event, states, fork, returns_to(step));
        *numbers.entry(key).or_insert_with(|| {
            actions.push(action(trace, step));
            actions.len() - 1
        })
    };
    let steps = trace.observer.steps.iter().map(number).collect();
    (actions, steps)
}

fn action(trace: &Trace, step: &Step) -> Action {
    let top = trace.observer.cell(step.after);
    let push = Some((top.symbol.0, top.state.0));
    let (kind, pops, push, rule) = match step.event {
        Event::Shift(SymbolId::ERROR) | Event::Assume(_) => ("error", 0, push, None),
        Event::Shift(_) => ("shift", 0, push, None),
        Event::Reduce(rule) => {
            let length = trace.parser.grammar.rule(rule).rhs.len();
            ("reduce", length, push, Some(rule.0))
        }
        Event::Complete { rule, dot } => ("error", dot as usize, push, Some(rule.0)),
        Event::Discard { frames, .. } => ("error", frames as usize, None, None),
        Event::Error => ("error", 0, None, None),
        Event::DeadEnd | Event::Back { .. } => ("back", 0, None, None),
        Event::Accept => ("accept", 0, None, None),
    };
    Action {
        kind: if trace.is_fork(step) { "fork" } else { kind },
        text: trace.action(step),
        pops,
        push,
        rule,
        returns_to: returns_to(step),
    }
}

fn returns_to(step: &Step) -> Option<u32> {
    matches!(step.event, Event::Back { .. }).then_some(step.after.0)
}

fn lookaheads(steps: &[Step], offsets: &Offsets) -> Vec<u32> {
    let mut numbers = Vec::new();
    let mut first = 0;
    for run in steps.chunk_by(|one, next| one.lookahead == next.lookahead) {
        let (symbol, span) = (run[0].lookahead.symbol, run[0].lookahead.span());
        numbers.extend([
            first,
            symbol.0,
            offsets.at(span.start),
            offsets.at(span.end),
        ]);
        first += run.len() as u32;
    }
    numbers
}

fn problem<'a>(diagnostic: &'a Diagnostic, offsets: &Offsets) -> Problem<'a> {
    let label = diagnostic.labels.first();
    Problem {
        kind: match diagnostic.is_error() {
            true => "error",
            false => "warning",
        },
        message: &diagnostic.message,
        detail: label.map_or("", |label| &label.text),
        start: label.map_or(0, |label| offsets.at(label.span.start)),
        end: label.map_or(0, |label| offsets.at(label.span.end)),
    }
}

impl Offsets {
    /// In the text, each byte that is not valid UTF-8 is one replacement character.
    fn with_text(bytes: &[u8]) -> (String, Self) {
        let (mut text, mut offsets) = (String::new(), Vec::new());
        let mut units = 0;
        for chunk in bytes.utf8_chunks() {
            let valid = chunk.valid().chars().map(|each| (each, each.len_utf8()));
            let invalid = (chunk.invalid().iter()).map(|_| (char::REPLACEMENT_CHARACTER, 1));
            for (character, length) in valid.chain(invalid) {
                text.push(character);
                offsets.resize(offsets.len() + length, units);
                units += character.len_utf16() as u32;
            }
        }
        offsets.push(units);
        (text, Self(offsets))
    }

    fn at(&self, byte: usize) -> u32 {
        self.0[byte.min(self.0.len() - 1)]
    }
}
