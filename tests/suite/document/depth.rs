//! The warning for a document that is too deep for other tools.

use crate::support::Sandbox;

/// Each pair of brackets is three levels, or one in `compact`.
const NESTING: &str = "s: %empty | s a ; a: b ; b: c ; c: ID | '(' a ')' ;";

fn nested(brackets: usize) -> String {
    format!("{}x{} ", "(".repeat(brackets), ")".repeat(brackets))
}

/// What follows the semicolon of the one warning, if there is one.
fn advice(sandbox: &Sandbox, shape: &str, source: &str) -> Option<String> {
    let run = sandbox.convert(&["--shape", shape], source, 0);
    assert!(run.stderr.lines().count() <= 1, "{}", run.stderr);
    let line = run.stderr.lines().next()?;
    Some(line.split_once("; ").unwrap().1.to_owned())
}

#[test]
fn the_warning_names_a_shape_in_which_this_document_fits() {
    let sandbox = Sandbox::rules(NESTING);
    let list = "x ".repeat(300);
    let none = "it fits in no shape, so lift the tool's limit";
    for (shape, brackets, expected) in [
        ("full", 0, Some("with --shape flat it fits both")),
        ("full", 31, Some("with --shape flat it fits both")),
        ("full", 32, Some("with --shape compact it fits both")),
        ("flat", 83, None),
        ("flat", 84, Some("with --shape compact it fits both")),
        ("full", 97, Some("with --shape compact it fits both")),
        ("full", 98, Some("with --shape compact it fits libxml2")),
        ("full", 253, Some("with --shape compact it fits libxml2")),
        ("compact", 253, None),
        ("full", 254, Some(none)),
        ("flat", 254, Some(none)),
        ("compact", 254, Some(none)),
    ] {
        let given = advice(&sandbox, shape, &(nested(brackets) + &list));
        assert_eq!(given.as_deref(), expected, "{shape}, {brackets}");
    }
}

#[test]
fn every_part_of_a_streamed_document_counts() {
    let sandbox = Sandbox::rules(NESTING);
    let list = "x ".repeat(200_000);
    for (brackets, expected) in [(90, "--shape compact"), (300, "no shape")] {
        let source = [&*list, &nested(brackets), &list, &nested(85)].concat();
        let given = advice(&sandbox, "flat", &source).unwrap();
        assert!(given.contains(expected), "{given}");
    }
}

#[test]
fn the_estimate_for_a_large_tree_never_names_a_shape_that_is_too_deep() {
    let (sandbox, list) = (Sandbox::rules(NESTING), "x ".repeat(110_000));
    for (brackets, expected) in [
        (0, "flat it fits both"),
        (32, "flat it fits libxml2"),
        (84, "compact it fits both"),
    ] {
        for source in [list.clone() + &nested(brackets), nested(brackets) + &list] {
            let given = advice(&sandbox, "full", &source).unwrap();
            assert!(given.ends_with(expected), "{brackets}: {given}");
        }
    }
}

#[test]
fn a_very_deep_tree_needs_no_recursion() {
    let given = advice(&Sandbox::rules(NESTING), "full", &nested(200_000));
    assert!(given.unwrap().contains("no shape"));
}

#[test]
fn the_readmes_first_command_is_quiet() {
    let source = include_str!("../../../samples/main.c");
    assert_eq!(advice(&Sandbox::bundled("ansic"), "full", source), None);
}
