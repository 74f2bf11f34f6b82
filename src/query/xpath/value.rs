//! XPath's four types, and the conversions between them.

use std::borrow::Cow;
use std::rc::Rc;

use super::budget::{Budget, Pace};
use super::reader::{is_space, number_length};
use crate::query::document::{Document, Node};

/// In document order, each once.
pub(crate) type Nodes = Rc<Vec<Node>>;

#[derive(Clone, Debug)]
pub(crate) enum Value<'a> {
    Nodes(Nodes),
    String(Cow<'a, str>),
    Number(f64),
    Boolean(bool),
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
            Self::Nodes(nodes) => nodes
                .first()
                .map_or("".into(), |&node| document.node_text(node)),
            Self::String(text) => text,
            Self::Number(f64::INFINITY) => "Infinity".into(),
            Self::Number(f64::NEG_INFINITY) => "-Infinity".into(),
            // Adding zero takes the sign off a negative zero.
            Self::Number(number) => (number + 0.0).to_string().into(),
            Self::Boolean(truth) => truth.to_string().into(),
        }
    }

    pub(super) fn into_number(self, document: &'a dyn Document, budget: &Budget) -> f64 {
        match self {
            Self::Number(number) => number,
            Self::Boolean(truth) => truth.into(),
            _ => parse_number(&self.into_string(document), budget),
        }
    }
}

/// XPath knows no exponent, no plus sign and no hexadecimal.
pub(super) fn parse_number(text: &str, budget: &Budget) -> f64 {
    let trimmed = text.trim_matches(is_space);
    let unsigned = trimmed.strip_prefix('-').unwrap_or(trimmed);
    let length = number_length(unsigned);
    budget.read(text.len() - trimmed.len() + length, Pace::Copy);
    if length == unsigned.len() {
        trimmed.parse().unwrap_or(f64::NAN)
    } else {
        f64::NAN
    }
}
