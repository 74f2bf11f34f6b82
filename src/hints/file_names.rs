//! The globs of the `by-name` hint.

/// Whether the end of a path fits a glob, part for part and in any letter case: `.vscode/*.json`
/// fits `app/.vscode/Tasks.json`. Only `*` is special, and it stays within one part.
pub(crate) fn fits_glob(path: &str, glob: &str) -> bool {
    let (path, glob) = (path.to_ascii_lowercase(), glob.to_ascii_lowercase());
    let mut parts = path.rsplit(std::path::is_separator);
    (glob.rsplit('/')).all(|glob| parts.next().is_some_and(|part| fits_part(part, glob)))
}

fn fits_part(name: &str, glob: &str) -> bool {
    let mut pieces = glob.split('*');
    let rest = pieces.next().and_then(|first| name.strip_prefix(first));
    let Some(last) = pieces.next_back() else {
        return rest == Some("");
    };
    let middle = rest.and_then(|rest| rest.strip_suffix(last));
    middle.is_some_and(|middle| {
        (pieces.try_fold(middle, |rest, piece| Some(rest.split_once(piece)?.1))).is_some()
    })
}

#[cfg(test)]
mod tests {
    use super::fits_glob;

    #[test]
    fn a_glob_fits_the_last_parts_of_a_path() {
        for (path, glob, fits) in [
            ("data/A.TSV", "*.tsv", true),
            ("a.tsv.txt", "*.tsv", false),
            ("a.tsv/b", "*.tsv", false),
            ("tsconfig.json", "tsconfig*.json", true),
            ("my-tsconfig.json", "tsconfig*.json", false),
            ("aba", "ab*ba", false),
            ("a.x.b.y", "a*.b*y", true),
            ("a.x.y", "a*.b*y", false),
            ("Makefile.am", "makefile", false),
            ("app/.vscode/tasks.json", ".vscode/*.json", true),
            (".vscode/more/tasks.json", ".vscode/*.json", false),
            ("tasks.json", ".vscode/*.json", false),
        ] {
            assert_eq!(fits_glob(path, glob), fits, "{path} {glob}");
        }
    }
}
