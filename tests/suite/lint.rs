//! `yaxx lint`.

use serde_json::{Value, json};

use crate::support::Sandbox;

const NO_GETS: &str = r#"[[rule]]
id = "no-gets"
language = "ansic"
pattern = "gets($BUFFER)"
message = "gets cannot know the size of $BUFFER"
severity = "error"
fix = "fgets($BUFFER, sizeof $BUFFER, stdin)"
"#;

fn rule(id: &str, language: &str, keys: &str) -> String {
    format!("[[rule]]\nid = '{id}'\nlanguage = '{language}'\nmessage = 'found'\n{keys}\n")
}

fn function(body: &str) -> String {
    format!("void f(void) {{\n{body}\n}}\n")
}

/// With `a.c`, whose statements start on line 2.
fn project(rules: &str, body: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("yaxx.toml", rules);
    sandbox.write("a.c", function(body));
    sandbox
}

#[track_caller]
fn document(sandbox: &Sandbox, args: &[&str]) -> Value {
    let run = sandbox.run(&[&["lint", "--format"], args].concat(), "");
    serde_json::from_slice(&run.stdout).expect(&run.stderr)
}

/// Each as `file:line:rule`.
#[track_caller]
fn findings(sandbox: &Sandbox, args: &[&str]) -> String {
    let all = document(sandbox, &[&["json"], args].concat());
    let short = |it: &Value| format!("{}:{}:{}", it["file"], it["line"], it["rule"]);
    let all: Vec<_> = all.as_array().unwrap().iter().map(short).collect();
    all.join(" ").replace('"', "")
}

#[test]
fn a_finding_looks_like_a_diagnostic() {
    let run = project(NO_GETS, "  gets(name);").run(&["lint"], "");
    let expected = "\
error: gets cannot know the size of name
 --> a.c:2:3
  |
2 |   gets(name);
  |   ^^^^^^^^^^ no-gets
";
    assert_eq!((run.status, run.text()), (1, expected));
    assert_eq!(run.stderr, "1 file: 1 error; 1 with a fix for --fix\n");
}

#[test]
fn the_manual_shows_what_happens() {
    let manual = include_str!("../../docs/lint.md");
    let block = |start| {
        manual
            .split_once(start)
            .unwrap()
            .1
            .split("```")
            .next()
            .unwrap()
    };
    let sandbox = Sandbox::new();
    sandbox.write("yaxx.toml", block("```toml\n"));
    sandbox.write("src/main.c", function("  char name[9];\n  gets(name);"));
    let run = sandbox.run(&["lint"], "");
    assert_eq!(
        run.text().replace('\\', "/") + &run.stderr,
        block("$ yaxx lint\n")
    );
}

#[test]
fn warnings_fail_only_when_they_are_denied() {
    let statuses = |sandbox: &Sandbox| {
        [&["lint"][..], &["lint", "--deny-warnings"]].map(|args| sandbox.run(args, "").status)
    };
    assert_eq!(statuses(&project(NO_GETS, "")), [0, 0]);
    assert_eq!(
        statuses(&project(&NO_GETS.replace("error", "warning"), "gets(a);")),
        [0, 1]
    );
    assert_eq!(statuses(&project(NO_GETS, "int (")), [0, 1]);
}

#[test]
fn files_with_syntax_errors_are_searched_and_counted_once() {
    let sandbox = project(NO_GETS, "a = ;\ngets(a);");
    sandbox.write("b.c", "int (");
    sandbox.write("no-rules.json", "[");
    assert_eq!(findings(&sandbox, &[]), "a.c:3:no-gets");
    let run = sandbox.run(&["lint"], "");
    assert!(
        run.stderr
            .starts_with("warning: 2 files have syntax errors"),
        "{}",
        run.stderr
    );
    assert_eq!(
        (run.stderr.matches("warning").count(), run.errors()),
        (1, 0)
    );
}

#[test]
fn rules_have_patterns_xpaths_conditions_and_kinds() {
    let rules = [
        rule("zero", "ansic", "pattern = 'g($X)'\nwhere = '$X = 0'"),
        rule(
            "name",
            "ansic",
            "xpath = '//IDENTIFIER'\nwhere = '. = \"bad\"'",
        ),
        rule("call", "ansic", "pattern = '$_(1)'\nkind = 'function_call'"),
        rule("large", "json", "xpath = '//NUMBER[. > 9]'"),
    ];
    let sandbox = project(&rules.concat(), "g(1);\nbad++;\ng(0);");
    sandbox.write("b.json", "[1,\n10]");
    assert_eq!(
        findings(&sandbox, &[]),
        "a.c:2:call a.c:3:name a.c:4:zero b.json:2:large"
    );
    assert_eq!(
        findings(&sandbox, &["b.json", "./b.json", "yaxx.toml"]),
        "b.json:2:large"
    );
    assert_eq!(findings(&sandbox, &["--exclude", "*.c"]), "b.json:2:large");
}

