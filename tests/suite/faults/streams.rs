//! Output through symbolic links, and to the paths of open streams.

use crate::support::Sandbox;

/// Runs a script that has the document `in.xml`, whose source is `1`, and gives what it prints.
#[track_caller]
fn printed(script: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("in.xml", sandbox.run(&["-g", "json"], "1").stdout);
    let run = sandbox.shell(&format!("set -e; {script}"));
    assert_eq!(run.status, 0, "{script}: {}", run.stderr);
    run.text().to_owned()
}

#[test]
fn a_streams_path_keeps_its_offset_and_its_append_mode() {
    let mut streams = vec![("/dev/stdout", 1), ("/dev/stderr", 2), ("/dev/fd/7", 7)];
    if cfg!(target_os = "linux") {
        streams.push(("/proc/self/fd/7", 7));
    }
    for (path, number) in streams {
        // Through a link of the test's own, which is all that a faulty yaxx could replace.
        let write = format!("ln -s {path} link; yaxx unparse in.xml -o link");
        let appended = format!("printf a > log; {{ {write}; }} {number}>> log; cat log");
        assert_eq!(printed(&appended), "a1", "{path}");
        let between = format!(
            "{{ printf a >&{number}; {write}; printf b >&{number}; }} {number}> log; cat log"
        );
        assert_eq!(printed(&between), "a1b", "{path}");
    }
    assert_eq!(printed("yaxx unparse in.xml -o /dev/fd/1 | cat"), "1");
}

#[test]
fn a_descriptor_that_yaxx_was_not_given_is_refused() {
    // The first free number goes to the input, or to the draft of the DTD.
    let script = "exec 3>&-; printf 1 | yaxx -g json --dtd j.dtd -o /dev/fd/3 || echo $?; ls -A";
    assert_eq!(printed(script), "2\nin.xml\n");
}

#[test]
fn a_document_on_a_stream_names_its_dtd_as_given() {
    let document = printed("printf 1 | yaxx -g json --dtd j.dtd -o /dev/fd/1");
    assert!(document.contains("SYSTEM \"j.dtd\""), "{document}");
}

#[test]
fn dangling_links_are_followed_each_from_its_own_folder() {
    let script = "mkdir a b; ln -s ../b/second a/first; ln -s real b/second
        yaxx unparse in.xml -o a/first; test -L a/first; test -L b/second; cat b/real";
    assert_eq!(printed(script), "1");
}

#[test]
fn a_link_that_leads_nowhere_stays() {
    for target in ["link", "absent/file"] {
        let script =
            format!("ln -s {target} link; yaxx unparse in.xml -o link || echo $?; readlink link");
        assert_eq!(printed(&script), format!("2\n{target}\n"));
    }
}
