//! Comparisons. One with nodes holds if it holds for any of them.

use rustc_hash::FxHashSet;

use super::syntax::Comparison;
use super::value::{Value, parse_number};
use crate::query::document::{Document, Node};

impl Comparison {
    pub fn holds<'a>(self, left: Value<'a>, right: Value<'a>, document: &'a dyn Document) -> bool {
        use Value::{Boolean, Nodes, String};
        match (left, right) {
            (Nodes(left), Nodes(right)) => self.between_sets(&left, &right, document),
            (left, right @ Nodes(_)) => self.mirrored().holds(right, left, document),
            (Nodes(nodes), right @ Boolean(_)) => {
                self.holds(Boolean(!nodes.is_empty()), right, document)
            }
            (Nodes(nodes), right) => {
                let mut texts = nodes.iter().map(|&node| String(document.node_text(node)));
                texts.any(|text| self.holds(text, right.clone(), document))
            }
            (left @ Boolean(_), right) | (left, right @ Boolean(_)) if self.is_equality() => {
                self.between(left.is_true(), right.is_true())
            }
            (String(left), String(right)) if self.is_equality() => self.between(left, right),
            (left, right) => self.between(left.into_number(document), right.into_number(document)),
        }
    }

    /// Without trying every pair.
    fn between_sets(self, left: &[Node], right: &[Node], document: &dyn Document) -> bool {
        if left.len() > right.len() {
            return self.mirrored().between_sets(right, left, document);
        }
        let text = |&node: &Node| document.node_text(node);
        let (mut few, mut many) = (left.iter().map(text), right.iter().map(text));
        let extreme = match self {
            Self::Equal if left.len() > 1 => {
                let few: FxHashSet<_> = few.collect();
                return many.any(|text| few.contains(&text));
            }
            Self::Equal => return few.any(|only| many.any(|text| text == only)),
            Self::Unequal => {
                return few
                    .next()
                    .is_some_and(|first| few.chain(many).any(|text| text != first));
            }
            Self::Less | Self::AtMost => f64::min,
            Self::Greater | Self::AtLeast => f64::max,
        };
        let best = few.map(|text| parse_number(&text)).fold(f64::NAN, extreme);
        many.any(|text| self.between(best, parse_number(&text)))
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
