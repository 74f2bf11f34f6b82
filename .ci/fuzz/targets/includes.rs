//! A scanner's own code and a header, parted by a NUL. Nothing outside their folder may be read.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use tempfile::TempDir;
use yaxx::Loader;
use yaxx_fuzz::{GRAMMAR, SCANNER, check_language, file_and_source};

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("own/sub")).unwrap();
    fs::write(folder.path().join("outside.h"), "int outside;").unwrap();
    fs::write(folder.path().join("own/g.y"), GRAMMAR).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", folder.path().join("own/up")).unwrap();
    folder
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (own, (code, header)) = (FOLDER.path().join("own"), file_and_source(data));
    fs::write(
        own.join("g.l"),
        [b"%{\n", code, b"\n%}\n", SCANNER.as_bytes()].concat(),
    )
    .unwrap();
    fs::write(own.join("sub/a.h"), header).unwrap();
    let language = Loader::from_file(own.join("g.y")).load();
    for file in language.iter().flat_map(|it| it.files()) {
        assert!(!file.ends_with("outside.h"));
    }
    check_language(language, b"a 1 (b)");
});
