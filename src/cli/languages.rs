//! The language of each source: the one that was named, or else the one that its path picks.

use std::path::Path;
use std::sync::OnceLock;

use super::console::{self, Outcome};
use super::inputs::SourceFile;
use super::options::{GrammarArgs, OutputArgs};
use super::project::{Globs, Project, ProjectLanguage};
use crate::{Bundled, Diagnostic, Language, Loader};

pub(super) enum Languages {
    Named(Box<Language>),
    ByPath(Vec<Candidate>),
}

/// A project's language or a bundled one, which is loaded when the first of its files comes up.
pub(super) struct Candidate {
    files: Files,
    /// What a lint rule may call it: its own name, and that of its grammar if that is bundled.
    pub names: Vec<String>,
    loader: Loader,
    loaded: OnceLock<Outcome<Language>>,
}

enum Files {
    Globs(Globs),
    Extensions(&'static [&'static str]),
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
        let own = Project::find()?.map(|project| project.languages);
        Ok(Self::by_path(&own.unwrap_or_default(), args))
    }

    /// A project's own languages, and after them the bundled ones.
    pub fn by_path(own: &[ProjectLanguage], args: &GrammarArgs) -> Self {
        // A project that calls its own grammar `sql` does not mean the bundled one by that name.
        let is_free = |name: &&str| {
            (own.iter()).all(|language| language.name != *name || language.bundled == Some(name))
        };
        let candidate = |files, names: [Option<&str>; 2], loader| Candidate {
            files,
            names: names.into_iter().flatten().map(str::to_owned).collect(),
            loader: args.apply(loader),
            loaded: OnceLock::new(),
        };
        let of_project = own.iter().map(|language| {
            let names = [Some(&*language.name), language.bundled.filter(is_free)];
            let files = Files::Globs(language.globs.clone());
            candidate(files, names, language.loader.clone())
        });
        let bundled = Bundled::all().iter().map(|bundled| {
            let names = [Some(bundled.name()).filter(is_free), None];
            let files = Files::Extensions(bundled.extensions());
            candidate(files, names, Loader::bundled(bundled.name()))
        });
        Self::ByPath(of_project.chain(bundled).collect())
    }

    /// Whether a file that was found in a folder is one to work on.
    pub fn reads(&self, path: &Path) -> bool {
        match self {
            Self::Named(language) => {
                language.extensions().is_empty() || has_extension(path, language.extensions())
            }
            Self::ByPath(_) => self.candidate_for(path).is_some(),
        }
    }

    pub fn of_all(&self, sources: &[Outcome<SourceFile>]) -> Vec<&Language> {
        let mut used: Vec<&Language> = Vec::new();
        for language in sources.iter().flatten().flat_map(|source| self.of(source)) {
            if !used.iter().any(|&known| std::ptr::eq(known, language)) {
                used.push(language);
            }
        }
        used
    }

    pub fn of(&self, source: &SourceFile) -> Outcome<&Language> {
        if let Self::Named(language) = self {
            return Ok(language);
        }
        let Some(candidate) = source.path().and_then(|path| self.candidate_for(path)) else {
            let problem =
                Diagnostic::error(format!("cannot tell the language of {}", source.name()));
            return Err(problem
                .note("name a grammar with --grammar; `yaxx languages` lists the bundled ones")
                .into());
        };
        candidate.language()
    }

    pub fn candidate_for(&self, path: &Path) -> Option<&Candidate> {
        (self.candidates().iter()).find(|candidate| match &candidate.files {
            Files::Globs(globs) => globs.match_inside(path, false),
            Files::Extensions(extensions) => has_extension(path, extensions),
        })
    }

    pub fn candidates(&self) -> &[Candidate] {
        match self {
            Self::Named(_) => &[],
            Self::ByPath(candidates) => candidates,
        }
    }
}

impl Candidate {
    pub fn language(&self) -> Outcome<&Language> {
        let loaded = self.loaded.get_or_init(|| load(&self.loader));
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
