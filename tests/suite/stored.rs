//! What users keep on disk must open in every later release. Each folder of `tests/stored` holds
//! files of one version of the format, and is never changed.

use std::path::PathBuf;

use crate::support::Sandbox;

fn stored(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/stored", name]
        .iter()
        .collect()
}

fn read(name: &str) -> Vec<u8> {
    std::fs::read(stored(name)).unwrap()
}

#[test]
fn documents_of_version_1_give_their_sources_back() {
    for name in ["clean", "damaged", "latin1", "utf16"] {
        let run = Sandbox::new().run(&["unparse"], read(&format!("1/{name}.txt.xml")));
        assert_eq!(
            (run.stdout, &*run.stderr),
            (read(&format!("1/{name}.txt")), "")
        );
    }
}

#[test]
fn hints_of_version_1_give_the_same_tree() {
    let sandbox = Sandbox::bundled(stored("1/language.y").to_str().unwrap());
    let run = sandbox.convert(&[], read("1/clean.txt"), 0);
    assert_eq!(run.text().as_bytes(), read("1/clean.txt.xml"));
}
