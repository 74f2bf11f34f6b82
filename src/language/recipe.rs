//! From the user's choices to a language: finding its files, and building what is not prebuilt.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use yaxx_definition::{BuildOptions, Definition, Loaded, ProgramFiles};
use yaxx_lex::Scanner;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::File;
use yaxx_yacc::automaton::Tables;
use yaxx_yacc::grammar::Grammar;

use super::bundled::Bundled;
use super::folders::{Boundary, Folders, Location};
use super::lexicon::Lexicon;
use super::loaded::{Language, Variant};
use super::program::ProgramFinder;
use super::supply::Supply;
use crate::hints::{ResolvedHints, resolve};
use crate::parser::{Actions, Parser};

/// What a language is to be made of.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub grammar: GrammarChoice,
    /// `None` is the grammar's own.
    pub scanner: Option<Supply>,
    pub hints: Option<Supply>,
    /// The folders of `-I`.
    pub include: Vec<PathBuf>,
    pub boundary: Option<Boundary>,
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
    finder: ProgramFinder,
}

impl Recipe {
    pub fn new(grammar: GrammarChoice) -> Self {
        Self {
            grammar,
            scanner: None,
            hints: None,
            include: Vec::new(),
            boundary: None,
            build: BuildOptions::default(),
        }
    }

    pub fn read(&self) -> Loaded<Ingredients<'_>> {
        let (bundled, grammar) = self.grammar.read()?;
        let boundary = self.boundary.as_ref();
        let beside = (grammar.path.as_deref()).and_then(|path| hints_beside(path, boundary));
        let hints = match (&self.hints, bundled, beside) {
            (Some(supply), ..) => supply.read()?,
            (None, Some(bundled), _) => bundled.hints_file(),
            (None, None, Some(path)) => Supply::Path(path).read()?,
            (None, None, None) => File::default(),
        };
        let definition = Definition::new(grammar, hints, self.build.clone())?;
        Ok(Ingredients {
            recipe: self,
            bundled,
            finder: ProgramFinder::new(&definition, &self.include, boundary)?,
            definition,
        })
    }
}

