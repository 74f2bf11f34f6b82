//! The input as a stream, for code that reads it with `getchar`, `fgets` and their like.

use std::ops::Range;

use yaxx_c::State;

use super::host::EOF;
use crate::code::calls::Call;

#[derive(Default)]
pub(super) struct Stream {
    /// All of the input. Offsets here count from its start, whatever the parser has dropped since.
    pub bytes: Vec<u8>,
    /// How much that is.
    pub origin: usize,
    /// After a byte order mark.
    start: usize,
    pub place: Place,
    pub view: View,
}

/// All that reading changes.
#[derive(Clone, Default)]
pub(super) struct Place {
    pub position: usize,
    /// What `ungetc` has put back.
    pushed: Vec<u8>,
    pub has_ended: bool,
    pub block: Option<Block>,
    /// For a program that fills its buffer a byte at a time: how far it has been looked for there.
    pub collected: Option<usize>,
    /// The lengths that the program has passed to `yyyaxx_scanned`.
    pub scanned: Vec<usize>,
}

/// The last text that was read into memory at once.
#[derive(Clone)]
pub(super) struct Block {
    /// Where the stream's first byte would be, if all of it were there.
    pub pointer: i64,
    /// The part of the stream that is there.
    pub range: Range<usize>,
    pub has_been_looked_at: bool,
}

/// How the input is changed for code that is only tried out.
#[derive(Clone, Default)]
pub(super) struct View {
    pub blank: Range<usize>,
    pub end: Option<usize>,
    /// Reading stops the machine.
    pub is_closed: bool,
}

impl Stream {
    pub fn new(bytes: &[u8], position: usize) -> Self {
        Self {
            bytes: bytes.to_vec(),
            start: position,
            place: Place {
                position,
                ..Place::default()
            },
            ..Self::default()
        }
    }

    /// A byte that was put back counts as not read.
    pub fn position(&self) -> usize {
        self.place.position.saturating_sub(self.place.pushed.len())
    }

    pub fn has_been_read(&self) -> bool {
        self.place.position > self.start || self.place.has_ended
    }

    /// The same as an offset in what the parser still holds.
    #[inline]
    pub fn loaded_position(&self) -> usize {
        self.place.position.saturating_sub(self.origin)
    }

    pub fn call(
        &mut self,
        call: Call,
        [first, second, third]: [i64; 3],
        state: &mut State,
    ) -> Option<i64> {
        match call {
            Call::HasEnded => return Some(self.place.has_ended.into()),
            Call::Scanned => self.place.scanned.push(second.max(0) as usize),
            _ if self.view.is_closed => return None,
            Call::Get => return Some(self.next().map_or(EOF, i64::from)),
            Call::Unget => self.put_back(first),
            Call::Seek => return Some(self.seek(first, second)),
            Call::Peek => {
                let place = self.place.clone();
                let length = self.read(first, second, EOF, state);
                self.place = place;
                return length;
            }
            _ => {
                let (start, length) = (self.position(), self.read(first, second, third, state)?);
                if second > 1 {
                    self.note_block(first - start as i64, start..start + length as usize);
                    state.watch(first);
                }
                return Some(length);
            }
        }
        Some(0)
    }

    /// After a call of `yylex`: what has become of the text that it has in memory.
    pub fn follow_block(&mut self, state: &mut State) {
        let (position, has_looked) = (self.position(), state.take_look().is_some());
        let block = &mut self.place.block;
        // It has gone on by single bytes, as after skipping a comment with `fgets`.
        block.take_if(|it| it.range.end < position);
        block
            .iter_mut()
            .for_each(|it| it.has_been_looked_at |= has_looked);
        let Some(from) = self.place.collected.filter(|&it| it < position) else {
            return;
        };
        self.place.collected = Some(position);
        let seen = Vec::from_iter((from..position).map(|at| self.seen_at(at)));
        let text = seen.trim_ascii_end();
        let last_line = memchr::memrchr(b'\n', text).map(|it| it + 1);
        let mut starts = [0]
            .into_iter()
            .chain(last_line)
            .filter(|&it| it < text.len());
        if let Some((start, pointer)) =
            starts.find_map(|it| Some((from + it, state.find(&text[it..])?)))
        {
            self.note_block(pointer - start as i64, start..position);
            state.watch(pointer);
        }
    }

    fn seen_at(&self, position: usize) -> u8 {
        match self.view.blank.contains(&position) {
            true => b' ',
            false => self.bytes[position],
        }
    }

    fn next(&mut self) -> Option<u8> {
        let byte = self.place.pushed.pop().or_else(|| {
            let position = self.place.position;
            (position < self.view.end.unwrap_or(self.bytes.len())).then_some(())?;
            self.place.position += 1;
            Some(self.seen_at(position))
        });
        self.place.has_ended |= byte.is_none();
        byte
    }

    /// As `lseek`, in a file that has no byte order mark.
    fn seek(&mut self, offset: i64, whence: i64) -> i64 {
        let end = self.view.end.unwrap_or(self.bytes.len());
        let from = [self.start, self.position(), end]
            .get(whence as usize)
            .copied();
        let target = from.and_then(|it| it.checked_add_signed(offset as isize));
        let Some(target) = target.filter(|it| (self.start..=self.bytes.len()).contains(it)) else {
            return -1;
        };
        if target != self.position() {
            self.place.pushed.clear();
            (self.place.position, self.place.has_ended) = (target, false);
        }
        (target - self.start) as i64
    }

    /// `EOF` stands for the last byte that was read.
    fn put_back(&mut self, character: i64) {
        let place = &mut self.place;
        let last = place
            .position
            .checked_sub(1)
            .filter(|_| place.pushed.is_empty());
        match last.filter(|&it| {
            character == EOF || self.bytes[it] == character as u8 || self.view.blank.contains(&it)
        }) {
            Some(last) => place.position = last,
            None => place.pushed.push(character as u8),
        }
        place.has_ended = false;
    }

    /// Up to and including the byte `last`.
    fn read(&mut self, to: i64, most: i64, last: i64, state: &mut State) -> Option<i64> {
        let mut bytes = Vec::new();
        while (bytes.len() as i64) < most && bytes.last().is_none_or(|&it| i64::from(it) != last) {
            let Some(byte) = self.next() else {
                break;
            };
            bytes.push(byte);
        }
        // Memory that is full is met again by the program's next write.
        if let Ok(target) = state.bytes_mut(to, bytes.len()) {
            target.copy_from_slice(&bytes[..target.len()]);
        }
        Some(bytes.len() as i64)
    }

    fn note_block(&mut self, pointer: i64, mut range: Range<usize>) {
        let earlier = self.place.block.take();
        // At the end there is nothing to look at.
        let has_been_looked_at =
            range.is_empty() && earlier.as_ref().is_none_or(|it| it.has_been_looked_at);
        if let Some(earlier) =
            earlier.filter(|it| it.pointer == pointer && it.range.end == range.start)
        {
            range.start = earlier.range.start;
        }
        self.place.block = Some(Block {
            pointer,
            range,
            has_been_looked_at,
        });
    }
}
