//! Lists of files, folders that are walked, and the folder of results.

use crate::support::Sandbox;

#[test]
#[cfg(target_os = "linux")]
fn a_list_carries_any_name() {
    use std::os::unix::ffi::OsStrExt;

    let sandbox = Sandbox::new();
    for name in [
        &b"caf\xE9.json"[..],
        b"a\nb.json",
        b"a\rb.json",
        "é.json".as_bytes(),
    ] {
        let path = sandbox.path("").join(std::ffi::OsStr::from_bytes(name));
        std::fs::write(path, "1").unwrap();
    }
    let utf16 = "\u{FEFF}é.json\r\né.json\r\n".encode_utf16();
    for list in [
        &b"caf\xE9.json\na\rb.json"[..],
        b"\xEF\xBB\xBFcaf\xE9.json\r\n \r\ncaf\xE9.json\r\n",
        b"caf\xE9.json\rcaf\xE9.json\r",
        b"caf\xE9.json\0a\nb.json\0",
        &utf16.flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    ] {
        let run = sandbox.run(&["check", "--files-from", "-"], list);
        assert_eq!((run.status, &*run.stderr), (0, "2 files: 2 passed\n"));
    }
}

#[test]
fn a_line_of_an_ignore_file_that_is_no_glob_is_passed_over() {
    for folder in ["", "src/", "src/sub/"] {
        let sandbox = Sandbox::new();
        sandbox.write(".git/HEAD", "");
        let lines = b"{a\nb}\n[z-a]\n[\nc\\\ncaf\xE9\nbad.json\n";
        sandbox.write(&format!("{folder}.gitignore"), lines);
        sandbox.write("src/sub/good.json", "1");
        sandbox.write("src/sub/bad.json", "?");
        let run = sandbox.run(&["check", "src"], "");
        assert_eq!((run.status, &*run.stderr), (0, "1 file: 1 passed\n"));
    }
}

#[test]
fn an_old_result_of_a_source_that_now_fails_is_named() {
    for (format, result) in [("xml", "a.json.xml"), ("json", "a.json.json")] {
        let sandbox = Sandbox::new();
        let is_named = |options: &[&str], status| {
            let args = ["--out-dir", "out", "--format", format, "a.json"];
            let run = sandbox.run(&[&args, options].concat(), "");
            assert_eq!(run.status, status, "{}", run.stderr);
            run.stderr.contains(&format!("{result} is out of date"))
        };
        sandbox.write("a.json", "[1 2]");
        assert!(!is_named(&[], 1));
        assert!(!is_named(&["--recover"], 1));
        assert!(!is_named(&["--recover"], 1));
        assert!(is_named(&[], 1));
        sandbox.write("a.json", b"\xFF\xFE\0\0");
        assert!(is_named(&[], 2));
        std::fs::remove_file(sandbox.path("a.json")).unwrap();
        assert!(is_named(&[], 2));
        assert!(sandbox.path("out").join(result).is_file());
    }
}

#[test]
fn the_dtd_may_go_into_a_folder_that_is_yet_to_be_made() {
    let sandbox = Sandbox::bundled("json");
    sandbox.write("a.json", "1");
    let run = sandbox.with_grammar(&["--out-dir", "new", "--dtd", "new/d/j.dtd", "a.json"], "");
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert!(
        sandbox
            .read("new/a.json.xml")
            .contains("SYSTEM \"d/j.dtd\"")
    );
    assert!(sandbox.read("new/d/j.dtd").contains("<!ELEMENT"));
}
