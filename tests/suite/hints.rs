//! Each hint, with the example that it is for.

use crate::support::{Sandbox, WORDS};

fn with_tokens(tokens: &str, rules: &str, hints: &str) -> Sandbox {
    Sandbox::pair(&format!("%token ID NUM\n{tokens}\n%%\n{rules}"), WORDS).hints(hints)
}

#[test]
fn keywords_follow_from_token_names() {
    let hints = r#"[[keywords]]
        token = "ID"
        names = ["K_*", "*_P"]
        ignore-case = true
        spellings = { fin = "STOP" }"#;
    let sandbox = with_tokens("%token K_if NULL_P STOP", "s: K_if NULL_P ID STOP ;", hints);
    assert_eq!(
        sandbox.tree("IF null stop Fin"),
        "s(K_if:IF NULL_P:null ID:stop STOP:Fin)"
    );
}

#[test]
fn tokens_can_be_ignored_and_injected() {
    let sandbox = with_tokens(
        "%token START",
        "s: START ID ID ;",
        "ignore = ['NUM']\nfirst-token = 'START'",
    );
    assert_eq!(sandbox.tree("a 1 b"), "s(START() ID:a [skip:1] ID:b)");
}

#[test]
fn retag_looks_both_ways_across_batches() {
    let hints = r#"[[retag]]
        token = "ID"
        after = ["$start", "';'"]
        before = ["':'|'|'", "NUM NUM"]
        as = "LABEL""#;
    let sandbox = with_tokens(
        "%token LABEL",
        "s: t | s t ; t: LABEL | ID | NUM | ':' | ';' | '|' ;",
        hints,
    );
    assert_eq!(
        sandbox
            .convert(&[], "a: b: ; c| ; d 1 2 ; e 1 ;".repeat(300) + "f 1", 0)
            .count("LABEL"),
        900
    );
}

#[test]
fn a_parser_action_steers_the_scanner_before_it_reads_on() {
    let grammar = "%token RAW\n%%\ns: t | s t ; t: '!' { $$ = 1; raw_mode(); } RAW | 'a' ;";
    let scanner = "%x REST\n%%\n<REST>[^;]*; { BEGIN INITIAL; return RAW; }\n. return yytext[0];\n";
    let sandbox = Sandbox::pair(grammar, scanner)
        .hints("parser-actions = ['raw_mode']\ncode = 'void raw_mode(void) { BEGIN REST; }'");
    assert_eq!(
        sandbox.shaped("flat", "a!aa!;a"),
        "s(t(a) t(! RAW:aa!;) t(a))"
    );
}

#[test]
fn names_follow_their_scopes() {
    let rules =
        "s: %empty | s t ; t: block | kind list ';' | TYPE '*' | ID '+' ; block: '{' s '}' ;
                 kind: '@' | '$' ; list: name | list ',' name ; name: ID | TYPE ;";
    let hints = r#"[names]
        token = "ID"
        scopes = ["block"]
        [[names.declare]]
        at = "name"
        when = "kind/'@'"
        as = "TYPE"
        [[names.declare]]
        at = "name"
        as = "ID""#;
    let sandbox = with_tokens("%token TYPE", rules, hints);
    let run = sandbox.convert(&[], "a+ @ a, b; a* b* { $ a; a+ @ c; c* } a* c+", 0);
    assert_eq!(run.count("TYPE"), 5);
    sandbox.refuses("{ @ c; } c*");
}

const MAY_BE_TYPE: &str = "[[may-be]]\ntokens = ['ID']\nas = ['TYPE']\n";

#[test]
fn may_be_goes_back_for_another_reading_only_at_an_error() {
    let rules = "s: %empty | s t ; t: ID numbers ';' | TYPE numbers ';' '!' ; numbers: %empty | numbers NUM ;";
    let sandbox = with_tokens("%token TYPE", rules, MAY_BE_TYPE);
    let run = sandbox.convert(
        &["--shape", "flat"],
        format!("a; b {};! b;", "1 ".repeat(200)),
        0,
    );
    assert_eq!(
        (run.count("ID"), run.count("TYPE"), run.count("t")),
        (2, 1, 3)
    );
    assert!(sandbox.refuses("a; b 1 ?").contains("expected ';' or NUM"));
}

#[test]
fn a_remembered_reading_is_tried_first_and_can_be_left() {
    let rules = "s: %empty | s t ; t: ID ';' | TYPE ';' | TYPE '!' | ID '?' ;";
    let sandbox = with_tokens(
        "%token TYPE",
        rules,
        &format!("{MAY_BE_TYPE}remember = true"),
    );
    assert_eq!(
        sandbox.shaped("flat", "a; a! a; b; a?"),
        "s(t(ID:a ;) t(TYPE:a !) t(TYPE:a ;) t(ID:b ;) t(ID:a ?))"
    );
}

#[test]
fn the_cheapest_readings_win() {
    let hints = "[[may-be]]\ntokens = ['ID']\nas = ['A']\ncost = 3\n[[may-be]]\ntokens = ['ID']\nas = ['B']";
    let sandbox = with_tokens("%token A B", "s: A ID | B B ;", hints);
    assert_eq!(sandbox.tree("x y"), "s(B:x B:y)");
}

#[test]
fn conditions_look_at_spelling_and_past_brackets() {
    let hints = r#"patterns = { loud = '[A-Z]+' }
        [[retag]]
        token = "ID"
        matches = '{loud}|x'
        after = ["$start", "NUM NUM"]
        before = ["'(' ... ')' NUM"]
        as = "MACRO""#;
    let rules = "s: %empty | s ID | s MACRO | s NUM | s '(' | s ')' ;";
    let sandbox = with_tokens("%token MACRO", rules, hints);
    let macros = |source| sandbox.convert(&[], source, 0).count("MACRO");
    assert_eq!(macros("A ((b) c) 1 2 x () 3"), 2);
    assert_eq!(macros("Ab () 1"), 0);
    assert_eq!(macros("1 A () 1"), 0);
    assert_eq!(macros("A (() 1"), 0);
}

#[test]
fn faulty_conditions_are_explained() {
    for (condition, message) in [
        ("matches = '('", "unclosed group"),
        ("matches = '{own}'", "does one name itself?"),
        ("before = ['ID ...']", "between two brackets"),
    ] {
        let hints = format!(
            "patterns = {{ own = 'a{{own}}' }}\n[[retag]]\ntoken = 'ID'\nas = 'NUM'\n{condition}"
        );
        let run = with_tokens("", "s: ID ;", &hints).with_grammar(&[], "a");
        assert_eq!(run.status, 2);
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn a_faulty_likely_cause_is_refused_before_any_error() {
    for (keys, message) in [
        ("line = '('", "unclosed group"),
        ("", "needs `line`, `file` or `message`"),
    ] {
        let hints = format!("[[likely-cause]]\nnote = 'n'\n{keys}");
        let run = with_tokens("", "s: ID ;", &hints).with_grammar(&[], "a");
        assert_eq!(run.status, 2);
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn faulty_hints_about_sources_are_explained() {
    let entry = "[[by-name]]\nfiles = ['*']\n";
    for (hints, message) in [
        (format!("{entry}set.loud = 1"), "no variable `loud`"),
        (format!("{entry}set.loud = [1]"), "a string, a whole number"),
        (format!("{entry}set = {{}}\n").repeat(9), "more than 8"),
        ("declared-encoding = 'a'".to_owned(), "needs one group"),
    ] {
        let run = with_tokens("", "s: ID ;", &hints).with_grammar(&[], "a");
        assert_eq!(run.status, 2);
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}
