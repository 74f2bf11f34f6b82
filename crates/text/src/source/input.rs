//! The text being parsed: all of it, or a window that slides over a stream.

use std::borrow::Cow;
use std::io::{self, Read};
use std::sync::Arc;

/// Offsets are 32 bits wide, so this is the most text that can be held at once.
pub const MAX_BYTES: usize = 2 << 30;

const MIN_READ: usize = 1 << 18;

/// UTF-8 text, or bytes that were meant to be.
pub struct Input<'a> {
    bytes: Cow<'a, [u8]>,
    rest: Option<Box<dyn Read + 'a>>,
    failure: Option<io::Error>,
    /// The owner of borrowed bytes, if it is known.
    owner: Option<&'a Arc<Vec<u8>>>,
}

impl<'a> Input<'a> {
    pub fn whole(bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        Self {
            bytes: bytes.into(),
            rest: None,
            failure: None,
            owner: None,
        }
    }

    /// For a text that another thread reads too.
    pub fn shared(bytes: &'a Arc<Vec<u8>>) -> Self {
        Self {
            owner: Some(bytes),
            ..Self::whole(&bytes[..])
        }
    }

    pub fn stream(reader: Box<dyn Read + 'a>) -> Self {
        Self {
            rest: Some(reader),
            ..Self::whole(Vec::new())
        }
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Appends more text; false at the end of the input. The window at least
    /// doubles, so rescanning an unfinished token after each call stays linear.
    pub fn fill(&mut self) -> bool {
        let Some(reader) = &mut self.rest else {
            return false;
        };
        let bytes = self.bytes.to_mut();
        let wanted = bytes.len().max(MIN_READ);
        let read = if bytes.len() + wanted > MAX_BYTES {
            Err(Self::too_large())
        } else {
            reader.take(wanted as u64).read_to_end(bytes)
        };
        let added = read.unwrap_or_else(|error| {
            self.failure = Some(error);
            0
        });
        if added < wanted {
            self.rest = None;
        }
        added > 0
    }

    /// For text that is made as it is needed.
    pub fn append(&mut self, bytes: &[u8]) {
        self.bytes.to_mut().extend(bytes);
    }

    /// Whether the end of the input has been read.
    pub fn is_whole(&self) -> bool {
        self.rest.is_none()
    }

    pub fn too_large() -> io::Error {
        io::Error::other(
            "more than 2 GiB would be held at once; only a list in --shape flat can be longer",
        )
    }

    /// Forgets the first `count` bytes; later offsets move down by as much.
    pub fn discard(&mut self, count: usize) {
        self.bytes.to_mut().drain(..count);
    }

    /// The read error that ended the input early, if one did.
    pub fn take_failure(&mut self) -> Option<io::Error> {
        self.failure.take()
    }

    pub fn into_bytes(self) -> Arc<Vec<u8>> {
        match (self.bytes, self.owner) {
            (Cow::Borrowed(_), Some(owner)) => owner.clone(),
            (bytes, _) => Arc::new(bytes.into_owned()),
        }
    }
}
