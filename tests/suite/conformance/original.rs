//! Documents of the original YAXX, and ours that look like them.

use super::{Processor, transform};
use crate::support::Sandbox;

/// Laid out as the original does it, with an empty rule among the tokens.
const ORIGINAL: &str = r#"<?xml version="1.0"?>
<yaxx:unit id="5" xmlns:yaxx="urn:YAcc-Xml-eXtension">
<yaxx:nothing id="0">
</yaxx:nothing>
<yaxx:TYPE id="1">int</yaxx:TYPE>
<yaxx:nothing id="2">
</yaxx:nothing>
<yaxx:NAME id="3">main</yaxx:NAME>
<yaxx:LESS id="4">&lt;</yaxx:LESS>
</yaxx:unit>
"#;

fn assert_restores(restore: impl Fn(&Sandbox, &str) -> Vec<u8>) {
    let sandbox = Sandbox::new();
    let with_ids = |grammar, source: &str| {
        let run = sandbox.run(&["-g", grammar], source);
        let mut pieces = run.text().split("<yaxx:");
        let mut xml = pieces.next().unwrap().to_owned();
        for (number, piece) in pieces.enumerate() {
            let (name, rest) = piece.split_at(piece.find([' ', '/', '>']).unwrap());
            xml += &format!("<yaxx:{name} id='{number}'{rest}");
        }
        xml
    };
    // As canonical XML has it, with the namespace declared only where it is used.
    let declaration = r#" xmlns:src="urn:yaxx:source:1""#;
    let moved = (with_ids("json", "[1, 2]").replace(declaration, ""))
        .replace("<src:space", &format!("<src:space{declaration}"));
    let annotate = ["annotate", "-n", "my=urn:my", "-", "//NAME", "a=1"];
    let annotated = sandbox.run(&annotate, ORIGINAL);
    for (xml, source) in [
        (ORIGINAL, "int main <"),
        (annotated.text(), "int main <"),
        (&with_ids("csv", "a,b\n1,\n"), "a,b\n1,\n"),
        (&moved, "[1, 2]"),
    ] {
        assert_eq!(str::from_utf8(&restore(&sandbox, xml)), Ok(source), "{xml}");
    }
}

#[test]
fn only_the_originals_tokens_get_spaces() {
    assert_restores(|sandbox, xml| sandbox.run(&["unparse"], xml).stdout);
}

#[test]
fn the_originals_doctype_may_hold_an_id() {
    let doctype = r#"?><!DOCTYPE unit id="5" SYSTEM "yaxx.dtd">"#;
    let run = Sandbox::new().run(&["unparse"], ORIGINAL.replace("?>", doctype));
    assert_eq!(run.text(), "int main <");
}

#[test]
#[ignore = "needs xsltproc, java and Saxon"]
fn the_stylesheet_follows_the_same_rule() {
    for processor in [Processor::Xsltproc, Processor::Saxon] {
        assert_restores(|sandbox, xml| transform(sandbox, processor, xml.as_bytes()).stdout);
    }
}
