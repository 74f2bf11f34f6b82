//! Grammar and hints files that are too large, or not saved as plain UTF-8.

use crate::support::{Sandbox, WORDS};

const RULES: &str = "s: s t | ; t: ID | NUM | '\\'' | ' ' ;";

#[track_caller]
fn assert_refused(sandbox: &Sandbox, message: &str) {
    let run = sandbox.with_grammar(&[], "a");
    assert!(run.stderr.contains(message), "{}", run.stderr);
    assert_eq!(run.status, 2);
}

fn numbered(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn a_file_that_is_too_large_is_refused() {
    let blanks = " ".repeat((16 << 20) + 1);
    for name in ["g.y", "g.l", "g.yaxx"] {
        let sandbox = Sandbox::rules(RULES);
        sandbox.write(name, &blanks);
        assert_refused(&sandbox, &format!("{name}: it is larger than 16 MiB"));
    }
    assert_refused(&Sandbox::rules(RULES).hints(&blanks[..2 << 20]), "1 MiB");
}

#[test]
fn a_grammar_that_is_too_wordy_is_refused() {
    let rules = format!("s: {} ;", "|".repeat(500_000));
    assert_refused(&Sandbox::rules(&rules), "more than 500000 words");
    let rules = format!("{}: ID ;", "s".repeat(1001));
    assert_refused(&Sandbox::rules(&rules), "longer than 1000 bytes");
}

#[test]
fn only_the_first_faults_of_a_grammar_are_shown() {
    let rules = format!("s: {} ;", numbered(130, |number| format!("x{number}\n")));
    let run = Sandbox::rules(&rules).with_grammar(&[], "");
    assert_eq!(run.errors(), 100);
    assert!(run.stderr.contains("30 more are not shown"));
}

#[test]
fn hints_that_multiply_are_refused() {
    let retag = |pattern: String| format!("[[retag]]\ntoken='ID'\nas='NUM'\nmatches='{pattern}'\n");
    let many = numbered(1001, |number| retag(number.to_string()));
    let large = numbered(100, |number| retag(format!("(?:a{{200}}){{200}}{number}")));
    let readings = format!("[[may-be]]\ntokens=['ID']\nas=[{}]", "'NUM',".repeat(257));
    for (hints, message) in [
        (many, "more than 1000 entries"),
        (large, "more than 16 MiB"),
        (readings, "more than 256 other readings"),
    ] {
        assert_refused(&Sandbox::rules(RULES).hints(&hints), message);
    }
}

#[test]
fn no_hint_moves_the_end_of_the_input() {
    for hints in [
        "ignore = ['$end']",
        "first-token = '$end'",
        "retag = [{ token = '$end', as = 'ID' }]",
        "retag = [{ token = 'ID', as = '$end' }]",
        "may-be = [{ tokens = ['$end'], as = ['ID'] }]",
    ] {
        assert_refused(&Sandbox::rules(RULES).hints(hints), "the end of the input");
    }
}

#[test]
fn a_sequence_may_hold_any_literal() {
    let hints = r#"retag = [{ token = "ID", before = ["'\\''|' ' $end"], as = "NUM" }]"#;
    let tree = Sandbox::rules(RULES).hints(hints).shaped("flat", "a'b'");
    assert_eq!(tree, "s(t(ID:a) t(') t(NUM:b) t('))");
}

#[test]
fn utf16_without_its_mark_is_named() {
    let orders: [(fn(u16) -> _, _); 2] = [
        (u16::to_le_bytes, "utf-16le"),
        (u16::to_be_bytes, "utf-16be"),
    ];
    for (order, label) in orders {
        let (json, source) = (Sandbox::bundled("json"), utf16("[1]", order));
        assert!(
            json.refuses(&source)
                .contains(&format!("--encoding {label}"))
        );
        json.convert(&["--encoding", label], &source, 0);

        let sandbox = Sandbox::rules(RULES);
        sandbox.write("g.l", utf16(WORDS, order));
        assert_refused(&sandbox, "UTF-16 without a byte order mark");
    }
}

#[test]
fn latin1_moves_no_place_and_passes_for_no_character() {
    let sandbox = Sandbox::rules(RULES);
    sandbox.write("g.yaxx", b"# \xE9t\xE9\nignore = ['NONE']");
    assert_refused(&sandbox, "g.yaxx:2:11");

    let sandbox = Sandbox::rules(RULES);
    sandbox.write("g.y", b"%token ID NUM\n%%\ns: ID | '\xE9' ;");
    assert!(sandbox.convert(&[], "a", 0).stderr.contains("not UTF-8"));
}
