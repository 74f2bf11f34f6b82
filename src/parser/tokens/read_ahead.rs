//! Lexemes that have been scanned early, to be searched for evidence, and wait for the parser.
//!
//! They are kept out of the token buffer because each edit there, such as one by recovery, moves
//! all the lexemes after it.

use yaxx_text::source::{Kind, Lexemes};

/// How many lexemes are handed over at a time.
const BATCH: usize = 4096;

#[derive(Default)]
pub(super) struct ReadAhead {
    stretch: Lexemes,
    /// The first that has not been handed over.
    next: usize,
}

impl ReadAhead {
    pub fn is_empty(&self) -> bool {
        self.next == self.stretch.len()
    }

    /// Room for the lexemes that follow `earlier`. It starts with the last of those, so that the
    /// first new one has a start and a neighbour.
    pub fn take_room(&mut self, earlier: &Lexemes) -> Lexemes {
        let mut room = std::mem::take(&mut self.stretch);
        room.kinds.clear();
        room.ends.clear();
        let last = earlier.kinds.last().copied().unwrap_or(Kind::SPACE);
        room.push(last, earlier.start(earlier.len()));
        room
    }

    /// Takes the room back, filled.
    pub fn hold(&mut self, stretch: Lexemes) {
        (self.stretch, self.next) = (stretch, 1);
    }

    /// Appends the next batch.
    pub fn hand_over(&mut self, lexemes: &mut Lexemes) {
        let batch = self.next..self.stretch.len().min(self.next + BATCH);
        self.next = batch.end;
        lexemes.kinds.extend(&self.stretch.kinds[batch.clone()]);
        lexemes.ends.extend(&self.stretch.ends[batch]);
    }

    /// The input has dropped so many bytes, all before the lexemes that wait.
    pub fn rebase(&mut self, length: usize) {
        for end in &mut self.stretch.ends[self.next..] {
            *end -= length as u32;
        }
    }
}
