//! A document as a `xot` tree, which can be changed.

use xot::Xot;
use yaxx_text::diagnostic::Diagnostic;

use super::{Document, Name, NodeKind, Spot, TreeDocument, Visit};

/// `xot` numbers names, prefixes and namespaces with 16 bits, and does not check.
pub(super) const MAX_NAMES: usize = 60_000;
/// Of one element. `xot` looks through all that are there before it adds one.
pub(in crate::query) const MAX_ATTRIBUTES: usize = 128;

pub(crate) struct Editable {
    pub xot: Xot,
    /// The document node.
    pub root: xot::Node,
}

/// Builds from the leaves up. `xot` checks a new child against all its parent's
/// ancestors, so an element joins its parent only once it is complete.
pub(super) struct Builder {
    xot: Xot,
    root: xot::Node,
    open: Vec<xot::Node>,
}

impl Editable {
    /// The document that would be written for the tree, without indentation.
    pub fn from_tree(document: &TreeDocument) -> Result<Self, Diagnostic> {
        if document.tree.grammar.symbols.len() > MAX_NAMES {
            let message = format!("the grammar has more than {MAX_NAMES} symbols");
            return Err(Diagnostic::error(message).note("xot cannot hold so many names"));
        }
        let document: &dyn Document = document;
        let mut builder = Builder::new();
        for step in document.walk(Spot::ROOT) {
            match step {
                Visit::Enter(spot) => builder.copy(document, spot),
                Visit::Leave(_) => builder.close(),
            }
        }
        Ok(builder.finish())
    }
}

impl Builder {
    pub fn new() -> Self {
        let mut xot = Xot::new();
        let root = xot.new_document();
        let open = Vec::new();
        Self { xot, root, open }
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn open(&mut self, name: Name) {
        let name = name_id(&mut self.xot, name);
        self.open.push(self.xot.new_element(name));
    }

    pub fn declare(&mut self, prefix: &str, uri: &str) {
        let (prefix, uri) = (self.xot.add_prefix(prefix), self.xot.add_namespace(uri));
        self.xot.set_namespace(self.innermost(), prefix, uri);
    }

    pub fn attribute(&mut self, name: Name, value: &str) {
        let name = name_id(&mut self.xot, name);
        self.xot.set_attribute(self.innermost(), name, value);
    }

    pub fn close(&mut self) {
        if let Some(element) = self.open.pop() {
            self.append(element);
        }
    }

    /// Adjacent text is joined in place, where `xot` would copy all that came before.
    pub fn text(&mut self, text: &str) {
        let last = self.xot.last_child(self.innermost());
        if let Some(before) = last.and_then(|last| self.xot.text_mut(last)) {
            before.get_mut().push_str(text);
        } else if !text.is_empty() {
            let node = self.xot.new_text(text);
            self.append(node);
        }
    }

    pub fn comment(&mut self, text: &str) {
        let node = self.xot.new_comment(text);
        self.append(node);
    }

    pub fn instruction(&mut self, target: &str, data: &str) {
        let target = self.xot.add_name(target);
        let node = self
            .xot
            .new_processing_instruction(target, Some(data).filter(|data| !data.is_empty()));
        self.append(node);
    }

    pub fn finish(self) -> Editable {
        let Self { xot, root, .. } = self;
        Editable { xot, root }
    }

    /// Adds a node, or opens an element, of a document whose root declares every prefix.
    fn copy(&mut self, document: &dyn Document, spot: Spot) {
        match document.kind(spot) {
            NodeKind::Root => {}
            NodeKind::Text => self.text(&document.text(spot)),
            NodeKind::Comment => self.comment(&document.text(spot)),
            NodeKind::Instruction => {
                self.instruction(document.name(spot).local, &document.text(spot));
            }
            NodeKind::Element => {
                self.open(document.name(spot));
                if self.depth() == 1 {
                    for binding in &document.bindings(spot)[1..] {
                        self.declare(&binding.prefix, &binding.uri);
                    }
                }
                for (name, value) in document.attributes(spot) {
                    self.attribute(name, &value);
                }
            }
        }
    }

    fn innermost(&self) -> xot::Node {
        self.open.last().copied().unwrap_or(self.root)
    }

    fn append(&mut self, child: xot::Node) {
        let appended = self.xot.append(self.innermost(), child);
        appended.expect("an element or a document takes any new child");
    }
}

pub(in crate::query) fn name_id(xot: &mut Xot, name: Name) -> xot::NameId {
    let namespace = xot.add_namespace(name.uri);
    xot.add_name_ns(name.local, namespace)
}
