//! The report for people: a summary, then each problem at its place.

use std::io::{self, Write};

use yaxx_text::diagnostic::printable;

use super::analysis::Report;
use super::notation::{counted, listed};
use super::{conflicts, problems};

/// Beside the conflicts, which have a limit of their own.
const MAX_PROBLEMS: usize = 10_000;

impl Report<'_> {
    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let subject = self.subject;
        writeln!(out, "{}", printable(&self.summary().join("\n")))?;
        let conflict_warning = subject.conflict_warning();
        let mut conflicts = conflicts::describe(&subject.grammar, &self.conflicts);
        for label in conflicts.iter_mut().flat_map(|found| &mut found.labels) {
            let marked = subject.files[label.span.file].bytes.get(label.span.range());
            label.span.end = label.span.start + marked.unwrap_or_default().trim_ascii_end().len();
        }
        for conflict in subject.files.locate(conflicts) {
            let mut text = conflict.render(false);
            if conflict_warning.is_none() {
                text = text.replacen("warning", "expected", 1);
            }
            write_paragraph(out, &text)?;
        }
        write_omitted(out, self.omitted_conflicts(), "more conflict")?;
        let problems = subject.problems.iter().take(MAX_PROBLEMS);
        for problem in (problems.map(|problem| &problem.diagnostic)).chain(&conflict_warning) {
            write_paragraph(out, &problem.render(false))?;
        }
        let omitted = subject.problems.len().saturating_sub(MAX_PROBLEMS);
        write_omitted(out, omitted, "more problem")
    }

    fn summary(&self) -> Vec<String> {
        let subject = self.subject;
        let (grammar, counts) = (&subject.grammar, subject.automaton.counts());
        let sizes = [
            counted(counts.rules, "rule"),
            counted(grammar.terminal_count, "token"),
            counted(
                grammar.symbols.len() - grammar.terminal_count,
                "non-terminal",
            ),
            counted(counts.states, "state"),
        ];
        let mut lines = vec![format!(
            "{}: {}",
            subject.files[subject.grammar_file].name,
            sizes.join(", ")
        )];
        let kinds = [
            (counts.shift_reduce, "shift/reduce conflict"),
            (counts.reduce_reduce, "reduce/reduce conflict"),
        ];
        let kinds = kinds.into_iter().filter(|kind| kind.0 > 0);
        let kinds = listed(kinds.map(|(count, kind)| counted(count, kind)));
        lines.push(match subject.conflict_warning() {
            _ if kinds.is_empty() => "  no conflicts".to_owned(),
            None => format!("  {kinds}, as expected"),
            Some(_) => format!("  {kinds}"),
        });
        let states = subject.automaton.states.iter();
        let settled = states.map(|state| state.resolutions.len()).sum();
        if settled > 0 {
            lines.push(format!(
                "  {} settled by precedence",
                counted(settled, "choice")
            ));
        }
        let unused = problems::unused_tokens(grammar).into_iter();
        let unused = listed(unused.map(|token| grammar.symbol(token).name.clone()));
        if !unused.is_empty() {
            lines.push(format!("  no rule uses {unused}"));
        }
        if let Some((file, scanner)) = &subject.scanner {
            let rules = counted(scanner.default_rule() as usize, "rule");
            lines.push(match file {
                Some(file) => format!("{}: {rules}", subject.files[*file].name),
                None => "the scanner is a hand-written yylex".to_owned(),
            });
            if !scanner.returned_codes().is_complete {
                lines.push("  it computes tokens, so any might be returned".to_owned());
            }
        }
        lines
    }
}

fn write_omitted(out: &mut impl Write, count: usize, noun: &str) -> io::Result<()> {
    match count {
        0 => Ok(()),
        _ => write_paragraph(out, &format!("not shown: {}", counted(count, noun))),
    }
}

fn write_paragraph(out: &mut impl Write, text: &str) -> io::Result<()> {
    writeln!(out)?;
    text.lines()
        .try_for_each(|line| writeln!(out, "{}", line.trim_end()))
}
