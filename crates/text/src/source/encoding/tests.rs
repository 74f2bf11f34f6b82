use super::*;

fn decoded(bytes: &[u8], label: &str) -> (String, &'static str) {
    let (text, encoding) = decode(bytes.to_vec(), Encoding::for_label(label)).unwrap();
    let (text, encoding) = (String::from_utf8(text).unwrap(), encoding.unwrap());
    assert_eq!(encoding.encode(&text).unwrap(), bytes);
    (text, encoding.name())
}

fn refusal(bytes: &[u8], label: &str) -> String {
    decode(bytes.to_vec(), Encoding::for_label(label))
        .unwrap_err()
        .message
}

#[test]
fn utf8_is_untouched() {
    for (bytes, label) in [
        (&b"a\xFF"[..], ""),
        (b"a\xFF", "utf8"),
        (b"\xEF\xBB\xBFa", "latin1"),
    ] {
        let result = decode(bytes.to_vec(), Encoding::for_label(label));
        assert_eq!(result, Ok((bytes.to_vec(), None)));
    }
}

#[test]
fn a_bom_names_the_encoding_and_stays() {
    assert_eq!(
        decoded(b"\xFF\xFEa\0", ""),
        ("\u{FEFF}a".into(), "UTF-16LE")
    );
    assert_eq!(
        decoded(b"\xFE\xFF\0a", "utf-16"),
        ("\u{FEFF}a".into(), "UTF-16BE")
    );
    assert_eq!(decoded(b"a\0", "utf-16"), ("a".into(), "UTF-16LE"));
}

#[test]
fn every_latin1_byte_comes_back() {
    let (text, name) = decoded(&Vec::from_iter(0..=255), "latin1");
    assert_eq!((text.chars().count(), name), (256, "windows-1252"));
}

#[test]
fn input_that_would_change_is_refused() {
    assert!(refusal(b"\xFF\xFEa\0b", "").contains("not valid UTF-16LE near byte 4"));
    assert!(refusal(b"\xFF\xFE\0\xD8a\0", "").contains("not valid UTF-16LE"));
    assert!(refusal(b"a\x87\x90", "shift_jis").contains("byte for byte from Shift_JIS"));
    assert!(refusal(b"\xFF\xFE\0\0a\0\0\0", "").contains("UTF-32"));
    assert!(refusal(b"\0\0\xFE\xFF\0\0\0a", "").contains("UTF-32"));
}

#[test]
fn a_character_that_the_encoding_lacks_is_named() {
    let error = Encoding::for_label("latin1")
        .unwrap()
        .encode("é漢")
        .unwrap_err();
    assert_eq!(error.message, "\"漢\" cannot be written in windows-1252");
}
