//! The value of an expression in a document.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use regex_automata::meta::Regex;
use rustc_hash::FxHashMap;

use super::XPath;
use super::axes::Listing;
use super::functions::Call;
use super::paths::Need;
use super::syntax::{Expr, NodeTest, Operator, Path};
use super::value::{Nodes, Value};
use crate::diagnostic::Diagnostic;
use crate::query::document::{Document, Node, Spot};

/// Evaluates any number of expressions in one document, and remembers what they can share.
pub(crate) struct Evaluator<'a> {
    pub(super) document: &'a dyn Document,
    pub(super) listings: RefCell<FxHashMap<&'a NodeTest, Rc<Listing>>>,
    /// The paths that start at the root, by their address: they are the same in every context.
    pub(super) absolute: RefCell<FxHashMap<*const Path, Nodes>>,
    /// The last pattern that had to be computed.
    pub(super) pattern: RefCell<Option<(String, Regex)>>,
    /// Only a computed pattern can fail, so the rest of the evaluation does not check.
    pub(super) failure: Cell<Option<Diagnostic>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub node: Node,
    /// From 1.
    pub(super) position: usize,
    pub(super) size: usize,
}

impl Context {
    pub fn root() -> Self {
        Self {
            node: Spot::ROOT.into(),
            position: 1,
            size: 1,
        }
    }

    /// Each of the nodes, among the others.
    pub fn each(nodes: &[Node]) -> impl Iterator<Item = Self> + '_ {
        let size = nodes.len();
        (1..).zip(nodes).map(move |(position, &node)| Self {
            node,
            position,
            size,
        })
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(document: &'a dyn Document) -> Self {
        Self {
            document,
            listings: RefCell::default(),
            absolute: RefCell::default(),
            pattern: RefCell::default(),
            failure: Cell::default(),
        }
    }

    pub fn evaluate(&self, xpath: &'a XPath, context: Context) -> Result<Value<'a>, Diagnostic> {
        let value = self.value(&xpath.expr, context, Need::All);
        self.failure.take().map_or(Ok(value), Err)
    }

    /// The nodes that an expression selects from the root; none if it gives another type.
    pub fn select(&self, xpath: &'a XPath) -> Result<Nodes, Diagnostic> {
        self.evaluate(xpath, Context::root()).map(into_nodes)
    }

    /// Like [`Self::evaluate`], for a caller who will look at no node but the first.
    pub fn first(&self, xpath: &'a XPath, context: Context) -> Result<Value<'a>, Diagnostic> {
        let value = self.value(&xpath.expr, context, Need::First);
        self.failure.take().map_or(Ok(value), Err)
    }

    pub(super) fn value(&self, expr: &'a Expr, context: Context, need: Need) -> Value<'a> {
        match expr {
            Expr::Number(number) => Value::Number(*number),
            Expr::Literal(text) => Value::String(text.into()),
            Expr::Signed(sign, operand) => Value::Number(sign * self.number(operand, context)),
            Expr::Operations(first, rest) => self.operations(first, rest, context),
            Expr::Path(path) => Value::Nodes(self.path(path, context, need)),
            Expr::Union(members) => {
                let mut nodes = Vec::new();
                for member in members {
                    nodes.extend_from_slice(&self.nodes(member, context, need));
                }
                Value::Nodes(in_order(nodes))
            }
            Expr::Matches(text, regex) => {
                Value::Boolean(regex.is_match(&*self.string(text, context)))
            }
            Expr::Call(function, arguments) => (function.run)(&Call {
                evaluator: self,
                arguments,
                context,
            }),
        }
    }

    pub(super) fn nodes(&self, expr: &'a Expr, context: Context, need: Need) -> Nodes {
        into_nodes(self.value(expr, context, need))
    }

    pub(super) fn boolean(&self, expr: &'a Expr, context: Context) -> bool {
        self.value(expr, context, Need::Any).is_true()
    }

    pub(super) fn number(&self, expr: &'a Expr, context: Context) -> f64 {
        self.value(expr, context, Need::First)
            .into_number(self.document)
    }

    pub(super) fn string(&self, expr: &'a Expr, context: Context) -> Cow<'a, str> {
        self.value(expr, context, Need::First)
            .into_string(self.document)
    }

    fn operations(
        &self,
        first: &'a Expr,
        rest: &'a [(Operator, Expr)],
        context: Context,
    ) -> Value<'a> {
        let need = match rest[0].0 {
            Operator::Or | Operator::And => Need::Any,
            Operator::Compare(_) => Need::All,
            Operator::Calculate(_) => Need::First,
        };
        let apply = |left: Value<'a>, (operator, right): &'a (Operator, Expr)| match operator {
            Operator::Or => Value::Boolean(left.is_true() || self.boolean(right, context)),
            Operator::And => Value::Boolean(left.is_true() && self.boolean(right, context)),
            Operator::Compare(comparison) => {
                let right = self.value(right, context, Need::All);
                Value::Boolean(comparison.holds(left, right, self.document))
            }
            Operator::Calculate(calculate) => Value::Number(calculate(
                left.into_number(self.document),
                self.number(right, context),
            )),
        };
        rest.iter().fold(self.value(first, context, need), apply)
    }
}

/// They mostly come in sorted runs, which the stable sort merges.
pub(super) fn in_order(mut nodes: Vec<Node>) -> Nodes {
    nodes.sort();
    nodes.dedup();
    Rc::new(nodes)
}

fn into_nodes(value: Value) -> Nodes {
    match value {
        Value::Nodes(nodes) => nodes,
        _ => Nodes::default(),
    }
}
