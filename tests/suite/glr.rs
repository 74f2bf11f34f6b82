//! `%glr-parser` and `%dprec`.

use crate::support::{Sandbox, WORDS};

fn glr(rules: &str) -> Sandbox {
    Sandbox::pair(&format!("%glr-parser\n%token ID NUM\n%%\n{rules}"), WORDS)
}

#[test]
fn a_conflict_is_settled_by_what_comes_later() {
    let sandbox =
        glr("s: a numbers '!' | b numbers '?' ; a: ID ; b: ID ; numbers: NUM | numbers NUM ;");
    assert_eq!(
        sandbox.shaped("flat", "x 1 2 3 !"),
        "s(a(ID:x) numbers(NUM:1 NUM:2 NUM:3) !)"
    );
    assert_eq!(
        sandbox.shaped("flat", "x 1 2 3 ?"),
        "s(b(ID:x) numbers(NUM:1 NUM:2 NUM:3) ?)"
    );
    assert!(sandbox.refuses("x 1 2 ;").contains(":1:7"));
}

#[test]
fn the_higher_dprec_wins_in_silence() {
    for (first, second, winner) in [(1, 2, "declaration"), (2, 1, "call")] {
        let sandbox = glr(&format!(
            "s: t ; t: call ';' %dprec {first} | declaration ';' %dprec {second} ;
             call: callee '(' ID ')' ; declaration: type '(' ID ')' ; callee: ID ; type: ID ;"
        ));
        let run = sandbox.convert(&[], "f(x);", 0);
        assert!(
            run.outline().starts_with(&format!("s(t({winner}(")),
            "{}",
            run.outline()
        );
        assert!(!run.stderr.contains("ambiguous"));
    }
}

#[test]
fn an_ambiguity_takes_yaccs_choice_and_warns_with_its_span() {
    let run = glr("s: ID e ; e: NUM | e '-' e ;").convert(&[], "x 1-2-3", 0);
    assert_eq!(
        run.outline(),
        "s(ID:x e(e(NUM:1) - e(e(NUM:2) - e(NUM:3))))"
    );
    assert!(
        run.stderr.contains("ambiguous e")
            && run.stderr.contains(":1:3")
            && run.stderr.contains(" ^^^^^\n"),
        "{}",
        run.stderr
    );
}

#[test]
fn an_ambiguity_in_a_parse_that_dies_is_not_reported() {
    let sandbox =
        glr("s: a e '!' | b NUM '-' NUM '-' NUM '?' ; a: ID ; b: ID ; e: NUM | e '-' e ;");
    assert!(
        !sandbox
            .convert(&[], "x 1-2-3 ?", 0)
            .stderr
            .contains("ambiguous")
    );
}
