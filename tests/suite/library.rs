//! The Rust API, as a program outside the crate sees it.

mod tools;

use std::ops::Range;

use yaxx::{
    Diagnostic, Event, Kind, Language, Loader, Position, Scanner, Shape, Source, Token, Tree,
    Trivia,
};

use crate::support::{Sandbox, WORDS};

const LIST: &str =
    "%token ID NUM LE \"<=\"\n%%\ns: t | s t ; t: ID | NUM | '+' | '\\\\' | \"<=\" ;";

const SAMPLES: [(&str, &str); 7] = [
    ("ansic", "main.c"),
    ("csv", "table.csv"),
    ("fortran77", "primes.f"),
    ("java", "Shapes.java"),
    ("json", "settings.json"),
    ("sql", "query.sql"),
    ("xml", "catalog.xml"),
];

/// Gives what it was told to, and remembers the parser's actions.
struct Scripted<'a> {
    tokens: Box<dyn Iterator<Item = Result<Token<'a>, Diagnostic>> + 'a>,
    heard: Vec<String>,
}

impl<'a> Scripted<'a> {
    fn new(tokens: impl Iterator<Item = Result<Token<'a>, Diagnostic>> + 'a) -> Self {
        Self {
            tokens: Box::new(tokens),
            heard: Vec::new(),
        }
    }

    fn of(source: &'a Source, tokens: &'a [(&str, Range<usize>)]) -> Self {
        let token = |(name, span): &'a (&str, Range<usize>)| Ok(source.token(name, span.clone()));
        Self::new(tokens.iter().map(token))
    }
}

impl<'a> Scanner<'a> for Scripted<'a> {
    fn next_token(&mut self) -> Option<Result<Token<'a>, Diagnostic>> {
        self.heard.push("next".to_owned());
        self.tokens.next()
    }

    fn parser_action(&mut self, code: &str) {
        self.heard.push(code.to_owned());
    }
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn scannerless(grammar: &str) -> Language {
    Loader::from_text(grammar).without_scanner().load().unwrap()
}

fn leaves(tree: &Tree) -> Vec<String> {
    let show = |token: Token| match token.kind() {
        Kind::Terminal(name) => format!("{name}:{}", token.text()),
        Kind::Trivia(trivia) => format!("{trivia:?}:{}", token.text()),
        Kind::NonTerminal(_) => unreachable!(),
    };
    tree.root().tokens().map(show).collect()
}

fn first_message(error: &yaxx::Error) -> &str {
    error.diagnostics()[0].message()
}

#[test]
fn what_is_shared_between_threads_can_be() {
    fn shared<T: Send + Sync>(value: &T) -> &T {
        value
    }
    let language = Language::bundled("sql").unwrap();
    let source = Source::from("SELECT 1;");
    let (language, source) = (shared(&language), shared(&source));
    let tree = std::thread::scope(|threads| threads.spawn(|| language.parse(source)).join());
    let tree = shared(&tree.unwrap()).clone().unwrap();
    assert_eq!(shared(&tree.root()).text(), "SELECT 1;");
}

#[test]
fn the_library_writes_what_the_command_line_does() {
    for (name, file) in SAMPLES {
        let (language, sandbox) = (Language::bundled(name).unwrap(), Sandbox::bundled(name));
        let source = Source::new(file, sample(file)).unwrap();
        let tree = language.parser().shape(Shape::Flat).parse(source).unwrap();
        let options = ["--shape", "flat", "--pretty", "--positions"];
        assert_eq!(
            tree.xml().pretty(true).positions(true).to_string(),
            sandbox.convert(&options, sample(file), 0).text()
        );
    }
    let dtd = Language::bundled("json").unwrap().dtd(Shape::Full).unwrap();
    assert_eq!(
        dtd,
        Sandbox::bundled("json").with_grammar(&["dtd"], "").text()
    );
}

#[test]
fn our_scanner_gives_the_same_tree_through_the_trait() {
    for (name, file) in SAMPLES {
        let language = Language::bundled(name).unwrap();
        let whole = sample(file);
        let marked = ["\u{FEFF}".as_bytes(), &whole].concat();
        let damaged = [
            &whole[..whole.len() / 3],
            b"\x01\xFF\"",
            &whole[whole.len() / 2..],
        ]
        .concat();
        for bytes in [whole, marked, damaged, Vec::new()] {
            let source = Source::new(file, bytes).unwrap();
            let parser = language.parser().recover(true);
            let direct = parser.parse(&source).unwrap();
            let relayed = parser.parse_with(&source, language.scan(&source).unwrap());
            let relayed = relayed.unwrap();
            assert_eq!(
                relayed.xml().to_string(),
                direct.xml().to_string(),
                "{file}"
            );
            assert_eq!(relayed.diagnostics(), direct.diagnostics(), "{file}");
            let tokens = language.scan(&source).unwrap().flatten();
            let spelt: Vec<_> = tokens.map(|token| token.bytes()).collect();
            assert_eq!(spelt.concat(), source.bytes());
        }
    }
}

