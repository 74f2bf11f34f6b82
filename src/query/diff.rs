//! A unified diff of bytes, as `patch -p1` and `git apply` take it.
//!
//! `similar`'s own printer ends lines at a lone CR too, and these tools do not.

use std::ops::Range;

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices, group_diff_ops};

const CONTEXT_LINES: usize = 3;

/// `path` is relative, with `/` between its parts. The diff is empty if nothing differs.
pub(crate) fn unified_diff(path: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    if old == new {
        return Vec::new();
    }
    let (old, new) = (lines(old), lines(new));
    let mut diff = [header("---", "a/", path), header("+++", "b/", path)].concat();
    for hunk in group_diff_ops(
        capture_diff_slices(Algorithm::Myers, &old, &new),
        CONTEXT_LINES,
    ) {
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
