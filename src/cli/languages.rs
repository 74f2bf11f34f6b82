//! The language of each source: the one that was named, or a bundled one by extension.

use std::path::Path;
use std::sync::OnceLock;

use super::console::{self, Outcome};
use super::inputs::Source;
use super::options::{GrammarArgs, OutputArgs};
use crate::diagnostic::Diagnostic;
use crate::language::{BUNDLED, Bundled, Definition, Language, LoadOptions};

pub(super) enum Languages {
    Named(Box<Language>),
    ByExtension(LoadOptions, Vec<Candidate>),
}

pub(super) struct Candidate {
    bundled: &'static Bundled,
    extensions: Vec<String>,
    loaded: OnceLock<Outcome<Language>>,
}

/// `yaxx languages`.
pub(super) fn list() -> Outcome {
    let line =
        |bundled: &Bundled| format!("{:<11}.{}\n", bundled.name, bundled.extensions().join(" ."));
    OutputArgs::default().print(&BUNDLED.iter().map(line).collect::<String>())
}

impl Languages {
    pub fn new(args: &GrammarArgs) -> Outcome<Self> {
        let options = args.load_options();
        if let Some(grammar) = &args.grammar {
            return Ok(Self::Named(Box::new(build(&Definition::find(
                grammar, &options,
            )?)?)));
        }
        let candidate = |bundled: &'static Bundled| Candidate {
            bundled,
            extensions: bundled.extensions(),
            loaded: OnceLock::new(),
        };
        Ok(Self::ByExtension(
            options,
            BUNDLED.iter().map(candidate).collect(),
        ))
    }

    /// Whether a file that was found in a folder is one to work on.
    pub fn reads(&self, path: &Path) -> bool {
        match self {
            Self::Named(language) => {
                language.extensions.is_empty() || has_extension(path, &language.extensions)
            }
            Self::ByExtension(_, candidates) => candidates
                .iter()
                .any(|candidate| has_extension(path, &candidate.extensions)),
        }
    }

    pub fn of(&self, source: &Source) -> Outcome<&Language> {
        let (options, candidates) = match self {
            Self::Named(language) => return Ok(language),
            Self::ByExtension(options, candidates) => (options, candidates),
        };
        let Some(candidate) = candidates
            .iter()
            .find(|candidate| has_extension(&source.0, &candidate.extensions))
        else {
            let problem =
                Diagnostic::error(format!("cannot tell the language of {}", source.name()));
            return Err(problem
                .note("name a grammar with --grammar; `yaxx languages` lists the bundled ones")
                .into());
        };
        let loaded = candidate
            .loaded
            .get_or_init(|| build(&Definition::bundled(candidate.bundled, options)?));
        loaded.as_ref().map_err(Clone::clone)
    }
}

fn build(definition: &Definition) -> Outcome<Language> {
    let mut warnings = Vec::new();
    let language = definition.language(&mut warnings);
    console::show(&warnings);
    Ok(language?)
}

fn has_extension(path: &Path, extensions: &[String]) -> bool {
    let matches = |found: &std::ffi::OsStr| {
        extensions
            .iter()
            .any(|known| found.eq_ignore_ascii_case(known.trim_start_matches('.')))
    };
    path.extension().is_some_and(matches)
}