#[test]
fn a_parser_action_reaches_any_scanner_before_it_reads_on() {
    let grammar = "%token RAW\n%%\ns: '!' { raw_mode(); } RAW { other(); } ;";
    let scanner = "%x REST\n%%\n<REST>.+ return RAW;\n. return yytext[0];\n";
    let hints = "parser-actions = ['raw_mode']\ncode = 'void raw_mode(void) { BEGIN REST; }'";
    let loader = Loader::from_text(grammar).hints_text(hints);
    let source = Source::from("!a!");

    let language = loader.clone().scanner_text(scanner).load().unwrap();
    let ours = language.scan(&source).unwrap();
    let tree = language.parser().parse_with(&source, ours).unwrap();
    assert_eq!(leaves(&tree), ["CHAR33:!", "RAW:a!"]);

    let language = loader.without_scanner().load().unwrap();
    let mut theirs = Scripted::of(&source, &[("!", 0..1), ("RAW", 1..3)]);
    language.parser().parse_with(&source, &mut theirs).unwrap();
    assert_eq!(theirs.heard, ["next", "{ raw_mode(); }", "next", "next"]);
}

#[test]
fn text_that_a_scanner_leaves_out_is_kept() {
    let language = Language::from_text(LIST, WORDS).unwrap();
    let source = Source::from("a 1 b 2\n");
    let is_kept = |token: &Token| token.kind() == Kind::Terminal("ID");
    let words = language.scan(&source).unwrap().flatten().filter(is_kept);
    let tree = language
        .parser()
        .parse_with(&source, Scripted::new(words.map(Ok)));
    assert_eq!(
        leaves(&tree.unwrap()),
        [
            "ID:a", "Space: ", "Other:1 ", "ID:b", "Space: ", "Other:2", "Space:\n"
        ]
    );
}

#[test]
fn a_token_goes_by_any_of_its_names() {
    let source = Source::from("+++\\<<<");
    let names = ["CHAR43", "'+'", "+", "\\", "LE", "\"<=\"", "<="];
    let tokens: Vec<_> = (0..)
        .zip(names)
        .map(|(at, name)| (name, at..at + 1))
        .collect();
    let scanner = Scripted::of(&source, &tokens);
    let tree = scannerless(LIST).parser().parse_with(&source, scanner);
    assert_eq!(
        leaves(&tree.unwrap()).join(" "),
        "CHAR43:+ CHAR43:+ CHAR43:+ CHAR92:\\ LE:< LE:< LE:<"
    );
}

#[test]
fn a_faulty_scanner_gets_an_error_and_loses_nothing() {
    let language = scannerless(LIST);
    let (source, longer) = (Source::from("aé b"), Source::from("a much longer one"));
    let scanners = || {
        let stuck = std::iter::repeat(Ok(source.trivia(Trivia::Comment, 0..0)));
        let refusal = [
            Ok(source.token("ID", 0..1)),
            Err(source.error("no accents", 1..3)),
        ];
        [
            (Scripted::of(&source, &[("t", 0..1)]), "has no token \"t\""),
            (
                Scripted::of(&source, &[("ID", 4..5), ("ID", 0..1)]),
                "out of order",
            ),
            (Scripted::of(&longer, &[("ID", 0..9)]), "out of order"),
            (Scripted::new(stuck), "is stuck"),
            (Scripted::new(refusal.into_iter()), "no accents"),
        ]
    };
    for (scanner, message) in scanners() {
        let error = language.parser().parse_with(&source, scanner).unwrap_err();
        assert!(first_message(&error).contains(message), "{error}");
    }
    for (scanner, _) in scanners() {
        let tree = language.parser().recover(true).parse_with(&source, scanner);
        let xml = tree.unwrap().xml().to_string();
        assert_eq!(yaxx::unparse(xml.as_bytes()).unwrap(), source.bytes());
    }
}

#[test]
fn of_tokens_within_one_character_the_first_gets_it() {
    let source = Source::from("é");
    let scanner = Scripted::of(&source, &[("ID", 0..1), ("NUM", 1..2)]);
    let tree = scannerless(LIST).parser().parse_with(&source, scanner);
    assert_eq!(leaves(&tree.unwrap()), ["ID:é", "NUM:"]);
}

