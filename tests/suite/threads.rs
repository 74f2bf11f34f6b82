//! One large file on several threads gives just what it does on one.

use crate::support::Sandbox;

#[track_caller]
fn compare(sandbox: &Sandbox, options: &[&str], source: &str) -> i32 {
    sandbox.write("in", source);
    let [one, rest @ ..] = ["-j1", "-j2", "-j3"]
        .map(|jobs| sandbox.with_grammar(&[&["in", jobs], options].concat(), ""));
    for other in rest {
        assert_eq!((other.status, &other.stderr), (one.status, &one.stderr));
        assert!(other.stdout == one.stdout);
    }
    one.status
}

#[test]
fn c_with_macros_and_errors() {
    let part = "#define M(a) (a < 1)\nint f(T *p) { /* é */ return p->n && g(\"\u{c}\"); }\r\n";
    let (c, source) = (
        Sandbox::bundled("ansic"),
        format!("\u{FEFF}{}", part.repeat(5000)),
    );
    assert_eq!(compare(&c, &[], &source), 0);
    assert_eq!(compare(&c, &["--shape", "compact"], &source), 0);
    let broken = format!("{source}int 1;\n{part}int (");
    assert_eq!(compare(&c, &["--recover"], &broken), 1);
    assert_eq!(compare(&c, &[], &format!("int 1;\n{source}")), 1);
}

#[test]
fn empty_rules_and_messages_of_the_scanner() {
    let grammar =
        "%token A B\n%%\nall: %empty | all item; item: maybe A maybe ';'; maybe: %empty | B;";
    let scanner = "%%\na return A;\nb return B;\n; return ';';\n[ \\n] ;\n. yyerror(\"stray\");\n";
    let (sandbox, source) = (
        Sandbox::pair(grammar, scanner),
        " a ;b a b;\n".repeat(30_000),
    );
    assert_eq!(compare(&sandbox, &[], &source), 0);
    assert_eq!(
        compare(&sandbox, &["--recover"], &format!("{source}? a; ?")),
        1
    );
}
