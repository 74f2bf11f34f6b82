//! Globs as a `.gitignore` has them, relative to one folder.

use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::cli::output_folder::resolved;

#[derive(Clone)]
pub(in crate::cli) struct Globs {
    matcher: Gitignore,
    /// Absolute, and without links.
    folder: PathBuf,
}

pub(in crate::cli) struct BadGlob {
    /// `None` if the globs are too large together.
    pub index: Option<usize>,
    pub message: String,
}

impl Globs {
    pub fn new<'a>(globs: impl Iterator<Item = &'a str>, folder: &Path) -> Result<Self, BadGlob> {
        let bad = |index, error: ignore::Error| BadGlob {
            index,
            message: error.to_string(),
        };
        let mut builder = GitignoreBuilder::new(".");
        builder.allow_unclosed_class(false);
        for (index, glob) in globs.enumerate() {
            // To git `./a` matches nothing, and `/a` is what it means.
            let anchored = glob.strip_prefix('.').filter(|rest| rest.starts_with('/'));
            let added = builder.add_line(None, anchored.unwrap_or(glob));
            added.map_err(|error| bad(Some(index), error))?;
        }
        Ok(Self {
            matcher: builder.build().map_err(|error| bad(None, error))?,
            folder: folder.to_owned(),
        })
    }

    /// A path outside the folder matches none.
    pub fn match_inside(&self, path: &Path, is_folder: bool) -> bool {
        !self.matcher.is_empty()
            && (self.inside(path))
                .is_some_and(|path| self.matcher.matched(path, is_folder).is_ignore())
    }

    /// A path outside the folder is taken as `../a`, which `*.c` or `../a` may match.
    pub fn match_anywhere(&self, path: &Path, is_folder: bool) -> bool {
        !self.matcher.is_empty()
            && (self.inside(path))
                .or_else(|| pathdiff::diff_paths(resolved(path), &self.folder))
                .is_some_and(|path| self.matcher.matched(path, is_folder).is_ignore())
    }

    /// The path from the folder on. An absolute one may reach the folder through a link.
    fn inside(&self, path: &Path) -> Option<PathBuf> {
        let below = |path: &Path| path.strip_prefix(&self.folder).ok().map(Path::to_owned);
        let path = resolved(path);
        below(&path).or_else(|| below(&path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
    }
}
