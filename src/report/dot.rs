//! The parser's automaton and the scanner's DFA, for Graphviz.

use std::io::{self, Write};

use yaxx_lex::Scanner;
use yaxx_text::diagnostic::printable;
use yaxx_yacc::automaton::Item;

use super::analysis::Subject;
use super::capped::{Capped, check_size};
use super::notation::{byte_class, names};
use super::states::item_text;

const STYLE: &str = "  rankdir=LR
  node [shape=box, style=rounded, fontname=monospace]
  edge [fontname=monospace]";

/// Graphviz reads no string of over 16 KiB, and lays out no node of over 65,535 points.
/// Escaped, a character takes up to five bytes.
const MAX_LINE_CHARACTERS: usize = 1_000;
const MAX_ITEMS: usize = 1_000;

impl Subject {
    pub fn write_dot(&self, out: &mut impl Write) -> io::Result<()> {
        let grammar = &self.grammar;
        let out = &mut Capped::new(out);
        writeln!(out, "digraph parser {{\n{STYLE}")?;
        let mut uncut_bytes = 0;
        for (number, state) in self.automaton.states.iter().enumerate() {
            let mut lines = vec![format!("State {number}")];
            let reduced = state.reductions.iter().map(|reduction| reduction.rule);
            let empty = reduced.filter(|&rule| grammar.rule(rule).rhs.is_empty());
            let empty = empty.map(|rule| Item { rule, dot: 0 });
            let mut items = state.kernel.iter().copied().chain(empty);
            let shown = items.by_ref().take(MAX_ITEMS);
            lines.extend(shown.map(|item| item_text(grammar, state, item)));
            let rest = items.count();
            lines.extend((rest > 0).then(|| format!("and {rest} more")));
            uncut_bytes += lines.iter().map(String::len).sum::<usize>();
            check_size(uncut_bytes)?;
            let contested: Vec<_> = state.conflicts.iter().map(|found| found.token).collect();
            let mut colour = "";
            if !contested.is_empty() {
                lines.push(format!("conflict on {}", names(grammar, &contested)));
                colour = ", color=red, penwidth=2";
            }
            writeln!(out, "  {number} [label={}{colour}]", block(&lines))?;
            for step in &state.transitions {
                let label = escaped(&grammar.symbol(step.symbol).name);
                let is_shift = grammar.is_terminal(step.symbol);
                let style = if is_shift { "" } else { ", style=dashed" };
                writeln!(
                    out,
                    "  {number} -> {} [label=\"{label}\"{style}]",
                    step.target.0
                )?;
            }
        }
        writeln!(out, "}}")
    }
}

pub(crate) fn write_scanner_dot(scanner: &Scanner, out: &mut impl Write) -> io::Result<()> {
    let automaton = scanner.automaton();
    let out = &mut Capped::new(out);
    writeln!(out, "digraph scanner {{\n{STYLE}")?;
    for (condition, &[within, at_start]) in (0..).zip(&automaton.starts) {
        let name = escaped(scanner.condition_name(condition));
        writeln!(
            out,
            "  start{condition} [label=\"<{name}>\", shape=plaintext]"
        )?;
        writeln!(out, "  start{condition} -> {within}")?;
        if at_start != within {
            writeln!(out, "  start{condition} -> {at_start} [label=\"^\"]")?;
        }
    }
    for (number, state) in automaton.states.iter().enumerate() {
        let matched = state.rules.first().map(|&winner| {
            let rule = &scanner.rules()[winner as usize];
            if winner == scanner.default_rule() {
                "default rule".to_owned()
            } else {
                format!("line {}: {}", rule.line, rule.pattern)
            }
        });
        match matched {
            Some(rule) => writeln!(out, "  {number} [label={}, peripheries=2]", block(&[rule]))?,
            None => writeln!(out, "  {number} [label=\"\", shape=circle, width=0.2]")?,
        }
        for (target, bytes) in &state.edges {
            let label = escaped(&byte_class(bytes));
            writeln!(out, "  {number} -> {target} [label=\"{label}\"]")?;
        }
    }
    writeln!(out, "}}")
}

/// A label of lines that are flush left. Each is a string of its own, as their sum may be too long.
fn block(lines: &[String]) -> String {
    let string = |line: &String| format!("\"{}\\l\"", escaped(line));
    lines.iter().map(string).collect::<Vec<_>>().join(" + ")
}

/// Graphviz reads backslash escapes and HTML entities in any label.
fn escaped(text: &str) -> String {
    let shown = match text.char_indices().nth(MAX_LINE_CHARACTERS) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    };
    shown
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
        .replace('\n', "\\l")
}
