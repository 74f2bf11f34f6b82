//! Searching a tree by XPath or by a pattern.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt;
use std::io::{self, Write};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use yaxx_text::diagnostic::{Diagnostic, Position};

use super::{Error, Node, Search, Template, Tree, XPath};
use crate::query::{self, Context, Document, Evaluator, Filler, Found, TreeDocument, write};
use crate::xml::format::SYNTAX_PREFIX;

/// A [`Tree`], seen as its XML document by any number of XPaths. From [`Tree::query`].
///
/// Parse in the flat shape, as the command line does, so that a list's items are siblings.
///
/// ```
/// use yaxx::{Language, Shape, Template, Value, XPath};
///
/// let json = Language::bundled("json")?;
/// let tree = json.parser().shape(Shape::Flat).parse("{\"a\": 1,\n \"b\": 2}")?;
/// let query = tree.query();
/// assert!(matches!(query.evaluate(&XPath::new("sum(//NUMBER)")?)?, Value::Number(3.0)));
///
/// let members = query.select(&XPath::new("//member[2]")?)?;
/// let second = members.iter().next().unwrap();
/// assert_eq!((&*second.text(), second.position().line), ("\"b\": 2", 2));
/// let template = Template::new("{value} for {STRING}")?;
/// assert_eq!(members.fill(&template).next().unwrap()?, b"2 for \"b\"");
/// # Ok::<(), yaxx::Error>(())
/// ```
#[derive(Clone)]
pub struct Query<'t> {
    tree: &'t Tree,
    document: Rc<TreeDocument<'t>>,
    warnings: Rc<RefCell<Vec<Diagnostic>>>,
}

/// What an XPath gives. It prints as XPath's `string()` would.
#[derive(Debug)]
pub enum Value<'t> {
    /// From a path, or a union of paths.
    Nodes(Matches<'t>),
    /// Such as from `concat()`.
    String(String),
    /// Such as from `count()`.
    Number(f64),
    /// Such as from a comparison.
    Boolean(bool),
}

/// What an XPath selects or a pattern finds, in the order of the source.
pub struct Matches<'t> {
    query: Query<'t>,
    found: Rc<Found>,
}

/// One of the [`Matches`]: an element, or else the document, some text or an attribute.
///
/// A pattern may also match some of an element's children, such as two statements of a block.
#[derive(Clone)]
pub struct Match<'t> {
    query: Query<'t>,
    found: Rc<Found>,
    index: usize,
}

/// What a hole of a pattern stands for at one [`Match`].
#[derive(Clone, Debug)]
pub struct Hole<'t> {
    name: Arc<str>,
    bytes: &'t [u8],
    span: Range<usize>,
}

impl<'t> Query<'t> {
    pub(super) fn new(tree: &'t Tree, has_positions: bool) -> Self {
        Self {
            tree,
            document: Rc::new(tree.document(has_positions)),
            warnings: Rc::default(),
        }
    }

    /// Whether every element has `@src:line`, `@src:column`, `@src:end-line` and `@src:end-column`.
    #[must_use]
    pub fn positions(self, yes: bool) -> Self {
        Self::new(self.tree, yes)
    }

    /// Evaluates at the document's root. It fails only on a bad regular expression.
    pub fn evaluate(&self, xpath: &XPath) -> Result<Value<'t>, Error> {
        let evaluator = Evaluator::new(&*self.document);
        let value = self.conclude(evaluator.evaluate(&xpath.0, Context::root()), &evaluator)?;
        // It may hold on to the nodes too, which would then have to be copied.
        drop(evaluator);
        Ok(self.value(value))
    }

    /// The same for an XPath that must give nodes.
    pub fn select(&self, xpath: &XPath) -> Result<Matches<'t>, Error> {
        self.find(xpath)
    }

    /// The matches of a [`Pattern`](crate::Pattern), of an XPath, or of a [`Search`] that narrows one.
    pub fn find<'s>(&self, search: impl Into<Search<'s>>) -> Result<Matches<'t>, Error> {
        let search = search.into();
        search.require_nodes("a selection")?;
        let found = search
            .0
            .run(&self.document, &mut self.warnings.borrow_mut());
        Ok(self.matches(found.map_err(|problem| problem.about(&self.tree.name))?))
    }

    /// About the expressions evaluated so far, such as a position that was counted in a nested list.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.warnings.borrow().clone()
    }

    fn matches(&self, found: Found) -> Matches<'t> {
        Matches {
            query: self.clone(),
            found: Rc::new(found),
        }
    }

    fn value(&self, value: query::Value) -> Value<'t> {
        match value {
            query::Value::Nodes(nodes) => Value::Nodes(self.matches(Found {
                nodes: nodes.into_vec(),
                cuts: Vec::new(),
            })),
            query::Value::String(text) => Value::String(text.into_owned()),
            query::Value::Number(number) => Value::Number(number),
            query::Value::Boolean(truth) => Value::Boolean(truth),
        }
    }

    fn conclude<T>(
        &self,
        result: Result<T, Diagnostic>,
        evaluator: &Evaluator,
    ) -> Result<T, Error> {
        self.warnings.borrow_mut().extend(evaluator.take_warnings());
        result.map_err(|problem| problem.about(&self.tree.name).into())
    }
}

