//! Documents, DTDs and the stylesheet, as judged by other XML tools.

mod limits;
mod original;

use crate::support::{Run, Sandbox};

const SHAPES: [&str; 3] = ["full", "flat", "compact"];

const RULES: &str = "
    program: %empty | program statement;
    statement: ID '=' sum ';' | ID '(' arguments ')' ';';
    arguments: %empty | list;
    list: sum | sum ',' list;
    sum: term | sum '+' term | sum '-' term;
    term: ID | NUM;";

const SOURCE: &str = "\u{FEFF} a = 1 + b - 2;\r\n/* <é&😀> ]]> 100%41 */\rf(1, x);\tg( ) ;\n\n";

#[derive(Clone, Copy)]
enum Processor {
    Xsltproc,
    Saxon,
}

#[test]
#[ignore = "needs xmllint"]
fn xmllint_accepts_documents_and_refuses_damaged_ones() {
    let sandbox = Sandbox::rules(RULES);
    for shape in SHAPES {
        let args = [
            "--shape",
            shape,
            "--dtd",
            "g.dtd",
            "--positions",
            "--pretty",
        ];
        assert_valid(&sandbox, sandbox.convert(&args, SOURCE, 0).text());
        assert_valid(&sandbox, sandbox.convert(&args, " ", 0).text());
        let args = ["--shape", shape, "--dtd", "g.dtd", "--recover"];
        assert_valid(&sandbox, sandbox.convert(&args, "a = 1 b = ) 2;", 1).text());

        let run = sandbox.convert(&args, SOURCE, 0);
        for (sound, damaged) in [
            ("<yaxx:CHAR43>+</yaxx:CHAR43>", ""),
            (
                "<yaxx:CHAR45>-</yaxx:CHAR45>",
                "<yaxx:CHAR61>=</yaxx:CHAR61>",
            ),
            ("<yaxx:CHAR59>", "<yaxx:CHAR59/><yaxx:CHAR59>"),
            ("<yaxx:statement>", "<yaxx:statement>text"),
            (
                "<yaxx:statement>",
                "<yaxx:statement><src:space> </src:space>",
            ),
            (
                "</yaxx:statement>",
                "<src:space> </src:space></yaxx:statement>",
            ),
            ("<yaxx:NUM>", "<yaxx:NUM><yaxx:ID/>"),
        ] {
            let lint = validate(&sandbox, &run.text().replacen(sound, damaged, 1));
            assert!(
                lint.status != 0 && lint.stderr.contains("validity error"),
                "{shape}: {damaged}"
            );
        }
    }
}

/// xmllint compiles a model, and so finds it ambiguous, only when it meets the element.
#[test]
#[ignore = "needs xmllint"]
fn every_model_of_every_bundled_grammar_is_deterministic() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/grammars")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "y")) {
        let sandbox = Sandbox::bundled(path.to_str().unwrap());
        for shape in SHAPES {
            let dtd = sandbox.with_grammar(&["dtd", "--shape", shape], "");
            sandbox.write("g.dtd", &dtd.stdout);
            let declarations = dtd.text().split("<!ELEMENT ").skip(1);
            let names = declarations.filter_map(|rest| rest.split_whitespace().next());
            let elements: String = names.map(|name| format!("<{name}/>")).collect();
            let xml = format!("<all xmlns:yaxx='urn:y' xmlns:src='urn:s'>{elements}</all>");
            let lint = sandbox.tool("xmllint", &["--noout", "--dtdvalid", "g.dtd", "-"], xml);
            assert!(
                lint.stderr.contains("does not follow the DTD"),
                "{path:?} {shape}"
            );
            assert!(
                !lint.stderr.contains("determinist"),
                "{path:?} {shape}: {}",
                lint.stderr
            );
        }
    }
}

#[test]
#[ignore = "needs xsltproc"]
fn xsltproc_restores_the_source() {
    restores_the_source(Processor::Xsltproc, 40_000);
}

#[test]
#[ignore = "needs java and Saxon"]
fn saxon_restores_the_source() {
    restores_the_source(Processor::Saxon, 32_000);
}

