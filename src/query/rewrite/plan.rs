//! What is to replace each match. All plans are made from the unchanged tree, so no replacement
//! sees another. One that lies in another's hole is moved along with that hole, and waits its turn.

use std::ops::Range;

use yaxx_text::diagnostic::Diagnostic;

use super::draft::{Draft, Edit, Origin, Part};
use super::{Failure, Original, deletions, indent};
use crate::query::template::{Alignment, Filled, Fragment, limit_for, too_large};
use crate::query::{Filler, Found, Template, TreeDocument};
use crate::tree::Tree;

#[derive(Clone)]
pub(super) struct Plan<'a> {
    pub span: Range<usize>,
    fragments: Vec<Fragment<'a>>,
}

/// For the matches whose text changes, in their order.
pub(super) fn plans<'a>(
    original: Original,
    (document, found): (&'a TreeDocument, &'a Found),
    (template, alignment): (&'a Template, Option<&Alignment>),
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Plan<'a>>, Failure> {
    let (filler, text) = (Filler::new(document, found, true), &original.tree.text);
    let (mut plans, mut size) = (Vec::<Plan>::new(), 0);
    let line_end = indent::first_line_end(text);
    for index in 0..found.nodes.len() {
        let filled = filler.fill(template, index, alignment, &mut size);
        warnings.extend(filler.evaluator.take_warnings());
        let (filled, span) = (filled?, found.span(index, document));
        if let Some(problem) = refusal(&filled, span.clone()) {
            return Err(Failure::Refused(vec![original.locate(problem)]));
        }
        let mut plan = Plan {
            span,
            fragments: filled.fragments,
        };
        plan.fragments.retain(|it| !it.text(text, b"\n").is_empty());
        if !plan.changes_nothing(text, line_end) {
            plans.push(plan);
        }
    }
    if template.is_code {
        plans.dedup_by(|one, other| one.span == other.span);
        let deleted: Vec<_> = plans
            .extract_if(.., |it| it.fragments.is_empty())
            .map(|it| it.span)
            .collect();
        for layer in 0..document.tree.layers().count() {
            let mut spans = deleted.clone();
            spans.retain(|span| document.tree.layer_of(span) == layer);
            let code = spans.first().and_then(|_| document.code(layer));
            let widened = code.map(|code| deletions::with_separators(code, &spans));
            plans.extend(widened.into_iter().flatten().map(|span| Plan {
                span,
                fragments: Vec::new(),
            }));
        }
        plans.sort_by_key(|it| (it.span.start, std::cmp::Reverse(it.span.end)));
    }
    Ok(plans)
}

fn refusal(filled: &Filled, span: Range<usize>) -> Option<Diagnostic> {
    if let Some(directive) = filled.stranded.clone() {
        let message = "left as it was, since the template has no place for a directive";
        return Some(
            Diagnostic::error(message).label(directive, "it stands between the pattern's pieces"),
        );
    }
    let hole = &filled.missing?.text;
    let problem = Diagnostic::error(format!("left as it was, since {hole} selects nothing here"));
    Some(problem.at(span).note(format!(
        "write {}?}} if it may be empty",
        &hole[..hole.len() - 1]
    )))
}

/// Those that overlap no earlier one, and the others.
pub(super) fn outer_and_inner(plans: Vec<Plan>) -> (Vec<Plan>, Vec<Plan>) {
    let mut covered = 0;
    plans.into_iter().partition(|plan| {
        let is_outer = plan.span.start >= covered;
        covered = if is_outer { plan.span.end } else { covered };
        is_outer
    })
}

/// How many lie one within another, at most.
pub(super) fn depth(plans: &[Plan]) -> usize {
    let mut open_ends = Vec::new();
    let depths = plans.iter().map(|plan| {
        while open_ends.pop_if(|end| *end < plan.span.end).is_some() {}
        open_ends.push(plan.span.end);
        open_ends.len()
    });
    depths.max().unwrap_or(0)
}

