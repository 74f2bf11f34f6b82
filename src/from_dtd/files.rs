//! The files of a DTD: where they are, their text, and messages about places in them.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::{File, FileId, Files, Span};
use yaxx_text::source::{Encoding, decode};

/// Modular DTDs have some dozens.
const MAX_FILES: usize = 10_000;

#[derive(Default)]
pub(super) struct EntityFiles {
    files: Files,
    /// Each file's text again, in a form that an entity which is being read can share.
    texts: FxHashMap<FileId, Rc<str>>,
    /// Not yet located, as that takes one pass over a file for all of its own.
    warnings: Vec<Diagnostic>,
}

impl EntityFiles {
    pub fn add(&mut self, path: &Path, bytes: Vec<u8>) -> Result<FileId, Diagnostic> {
        let text = match self.texts.len() {
            MAX_FILES => Err(format!("a DTD may have only {MAX_FILES} files")),
            _ => text_of(bytes),
        };
        let text = text.map_err(|reason| {
            Diagnostic::error(format!("cannot read {}: {reason}", path.display()))
        })?;
        let id = self.files.add(File {
            name: path.display().to_string(),
            path: Some(path.to_owned()),
            bytes: text.clone().into_bytes().into(),
        });
        self.texts.insert(id, text.into());
        Ok(id)
    }

    /// The text, and the offset just past its byte order mark and text declaration.
    pub fn content(&self, file: FileId) -> (Rc<str>, usize) {
        let text = &self.texts[&file];
        let unmarked = text.strip_prefix('\u{FEFF}').unwrap_or(text);
        let declared = text_declaration(unmarked).map_or(0, str::len);
        (Rc::clone(text), text.len() - unmarked.len() + declared)
    }

    /// The file that a system identifier in `base` names; `None` if it is not a local one.
    pub fn resolve(&self, base: FileId, identifier: &str) -> Option<PathBuf> {
        let local = ["file://localhost", "file://", "file:"]
            .iter()
            .find_map(|scheme| identifier.strip_prefix(scheme));
        let is_remote = match local {
            Some(path) => !path.starts_with('/'),
            None => has_scheme(identifier),
        };
        let path = percent_decode_str(local.unwrap_or(identifier)).decode_utf8_lossy();
        let folder = self.files[base]
            .path
            .as_deref()?
            .parent()
            .unwrap_or(Path::new(""));
        (!is_remote && !path.starts_with("//")).then(|| folder.join(&*path))
    }

    pub fn locate(&self, site: Span, problem: Diagnostic) -> Diagnostic {
        self.files.locate(vec![problem.at(site)]).remove(0)
    }

    pub fn warn(&mut self, site: Span, warning: Diagnostic) {
        self.warnings.push(warning.at(site));
    }

    pub fn into_warnings(mut self) -> Vec<Diagnostic> {
        let place =
            |warning: &Diagnostic| (warning.labels[0].span.file, warning.labels[0].span.start);
        self.warnings.sort_by_key(place);
        self.files.locate(self.warnings)
    }
}

/// Stray bytes in UTF-8 do no harm in a comment, and are refused in a name.
fn text_of(bytes: Vec<u8>) -> Result<String, String> {
    let encoding = declared_encoding(&String::from_utf8_lossy(&bytes))?;
    let (text, _) = decode(bytes, encoding).map_err(|problem| problem.message)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

fn declared_encoding(text: &str) -> Result<Option<Encoding>, String> {
    let label = text_declaration(text)
        .and_then(|declaration| declaration.split_once("encoding"))
        .and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
    let known = |label| {
        Encoding::for_label(label).ok_or_else(|| format!("its encoding, {label:?}, is unknown"))
    };
    label.map(known).transpose()
}

fn text_declaration(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("<?xml")?;
    let rest = rest.strip_prefix(|next: char| next.is_ascii_whitespace())?;
    let (_, after) = rest.split_once("?>")?;
    Some(&text[..text.len() - after.len()])
}

/// One letter before a colon is a drive.
fn has_scheme(identifier: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '+' | '-' | '.');
    identifier
        .split_once(':')
        .is_some_and(|(scheme, _)| scheme.len() > 1 && scheme.chars().all(is_allowed))
}
