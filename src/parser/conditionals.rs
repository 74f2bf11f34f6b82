//! The `branches` hint: at a dead end, leave out a branch of a conditional.
//!
//! Source that has not been preprocessed is parsed with all its branches, one after the other,
//! so that the tree holds as much of it as can be. Sometimes two cannot stand in a row:
//!
//! ```c
//! int size =
//! #ifdef BIG
//!     1000;
//! #else
//!     10;       /* a dead end: no declaration starts with a number */
//! #endif
//! ```
//!
//! Leaving out text would cure any error, so the clash must be proved first. The conditionals
//! that end near the error are the *suspects*. For each, an *experiment* goes back and parses on
//! a trial stack with some branches hidden. Here the `10` is taken once `1000;` is hidden, so the
//! error comes only from the clash, and the plan makes the second branch inactive. Had that begun
//! with `)`, the token would be refused either way, and reported.
//!
//! Clashes of brackets, which show only much later, are found beforehand in `tokens/brackets`.

use std::ops::Range;

use super::machine::{Machine, SeenToken, View};
use super::tokens::LexemePos;
use super::trial::{Move, ReadingSearch};
use crate::hints::{Boundary, Branches};

/// How many tokens after a branch an error can still be blamed on it.
const NEAR: usize = 4;
/// How far before the error a conditional may start.
const MAX_TOKENS: usize = 1024;
const MAX_LEXEMES: usize = 8 * MAX_TOKENS;
const LEXEMES_PER_STEP: usize = 4;
/// The most conditionals tried for one error.
const MAX_SUSPECTS: usize = 8;

/// The lexemes between two directives. One that holds the refused token ends with it for now.
type Branch = Range<LexemePos>;

#[derive(Default)]
pub(super) struct Conditionals {
    search: ReadingSearch,
}

/// How an experiment must get past the error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Proof {
    /// With no token read another way.
    FirstReadings,
    AnyReadings,
}

/// A conditional that may have caused the error.
pub(super) struct Suspect {
    /// Those that hold tokens, as far as the error; at least one.
    branches: Vec<Branch>,
    /// The last of them that is never compiled, as after `#if 0`.
    never: Option<usize>,
    /// Whether the refused token is compiled only together with the first of them.
    first_is_implied: bool,
    refused: LexemePos,
    proof: Proof,
}

/// Asks whether the refused token would be taken if some lexemes were skipped text.
pub(super) struct Experiment {
    /// How many tokens the machine must go back before [`Conditionals::run`].
    pub rewind: usize,
    hidden: Range<LexemePos>,
    refused: (LexemePos, SeenToken),
    proof: Proof,
}

/// A conditional, as the backward walk finds it.
#[derive(Default)]
struct Conditional {
    branches: Vec<Branch>,
    /// The earliest of its directives so far; in the end, the one that opens it.
    start: LexemePos,
}

/// The machine stands at a dead end. The latest conditional comes first.
pub(super) fn suspects(view: &mut View, proof: Proof) -> Vec<Suspect> {
    let Some(hint) = &view.parser().hints.branches else {
        return Vec::new();
    };
    let refused = view.next_token();
    let tokens = view.tokens();
    let near = tokens.tokens_before(refused).nth(NEAR - 1);
    let near = near.unwrap_or(tokens.at_hand().start);
    let is_boundary = |lexeme| tokens.boundary(hint, lexeme).is_some();
    if proof == Proof::FirstReadings && !near.until(refused).any(is_boundary) {
        return Vec::new();
    }
    let conditionals = conditionals_before(view, hint, refused);
    // Weaker suspicions wait until no other reading of a token has helped.
    let is_last_resort = proof == Proof::AnyReadings;
    let mut suspects = Vec::new();
    for conditional in &conditionals {
        let mut branches = conditional.branches.clone();
        let first_is_implied =
            is_last_resort && first_is_implied(view, conditional, &conditionals, refused);
        if !first_is_implied && branches.last().is_none_or(|last| last.end <= near) {
            continue;
        }
        if is_last_resort && branches.len() == 1 {
            branches.splice(
                ..0,
                adjoining_branch(view, &conditionals, conditional.start),
            );
        }
        let is_never = |branch: &Branch| {
            hint.is_never(view.tokens().text(branch.start.back(1)))
                || (is_last_resort && is_prose(view, hint, branch.start))
        };
        suspects.push(Suspect {
            never: branches.iter().rposition(is_never),
            first_is_implied,
            branches,
            refused,
            proof,
        });
        if suspects.len() == MAX_SUSPECTS {
            break;
        }
    }
    suspects
}

