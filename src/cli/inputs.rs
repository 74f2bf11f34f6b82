//! The source files that a command is given: by name, in folders, from a list, or on standard input.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::console::{Outcome, Trouble};
use super::excludes::Excludes;
use super::languages::Languages;
use crate::{Diagnostic, Source, reading};

#[derive(Clone, clap::Args)]
pub(super) struct InputArgs {
    /// Source files and folders [default: standard input]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Read more paths from this file, one a line or separated by NULs
    #[arg(long, value_name = "FILE", help_heading = "Many files")]
    pub files_from: Option<PathBuf>,
    /// Pass over the files and folders that match, as a line of .gitignore would
    #[arg(long, value_name = "GLOB", help_heading = "Many files")]
    pub exclude: Vec<String>,
    /// How many files to work on at once [default: one for each core]
    #[arg(short, long, value_name = "N", help_heading = "Many files")]
    pub jobs: Option<std::num::NonZeroUsize>,
}

/// A file, or standard input if its path is `-`.
#[derive(Clone)]
pub(super) struct SourceFile(pub PathBuf);

impl InputArgs {
    /// The one source, if that is all there can be.
    pub fn single(&self) -> Option<SourceFile> {
        match &self.paths[..] {
            _ if self.files_from.is_some() => None,
            [] => Some(SourceFile("-".into())),
            [path] if !path.is_dir() => Some(SourceFile(path.clone())),
            _ => None,
        }
    }

    /// Every source in a stable order, and among them what could not be listed.
    pub fn sources(&self, languages: &Languages) -> Outcome<Vec<Outcome<SourceFile>>> {
        if let Some(source) = self.single() {
            return Ok(vec![Ok(source)]);
        }
        let mut listed = self.listed()?;
        let has_folders = self.paths.iter().chain(&listed).any(|path| path.is_dir());
        let excludes = Excludes::new(&self.exclude, has_folders)?;
        listed.retain(|path| !excludes.has_listed(path));
        let mut sources = Vec::new();
        for path in self.paths.iter().cloned().chain(listed) {
            if !path.is_dir() {
                sources.push(Ok(SourceFile(path)));
                continue;
            }
            for entry in walk(&path, excludes.clone()) {
                match entry {
                    Ok(entry)
                        if entry.file_type().is_some_and(|kind| kind.is_file())
                            && languages.reads(entry.path()) =>
                    {
                        sources.push(Ok(SourceFile(entry.into_path())));
                    }
                    Ok(_) => {}
                    // An error at no depth is about a line of a parent folder's ignore file. Like
                    // git, and as in the folder's own files, we pass over a line that is no glob.
                    Err(error) if error.depth().is_none() => {}
                    Err(error) => {
                        sources.push(Err(Diagnostic::error(format!("cannot read {error}")).into()))
                    }
                }
            }
        }
        Ok(sources)
    }

    fn listed(&self) -> Outcome<Vec<PathBuf>> {
        let Some(list) = self.files_from.clone().map(SourceFile) else {
            return Ok(Vec::new());
        };
        Ok(paths_in(&list.read()?))
    }
}

fn walk(folder: &Path, excludes: Excludes) -> ignore::Walk {
    let is_wanted = move |entry: &ignore::DirEntry| {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        !excludes.has_entry(entry.path(), is_folder)
    };
    ignore::WalkBuilder::new(folder)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(is_wanted)
        .build()
}

/// Names are bytes, and need not be UTF-8. In a list with NULs they may also hold line breaks.
fn paths_in(list: &[u8]) -> Vec<PathBuf> {
    let list = match encoding_rs::Encoding::for_bom(list) {
        Some((encoding, mark)) if encoding == encoding_rs::UTF_8 => list[mark..].to_vec(),
        Some((encoding, _)) => encoding.decode(list).0.into_owned().into_bytes(),
        None => list.to_vec(),
    };
    let separator = (b"\0\n".iter().find(|byte| list.contains(byte))).unwrap_or(&b'\r');
    list.split(|byte| byte == separator)
        .map(|name| match (separator, name) {
            (b'\n', [name @ .., b'\r']) => name,
            _ => name,
        })
        .filter(|name| !name.trim_ascii().is_empty())
        .map(path_from_bytes)
        .collect()
}

#[cfg(unix)]
fn path_from_bytes(name: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name).into()
}

#[cfg(not(unix))]
fn path_from_bytes(name: &[u8]) -> PathBuf {
    String::from_utf8_lossy(name).into_owned().into()
}

/// Looks before it opens, since a pipe or a device might block, or never end.
pub(super) fn open_regular(path: &Path) -> io::Result<File> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    File::open(path)
}

impl SourceFile {
    /// `None` for standard input.
    pub fn path(&self) -> Option<&Path> {
        Some(self.0.as_path()).filter(|&path| path != "-")
    }

    pub fn name(&self) -> String {
        self.path()
            .map_or("<stdin>".to_owned(), |path| path.display().to_string())
    }

    pub fn open(&self) -> Outcome<Box<dyn Read>> {
        match self.path() {
            Some(path) => Ok(Box::new(File::open(path).map_err(self.trouble())?)),
            None => Ok(Box::new(io::stdin().lock())),
        }
    }

    pub fn read(&self) -> Outcome<Vec<u8>> {
        match self.path() {
            Some(path) => File::open(path).and_then(|file| reading::source_file(&file)),
            None => reading::source(io::stdin().lock(), 0),
        }
        .map_err(self.trouble())
    }

    /// Its `bytes` as text, if they are in that encoding.
    pub fn decode(&self, bytes: Vec<u8>, encoding: Option<&str>) -> Outcome<Source> {
        Ok(match encoding {
            Some(label) => Source::with_encoding(self.name(), bytes, label),
            None => Source::new(self.name(), bytes),
        }?)
    }

    pub fn trouble(&self) -> impl Fn(io::Error) -> Trouble + use<> {
        Trouble::reading(self.name())
    }
}
