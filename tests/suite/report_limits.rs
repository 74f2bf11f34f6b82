//! Reports and listings that would be enormous.

use serde_json::Value;

use crate::support::{Run, Sandbox};

fn joined(count: usize, separator: &str, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect::<Vec<_>>().join(separator)
}

/// With the tokens `T0`, `T1` and so on.
fn grammar(tokens: usize, rules: &str) -> Sandbox {
    let sandbox = Sandbox::bundled("g.y");
    let tokens = joined(tokens, " ", |n| format!("T{n}"));
    sandbox.write("g.y", format!("%token {tokens}\n%%\n{rules}"));
    sandbox
}

fn report(sandbox: &Sandbox, format: &str) -> Run {
    sandbox.with_grammar(&["report", "--format", format], "")
}

#[test]
fn conflicts_past_the_limit_are_counted() {
    let [tokens, rivals] = ["T", "a"].map(|name| joined(101, "|", |n| format!("{name}{n}")));
    let empty = joined(101, "", |n| format!("a{n}: ;"));
    let sandbox = grammar(101, &format!("s: a t; t: {tokens}; a: {rivals}; {empty}"));
    let data: Value = serde_json::from_slice(&report(&sandbox, "json").stdout).unwrap();
    assert_eq!(data["counts"]["reduce_reduce"], 10_100);
    assert_eq!(data["conflicts"].as_array().unwrap().len(), 10_000);
    assert_eq!(data["conflicts_omitted"], 100);
}

#[test]
fn conflicts_whose_examples_are_enormous_are_counted() {
    let name = "x".repeat(1_000);
    let operators = joined(60, "|", |n| format!("{name} T{n} {name}"));
    let run = report(&grammar(60, &format!("{name}: T0 | {operators};")), "text");
    assert_eq!(run.status, 0, "{:.500}", run.stderr);
    assert!(run.text().contains("two derivations") && run.text().contains("\nnot shown: "));
}

#[test]
fn problems_past_the_limit_are_counted() {
    let rules = format!("s: T0; {}", joined(5_001, "\n", |n| format!("u{n}: T0;")));
    let run = report(&grammar(1, &rules), "text");
    assert!(run.text().ends_with("not shown: 2 more problems\n"));
}

#[test]
fn an_enormous_table_is_refused() {
    let rules = format!("s: {};", joined(9_000, "|", |n| format!("T{n}")));
    let run = report(&grammar(9_000, &rules), "table");
    assert_eq!((run.status, run.text()), (2, ""));
    assert!(run.stderr.contains("256 MiB"), "{}", run.stderr);
}

#[test]
fn a_graph_of_enormous_rules_is_refused() {
    let name = "x".repeat(1_000);
    let rules = format!("s: {}; {name}: T0;", format!("{name} ").repeat(600));
    let run = report(&grammar(1, &rules), "dot");
    assert!(
        run.status == 2 && run.stderr.contains("256 MiB"),
        "{:.500}",
        run.stderr
    );
}

#[test]
fn a_long_name_does_not_widen_its_column() {
    let name = "X".repeat(1_000);
    let scanner = format!("%%\nx return {name};\n. return yytext[0];\n");
    let sandbox = Sandbox::pair(&format!("%token {name}\n%%\ns: {name} '!';"), &scanner);
    for command in ["tokens", "trace"] {
        let run = sandbox.with_grammar(&[command], "x!");
        assert_eq!(run.status, 0, "{:.500}", run.stderr);
        assert!(run.text().lines().next().unwrap().len() < 300);
    }
}

#[test]
fn too_many_tokens_are_refused() {
    let run = Sandbox::rules("s: | s '!';").with_grammar(&["tokens"], "!".repeat(2_000_001));
    assert_eq!((run.status, run.text()), (2, ""));
    assert!(run.stderr.contains("2000000 tokens"), "{}", run.stderr);
}

#[test]
fn too_many_steps_are_refused() {
    let chain = joined(50, "", |n| format!("n{n}: n{};", n + 1));
    let sandbox = Sandbox::rules(&format!("s: | s n0; {chain} n50: '!';"));
    for command in ["trace", "view"] {
        let run = sandbox.with_grammar(&[command], "!".repeat(100_000));
        assert_eq!((run.status, run.text()), (2, ""));
        assert!(run.stderr.contains("5000000 steps"), "{}", run.stderr);
    }
}

#[test]
#[ignore = "needs graphviz"]
fn graphviz_draws_odd_names_and_long_labels() {
    let long = joined(20, "|", |n| {
        format!("NUM \"{0}\" \"{0}{n}\"", "&".repeat(900))
    });
    let sandbox = Sandbox::pair(
        &format!("%token NUM\n%%\ns: '\"' | '\\\\' | \"&lt;é\" | {long};"),
        "%%\n\"\\\\N\" return '\"';\n",
    );
    let draw = |more: &[&str]| {
        let graph = sandbox.with_grammar(&[&["report", "--format", "dot"], more].concat(), "");
        let run = sandbox.tool("dot", &["-Tsvg"], graph.stdout);
        assert_eq!((run.status, &*run.stderr), (0, ""));
        run.text().replace("&quot;", "\"").replace("&#39;", "'")
    };
    let parser = draw(&[]);
    for label in [r#">'"'<"#, r">'\\'<", r#">"&amp;lt;é"<"#, "&amp;…<"] {
        assert!(parser.contains(label), "{label}");
    }
    assert!(draw(&["--scanner"]).contains(r#">line 2: "\\N"<"#));
}
