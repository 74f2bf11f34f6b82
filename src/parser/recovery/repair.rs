//! The smallest repair: one change to the stack, and some tokens of the input skipped.
//!
//! The stack may lose its top symbols, gain one assumed token, or have its unfinished rules
//! completed. Each such *candidate* is tried on the next twelve tokens; then again with the
//! first of them skipped, and so on while a better score is possible. The lowest score wins:
//!
//! ```text
//! x = f(a; y = 1; …       tokens changed    of twelve, not taken    score
//! assume `)`              1                 0                       4
//! pop `(a`                2                 0                       8, and 1 for popping
//! ```

use rustc_hash::FxHashSet;
use yaxx_yacc::grammar::SymbolId;

use super::completion::{Completion, CompletionCache, MAX_ASSUMED_ELEMENTS};
use super::plan::Edit;
use super::probe::{Probe, SETTLING_TOKENS};
use crate::parser::machine::{Machine, View};
use crate::parser::tokens::LexemePos;
use crate::parser::trial::{Outcome, StackId, TrialStacks};

/// A repair is tried on this many tokens, and must take [`SETTLING_TOKENS`] of them.
const TRIAL_TOKENS: usize = 12;
/// A token dropped or assumed weighs as much as this many that a trial fails to reach.
const EDIT_WEIGHT: usize = 4;
const MAX_POPPED_FRAMES: usize = 16;
const MAX_POPPED_TOKENS: usize = 64;
const MAX_ASSUMED_TOKENS: usize = 16;
const MAX_COMPLETED_RULES: usize = 256;
/// Listing, sorting and naming a candidate take about as long as this many steps.
const STEPS_PER_CANDIDATE: usize = 8;

pub(super) enum Repair {
    Found(Vec<Edit>),
    /// Nothing works at any of the tokens that are left, of which there are so many.
    NoneBeforeEnd {
        tokens: usize,
    },
    OutOfSteps,
}

/// The changes to the stack that are worth trying.
#[derive(Default)]
struct Candidates {
    /// The preferred first.
    list: Vec<Candidate>,
    /// The unfinished rules, from the top of the stack down.
    completions: Vec<Completion>,
}

#[derive(Clone, Copy)]
struct Candidate {
    change: Change,
    /// The stack after the change.
    stack: StackId,
    /// How many tokens it drops or assumes.
    tokens: usize,
}

#[derive(Clone, Copy)]
enum Change {
    Pop(usize),
    Assume(SymbolId),
    /// The first so many of the unfinished rules.
    Complete(usize),
}

/// The machine stands just after the last token that it shifted.
pub(super) fn plan(
    view: &mut View,
    probe: &mut Probe,
    cache: &mut CompletionCache,
    expected: &[SymbolId],
    must_skip: bool,
) -> Repair {
    let candidates = Candidates::new(view, &mut probe.stacks, cache, expected);
    let mut best: Option<(usize, Change, usize)> = None;
    let mut token = view.next_token();
    let mut skipped = 0;
    while best.is_none_or(|(score, ..)| skipped * EDIT_WEIGHT < score) {
        for candidate in candidates.list.iter().filter(|_| skipped > 0 || !must_skip) {
            // Other things being equal, what has been parsed stays.
            let undoes = matches!(candidate.change, Change::Pop(1..));
            let cost = (candidate.tokens + skipped) * EDIT_WEIGHT + usize::from(undoes);
            if best.is_some_and(|(score, ..)| score <= cost) {
                continue;
            }
            let reach = reach(view, probe, candidate.stack, token);
            let score = cost + TRIAL_TOKENS - reach;
            if reach >= SETTLING_TOKENS && best.is_none_or(|(least, ..)| score < least) {
                best = Some((score, candidate.change, skipped));
            }
        }
        if view.tokens().is_end(token) {
            break;
        }
        view.budget().book_recovery();
        if best.is_none() && view.recovery_is_spent() {
            return Repair::OutOfSteps;
        }
        token = view.token_after(token);
        skipped += 1;
    }
    match best {
        Some((_, change, skipped)) => Repair::Found(candidates.edits(change, skipped)),
        None => Repair::NoneBeforeEnd { tokens: skipped },
    }
}