#[test]
fn a_rule_names_a_language_of_the_project_or_a_bundled_one() {
    let languages = "
[[language]]\nname = 'headers'\nglobs = ['*.inc']\ngrammar = 'ansic'
[[language]]\nname = 'sql'\nglobs = ['*.calc']\ngrammar = 'calc.y'\n";
    let rules =
        rule("own", "headers", "pattern = 'gets($_)'") + &rule("sum", "sql", "pattern = '$A + $A'");
    let sandbox = project(&[NO_GETS, &rules, languages].concat(), "gets(a);");
    sandbox.write("calc.y", include_str!("../../samples/calc/calc.y"));
    sandbox.write("calc.l", include_str!("../../samples/calc/calc.l"));
    sandbox.write("b.inc", function("gets(a);"));
    sandbox.write("c.calc", "(1 + 2) *\n(2 + 2)");
    sandbox.write("d.sql", "SELECT 2 + 2;");
    let expected = "a.c:2:no-gets b.inc:2:no-gets b.inc:2:own c.calc:2:sum";
    assert_eq!(findings(&sandbox, &[]), expected);
}

#[test]
#[cfg(unix)]
fn it_takes_the_current_folder_and_the_rules_from_above() {
    let sandbox = project(NO_GETS, "gets(a);");
    sandbox.write("src/b.c", function("gets(b);"));
    let run = sandbox.shell("cd src && yaxx lint --format github");
    let expected =
        "::error file=b.c,line=2,col=1,endColumn=8,title=no-gets::gets cannot know the size of b\n";
    assert_eq!(run.text(), expected);
}

#[test]
fn comments_turn_rules_off() {
    // A line has a finding left if it has `gets(left)`.
    for body in [
        "gets(a); // yaxx-ignore: no-gets\ngets(left);",
        "/* yaxx-ignore: no-gets */ gets(a);\ngets(left);",
        "gets(left);\n// yaxx-ignore: no-gets\ngets(a); gets(b);\ngets(left);",
        "// yaxx-ignore: other, no-gets.\n// yaxx-ignore: third\ngets(a);",
        "/*\n * yaxx-ignore:other no-gets -- why\n */\ngets(a);",
        "gets( // yaxx-ignore: no-gets\na);",
        "// yaxx-ignore: no-gets\n\ngets(left);",
        "// yaxx-ignore: no-gets-at-all, no -- no-gets\ngets(left);",
        "gets(left); // yaxx-ignore",
        "puts(\"// yaxx-ignore: no-gets\"); gets(left);\ngets(left);",
        "#define A \"yaxx-ignore: no-gets\"\ngets(left);",
        "#define A gets(a) // yaxx-ignore: no-gets\ngets(left);",
        "// yaxx-ignore: no-gets\n#define A gets(a)\ngets(left);",
    ] {
        let left = (2..)
            .zip(body.lines())
            .filter(|(_, line)| line.contains("left"));
        let left: Vec<_> = left
            .map(|(line, _)| format!("a.c:{line}:no-gets"))
            .collect();
        for line_end in ["\n", "\r\n"] {
            let sandbox = project(NO_GETS, &body.replace('\n', line_end));
            assert_eq!(findings(&sandbox, &[]), left.join(" "), "{body}");
        }
    }
}

