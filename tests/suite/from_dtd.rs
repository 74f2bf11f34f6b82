//! `yaxx from-dtd`. Here yaxx itself runs the pair; `against_xmllint` also compiles it.

mod against_xmllint;
mod random_models;
mod reading;

use crate::support::Sandbox;

/// A DTD with documents that it allows and documents that it does not.
struct Case {
    dtd: &'static str,
    allowed: &'static [&'static str],
    refused: &'static [&'static str],
}

const BOOK: &str = "
<!ELEMENT book (title, chapter+)>
<!ELEMENT title (#PCDATA)>
<!ELEMENT chapter (title?, (para | br)*)>
<!ELEMENT para (#PCDATA | br)*>
<!ELEMENT br EMPTY>
<!ELEMENT any ANY>";

const ELEMENT_CONTENT: Case = Case {
    dtd: BOOK,
    allowed: &[
        "<book><title/><chapter/></book>",
        "<book>\r\n\t<!-- c --><title></title> <?pi ??><chapter> </chapter><chapter/></book >",
    ],
    refused: &[
        "<book/>",
        "<book><title/></book>",
        "<book><chapter/><title/></book>",
        "<book><title/><chapter></book></chapter>",
        "<chapter>x</chapter>",
        "<chapter>&#32;</chapter>",
        "<chapter>&amp;</chapter>",
        "<chapter><![CDATA[]]></chapter>",
    ],
};

const OTHER_CONTENT: Case = Case {
    dtd: BOOK,
    allowed: &[
        "<para>a[1]] &lt; &#x41;&own;<br/> <br></br>]<![CDATA[<title>]]]]>></para>",
        "<any>x<any/><title>y</title> <br/></any>",
    ],
    refused: &[
        "<para><title/></para>",
        "<title><br/></title>",
        "<br> </br>",
        "<br><!----></br>",
        "<br><?pi?></br>",
        "<br><br/></br>",
        "<br>",
        "<any><other/></any>",
        "<any><book/></any>",
        "<other/>",
    ],
};

const MARKUP: Case = Case {
    dtd: BOOK,
    allowed: &[
        "\u{FEFF}<?xml version='1.0' encoding=\"UTF-8\" ?>\r\n<br/>\r\n<!-- end -->",
        "\u{FEFF}<br/>",
        "<?xml version = \"1.0\" standalone='no'?><br/>",
        "<para>&#9;&#010;&#55295;&#57344;&#65533;&#65536;&#1114111;<![CDATA[&#0;]]></para>",
        "<para>&#xA;&#x020;&#xD7ff;&#xE000;&#xFFFD;&#x10000;&#x10FFFF;</para>",
        "<?xml-stylesheet href='a'?><!DOCTYPE br PUBLIC 'a' \"b>\"><br/>",
        "<!DOCTYPE br[<!ENTITY e ']>'> <!-- ' ]> --> %p; <?pi ]>?>] ><br/>",
        "<para a='/>' b = \"'>&amp;\"\n><br c='>' /></para>",
    ],
    refused: &[
        "",
        "<br/><br/>",
        "<br/>x",
        " <?xml version='1.0'?><br/>",
        "<br/><!DOCTYPE br>",
        "<!DOCTYPE para><br/>",
        "<!DOCTYPE other><para></para>",
        "<?xml version='1.0' standalone='maybe'?><br/>",
        "<?xml version='1.0' standalone='no' encoding='UTF-8'?><br/>",
        "<?xml version='1.0' other='a'?><br/>",
        "<?xml version='one'?><br/>",
        "<para>&#0;</para>",
        "<para>&#31;</para>",
        "<para>&#55296;</para>",
        "<para>&#57343;</para>",
        "<para>&#65534;</para>",
        "<para>&#1114112;</para>",
        "<para>&#xD800;</para>",
        "<para>&#xFFFF;</para>",
        "<para>&#x110000;</para>",
        "<br a='&#0;'/>",
        "<br a=b/>",
        "<br a='<'/>",
        "<br a='1'b='2'/>",
        "<para>a & b</para>",
        "<para>a]]>b</para>",
        "<para>\u{1}</para>",
        "<para><!-- -- --></para>",
        "<para><![CDATA[</para>",
    ],
};

const AWKWARD_NAMES: Case = Case {
    dtd: "<!ELEMENT error (a.b, a-b, a:b, a_b, a, ab, é, _233, EOF, int, YYEOF, YYEMPTY, TEXT,
            START_a, xml_document, error.content, m4_x, b4_y)+>
        <!ELEMENT a.b EMPTY> <!ELEMENT a-b EMPTY> <!ELEMENT a:b EMPTY> <!ELEMENT a_b EMPTY>
        <!ELEMENT a EMPTY> <!ELEMENT ab EMPTY> <!ELEMENT é EMPTY> <!ELEMENT _233 EMPTY>
        <!ELEMENT EOF EMPTY> <!ELEMENT int EMPTY> <!ELEMENT YYEOF EMPTY> <!ELEMENT YYEMPTY EMPTY>
        <!ELEMENT TEXT EMPTY> <!ELEMENT START_a EMPTY> <!ELEMENT xml_document EMPTY>
        <!ELEMENT error.content EMPTY> <!ELEMENT m4_x EMPTY> <!ELEMENT b4_y ANY>",
    allowed: &[
        "<error><a.b/><a-b/><a:b/><a_b/><a/><ab/><é/><_233/><EOF/><int/><YYEOF/><YYEMPTY/><TEXT/>\
         <START_a/><xml_document/><error.content/><m4_x/><b4_y/></error>",
    ],
    refused: &[
        "<a.b></a-b>",
        "<a:b></a_b>",
        "<a></ab>",
        "<é></_233>",
        "<abc/>",
        "<A/>",
        "<è/>",
    ],
};

const UNUSABLE_ELEMENTS: Case = Case {
    dtd: "<!ELEMENT a (b | ghost | (endless, b))?> <!ELEMENT b EMPTY> <!ELEMENT b ANY>
        <!ELEMENT endless (b, endless)>",
    allowed: &["<a/>", "<a><b/></a>"],
    refused: &["<a><ghost/></a>", "<endless><b/></endless>", "<b>x</b>"],
};

const NEEDS_LOOKAHEAD: Case = Case {
    dtd: "<!ELEMENT r ((a | b)*, a, (a | b))> <!ELEMENT a EMPTY> <!ELEMENT b EMPTY>",
    allowed: &["<r><a/><b/></r>", "<r><b/><a/><a/><a/></r>"],
    refused: &["<r><a/></r>", "<r><a/><b/><a/></r>"],
};

const CASES: [Case; 6] = [
    ELEMENT_CONTENT,
    OTHER_CONTENT,
    MARKUP,
    AWKWARD_NAMES,
    UNUSABLE_ELEMENTS,
    NEEDS_LOOKAHEAD,
];

/// A sandbox whose `g.y` and `g.l` come from this DTD, and the warnings.
#[track_caller]
fn generate(dtd: &str, options: &[&str]) -> (Sandbox, String) {
    let sandbox = Sandbox::bundled("g.y");
    sandbox.write("g.dtd", dtd);
    let warnings = generate_in(&sandbox, "g.dtd", options);
    (sandbox, warnings)
}

#[track_caller]
fn generate_in(sandbox: &Sandbox, dtd: &str, options: &[&str]) -> String {
    let run = sandbox.run(&[&["from-dtd", dtd, "-o", "g"], options].concat(), "");
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.stderr
}

/// Saves the documents as `in/0`, `in/1` and so on, and tells which of them yaxx accepts.
fn verdicts(sandbox: &Sandbox, documents: &[String]) -> Vec<bool> {
    for (number, document) in documents.iter().enumerate() {
        sandbox.write(&format!("in/{number}"), document);
    }
    let run = sandbox.with_grammar(&["--shape", "flat", "--out-dir", "out", "in"], "");
    assert!(run.status < 2, "{}", run.stderr);
    assert!(!run.stderr.contains("warning:"), "{}", run.stderr);
    (0..documents.len())
        .map(|number| sandbox.path(&format!("out/{number}.xml")).exists())
        .collect()
}

#[test]
fn the_pair_accepts_what_the_dtd_allows() {
    for case in CASES {
        let (sandbox, _) = generate(case.dtd, &[]);
        for document in case.allowed {
            assert_eq!(sandbox.convert(&[], document, 0).stderr, "");
        }
        for document in case.refused {
            sandbox.refuses(document);
        }
    }
}

#[test]
fn the_tree_is_named_after_the_elements() {
    let (sandbox, warnings) = generate(BOOK, &[]);
    assert_eq!(warnings, "");
    assert_eq!(
        sandbox.shaped(
            "flat",
            "<book><title>T</title><!--c--><chapter/><chapter/></book>"
        ),
        "xml_document(xml_prolog() book(START_book:<book> book.content(\
         title(START_title:<title> title.content(TEXT:T) END_title:</title>) [comment:<!--c-->] \
         chapter(EMPTY_chapter:<chapter/>) chapter(EMPTY_chapter:<chapter/>)) END_book:</book>))"
    );
}

#[test]
fn an_element_keeps_its_own_name_before_another_is_given_it() {
    let (sandbox, _) = generate(AWKWARD_NAMES.dtd, &[]);
    for (name, symbol) in [("a_b", "a_b"), ("a:b", "a_b_2"), ("TEXT", "TEXT_2")] {
        let run = sandbox.convert(&[], format!("<{name}/>"), 0);
        assert_eq!(run.count(symbol), 1, "{}", run.text());
    }
}

#[test]
fn a_chosen_root_leaves_out_what_it_cannot_reach() {
    let (sandbox, _) = generate(BOOK, &["--root", "para"]);
    sandbox.tree("<para><br/></para>");
    sandbox.refuses("<br/>");
    assert!(!sandbox.read("g.y").contains("chapter"));

    let run = sandbox.run(&["from-dtd", "g.dtd", "-o", "g", "--root", "page"], "");
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("no element page"), "{}", run.stderr);
}

