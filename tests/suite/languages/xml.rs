//! XML as an input language: what is well-formed, what is refused, and its trees.

use crate::support::Sandbox;

fn xml() -> Sandbox {
    Sandbox::bundled("xml")
}

#[test]
fn an_element_holds_its_tags_and_content() {
    assert_eq!(
        xml().shaped("flat", "<a b = 'c&lt;'>d&#38;<e/><!--f--></a >\r\n"),
        "document(element(\
         start_tag(< NAME:a attributes(attribute(NAME:b = ATTRIBUTE_VALUE:'c&lt;')) >) \
         content(CHARACTER_DATA:d reference(CHARACTER_REFERENCE:&#38;) \
         element(empty_element_tag(< NAME:e EMPTY_TAG_CLOSE:/>)) COMMENT:<!--f-->) \
         end_tag(END_TAG_OPEN:</ NAME:a >)))"
    );
}

#[test]
fn a_keyword_is_a_name_where_one_is_due() {
    let tree = xml().tree("<!DOCTYPE a [<!ATTLIST EMPTY ID ID #IMPLIED>]><a/>");
    assert!(tree.contains("NAME:EMPTY"), "{tree}");
    assert!(tree.contains("attribute_definition(NAME:ID attribute_type(ID:ID)"));
}

const WELL_FORMED: &[&str] = &[
    "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><a/>",
    "<?xml-stylesheet href='a?b'??><!----><a/><?p?><!-- - -->\n",
    "\n<größe x:y.z-1=\"'>\" b='\"'\r\n/>",
    "<a>]] ]> ]]&gt; > ]<![CDATA[]]><![CDATA[<&]>]] ]]]></a>",
    "<a><a><a/></a></a>",
    "<!DOCTYPE a SYSTEM 'a.dtd'><a/>",
    "<!DOCTYPE a PUBLIC '-//A//EN' \"a.dtd\" [ ]><a/>",
    "<!DOCTYPE a [<!ELEMENT a ((b|c)+,d?,(e))*><!ELEMENT b (#PCDATA)><!ELEMENT ANY ANY>]><a/>",
    "<!DOCTYPE a [<!ATTLIST a b (1|x|ID) '1' c NOTATION (n) #IMPLIED d CDATA #FIXED ''>]><a/>",
    "<!DOCTYPE a [<!ENTITY % p '<!-- ]> -->'>%p;<!ENTITY e SYSTEM 'e' NDATA n><?p ]>?>]><a/>",
    "<!DOCTYPE a [<!NOTATION n PUBLIC 'n'><!NOTATION o SYSTEM 'o'><!-- ' -->]><a/>",
];

#[test]
fn reads_well_formed_documents() {
    for source in WELL_FORMED {
        assert_eq!(xml().convert(&[], source, 0).stderr, "", "{source}");
    }
}

const MALFORMED: &[(&str, &str)] = &[
    ("", "syntax error"),
    ("<a>", "syntax error"),
    ("<a/><b/>", "syntax error"),
    ("<a/>text", "syntax error"),
    ("<a/></a>", "syntax error"),
    ("<a b/>", "syntax error"),
    ("<a b=c/>", "syntax error"),
    ("<a></a b='c'>", "syntax error"),
    ("<a/><!DOCTYPE a>", "syntax error"),
    ("<?xml encoding='UTF-8'?><a/>", "syntax error"),
    ("<!DOCTYPE a [<!ELEMENT a (b,c|d)>]><a/>", "syntax error"),
    (
        "<!DOCTYPE a [<!ELEMENT a (#PCDATA|b)>]><a/>",
        "syntax error",
    ),
    ("<a><b></a></b>", "does not match"),
    ("<a></A>", "does not match"),
    ("<a>1 < 2</a>", "&lt;"),
    ("<a>b & c</a>", "&amp;"),
    ("<a>b]]></a>", "]]&gt;"),
    ("<a>\u{1}</a>", "control character"),
    ("<a b='<'/>", "holds a <"),
    ("<a b='1'c='2'/>", "white space"),
    ("<a><!-- b -- c --></a>", "holds --"),
    ("<a><![CDATA[b</a>", "never closed"),
    (" <?xml version='1.0'?><a/>", "starts the file"),
];

#[test]
fn refuses_malformed_documents_with_the_cause() {
    for (source, cause) in MALFORMED {
        let message = xml().refuses(source);
        assert!(message.contains(cause), "{source}: {message}");
    }
}

#[test]
fn tags_match_at_any_depth() {
    let nested = |inner| format!("{}{inner}{}", "<a>".repeat(1000), "</a>".repeat(1000));
    assert_eq!(
        xml().convert(&[], nested("<b></b>"), 0).count("element"),
        1001
    );
    assert!(xml().refuses(nested("<b></a>")).contains("does not match"));
}

#[test]
fn latin_1_converts_with_or_without_its_encoding() {
    let source = b"<?xml version='1.0' encoding='ISO-8859-1'?><caf\xe9>\xa9</caf\xe9>";
    assert_eq!(xml().convert(&[], source, 0).count("element"), 1);
    let decoded = xml().convert(&["--encoding", "latin1"], source, 0);
    assert!(decoded.outline().contains("NAME:café"));
}

#[test]
fn the_sample_has_one_element_for_each() {
    let run = xml().convert(&[], include_str!("../../../samples/catalog.xml"), 0);
    assert_eq!(
        (run.count("element"), run.count("markup_declaration")),
        (4, 5)
    );
}