#[test]
fn each_language_has_its_own_comments() {
    let rules = [
        rule("s", "sql", "pattern = '7'"),
        rule("f", "fortran77", "pattern = '7'"),
        rule("x", "xml", "xpath = '//element[starts-with(., \"<b\")]'"),
        rule("c", "calc", "pattern = '7'"),
        "[[language]]\nname = 'calc'\nglobs = ['*.calc']\ngrammar = 'calc.y'".to_owned(),
    ];
    let sandbox = project(&rules.concat(), "");
    sandbox.write("calc.y", include_str!("../../samples/calc/calc.y"));
    sandbox.write(
        "calc.l",
        "%%\n[0-9]+ return NUM;\n\"@\".*\\n ;\n[ \\n] ;\n. return *yytext;",
    );
    sandbox.write("a.calc", "@ yaxx-ignore: c\n7 + 7 + @ yaxx-ignore: c\n7");
    sandbox.write(
        "a.f",
        "C yaxx-ignore: f\n      I = 7\n      I = 7\n      END\n",
    );
    sandbox.write("a.sql", "\u{FEFF}-- yaxx-ignore: s\nSELECT 7;\nSELECT 7;");
    sandbox.write("a.xml", "<a>\n  <!-- yaxx-ignore: x-->\n  <b/>\n  <b/></a>");
    assert_eq!(
        findings(&sandbox, &[]),
        "a.calc:3:c a.f:3:f a.sql:3:s a.xml:4:x"
    );
}

#[test]
#[cfg(unix)]
fn text_stays_text_in_every_format() {
    let sandbox = project(&NO_GETS.replace("gets cannot know the size of ", ""), "");
    let buffer = "a[0](\"{0}%0A\u{1B}\",\r\n1)";
    sandbox.write("é: 1,#%.c", function(&format!("/*😀*/gets({buffer});")));

    let github = sandbox.run(&["lint", "--format", "github"], "");
    let expected = "::error file=é%3A 1%2C#%25.c,line=2,endLine=3,title=no-gets::a[0](\"{0}%250A␛\",%0D%0A1)\n";
    assert_eq!(github.text(), expected);

    let text = sandbox.run(&["lint"], "");
    assert!(text.text().contains('␛') && !text.text().contains(['\u{1B}', '\r']));

    let expected = json!([{
        "file": "é: 1,#%.c", "line": 2, "column": 6, "end-line": 3, "end-column": 4,
        "rule": "no-gets", "severity": "error", "message": buffer,
    }]);
    assert_eq!(document(&sandbox, &["json"]), expected);

    let run = &document(&sandbox, &["sarif"])["runs"][0];
    assert_eq!(run["columnKind"], "unicodeCodePoints");
    let expected = json!([{
        "ruleId": "no-gets",
        "level": "error",
        "message": {"text": "a\\[0\\](\"{{0}}%0A\u{1B}\",\r\n1)"},
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": "%C3%A9%3A%201%2C%23%25.c"},
            "region": {"startLine": 2, "startColumn": 6, "endLine": 3, "endColumn": 4},
        }}],
    }]);
    assert_eq!(run["results"], expected);
}

#[test]
fn a_log_says_whether_every_file_was_searched() {
    let sandbox = project(NO_GETS, "");
    for (args, is_complete) in [(&["sarif"][..], true), (&["sarif", "a.c", "gone.c"], false)] {
        let run = &document(&sandbox, args)["runs"][0];
        assert_eq!(run["invocations"][0]["executionSuccessful"], is_complete);
        assert_eq!(run["results"], json!([]));
        assert_eq!(run["tool"]["driver"]["rules"][0]["id"], "no-gets");
    }
}

#[test]
fn fixes_follow_one_another_and_leave_what_is_ignored() {
    let next = rule("input", "ansic", "pattern = 'stdin'\nfix = 'input'");
    let ignored = "gets(a); // yaxx-ignore: no-gets\n";
    let sandbox = project(&[NO_GETS, &next].concat(), &format!("{ignored}gets(b);"));
    let run = sandbox.run(&["lint", "--fix"], "");
    assert_eq!(
        (run.status, &*run.stderr),
        (0, "1 file: no findings left; 2 fixed\n")
    );
    assert_eq!(
        sandbox.read("a.c"),
        function(&format!("{ignored}fgets(b, sizeof b, input);"))
    );
}

#[test]
fn what_is_left_is_reported_at_its_new_place() {
    let split = rule(
        "split",
        "ansic",
        "pattern = 'g();'\nfix = '''\nh();\nk();'''",
    );
    let rules = split + &rule("no-k", "ansic", "pattern = 'k()'");
    let sandbox = project(&rules.replace('\n', "\r\n"), "g();");
    assert_eq!(findings(&sandbox, &["--fix"]), "a.c:3:no-k");
    assert_eq!(sandbox.read("a.c"), function("h();\nk();"));
    assert_eq!(sandbox.run(&["lint", "--fix"], "").status, 1);
}

