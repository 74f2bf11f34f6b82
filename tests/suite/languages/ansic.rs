//! C: what it reads, what it takes each name for, and broken programs that it refuses.

use crate::support::Sandbox;

fn c() -> Sandbox {
    Sandbox::bundled("ansic")
}

/// One run for all the sources, which must give no message at all.
#[track_caller]
fn check_accepts(sources: &[&str]) {
    let c = c();
    for (index, source) in sources.iter().enumerate() {
        c.write(&format!("src/{index}.c"), source);
    }
    let run = c.with_grammar(&["check", "src"], "");
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
}

/// One run for all the sources, each of which must have a syntax error.
#[track_caller]
fn check_refuses(sources: &[&str]) {
    let c = c();
    for (index, source) in sources.iter().enumerate() {
        c.write(&format!("src/{index}.c"), source);
    }
    let run = c.with_grammar(&["check", "src"], "");
    for (index, source) in sources.iter().enumerate() {
        assert!(run.stderr.contains(&format!("/{index}.c:")), "{source}");
    }
}

/// In `marked`, each name that is not an IDENTIFIER has its role after an `@`:
/// `FILE@typedef` is a TYPEDEF_NAME, and `UNUSED@attribute` an ATTRIBUTE_MACRO.
/// Inactive text stands between `«` and `»`.
#[track_caller]
fn check_roles(marked: &str) {
    let mut pieces = marked.split('@');
    let mut source = pieces.next().unwrap().to_owned();
    source.extend(pieces.map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_lowercase())));
    let run = c().convert(&[], source.replace(['«', '»'], ""), 0);
    let mut found = String::new();
    let mut is_inactive = false;
    for piece in run.text().trim_end().split('<').skip(2) {
        let (tag, text) = piece.split_once('>').unwrap();
        if std::mem::take(&mut is_inactive) {
            found.push('»');
        }
        if tag.contains("kind=\"inactive\"") {
            is_inactive = true;
            found.push('«');
        }
        found.push_str(&quick_xml::escape::unescape(text).unwrap());
        let name = tag.strip_prefix("yaxx:").unwrap_or("");
        if let Some(role) = name.strip_suffix("_MACRO").or(name.strip_suffix("_NAME")) {
            found.push_str(&format!("@{}", role.to_lowercase()));
        }
    }
    assert_eq!(found, marked);
}

#[test]
fn standard_c_is_read() {
    check_accepts(&[
        "",
        "main(argc, argv) char **argv; { register i; return 0; }",
        "void (*signal(number, handler))() int number; void (*handler)(); { }",
        "int (*rows(void))[3] { } long unsigned const long int n; int static m;",
        "void f(int n, int a[static const 3], int b[*], int (*)(void), ...);",
        "struct s { int a : 2, : 0; union { int b; }; char tail[]; } v = { .a = 1, .tail[0] = 2, };",
        "_Static_assert(sizeof(int) > 1, \"int\"); _Alignas(8) _Atomic(int) _Thread_local a;",
        "int x = _Generic(1.0f, float: 1, enum e: 2, default: 3) + (int[]){ 1 }[0];",
        "enum e : unsigned char { A [[deprecated]] = 1 }; struct s { enum e : 2; };",
        "[[nodiscard]] constexpr auto x = 1'000uwb + 0b1 + 0x1.8p3 + u8'a'; _BitInt(3) y = {};",
        "void f(...) { typeof_unqual(nullptr) p; a: int z; [[fallthrough]]; b: }",
        "[[gnu::const, deprecated(\"old\")]] int f(void);",
        "typedef int bool; enum { false, true }; int typeof, asm;",
    ]);
}

#[test]
fn gnu_c_is_read() {
    check_accepts(&[
        "extern int f(const char *__restrict, ...) __asm__(\"\" \"g\") __attribute__((const, x(1)));",
        "__extension__ typedef unsigned __int128 u; _Complex _Float128 z; __builtin_va_list l;",
        "void f(void) { __label__ a; __auto_type p = &&a; a: goto *p; int g(void) { } }",
        "int f(int x) { switch (x) { case 1 ... 3: return x ?: ({ int y = x; y; }); } }",
        "void f(void) { asm volatile goto (\"\" : [a] \"=r\"(x) :: \"cc\" : out); } asm(\"nop\");",
        "struct __attribute__((packed)) s { int a; } v = { a: 1 }, w[] = { [0 ... 2] = {} };",
    ]);
}

