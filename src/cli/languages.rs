//! The language of each source: the one that was named, or a bundled one by extension.

use std::path::Path;
use std::sync::OnceLock;

use super::console::{self, Outcome};
use super::inputs::SourceFile;
use super::options::{GrammarArgs, OutputArgs};
use crate::{Bundled, Diagnostic, Language, Loader};

pub(super) enum Languages {
    Named(Box<Language>),
    ByExtension(Vec<Candidate>),
}

/// A bundled language, which is loaded when the first of its files comes up.
pub(super) struct Candidate {
    extensions: &'static [&'static str],
    loader: Loader,
    loaded: OnceLock<Outcome<Language>>,
}

/// `yaxx languages`.
pub(super) fn list() -> Outcome {
    let line = |bundled: &Bundled| {
        format!(
            "{:<11}.{}\n",
            bundled.name(),
            bundled.extensions().join(" .")
        )
    };
    OutputArgs::default().print(&Bundled::all().iter().map(line).collect::<String>())
}

impl Languages {
    pub fn new(args: &GrammarArgs) -> Outcome<Self> {
        if args.grammar.is_some() {
            return Ok(Self::Named(Box::new(load(&args.loader()?)?)));
        }
        let candidate = |bundled: &Bundled| Candidate {
            extensions: bundled.extensions(),
            loader: args.apply(Loader::bundled(bundled.name())),
            loaded: OnceLock::new(),
        };
        Ok(Self::ByExtension(
            Bundled::all().iter().map(candidate).collect(),
        ))
    }

    /// Whether a file that was found in a folder is one to work on.
    pub fn reads(&self, path: &Path) -> bool {
        match self {
            Self::Named(language) => {
                language.extensions().is_empty() || has_extension(path, language.extensions())
            }
            Self::ByExtension(candidates) => candidates
                .iter()
                .any(|candidate| has_extension(path, candidate.extensions)),
        }
    }

    pub fn of(&self, source: &SourceFile) -> Outcome<&Language> {
        let candidates = match self {
            Self::Named(language) => return Ok(language),
            Self::ByExtension(candidates) => candidates,
        };
        let Some(candidate) = candidates
            .iter()
            .find(|candidate| has_extension(&source.0, candidate.extensions))
        else {
            let problem =
                Diagnostic::error(format!("cannot tell the language of {}", source.name()));
            return Err(problem
                .note("name a grammar with --grammar; `yaxx languages` lists the bundled ones")
                .into());
        };
        let loaded = candidate.loaded.get_or_init(|| load(&candidate.loader));
        loaded.as_ref().map_err(Clone::clone)
    }
}

/// Shows the warnings at once, so that they are not repeated for each file.
fn load(loader: &Loader) -> Outcome<Language> {
    let language = loader.load().map_err(|error| {
        let (errors, warnings) = console::errors_and_warnings(&error);
        console::show(&warnings);
        errors
    })?;
    console::show(language.warnings());
    Ok(language)
}

fn has_extension(path: &Path, extensions: &[impl AsRef<str>]) -> bool {
    let matches = |found: &std::ffi::OsStr| {
        (extensions.iter())
            .any(|known| found.eq_ignore_ascii_case(known.as_ref().trim_start_matches('.')))
    };
    path.extension().is_some_and(matches)
}