#[test]
fn nodes_and_events_are_the_documents_elements() {
    let text = "é".repeat(300) + "\r\n" + &"ab /**/ 1\r".repeat(100);
    let scanner = WORDS.replace("[a-zA-Z]+", "[a-z\\x80-\\xFF]+");
    let tree = Language::from_text(LIST, scanner)
        .unwrap()
        .parse(&text)
        .unwrap();
    let (xot, document) = tree.xml().positions(true).to_xot().unwrap();
    let elements: Vec<_> = xot
        .descendants(document)
        .filter(|&node| xot.is_element(node))
        .collect();
    let nodes: Vec<_> = tree.root().descendants().collect();
    assert_eq!(nodes.len(), elements.len());
    for (node, element) in nodes.iter().zip(elements) {
        let name = match node.kind() {
            Kind::NonTerminal(name) | Kind::Terminal(name) => name,
            Kind::Trivia(Trivia::Space) => "space",
            Kind::Trivia(_) => "skip",
        };
        assert_eq!(xot.local_name_str(xot.node_name(element).unwrap()), name);
        assert_eq!(xot.string_value(element), node.text());
        let attributes = xot.attributes(element);
        let numbers: Vec<u64> = attributes
            .values()
            .flat_map(|value| value.parse())
            .collect();
        let (start, end) = (node.position(), node.end_position());
        assert_eq!(numbers, [start.line, start.column, end.line, end.column]);
        assert!(node.children().all(|child| child.parent() == Some(*node)));
        assert!(
            node.next_sibling()
                .is_none_or(|next| next.previous_sibling() == Some(*node))
        );
    }

    let (mut open, mut spelt) = (Vec::new(), String::new());
    for event in tree.events() {
        match event {
            Event::Enter(node) => open.push(node),
            Event::Token(token) => spelt += &token.text(),
            Event::Leave(node) => assert_eq!(open.pop(), Some(node)),
        }
    }
    assert_eq!((open.len(), spelt), (0, text));
}

#[test]
fn a_very_deep_tree_is_walked_written_and_dropped() {
    const DEPTH: usize = 100_000;
    let text = "[".repeat(DEPTH) + &"]".repeat(DEPTH);
    let tree = Language::bundled("json").unwrap().parse(&text).unwrap();
    let is_array = |event: &Event| matches!(event, Event::Leave(node) if node.kind() == Kind::NonTerminal("array"));
    assert_eq!(tree.events().filter(is_array).count(), DEPTH);
    let (xot, document) = tree.xml().to_xot().unwrap();
    assert_eq!(xot.string_value(document), text);
}

#[test]
fn files_are_found_as_on_the_command_line() {
    let sandbox = Sandbox::pair(LIST, WORDS).hints("ignore = ['NUM']");
    sandbox.write("in.txt", b"\xFF\xFEa\0 \x001\0");
    let named = Language::from_files(sandbox.path("g.y"), sandbox.path("g.l"));
    for language in [named, Loader::from_file(sandbox.path("g.y")).load()] {
        let tree = language
            .unwrap()
            .parse(Source::read(sandbox.path("in.txt")).unwrap());
        let tree = tree.unwrap();
        assert_eq!(
            leaves(&tree),
            ["Bom:\u{FEFF}", "ID:a", "Space: ", "Other:1"]
        );
        let restored = yaxx::unparse(tree.xml().to_string().as_bytes());
        assert_eq!(restored.unwrap(), b"\xFF\xFEa\0 \x001\0");
    }
}

#[test]
fn build_options_apply() {
    let loader = Loader::from_text("%token ID\n%%\ns: ID ;").scanner_text("%%\nab return ID;\n");
    assert!(loader.load().unwrap().parse("AB").is_err());
    assert!(
        loader
            .clone()
            .ignore_case(true)
            .load()
            .unwrap()
            .parse("AB")
            .is_ok()
    );
    let error = loader.define("lr.type", "slr").load().unwrap_err();
    assert!(first_message(&error).contains("lr.type"), "{error}");
}

#[test]
fn problems_of_loading_are_data() {
    let error = Language::from_text("\u{FEFF}%%\r\ns: t ;\r\n", WORDS).unwrap_err();
    let problem = &error.diagnostics()[0];
    let place = Position { line: 2, column: 4 };
    assert_eq!(
        (problem.file(), problem.position()),
        (Some("<grammar>"), Some(place))
    );

    let ambiguous = Language::from_text("%token ID NUM\n%%\ns: ID | NUM | s s ;", WORDS).unwrap();
    assert!(ambiguous.warnings()[0].message().contains("shift/reduce"));

    for (error, message) in [
        (
            Language::bundled("cobol").unwrap_err(),
            "no bundled grammar",
        ),
        (
            Loader::from_file("json").load().unwrap_err(),
            "cannot read json",
        ),
        (
            Loader::from_text(LIST).load().unwrap_err(),
            "without a scanner",
        ),
        (
            scannerless(LIST).parse("a").unwrap_err(),
            "without a scanner",
        ),
        (
            Source::with_encoding("a", "a", "ebcdic").unwrap_err(),
            "encoding",
        ),
        (
            yaxx::unparse("<a/>".as_bytes()).unwrap_err(),
            "not a yaxx document",
        ),
    ] {
        assert!(first_message(&error).contains(message), "{error}");
    }
}
