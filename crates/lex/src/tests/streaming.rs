//! Input that arrives in windows and is dropped behind the scanner.

use yaxx_text::source::{Input, Kind, Lexemes};

use super::Fixture;

const SPEC: &str = r#"
%x TEXT
%%
^[a-z]+         return A;
[a-z\x80-\xff]+ return ID;
\"              BEGIN TEXT;
<TEXT>\"        { BEGIN INITIAL; return STRING; }
<TEXT>.|\n      ;
#               { int c; while ((c = input()) != '\n' && c > 0) ; }
[0-9]+/"+"      { return yylineno % 2 ? B : C; }
[ \n]           ;
.               return yytext[0];
"#;

#[test]
fn a_stream_gives_the_same_lexemes() {
    let pieces = [
        "abc", "é€", " ", "\n", "\"a\nb\"", "# note\n", "12+", "3", ";",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = String::new();
    while text.len() < 3 << 20 {
        text += pieces[random.usize(..pieces.len())];
    }
    text += &format!("\"{}\"", "long ".repeat(1 << 19));
    assert_streams(&Fixture::new(SPEC), &text, 20_000);
}

/// Reading to the end again after each batch would use up the scanner's steps.
#[test]
fn dead_ends_are_remembered_when_text_is_dropped() {
    let fixture = Fixture::new("%%\na return A;\na*b ;\n");
    assert_streams(&fixture, &"a".repeat(100_000), 10);
}

#[track_caller]
fn assert_streams(fixture: &Fixture, text: &str, tokens_per_batch: usize) {
    let whole = fixture.scan_by(text.as_bytes(), usize::MAX, false).lexemes;

    let mut input = Input::stream(Box::new(text.as_bytes()));
    let mut scan = fixture.scanner.start();
    let mut streamed = Lexemes::default();
    while streamed.kinds.last() != Some(&Kind::END) {
        let mut batch = Lexemes::default();
        scan.run(&mut input, &mut batch, tokens_per_batch);
        let dropped = streamed.start(streamed.len());
        for (&kind, &end) in batch.kinds.iter().zip(&batch.ends) {
            streamed.push(kind, dropped + end as usize);
        }
        let count = batch.start(batch.len());
        scan.rebase(&input.bytes()[..count]);
        input.discard(count);
    }
    assert!(streamed.kinds == whole.kinds && streamed.ends == whole.ends);
}

#[test]
fn scanning_starts_after_the_lexemes_that_are_there() {
    let fixture = Fixture::new("%%\n^a return A;\n");
    let mut lexemes = Lexemes::default();
    lexemes.push(Kind::BOM, 3);
    let mut input = Input::whole("\u{feff}a".as_bytes());
    fixture.scanner.start().run(&mut input, &mut lexemes, 2);
    assert_eq!(lexemes.ends, [3, 4, 4]);
    assert!(lexemes.kinds[1].is_token());
}