#[test]
fn a_refused_fix_is_reported_and_the_others_go_on() {
    for (severity, status) in [("error", 1), ("warning", 0)] {
        let keys = format!("pattern = 'g()'\nfix = 'g('\nseverity = '{severity}'");
        let sandbox = project(&(rule("bad", "ansic", &keys) + NO_GETS), "g(); gets(a);");
        let run = sandbox.run(&["lint", "--fix"], "");
        assert_eq!(run.status, status, "{}", run.stderr);
        assert!(
            run.stderr.contains("a.c: the fix of bad was refused"),
            "{}",
            run.stderr
        );
        assert!(!run.stderr.contains("--unchecked"));
        assert_eq!(
            sandbox.read("a.c"),
            function("g(); fgets(a, sizeof a, stdin);")
        );
    }
}

#[test]
fn a_fix_keeps_the_encoding() {
    let sandbox = project(NO_GETS, "");
    sandbox.write("a.c", b"/*\xE9*/ int f() { gets(a); }");
    assert_eq!(findings(&sandbox, &["--fix", "--encoding", "latin1"]), "");
    let saved = std::fs::read(sandbox.path("a.c")).unwrap();
    assert_eq!(saved, b"/*\xE9*/ int f() { fgets(a, sizeof a, stdin); }");
}

#[test]
fn a_file_that_cannot_be_saved_keeps_its_findings() {
    let sandbox = project(NO_GETS, "gets(a);");
    let mut permissions = sandbox.path("a.c").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("a.c"), permissions).unwrap();
    assert_eq!(findings(&sandbox, &["--fix"]), "a.c:2:no-gets");
    assert_eq!(sandbox.run(&["lint", "--fix"], "").status, 2);
}

#[test]
fn a_bad_rule_is_shown_at_its_place() {
    let c = |keys| rule("a", "ansic", keys);
    for (rules, place, message) in [
        (c("patern = 'a'"), "5:1", "unknown field `patern`"),
        (c(""), "2:6", "needs a pattern or an xpath"),
        (c("pattern = 'a'\nxpath = '/'"), "6:9", "not both"),
        (
            c("pattern = 'a'\nseverity = 'fatal'"),
            "6:12",
            "`error` or `warning`",
        ),
        (c("pattern = 'a'\nkind = 'cal'"), "6:", "cal"),
        (c("pattern = '$A + 1'\nfix = \"1 + $B\""), "6:12", "$B"),
        (
            c("pattern = '$A + 1'\nwhere = '''\n$A and\n  $B'''"),
            "8:3",
            "$B",
        ),
        (
            c("xpath = '//function_cal'"),
            "5:12",
            "no symbol function_cal",
        ),
        (
            c(r#"xpath = "//*[. = \"a\"]/nome""#),
            "5:9",
            "no symbol nome",
        ),
        (c("xpath = 'count(/)'"), "5:10", "nodes"),
        (
            c("xpath = '/'").replace("found", "é ${nome}"),
            "4:16",
            "no symbol nome",
        ),
        (c("xpath = '/'").replace("found", ""), "4:11", "is empty"),
        (c("xpath = '/'").repeat(2), "7:6", "already a rule a"),
        (
            rule("a b", "ansic", "xpath = '/'"),
            "2:6",
            "could not name this id",
        ),
        (
            rule("a", "c", "xpath = '/'"),
            "3:12",
            "the languages are ansic, ",
        ),
        (
            "[[rule]]\nid = 'a'".to_owned(),
            "1:1",
            "missing field `language`",
        ),
    ] {
        let run = project(&rules, "").run(&["lint"], "");
        let is_shown =
            run.stderr.contains(&format!("yaxx.toml:{place}")) && run.stderr.contains(message);
        assert!(run.status == 2 && is_shown, "{rules}{}", run.stderr);
    }
}

#[test]
fn a_run_that_could_find_nothing_is_refused() {
    for (sandbox, args, message) in [
        (Sandbox::new(), &["lint"][..], "found no yaxx.toml"),
        (project("", ""), &["lint"], "has no [[rule]]"),
        (
            project(NO_GETS, ""),
            &["lint", "yaxx.toml"],
            "found no source file",
        ),
        (
            project(NO_GETS, ""),
            &["lint", "a.c", "scr"],
            "cannot read scr",
        ),
        (project(NO_GETS, ""), &["lint", "-"], "not standard input"),
    ] {
        let run = sandbox.run(args, "");
        assert!(
            run.status == 2 && run.stderr.contains(message),
            "{}",
            run.stderr
        );
    }
}