#[test]
fn text_is_read_as_people_save_it() {
    check_accepts(&[
        "\u{FEFF}#define A \\\r\n  1 {\r\nint a;\r\n\x0c\r\nint b; // c \\\r\n d",
        "int $a, größe, \\u00e9; int lo\\\nng_name; char *s = \"a\\\nb\";",
        "%:define A {\nint a<:2:> = <% 1, 2 %>;",
        "#error don't\n#include <a/b.h> /* c\n d */\n#define S \"/*\"\n_Pragma(\"once\") int a;",
    ]);
}

#[test]
fn typedef_names_follow_the_scope_rules() {
    check_roles(
        "typedef int T, *P;
        void blocks(void) { T@typedef * a; { int T; T * a; } T@typedef * b; (P@typedef) - 1; }
        void loops(void) { for (int T = 0;;) T * 2; T@typedef * c; }
        void parameters(int T) { T * x; }
        void prototypes(T@typedef T), grouped(int (T@typedef));
        struct T { T@typedef T; unsigned P : 2; } *p;
        void others(void) { T: p->T; goto T; enum { T }; (T) - 1; }
        void inner(void) { typedef long U; U@typedef * u; int a, b; a * b; }
        T@typedef last;",
    );
}

#[test]
fn types_from_unseen_headers_are_recognised() {
    check_roles(
        "int f(Key@typedef, Value@typedef);
        extern const size_t@typedef __count;
        static Word@typedef attribute_count;
        void g(void) {
            FILE@typedef *file; Handler@typedef (*h)(int);
            x = (off_t@typedef) -1 + (Cast@typedef) (y) + (MAX) - 1 + sizeof(FILE@typedef);
            n = strlen (name) - 1; if (flag) (*p)++; p = (Node@typedef *) va_arg(list, char *);
        }",
    );
}

#[test]
fn macros_are_recognised_in_declarations() {
    check_roles(
        "__BEGIN_DECLS@declaration
        static INLINE@attribute BOOL@typedef f(int x UNUSED@attribute, int IGNORED@name(y)) { }
        extern int WINAPI@attribute g(void) __THROW@attribute __nonnull@attribute ((1));
        local@attribute File@typedef open OF@prototype((const char *, Mode@typedef));
        API@type(int) h(void) { LIST_OF@type(node) *nodes; }
        int PREFIXED@name(close)(int file) { }
        struct PACKED@attribute s { OBJECT_HEAD@declaration int a; ENTRY@type(s) link; };
        module_init@declaration(start);
        static DEFINE_LOCK@declaration(table);
        DECLARE_LIST@declaration(node)
        int after(void);
        int list[] = { HEAD@list(1) 2 };
        SYSCALL@declaration(name, int, a) { }",
    );
}

#[test]
fn macros_are_recognised_in_functions() {
    check_roles(
        "void f(void) {
            list_for_each@loop(p, head) visit(p);
            WITH@loop(lock) { TRACE@statement(1) return; }
            BEGIN_CRITICAL@statement n = read(); END_CRITICAL@statement
            printf(PREFIX@string \"%\" PRIu64@string \"\\n\", APPLY@expression(+, a, b));
            timercmp(a, b, <);
        }",
    );
}

#[test]
fn branches_are_inactive_only_where_they_do_not_fit() {
    for marked in [
        "#if A\nint f(void) { }\n#else\nint f(int a) { }\n#endif",
        "void f() {\n#if A\nif (a) {\n#endif\nb;\n#if A\n}\n#endif\n}",
        "#if 0\nint old;\n#endif",
        "void f() {\n#if A\nif (a) {\n#elif B\n«if (b) {»\n#else\n«{»\n#endif\n} }",
        "void f() {\n#if 0\n«if (a) {»\n#else\nif (b) {\n#endif\n} }",
        "#if A\nint f(int a)\n#else\n«int f(a)\n#if B\nint a;\n#endif»\n#endif\n{ }",
        "#if 0\n«This isn't C.»\n#else\nint x;\n#endif",
        "#if 0\n«some words»\n#endif\nint x;",
        "int x =\n#if A\nONE\n#else\n«TWO»\n#endif\n;",
        "int x =\n#ifdef A\n1\n#endif\n#ifdef B\n«2»\n#endif\n;",
        "#ifdef __cplusplus\n«extern \"C\" {»\n#endif\nint x;\n#ifdef __cplusplus\n«}»\n#endif",
    ] {
        check_roles(marked);
    }
}

