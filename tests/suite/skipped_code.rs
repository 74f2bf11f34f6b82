//! The code in macros and inactive branches: in the tree, and for queries and rewrites.

use crate::support::Sandbox;

const BRANCHES: &str = "\
int f(int n) {
#ifdef A
  if (n > 1) {
#else
# define STEP (count++)
  if (check(count) > 1) { /* why */
#endif
    STEP;
  }
  return count;
}
";

#[track_caller]
fn texts(xpath: &str, source: &str) -> String {
    let run = Sandbox::bundled("ansic").with_grammar(&["query", xpath, "--print", "{.}"], source);
    assert_eq!(run.stderr, "");
    Vec::from_iter(run.text().lines()).join(" | ")
}

/// The new source, or else the messages.
fn rewritten(args: &[&str], source: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("a.c", source);
    let run = sandbox.run(&[&["rewrite", "--in-place", "a.c"], args].concat(), "");
    if run.status == 0 {
        sandbox.read("a.c")
    } else {
        run.stderr
    }
}

#[test]
fn a_body_is_parsed_as_what_it_could_be() {
    for (element, source, expected) in [
        (
            "multiplicative_expression[*[3]]",
            "#define AREA W * H",
            "W * H",
        ),
        (
            "additive_expression[*[3]]",
            "#define DEC(x) ((x) - 1)",
            "(x) - 1",
        ),
        (
            "expression_statement",
            "#define GO(x) do { go(x); } while (0)",
            "go(x);",
        ),
        (
            "function_definition",
            "#define GET(n) int get_##n(void) { return n; }",
            "int get_##n(void) { return n; }",
        ),
        ("declaration", "#define LOCAL(T) T copy = 0;", "T copy = 0;"),
        (
            "function_call",
            "#define SAY(x, ...) say(#x \" is \" #x, ##__VA_ARGS__)",
            "say(#x \" is \" #x, ##__VA_ARGS__)",
        ),
        ("function_call", "#define ROW(n) { n, size(n) },", "size(n)"),
        (
            "function_call",
            "#define OPEN(p) } else if (ready(p)) {",
            "ready(p)",
        ),
        ("function_call", "#define F (x)", ""),
        ("function_call", "#if defined(A) && B(1)\n#endif", ""),
        (
            "TYPEDEF_NAME",
            "#define SIZE sizeof(node)\ntypedef int node;",
            "node",
        ),
        (
            "TYPEDEF_NAME",
            "typedef int node;\n#define SIZE(node) sizeof(node)",
            "",
        ),
        (
            "TYPEDEF_NAME",
            "#define A (word *) p\n#define B word + 1",
            "word",
        ),
    ] {
        assert_eq!(
            texts(&format!("//src:skip//{element}"), source),
            expected,
            "{source}"
        );
    }
}

#[test]
fn the_names_of_a_directive_are_tokens_but_not_its_prose() {
    let source = "#include <a.h>\n#include B\n#  /* c */ define \\\r\n D(e) /* f */ g\n#undef H\n#error i j\n";
    assert_eq!(texts("//IDENTIFIER", source), "B | D | e | g | H");
    assert_eq!(
        texts("//src:skip//src:skip[@kind = 'comment']", source),
        "/* f */"
    );
}

