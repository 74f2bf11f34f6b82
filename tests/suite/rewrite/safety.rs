//! A rewrite changes what it matched and nothing else, or leaves the file.

use crate::support::Sandbox;

const X: &str = "//IDENTIFIER[. = 'x']";
const CALL: &str = "//function_call";
const G: &str = "//expression_statement[. = 'g();']";

/// The status, the file afterwards, and the messages.
fn rewrite(sandbox: &Sandbox, source: &str, arguments: &[&str]) -> (i32, String, String) {
    sandbox.write("file", source);
    let fixed = ["rewrite", "--in-place", arguments[0], "file", "--with"];
    let run = sandbox.with_grammar(&[&fixed, &arguments[1..]].concat(), "");
    (run.status, sandbox.read("file"), run.stderr)
}

/// Each case is a source, an XPath, a template and the result.
#[track_caller]
fn gives(sandbox: &Sandbox, status: i32, cases: &[[&str; 4]]) {
    for &[source, xpath, template, expected] in cases {
        let (found_status, found, said) = rewrite(sandbox, source, &[xpath, template]);
        assert_eq!(
            (found_status, &*found),
            (status, expected),
            "{template}: {said}"
        );
    }
}

/// Each case is a source, an XPath, a template and a part of the reason.
#[track_caller]
fn refuses(sandbox: &Sandbox, cases: &[[&str; 4]]) {
    for &[source, xpath, template, reason] in cases {
        let (status, found, said) = rewrite(sandbox, source, &[xpath, template]);
        assert_eq!((status, &*found), (1, source), "{template}: {said}");
        assert!(
            said.contains(reason) && said.contains("--> file:"),
            "{template}: {said}"
        );
    }
}

fn c() -> Sandbox {
    Sandbox::bundled("ansic")
}

#[test]
#[rustfmt::skip]
fn a_space_parts_tokens_that_would_join() {
    gives(&c(), 0, &[
        ["int f(){return(a);}", "//primary_expression[CHAR40]", "{*[2]}", "int f(){return a;}"],
        ["int y = a/x + b/x /**/ + c-x;", X, "*p", "int y = a/ *p + b/ *p /**/ + c-*p;"],
        ["int y = -x;", "//unary_expression[*[2]]", "-{.}", "int y = - -x;"],
        ["int y = sizeof x;", "//unary_expression[*[2]]", "{*[1]}{*[2]}+0", "int y = sizeof x+0;"],
        ["int/**/y;", "//src:skip", "", "int y;"],
    ]);
    gives(&Sandbox::bundled("sql"), 0, &[
        ["SELECT 5-x, 1\n;", X, "-1", "SELECT 5- -1, 1\n;"],
        ["SELECT -1\n", "//unary_operation", "-{.}", "SELECT - -1\n"],
        ["SELECT 2\n", "//NUMBER", "5-{1 - .}", "SELECT 5- -1\n"],
    ]);
}

#[test]
#[rustfmt::skip]
fn a_template_may_lengthen_or_quote_a_hole() {
    gives(&c(), 0, &[
        ["int y = g(a);", CALL, "checked_{.}", "int y = checked_g(a);"],
        ["int y = g(a + b);", CALL, "log(\"{*[3]}\", {*[3]})", "int y = log(\"a + b\", a + b);"],
        ["void f(){ g(); }", G, "/*{.}*/", "void f(){ /*g();*/ }"],
        ["void f(){ g();\n}", G, "//{.}", "void f(){ //g();\n}"],
    ]);
    gives(&Sandbox::bundled("csv"), 0, &[
        ["a,b\n,d\n", "//field[1]", "\"{.}!\"", "\"a!\",b\n\"!\",d\n"],
        ["a,b\n", "//fields", "{field[2]}{field[1]} {field[2]}", "ba b\n"],
    ]);
}

#[test]
#[rustfmt::skip]
fn tokens_and_comments_around_a_match_stay() {
    refuses(&c(), &[
        ["void f(){ g(); h();\n}", G, "// {.}", "run into"],
        ["int a; // c\nint b;", "//src:space", " ", "run into"],
        ["#if 1\nvoid f() {\n#else\nvoid g() {\n#endif\n}", "//src:skip[. = '#if 1']", "#if 0", "read differently"],
        ["char *s = g(\"a\");", CALL, "\"{*[3]}\"", "left as it was"],
    ]);
    refuses(&Sandbox::bundled("csv"), &[
        ["a,b\n", "//SEPARATOR", "", "run into"],
        ["a,b\n1,2", "//record[2]", "{.}{.}", "read differently"],
        ["a\nb\n", "//field[. = 'a']", "", "read differently"],
        ["a,b,c\n1,2,3\n", "//field[. = 2]", "x\ny", "grouping"],
    ]);
    gives(&Sandbox::bundled("xml"), 0, &[
        ["<a>\n <b/>\n <c/>\n</a>", "//element[. = '<b/>']", "", "<a>\n \n <c/>\n</a>"],
    ]);
}

