//! A limit on the size of a listing, which can grow with the square of a grammar.

use std::io::{self, Write};

/// Listings are made as they are written, so this also limits the time that one takes.
const MAX_BYTES: usize = 256 << 20;

pub(super) struct Capped<W> {
    out: W,
    room: usize,
}

impl<W: Write> Capped<W> {
    pub fn new(out: W) -> Self {
        let room = MAX_BYTES;
        Self { out, room }
    }
}

/// Refuses a listing that is known to need this many bytes.
pub(super) fn check_size(bytes: usize) -> io::Result<()> {
    match bytes {
        ..=MAX_BYTES => Ok(()),
        _ => Err(too_large()),
    }
}

impl<W: Write> Write for Capped<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.room = self.room.checked_sub(bytes.len()).ok_or_else(too_large)?;
        self.out.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn too_large() -> io::Error {
    let limit = MAX_BYTES >> 20;
    io::Error::other(format!(
        "the listing is larger than the limit of {limit} MiB"
    ))
}

#[cfg(test)]
mod tests;
