//! The `[[language]]` entries of a `yaxx.toml`.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{Globs, ProjectText, Value};
use crate::cli::console::Outcome;
use crate::language::Boundary;
use crate::{Bundled, Diagnostic, Loader};

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a table that starts with [[language]]"
)]
pub(super) struct Entry {
    name: Value,
    globs: Vec<Value>,
    grammar: Value,
    lexer: Option<Value>,
    hints: Option<Value>,
    #[serde(default)]
    include: Vec<Value>,
}

pub(in crate::cli) struct ProjectLanguage {
    pub name: String,
    pub globs: Globs,
    /// The name of its grammar, if that is a bundled one.
    pub bundled: Option<&'static str>,
    pub loader: Loader,
}

/// Finds the entries' files, and reads none yet.
pub(super) fn resolve(
    entries: &[Entry],
    text: &ProjectText,
    boundary: &Boundary,
) -> Outcome<Vec<ProjectLanguage>> {
    text.require_unique("language", entries.iter().map(|entry| &entry.name))?;
    let languages = entries.iter().map(|entry| entry.resolve(text, boundary));
    languages.collect()
}

impl Entry {
    fn resolve(&self, text: &ProjectText, boundary: &Boundary) -> Outcome<ProjectLanguage> {
        let find = |value: &Value, sort: &str, is_of_sort: fn(&PathBuf) -> bool| {
            let path = boundary.admit(Path::new(value.get_ref()));
            (path.filter(is_of_sort)).ok_or_else(|| out_of_reach(value, sort, text))
        };
        let file = |value| find(value, "file", |path| path.is_file());
        let folder = |value| find(value, "folder", |path| path.join(".").is_dir());

        let grammar = file(&self.grammar);
        let bundled = Bundled::named(self.grammar.get_ref()).filter(|_| grammar.is_err());
        let mut loader = match bundled {
            Some(bundled) => Loader::bundled(bundled.name()),
            None => Loader::from_file(grammar.map_err(|problem| problem.note(Bundled::listing()))?),
        };
        if let Some(lexer) = &self.lexer {
            loader = loader.scanner_file(file(lexer)?);
        }
        if let Some(hints) = &self.hints {
            loader = loader.hints_file(file(hints)?);
        }
        for include in &self.include {
            loader = loader.include(folder(include)?);
        }
        loader.recipe.boundary = Some(boundary.clone());
        Ok(ProjectLanguage {
            name: self.name.get_ref().clone(),
            globs: text.globs(&self.globs, boundary.folder())?,
            bundled: bundled.map(Bundled::name),
            loader,
        })
    }
}

/// The same for what is missing and what is refused, so that it tells nothing of the outside.
fn out_of_reach(path: &Value, sort: &str, text: &ProjectText) -> Diagnostic {
    let message = format!("found no {sort} {path} in the folder of {}", text.name);
    (text.error(message, path.span()))
        .note("no `..`, link or absolute path leads out of that folder")
}
