//! `yaxx.toml` and `--exclude`, in the commands other than `lint`.

use crate::support::{Run, Sandbox};

const GRAMMAR: &str = include_str!("../../samples/calc/calc.y");
const SCANNER: &str = include_str!("../../samples/calc/calc.l");
const CALC: &str = "[[language]]\nname = 'calc'\nglobs = ['*.calc']\ngrammar = 'g/calc.y'\n";

fn project(settings: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("yaxx.toml", settings);
    sandbox.write("g/calc.y", GRAMMAR);
    sandbox.write("g/calc.l", SCANNER);
    for name in ["a.calc", "src/b.calc", "src/old/c.calc", "old/d.json"] {
        sandbox.write(name, "1");
    }
    sandbox
}

/// The files that a query goes through.
#[track_caller]
fn searched(sandbox: &Sandbox, args: &[&str], stdin: &str) -> String {
    let run = sandbox.run(
        &[&["query", "--files-with-matches", "/"], args].concat(),
        stdin,
    );
    assert_eq!(run.status, 0, "{}", run.stderr);
    let names = run.text().replace('\\', "/").replace("./", "");
    names.lines().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_refused(run: &Run, parts: &[&str]) {
    assert_eq!(run.status, 2, "{}", run.stderr);
    for part in parts {
        assert!(run.stderr.contains(part), "no {part:?} in {}", run.stderr);
    }
}

#[test]
fn globs_give_files_their_languages_in_every_command() {
    let sandbox = project(CALC);
    assert_eq!(
        searched(&sandbox, &["."], ""),
        "a.calc old/d.json src/b.calc src/old/c.calc"
    );
    assert_eq!(
        sandbox.run(&["check", "."], "").stderr,
        "4 files: 4 passed\n"
    );
    assert_eq!(sandbox.run(&["a.calc"], "").count("NUM"), 1);
    assert!(
        sandbox
            .run(&["tokens", "a.calc"], "")
            .text()
            .contains("NUM")
    );
    assert_eq!(sandbox.run(&["--out-dir", "xml", "src"], "").status, 0);
    assert!(sandbox.read("xml/old/c.calc.xml").contains("yaxx:NUM"));
}

#[test]
fn the_first_entry_wins_and_the_bundled_extensions_come_last() {
    let json = "[[language]]\nname = 'data'\nglobs = ['src/*.calc']\ngrammar = 'json'\n";
    let sandbox = project(json.to_owned() + &CALC.replace("'*.calc'", "'*.calc', '*.json'"));
    let as_json = |name| sandbox.run(&[name], "").count("NUMBER") == 1;
    let names = ["src/b.calc", "src/old/c.calc", "old/d.json"];
    assert_eq!(names.map(as_json), [true, false, false]);
}

#[test]
fn an_entry_may_name_its_scanner_hints_and_includes() {
    let keys = "lexer = 'scan/words.l'\nhints = 'more/h.yaxx'\ninclude = ['include']\n";
    let sandbox = project(CALC.to_owned() + keys);
    sandbox.write(
        "scan/words.l",
        "%{\n#include <word.h>\n%}\n%%\none return WORD;\n",
    );
    sandbox.write("include/word.h", "#define WORD NUM\n");
    sandbox.write("more/h.yaxx", "ignore-case = true\n");
    sandbox.write("a.calc", "ONE");
    let run = sandbox.run(&["a.calc"], "");
    assert_eq!((&*run.stderr, run.count("NUM")), ("", 1));
}

#[test]
#[cfg(unix)]
fn paths_and_globs_are_relative_to_the_file() {
    let sandbox = project("exclude = ['src/old']\n".to_owned() + &CALC.replace("*.calc", "src/**"));
    let run = sandbox.shell("cd src && yaxx query --files-with-matches //NUM ..");
    assert_eq!(run.text(), "../src/b.calc\n", "{}", run.stderr);
    let links = Sandbox::new();
    std::os::unix::fs::symlink(sandbox.path(""), links.path("link")).unwrap();
    let linked = links.path("link/src/b.calc");
    let run = sandbox.run(&["query", "-c", "//NUM", linked.to_str().unwrap()], "");
    assert_eq!(run.text(), "1\n", "{}", run.stderr);
}

#[test]
fn excluded_paths_are_passed_over_unless_they_are_named() {
    for (globs, expected) in [
        ("'old'", "a.calc src/b.calc"),
        ("'/old/'", "a.calc src/b.calc src/old/c.calc"),
        ("'./old', 'src/**'", "a.calc"),
        ("'*.calc', '!b.*'", "old/d.json src/b.calc"),
    ] {
        let sandbox = project(format!("exclude = [{globs}]\n{CALC}"));
        assert_eq!(searched(&sandbox, &["."], ""), expected, "{globs}");
        assert_eq!(
            searched(&sandbox, &["src/old/c.calc", "old"], ""),
            "src/old/c.calc old/d.json"
        );
    }
}

#[test]
fn the_option_excludes_for_one_run_also_from_a_list() {
    let sandbox = project("exclude = ['a.calc']\n".to_owned() + CALC);
    let args = [".", "--exclude", "src/old", "--exclude", "*.json"];
    assert_eq!(searched(&sandbox, &args, ""), "src/b.calc");
    let args = ["--files-from", "-", "--exclude", "old/"];
    assert_eq!(
        searched(&sandbox, &args, "a.calc\nsrc/old/c.calc\n"),
        "a.calc"
    );
    assert_refused(
        &sandbox.run(&["check", ".", "--exclude", "a["], ""),
        &["--exclude", "a["],
    );
}

#[test]
fn a_named_grammar_and_named_files_owe_nothing_to_it() {
    let sandbox = project("no TOML at all");
    let args = ["-g", "json", "a.calc", "src/b.calc"];
    assert_eq!(searched(&sandbox, &args, ""), "a.calc src/b.calc");
    assert_refused(
        &sandbox.run(&["check", "-g", "json", "."], ""),
        &["yaxx.toml:1:"],
    );
}

#[test]
fn a_bad_rule_stops_only_lint() {
    let sandbox = project(CALC.to_owned() + "[[rule]]\nid = 1\nwhat = '$'\n");
    assert_eq!(sandbox.run(&["check", "."], "").status, 0);
    assert_refused(&sandbox.run(&["lint"], ""), &["yaxx.toml:6:6"]);
}

#[test]
fn a_mistake_is_shown_at_its_place() {
    for (settings, place, message) in [
        ("exlude = []".to_owned(), "1:1", "unknown field `exlude`"),
        ("exclude = 'old'".to_owned(), "1:11", "expected a sequence"),
        ("exclude = ['a', '{b']".to_owned(), "1:17", "glob"),
        (CALC.replace("globs", "glob"), "3:1", "unknown field `glob`"),
        (CALC.replace("g/calc.y", "g"), "4:11", "found no file g "),
        (
            CALC.to_owned() + "lexer = 'no.l'",
            "5:9",
            "found no file no.l",
        ),
        (CALC.repeat(2), "6:8", "already a language calc"),
    ] {
        let run = project(settings).run(&["check", "."], "");
        assert_refused(&run, &[&format!("yaxx.toml:{place}\n"), message]);
    }
    let run = project(b"\nexclude = ['\xE9']").run(&["check", "."], "");
    assert_refused(&run, &["yaxx.toml:2:13", "not UTF-8"]);
}

#[test]
fn it_may_be_saved_on_windows() {
    let text = format!("\u{FEFF}exclude = ['old']\n{CALC}").replace('\n', "\r\n");
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), utf16] {
        assert_eq!(searched(&project(bytes), &["."], ""), "a.calc src/b.calc");
    }
}

