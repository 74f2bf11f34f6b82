mod limits;
mod show;

use std::rc::Rc;

use super::*;
use crate::preprocess::{Includes, Preprocessor};
use show::Show;

fn tokens(text: &str) -> Vec<Token> {
    tokenize(text.as_bytes(), FileId::AT_HAND, 0)
}

fn file(text: &str) -> String {
    let mut parser = Parser::default();
    let items = parser.items(&tokens(text));
    Show::new(&parser).items(&items)
}

fn body(text: &str) -> String {
    let shown = file(&format!("void test() {{ {text} }}"));
    shown["fn test() void {".len()..shown.len() - 1].into()
}

/// A case is a line of code, in which `¶` ends a line, and then a line with how it is read.
fn check(cases: &str, read: fn(&str) -> String) {
    let is_case = |line: &&str| !line.is_empty() && !line.starts_with("//");
    let lines: Vec<_> = cases.lines().filter(is_case).collect();
    for case in lines.chunks(2) {
        let found = read(&case[0].replace('¶', "\n"));
        assert_eq!(found, case[1].trim_start(), "{}", case[0]);
    }
}

#[test]
fn reads_items() {
    check(include_str!("tests/items.txt"), file);
}

#[test]
fn reads_statements() {
    check(include_str!("tests/statements.txt"), body);
}

#[test]
fn remembers_names_from_other_files() {
    let mut parser = Parser::default();
    parser.declare_value("word");
    let items = parser.items(&tokens("void f() { (byte) - 1; word * a; }"));
    parser.items(&tokens("typedef char byte;"));
    let expected = "fn f() void {cast<byte>((-1)); (word * a)}";
    assert_eq!(Show::new(&parser).items(&items), expected);
}

#[test]
fn knows_the_head_of_a_function() {
    for (text, expected) in [
        ("int yylex(void)", true),
        (
            "yy::parser::symbol_type Scanner::next(Driver &driver)",
            true,
        ),
        (
            "extern \"C\" int scan(YYSTYPE *value, yyscan_t scanner)",
            true,
        ),
        ("int a; int f()", false),
        ("struct s", false),
        ("", false),
    ] {
        let found = Parser::default().is_function_head(&tokens(text));
        assert_eq!(found, expected, "{text}");
    }
}

#[test]
fn reads_all_of_the_library() {
    struct NoHeaders;
    impl Includes for NoHeaders {
        fn open(&mut self, _: &str, _: bool, _: FileId) -> Option<(FileId, Rc<[u8]>)> {
            None
        }
    }
    let text = concat!(
        include_str!("../library/standard.h"),
        include_str!("../library/standard.hpp"),
        include_str!("../library/algorithms.hpp"),
        include_str!("../library/string.hpp"),
        include_str!("../library/sequences.hpp"),
        include_str!("../library/maps.hpp"),
    );
    let tokens = (Preprocessor::new().run(&tokens(text), &mut NoHeaders)).unwrap();
    let mut parser = Parser::default();
    let items = parser.items(&tokens);
    let shown = Show::new(&parser).items(&items);
    for mark in ["?<", "?!<", ": ?", "(?", ", ?"] {
        assert_eq!(shown.find(mark).map(|at| &shown[at..at + 40]), None);
    }
    // A lost item would take its `return`s with it.
    let is_return = |token: &&Token| token.is("return");
    let count = |tokens: &[Token]| tokens.iter().filter(is_return).count();
    assert_eq!(
        count(&self::tokens(&shown.replace('\'', ""))),
        count(&tokens)
    );
}
