//! JSON: all of RFC 8259 and no more.

use crate::support::Sandbox;

fn json() -> Sandbox {
    Sandbox::bundled("json")
}

#[test]
fn objects_and_arrays_nest() {
    assert_eq!(
        json().shaped("flat", "{\"a\": [1, true, {}],\r\n \"b\": null}"),
        "json_text(value(object({ members(\
         member(STRING:\"a\" : value(array([ values(\
         value(NUMBER:1) , value(TRUE:true) , value(object({ }))) ]))) , \
         member(STRING:\"b\" : value(NULL:null))) })))"
    );
}

#[test]
fn any_value_is_a_text() {
    for number in ["0", "-0", "10.25", "1e5", "-1.5E-07"] {
        assert_eq!(
            json().tree(number),
            format!("json_text(value(NUMBER:{number}))")
        );
    }
    for string in [r#""""#, r#""\"\\\/\b\f\n\r\t\u00e9""#, r#""<é & 😀>""#] {
        assert_eq!(
            json().tree(string),
            format!("json_text(value(STRING:{string}))")
        );
    }
}

#[test]
fn refuses_what_the_rfc_leaves_out() {
    let broken = [
        "",
        "1 2",
        "[1,]",
        "[1 2]",
        "[1}",
        "{\"a\":1,}",
        "{\"a\"}",
        "{a:1}",
        "{1:1}",
        "'a'",
        "+1",
        ".5",
        "1.",
        "1e",
        "0x1",
        "NaN",
        "True",
        "\u{c}1",
    ];
    for source in broken {
        assert!(json().refuses(source).contains("syntax error"), "{source}");
    }
}

#[test]
fn names_the_cause_of_a_broken_token() {
    for (source, cause) in [
        (r#""\x41""#, "invalid escape"),
        (r#""\u12""#, "invalid escape"),
        ("\"a\tb\"", "control character"),
        ("\"a\nb\"", "not closed"),
        ("[01]", "leading zero"),
        ("1 // one", "no comments"),
    ] {
        assert!(json().refuses(source).contains(cause), "{source}");
    }
}

#[test]
fn the_sample_has_its_members() {
    let run = json().convert(&[], include_str!("../../../samples/settings.json"), 0);
    assert_eq!((run.count("member"), run.count("NUMBER")), (8, 4));
}
