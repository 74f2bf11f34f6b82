//! `--archive`, `unparse --out-dir` and `dtd --archive`.

use std::fs;

use crate::support::{Run, Sandbox};

const PROJECT: [(&str, &[u8]); 6] = [
    ("a.c", b"int a; /* \x0C \xFF <&> */\r\n"),
    ("db/b.sql", b"SELECT 1;\n"),
    ("db/empty.csv", b""),
    ("marked.json", b"\xEF\xBB\xBF[1]"),
    ("wide.json", b"\xFF\xFE[\0\"\0\xE9\0\"\0]\0"),
    ("z.json", "[\"é\"]".as_bytes()),
];

const NAMESPACES: &str = r#"xmlns:yaxx="urn:YAcc-Xml-eXtension" xmlns:src="urn:yaxx:source:1""#;

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    for (path, content) in PROJECT {
        sandbox.write(&format!("src/{path}"), content);
    }
    sandbox
}

/// The arguments are separated by spaces.
#[track_caller]
fn yaxx(sandbox: &Sandbox, call: &str, stdin: impl AsRef<[u8]>, status: i32) -> Run {
    let run = sandbox.run(&call.split(' ').collect::<Vec<_>>(), stdin);
    assert_eq!(run.status, status, "{call}: {}", run.stderr);
    run
}

#[track_caller]
fn assert_says(run: &Run, message: &str) {
    assert!(run.stderr.contains(message), "{}", run.stderr);
}

#[track_caller]
fn assert_restores(archive: impl AsRef<[u8]>, files: &[(&str, &[u8])]) {
    let sandbox = Sandbox::new();
    let run = yaxx(&sandbox, "unparse --out-dir back", archive, 0);
    assert_says(&run, &format!(": {} restored\n", files.len()));
    for (path, content) in files {
        let restored = fs::read(sandbox.path("back").join(path)).expect(path);
        assert!(restored == *content, "{path}");
    }
}

fn paths(archive: &str) -> Vec<&str> {
    let units = archive.split("<src:unit path=\"").skip(1);
    units.map(|unit| unit.split('"').next().unwrap()).collect()
}

