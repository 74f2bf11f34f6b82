//! An XML document, as `unparse` and `annotate` read it.

#![no_main]

libfuzzer_sys::fuzz_target!(|document: &[u8]| {
    match yaxx::unparse(document) {
        Ok(source) => {
            if let Some(copy) = yaxx::fuzzing::copy_document(document) {
                assert!(yaxx::unparse(&copy[..]).unwrap() == source);
            }
        }
        Err(error) => yaxx_fuzz::check_refusal(&error),
    }
});
