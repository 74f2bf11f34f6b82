//! Results that an evaluator keeps, each for one part of an expression at one node.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::query::document::{Document, Spot};

/// Contexts mostly come in document order, so a result is dropped once its node has been left.
/// What stays is a stack for each part, from the outermost node inward.
pub(super) struct Memo<Part, T>(RefCell<FxHashMap<*const Part, Vec<(Spot, T)>>>);

impl<Part, T: Clone> Memo<Part, T> {
    pub fn new() -> Self {
        Self(RefCell::default())
    }

    pub fn get_or_compute(
        &self,
        part: &Part,
        at: Spot,
        document: &dyn Document,
        compute: impl FnOnce() -> T,
    ) -> T {
        let address = std::ptr::from_ref(part);
        if let Some(stack) = self.0.borrow_mut().get_mut(&address) {
            let is_left = |spot: Spot| !(spot..document.after(spot)).contains(&at);
            while stack.pop_if(|(spot, _)| is_left(*spot)).is_some() {}
            if let Some((_, result)) = stack.last().filter(|(spot, _)| *spot == at) {
                return result.clone();
            }
        }
        // The parts inside this one use the memo too, so it must not be borrowed here.
        let result = compute();
        let mut stacks = self.0.borrow_mut();
        stacks
            .entry(address)
            .or_default()
            .push((at, result.clone()));
        result
    }
}
