//! The way back: the source is the text of a document's leaves, in order.

mod archive;
mod original;

use std::io::{self, BufRead, Write};

pub(crate) use archive::ArchiveReader;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::Encoding;

use super::format::{
    ARCHIVE, BYTE_INSTRUCTION, ENCODING, SOURCE_NAMESPACE, SYNTAX_NAMESPACE, UNIT,
};
use super::reader::{Handler, Key, Tag, XmlReader, unknown_encoding};

/// The XSLT 1.0 stylesheet that does the same job.
pub(crate) const STYLESHEET: &str = include_str!("../../xsl/yaxx.xsl");

/// Restored text is handed to the writer in pieces of about this size.
const CHUNK: usize = 64 << 10;

const SHOWN_CHARACTERS: usize = 40;

#[derive(Debug)]
pub(crate) enum UnparseError {
    /// The source could not be written.
    Io(io::Error),
    /// The document could not be read, or holds no source.
    Document(Diagnostic),
    /// The document is an archive, which is for an [`ArchiveReader`]. It may well be sound.
    Archive,
}

/// Writes the source that a document holds. After an error, part of it may have been written.
pub(crate) fn unparse(xml: impl BufRead, mut out: impl Write) -> Result<(), UnparseError> {
    let mut reader = XmlReader::new(xml);
    let mut restorer = Restorer::default();
    while (reader.advance(&mut restorer)).map_err(UnparseError::Document)? {
        if restorer.has_met_archive {
            return Err(UnparseError::Archive);
        }
        restorer.write_settled(&mut out)?;
    }
    restorer.write_rest(out)
}

#[derive(Default)]
struct Restorer {
    /// For each open element, whether it is `yaxx:` or `src:` and so no annotation.
    open: Vec<bool>,
    has_syntax: bool,
    /// To read on would run the archive's files together.
    has_met_archive: bool,
    /// No syntax element has ended since the last one began, so that one may be a leaf.
    in_leaf: bool,
    source: Vec<u8>,
    /// The end of the last leaf in `source`. What follows may yet turn out to be indentation.
    settled: usize,
    /// The source's encoding, unless it is UTF-8.
    encoding: Option<Encoding>,
    /// So far, the document is like those of the original YAXX.
    is_original: bool,
    /// The start of the first text that is in no leaf, and is not indentation either.
    stray_text: Option<String>,
    /// Where each leaf ends in `source`, for as long as that is so.
    leaf_ends: Vec<usize>,
}

impl Handler for Restorer {
    #[inline]
    fn open(&mut self, tag: &Tag) -> Result<(), Diagnostic> {
        let is_syntax = is_syntax(tag);
        self.open.push(is_syntax);
        if is_syntax {
            self.has_met_archive |= tag.name == ARCHIVE.name || tag.name == UNIT.name;
            if !std::mem::replace(&mut self.has_syntax, true) {
                self.encoding = source_encoding(tag)?;
                self.is_original = !tag.has_in_scope(SOURCE_NAMESPACE);
            }
            self.is_original = self.is_original && original::could_have_written(tag)?;
            if self.source.len() > self.settled {
                note_if_stray(&self.source[self.settled..], &mut self.stray_text);
                self.source.truncate(self.settled);
            }
            self.in_leaf = true;
        }
        Ok(())
    }

    #[inline]
    fn close(&mut self) {
        if self.open.pop() == Some(true) {
            self.settled = self.source.len();
            if self.is_original && self.in_leaf {
                self.leaf_ends.push(self.settled);
            }
            self.in_leaf = false;
        }
    }

    #[inline]
    fn text(&mut self, text: &str) {
        if self.takes_text() {
            self.source.extend_from_slice(text.as_bytes());
        } else if self.open.last() == Some(&true) {
            note_if_stray(text.as_bytes(), &mut self.stray_text);
        }
    }

    fn instruction(&mut self, target: &str, data: &str) -> Result<(), Diagnostic> {
        if target != BYTE_INSTRUCTION || !self.takes_text() {
            return Ok(());
        }
        let digits = data.trim_ascii();
        match u8::from_str_radix(digits, 16) {
            Ok(byte) if digits.len() == 2 && !digits.starts_with('+') => {
                self.source.push(byte);
                Ok(())
            }
            _ => Err(Diagnostic::error(format!(
                "yaxx-byte needs two hexadecimal digits, not {digits:?}"
            ))),
        }
    }
}

impl Restorer {
    fn takes_text(&self) -> bool {
        self.in_leaf && self.open.last() == Some(&true)
    }

    /// Hands on the text that can no longer change, once there is enough of it.
    #[inline]
    fn write_settled(&mut self, out: &mut impl Write) -> Result<(), UnparseError> {
        if self.settled >= CHUNK && self.encoding.is_none() && !self.is_original {
            out.write_all(&self.source[..self.settled])
                .map_err(UnparseError::Io)?;
            self.source.drain(..self.settled);
            self.settled = 0;
        }
        Ok(())
    }

    fn write_rest(self, mut out: impl Write) -> Result<(), UnparseError> {
        let rest = self.finish().map_err(UnparseError::Document)?;
        out.write_all(&rest)
            .and_then(|()| out.flush())
            .map_err(UnparseError::Io)
    }

    /// The part of the source that is still to be written.
    fn finish(mut self) -> Result<Vec<u8>, Diagnostic> {
        if !self.has_syntax {
            return Err(Diagnostic::error("this is not a yaxx document")
                .note("none of its elements is in a yaxx namespace"));
        }
        if let Some(text) = self.stray_text {
            return Err(Diagnostic::error(format!(
                "the text {text:?} stands between elements, where it would be lost"
            ))
            .note("new source must be in an element of its own, such as <src:skip>"));
        }
        if self.is_original {
            self.source = original::spaced(&self.source, &self.leaf_ends);
        }
        let Some(encoding) = self.encoding else {
            return Ok(self.source);
        };
        encoding.encode(str::from_utf8(&self.source).map_err(|_| {
            let name = encoding.name();
            Diagnostic::error(format!(
                "a yaxx-byte is part of no character, so {name} cannot hold it"
            ))
        })?)
    }
}

#[inline]
fn note_if_stray(text: &[u8], first: &mut Option<String>) {
    let text = text.trim_ascii();
    if !text.is_empty() && first.is_none() {
        *first = Some(
            String::from_utf8_lossy(text)
                .chars()
                .take(SHOWN_CHARACTERS)
                .collect(),
        );
    }
}

/// Elements of other namespaces are annotations.
#[inline]
fn is_syntax(tag: &Tag) -> bool {
    matches!(tag.name.uri, SYNTAX_NAMESPACE | SOURCE_NAMESPACE)
}

fn source_encoding(root: &Tag) -> Result<Option<Encoding>, Diagnostic> {
    let mut encoding = None;
    for attribute in root.attributes() {
        if let (Key::Attribute(name), label) = attribute?
            && name == ENCODING.name
        {
            encoding = Some(Encoding::for_label(&label).ok_or_else(|| unknown_encoding(&label))?);
        }
    }
    Ok(encoding.filter(|encoding| !encoding.is_utf8()))
}

#[cfg(test)]
mod tests;
