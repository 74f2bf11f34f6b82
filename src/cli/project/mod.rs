//! `yaxx.toml`: a project's own languages, the paths that it excludes, and its lint rules.

mod globs;
mod languages;
mod text;

use std::io;
use std::path::{Path, PathBuf};

pub(super) use globs::Globs;
pub(super) use languages::ProjectLanguage;
use serde::Deserialize;
use serde::de::IgnoredAny;
pub(super) use text::{ProjectText, Value};

use super::console::{Outcome, Trouble};
use super::inputs::open_regular;
use crate::language::Boundary;
use crate::reading;

pub(super) const FILE_NAME: &str = "yaxx.toml";
const MAX_FILE_BYTES: usize = 1 << 20;

pub(super) struct Project {
    pub text: ProjectText,
    pub excluded: Globs,
    pub languages: Vec<ProjectLanguage>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Keys {
    exclude: Vec<Value>,
    language: Vec<languages::Entry>,
    /// Only `lint` reads the rules, so that a bad one stops no other command.
    #[serde(rename = "rule")]
    _rules: IgnoredAny,
}

impl Project {
    /// The nearest one, in the working folder or above it.
    pub fn find() -> Outcome<Option<Self>> {
        let here = std::env::current_dir().unwrap_or_default();
        let has_file = |folder: &Path| folder.join(FILE_NAME).symlink_metadata().is_ok();
        let Some(levels) = here.ancestors().position(has_file) else {
            return Ok(None);
        };
        let folder: PathBuf = std::iter::repeat_n("..", levels).collect();
        let name = folder.join(FILE_NAME).display().to_string();
        let boundary = Boundary::new(&folder).map_err(Trouble::reading(&name))?;
        let bytes = read(&boundary).map_err(Trouble::reading(&name))?;
        Self::new(ProjectText::new(name, bytes)?, &boundary).map(Some)
    }

    pub fn new(text: ProjectText, boundary: &Boundary) -> Outcome<Self> {
        let keys: Keys = text.keys()?;
        Ok(Self {
            excluded: text.globs(&keys.exclude, boundary.folder())?,
            languages: languages::resolve(&keys.language, &text, boundary)?,
            text,
        })
    }
}

/// A message quotes the line at fault, so a stranger's link must not lead to a private file.
fn read(boundary: &Boundary) -> io::Result<Vec<u8>> {
    let path = boundary.admit(Path::new(FILE_NAME));
    let path = path.ok_or_else(|| io::Error::other("it is a link to no file in its folder"))?;
    reading::small_file(MAX_FILE_BYTES, &open_regular(&path)?)
}
