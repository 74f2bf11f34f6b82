//! A full disk, a closed pipe, an unreadable file, an interrupt.

#[cfg(target_os = "linux")]
mod saving;
mod streams;

use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::support::Sandbox;

/// Each writes more than a block, and takes `-o`.
const WRITERS: [&str; 14] = [
    "in.json",
    "in.json --shape flat",
    "in.json --format json",
    "unparse in.xml",
    "annotate -n my=urn:my in.xml '/*' a=1",
    "dtd -g json",
    "xsl",
    "report -g json --states",
    "tokens in.json",
    "trace in.json",
    "view in.json",
    "skeleton",
    "completions bash",
    "man",
];

/// These write only to standard output.
const PRINTERS: [&str; 5] = [
    "query //NUMBER in.json",
    "query //NUMBER in.json in.json",
    "query --count //NUMBER in.json",
    "rewrite //NUMBER --with 2 in.json",
    "languages",
];

fn with_inputs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in.json", format!("[{}1]", "1,\n".repeat(2000)));
    sandbox.write(
        "in.xml",
        sandbox.run(&["in.json", "--shape", "flat"], "").stdout,
    );
    sandbox.write("out/old", "old");
    sandbox
}

fn files_in(sandbox: &Sandbox, folder: &str) -> usize {
    sandbox.path(folder).read_dir().unwrap().count()
}

#[test]
fn a_file_that_cannot_be_finished_stays_as_it_was() {
    let sandbox = with_inputs();
    for command in WRITERS {
        let run = sandbox.shell(&format!("ulimit -f 1; yaxx {command} -o out/old"));
        assert_eq!(run.status, 2, "{command}: {}", run.stderr);
        assert!(
            run.stderr.contains("cannot write out/old"),
            "{}",
            run.stderr
        );
        assert_eq!(
            (&*sandbox.read("out/old"), files_in(&sandbox, "out")),
            ("old", 1)
        );
    }
    let (before, count) = (sandbox.read("in.json"), files_in(&sandbox, "."));
    let run = sandbox.shell("ulimit -f 1; yaxx rewrite //NUMBER --with 2 --in-place in.json");
    assert_eq!(run.status, 2, "{}", run.stderr);
    assert_eq!(
        (sandbox.read("in.json"), files_in(&sandbox, ".")),
        (before, count)
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_under_standard_output_is_trouble() {
    let sandbox = with_inputs();
    for command in WRITERS.iter().chain(&PRINTERS) {
        let run = sandbox.shell(&format!("yaxx {command} > /dev/full"));
        assert_eq!(run.status, 2, "{command}: {}", run.stderr);
        assert!(
            run.stderr.contains("cannot write standard output"),
            "{}",
            run.stderr
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_trouble() {
    let sandbox = with_inputs();
    sandbox.write("deep.json", "[".repeat(30 << 20));
    let run = sandbox.shell("ulimit -v 400000; yaxx deep.json -o out/old");
    assert_eq!((run.status, &*run.stderr), (2, "error: out of memory\n"));
    assert_eq!(
        (&*sandbox.read("out/old"), files_in(&sandbox, "out")),
        ("old", 1)
    );
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = with_inputs();
    for command in WRITERS.iter().chain(&PRINTERS).chain(&["--help"]) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(env!("CARGO_BIN_EXE_yaxx"))
            .args(command.replace('\'', "").split(' '))
            .current_dir(sandbox.path("."))
            .stdout(writer)
            .output()
            .unwrap();
        let messages = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(0), "{command}: {messages}");
        assert!(!messages.contains("error"), "{command}: {messages}");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    let sandbox = with_inputs();
    // No permission stops root, but nobody can read a link to itself, or a folder.
    symlink("loop.json", sandbox.path("loop.json")).unwrap();
    for command in [
        "loop.json -o out/old",
        "loop.json --shape flat -o out/old",
        "-g loop.json in.json",
        "-l loop.json in.json",
        "--hints loop.json in.json",
        "unparse loop.json -o out/old",
        "check in.json loop.json",
        "check --files-from loop.json",
        "query //NUMBER loop.json",
        "from-dtd loop.json -o out/new",
    ] {
        let run = sandbox.shell(&format!("yaxx {command}"));
        assert_eq!(run.status, 2, "{command}");
        assert!(
            run.stderr.contains("cannot read loop.json"),
            "{}",
            run.stderr
        );
    }
    for command in [
        "-g json",
        "-g json --shape flat",
        "unparse",
        "trace -g json",
    ] {
        let run = sandbox.shell(&format!("yaxx {command} -o out/old < out"));
        assert_eq!(run.status, 2, "{command}");
        assert!(run.stderr.contains("cannot read <stdin>"), "{}", run.stderr);
    }
    assert_eq!(
        (&*sandbox.read("out/old"), files_in(&sandbox, "out")),
        ("old", 1)
    );
}

#[test]
fn an_input_is_known_by_any_of_its_names() {
    let sandbox = with_inputs();
    symlink("in.json", sandbox.path("soft")).unwrap();
    std::fs::hard_link(sandbox.path("in.json"), sandbox.path("hard")).unwrap();
    for command in [
        "in.json -o soft",
        "in.json -o hard",
        "in.json --dtd in.json",
        "-g json -o in.json < in.json",
        "-g json --dtd in.json < in.json",
        "unparse -o in.xml < in.xml",
    ] {
        let run = sandbox.shell(&format!("yaxx {command}"));
        assert_eq!((run.status, run.text()), (2, ""), "{command}");
        assert!(run.stderr.contains("also an input"), "{}", run.stderr);
    }
}

#[test]
fn a_replaced_file_keeps_its_links_and_permissions() {
    let sandbox = with_inputs();
    let private = std::fs::Permissions::from_mode(0o100_600);
    std::fs::set_permissions(sandbox.path("out/old"), private.clone()).unwrap();
    symlink("out/old", sandbox.path("link")).unwrap();
    assert_eq!(
        sandbox.run(&["unparse", "in.xml", "-o", "link"], "").status,
        0
    );
    assert_eq!(sandbox.read("out/old"), sandbox.read("in.json"));
    assert_eq!(
        sandbox.path("out/old").metadata().unwrap().permissions(),
        private
    );
}

#[test]
fn an_interrupt_leaves_nothing_half_written() {
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let sandbox = with_inputs();
        let mut child = Command::new(env!("CARGO_BIN_EXE_yaxx"))
            .args(["-g", "csv", "--shape", "flat", "-o", "out/old"])
            .current_dir(sandbox.path("."))
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        // More than a pipe holds, so yaxx has opened its output and is at work.
        let mut input = child.stdin.take().unwrap();
        input.write_all("1,2\n".repeat(500_000).as_bytes()).unwrap();
        assert_eq!(files_in(&sandbox, "out"), 2);
        sandbox.shell(&format!("kill -{name} {}", child.id()));
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(
            (&*sandbox.read("out/old"), files_in(&sandbox, "out")),
            ("old", 1)
        );
    }
}
