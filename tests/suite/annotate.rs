//! `yaxx annotate`.

use crate::support::{Run, Sandbox};

const LISTS: &str = "list: item | list item ; item: ID | NUM | '(' list ')' ;";
const SOURCE: &[u8] = b"a /*\x0C\"<\t*/\r\n(b 1)";

fn annotate(sandbox: &Sandbox, document: impl AsRef<[u8]>, args: &[&str]) -> Run {
    sandbox.run(
        &[&["annotate", "--namespace", "my=urn:a?b=c&d", "-"], args].concat(),
        document,
    )
}

#[test]
fn attributes_are_added_and_the_source_stays() {
    let sandbox = Sandbox::rules(LISTS);
    for layout in [&[][..], &["--pretty"], &["--encoding", "latin1"]] {
        let document = sandbox.convert(layout, SOURCE, 0).stdout;
        let first = annotate(
            &sandbox,
            document,
            &["//ID", "n=position()", "my:depth = count(ancestor::item)"],
        );
        assert!(
            first
                .text()
                .contains(r#"<yaxx:ID my:n="2" my:depth="2">b<"#),
            "{}",
            first.stderr
        );
        let second = annotate(
            &sandbox,
            first.stdout,
            &["//ID[@my:n = 1]", "n=concat(//src:skip, //src:space[2])"],
        );
        assert!(
            second
                .text()
                .contains(r#"<yaxx:ID my:n="/*&quot;&lt;&#9;*/&#13;&#10;" my:depth="1">a<"#),
            "{}",
            second.text()
        );
        assert_eq!(
            second
                .text()
                .matches(r#"xmlns:my="urn:a?b=c&amp;d""#)
                .count(),
            1
        );
        assert_eq!(sandbox.run(&["unparse"], second.stdout).stdout, SOURCE);
    }
}

#[test]
fn what_other_tools_wrote_is_kept() {
    let document = b"<?xml version='1.0' encoding='ISO-8859-1'?><!DOCTYPE list SYSTEM 'none.dtd'><!--top-->\
        <list xmlns='urn:YAcc-Xml-eXtension' xml:lang='en-GB'><o:note xmlns:o='urn:o' xml:id='n'><b xmlns=''>!</b>\
        <ID><![CDATA[<]]>\xE9\x85</ID></o:note></list>";
    let run = annotate(
        &Sandbox::new(),
        document,
        &[
            "id('n')[lang('en')][self::o:note]/ID",
            "v=concat(name(), /comment(), .)",
        ],
    );
    let expected = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!--top-->\
        <list xmlns=\"urn:YAcc-Xml-eXtension\" xmlns:my=\"urn:a?b=c&amp;d\" xml:lang=\"en-GB\"><o:note xmlns:o=\"urn:o\" xml:id=\"n\">\
        <b xmlns=\"\">!</b><ID my:v=\"IDtop&lt;é\u{85}\">&lt;é\u{85}</ID></o:note></list>\n";
    assert_eq!((run.text(), run.status), (expected, 0), "{}", run.stderr);
    assert!(run.stderr.contains("the DOCTYPE is left out"));
}

#[test]
fn a_document_in_utf16_needs_no_mark_if_it_has_a_declaration() {
    let sandbox = Sandbox::rules(LISTS);
    let document = sandbox.convert(&[], "a /*é*/", 0);
    let units = document.text().encode_utf16();
    let utf16: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
    let run = annotate(&sandbox, utf16, &["/*", "n=."]);
    assert!(run.text().contains("my:n=\"a /*é*/\""), "{}", run.stderr);
}

#[test]
fn a_bad_call_is_refused() {
    let sandbox = Sandbox::rules(LISTS);
    let document = sandbox.convert(&[], "a", 0).stdout;
    let annotated = annotate(&sandbox, &document, &["//ID", "n=1"]).stdout;
    for (namespace, xpath, pair, message) in [
        ("t=urn:t", "//ID", "n", "<attribute>:1:1"),
        ("t=urn:t", "//ID", "a b=1", "<attribute>:1:1"),
        ("t=urn:t", "//ID", "n=count(", "<attribute>:1:9"),
        ("t=urn:t", "//ID", "n='\x01'", "cannot hold"),
        ("t=urn:t", "//text()", "n=1", "only elements"),
        ("t=urn:t", "1", "n=1", "needs nodes"),
        ("t=", "//ID", "n=1", "PREFIX=URI"),
        ("t=urn:yaxx:source:1", "//ID", "encoding=1", "of their own"),
        ("my=urn:t", "//ID", "n=1", "already uses the prefix my"),
    ] {
        let run = sandbox.run(&["annotate", "-n", namespace, "-", xpath, pair], &annotated);
        assert!(
            run.status == 2 && run.stderr.contains(message),
            "{pair}: {}",
            run.stderr
        );
    }
    for broken in [&document[..document.len() - 4], b"<a/>", b"a"] {
        let run = annotate(&sandbox, broken, &["//ID", "n=1"]);
        assert_eq!((run.status, run.text()), (2, ""));
    }
    assert!(
        annotate(&sandbox, &document, &["//NUM", "n=1"])
            .stderr
            .contains("selects nothing")
    );
}

#[test]
fn a_hundred_thousand_levels_are_annotated() {
    let (sandbox, source) = (Sandbox::rules(LISTS), "a ".repeat(100_000));
    let document = sandbox.with_grammar(&[], &source).stdout;
    let run = annotate(&sandbox, document, &["//list", "first=(.//ID)[1]"]);
    assert_eq!(run.text().matches("my:first=\"a\"").count(), 100_000);
    assert_eq!(sandbox.run(&["unparse"], run.stdout).text(), source);
}

#[test]
#[ignore = "needs xsltproc"]
fn the_stylesheet_restores_an_annotated_document() {
    let sandbox = Sandbox::rules(LISTS);
    sandbox.write("yaxx.xsl", sandbox.run(&["xsl"], "").stdout);
    let annotated = annotate(
        &sandbox,
        sandbox.convert(&[], SOURCE, 0).stdout,
        &["//*", "text=."],
    );
    assert_eq!(
        sandbox
            .tool("xsltproc", &["yaxx.xsl", "-"], annotated.stdout)
            .stdout,
        SOURCE
    );
}

#[test]
fn a_name_that_would_change_its_meaning_is_refused() {
    let document = "<a xmlns='urn:YAcc-Xml-eXtension'><b :xmlns=''>x</b></a>";
    let run = annotate(&Sandbox::new(), document, &["/*", "n=1"]);
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("stray colon"), "{}", run.stderr);
}
