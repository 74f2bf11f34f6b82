//! Reading one of the files that define a language.

use std::path::PathBuf;

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::File;

use crate::reading;

/// PostgreSQL's grammar, among the largest in use, has half a megabyte.
const MAX_FILE_BYTES: usize = 16 << 20;

/// Where a file is to be had.
#[derive(Clone, Debug)]
pub(crate) enum Supply {
    Path(PathBuf),
    Memory { name: &'static str, bytes: Vec<u8> },
}

impl Supply {
    pub fn read(&self) -> Result<File, Diagnostic> {
        match self {
            Self::Path(path) => {
                let name = path.display().to_string();
                let bytes = std::fs::File::open(path)
                    .and_then(|file| reading::small_file(MAX_FILE_BYTES, &file))
                    .map_err(|error| Diagnostic::unreadable(&name, error))?;
                let path = Some(path.clone());
                File::decode(name, bytes).map(|file| File { path, ..file })
            }
            Self::Memory { name, bytes } if bytes.len() > MAX_FILE_BYTES => Err(
                Diagnostic::unreadable(name, reading::larger_than(MAX_FILE_BYTES)),
            ),
            Self::Memory { name, bytes } => File::decode(name.to_string(), bytes.clone()),
        }
    }
}
