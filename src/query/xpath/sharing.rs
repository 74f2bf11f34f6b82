//! Evaluating a part of an expression once, where many contexts would give it the same value.
//!
//! In `//record[fields/field[2] > sum(//field) div count(../record)]` the predicate is evaluated
//! for each record, but `sum(//field)` never changes, and `count(../record)` only with the
//! record's parent. After reading an expression, [`mark`] finds such parts and wraps them in
//! [`Expr::Shared`]. The evaluator then keeps their values.

use super::evaluate::{Context, Evaluator};
use super::paths::Need;
use super::syntax::{Axis, Expr, NodeTest, Path, Start};
use super::value::Value;
use crate::query::document::{Spot, XPathNode};

/// How many levels above the context node lies the node that alone decides a value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Height {
    /// 0 is the context itself.
    Ancestor(usize),
    Root,
}

const CONTEXT: Height = Height::Ancestor(0);

pub(super) fn mark(expr: &mut Expr) {
    mark_above(expr, CONTEXT);
}

/// A part is worth keeping only if it changes less often than the part around it.
fn mark_above(expr: &mut Expr, outer: Height) {
    let own = height(expr);
    let mark_operand = |operand: &mut Expr| mark_above(operand, own);
    match expr {
        Expr::Number(_) | Expr::Literal(_) | Expr::Hole(_) | Expr::Like(_) | Expr::Shared(..) => {
            return;
        }
        Expr::Signed(_, operand) => mark_operand(operand),
        Expr::Union(operands) | Expr::Call(_, operands) => {
            operands.iter_mut().for_each(mark_operand)
        }
        Expr::Operations(first, rest) => {
            mark_operand(first);
            rest.iter_mut().for_each(|(_, next)| mark_operand(next));
        }
        Expr::Path(Path { start, steps }) => {
            if let Start::Filter(operand, predicates) = start {
                mark_operand(operand);
                predicates.iter_mut().for_each(|each| mark(&mut each.expr));
            }
            let predicates = steps.iter_mut().flat_map(|step| &mut step.predicates);
            predicates.for_each(|each| mark(&mut each.expr));
        }
    }
    if own > outer {
        let inner = std::mem::replace(expr, Expr::Number(0.0));
        *expr = Expr::Shared(Box::new(inner), own);
    }
}

fn height(expr: &Expr) -> Height {
    let lowest = |lowest: Height, operand| lowest.min(height(operand));
    match expr {
        Expr::Number(_) | Expr::Literal(_) => Height::Root,
        Expr::Shared(_, height) => *height,
        Expr::Hole(_) | Expr::Like(_) => CONTEXT,
        Expr::Path(path) if path.uses_match() => CONTEXT,
        Expr::Signed(_, operand) => height(operand),
        Expr::Call(function, arguments) if function.uses_context(arguments.len()) => CONTEXT,
        Expr::Union(operands) | Expr::Call(_, operands) => {
            operands.iter().fold(Height::Root, lowest)
        }
        Expr::Operations(first, rest) => {
            (rest.iter().map(|(_, next)| next)).fold(height(first), lowest)
        }
        Expr::Path(Path { start, steps }) => match start {
            Start::Root => Height::Root,
            Start::Filter(operand, _) => height(operand),
            Start::Context => {
                let upward = steps.iter().take_while(|step| {
                    step.axis == Axis::Parent
                        && step.test == NodeTest::Any
                        && step.predicates.is_empty()
                });
                Height::Ancestor(upward.count())
            }
        },
    }
}

impl<'a> Evaluator<'a> {
    /// A part is always asked with the same `need`, so a kept value is complete enough.
    pub(super) fn shared(
        &self,
        expr: &'a Expr,
        height: Height,
        context: Context,
        need: Need,
    ) -> Value<'a> {
        let document = self.document;
        let decider = match height {
            Height::Root => Some(Spot::ROOT),
            Height::Ancestor(levels) => (0..levels)
                .try_fold(context.node, |node, _| {
                    document.node_parent(node).map(XPathNode::from)
                })
                .map(|node| node.spot),
        };
        let compute = || self.value(expr, context, need);
        match decider {
            Some(decider) => self.kept.get_or_compute(expr, decider, document, compute),
            None => compute(),
        }
    }
}
