//! Which cuts are matches: those of a whole subtree, and those of some items in a row.

use rustc_hash::FxHashSet;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_yacc::grammar::SymbolId;

use super::cutter::{Cutter, Trail};
use super::{Code, Cut, Pattern, Piece};
use crate::tree::{Grouping, Tokens};

/// Of the blank tokens at either end of a match's node, which no pattern spells.
const MAX_BLANKS: usize = 8;

struct Finder<'a> {
    code: &'a Code<'a>,
    /// What the nodes of the kind that was asked for hold, blanks aside.
    of_kind: Option<FxHashSet<Tokens>>,
    /// The pattern starts with a `$$$`, and so only with a whole list.
    starts_open: bool,
    /// It ends with one, which takes all that is left.
    ends_open: bool,
}

/// All matches, by their starts and then the longest first.
pub(crate) fn find(
    code: &Code,
    pattern: &Pattern,
    kind: Option<SymbolId>,
) -> Result<Vec<Cut>, Diagnostic> {
    let of_kind = |kind| {
        Grouping::nodes_of(code.tree, kind)
            .iter()
            .map(|it| code.trimmed(it))
            .collect()
    };
    let finder = Finder {
        code,
        of_kind: kind.map(of_kind),
        starts_open: pattern.pieces.first().is_some_and(Piece::is_many),
        ends_open: pattern.pieces.last().is_some_and(Piece::is_many),
    };
    let (mut cutter, mut cuts) = (Cutter::new(code, pattern, None), Vec::new());
    let opening = cutter.opening();
    let initial = opening.and_then(|it| it.first().copied());
    for start in code.tokens_with_initial(initial) {
        let text = code.text(start);
        let begins = |opening: &[u8]| {
            opening
                .get(..text.len())
                .is_some_and(|it| it.eq_ignore_ascii_case(text))
                || code.respaced_length(text, opening).is_some()
        };
        if !text.is_empty() && opening.is_none_or(begins) {
            finder.find_from(start, &mut cutter, &mut cuts)?;
        }
    }
    cuts.retain(|cut| !passes_over_error(code, cut));
    Ok(cuts)
}

/// Whether the pattern matches just these tokens. Holes that `outer` has must be the same again.
pub(crate) fn fits(
    code: &Code,
    pattern: &Pattern,
    tokens: &Tokens,
    outer: Option<(&Cut, &Code)>,
) -> Result<bool, Diagnostic> {
    let (mut cutter, wanted) = (Cutter::new(code, pattern, outer), code.trimmed(tokens));
    cutter.start(tokens.clone());
    while let Some((end, trail)) = cutter.next_end()? {
        if !wanted.is_empty()
            && end >= wanted.end
            && !passes_over_error(code, &cutter.cut(wanted.clone(), trail))
        {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Finder<'_> {
    fn find_from(
        &self,
        start: usize,
        cutter: &mut Cutter,
        cuts: &mut Vec<Cut>,
    ) -> Result<(), Diagnostic> {
        let grouping = &self.code.grouping;
        let limit = match self.starts_open {
            true => grouping
                .groups_at(start)
                .find(|it| !it.is_partial)
                .map_or(start + 1, |it| it.tokens().end),
            false => grouping.token_count(),
        };
        cutter.start(start..limit);
        let mut found: Vec<(Tokens, Trail)> = Vec::new();
        let mut shortest_run: Option<(Tokens, Trail)> = None;
        while let Some((end, trail)) = cutter.next_end()? {
            let tokens = self.code.trimmed(&(start..end));
            let Some(whole) = self.with_blanks(&tokens, |it| self.is_whole(it)) else {
                let run = self
                    .with_blanks(&tokens, |it| self.is_run(it))
                    .map(|it| (it, trail));
                match self.ends_open {
                    true => found.extend(run),
                    false => {
                        shortest_run = shortest_run
                            .into_iter()
                            .chain(run)
                            .min_by_key(|it| it.0.end)
                    }
                }
                continue;
            };
            found.push((whole, trail));
        }
        found.extend(shortest_run);
        found.sort_by_key(|it| std::cmp::Reverse(it.0.end));
        found.dedup_by_key(|it| it.0.end);
        found.retain(|it| self.is_wanted(&it.0));
        found.truncate(if self.ends_open { 1 } else { usize::MAX });
        cuts.extend(
            found
                .into_iter()
                .map(|(tokens, trail)| cutter.cut(tokens, trail)),
        );
        Ok(())
    }

    /// The tokens, with as few of the blank ones around them as it takes to pass the test.
    fn with_blanks(&self, tokens: &Tokens, test: impl Fn(&Tokens) -> bool) -> Option<Tokens> {
        let is_blank = |token: &usize| self.code.is_blank(*token);
        let before = (0..tokens.start)
            .rev()
            .take(MAX_BLANKS)
            .take_while(is_blank)
            .count();
        let after = (tokens.end..).take(MAX_BLANKS).take_while(is_blank).count();
        let wider = (0..=before).flat_map(|before| {
            (0..=after).map(move |after| tokens.start - before..tokens.end + after)
        });
        wider.filter(|_| !tokens.is_empty()).find(test)
    }

    fn is_whole(&self, tokens: &Tokens) -> bool {
        tokens.len() == 1
            || self
                .code
                .grouping
                .group(tokens)
                .is_some_and(|it| !it.is_partial)
    }

    /// Where the grammar leaves tokens ungrouped, a row of them may cut across an operation.
    fn is_run(&self, tokens: &Tokens) -> bool {
        let is_parsed = |list: Option<SymbolId>| {
            list.is_none_or(|it| !self.code.lexicon.list_rules().is_unparsed(it))
        };
        !self.starts_open && self.code.grouping.runs(tokens).any(is_parsed)
    }

    fn is_wanted(&self, tokens: &Tokens) -> bool {
        match &self.of_kind {
            Some(nodes) => nodes.contains(&self.code.trimmed(tokens)),
            None => (self.code.grouping.group(tokens))
                .is_none_or(|it| !self.code.lexicon.only_by_kind.contains(&it.symbol)),
        }
    }
}

/// What recovery has skipped between two pieces is code too, which the pattern does not have.
fn passes_over_error(code: &Code, cut: &Cut) -> bool {
    let lexemes = &code.tree.lexemes;
    cut.steps.array_windows().any(|[step, next]| {
        let between = lexemes.at(step.span.end)..lexemes.at(next.span.start);
        between.into_iter().any(|it| lexemes.kinds[it].is_error())
    })
}