fn unit(path: &str, text: &str) -> String {
    format!(r#"<src:unit path="{path}"><yaxx:a>{text}</yaxx:a></src:unit>"#)
}

fn archive(units: &[String]) -> String {
    format!("<src:archive {NAMESPACES}>{}</src:archive>", units.concat())
}

#[test]
fn mixed_languages_come_back_byte_for_byte() {
    let sandbox = project();
    for options in [
        "",
        " --shape flat",
        " --shape flat --pretty",
        " --shape compact --positions",
    ] {
        let run = yaxx(&sandbox, &format!("--archive src{options}"), "", 0);
        assert_says(&run, "6 files: 6 archived\n");
        assert_eq!(paths(run.text()), PROJECT.map(|(path, _)| path));
        assert_restores(&run.stdout, &PROJECT);
    }
}

#[test]
fn a_unit_holds_the_root_of_its_files_own_document() {
    let sandbox = Sandbox::rules("s: NUM;");
    sandbox.write("in", "1");
    let start = format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<src:archive {NAMESPACES}>");
    assert_eq!(
        yaxx(&sandbox, "-g g.y --archive in", "", 0).text(),
        format!(
            r#"{start}
<src:unit path="in"><yaxx:s {NAMESPACES}><yaxx:NUM>1</yaxx:NUM></yaxx:s></src:unit>
</src:archive>
"#
        )
    );
    assert_eq!(
        yaxx(&sandbox, "-g g.y --archive in --pretty", "", 0).text(),
        format!(
            r#"{start}
  <src:unit path="in">
    <yaxx:s {NAMESPACES}>
      <yaxx:NUM>1</yaxx:NUM>
    </yaxx:s>
  </src:unit>
</src:archive>
"#
        )
    );
}

#[test]
fn each_file_keeps_its_own_encoding() {
    let sandbox = Sandbox::new();
    let files = [("a.csv", &b"caf\xE9\n"[..]), PROJECT[3], PROJECT[4]];
    for (path, content) in files {
        sandbox.write(path, content);
    }
    let run = yaxx(&sandbox, "--archive . --encoding latin1", "", 0);
    assert!(run.text().contains("café"));
    assert_restores(&run.stdout, &files);
}

#[test]
fn any_number_of_jobs_gives_the_same_bytes() {
    let sandbox = Sandbox::new();
    for number in 0..60 {
        let end = if number % 7 == 3 { "" } else { "0]" };
        let items = "1,".repeat(if number % 10 == 0 { 20_000 } else { number });
        sandbox.write(&format!("{number}.json"), format!("[{items}{end}"));
    }
    let run = |jobs| {
        yaxx(
            &sandbox,
            &format!("--archive . --shape flat -j{jobs}"),
            "",
            1,
        )
    };
    let alone = run(1);
    assert_eq!(paths(alone.text()).len(), 51);
    for together in [run(2), run(16)] {
        assert!(together.stdout == alone.stdout);
        assert_eq!(together.stderr, alone.stderr);
    }
}

#[test]
fn a_file_with_syntax_errors_is_left_out_unless_recovered() {
    let sandbox = Sandbox::new();
    // So long that some of its tree is written before the error is met.
    let bad = "SELECT 1;\n".repeat(30_000) + "SELECT FROM FROM;";
    let files = [("bad.sql", bad.as_bytes()), ("good.json", b"1")];
    for (path, content) in files {
        sandbox.write(path, content);
    }
    let run = yaxx(&sandbox, "--archive . --shape flat -o all.xml", "", 1);
    assert_says(&run, "bad.sql is left out of the archive");
    assert_says(&run, "2 files: 1 archived, 1 with syntax errors");
    assert_restores(sandbox.read("all.xml"), &files[1..]);

    yaxx(
        &sandbox,
        "--archive . --shape flat -o all.xml --recover",
        "",
        1,
    );
    assert_restores(sandbox.read("all.xml"), &files);
    assert_restores(yaxx(&sandbox, "--archive bad.sql", "", 1).stdout, &[]);
}

#[test]
fn the_depth_warning_counts_the_archives_levels() {
    let sandbox = Sandbox::rules("s: NUM | s ',' NUM;");
    sandbox.write("in", ["1"; 254].join(","));
    assert_eq!(yaxx(&sandbox, "-g g.y in", "", 0).stderr, "");
    let run = yaxx(&sandbox, "-g g.y --archive in", "", 0);
    assert_says(&run, "257 levels deep");
}

#[test]
fn an_archive_holds_neither_itself_nor_its_dtd() {
    // This grammar takes files of any extension.
    let sandbox = Sandbox::rules("s: NUM;");
    sandbox.write("src/a", "1");
    for _ in 0..2 {
        let call = "-g g.y --archive src -o src/all.xml --dtd src/all.dtd";
        assert_eq!(yaxx(&sandbox, call, "", 0).stderr, "1 file: 1 archived\n");
    }
    let doctype = r#"<!DOCTYPE src:archive SYSTEM "all.dtd">"#;
    assert!(sandbox.read("src/all.xml").contains(doctype));
    let dtd = yaxx(&sandbox, "dtd -g g.y --archive", "", 0);
    assert_eq!(sandbox.read("src/all.dtd"), dtd.text());
}

#[test]
#[cfg(unix)]
fn a_redirected_archive_does_not_hold_itself() {
    let sandbox = project();
    assert_eq!(sandbox.shell("yaxx --archive src > src/all.xml").status, 0);
    assert_restores(sandbox.read("src/all.xml"), &PROJECT);
}

#[test]
fn a_mistaken_call_changes_no_file() {
    let sandbox = project();
    sandbox.write("old.xml", "old");
    fs::create_dir(sandbox.path("empty")).unwrap();
    for (call, message) in [
        ("src -o src/z.json", "also an input"),
        ("src -g json --dtd src/z.json", "also an input"),
        ("typo.c -o old.xml", "cannot read typo.c"),
        ("empty -o old.xml", "found no source file"),
        ("src --dtd old.xml", "one grammar"),
        ("src --format json", "only for --format xml"),
        ("src --out-dir xml", "cannot be used with"),
        ("-g json", "not standard input"),
    ] {
        let run = yaxx(&sandbox, &format!("--archive {call}"), "", 2);
        assert_says(&run, message);
        assert_eq!(run.text(), "");
    }
    assert_eq!(sandbox.read("old.xml"), "old");
    assert_eq!(sandbox.read("src/z.json"), "[\"é\"]");
}

#[test]
#[cfg(unix)]
fn paths_are_stored_once_and_below_one_folder() {
    let sandbox = project();
    for (line, expected) in [
        ("yaxx --archive src/a.c", &["src/a.c"][..]),
        ("yaxx --archive \"$(pwd -P)/src/a.c\"", &["src/a.c"]),
        ("yaxx --archive src/a.c ./src/db/../a.c", &["src/a.c"]),
        (
            "cd src/db; yaxx --archive b.sql ../a.c",
            &["db/b.sql", "a.c"],
        ),
    ] {
        let run = sandbox.shell(line);
        assert_eq!((run.status, &paths(run.text())[..]), (0, expected));
    }
    sandbox.write("a.c", "int b;");
    let run = sandbox.shell("ln -s src/db link; yaxx --archive a.c link/../a.c");
    assert_says(&run, "another file has the same path");
    assert_eq!((run.status, paths(run.text())), (2, vec!["a.c"]));
}

#[test]
#[cfg(target_os = "linux")]
fn odd_names_survive_or_are_refused() {
    let sandbox = Sandbox::new();
    let names = ["<&\"'>.json", "a\tb\nc\r.json", " é%41\\/ x.json"];
    for name in names.iter().chain(&["bell\x07.json"]) {
        sandbox.write(name, "1");
    }
    let run = sandbox.shell("echo 1 > \"$(printf 'caf\\351.json')\"; yaxx --archive .");
    assert_eq!(run.status, 2);
    assert_says(&run, r#"caf\xE9.json": its path is not UTF-8"#);
    assert_says(&run, "a character that XML cannot hold");
    assert_restores(&run.stdout, &names.map(|name| (name, &b"1"[..])));
}

#[test]
fn paths_that_leave_the_folder_or_repeat_are_refused() {
    let sandbox = Sandbox::new();
    let absolute = sandbox.path("outside").display().to_string();
    for (path, message) in [
        (absolute.as_str(), "its path"),
        ("../outside", "has `..`"),
        ("sub/../../outside", "has `..`"),
        ("", "is empty"),
        ("./first", "not a file's name"),
        ("first", "an earlier unit"),
        ("first/below", "cannot restore"),
    ] {
        let units = [unit("first", "1"), unit(path, "2"), unit("last", "3")];
        let run = yaxx(&sandbox, "unparse --out-dir back", archive(&units), 2);
        assert_says(&run, message);
        assert_says(&run, "3 files: 2 restored, 1 refused");
        assert_eq!(
            sandbox.read("back/first") + &sandbox.read("back/last"),
            "13"
        );
        assert_eq!(fs::read_dir(sandbox.path("back")).unwrap().count(), 2);
        assert!(!sandbox.path("outside").exists());
    }
}

#[test]
#[cfg(unix)]
fn links_are_followed_only_inside_the_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("outside/kept", "kept");
    let links = "mkdir -p back/real && ln -s back via && cd back && ln -s real alias &&
        ln -s ../outside folder && ln -s ../outside/kept file && ln -s ../outside/new dangling &&
        ln ../outside/kept hard && mkfifo fifo";
    assert_eq!(sandbox.shell(links).status, 0);
    for (path, message) in [
        ("folder/new/a", "leads out of the folder"),
        ("file", "leads out of the folder"),
        ("dangling", "leads nowhere"),
        ("dangling/a", "leads nowhere"),
        ("hard", "other hard links"),
        ("fifo", "not a regular file"),
        ("real/a", "an earlier unit"),
    ] {
        let units = [unit("alias/a", "1"), unit(path, "2")];
        let run = yaxx(&sandbox, "unparse --out-dir via", archive(&units), 2);
        assert_says(&run, message);
        assert_eq!(sandbox.read("back/real/a"), "1");
        assert_eq!(sandbox.read("outside/kept"), "kept");
        assert_eq!(fs::read_dir(sandbox.path("outside")).unwrap().count(), 1);
    }
}

#[test]
fn an_archive_is_not_restored_over_itself() {
    let (sandbox, document) = (Sandbox::new(), archive(&[unit("all.xml", "1")]));
    sandbox.write("all.xml", &document);
    let run = yaxx(&sandbox, "unparse all.xml --out-dir .", "", 2);
    assert_says(&run, "also an input");
    assert_eq!(sandbox.read("all.xml"), document);
}

#[test]
fn a_damaged_archive_replaces_only_the_files_that_are_whole() {
    let sandbox = Sandbox::new();
    let nested = unit("b", &unit("c", "3"));
    for (rest, message) in [
        (r#"<src:unit path="b"><yaxx:a>2"#, "ends before its root"),
        (r#"<src:unit path="b"/>"#, "holds no tree"),
        (r#"<src:unit path="b">2</src:unit>"#, "holds no tree"),
        ("<src:unit>", "has no path"),
        ("<yaxx:a>", "outside a src:unit"),
        (&nested, "inside a src:unit"),
    ] {
        sandbox.write("back/a", "old");
        sandbox.write("back/b", "old");
        let document = format!("<src:archive {NAMESPACES}>{}{rest}", unit("a", "new"));
        let run = yaxx(&sandbox, "unparse --out-dir back", document, 2);
        assert_says(&run, message);
        assert_eq!(sandbox.read("back/a") + &sandbox.read("back/b"), "newold");
        assert_eq!(fs::read_dir(sandbox.path("back")).unwrap().count(), 2);
    }
}

#[test]
fn an_archive_and_a_document_are_not_taken_for_each_other() {
    let sandbox = project();
    let all = yaxx(&sandbox, "--archive src", "", 0).stdout;
    let run = yaxx(&sandbox, "unparse", &all, 2);
    assert_says(&run, "--out-dir FOLDER");
    assert_eq!(run.text(), "");
    assert!(yaxx::unparse(&all[..]).is_err());

    for document in [yaxx(&sandbox, "src/a.c", "", 0).text(), "<html/>"] {
        let run = yaxx(&sandbox, "unparse --out-dir back", document, 2);
        assert_says(&run, "not an archive");
        assert!(!sandbox.path("back").exists());
    }
}

#[test]
fn annotations_leave_an_archive_restorable() {
    let sandbox = project();
    let all = yaxx(&sandbox, "--archive src", "", 0).stdout;
    let call = "annotate -n my=urn:my - //IDENTIFIER file=ancestor::src:unit/@path";
    let annotated = yaxx(&sandbox, call, all, 0);
    assert!(annotated.text().contains(r#"my:file="a.c""#));
    assert_restores(&annotated.stdout, &PROJECT);

    let wrapped = format!("<group>note{}</group>", unit("a", "1<note>2</note>"));
    assert_restores(archive(&[wrapped]), &[("a", b"1")]);
}

#[test]
#[ignore = "needs xmllint"]
fn archives_of_one_grammar_are_valid_in_each_shape() {
    let sandbox = project();
    sandbox.write("src/bad.json", "[1 2");
    sandbox.write("src/main.c", include_str!("../../samples/main.c"));
    for (grammar, status) in [("json", 1), ("ansic", 0), ("sql", 0)] {
        for shape in ["full", "flat", "compact"] {
            let choice = format!("--archive -g {grammar} --shape {shape}");
            yaxx(&sandbox, &format!("dtd {choice} -o all.dtd"), "", 0);
            for options in ["--recover", "--pretty --positions"] {
                let run = yaxx(&sandbox, &format!("{choice} {options} src"), "", status);
                let lint = |xml: &str| {
                    sandbox.tool("xmllint", &["--noout", "--dtdvalid", "all.dtd", "-"], xml)
                };
                let sound = lint(run.text());
                assert_eq!((sound.status, sound.stderr.as_str()), (0, ""), "{choice}");
                assert_ne!(lint(&run.text().replacen(" path=", " name=", 1)).status, 0);
            }
        }
    }
}

#[test]
#[ignore = "needs xsltproc"]
fn the_stylesheet_refuses_an_archive() {
    let sandbox = Sandbox::new();
    yaxx(&sandbox, "xsl -o yaxx.xsl", "", 0);
    let run = sandbox.tool("xsltproc", &["yaxx.xsl", "-"], archive(&[unit("a", "1")]));
    assert_says(&run, "This is an archive");
    assert!(run.status != 0 && run.stdout.is_empty());
}
