//! The prefixes in scope. quick-xml's own resolver stops at 65,535 levels, and lists go deeper.

use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;
use quick_xml::name::{PrefixDeclaration, QName};
use rustc_hash::FxHashMap;

use super::malformed;
use crate::diagnostic::Diagnostic;
use crate::xml::{SOURCE_NAMESPACE, SYNTAX_NAMESPACE};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Namespace {
    Syntax,
    Source,
    Other,
}

#[derive(Default)]
pub(super) struct Namespaces {
    /// The meanings of each prefix, innermost last. The default namespace's prefix is empty.
    meanings: FxHashMap<String, Vec<Namespace>>,
    /// The declarations in force, each with the depth of its element.
    declared: Vec<(usize, String)>,
}

impl Namespaces {
    pub fn enter(&mut self, tag: &BytesStart, depth: usize) -> Result<(), Diagnostic> {
        if !tag.attributes_raw().contains("xmlns") {
            return Ok(());
        }
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(malformed)?;
            let prefix = match attribute.key.as_namespace_binding() {
                Some(PrefixDeclaration::Named(prefix)) => prefix,
                Some(PrefixDeclaration::Default) => "",
                None => continue,
            };
            let uri = attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .map_err(malformed)?;
            let namespace = match &*uri {
                SYNTAX_NAMESPACE => Namespace::Syntax,
                SOURCE_NAMESPACE => Namespace::Source,
                _ => Namespace::Other,
            };
            self.meanings
                .entry(prefix.to_owned())
                .or_default()
                .push(namespace);
            self.declared.push((depth, prefix.to_owned()));
        }
        Ok(())
    }

    pub fn leave(&mut self, depth: usize) {
        while let Some((_, prefix)) = self.declared.pop_if(|(at, _)| *at == depth) {
            self.meanings.get_mut(&prefix).and_then(Vec::pop);
        }
    }

    pub fn of(&self, name: QName) -> Result<Namespace, Diagnostic> {
        let prefix = name.prefix().map_or("", |prefix| prefix.into_inner());
        match self
            .meanings
            .get(prefix)
            .and_then(|meanings| meanings.last())
        {
            Some(&namespace) => Ok(namespace),
            None if matches!(prefix, "" | "xml") => Ok(Namespace::Other),
            None => Err(malformed(format!("the prefix {prefix} is not declared"))),
        }
    }
}
