//! Searching and rewriting by code patterns, and results as data.

use crate::support::Sandbox;

/// The text of each match, parted by ` | `.
#[track_caller]
fn found(language: &str, options: &[&str], source: &str) -> String {
    let args = [&["query", "--print", "${.}"], options].concat();
    let run = Sandbox::bundled(language).with_grammar(&args, source);
    assert_eq!(run.stderr, "");
    Vec::from_iter(run.text().lines()).join(" | ")
}

/// The new source, or else the messages.
fn rewritten(language: &str, [pattern, template]: [&str; 2], source: &str) -> String {
    let sandbox = Sandbox::bundled(language);
    sandbox.write("in", source);
    let with = format!("--with={template}");
    let run = sandbox.with_grammar(&["rewrite", "-p", pattern, &with, "--in-place", "in"], "");
    if run.status == 0 {
        return sandbox.read("in");
    }
    assert_eq!(sandbox.read("in"), source);
    run.stderr
}

fn in_function(body: &str) -> String {
    format!("void f(void) {{ {body} }}")
}

#[test]
fn c_patterns_find_whole_subtrees_and_rows_of_items() {
    for (pattern, body, expected) in [
        (
            "g($A)",
            "g(); g(a); g(a && b); g(a, b); g((a, b));",
            "g(a) | g(a && b) | g((a, b))",
        ),
        ("g($$$A)", "g(); g(a); g(a, b);", "g() | g(a) | g(a, b)"),
        ("g($A, $$$B)", "g(); g(a); g(a, b, c);", "g(a) | g(a, b, c)"),
        (
            "g($$$A, 0)",
            "g(0); g(a, b, 0); g(0, a);",
            "g(0) | g(a, b, 0)",
        ),
        (
            "g($$$_, x, $$$_)",
            "g(x); g(a, x, b); g(a, x + 1);",
            "g(x) | g(a, x, b)",
        ),
        ("g($A)", "int g(int); char *s = \"g(a)\"; /* g(a) */", ""),
        ("g( $A /* any */ )", "g\n(a);", "g | (a)"),
        ("$L * $R", "x = a + b * c;", "b * c"),
        ("$L - r", "x = p - q - r;", "p - q - r"),
        ("q - r", "x = p - q - r;", ""),
        (
            "$X == $X",
            "p->n == p -> n; p->n == q->n; a == A;",
            "p->n == p -> n",
        ),
        ("$_ == $_", "a == b;", "a == b"),
        ("a && b", "a & &b; a&&b;", "a&&b"),
        ("ab", "a; ab; abc;", "ab"),
        (
            "if ($C) $S",
            "if (a) b(); else c(); if (d) e();",
            "if (d) e();",
        ),
        (
            "open($F); $$$_ close($F);",
            "open(a); x(); close(b); close(a); y();",
            "open(a); x(); close(b); close(a);",
        ),
        (
            "{ $$$_ return; }",
            "if (a) { return; } if (b) { return; x(); }",
            "{ return; }",
        ),
        ("$$A = $B", "$A = 1; b = 2;", "$A = 1"),
        ("g(\"a  b\")", "g(\"a b\"); g(\"a  b\");", "g(\"a  b\")"),
    ] {
        assert_eq!(
            found("ansic", &["-p", pattern], &in_function(body)),
            expected,
            "{pattern}"
        );
    }
}

#[test]
fn other_languages_need_nothing_of_their_own() {
    for (language, pattern, source, expected) in [
        (
            "sql",
            "DELETE FROM $T",
            "delete from A; DELETE FROM a WHERE b;",
            "delete from A",
        ),
        ("sql", "a = 'x'", "SELECT A = 'X', A = 'x';", "A = 'x'"),
        (
            "json",
            "\"v\": $V",
            r#"{"v": 1, "w": {"v": [2]}}"#,
            r#""v": 1 | "v": [2]"#,
        ),
        (
            "java",
            "g($$$A)",
            "class C { void g(int a) { g(a); } }",
            "g(a)",
        ),
        (
            "fortran77",
            "call s($A)",
            "      CALL S(N + 1)\n      END\n",
            "CALL S(N + 1)",
        ),
        (
            "xml",
            "<b>$$$T</b>",
            "<a><b>x<c/></b><b></b></a>",
            "<b>x<c/></b> | <b></b>",
        ),
    ] {
        assert_eq!(
            found(language, &["-p", pattern], source),
            expected,
            "{pattern}"
        );
    }
}

