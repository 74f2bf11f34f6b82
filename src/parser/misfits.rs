//! Syntax errors that come only from reading two branches of a conditional in a row.
//!
//! A branch is made inactive only if it parses in place of its rivals, so a
//! real error inside one is still reported.

use std::ops::Range;

use super::branches::{Boundary, Branches, deactivate};
use super::driver::Driver;
use super::rewind::Passed;
use crate::source::Kind;

/// How many tokens after a branch an error can still be blamed on it.
const NEAR: usize = 4;
/// How far before the error a conditional may start.
const MAX_TOKENS: usize = 1024;
const MAX_LEXEMES: usize = 8 * MAX_TOKENS;
const LEXEMES_PER_STEP: usize = 4;
/// The most conditionals tried for one error.
const MAX_SUSPECTS: usize = 8;

/// How the parse must get past the error in a trial.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Proof {
    /// With no token read another way. This comes before `may-be`, which could
    /// make false sense of two branches.
    Plain,
    Any,
}

/// The branches of one conditional that hold tokens, as far as the error.
#[derive(Default)]
struct Conditional {
    /// The lexemes between two directives; the last may end with the refused token.
    branches: Vec<Range<usize>>,
    /// Where the branch that the backward walk is in ends.
    end: usize,
    /// The directive that opens it.
    start: usize,
}

