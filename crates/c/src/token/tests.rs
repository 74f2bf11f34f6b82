use yaxx_text::files::FileId;

use super::*;

fn tokens(text: &str) -> Vec<Token> {
    tokenize(text.as_bytes(), FileId::AT_HAND, 0)
}

fn spell(tokens: &[Token]) -> String {
    let spellings: Vec<_> = tokens.iter().map(Token::spelling).collect();
    spellings.join(" ")
}

#[test]
fn splits_text_into_tokens() {
    for (text, expected) in [
        ("a+++++b", "a ++ ++ + b"),
        (
            "a>>=b->c...d..e::f##g",
            "a >>= b -> c ... d . . e :: f ## g",
        ),
        (
            "1e+3+.5f-0x1p-2 1'000 1..2",
            "1e+3 + .5f - 0x1p-2 1'000 1..2",
        ),
        ("wh\\\rile // a\rb", "while b"),
        ("a/**/b/*/ c */d// e\nf/* g", "a b d f"),
        ("wh\\\nile +\\ \r\n+ // a\\\nb\nc", "while ++ c"),
        (
            "$$=$<a->b>1+$[c.d]+$-1+@2.e",
            "$$ = $<a->b>1 + $[c.d] + $-1 + @2 . e",
        ),
        ("\u{feff}naïve \\ \u{1}", "naïve ` `"),
        (
            r#""\x41\1012\q\u00e9" u8"a" x"b""#,
            r#""AA2q\303\251" "a" x "b""#,
        ),
        (r#"R"x(\)")x" R "a""#, r#""\\)\"" R "a""#),
        ("\"open\nb 'c\nd", "\"open\" b 'c' d"),
        ("#include \"a\\n.h\"", r#"# include "a\\n.h""#),
    ] {
        assert_eq!(spell(&tokens(text)), expected, "{text}");
    }
}

#[test]
fn places_tokens_in_the_original_text() {
    let found = tokenize(b"a\\\nb+ /*\n*/c\n d", FileId::AT_HAND, 10);
    let place = |t: &Token| (t.span().start..t.span().end, t.starts_line, t.follows_blank);
    let expected = [
        (10..14, true, true),
        (14..15, false, false),
        (21..22, false, true),
        (24..25, true, true),
    ];
    assert_eq!(found.iter().map(place).collect::<Vec<_>>(), expected);
}

#[test]
fn gives_characters_their_values() {
    for (text, code) in [
        ("'a'", 97),
        (r"'\''", 39),
        (r"'\0'", 0),
        (r"'\377'", -1),
        ("'ab'", 0x6162),
        (r"L'\xff'", 255),
        ("U'é'", 0xe9),
    ] {
        assert_eq!(tokens(text)[0].kind, Kind::Character(code), "{text}");
    }
}

#[test]
fn gives_numbers_their_values_and_types() {
    for (text, expected) in [
        ("0", Some((0, 4, true))),
        ("017u", Some((15, 4, false))),
        ("0b1'01", Some((5, 4, true))),
        ("2147483648", Some((1 << 31, 8, true))),
        ("0x80000000", Some((1 << 31, 4, false))),
        ("1LL", Some((1, 8, true))),
        ("0xffffffffffffffff", Some((u64::MAX, 8, false))),
        ("18446744073709551616", None),
        ("08", None),
        ("0x", None),
        ("1.0", None),
    ] {
        let found = integer(text).map(|found| (found.value, found.bytes, found.is_signed));
        assert_eq!(found, expected, "{text}");
    }
    for (text, expected) in [
        ("1.", Some((1.0, 8))),
        (".1f", Some((0.1f32.into(), 4))),
        ("2E3L", Some((2000.0, 16))),
        ("0x1.8p1", Some((3.0, 8))),
        ("12", None),
        ("1.0km", None),
    ] {
        assert_eq!(float(text), expected, "{text}");
    }
}

#[test]
fn random_bytes_give_ordered_tokens_within_the_text() {
    const BYTES: &[u8] = b"\\\\\n\r \"\"''/*()<>[]$@-+.#0189RLuUxe\0\xef\xff";
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let length = random.usize(..24);
        let text: Vec<_> = (0..length)
            .map(|_| BYTES[random.usize(..BYTES.len())])
            .collect();
        let mut end = 0;
        for token in tokenize(&text, FileId::AT_HAND, 0) {
            let span = token.span();
            let is_placed = end <= span.start && span.start < span.end && span.end <= length;
            assert!(is_placed, "{}", text.escape_ascii());
            end = span.end;
        }
    }
}