#[test]
fn an_empty_list_hole_takes_only_a_semicolon_that_parts_items() {
    let source = in_function("if (g(1)) return; g(2);");
    assert_eq!(found("ansic", &["-p", "g($A); $$$REST"], &source), "g(2);");
    assert_eq!(
        found("ansic", &["-p", "return $$$VALUE;"], &source),
        "return;"
    );
    let sandbox = Sandbox::rules("s: '(' items ')'; items: NUM | items ';' NUM;");
    for pattern in ["(1; $$$REST)", "($$$FIRST; 1)"] {
        assert_eq!(
            sandbox
                .with_grammar(&["query", "-c", "-p", pattern], "(1)")
                .text(),
            "1\n"
        );
    }
}

#[test]
fn blanks_inside_a_keyword_are_layout_and_in_other_tokens_text() {
    let jumps = "      GO TO 1\n      GOTO 2\n      go  to 3\n      END\n";
    for pattern in ["GOTO $L", "GO TO $L"] {
        assert_eq!(
            found("fortran77", &["-p", pattern], jumps),
            "GO TO 1 | GOTO 2 | go  to 3"
        );
        assert_eq!(rewritten("fortran77", [pattern, pattern], jumps), jumps);
    }
    let sandbox = Sandbox::new();
    for name in ["a.f", "b.f"] {
        sandbox.write(name, "      GO TO 1\n".repeat(500) + "      END\n");
    }
    let run = sandbox.run(&["query", "-p", "GOTO 1", "."], "");
    assert_eq!(run.text().lines().count(), 1000);
    assert_eq!(found("csv", &["-p", "a b"], "ab,a b,a  b\n"), "a b");
    assert_eq!(
        found("sql", &["-p", "$A NOT NULL"], "select a notnull;"),
        ""
    );
}

#[test]
fn kind_and_where_narrow_the_matches() {
    let source = "int g(int); void f(void) { g(1); g(n); g(1, 2); }";
    for (options, expected) in [
        (
            &["-p", "g($A)", "--kind", "function_declarator"][..],
            "g(int)",
        ),
        (&["-p", "g($A)", "--where", "$A[self::IDENTIFIER]"], "g(n)"),
        (&["-p", "g($$$A)", "--where", "count($A) = 2"], "g(1, 2)"),
        (
            &["-p", "g($A)", "--where", "$A = $want", "--var", "want=1"],
            "g(1)",
        ),
        (
            &["-p", "g($A)", "--where", "//*[like('g($A, $_)')]"],
            "g(1)",
        ),
        (
            &[
                "//function_call[like('g($_, $_)')]",
                "--where",
                "line() = 1",
            ],
            "g(1, 2)",
        ),
    ] {
        let print = if options[0] == "-p" { "${.}" } else { "{.}" };
        for shape in ["full", "flat", "compact"] {
            let args = [&["query", "--shape", shape, "--print", print], options].concat();
            let run = Sandbox::bundled("ansic").with_grammar(&args, source);
            assert_eq!(run.text().trim_end(), expected, "{args:?}: {}", run.stderr);
        }
    }
}

#[test]
fn a_slip_in_the_request_is_shown_with_status_2() {
    for (args, message) in [
        (&["query", "-p", " "][..], "the pattern is empty"),
        (
            &["query", "-p", "g($A, $$$A)"],
            "this hole has been $A before",
        ),
        (&["query", "-p", "g($A)", "--where", "$B"], "$B"),
        (
            &["query", "-p", "g($A)", "--kind", "funtion_call"],
            "function_call",
        ),
        (&["rewrite", "-p", "g($A)", "--with", "h($B)"], "$B"),
        (
            &["rewrite", "-p", "g($_)", "--with", "h($_)"],
            "needs a name",
        ),
        (&["query", "//IDENTIFIER", "--csv", "name"], "NAME=EXPR"),
    ] {
        let run = Sandbox::bundled("ansic").with_grammar(args, "int a;");
        assert!(
            run.status == 2 && run.stderr.contains(message),
            "{args:?}: {}",
            run.stderr
        );
    }
}

