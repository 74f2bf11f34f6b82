//! Hostile documents, XPaths and templates.

use crate::support::{Run, Sandbox};

const MILLION: usize = 1_000_000;

fn document(attributes: &str, content: &str) -> String {
    format!("<y:r xmlns:y='urn:YAcc-Xml-eXtension' {attributes}>{content}</y:r>")
}

fn numbered(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

fn annotate(sandbox: &Sandbox, xml: &str, xpath: &str, pair: &str) -> Run {
    sandbox.run(&["annotate", "-n", "my=urn:my", "-", xpath, pair], xml)
}

#[track_caller]
fn assert_refused(run: &Run, message: &str) {
    let is_refused = run.status == 2 && run.stderr.contains(message);
    assert!(is_refused, "{message}: {}: {:.500}", run.status, run.stderr);
}

#[test]
fn no_external_entity_or_dtd_is_loaded() {
    let sandbox = Sandbox::new();
    sandbox.write("outside.txt", "LOADED");
    let declarations = "<!ENTITY e 'LOADED'><!ATTLIST y:r a CDATA 'LOADED'>";
    sandbox.write("outside.dtd", declarations);
    let laughs = numbered(30, |n| format!("<!ENTITY e{n} '&e{0};&e{0};'>", n + 1));
    for doctype in [
        "[<!ENTITY e SYSTEM 'outside.txt'>]",
        "SYSTEM 'outside.dtd'",
        "[<!ENTITY % p SYSTEM 'outside.dtd'> %p;]",
        &format!("[{laughs}<!ENTITY e30 'LOADED'><!ENTITY e '&e0;'>]"),
    ] {
        for (attributes, content, status) in [("", "a", 0), ("", "&e;", 2), ("b='&e;'", "a", 2)] {
            let xml = format!("<!DOCTYPE y:r {doctype}>{}", document(attributes, content));
            let unparsed = sandbox.run(&["unparse"], &xml);
            for run in [unparsed, annotate(&sandbox, &xml, "/*", "n=concat(., @*)")] {
                assert_eq!(run.status, status, "{xml}: {}", run.stderr);
                assert!(!run.text().contains("LOADED") && !run.stderr.contains("LOADED"));
            }
        }
    }
}

#[test]
fn what_annotate_cannot_hold_is_refused_and_still_unparsed() {
    let attributes = |count| numbered(count, |n| format!("a{n}='' "));
    let prefixes = |count| numbered(count, |n| format!("xmlns:a{n}='u' "));
    let scopes = numbered(10_001, |n| format!("<e xmlns:a='u{n}'/>"));
    let names = numbered(60_001, |n| format!("<e{n}/>"));
    let long = format!("xmlns:a='{}'", "u".repeat(257));
    let sandbox = Sandbox::new();
    for (xml, message) in [
        (document(&attributes(50_000), "a"), "128 attributes"),
        (document(&prefixes(100), "a"), "64 prefixes"),
        (document("", &format!("{scopes}a")), "10000 different ways"),
        (document("", &format!("{names}a")), "60000 different names"),
        (document(&long, "a"), "256 bytes"),
        (document("", "<y:b:c>a</y:b:c>"), "not a name"),
    ] {
        assert_refused(&annotate(&sandbox, &xml, "/*", "n=1"), message);
        assert_eq!(sandbox.run(&["unparse"], xml).text(), "a");
    }
}

#[test]
fn a_declaration_on_every_element_is_one_scope() {
    let nested = "<y:e xmlns:a='u'>".repeat(20_000) + "a" + &"</y:e>".repeat(20_000);
    let xml = document("", &("<y:e xmlns:a='u'/>".repeat(20_000) + &nested));
    let run = annotate(&Sandbox::new(), &xml, "/*", "n=count(//*)");
    assert!(run.text().contains("my:n=\"40001\""), "{}", run.stderr);
}

#[test]
fn a_million_levels_are_written_in_every_form_and_searched() {
    let sandbox = Sandbox::rules("s: NUM | NUM s;");
    let source = "1 ".repeat(MILLION);
    let json = sandbox.with_grammar(&["--format", "json"], &source);
    assert_eq!(json.text().matches("]}").count(), MILLION);
    let depth = "count((//s)[last()]/ancestor-or-self::s)";
    let run = sandbox.with_grammar(&["query", "--shape", "full", depth], &source);
    assert_eq!(run.text(), "1000000\n");
}

#[test]
fn indentation_stops_growing() {
    let sandbox = Sandbox::rules("s: NUM | NUM s;");
    for format in ["xml", "json", "tree"] {
        let run = sandbox.with_grammar(
            &["--shape", "full", "--format", format, "--pretty"],
            "1 ".repeat(1_000),
        );
        let blanks = |line: &str| line.len() - line.trim_start().len();
        assert_eq!(run.text().lines().map(blanks).max(), Some(512), "{format}");
    }
}

#[test]
fn a_template_cannot_square_a_source() {
    let arguments = ["rewrite", "//NUM", "--with", "{/}", "-"];
    let run = Sandbox::rules("s: NUM | s NUM;").with_grammar(&arguments, "1 ".repeat(10_000));
    assert_refused(&run, "larger than 32 MiB");
}

/// Each is as long as the sum up to there, so to list all of their children would take 40 GB.
#[test]
fn matches_that_share_a_start_cost_no_more_than_others() {
    let sandbox = Sandbox::rules("s: NUM | s '+' NUM;");
    for shape in ["flat", "full"] {
        let arguments = [
            "query", "-c", "-p", "$A + $B", "--where", "$A != $B", "--shape", shape,
        ];
        let run = sandbox.with_grammar(&arguments, "1+".repeat(70_000) + "1");
        assert_eq!(run.text(), "69999\n");
    }
}

#[test]
fn a_last_list_hole_does_not_try_each_length() {
    let sandbox = Sandbox::rules("s: NUM | s ',' NUM;");
    let run = sandbox.with_grammar(
        &["query", "-c", "-p", "1, $$$REST"],
        "1,".repeat(20_000) + "2",
    );
    assert_eq!(run.text(), "20000\n");
}

#[test]
fn nested_matches_are_refused_before_they_are_too_deep_or_too_many() {
    let sandbox = Sandbox::rules("s: NUM | '(' s ')' | '(' s '+' s ')';");
    let rewrite = |template, depth| {
        let source = format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
        sandbox.write("in", source);
        let arguments = [
            "rewrite",
            "-p",
            "($A)",
            "--with",
            template,
            "--in-place",
            "in",
        ];
        sandbox.with_grammar(&arguments, "")
    };
    let result = |template, depth| {
        assert_eq!(rewrite(template, depth).status, 0);
        sandbox.read("in")
    };
    assert_eq!(result("($A+2)", 200).matches("+2").count(), 200);
    assert_refused(&rewrite("($A+2)", 201), "nested over 200 deep");
    assert_eq!(result("2", 201), "2");
    assert_eq!(result("($A+$A)", 2), "((1+1)+(1+1))");
    assert_refused(&rewrite("($A+$A)", 40), "would repeat over 200000");
}

#[test]
fn an_xpath_may_take_as_long_as_it_needs() {
    let (xpath, source) = ("count(//s[contains(., 'x')])", "1 ".repeat(70_000));
    let run = Sandbox::rules("s: NUM | s NUM;")
        .with_grammar(&["query", "--shape", "full", xpath], source);
    assert_eq!(run.text(), "0\n", "{}", run.stderr);
}

/// The source after a diff, whose hunks must fit it exactly.
fn patched(source: &str, diff: &str) -> String {
    let (mut old, mut new) = (source.lines().zip(1..).peekable(), String::new());
    for line in diff.lines().skip(2) {
        let (mark, text) = line.split_at(1);
        if mark == "@" {
            let start: usize = text[3..text.find(',').unwrap()].parse().unwrap();
            while let Some((kept, _)) = old.next_if(|&(_, number)| number < start) {
                new.extend([kept, "\n"]);
            }
        }
        if matches!(mark, " " | "-") {
            assert_eq!(old.next().unwrap().0, text);
        }
        if matches!(mark, " " | "+") {
            new.extend([text, "\n"]);
        }
    }
    new.extend(old.flat_map(|(kept, _)| [kept, "\n"]));
    new
}

#[test]
fn the_diff_of_a_long_file_with_few_different_lines_is_right() {
    let mut random = fastrand::Rng::with_seed(1);
    let lines = (0..100_000).map(|_| format!("{}\n", random.u8(0..10)));
    let source: String = lines.collect();
    let sandbox = Sandbox::rules("s: NUM | s NUM;");
    for (xpath, template, removed) in [
        ("//NUM[. = 1]", "7 7", Some(source.matches('1').count())),
        ("//NUM[. < 3]", "{. * .}\n{.}", None),
        ("//NUM[. < 3]", "{. * .}", None),
        ("//NUM", "{(. + 1) mod 10}", None),
        ("//src:space[preceding-sibling::*[1] = 5]", " ", None),
    ] {
        sandbox.write("in", source.clone() + "0\n0\n");
        let (old, arguments) = (
            sandbox.read("in"),
            ["rewrite", xpath, "--with", template, "in"],
        );
        let diff = sandbox.with_grammar(&arguments, "");
        sandbox.with_grammar(&[&arguments[..], &["--in-place"]].concat(), "");
        assert!(patched(&old, diff.text()) == sandbox.read("in"), "{xpath}");
        let count = diff.text().matches("\n-").count();
        assert!(removed.is_none_or(|removed| removed == count), "{xpath}");
    }
}

/// The first is indexed from streamed parts. `like` makes the second keep its whole derivation.
#[test]
fn a_long_list_is_the_same_document_whether_or_not_it_is_streamed() {
    let rows = (0..40_000).map(|row| format!("{row},\"a\u{c}é\",\r\n\n"));
    let c = (0..9_000)
        .map(|it| format!("int f{it}(void) {{ return 1; }} /* c */\n"))
        .chain(["#define A b\nint (".into()]);
    for (language, source) in [("csv", rows.collect::<String>()), ("ansic", c.collect())] {
        let [streamed, whole] = ["/*", "/*[not(like('x'))]"].map(|xpath| {
            Sandbox::bundled(language)
                .with_grammar(&["query", "--xml", "--positions", xpath], &source)
        });
        assert_eq!(streamed.stderr, whole.stderr);
        assert!(streamed.stdout == whole.stdout && whole.stdout.len() > source.len());
    }
}
