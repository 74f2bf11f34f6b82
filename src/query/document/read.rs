//! XML text into a `xot` tree. `xot`'s own parser refuses a DOCTYPE, so quick-xml does the reading.

use std::borrow::Cow;
use std::io;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::{PrefixDeclaration, QName};
use quick_xml::{Reader, XmlVersion};
use rustc_hash::{FxHashMap, FxHashSet};

use super::editable::{Builder, MAX_NAMES};
use super::{Editable, Name, XML_NAMESPACE};
use crate::diagnostic::Diagnostic;
use crate::xml::{UnparseError, unparse};

impl Editable {
    /// Takes what `unparse` takes. A DOCTYPE is left out, with a warning.
    pub fn read(xml: &[u8], warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        unparse(xml, io::sink()).map_err(|error| match error {
            UnparseError::Document(problem) => problem,
            UnparseError::Io(error) => malformed(error),
        })?;
        let text = decode(xml);
        let mut reader = Reader::from_str(&text);
        reader.config_mut().expand_empty_elements = true;
        let mut loader = Loader {
            builder: Builder::new(),
            scopes: Scopes::default(),
            names: Names::default(),
        };
        loop {
            match reader.read_event().map_err(malformed)? {
                Event::Eof => return Ok(loader.builder.finish()),
                Event::DocType(_) => warnings.push(Diagnostic::warning(
                    "the DOCTYPE is left out, as its DTD does not declare the annotations",
                )),
                event => loader.event(event)?,
            }
        }
    }
}

struct Loader {
    builder: Builder,
    scopes: Scopes,
    names: Names,
}

/// quick-xml's own resolver stops at 65,535 levels, and lists go deeper.
#[derive(Default)]
struct Scopes {
    /// The URIs of each prefix, innermost last.
    uris: FxHashMap<String, Vec<String>>,
    /// The declarations in force, each with the depth of its element.
    declared: Vec<(usize, String)>,
}

/// The names met so far, by namespace.
#[derive(Default)]
struct Names {
    known: FxHashMap<String, FxHashSet<String>>,
    count: usize,
}

impl Loader {
    fn event(&mut self, event: Event) -> Result<(), Diagnostic> {
        let is_in_root = self.builder.depth() > 0;
        match event {
            Event::Start(tag) => self.open(&tag)?,
            Event::End(_) => {
                self.builder.close();
                self.scopes.leave(self.builder.depth());
            }
            Event::Text(text) if is_in_root => self.builder.text(&text.xml10_content()),
            Event::CData(text) if is_in_root => self.builder.text(&text.xml10_content()),
            Event::GeneralRef(reference) if is_in_root => {
                match reference.resolve_char_ref().map_err(malformed)? {
                    Some(character) => self.builder.text(character.encode_utf8(&mut [0; 4])),
                    None => self
                        .builder
                        .text(resolve_xml_entity(&reference).unwrap_or_default()),
                }
            }
            Event::Comment(text) => self.builder.comment(&text.xml10_content()),
            Event::PI(instruction) => {
                let target = self.names.admit(instruction.target(), "")?.local;
                self.builder
                    .instruction(target, instruction.content().trim_ascii_start());
            }
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, tag: &BytesStart) -> Result<(), Diagnostic> {
        let (mut declarations, mut attributes) = (Vec::new(), Vec::new());
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(malformed)?;
            let value = attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .map_err(malformed)?;
            match attribute.key.as_namespace_binding() {
                Some(PrefixDeclaration::Named(prefix)) => declarations.push((prefix, value)),
                Some(PrefixDeclaration::Default) => declarations.push(("", value)),
                None => attributes.push((attribute.key, value)),
            }
        }
        for (prefix, uri) in &declarations {
            self.names.admit(prefix, uri)?;
            self.scopes.declare(prefix, uri, self.builder.depth());
        }
        let uri = self.scopes.uri(prefix(tag.name()))?;
        self.builder
            .open(self.names.admit(tag.local_name().into_inner(), uri)?);
        for (prefix, uri) in declarations {
            self.builder.declare(prefix, &uri);
        }
        for (name, value) in attributes {
            let uri = match prefix(name) {
                "" => "",
                prefix => self.scopes.uri(prefix)?,
            };
            self.builder.attribute(
                self.names.admit(name.local_name().into_inner(), uri)?,
                &value,
            );
        }
        Ok(())
    }
}

impl Scopes {
    fn declare(&mut self, prefix: &str, uri: &str, depth: usize) {
        self.uris
            .entry(prefix.to_owned())
            .or_default()
            .push(uri.to_owned());
        self.declared.push((depth, prefix.to_owned()));
    }

    fn leave(&mut self, depth: usize) {
        while let Some((_, prefix)) = self.declared.pop_if(|(at, _)| *at == depth) {
            self.uris.get_mut(&prefix).and_then(Vec::pop);
        }
    }

    fn uri(&self, prefix: &str) -> Result<&str, Diagnostic> {
        match (self.uris.get(prefix).and_then(|uris| uris.last()), prefix) {
            (Some(uri), _) => Ok(uri),
            (None, "") => Ok(""),
            (None, "xml") => Ok(XML_NAMESPACE),
            (None, _) => Err(malformed(format!("the prefix {prefix} is not declared"))),
        }
    }
}

impl Names {
    fn admit<'a>(&mut self, local: &'a str, uri: &'a str) -> Result<Name<'a>, Diagnostic> {
        if !self
            .known
            .get(uri)
            .is_some_and(|known| known.contains(local))
        {
            self.known
                .entry(uri.to_owned())
                .or_default()
                .insert(local.to_owned());
            self.count += 1;
        }
        if self.count > MAX_NAMES {
            return Err(Diagnostic::error(format!(
                "the document has more than {MAX_NAMES} different names"
            )));
        }
        Ok(Name { local, uri })
    }
}

fn prefix(name: QName<'_>) -> &str {
    name.prefix().map_or("", |prefix| prefix.into_inner())
}

/// By the byte order mark, else by the XML declaration.
fn decode(xml: &[u8]) -> Cow<'_, str> {
    let label = match Reader::from_reader(xml).read_event() {
        Ok(Event::Decl(declaration)) => declaration
            .encoding()
            .and_then(Result::ok)
            .map(Cow::into_owned),
        _ => None,
    };
    let label = label.unwrap_or_default();
    match encoding_rs::Encoding::for_label(label.as_bytes()) {
        // The web takes Latin-1 for windows-1252; XML does not.
        Some(encoding) if encoding == encoding_rs::WINDOWS_1252 && !label.contains("1252") => {
            encoding_rs::mem::decode_latin1(xml)
        }
        Some(encoding) if encoding.is_ascii_compatible() => encoding.decode(xml).0,
        _ => encoding_rs::UTF_8.decode(xml).0,
    }
}

fn malformed(reason: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("the document is not well-formed XML: {reason}"))
}
