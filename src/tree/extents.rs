//! Where each entry's text ends, for those who must know that as its element opens.

use yaxx_text::diagnostic::Position;
use yaxx_text::source::Cursor;

use super::Part;

/// Lines and columns of a whole tree.
pub(crate) struct Extents {
    /// For each entry, how many lexemes lie before its end.
    lexemes_before: Vec<u32>,
    /// The start of each lexeme, and the end of the last.
    boundaries: Vec<(u32, u32)>,
}

impl Extents {
    pub fn new(part: &Part) -> Self {
        let mut tokens = (1..)
            .zip(&part.lexemes.kinds)
            .filter(|(_, kind)| kind.is_token());
        let mut passed = 0;
        let lexemes_before = part.entries.iter().map(|entry| {
            if entry.label.is_token() {
                passed = tokens.next().map_or(passed, |(count, _)| count);
            }
            passed
        });
        let mut cursor = Cursor::new(Position::START);
        let boundaries = (0..=part.lexemes.len()).map(|lexeme| {
            let position = cursor.seek(part.text, part.lexemes.start(lexeme));
            (position.line as u32, position.column as u32)
        });
        Self {
            lexemes_before: lexemes_before.collect(),
            boundaries: boundaries.collect(),
        }
    }

    /// The number of lexemes up to the entry's last token, or up to the token before it if it has none.
    pub fn end_of(&self, entry: usize) -> usize {
        self.lexemes_before[entry] as usize
    }

    /// The position after so many lexemes.
    pub fn position(&self, lexemes: usize) -> Position {
        let (line, column) = self.boundaries[lexemes];
        Position {
            line: line.into(),
            column: column.into(),
        }
    }
}
