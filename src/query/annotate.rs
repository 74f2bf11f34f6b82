//! Attributes in a user's own namespace, computed by XPath and added to a document.

use rustc_hash::FxHashSet;
use yaxx_text::diagnostic::Diagnostic;

use super::document::{Facet, Flattened, MAX_ATTRIBUTES, NodeKind, name_id};
use super::xpath::Argument;
use super::{Binding, Context, Document, Editable, Evaluator, XPath};
use crate::xml::{Name, is_name, is_xml_character};

/// Nested elements each repeat their text, so values can grow with the square of the source.
const MAX_ADDED_BYTES: usize = 512 << 20;
/// What holding an attribute takes, beside its value.
const ATTRIBUTE_BYTES: usize = 128;

/// What to add, and where, as the user wrote it.
pub(crate) struct Annotation<'a> {
    pub xpath: &'a str,
    pub namespace: &'a Binding,
    /// Each is `name=expr`.
    pub attributes: &'a [String],
}

/// An element, and the values of its new attributes.
type Finding = (xot::Node, Vec<String>);

impl<'a> Annotation<'a> {
    /// Returns how many elements were annotated. Every value is computed before any is added.
    pub fn apply(&self, editable: &mut Editable) -> Result<usize, Diagnostic> {
        if self.attributes.len() > MAX_ATTRIBUTES {
            let message = format!("at most {MAX_ATTRIBUTES} attributes can be added");
            return Err(Diagnostic::error(message));
        }
        let document = Flattened::new(editable)?;
        let bindings = self.bindings(&document)?;
        let xpath = XPath::new(self.xpath, &bindings)?;
        xpath.require_nodes("annotate")?;
        let pairs = self
            .attributes
            .iter()
            .map(|pair| self.attribute(pair, &bindings));
        let (names, values): (Vec<_>, Vec<_>) = pairs.collect::<Result<_, _>>()?;
        let findings = find(&document, &xpath, &values)?;

        let (xot, Binding { prefix, uri }) = (&mut editable.xot, self.namespace);
        let names: Vec<_> = names
            .into_iter()
            .map(|local| name_id(xot, Name { local, uri }))
            .collect();
        if let Ok(root) = xot.document_element(editable.root) {
            let (prefix, uri) = (xot.add_prefix(prefix), xot.add_namespace(uri));
            xot.set_namespace(root, prefix, uri);
        }
        let count = findings.len();
        for (element, values) in findings {
            for (&name, value) in names.iter().zip(values) {
                xot.set_attribute(element, name, value);
            }
        }
        Ok(count)
    }

    /// The prefixes that the expressions may use: yaxx's, the user's and the document's.
    fn bindings(&self, document: &Flattened) -> Result<Vec<Binding>, Diagnostic> {
        let Binding { prefix, uri } = self.namespace;
        let mut bindings = Binding::standard();
        if !is_name(prefix)
            || prefix == "xmlns"
            || uri.is_empty()
            || !uri.chars().all(is_xml_character)
        {
            return Err(Diagnostic::error(
                "the namespace must be PREFIX=URI, such as my=urn:example",
            ));
        }
        if bindings
            .iter()
            .any(|known| known.uri == *uri || known.prefix == *prefix)
        {
            return Err(Diagnostic::error(format!(
                "annotations need a prefix and a namespace of their own, not {prefix}={uri}"
            )));
        }
        bindings.push(self.namespace.clone());
        let mut prefixes: FxHashSet<_> = (bindings.iter())
            .map(|known| known.prefix.clone())
            .collect();
        for binding in document
            .all_bindings()
            .filter(|binding| !binding.prefix.is_empty())
        {
            if binding.prefix == *prefix && binding.uri != *uri {
                return Err(Diagnostic::error(format!(
                    "the document already uses the prefix {prefix} for {}",
                    binding.uri
                )));
            }
            if prefixes.insert(binding.prefix.clone()) {
                bindings.push(binding.clone());
            }
        }
        Ok(bindings)
    }

    /// The name may have the namespace's prefix.
    fn attribute(
        &self,
        pair: &'a str,
        bindings: &[Binding],
    ) -> Result<(&'a str, XPath), Diagnostic> {
        let argument = Argument::new("<attribute>", pair);
        let name = pair.split_once('=').map_or(pair, |(name, _)| name);
        let own_prefix = format!("{}:", self.namespace.prefix);
        let local = name.trim().strip_prefix(&own_prefix).unwrap_or(name.trim());
        if name == pair || !is_name(local) {
            let problem = Diagnostic::error("expected an attribute's name, `=` and an XPath");
            return Err(argument.locate(problem.at(0..name.len())));
        }
        Ok((
            local,
            XPath::inside(
                &argument,
                name.len() + 1,
                &[],
                bindings,
                &super::Variables::default(),
            )?,
        ))
    }
}

fn find(document: &Flattened, xpath: &XPath, values: &[XPath]) -> Result<Vec<Finding>, Diagnostic> {
    let evaluator = Evaluator::new(document);
    let matches = evaluator.select(xpath)?;
    let (mut size, limit) = (0, MAX_ADDED_BYTES.max(16 * document.size()));
    let mut compute = |value, context| {
        let text = evaluator.first(value, context)?.into_string(document);
        size += ATTRIBUTE_BYTES + text.len();
        if size > limit {
            let limit = limit >> 20;
            return Err(value.error(format!("the attributes would take more than {limit} MiB")));
        }
        match text.chars().find(|&character| !is_xml_character(character)) {
            Some(character) => Err(value.error(format!("an attribute cannot hold {character:?}"))),
            None => Ok(text.into_owned()),
        }
    };
    let findings = Context::each(&matches).map(|context| {
        let spot = context.node.spot;
        if context.node.facet != Facet::Itself || document.kind(spot) != NodeKind::Element {
            return Err(xpath
                .error("only elements take attributes, and this selects another node".to_owned()));
        }
        let values = values.iter().map(|value| compute(value, context));
        Ok((document.node(spot), values.collect::<Result<_, _>>()?))
    });
    findings.collect()
}
