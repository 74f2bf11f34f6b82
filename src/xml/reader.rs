//! A document as a stream of pieces: decoded, with references and prefixes resolved.
//!
//! No DTD is read and no declared entity is expanded, so no other file is ever opened.

mod dialect;
mod prefixes;

use std::borrow::Cow;
use std::io::BufRead;

use dialect::Dialect;
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use prefixes::Prefixes;
use quick_xml::XmlVersion;
use quick_xml::encoding::DecodingReader;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesDecl, BytesRef, BytesStart, Event};
use quick_xml::name::{PrefixDeclaration, QName};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::BOM;

use super::Name;

pub(crate) struct XmlReader<R> {
    events: quick_xml::Reader<DecodingReader<R>>,
    buffer: Vec<u8>,
    state: State,
}

/// Takes the pieces of a document, in order.
pub(crate) trait Handler {
    fn open(&mut self, tag: &Tag) -> Result<(), Diagnostic>;
    fn close(&mut self);
    /// Only inside the root. One run of text may come in several parts.
    fn text(&mut self, text: &str);
    fn instruction(&mut self, target: &str, data: &str) -> Result<(), Diagnostic>;
    fn comment(&mut self, _text: &str) {}
    fn doctype(&mut self) {}
}

/// A start tag. Its attributes are not read until they are asked for.
pub(crate) struct Tag<'a> {
    pub name: Name<'a>,
    start: &'a BytesStart<'a>,
    state: &'a State,
}