#[test]
#[cfg(unix)]
fn nothing_leads_out_of_its_folder() {
    let entry = |keys: &str| format!("printf '{keys}\\n' >> yaxx.toml");
    for (change, refusal) in [
        (
            "sed -i.old 's|g/calc|../out/x|' yaxx.toml".to_owned(),
            "found no file ../out/x.y",
        ),
        (
            "sed -i.old \"s|g/calc|$PWD/../out/x|\" yaxx.toml".to_owned(),
            "found no file /",
        ),
        (
            "ln -sf ../../out/x.y g/calc.y".to_owned(),
            "found no file g/calc.y",
        ),
        (
            "rm -r g; ln -s ../out g".to_owned(),
            "found no file g/calc.y",
        ),
        (entry("lexer = \"../out/x.l\""), "found no file ../out/x.l"),
        (
            entry("hints = \"../out/x.yaxx\""),
            "found no file ../out/x.yaxx",
        ),
        (entry("include = [\"..\"]"), "found no folder .."),
        // With --grammar, these three may lie anywhere.
        (
            "ln -sf ../../out/x.l g/calc.l".to_owned(),
            "found no scanner",
        ),
        (
            "echo 'scanner = \"../../out/x.l\"' > g/calc.yaxx".to_owned(),
            "found no file",
        ),
        (
            "ln -s ../../out/x.yaxx g/calc.yaxx; rm g/calc.l".to_owned(),
            "found no scanner",
        ),
        (
            "ln -sf ../out/x.y yaxx.toml".to_owned(),
            "cannot read yaxx.toml",
        ),
        (
            "rm yaxx.toml; mkfifo yaxx.toml".to_owned(),
            "not a regular file",
        ),
    ] {
        let sandbox = project(CALC);
        for name in ["x.y", "calc.y", "x.l", "x.yaxx"] {
            sandbox.write(&format!("out/{name}"), "private text");
        }
        let moved = "mkdir in; mv yaxx.toml g a.calc in; cd in";
        let run = sandbox.shell(&format!("{moved}; {change}; yaxx check a.calc"));
        assert_refused(&run, &[refusal]);
        assert!(!run.stderr.contains("private"), "{change}: {}", run.stderr);
    }
}
