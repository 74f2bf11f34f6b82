//! Which files a language may read besides those that the user named.
//!
//! A grammar may be a stranger's, and a message quotes the text at fault, so `#include
//! "../../.ssh/id_rsa"` must find nothing. What counts is where a file really lies, once links are
//! followed. To a grammar, a file that is refused looks just like one that is missing.

use std::ffi::OsStr;
use std::io;
use std::path::{Component, Path, PathBuf};

/// Of C and C++ files.
const CODE_EXTENSIONS: [&str; 11] = [
    "h", "hh", "hpp", "hxx", "c", "cc", "cpp", "cxx", "inc", "inl", "def",
];

/// A file or a folder, which need not exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Location {
    /// For messages: it starts as the user's own path did.
    pub shown: PathBuf,
    pub absolute: PathBuf,
}

/// The folders that may be read, by their real paths.
#[derive(Default)]
pub(super) struct Folders {
    /// With all that is below them.
    whole: Vec<PathBuf>,
    /// Only the C files that lie directly in it.
    code_only: Option<PathBuf>,
    boundary: Option<Boundary>,
}

/// A folder that nothing leads out of, not even to a scanner or to hints. It is for a language
/// that was named by a project's file, which may be a stranger's, and not by the user.
#[derive(Clone, Debug)]
pub(crate) struct Boundary(Location);

impl Location {
    /// A folder that the user named. An empty path is the working folder.
    pub fn of_folder(path: &Path) -> io::Result<Self> {
        Ok(Self {
            shown: path.to_owned(),
            absolute: path.join(".").canonicalize()?,
        })
    }

    /// The folder in which a file was named. A pipe, as in `<(command)`, is in none, and nor is
    /// `/dev/stdin`.
    pub fn around(file: &Path) -> Option<Self> {
        let folder = Self::of_folder(file.parent().filter(|_| file.is_file())?).ok()?;
        (folder.absolute != Path::new("/dev")).then_some(folder)
    }

    /// A `..` cancels the name before it unseen, or `../private/../here/x.h` would tell whether
    /// there is a folder `private`.
    pub fn join(&self, path: impl AsRef<Path>) -> Self {
        Self {
            shown: without_detours(&self.shown.join(&path)),
            absolute: without_detours(&self.absolute.join(&path)),
        }
    }

    pub fn parent(&self) -> Self {
        self.join("..")
    }

    /// With all links followed, if it is a regular file. To open a FIFO could block for ever.
    pub fn real_file(&self) -> Option<Self> {
        let absolute = self.absolute.canonicalize().ok()?;
        let shown = self.shown.clone();
        absolute.is_file().then_some(Self { shown, absolute })
    }
}

impl Boundary {
    /// An empty path is the working folder.
    pub fn new(folder: &Path) -> io::Result<Self> {
        Location::of_folder(folder).map(Self)
    }

    /// Its real path.
    pub fn folder(&self) -> &Path {
        &self.0.absolute
    }

    /// Takes a path from this folder, and gives one to open, if what it leads to lies within.
    pub fn admit(&self, path: &Path) -> Option<PathBuf> {
        let location = self.0.join(path);
        let real = Path::new(".").join(&location.shown).canonicalize();
        (real.ok()?.starts_with(self.folder())).then_some(location.shown)
    }
}

impl Folders {
    pub fn within(boundary: Option<&Boundary>) -> Self {
        Self {
            boundary: boundary.cloned(),
            ..Self::default()
        }
    }

    pub fn allow(&mut self, folder: &Location) {
        self.whole.push(folder.absolute.clone());
    }

    /// For a scanner that lies elsewhere. It needs its headers, but the user has not vouched for
    /// its folder, which may be any that happens to hold a scanner.
    pub fn allow_code_beside(&mut self, real_scanner: &Location) {
        self.code_only = Some(real_scanner.parent().absolute);
    }

    /// The real file, if there is one and it may be read.
    pub fn admit(&self, file: &Location) -> Option<Location> {
        self.admit_by_extension(file, &[])
    }

    /// The same, but a file that really has one of these extensions may lie anywhere.
    pub fn admit_by_extension(&self, file: &Location, extensions: &[&str]) -> Option<Location> {
        let file = file.real_file()?;
        let path = &file.absolute;
        let is_allowed = self.whole.iter().any(|folder| path.starts_with(folder))
            || path.parent() == self.code_only.as_deref() && has_extension(path, &CODE_EXTENSIONS)
            || has_extension(path, extensions);
        let is_within = (self.boundary.iter()).all(|boundary| path.starts_with(boundary.folder()));
        (is_allowed && is_within).then_some(file)
    }
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let extension = path.extension().and_then(OsStr::to_str);
    extension.is_some_and(|extension| extensions.contains(&extension))
}

fn without_detours(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for component in path.components() {
        match (component, direct.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => _ = direct.pop(),
            _ => direct.push(component),
        }
    }
    direct
}
