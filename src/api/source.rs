//! A text to be parsed.

use std::fmt;
use std::fs::File;
use std::ops::Range;
use std::path::Path;

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::{BOM, Encoding, Lines, decode, place};

use super::token::Text;
use super::{Error, Kind, Token, Trivia};
use crate::hints::DeclaredEncoding;
use crate::reading;

/// A text, and the name that messages give it. A `&str` or a `String` converts into one.
///
/// The text is held as UTF-8, and spans count those bytes. Bytes that are not valid UTF-8 are
/// kept as they are. The original encoding is remembered, so [`unparse`](crate::unparse) restores it.
#[derive(Clone)]
pub struct Source {
    pub(super) name: String,
    pub(super) text: Vec<u8>,
    pub(super) encoding: Option<Encoding>,
    /// Whether it is taken for UTF-8 only because neither the caller nor a byte order mark has said.
    is_encoding_presumed: bool,
    lines: Lines,
}

impl Source {
    /// Reads a file, which is UTF-8 unless it has a byte order mark or
    /// [declares](crate::Language::decode) another encoding.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let name = path.as_ref().display().to_string();
        let bytes = File::open(path)
            .and_then(|file| reading::source_file(&file))
            .map_err(|error| Error::reading(&name, error))?;
        Self::new(name, bytes)
    }

    /// From the bytes of such a file.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        Self::decode(name.into(), bytes.into(), None)
    }

    /// From bytes in another encoding, named as the WHATWG Encoding Standard does.
    ///
    /// ```
    /// let source = yaxx::Source::with_encoding("menu.csv", *b"caf\xE9", "latin1")?;
    /// assert_eq!(source.bytes(), "café".as_bytes());
    /// # Ok::<(), yaxx::Error>(())
    /// ```
    pub fn with_encoding(
        name: impl Into<String>,
        bytes: impl Into<Vec<u8>>,
        encoding: &str,
    ) -> Result<Self, Error> {
        Self::decode(name.into(), bytes.into(), Some(encoding))
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole text.
    pub fn bytes(&self) -> &[u8] {
        &self.text
    }

    /// Where a scanner should start: just past the byte order mark, if there is one.
    pub fn start(&self) -> usize {
        if self.text.starts_with(BOM) {
            BOM.len()
        } else {
            0
        }
    }

    /// A token for the parser. Its span may be empty.
    ///
    /// `name` is the terminal's element name (`NUM`, `CHAR43`), or is written as in the grammar
    /// (`'+'`, `"<="`). The quotes may be left out, so punctuation can go by its own text. A name
    /// that the grammar lacks is a syntax error at that place.
    ///
    /// # Panics
    /// If the span is not within the text.
    pub fn token<'a>(&'a self, name: &'a str, span: Range<usize>) -> Token<'a> {
        Token::new(Kind::Terminal(name), self.indexed(), span)
    }

    /// Text that the parser is not to see, such as a comment.
    ///
    /// # Panics
    /// If the span is not within the text.
    pub fn trivia(&self, trivia: Trivia, span: Range<usize>) -> Token<'_> {
        Token::new(Kind::Trivia(trivia), self.indexed(), span)
    }

    /// An error at a place in this text.
    pub fn error(&self, message: impl Into<String>, span: Range<usize>) -> Diagnostic {
        self.locate(Diagnostic::error(message).at(span))
    }

    pub(super) fn locate(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        for label in &mut diagnostic.labels {
            let position = self.indexed().position(label.span.start);
            label.place = Some(place(&self.name, &self.text, &label.span.range(), position));
        }
        diagnostic
    }

    pub(super) fn indexed(&self) -> Text<'_> {
        Text {
            bytes: &self.text,
            lines: &self.lines,
        }
    }

    pub(super) fn decode(name: String, bytes: Vec<u8>, label: Option<&str>) -> Result<Self, Error> {
        let unknown = |label| Diagnostic::error(format!("{label:?} is not a known encoding"));
        let known = |label| Encoding::for_label(label).ok_or_else(|| unknown(label));
        let encoding = label.map(known).transpose()?;
        Self::decode_from(name, bytes, encoding)
    }

    /// The same source in the encoding that it names itself, unless that has been settled.
    pub(super) fn into_declared(self, declared: &DeclaredEncoding) -> Result<Self, Error> {
        match declared.of(&self.text) {
            Some(encoding) if self.is_encoding_presumed => {
                Self::decode_from(self.name, self.text, Some(encoding))
            }
            _ => Ok(self),
        }
    }

    fn decode_from(
        name: String,
        bytes: Vec<u8>,
        encoding: Option<Encoding>,
    ) -> Result<Self, Error> {
        let is_given = encoding.is_some();
        let (text, encoding) = decode(bytes, encoding)
            .map_err(|problem| Error::reading(&name, std::io::Error::other(problem)))?;
        Ok(Self {
            is_encoding_presumed: !is_given && !text.starts_with(BOM),
            name,
            text,
            encoding,
            lines: Lines::default(),
        })
    }
}

/// Messages call it `<input>`.
impl From<String> for Source {
    fn from(text: String) -> Self {
        Self {
            name: "<input>".to_owned(),
            text: text.into_bytes(),
            encoding: None,
            is_encoding_presumed: false,
            lines: Lines::default(),
        }
    }
}

impl From<&str> for Source {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Source {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<&Source> for Source {
    fn from(source: &Source) -> Self {
        source.clone()
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Source")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
