//! A `.y` file: its reader, its tables and its DTD, and a parse with them.

#![no_main]

use yaxx::Language;
use yaxx_fuzz::{SHAPES, check_language, file_and_source};

/// It names no token, so it fits any grammar. Capitals are the tokens that Bison numbers first.
const SCANNER: &str = "%%\n[A-Z] return 258 + yytext[0] - 'A';\n\" \" ;\n.|\\n return yytext[0];\n";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (grammar, source) = file_and_source(data);
    let language = Language::from_text(grammar, SCANNER);
    if let Ok(language) = &language {
        language.dtd(SHAPES[data.len() % 3]).ok();
    }
    check_language(language, source);
});