impl Value<'_> {
    /// As XPath's `boolean()` judges it.
    pub fn is_true(&self) -> bool {
        match self {
            Self::Nodes(matches) => !matches.is_empty(),
            Self::String(text) => !text.is_empty(),
            Self::Number(number) => query::Value::Number(*number).is_true(),
            Self::Boolean(truth) => *truth,
        }
    }
}

impl<'t> Matches<'t> {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.found.nodes.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.found.nodes.is_empty()
    }

    /// In document order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Match<'t>> {
        (0..self.len()).map(|index| Match {
            query: self.query.clone(),
            found: self.found.clone(),
            index,
        })
    }

    /// The XPath's value at each match in turn, where a pattern's holes are its variables.
    pub fn evaluate<'a>(
        &'a self,
        xpath: &'a XPath,
    ) -> impl Iterator<Item = Result<Value<'t>, Error>> {
        let evaluator = Evaluator::new(&*self.query.document);
        (0..self.len()).map(move |index| {
            let value = evaluator.evaluate(&xpath.0, self.found.enter(index, &evaluator));
            Ok(self.query.value(self.query.conclude(value, &evaluator)?))
        })
    }

    /// The template, filled at each match in turn. A hole that selects nothing is left out.
    pub fn fill<'a>(
        &'a self,
        template: &'a Template,
    ) -> impl Iterator<Item = Result<Vec<u8>, Error>> {
        let filler = Filler::new(&self.query.document, &self.found, false);
        (0..self.len()).map(move |index| {
            (self.query).conclude(filler.text(&template.0, index), &filler.evaluator)
        })
    }
}

impl<'t> Match<'t> {
    /// The tree's node, if this is an element.
    pub fn node(&self) -> Option<Node<'t>> {
        let element = self.query.document.element(self.xpath_node())?;
        Some(Node::new(self.query.tree, element))
    }

    /// As an XPath spells it, such as `member` or `src:skip`. It is empty for text.
    pub fn name(&self) -> String {
        let document: &dyn Document = &*self.query.document;
        let name = document.qualified_name(self.xpath_node());
        name.strip_prefix(&format!("{SYNTAX_PREFIX}:"))
            .unwrap_or(&name)
            .to_owned()
    }

    /// Its source with every byte, or an attribute's value.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match self.xpath_node().has_source() {
            true => self.query.tree.text().bytes[self.span()].into(),
            false => self.query.document.source(self.xpath_node()),
        }
    }

    /// The same, with U+FFFD for bytes that are not UTF-8.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes()).into_owned()
    }

    /// Its place in the source; for an attribute, its element's.
    pub fn span(&self) -> Range<usize> {
        self.found.span(self.index, &self.query.document)
    }

    /// Where it starts.
    pub fn position(&self) -> Position {
        self.query.tree.text().position(self.span().start)
    }

    /// The place just after its last character.
    pub fn end_position(&self) -> Position {
        self.query.tree.text().position(self.span().end)
    }

    /// Writes it as XML, with its namespaces declared. `out` should have a buffer.
    pub fn write_xml(&self, mut out: impl Write) -> io::Result<()> {
        write::xml(&*self.query.document, self.xpath_node(), &mut out)
    }

    /// What the pattern's hole of this name stands for. The name has no `$`.
    pub fn hole(&self, name: &str) -> Option<Hole<'t>> {
        self.holes().into_iter().find(|hole| hole.name() == name)
    }

    /// All that bind a name, in the order of the pattern.
    pub fn holes(&self) -> Vec<Hole<'t>> {
        let (source, mut holes) = (self.query.tree.text().bytes, Vec::<Hole>::new());
        for (name, step) in self
            .found
            .cuts
            .get(self.index)
            .into_iter()
            .flat_map(|cut| cut.holes())
        {
            if holes.iter().all(|known| known.name != *name) {
                holes.push(Hole {
                    name: name.clone(),
                    bytes: &source[step.span.clone()],
                    span: step.span.clone(),
                });
            }
        }
        holes
    }

    fn xpath_node(&self) -> query::XPathNode {
        self.found.nodes[self.index]
    }
}

impl<'t> Hole<'t> {
    /// Without its `$`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its source with every byte. That of a `$$$` may be empty.
    pub fn bytes(&self) -> &'t [u8] {
        self.bytes
    }

    /// The same, with U+FFFD for bytes that are not UTF-8.
    pub fn text(&self) -> Cow<'t, str> {
        String::from_utf8_lossy(self.bytes)
    }

    /// Its place in the source.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nodes(Matches { query, found }) => {
                let document: &dyn Document = &*query.document;
                let first = found.nodes.first().map(|&first| document.node_text(first));
                first.unwrap_or_default().fmt(formatter)
            }
            Self::String(text) => text.fmt(formatter),
            Self::Number(number) => query::number_text(*number).fmt(formatter),
            Self::Boolean(truth) => truth.fmt(formatter),
        }
    }
}

impl fmt::Debug for Query<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Query").field(self.tree).finish()
    }
}

impl fmt::Debug for Matches<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

impl fmt::Debug for Match<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} at {:?}", self.name(), self.span())
    }
}
