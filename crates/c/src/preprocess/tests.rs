use yaxx_text::files::{File, Files};

use super::*;

/// Headers by name. Only quoted names are found.
struct Folder(Vec<(&'static str, FileId, Rc<[u8]>)>);

impl Folder {
    fn new(headers: &[(&'static str, &str)]) -> Self {
        let mut files = Files::default();
        let add =
            |&(name, text): &(_, &str)| (name, files.add(File::default()), text.as_bytes().into());
        Self(headers.iter().map(add).collect())
    }
}

impl Includes for Folder {
    fn open(&mut self, name: &str, is_quoted: bool, _: FileId) -> Option<(FileId, Rc<[u8]>)> {
        let (_, file, text) = self.0.iter().find(|header| is_quoted && header.0 == name)?;
        Some((*file, text.clone()))
    }
}

/// The tokens that remain, or the error's message.
fn run(preprocessor: &mut Preprocessor, text: &str, headers: &[(&'static str, &str)]) -> String {
    let tokens = tokenize(text.as_bytes(), FileId::AT_HAND, 0);
    match preprocessor.run(&tokens, &mut Folder::new(headers)) {
        Ok(tokens) => (tokens.iter().map(Token::spelling).collect::<Vec<_>>()).join(" "),
        Err(error) => error.message,
    }
}

fn expand(text: &str) -> String {
    run(&mut Preprocessor::new(), text, &[])
}

/// Each case has definitions parted by `;`, a text, and what that becomes.
fn check(cases: &[(&str, &str, &str)]) {
    for (definitions, text, expected) in cases {
        let text = format!("#define {}\n{text}", definitions.replace(';', "\n#define "));
        assert_eq!(expand(&text), *expected, "{text}");
    }
}

#[test]
fn rescans_but_never_expands_a_macro_within_itself() {
    check(&[
        ("A B+1; B 2", "A", "2 + 1"),
        ("A A B; B A", "A B", "A A A B"),
        (
            "F(x) [x]",
            "F F(F(1)) F\n((a,b)\n)",
            "F [ [ 1 ] ] [ ( a , b ) ]",
        ),
        ("F (x) x", "F(1)", "( x ) x ( 1 )"),
        ("F(x) x; G F", "G(1) F(G)(2)", "1 F ( 2 )"),
        ("F(x) x; N N+1", "F(F(N))", "N + 1"),
        ("F(x) x G; G(x) x F", "F(1)(2)(3)", "1 2 3 G"),
        ("F(x) <x>; OPEN F(a", "OPEN b)", "< a b >"),
        ("F(x,y) y x; G(x) F(x); PAIR 1,2", "G(PAIR)", "2 1"),
        (
            "F(x,y) [x|y]",
            "F(,) F(1) F(1,2,3)",
            "[ | ] [ 1 | ] [ 1 | 2 ]",
        ),
        ("A 1", "A\n#undef A\nA\n#define A 2\nA", "1 A 2"),
        ("F(x) x", "F(\n#if 0\n1\n#else\n2\n#endif\n)", "2"),
    ]);
}

#[test]
fn quotes_and_pastes() {
    check(&[
        ("Q(x) #x", "Q(  a+ /**/\n b ) Q()", r#""a+ b" """#),
        ("Q(x) #x", r#"Q("a\n" '"')"#, r#""\"a\\n\" '\"'""#),
        ("Q(x) #x; V(x) Q(x); N 4", "Q(N) V(-N)", r#""N" "-4""#),
        (
            "P(x,y) x##y",
            "P(a,1) P(1,e3) P(<,<=) P(a b,c d)",
            "a1 1e3 <<= a bc d",
        ),
        ("P(x,y) x##y; N 4; NN 5", "P(N,N) P(N,1) P(,N)", "5 N1 4"),
        (
            "P(x,y,z) <x##y##z>",
            "P(a,,c) P(,,c) P(a,,) P(,,)",
            "< ac > < c > < a > < >",
        ),
        ("T(x) token::T_##x", "T(IF)", "token :: T_IF"),
        ("AB a ## b; W(x) L ## #x", "AB W(c)", "ab \"c\""),
        ("P(x,y) x##y", "P(a,+)", "a +"),
    ]);
}

#[test]
fn takes_variable_arguments() {
    check(&[
        (
            "F(a,...) a(__VA_ARGS__)",
            "F(f,1,(2,3)) F(g)",
            "f ( 1 , ( 2 , 3 ) ) g ( )",
        ),
        ("Q(...) #__VA_ARGS__", "Q(a, b,c)", r#""a, b,c""#),
        ("F(a,rest...) rest a", "F(1,2,3)", "2 , 3 1"),
        (
            "F(a,...) [a, ## __VA_ARGS__]; N 4",
            "F(1) F(1,N,3)",
            "[ 1 ] [ 1 , 4 , 3 ]",
        ),
        (
            "F(a,rest...) [a, ## rest]",
            "F(1) F(1,2)",
            "[ 1 ] [ 1 , 2 ]",
        ),
        (
            "F(...) a __VA_OPT__((b)); E",
            "F() F(E) F(1)",
            "a a a ( b )",
        ),
        (
            "THIRD(a,b,c,...) c; COUNT(...) THIRD(__VA_ARGS__,2,1)",
            "COUNT(x) COUNT(x,y)",
            "1 2",
        ),
    ]);
}

#[test]
fn evaluates_conditions() {
    for (condition, holds) in [
        ("1 + 2 * 3 == 7 && 8 - 2 - 1 == 5", true),
        ("defined A && defined(F) && !defined B", true),
        ("F(A) == 3 && B == 0 && HAS_A", true),
        ("-1 < 0u", false),
        ("(1 ? -1 : 0u) > 0 && -8 >> 1 == -4", true),
        ("1 << 40 > 0xffffffff", true),
        ("'a' == 97 || 1 / 0", true),
        ("__has_include(<a.h>)", false),
        ("1 +", false),
        ("", false),
    ] {
        let macros = "#define A 2\n#define F(x) x+1\n#define HAS_A defined(A)";
        let text = format!("{macros}\n#if {condition}\ntrue\n#else\nfalse\n#endif");
        assert_eq!(expand(&text), holds.to_string(), "{condition}");
    }
}

#[test]
fn takes_one_branch_of_each_section() {
    for (text, expected) in [
        ("#if 0|a|#elif 1|b|#elif 1|c|#else|d|#endif|e", "b e"),
        ("#ifdef A|#if 0|#else|a|#endif|#define B b|#endif|B", "B"),
        ("#if 0|don't|#elifndef A|a|#endif", "a"),
        ("#endif|#else|#|#error no|# 3|a # b|#if 0|c", "a # b"),
    ] {
        assert_eq!(expand(&text.replace('|', "\n")), expected, "{text}");
    }
}

#[test]
fn includes_headers() {
    let headers = [
        ("plain", "p"),
        ("once", "#pragma once\no"),
        (
            "guarded",
            "#ifndef G\n#define G\ng\n#include \"guarded\"\n#endif",
        ),
        ("either", "#ifndef E\n#define E\ne\n#else\nf\n#endif"),
        ("open", "#if 0"),
    ];
    for (names, expected) in [
        (r#""plain" "plain" <plain> "missing""#, "p p"),
        (r#""once" "guarded" "once" "guarded""#, "o g"),
        (r#""either" "either""#, "e f"),
        (r#""open" NAME"#, "p"),
    ] {
        let text = format!(
            "#define NAME \"plain\"\n#include {}",
            names.replace(' ', "\n#include ")
        );
        assert_eq!(run(&mut Preprocessor::new(), &text, &headers), expected);
    }
}

#[test]
fn keeps_macros_between_runs_and_guards_reserved_names() {
    let mut preprocessor = Preprocessor::new();
    run(&mut preprocessor, "#define A 1\n#define B 1", &[]);
    preprocessor.reserve("A");
    preprocessor.reserve_in_headers("B");
    let text = "#undef A\n#include \"h\"\nA B\n#define B 3\nB";
    let headers = [("h", "#define B 2")];
    assert_eq!(run(&mut preprocessor, text, &headers), "1 1 3");
}

#[test]
fn stops_macros_that_grow_without_bound() {
    let doubling = |body: &str| {
        let line = |n: usize| {
            format!(
                "#define M{}(x) {}\n",
                n + 1,
                body.replace('M', &format!("M{n}"))
            )
        };
        (0..60).map(line).collect::<String>() + "M60(a)"
    };
    let nested = "F(".repeat(100_000) + &")".repeat(100_000);
    for text in [
        format!("#define M0(x) x\n{}", doubling("M(x) M(x)")),
        format!("#define M0(x)\n{}", doubling("M() M()")),
        format!("#define M0(x) x\n{}", doubling("M(x##x)")),
        format!("#define M0(x) x\n{}", doubling("M(#x #x)")),
        format!("#define F(x) x\n{nested}"),
        format!("#define F(x) x\n{}", "F(".repeat(101)),
    ] {
        assert!(expand(&text).starts_with("macros expand to more than"));
    }
}

#[test]
fn stops_headers_that_include_themselves() {
    let include = "#include \"h\"\n";
    let with = |header: &str| run(&mut Preprocessor::new(), include, &[("h", header)]);
    assert_eq!(
        with(&format!("{include}a")).matches('a').count(),
        MAX_INCLUDE_DEPTH
    );
    assert!(with(&include.repeat(2)).starts_with("the included files come to more than"));
}

#[test]
fn deep_input_needs_no_deep_stack() {
    let chain: String = (0..100_000)
        .map(|n| format!("#define M{n} M{}\n", n + 1))
        .collect();
    assert_eq!(expand(&(chain + "M0")), "M100000");
    assert_eq!(expand(&("#if 1\n".repeat(100_000) + "a")), "a");
    for opener in ["(", "!", "1?", "1?1:", "1+("] {
        let text = format!("#if {}1\n#else\nunread", opener.repeat(100_000));
        assert_eq!(expand(&text), "unread", "{opener}");
    }
}

#[test]
fn random_directives_do_not_disturb_the_next_run() {
    const WORDS: &str = "|#define~A |#define~F( |#define~G(x,...) |#undef |#if |#elif |#else \
        |#endif |#ifndef |#include |#include~\"h\" | | A A F F( G( x x ( ) ) , ... # ## ## \
        __VA_ARGS__ __VA_OPT__ defined ! 1 0xffffffffffffffff << / - * ? : < > \"s\" 'c'";
    let words: Vec<_> = WORDS.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(2);
    let mut text = || {
        let chosen: Vec<_> = (0..30)
            .map(|_| words[random.usize(..words.len())])
            .collect();
        chosen.join(" ").replace('|', "\n").replace('~', " ")
    };
    for _ in 0..5_000 {
        let (mut preprocessor, main) = (Preprocessor::new(), text());
        run(
            &mut preprocessor,
            &main,
            &[("h", &text().replace("include", "if"))],
        );
        assert_eq!(run(&mut preprocessor, "#define Z 1\nZ", &[]), "1", "{main}");
    }
}
