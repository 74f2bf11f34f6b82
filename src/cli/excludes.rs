//! The paths to pass over: those of `--exclude`, and those that `yaxx.toml` lists.

use std::path::Path;

use super::console::Outcome;
use super::project::{Globs, Project};
use crate::Diagnostic;

#[derive(Clone)]
pub(super) struct Excludes {
    of_run: Globs,
    of_project: Option<Globs>,
}

impl Excludes {
    /// `yaxx.toml` is read only if a folder will be walked. So one that the user does not know of,
    /// in some folder above, has no say about files that are named.
    pub fn new(globs: &[String], has_folders: bool) -> Outcome<Self> {
        let here = std::env::current_dir().unwrap_or_default();
        let of_run = Globs::new(globs.iter().map(String::as_str), &here)
            .map_err(|bad| Diagnostic::error(bad.message).about("--exclude"))?;
        let project = if has_folders { Project::find()? } else { None };
        Ok(Self {
            of_run,
            of_project: project.map(|project| project.excluded),
        })
    }

    /// For what a walk comes upon. It does not enter an excluded folder.
    pub fn has_entry(&self, path: &Path, is_folder: bool) -> bool {
        self.of_run.match_anywhere(path, is_folder)
            || (self.of_project.iter()).any(|globs| globs.match_inside(path, is_folder))
    }

    /// For a path from `--files-from`, whose folders no walk has looked at.
    pub fn has_listed(&self, path: &Path) -> bool {
        let folders = path.ancestors().skip(1);
        self.of_run.match_anywhere(path, path.is_dir())
            || (folders.filter(|folder| folder.file_name().is_some()))
                .any(|folder| self.of_run.match_anywhere(folder, true))
    }
}
