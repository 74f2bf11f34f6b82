//! Converting, searching and rewriting through the library.

use std::io::{self, Read};

use yaxx::{Format, Kind, Language, Loader, Rewrite, Shape, Source, Template, Tree, Value, XPath};

use crate::support::{Sandbox, WORDS};

fn flat(language: &Language, source: impl Into<Source>) -> Tree {
    let parser = language.parser().shape(Shape::Flat);
    parser.parse(source).unwrap()
}

#[test]
fn a_language_lists_the_files_that_it_read() {
    let sandbox = Sandbox::pair("%token ID NUM\n%%\ns: ID;", WORDS).hints("extensions = ['s']");
    let loader = Loader::from_file_or_name(sandbox.path("g.y"));
    let files = ["g.y", "g.yaxx", "g.l"].map(|name| sandbox.path(name));
    let language = loader.load().unwrap();
    assert_eq!(language.files(), files);
    assert_eq!(language.extensions(), ["s"]);
    assert_eq!(loader.read_grammar().unwrap().files(), files);
    let bundled = Loader::from_file_or_name("json.y").load().unwrap();
    assert!(bundled.files().is_empty());
}

#[test]
fn a_converter_writes_before_its_input_ends() {
    /// Fails where the rows end.
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the line dropped"))
        }
    }
    let (csv, rows) = (Language::bundled("csv").unwrap(), "a,b\n".repeat(300_000));
    for (shape, has_written) in [(Shape::Flat, true), (Shape::Full, false)] {
        let (converter, mut out) = (csv.parser().shape(shape).converter(), Vec::new());
        let converted = converter.convert("rows", rows.as_bytes().chain(Broken), &mut out);
        let error = converted.unwrap_err();
        assert!(
            error
                .to_string()
                .contains("cannot read rows: the line dropped")
        );
        assert!(!error.is_in_source() && error.write_error().is_none());
        assert_eq!(!out.is_empty(), has_written);
    }
}

#[test]
fn an_error_tells_the_source_from_the_output() {
    let json = Language::bundled("json").unwrap();
    for format in [Format::Xml, Format::Json, Format::Outline] {
        let converter = json.parser().converter().format(format);
        let syntax = converter.convert("a", &b"[1"[..], io::sink()).unwrap_err();
        assert!(syntax.is_in_source() && syntax.write_error().is_none());
        let full = converter
            .convert("a", &b"[1]"[..], &mut [0; 9][..])
            .unwrap_err();
        assert_eq!(full.write_error().unwrap().kind(), io::ErrorKind::WriteZero);
        assert!(!full.is_in_source());
    }
}

#[test]
fn matches_lead_back_to_the_tree() {
    let c = Language::bundled("ansic").unwrap();
    let tree = flat(&c, "int a;\n/* b */ int c;");
    let query = tree.query().positions(true);
    let xpath = XPath::new("//declaration[@src:line = 2] | //@kind").unwrap();
    let matches = query.select(&xpath).unwrap();
    let found: Vec<_> = (matches.iter())
        .map(|found| {
            (
                found.name(),
                found.text(),
                found.node().map(|node| node.kind()),
            )
        })
        .collect();
    let declaration = Some(Kind::NonTerminal("declaration"));
    let expected = [
        ("kind", "comment", None),
        ("declaration", "int c;", declaration),
    ];
    assert_eq!(
        found,
        expected.map(|(name, text, kind)| (name.into(), text.into(), kind))
    );
    let count = XPath::new("count(//IDENTIFIER) div 4").unwrap();
    assert!(matches!(
        query.evaluate(&count).unwrap(),
        Value::Number(0.5)
    ));
    assert!(query.select(&count).is_err());
}

#[test]
fn a_rewrite_keeps_the_encoding_and_says_why_it_refuses() {
    let csv = Language::bundled("csv").unwrap();
    let tree = flat(
        &csv,
        Source::with_encoding("m.csv", *b"a,\xE9\n", "latin1").unwrap(),
    );
    let xpath = XPath::new("//field[1]").unwrap();
    let apply = |template, language| {
        let template = Template::new(template).unwrap();
        Rewrite::new(&xpath, &template)
            .unwrap()
            .apply(language, &tree)
    };
    let rewritten = apply("ü", &csv).unwrap();
    assert_eq!(
        (rewritten.bytes(), rewritten.replaced()),
        (&b"\xFC,\xE9\n"[..], 1)
    );
    assert!(rewritten.diff("m.csv").ends_with(b"-a,\xE9\n+\xFC,\xE9\n"));
    let refusal = apply("{QUOTED_TEXT}", &csv).unwrap_err();
    assert!(refusal.is_in_source());
    assert_eq!(refusal.diagnostics()[0].file(), Some("m.csv"));
    let json = Language::bundled("json").unwrap();
    assert!(!apply("b", &json).unwrap_err().is_in_source());
}
