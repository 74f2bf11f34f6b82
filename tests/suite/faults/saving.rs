//! What a file keeps when yaxx replaces it, and which files it will not replace.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::process::{Command, Stdio};

use crate::support::{Run, Sandbox};

const FILE: &str = "d/a.json";
const OLD: &str = "[111]";

/// The arguments of each way to replace [`FILE`], and what it then holds.
const SAVES: [(&str, &str); 3] = [
    ("rewrite //NUMBER --with 2 --in-place d/a.json", "[2]"),
    (
        "rewrite //NUMBER --with 22222 --in-place d/a.json",
        "[22222]",
    ),
    ("unparse in.xml -o d/a.json", "[3]"),
];

fn with_file(mode: u32) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in.xml", sandbox.run(&["-g", "json"], "[3]").stdout);
    sandbox.write(FILE, OLD);
    // Root can do more, and so can get more wrong.
    if is_root(&sandbox) {
        chown(sandbox.path(FILE), Some(1234), Some(4321)).unwrap();
    }
    set_mode(&sandbox, FILE, mode);
    sandbox
}

fn is_root(sandbox: &Sandbox) -> bool {
    sandbox.path("").metadata().unwrap().uid() == 0
}

fn set_mode(sandbox: &Sandbox, name: &str, mode: u32) {
    fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
}

/// Owner, group, mode, number of links and extended attributes, with the access list among them.
fn attributes(sandbox: &Sandbox) -> String {
    let path = sandbox.path(FILE);
    let file = path.metadata().unwrap();
    let mut extended: Vec<_> = (xattr::list(&path).unwrap())
        .map(|name| (xattr::get(&path, &name).unwrap(), name))
        .collect();
    extended.sort();
    let (owner, group, mode, links) = (file.uid(), file.gid(), file.mode(), file.nlink());
    format!("{owner}:{group} {mode:o} {links} {extended:?}")
}

/// Saves in each way, through `run`, and expects only the content to change.
#[track_caller]
fn assert_kept(sandbox: &Sandbox, run: impl Fn(&str) -> Run) {
    let before = (attributes(sandbox), super::files_in(sandbox, "d"));
    for (arguments, content) in SAVES {
        let run = run(arguments);
        assert_eq!(run.status, 0, "{arguments}: {}", run.stderr);
        assert_eq!(sandbox.read(FILE), content);
        assert_eq!((attributes(sandbox), super::files_in(sandbox, "d")), before);
    }
}

fn yaxx(sandbox: &Sandbox) -> impl Fn(&str) -> Run {
    |arguments| sandbox.shell(&format!("yaxx {arguments}"))
}

/// As someone whom permissions bind. For root, that is a user who does not own the file.
fn unprivileged(sandbox: &Sandbox) -> impl Fn(&str) -> Run {
    set_mode(sandbox, "", 0o755);
    // The build folder may be closed to that user.
    sandbox.shell("cp \"$0\" yaxx; chmod a+rx yaxx in.xml");
    let user = match is_root(sandbox) {
        true => "setpriv --reuid 2000 --regid 2000 --clear-groups",
        false => "",
    };
    move |arguments| sandbox.shell(&format!("{user} ./yaxx {arguments}"))
}

#[test]
fn owner_group_mode_and_extended_attributes_stay() {
    for mode in [0o640, 0o6755] {
        let sandbox = with_file(mode);
        xattr::set(sandbox.path(FILE), "user.note", b"mine").unwrap();
        assert_kept(&sandbox, yaxx(&sandbox));
    }
}

#[test]
#[ignore = "needs setfacl"]
fn an_access_list_stays_and_gains_nothing_from_the_folder() {
    let sandbox = with_file(0o640);
    for change in ["-d -m u:77:rw d", "-m u:88:r d/a.json"] {
        assert_eq!(sandbox.shell(&format!("setfacl {change}")).status, 0);
        assert_kept(&sandbox, yaxx(&sandbox));
    }
}

#[test]
fn hard_links_stay_and_are_rewritten_once() {
    let sandbox = with_file(0o4755);
    fs::hard_link(sandbox.path(FILE), sandbox.path("d/b.json")).unwrap();
    assert_kept(&sandbox, yaxx(&sandbox));
    let run = sandbox.shell("yaxx rewrite //NUMBER --with '{.}0' --in-place d");
    assert_eq!((run.status, &*sandbox.read("d/b.json")), (0, "[30]"));
}

#[test]
fn a_writable_file_is_saved_whoever_owns_it_or_its_folder() {
    for folder in [0o777, 0o1777, 0o555] {
        let sandbox = with_file(0o666);
        set_mode(&sandbox, "d", folder);
        assert_kept(&sandbox, unprivileged(&sandbox));
        set_mode(&sandbox, "d", 0o755);
    }
}

#[test]
fn a_setuid_file_never_gets_a_new_owner() {
    let sandbox = with_file(0o6777);
    set_mode(&sandbox, "d", 0o777);
    let owner = || sandbox.path(FILE).metadata().unwrap().uid();
    let before = owner();
    assert_eq!(unprivileged(&sandbox)(SAVES[0].0).status, 0);
    assert_eq!((owner(), &*sandbox.read(FILE)), (before, SAVES[0].1));
}

#[test]
fn a_linked_file_that_cannot_be_finished_stays_as_it_was() {
    let sandbox = with_file(0o644);
    fs::hard_link(sandbox.path(FILE), sandbox.path("d/b.json")).unwrap();
    let run = sandbox.shell("ulimit -f 1; yaxx xsl -o d/a.json");
    assert_eq!((run.status, &*sandbox.read(FILE)), (2, OLD));
    assert_eq!(super::files_in(&sandbox, "d"), 2);
}

#[test]
fn a_read_only_file_is_refused_unless_it_would_not_change() {
    let sandbox = with_file(0o444);
    for (arguments, _) in SAVES {
        let run = yaxx(&sandbox)(arguments);
        assert_eq!((run.status, &*sandbox.read(FILE)), (2, OLD));
        assert!(run.stderr.contains("read-only"), "{}", run.stderr);
    }
    let run = yaxx(&sandbox)("rewrite //NUMBER --with 111 --in-place d/a.json");
    assert_eq!(run.status, 0, "{}", run.stderr);
}

#[test]
fn a_writable_folder_is_no_licence_to_replace_a_file() {
    let sandbox = with_file(0o464);
    set_mode(&sandbox, "d", 0o777);
    let run = unprivileged(&sandbox)(SAVES[0].0);
    assert_eq!((run.status, &*sandbox.read(FILE)), (2, OLD));
}

#[test]
fn a_pipe_is_refused_without_waiting_for_a_writer() {
    let run =
        Sandbox::new().shell("mkfifo p.json; yaxx rewrite //NUMBER --with 2 --in-place p.json");
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("not a regular file"), "{}", run.stderr);
}

#[test]
fn the_draft_of_a_private_file_is_private() {
    let sandbox = with_file(0o600);
    let mut child = Command::new(env!("CARGO_BIN_EXE_yaxx"))
        .args(["-g", "csv", "--shape", "flat", "-o", FILE])
        .current_dir(sandbox.path("."))
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    // More than a pipe holds, so yaxx has opened its output and is at work.
    let mut input = child.stdin.take().unwrap();
    input.write_all("1,2\n".repeat(100_000).as_bytes()).unwrap();
    let files = sandbox.path("d").read_dir().unwrap();
    let modes = files.map(|file| file.unwrap().metadata().unwrap().mode() & 0o777);
    assert_eq!(modes.collect::<Vec<_>>(), [0o600; 2]);
    drop(input);
    assert!(child.wait().unwrap().success());
}
