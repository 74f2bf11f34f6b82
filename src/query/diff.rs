//! A unified diff of bytes, as `patch -p1` and `git apply` take it.
//!
//! `similar`'s own printer ends lines at a lone CR too, and these tools do not.

use std::ops::Range;

use similar::{Algorithm, DiffOp, DiffTag, capture_diff, group_diff_ops};

use super::rewrite::Rewritten;

const CONTEXT_LINES: usize = 3;
/// Pairs of lines that may be compared in one file. Past them, a changed stretch is replaced whole.
const MAX_COMPARISONS: usize = 100_000_000;

/// `path` is relative, with `/` between its parts. The diff is empty if nothing differs.
pub(crate) fn unified_diff(path: &[u8], old: &[u8], rewritten: &Rewritten) -> Vec<u8> {
    if old == rewritten.source {
        return Vec::new();
    }
    let (old, new) = (lines(old), lines(&rewritten.source));
    let mut diff = [header("---", "a/", path), header("+++", "b/", path)].concat();
    for hunk in group_diff_ops(changes(&old, &new, &rewritten.fresh_lines), CONTEXT_LINES) {
        let (before, after) = (
            extent(&hunk, DiffOp::old_range),
            extent(&hunk, DiffOp::new_range),
        );
        diff.extend(format!("@@ -{before} +{after} @@\n").bytes());
        for (tag, before, after) in hunk.iter().map(DiffOp::as_tag_tuple) {
            if tag == DiffTag::Equal {
                add_lines(b' ', &old[before], &mut diff);
            } else {
                add_lines(b'-', &old[before], &mut diff);
                add_lines(b'+', &new[after], &mut diff);
            }
        }
    }
    diff
}

/// Myers's search is quadratic, so it gets only what differs between one cut and the next.
fn changes(old: &[&[u8]], new: &[&[u8]], cuts: &[[usize; 2]]) -> Vec<DiffOp> {
    let mut ops = Vec::new();
    let (mut from, mut comparisons) = ([0, 0], MAX_COMPARISONS);
    for &to in cuts.iter().chain([&[old.len(), new.len()]]) {
        let to = [to[0].min(old.len()), to[1].min(new.len())];
        let (before, after) = (&old[from[0]..to[0]], &new[from[1]..to[1]]);
        let head = shared(before.iter(), after.iter());
        let tail = shared(before[head..].iter().rev(), after[head..].iter().rev());
        let [removed, added] = [0, 1].map(|side| from[side] + head..to[side] - tail);
        let pairs = removed.len().saturating_mul(added.len());
        let middle = if (2..=comparisons).contains(&pairs) {
            comparisons -= pairs;
            capture_diff(Algorithm::Myers, old, removed, new, added)
        } else {
            vec![DiffOp::Replace {
                old_index: removed.start,
                old_len: removed.len(),
                new_index: added.start,
                new_len: added.len(),
            }]
        };
        let ends = [(from, head), (to.map(|end| end - tail), tail)];
        let [head, tail] = ends.map(|([old_index, new_index], len)| DiffOp::Equal {
            old_index,
            new_index,
            len,
        });
        for op in [head].into_iter().chain(middle).chain([tail]) {
            match (ops.last_mut(), op) {
                _ if op.old_range().is_empty() && op.new_range().is_empty() => {}
                (Some(DiffOp::Equal { len, .. }), DiffOp::Equal { len: more, .. }) => *len += more,
                _ => ops.push(op),
            }
        }
        from = to;
    }
    ops
}

/// How many lines the two start with alike.
fn shared<T: PartialEq>(one: impl Iterator<Item = T>, other: impl Iterator<Item = T>) -> usize {
    one.zip(other).take_while(|(a, b)| a == b).count()
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').collect()
}

/// A tab ends a name with spaces; one with stranger bytes is quoted as in C.
fn header(mark: &str, side: &str, path: &[u8]) -> Vec<u8> {
    let is_special = |&byte: &u8| byte.is_ascii_control() || byte == b'"' || byte == b'\\';
    let mut name = [side.as_bytes(), path].concat();
    if name.iter().any(is_special) {
        let escaped = name.iter().flat_map(|byte| match is_special(byte) {
            true => format!("\\{byte:03o}").into_bytes(),
            false => vec![*byte],
        });
        name = [b'"'].into_iter().chain(escaped).chain([b'"']).collect();
    } else if name.contains(&b' ') {
        name.push(b'\t');
    }
    [mark.as_bytes(), b" ", &name, b"\n"].concat()
}

/// The first line and the number of lines on one side. A side has none only if its file is empty.
fn extent(hunk: &[DiffOp], side: fn(&DiffOp) -> Range<usize>) -> String {
    let first = hunk.iter().map(side).find(|range| !range.is_empty());
    let length: usize = hunk.iter().map(|op| side(op).len()).sum();
    format!("{},{length}", first.map_or(0, |range| range.start + 1))
}

fn add_lines(mark: u8, lines: &[&[u8]], diff: &mut Vec<u8>) {
    for line in lines {
        diff.push(mark);
        diff.extend_from_slice(line);
        if !line.ends_with(b"\n") {
            diff.extend_from_slice(b"\n\\ No newline at end of file\n");
        }
    }
}
