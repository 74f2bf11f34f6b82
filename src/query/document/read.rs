//! XML text into a `xot` tree. `xot`'s own parser refuses a DOCTYPE, so ours does the reading.

use std::io;

use rustc_hash::{FxHashMap, FxHashSet};
use yaxx_text::diagnostic::Diagnostic;

use super::Editable;
use super::editable::{Builder, MAX_ATTRIBUTES, MAX_NAMES};
use crate::xml::{Handler, Key, Name, Tag, UnparseError, XmlReader, is_name, malformed, unparse};

/// A namespace's URI is hashed or compared for each name in it, and a prefix for each scope.
const MAX_BINDING_BYTES: usize = 256;

impl Editable {
    /// Takes what `unparse` takes, and archives. A DOCTYPE is left out, with a warning.
    pub fn read(xml: &[u8], warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        if let Err(UnparseError::Document(problem)) = unparse(xml, io::sink()) {
            return Err(problem);
        }
        let mut reader = XmlReader::new(xml);
        let mut loader = Loader {
            builder: Builder::new(),
            names: FxHashMap::default(),
            name_count: 0,
            has_doctype: false,
        };
        while reader.advance(&mut loader)? {}
        if loader.has_doctype {
            warnings.push(Diagnostic::warning(
                "the DOCTYPE is left out, as its DTD does not declare the annotations",
            ));
        }
        Ok(loader.builder.finish())
    }
}

struct Loader {
    builder: Builder,
    /// The names met so far, by namespace.
    names: FxHashMap<String, FxHashSet<String>>,
    name_count: usize,
    has_doctype: bool,
}

impl Handler for Loader {
    fn open(&mut self, tag: &Tag) -> Result<(), Diagnostic> {
        self.admit(tag.name)?;
        self.builder.open(tag.name);
        for (index, attribute) in tag.attributes().enumerate() {
            if index == MAX_ATTRIBUTES {
                let message = format!("an element has more than {MAX_ATTRIBUTES} attributes");
                return Err(Diagnostic::error(message));
            }
            match attribute? {
                (Key::Prefix(prefix), uri) => self.declare(prefix, &uri)?,
                (Key::Attribute(name), value) => {
                    self.admit(name)?;
                    self.builder.attribute(name, &value);
                }
            }
        }
        Ok(())
    }

    fn close(&mut self) {
        self.builder.close();
    }

    fn text(&mut self, text: &str) {
        self.builder.text(text);
    }

    fn instruction(&mut self, target: &str, data: &str) -> Result<(), Diagnostic> {
        self.admit(Name {
            local: target,
            uri: "",
        })?;
        self.builder.instruction(target, data);
        Ok(())
    }

    fn comment(&mut self, text: &str) {
        self.builder.comment(text);
    }

    fn doctype(&mut self) {
        self.has_doctype = true;
    }
}

impl Loader {
    fn declare(&mut self, prefix: &str, uri: &str) -> Result<(), Diagnostic> {
        if prefix.len().max(uri.len()) > MAX_BINDING_BYTES {
            return Err(Diagnostic::error(format!(
                "a namespace or its prefix is longer than {MAX_BINDING_BYTES} bytes"
            )));
        }
        // The default namespace is counted under a name that no prefix has.
        let local = if prefix.is_empty() { "xmlns" } else { prefix };
        self.admit(Name { local, uri })?;
        self.builder.declare(prefix, uri);
        Ok(())
    }

    /// quick-xml checks no name, and one that is none could not be written again.
    fn admit(&mut self, Name { local, uri }: Name) -> Result<(), Diagnostic> {
        if (self.names.get(uri)).is_some_and(|known| known.contains(local)) {
            return Ok(());
        }
        if !is_name(local) {
            return Err(malformed(format!("{local:?} is not a name")));
        }
        let known = self.names.entry(uri.to_owned()).or_default();
        known.insert(local.to_owned());
        self.name_count += 1;
        if self.name_count > MAX_NAMES {
            let message = format!("the document has more than {MAX_NAMES} different names");
            return Err(Diagnostic::error(message));
        }
        Ok(())
    }
}
