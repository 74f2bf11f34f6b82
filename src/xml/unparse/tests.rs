use super::*;

const PREFIXES: &str =
    r#"xmlns:y="urn:YAcc-Xml-eXtension" xmlns:s="urn:yaxx:source:1" xmlns:a="urn:other""#;

fn document(content: &str) -> String {
    format!("<y:root {PREFIXES}>{content}</y:root>")
}

fn restored(xml: impl AsRef<[u8]>) -> Vec<u8> {
    let mut source = Vec::new();
    unparse(xml.as_ref(), &mut source).unwrap();
    source
}

fn refusal(xml: impl AsRef<[u8]>) -> String {
    match unparse(xml.as_ref(), io::sink()) {
        Err(UnparseError::Document(error)) => error.message,
        other => panic!("not refused: {other:?}"),
    }
}

#[test]
fn only_leaves_hold_source() {
    let xml = document(
        "\n <y:e>\n  <y:T>a</y:T>\n  <y:none/>\n </y:e>\n <s:space> </s:space><y:T>\n</y:T>\n",
    );
    assert_eq!(restored(xml), b"a \n");
    assert_eq!(restored(document("")), b"");
}

#[test]
fn other_text_than_indentation_between_elements_is_refused() {
    for content in [
        "new <y:T>a</y:T>",
        "<y:T>a</y:T>\n new ",
        "<y:e><y:T>a</y:T></y:e>new<y:T/>",
    ] {
        assert!(refusal(document(content)).starts_with("the text \"new\" stands between"));
    }
}

#[test]
fn every_way_to_write_text_is_read() {
    let text = "&lt;&#13;&#x41;<![CDATA[<\r\n>]]><!-- no -->\r\n\r<?other 41?><?yaxx-byte fF ?>";
    assert_eq!(
        restored(document(&format!("<y:T>{text}</y:T>"))),
        b"<\rA<\n>\n\n\xFF"
    );
}

#[test]
fn annotations_are_ignored_but_not_what_they_wrap() {
    let xml = document(
        "<y:e> <a:w>no<y:T a:x='1'>a<a:n>no&amp;<?yaxx-byte 00?></a:n>b</y:T>no</a:w> </y:e>",
    );
    assert_eq!(restored(&xml), b"ab");
    assert_eq!(restored(format!("<page>no{xml}no</page>")), b"ab");
}

#[test]
fn prefixes_have_scopes() {
    let xml = document(
        "<y:T xmlns:y='urn:x'>no</y:T><T xmlns='urn:YAcc-Xml-eXtension'>a</T><T>no</T><y:T>b</y:T>",
    );
    assert_eq!(restored(xml), b"ab");
}

#[test]
fn depth_has_no_limit() {
    let open = "<y:e xmlns:b='urn:b'> ".repeat(100_000);
    let close = "<y:T>ab</y:T></y:e>".repeat(100_000);
    assert!(restored(document(&(open + &close))) == b"ab".repeat(100_000));
}

#[test]
fn the_source_gets_its_encoding_back() {
    let xml = |encoding| format!("<y:T {PREFIXES} s:encoding='{encoding}'>é<?yaxx-byte 0C?></y:T>");
    assert_eq!(restored(xml("UTF-16BE")), b"\0\xE9\0\x0C");
    assert_eq!(restored(xml("windows-1252")), b"\xE9\x0C");
    assert!(refusal(xml("KOI8-R")).contains("cannot be written in KOI8-R"));
    assert!(refusal(xml("runes")).contains("unknown encoding"));
}

#[test]
fn the_document_may_be_saved_in_another_encoding() {
    let source = "é\u{85}";
    let xml = |label| {
        format!(
            "<?xml version='1.0' encoding='{label}'?>{}",
            document(source)
        )
    };
    let latin1: Vec<u8> = xml("ISO-8859-1")
        .chars()
        .map(|character| character as u8)
        .collect();
    assert_eq!(restored(latin1), source.as_bytes());
    for label in ["UTF-16", "UTF-8"] {
        let marked = format!("\u{FEFF}{}", xml(label));
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_eq!(restored(utf16), source.as_bytes());
        assert_eq!(restored(marked), source.as_bytes());
    }
}

/// A document that names `label`, with these bytes for its text.
fn labelled(label: &str, text: &[u8]) -> Vec<u8> {
    let start = format!("<?xml version='1.0' encoding='{label}'?><y:T {PREFIXES}>");
    [start.as_bytes(), text, b"</y:T>"].concat()
}

