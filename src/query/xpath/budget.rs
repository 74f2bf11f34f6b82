//! A limit on the work done in one document, since nested predicates cost a power of its size.

use std::cell::Cell;

use crate::diagnostic::Diagnostic;

/// A step takes about as long as passing one node on an axis.
const LEAST_STEPS: usize = 200_000_000;
/// Leaves room in a large document for expressions that cost in proportion to it.
const STEPS_PER_BYTE: usize = 10;

/// Looking up an attribute, which a parse tree has to compute.
pub(super) const ATTRIBUTE_STEPS: usize = 12;
/// Evaluating one part of an expression.
pub(super) const EXPRESSION_STEPS: usize = 2;
/// Putting something into a large set.
pub(super) const HASHING_STEPS: usize = 3;
/// A binary search among the nodes that pass a test.
pub(super) const SEARCH_STEPS: usize = 3;
/// Setting out along an axis.
pub(super) const AXIS_STEPS: usize = 6;

/// How many bytes of text make a step.
#[derive(Clone, Copy)]
pub(super) enum Pace {
    /// A character at a time.
    Decode = 2,
    /// Also bounds the memory that strings can take.
    Copy = 4,
    Search = 16,
    Compare = 128,
}

/// Once it is used up, every expression is empty and every axis ends, so evaluation unwinds at once.
pub(super) struct Budget {
    total: usize,
    left: Cell<usize>,
}

impl Budget {
    pub fn for_size(bytes: usize) -> Self {
        Self::new(LEAST_STEPS.max(bytes.saturating_mul(STEPS_PER_BYTE)))
    }

    pub fn new(total: usize) -> Self {
        let left = Cell::new(total);
        Self { total, left }
    }

    /// Whether any steps are left afterwards.
    #[inline]
    pub fn spend(&self, steps: usize) -> bool {
        self.left.set(self.left.get().saturating_sub(steps));
        self.left.get() > 0
    }

    #[inline]
    pub fn read(&self, bytes: usize, pace: Pace) -> bool {
        self.spend(bytes / pace as usize)
    }

    /// Spends a step on each item.
    pub fn meter<T>(&self, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        items.take_while(|_| self.spend(1))
    }

    pub fn check(&self) -> Result<(), Diagnostic> {
        if self.left.get() > 0 {
            return Ok(());
        }
        let millions = self.total / 1_000_000;
        Err(
            Diagnostic::error(format!("the XPath takes more than {millions} million steps"))
                .note("a predicate that reads a whole axis or subtree does so for each node that it tests")
                .note("test fewer nodes, end a search early with [1], or use --shape flat, where lists are shallow"),
        )
    }
}
