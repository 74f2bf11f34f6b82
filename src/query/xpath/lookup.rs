//! Comparing a value with those of all earlier or later nodes, by looking it up.
//!
//! `//record[key = preceding-sibling::record/key]` is how XPath 1.0 finds duplicates. Taken
//! literally it compares every pair of records. Instead, one pass notes for each key the records
//! that have it, and each comparison only asks whether one of these lies on its axis.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::evaluate::{Context, Evaluator};
use super::paths::Need;
use super::syntax::{Axis, Expr, Path, Start, Type};
use super::value::Value;
use crate::query::document::{Facet, Spot, XPathNode};

/// For each text that a path can reach, the nodes of its first step that lead there.
pub(super) type Table<'a> = FxHashMap<Cow<'a, str>, Holders>;

/// Enough of some nodes to tell whether any lies wholly before or after a place.
pub(super) struct Holders {
    earliest_end: Spot,
    latest_start: Spot,
}

impl<'a> Evaluator<'a> {
    /// `left = right`, if one of them is a path of that kind and they are compared as texts.
    pub(super) fn look_up(
        &self,
        left: &'a Expr,
        right: &'a Expr,
        context: Context,
    ) -> Option<bool> {
        let (other, path) = (sideways(right).map(|path| (left, path)))
            .or_else(|| sideways(left).map(|path| (right, path)))?;
        let XPathNode { spot, facet } = context.node;
        if facet != Facet::Itself || !matches!(other.result(), Type::Nodes | Type::String) {
            return None;
        }
        let (document, axis) = (self.document, path.steps[0].axis);
        let (downward, top) = match axis {
            Axis::Preceding | Axis::Following => (Axis::Descendant, Spot::ROOT),
            _ => (Axis::Child, document.parent(spot)?),
        };
        let compute = || Rc::new(self.table(path, downward, top));
        let table = self.tables.get_or_compute(path, top, document, compute);
        let is_found = |text: Cow<str>| {
            table
                .get(&*text)
                .is_some_and(|holders| match axis.is_reverse() {
                    true => holders.earliest_end <= spot,
                    false => holders.latest_start >= document.after(spot),
                })
        };
        Some(match self.value(other, context, Need::All) {
            Value::Nodes(nodes) => nodes.texts(document).any(is_found),
            text => is_found(text.into_string(document)),
        })
    }

    /// With the path's first step taken along `axis` from `top`, which reaches all its candidates.
    fn table(&self, path: &'a Path, axis: Axis, top: Spot) -> Table<'a> {
        let (document, first) = (self.document, &path.steps[0]);
        let mut table = Table::default();
        for node in self.filter(self.along(axis, &first.test, top.into()), &first.predicates) {
            let end = document.after(node.spot);
            let reached = self.steps(vec![node], &path.steps[1..], Need::All);
            for text in reached.texts(document) {
                let holders = table.entry(text).or_insert(Holders {
                    earliest_end: end,
                    latest_start: node.spot,
                });
                holders.earliest_end = holders.earliest_end.min(end);
                holders.latest_start = node.spot;
            }
        }
        table
    }
}

/// A path whose first step goes to earlier or later nodes, and does not count them.
fn sideways(expr: &Expr) -> Option<&Path> {
    let Expr::Path(path) = expr else {
        return None;
    };
    let first = path.steps.first()?;
    let is_sideways = matches!(
        first.axis,
        Axis::Preceding | Axis::PrecedingSibling | Axis::Following | Axis::FollowingSibling
    );
    let is_plain = matches!(path.start, Start::Context) && !first.is_positional();
    (is_sideways && is_plain && !path.uses_match()).then_some(path)
}
