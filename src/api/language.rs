//! What a loaded language can do.

use std::fmt;
use std::path::{Path, PathBuf};

use yaxx_text::diagnostic::Diagnostic;

use super::{Error, FlexScanner, Loader, Parser, Source, Tree};
use crate::language::Language;
use crate::tree::Shape;
use crate::xml;

impl Language {
    /// One of the grammars inside the library, by a name that `yaxx languages` lists.
    pub fn bundled(name: &str) -> Result<Self, Error> {
        Loader::bundled(name).load()
    }

    /// From a `.y` and a `.l` file, with the hints file beside the grammar if there is one.
    pub fn from_files(grammar: impl AsRef<Path>, scanner: impl AsRef<Path>) -> Result<Self, Error> {
        Loader::from_file(grammar).scanner_file(scanner).load()
    }

    /// From the contents of a `.y` and a `.l` file.
    pub fn from_text(grammar: impl AsRef<[u8]>, scanner: impl AsRef<[u8]>) -> Result<Self, Error> {
        Loader::from_text(grammar).scanner_text(scanner).load()
    }

    /// What was doubtful in the grammar or the scanner, such as conflicts.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The files that it was loaded from: those of its grammar, hints, scanner and C that were on disk.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Those of its source files, as its hints list them.
    pub fn extensions(&self) -> &[String] {
        &self.extensions
    }

    /// The full tree of a source, or its first error.
    pub fn parse(&self, source: impl Into<Source>) -> Result<Tree, Error> {
        self.parser().parse(source)
    }

    /// The source in the encoding that it declares, if the hint `declared-encoding` finds one and
    /// neither a byte order mark nor [`Source::with_encoding`] has named another.
    ///
    /// Parsing does this by itself. Call it before [`scan`](Self::scan) and [`Parser::parse_with`],
    /// which only borrow their source.
    ///
    /// ```
    /// let xml = yaxx::Language::bundled("xml")?;
    /// let source = yaxx::Source::new("a.xml", *b"<?xml version='1.0' encoding='latin1'?><\xE9/>")?;
    /// assert!(xml.decode(source)?.bytes().ends_with("<é/>".as_bytes()));
    /// # Ok::<(), yaxx::Error>(())
    /// ```
    pub fn decode(&self, source: Source) -> Result<Source, Error> {
        match &self.declared_encoding {
            Some(declared) => source.into_declared(declared),
            None => Ok(source),
        }
    }

    /// For a parse with other options, or with another scanner.
    pub fn parser(&self) -> Parser<'_> {
        Parser::new(self)
    }

    /// Starts the language's own scanner on a source. It fails only if the language was loaded
    /// [without one](Loader::without_scanner), or if the source is larger than 2 GiB.
    pub fn scan<'a>(&'a self, source: &'a Source) -> Result<FlexScanner<'a>, Error> {
        FlexScanner::new(self.for_file(source.name()), source)
    }

    /// The DTD that this language's documents of a shape are valid against.
    pub fn dtd(&self, shape: Shape) -> Result<String, Error> {
        Ok(xml::dtd(
            &self.parser.grammar,
            shape,
            self.parser.has_skipped_code(),
        )?)
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grammar = &self.parser.grammar;
        formatter
            .debug_struct("Language")
            .field("start", &grammar.symbol(grammar.start).name)
            .finish_non_exhaustive()
    }
}
