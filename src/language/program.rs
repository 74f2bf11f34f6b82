//! Finds the files of the program that scans: a Flex file or a `yylex` of its own, and more C.

use std::path::{Path, PathBuf};

use yaxx_definition::hints::PathName;
use yaxx_definition::{Definition, Loaded, ProgramFiles};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::FileId;
use yaxx_yacc::grammar::Grammar;

use super::folders::{Boundary, Folders, Location, has_extension};
use super::includes::CodeFiles;
use super::supply::Supply;

/// A file that really has one of these may be the scanner wherever it lies, so that a hint can say
/// `scanner = "../lexer/scan.l"`.
const SCANNER_EXTENSIONS: [&str; 7] = ["l", "ll", "lex", "flex", "lpp", "lxx", "l++"];

pub(super) struct ProgramFinder {
    pub code: CodeFiles,
    grammar: Option<PathBuf>,
    /// What the paths in the hints start from.
    base: Option<Location>,
}

impl ProgramFinder {
    /// `named` are the folders of `-I`.
    pub fn new(
        definition: &Definition,
        named: &[PathBuf],
        boundary: Option<&Boundary>,
    ) -> Result<Self, Diagnostic> {
        let path = |file: FileId| definition.files[file].path.as_deref();
        let [of_grammar, of_hints] = [definition.grammar_file, definition.hints_file]
            .map(|file| path(file).and_then(Location::around));
        let mut code = CodeFiles::default();
        code.folders = Folders::within(boundary);
        for folder in named {
            let unreadable = |error| Diagnostic::unreadable(folder.display(), error);
            let folder = Location::of_folder(folder).map_err(unreadable)?;
            code.include_folders.push(folder);
        }
        for folder in (of_grammar.iter().chain(&of_hints)).chain(&code.include_folders) {
            code.folders.allow(folder);
        }
        if let Some(folder) = &of_grammar {
            code.note_grammar(definition.grammar_file, folder.clone());
        }
        let base = (of_hints.or(of_grammar)).or_else(|| Location::of_folder(Path::new("")).ok());
        if let Some(base) = &base {
            let hinted = definition.hints.include.iter();
            code.include_folders
                .extend(hinted.map(|folder| base.join(folder)));
        }
        Ok(Self {
            code,
            grammar: path(definition.grammar_file).map(Path::to_owned),
            base,
        })
    }

    /// Adds the files to the definition. `given` is the scanner that the user named, or a bundled one.
    pub fn find(
        &mut self,
        definition: &mut Definition,
        grammar: &Grammar,
        given: Option<FileId>,
    ) -> Loaded<ProgramFiles> {
        if let Some(file) = given
            && let Some(folder) = definition.files[file]
                .path
                .as_deref()
                .and_then(Location::around)
        {
            self.code.folders.allow(&folder);
            self.code.note_scanner(file, folder);
        }
        let mut flex_file = given;
        if given.is_none()
            && let Some(scanner) = self.meant_scanner(definition)?
        {
            flex_file = Some(self.read_scanner(&scanner, definition)?);
        }
        let sources = self.read_sources(definition)?;
        let mut program = ProgramFiles { flex_file, sources };
        if flex_file.is_none() && !definition.has_own_yylex(&program, grammar, &mut self.code)? {
            program.flex_file = Some(self.read_scanner(&self.only_scanner()?, definition)?);
        }
        Ok(program)
    }

    /// The scanner and the sources, as far as they can be told without reading any C.
    pub fn likely_paths(&self, definition: &Definition) -> Vec<PathBuf> {
        let scanner = self.meant_scanner(definition).ok().flatten();
        let scanner = scanner.or_else(|| self.only_scanner().ok());
        let sources = definition.hints.sources.iter();
        let sources = sources.filter_map(|name| self.hinted(name, &[]));
        (scanner.into_iter().chain(sources))
            .map(|file| openable(&file))
            .collect()
    }

