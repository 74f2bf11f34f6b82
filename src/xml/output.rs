//! A buffer for many short copies. They are made at a fixed width, which needs
//! no call and no branch on the length; the excess is overwritten by the next.

use std::io::{self, Write};

/// Small enough to stay in the processor's cache.
const CAPACITY: usize = 192 << 10;
/// Most chains are one or two elements; most tokens and most indentation are short.
pub(super) const TAG_WIDTH: usize = 48;
pub(super) const TEXT_WIDTH: usize = 32;
/// The whole ladder of an expression grammar.
pub(super) const LONG_TAG_WIDTH: usize = 512;
/// How far a copy may overshoot, in the buffer and in its source.
pub(super) const SLACK: usize = LONG_TAG_WIDTH;

type Buffer = [u8; CAPACITY + SLACK];

pub(super) struct Output<'w> {
    buffer: Box<Buffer>,
    filled: usize,
    drain: Drain<'w>,
}

struct Drain<'w> {
    destination: &'w mut dyn Write,
    /// Kept for later, so that the hot path returns nothing.
    failure: Option<io::Error>,
}

/// Writes to an [`Output`]. Nothing out of line is given a reference to it, so it can live in registers.
pub(super) struct Pen<'a, 'w> {
    buffer: &'a mut Buffer,
    filled: usize,
    drain: &'a mut Drain<'w>,
}

impl<'w> Output<'w> {
    pub fn new(destination: &'w mut dyn Write) -> Self {
        let buffer = vec![0; CAPACITY + SLACK].into_boxed_slice();
        Self {
            buffer: buffer.try_into().expect("the lengths are equal"),
            filled: 0,
            drain: Drain {
                destination,
                failure: None,
            },
        }
    }

    /// `write` gives the pen back when it is done.
    #[inline(always)]
    pub fn write(&mut self, write: impl for<'a> FnOnce(Pen<'a, 'w>) -> Pen<'a, 'w>) {
        let pen = Pen {
            buffer: &mut self.buffer,
            filled: self.filled,
            drain: &mut self.drain,
        };
        self.filled = write(pen).filled;
    }

    pub fn has_failed(&self) -> bool {
        self.drain.failure.is_some()
    }

    pub fn empty(&mut self) {
        self.drain
            .write(&self.buffer[..std::mem::take(&mut self.filled)]);
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.empty();
        self.drain
            .failure
            .map_or_else(|| self.drain.destination.flush(), Err)
    }
}

impl<'w> Pen<'_, 'w> {
    #[inline(always)]
    pub fn put(&mut self, bytes: &[u8]) {
        if self.filled <= CAPACITY && bytes.len() <= CAPACITY + SLACK - self.filled {
            self.buffer[self.filled..self.filled + bytes.len()].copy_from_slice(bytes);
            self.filled += bytes.len();
        } else {
            self.filled = self.drain.spill(self.buffer, self.filled, bytes);
        }
    }

    /// Puts the first `length` bytes of `source`; fastest if there are at most `WIDTH`, and that many can be read.
    #[inline(always)]
    pub fn put_first<const WIDTH: usize>(&mut self, source: &[u8], length: usize) {
        match source.first_chunk::<WIDTH>() {
            Some(wide) if length <= WIDTH && self.filled <= CAPACITY => {
                self.buffer[self.filled..self.filled + WIDTH].copy_from_slice(wide);
                self.filled += length;
            }
            _ => self.put(&source[..length]),
        }
    }

    /// Puts the first `length` bytes of `text` between two tags, all in one test for room.
    #[inline(always)]
    pub fn put_between(
        &mut self,
        (open, opening): (&[u8], usize),
        text: &[u8; TEXT_WIDTH],
        length: usize,
        (close, closing): (&[u8], usize),
    ) {
        while self.filled > CAPACITY {
            self.filled = self.drain.spill(self.buffer, self.filled, &[]);
        }
        let room = &mut self.buffer[self.filled..][..SLACK];
        let end = opening + length;
        room[..open.len()].copy_from_slice(open);
        room[opening..][..TEXT_WIDTH].copy_from_slice(text);
        room[end..][..close.len()].copy_from_slice(close);
        self.filled += end + closing;
    }

    pub fn put_number(&mut self, number: u64) {
        self.put(itoa::Buffer::new().format(number).as_bytes());
    }

    /// Like [`Self::lend`], for code that has to own the copy. `write` gives it back.
    #[inline(always)]
    pub fn hand_over<T>(
        &mut self,
        write: impl for<'a> FnOnce(Pen<'a, 'w>) -> (Pen<'a, 'w>, T),
    ) -> T {
        let (copy, result) = write(Pen {
            buffer: self.buffer,
            filled: self.filled,
            drain: self.drain,
        });
        self.filled = copy.filled;
        result
    }

    /// Lets code that is not inlined write with a copy of the pen.
    #[inline(always)]
    pub fn lend<T>(&mut self, write: impl FnOnce(&mut Pen<'_, 'w>) -> T) -> T {
        let mut copy = Pen {
            buffer: self.buffer,
            filled: self.filled,
            drain: self.drain,
        };
        let result = write(&mut copy);
        self.filled = copy.filled;
        result
    }
}

impl Drain<'_> {
    /// Empties the buffer to make room for `bytes`, and says how full it then is.
    #[cold]
    fn spill(&mut self, buffer: &mut Buffer, filled: usize, bytes: &[u8]) -> usize {
        self.write(&buffer[..filled]);
        if bytes.len() > CAPACITY {
            self.write(bytes);
            return 0;
        }
        buffer[..bytes.len()].copy_from_slice(bytes);
        bytes.len()
    }

    fn write(&mut self, bytes: &[u8]) {
        if self.failure.is_none() {
            self.failure = self.destination.write_all(bytes).err();
        }
    }
}
