//! The C of a scanner: declarations and, after an `@`, an action that runs for each word.

#![no_main]

use yaxx::Language;
use yaxx_fuzz::{GRAMMAR, check_language, file_and_source};

const RULES: &[u8] = b"\n}\n<RAW>[^;]* { BEGIN INITIAL; return STRING; }\n<*>.|\\n ;\n%%\n";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (code, source) = file_and_source(data);
    let mut parts = code.splitn(2, |&byte| byte == b'@');
    let (declarations, action) = (parts.next().unwrap(), parts.next().unwrap_or_default());
    let between = b"\n%}\n%option stack\n%x RAW\n%%\n[a-z0-9]+ {\n";
    let scanner = [b"%{\n", declarations, between, action, RULES].concat();
    check_language(Language::from_text(GRAMMAR, scanner), source);
});