#[test]
fn an_encodings_name_means_what_it_does_to_xml_tools() {
    for (label, bytes, text) in [
        // The bytes of the second letter are also those of `<!`.
        ("ISO-2022-JP", &b"\x1B$B$\"<!\x1B(Ba"[..], "あ次a"),
        ("Shift_JIS", b"\x82\xA0\\", "あ\\"),
        ("Shift_JIS", b"&#xFF5E;", "～"),
        ("windows-31j", b"\x81\x60", "～"),
        ("ISO-8859-9", b"\x85\xF0", "\u{85}ğ"),
        ("windows-1254", b"\x85\xF0", "…ğ"),
        ("ISO-8859-11", b"\x85\xA1", "\u{85}ก"),
    ] {
        assert_eq!(restored(labelled(label, bytes)), text.as_bytes(), "{label}");
    }
    let marked = [
        yaxx_text::source::BOM,
        &labelled("ISO-8859-1", "é".as_bytes()),
    ]
    .concat();
    assert_eq!(restored(marked), "é".as_bytes());
}

#[test]
fn text_that_cannot_be_known_is_refused() {
    for (label, bytes, reason) in [
        ("ISO-2022-JP", &b"\x1B$B!A\x1B(B"[..], "different tools"),
        ("Shift_JIS", b"\x81\x60", "different tools"),
        ("GB2312", b"\xA1\xA4", "different tools"),
        ("KOI8-U", b"\xAE", "different tools"),
        ("ISO-2022-JP", b"\xA4\xA2", "not valid ISO-2022-JP"),
        ("ISO-2022-KR", b"a", "unknown encoding"),
        ("UTF-7", b"+AOk-", "unknown encoding"),
    ] {
        assert!(refusal(labelled(label, bytes)).contains(reason), "{label}");
    }
}

#[test]
fn a_long_document_of_the_original_is_spaced_throughout() {
    let tokens = "<T id='1'>ab</T>\n".repeat(CHUNK);
    let xml = format!("<s id='2' xmlns='{SYNTAX_NAMESPACE}'>\n{tokens}</s>");
    assert!(restored(xml) == vec!["ab"; CHUNK].join(" ").as_bytes());
}

#[test]
fn a_wrong_encoding_is_named() {
    let latin1: Vec<u8> = document("é").chars().map(|each| each as u8).collect();
    assert!(refusal(latin1).contains("not valid UTF-8"));
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let unmarked: Vec<u8> = document("a").encode_utf16().flat_map(bytes).collect();
        let error = unparse(&unmarked[..], io::sink()).unwrap_err();
        assert!(format!("{error:?}").contains("UTF-16"), "{error:?}");
    }
}

#[test]
fn no_declared_entity_is_expanded() {
    let doctype = "<!DOCTYPE y:root SYSTEM 'absent.dtd' [<!ENTITY e SYSTEM 'absent.txt'>]>";
    assert_eq!(restored(doctype.to_owned() + &document("a")), b"a");
    assert!(refusal(doctype.to_owned() + &document("&e;")).contains("&e;"));
}

#[test]
fn reserved_prefixes_keep_their_meaning() {
    for declaration in ["xml='urn:x'", "xmlns='urn:x'", "='urn:x'", "b=''"] {
        let xml = document(&format!("<y:T xmlns:{declaration}/>"));
        assert!(refusal(xml).contains("cannot stand for"), "{declaration}");
    }
}

#[test]
fn every_truncation_is_refused() {
    let xml = format!(
        "<?xml version='1.0'?>{}",
        document("<y:T>é&lt;<?yaxx-byte 0C?></y:T>")
    );
    for length in 0..xml.len() {
        assert!(refusal(&xml.as_bytes()[..length]).contains("document"));
    }
}

#[test]
fn other_files_are_refused() {
    assert!(refusal("<html>a</html>").contains("not a yaxx document"));
    assert!(refusal("int main;").contains("outside the root"));
    assert!(refusal(document("a") + "&amp;").contains("outside the root"));
    assert!(refusal("<yaxx:T>a</yaxx:T>").contains("not declared"));
    assert!(refusal(document("a").repeat(2)).contains("second root"));
    assert!(refusal(document("<y:T></y:U>")).contains("not well-formed"));
    assert!(refusal(document("<?yaxx-byte 100?>")).contains("two hexadecimal digits"));
}

#[test]
fn a_failed_write_is_told_apart() {
    let result = unparse(document("abc").as_bytes(), &mut [0; 1][..]);
    assert!(matches!(result, Err(UnparseError::Io(_))));
}
