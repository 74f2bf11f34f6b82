//! The action and goto table, as textbooks print it.

use std::io::{self, Write};

use yaxx_text::diagnostic::printable;
use yaxx_yacc::automaton::State;
use yaxx_yacc::grammar::SymbolId;

use super::analysis::Subject;
use super::capped::{Capped, check_size};
use super::states::{DEFAULT, TableEntry, entries};

/// A blank on each side, and a name of two letters.
const LEAST_CELL_BYTES: usize = 4;

impl Subject {
    /// Rows are made twice, to measure and to write, as a large table should not be held whole.
    pub fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        let grammar = &self.grammar;
        let states = &self.automaton.states;
        check_size(LEAST_CELL_BYTES * states.len() * grammar.symbols.len())?;
        let out = &mut Capped::new(out);
        let mut names: Vec<_> = (grammar.symbols.iter())
            .map(|symbol| printable(&symbol.name))
            .collect();
        names.insert(grammar.terminal_count, DEFAULT.to_owned());
        let mut widths = vec![0; names.len()];
        for state in states {
            for (width, cell) in widths.iter_mut().zip(self.cells(state)) {
                *width = cell.len().max(*width);
            }
        }
        for (width, name) in widths
            .iter_mut()
            .zip(&names)
            .filter(|(width, _)| **width > 0)
        {
            *width = name.chars().count().max(*width);
        }
        let row = |label: &str, cells: &[String]| {
            let mut line = format!("{label:>5} |");
            for (column, (cell, &width)) in cells.iter().zip(&widths).enumerate() {
                if column == grammar.terminal_count + 1 {
                    line.push_str(" |");
                }
                if width > 0 {
                    line.push(' ');
                    line.push_str(cell);
                    line.extend(std::iter::repeat_n(' ', width + 1 - cell.chars().count()));
                }
            }
            line.trim_end().to_owned()
        };
        writeln!(out, "{}", row("state", &names))?;
        for (number, state) in states.iter().enumerate() {
            writeln!(out, "{}", row(&number.to_string(), &self.cells(state)))?;
        }
        self.write_rules(out)
    }

    /// For the tokens, the default, and the non-terminals.
    fn cells(&self, state: &State) -> Vec<String> {
        let grammar = &self.grammar;
        let mut cells = vec![String::new(); grammar.symbols.len() + 1];
        for entry in entries(grammar, state) {
            let column = match entry.symbol {
                Some(symbol) => symbol.index() + usize::from(!grammar.is_terminal(symbol)),
                None => grammar.terminal_count,
            };
            let cell = &mut cells[column];
            if entry.is_overruled {
                cell.push('/');
            }
            *cell += &match entry.step {
                TableEntry::Shift(next)
                    if entry.symbol == Some(SymbolId::END) && self.accepts(next) =>
                {
                    "acc".to_owned()
                }
                TableEntry::Shift(next) => format!("s{next}"),
                TableEntry::Goto(next) => next.to_string(),
                TableEntry::Reduce(rule) => format!("r{}", rule.0),
                TableEntry::Accept => "acc".to_owned(),
                TableEntry::Error => "err".to_owned(),
            };
        }
        cells
    }

    fn accepts(&self, state: u32) -> bool {
        let item = self.automaton.states[state as usize].kernel[0];
        self.grammar.rule(item.rule).lhs == self.grammar.accept()
    }
}