#[test]
fn unusable_declarations_get_warnings() {
    let (_, warnings) = generate(UNUSABLE_ELEMENTS.dtd, &[]);
    for expected in [
        "ghost is never declared",
        "b is declared again",
        "endless can never be completed",
    ] {
        assert!(warnings.contains(expected), "{warnings}");
    }
}

#[test]
fn no_input_is_overwritten_and_no_half_pair_is_left() {
    let sandbox = Sandbox::new();
    sandbox.write("main.dtd", "<!ENTITY % part SYSTEM 'part.l'> %part;");
    sandbox.write("part.l", BOOK);
    let run = sandbox.run(&["from-dtd", "main.dtd", "-o", "part"], "");
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("also an input"), "{}", run.stderr);
    assert_eq!(sandbox.read("part.l"), BOOK);
    assert!(!sandbox.path("part.y").exists());
}

#[test]
fn the_output_names_both_files() {
    let (sandbox, _) = generate(BOOK, &[]);
    let status = |output| sandbox.run(&["from-dtd", "g.dtd", "-o", output], "").status;
    assert_eq!([status("v1.2"), status("book.y")], [0, 0]);
    assert!(sandbox.read("v1.2.l").contains("\"v1.2.tab.h\""));
    assert!(sandbox.read("book.l").contains("\"book.tab.h\""));
    assert_eq!(["-", "..", "folder/", "a\"b"].map(status), [2; 4]);
}
