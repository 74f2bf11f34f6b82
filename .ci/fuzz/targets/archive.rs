//! An archive, as `unparse --out-dir` reads it. No path that it takes may lead out of a folder.

#![no_main]

use std::path::Component;

libfuzzer_sys::fuzz_target!(|archive: &[u8]| {
    for path in yaxx::fuzzing::paths_restored(archive) {
        assert!(path.components().count() > 0);
        assert!(
            path.components()
                .all(|it| matches!(it, Component::Normal(_)))
        );
    }
});
