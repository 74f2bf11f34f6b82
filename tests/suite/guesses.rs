//! What a run says of trees that rest on a guess. `tests/cases/choices.toml` says which do.

use yaxx::{Language, Source};

use crate::support::Sandbox;

const GRAMMAR: &str = "%token A B\n%%\ns: %empty | s A | s B | s '!' B ;";
const SCANNER: &str = "%%
[a-z]+  return find_type(yytext) ? A : B;
[ \\n]+  ;
.       return yytext[0];
";

fn with_sources() -> Sandbox {
    let sandbox = Sandbox::pair(GRAMMAR, SCANNER);
    for (name, text) in [("in/1", "point"), ("in/2", "! sure"), ("in/3", "line")] {
        sandbox.write(name, text);
    }
    sandbox
}

fn warnings(stderr: &str) -> usize {
    let lines = stderr.lines();
    lines.filter(|line| line.starts_with("warning")).count()
}

#[test]
fn a_guess_is_shown_once_for_a_run() {
    let calls: [&[&str]; 3] = [
        &["check", "in"],
        &["query", "//B", "in"],
        &["--out-dir", "out", "in"],
    ];
    for args in calls {
        let run = with_sources().with_grammar(args, "");
        assert_eq!((run.status, warnings(&run.stderr)), (0, 1), "{args:?}");
        assert!(run.stderr.contains("find_type"), "{}", run.stderr);
    }
}

#[test]
fn check_counts_the_files_that_rest_on_a_guess() {
    let sandbox = with_sources();
    for (args, status, summary) in [
        ("check in", 0, "3 files: 3 passed; 2 rest on a guess\n"),
        ("check in/1 in/2", 0, "2 passed; 1 rests on a guess\n"),
        ("check --deny-warnings in/2 in/2", 0, " passed\n"),
        ("check --deny-warnings in", 1, "1 passed, 2 failed; 2 rest"),
    ] {
        let run = sandbox.with_grammar(&args.split(' ').collect::<Vec<_>>(), "");
        assert!(run.stderr.contains(summary), "{args}: {}", run.stderr);
        assert_eq!(run.status, status, "{args}");
    }
}

#[test]
fn each_denied_file_is_named_with_its_guess() {
    let run = with_sources().with_grammar(&["check", "--deny-warnings", "in"], "");
    let last = run.stderr.rsplit("error").next().unwrap();
    assert!(
        last.contains("in/3") && last.contains("find_type"),
        "{last}"
    );
}

#[test]
fn other_warnings_are_denied_too() {
    let sandbox = Sandbox::rules("s: ID { YYACCEPT; } ;");
    sandbox.write("in", "a b");
    let status = |args| sandbox.with_grammar(args, "").status;
    assert_eq!(status(&["check", "in"]), 0);
    assert_eq!(status(&["check", "--deny-warnings", "in"]), 1);
}

#[test]
fn a_guess_is_found_in_a_part_that_is_streamed() {
    let sure = "! a\n".repeat(100_000);
    let run = with_sources().convert(&["--shape", "flat"], format!("{sure}point\n{sure}"), 0);
    assert_eq!(warnings(&run.stderr), 1);
    assert!(run.stderr.contains(":100001:1"), "{}", run.stderr);
}

#[test]
fn the_list_of_tokens_warns_only_of_what_the_parser_left_open() {
    let sandbox = with_sources();
    let warned = |name| warnings(&sandbox.with_grammar(&["tokens", name], "").stderr);
    assert_eq!((warned("in/1"), warned("in/2")), (1, 0));
}

#[test]
fn a_scanner_without_a_parser_warns_once() {
    let language = Language::from_text(GRAMMAR, SCANNER).unwrap();
    let source = Source::new("input", &b"! a ! b"[..]).unwrap();
    let scanner = language.scan(&source).unwrap();
    let problems: Vec<_> = scanner.filter_map(Result::err).collect();
    assert!(matches!(&problems[..], [only] if only.is_guess()));
}

#[test]
fn the_hints_that_a_choice_offers_change_nothing() {
    let grammar = "%token A B\n%%\ns: %empty | s A | s B | s '!' A ;";
    let (sandbox, source) = (Sandbox::pair(grammar, SCANNER), "one ! two two");
    let before = sandbox.convert(&[], source, 0);
    let (_, offer) = before.stderr.split_once("give the hint ").unwrap();
    let (hints, _) = offer.split_once("; the other way").unwrap();
    let hinted = sandbox.hints(&hints.replace(" with ", "\n"));
    let after = hinted.convert(&[], source, 0);
    assert_eq!((after.outline(), &*after.stderr), (before.outline(), ""));
}
