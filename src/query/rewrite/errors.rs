//! Syntax errors that a draft has and its original had not. They are compared by place, since
//! mending one line is no licence to break the next.

use rustc_hash::FxHashMap;
use yaxx_text::diagnostic::Diagnostic;

use super::draft::{Draft, Piece};
use super::fault::{Fault, Problem};

/// Each old error excuses one new error, at a place to which its text has moved.
pub(super) fn new_errors(old: &[Diagnostic], new: Vec<Diagnostic>, draft: &Draft) -> Vec<Fault> {
    let place = |error: &Diagnostic| error.span().map(|span| span.start);
    let mut excuses: FxHashMap<Option<usize>, Vec<usize>> = FxHashMap::default();
    let copies: Vec<_> = (draft.replacements.iter())
        .flat_map(|replacement| &replacement.holes)
        .filter_map(|hole| Some((hole.copied()?, hole.inner.start)))
        .collect();
    for (number, error) in old.iter().enumerate() {
        let mut excuse = |place| excuses.entry(place).or_default().push(number);
        let Some(offset) = place(error) else {
            excuse(None);
            continue;
        };
        let nearest = &draft.replacements[draft.nearest_to_old(offset)].old;
        if offset <= nearest.start || nearest.end <= offset {
            excuse(Some(draft.start(offset)));
            excuse(Some(draft.end(offset)));
        }
        for (from, to) in &copies {
            if (from.start..=from.end).contains(&offset) {
                excuse(Some(to + (offset - from.start)));
            }
        }
    }
    let mut is_used = vec![false; old.len()];
    let is_new = |error: &Diagnostic| {
        let mut candidates = excuses.get(&place(error)).into_iter().flatten();
        candidates.all(|&number| std::mem::replace(&mut is_used[number], true))
    };
    let errors = new.into_iter().filter(Diagnostic::is_error).filter(is_new);
    errors.map(|error| fault(error, draft)).collect()
}

/// `a + x` with `b = 1` for `x` is an error that brackets mend. It shows in the piece or just after it.
fn fault(error: Diagnostic, draft: &Draft) -> Fault {
    let span = error.span().unwrap_or_default();
    let edit = draft.nearest_to_new(span.start);
    let may_help = |piece: &&Piece| {
        let between = draft.text.get(piece.inner.end..span.start);
        !piece.is_bracketed()
            && !piece.inner.is_empty()
            && piece.inner.start <= span.start
            && between.is_none_or(|between| between.trim_ascii().is_empty())
    };
    let replacement = &draft.replacements[edit];
    let mut pieces = replacement.holes.iter().chain([&replacement.whole]);
    Fault {
        cure: pieces.find(may_help).map(|piece| piece.hole),
        ..Fault::new(edit, Problem::SyntaxError(Box::new(error)), span.clone())
    }
}
