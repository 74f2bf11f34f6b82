use std::fs::File;

use super::*;

/// Reads a file, lets `meddle` at it, and tries to save. Gives the refusal and the file's content.
fn save_after(meddle: impl FnOnce(&Path)) -> (Option<String>, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.c");
    fs::write(&path, "old").unwrap();
    let original = Original::read(&SourceFile(path.clone())).unwrap();
    meddle(&path);
    let refusal = original.replace(b"new").err().map(|trouble| {
        let (_, reason) = trouble.0[0].message.rsplit_once(": ").unwrap();
        reason.to_owned()
    });
    let content = fs::read_to_string(&path).ok();
    let files = folder.path().read_dir().unwrap().count();
    assert_eq!(files, usize::from(content.is_some()), "a draft is left");
    (refusal, content)
}

fn refused(content: Option<&str>) -> (Option<String>, Option<String>) {
    let reason = "it has changed since it was read";
    (Some(reason.to_owned()), content.map(str::to_owned))
}

#[test]
fn a_file_that_was_left_alone_is_saved() {
    assert_eq!(save_after(|_| {}), (None, Some("new".to_owned())));
}

#[test]
fn a_change_that_keeps_the_size_and_the_time_is_seen() {
    let outcome = save_after(|path| {
        let time = path.metadata().unwrap().modified().unwrap();
        let mut file = File::options().write(true).open(path).unwrap();
        file.write_all(b"odd").unwrap();
        file.set_modified(time).unwrap();
    });
    assert_eq!(outcome, refused(Some("odd")));
}

#[test]
fn another_file_under_the_same_name_is_left() {
    let outcome = save_after(|path| {
        fs::write(path.with_extension("new"), "old").unwrap();
        fs::rename(path.with_extension("new"), path).unwrap();
    });
    assert_eq!(outcome, refused(Some("old")));
}

#[test]
fn a_deleted_file_does_not_come_back() {
    let outcome = save_after(|path| fs::remove_file(path).unwrap());
    assert_eq!(outcome, refused(None));
}

#[test]
fn a_change_while_the_draft_is_written_is_seen() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.c");
    fs::write(&path, "old").unwrap();
    let original = Original::at(&path).unwrap();
    let mut replacement = Replacement::new(path.clone()).unwrap();
    replacement.file().write_all(b"new").unwrap();
    fs::write(&path, "odd").unwrap();
    let outcome = replacement.commit_if(|| original.require_unchanged());
    assert!(outcome.is_err());
    assert_eq!(fs::read(&path).unwrap(), b"odd");
}