/// How many tokens the stack takes from `token` on, up to [`TRIAL_TOKENS`].
fn reach(view: &mut View, probe: &mut Probe, mut stack: StackId, mut token: LexemePos) -> usize {
    for taken in 0..TRIAL_TOKENS {
        match probe.try_token(view, stack, token) {
            Outcome::Shifted(next) => stack = next,
            Outcome::Accepted => break,
            // What is left unfinished at the end is another error, and no fault of this repair.
            Outcome::Refused if taken > 0 && view.tokens().is_end(token) => {
                return taken.max(SETTLING_TOKENS);
            }
            Outcome::Refused => return taken,
        }
        token = view.token_after(token);
    }
    TRIAL_TOKENS
}

impl Candidates {
    fn new(
        machine: &Machine,
        stacks: &mut TrialStacks,
        cache: &mut CompletionCache,
        expected: &[SymbolId],
    ) -> Self {
        let (base, budget) = (machine.frames(), machine.budget());
        let top = stacks.reset(base);
        let mut all = Self::default();
        all.add_completions(machine, stacks, cache, top);
        for &token in expected {
            if let Outcome::Shifted(stack) = stacks.advance(machine, top, token) {
                all.add(Change::Assume(token), stack, 1);
            }
        }
        let poppable = machine.stack().poppable(MAX_POPPED_TOKENS, budget);
        for (frames, tokens) in poppable.take(MAX_POPPED_FRAMES) {
            all.add(Change::Pop(frames), stacks.pop(base, top, frames), tokens);
        }
        budget.spend(STEPS_PER_CANDIDATE * all.list.len());
        // Of the changes that lead to one stack, only the smallest can win.
        let mut seen = FxHashSet::default();
        all.list.sort_by_key(|candidate| candidate.tokens);
        all.list.retain(|candidate| seen.insert(candidate.stack));
        all
    }

    fn add_completions(
        &mut self,
        machine: &Machine,
        stacks: &mut TrialStacks,
        cache: &mut CompletionCache,
        mut stack: StackId,
    ) {
        let (parser, base) = (machine.parser(), machine.frames());
        let mut tokens = 0;
        while self.completions.len() < MAX_COMPLETED_RULES {
            let below = stacks.pop(base, stack, usize::from(stack != StackId::BOTTOM));
            let (below, top) = (stacks.state(base, below), stacks.state(base, stack));
            for &completion in cache.get(parser, below, top) {
                machine.budget().spend(1);
                tokens += completion.size.tokens as usize;
                if completion.accepts()
                    || tokens > MAX_ASSUMED_TOKENS
                    || completion.size.elements > MAX_ASSUMED_ELEMENTS
                {
                    return;
                }
                let lhs = parser.grammar.rule(completion.rule).lhs;
                stack = stacks.reduce(machine, stack, completion.dot, lhs);
                self.completions.push(completion);
                // With nothing assumed, it would only undo a precedence declaration.
                if tokens > 0 {
                    self.add(Change::Complete(self.completions.len()), stack, tokens);
                }
            }
        }
    }

    fn add(&mut self, change: Change, stack: StackId, tokens: usize) {
        self.list.push(Candidate {
            change,
            stack,
            tokens,
        });
    }

    /// The edits that skip `tokens` and make the change.
    fn edits(&self, change: Change, tokens: usize) -> Vec<Edit> {
        let discard = |frames| Edit::Discard { frames, tokens };
        match change {
            Change::Pop(frames) => vec![discard(frames)],
            Change::Assume(token) => vec![discard(0), Edit::Assume(token)],
            Change::Complete(rules) => {
                let completions = self.completions[..rules].iter().map(Completion::edit);
                std::iter::once(discard(0)).chain(completions).collect()
            }
        }
    }
}
