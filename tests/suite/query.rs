//! `yaxx query`, and the formats that help to write one.

use serde_json::{Value, json};

use crate::support::Sandbox;

const LISTS: &str = "list: item | list item ; item: ID | NUM | '(' list ')' ;";

#[track_caller]
fn prints(sandbox: &Sandbox, args: &[&str], source: impl AsRef<[u8]>, expected: &str) {
    let run = sandbox.with_grammar(&[&["query"], args].concat(), source);
    assert_eq!(
        (run.text(), &*run.stderr, run.status),
        (expected, "", 0),
        "{args:?}"
    );
}

#[test]
fn a_match_is_its_place_and_its_first_line() {
    let (sandbox, source) = (Sandbox::rules(LISTS), "\u{FEFF}a /* é */ (b\r\n 1)\r2");
    prints(&sandbox, &["/list/item[2]"], source, "<stdin>:1:11:(b\n");
    prints(
        &sandbox,
        &["//NUM | //yaxx:ID[.='a']"],
        source,
        "<stdin>:1:1:a\n<stdin>:2:2:1\n<stdin>:3:1:2\n",
    );
    prints(
        &sandbox,
        &["//src:skip[matches(., '\\p{L}')]"],
        source,
        "<stdin>:1:3:/* é */\n",
    );
    prints(
        &sandbox,
        &["//src:skip[2]/@kind"],
        "/**/ /**/ a",
        "<stdin>:1:6:comment\n",
    );
}

#[test]
fn matches_can_be_printed_in_other_forms() {
    let (sandbox, source) = (Sandbox::rules(LISTS), "a (b\r\n1)");
    prints(&sandbox, &["--count", "//ID"], source, "2\n");
    prints(
        &sandbox,
        &["//ID", "--print", "{position()}/{last()} {{{.}}}"],
        source,
        "1/2 {a}\n2/2 {b}\n",
    );
    prints(
        &sandbox,
        &[
            "--xml",
            "--positions",
            "//NUM/@src:line | //src:space[last()]/text()",
        ],
        source,
        " \n&#13;\n\nsrc:line=\"2\"\n",
    );
    prints(
        &sandbox,
        &["--xml", "//item[NUM]"],
        source,
        "<yaxx:item xmlns:yaxx=\"urn:YAcc-Xml-eXtension\" xmlns:src=\"urn:yaxx:source:1\"><yaxx:NUM>1</yaxx:NUM></yaxx:item>\n",
    );
    let json = |xpath| -> Value {
        serde_json::from_slice(
            &sandbox
                .with_grammar(&["query", "--json", xpath], source)
                .stdout,
        )
        .unwrap()
    };
    assert_eq!(
        json("/list/item[2]"),
        json!({"file": "<stdin>", "line": 1, "column": 3, "end-line": 2, "end-column": 3, "name": "item", "text": "(b\r\n1)"})
    );
    let values = ["count(//ID)", "1 = 1", "string(//NUM)", "0 div 0"]
        .map(|xpath| json(xpath)["value"].take());
    assert_eq!(values, [json!(2), json!(true), json!("1"), json!("NaN")]);
}

#[test]
fn items_are_siblings_and_layout_is_no_child() {
    let (sandbox, source) = (Sandbox::rules(LISTS), "a /**/ b ( /**/ c\n)");
    prints(&sandbox, &["//item[1]", "--print", "{.}"], source, "a\nc\n");
    prints(&sandbox, &["string(//item[list]/*[2])"], source, "c\n");
    prints(&sandbox, &["count(/list/src:*)"], source, "4\n");
    prints(&sandbox, &["count(/list/node())"], source, "7\n");
}

#[test]
fn counting_in_a_nested_list_gets_one_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a.csv", "a,b\nc,d\n");
    sandbox.write("d/b.csv", "e,f\n");
    let warnings = |arguments: &[&str]| {
        let run = sandbox.run(
            &[&["query", "--shape", "full"], arguments, &["d"]].concat(),
            "",
        );
        assert_eq!(run.status, 0, "{}", run.stderr);
        run.stderr
            .matches("not counted along the whole list")
            .count()
    };
    assert_eq!(warnings(&["//record[1]"]), 1);
    assert_eq!(warnings(&["//record[last()]/fields/*[position() > 1]"]), 2);
    assert_eq!(warnings(&["//record", "--print", "{*[1]/*[1]}"]), 1);
    assert_eq!(warnings(&["(//record)[1] | //record/*[1]"]), 0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_name_keeps_its_bytes() {
    let line = r#"echo 1 > "$(printf 'caf\351.json')"
        yaxx query --files-with-matches //NUMBER . | yaxx query //NUMBER --files-from -"#;
    assert_eq!(Sandbox::new().shell(line).stdout, b"./caf\xE9.json:1:1:1\n");
}

#[test]
fn each_of_many_files_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a.json", "[1, 2]");
    sandbox.write("d/b.json", "{}");
    sandbox.write("d/c.csv", "x,y\n");
    prints(
        &sandbox,
        &["--count", "//CHAR44", "d"],
        "",
        "d/a.json:1\nd/b.json:0\nd/c.csv:0\n",
    );
    prints(
        &sandbox,
        &["--files-with-matches", "//CHAR44 | //field", "d"],
        "",
        "d/a.json\nd/c.csv\n",
    );
    prints(
        &sandbox,
        &["--files-with-matches", "count(//field) > 1", "d"],
        "",
        "d/c.csv\n",
    );
    prints(
        &sandbox,
        &["string-length(/)", "d/b.json", "d/a.json"],
        "",
        "d/b.json:2\nd/a.json:6\n",
    );
    let run = sandbox.run(&["query", "//field", "none.json", "d/c.csv"], "");
    assert_eq!(
        (run.status, run.text()),
        (2, "d/c.csv:1:1:x\nd/c.csv:1:3:y\n")
    );
}