impl Driver<'_> {
    /// Makes a branch inactive if that cures the error at the next token.
    pub(super) fn drop_misfit(&mut self, proof: Proof) -> bool {
        let Some(hint) = &self.parser.advice.branches else {
            return false;
        };
        let stuck = self.feed.token(self.at);
        let near = self.feed.tokens_before(stuck).nth(NEAR - 1).unwrap_or(0);
        if proof == Proof::Plain && (near..stuck).all(|index| self.boundary(hint, index).is_none())
        {
            return false;
        }
        let conditionals = self.conditionals(hint, stuck);
        let is_suspect = |conditional: &&Conditional| {
            conditional
                .branches
                .last()
                .is_some_and(|last| last.end > near)
        };
        for conditional in conditionals.iter().filter(is_suspect).take(MAX_SUSPECTS) {
            let mut branches = conditional.branches.clone();
            // "#ifdef A … #endif #ifdef B … #endif" is often meant as one conditional.
            if branches.len() == 1 {
                let previous = self.feed.tokens_before(conditional.start).next();
                let mut closed = conditionals
                    .iter()
                    .filter_map(|other| other.branches.last());
                let rival = closed.rfind(|last| {
                    last.end < conditional.start
                        && previous.is_some_and(|token| last.contains(&token))
                });
                branches.splice(..0, rival.cloned());
            }
            let misfits = self.misfits(hint, &branches, stuck, proof);
            for branch in misfits.iter().rev() {
                self.drop_branch(hint, branch.clone(), stuck);
            }
            if !misfits.is_empty() {
                return true;
            }
        }
        false
    }

    /// The conditionals that open between the floor and the error, the latest first.
    fn conditionals(&self, hint: &Branches, stuck: usize) -> Vec<Conditional> {
        let limit = self.feed.tokens_before(stuck).nth(MAX_TOKENS).unwrap_or(0);
        let limit = limit
            .max(self.floor.at)
            .max(stuck.saturating_sub(MAX_LEXEMES));
        self.spend(stuck.saturating_sub(limit) / LEXEMES_PER_STEP);
        let mut found = Vec::new();
        let mut unopened: Vec<Conditional> = Vec::new();
        // Dropping a branch that holds only the end of the input would change nothing.
        let mut next_token = stuck + usize::from(self.feed.is_end(stuck));
        for index in (limit..stuck).rev() {
            if self.feed.lexemes.kinds[index].is_token() {
                next_token = index;
            }
            let Some(boundary) = self.boundary(hint, index) else {
                continue;
            };
            if boundary == Boundary::Close {
                unopened.push(Conditional {
                    end: index,
                    ..Conditional::default()
                });
                continue;
            }
            let mut conditional = unopened.pop().unwrap_or(Conditional {
                end: stuck + 1,
                ..Conditional::default()
            });
            if next_token < conditional.end {
                conditional.branches.push(index + 1..conditional.end);
            }
            (conditional.start, conditional.end) = (index, index);
            if boundary == Boundary::Open {
                conditional.branches.reverse();
                found.push(conditional);
            } else {
                unopened.push(conditional);
            }
        }
        found
    }

    /// Those of the rival `branches` that the error is due to.
    fn misfits<'b>(
        &mut self,
        hint: &Branches,
        branches: &'b [Range<usize>],
        stuck: usize,
        proof: Proof,
    ) -> &'b [Range<usize>] {
        let is_never = |branch: &Range<usize>| hint.is_never(self.feed.text(branch.start - 1));
        if let Some(index) = branches.iter().rposition(is_never) {
            let never = &branches[index..=index];
            let is_cured = match never[0].contains(&stuck) {
                true => proof == Proof::Any,
                false => self.passes_without(never, proof),
            };
            if is_cured {
                return never;
            }
        }
        let last = branches.len() - 1;
        if last == 0 || !self.passes_without(&branches[..last], proof) {
            &[]
        } else if branches[last].contains(&stuck) {
            &branches[last..]
        } else if self.passes_without(&branches[1..], proof) {
            &branches[1..]
        } else {
            &[]
        }
    }

    /// Whether the next token would be taken if these earlier branches were inactive.
    fn passes_without(&mut self, branches: &[Range<usize>], proof: Proof) -> bool {
        let stuck = self.feed.token(self.at);
        let refused = self.unpassed(stuck);
        let hidden = branches[0].start..branches[branches.len() - 1].end;
        let passed = self.rewind(self.tokens_since(hidden.start) + NEAR);
        let tokens = (self.at..stuck).filter(|&index| self.feed.lexemes.kinds[index].is_token());
        let kept = tokens
            .zip(&passed)
            .filter(|(token, _)| !hidden.contains(token));
        let settled = kept.map(|(_, &earlier)| Passed {
            first_reading: earlier.taken_for,
            ..earlier
        });
        let trial: Vec<_> = settled.chain([refused]).collect();

        let kinds = self.feed.lexemes.kinds[hidden.clone()].to_vec();
        self.feed.lexemes.kinds[hidden.clone()].fill(Kind::INACTIVE);
        let found = self.search_readings(&trial);
        self.feed.lexemes.kinds[hidden].copy_from_slice(&kinds);
        let retraced = self.retrace(&passed);
        self.follow(&retraced);
        found.is_some_and(|found| proof == Proof::Any || found.cost == 0)
    }

    fn drop_branch(&mut self, hint: &Branches, mut branch: Range<usize>, stuck: usize) {
        if branch.end == stuck + 1 {
            branch.end = self.end_of_branch(hint, stuck);
        }
        self.rewind(self.tokens_since(branch.start));
        self.quiet_until = self.quiet_until.min(branch.start);
        self.repeats_until = self.repeats_until.min(branch.start);
        self.spend_on_pass(self.feed.lexemes.len() - branch.start);
        self.feed.ready -= deactivate(&mut self.feed.lexemes, branch);
    }

    /// The directive that ends the branch in which `token` lies, or else the end of the input.
    fn end_of_branch(&mut self, hint: &Branches, mut token: usize) -> usize {
        let mut depth = 0;
        while !self.feed.is_end(token) {
            let next = self.feed.token_after(token);
            for index in token..next {
                match self.boundary(hint, index) {
                    Some(Boundary::Open) => depth += 1,
                    Some(_) if depth == 0 => return index,
                    Some(Boundary::Close) => depth -= 1,
                    _ => {}
                }
            }
            token = next;
        }
        token
    }

    fn tokens_since(&self, lexeme: usize) -> usize {
        self.feed
            .tokens_before(self.at)
            .take_while(|&token| token >= lexeme)
            .count()
    }

    fn boundary(&self, hint: &Branches, index: usize) -> Option<Boundary> {
        hint.boundary(&self.feed.lexemes, self.feed.input.bytes(), index)
    }
}
