//! A source file that is read in order to be saved again.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};

use super::console::{Outcome, Trouble};
use super::destination::Destination;
use super::inputs::Source;

/// A file as it was when it was read.
pub(super) struct Original {
    pub bytes: Vec<u8>,
    source: Source,
}

impl Original {
    /// Refuses what is no regular file: a pipe could block, and could not be saved.
    pub fn read(source: &Source) -> Outcome<Self> {
        let metadata = fs::metadata(&source.0).map_err(source.trouble())?;
        if !metadata.is_file() {
            return Err(refusal(source, "it is not a regular file"));
        }
        Ok(Self {
            bytes: source.read()?,
            source: source.clone(),
        })
    }

    /// Saves `new` in the file's place, unless the file is read-only or has changed since.
    pub fn replace(&self, new: &[u8]) -> Outcome<()> {
        if new == self.bytes {
            return Ok(());
        }
        let source = &self.source;
        let metadata = fs::metadata(&source.0).map_err(source.trouble())?;
        if metadata.permissions().readonly() {
            return Err(refusal(source, "it is read-only"));
        }
        if source.read()? != self.bytes {
            return Err(refusal(source, "it has changed since it was read"));
        }
        Destination::open(source.path(), [])?.fill(|file| file.write_all(new))
    }
}

/// A file that is named twice, or also through a link of either kind, must not be changed twice.
pub(super) fn keep_each_file_once(sources: &mut Vec<Outcome<Source>>) {
    let mut seen = HashSet::new();
    sources.retain(|source| {
        let path = source.as_ref().ok().and_then(Source::path);
        let file = path.and_then(|path| file_id::get_file_id(path).ok());
        file.is_none_or(|file| seen.insert(file))
    });
}

fn refusal(source: &Source, reason: &str) -> Trouble {
    Trouble::writing(source.name())(io::Error::other(reason))
}
