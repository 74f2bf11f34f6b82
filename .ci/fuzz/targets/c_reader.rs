//! C and C++ from bytes to syntax trees. Many times faster than `action`, which also runs the code.

#![no_main]

use yaxx_c::NoIncludes;
use yaxx_c::preprocess::Preprocessor;
use yaxx_c::syntax::Parser;
use yaxx_c::syntax::tree::Item;
use yaxx_c::token::tokenize;
use yaxx_text::files::FileId;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let tokens = tokenize(data, FileId::AT_HAND, 0);
    let tokens = match Preprocessor::new().run(&tokens, &mut NoIncludes) {
        Ok(tokens) => tokens,
        Err(refusal) => return assert!(refusal.is_error()),
    };
    let mut parser = Parser::default();
    for item in parser.items(&tokens) {
        if let Item::Function(function) = item {
            parser.body(&function);
        }
    }
});
