//! A buffer for many short copies. They are made at a fixed width, which needs
//! no call and no branch on the length; the excess is overwritten by the next.

use std::io::{self, Write};

/// Small enough to stay in the processor's cache.
const CAPACITY: usize = 128 << 10;
pub(super) const WIDTH: usize = 32;

pub(super) struct Output<'w> {
    buffer: Box<[u8; CAPACITY + WIDTH]>,
    filled: usize,
    destination: &'w mut dyn Write,
    /// Kept for later, so that the hot path returns nothing.
    failure: Option<io::Error>,
}

impl<'w> Output<'w> {
    pub fn new(destination: &'w mut dyn Write) -> Self {
        let buffer = vec![0; CAPACITY + WIDTH].into_boxed_slice();
        Self {
            buffer: buffer.try_into().expect("the lengths are equal"),
            filled: 0,
            destination,
            failure: None,
        }
    }

    #[inline(always)]
    pub fn put(&mut self, bytes: &[u8]) {
        let end = self.filled + bytes.len();
        match self.buffer.get_mut(self.filled..end) {
            Some(room) => {
                room.copy_from_slice(bytes);
                self.filled = end;
            }
            None => self.spill(bytes),
        }
    }

    /// Puts `source[start..start + length]`; fastest if [`WIDTH`] bytes can be read there.
    #[inline(always)]
    pub fn put_from(&mut self, source: &[u8], start: usize, length: usize) {
        if length <= WIDTH
            && self.filled <= CAPACITY
            && let Some(wide) = source.get(start..start + WIDTH)
        {
            self.buffer[self.filled..self.filled + WIDTH].copy_from_slice(wide);
            self.filled += length;
        } else {
            self.put(&source[start..start + length]);
        }
    }

    pub fn put_number(&mut self, number: u64) {
        let mut digits = [0; 20];
        let length = number.checked_ilog10().unwrap_or(0) as usize + 1;
        let mut rest = number;
        for digit in digits[..length].iter_mut().rev() {
            *digit = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        self.put(&digits[..length]);
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.spill(&[]);
        self.failure.map_or_else(|| self.destination.flush(), Err)
    }

    #[cold]
    fn spill(&mut self, bytes: &[u8]) {
        let (now, later) = if bytes.len() > CAPACITY {
            (bytes, &[][..])
        } else {
            (&[][..], bytes)
        };
        if self.failure.is_none() {
            let written = self.destination.write_all(&self.buffer[..self.filled]);
            self.failure = written.and_then(|()| self.destination.write_all(now)).err();
        }
        self.buffer[..later.len()].copy_from_slice(later);
        self.filled = later.len();
    }
}