#[test]
fn broken_declarations_are_refused() {
    check_refuses(&[
        "int int x y z 1",
        "int int x;",
        "int x y;",
        "int x",
        "int x int y;",
        "int x = ;",
        "int x = 0x;",
        "int a[] = { 1 2 };",
        "struct s { int a };",
        "struct s { int a; } int x;",
        "int f(void) int g(void);",
        "int f(void)(void);",
        "int f(int a,) { }",
        "int f(int a b) { }",
        "int f(void) {",
        "int f(void) { } }",
        "x = 1;",
        "int f(void) {\n#if 0\n",
        "hello world this is text",
        "int x; /* open",
        "char *s = \"open;",
        "#ifndef GUARD\nint x = ;\n#endif",
        "#if A\nint x;\n#else\nint x = ;\n#endif",
    ]);
}

#[test]
fn broken_statements_are_refused() {
    let bodies = [
        "x = 1 y = 2;",
        "first(1) second(2);",
        "do_it(x) return;",
        "return 0",
        "return 1 +;",
        "x = (1 + 2;",
        "f(1,);",
        "printf(\"%d\" x);",
        "if x > 0 return;",
        "else x;",
        "for (;) x;",
        "do x; while (1)",
        "a b c;",
        "int a; a b;",
        "x @ y;",
        "\n#if A\nx = 1\n#else\nx = 2;\n#endif\ny = 1;",
        "\n#if A\nx = 1;\n#else\nx = 2\n#endif\ny = 1;",
    ];
    let sources = bodies.map(|body| format!("void f(void) {{ {body} }}"));
    check_refuses(&sources.each_ref().map(String::as_str));
}

#[test]
fn trees_have_the_standards_shape() {
    assert_eq!(
        c().shaped("compact", "int f(char *s) { return g(s, 1 + 2 * 3); }"),
        "translation_unit(function_definition(basic_type(INT:int) \
         function_declarator(direct_declarator(IDENTIFIER:f) \
         parameters((parameter_declaration(basic_type(CHAR:char) \
         declarator(pointer(*) direct_declarator(IDENTIFIER:s))) ))) \
         compound_statement({ jump_statement(RETURN:return \
         function_call(primary_expression(IDENTIFIER:g) \
         (argument_expression_list(primary_expression(IDENTIFIER:s) , \
         additive_expression(constant(INTEGER_CONSTANT:1) + \
         multiplicative_expression(constant(INTEGER_CONSTANT:2) * \
         constant(INTEGER_CONSTANT:3)))) )) ;) })))"
    );
}

#[test]
fn branches_are_settled_alike_throughout_a_long_file() {
    let function = "#if A\nint f(int a)\n#else\nint f(long a)\n#endif\n{\n\
        #if B\nif (a) {\n#else\nif (!a) {\n#endif\nFILE *file; } }\n";
    let run = c().convert(&["--shape", "flat"], function.repeat(3000), 0);
    assert_eq!(run.count("function_definition"), 3000);
    assert_eq!(run.count("declaration"), 3000);
    assert_eq!(run.text().matches("kind=\"inactive\"").count(), 6000);
}

#[test]
fn recovery_keeps_the_functions_after_an_error() {
    let source = "void f(void) { a(); else { b(); } } int g(void) { } int h(void) { }";
    let run = c().convert(&["--recover"], source, 1);
    assert_eq!(run.count("function_definition"), 3);
}

#[test]
fn any_mixture_of_directives_and_tokens_is_restored() {
    let pieces = [
        "\n#if A\n",
        "\n#if 0\n",
        "\n#else\n",
        "\n#endif\n",
        "int ",
        "name ",
        "MACRO ",
        "f(a)",
        "1 ",
        "= ",
        ";",
        ";",
        "{",
        "}",
        "(",
        ")",
        "* ",
        ",",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let c = c();
    for index in 0..400 {
        let source: String = (0..random.usize(..120))
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect();
        c.write(&format!("src/{index}.c"), source);
    }
    let run = c.with_grammar(&["check", "--recover", "src"], "");
    assert_eq!(run.status, 1, "{}", run.stderr);
    assert_eq!(
        run.errors(),
        run.stderr.matches("error: syntax error").count(),
        "{}",
        run.stderr
    );
}