fn restores_the_source(processor: Processor, levels: usize) {
    let sandbox = Sandbox::rules(RULES);
    let restored = |xml: &[u8]| {
        let run = transform(&sandbox, processor, xml);
        assert_eq!(run.status, 0, "{}", run.stderr);
        run.text().to_owned()
    };
    let plain = sandbox.convert(&[], SOURCE, 0);
    assert_eq!(restored(&plain.stdout), SOURCE);
    let pretty = sandbox.convert(
        &["--pretty", "--dtd", "g.dtd", "--shape", "compact"],
        SOURCE,
        0,
    );
    assert_eq!(restored(&pretty.stdout), SOURCE);

    let annotated = plain
        .text()
        .replace("<yaxx:term>", "<yaxx:term><mark xmlns='urn:a'>no")
        .replace("</yaxx:term>", "no</mark></yaxx:term>")
        .replace("</yaxx:NUM>", "<note>no<?yaxx-byte 00?></note></yaxx:NUM>");
    assert_eq!(restored(annotated.as_bytes()), SOURCE);
    assert_eq!(sandbox.run(&["unparse"], annotated).text(), SOURCE);

    let with_stray_text = plain
        .text()
        .replace("</yaxx:term>", "/* new */</yaxx:term>");
    let run = transform(&sandbox, processor, with_stray_text.as_bytes());
    assert!(run.status != 0 && run.stdout.is_empty());
    assert!(run.stderr.contains("\"/* new */\" stands between elements"));

    // Without trivia, as libxml2 is slow to read `src:` elements that lie deep.
    let long = "a=1;".repeat(levels);
    assert!(restored(&sandbox.convert(&[], &long, 0).stdout) == long);
}

#[test]
#[ignore = "needs xsltproc"]
fn xsltproc_restores_bytes_or_stops() {
    let sandbox = Sandbox::pair(
        "%token BYTE\n%%\nbytes: | bytes BYTE;",
        "%%\n.|\\n return BYTE;\n",
    );
    let restore = |source: &[u8]| {
        transform(
            &sandbox,
            Processor::Xsltproc,
            &sandbox.convert(&[], source, 0).stdout,
        )
    };
    let writable = "\x01\x0C\x1B%41 é€😀é\r\n";
    assert_eq!(restore(writable.as_bytes()).text(), writable);
    for source in [
        &b"a\0"[..],
        b"a\xFF",
        b"a\x80\x80",
        b"\xC3a\xA9",
        b"a\xE2\x82",
        b"\xA9\xC3",
    ] {
        assert_stopped(&restore(source));
    }
}

#[test]
#[ignore = "needs java and Saxon"]
fn saxon_stops_at_a_control_character() {
    let sandbox = Sandbox::rules(RULES);
    let xml = sandbox.convert(&[], "a = 1; /* \x0C */", 0).stdout;
    assert_stopped(&transform(&sandbox, Processor::Saxon, &xml));
}

#[test]
#[ignore = "needs java and Saxon"]
fn saxon_stops_where_it_would_see_only_part_of_the_tree() {
    let sandbox = Sandbox::rules(RULES);
    let deep = format!("a = 1; f({}1);", "1,".repeat(40_000));
    let xml = sandbox.convert(&[], deep, 0).stdout;
    assert_stopped(&transform(&sandbox, Processor::Saxon, &xml));
}

#[test]
#[ignore = "needs xmllint"]
fn documents_saved_again_by_xmllint_give_the_source_back() {
    let sandbox = Sandbox::rules(RULES);
    let source = format!("{SOURCE}/* \u{85} \x0C */");
    sandbox.write("in.xml", sandbox.convert(&[], &source, 0).stdout);
    for args in [
        &["--format"][..],
        &["--c14n"],
        &["--encode", "UTF-16"],
        &["--encode", "ISO-8859-1"],
    ] {
        let saved = sandbox.tool("xmllint", &[args, &["in.xml"]].concat(), "");
        assert_eq!(
            sandbox.run(&["unparse"], saved.stdout).text(),
            source,
            "{args:?}"
        );
    }
}

fn validate(sandbox: &Sandbox, xml: &str) -> Run {
    sandbox.write("in.xml", xml);
    sandbox.tool("xmllint", &["--noout", "--valid", "in.xml"], "")
}

/// xmllint exits with 0 after a complaint about a model, so its silence is needed too.
#[track_caller]
fn assert_valid(sandbox: &Sandbox, xml: &str) {
    let lint = validate(sandbox, xml);
    assert_eq!((lint.status, &*lint.stderr), (0, ""));
}

#[track_caller]
fn assert_stopped(run: &Run) {
    assert!(run.status != 0 && run.stdout.is_empty(), "{:?}", run.stdout);
    assert!(run.stderr.contains("yaxx unparse"), "{}", run.stderr);
}

fn transform(sandbox: &Sandbox, processor: Processor, xml: &[u8]) -> Run {
    sandbox.write("in.xml", xml);
    sandbox.write("yaxx.xsl", sandbox.run(&["xsl"], "").stdout);
    match processor {
        Processor::Xsltproc => sandbox.tool("xsltproc", &["--huge", "yaxx.xsl", "in.xml"], ""),
        Processor::Saxon => {
            let jar = std::env::var("SAXON_JAR");
            let jar = jar.as_deref().unwrap_or("/usr/share/java/Saxon-HE.jar");
            sandbox.tool(
                "java",
                &[
                    "-cp",
                    jar,
                    "net.sf.saxon.Transform",
                    "-s:in.xml",
                    "-xsl:yaxx.xsl",
                ],
                "",
            )
        }
    }
}
