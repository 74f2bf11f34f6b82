//! `--recover`.

use crate::support::Sandbox;

const STATEMENTS: &str =
    "s: %empty | s t ; e: NUM | e '+' NUM | '(' e ')' ; t: ID '=' e ';' | '{' s '}'";

/// The flat tree, and how many errors were reported.
#[track_caller]
fn recovered(rules: &str, source: &str) -> (String, usize) {
    let run = Sandbox::rules(rules).convert(&["--recover", "--shape", "flat"], source, 1);
    (run.outline(), run.errors())
}

#[test]
fn an_error_rule_swallows_what_it_pops_and_skips() {
    let (tree, errors) = recovered(
        &format!("{STATEMENTS} | error ';'"),
        "a = 1; b = + 2; ; c = 3;",
    );
    assert_eq!(
        tree,
        "s(t(ID:a = e(NUM:1) ;) t(error:b = + 2 ;) t(error() ;) t(ID:c = e(NUM:3) ;))"
    );
    assert_eq!(errors, 2);
}

#[test]
fn an_error_rule_that_never_resumes_gives_way_to_repair() {
    let (tree, errors) = recovered(&format!("{STATEMENTS} | error '!'"), "a = = 1; b = 2;");
    assert_eq!(
        (tree.as_str(), errors),
        ("s(t(ID:a = [error:=] e(NUM:1) ;) t(ID:b = e(NUM:2) ;))", 1)
    );
}

#[test]
fn a_catch_all_error_rule_does_not_cost_the_rest() {
    let source = format!("a = = 1; {}", "b = 2;".repeat(20));
    let (tree, _) = recovered(&format!("file: s | error ; {STATEMENTS}"), &source);
    assert_eq!(tree.matches("ID:b").count(), 20);
}

#[test]
fn repair_assumes_what_is_missing() {
    assert_eq!(
        recovered(STATEMENTS, "a = 1 b = 2;").0,
        "s(t(ID:a = e(NUM:1) ;?) t(ID:b = e(NUM:2) ;))"
    );
    assert_eq!(
        recovered(STATEMENTS, "{ a = (").0,
        "s(t({ s(t(ID:a = e((e(NUM:?) )?) ;?)) }?))"
    );
}

#[test]
fn errors_in_consecutive_statements_are_each_reported() {
    let (tree, errors) = recovered(STATEMENTS, "a = ;\nb = ;\nc = 1 ) ) );\nd = 4;");
    assert_eq!(errors, 3);
    assert!(
        tree.ends_with("t(ID:c = e(NUM:1) [error:) ) )] ;) t(ID:d = e(NUM:4) ;))"),
        "{tree}"
    );
}

#[test]
fn input_that_fits_nowhere_is_still_kept() {
    assert_eq!(
        recovered("s: ID '=' NUM ;", "? ? ?").0,
        "s(ID:? =? NUM:? [error:? ? ?])"
    );
    assert_eq!(recovered("s: ID ;", ""), ("s(ID:?)".to_owned(), 1));
}
