//! The value of an expression in a document.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::XPath;
use super::axes::Listing;
use super::budget::{ATTRIBUTE_STEPS, Budget, EXPRESSION_STEPS, Pace};
use super::functions::Call;
use super::paths::Need;
use super::pattern::Patterns;
use super::syntax::{Expr, NodeTest, Operator, Path};
use super::value::{Nodes, Value};
use crate::diagnostic::Diagnostic;
use crate::query::document::{Document, Facet, Node, Spot};

/// Evaluates any number of expressions in one document, and remembers what they can share.
pub(crate) struct Evaluator<'a> {
    pub(super) document: &'a dyn Document,
    pub(super) listings: RefCell<FxHashMap<&'a NodeTest, Rc<Listing>>>,
    /// The paths that start at the root, by their address: they are the same in every context.
    pub(super) absolute: RefCell<FxHashMap<*const Path, Nodes>>,
    pub(super) patterns: RefCell<Patterns>,
    pub(super) budget: Budget,
    /// Why the evaluation was ended before its steps ran out.
    failure: Cell<Option<Diagnostic>>,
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
            patterns: RefCell::default(),
            budget: Budget::for_size(document.size()),
            failure: Cell::default(),
        }
    }

    pub fn evaluate(&self, xpath: &'a XPath, context: Context) -> Result<Value<'a>, Diagnostic> {
        self.checked(self.value(&xpath.expr, context, Need::All))
    }

    /// The nodes that an expression selects from the root; none if it gives another type.
    pub fn select(&self, xpath: &'a XPath) -> Result<Nodes, Diagnostic> {
        self.evaluate(xpath, Context::root()).map(into_nodes)
    }

    /// Like [`Self::evaluate`], for a caller who will look at no node but the first.
    pub fn first(&self, xpath: &'a XPath, context: Context) -> Result<Value<'a>, Diagnostic> {
        self.checked(self.value(&xpath.expr, context, Need::First))
    }

    /// Ends the evaluation as a lack of steps would.
    pub(super) fn fail(&self, failure: Diagnostic) {
        if self.budget.spend(0) {
            self.failure.set(Some(failure));
            self.budget.spend(usize::MAX);
        }
    }

    fn checked(&self, value: Value<'a>) -> Result<Value<'a>, Diagnostic> {
        match self.failure.take() {
            Some(failure) => Err(failure),
            None => self.budget.check().map(|()| value),
        }
    }

    pub(super) fn value(&self, expr: &'a Expr, context: Context, need: Need) -> Value<'a> {
        if !self.budget.spend(EXPRESSION_STEPS) {
            return Value::Boolean(false);
        }
        match expr {
            Expr::Number(number) => Value::Number(*number),
            Expr::Literal(text) => Value::String(text.into()),
            Expr::Signed(sign, operand) => Value::Number(sign * self.number(operand, context)),
            Expr::Operations(first, rest) => self.operations(first, rest, context),
            Expr::Path(path) => Value::Nodes(self.path(path, context, need)),
            Expr::Union(members) => {
                let mut nodes = Vec::new();
                for member in members {
                    let found = self.nodes(member, context, need);
                    self.budget.spend(2 * found.len());
                    nodes.extend_from_slice(&found);
                }
                Value::Nodes(self.in_order(nodes))
            }
            Expr::Call(function, arguments) => {
                let value = (function.run)(&Call {
                    evaluator: self,
                    arguments,
                    context,
                });
                if let Value::String(Cow::Owned(text)) = &value {
                    self.budget.read(text.len(), Pace::Copy);
                }
                value
            }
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
            .into_number(self.document, &self.budget)
    }

    /// The string values of the nodes, for as long as there are steps left.
    pub(super) fn texts(&self, nodes: &[Node]) -> impl Iterator<Item = Cow<'a, str>> {
        nodes.iter().map_while(|&node| {
            let is_plain = node.facet == Facet::Itself;
            let steps = if is_plain { 2 } else { ATTRIBUTE_STEPS };
            (self.budget.spend(steps)).then(|| self.document.node_text(node))
        })
    }

    /// They mostly come in sorted runs, which the stable sort merges.
    pub(super) fn in_order(&self, mut nodes: Vec<Node>) -> Nodes {
        if !self.budget.spend(nodes.len()) {
            return Nodes::default();
        }
        nodes.sort();
        nodes.dedup();
        Rc::new(nodes)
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
                Value::Boolean(comparison.holds(left, right, self))
            }
            Operator::Calculate(calculate) => Value::Number(calculate(
                left.into_number(self.document, &self.budget),
                self.number(right, context),
            )),
        };
        rest.iter().fold(self.value(first, context, need), apply)
    }
}

fn into_nodes(value: Value) -> Nodes {
    match value {
        Value::Nodes(nodes) => nodes,
        _ => Nodes::default(),
    }
}
