//! An XPath and, after a NUL, a template: their readers, and a rewrite with them.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (xpath, template) = text.split_once('\0').unwrap_or((text, "{.}"));
    if let Err(problems) = yaxx::fuzzing::rewrite(xpath, template) {
        yaxx_fuzz::check_refusal(&problems.into());
    }
});
