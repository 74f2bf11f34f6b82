//! The teaching pairs in `samples/`, under yaxx and compiled by Bison and Flex.

use std::path::Path;

use crate::support::Sandbox;

/// With the pair's files, under their own names.
fn sample(name: &str) -> Sandbox {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("samples")
        .join(name);
    let sandbox = Sandbox::bundled(&format!("{name}.y"));
    for file in [&format!("{name}.y"), &format!("{name}.l"), "example.txt"] {
        sandbox.write(file, std::fs::read(folder.join(file)).unwrap());
    }
    sandbox
}

#[test]
fn each_example_is_read_however_its_lines_end() {
    for (name, element, count) in [
        ("roman", "numeral", 5),
        ("sexpr", "list", 11),
        ("irc", "message", 6),
    ] {
        let sample = sample(name);
        let example = sample.read("example.txt");
        for source in [&example, &example.replace('\n', "\r\n"), example.trim_end()] {
            assert_eq!(
                sample.convert(&[], source, 0).count(element),
                count,
                "{name}"
            );
        }
    }
}

#[test]
fn a_roman_numeral_splits_into_places() {
    let roman = sample("roman");
    assert_eq!(
        roman.shaped("compact", " MXIV "),
        "numerals(numeral(thousands(M:M) below_hundred(tens(X:X) units(I:I V:V))))"
    );
    for source in ["IIII", "IC", "VX", "MMMM", "X I", "12"] {
        assert!(roman.refuses(source).contains("syntax error"), "{source}");
    }
}

#[test]
fn s_expressions_nest() {
    let sexpr = sample("sexpr");
    assert_eq!(
        sexpr.shaped("compact", "(1+ '2 . \"a\")"),
        "program(list((items(atom(SYMBOL:1+) quotation(' atom(NUMBER:2))) . atom(STRING:\"a\") )))"
    );
    for source in ["(a", "a)", "(. a)", "(a . b c)", "\"a"] {
        assert!(sexpr.refuses(source).contains("syntax error"), "{source}");
    }
}

#[test]
fn an_irc_message_splits_into_its_parts() {
    let irc = sample("irc");
    assert_eq!(
        irc.shaped("compact", "@a=b=c;+d/e :n!u@h PRIVMSG #x:y :hi :there"),
        "messages(message(\
         @ tags(tag(key(KEY_NAME:a) = ESCAPED_VALUE:b=c) ; key(+ vendor(KEY_NAME:d) / KEY_NAME:e)) \
         source(: NAME:n ! user(NAME:u) @ host(NAME:h)) command(WORD:PRIVMSG) \
         parameters(middles(MIDDLE:#x:y) trailing(: TRAILING:hi :there))))"
    );
    for source in [":nick", "@ PING", "@a;;b PING", "12 x", "PING1", ":n! PING"] {
        assert!(irc.refuses(source).contains("syntax error"), "{source}");
    }
}

#[test]
#[ignore = "needs bison, flex and cc"]
fn each_pair_compiles_and_runs() {
    for (name, output) in [
        ("roman", "4\n42\n1994\n2026\n3888\n"),
        ("sexpr", "depth 5\ndepth 2\n"),
        (
            "irc",
            "tags: 0\ntags: 0\ntags: 2\ntags: 1\ntags: 0\ntags: 0\n",
        ),
    ] {
        let sample = sample(name);
        let build = |tool, args: &[&str]| {
            let run = sample.tool(tool, args, "");
            assert_eq!(
                (run.status, run.stderr.as_str()),
                (0, ""),
                "{tool} on {name}"
            );
        };
        build("bison", &["-Wall", "-d", &format!("{name}.y")]);
        build("flex", &[&format!("{name}.l")]);
        build("cc", &[&format!("{name}.tab.c"), "lex.yy.c"]);
        let program = sample.path("a.out");
        let run = sample.tool(program.to_str().unwrap(), &[], sample.read("example.txt"));
        assert_eq!((run.status, run.text()), (0, output));
    }
}

#[test]
fn a_hand_written_scanner_runs_as_it_is() {
    let grammar = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/outline/outline.y");
    assert_eq!(
        Sandbox::bundled(grammar.to_str().unwrap()).shaped("flat", "a # b\n  c"),
        "outline(entries(entry(title(WORD:a) [comment:# b] NEWLINE:\n INDENT() \
         entries(entry(title(WORD:c) NEWLINE())) DEDENT())))"
    );
}
