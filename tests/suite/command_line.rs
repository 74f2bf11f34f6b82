//! Finding files, exit statuses, messages, and what is left on disk.

mod many_files;

use crate::support::{Sandbox, WORDS};

const SUM: &str = "sum: NUM | sum '+' NUM ;";

#[test]
fn a_syntax_error_shows_the_place_and_what_was_expected() {
    let sandbox = Sandbox::rules(SUM);
    sandbox.write("in.txt", "1 +\n2 foo\n");
    let run = sandbox.with_grammar(&["in.txt"], "");
    assert_eq!((run.status, run.text()), (1, ""));
    for part in [
        "in.txt:2:3",
        "2 foo",
        "^^^",
        "unexpected ID \"foo\"",
        "expected '+' or end of file",
    ] {
        assert!(run.stderr.contains(part), "{part} in {}", run.stderr);
    }
}

#[test]
fn a_scanners_error_is_not_hidden_by_the_syntax_error_that_follows_from_it() {
    let scanner = "%%\n1 return '1';\n\" \" ;\n9+ { yyerror(\"too big\"); exit(1); }\n";
    let message = Sandbox::pair("%%\ns: '1' '1' ;", scanner).refuses("1 999");
    assert!(
        message.contains("too big") && !message.contains("syntax error"),
        "{message}"
    );
}

#[test]
fn crlf_is_named_when_the_scanner_does_not_expect_it() {
    let sandbox = Sandbox::pair(
        "%token WORD\n%%\ns: WORD '=' WORD ;",
        "%%\n= return '=';\n[^=\\n]+ return WORD;\n\\n ;\n",
    );
    assert_eq!(sandbox.tree("a=\nb"), "s(WORD:a = WORD:b)");
    assert!(sandbox.refuses("a=\r\nb").contains("CRLF"));
}

#[test]
fn faults_in_the_definition_are_trouble_at_their_place() {
    let cases = [
        (Sandbox::rules("s: ID nowhere ;"), "g.y:3:7"),
        (
            Sandbox::pair("%%\ns: 'a' ;", "%%\n{missing} ;\n"),
            "g.l:2:1",
        ),
        (
            Sandbox::rules(SUM).hints("ignore = [\"NOPE\"]"),
            "g.yaxx:1:11",
        ),
        (Sandbox::rules(SUM).hints("\nsurprise = 1"), "g.yaxx:2:1"),
    ];
    for (sandbox, place) in cases {
        let run = sandbox.with_grammar(&[], "");
        assert_eq!(run.status, 2);
        assert!(run.stderr.contains(place), "{place} in {}", run.stderr);
    }
}

#[test]
fn conflicts_get_one_line_unless_expected() {
    let rules = "%token ID NUM\n%%\ne: NUM | e '+' e ;";
    assert_eq!(
        Sandbox::pair(rules, WORDS)
            .convert(&[], "1", 0)
            .stderr
            .lines()
            .count(),
        1
    );
    assert_eq!(
        Sandbox::pair(&format!("%expect 1\n{rules}"), WORDS)
            .convert(&[], "1", 0)
            .stderr,
        ""
    );
}

#[test]
fn a_failed_run_leaves_the_output_untouched() {
    let sandbox = Sandbox::rules(SUM);
    sandbox.write("out/old.xml", "old");
    assert_eq!(
        sandbox.with_grammar(&["-o", "out/old.xml"], "1 +").status,
        1
    );
    assert_eq!(sandbox.read("out/old.xml"), "old");
    assert_eq!(sandbox.path("out").read_dir().unwrap().count(), 1);
    assert_eq!(sandbox.with_grammar(&["-o", "out/old.xml"], "1").status, 0);
    assert!(sandbox.read("out/old.xml").contains("<yaxx:NUM>1<"));
}

#[test]
fn output_never_replaces_an_input() {
    let sandbox = Sandbox::rules(SUM).hints("extensions = ['txt']");
    sandbox.write("in.txt", "1");
    for command in [&[][..], &["tokens"], &["view"]] {
        for target in ["./in.txt", "g.y", "g.l", "g.yaxx"] {
            let before = sandbox.read(target);
            let run = sandbox.with_grammar(&[command, &["in.txt", "-o", target]].concat(), "");
            assert_eq!((run.status, sandbox.read(target)), (2, before));
            assert!(run.stderr.contains("also an input"), "{}", run.stderr);
        }
    }
}

