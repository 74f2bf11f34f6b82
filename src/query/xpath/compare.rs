//! Comparisons. One with nodes holds if it holds for any of them.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::budget::{HASHING_STEPS, Pace};
use super::evaluate::Evaluator;
use super::syntax::Comparison;
use super::value::{Value, parse_number};
use crate::query::document::Node;

impl Comparison {
    pub fn holds<'a>(self, left: Value<'a>, right: Value<'a>, evaluator: &Evaluator<'a>) -> bool {
        use Value::{Boolean, Nodes, String};
        let number = |value: Value<'a>| value.into_number(evaluator.document, &evaluator.budget);
        match (left, right) {
            (Nodes(left), Nodes(right)) => self.between_sets(&left, &right, evaluator),
            (left, right @ Nodes(_)) => self.mirrored().holds(right, left, evaluator),
            (Nodes(nodes), right @ Boolean(_)) => {
                self.holds(Boolean(!nodes.is_empty()), right, evaluator)
            }
            (Nodes(nodes), String(right)) if self.is_equality() => {
                (evaluator.texts(&nodes)).any(|text| self.between_texts(&text, &right, evaluator))
            }
            (Nodes(nodes), right) => {
                let right = number(right);
                (evaluator.texts(&nodes)).any(|text| self.between(number(String(text)), right))
            }
            (left @ Boolean(_), right) | (left, right @ Boolean(_)) if self.is_equality() => {
                self.between(left.is_true(), right.is_true())
            }
            (String(left), String(right)) if self.is_equality() => {
                self.between_texts(&left, &right, evaluator)
            }
            (left, right) => self.between(number(left), number(right)),
        }
    }

    /// Without trying every pair.
    fn between_sets(self, left: &[Node], right: &[Node], evaluator: &Evaluator) -> bool {
        if left.len() > right.len() {
            return self.mirrored().between_sets(right, left, evaluator);
        }
        let (mut few, mut many) = (evaluator.texts(left), evaluator.texts(right));
        let budget = &evaluator.budget;
        let extreme = match self {
            Self::Equal if left.len() > 1 => {
                let hash = |text: &Cow<str>| {
                    budget.spend(HASHING_STEPS);
                    budget.read(text.len(), Pace::Search);
                };
                let few: FxHashSet<_> = few.inspect(hash).collect();
                return many.inspect(hash).any(|text| few.contains(&text));
            }
            Self::Equal | Self::Unequal => {
                return few.next().is_some_and(|first| {
                    (few.chain(many)).any(|text| self.between_texts(&text, &first, evaluator))
                });
            }
            Self::Less | Self::AtMost => f64::min,
            Self::Greater | Self::AtLeast => f64::max,
        };
        let best = few.map(|text| parse_number(&text, budget));
        let best = best.fold(f64::NAN, extreme);
        many.any(|text| self.between(best, parse_number(&text, budget)))
    }

    /// For `=` and `!=`, which read nothing of texts whose lengths differ.
    fn between_texts(self, left: &str, right: &str, evaluator: &Evaluator) -> bool {
        if left.len() == right.len() {
            evaluator.budget.read(left.len(), Pace::Compare);
        }
        self.between(left, right)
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
