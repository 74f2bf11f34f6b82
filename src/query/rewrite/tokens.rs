//! Whether the tokens and comments outside the matches, and those that holes copy, are still there.
//!
//! An edit can change text far from its seams. In fixed-form Fortran, a longer name pushes the end
//! of its line past the margin, where it no longer counts.

use std::ops::Range;

use yaxx_text::source::{Kind, Lexemes};

use super::draft::{Draft, Piece, Replacement};
use super::fault::{Fault, Problem};

/// The lexemes of a text before and after its edits.
pub(super) struct Comparison<'a> {
    pub old_text: &'a [u8],
    pub old: &'a Lexemes,
    pub new: &'a Lexemes,
    pub draft: &'a Draft,
}

impl Comparison<'_> {
    pub fn first_change(&self) -> Option<Fault> {
        let (lexemes, draft) = (self.old, self.draft);
        let outside = (0..lexemes.len()).find_map(|lexeme| {
            let (kind, old) = self.significant(lexeme)?;
            let new = draft.start(old.start)..draft.end(old.end);
            let is_fine = draft.replaces(&old) || new.is_empty() || self.is_there(kind, &new, &new);
            (!is_fine)
                .then(|| Fault::new(draft.nearest_to_old(old.start), Problem::TokenChanged, new))
        });
        outside.or_else(|| {
            (draft.replacements.iter().enumerate()).find_map(|(edit, replacement)| {
                let mut holes = replacement.holes.iter();
                let changed = holes.find_map(|hole| self.change_in_hole(hole, replacement));
                let span = changed.or_else(|| self.unparsed(replacement))?;
                Some(Fault::new(edit, Problem::TokenChanged, span))
            })
        })
    }

    /// Text of a template that is skipped for where it lands and not for what it says, as past a
    /// margin. To tell these apart, a letter is put before it, and `scan` shows if that is skipped too.
    pub fn first_ignored(&self, scan: impl Fn(&[u8]) -> Lexemes) -> Option<Fault> {
        let mut suspects = Vec::new();
        for (edit, replacement) in self.draft.replacements.iter().enumerate() {
            if !self.has_tokens(&replacement.old) {
                continue;
            }
            for lexeme in overlapping(self.new, &replacement.whole.inner) {
                let span = self.new.span(lexeme);
                let mut before = (self.draft.text[..span.start].iter().rev())
                    .take(span.start.saturating_sub(replacement.whole.inner.start));
                // What starts one of the template's own lines is where its author put it.
                if self.new.kinds[lexeme] == Kind::SKIP
                    && !is_copied(replacement, span.start)
                    && !matches!(before.find(|&&byte| byte != b' '), Some(b'\n' | b'\r'))
                {
                    suspects.push((edit, span));
                }
            }
        }
        suspects.dedup_by_key(|(_, span)| span.start);
        suspects.first()?;
        let (mut probe, mut copied) = (Vec::new(), 0);
        for (_, span) in &suspects {
            probe.extend_from_slice(&self.draft.text[copied..span.start]);
            probe.push(b'x');
            copied = span.start;
        }
        probe.extend_from_slice(&self.draft.text[copied..]);
        let probed = scan(&probe);
        let mut suspects = suspects.into_iter().enumerate();
        let (_, (edit, span)) = suspects.find(|(letters_before, (_, span))| {
            probed.kinds[probed.at(span.start + letters_before)] == Kind::SKIP
        })?;
        Some(Fault::new(edit, Problem::Ignored, span))
    }

    /// Where a directive has only names, anything else that is put in their place becomes mere text.
    /// `is_inner` says whether some old bytes lie in skipped code.
    pub fn first_unread(&self, is_inner: impl Fn(&Range<usize>) -> bool) -> Option<Fault> {
        let text_in = |lexemes: &Lexemes, span| {
            overlapping(lexemes, span).find(|&at| lexemes.kinds[at] == Kind::TEXT)
        };
        (self.draft.replacements.iter().enumerate()).find_map(|(edit, replacement)| {
            let text = text_in(self.new, &replacement.whole.inner)?;
            let was_code = is_inner(&replacement.old)
                && self.has_tokens(&replacement.old)
                && text_in(self.old, &replacement.old).is_none();
            was_code.then(|| Fault::new(edit, Problem::Ignored, self.new.span(text)))
        })
    }

    fn change_in_hole(&self, hole: &Piece, replacement: &Replacement) -> Option<Range<usize>> {
        let copied = hole.copied().filter(|copied| self.has_tokens(copied))?;
        let first = self.new.at(hole.inner.start);
        let around = self.new.span(first);
        // The template may put all of it into a string, or into a comment of its own.
        if hole.inner.end <= around.end
            && (self.new.kinds[first].is_token() || !is_copied(replacement, around.start))
        {
            return None;
        }
        // The template's text may lengthen the first token and the last, but another hole's may not.
        let others = replacement.holes.iter().map(|other| &other.inner);
        let before = others.clone().rfind(|other| other.end <= hole.inner.start);
        let after = others.clone().find(|other| other.start >= hole.inner.end);
        let room =
            before.map_or(0, |other| other.end)..after.map_or(usize::MAX, |other| other.start);
        let moved = |offset: usize| {
            hole.inner.start + (offset.clamp(copied.start, copied.end) - copied.start)
        };
        overlapping(self.old, &copied).find_map(|lexeme| {
            let (kind, old) = self.significant(lexeme)?;
            let new = moved(old.start)..moved(old.end);
            let start = if old.start <= copied.start {
                room.start
            } else {
                new.start
            };
            let end = if old.end >= copied.end {
                room.end
            } else {
                new.end
            };
            (!new.is_empty() && !self.is_there(kind, &new, &(start..end))).then_some(new)
        })
    }

    /// An error close after another is not reported, but recovery still skips text for it.
    fn unparsed(&self, replacement: &Replacement) -> Option<Range<usize>> {
        let old = self.old;
        let has_error =
            |span: Range<usize>| overlapping(old, &span).any(|at| old.kinds[at].is_error());
        let error = overlapping(self.new, &replacement.whole.inner)
            .find(|&at| self.new.kinds[at].is_error())?;
        let mut sources =
            (replacement.holes.iter().filter_map(Piece::copied)).chain([replacement.old.clone()]);
        (!sources.any(has_error)).then(|| self.new.span(error))
    }

    /// An old lexeme that has to stay. Skipped text may gain or lose the blanks around it.
    fn significant(&self, lexeme: usize) -> Option<(Kind, Range<usize>)> {
        let (kind, mut span) = (self.old.kinds[lexeme], self.old.span(lexeme));
        if !kind.is_token() {
            let text = &self.old_text[span.clone()];
            span.start += text.len() - text.trim_ascii_start().len();
            span.end = span.start + text.trim_ascii().len();
        }
        (!span.is_empty() && !kind.is_error()).then_some((kind, span))
    }

    /// Whether one new lexeme of that sort covers `span`. A token must not reach beyond `limits`,
    /// unless it is blank: taking out a line or an element often brings two blanks together.
    fn is_there(&self, kind: Kind, span: &Range<usize>, limits: &Range<usize>) -> bool {
        let lexeme = self.new.at(span.start);
        let (found, covered) = (self.new.kinds[lexeme], self.new.span(lexeme));
        if covered.end < span.end || found.is_error() {
            return false;
        }
        if !kind.is_token() {
            return found == kind;
        }
        found.is_token()
            && (limits.start <= covered.start && covered.end <= limits.end
                || self.draft.text[covered].trim_ascii().is_empty())
    }

    fn has_tokens(&self, old: &Range<usize>) -> bool {
        let lexemes = self.old;
        overlapping(lexemes, old)
            .any(|at| lexemes.kinds[at].is_token() && !lexemes.kinds[at].is_error())
    }
}

/// Whether this byte of the new text is part of a hole that copies the source.
fn is_copied(replacement: &Replacement, offset: usize) -> bool {
    (replacement.holes.iter()).any(|hole| hole.source.is_some() && hole.inner.contains(&offset))
}

/// The lexemes that have some of these bytes.
fn overlapping(lexemes: &Lexemes, span: &Range<usize>) -> impl Iterator<Item = usize> {
    let end = if span.is_empty() {
        0
    } else {
        lexemes.at(span.end - 1) + 1
    };
    (lexemes.at(span.start)..end).filter(|&lexeme| !lexemes.span(lexeme).is_empty())
}
