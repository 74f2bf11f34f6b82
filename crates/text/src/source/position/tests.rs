use super::*;

fn position(text: &[u8], offset: usize) -> (u64, u64) {
    let Position { line, column } = Cursor::new(Position::START).seek(text, offset);
    (line, column)
}

fn place(text: &[u8], span: Range<usize>) -> Place {
    let mut diagnostics = [Diagnostic::error("").at(span)];
    locate(&mut diagnostics, "file", text, Position::START);
    diagnostics[0].labels[0].place.take().unwrap()
}

#[test]
fn every_line_end_counts_once() {
    let text = b"a\nb\r\nc\rd";
    let found: Vec<_> = (0..=text.len()).map(|at| position(text, at)).collect();
    let expected = [
        (1, 1),
        (1, 2),
        (2, 1),
        (2, 2),
        (2, 3),
        (3, 1),
        (3, 2),
        (4, 1),
        (4, 2),
    ];
    assert_eq!(found, expected);
}

#[test]
fn columns_count_characters_and_invalid_bytes() {
    assert_eq!(position("é€x".as_bytes(), 5), (1, 3));
    assert_eq!(position("é€x".as_bytes(), 4), (1, 2));
    assert_eq!(position(b"\xE2\x82x\x80y", 4), (1, 5));
}

#[test]
fn only_a_leading_bom_takes_no_column() {
    let text = "\u{FEFF}\u{FEFF}x".as_bytes();
    assert_eq!(position(text, 3), (1, 1));
    assert_eq!(position(text, 6), (1, 2));
    let origin = Position { line: 7, column: 3 };
    assert_eq!(Cursor::new(origin).seek(text, 3).column, 4);
}

#[test]
fn earlier_seeks_do_not_change_a_position() {
    let pieces: [&[u8]; 8] = [
        b"a",
        b"\r",
        b"\n",
        BOM,
        "😀".as_bytes(),
        b"\xC3",
        b"\xA9",
        b"\xF0\x9F",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let text: Vec<u8> = (0..12)
            .flat_map(|_| random.choice(pieces).unwrap())
            .copied()
            .collect();
        let mut cursor = Cursor::new(Position::START);
        for _ in 0..20 {
            let offset = random.usize(..text.len() + 2);
            let Position { line, column } = cursor.seek(&text, offset);
            assert_eq!(
                (line, column),
                position(&text, offset),
                "{text:?} at {offset}"
            );
            let place = place(&text, offset..random.usize(..text.len() + 2));
            assert!(place.excerpt.get(place.marked).is_some());
            assert!(!place.excerpt.contains(char::is_control));
        }
    }
}

#[test]
fn an_excerpt_is_one_printable_line() {
    let place = place(b"one\r\n\x1b\xFF two\r\nthree", 8..15);
    assert_eq!(place.excerpt, "␛\u{FFFD} two");
    assert_eq!(&place.excerpt[place.marked], "two");
}

#[test]
fn many_errors_on_one_huge_line_get_short_excerpts() {
    let text = "é,".repeat(1_000_000);
    let mut diagnostics: Vec<_> = (0..100_000)
        .rev()
        .map(|index| Diagnostic::error("").at(index * 30..text.len()))
        .collect();
    locate(&mut diagnostics, "file", text.as_bytes(), Position::START);
    let place = diagnostics[50_000].labels[0].place.as_ref().unwrap();
    assert_eq!(place.position.column, 49_999 * 20 + 1);
    assert!(place.excerpt.starts_with("...") && place.excerpt.ends_with("..."));
    assert!(place.excerpt.len() < 3 * CONTEXT);
}