#[test]
fn nothing_is_pushed_past_a_margin() {
    let fortran = Sandbox::bundled("fortran77");
    let program = |line: &str| format!("      N = {line}\n      END\n");
    let (name, blanks) = ("//NAME[. = 'AA']", " ".repeat(51));
    let (full, short) = (program(&format!("AA +{blanks}1234567")), program("2*AA"));
    refuses(
        &fortran,
        &[
            [&full, name, "ALPHA", "read differently"],
            [
                &short,
                name,
                &format!("B{blanks}   *1234567"),
                "left as it was",
            ],
            [
                &program("AA"),
                name,
                &format!("B{blanks}{blanks}+ C"),
                "ignored",
            ],
            [
                &program("AA"),
                name,
                &format!("{blanks}         {{.}}{{.}}"),
                "left as it was",
            ],
        ],
    );
    let continued = program("2*(B +\n     & C)");
    gives(&fortran, 0, &[[&short, name, "B +\n     & C", &continued]]);
}

#[test]
#[rustfmt::skip]
fn brackets_keep_the_grouping_where_it_needs_them() {
    gives(&c(), 0, &[
        ["int y = 2*sq(a+b);", CALL, "{*[3]} * {*[3]}", "int y = 2*((a+b) * (a+b));"],
        ["int y = 2+sq(a);", CALL, "{*[3]} * {*[3]}", "int y = 2+a * a;"],
        ["int y = 1 - id(a-b), z = id(a-b) - 1;", CALL, "{*[3]}", "int y = 1 - (a-b), z = a-b - 1;"],
        ["int y = g(a+b);", CALL, "2 * {normalize-space(*[3])}", "int y = 2 * (a+b);"],
        ["int y = a + x;", X, "b = 1", "int y = a + (b = 1);"],
        ["int y = g((a, b));", "//primary_expression[CHAR40]", "{*[2]}", "int y = g((a, b));"],
    ]);
    gives(&Sandbox::bundled("sql"), 0, &[
        ["DELETE FROM t WHERE a OR b", "//where_clause", "WHERE {*[2]} AND c", "DELETE FROM t WHERE (a OR b) AND c"],
        ["SELECT a < x", X, "b < c", "SELECT a < (b < c)"],
    ]);
    gives(&Sandbox::bundled("java"), 0, &[
        ["class A { int y = x.f(-x); }", X, "(B) o", "class A { int y = ((B) o).f(-(B) o); }"],
    ]);
}

#[test]
fn a_grammar_of_ones_own_needs_no_hints_for_that() {
    let grammar = "%token ID NUM OPEN CLOSE\n%left '+'\n%%\n\
                   sum: call | sum '+' sum; call: atom | call atom; atom: ID | NUM | OPEN sum CLOSE;";
    let scanner = "%%\n[a-z]+ return ID;\n[0-9]+ return NUM;\n\"(\" return OPEN;\n\")\" return CLOSE;\n\" \" ;\n. return *yytext;";
    let (x, sandbox) = ("//ID[. = 'x']", Sandbox::pair(grammar, scanner));
    gives(
        &sandbox,
        0,
        &[["x + f x + x", x, "g 1", "g 1 + f (g 1) + g 1"]],
    );
    // Here brackets would make a list, and so cannot stand in for one item.
    let lisp = Sandbox::rules("e: ID | '\\'' e | '(' es ')'; es: e | es e;");
    gives(&lisp, 0, &[["(f x)", x, "a b", "(f a b)"]]);
    refuses(&lisp, &[["(f 'x)", x, "a b", "grouping"]]);
}

#[test]
#[rustfmt::skip]
fn what_brackets_cannot_mend_is_refused() {
    refuses(&c(), &[
        ["void f(){ if (c) g(); }", G, "lock(); {.}", "grouping"],
        ["void f(){ if (c) g(); h(); }", G, "", "grouping"],
        ["void f(){ if (c) g(); h(); }", G, "/* {.} */", "grouping"],
        ["void f(){ if (c) g(); else h(); }", G, "if (d) {.}", "grouping"],
        ["void f(){ if (c) /**/ g(); }", "//src:skip", "h();", "grouping"],
        ["int y = a - b * c;", "//CHAR42", "+", "grouping"],
        ["int y = (a+b)*c;", "//CHAR40 | //CHAR41", "", "grouping"],
        ["int y = x - 1;", X, "", "grouping"],
        ["int y = 2*g(a+b);", CALL, "p_{*[3]}", "grouping"],
    ]);
    let unchecked = rewrite(&c(), "void f(){ if (c) g(); }", &[G, "h(); {.}", "--unchecked"]);
    assert_eq!((unchecked.0, &*unchecked.1), (0, "void f(){ if (c) h(); g(); }"));
}

