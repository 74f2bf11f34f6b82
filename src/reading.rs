//! Reading a whole file or stream, up to a limit.

use std::fs::File;
use std::io::{self, Read};

use yaxx_text::source::{Input, MAX_BYTES};

/// All that `reader` has, or `None` if that is more than `limit` bytes. If it is known to have
/// `size` bytes, room is made for them at once, and too many are refused unread.
pub(crate) fn at_most(limit: usize, reader: impl Read, size: u64) -> io::Result<Option<Vec<u8>>> {
    if size > limit as u64 {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize + 1)?;
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= limit).then_some(bytes))
}

/// For a file that has no use past some MiB.
pub(crate) fn small_file(limit: usize, file: &File) -> io::Result<Vec<u8>> {
    at_most(limit, file, file.metadata()?.len())?.ok_or_else(|| larger_than(limit))
}

pub(crate) fn larger_than(limit: usize) -> io::Error {
    io::Error::other(format!("it is larger than {} MiB", limit >> 20))
}

/// For a source or a document, which may be as large as can be held. `size` is 0 if unknown.
pub(crate) fn source(reader: impl Read, size: u64) -> io::Result<Vec<u8>> {
    at_most(MAX_BYTES, reader, size)?.ok_or_else(Input::too_large)
}

pub(crate) fn source_file(file: &File) -> io::Result<Vec<u8>> {
    source(file, file.metadata()?.len())
}
