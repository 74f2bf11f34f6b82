//! XPath's four types, and the conversions between them.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Deref;
use std::rc::Rc;

use super::compare::Summary;
use super::lexer::{is_space, number_length};
use crate::query::document::{Document, XPathNode};

/// In document order, each once. A clone shares the nodes.
#[derive(Clone, Default)]
pub(crate) struct Nodes<'a>(Rc<(Vec<XPathNode>, OnceCell<Box<Summary<'a>>>)>);

#[derive(Clone)]
pub(crate) enum Value<'a> {
    Nodes(Nodes<'a>),
    String(Cow<'a, str>),
    Number(f64),
    Boolean(bool),
}

impl<'a> Nodes<'a> {
    pub(super) fn in_order(nodes: Vec<XPathNode>) -> Self {
        Self(Rc::new((in_order(nodes), OnceCell::new())))
    }

    /// With no copy, unless they are shared.
    pub fn into_vec(self) -> Vec<XPathNode> {
        Rc::try_unwrap(self.0).map_or_else(|shared| shared.0.clone(), |own| own.0)
    }

    /// Whether the evaluator keeps these nodes, so that work done on them pays off again.
    pub(super) fn is_kept(&self) -> bool {
        Rc::strong_count(&self.0) > 1
    }

    pub(super) fn texts(&self, document: &'a dyn Document) -> impl Iterator<Item = Cow<'a, str>> {
        self.iter().map(|&node| document.node_text(node))
    }

    pub(super) fn summary(&self, document: &'a dyn Document) -> &Summary<'a> {
        (self.0.1).get_or_init(|| Box::new(Summary::new(self.texts(document))))
    }
}

impl Deref for Nodes<'_> {
    type Target = [XPathNode];

    fn deref(&self) -> &[XPathNode] {
        &self.0.0
    }
}

impl<'a> Value<'a> {
    pub fn is_true(&self) -> bool {
        match self {
            Self::Nodes(nodes) => !nodes.is_empty(),
            Self::String(text) => !text.is_empty(),
            Self::Number(number) => *number != 0.0 && !number.is_nan(),
            Self::Boolean(truth) => *truth,
        }
    }

    pub fn into_string(self, document: &'a dyn Document) -> Cow<'a, str> {
        match self {
            Self::Nodes(nodes) => nodes.texts(document).next().unwrap_or_default(),
            Self::String(text) => text,
            Self::Number(number) => number_text(number),
            Self::Boolean(truth) => truth.to_string().into(),
        }
    }

    pub(super) fn into_number(self, document: &'a dyn Document) -> f64 {
        match self {
            Self::Number(number) => number,
            Self::Boolean(truth) => truth.into(),
            _ => parse_number(&self.into_string(document)),
        }
    }

    /// No nodes, if the value has another type.
    pub(super) fn into_nodes(self) -> Nodes<'a> {
        match self {
            Self::Nodes(nodes) => nodes,
            _ => Nodes::default(),
        }
    }
}

/// They mostly come in sorted runs, which the stable sort merges.
pub(super) fn in_order(mut nodes: Vec<XPathNode>) -> Vec<XPathNode> {
    nodes.sort();
    nodes.dedup();
    nodes
}

pub(crate) fn number_text(number: f64) -> Cow<'static, str> {
    match number {
        f64::INFINITY => "Infinity".into(),
        f64::NEG_INFINITY => "-Infinity".into(),
        // Adding zero takes the sign off a negative zero.
        _ => (number + 0.0).to_string().into(),
    }
}

/// XPath knows no exponent, no plus sign and no hexadecimal.
pub(super) fn parse_number(text: &str) -> f64 {
    let trimmed = text.trim_matches(is_space);
    let unsigned = trimmed.strip_prefix('-').unwrap_or(trimmed);
    if number_length(unsigned) == unsigned.len() {
        trimmed.parse().unwrap_or(f64::NAN)
    } else {
        f64::NAN
    }
}
