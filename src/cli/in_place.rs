//! A source file that is read in order to be saved again.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::console::{Outcome, Trouble};
use super::inputs::{SourceFile, open_regular};
use super::replacement::Replacement;
use crate::reading;

/// A file as it was when it was read.
pub(super) struct Original {
    pub bytes: Vec<u8>,
    path: PathBuf,
    /// Held open, so that no other file can be given its identity.
    file: Handle,
}

impl Original {
    /// Refuses what is no regular file: a pipe could block, and could not be saved.
    pub fn read(source: &SourceFile) -> Outcome<Self> {
        Self::at(&source.0).map_err(source.trouble())
    }

    /// Saves `new` in the file's place, unless the file is read-only or has changed since.
    pub fn replace(&self, new: &[u8]) -> Outcome<()> {
        if new == self.bytes {
            return Ok(());
        }
        self.save(new)
            .map_err(Trouble::writing(self.path.display()))
    }

    fn at(path: &Path) -> io::Result<Self> {
        let file = open_regular(path)?;
        Ok(Self {
            bytes: reading::source_file(&file)?,
            path: path.to_owned(),
            file: Handle::from_file(file)?,
        })
    }

    fn save(&self, new: &[u8]) -> io::Result<()> {
        // Already here, since the name may by now lead to a pipe, or to nothing.
        self.require_unchanged()?;
        let mut replacement = Replacement::new(fs::canonicalize(&self.path)?)?;
        replacement.file().write_all(new)?;
        replacement.commit_if(|| self.require_unchanged())
    }

    /// By content, since a quick change can leave both the size and the time as they were.
    fn require_unchanged(&self) -> io::Result<()> {
        match Self::at(&self.path) {
            Ok(now) if now.file == self.file && now.bytes == self.bytes => Ok(()),
            Err(error) if self.path.is_file() => Err(error),
            _ => Err(io::Error::other("it has changed since it was read")),
        }
    }
}

/// A file that is named twice, or also through a link of either kind, must not be changed twice.
pub(super) fn keep_each_file_once(sources: &mut Vec<Outcome<SourceFile>>) {
    let mut seen = HashSet::new();
    sources.retain(|source| {
        let path = source.as_ref().ok().and_then(SourceFile::path);
        let file = path.and_then(|path| file_id::get_file_id(path).ok());
        file.is_none_or(|file| seen.insert(file))
    });
}

#[cfg(test)]
mod tests;
