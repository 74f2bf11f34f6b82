//! Leaves out the branches of a conditional that would open or close a bracket a second time.
//!
//! The parser is given every branch, one after the other. Most clashes between two branches
//! cause a syntax error on the spot, which `conditionals` mends. This one does not:
//!
//! ```c
//! #ifdef A
//!     if (a) {
//! #else
//!     if (b) {
//! #endif
//!     }
//! ```
//!
//! The missing `}` would be noticed only at the end of the file. So brackets are counted ahead
//! of the parser. Once one branch is unbalanced, each later one is held back until it ends,
//! and is made inactive if it is unbalanced too.

use std::ops::Range;

use yaxx_text::source::{Kind, Lexemes};

use crate::hints::{Boundary, Branches};

/// Follows the depth of brackets through the branches as they are scanned.
pub(super) struct BracketCounter<'a> {
    branches: &'a Branches,
    /// What each token adds to the depth.
    changes: Vec<i8>,
    depth: isize,
    open: Vec<Conditional>,
    /// Where each branch that is held back starts, counted from the first lexeme not yet final.
    held: Vec<usize>,
    /// How many lexemes from there on have been looked at.
    seen: usize,
}

#[derive(Default)]
struct Conditional {
    /// At the start of the present branch.
    depth: isize,
    is_held: bool,
    /// Whether an active branch has already changed the depth.
    is_unbalanced: bool,
}

impl<'a> BracketCounter<'a> {
    pub fn new(branches: &'a Branches) -> Self {
        let mut changes = Vec::new();
        for &(bracket, change) in &branches.brackets {
            changes.resize(changes.len().max(bracket.index() + 1), 0);
            changes[bracket.index()] = change;
        }
        Self {
            branches,
            changes,
            depth: 0,
            open: Vec::new(),
            held: Vec::new(),
            seen: 0,
        }
    }

    /// Looks at the lexemes from `first` on, and says how many of them are now final.
    pub fn apply(&mut self, lexemes: &mut Lexemes, first: usize, text: &[u8]) -> usize {
        let mut index = first + self.seen;
        while let Some(&kind) = lexemes.kinds.get(index) {
            self.depth += self
                .changes
                .get(usize::from(kind.0))
                .map_or(0, |&change| change.into());
            if let Some(boundary) = self.branches.boundary(lexemes, text, index) {
                if boundary == Boundary::Open {
                    self.open.push(Conditional::default());
                } else if let Some(start) = self.end_branch() {
                    index -= deactivate(lexemes, first + start..index);
                }
                if boundary == Boundary::Close {
                    self.open.pop();
                } else {
                    self.start_branch(&text[lexemes.span(index)], index + 1 - first);
                }
            }
            index += 1;
        }
        if lexemes.kinds.last() == Some(&Kind::END) {
            self.held.clear();
        }
        let done = self.held.first().copied().unwrap_or(index - first);
        if done > 0 {
            self.held.iter_mut().for_each(|start| *start -= done);
        }
        self.seen = index - first - done;
        done
    }

    fn start_branch(&mut self, directive: &[u8], start: usize) {
        let Some(conditional) = self.open.last_mut() else {
            return;
        };
        conditional.depth = self.depth;
        conditional.is_held = conditional.is_unbalanced || self.branches.is_never(directive);
        if conditional.is_held {
            self.held.push(start);
        }
    }

    /// Where the branch starts, if it must be made inactive.
    fn end_branch(&mut self) -> Option<usize> {
        let conditional = self.open.last_mut()?;
        let is_unbalanced = self.depth != conditional.depth;
        if !conditional.is_held {
            conditional.is_unbalanced = is_unbalanced;
            return None;
        }
        self.depth = conditional.depth;
        self.held.pop().filter(|_| is_unbalanced)
    }
}

/// Makes one inactive lexeme of a branch without its outer blanks, and says how many lexemes that saves.
pub(super) fn deactivate(lexemes: &mut Lexemes, branch: Range<usize>) -> usize {
    let mut solid = branch.filter(|&index| lexemes.kinds[index] != Kind::SPACE);
    let Some(first) = solid.next() else {
        return 0;
    };
    let last = solid.next_back().unwrap_or(first);
    lexemes.kinds[last] = Kind::INACTIVE;
    lexemes.kinds.drain(first..last);
    lexemes.ends.drain(first..last);
    last - first
}