#[test]
fn c_is_rewritten_with_its_separators_comments_and_grouping() {
    for (rule, body, expected) in [
        (
            ["sub($A, $B)", "rsub($B, $A)"],
            "sub(sub(a, b), c);",
            "rsub(c, rsub(b, a));",
        ),
        (
            ["sub($A, $B)", "$A - $B"],
            "x = 2 * sub(a, sub(b, c));",
            "x = 2 * (a - (b - c));",
        ),
        (
            ["say($F, $$$R)", "log(0, $F, $$$R)"],
            "say(a); say(a, b,c);",
            "log(0, a); log(0, a, b,c);",
        ),
        (["g($$$A)", "g($$$A, 0)"], "g(); g(a);", "g(0); g(a, 0);"),
        (["g($$$A)", "g(0, $$$A)"], "g(); g(a);", "g(0); g(0, a);"),
        (
            ["g($A, $B)", "h($B, $A)"],
            "g(a, /* n */ b);",
            "h(/* n */ b, a);",
        ),
        (
            ["g($A, $B)", "h($A, $B)"],
            "g ( a ,b // why\n );",
            "h( a ,b // why\n );",
        ),
        (
            ["while ($C) $S", "while ($C) { $S }"],
            "while (a) b();",
            "while (a) { b(); }",
        ),
        (["g($A)", "${upper-case($A)}_${line()}"], "g(ab);", "AB_1;"),
        (["g($A)", "${$A}_more"], "g(ab);", "ab_more;"),
        (["g($A)", "$$A"], "g(b);", "$A;"),
        (["trace($$$_);", ""], "a(); trace(1); b();", "a(); b();"),
        (["old", ""], "g(old, a, old, old);", "g(a);"),
    ] {
        assert_eq!(
            rewritten("ansic", rule, &in_function(body)),
            in_function(expected),
            "{rule:?}"
        );
    }
}

#[test]
fn skipped_text_that_starts_a_line_still_does_when_it_moves() {
    let source = "      CALL F(A,\nC     WHY\n     &  B)\n      END\n";
    assert_eq!(
        rewritten("fortran77", ["CALL F($A, $B)", "CALL G($B, $A)"], source),
        "      CALL G(\nC     WHY\n     &  B, A)\n      END\n"
    );
}

