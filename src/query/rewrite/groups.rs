//! Whether a draft is grouped as if its edits had been made in the tree.
//!
//! In `2*sq(a+b)`, let `{*[3]} * {*[3]}` replace the call. The first draft is `2*a+b * a+b`, where
//! neither copy of `a+b` is a subtree. With brackets around them it is `2*(a+b) * (a+b)`, where the
//! replacement is none. The third draft, `2*((a+b) * (a+b))`, passes.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::draft::{Draft, Piece, Replacement};
use super::fault::{Fault, Problem};
use crate::tree::{Group, Grouping, ListRules, Tokens};

/// The grouping of a text before and after its edits.
pub(super) struct Comparison<'a> {
    pub rules: &'a ListRules,
    pub old: &'a Grouping,
    pub new: &'a Grouping,
    pub draft: &'a Draft,
    /// Whether these are the groupings of skipped code.
    pub is_inner: bool,
}

impl Comparison<'_> {
    /// `is_here` says whether an edit lies in this layer of the tree.
    pub fn faults(&self, is_here: impl Fn(usize) -> bool) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (edit, replacement) in self
            .draft
            .replacements
            .iter()
            .enumerate()
            .filter(|it| is_here(it.0))
        {
            let fault = |piece: &Piece| {
                (!self.holds_together(piece)
                    || piece.hole.is_none() && self.comes_loose(replacement))
                .then(|| Fault {
                    cure: (!piece.is_bracketed()).then_some(piece.hole),
                    ..Fault::new(edit, Problem::NotOnePiece, piece.inner.clone())
                })
            };
            let known = faults.len();
            faults.extend(replacement.holes.iter().filter_map(fault));
            // Brackets around the holes may be all that the whole needs.
            if faults.len() == known {
                faults.extend(fault(&replacement.whole));
            }
        }
        if faults.is_empty() {
            faults.extend(self.first_regrouped());
        }
        faults
    }

    fn holds_together(&self, piece: &Piece) -> bool {
        let tokens = self.new.tokens(piece.inner.clone());
        if piece.is_bracketed() && !self.are_plain_brackets(piece, &tokens) {
            return false;
        }
        if self.is_loose_among_tokens(&tokens) {
            return false;
        }
        // C's `a, b` is a sequence and an operation too. Among arguments it would become two.
        let operation = (piece.copied())
            .and_then(|copied| self.old.group(&self.old.tokens(copied)))
            .filter(|group| group.is_sequence && self.rules.is_operand(group.symbol));
        match operation {
            Some(group) if tokens.len() > 1 => self
                .new
                .runs(&tokens)
                .any(|list| list == Some(group.symbol)),
            _ => self.new.is_subtree(&tokens) || self.new.is_run(&tokens),
        }
    }

    /// A macro's body will stand among operators that cannot be seen here. So if it was no operation,
    /// it must not become one without brackets.
    fn comes_loose(&self, replacement: &Replacement) -> bool {
        let is_operation = |grouping: &Grouping, tokens: &Tokens| {
            grouping.group(tokens).is_some_and(|it| it.is_operation)
        };
        let (old, new) = (
            self.old.tokens(replacement.old.clone()),
            self.new.tokens(replacement.whole.outer.clone()),
        );
        self.is_inner
            && !old.is_empty()
            && self.old.parent(&old).is_none()
            && !is_operation(self.old, &old)
            && is_operation(self.new, &new)
    }

    /// Among tokens that the grammar does not group, as in `ALIGN(2*x)`, several that stand for one
    /// are safe only between commas or brackets.
    fn is_loose_among_tokens(&self, tokens: &Tokens) -> bool {
        let is_unparsed = |symbol| self.rules.is_unparsed(symbol);
        let is_one_of = |token: usize, marks: &[u8]| {
            token >= self.new.token_count()
                || matches!(&self.draft.text[self.new.span(token..token + 1)], [mark] if marks.contains(mark))
        };
        tokens.len() > 1
            && self
                .new
                .group(tokens)
                .is_none_or(|group| is_unparsed(group.symbol))
            && self.new.runs(tokens).flatten().any(is_unparsed)
            && !(is_one_of(tokens.start.wrapping_sub(1), b",;([{")
                && is_one_of(tokens.end, b",;)]}"))
    }

    /// Brackets that were added must do nothing but group. After a name, they may make a call.
    fn are_plain_brackets(&self, piece: &Piece, inner: &Tokens) -> bool {
        let outer = self.new.tokens(piece.outer.clone());
        let group = self.new.group(&outer);
        outer == (inner.start.wrapping_sub(1)..inner.end + 1)
            && group
                .is_some_and(|group| group.children == 3 && self.rules.is_brackets(group.symbol))
    }

    /// The groups that lose children, each with how many. An item of a sequence is no loss.
    fn losses(&self) -> FxHashMap<Tokens, u32> {
        let mut losses = FxHashMap::default();
        for replacement in &self.draft.replacements {
            let gone = self.old.tokens(replacement.old.clone());
            if !gone.is_empty()
                && self.new.tokens(replacement.whole.inner.clone()).is_empty()
                && !self.old.is_run(&gone)
                && let Some(parent) = self.old.parent(&gone)
            {
                *losses.entry(parent.tokens()).or_insert(0) += 1;
            }
        }
        losses
    }

    /// What was grouped outside the matches must not be pulled apart, as `b * c` is when a `+`
    /// replaces the `*` in `a - b * c`.
    fn first_regrouped(&self) -> Option<Fault> {
        let losses = self.losses();
        let broken = self.old.groups().iter().find(|group| {
            let lost = losses.get(&group.tokens()).copied().unwrap_or(0);
            (lost > 0 || !group.is_partial)
                && !self.draft.replaces(&self.old.span(group.tokens()))
                && !(self.moved(group.tokens())).any(|now| self.stands_for(group, lost, &now))
        })?;
        let edit = self
            .draft
            .nearest_to_old(self.old.span(broken.tokens()).end - 1);
        Some(Fault::new(
            edit,
            Problem::Regrouped,
            self.span(broken.tokens()),
        ))
    }

    /// Whether these new tokens are still the old group, which has lost so many children.
    fn stands_for(&self, old: &Group, lost: u32, now: &Tokens) -> bool {
        match self.new.group(now) {
            Some(new) if new.symbol == old.symbol => true,
            // An optional part may go, such as a `WHERE` clause. But `- 1` is no rest of `x - 1`.
            _ if lost > 0 => old.children <= lost + 1 && self.new.is_subtree(now),
            _ if old.is_sequence => self.new.is_subtree(now) || self.new.is_run(now),
            Some(new) => !new.is_sequence,
            // Another rule may list the parts directly: Java's `a.b()` has a name, `f().b()` none.
            None => now.len() <= 1 || self.new.parent(now).is_some_and(|new| !new.is_sequence),
        }
    }

    /// The new tokens that may stand for some old ones. What was inserted at an edge, in the place
    /// of a comment or an empty node, may belong to either side.
    fn moved(&self, old: Tokens) -> impl Iterator<Item = Tokens> {
        let gaps = |gap: usize| {
            let (old, draft) = (self.old, self.draft);
            let start =
                (gap.checked_sub(1)).map_or(0, |before| draft.end(old.span(before..gap).end));
            let end = match gap < old.token_count() {
                true => draft.start(old.span(gap..gap + 1).start),
                false => draft.text.len(),
            };
            self.new.tokens(start..end)
        };
        let (start, end) = (gaps(old.start), gaps(old.end));
        let outward = [start.end, start.start].into_iter();
        outward.flat_map(move |start| [start..end.start, start..end.end])
    }

    /// Where some old tokens are in the new text.
    fn span(&self, old: Tokens) -> Range<usize> {
        let old = self.old.span(old);
        self.draft.start(old.start)..self.draft.end(old.end)
    }
}
