//! Grammars and sources that would take a parse for ever, and those that are only deep.

use crate::support::{Sandbox, WORDS};

fn glr(rules: &str) -> Sandbox {
    Sandbox::pair(&format!("%glr-parser\n%token ID NUM\n%%\n{rules}"), WORDS)
}

/// Rules by which `e0` is a tree with two to the power of `levels` leaves.
fn doubling(levels: usize, leaf: &str) -> String {
    let rules = (0..levels).map(|level| format!("e{level}: e{0} e{0} ;", level + 1));
    format!("{} e{levels}: {leaf} ;", rules.collect::<String>())
}

#[track_caller]
fn assert_trouble(sandbox: &Sandbox, args: &[&str], source: &str, message: &str) {
    let run = sandbox.with_grammar(args, source);
    assert!(run.stderr.contains(message), "{}", run.stderr);
    assert_eq!((run.status, run.text()), (2, ""));
}

#[test]
fn a_cyclic_grammar_is_trouble() {
    let cycle = Sandbox::rules("%start s ; a: b | ID ; b: a ; s: '(' s | a ;");
    let deep = "(".repeat(500_000) + "x";
    for args in [&[][..], &["--recover"]] {
        assert_trouble(&cycle, args, "x", "no progress");
        assert_trouble(&cycle, args, &deep, "no progress");
    }
    let hidden_recursion = glr("s: none s ID | NUM ; none: %empty ;");
    assert_trouble(&hidden_recursion, &[], "1 x", "too many parses");
}

#[test]
fn a_tree_cannot_outgrow_its_text() {
    let empty = Sandbox::rules(&format!("s: s '+' e0 | ; {}", doubling(14, "")));
    assert_trouble(&empty, &[], &"+".repeat(1000), "huge tree");
    let missing = Sandbox::rules(&format!("s: '(' s e0 | ; {}", doubling(14, "ID")));
    assert_trouble(&missing, &["--recover"], &"(".repeat(1000), "huge tree");
}

#[test]
fn searches_that_add_up_are_trouble() {
    let sandbox = Sandbox::rules("d: d ID | ID ;")
        .hints("[names]\ntoken = 'ID'\n[[names.declare]]\nat = 'd'\nwhen = 'd/NUM'\nas = 'ID'");
    assert_trouble(&sandbox, &[], &"a ".repeat(40_000), "too many ways");
}

#[test]
fn only_the_first_ambiguities_are_shown() {
    let sandbox = glr("s: s e ';' | ; e: NUM | e '-' e ;");
    let run = sandbox.convert(&[], "1-2-3;".repeat(150), 0);
    assert_eq!(run.stderr.matches("ambiguous e").count(), 100);
    assert!(run.stderr.contains("further ambiguities are not shown"));
}

#[test]
fn only_the_first_errors_are_shown_but_all_are_repaired() {
    let sandbox = Sandbox::rules("s: s t | ; t: ID '=' NUM ';' ;");
    let run = sandbox.convert(&["--recover"], "a=1; b 2;\n".repeat(10_050), 1);
    assert_eq!((run.errors(), run.count("t")), (10_001, 20_100));
    assert!(run.stderr.contains("the rest are not shown"));
}

#[test]
fn recovery_that_takes_too_long_keeps_the_rest_as_text() {
    let tokens: Vec<_> = (0..20_000).map(|number| format!("T{number}")).collect();
    let grammar = format!("%token ID NUM {}\n%%\ns: s ID | ;", tokens.join(" "));
    let source = "a a a a ?".repeat(5000);
    let run = Sandbox::pair(&grammar, WORDS).convert(&["--recover"], source, 1);
    assert!(run.stderr.contains("the rest is not parsed"));
    assert!(run.errors() < 5000);
}

#[test]
fn every_lost_closer_is_assumed() {
    let source = format!("int a = {}1", "(".repeat(20_000));
    let run = Sandbox::bundled("ansic").convert(&["--recover", "--shape", "compact"], source, 1);
    assert_eq!((run.errors(), run.count("CHAR41")), (1, 20_000));
}

#[test]
fn nested_declarations_take_linear_work() {
    let source = "int f(".repeat(60_000) + &", int a)".repeat(60_000) + ";";
    let source = source.replace("(,", "(");
    let run = Sandbox::bundled("ansic").with_grammar(&["--shape", "compact"], source);
    assert_eq!((run.status, run.count("IDENTIFIER")), (0, 120_000));
}

#[test]
fn a_long_chain_of_rules_is_finished_and_searched() {
    let rules = (0..30_000).map(|level| format!("c{level}: c{} ;", level + 1));
    let rules = format!("s: '(' c0 ')' ; {} c30000: ID ;", rules.collect::<String>());
    let run = Sandbox::rules(&rules).with_grammar(&["query", "--count", "//yaxx:*", "-"], "(a");
    assert!(run.text().contains("30005"), "{}{}", run.text(), run.stderr);
}

#[test]
fn a_scanners_error_is_not_the_undefined_token() {
    let scanner = "%%\na return YYUNDEF;\nb return YYerror;\n";
    let sandbox = Sandbox::pair("%%\ns: YYUNDEF ;", scanner);
    assert_eq!(sandbox.tree("a"), "s(YYUNDEF:a)");
    assert!(sandbox.refuses("b").contains("error"));
}