#[test]
fn the_status_tells_no_match_and_syntax_errors() {
    let sandbox = Sandbox::rules(LISTS);
    let run = sandbox.with_grammar(&["query", "//NUM"], "a");
    assert_eq!((run.status, run.text(), &*run.stderr), (1, "", ""));
    let run = sandbox.with_grammar(&["query", "--count", "//NUM"], "a");
    assert_eq!((run.status, run.text()), (1, "0\n"));
    let run = sandbox.with_grammar(&["query", "//ID | //*[@src:missing]"], "(a");
    assert_eq!(
        (run.status, run.errors(), run.text()),
        (1, 1, "<stdin>:1:2:a\n<stdin>:1:3:\n")
    );
    assert_eq!(
        sandbox.with_grammar(&["query", "--count", "1"], "a").status,
        2
    );
}

#[test]
fn an_unknown_name_gets_a_warning_with_the_nearest() {
    let sandbox = Sandbox::rules(LISTS);
    for (xpath, advice) in [
        ("//items", "the nearest: item"),
        ("//num", "the nearest: NUM"),
        ("//skip", "src:skip"),
        ("//comment", "src:skip[@kind='comment']"),
        ("//@missing", "src:missing"),
        ("//@src:line", "--positions"),
    ] {
        let run = sandbox.with_grammar(&["query", xpath], "a");
        assert!(
            run.stderr.starts_with("warning") && run.stderr.contains(advice),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn colours_are_for_terminals() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", "x\x1B\n");
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_yaxx"));
    command.args(["query", "//TEXT"]).arg(sandbox.path("a.csv"));
    let output = command
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR")
        .unwrap();
    assert!(
        output
            .stdout
            .ends_with(":\x1B[1m\x1B[31mx␛\x1B[0m\n".as_bytes())
    );
}

#[test]
fn a_hundred_thousand_levels_are_searched() {
    let sandbox = Sandbox::rules(LISTS);
    let nested = format!("{}1{}", "(".repeat(100_000), ")".repeat(100_000));
    for (xpath, count) in [
        ("//list//item", 100_001),
        ("//item[.//NUM]", 100_001),
        ("//item[(.//item)[1]]", 100_000),
        ("//item/ancestor::list", 100_001),
        ("//item[ancestor::ID]", 0),
        ("//item[. = '(1)']", 1),
        ("//CHAR40/following::CHAR41", 100_000),
        ("//CHAR41/preceding-sibling::*[1]", 100_000),
        ("//list/item[1]", 100_001),
    ] {
        prints(
            &sandbox,
            &[&format!("count({xpath})")],
            &nested,
            &format!("{count}\n"),
        );
    }
    let long = "a ".repeat(100_000);
    for shape in ["full", "flat"] {
        let xpath = "count(//item[preceding::ID[1]][ancestor::list][. = (/list/item)[last()]] | //item/following-sibling::NUM)";
        prints(&sandbox, &["--shape", shape, xpath], &long, "99999\n");
    }
    let xml = sandbox.with_grammar(&["query", "--xml", "/"], &nested);
    assert_eq!(sandbox.run(&["unparse"], xml.stdout).text(), nested);
    let json = sandbox.with_grammar(&["--format", "json"], &nested);
    assert_eq!(json.text().matches("\"item\"").count(), 100_001);
}

#[test]
fn json_is_the_same_tree() {
    let sandbox = Sandbox::rules(LISTS);
    let expected = json!({"name": "list", "children": [
        {"name": "src:skip", "kind": "comment", "text": "/*\u{FFFD}*/", "bytes": b"/*\xE9*/"},
        {"name": "item", "children": [
            {"name": "CHAR40", "text": "("},
            {"name": "src:space", "text": "\r\n"},
            {"name": "item", "children": [{"name": "ID", "text": "a"}]},
            {"name": "CHAR41", "missing": true, "text": ""},
        ]},
    ]});
    for layout in [&[][..], &["--pretty"]] {
        let args = [
            &["--format", "json", "--shape", "compact", "--recover"],
            layout,
        ]
        .concat();
        let run = sandbox.with_grammar(&args, b"/*\xE9*/(\r\na");
        assert_eq!(
            serde_json::from_slice::<Value>(&run.stdout).unwrap(),
            expected
        );
    }
    let run = sandbox.with_grammar(
        &["--format", "json", "--positions", "--encoding", "latin1"],
        "a",
    );
    assert!(run.text().starts_with(r#"{"name":"list","encoding":"windows-1252","line":1,"column":1,"end-line":1,"end-column":2,"#));
    sandbox.write("in/x", "a");
    assert_eq!(
        sandbox
            .with_grammar(&["--format", "json", "--out-dir", "out", "in"], "")
            .status,
        0
    );
    assert!(sandbox.read("out/x.json").starts_with('{'));
}

#[test]
fn the_outline_has_a_line_for_each_element_but_white_space() {
    let run = Sandbox::rules(LISTS).with_grammar(&["--format", "tree"], "a /*\n*/ 1");
    let expected = r#"list
  item
    ID "a"
  src:skip @kind=comment "/*\n*/"
  item
    NUM "1"
"#;
    assert_eq!(run.text(), expected);
}