/// The file with the grammar's stem, unless it is a link to some other sort of file elsewhere.
fn hints_beside(grammar: &Path, boundary: Option<&Boundary>) -> Option<PathBuf> {
    let (folder, path) = (Location::around(grammar)?, grammar.with_extension("yaxx"));
    let mut folders = Folders::within(boundary);
    folders.allow(&folder);
    folders.admit_by_extension(&folder.join(path.file_name()?), &["yaxx"])?;
    Some(path)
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
        let mut is_scanner_hand_written = false;
        let (scanner, by_name) = match self.with_own_scanner() {
            _ if !has_scanner => (None, Vec::new()),
            Some(bundled) => {
                let (scanner, by_name) = bundled.scanners();
                (Some(scanner), by_name)
            }
            None => {
                let program = self.find_program(&grammar)?;
                is_scanner_hand_written = program.flex_file.is_none();
                let scanner = self.scanner(&program, &grammar, warnings)?;
                (Some(scanner), self.scanners_by_name(&program, &grammar)?)
            }
        };
        warnings.extend(scanner.iter().flat_map(|it| self.unknown_conditions(it)));
        let grammar = Arc::new(grammar);
        let assemble = |tables, scanner| -> Loaded<_> {
            let language = self.assemble(grammar.clone(), tables, scanner, warnings)?;
            Ok(Language {
                is_scanner_hand_written,
                ..language
            })
        };
        let mut variants = Vec::new();
        for (entry, scanner) in self.definition.hints.by_name.iter().zip(by_name) {
            let language = scanner.map(|scanner| assemble(tables.clone(), Some(scanner)));
            variants.push(Variant {
                globs: entry.files.get_ref().clone(),
                language: language.transpose()?,
            });
        }
        Ok(Language {
            variants,
            ..assemble(tables, scanner)?
        })
    }

    /// These are only warnings, since a bundled grammar may be given another scanner.
    fn unknown_conditions(&self, scanner: &Scanner) -> Vec<Diagnostic> {
        let Definition {
            hints,
            files,
            hints_file,
            ..
        } = &self.definition;
        let names = hints.skipped_code.iter().flat_map(|hint| &hint.condition);
        let warnings = names
            .filter(|name| scanner.condition(name.get_ref()).is_none())
            .map(|name| {
                let message = format!("the scanner has no start condition {}", name.get_ref());
                Diagnostic::warning(message)
                    .at(name.span())
                    .in_file(*hints_file)
            });
        files.locate(warnings.collect())
    }

    fn assemble(
        &self,
        grammar: Arc<Grammar>,
        tables: Tables,
        scanner: Option<Scanner>,
        warnings: &[Diagnostic],
    ) -> Loaded<Language> {
        let mut hints = self.resolved_hints(&grammar)?;
        // A scanner of the user's may wrap the language's own, so it hears of both sorts.
        let mut steering = self.definition.hinted_actions(&grammar);
        steering.extend(scanner.iter().flat_map(Scanner::steering_rules));
        let with_code = |&rule| (rule, self.definition.action_code(&grammar, rule));
        let steering_actions = steering.iter().map(with_code).collect();
        let endings = scanner.as_ref().map_or(&[][..], Scanner::endings);
        let actions = Actions::new(&grammar, &tables, steering, endings);
        let may_have_choices = scanner.as_ref().is_some_and(Scanner::may_offer_choices);
        let declared_encoding = hints.declared_encoding.take();
        let lexicon = Arc::new(Lexicon::new(grammar.clone(), scanner, &hints));
        let mut parser = Parser::new(grammar, tables, hints, actions);
        parser.guess = warnings.iter().find(|warning| warning.is_guess()).cloned();
        parser.may_have_choices = may_have_choices;
        Ok(Language {
            parser,
            lexicon,
            variants: Vec::new(),
            declared_encoding,
            is_scanner_hand_written: false,
            steering_actions,
            files: self.paths_read().collect(),
            extensions: self.definition.hints.extensions.clone(),
            warnings: warnings.to_vec(),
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

    /// Finds and reads the scanner's file, if it has one, and the hint's `sources`.
    pub fn find_program(&mut self, grammar: &Grammar) -> Loaded<ProgramFiles> {
        let given = match (&self.recipe.scanner, &self.definition.hints.scanner) {
            (Some(supply), _) => Some(supply.read()?),
            (None, Some(_)) => None,
            (None, None) => self.bundled.map(Bundled::scanner_file),
        };
        let given = given.map(|file| self.definition.files.add(file));
        self.finder.find(&mut self.definition, grammar, given)
    }

    pub fn scanner(
        &mut self,
        program: &ProgramFiles,
        grammar: &Grammar,
        warnings: &mut Vec<Diagnostic>,
    ) -> Loaded<Scanner> {
        (self.definition).scanner(program, grammar, &mut self.finder.code, warnings)
    }

    fn scanners_by_name(
        &mut self,
        program: &ProgramFiles,
        grammar: &Grammar,
    ) -> Loaded<Vec<Option<Scanner>>> {
        let scanners = (self.definition).scanners_by_name(program, grammar, &mut self.finder.code);
        // A scanner that stands in for a bundled one need not have the variables of its hints.
        let are_bundled_hints = self.bundled.is_some() && self.recipe.hints.is_none();
        match scanners {
            Err(_) if are_bundled_hints && self.recipe.scanner.is_some() => Ok(Vec::new()),
            scanners => scanners,
        }
    }

    /// The files that were read, and those of the scanner even if they were not.
    pub fn paths(&self) -> Vec<PathBuf> {
        let mut paths: Vec<_> = self.paths_read().collect();
        let unread = match &self.recipe.scanner {
            Some(Supply::Path(scanner)) => vec![scanner.clone()],
            _ => self.finder.likely_paths(&self.definition),
        };
        for path in unread {
            if !paths.contains(&path) {
                paths.push(path);
            }
        }
        paths
    }

    fn paths_read(&self) -> impl Iterator<Item = PathBuf> {
        (self.definition.files.iter()).filter_map(|file| file.path.clone())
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
