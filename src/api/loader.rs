//! Loading a language, with the choices that the command line has.

use std::path::Path;

use super::{Error, Language};
use crate::diagnostic::Diagnostic;
use crate::language::{Bundled, Definition, LoadOptions, Loaded, Supply};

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
    grammar: Grammar,
    options: LoadOptions,
    has_scanner: bool,
}

#[derive(Clone, Debug)]
enum Grammar {
    Bundled(String),
    Supplied(Supply),
}

impl Loader {
    /// One of the grammars inside the library, with its scanner and hints.
    pub fn bundled(name: &str) -> Self {
        Self::new(Grammar::Bundled(name.to_owned()))
    }

    /// A `.y` file. Unless they are named, its scanner and hints are looked for beside it, as
    /// the command line does.
    pub fn from_file(grammar: impl AsRef<Path>) -> Self {
        Self::new(Grammar::Supplied(on_disk(grammar)))
    }

    /// The contents of a `.y` file, which messages call `<grammar>`.
    pub fn from_text(grammar: impl AsRef<[u8]>) -> Self {
        Self::new(Grammar::Supplied(in_memory("<grammar>", grammar)))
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
        self.options.hints = Some(on_disk(path));
        self
    }

    /// The contents of the hints file, which messages call `<hints>`.
    pub fn hints_text(mut self, text: impl AsRef<[u8]>) -> Self {
        self.options.hints = Some(in_memory("<hints>", text));
        self
    }

    /// Sets a `%define` variable, as `bison -D` does.
    pub fn define(mut self, name: &str, value: &str) -> Self {
        self.options.defines.push((name.into(), value.into()));
        self
    }

    /// Gives one of the scanner's variables its first value, as `--set` does.
    pub fn set(mut self, name: &str, value: &str) -> Self {
        self.options.settings.push((name.into(), value.into()));
        self
    }

    /// Lets the scanner ignore letter case, as `flex -i` does.
    pub fn ignore_case(mut self, yes: bool) -> Self {
        self.options.ignore_case = yes;
        self
    }

    /// Reads the files and builds the tables.
    pub fn load(&self) -> Result<Language, Error> {
        self.build().map_err(Error)
    }

    fn new(grammar: Grammar) -> Self {
        Self {
            grammar,
            options: LoadOptions::default(),
            has_scanner: true,
        }
    }

    fn scanner(mut self, supply: Option<Supply>) -> Self {
        self.has_scanner = supply.is_some();
        self.options.scanner = supply;
        self
    }

    fn build(&self) -> Loaded<Language> {
        let definition = match &self.grammar {
            Grammar::Supplied(grammar) => Definition::supplied(grammar, &self.options)?,
            Grammar::Bundled(name) => Definition::bundled(bundled(name)?, &self.options)?,
        };
        let mut warnings = Vec::new();
        let (parser, scanner) = if self.has_scanner {
            let language = definition.language(&mut warnings)?;
            (language.parser, Some(language.scanner))
        } else {
            (definition.parser(&mut warnings)?, None)
        };
        let steering = definition.steering_actions(&parser.grammar);
        Ok(Language {
            parser,
            scanner,
            steering_actions: steering.into_iter().map(|(_, code)| code).collect(),
            warnings,
        })
    }
}

fn bundled(name: &str) -> Result<&'static Bundled, Diagnostic> {
    Bundled::named(Path::new(name)).ok_or_else(|| {
        Diagnostic::error(format!("no bundled grammar is named {name}")).note(Bundled::listing())
    })
}

fn on_disk(path: impl AsRef<Path>) -> Supply {
    Supply::Path(path.as_ref().to_owned())
}

fn in_memory(name: &'static str, text: impl AsRef<[u8]>) -> Supply {
    let bytes = text.as_ref().to_vec();
    Supply::Memory { name, bytes }
}
