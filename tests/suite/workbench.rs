//! `yaxx tokens`, `yaxx trace` and `yaxx view`.

use crate::support::{Run, Sandbox, WORDS};

const SUM: &str = "sum: NUM | sum '+' NUM;";
const MAY_BE: &str = "[[may-be]]\ntokens = [\"ID\"]\nas = [\"TYPE\"]";

/// The rows below the heading, with single spaces.
fn rows(run: &Run) -> Vec<String> {
    let tidy = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    run.text().lines().skip(1).map(tidy).collect()
}

/// The last column of a trace, without the states that it goes to.
fn actions(run: &Run) -> Vec<String> {
    let action = |line: &str| {
        let action = line.rsplit("  ").next().unwrap();
        let (action, rest) = action.split_once(", go to ").unwrap_or((action, ""));
        action.to_owned() + rest.trim_start_matches(|c: char| c.is_ascii_digit())
    };
    run.text().lines().skip(1).map(action).collect()
}

#[test]
fn tokens_come_with_their_rules_and_conditions_even_if_they_do_not_parse() {
    let scanner = "%x IN\n%%\n[0-9]+ return NUM;\n\"<\" BEGIN(IN);\n<IN>[^>]+ return ID;\n<IN>\">\" BEGIN(INITIAL);\n\\r?\\n ;\n";
    let sandbox = Sandbox::pair("%token ID NUM\n%%\ns: NUM;", scanner);
    let run = sandbox.with_grammar(&["tokens"], b"12\r\n<a\t\xFF>3");
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert_eq!(
        rows(&run),
        [
            r#"1:1 NUM "12" INITIAL line 3: [0-9]+"#,
            r#"2:2 ID "a\t\xff" IN line 5: <IN>[^>]+"#,
            r#"2:6 NUM "3" INITIAL line 3: [0-9]+"#,
        ]
    );
}

#[test]
fn a_trace_has_the_stack_the_lookahead_and_the_action() {
    let run = Sandbox::rules(SUM).with_grammar(&["trace"], "1 + 2");
    assert_eq!(
        rows(&run),
        [
            r#"1 1:1 0 NUM "1" shift, go to 1"#,
            "2 1:3 0 NUM 1 '+' reduce 1 (sum: NUM), go to 2",
            "3 1:3 0 sum 2 '+' shift, go to 4",
            r#"4 1:5 0 sum 2 '+' 4 NUM "2" shift, go to 5"#,
            "5 1:6 0 sum 2 '+' 4 NUM 5 $end reduce 2 (sum: sum '+' NUM), go to 2",
            "6 1:6 0 sum 2 $end accept",
        ]
    );
}

#[test]
fn a_trace_stops_at_an_error() {
    let run = Sandbox::rules(SUM).with_grammar(&["trace"], "1 2");
    assert_eq!((run.status, run.errors()), (1, 1));
    assert_eq!(
        actions(&run),
        ["shift", "reduce 1 (sum: NUM)", "syntax error"]
    );
}

#[test]
fn a_trace_shows_an_error_rule_and_no_reduction_twice() {
    let sandbox = Sandbox::rules("s: n ';' | error ';'; n: NUM;");
    let run = sandbox.with_grammar(&["trace", "--recover"], "1 x y;");
    assert_eq!(
        actions(&run)[..6],
        [
            "shift",
            "reduce 3 (n: NUM)",
            "syntax error",
            "recover: pop 1 symbol, discard 2 tokens",
            "recover: shift error",
            "shift"
        ]
    );
}

#[test]
fn a_trace_shows_what_a_repair_assumes() {
    let sandbox = Sandbox::rules("s: '(' NUM ',' NUM ')';");
    let inside = sandbox.with_grammar(&["trace", "--recover"], "(1 2)");
    assert_eq!(
        actions(&inside)[2..4],
        ["syntax error", "recover: assume ','"]
    );
    let at_end = sandbox.with_grammar(&["trace", "--recover"], "(1,");
    assert_eq!(
        actions(&at_end)[4],
        "recover: assume NUM ')', reduce 1 (s: '(' NUM ',' NUM ')')"
    );
}

#[test]
fn a_trace_names_both_sides_of_a_fork() {
    let grammar = "%glr-parser\n%token ID NUM\n%%\ns: a ID '!' | b ID '?'; a: NUM; b: NUM;";
    let run = Sandbox::pair(grammar, WORDS).with_grammar(&["trace"], "1 x ?");
    assert_eq!(
        actions(&run)[1],
        "fork: reduce 4 (b: NUM); wins over reduce 3 (a: NUM)"
    );
}

