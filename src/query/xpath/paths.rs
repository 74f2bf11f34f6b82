//! Location paths: a set of nodes at a time, and no further than the result is needed.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::axes::Sequence;
use super::evaluate::{Context, Evaluator};
use super::syntax::{Axis, Expr, Path, Predicate, Reads, Start, Step};
use super::value::{Nodes, Value, in_order};
use crate::query::document::{Facet, Spot, XPathNode};

/// Which of an expression's nodes must be in its value. More may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    All,
    /// The first in document order.
    First,
    Any,
}

impl<'a> Evaluator<'a> {
    pub(super) fn path(&self, path: &'a Path, context: Context, need: Need) -> Nodes<'a> {
        let start = match &path.start {
            Start::Root => vec![Spot::ROOT.into()],
            Start::Context => vec![context.node],
            Start::Filter(expr, predicates) => {
                let inner_need = match predicates.first().map(|predicate| &predicate.expr) {
                    Some(Expr::Number(1.0)) => Need::First,
                    _ => Need::All,
                };
                let nodes = self.nodes(expr, context, inner_need);
                self.filter(Box::new(nodes.iter().copied()), predicates)
                    .collect()
            }
        };
        self.steps(start, &path.steps, need)
    }

    /// `start` is in document order.
    pub(super) fn steps(&self, start: Vec<XPathNode>, steps: &'a [Step], need: Need) -> Nodes<'a> {
        let Some((last, leading)) = steps.split_last() else {
            return Nodes::in_order(start);
        };
        let advance = |from: Vec<XPathNode>, step| in_order(self.step(&from, step, Need::All));
        Nodes::in_order(self.step(&leading.iter().fold(start, advance), last, need))
    }

    /// In no order, and perhaps with repeats.
    fn step(&self, from: &[XPathNode], step: &'a Step, need: Need) -> Vec<XPathNode> {
        self.note_miscounts(from, step);
        let along = |node| self.along(step.axis, &step.test, node);
        let found = match from {
            &[only] => self.filter(along(only), &step.predicates),
            _ if step.is_positional() => {
                let each = from
                    .iter()
                    .flat_map(|&node| self.filter(along(node), &step.predicates));
                // Long axes overlap, so there could be far more repeats than nodes.
                let mut is_new = first_sight();
                Box::new(each.filter(move |&node| step.axis == Axis::Child || is_new(node)))
            }
            _ => self.filter(self.along_any(step, from), &step.predicates),
        };
        let comes_in_order = from.len() == 1 && !step.axis.is_reverse();
        let one_will_do = need == Need::Any || need == Need::First && comes_in_order;
        found
            .take(if one_will_do { 1 } else { usize::MAX })
            .collect()
    }

    /// `record[1]` is meant as the first of a list. If the list is nested, every record is a first.
    fn note_miscounts(&self, from: &[XPathNode], step: &Step) {
        let Some(predicate) = step.positional_predicate() else {
            return;
        };
        let parent = |node: &XPathNode| match step.axis {
            Axis::Child => Some(node.spot),
            Axis::FollowingSibling | Axis::PrecedingSibling => self.document.parent(node.spot),
            _ => None,
        };
        if (from.iter().filter_map(parent)).any(|spot| self.document.is_nested_list(spot)) {
            self.miscounts.borrow_mut().insert(predicate.span.clone());
        }
    }

    /// The nodes on the axis of any of `from`, in no order. Where axes overlap, they are walked once.
    fn along_any<'s>(&'s self, step: &'a Step, from: &'s [XPathNode]) -> Sequence<'s> {
        let document = self.document;
        let along = move |&node: &XPathNode| self.along(step.axis, &step.test, node);
        let mut is_new = first_sight();
        let has_new_parent = move |node: &&XPathNode| {
            node.facet == Facet::Itself && is_new(document.parent(node.spot))
        };
        match step.axis {
            Axis::Descendant | Axis::DescendantOrSelf => {
                let mut covered = Spot::ROOT;
                let is_outermost = move |node: &&XPathNode| {
                    node.facet != Facet::Itself || {
                        let is_new = node.spot >= covered;
                        covered = covered.max(document.after(node.spot));
                        is_new
                    }
                };
                Box::new(from.iter().filter(is_outermost).flat_map(along))
            }
            Axis::Following => {
                let earliest = from
                    .iter()
                    .min_by_key(|&&node| self.start_of_following(node));
                Box::new(earliest.into_iter().flat_map(along))
            }
            Axis::Preceding => Box::new(from.last().into_iter().flat_map(along)),
            Axis::FollowingSibling => Box::new(from.iter().filter(has_new_parent).flat_map(along)),
            Axis::PrecedingSibling => {
                Box::new(from.iter().rev().filter(has_new_parent).flat_map(along))
            }
            Axis::Ancestor | Axis::AncestorOrSelf => {
                let (mut is_new, mut found) = (first_sight(), Vec::new());
                for node in from {
                    let known = found.len();
                    found.extend(along(node).take_while(|&ancestor| is_new(ancestor)));
                    found[known..].reverse();
                }
                Box::new(found.into_iter())
            }
            Axis::Attribute | Axis::Child | Axis::Namespace | Axis::Parent | Axis::Itself => {
                Box::new(from.iter().flat_map(along))
            }
        }
    }

    /// Stays lazy unless a predicate asks for `last()`.
    pub(super) fn filter<'s>(
        &'s self,
        nodes: Sequence<'s>,
        predicates: &'a [Predicate],
    ) -> Sequence<'s> {
        predicates.iter().fold(nodes, |mut nodes, predicate| {
            let mut size = 0;
            if let Expr::Number(position) = predicate.expr {
                nodes = Box::new(nodes.take(position as usize));
            } else if predicate.reads == Reads::Size {
                let all: Vec<_> = nodes.collect();
                size = all.len();
                nodes = Box::new(all.into_iter());
            }
            let holds = move |&(position, node): &(usize, XPathNode)| match self.value(
                &predicate.expr,
                Context {
                    node,
                    position,
                    size,
                },
                Need::Any,
            ) {
                Value::Number(wanted) => wanted == position as f64,
                value => value.is_true(),
            };
            Box::new((1..).zip(nodes).filter(holds).map(|(_, node)| node))
        })
    }
}

/// Tells whether it is given something for the first time.
fn first_sight<T: Eq + Hash>() -> impl FnMut(T) -> bool {
    let mut seen = FxHashSet::default();
    move |item| seen.insert(item)
}
