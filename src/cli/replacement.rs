//! Gives a file new content once that is whole, and changes nothing else about the file.
//!
//! The content is gathered in a draft. Renaming the draft over the file is the safest way to
//! finish, since a crash leaves either the old content or the new. But it makes a different file,
//! so it is done only if the draft can take on all of the old one's attributes and no other name
//! leads to the old one. Otherwise the draft is copied into the file itself.

#[cfg(target_os = "linux")]
mod attributes;
mod draft;
mod overwrite;

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

#[cfg(target_os = "linux")]
use attributes::make_twin;
use draft::Draft;
pub(super) use draft::remove_drafts_unless_busy;
use overwrite::overwrite;

pub(super) struct Replacement {
    draft: Draft,
    target: PathBuf,
    /// The file that is at `target` now, open for writing.
    old: Option<File>,
}

impl Replacement {
    /// `target` is a regular file or absent, and no symbolic link.
    pub fn new(target: PathBuf) -> io::Result<Self> {
        let old = open_for_writing(&target)?;
        let folder = target.parent().unwrap_or(Path::new(""));
        let draft = match old {
            None => Draft::ordinary(folder)?,
            Some(_) => Draft::private(folder)?,
        };
        Ok(Self { draft, target, old })
    }

    pub fn file(&mut self) -> &mut File {
        self.draft.file.as_file_mut()
    }

    /// Without this, the target stays as it was.
    pub fn commit(self) -> io::Result<()> {
        self.commit_if(|| Ok(()))
    }

    /// `check` runs after all the slow steps, just before the target is touched.
    pub fn commit_if(self, check: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        let Self {
            mut draft,
            target,
            old,
        } = self;
        let Some(old) = old else {
            // A crash can destroy nothing here, so there is no need to wait for the disk.
            check()?;
            draft.file.persist(target)?;
            return Ok(());
        };
        let can_rename = draft.is_beside && make_twin(draft.file.as_file(), &old).is_ok();
        draft.file.as_file().sync_all()?;
        check()?;
        if can_rename {
            match draft.file.persist(target) {
                Ok(_) => return Ok(()),
                // A file that is mounted on its own, as in a container, cannot be renamed over.
                Err(refused) => draft.file = refused.file,
            }
        }
        overwrite(&old, draft)
    }
}

/// A rename asks only for the folder's permission, so the file's own is asked for here.
fn open_for_writing(path: &Path) -> io::Result<Option<File>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        // The system would let root write it.
        Ok(metadata) if metadata.permissions().readonly() => {
            Err(io::Error::other("it is read-only"))
        }
        Ok(_) => File::options().write(true).open(path).map(Some),
    }
}

/// Only on Linux are access lists extended attributes, which can be copied.
#[cfg(not(target_os = "linux"))]
fn make_twin(_draft: &File, _old: &File) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
