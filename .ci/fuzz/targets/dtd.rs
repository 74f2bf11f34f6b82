//! A DTD, whose one external entity follows a NUL. The pair that is made of it must load cleanly.

#![no_main]

use yaxx::Language;
use yaxx_fuzz::{SHAPES, check_refusal, check_round_trip, file_and_source};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (dtd, entity) = file_and_source(data);
    match yaxx::fuzzing::from_dtd(dtd, entity) {
        Ok((grammar, scanner)) => {
            let language = Language::from_text(grammar, scanner).unwrap();
            assert_eq!(language.warnings(), []);
            check_round_trip(&language, b"<a><b/>text</a>", SHAPES[0], false);
        }
        Err(problem) => check_refusal(&problem.into()),
    }
});
