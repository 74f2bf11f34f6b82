use std::ops::Range;

use super::Spec;

const EVERYTHING: &str = r#"/* A comment
%% over lines */
%option noyywrap prefix="my" nodefault
%top{
  int top[] = { 1 };
}
%e 2000
%array
%Start A
%x B C /* remark */
%{
int block;
%}
  int indented;
D [0-9]
%%
  entry();
%{
more_entry();
%}
a |
b   { if (x) { f("}", '{'); } /* } */
    }
  /* between
rules */
<A>{ /* remark */
  <B>{D} one(); two();
  <<EOF>> %{ percent(); %}
}
c
%%
int last;"#;

fn texts<'a>(text: &'a str, spans: &[Range<usize>]) -> Vec<&'a str> {
    let pieces = spans.iter().map(|span| text[span.clone()].trim());
    pieces.collect()
}

/// Each error's message, and the text that it marks.
fn errors(text: &str) -> Vec<(String, &str)> {
    let errors = Spec::read(text.as_bytes(), false).expect_err(text);
    let described = errors.into_iter().map(|error| {
        let marked = &text[error.labels[0].span.range()];
        (error.message, marked)
    });
    described.collect()
}

#[test]
fn sections_are_split_into_their_parts() {
    let from_windows = format!("\u{feff}{}", EVERYTHING.replace('\n', "\r\n"));
    for text in [EVERYTHING.to_owned(), from_windows] {
        let spec = Spec::read(text.as_bytes(), false).unwrap();
        let mut declarations = texts(&text, &spec.declarations);
        declarations.extend(texts(&text, spec.user_code.as_slice()));
        declarations.retain(|code| !code.is_empty());
        assert_eq!(
            declarations,
            [
                "int top[] = { 1 };",
                "int block;",
                "int indented;",
                "int last;"
            ]
        );
        assert_eq!(texts(&text, &spec.entry), ["entry();", "more_entry();"]);
        let actions = texts(&text, &spec.actions);
        assert!(actions[0].starts_with("{ if") && actions[0].ends_with("    }"));
        assert_eq!(actions[1..], ["one(); two();", "percent();", ""]);

        let rules = spec.rules.iter();
        let rules = rules.map(|rule| (&text[rule.span.clone()], &rule.conditions[..], rule.action));
        let expected: [(_, &[u32], _); 5] = [
            ("a", &[], 0),
            ("b", &[], 0),
            ("<B>{D}", &[1, 2], 1),
            ("<<EOF>>", &[1], 2),
            ("c", &[], 3),
        ];
        assert_eq!(Vec::from_iter(rules), expected);
        let exclusive = spec
            .conditions
            .iter()
            .map(|condition| condition.is_exclusive);
        assert_eq!(Vec::from_iter(exclusive), [false, false, true, true]);
        assert!(spec.options.no_default);
        assert_eq!(spec.options.prefix.as_deref(), Some("my"));
    }
}

#[test]
fn errors_mark_their_place() {
    let cases = [
        ("D a\n", "no rules section", ""),
        ("%token A\n%%", "not a Flex directive", "%token"),
        ("%{\nint x;\n%%\n", "never closed", "%{"),
        ("D a\nD b\n%%", "defined twice", "D"),
        (
            "D a /* note */\n%%\n{D} ;",
            "white space ends the pattern",
            " ",
        ),
        ("D a{E}\nE {D}\n%%\n{D} ;", "in terms of itself", "{D}"),
        ("%%\n(a ;", "never closed", "("),
        ("%%\na) ;", "closes no", ")"),
        ("%%\n[ab ;\n", "never closed", "["),
        ("%%\n\"ab ;\n", "never closed", "\""),
        ("%%\n[z-a] ;", "runs backwards", "z"),
        ("%%\n[[:word:]] ;", "unknown class", "["),
        ("%%\n*a ;", "nothing here to repeat", "*"),
        ("%%\na{3,2} ;", "wrong order", "}"),
        ("%%\na/b$ ;", "used twice", "$"),
        ("%%\n(a/b) ;", "cannot stand in parentheses", "/"),
        ("%%\na { f();\nb ;", "never closed", "{"),
        ("%x X\n%%\n<X>{\na ;\n", "never closed", "{"),
        ("%%\na |\n", "no rule follows", "a"),
    ];
    for (text, words, marked) in cases {
        let errors = errors(text);
        assert!(errors[0].0.contains(words), "{text}: {errors:?}");
        assert_eq!(errors[0].1, marked, "{text}");
    }
}

#[test]
fn all_unknown_names_are_reported() {
    let marked = errors("%%\n<X>a ;\n{D}+b ;\n")
        .into_iter()
        .map(|error| error.1);
    assert_eq!(Vec::from_iter(marked), ["X", "{D}"]);
}

#[test]
fn errors_are_listed_up_to_a_limit() {
    assert_eq!(
        errors(&format!("%%\n{}", "<X>a ;\n".repeat(1000))).len(),
        100
    );
}

#[test]
fn lone_carriage_returns_are_named() {
    for text in ["%%\ra ;\r", "D a\r%%\r{D} ;\n"] {
        assert!(errors(text)[0].0.contains("lone CR"), "{text:?}");
    }
    assert!(Spec::read(b"%%\n[\r] ;\n", false).is_ok());
}

#[test]
fn patterns_that_would_explode_are_refused() {
    let doubling: String = (1..40)
        .map(|n| format!("D{n} {{D{0}}}{{D{0}}}\n", n - 1))
        .collect();
    let cases = [
        (
            format!("D0 [{}]\n{doubling}%%\n{{D39}} ;", "a".repeat(4000)),
            "expand to more than",
        ),
        (format!("%%\n{} ;", "(".repeat(100_000)), "nested more than"),
        (
            format!("%%\na{} ;", "+?".repeat(100_000)),
            "nested more than",
        ),
        ("%%\na{99999999999} ;".to_owned(), "count is over"),
    ];
    for (text, words) in cases {
        assert!(errors(&text)[0].0.contains(words), "{words}");
    }
}

#[test]
fn damaged_files_give_a_result_or_errors_within_the_text() {
    let mut random = fastrand::Rng::with_seed(7);
    let whole = EVERYTHING.as_bytes();
    for _ in 0..3000 {
        let mut text = whole[..random.usize(whole.len() / 2..=whole.len())].to_vec();
        for _ in 0..3 {
            let at = random.usize(..text.len());
            text[at] = *random.choice(b"{}[]()<>\"\\/*%$^|\n ").unwrap();
        }
        for error in Spec::read(&text, false).err().unwrap_or_default() {
            assert!(text.get(error.labels[0].span.range()).is_some());
        }
    }
}
