//! The `branches` hint: conditionals such as `#if … #else … #endif`, whose directives the scanner skips.
//!
//! The parser is given every branch, one after the other. Here, ahead of it, a
//! branch is made inactive if it would open or close a bracket a second time,
//! since the error that this causes may come much later. `misfits` does the rest.

use std::ops::Range;

use regex_automata::meta::Regex;

use crate::grammar::SymbolId;
use crate::source::{Kind, Lexemes};

#[derive(Debug)]
pub(crate) struct Branches {
    pub open: Regex,
    pub next: Regex,
    pub close: Regex,
    pub never: Option<Regex>,
    /// Each opening bracket with 1, and each closing one with -1.
    pub brackets: Vec<(SymbolId, i8)>,
}

/// What a directive does to the conditional that it belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Boundary {
    Open,
    Next,
    Close,
}

/// Follows the depth of brackets through the branches as they are scanned.
pub(super) struct Balancer<'a> {
    branches: &'a Branches,
    /// What each token adds to the depth.
    steps: Vec<i8>,
    depth: isize,
    open: Vec<Conditional>,
    /// Where each branch that is in doubt starts, counted from the first lexeme not yet final.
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
    is_lopsided: bool,
}

impl Branches {
    pub(super) fn boundary(
        &self,
        lexemes: &Lexemes,
        text: &[u8],
        index: usize,
    ) -> Option<Boundary> {
        if lexemes.kinds[index] != Kind::DIRECTIVE {
            return None;
        }
        let directive = text[lexemes.span(index)].trim_ascii();
        let patterns = [
            (&self.open, Boundary::Open),
            (&self.next, Boundary::Next),
            (&self.close, Boundary::Close),
        ];
        let found = patterns
            .iter()
            .find(|(pattern, _)| pattern.is_match(directive));
        found.map(|&(_, boundary)| boundary)
    }

    /// Whether the branch after this directive is never compiled, and so may hold anything.
    pub(super) fn is_never(&self, directive: &[u8]) -> bool {
        self.never
            .as_ref()
            .is_some_and(|never| never.is_match(directive.trim_ascii()))
    }
}

impl<'a> Balancer<'a> {
    pub fn new(branches: &'a Branches) -> Self {
        let mut steps = Vec::new();
        for &(bracket, step) in &branches.brackets {
            steps.resize(steps.len().max(bracket.index() + 1), 0);
            steps[bracket.index()] = step;
        }
        Self {
            branches,
            steps,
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
                .steps
                .get(usize::from(kind.0))
                .map_or(0, |&step| step.into());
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
        conditional.is_held = conditional.is_lopsided || self.branches.is_never(directive);
        if conditional.is_held {
            self.held.push(start);
        }
    }

    /// Where the branch starts, if it must be made inactive.
    fn end_branch(&mut self) -> Option<usize> {
        let conditional = self.open.last_mut()?;
        let is_lopsided = self.depth != conditional.depth;
        if !conditional.is_held {
            conditional.is_lopsided = is_lopsided;
            return None;
        }
        self.depth = conditional.depth;
        self.held.pop().filter(|_| is_lopsided)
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
