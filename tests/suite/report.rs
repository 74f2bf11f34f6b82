//! `yaxx report`.

use serde_json::{Value, json};

use crate::support::{Run, Sandbox};

const SUM: &str = "%token NUM\n%%\ne: e '+' e\n | NUM;\n";

fn without_scanner(grammar: &str) -> Sandbox {
    let sandbox = Sandbox::bundled("g.y");
    sandbox.write("g.y", grammar);
    sandbox
}

#[track_caller]
fn report(sandbox: &Sandbox, args: &[&str], status: i32) -> Run {
    let run = sandbox.with_grammar(&[&["report"], args].concat(), "");
    assert_eq!(run.status, status, "{}{}", run.text(), run.stderr);
    run
}

#[track_caller]
fn data(sandbox: &Sandbox, args: &[&str]) -> Value {
    let run = report(sandbox, &[&["--format", "json"], args].concat(), 0);
    serde_json::from_slice(&run.stdout).unwrap()
}

/// Each as its kind, and the lines of its places.
fn problems(sandbox: &Sandbox) -> Vec<String> {
    let describe = |problem: &Value| {
        let places = problem["places"].as_array().unwrap().iter();
        let lines: String = places.map(|at| format!(" {}", at["line"])).collect();
        format!("{}{lines}", problem["kind"].as_str().unwrap())
    };
    let data = data(sandbox, &[]);
    data["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(describe)
        .collect()
}

#[track_caller]
fn shows(run: &Run, parts: &[&str]) {
    for part in parts {
        assert!(run.text().contains(part), "no {part:?} in\n{}", run.text());
    }
}

#[test]
fn a_conflict_has_a_place_an_example_and_advice() {
    let sandbox = without_scanner(SUM);
    let parts = [
        "warning: shift/reduce conflict on '+' in state 5",
        "g.y:3:",
        "two derivations: e '+' e • '+' e",
        "the shift wins",
        "%left '+'",
    ];
    shows(&report(&sandbox, &[], 0), &parts);
    let data = data(&sandbox, &[]);
    let counts = json!({"rules": 3, "states": 6, "shift_reduce": 1, "reduce_reduce": 0});
    assert_eq!(data["counts"], counts);
    let derivations = &data["conflicts"][0]["example"]["derivations"];
    assert_eq!(derivations[0]["tree"], "e[ e '+' e[ e • '+' e ] ]");
    assert_eq!(derivations[1]["tree"], "e[ e[ e '+' e • ] '+' e ]");
}

#[test]
fn ielr_is_advised_where_it_helps() {
    let rules = "%%\ns: 'a' a 'c' | 'a' b 'd' | 'b' a 'd' | 'b' b 'c'; a: 'x'; b: 'x';";
    let sandbox = without_scanner(rules);
    shows(&report(&sandbox, &[], 0), &["IELR would remove this"]);
    report(&sandbox, &["--deny-warnings", "-D", "lr.type=ielr"], 0);
}

#[test]
fn only_unexpected_conflicts_are_denied() {
    report(&without_scanner(SUM), &["--deny-warnings"], 1);
    let expected = without_scanner(&format!("%expect 1\n{SUM}"));
    let run = report(&expected, &["--deny-warnings"], 0);
    shows(&run, &["expected: shift/reduce conflict"]);
    let stale = without_scanner(&format!("%expect 1\n%left '+'\n{SUM}"));
    report(&stale, &["--deny-warnings", "--format", "table"], 1);
}

#[test]
fn useless_parts_of_a_grammar_are_found() {
    let sandbox = without_scanner("%expect 1\n%%\ns: 'a' 'b' | a 'b' 'c';\na: 'a';\nlost: 'x';\n");
    let expected = ["useless-symbol 5", "useless-rule 5", "never-reduced 4"];
    assert_eq!(problems(&sandbox), expected);
}

#[test]
fn a_scanner_is_checked_against_its_grammar() {
    let sandbox = Sandbox::pair(
        "%token ID IF\n%token NUM\n%%\ns: ID | IF | NUM;",
        "%%\n[a-z]+ return ID;\nif return IF;\n@ return '@';\n# return HASH;\n",
    );
    let expected = [
        "never-returned 2",
        "dead-rule 3 2",
        "unknown-token 5",
        "unknown-token 4",
        "default-rule",
    ];
    assert_eq!(problems(&sandbox), expected);
    shows(
        &report(&sandbox, &[], 0),
        &["in <INITIAL>, [^#@a-z] can fall"],
    );
}

#[test]
fn tokens_that_hints_produce_count_as_returned() {
    let grammar = "%token ID NUM IF\n%%\ns: ID | NUM | IF;";
    let sandbox = Sandbox::pair(grammar, crate::support::WORDS);
    assert_eq!(problems(&sandbox), ["never-returned 1"]);
    let sandbox = sandbox.hints("[[keywords]]\ntoken = 'ID'\nspellings = { if = 'IF' }\n");
    report(&sandbox, &["--deny-warnings"], 0);
}

#[test]
fn a_scanner_is_needed_only_when_asked_for() {
    let sandbox = without_scanner(SUM);
    report(&sandbox, &["--scanner"], 2);
    report(&sandbox, &["--lexer", "absent.l"], 2);
    sandbox.write("g.l", "%%\n[a- return NUM;\n");
    assert!(problems(&sandbox).contains(&"unread-scanner 2".to_owned()));
    report(&sandbox, &["--scanner"], 2);
}

#[test]
fn states_and_the_table_show_every_action() {
    let sandbox = without_scanner(SUM);
    let parts = [
        "State 5",
        "e: e '+' e •  [$end '+']",
        "[reduce by rule 1 (e)]",
    ];
    shows(&report(&sandbox, &["--states"], 0), &parts);
    let table = report(&sandbox, &["--format", "table"], 0);
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let rows: Vec<_> = table.text().lines().map(words).collect();
    assert_eq!(rows[0], "state | $end NUM '+' $default | e");
    assert_eq!(
        (&*rows[3], &*rows[6]),
        ("2 | acc s4 |", "5 | r1 s4/r1 r1 |")
    );
    let settled = data(
        &without_scanner(&format!("%left '+'\n{SUM}")),
        &["--states"],
    );
    assert_eq!(
        settled["states"][5]["resolutions"][0]["reason"],
        "%left '+'"
    );
}

#[test]
fn text_stays_text_in_dot() {
    let sandbox = Sandbox::pair(
        "%%\ns: '\"' | '\\\\' | \"&lt;\";",
        "%%\n\"\\\\N\" return '\"';\n",
    );
    let labels = [
        r#"[label="'\"'"]"#,
        r#"[label="'\\\\'"]"#,
        r#"[label="\"&amp;lt;\""]"#,
    ];
    shows(&report(&sandbox, &["--format", "dot"], 0), &labels);
    let dfa = report(&sandbox, &["--format", "dot", "--scanner"], 0);
    shows(&dfa, &[r#"label="line 2: \"\\\\N\"\l""#, "<INITIAL>"]);
}

#[test]
#[ignore = "needs flex"]
fn dead_rules_are_those_that_flex_warns_of() {
    let pieces = ["a", "b", "ab", "a+", "[ab]", "[ab]+", "a*b", "(a|bb)", "."];
    let mut rng = fastrand::Rng::with_seed(7);
    let mut dead = 0;
    for _ in 0..40 {
        let mut scanner = "%x X\n%s S\n%%\n".to_owned();
        for _ in 0..8 {
            let mut pick = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
            scanner += pick(&["", "", "", "<X>", "<S>", "<*>", "^"]);
            scanner += pick(&pieces);
            scanner += pick(&[" ;\n", " ;\n", " ;\n", "$ ;\n", "/b ;\n"]);
        }
        let sandbox = Sandbox::pair("%%\ns: %empty;", &scanner);
        let flex = sandbox.tool("flex", &["g.l"], "");
        assert_eq!(flex.status, 0, "{}", flex.stderr);
        let warnings = (flex.stderr.lines()).filter(|line| line.contains("cannot be matched"));
        let expected: Vec<_> = warnings.filter_map(|line| line.split(':').nth(1)).collect();
        let problems = problems(&sandbox);
        let found = problems
            .iter()
            .filter(|found| found.starts_with("dead-rule"));
        let found: Vec<_> = found.filter_map(|found| found.split(' ').nth(1)).collect();
        assert_eq!(found, expected, "{scanner}");
        dead += found.len();
    }
    assert!(dead > 0);
}
