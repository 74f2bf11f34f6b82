//! The way back: the source is the text of a document's leaves, in order.

mod namespaces;

use std::io::{self, BufRead, Write};

use quick_xml::encoding::DecodingReader;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesDecl, BytesPI, BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::diagnostic::Diagnostic;
use crate::source::Encoding;
use namespaces::{Namespace, Namespaces};

/// The XSLT 1.0 stylesheet that does the same job.
pub(crate) const STYLESHEET: &str = include_str!("../../xsl/yaxx.xsl");

/// Restored text is handed to the writer in pieces of about this size.
const CHUNK: usize = 64 << 10;

#[derive(Debug)]
pub(crate) enum UnparseError {
    /// The source could not be written.
    Io(io::Error),
    /// The document could not be read, or holds no source.
    Document(Diagnostic),
}

/// Writes the source that a document holds. After an error, part of it may have been written.
pub(crate) fn unparse(xml: impl BufRead, mut out: impl Write) -> Result<(), UnparseError> {
    let mut reader = Reader::from_reader(DecodingReader::new(xml));
    let mut restorer = Restorer::default();
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        let offset = reader.buffer_position();
        let fault = |error: Diagnostic| {
            UnparseError::Document(error.note(format!("near byte {offset} of the document")))
        };
        match reader
            .read_event_into(&mut buffer)
            .map_err(|error| fault(unreadable(error)))?
        {
            Event::Eof => break,
            Event::Decl(declaration) if offset == 0 => {
                restorer
                    .declaration(&declaration, reader.get_mut())
                    .map_err(fault)?;
            }
            event => restorer.event(event).map_err(fault)?,
        }
        if restorer.settled >= CHUNK && restorer.encoding.is_none() {
            out.write_all(&restorer.source[..restorer.settled])
                .map_err(UnparseError::Io)?;
            restorer.source.drain(..restorer.settled);
            restorer.settled = 0;
        }
    }
    let rest = restorer.finish().map_err(UnparseError::Document)?;
    out.write_all(&rest)
        .and_then(|()| out.flush())
        .map_err(UnparseError::Io)
}

#[derive(Default)]
struct Restorer {
    namespaces: Namespaces,
    /// For each open element, whether it is `yaxx:` or `src:` and so no annotation.
    open: Vec<bool>,
    has_root: bool,
    has_syntax: bool,
    /// No syntax element has ended since the last one began, so that one may be a leaf.
    in_leaf: bool,
    source: Vec<u8>,
    /// The end of the last leaf in `source`. What follows may yet turn out to be indentation.
    settled: usize,
    /// The source's encoding, unless it is UTF-8.
    encoding: Option<Encoding>,
    /// The document is Latin-1, which the decoder takes for windows-1252.
    is_latin1: bool,
}

impl Restorer {
    fn event(&mut self, event: Event) -> Result<(), Diagnostic> {
        match event {
            Event::Start(tag) => self.enter(&tag)?,
            Event::End(_) => self.leave(),
            Event::Empty(tag) => {
                self.enter(&tag)?;
                self.leave();
            }
            Event::Text(text) if self.open.is_empty() && !text.trim_ascii().is_empty() => {
                return Err(malformed("there is text outside the root element"));
            }
            Event::Text(text) if self.takes_text() => self.literal(&text.xml10_content()),
            Event::CData(text) if self.takes_text() => self.literal(&text.xml10_content()),
            Event::GeneralRef(reference) => self.reference(&reference)?,
            Event::PI(instruction) if self.takes_text() => self.instruction(&instruction)?,
            Event::Decl(_) => return Err(malformed("the XML declaration is not at the start")),
            _ => {}
        }
        Ok(())
    }

    fn declaration(
        &mut self,
        declaration: &BytesDecl,
        decoder: &mut DecodingReader<impl BufRead>,
    ) -> Result<(), Diagnostic> {
        // The decoder can only be switched directly after the document's first `>`.
        if declaration.contains('>') {
            return Err(malformed("the XML declaration holds a `>`"));
        }
        let Some(label) = declaration.encoding().transpose().map_err(malformed)? else {
            return Ok(());
        };
        let declared = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        let declared = declared.ok_or_else(|| unknown_encoding(&label))?;
        // UTF-16 shows in the bytes, and tools that convert to or from it keep the declaration.
        if declared.is_ascii_compatible() && decoder.encoding().is_ascii_compatible() {
            decoder.set_encoding(declared);
            self.is_latin1 = declared == encoding_rs::WINDOWS_1252 && !label.contains("1252");
        }
        Ok(())
    }

