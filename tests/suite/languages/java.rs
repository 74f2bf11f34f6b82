//! Java: rare syntax that it reads, broken programs that it refuses, and its trees.

use crate::support::Sandbox;

fn java() -> Sandbox {
    Sandbox::bundled("java")
}

fn in_class(members: &str) -> String {
    format!("class C {{ {members} }}")
}

fn in_method(statements: &str) -> String {
    in_class(&format!("void m() {{ {statements} }}"))
}

/// One run for all the sources, which must give no message at all.
#[track_caller]
fn check_accepts(sources: impl IntoIterator<Item = String>) {
    let java = java();
    for (index, source) in sources.into_iter().enumerate() {
        java.write(&format!("src/S{index}.java"), source);
    }
    let run = java.with_grammar(&["check", "src"], "");
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
}

/// The compact tree of the statements, with identifiers and simple names as their text.
#[track_caller]
fn tree(statements: &str) -> String {
    let outline = java().shaped("compact", in_method(statements));
    let (_, block) = outline.split_once("block({ ").unwrap();
    let mut rest = block.strip_suffix(" })) })))").unwrap();
    let mut short = String::new();
    while let Some((before, after)) = rest.split_once("name(IDENTIFIER:") {
        short.push_str(before);
        let end = after.find([' ', ')']).unwrap();
        if before.ends_with('_') || after[end..].starts_with(' ') {
            short.push_str("name(");
            rest = after;
        } else {
            short.push_str(&after[..end]);
            rest = &after[end + 1..];
        }
    }
    (short + rest).replace("IDENTIFIER:", "")
}

#[track_caller]
fn expression(source: &str) -> String {
    let statement = tree(&format!("return {source};"));
    let inside = statement.strip_prefix("return_statement(RETURN:return ");
    inside.unwrap().strip_suffix(" ;)").unwrap().to_owned()
}

const FILES: &[&str] = &[
    "",
    "// nothing else",
    "@Deprecated package a.b;",
    "package a; import b.*; import static b.C.*; import static b.C.d; ; class C {};",
    "import a.B;; import a.C; @interface A { int[] v() default {1, 2,}; String s()[]; int N = 1; }",
    "import a.B; @B open module a.b { requires static transitive c; exports d to e, f; opens g; }",
    "module /* m */ to.with { uses a.B; provides a.B with c.D, e.F; requires transitive; }",
    "module module { requires transitive.a; exports exports.to to to; opens open.module; }",
    "sealed interface I<T> extends J, K<T> permits A, b.B {} non-sealed class A implements I<A> {}",
    "enum A {} enum B { , } enum C { ; } enum D implements I { @X P(1) { void m() {} }, Q,; D() {} }",
    "record R<T>(@A T t, int... rest) implements I { R { check(t); } R() { this(null); } }",
    "interface I { int N = 1; default void a() {} static <T> T b() { return null; } private void c() {} }",
    "class C<@A T extends @B Object & Comparable<? super T>> extends @A B<T>.D<int[]> {}",
    "class Größe { int \\u00e4\\uuu0062 = '\\u005c''; } \u{1a}",
    "\\u0070ublic cl\\u0061ss\\u0020C \\u007b int n\\u003b }",
    "class C {\r\n  String s = \"\"\"\r\n    a \"b\" \"\" \\\"\"\" \\\r\n    \\s\"\"\";\r\n}\r\n",
    "package a.enum; class C { Enumeration enum; void assert(boolean _) { assert(a, b); } }",
];

const MEMBERS: &[&str] = &[
    "static {} {} ; static final int a = 1, b[] = {,}, c[][] = {{1}, {}};",
    "int[] m(int a[], final String... b)[] throws A, @X B { return null; }",
    "<T> @A T m(@A C this, int @B [] @C [] a, String @D ... b) {}",
    "class D { D(C C.this) { <T>this(1); } <T> D(T t) { outer.<T>super(); } D() { f().super(); } }",
    "java.util.@A Map.@B Entry<@C ? extends @D T, int @E []> e;",
    "@A(a = @B({}), b = {1, 2}, c = x ? 1 : 2, d = int[].class) @B() @c.D(1) native void m();",
    "Map<A, List<Set<B>>> m = null; List<List<A>>[] n; List<A>o; <T extends A<B<T>>> void m() {}",
    "int record, sealed, permits, when, yield, var, module, open, to, with, exports, non;",
    "void record(Record record) {} sealed.A when(permits.B yield) {} sealed class D {}",
    "long n = 0x7fff_ffffL + 0b1_0 + 0_7 + 1__0l + 0; char c = '\\0' + '\\377' + '\"' + 'é' + '€';",
    "double d = 1. + .5 + 1e-3 + 1f + 09.5 + 0x1.8p1 + 0x.8P-1f + 0x1p1 + 1_0.0_1e1_0D;",
];

