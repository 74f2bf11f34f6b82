//! One of the files that define a language.

use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Position};
use crate::source::{BOM, decode, locate, unmarked_utf16};

/// PostgreSQL's grammar, among the largest in use, has half a megabyte.
const MAX_FILE_BYTES: usize = 16 << 20;
const SCANNER_EXTENSIONS: [&str; 7] = ["l", "ll", "lex", "flex", "lpp", "lxx", "l++"];

/// Text in UTF-8, without a byte order mark, and the name that messages give it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct File {
    pub name: String,
    pub bytes: Cow<'static, [u8]>,
}

/// Where a file is to be had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Supply {
    Path(PathBuf),
    Memory { name: &'static str, bytes: Vec<u8> },
}

pub(crate) type Loaded<T> = Result<T, Vec<Diagnostic>>;

impl Supply {
    pub fn read(&self) -> Result<File, Diagnostic> {
        match self {
            Self::Path(path) => File::read(path),
            Self::Memory { name, bytes } => File::decode(name.to_string(), bytes.clone()),
        }
    }
}

impl File {
    pub(super) fn read(path: &Path) -> Result<Self, Diagnostic> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| Diagnostic::unreadable(&name, error))?;
        Self::decode(name, bytes)
    }

    fn decode(name: String, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        let refusal = |reason: &str| Diagnostic::error(format!("cannot read {name}: {reason}"));
        if bytes.len() > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(refusal(&format!("it is larger than {limit} MiB")));
        }
        if unmarked_utf16(&bytes).is_some() {
            return Err(
                refusal("it seems to be UTF-16 without a byte order mark").note("save it as UTF-8")
            );
        }
        let (bytes, _) = decode(bytes, None).map_err(|problem| refusal(&problem.message))?;
        let bytes = bytes.strip_prefix(BOM).unwrap_or(&bytes).to_vec().into();
        Ok(Self { name, bytes })
    }

    /// With any invalid bytes replaced, so that spans of its text are spans of its bytes.
    pub(super) fn into_valid(mut self) -> Self {
        if let Cow::Owned(text) = self.text() {
            self.bytes = text.into_bytes().into();
        }
        self
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    pub fn locate(&self, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        locate(&mut diagnostics, &self.name, &self.bytes, Position::START);
        diagnostics
    }

    pub(super) fn located<T>(
        &self,
        result: Loaded<(T, Vec<Diagnostic>)>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Loaded<T> {
        let (value, found) = result.map_err(|errors| self.locate(errors))?;
        warnings.extend(self.locate(found));
        Ok(value)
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
