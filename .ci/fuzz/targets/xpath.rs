//! An XPath and, after a NUL, a template: their readers, and a rewrite with them.

#![no_main]

use std::sync::LazyLock;

use yaxx::{Error, Language, Rewrite, Source, Template, Tree, XPath};

/// A small tree that has every kind of node.
static JSON: LazyLock<(Language, Tree)> = LazyLock::new(|| {
    let language = Language::bundled("json").unwrap();
    let source = Source::new("", *b"{\"\xC3\xA9\xFF\": [1, 2.5],\r\n\"b\": {}").unwrap();
    let tree = language.parser().recover(true).parse(source).unwrap();
    (language, tree)
});

fn rewrite(xpath: &str, template: &str) -> Result<(), Error> {
    let (xpath, template) = (XPath::new(xpath)?, Template::new(template)?);
    let rewrite = Rewrite::new(&xpath, &template)?.positions(true);
    rewrite.apply(&JSON.0, &JSON.1).map(drop)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (xpath, template) = text.split_once('\0').unwrap_or((text, "{.}"));
    if let Err(error) = rewrite(xpath, template) {
        yaxx_fuzz::check_refusal(&error);
    }
});