const STATEMENTS: &[&str] = &[
    "a: for (;;) { break a; } for (int i = 0, j[] = {}; i < n; i++, --j) continue; do ; while (a);",
    "for (final @A Map.Entry<A, B> e : m.entrySet()) ; for (int a[] : b) ; for (i = 0, f();;) ;",
    "try (A a = f(); final var b = g(); c; this.d; C.this;) {} catch (final A | b.B e) {} finally {}",
    "synchronized (a) { assert a : b; } final class D {} @A final int n; record R() {} enum E {}",
    "switch (a) {} switch (a) { case 1: default: } switch (a) { case A, B: f(); default: g(); }",
    "x = switch (a) { case 1: yield (1); case 2: yield ++b; default: yield -1; } + 1;",
    "x = switch (a) { case A -> b -> c; case (int) B + C -> () -> d; case null, default -> throw e; };",
    "switch (a) { case P(int x, Q(var y, _)) when x > y -> {} case Box<T>(Unit()) -> {} }",
    "switch (a) { case a.B.Unit() -> {} case final int[] b when (c) -> {} case A _, B _ -> {} }",
    "switch (a) { case A when when when -> {} case B b when c ? d : e -> {} case c ? D : E -> {} }",
    "if (a instanceof final List<?> b && c instanceof P(int x) || d instanceof int[] == e) ;",
    "yield = 1; yield++; yield[0] = 2; Thread.yield(); yield.f(); yield: ; when(a).then(b);",
    "record = record.f(record); var var = non-sealed; sealed = module.open;",
    "f(a -> b -> c, (a, b) -> {}, (int a, final B<C>... b) -> a, (var a, @A var b) -> a, _ -> 1);",
    "x = c ? a -> 1 : (A & B) () -> 2; x = (A) (B) a -> a + 1; x = (@A B) c; x = (@A int) -c;",
    "f(A::new, int[]::new, A<B>::c, a.B<C>.D<E>[]::clone, super::a, A.super::b, a()::<T>b);",
    "f(int.class, void.class, a.B[][].class, A.this, A.super.b, A.super.<T>c(), a.<B<C>>d());",
    "f(new int[1][], new @A int @B [1] @C [], new A<?>[] {}[0], new int[] {1}.length);",
    "new A<>() {}; a.new B<>().new <T>C(); new a.@A B<C>.D().e++; (a) = 1; ((A) a).b[0]--;",
    "a >>= 1; a >>>= b >>> c >> d; x = a < b == c > d; x = i < n >> 1; f(a < b, c > d);",
];

#[test]
fn reads_rare_declarations() {
    check_accepts(FILES.iter().map(|&file| file.to_owned()));
    check_accepts(MEMBERS.iter().map(|members| in_class(members)));
}

#[test]
fn reads_rare_statements() {
    check_accepts(STATEMENTS.iter().map(|statements| in_method(statements)));
}

const BROKEN_FILES: &[&str] = &[
    "class C {",
    "class C {} }",
    "class {}",
    "class C {} import a.B;",
    "import a.B; package c;",
    "class C extends A, B {}",
    "class C implements I extends A {}",
    "class C extends int {}",
    "void m() {}",
    "interface I { I() {} }",
    "record R {}",
    "module m { class C {} }",
];

const BROKEN_MEMBERS: &[&str] = &[
    "int n",
    "void v;",
    "int goto;",
    "void m(a) {}",
    "void m(int a,) {}",
    "List<int> a;",
    "List<List<A> a;",
    "List<> a;",
    "f();",
    "int n = 09;",
    "int n = 1_;",
    "char c = 'ab';",
    "String s = \"\"\"a\"\"\";",
];

const BROKEN_STATEMENTS: &[&str] = &[
    "a + b;",
    "a;",
    "f() = 1;",
    "x = a > > b;",
    "x = (a;",
    "x = new int[];",
    "x = new int[1] {1};",
    "x = (a, int b) -> c;",
    "static int n;",
    "if (a) int n;",
    "else {}",
    "try {}",
    "for (a; b) {}",
    "switch (a) { f(); }",
    "switch (a) { case 1 -> f(); case 2: g(); }",
    "super();",
];

