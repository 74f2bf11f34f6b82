//! What a report asks of a scanner.

use yaxx_text::source::{Input, Lexemes};

use super::Fixture;
use crate::inspect::DeadRule;

#[test]
fn dead_rules_name_those_that_hide_them() {
    let fixture = Fixture::new("%%\na ;\nb ;\na|b ;\nc REJECT;\nc ;\n[^\\0-\\377] ;\n<<EOF>> ;\n");
    let expected =
        [(2, vec![0, 1]), (5, vec![])].map(|(rule, hidden_by)| DeadRule { rule, hidden_by });
    assert_eq!(fixture.scanner.dead_rules(), expected);
}

#[test]
fn unmatched_bytes_are_listed_by_condition() {
    let fixture = Fixture::new("%x X\n%%\n[^a-c\\n] ;\nab ;\n<X>.|\\n ;\n");
    let expected = [vec![b'\n'..=b'\n', b'a'..=b'c'], vec![]];
    assert_eq!(fixture.scanner.unmatched_bytes(), expected);
}

#[test]
fn the_automaton_can_be_walked() {
    let automaton = Fixture::new("%%\n[0-9a-f]+ ;\n").scanner.automaton();
    assert_eq!(automaton.starts, [[0, 0]]);
    let digits = vec![b'0'..=b'9', b'a'..=b'f'];
    assert_eq!(automaton.states[0].edges[1], (2, digits.clone()));
    assert_eq!(automaton.states[2].rules, [0, 1]);
    assert_eq!(automaton.states[2].edges, [(3, digits)]);
}

#[test]
fn origins_give_each_tokens_rule_and_condition() {
    let fixture = Fixture::new("%x X\n%%\na {BEGIN X; return A;}\n<X>b return B;\n");
    let scanner = &fixture.scanner;
    let mut scan = scanner.start();
    scan.record_origins();
    scan.run(&mut Input::whole(&b"a b"[..]), &mut Lexemes::default(), 9);
    let origins = scan.take_origins().into_iter().map(|origin| {
        let rule = &scanner.rules()[origin.rule.unwrap() as usize];
        (
            rule.line,
            rule.pattern.as_str(),
            scanner.condition_name(origin.condition),
        )
    });
    assert_eq!(
        Vec::from_iter(origins),
        [(3, "a", "INITIAL"), (4, "<X>b", "X")]
    );
}