#[test]
fn every_form_of_document_has_them_and_gives_the_source_back() {
    let (c, source) = (
        Sandbox::bundled("ansic"),
        format!("{BRANCHES}#if 0\ndon't \u{c} é @ }} (\n#endif\n"),
    );
    for options in [&[][..], &["--pretty"], &["--positions"]] {
        for shape in ["full", "flat", "compact"] {
            let run = c.convert(&[options, &["--shape", shape]].concat(), &source, 0);
            assert_eq!(run.count("function_call"), 1);
            let query = [
                options.strip_suffix(&["--pretty"]).unwrap_or(options),
                &["--shape", shape, "--xml", "/*"],
            ];
            if options != ["--pretty"] {
                let queried = c.with_grammar(&[&["query"], &query.concat()[..]].concat(), &source);
                assert!(run.text().ends_with(queried.text()), "{options:?} {shape}");
            }
        }
    }
    let json = c.with_grammar(&["--format", "json"], BRANCHES);
    assert!(
        json.text()
            .contains(r##"{"name":"src:text","text":"# define"}"##)
    );
}

#[test]
fn a_rename_reaches_them_all() {
    let expected = BRANCHES.replace("count", "tally");
    assert_eq!(
        rewritten(&["-p", "count", "--with", "tally"], BRANCHES),
        expected
    );
    let sandbox = Sandbox::new();
    sandbox.write("a.c", BRANCHES);
    sandbox.run(
        &[
            "rewrite",
            "//IDENTIFIER[. = 'count']",
            "--with",
            "tally",
            "--in-place",
            "a.c",
        ],
        "",
    );
    assert_eq!(sandbox.read("a.c"), expected);
}

#[test]
fn a_rewrite_in_a_macro_is_checked() {
    let sub = ["-p", "sub($A, $B)", "--with", "$A - $B"];
    for (args, source, expected) in [
        (
            sub,
            "#define F(a) 2 * sub(a, 1 + a)\n",
            "#define F(a) 2 * (a - (1 + a))\n",
        ),
        (sub, "#define F sub(a, b)\n", "#define F (a - b)\n"),
        (
            sub,
            "#define F (sub(a, \\\n b))\n",
            "#define F (a - \\\n b)\n",
        ),
        (
            ["-p", "old", "--with", ""],
            "#define F g(a, old)\n",
            "#define F g(a)\n",
        ),
        (
            ["-p", "x", "--with", "-y"],
            "#define F (1 -x)\n",
            "#define F (1 - -y)\n",
        ),
    ] {
        assert_eq!(rewritten(&args, source), expected);
    }
    for (pattern, template, source) in [
        ("g($A)", "h(\n$A)", "#define F g(a)\nint n;\n"),
        ("g($A)", "h($A", "#define F g(a)\n"),
        ("N", "(1 + 2)", "#define N 3\n"),
        ("N", "(1 + 2)", "#ifdef N\n#endif\n"),
    ] {
        let said = rewritten(&["-p", pattern, "--with", template], source);
        assert!(said.contains("left as it was"), "{template} gave {said}");
    }
}

#[test]
fn a_hole_is_the_same_code_across_layers() {
    let source = "#define CHECK (p == NULL)\nvoid f(void) { p = get(); q = get(); }\n";
    let args = [
        "query",
        "-p",
        "$P = get()",
        "--where",
        "//*[like('$P == NULL')]",
        "--print",
        "$P",
    ];
    assert_eq!(
        Sandbox::bundled("ansic").with_grammar(&args, source).text(),
        "p\n"
    );
}

#[test]
fn the_library_takes_a_directive_for_one_token_with_children() {
    let tree = yaxx::Language::bundled("ansic")
        .unwrap()
        .parse(BRANCHES)
        .unwrap();
    assert_eq!(
        tree.root().tokens().map(|it| it.text()).collect::<String>(),
        BRANCHES
    );
    assert_eq!(
        tree.root()
            .descendants()
            .filter(|it| it.kind() == yaxx::Kind::Terminal("IDENTIFIER") && it.text() == "count")
            .count(),
        3
    );
}

#[test]
fn any_grammar_can_have_it() {
    let grammar = "%token NUM\n%%\nsum: NUM | sum '+' NUM;";
    let scanner = "%%\n[0-9]+ return NUM;\n\"+\" return '+';\n\"%\".* ;\n[ \\n] ;\n";
    let hints = "[skips]\ndirective = ['%']\n[[skipped-code]]\nkind = 'directive'\nstart = '%let'\nwithin = ['...']\n";
    let sandbox = Sandbox::pair(grammar, scanner).hints(hints);
    let run = sandbox.with_grammar(
        &["query", "-p", "2 + $N", "--print", "$N"],
        "%let 2 + 3\n%say 2 + 4\n2 + 5",
    );
    assert_eq!(run.text(), "3\n5\n");
}

#[test]
fn prose_that_is_never_compiled_takes_linear_work() {
    let source = format!(
        "#if 0\n{}\n#endif\nint n;\n",
        "it ) is ( not code, } ".repeat(20_000)
    );
    let run = Sandbox::bundled("ansic").convert(&["--shape", "flat"], source, 0);
    assert_eq!(run.text().matches(">code</yaxx:").count(), 20_000);
}

#[test]
fn the_operators_of_a_macros_body_are_not_expected_elsewhere() {
    let message = Sandbox::bundled("ansic").refuses("int a b;");
    assert!(
        message.contains("expected '(', ';'") && !message.contains('#'),
        "{message}"
    );
}

#[test]
fn a_call_outside_a_function_does_not_make_its_name_a_type() {
    let source = "trace(a);\n#define M trace(b)\nvoid f(void) { trace(c); }";
    assert_eq!(texts("//function_call", source), "trace(b) | trace(c)");
}
