//! A `xot` tree numbered in document order, with all its text in one string.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use xot::{NamespaceId, NodeEdge, PrefixId, Value, Xot};
use yaxx_text::diagnostic::Diagnostic;

use super::{Binding, Document, Editable, Name, NodeKind, Spot, XML_NAMESPACE};

/// Each name is written with a prefix that is looked up among those in scope.
const MAX_PREFIXES: usize = 64;
/// Each is a copy of all the bindings in force.
const MAX_SCOPES: usize = 10_000;
/// A node counts as this many bytes of source, so that a document without text has a size too.
const NODE_SIZE: usize = 4;

pub(crate) struct Flattened<'x> {
    xot: &'x Xot,
    rows: Vec<Row>,
    text: String,
    /// The first has no prefix at all, and is for nodes other than elements.
    scopes: Vec<Vec<Binding>>,
    /// The scope that results from declarations in another. Some tools repeat them on every element.
    known_scopes: FxHashMap<(usize, Vec<(PrefixId, NamespaceId)>), usize>,
    attributes: Vec<&'x xot::Attribute>,
}

struct Row {
    node: xot::Node,
    parent: usize,
    /// 0 for a first child, as the root is nobody's sibling.
    previous_sibling: usize,
    after: usize,
    /// How much text comes before.
    start: usize,
    /// How many attributes come before.
    first_attribute: usize,
    scope: usize,
}

impl<'x> Flattened<'x> {
    pub fn new(Editable { xot, root }: &'x Editable) -> Result<Self, Diagnostic> {
        let mut flat = Self {
            xot,
            rows: Vec::new(),
            text: String::new(),
            scopes: vec![Vec::new()],
            known_scopes: FxHashMap::default(),
            attributes: Vec::new(),
        };
        let (mut open, mut just_closed) = (0, 0);
        for edge in xot.traverse(*root) {
            let NodeEdge::Start(node) = edge else {
                flat.rows[open].after = flat.rows.len();
                (just_closed, open) = (open, flat.rows[open].parent);
                continue;
            };
            let scope = flat.scope(node, flat.rows.get(open).map_or(0, |row| row.scope))?;
            flat.rows.push(Row {
                node,
                parent: open,
                previous_sibling: std::mem::take(&mut just_closed),
                after: 0,
                start: flat.text.len(),
                first_attribute: flat.attributes.len(),
                scope,
            });
            let attributes = xot.attribute_nodes(node);
            (flat.attributes).extend(attributes.filter_map(|node| xot.attribute_node(node)));
            flat.text.push_str(xot.text_str(node).unwrap_or_default());
            open = flat.rows.len() - 1;
        }
        Ok(flat)
    }

    pub fn node(&self, spot: Spot) -> xot::Node {
        self.row(spot).node
    }

    /// Every binding that is in scope somewhere, those of outer elements first.
    pub fn all_bindings(&self) -> impl Iterator<Item = &Binding> {
        self.scopes.iter().flatten()
    }

    fn scope(&mut self, node: xot::Node, outer: usize) -> Result<usize, Diagnostic> {
        if !self.xot.is_element(node) {
            return Ok(0);
        }
        let declared = self.xot.namespace_declarations(node);
        if declared.is_empty() && outer > 0 {
            return Ok(outer);
        }
        let key = (outer, declared);
        if let Some(&known) = self.known_scopes.get(&key) {
            return Ok(known);
        }
        if self.scopes.len() > MAX_SCOPES {
            let message = format!("prefixes are declared in more than {MAX_SCOPES} different ways");
            return Err(Diagnostic::error(message));
        }
        let mut scope = self.scopes[outer].clone();
        if scope.is_empty() {
            scope.push(Binding::new("xml", XML_NAMESPACE));
        }
        for &(prefix, uri) in &key.1 {
            let binding = Binding::new(self.xot.prefix_str(prefix), self.xot.namespace_str(uri));
            match scope
                .iter_mut()
                .find(|known| known.prefix == binding.prefix)
            {
                Some(known) => *known = binding,
                None => scope.push(binding),
            }
            if scope.len() > MAX_PREFIXES {
                let message = format!("more than {MAX_PREFIXES} prefixes are in scope at once");
                return Err(Diagnostic::error(message));
            }
        }
        let mut inner = outer;
        if scope != self.scopes[outer] {
            inner = self.scopes.len();
            self.scopes.push(scope);
        }
        self.known_scopes.insert(key, inner);
        Ok(inner)
    }

    fn row(&self, spot: Spot) -> &Row {
        &self.rows[spot.0 as usize]
    }

    fn spell(&self, name: xot::NameId) -> Name<'x> {
        let (local, uri) = self.xot.name_ns_str(name);
        Name { local, uri }
    }
}

impl Document for Flattened<'_> {
    fn size(&self) -> usize {
        self.text.len() + NODE_SIZE * self.rows.len()
    }

    fn kind(&self, spot: Spot) -> NodeKind {
        match self.xot.value(self.node(spot)) {
            Value::Element(_) => NodeKind::Element,
            Value::Text(_) => NodeKind::Text,
            Value::Comment(_) => NodeKind::Comment,
            Value::ProcessingInstruction(_) => NodeKind::Instruction,
            _ => NodeKind::Root,
        }
    }

    fn name(&self, spot: Spot) -> Name<'_> {
        let name = self.xot.node_name(self.node(spot));
        name.map_or(Name::default(), |name| self.spell(name))
    }

    fn text(&self, spot: Spot) -> Cow<'_, str> {
        let row = self.row(spot);
        Cow::Borrowed(match self.xot.value(row.node) {
            Value::Comment(comment) => comment.get(),
            Value::ProcessingInstruction(instruction) => instruction.data().unwrap_or_default(),
            _ => {
                let end = self
                    .rows
                    .get(row.after)
                    .map_or(self.text.len(), |next| next.start);
                &self.text[row.start..end]
            }
        })
    }

    fn attributes(&self, spot: Spot) -> Vec<(Name<'_>, Cow<'_, str>)> {
        let next = self.rows.get(spot.0 as usize + 1);
        let end = next.map_or(self.attributes.len(), |next| next.first_attribute);
        let indices = 0..end - self.row(spot).first_attribute;
        indices.map(|index| self.attribute(spot, index)).collect()
    }

    fn attribute(&self, spot: Spot, index: usize) -> (Name<'_>, Cow<'_, str>) {
        let attribute = self.attributes[self.row(spot).first_attribute + index];
        (self.spell(attribute.name()), attribute.value().into())
    }

    fn bindings(&self, spot: Spot) -> &[Binding] {
        &self.scopes[self.row(spot).scope]
    }

    fn parent(&self, spot: Spot) -> Option<Spot> {
        (spot != Spot::ROOT).then(|| Spot(self.row(spot).parent as u64))
    }

    fn previous_sibling(&self, spot: Spot) -> Option<Spot> {
        Some(Spot(self.row(spot).previous_sibling as u64)).filter(|&sibling| sibling != Spot::ROOT)
    }

    fn next(&self, spot: Spot) -> Spot {
        Spot(spot.0 + 1)
    }

    fn after(&self, spot: Spot) -> Spot {
        Spot(self.row(spot).after as u64)
    }

    fn elements(&self, is_wanted: &dyn Fn(Name) -> bool) -> Vec<Spot> {
        let spots = (0..self.rows.len() as u64).map(Spot);
        spots
            .filter(|&spot| self.kind(spot) == NodeKind::Element && is_wanted(self.name(spot)))
            .collect()
    }
}