/// The lines of a code template are indented as the line of its match is.
pub(super) fn edits<'p>(
    plans: &'p [Plan],
    tree: &'p Tree,
    is_code: bool,
) -> Result<Vec<Edit<'p>>, Diagnostic> {
    let (text, mut size) = (&tree.text, 0);
    let line_end = indent::first_line_end(text);
    let leaves = tree.leaves();
    let edit = |plan: &'p Plan| {
        let mut parts = Vec::with_capacity(plan.fragments.len());
        for (index, fragment) in plan.fragments.iter().enumerate() {
            let origin = match *fragment {
                Fragment::Copied(number, ref span) => Origin::Filled {
                    number,
                    source: Some(span.start),
                },
                Fragment::Value(number, _) => Origin::Filled {
                    number,
                    source: None,
                },
                _ => Origin::Written,
            };
            size += parts
                .push_mut(Part {
                    text: fragment.text(text, line_end),
                    origin,
                })
                .text
                .len();
            if is_code
                && matches!(plan.fragments[index..], [Fragment::LineEnd, ref next, ..] if !matches!(next, Fragment::LineEnd))
            {
                parts.push(Part {
                    text: indent::of_line(text, plan.span.start),
                    origin,
                });
            }
        }
        (size <= limit_for(text))
            .then(|| {
                Edit::new(
                    plan.span.clone(),
                    parts,
                    leaves.as_ref().unwrap_or(&tree.lexemes),
                )
            })
            .ok_or_else(|| too_large(text))
    };
    plans.iter().map(edit).collect()
}

/// The inner plans for each place to which the draft has copied them from `old`. Also gives how many
/// cannot be carried out, since only some of their text has been copied. `None` past `limit` plans.
pub(super) fn carried<'a>(
    inner: &[Plan<'a>],
    draft: &Draft,
    old: &[u8],
    limit: usize,
) -> Option<(Vec<Plan<'a>>, usize)> {
    let (mut carried, mut is_carried) = (Vec::new(), vec![false; inner.len()]);
    for replacement in &draft.replacements {
        for hole in &replacement.holes {
            let Some(copied) = hole.copied() else {
                continue;
            };
            let [first, end] = [copied.start, copied.end.min(replacement.old.end)].map(|offset| {
                inner.partition_point(|it| it.span.start < offset.max(replacement.old.start))
            });
            for index in (first..end).filter(|&it| inner[it].span.end <= copied.end) {
                is_carried[index] = true;
                let shift = |offset| offset - copied.start + hole.inner.start;
                carried.push(inner[index].moved(old, |span| shift(span.start)..shift(span.end)));
            }
            (carried.len() <= limit).then_some(())?;
        }
    }
    let is_gone = |plan: &Plan| {
        let around = &draft.replacements[draft.nearest_to_old(plan.span.start)];
        let mut copies = around.holes.iter().filter_map(|hole| hole.copied());
        plan.span.end <= around.old.end
            && copies.all(|it| it.end <= plan.span.start || plan.span.end <= it.start)
    };
    let left = inner
        .iter()
        .zip(is_carried)
        .filter(|(plan, is_carried)| !is_carried && !is_gone(plan));
    Some((carried, left.count()))
}

impl Plan<'_> {
    /// To another text, in which its own bytes of `old` are at new places.
    pub fn moved(&self, old: &[u8], new: impl Fn(&Range<usize>) -> Range<usize>) -> Self {
        let is_own =
            |span: &Range<usize>| self.span.start <= span.start && span.end <= self.span.end;
        let fragments = self.fragments.iter().map(|fragment| match fragment {
            Fragment::Kept(span) => Fragment::Kept(new(span)),
            Fragment::Copied(number, span) if is_own(span) => Fragment::Copied(*number, new(span)),
            Fragment::Copied(number, span) => Fragment::Value(*number, old[span.clone()].to_vec()),
            other => other.clone(),
        });
        Self {
            span: new(&self.span),
            fragments: fragments.collect(),
        }
    }

    fn changes_nothing(&self, text: &[u8], line_end: &[u8]) -> bool {
        let after = self
            .fragments
            .iter()
            .try_fold(self.span.start, |offset, fragment| match fragment {
                // This spares comparing a long chain of nested matches with itself again and again.
                Fragment::Kept(span) | Fragment::Copied(_, span) if span.start == offset => {
                    Some(span.end)
                }
                _ => Some(fragment.text(text, line_end))
                    .filter(|it| text[offset..].starts_with(it))
                    .map(|it| offset + it.len()),
            });
        after == Some(self.span.end)
    }
}
