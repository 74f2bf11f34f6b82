//! Code that stands before Flex's rules or after them.

use super::{Fixture, check};

const RULES: &str = "%%\na return A;\nb return B;\nc return C;\n[d-z]+ return ID;\n\\n return NEWLINE;\n#.* return COMMENT;\n\" \" ;\n%%\n";

#[track_caller]
fn check_wrapper(body: &str, text: &str, expected: &str) {
    let head = "%{\n#define YY_DECL int raw(void)\nint held;\n%}\n";
    let next = "int t = held ? held : raw(); held = 0;";
    check(
        &format!("{head}{RULES}int yylex(void) {{ {next} {body} }}"),
        text,
        expected,
    );
}

#[test]
fn a_wrapper_drops_and_changes_tokens() {
    check_wrapper(
        "while (t == COMMENT || t == NEWLINE) t = raw(); return t == B ? C : t;",
        "a #x\n b\n",
        "A(a) _( ) comment(#x) _(\n ) C(b) _(\n)",
    );
}

#[test]
fn a_wrapper_that_looks_ahead_leaves_each_token_its_text() {
    let body = "if (t == A && (held = raw()) == B) return STRING; return t;";
    check_wrapper(
        body,
        "a b a a b",
        "STRING(a) _( ) B(b) _( ) A(a) _( ) STRING(a) _( ) B(b)",
    );
}

#[test]
fn tokens_that_a_wrapper_joins_are_one() {
    let joins = "if (t == A && (held = raw()) == B) { held = 0; return STRING; } return t;";
    check_wrapper(joins, "a b a c", "STRING(a b) _( ) A(a) _( ) C(c)");
    let repeats = "if (t == ID) while ((held = raw()) == ID) ; return t;";
    check_wrapper(repeats, "x y z a x y", "ID(x y z) _( ) A(a) _( ) ID(x y)");
}

#[test]
fn a_token_that_a_wrapper_makes_up_is_empty() {
    let body = "static int last; int before = last; last = t;
        if (before == A && t == B) { held = t; return ';'; }
        return t == 0 && before ? NEWLINE : t;";
    check_wrapper(body, "a b", "A(a) ';'() _( ) B(b) NEWLINE()");
}

#[test]
fn an_action_may_call_yylex_itself() {
    let spec = "%%\na return A;\nb return B;\n! { int t = yylex(); return t == A ? C : t; }\n";
    check(spec, "!a!b", "skip(!) C(a) skip(!) B(b)");
}

fn filtered(read: &str) -> String {
    let hook = format!(
        "#define YY_INPUT(to, count, most) {{ int c; {read}; *to = c; count = c != EOF; }}"
    );
    format!(
        "%{{\nint is_raw;\n{hook}\n%}}\n%%\n! is_raw = 1;\n{}",
        &RULES[3..]
    )
}

#[test]
fn what_the_input_hook_drops_is_kept() {
    let no_returns = filtered("while ((c = getc(yyin)) == '\\r') ;");
    check(
        &no_returns,
        "x\ry\r\na\r",
        "ID(x\ry) _(\r) NEWLINE(\n) A(a) _(\r)",
    );
    let no_notes =
        filtered("if ((c = getchar()) == '{') { while (getchar() != '}') ; c = getchar(); }");
    check(&no_notes, "a{x}b", "A(a) skip({x}) B(b)");
}

#[test]
fn the_input_hook_runs_only_when_the_rules_need_text() {
    check(
        &filtered("c = getchar(); if (!is_raw) c = tolower(c)"),
        "A!A",
        "A(A) skip(!A)",
    );
}

#[test]
fn what_the_input_hook_adds_is_empty() {
    let spec = filtered("c = getchar(); if (c == EOF && !is_raw++) c = '\\n'");
    check(&spec, "a", "A(a) NEWLINE()");
}

#[test]
fn a_hook_that_reads_blocks_or_no_stream_changes_nothing() {
    for read in [
        "fread(to, 1, most, yyin)",
        "fetch(to, most)",
        "fgets(to, 3, yyin) ? strlen(to) : 0",
    ] {
        let spec = format!("%{{\n#define YY_INPUT(to, count, most) count = {read}\n%}}\n{RULES}");
        check(
            &spec,
            "a wörd\nb",
            "A(a) _( ) ID(w) skip(ö) ID(rd) NEWLINE(\n) B(b)",
        );
    }
}

#[test]
fn a_pointer_into_yytext_lasts() {
    let spec = "%x S\n%{\nchar *start;\n%}\n%%\n\\< { start = yytext; BEGIN S; }\n<S>[a-z] ;\n\
        <S>\\> { BEGIN 0; return yytext - start == 3 && start[2] == 'y' ? A : B; }\n\" \" ;\n";
    check(
        spec,
        "<xy> <xyz> <xx>",
        "A(<xy>) _( ) B(<xyz>) _( ) B(<xx>)",
    );
}

#[test]
fn an_early_end_says_what_is_unread() {
    let messages = |rules: &str, text: &str| {
        let scanned =
            Fixture::new(&format!("%%\na return A;\n[ \\n] ;\n{rules}\n")).scan(text.as_bytes());
        Vec::from_iter(
            scanned
                .diagnostics
                .iter()
                .map(|it| (it.is_error(), it.labels[0].span.start)),
        )
    };
    assert_eq!(messages("end return 0;", "a end\n"), []);
    assert_eq!(messages("end yyterminate();", "a end a"), [(false, 6)]);
    assert_eq!(messages(". return 0;", "a ? a"), [(true, 2)]);
}
