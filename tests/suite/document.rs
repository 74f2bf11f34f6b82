//! The document format: elements, skipped text, bytes, positions and shapes.

mod depth;

use crate::support::Sandbox;

const SUM: &str = "sum: NUM | sum '+' NUM ;";

/// The document without its prologue and namespaces.
fn content(sandbox: &Sandbox, args: &[&str], source: impl AsRef<[u8]>) -> String {
    let run = sandbox.convert(args, source, 0);
    let (_, root) = run.text().trim_end().split_once('\n').unwrap();
    let bare = root.replace(
        r#" xmlns:yaxx="urn:YAcc-Xml-eXtension" xmlns:src="urn:yaxx:source:1""#,
        "",
    );
    bare.replace("<yaxx:", "<")
        .replace("</yaxx:", "</")
        .replace("src:", "")
}

#[test]
fn pretty_sum_is_as_documented() {
    let expected = r#"<?xml version="1.0" encoding="UTF-8"?>
<yaxx:sum xmlns:yaxx="urn:YAcc-Xml-eXtension" xmlns:src="urn:yaxx:source:1">
  <yaxx:sum>
    <yaxx:NUM>1</yaxx:NUM>
  </yaxx:sum>
  <src:space> </src:space>
  <yaxx:CHAR43>+</yaxx:CHAR43>
  <src:space> </src:space>
  <yaxx:NUM>2</yaxx:NUM>
  <src:space>
</src:space>
</yaxx:sum>
"#;
    assert_eq!(
        Sandbox::rules(SUM)
            .convert(&["--pretty"], "1 + 2\n", 0)
            .text(),
        expected
    );
}

#[test]
fn skipped_text_precedes_the_outermost_element_even_if_that_starts_empty() {
    let sandbox = Sandbox::rules("s: a b none ; a: ID none ; b: none ID ; none: %empty ;");
    assert_eq!(
        content(&sandbox, &[], " x y "),
        "<s><space> </space><a><ID>x</ID><none/></a><space> </space><b><none/><ID>y</ID></b><none/><space> </space></s>"
    );
}

#[test]
fn a_root_without_tokens_still_holds_the_skipped_text() {
    let sandbox = Sandbox::rules("s: %empty | s ID ;");
    assert_eq!(
        content(&sandbox, &[], "/*c*/"),
        r#"<s><skip kind="comment">/*c*/</skip></s>"#
    );
    assert_eq!(content(&sandbox, &["--pretty"], ""), "<s/>");
}

#[test]
fn mid_rule_actions_leave_no_element() {
    let sandbox = Sandbox::rules("s: { a(); } ID { b(); } NUM { c(); } ;");
    assert_eq!(sandbox.tree("x 1"), "s(ID:x NUM:1)");
}

#[test]
fn a_token_numbered_zero_is_an_empty_element() {
    let sandbox = Sandbox::pair(
        "%token ID NUM END 0\n%%\ns: ID END ;",
        crate::support::WORDS,
    );
    assert_eq!(sandbox.tree("x\n"), "s(ID:x END())");
}

#[test]
fn bytes_that_xml_cannot_carry_are_instructions() {
    let source = b"1/*<&>\r\x0c\0\xff\xc3\xa9\xef\xbf\xbe*/";
    let run = Sandbox::rules(SUM).convert(&[], source, 0);
    let expected = "/*&lt;&amp;&gt;&#13;<?yaxx-byte 0C?><?yaxx-byte 00?><?yaxx-byte FF?>é<?yaxx-byte EF?><?yaxx-byte BF?><?yaxx-byte BE?>*/";
    assert!(run.text().contains(expected), "{}", run.text());
    assert_eq!(
        run.stderr.matches("--encoding").count(),
        1,
        "{}",
        run.stderr
    );
}

#[test]
fn other_encodings_give_the_same_tree() {
    let sandbox = Sandbox::rules(SUM);
    let utf16: Vec<u8> = "\u{FEFF}1/*é*/"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for shape in ["full", "flat"] {
        assert_eq!(
            sandbox.shaped(shape, &utf16),
            "sum([bom:\u{FEFF}] NUM:1 [comment:/*é*/])"
        );
        let latin = sandbox.convert(&["--encoding", "latin1", "--shape", shape], b"1/*\xe9*/", 0);
        assert_eq!(latin.outline(), "sum(NUM:1 [comment:/*é*/])");
    }
}

#[test]
fn positions_count_characters_and_every_line_end() {
    let sandbox = Sandbox::rules("s: a ID ; a: ID none ID ; none: %empty ;");
    let document = content(&sandbox, &["--positions"], "/*é*/ab\r\nc\rd");
    for (name, [line, column, end_line, end_column]) in [
        ("s", [1, 1, 3, 2]),
        ("a", [1, 6, 2, 2]),
        ("none", [1, 8, 1, 8]),
        ("ID", [3, 1, 3, 2]),
    ] {
        let tag = format!(
            r#"<{name} line="{line}" column="{column}" end-line="{end_line}" end-column="{end_column}""#
        );
        assert!(document.contains(&tag), "{tag} in {document}");
    }
}

#[test]
fn flat_merges_lists_and_keeps_groupings() {
    let sandbox = Sandbox::rules(
        "s: left ';' right ';' e ; left: %empty | left ID ; right: NUM | NUM ',' right ; e: ID | e '+' e ;",
    );
    assert_eq!(
        sandbox.shaped("flat", "a b; 1,2,3; x+y+z"),
        "s(left(ID:a ID:b) ; right(NUM:1 , NUM:2 , NUM:3) ; e(e(ID:x) + e(e(ID:y) + e(ID:z))))"
    );
}

#[test]
fn compact_drops_empty_elements_and_chains() {
    let sandbox = Sandbox::rules("s: a ; a: none b ; b: c '=' c ; c: d ; d: ID ; none: %empty ;");
    assert_eq!(
        sandbox.shaped("compact", "x = y"),
        "s(b(d(ID:x) = d(ID:y)))"
    );
}

#[test]
fn a_streamed_list_equals_one_held_whole() {
    let source = format!("/*c*/ {} z", "a = 1; b = = 2;\r\n c=3;".repeat(9000));
    for start in [
        "s: %empty | s item ;",
        "s: items ID ; items: item | items item ;",
    ] {
        let sandbox = Sandbox::rules(&format!("{start} item: ID '=' NUM ';' ;"));
        let streamed = sandbox.convert(&["--shape", "flat", "--recover"], &source, 1);
        let whole = sandbox.convert(
            &["--shape", "flat", "--recover", "--encoding", "utf-8"],
            &source,
            1,
        );
        assert!(streamed.stdout == whole.stdout, "{start}");
        assert!(streamed.stderr == whole.stderr, "{start}");
    }
}
