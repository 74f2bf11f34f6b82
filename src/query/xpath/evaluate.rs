//! The value of an expression in a document.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use yaxx_text::diagnostic::Diagnostic;

use super::XPath;
use super::axes::Listing;
use super::functions::Call;
use super::lookup::Table;
use super::memo::Memo;
use super::paths::Need;
use super::regexes::Regexes;
use super::syntax::{Comparison, Expr, NodeTest, Operator, Path};
use super::value::{Nodes, Value};
use crate::query::document::{Document, SourceDocument, Spot, XPathNode};
use crate::query::pattern::Cut;

/// Evaluates any number of expressions in one document, and remembers what they can share.
pub(crate) struct Evaluator<'a> {
    pub(super) document: &'a dyn Document,
    pub(super) listings: RefCell<FxHashMap<&'a NodeTest, Rc<Listing>>>,
    pub(super) kept: Memo<Expr, Value<'a>>,
    pub(super) tables: Memo<Path, Rc<Table<'a>>>,
    pub(super) regexes: RefCell<Regexes>,
    /// The node at which the whole expression is evaluated, and how a pattern has matched there.
    pub(super) current: Cell<XPathNode>,
    cut: Cell<Option<&'a Cut>>,
    /// The holes of that cut that have been asked for.
    holes: RefCell<FxHashMap<&'a str, Nodes<'a>>>,
    /// The first problem, such as a computed regular expression that is bad. It makes every value meaningless.
    pub(super) failure: OnceCell<Diagnostic>,
    /// The predicates of the current expression that counted the children of a nested list.
    pub(super) miscounts: RefCell<FxHashSet<Range<usize>>>,
    /// All such predicates so far, each with its expression.
    doubtful: RefCell<Vec<(&'a XPath, Range<usize>)>>,
    /// How many of those have been warned of.
    warned: Cell<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub node: XPathNode,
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
    pub fn each(nodes: &[XPathNode]) -> impl Iterator<Item = Self> + '_ {
        (0..nodes.len()).map(|index| Self::among(nodes, index))
    }

    pub fn among(nodes: &[XPathNode], index: usize) -> Self {
        Self {
            node: nodes[index],
            position: index + 1,
            size: nodes.len(),
        }
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(document: &'a dyn Document) -> Self {
        Self {
            document,
            listings: RefCell::default(),
            kept: Memo::new(),
            tables: Memo::new(),
            regexes: RefCell::default(),
            current: Cell::new(Spot::ROOT.into()),
            cut: Cell::new(None),
            holes: RefCell::default(),
            failure: OnceCell::new(),
            miscounts: RefCell::default(),
            doubtful: RefCell::default(),
            warned: Cell::new(0),
        }
    }

    pub fn evaluate(&self, xpath: &'a XPath, context: Context) -> Result<Value<'a>, Diagnostic> {
        self.whole(xpath, context, Need::All)
    }

    /// The nodes that an expression selects from the root; none if it gives another type.
    pub fn select(&self, xpath: &'a XPath) -> Result<Nodes<'a>, Diagnostic> {
        self.evaluate(xpath, Context::root()).map(Value::into_nodes)
    }

    /// Like [`Self::evaluate`], for a caller who will look at no node but the first.
    pub fn first(&self, xpath: &'a XPath, context: Context) -> Result<Value<'a>, Diagnostic> {
        self.whole(xpath, context, Need::First)
    }

    pub fn holds(&self, xpath: &'a XPath, context: Context) -> Result<bool, Diagnostic> {
        Ok(self.whole(xpath, context, Need::Any)?.is_true())
    }

    /// From now on, the variables for holes are this cut's.
    pub fn bind(&self, cut: Option<&'a Cut>) {
        self.cut.set(cut);
        self.holes.borrow_mut().clear();
    }

    /// Those that are new since the last call.
    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        let warning = |(xpath, span): &(&XPath, Range<usize>)| {
            let warning = Diagnostic::warning("this position is not counted along the whole list")
                .at(span.clone())
                .note("in the full shape, each item of a list has a parent of its own")
                .note("in the flat shape, a list's items are siblings");
            xpath.argument.locate(warning)
        };
        let doubtful = self.doubtful.borrow();
        doubtful[self.warned.replace(doubtful.len())..]
            .iter()
            .map(warning)
            .collect()
    }

    fn whole(
        &self,
        xpath: &'a XPath,
        context: Context,
        need: Need,
    ) -> Result<Value<'a>, Diagnostic> {
        self.current.set(context.node);
        let value = self.value(&xpath.expr, context, need);
        let mut doubtful = self.doubtful.borrow_mut();
        for span in self.miscounts.borrow_mut().drain() {
            if !(doubtful.iter()).any(|known| std::ptr::eq(known.0, xpath) && known.1 == span) {
                doubtful.push((xpath, span));
            }
        }
        self.failure.get().cloned().map_or(Ok(value), Err)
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
                Value::Nodes(Nodes::in_order(nodes))
            }
            Expr::Call(function, arguments) => (function.run)(&Call {
                evaluator: self,
                arguments,
                context,
            }),
            Expr::Hole(name) => Value::Nodes(self.hole(name)),
            Expr::Like(pattern) => Value::Boolean(self.unless_failed(|| {
                self.source("like")?
                    .is_like(context.node, pattern, self.cut.get())
            })),
            Expr::Shared(inner, height) => self.shared(inner, *height, context, need),
        }
    }

    /// A failure is kept for the end. The value only lets the evaluation get there.
    pub(super) fn unless_failed<T: Default>(
        &self,
        attempt: impl FnOnce() -> Result<T, Diagnostic>,
    ) -> T {
        if self.failure.get().is_some() {
            return T::default();
        }
        attempt().unwrap_or_else(|failure| {
            self.failure.get_or_init(|| failure);
            T::default()
        })
    }

    pub(super) fn source(&self, function: &str) -> Result<&'a dyn SourceDocument, Diagnostic> {
        let problem = || {
            Diagnostic::error(format!(
                "{function}() works on source, and not on a document"
            ))
        };
        self.document.as_source().ok_or_else(problem)
    }

    fn hole(&self, name: &'a str) -> Nodes<'a> {
        let nodes = || {
            let hole = self.cut.get().and_then(|cut| cut.hole(name));
            let found = hole.zip(self.document.as_source());
            Nodes::in_order(found.map_or(Vec::new(), |(hole, source)| source.hole(hole)))
        };
        self.holes
            .borrow_mut()
            .entry(name)
            .or_insert_with(nodes)
            .clone()
    }

    pub(super) fn nodes(&self, expr: &'a Expr, context: Context, need: Need) -> Nodes<'a> {
        self.value(expr, context, need).into_nodes()
    }

    pub(super) fn boolean(&self, expr: &'a Expr, context: Context) -> bool {
        self.value(expr, context, Need::Any).is_true()
    }

    pub(super) fn number(&self, expr: &'a Expr, context: Context) -> f64 {
        self.value(expr, context, Need::First)
            .into_number(self.document)
    }

    fn operations(
        &self,
        first: &'a Expr,
        rest: &'a [(Operator, Expr)],
        context: Context,
    ) -> Value<'a> {
        if let [(Operator::Compare(Comparison::Equal), second)] = rest
            && let Some(is_found) = self.look_up(first, second, context)
        {
            return Value::Boolean(is_found);
        }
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