    fn enter(&mut self, tag: &BytesStart) -> Result<(), Diagnostic> {
        if self.open.is_empty() && std::mem::replace(&mut self.has_root, true) {
            return Err(malformed("there is a second root element"));
        }
        self.namespaces.enter(tag, self.open.len())?;
        let is_syntax = self.namespaces.of(tag.name())? != Namespace::Other;
        self.open.push(is_syntax);
        if is_syntax {
            if !std::mem::replace(&mut self.has_syntax, true) {
                self.encoding = self.source_encoding(tag)?;
            }
            self.source.truncate(self.settled);
            self.in_leaf = true;
        }
        Ok(())
    }

    fn leave(&mut self) {
        if self.open.pop() == Some(true) {
            self.settled = self.source.len();
            self.in_leaf = false;
        }
        self.namespaces.leave(self.open.len());
    }

    fn source_encoding(&self, root: &BytesStart) -> Result<Option<Encoding>, Diagnostic> {
        for attribute in root.attributes() {
            let attribute = attribute.map_err(malformed)?;
            let name = attribute.key;
            if name.prefix().is_some_and(|prefix| !prefix.is_xmlns())
                && name.local_name().as_ref() == "encoding"
                && self.namespaces.of(name)? == Namespace::Source
            {
                let label = attribute
                    .normalized_value(XmlVersion::Implicit1_0)
                    .map_err(malformed)?;
                let encoding =
                    Encoding::for_label(&label).ok_or_else(|| unknown_encoding(&label))?;
                return Ok((!encoding.is_utf8()).then_some(encoding));
            }
        }
        Ok(None)
    }

    fn takes_text(&self) -> bool {
        self.in_leaf && self.open.last() == Some(&true)
    }

    fn literal(&mut self, text: &str) {
        if self.is_latin1 {
            let (bytes, ..) = encoding_rs::WINDOWS_1252.encode(text);
            self.source
                .extend(encoding_rs::mem::decode_latin1(&bytes).bytes());
        } else {
            self.source.extend_from_slice(text.as_bytes());
        }
    }

    /// A declared entity is refused even where text is ignored, since it may hold elements.
    fn reference(&mut self, reference: &BytesRef) -> Result<(), Diagnostic> {
        let mut utf8 = [0; 4];
        let text = match reference.resolve_char_ref().map_err(malformed)? {
            Some(character) => &*character.encode_utf8(&mut utf8),
            None => resolve_xml_entity(reference).ok_or_else(|| {
                Diagnostic::error(format!("cannot expand the entity &{};", &**reference))
                    .note("only XML's five predefined entities are known, and no DTD is read")
            })?,
        };
        if self.takes_text() {
            self.source.extend_from_slice(text.as_bytes());
        }
        Ok(())
    }

    fn instruction(&mut self, instruction: &BytesPI) -> Result<(), Diagnostic> {
        if instruction.target() != "yaxx-byte" {
            return Ok(());
        }
        let digits = instruction.content().trim_ascii();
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

    /// The part of the source that is still to be written.
    fn finish(self) -> Result<Vec<u8>, Diagnostic> {
        if !self.open.is_empty() {
            return Err(malformed("it ends before its root element does"));
        }
        if !self.has_root {
            return Err(malformed("it has no root element"));
        }
        if !self.has_syntax {
            return Err(Diagnostic::error("this is not a yaxx document")
                .note("none of its elements is in a yaxx namespace"));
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

fn unreadable(error: quick_xml::Error) -> Diagnostic {
    match error {
        quick_xml::Error::Io(error) => {
            Diagnostic::error(format!("cannot read the document: {error}"))
        }
        error => malformed(error),
    }
}

fn malformed(reason: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("the document is not well-formed XML: {reason}"))
}

fn unknown_encoding(label: &str) -> Diagnostic {
    Diagnostic::error(format!("the document names an unknown encoding, {label:?}"))
}

#[cfg(test)]
mod tests;
