//! Draws a derivation as brackets under its sentence.
//!
//! ```text
//! e '+' e • '+' e
//! └─ e ───┘     │
//! └─ e ─────────┘
//! ```

use std::iter::repeat;

use yaxx_yacc::grammar::{Grammar, SymbolId};

use super::derivation::{Derivation, Piece};

/// A derivation whose bracketed form is longer than this is not drawn, but written in that form.
const MAX_BYTES: usize = 4_000;
/// What a bracket needs beside its label: `└─ ` and ` ┘`.
const FRAME: usize = 5;

struct Bracket {
    label: String,
    start: usize,
    /// The column of its right corner.
    end: usize,
    /// The sentence is row 0.
    row: usize,
    /// How many brackets of a chain of unit rules lie within it.
    chain: usize,
}

/// A rule that has been opened and not yet closed.
struct Open {
    symbol: SymbolId,
    start: usize,
    /// The lowest row of the brackets within it.
    row: usize,
    children: usize,
    has_leaves: bool,
}

#[derive(Default)]
struct Layout {
    sentence: Vec<char>,
    brackets: Vec<Bracket>,
    open: Vec<Open>,
}

pub(super) fn draw(grammar: &Grammar, derivation: &Derivation) -> Vec<String> {
    let bracketed = derivation.bracketed(grammar);
    if bracketed.len() > MAX_BYTES {
        return vec![bracketed];
    }
    let mut layout = Layout::default();
    for (index, &piece) in derivation.pieces.iter().enumerate() {
        match piece {
            Piece::Open(rule) => layout.open(grammar.rule(rule).lhs),
            Piece::Close => layout.close(grammar),
            Piece::Symbol(symbol) => layout.write(&grammar.symbol(symbol).name),
            Piece::Empty(symbol) => {
                layout.open(symbol);
                layout.write("ε");
                layout.close(grammar);
            }
            Piece::Dot => {
                let around = &derivation.pieces[index - 1..=index + 1];
                let is_alone = matches!(around, [Piece::Open(_), _, Piece::Close]);
                layout.write(if is_alone { "ε •" } else { "•" });
            }
        }
    }
    layout.rows()
}

impl Layout {
    fn next_column(&self) -> usize {
        self.sentence.len() + usize::from(!self.sentence.is_empty())
    }

    fn open(&mut self, symbol: SymbolId) {
        self.open.push(Open {
            symbol,
            start: self.next_column(),
            row: 0,
            children: 0,
            has_leaves: false,
        });
    }

    fn write(&mut self, word: &str) {
        self.sentence.resize(self.next_column(), ' ');
        self.sentence.extend(word.chars());
        if let Some(parent) = self.open.last_mut() {
            parent.has_leaves = true;
        }
    }

    fn close(&mut self, grammar: &Grammar) {
        let Some(open) = self.open.pop() else { return };
        let mut label = grammar.symbol(open.symbol).name.clone();
        let is_unit = open.children == 1 && !open.has_leaves;
        let inner = self.brackets.last().filter(|_| is_unit);
        let chain = inner.map_or(0, |inner| inner.chain + 1);
        let mut row = open.row + 1;
        // Of a long chain of unit rules, only the ends are drawn.
        if chain > 1 {
            self.brackets.pop();
            label.push_str(" …");
            row -= 1;
        }
        let width = (open.start + label.chars().count() + FRAME).max(self.sentence.len());
        self.sentence.resize(width, ' ');
        self.brackets.push(Bracket {
            label,
            start: open.start,
            end: width - 1,
            row,
            chain,
        });
        if let Some(parent) = self.open.last_mut() {
            parent.row = parent.row.max(row);
            parent.children += 1;
        }
    }

    fn rows(self) -> Vec<String> {
        let height = self.brackets.last().map_or(0, |root| root.row);
        let mut rows = vec![vec![' '; self.sentence.len()]; height + 1];
        // Outer brackets first, so that inner ones are drawn over their sides.
        for bracket in self.brackets.iter().rev() {
            for row in &mut rows[1..bracket.row] {
                row[bracket.start] = '│';
                row[bracket.end] = '│';
            }
            let width = bracket.end - bracket.start;
            let head = format!("└─ {} ", bracket.label);
            let line = head.chars().chain(repeat('─')).take(width).chain(['┘']);
            rows[bracket.row].splice(bracket.start..=bracket.end, line);
        }
        rows[0] = self.sentence;
        let text = |row: Vec<char>| String::from_iter(row).trim_end().to_owned();
        rows.into_iter().map(text).collect()
    }
}
