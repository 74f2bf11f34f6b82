//! The prefixes in scope. quick-xml's own resolver stops at 65,535 levels, and lists go deeper.

use rustc_hash::FxHashMap;
use yaxx_text::diagnostic::Diagnostic;

use super::malformed;
use crate::xml::{XML_NAMESPACE, is_name};

/// The default namespace's prefix is empty, and so is the URI of no namespace.
#[derive(Default)]
pub(super) struct Prefixes {
    /// The URIs of each prefix, innermost last.
    uris: FxHashMap<String, Vec<String>>,
    /// The declarations in force, each with the depth of its element.
    declared: Vec<(usize, String)>,
}

impl Prefixes {
    /// `None` declares the default namespace.
    pub fn declare(
        &mut self,
        prefix: Option<&str>,
        uri: &str,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        let is_allowed =
            prefix.is_none_or(|prefix| is_name(prefix) && prefix != "xmlns" && !uri.is_empty());
        let prefix = prefix.unwrap_or_default();
        if !is_allowed || (prefix == "xml") != (uri == XML_NAMESPACE) {
            return Err(malformed(format!(
                "the prefix {prefix:?} cannot stand for {uri:?}"
            )));
        }
        let uris = self.uris.entry(prefix.to_owned()).or_default();
        uris.push(uri.to_owned());
        self.declared.push((depth, prefix.to_owned()));
        Ok(())
    }

    pub fn leave(&mut self, depth: usize) {
        while let Some((_, prefix)) = self.declared.pop_if(|(at, _)| *at == depth) {
            self.uris.get_mut(&prefix).and_then(Vec::pop);
        }
    }

    pub fn binds(&self, uri: &str) -> bool {
        let mut innermost = self.uris.values().filter_map(|uris| uris.last());
        innermost.any(|bound| bound == uri)
    }

    pub fn uri(&self, prefix: &str) -> Result<&str, Diagnostic> {
        match (self.uris.get(prefix).and_then(|uris| uris.last()), prefix) {
            (Some(uri), _) => Ok(uri),
            (None, "") => Ok(""),
            (None, "xml") => Ok(XML_NAMESPACE),
            (None, _) => Err(malformed(format!("the prefix {prefix} is not declared"))),
        }
    }
}