#[test]
fn a_deleted_item_leaves_no_separator_and_no_empty_line() {
    for (source, expected) in [
        (r#"{"a": 1, "b": 2}"#, r#"{"a": 1}"#),
        (r#"{"b": 1, "a": 2}"#, r#"{"a": 2}"#),
        (r#"{"b": {"b": 1}}"#, "{}"),
        (
            "{\r\n  \"a\": 1,\r\n  \"b\": 2\r\n}",
            "{\r\n  \"a\": 1\r\n}",
        ),
        ("{\n  \"b\": 1,\n  \"a\": 2\n}", "{\n  \"a\": 2\n}"),
    ] {
        assert_eq!(rewritten("json", ["\"b\": $_", ""], source), expected);
    }
}

#[test]
fn a_long_hole_is_indented_unless_a_token_would_change() {
    let rule = ["if ($C) $S", "if ($C) {\n    $S\n}"];
    let source = "void f(void) {\n  if (a) g(1,\n    \"x\\\n y\");\n}\n";
    let expected = "void f(void) {\n  if (a) {\n      g(1,\n        \"x\\\n y\");\n  }\n}\n";
    assert_eq!(rewritten("ansic", rule, source), expected);
    let with_crlf = |text: &str| text.replace('\n', "\r\n");
    assert_eq!(
        rewritten("ansic", rule, &with_crlf(source)),
        with_crlf(expected)
    );
}

#[test]
fn an_unsafe_rewrite_leaves_the_file() {
    for (rule, body, message) in [
        (
            ["g();", "lock(); g();"],
            "if (c) g();",
            "the grouping would change",
        ),
        (
            ["g($A, $B)", "h($B, $A)"],
            "g(a,\n#define X\nb);",
            "no place for a directive",
        ),
        (["g($A)", "h($A"], "g(a);", "syntax error"),
    ] {
        let said = rewritten("ansic", rule, &in_function(body));
        assert!(said.contains(message), "{rule:?}: {said}");
    }
}

/// Trying each way to share 300 items among 40 holes would never end.
#[test]
fn many_list_holes_take_no_exponential_time() {
    let source = in_function(&format!("g({}a);", "a, ".repeat(300)));
    let holes: String = (0..40).map(|number| format!("$$$H{number}, a, ")).collect();
    let count = |pattern: &str| {
        Sandbox::bundled("ansic").with_grammar(&["query", "-c", "-p", pattern], &source)
    };
    assert_eq!(count(&format!("g({holes}b)")).text(), "0\n");
    assert_eq!(count(&format!("g({holes}a)")).text(), "1\n");

    // With names that come again, no search can be quick, so it is cut short.
    let run = count(&format!("g({holes}{holes}b)"));
    assert!(
        run.status == 2 && run.stderr.contains("too many ways"),
        "{}",
        run.stderr
    );
}

#[test]
fn csv_cells_stay_text_and_numbers_stay_numbers() {
    let source = "=1+1\n-1.5\n@a\n\"x,\"\"y\"\"\"\n +b\n";
    let run =
        Sandbox::bundled("csv").with_grammar(&["query", "//field", "--csv", "line=line()"], source);
    assert_eq!(run.text(), "line\n1\n2\n3\n4\n5\n");
    let run =
        Sandbox::bundled("csv").with_grammar(&["query", "//field", "--csv", "+text=."], source);
    assert_eq!(
        run.text(),
        "'+text\n'=1+1\n-1.5\n'@a\n\"\"\"x,\"\"\"\"y\"\"\"\"\"\"\"\n' +b\n"
    );
}

#[test]
fn json_has_the_holes() {
    let run = Sandbox::bundled("ansic").with_grammar(
        &["query", "--json", "-p", "g($A, $_, $$$R)"],
        in_function("g(a, b);"),
    );
    let record: serde_json::Value = serde_json::from_str(run.text()).unwrap();
    assert_eq!(record["holes"], serde_json::json!({"A": "a", "R": ""}));
}

#[test]
fn the_added_functions_compute() {
    for (expression, expected) in [
        (
            "concat(file(), ':', line(//NUMBER[. = 2]), ':', column(//NUMBER[. = 2]))",
            "<stdin>:2:2",
        ),
        ("string-join(//NUMBER, '+')", "1+2"),
        ("replace('a-b', '(.)-(.)', '$2$1')", "ba"),
        (
            "concat(upper-case('é'), lower-case('É'), ends-with('ab', 'b'))",
            "Éétrue",
        ),
    ] {
        let run = Sandbox::bundled("json").with_grammar(&["query", expression], "[1,\n 2]");
        assert_eq!(run.text().trim_end(), expected, "{}", run.stderr);
    }
    let args = [
        "query",
        "//NUMBER",
        "--where",
        "//NUMBER[. > current()]",
        "--print",
        "{.}",
    ];
    assert_eq!(
        Sandbox::bundled("json")
            .with_grammar(&args, "[1, 2]")
            .text(),
        "1\n"
    );
}

#[test]
fn among_several_files_one_without_the_words_is_not_parsed() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sql", "delete FROM t;");
    sandbox.write("broken.sql", "SELECT 1;".repeat(1000) + "SELECT (");
    let run = sandbox.run(
        &[
            "query",
            "-c",
            "-p",
            "DELETE /* all */ FROM $T",
            "a.sql",
            "broken.sql",
        ],
        "",
    );
    assert_eq!(
        (run.status, run.text(), &*run.stderr),
        (0, "a.sql:1\nbroken.sql:0\n", "")
    );
    assert_eq!(
        sandbox
            .run(&["query", "-p", "DELETE FROM $T", "broken.sql"], "")
            .errors(),
        1
    );
}

#[test]
fn what_keeps_a_pattern_from_matching_is_pointed_out() {
    let said = |pattern| {
        Sandbox::bundled("ansic")
            .with_grammar(&["query", "-p", pattern], "int a;")
            .stderr
    };
    assert!(said("gets($X").contains("<pattern>:1:5"));
    assert!(said("puts(\"\\\"$X\")").contains("<pattern>:1:9"));
    assert_eq!(said("g(\"$$X\\\\\", $Y)"), "");
    assert_eq!(said("g(\"(\", ')')"), "");
    assert!(said("#include $H").contains("//src:skip["));
    assert_eq!(said("/* first */ -b"), "");
}