#[test]
fn one_files_result_never_replaces_another_source() {
    let sandbox = Sandbox::new();
    sandbox.write("data/a.json", "1");
    sandbox.write("data/a.json.xml", "<mine/>");
    let run = sandbox.run(&["--out-dir", "data", "data"], "");
    assert!(run.stderr.contains("also an input"), "{}", run.stderr);
    assert_eq!(
        (run.status, &*sandbox.read("data/a.json.xml")),
        (2, "<mine/>")
    );
}

#[test]
fn the_doctype_leads_from_the_document_to_its_dtd() {
    let sandbox = Sandbox::rules(SUM);
    sandbox.write("out/keep", "");
    assert_eq!(
        sandbox
            .with_grammar(&["-o", "out/a.xml", "--dtd", "my sum.dtd"], "1")
            .status,
        0
    );
    assert!(
        sandbox
            .read("out/a.xml")
            .contains(r#"<!DOCTYPE yaxx:sum SYSTEM "../my%20sum.dtd">"#)
    );
    assert_eq!(
        sandbox.read("my sum.dtd"),
        sandbox.with_grammar(&["dtd"], "").text()
    );
}

#[test]
fn no_document_is_written_without_its_dtd() {
    let sandbox = Sandbox::rules(SUM);
    for dtd in ["./a.xml", "-", "absent/sum.dtd"] {
        let run = sandbox.with_grammar(&["-o", "a.xml", "--dtd", dtd], "1");
        assert_eq!((run.status, run.text()), (2, ""), "{dtd}");
        assert!(!sandbox.path("a.xml").exists());
    }
}

#[test]
fn the_scanner_is_the_namesake_or_the_only_one() {
    let sandbox = Sandbox::new();
    sandbox.write("p/parse.y", "%token ID NUM\n%%\ns: ID ;");
    let status = || sandbox.run(&["-g", "p/parse.y"], "x").status;
    assert_eq!(status(), 2);
    assert_eq!(sandbox.run(&["dtd", "-g", "p/parse.y"], "").status, 0);
    sandbox.write("p/scan.ll", WORDS);
    assert_eq!(status(), 0);
    sandbox.write("p/other.l", "%%\n");
    assert_eq!(status(), 2);
    sandbox.write("p/parse.l", WORDS);
    assert_eq!(status(), 0);
}

#[test]
fn a_folder_is_mirrored_and_one_bad_file_stops_nothing() {
    let sandbox = Sandbox::new();
    for (name, text) in [
        ("a.csv", "1,2\n"),
        ("sub/b.SQL", "select 1"),
        ("sub/bad.sql", "select )"),
        ("notes.txt", "?"),
        (".hidden.csv", "1"),
    ] {
        sandbox.write(&format!("src/{name}"), text);
    }
    let run = sandbox.run(&["--out-dir", "out", "src"], "");
    assert_eq!(run.status, 1);
    assert!(
        run.stderr
            .ends_with("3 files: 2 converted, 1 with syntax errors\n"),
        "{}",
        run.stderr
    );
    assert!(sandbox.read("out/a.csv.xml").contains("yaxx:record"));
    assert!(sandbox.read("out/sub/b.SQL.xml").contains("yaxx:statement"));
    assert!(!sandbox.path("out/sub/bad.sql.xml").exists());
}

#[test]
fn messages_keep_the_order_of_the_list() {
    let sandbox = Sandbox::rules(SUM);
    let names: Vec<_> = (0..40)
        .rev()
        .map(|number| format!("f{number}.txt"))
        .collect();
    for name in &names {
        sandbox.write(name, "+");
    }
    let list = format!("\u{FEFF}{}\r\n\r\nabsent.txt", names.join("\r\n"));
    let run = sandbox.with_grammar(&["check", "--jobs", "4", "--files-from", "-"], list);
    assert_eq!(run.status, 2);
    let places: Vec<_> = names
        .iter()
        .map(|name| run.stderr.find(&format!(" {name}:1:1")).unwrap())
        .collect();
    assert!(places.is_sorted());
    assert!(
        run.stderr.ends_with("41 files: 40 failed, 1 in trouble\n"),
        "{}",
        run.stderr
    );
}

#[test]
fn the_dtd_folder_is_current() {
    let sandbox = Sandbox::new();
    let languages = sandbox.run(&["languages"], "");
    for name in languages
        .text()
        .lines()
        .filter_map(|line| line.split(' ').next())
    {
        let stored = std::fs::read(format!("{}/dtd/{name}.dtd", env!("CARGO_MANIFEST_DIR")))
            .unwrap_or_default();
        assert!(
            stored == sandbox.run(&["dtd", "-g", name], "").stdout,
            "run: cargo run -- dtd -g {name} -o dtd/{name}.dtd"
        );
    }
}