    /// The one that the hints name, else the one with the grammar's stem.
    fn meant_scanner(&self, definition: &Definition) -> Loaded<Option<Location>> {
        if let Some(name) = &definition.hints.scanner {
            let found = self.hinted(name, &SCANNER_EXTENSIONS).map(Some);
            return found.ok_or_else(|| out_of_reach(name, definition, "name it with --lexer"));
        }
        let mut namesakes = (self.grammar.iter()).flat_map(|grammar| {
            SCANNER_EXTENSIONS.map(|extension| grammar.with_extension(extension))
        });
        Ok(namesakes.find_map(|path| self.admit_scanner(&path)))
    }

    /// The only one in the grammar's folder.
    fn only_scanner(&self) -> Result<Location, Diagnostic> {
        let Some(grammar) = &self.grammar else {
            return Err(no_scanner("the grammar was given without a scanner"));
        };
        let entries = grammar
            .with_file_name(".")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        let mut scanners: Vec<_> = entries
            .map(|entry| grammar.with_file_name(entry.file_name()))
            .filter(|path| has_extension(path, &SCANNER_EXTENSIONS))
            .filter_map(|path| self.admit_scanner(&path))
            .collect();
        let grammar = grammar.display();
        if scanners.len() < 2 {
            let missing = || no_scanner(&format!("found no scanner beside {grammar}"));
            return scanners.pop().ok_or_else(missing);
        }
        let mut names: Vec<_> = (scanners.iter())
            .map(|scanner| scanner.shown.display().to_string())
            .collect();
        names.sort();
        let message = format!(
            "found several scanners ({}) beside {grammar}",
            names.join(", ")
        );
        Err(Diagnostic::error(message).note("name one with --lexer"))
    }

    fn admit_scanner(&self, path: &Path) -> Option<Location> {
        let file = Location {
            shown: path.to_owned(),
            absolute: std::path::absolute(path).ok()?,
        };
        self.code
            .folders
            .admit_by_extension(&file, &SCANNER_EXTENSIONS)
    }

    fn hinted(&self, name: &PathName, extensions: &[&str]) -> Option<Location> {
        let file = self.base.as_ref()?.join(name.get_ref());
        self.code.folders.admit_by_extension(&file, extensions)
    }

    fn read_scanner(&mut self, scanner: &Location, definition: &mut Definition) -> Loaded<FileId> {
        let file = definition
            .files
            .add(Supply::Path(openable(scanner)).read()?);
        self.code.folders.allow_code_beside(scanner);
        self.code.note_scanner(file, scanner.parent());
        Ok(file)
    }

    fn read_sources(&mut self, definition: &mut Definition) -> Loaded<Vec<FileId>> {
        let mut sources = Vec::new();
        for name in &definition.hints.sources {
            let refusal = || out_of_reach(name, definition, "name its folder with -I");
            let file = self.hinted(name, &[]).ok_or_else(refusal)?;
            let read = self.code.read(&file, &mut definition.files)?;
            sources.extend(read.filter(|file| !sources.contains(file)));
        }
        Ok(sources)
    }
}

/// The short path, unless links make it lead to another file than the one that was admitted.
fn openable(file: &Location) -> PathBuf {
    match file.shown.canonicalize() {
        Ok(real) if real == file.absolute => file.shown.clone(),
        _ => file.absolute.clone(),
    }
}

fn out_of_reach(name: &PathName, definition: &Definition, remedy: &str) -> Vec<Diagnostic> {
    let path = name.get_ref().display();
    let error = Diagnostic::error(format!(
        "found no file {path} in the folders that may be read"
    ))
    .at(definition.hints_file.span(name.span()))
    .note(format!(
        "these are the grammar's, the scanner's and the hints'; if it lies elsewhere, {remedy}"
    ));
    definition.files.locate(vec![error])
}

fn no_scanner(message: &str) -> Diagnostic {
    Diagnostic::error(format!("{message}, and it has no yylex of its own"))
        .note(
            "name a Flex file with --lexer, or the C file that defines yylex in the hint `sources`",
        )
        .note("for any other scanner, `yaxx skeleton` makes the compiled parser write its tree")
}
