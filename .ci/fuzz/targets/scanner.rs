//! A `.l` file: its reader and its DFA, and a parse with them.

#![no_main]

use yaxx::Language;
use yaxx_fuzz::{GRAMMAR, check_language, file_and_source};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (scanner, source) = file_and_source(data);
    check_language(Language::from_text(GRAMMAR, scanner), source);
});