impl Suspect {
    /// The branches that the error is due to, if any. `passes_without` makes an experiment.
    pub fn blame(&self, mut passes_without: impl FnMut(Range<LexemePos>) -> bool) -> &[Branch] {
        let branches = &self.branches[..];
        if let Some(index) = self.never {
            let is_cured = match branches[index].contains(&self.refused) {
                true => self.proof == Proof::AnyReadings,
                false => passes_without(branches[index].clone()),
            };
            if is_cured {
                return &branches[index..=index];
            }
        }
        let last = branches.len() - 1;
        // The last branch must be taken in the place of the others.
        if last == 0
            || !(self.first_is_implied || passes_without(branches[0].start..branches[last - 1].end))
        {
            &[]
        } else if branches[last].contains(&self.refused) {
            &branches[last..]
        } else if passes_without(branches[1].start..branches[last].end) {
            &branches[1..]
        } else {
            &[]
        }
    }

    /// The lexemes to make inactive. The latest come first, as each edit moves those after it.
    pub fn plan(&self, view: &mut View, blamed: &[Branch]) -> Vec<Range<LexemePos>> {
        let whole = |branch: &Branch| match &view.parser().hints.branches {
            Some(hint) if branch.end == self.refused + 1 => {
                branch.start..end_of_branch(view, hint, self.refused)
            }
            _ => branch.clone(),
        };
        blamed.iter().rev().map(whole).collect()
    }

    /// The machine stands at the dead end.
    pub fn experiment(&self, view: &mut View, hidden: Range<LexemePos>) -> Experiment {
        let refused = view.next_token();
        Experiment {
            rewind: view.tokens_since(hidden.start) + NEAR,
            hidden,
            refused: (refused, view.preview(refused)),
            proof: self.proof,
        }
    }
}

impl Conditionals {
    /// The machine has gone back over the tokens `undone`. Returns the experiment's answer, and
    /// the moves that lead back to the dead end.
    pub fn run(
        &mut self,
        view: &mut View,
        experiment: Experiment,
        undone: &[SeenToken],
    ) -> (bool, Vec<Move>) {
        let Experiment {
            hidden,
            refused: (end, refused),
            proof,
            ..
        } = experiment;
        let lexemes = view.cursor().until(end);
        let tokens = lexemes.filter(|&lexeme| view.tokens().is_token(lexeme));
        let shown = tokens
            .zip(undone)
            .filter(|(token, _)| !hidden.contains(token));
        // A token that has been read another way keeps that reading at no cost.
        let settled = shown.map(|(_, &earlier)| SeenToken {
            first_reading: earlier.taken_for,
            ..earlier
        });
        let seen: Vec<_> = settled.chain([refused]).collect();
        let found = view.without(hidden, |view| self.search.cheapest(view, &seen));
        let passes = found.is_some_and(|found| proof == Proof::AnyReadings || found.cost == 0);
        (passes, self.search.retrace(view, undone))
    }
}

