//! Patterns, start conditions, and what actions do to the position.

use yaxx_text::source::Kind;

use super::{Fixture, GRAMMAR, check};
use crate::ScannerOptions;

/// The texts that a pattern matches whole, of those given.
#[track_caller]
fn check_pattern(prelude: &str, pattern: &str, matched: &[&str], unmatched: &[&str]) {
    let fixture = Fixture::new(&format!("{prelude}\n%%\n{pattern} return A;\n"));
    for text in matched {
        assert_eq!(fixture.show(text), format!("A({text})"));
    }
    for text in unmatched {
        assert_ne!(fixture.show(text), format!("A({text})"));
    }
}

#[test]
fn the_longest_match_wins_then_the_first_rule() {
    let spec = "%%\nif return A;\n[a-z]+ return ID;\n[ \\n] ;\n. return yytext[0];\n";
    let expected = "A(if) _(  ) ID(iffy) '+'(+) ID(i) ?(#) ';'(;) _(\n)";
    check(spec, "if  iffy+i#;\n", expected);
}

#[test]
fn a_failed_longer_match_backs_up() {
    check(
        "%%\nabcd return A;\nab return B;\nc return C;\n",
        "abcabcd",
        "B(ab) C(c) A(abcd)",
    );
}

#[test]
fn classes() {
    check_pattern("", "[]a-c-]+", &["]b-"], &["d"]);
    check_pattern("", "[^]a]", &["\n", "b"], &["]", "a"]);
    check_pattern("", "[[:digit:][:^alnum:]]+", &["1+"], &["a"]);
    check_pattern("", "[a-z]{-}[aeiou]{+}[0]+", &["b0"], &["e"]);
    check_pattern("", r"[\x41-\103 \]]+", &["AC ]"], &["D"]);
    check_pattern("", "[[:a]+", &["[:a"], &["]"]);
}