#[test]
#[rustfmt::skip]
fn an_item_may_become_several_or_none_and_an_optional_part_may_go() {
    gives(&c(), 0, &[
        ["int y = g(a, x, b);", X, "{.}, 0", "int y = g(a, x, 0, b);"],
        ["int y = g(a, b);", CALL, "h(0, {*[3]}, 1)", "int y = h(0, a, b, 1);"],
        ["void f(){ h(); g(); }", G, "lock(); {.}", "void f(){ h(); lock(); g(); }"],
        ["void f(){ h(); g(); }", G, "", "void f(){ h();  }"],
        ["static int f();", "//STATIC", "static inline", "static inline int f();"],
        ["int y = (a*b)+c;", "//CHAR40 | //CHAR41", "", "int y = a*b+c;"],
    ]);
    gives(&Sandbox::bundled("sql"), 0, &[
        ["DELETE FROM t WHERE a;", "//where_clause", "", "DELETE FROM t ;"],
        ["SELECT (1, 2, x);", X, "3, 4", "SELECT (1, 2, 3, 4);"],
        ["SELECT 1; SELECT 2;", "//statement[2]", "BEGIN; {.}", "SELECT 1; BEGIN; SELECT 2;"],
    ]);
    gives(&Sandbox::bundled("csv"), 0, &[
        ["id,n\n1,5\r\n2,7", "//record[1]", "", "1,5\r\n2,7"],
        ["a,b,c\n1,,3\n", "//field[2]", "x,y", "a,x,y,c\n1,x,y,3\n"],
        ["a,b,c\n1,,3\n", "//field[2] | //SEPARATOR[2]", "", "a,c\n1,3\n"],
    ]);
    gives(&Sandbox::bundled("java"), 0, &[
        ["class A { int y = x.a.b(1); }", X, "get()", "class A { int y = get().a.b(1); }"],
    ]);
}

#[test]
#[rustfmt::skip]
fn among_ungrouped_tokens_only_a_whole_argument_may_grow() {
    gives(&c(), 0, &[
        ["int y __attribute__((at(x, 2)));", X, "a+b", "int y __attribute__((at(a+b, 2)));"],
        ["int y __attribute__((at(2*x)));", X, "(a+b)", "int y __attribute__((at(2*(a+b))));"],
        ["int y __attribute__((at(2*x)));", X, "z", "int y __attribute__((at(2*z)));"],
    ]);
    refuses(&c(), &[
        ["int y __attribute__((at(2*x)));", X, "a+b", "grouping"],
        ["int y __attribute__((at(x*2)));", X, "a+b", "grouping"],
    ]);
}

#[test]
#[rustfmt::skip]
fn errors_are_compared_by_place() {
    gives(&c(), 1, &[
        ["int a = x y;\nint b = 1;", "//IDENTIFIER", "z{.}", "int za = zx zy;\nint zb = 1;"],
        ["int f(void) { int x = ; }", "//IDENTIFIER", "p_{.}", "int p_f(void) { int p_x = ; }"],
        ["int a = 1; int b = ;", "//initializer", "2", "int a = 2; int b = ;"],
        ["void f(){ if (c) { x = ; } }", "//selection_statement", "g(); {.}", "void f(){ g(); if (c) { x = ; } }"],
    ]);
    refuses(&c(), &[
        ["int a = x y;\nint b = x;", X, "x +", "new syntax error"],
        ["void f(){ if (c) { x = ; } }", "//selection_statement", "{.} {.}", "new syntax error"],
    ]);
}

#[test]
fn a_hole_must_select_something_unless_it_says_otherwise() {
    let (sandbox, source) = (c(), "int y = g();");
    let hole = "h({argument_expression_list})";
    refuses(&sandbox, &[[source, CALL, hole, "selects nothing"]]);
    refuses(
        &sandbox,
        &[[
            "int y = ;",
            "//init_declarator",
            "z = {initializer}",
            "selects nothing",
        ]],
    );
    let optional = "h({argument_expression_list ?})";
    gives(&sandbox, 0, &[[source, CALL, optional, "int y = h();"]]);
    for misspelt in ["h({argument_list})", "h({argument_list?})", "{@src:line}"] {
        gives(&sandbox, 2, &[[source, CALL, misspelt, source]]);
    }
    let print = |template| sandbox.with_grammar(&["query", CALL, "--print", template], source);
    assert_eq!(print(hole).text(), "h()\n");
    assert_eq!(print("{argument_list}").status, 2);
}
