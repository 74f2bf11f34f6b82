//! A folder that the paths in an archive cannot lead out of.
//!
//! A harmless path such as `lib/a.c` still escapes if `lib` is a link to `/etc`. So a path is
//! followed one name at a time, and each step must end inside the folder before anything is made
//! there. That guards against the links that the folder has, not against a process that adds one
//! meanwhile.

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::Diagnostic;
use crate::cli::console::{Outcome, Trouble};
use crate::xml::UnitPath;

/// All its paths have their links resolved.
pub(super) struct ConfinedFolder {
    root: PathBuf,
    /// The files that units have been given.
    taken: HashSet<PathBuf>,
}

impl ConfinedFolder {
    pub fn create(folder: &Path) -> Outcome<Self> {
        let root = fs::create_dir_all(folder).and_then(|()| fs::canonicalize(folder));
        Ok(Self {
            root: root.map_err(Trouble::writing(folder.display()))?,
            taken: HashSet::new(),
        })
    }

    /// Where to write the unit that has this path. Makes the folders on the way.
    pub fn place(&mut self, path: &str) -> Outcome<PathBuf> {
        let checked = UnitPath::parse(path).map_err(io::Error::other);
        (checked.and_then(|path| self.take(&path))).map_err(|reason| {
            Diagnostic::error(format!("cannot restore {path:?}: {reason}")).into()
        })
    }

    fn take(&mut self, path: &UnitPath) -> io::Result<PathBuf> {
        let mut names = path.names();
        let file_name = names.next_back().unwrap_or_default();
        let mut folder = self.root.clone();
        for name in names {
            folder = self.step(&folder, name)?;
            if !folder.exists() {
                fs::create_dir(&folder)?;
            }
        }
        let file = self.step(&folder, file_name)?;
        if let Ok(metadata) = fs::metadata(&file) {
            check_replaceable(&metadata)?;
        }
        if !self.taken.insert(file.clone()) {
            return Err(io::Error::other("an earlier unit is for the same file"));
        }
        Ok(file)
    }

    /// What `name` in `folder` really is, or will be.
    fn step(&self, folder: &Path, name: &str) -> io::Result<PathBuf> {
        let path = folder.join(name);
        let refuse = |place| Err(io::Error::other(format!("the link {name:?} leads {place}")));
        match fs::canonicalize(&path) {
            Ok(real) if real.starts_with(&self.root) => Ok(real),
            Ok(_) => refuse("out of the folder"),
            Err(_) if path.is_symlink() => refuse("nowhere"),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(path),
            Err(error) => Err(error),
        }
    }
}

/// What is written to a device, or to a file that has other names, shows outside the folder too.
fn check_replaceable(metadata: &fs::Metadata) -> io::Result<()> {
    if !metadata.is_file() {
        return Err(io::Error::other("what is there is not a regular file"));
    }
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::nlink(metadata) > 1 {
        return Err(io::Error::other(
            "the file has other hard links, which may be outside the folder",
        ));
    }
    Ok(())
}