/// The conditionals that open between the floor and the error, the latest first.
fn conditionals_before(machine: &Machine, hint: &Branches, refused: LexemePos) -> Vec<Conditional> {
    let tokens = machine.tokens();
    let earliest = tokens
        .tokens_before(refused)
        .nth(MAX_TOKENS)
        .unwrap_or_default();
    let earliest = earliest.max(machine.floor()).max(refused.back(MAX_LEXEMES));
    machine
        .budget()
        .spend((refused - earliest.min(refused)) / LEXEMES_PER_STEP);
    let ending_at = |start| Conditional {
        branches: Vec::new(),
        start,
    };
    let mut found = Vec::new();
    let mut unopened = Vec::new();
    // Leaving out a branch that holds only the end of the input would change nothing.
    let mut next_token = refused + usize::from(tokens.is_end(refused));
    for lexeme in earliest.until(refused).rev() {
        if tokens.is_token(lexeme) {
            next_token = lexeme;
        }
        let Some(boundary) = tokens.boundary(hint, lexeme) else {
            continue;
        };
        if boundary == Boundary::Close {
            unopened.push(ending_at(lexeme));
            continue;
        }
        let mut conditional = unopened.pop().unwrap_or(ending_at(refused + 1));
        let end = std::mem::replace(&mut conditional.start, lexeme);
        if next_token < end {
            conditional.branches.push(lexeme + 1..end);
        }
        if boundary == Boundary::Open {
            conditional.branches.reverse();
            found.push(conditional);
        } else {
            unopened.push(conditional);
        }
    }
    found
}

/// The last branch of a conditional that closes just before `start`, with no token between.
/// `#ifdef A … #endif #ifdef B … #endif` is often meant as one conditional.
fn adjoining_branch(
    machine: &Machine,
    conditionals: &[Conditional],
    start: LexemePos,
) -> Option<Branch> {
    let previous = machine.tokens().tokens_before(start).next()?;
    let mut last_branches = conditionals
        .iter()
        .filter_map(|other| other.branches.last());
    let adjoining = last_branches.rfind(|last| last.end < start && last.contains(&previous));
    adjoining.cloned()
}

/// Whether `conditional` has ended, and opens with the same directive as a branch that holds the
/// refused token. An `else` under `#ifdef A` may belong to an `if` under an earlier `#ifdef A`.
fn first_is_implied(
    machine: &Machine,
    conditional: &Conditional,
    all: &[Conditional],
    refused: LexemePos,
) -> bool {
    let [first, .., last] = &conditional.branches[..] else {
        return false;
    };
    let directive = |branch: &Branch| machine.tokens().text(branch.start.back(1)).trim_ascii();
    machine.budget().spend_on_pass(all.len());
    let mut around = (all.iter().filter_map(|other| other.branches.first()))
        .filter(|branch| branch.contains(&refused));
    first.start == conditional.start + 1
        && last.end < refused
        && around.any(|branch| directive(branch) == directive(first))
}

/// Whether the branch that starts here is only a few words, put there to stop the compiler.
fn is_prose(view: &mut View, hint: &Branches, start: LexemePos) -> bool {
    let mut previous = start.back(1);
    for count in 0..Branches::PROSE_TOKENS.end {
        let token = view.token_after(previous);
        let tokens = view.tokens();
        let mut skipped = (previous + 1).until(token);
        if let Some(boundary) = skipped.find_map(|lexeme| tokens.boundary(hint, lexeme)) {
            return boundary != Boundary::Open && Branches::PROSE_TOKENS.contains(&count);
        }
        if !hint.prose.contains(&tokens.symbol(token)) {
            break;
        }
        previous = token;
    }
    false
}

/// The directive that ends the branch in which `token` lies, or else the end of the input.
fn end_of_branch(view: &mut View, hint: &Branches, mut token: LexemePos) -> LexemePos {
    let mut depth = 0;
    while !view.tokens().is_end(token) {
        let next = view.token_after(token);
        for lexeme in token.until(next) {
            match view.tokens().boundary(hint, lexeme) {
                Some(Boundary::Open) => depth += 1,
                Some(_) if depth == 0 => return lexeme,
                Some(Boundary::Close) => depth -= 1,
                _ => {}
            }
        }
        token = next;
    }
    token
}
