//! From a source straight to a document, without keeping the tree.

use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::Path;

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::{Input, decode};

use super::{Error, Parser, Source};
use crate::hints::DeclaredEncoding;
use crate::language::Parsed;
use crate::query::{TreeDocument, write};
use crate::reading;
use crate::tree::{Index, Part, Shape};
use crate::xml::{DepthWatch, XmlOptions, XmlWriter};

/// Parses sources and writes their trees, as the command line does. From [`Parser::converter`].
///
/// In the flat shape, a top-level list is written as it is parsed, so input of any length takes
/// little memory. That needs XML without positions, UTF-8 input, and a start symbol that is a
/// left-recursive list or begins with one. Anything else is held whole, with the same result.
///
/// ```
/// use yaxx::{Language, Shape};
///
/// let csv = Language::bundled("csv")?;
/// let (rows, mut document) = ("a,b\n".repeat(100_000), Vec::new());
/// let converter = csv.parser().shape(Shape::Flat).converter();
/// let warnings = converter.convert("rows.csv", rows.as_bytes(), &mut document)?;
/// assert!(warnings.is_empty());
/// assert_eq!(yaxx::unparse(&document[..])?, rows.as_bytes());
/// # Ok::<(), yaxx::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Converter<'a> {
    parser: Parser<'a>,
    format: Format,
    options: XmlOptions,
    encoding: Option<String>,
}

/// How a [`Converter`] writes a tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The document, which [`unparse`](crate::unparse) reads back.
    #[default]
    Xml,
    /// The same tree as nested objects.
    Json,
    /// An indented line for each element, for finding out what to query.
    Outline,
}

/// The warnings, and the errors that the parser recovered from.
type Converted = Result<Vec<Diagnostic>, Error>;

impl<'a> Converter<'a> {
    pub(super) fn new(parser: Parser<'a>) -> Self {
        Self {
            parser,
            format: Format::default(),
            options: XmlOptions::default(),
            encoding: None,
        }
    }

    /// [`Format::Xml`] unless told.
    pub fn format(mut self, format: Format) -> Self {
        self.format = format;
        self
    }

    /// Whether to indent XML or JSON.
    pub fn pretty(mut self, yes: bool) -> Self {
        self.options.pretty = yes;
        self
    }

    /// Whether to give every element its lines and columns.
    pub fn positions(mut self, yes: bool) -> Self {
        self.options.positions = yes;
        self
    }

    /// Gives XML a DOCTYPE that refers to the DTD at this URI. A quote in it is escaped.
    pub fn doctype(mut self, uri: &str) -> Self {
        self.options.doctype = Some(uri.replace('"', "%22"));
        self
    }

    /// Writes XML as the content of an archive's unit, and not as a document.
    pub(crate) fn in_archive(mut self) -> Self {
        self.options.is_in_archive = true;
        self
    }

    /// The sources' encoding, as for [`Source::with_encoding`].
    pub fn encoding(mut self, label: &str) -> Self {
        self.encoding = Some(label.to_owned());
        self
    }

    /// Writes the document of `source`, which messages call `name`. Neither needs a buffer.
    ///
    /// Returns the warnings, and the errors that the parser [recovered](Parser::recover) from.
    /// After any other error, `out` may have been given the start of a document.
    pub fn convert(&self, name: &str, source: impl Read, out: impl Write) -> Converted {
        self.run(name, source, 0, out)
    }

    /// The same for a file.
    pub fn convert_file(&self, path: impl AsRef<Path>, out: impl Write) -> Converted {
        let name = path.as_ref().display().to_string();
        let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
        let (size, file) = opened.map_err(|error| Error::reading(&name, error))?;
        self.run(&name, file, size, out)
    }

