//! `yaxx rewrite`.

mod arithmetic;
mod safety;

use std::fs;

use crate::support::{Run, Sandbox};

const LISTS: &str = "list: %empty | list item ; item: ID | NUM | '(' list ')' ;";

/// Rewrites a file in place, and returns what it then holds.
fn rewrite(source: &[u8], xpath: &str, template: &str, more: &[&str]) -> (Vec<u8>, Run) {
    let sandbox = Sandbox::rules(LISTS);
    sandbox.write("file", source);
    let args = [
        &["rewrite", xpath, "--with", template, "--in-place", "file"],
        more,
    ]
    .concat();
    let run = sandbox.with_grammar(&args, "");
    (fs::read(sandbox.path("file")).unwrap(), run)
}

#[track_caller]
fn gives(source: &str, xpath: &str, template: &str, expected: &str) {
    let (result, run) = rewrite(source.as_bytes(), xpath, template, &[]);
    assert_eq!(
        (&*String::from_utf8_lossy(&result), run.status),
        (expected, 0),
        "{}",
        run.stderr
    );
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn matches_are_replaced_by_the_filled_template() {
    gives("a /* a */ b a", "//ID[. = 'a']", "c", "c /* a */ b c");
    gives(
        "(a  1)",
        "//item[list]",
        "({.//NUM} {.//ID}{.//item[9]?})",
        "(1 a)",
    );
    gives("1 2", "//NUM", "{. * 10 + position()}", "11 22");
    gives("a", "//ID", "/*{{{concat('}', .)}}}*/", "/*{}a}*/");
    gives("a ()", "//list[not(*)]", "new", "a (new)");
    gives("a /**/", "//src:skip/text()", "", "a ");
    gives("a\r\nb", "//ID[. = 'b']", "{.}\nc", "a\r\nb\r\nc");
}

#[test]
fn only_the_outermost_of_nested_matches_is_replaced() {
    let (result, run) = rewrite(b"((a)) (b)", "//item[list]", "x {.}", &[]);
    assert_eq!((&result[..], run.status), (&b"x ((a)) x (b)"[..], 0));
    assert!(
        run.stderr.contains("1 node inside another match"),
        "{}",
        run.stderr
    );
}

#[test]
fn every_other_byte_stays() {
    let source = b"\xEF\xBB\xBFa /* \xE9\x0C\0 */\r\n(b\r1)";
    for xpath in [
        "/",
        "//*",
        "//*[not(*)]",
        "//text() | //processing-instruction()",
    ] {
        let (result, run) = rewrite(source, xpath, "{.}", &[]);
        assert_eq!((&result[..], run.status), (&source[..], 0), "{xpath}");
    }
    let (result, _) = rewrite(
        b"a /*\xE9*/",
        "//ID",
        "/*{'ü'}*/",
        &["--encoding", "latin1"],
    );
    assert_eq!(result, b"/*\xFC*/ /*\xE9*/");
    assert_eq!(
        rewrite(&utf16("\u{FEFF}a b"), "//ID", "({.})", &[]).0,
        utf16("\u{FEFF}(a) (b)")
    );
}

#[test]
fn what_would_lose_text_is_refused() {
    for (template, more, message) in [
        ("{string(.)}", &[][..], "would lose a byte"),
        (
            "/*→*/",
            &["--encoding", "latin1"],
            "cannot be written in windows-1252",
        ),
    ] {
        let (result, run) = rewrite(b"/*\xE9*/", "//src:skip", template, more);
        assert_eq!((&result[..], run.status), (&b"/*\xE9*/"[..], 2));
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn a_result_with_new_syntax_errors_is_not_saved() {
    let (result, run) = rewrite(b"(a)", "//CHAR41", "", &[]);
    assert_eq!((&result[..], run.status), (&b"(a)"[..], 1));
    assert!(run.stderr.contains("file (rewritten):1:"), "{}", run.stderr);
    let broken = b") a b c d e f g h 1 i j k l";
    assert_eq!(
        rewrite(broken, "//NUM", "2", &[]).0,
        b") a b c d e f g h 2 i j k l"
    );
    assert_eq!(rewrite(broken, "//NUM", ")", &[]).0, broken);
    assert_eq!(rewrite(b"(a", "//*[@src:missing]", ")", &[]).0, b"(a");
}

#[test]
fn a_bad_call_changes_nothing() {
    for (xpath, template, message) in [
        ("//ID", "ab {.", "<template>:1:6"),
        ("//ID", "ab}", "<template>:1:3"),
        ("//ID", "{.} {nme()}", "<template>:1:6"),
        ("//ID", "{}", "{{ and }} are plain braces"),
        ("count(//ID)", "b", "needs nodes"),
        ("//@kind", "b", "no source to replace"),
    ] {
        let (result, run) = rewrite(b"a /**/", xpath, template, &[]);
        assert_eq!((&result[..], run.status), (&b"a /**/"[..], 2));
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
    assert_eq!(rewrite(b"a", "//NUM", "b", &[]).1.status, 1);
    let run =
        Sandbox::rules(LISTS).with_grammar(&["rewrite", "//ID", "--with", "b", "--in-place"], "a");
    assert_eq!((run.status, run.text()), (2, ""));
}

#[test]
fn without_in_place_a_diff_is_printed() {
    let sandbox = Sandbox::rules(LISTS);
    let source = "1\na\nb\nc\nd\ne\nf\ng\nh\r\n2";
    sandbox.write("file", source);
    let run = sandbox.with_grammar(&["rewrite", "//NUM", "--with", "{.}0", "./file"], "");
    let expected = "--- a/file\n+++ b/file\n@@ -1,4 +1,4 @@\n-1\n+10\n a\n b\n c\n@@ -7,4 +7,4 @@\n f\n g\n h\r\n\
                    -2\n\\ No newline at end of file\n+20\n\\ No newline at end of file\n";
    assert_eq!((run.text(), run.status), (expected, 0));
    assert_eq!(sandbox.read("file"), source);
}

#[test]
#[cfg(unix)]
fn permissions_and_links_stay_and_no_file_is_changed_twice() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::rules(LISTS);
    sandbox.write("file", "a");
    fs::set_permissions(sandbox.path("file"), fs::Permissions::from_mode(0o750)).unwrap();
    symlink("file", sandbox.path("link")).unwrap();
    let run = sandbox.with_grammar(
        &[
            "rewrite",
            "//ID",
            "--with",
            "({.})",
            "--in-place",
            "-j1",
            "link",
            "file",
        ],
        "",
    );
    assert_eq!((run.status, &*sandbox.read("file")), (0, "(a)"));
    assert!(sandbox.path("link").is_symlink());
    assert_eq!(
        sandbox
            .path("file")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o750
    );
}

#[test]
#[ignore = "needs patch and git"]
fn patch_and_git_take_the_diff() {
    let mut random = fastrand::Rng::with_seed(6);
    let mut files = vec![
        ("cr lf".to_owned(), b"a\r\n1\r\nb\r\n".to_vec()),
        ("lone\"cr".to_owned(), b"a\r1\rb".to_vec()),
        ("é".to_owned(), b"/*\xE9*/ 1\n".to_vec()),
        ("utf16".to_owned(), utf16("\u{FEFF}a\r\n1\r\nb\r\n")),
        ("emptied".to_owned(), b"2".to_vec()),
    ];
    for name in 0..40 {
        let pieces = (0..random.usize(1..60)).map(|_| {
            random
                .choice(["a\n", "a\n", "b\n", "\n", "\n", "1\n", "2 ", "/*\n*/"])
                .unwrap()
        });
        files.push((name.to_string(), pieces.collect::<String>().into_bytes()));
    }
    for (tool, tool_args) in [
        ("patch", &["-p1", "--binary", "--fuzz=0"][..]),
        ("git", &["apply"]),
    ] {
        for template in ["", "a\n\nb"] {
            let sandbox = Sandbox::rules(LISTS);
            for (name, source) in &files {
                sandbox.write(&format!("patched/{name}"), source);
                sandbox.write(&format!("saved/{name}"), source);
            }
            let args = [
                "rewrite",
                "//NUM | //src:skip[contains(., '\n')]",
                "--with",
                template,
            ];
            let diff = sandbox.with_grammar(&[&args[..], &["patched"]].concat(), "");
            let applied = sandbox.tool(tool, tool_args, diff.stdout);
            assert!(
                applied.status == 0 && !applied.text().contains("offset"),
                "{tool}: {}{}",
                applied.text(),
                applied.stderr
            );
            assert_eq!(
                sandbox
                    .with_grammar(&[&args[..], &["--in-place", "saved"]].concat(), "")
                    .status,
                0
            );
            for (name, _) in &files {
                let [patched, saved] = ["patched", "saved"]
                    .map(|folder| fs::read(sandbox.path(folder).join(name)).unwrap());
                assert_eq!(patched, saved, "{tool}: {name}");
            }
        }
    }
}

#[test]
fn a_file_with_too_many_errors_to_compare_is_left() {
    let sandbox = Sandbox::new();
    let source = format!("[{}0]", "[1 2], 0, 0, 0, ".repeat(1000));
    sandbox.write("a.json", &source);
    let args = ["rewrite", "//NUMBER", "--with", "7", "--in-place", "a.json"];
    let run = sandbox.run(&args, "");
    assert!(run.stderr.contains("1000 errors or more"), "{}", run.stderr);
    assert_eq!((run.status, sandbox.read("a.json")), (2, source));
}
