//! What going back needs to know besides the log.

use yaxx_yacc::grammar::SymbolId;

use super::stack::{LogPos, Stack};
use crate::parser::tokens::LexemePos;
use crate::tree::ChainId;

pub(super) struct History {
    /// The parser cannot go back past this: the start, the last recovery, or what has been streamed.
    floor: Checkpoint,
    /// The tokens above the floor that were not taken for their first reading, with that reading.
    rereads: Vec<(LexemePos, SymbolId)>,
    /// Reductions before this lexeme are being repeated, and the scanner has already seen them.
    repeats_until: LexemePos,
}

/// An earlier moment of the parse.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    pub log_end: LogPos,
    pub cursor: LexemePos,
    /// The chain that the last log entry had then; later unit reductions have lengthened it.
    pub chain: ChainId,
}

/// A token as it looked when the parser came to it. The table of names may have changed since.
#[derive(Clone, Copy)]
pub(crate) struct SeenToken {
    pub first_reading: SymbolId,
    pub taken_for: SymbolId,
    /// Whether it was a declared name.
    pub is_declared: bool,
}

impl History {
    pub fn new() -> Self {
        Self {
            floor: Checkpoint {
                log_end: LogPos::START,
                cursor: LexemePos::START,
                chain: ChainId::NONE,
            },
            rereads: Vec::new(),
            repeats_until: LexemePos::START,
        }
    }

    pub fn floor(&self) -> Checkpoint {
        self.floor
    }

    /// Makes the present moment the floor.
    pub fn commit(&mut self, stack: &Stack, cursor: LexemePos) {
        let last = stack.log.entries.last();
        self.floor = Checkpoint {
            log_end: stack.end(),
            cursor,
            chain: last.map_or(ChainId::NONE, |last| last.label.chain()),
        };
        self.rereads.clear();
        self.repeats_until = LexemePos::START;
    }

    /// Makes an earlier moment the floor, unless that is already later.
    pub fn raise_floor(&mut self, floor: Checkpoint) {
        if floor.log_end >= self.floor.log_end {
            self.floor = floor;
        }
        self.rereads.retain(|&(token, _)| token >= floor.cursor);
    }

    pub fn note_reread(&mut self, token: LexemePos, first_reading: SymbolId) {
        self.rereads.push((token, first_reading));
    }

    /// The first reading of the token last shifted, if it was taken for another.
    pub fn undo_reread(&mut self, token: LexemePos) -> Option<SymbolId> {
        let reread = self.rereads.pop_if(|(last, _)| *last == token);
        reread.map(|(_, first_reading)| first_reading)
    }

    /// The parser goes back from here, having made the reductions up to this point.
    pub fn note_rewind(&mut self, cursor: LexemePos) {
        self.repeats_until = self.repeats_until.max(cursor + 1);
    }

    /// The tokens have changed from here on, so what is reduced there is new.
    pub fn note_edit(&mut self, lexeme: LexemePos) {
        self.repeats_until = self.repeats_until.min(lexeme);
    }

    /// Whether a reduction at this point has been made before.
    pub fn is_repeat(&self, cursor: LexemePos) -> bool {
        cursor < self.repeats_until
    }
}
