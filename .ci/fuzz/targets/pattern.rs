//! A pattern, a template and some C, parted by NULs: a search and a rewrite with them.

#![no_main]

use std::sync::LazyLock;

use yaxx::{Error, Language, Pattern, Rewrite, Shape, Source, Template, Variables};

static C: LazyLock<Language> = LazyLock::new(|| Language::bundled("ansic").unwrap());

const SAMPLE: &str =
    "#define M(a) g(a, 1)\nint f(void) {\n  if (a) g(g(a), /* c */ b + 1);\n  return;\n}\n";

fn rewrite(text: &str, template: &str, source: &str) -> Result<(), Error> {
    let pattern = Pattern::new(text)?;
    let (source, search) = (Source::new("a.c", source)?, yaxx::Search::from(&pattern));
    let tree = C.parser().shape(Shape::Flat).recover(true).parse(&source)?;
    let matches = tree.query().find(search)?;
    assert!(matches.is_empty() || search.sieve(&C).may_match(&source));
    for found in matches.iter() {
        found.write_xml(&mut Vec::new()).unwrap();
        assert!(
            found
                .holes()
                .iter()
                .all(|hole| hole.bytes().len() <= found.bytes().len())
        );
    }
    let template = Template::code(template, &Variables::default().with_holes(&pattern))?;
    Rewrite::of(search, &template)?.apply(&C, &tree).map(drop)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.splitn(3, '\0');
    let [pattern, template, source] = ["", "", SAMPLE].map(|or| parts.next().unwrap_or(or));
    if let Err(error) = rewrite(pattern, template, source) {
        yaxx_fuzz::check_refusal(&error);
    }
});