#[test]
fn strings_escapes_and_repetitions() {
    check_pattern("", r#""a|\"b "+"#, &["a|\"b a|\"b "], &["a"]);
    check_pattern("", r"\0\t\q\x7e", &["\0\tq~"], &[]);
    check_pattern("", "a$b^<", &["a$b^<"], &[]);
    check_pattern(
        "",
        "ab{2,3}c{2,}",
        &["abbcc", "abbbccc"],
        &["abcc", "abbbbcc"],
    );
    check_pattern("%option posix", "ab{2}", &["abab"], &["abb"]);
}

#[test]
fn flags_and_case() {
    check_pattern("", "(?i:a(?-i:b))(?# note)c", &["Abc"], &["ABc", "abC"]);
    check_pattern("", "(?s:.).", &["\na"], &["a\n"]);
    check_pattern("", "(?x: a /* note */\n b + \" \" )", &["abb "], &["a b "]);
    check_pattern(
        "%option caseless",
        "a[b-c][^d][[:upper:]]",
        &["ACee"],
        &["abDE"],
    );
}

#[test]
fn definitions_are_grouped_unless_lex_is_imitated() {
    check_pattern("D a|b\nE-1 {D}c", "{E-1}+", &["acbc"], &["a"]);
    check_pattern("%option lex-compat\nD ab", "{D}+", &["abb"], &["abab"]);
    check_pattern("D ab", "(?i:{D})\"{D}\"", &["AB{D}"], &[]);
    check("D ^a\n%%\n{D} return A;\n", "aa", "A(a) skip(a)");
}

#[test]
fn anchors_and_trailing_context() {
    check(
        "%%\n^a return A;\na$ return B;\na return C;\n",
        "aaa\naa",
        "A(a) C(a) B(a) _(\n) A(a) C(a)",
    );
    let rest = "[a-z] return C;\n";
    check(
        &format!("%%\na/b+ return A;\n{rest}"),
        "abb",
        "A(a) C(b) C(b)",
    );
    check(
        &format!("%%\na+/bc return A;\n{rest}"),
        "aabc",
        "A(aa) C(b) C(c)",
    );
    check(
        &format!("%%\na+/b+c return A;\n{rest}"),
        "aabc",
        "A(aa) C(b) C(c)",
    );
}

#[test]
fn inclusive_and_exclusive_conditions() {
    let spec = "%s S\n%x X\n%%\ns {BEGIN S; return A;}\n<*>x {BEGIN X; return A;}\n\
        <X>\n{\n  <S>{\n    b return B;\n  }\n}\n[a-z] return C;\n";
    check(spec, "bsbcxbc", "C(b) A(s) B(b) C(c) A(x) B(b) skip(c)");
}

#[test]
fn the_condition_stack() {
    let spec = "%option stack\n%x X\n%%\n<*>\"(\" {yy_push_state(X); return A;}\n\
        <*>\")\" {yy_pop_state(); return B;}\n<X>c return C;\n";
    check(spec, "(()c)c", "A(() A(() B()) C(c) B()) skip(c)");
    let scanned = Fixture::new(spec).scan(b")");
    assert!(scanned.diagnostics[0].is_error());
}

#[test]
fn unmatched_text_is_skipped_unless_there_is_no_default() {
    check("%%\na return A;\n", "xé a", "skip(xé) _( ) A(a)");
    check("%option nodefault\n%%\na return A;\n", "éa", "?(é) A(a)");
}

#[test]
fn a_character_is_never_split() {
    check(
        "%%\n. return yytext[0];\n",
        "+€+++++",
        &format!("'+'(+) ?(€){}", " '+'(+)".repeat(5)),
    );
    check("%%\n. return A;\n", "éxxxx", "A(é) A() A(x) A(x) A(x) A(x)");
    let latin1 = Fixture::new("%%\n. return A;\n").scan(b"a\xb5\xb5bcdef");
    assert_eq!(latin1.lexemes.ends, [1, 2, 3, 4, 5, 6, 7, 8, 8]);
}

#[test]
fn less_more_and_input() {
    check(
        "%%\nab+ {yyless(1); return A;}\nb+ return B;\n",
        "abb",
        "A(a) B(bb)",
    );
    check("%%\na yymore();\nb return B;\n", "aaba", "B(aab) skip(a)");
    check(
        "%%\n# {input(); input(); return A;}\nb return B;\n",
        "#bbb#",
        "A(#bb) B(b) A(#)",
    );
}

#[test]
fn unput_steps_back_or_inserts() {
    check(
        "%%\nab {unput('b'); return A;}\nb return B;\n",
        "ab",
        "A(a) B(b)",
    );
    let spec = "%%\nx {unput('b'); unput('a'); return C;}\na return A;\nbc? return B;\n";
    check(spec, "xxc", "C(x) A() B() C(x) A() B(c)");
}

#[test]
fn reject_tries_other_rules_then_shorter_matches() {
    let spec = "%%\nabc REJECT;\n[a-c]+ {if (yyleng > 2) REJECT; return A;}\n";
    check(spec, "abc", "A(ab) A(c)");
}

#[test]
fn end_rules_that_never_stop_are_taken_once() {
    check("%%\n<<EOF>> return A;\n", "", "A()");
    check("%%\n<<EOF>> ;\n", "x", "skip(x)");
    check(
        "%{\nint n;\n%}\n%%\n<<EOF>> {if (++n) return A;}\n",
        "",
        "A()",
    );
    let spec = "%x X\n%%\n<INITIAL><<EOF>> {BEGIN X; return A;}\n<<EOF>> {BEGIN 0; return B;}\n";
    check(spec, "", "A() B()");
}

#[test]
fn end_rules_that_stop_run_their_course() {
    let spec = "%{\nint n;\n%}\n%%\na n++;\n<<EOF>> {if (n-- > 0) return B; yyterminate();}\n";
    check(spec, "aaa", "skip(aaa) B() B() B()");
    let spec =
        "%{\nint n;\n%}\n%%\n\\n return NEWLINE;\n<<EOF>> {if (n++) return 0; unput('\\n');}\n";
    check(spec, "", "NEWLINE()");
}

#[test]
fn text_after_termination_is_skipped() {
    check(
        "%%\na return A;\n! yyterminate();\n",
        "a!a\n",
        "A(a) skip(!a) _(\n)",
    );
}

#[test]
fn a_scanner_that_does_not_advance_is_stopped() {
    for rule in [
        "b yyless(0);",
        "b {unput('b'); unput('b');}",
        "\"\"/b return B;",
    ] {
        let scanned = Fixture::new(&format!("%%\na return A;\n{rule}\n")).scan(b"ab");
        assert!(scanned.lexemes.kinds.ends_with(&[Kind::END]));
        let [error] = &scanned.diagnostics[..] else {
            panic!("{rule}: {:?}", scanned.diagnostics);
        };
        assert!(error.is_error() && error.notes[0].contains("test.l:3"));
    }
}

/// Quadratic time would be hours.
#[test]
fn many_unclosed_comments_are_scanned_once() {
    let spec =
        "%%\n\"/*\"([^*]|\\*+[^*/])*\\*+\"/\" ;\n\\\"[^\"]*\\\" return STRING;\n[/*] return A;\n";
    let text = "/* ".repeat(300_000) + "\"" + &"x".repeat(100) + "\"";
    let kinds = Fixture::new(spec).scan(text.as_bytes()).lexemes.kinds;
    assert_eq!(kinds.len(), 3 * 300_000 + 2);
}

#[test]
fn an_automaton_that_would_explode_is_refused() {
    for pattern in ["(a|b)*a(a|b){30}", "((a{9999}){9999}){9999}"] {
        let spec = format!("%%\nx+ ;\n{pattern} ;\ny ;\n");
        let result = Fixture::read(GRAMMAR, Some(&spec), ScannerOptions::default());
        let errors = result.err().expect("it is too large");
        assert_eq!(&spec[errors[0].labels[0].span.range()], pattern);
    }
}
