//! From the user's choices to a language: finding its files, and building what is not prebuilt.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use yaxx_definition::{BuildOptions, Definition, Loaded};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::{File, FileId};
use yaxx_yacc::grammar::Grammar;

use super::bundled::Bundled;
use super::loaded::Language;
use super::supply::{Supply, scanner_beside};
use crate::hints::{ResolvedHints, resolve};
use crate::parser::Parser;

/// What a language is to be made of.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub grammar: GrammarChoice,
    /// `None` is the grammar's own.
    pub scanner: Option<Supply>,
    pub hints: Option<Supply>,
    pub build: BuildOptions,
}

#[derive(Clone, Debug)]
pub(crate) enum GrammarChoice {
    Bundled(String),
    Supplied(Supply),
    /// A file or, if there is none, a bundled grammar of that name.
    FileOrBundled(PathBuf),
}

/// A recipe whose grammar and hints have been read. The scanner is read only where it is needed.
pub(crate) struct Ingredients<'a> {
    recipe: &'a Recipe,
    bundled: Option<&'static Bundled>,
    pub definition: Definition,
}

impl Recipe {
    pub fn new(grammar: GrammarChoice) -> Self {
        Self {
            grammar,
            scanner: None,
            hints: None,
            build: BuildOptions::default(),
        }
    }

    pub fn read(&self) -> Loaded<Ingredients<'_>> {
        let (bundled, grammar) = self.grammar.read()?;
        let beside = grammar
            .path
            .as_ref()
            .map(|path| path.with_extension("yaxx"));
        let hints = match (&self.hints, bundled, beside.filter(|path| path.is_file())) {
            (Some(supply), ..) => supply.read()?,
            (None, Some(bundled), _) => bundled.hints_file(),
            (None, None, Some(path)) => Supply::Path(path).read()?,
            (None, None, None) => File::default(),
        };
        Ok(Ingredients {
            recipe: self,
            bundled,
            definition: Definition::new(grammar, hints, self.build.clone())?,
        })
    }
}

impl GrammarChoice {
    fn read(&self) -> Result<(Option<&'static Bundled>, File), Diagnostic> {
        let bundled = match self {
            Self::Supplied(supply) => return Ok((None, supply.read()?)),
            Self::Bundled(name) => Bundled::named(name).ok_or_else(|| {
                Diagnostic::error(format!("no bundled grammar is named {name}"))
                    .note(Bundled::listing())
            })?,
            Self::FileOrBundled(path) => match path.to_str().and_then(Bundled::named) {
                Some(bundled) if !path.is_file() => bundled,
                _ => {
                    let file = Supply::Path(path.clone()).read();
                    let file = file.map_err(|problem| match path.is_file() {
                        true => problem,
                        false => problem.note(Bundled::listing()),
                    });
                    return Ok((None, file?));
                }
            },
        };
        Ok((Some(bundled), bundled.grammar_file()))
    }
}

impl Ingredients<'_> {
    /// Warnings are added also if the language then cannot be built.
    pub fn language(
        mut self,
        has_scanner: bool,
        warnings: &mut Vec<Diagnostic>,
    ) -> Loaded<Language> {
        let (grammar, tables) = match self.with_own_tables() {
            Some(bundled) => bundled.tables(),
            None => self.definition.tables(warnings)?,
        };
        let steering = self.definition.steering_actions(&grammar);
        let scanner = match self.with_own_scanner() {
            _ if !has_scanner => None,
            Some(bundled) => Some(bundled.scanner()),
            None => {
                let file = self.read_scanner()?;
                Some((self.definition).scanner(file, &grammar, &steering, warnings)?)
            }
        };
        let mut hints = self.resolved_hints(&grammar)?;
        hints.scanner_actions = steering.iter().map(|(rule, _)| *rule).zip(0..).collect();
        Ok(Language {
            parser: Parser::new(Arc::new(grammar), tables, hints),
            scanner,
            steering_actions: steering.into_iter().map(|(_, code)| code).collect(),
            files: self.paths_read().collect(),
            extensions: self.definition.hints.extensions,
            warnings: warnings.clone(),
        })
    }

    /// What the hints tell the parser.
    pub fn resolved_hints(&self, grammar: &Grammar) -> Loaded<ResolvedHints> {
        let Definition {
            files,
            hints,
            hints_file,
            ..
        } = &self.definition;
        resolve(hints, grammar).map_err(|problem| files.locate(vec![problem.in_file(*hints_file)]))
    }

    pub fn read_scanner(&mut self) -> Loaded<FileId> {
        let file = match (self.scanner_supply()?, self.bundled) {
            (Some(supply), _) => supply.read()?,
            (None, Some(bundled)) => bundled.scanner_file(),
            (None, None) => {
                return Err(Diagnostic::error("the grammar was given without a scanner").into());
            }
        };
        Ok(self.definition.files.add(file))
    }

    /// The files that were read, and the scanner's even if it was not.
    pub fn paths(&self) -> Vec<PathBuf> {
        let mut paths: Vec<_> = self.paths_read().collect();
        if let Ok(Some(Supply::Path(scanner))) = self.scanner_supply()
            && !paths.contains(&scanner)
        {
            paths.push(scanner);
        }
        paths
    }

    fn paths_read(&self) -> impl Iterator<Item = PathBuf> {
        (self.definition.files.iter()).filter_map(|file| file.path.clone())
    }

    /// The one named by the recipe or the hints, else the one beside the grammar's file.
    fn scanner_supply(&self) -> Result<Option<Supply>, Diagnostic> {
        let definition = &self.definition;
        let hints_name = Path::new(&definition.files[definition.hints_file].name);
        let grammar_path = &definition.files[definition.grammar_file].path;
        Ok(
            match (
                &self.recipe.scanner,
                &definition.hints.scanner,
                grammar_path,
            ) {
                (Some(supply), ..) => Some(supply.clone()),
                (None, Some(name), _) => Some(Supply::Path(hints_name.with_file_name(name))),
                (None, None, Some(grammar)) => Some(Supply::Path(scanner_beside(grammar)?)),
                (None, None, None) => None,
            },
        )
    }

    /// The bundled grammar, if nothing changes its tables. Only `%define` variables can.
    fn with_own_tables(&self) -> Option<&'static Bundled> {
        let Recipe { hints, build, .. } = self.recipe;
        (self.bundled).filter(|_| hints.is_none() && build.defines.is_empty())
    }

    /// The same for its scanner.
    fn with_own_scanner(&self) -> Option<&'static Bundled> {
        let Recipe { scanner, build, .. } = self.recipe;
        (self.with_own_tables()).filter(|_| scanner.is_none() && *build == BuildOptions::default())
    }
}

#[cfg(test)]
mod tests {
    use crate::Loader;

    #[test]
    fn an_option_rebuilds_only_what_it_changes() {
        let csv = || Loader::bundled("csv");
        for (loader, expected) in [
            (csv(), [true, true]),
            (csv().set("separator", ";"), [true, false]),
            (csv().ignore_case(true), [true, false]),
            (csv().scanner_text("%%"), [true, false]),
            (csv().define("lr.type", "ielr"), [false, false]),
            (csv().hints_text(""), [false, false]),
        ] {
            let read = loader.recipe.read().unwrap();
            let prebuilt = [read.with_own_tables(), read.with_own_scanner()];
            assert_eq!(prebuilt.map(|part| part.is_some()), expected, "{loader:?}");
        }
    }
}
