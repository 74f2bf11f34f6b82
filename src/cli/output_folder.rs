//! Where results go under `--out-dir`, and how a document finds its DTD from there.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use super::console::{Outcome, Trouble};
use super::destination::also_an_input;
use super::inputs::SourceFile;
use crate::Diagnostic;

const NOT_IN_URI: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~');

pub(super) struct OutputFolder<'a> {
    folder: &'a Path,
    base: Base,
    /// With links resolved. One file's result must not replace another file.
    inputs: HashSet<PathBuf>,
}

/// The folder whose layout is repeated, in an output folder or in an archive.
pub(super) struct Base(PathBuf);

impl<'a> OutputFolder<'a> {
    /// Takes out of `sources` the results of an earlier run.
    pub fn new(
        folder: &'a Path,
        paths: &[PathBuf],
        sources: &mut Vec<Outcome<SourceFile>>,
    ) -> Outcome<Self> {
        let results = resolved(folder);
        if !paths
            .iter()
            .any(|path| resolved(path).starts_with(&results))
        {
            sources.retain(|source| {
                !source
                    .as_ref()
                    .is_ok_and(|source| resolved(&source.0).starts_with(&results))
            });
        }
        let base = Base::new(paths, sources)
            .ok_or_else(|| Diagnostic::error("--out-dir needs files, not standard input"))?;
        let files = sources.iter().flatten().map(|source| resolved(&source.0));
        Ok(Self {
            folder,
            base,
            inputs: files.flat_map(fs::canonicalize).collect(),
        })
    }

    /// The path of a source's result.
    pub fn place(&self, source: &SourceFile, extension: &str) -> Outcome<PathBuf> {
        let inside = self.base.path_to(source);
        let place = self.folder.join(inside).with_added_extension(extension);
        if fs::canonicalize(&place).is_ok_and(|real| self.inputs.contains(&real)) {
            return Err(also_an_input(&place));
        }
        Ok(place)
    }
}

impl Base {
    /// The only folder given, else the working folder, else the nearest that holds all the sources.
    /// `None` if one of them is standard input.
    pub fn new(paths: &[PathBuf], sources: &[Outcome<SourceFile>]) -> Option<Self> {
        let mut base = match paths {
            [only] if only.is_dir() => resolved(only),
            _ => resolved(Path::new(".")),
        };
        let files = sources
            .iter()
            .flatten()
            .map(|source| source.path().map(resolved));
        let files: Vec<_> = files.collect::<Option<_>>()?;
        if let Some(outside) = files.iter().find(|file| !file.starts_with(&base)) {
            base = outside.clone();
            while base.pop() && !files.iter().all(|file| file.starts_with(&base)) {}
        }
        Some(Self(base))
    }

    /// Relative, and without `..`.
    pub fn path_to(&self, source: &SourceFile) -> PathBuf {
        let file = resolved(&source.0);
        let inside = file.strip_prefix(&self.0).unwrap_or(&file).components();
        inside
            .filter(|part| matches!(part, Component::Normal(_)))
            .collect()
    }
}

/// Makes the folder that `file` is to be in.
pub(super) fn make_folder_of(file: &Path) -> Outcome<()> {
    let folder = file.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder).map_err(Trouble::writing(folder.display()))
}

/// The URI of `target` as seen from `document`; as it was given if the document has no path.
pub(super) fn uri_between(document: Option<&Path>, target: &Path) -> String {
    let folder = document
        .map(resolved)
        .and_then(|document| Some(document.parent()?.to_owned()));
    let relative = folder.and_then(|folder| pathdiff::diff_paths(resolved(target), folder));
    let parts = relative
        .as_deref()
        .unwrap_or(target)
        .components()
        .map(|part| match part {
            Component::RootDir => String::new(),
            _ => percent_encode(part.as_os_str().as_encoded_bytes(), NOT_IN_URI).to_string(),
        });
    parts.collect::<Vec<_>>().join("/")
}

/// Absolute, and without `..`.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for part in std::path::absolute(path)
        .as_deref()
        .unwrap_or(path)
        .components()
    {
        if part == Component::ParentDir {
            clean.pop();
        } else {
            clean.push(part);
        }
    }
    clean
}