#[test]
fn a_token_read_another_way_shows_in_both_listings() {
    let grammar = "%token ID NUM TYPE\n%%\ns: NUM ID '*' NUM | NUM TYPE '*' ID;";
    let sandbox = Sandbox::pair(grammar, WORDS).hints(MAY_BE);
    let trace = sandbox.with_grammar(&["trace"], "1 t * x");
    assert_eq!(trace.status, 0, "{}", trace.stderr);
    assert_eq!(
        actions(&trace)[2..5],
        ["shift", "dead end", "go back 2 tokens to reread"]
    );
    assert!(rows(&trace)[5].starts_with(r#"6 1:3 0 NUM 1 TYPE "t" shift"#));
    let tokens = sandbox.with_grammar(&["tokens"], "1 t * x");
    assert!(rows(&tokens)[1].starts_with(r#"1:3 ID as TYPE "t""#));
}

#[test]
fn a_deep_stack_is_shown_by_its_top() {
    let sandbox = Sandbox::rules("list: NUM | NUM list;");
    let run = sandbox.with_grammar(&["trace"], "1 ".repeat(2000));
    assert!(run.text().lines().all(|line| line.len() < 140));
    assert!(run.text().contains("…1990… NUM 1"));
}

fn page_data(run: &Run) -> serde_json::Value {
    let (_, rest) = run.text().split_once(r#"id="data">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn source_text_stays_text_in_a_page() {
    let source = b"1 /* </script><!-- <script> \xFF \xF0\x9F\x8C\xB3 */ + 2";
    let run = Sandbox::rules(SUM).with_grammar(&["view"], source);
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert_eq!(run.text().matches("</script>").count(), 2);
    assert!(!run.text().contains("<!--"));
    let data = page_data(&run);
    let text = String::from_utf8_lossy(source);
    assert_eq!(data["text"], *text);
    let codes = data["tree"].as_array().unwrap().iter();
    let closers = codes.filter_map(|code| code.as_i64().filter(|&code| code < 0));
    let covered: i64 = closers.map(|code| !code).sum();
    assert_eq!(covered, text.encode_utf16().count() as i64);
}

#[test]
fn a_source_with_errors_still_gets_its_page() {
    let run = Sandbox::rules(SUM).with_grammar(&["view"], "1 + + 2");
    assert_eq!((run.status, run.errors()), (1, 1));
    let problem = &page_data(&run)["problems"][0];
    assert_eq!(problem["message"], "syntax error: unexpected '+'");
    assert_eq!(problem["start"], 4);
}

#[test]
fn a_source_too_large_for_a_page_is_refused() {
    let sandbox = Sandbox::rules(SUM);
    sandbox.write("large", " ".repeat(2 << 20) + "1");
    let run = sandbox.with_grammar(&["view", "large", "-o", "page.html"], "");
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("larger than 2 MiB"), "{}", run.stderr);
    assert!(!sandbox.path("page.html").exists());
}

#[test]
#[ignore = "needs chromium, and `npm ci` in page/"]
fn the_page_works_in_a_browser() {
    let output = std::process::Command::new("node")
        .args(["--test", "page/test/browser.js"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env("YAXX", env!("CARGO_BIN_EXE_yaxx"))
        .output()
        .expect("node is installed");
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{report}");
}

#[test]
fn the_tutorial_shows_what_yaxx_prints() {
    let tutorial = include_str!("../../docs/tutorial.md");
    let block = |language: &str| {
        let (_, rest) = tutorial.split_once(&format!("```{language}\n")).unwrap();
        rest.split_once("```").unwrap().0
    };
    let ambiguous = Sandbox::pair(block("yacc"), block("lex"));
    for (command, source) in [("tokens", "2 * 3\n"), ("trace", "2 * 3 + 4\n")] {
        let run = ambiguous.with_grammar(&[command], source);
        assert!(
            run.status == 0 && tutorial.contains(run.text()),
            "{}",
            run.text()
        );
    }
    let report = ambiguous.with_grammar(&["report"], "");
    assert!(
        block("text")
            .lines()
            .all(|line| report.text().contains(line))
    );
    let fixed = Sandbox::pair(include_str!("../../samples/calc/calc.y"), block("lex"));
    let report = fixed.with_grammar(&["report", "--deny-warnings"], "");
    assert_eq!(report.status, 0, "{}", report.text());
}
