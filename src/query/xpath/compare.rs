//! Comparisons. One with nodes holds if it holds for any of them.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::syntax::Comparison;
use super::value::{Nodes, Value, parse_number};
use crate::query::document::Document;

/// Up to this many nodes, trying each is faster than making a [`Summary`].
const FEW: usize = 4;

/// The values of some nodes, in a form that answers a comparison without visiting each.
pub(super) struct Summary<'a> {
    texts: FxHashSet<Cow<'a, str>>,
    /// As [`bits`].
    numbers: FxHashSet<u64>,
    /// Both are NaN if no text is a number.
    least: f64,
    most: f64,
    has_nan: bool,
}

impl Comparison {
    pub fn holds<'a>(self, left: Value<'a>, right: Value<'a>, document: &'a dyn Document) -> bool {
        use Value::{Boolean, Nodes, String};
        match (left, right) {
            (Nodes(left), Nodes(right)) => self.between_sets(&left, &right, document),
            (left, right @ Nodes(_)) => self.mirrored().holds(right, left, document),
            (Nodes(nodes), right @ Boolean(_)) => {
                self.holds(Boolean(!nodes.is_empty()), right, document)
            }
            (Nodes(nodes), right) => self.for_any(&nodes, right, nodes.is_kept(), document),
            (left @ Boolean(_), right) | (left, right @ Boolean(_)) if self.is_equality() => {
                self.between(left.is_true(), right.is_true())
            }
            (String(left), String(right)) if self.is_equality() => self.between(left, right),
            (left, right) => self.between(left.into_number(document), right.into_number(document)),
        }
    }

    /// Summarises one set and goes through the other: a kept set if there is one, else the smaller.
    fn between_sets<'a>(
        self,
        left: &Nodes<'a>,
        right: &Nodes<'a>,
        document: &'a dyn Document,
    ) -> bool {
        let swaps = match (left.is_kept(), right.is_kept()) {
            (false, false) => left.len() > right.len(),
            (true, true) => left.len() < right.len(),
            (_, is_right_kept) => is_right_kept,
        };
        if swaps {
            return self.mirrored().between_sets(right, left, document);
        }
        (right.texts(document)).any(|text| self.for_any(left, Value::String(text), true, document))
    }

    /// `right` is a string or a number. `is_repeated` says that the nodes will be compared again.
    fn for_any<'a>(
        self,
        nodes: &Nodes<'a>,
        right: Value<'a>,
        is_repeated: bool,
        document: &'a dyn Document,
    ) -> bool {
        let summary = (is_repeated && nodes.len() > FEW).then(|| nodes.summary(document));
        let mut texts = nodes.texts(document);
        match right {
            Value::String(right) if self.is_equality() => match summary {
                Some(summary) => summary.has_text(self, &right),
                None => texts.any(|text| self.between(&*text, &*right)),
            },
            _ => match (summary, right.into_number(document)) {
                (Some(summary), right) => summary.has_number(self, right),
                (None, right) => texts.any(|text| self.between(parse_number(&text), right)),
            },
        }
    }

    fn between<T: PartialOrd>(self, left: T, right: T) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }

    fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::Unequal)
    }

    /// The same comparison, for swapped operands.
    fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            Self::Equal | Self::Unequal => self,
        }
    }
}

impl<'a> Summary<'a> {
    /// There must be at least one text.
    pub fn new(texts: impl Iterator<Item = Cow<'a, str>>) -> Self {
        let texts: FxHashSet<_> = texts.collect();
        let numbers: Vec<f64> = texts.iter().map(|text| parse_number(text)).collect();
        let numbers = numbers.iter().copied();
        Self {
            least: numbers.clone().fold(f64::NAN, f64::min),
            most: numbers.clone().fold(f64::NAN, f64::max),
            has_nan: numbers.clone().any(f64::is_nan),
            numbers: numbers
                .filter(|number| !number.is_nan())
                .map(bits)
                .collect(),
            texts,
        }
    }

    fn has_text(&self, comparison: Comparison, text: &str) -> bool {
        match comparison {
            Comparison::Equal => self.texts.contains(text),
            _ => self.texts.len() > 1 || !self.texts.contains(text),
        }
    }

    fn has_number(&self, comparison: Comparison, number: f64) -> bool {
        match comparison {
            Comparison::Equal => self.numbers.contains(&bits(number)),
            Comparison::Unequal if self.has_nan => true,
            _ => comparison.between(self.least, number) || comparison.between(self.most, number),
        }
    }
}

/// Alike for numbers that are equal: adding zero takes the sign off a negative zero.
fn bits(number: f64) -> u64 {
    (number + 0.0).to_bits()
}
