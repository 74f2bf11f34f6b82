//! Parse, write and restore. The first byte picks a bundled language, a shape and a style.

#![no_main]

use std::sync::LazyLock;

use yaxx::Language;
use yaxx_fuzz::{SHAPES, check_round_trip};

const NAMES: [&str; 7] = ["ansic", "csv", "fortran77", "java", "json", "sql", "xml"];

static LANGUAGES: LazyLock<[Language; 7]> =
    LazyLock::new(|| NAMES.map(|name| Language::bundled(name).unwrap()));

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some((&choice, source)) = data.split_first() {
        let (language, style) = (usize::from(choice) % 7, usize::from(choice) / 7);
        check_round_trip(
            &LANGUAGES[language],
            source,
            SHAPES[style % 3],
            style % 2 == 1,
        );
    }
});