    /// For a large file, scans beside the parser, and then writes on so many threads.
    #[cfg(feature = "cli")]
    pub(crate) fn convert_file_on(
        &self,
        threads: usize,
        path: &Path,
        mut out: impl Write + Send,
    ) -> Converted {
        /// Below this, to start a thread gains nothing.
        const MIN_BYTES: u64 = 256 << 10;
        /// More would only wait for their turns to write.
        const MAX_THREADS: usize = 4;

        let XmlOptions {
            pretty, positions, ..
        } = self.options;
        let is_plain = self.format == Format::Xml && !pretty && !positions;
        let is_large = path.metadata().is_ok_and(|it| it.len() >= MIN_BYTES);
        // The flat shape is streamed, which saves more memory than threads save time.
        if threads < 2 || !is_plain || !is_large || self.parser.options.shape == Shape::Flat {
            return self.convert_file(path, out);
        }
        let name = path.display().to_string();
        let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
        let bytes = opened.and_then(|(size, file)| reading::source(file, size));
        let bytes = bytes.map_err(|error| Error::reading(&name, error))?;
        let source = Source::decode(name.clone(), bytes, self.encoding.as_deref())?;
        let (tree, mut diagnostics) =
            Error::unless_parsed(self.parser.derive_on_two_threads(source)?)?;
        let written =
            crate::xml::parallel::write(&tree, &self.options, &mut out, threads.min(MAX_THREADS));
        let watch = DepthWatch::new(self.options.levels_above());
        diagnostics.extend(watch.warning(tree, written.map_err(Error::writing)?, &name));
        Ok(diagnostics)
    }

    fn run(&self, name: &str, mut source: impl Read, size: u64, mut out: impl Write) -> Converted {
        let unreadable = |error| Error::reading(name, error);
        let language = self.parser.language.for_file(name);
        // Enough to see a byte order mark or a declaration, of an encoding that cannot be streamed.
        let declared = language.declared_encoding.as_ref();
        let (reach, mut start) = (declared.map_or(4, |_| DeclaredEncoding::REACH), Vec::new());
        (source.by_ref().take(reach as u64).read_to_end(&mut start)).map_err(unreadable)?;
        let declared = declared.and_then(|declared| declared.of(&start));
        let can_stream = self.format == Format::Xml
            && self.parser.options.shape == Shape::Flat
            && !self.options.positions
            && self.encoding.is_none()
            && matches!(decode(start.clone(), declared), Ok((_, None)));
        let source = start.chain(source);
        if can_stream {
            return self.xml(name, &mut out, |sink| {
                let text = Input::stream(Box::new(source));
                let mut scan = language.start_scanner()?;
                Ok(language.derive(&mut scan, name, text, self.parser.options, Some(sink))?)
            });
        }
        let bytes = reading::source(source, size).map_err(unreadable)?;
        let source = Source::decode(name.to_owned(), bytes, self.encoding.as_deref())?;
        match self.format {
            Format::Xml => self.xml(name, &mut out, |_| self.parser.derive(source)),
            Format::Json | Format::Outline => self.export(source, &mut out),
        }
    }

    /// `parse` may hand finished parts to its argument, and returns the rest.
    fn xml(
        &self,
        name: &str,
        out: &mut dyn Write,
        parse: impl FnOnce(&mut dyn FnMut(&Part) -> bool) -> Result<Parsed, Error>,
    ) -> Converted {
        let mut writer = XmlWriter::new(out, &self.options);
        let mut watch = DepthWatch::new(self.options.levels_above());
        let parsed = parse(&mut |part| {
            let goes_on = writer.write(part, None);
            watch.add(part, writer.depth());
            goes_on
        })?;
        if let Some(tree) = &parsed.tree {
            writer.write(&tree.part(), tree.encoding);
        }
        let depth = writer.depth();
        writer.finish().map_err(Error::writing)?;
        let (tree, mut diagnostics) = Error::unless_parsed(parsed)?;
        diagnostics.extend(watch.warning(tree, depth, name));
        Ok(diagnostics)
    }

    fn export(&self, source: Source, out: &mut dyn Write) -> Converted {
        let (tree, diagnostics) = Error::unless_parsed(self.parser.derive(source)?)?;
        let index = Index::new(&tree);
        let document = TreeDocument::new(&tree, &index, self.options.positions);
        let mut out = BufWriter::with_capacity(1 << 16, out);
        let written = match self.format {
            Format::Json => write::json(&document, self.options.pretty, &mut out),
            _ => write::outline(&document, &mut out),
        };
        written.and_then(|()| out.flush()).map_err(Error::writing)?;
        Ok(diagnostics)
    }
}