#[test]
fn refuses_broken_programs() {
    let java = java();
    let files = BROKEN_FILES.iter().map(|&file| file.to_owned());
    let members = BROKEN_MEMBERS.iter().map(|members| in_class(members));
    let statements = BROKEN_STATEMENTS.iter().map(|source| in_method(source));
    for source in files.chain(members).chain(statements) {
        assert!(java.refuses(&source).contains("error"), "{source}");
    }
}

#[test]
fn names_the_cause_of_a_broken_token() {
    for (source, cause) in [
        ("String s = \"a\\q\";", "invalid escape"),
        ("String s = \"a;\n", "not closed on its line"),
        ("} /* a * b", "never closed"),
    ] {
        assert!(java().refuses(in_class(source)).contains(cause), "{source}");
    }
}

#[test]
fn operators_group_by_precedence_and_runs_are_lists() {
    assert_eq!(
        expression("a - b + c * -d % e"),
        "additive_expression(a - b + multiplicative_expression(c * unary_minus_expression(- d) % e))"
    );
    assert_eq!(
        expression("a > b >> c + d"),
        "relational_expression(a > shift_expression(b JOINED_GREATER:> > additive_expression(c + d)))"
    );
    assert_eq!(
        expression("a | b ^ c & d | e"),
        "inclusive_or_expression(a | exclusive_or_expression(b ^ and_expression(c & d)) | e)"
    );
    assert_eq!(
        expression("a = b ? c : d ? e : f"),
        "assignment(a assignment_operator(=) conditional_expression(b ? c : conditional_expression(d ? e : f)))"
    );
}

#[test]
fn parentheses_are_a_cast_only_where_java_says_so() {
    assert_eq!(
        expression("(a) - b"),
        "additive_expression(parenthesized_expression((a )) - b)"
    );
    assert_eq!(
        expression("(A) b + c"),
        "additive_expression(cast_expression((A ) b) + c)"
    );
    assert_eq!(
        expression("(int) -b"),
        "cast_expression((primitive_type(INT:int) ) unary_minus_expression(- b))"
    );
    assert_eq!(
        expression("(a) -> b + c"),
        "lambda_expression(lambda_parameters((identifier_list(a) )) ARROW:-> additive_expression(b + c))"
    );
}

#[test]
fn angle_brackets_compare_or_hold_types() {
    assert_eq!(
        expression("a.f(b < c, d > e)"),
        "method_invocation(a . method_name(f) arguments((argument_list(\
         relational_expression(b < c) , relational_expression(d > e)) )))"
    );
    assert_eq!(
        expression("A<B<C>>::d"),
        "method_reference(parameterized_type(A type_arguments(< parameterized_type(\
         B type_arguments(< C JOINED_GREATER:>)) >)) DOUBLE_COLON::: method_name(d))"
    );
}

#[test]
fn else_belongs_to_the_nearest_if() {
    assert_eq!(
        tree("if (a) if (b) ; else ;"),
        "if_then_statement(IF:if (a ) if_then_else_statement(\
         IF:if (b ) empty_statement(;) ELSE:else empty_statement(;)))"
    );
}

#[test]
fn a_case_holds_a_constant_or_a_pattern() {
    let switch = tree("switch (a) { case B -> c -> d; case Unit() -> e; }");
    assert!(switch.contains("switch_label(CASE:case B) ARROW:-> lambda_expression("));
    assert!(switch.contains("switch_label(CASE:case record_pattern(type_name(Unit) ()))"));
}

#[test]
fn a_contextual_keyword_is_a_name_elsewhere() {
    assert_eq!(tree("yield yield;"), "yield_statement(YIELD:yield yield ;)");
    assert_eq!(
        expression("non-sealed"),
        "additive_expression(non - sealed)"
    );
    assert_eq!(
        tree("\\u0072eturn \\u0061;"),
        "return_statement(RETURN:\\u0072eturn \\u0061 ;)"
    );
}

#[test]
fn an_escaped_line_break_ends_a_comment() {
    let source = in_class("// \\u0041 \\u000a int a; // \\\\u000a int b;\n");
    assert_eq!(java().convert(&[], source, 0).count("field_declaration"), 1);
}

#[test]
fn the_sample_has_its_declarations() {
    let run = java().convert(&[], include_str!("../../../samples/Shapes.java"), 0);
    let names = [
        "method_declaration",
        "record_declaration",
        "switch_rule",
        "lambda_expression",
        "TEXT_BLOCK",
    ];
    assert_eq!(names.map(|name| run.count(name)), [2, 2, 3, 1, 1]);
}
