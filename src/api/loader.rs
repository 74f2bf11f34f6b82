//! Loading a language, with the choices that the command line has.

use std::path::Path;

use super::{Error, Grammar, Language};
use crate::language::{GrammarChoice, Recipe, Supply};

/// Says what a [`Language`] is made of. Nothing is read before [`load`](Self::load).
///
/// Text may be bytes as a file would hold them, with CRLF or a byte order mark.
///
/// ```
/// let csv = yaxx::Loader::bundled("csv").set("separator", ";").load()?;
/// let tree = csv.parse("1,5;2,5\n")?;
/// assert_eq!(tree.root().tokens().next().unwrap().text(), "1,5");
/// # Ok::<(), yaxx::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Loader {
    pub(crate) recipe: Recipe,
    has_scanner: bool,
}

impl Loader {
    /// One of the grammars inside the library, with its scanner and hints.
    pub fn bundled(name: &str) -> Self {
        Self::new(GrammarChoice::Bundled(name.to_owned()))
    }

    /// A `.y` file. Unless they are named, its scanner and hints are looked for beside it, as
    /// the command line does.
    pub fn from_file(grammar: impl AsRef<Path>) -> Self {
        Self::new(GrammarChoice::Supplied(on_disk(grammar)))
    }

    /// A `.y` file or, if there is no such file, a bundled grammar's name, as `--grammar` takes it.
    pub fn from_file_or_name(grammar: impl AsRef<Path>) -> Self {
        Self::new(GrammarChoice::FileOrBundled(grammar.as_ref().to_owned()))
    }

    /// The contents of a `.y` file, which messages call `<grammar>`.
    pub fn from_text(grammar: impl AsRef<[u8]>) -> Self {
        Self::new(GrammarChoice::Supplied(in_memory("<grammar>", grammar)))
    }

    /// The `.l` file.
    pub fn scanner_file(self, path: impl AsRef<Path>) -> Self {
        self.scanner(Some(on_disk(path)))
    }

    /// The contents of the `.l` file, which messages call `<scanner>`.
    pub fn scanner_text(self, text: impl AsRef<[u8]>) -> Self {
        self.scanner(Some(in_memory("<scanner>", text)))
    }

    /// For a grammar whose tokens will come from a [`Scanner`](crate::Scanner) of your own.
    pub fn without_scanner(self) -> Self {
        self.scanner(None)
    }

    /// The hints file.
    pub fn hints_file(mut self, path: impl AsRef<Path>) -> Self {
        self.recipe.hints = Some(on_disk(path));
        self
    }

    /// The contents of the hints file, which messages call `<hints>`.
    pub fn hints_text(mut self, text: impl AsRef<[u8]>) -> Self {
        self.recipe.hints = Some(in_memory("<hints>", text));
        self
    }

    /// Adds a folder in which includes are looked for, as `-I` does. The language may read any file
    /// below it, as it may below the folders of its grammar, scanner and hints.
    pub fn include(mut self, folder: impl AsRef<Path>) -> Self {
        self.recipe.include.push(folder.as_ref().to_owned());
        self
    }

    /// Sets a `%define` variable, as `bison -D` does.
    pub fn define(mut self, name: &str, value: &str) -> Self {
        self.recipe.build.defines.push((name.into(), value.into()));
        self
    }

    /// Gives one of the scanner's variables its first value, as `--set` does.
    pub fn set(mut self, name: &str, value: &str) -> Self {
        self.recipe.build.settings.push((name.into(), value.into()));
        self
    }

    /// Lets the scanner ignore letter case, as `flex -i` does.
    pub fn ignore_case(mut self, yes: bool) -> Self {
        self.recipe.build.ignore_case = yes;
        self
    }

    /// Reads the files and builds the tables.
    pub fn load(&self) -> Result<Language, Error> {
        let mut warnings = Vec::new();
        let ingredients = self.recipe.read().map_err(Error::new)?;
        let language = ingredients.language(self.has_scanner, &mut warnings);
        language.map_err(|errors| Error::new([errors, warnings].concat()))
    }

    /// Reads only the grammar and its hints.
    pub fn read_grammar(&self) -> Result<Grammar, Error> {
        let mut warnings = Vec::new();
        let ingredients = self.recipe.read().map_err(Error::new)?;
        let rules = ingredients.definition.grammar(&mut warnings);
        Ok(Grammar {
            rules: rules.map_err(Error::new)?,
            has_skipped_code: !ingredients.definition.hints.skipped_code.is_empty(),
            files: ingredients.paths(),
            warnings,
        })
    }

    fn new(grammar: GrammarChoice) -> Self {
        Self {
            recipe: Recipe::new(grammar),
            has_scanner: true,
        }
    }

    fn scanner(mut self, supply: Option<Supply>) -> Self {
        self.has_scanner = supply.is_some();
        self.recipe.scanner = supply;
        self
    }
}

fn on_disk(path: impl AsRef<Path>) -> Supply {
    Supply::Path(path.as_ref().to_owned())
}

fn in_memory(name: &'static str, text: impl AsRef<[u8]>) -> Supply {
    let bytes = text.as_ref().to_vec();
    Supply::Memory { name, bytes }
}
