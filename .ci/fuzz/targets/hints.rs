//! A hints file: its reader, and a parse that it advises.

#![no_main]

use yaxx::Loader;
use yaxx_fuzz::{GRAMMAR, SCANNER, check_language, file_and_source};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (hints, source) = file_and_source(data);
    let loader = Loader::from_text(GRAMMAR).scanner_text(SCANNER);
    check_language(loader.hints_text(hints).load(), source);
});
