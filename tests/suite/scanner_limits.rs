//! Scanners that would take for ever, or all memory, to load or to run.

use crate::actions::{scanner, tokens, trouble};
use crate::support::Sandbox;

const TOO_MANY_STEPS: &str = "too many steps";

fn numbered(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

#[track_caller]
fn assert_refused(declarations: &str, rules: &str, source: &str, words: &str) {
    let message = trouble(&scanner(declarations, rules), source);
    assert!(message.contains(words), "{rules:.80}: {message}");
}

#[test]
fn runaway_actions_are_stopped() {
    let declarations = "int down(int n) { return down(n + 1) + 1; } int big[1];";
    for (action, words) in [
        ("for (;;) ;", TOO_MANY_STEPS),
        ("return down(0);", "deep"),
        ("big[yyleng << 27] = 1000; return big[0];", "memory"),
        ("memset(big, 1, 1 << 30); return big[0];", "memory"),
        ("yyless(0);", "stuck"),
    ] {
        assert_refused(declarations, &format!("a {{ {action} }}"), "a", words);
    }
}

#[test]
fn work_that_is_bearable_once_is_refused_on_every_token() {
    let declarations = "char *p, buffer[9]; int width = 999998;";
    for action in [
        "p = malloc(1); p[8000000 * yyleng] = 1; if (p[1]) return B;",
        "if (snprintf(buffer, 2, \"%*d\", width ^= 1, 1) == 1) return B;",
    ] {
        let rule = format!("a {{ {action} return A; }}");
        assert_eq!(tokens(&scanner(declarations, &rule), "aa"), "A A");
        assert_refused(declarations, &rule, &"a".repeat(100_000), TOO_MANY_STEPS);
    }
}

#[test]
fn reading_the_same_text_again_and_again_is_refused() {
    let source = "a".repeat(300_000);
    for rules in [
        "a.* { yyless(1); return A; }",
        "a/.* return A;",
        "a+ { if (yyleng > 1) REJECT; return A; }",
        "a { yymore(); if (!strlen(yytext)) return A; }",
    ] {
        assert_refused("", rules, &source, TOO_MANY_STEPS);
    }
}

#[test]
fn tokens_cannot_be_made_of_nothing_without_end() {
    let rules = "a for (int i = 0; i < 60000; i++) unput('b');\nb return B;";
    assert_refused("", rules, &"a".repeat(100_000), TOO_MANY_STEPS);
}

#[test]
fn moving_on_pays_for_more_steps_than_are_in_reserve() {
    let rule = "a { if (snprintf(0, 0, \"%1500d\", 1) == 1) return B; }\nb return A;";
    assert_eq!(
        tokens(&scanner("", rule), &("a".repeat(100_000) + "b")),
        "A"
    );
}

#[test]
fn only_so_many_errors_and_warnings_are_kept() {
    let sandbox = scanner("", "a yyerror(\"no\");\n[0-9]+ yywarn(\"%s\", yytext);");
    let errors = sandbox.refuses("a\n".repeat(3000));
    assert!(errors.matches("error: no").count() <= 1000);
    let warnings = sandbox.convert(&[], numbered(3000, |n| format!("{n}\n")), 0);
    assert!(warnings.stderr.matches("warning: ").count() <= 1000);
}

#[test]
fn huge_scanners_are_refused() {
    let conditions = numbered(4000, |n| format!(" c{n}"));
    for (text, words) in [
        (
            format!("%%\n%%\n{}", ";".repeat(5 << 20)),
            "more than 4 MiB",
        ),
        (format!("%%\n{} ;", ".".repeat(1_100_000)), "parts"),
        (
            format!("%%\n{}{} ;", "(".repeat(140), ".".repeat(200_000)),
            "parts",
        ),
        (
            format!("%s{conditions}\n%%\n{}", "a ;\n".repeat(2000)),
            "between them",
        ),
    ] {
        let message = trouble(&Sandbox::pair("%%\ns: ;", &text), "");
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn code_that_could_be_quadratic_to_read_is_read_or_refused() {
    let members = numbered(10_000, |n| format!("int m{n};"));
    let sums = format!("{}x,", "x+".repeat(400)).repeat(50);
    for declarations in [
        format!("{} t[1];", "int ".repeat(10_000)),
        format!(
            "struct s {{ {members} }} t[] = {{ {} }};",
            "{1},".repeat(10_000)
        ),
        format!("int t[][1] = {{ {} }};", "{[4095] = 1},".repeat(10_000)),
        format!("int x, t[] = {{ {sums} }};"),
    ] {
        let sandbox = scanner(&declarations, "a return ((char *) t)[yyleng] ? B : A;");
        let run = sandbox.with_grammar(&[], "a");
        let is_refused = run.status == 2
            && ["too tangled", "MiB of memory"]
                .iter()
                .any(|it| run.stderr.contains(it));
        assert!(
            is_refused || run.status == 0 && run.count("A") == 1,
            "{}",
            run.stderr
        );
    }
}

#[test]
fn macros_are_charged_for_long_names_and_pastes() {
    for body in ["x".repeat(100_000), "## ".repeat(10_000)] {
        let rule = format!("a {{ {} }}", "M;".repeat(10_000));
        assert_refused(&format!("#define M {body}"), &rule, "a", "macros expand");
    }
}

#[test]
fn initializers_and_enums_do_not_hide_the_depth_of_an_expression() {
    let sum = " + x".repeat(400);
    let lists = format!(
        "{}x{}",
        "(int[]){".repeat(40),
        format!("{sum}, 0}}").repeat(40)
    );
    let enums = format!("x{}", format!("{sum} + sizeof (enum {{ E }})").repeat(100));
    for value in [lists, enums] {
        let rule = format!("a {{ x = {value}; return A; }}");
        assert_eq!(tokens(&scanner("int x;", &rule), "a"), "A");
    }
}
