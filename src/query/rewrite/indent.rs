//! Indents a hole of several lines to fit its new place.
//!
//! Its first line goes where the template says. The others move by as much as the line on which the
//! hole starts is now indented more or less, unless that would change a token.

use std::ops::Range;

use yaxx_text::source::Kind;

use super::draft::{Draft, Edit, Origin, Part};
use super::seams::Spacing;
use crate::tree::Tree;

/// Some lines of a new text, and the indentation that they have to start from and should have.
pub(super) struct Move {
    span: Range<usize>,
    from: Vec<u8>,
    to: Vec<u8>,
}

/// Those that the holes of a draft need, in order.
pub(super) fn moves(old: &[u8], draft: &Draft) -> Vec<Move> {
    let holes = draft.replacements.iter().flat_map(|it| &it.holes);
    let long = holes.filter(|hole| line_starts(&draft.text, &hole.inner).next().is_some());
    let moves = long.filter_map(|hole| {
        let (from, to) = (
            of_line(old, hole.source?),
            of_line(&draft.text, hole.inner.start),
        );
        (from != to).then(|| Move {
            span: hole.inner.clone(),
            from: from.to_vec(),
            to: to.to_vec(),
        })
    });
    moves.collect()
}

/// A line within a string stays as it is, and so do an empty line and a directive.
pub(super) fn draft(tree: &Tree, moves: &[Move]) -> Draft {
    let (text, lexemes) = (&tree.text, &tree.lexemes);
    let mut edits = Vec::new();
    for Move { span, from, to } in moves {
        for start in line_starts(text, span).filter(|&start| text[start..].starts_with(from)) {
            let first = start + of_line(text, start).len();
            let lexeme = lexemes.at(first);
            let is_movable = match lexemes.kinds[lexeme] {
                Kind::COMMENT => true,
                kind => kind.is_token() && lexemes.start(lexeme) == first,
            };
            if is_movable && first < span.end && !matches!(text[first], b'\n' | b'\r') {
                let parts = vec![Part {
                    text: to,
                    origin: Origin::Written,
                }];
                edits.push(Edit::new(start..start + from.len(), parts, lexemes));
            }
        }
    }
    Draft::new(text, &edits, &Spacing::default())
}

/// In some languages indentation makes tokens, or moves text to a column where it means another thing.
pub(super) fn has_same_tokens(old: &Tree, new: &Tree) -> bool {
    fn significant(tree: &Tree) -> impl Iterator<Item = (Kind, &[u8])> {
        let all = (0..tree.lexemes.len())
            .map(|it| (tree.lexemes.kinds[it], &tree.text[tree.lexemes.span(it)]));
        all.filter(|it| !matches!(it.0, Kind::SPACE | Kind::COMMENT))
    }
    significant(old).eq(significant(new))
}

/// The blanks that start the line on which this offset lies.
pub(super) fn of_line(text: &[u8], offset: usize) -> &[u8] {
    let line = &text[memchr::memrchr2(b'\n', b'\r', &text[..offset]).map_or(0, |end| end + 1)..];
    &line[..line
        .iter()
        .take_while(|it| matches!(it, b' ' | b'\t'))
        .count()]
}

pub(super) fn first_line_end(text: &[u8]) -> &'static [u8] {
    match memchr::memchr2(b'\r', b'\n', text).map(|at| &text[at..]) {
        Some([b'\r', b'\n', ..]) => b"\r\n",
        Some([b'\r', ..]) => b"\r",
        _ => b"\n",
    }
}

fn line_starts(text: &[u8], span: &Range<usize>) -> impl Iterator<Item = usize> {
    let starts =
        memchr::memchr2_iter(b'\n', b'\r', &text[span.clone()]).map(|end| span.start + end + 1);
    starts.filter(|&start| start < span.end && text[start - 1..=start] != *b"\r\n")
}
