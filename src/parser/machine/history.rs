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
    steering: Steering,
}

/// The scanner cannot go back with the parser, so it must not hear twice of what is reduced again.
/// After a reread the rules may differ, as each reading has its own copy of an action, so only the
/// places are compared: actions are new once they go beyond the last that was run.
#[derive(Default)]
struct Steering {
    /// The cursor at the last action that was run, and how many were run there.
    cursor: LexemePos,
    run: usize,
    /// How many the parser has met there since it last went back.
    met: usize,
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
            steering: Steering::default(),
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
        // Those that are now below the floor will not be met again.
        if self.steering.cursor == cursor {
            self.steering.run -= std::mem::take(&mut self.steering.met);
        }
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

    pub fn note_rewind(&mut self) {
        self.steering.met = 0;
    }

    /// The tokens have changed from here on, so what is reduced there is new.
    pub fn note_edit(&mut self, lexeme: LexemePos) {
        if lexeme <= self.steering.cursor {
            self.steering = Steering {
                cursor: lexeme,
                ..Steering::default()
            };
        }
    }

    /// The parser has met an action that steers. False if the scanner has been through it.
    pub fn note_steering(&mut self, cursor: LexemePos) -> bool {
        let steering = &mut self.steering;
        if cursor < steering.cursor {
            return false;
        }
        if cursor > steering.cursor {
            *steering = Steering {
                cursor,
                ..Steering::default()
            };
        }
        steering.met += 1;
        let is_new = steering.met > steering.run;
        steering.run = steering.run.max(steering.met);
        is_new
    }
}
