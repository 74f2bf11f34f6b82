use super::*;
use crate::source::locate;

fn located(mut diagnostic: Diagnostic, text: &str) -> Diagnostic {
    let diagnostics = std::slice::from_mut(&mut diagnostic);
    locate(diagnostics, "in.txt", text.as_bytes(), Position::START);
    diagnostic
}

#[test]
fn a_bare_message_is_one_line() {
    assert_eq!(Diagnostic::warning("odd").to_string(), "warning: odd");
}

#[test]
fn shows_places_lines_and_notes() {
    let diagnostic = Diagnostic::error("twice")
        .label(14..15, "again")
        .label(0..1, "first")
        .note("drop one");
    let diagnostic = located(diagnostic, "a\n\n\n\n\n\n\n\n\nlet a;\n");
    let expected = "\
error: twice
  --> in.txt:10:5
   |
10 | let a;
   |     ^ again
  --> in.txt:1:1
   |
 1 | a
   | - first
   |
   = note: drop one";
    assert_eq!(diagnostic.to_string(), expected);
    assert_eq!(diagnostic.file(), Some("in.txt"));
    assert_eq!(diagnostic.span(), Some(14..15));
    assert_eq!(
        diagnostic.position(),
        Some(Position {
            line: 10,
            column: 5
        })
    );
}

#[test]
fn a_clipped_line_keeps_its_true_column() {
    let shown = located(Diagnostic::error("bad").at(5000..5001), &"x".repeat(9000)).to_string();
    assert!(shown.contains("in.txt:1:5001\n"), "{shown}");
    assert!(shown.lines().all(|line| line.len() <= 150), "{shown}");
}

#[test]
fn the_end_of_the_input_can_be_marked() {
    for (text, place) in [("", "1:1"), ("a", "1:2"), ("a\n", "2:1")] {
        let shown = located(Diagnostic::error("cut").at(text.len()..text.len()), text).to_string();
        assert!(shown.contains(place) && shown.ends_with('^'), "{shown}");
    }
}

#[test]
fn no_text_can_steer_the_terminal() {
    let escape = "\x1b[2J\u{9b}";
    let diagnostic = located(
        Diagnostic::error(escape).label(0..1, escape).note(escape),
        escape,
    );
    assert!(!diagnostic.render(false).contains(['\x1b', '\u{9b}']));
    assert!(diagnostic.render(true).contains('\x1b'));
}

#[test]
fn any_span_of_any_line_can_be_shown() {
    let pieces = [
        "a",
        " ",
        "                    ",
        "\t",
        "漢",
        "\u{301}",
        "😀",
        "\u{202E}",
        "\0",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let kinds = [(); 3].map(|()| random.choice(pieces).unwrap());
        let text: String = (0..random.usize(..200))
            .map(|_| random.choice(kinds).unwrap())
            .collect();
        let start = random.usize(..=text.len());
        let span = start..random.usize(start..=text.len());
        let shown = located(Diagnostic::error("bad").label(span, "here"), &text).to_string();
        assert!(shown.contains("here"), "{shown}");
    }
}
