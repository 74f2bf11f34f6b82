//! Finding and reading one of the files that define a language.

use std::path::{Path, PathBuf};

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::File;

use crate::reading;

/// PostgreSQL's grammar, among the largest in use, has half a megabyte.
const MAX_FILE_BYTES: usize = 16 << 20;
const SCANNER_EXTENSIONS: [&str; 7] = ["l", "ll", "lex", "flex", "lpp", "lxx", "l++"];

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

/// The scanner with the grammar's stem, else the only one in its folder.
pub(super) fn scanner_beside(grammar: &Path) -> Result<PathBuf, Diagnostic> {
    let mut namesakes = SCANNER_EXTENSIONS
        .iter()
        .map(|extension| grammar.with_extension(extension));
    if let Some(path) = namesakes.find(|path| path.is_file()) {
        return Ok(path);
    }
    let files = grammar
        .with_file_name(".")
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let is_scanner = |path: &PathBuf| {
        path.extension()
            .is_some_and(|found| SCANNER_EXTENSIONS.iter().any(|known| found == *known))
    };
    let mut scanners: Vec<_> = files
        .map(|file| grammar.with_file_name(file.file_name()))
        .filter(is_scanner)
        .collect();
    scanners.sort();
    let names: Vec<_> = scanners
        .iter()
        .map(|path| path.display().to_string())
        .collect();
    let found = match &scanners[..] {
        [only] => return Ok(only.clone()),
        [] => "no scanner".to_owned(),
        _ => format!("several scanners ({})", names.join(", ")),
    };
    Err(
        Diagnostic::error(format!("found {found} beside {}", grammar.display()))
            .note("name one with --lexer"),
    )
}