/// What an attribute of a [`Tag`] gives its value to.
pub(crate) enum Key<'a> {
    Attribute(Name<'a>),
    /// Empty for the default namespace.
    Prefix(&'a str),
}

#[derive(Default)]
struct State {
    prefixes: Prefixes,
    depth: usize,
    has_root: bool,
    /// The document starts with UTF-8's byte order mark.
    is_marked: bool,
    dialect: Dialect,
}

impl<R: BufRead> XmlReader<R> {
    pub fn new(mut xml: R) -> Self {
        // Nothing else can start a document with this byte. An error comes again when it is read.
        let is_marked = xml
            .fill_buf()
            .is_ok_and(|start| start.starts_with(&BOM[..1]));
        Self {
            events: quick_xml::Reader::from_reader(DecodingReader::new(xml)),
            buffer: Vec::new(),
            state: State {
                is_marked,
                ..State::default()
            },
        }
    }

    /// Hands over what comes next. False at the end of the document.
    #[inline]
    pub fn advance(&mut self, handler: &mut impl Handler) -> Result<bool, Diagnostic> {
        self.buffer.clear();
        let offset = self.events.buffer_position();
        let outcome = match self.events.read_event_into(&mut self.buffer) {
            Ok(Event::Eof) => return self.state.finish().map(|()| false),
            Ok(Event::Decl(declaration)) if offset == 0 => {
                self.state.declaration(&declaration, self.events.get_mut())
            }
            Ok(event) => self.state.event(event, handler),
            Err(quick_xml::Error::Io(error)) => Err(Diagnostic::error(format!(
                "cannot read the document: {error}"
            ))),
            Err(quick_xml::Error::Encoding(_)) => {
                let encoding = self.events.get_ref().encoding().name();
                Err(
                    Diagnostic::error(format!("the document is not valid {encoding}")).note(
                        "if it was saved in another encoding, its XML declaration must name that",
                    ),
                )
            }
            Err(error) => Err(malformed(error)),
        };
        outcome
            .map(|()| true)
            .map_err(|error| self.locate(error, offset))
    }

    #[cold]
    fn locate(&self, error: Diagnostic, offset: u64) -> Diagnostic {
        let error = error.note(format!("near byte {offset} of the document"));
        if self.buffer.contains(&0) {
            return error.note("it has NUL bytes there, as UTF-16 without a byte order mark does");
        }
        error
    }
}

impl<'a> Tag<'a> {
    /// Whether some prefix stands for this namespace here.
    pub fn has_in_scope(&self, uri: &str) -> bool {
        self.state.prefixes.binds(uri)
    }

    pub fn attributes(&self) -> impl Iterator<Item = Result<(Key<'a>, Cow<'a, str>), Diagnostic>> {
        let state = self.state;
        self.start.attributes().map(move |attribute| {
            let attribute = attribute.map_err(malformed)?;
            let key = match declared_prefix(attribute.key) {
                Some(prefix) => Key::Prefix(prefix.unwrap_or_default()),
                None if attribute.key.prefix().is_some() => {
                    Key::Attribute(state.name(attribute.key)?)
                }
                None => Key::Attribute(Name {
                    local: attribute.key.into_inner(),
                    uri: "",
                }),
            };
            Ok((key, state.value(attribute)?))
        })
    }
}

impl State {
    #[inline]
    fn event(&mut self, event: Event, handler: &mut impl Handler) -> Result<(), Diagnostic> {
        match event {
            Event::Start(tag) => self.enter(&tag, handler)?,
            Event::End(_) => self.leave(handler),
            Event::Empty(tag) => {
                self.enter(&tag, handler)?;
                self.leave(handler);
            }
            Event::Text(text) if self.depth == 0 && text.trim_ascii().is_empty() => {}
            Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) if self.depth == 0 => {
                return Err(malformed("there is text outside the root element"));
            }
            Event::Text(text) => handler.text(&self.dialect.correct(text.xml10_content())?),
            Event::CData(text) => handler.text(&self.dialect.correct(text.xml10_content())?),
            Event::GeneralRef(reference) => handler.text(resolve(&reference, &mut [0; 4])?),
            Event::Comment(text) => handler.comment(&self.dialect.correct(text.xml10_content())?),
            Event::PI(instruction) => {
                let data = self
                    .dialect
                    .correct(instruction.content().trim_ascii_start().into())?;
                handler.instruction(instruction.target(), &data)?;
            }
            Event::DocType(_) => handler.doctype(),
            Event::Decl(_) => return Err(malformed("the XML declaration is not at the start")),
            Event::Eof => {}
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
        // UTF-16 and a byte order mark show in the bytes, and so overrule the declaration, which
        // tools that convert a file tend to leave as it was.
        let is_utf16 = [UTF_16LE, UTF_16BE].contains(&declared);
        if decoder.encoding() == UTF_8 && !self.is_marked && !is_utf16 {
            decoder.set_encoding(declared);
            self.dialect = Dialect::of(&label, declared);
        }
        Ok(())
    }

    fn enter(&mut self, start: &BytesStart, handler: &mut impl Handler) -> Result<(), Diagnostic> {
        if self.depth == 0 && std::mem::replace(&mut self.has_root, true) {
            return Err(malformed("there is a second root element"));
        }
        if start.attributes_raw().contains("xmlns") {
            self.declare_prefixes(start)?;
        }
        self.depth += 1;
        handler.open(&Tag {
            name: self.name(start.name())?,
            start,
            state: self,
        })
    }

    fn declare_prefixes(&mut self, start: &BytesStart) -> Result<(), Diagnostic> {
        for attribute in start.attributes() {
            let attribute = attribute.map_err(malformed)?;
            if let Some(prefix) = declared_prefix(attribute.key) {
                let uri = self.value(attribute)?;
                self.prefixes.declare(prefix, &uri, self.depth)?;
            }
        }
        Ok(())
    }

    /// quick-xml refuses an end tag that closes nothing.
    fn leave(&mut self, handler: &mut impl Handler) {
        self.depth -= 1;
        self.prefixes.leave(self.depth);
        handler.close();
    }

    fn finish(&self) -> Result<(), Diagnostic> {
        match (self.depth, self.has_root) {
            (0, true) => Ok(()),
            (0, false) => Err(malformed("it has no root element")),
            _ => Err(malformed("it ends before its root element does")),
        }
    }

    fn name<'a>(&'a self, name: QName<'a>) -> Result<Name<'a>, Diagnostic> {
        let (local, prefix) = name.decompose();
        let (local, prefix) = (local.into_inner(), prefix.map(|prefix| prefix.into_inner()));
        // Written back without its colon, `:xmlns` would mean something else.
        if prefix == Some("") {
            let name = name.into_inner();
            return Err(malformed(format!("the name {name} has a stray colon")));
        }
        Ok(Name {
            local,
            uri: self.prefixes.uri(prefix.unwrap_or_default())?,
        })
    }

    fn value<'a>(&self, mut attribute: Attribute<'a>) -> Result<Cow<'a, str>, Diagnostic> {
        attribute.value = self.dialect.correct(attribute.value)?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        value.map_err(malformed)
    }
}

/// For `xmlns:p` and `xmlns`, the prefix if there is one.
fn declared_prefix(key: QName<'_>) -> Option<Option<&str>> {
    Some(match key.as_namespace_binding()? {
        PrefixDeclaration::Named(prefix) => Some(prefix),
        PrefixDeclaration::Default => None,
    })
}

fn resolve<'a>(reference: &BytesRef, utf8: &'a mut [u8; 4]) -> Result<&'a str, Diagnostic> {
    match reference.resolve_char_ref().map_err(malformed)? {
        Some(character) => Ok(character.encode_utf8(utf8)),
        None => resolve_xml_entity(reference).ok_or_else(|| {
            Diagnostic::error(format!("cannot expand the entity &{};", &**reference))
                .note("only XML's five predefined entities are known, and no DTD is read")
        }),
    }
}

pub(crate) fn malformed(reason: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("the document is not well-formed XML: {reason}"))
}

pub(super) fn unknown_encoding(label: &str) -> Diagnostic {
    Diagnostic::error(format!("the document names an unknown encoding, {label:?}"))
}
