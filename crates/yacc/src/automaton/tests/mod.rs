mod bison;

use yaxx_text::files::FileId;

use super::*;

fn build(text: &str) -> (Grammar, Automaton) {
    let (grammar, _) = Grammar::read(FileId::AT_HAND, text, &[]).unwrap();
    let automaton = Automaton::build(&grammar).unwrap();
    (grammar, automaton)
}

/// Runs the tables over character tokens. Gives the input with brackets round each reduction
/// of several symbols, or `None` at a syntax error.
fn parse(text: &str, input: &str) -> Option<String> {
    let (grammar, automaton) = build(text);
    let tables = automaton.tables(&grammar);
    let mut stack = vec![(StateId::START, String::new())];
    let mut rest = input.chars().peekable();
    loop {
        let token = grammar.terminal_for_code(rest.peek().map_or(0, |&next| next as i64));
        match tables.action(stack.last()?.0, token) {
            Action::Shift(state) => stack.push((state, rest.next()?.to_string())),
            Action::Reduce(rule) => {
                let rule = grammar.rule(rule);
                let parts = stack.split_off(stack.len() - rule.rhs.len());
                let inner: String = parts.into_iter().map(|(_, part)| part).collect();
                let shown = if rule.rhs.len() > 1 {
                    format!("({inner})")
                } else {
                    inner
                };
                stack.push((tables.goto(stack.last()?.0, rule.lhs), shown));
            }
            Action::Accept => return Some(stack.pop()?.1),
            Action::Error => return None,
        }
    }
}

/// The state after shifting these character tokens from the start.
fn state_after(grammar: &Grammar, tables: &Tables, input: &str) -> StateId {
    input.chars().fold(StateId::START, |state, next| {
        match tables.action(state, grammar.terminal_for_code(next as i64)) {
            Action::Shift(target) => target,
            other => panic!("{other:?} on {next}"),
        }
    })
}

const OPERATORS: &str = "%nonassoc '<'\n%left '+'\n%right '^'\n%%\n\
    e: 'n' | e '<' e | e '+' e | e '^' e | '-' e %prec '^';";

/// LR(1), but merging the two states after `c` makes a conflict.
const NOT_LALR: &str = "%%\ns: 'a' x 'a' | 'b' x 'b' | 'a' y 'b' | 'b' y 'a' | 'a' z 'c' | 'b' z 'd';\n\
    x: 'c'; y: 'c'; z: 'z';";

#[test]
fn precedence_groups_operators() {
    assert_eq!(parse(OPERATORS, "n+n+n^n^n").unwrap(), "((n+n)+(n^(n^n)))");
    assert_eq!(parse(OPERATORS, "-n+n<n").unwrap(), "(((-n)+n)<n)");
    assert_eq!(parse(OPERATORS, "n<n<n"), None);
    assert_eq!(parse(OPERATORS, "n?"), None);
}

#[test]
fn lookaheads_pass_through_empty_rules() {
    let text = "%%\ns: a b c 'x' | d 'y';\na: 'a'; d: 'a'; b: | 'b'; c: | 'c';";
    assert!(
        ["ax", "abx", "acx", "ay"]
            .iter()
            .all(|input| parse(text, input).is_some())
    );
    assert_eq!(parse(text, "aby"), None);
}

#[test]
fn ielr_splits_only_what_lalr_gets_wrong() {
    let typed = |kind| format!("%define lr.type {kind}\n{NOT_LALR}");
    let counts = ["lalr", "ielr", "canonical-lr"].map(|kind| build(&typed(kind)).1.counts());
    assert_eq!(
        counts.map(|it| (it.states, it.reduce_reduce)),
        [(19, 2), (20, 0), (21, 0)]
    );
    assert_eq!(parse(&typed("lalr"), "acb"), None);
    assert!(parse(&typed("ielr"), "acb").is_some());
}

#[test]
fn useless_rules_do_not_disturb_splitting() {
    let text = "%define lr.type canonical-lr\n%%\ns: x;\nlost: 'a' 'b' 'c' 'd' 'e';\nx: | 'a' x;";
    assert_eq!(parse(text, "aa").unwrap(), "(a(a))");
}

#[test]
fn states_that_precedence_cuts_off_are_removed() {
    let text = "%left 'a'\n%%\ns: x 'a' | 'a' 'a' 'b';\nx: 'a';";
    assert_eq!(build(text).1.counts().states, 6);
    let kept = format!("%define lr.keep-unreachable-state true\n{text}");
    assert_eq!(build(&kept).1.counts().states, 8);
}

#[test]
fn a_reduction_needs_no_token_where_nothing_competes() {
    let rules = "%%\ns: 'a' | 'b' | 'b' 'c' | x 'x' | y 'y';\nx: 'd'; y: 'd';";
    let only = |options: &str, input| {
        let (grammar, automaton) = build(&format!("{options}\n{rules}"));
        let tables = automaton.tables(&grammar);
        tables.only_reduction(state_after(&grammar, &tables, input))
    };
    assert_eq!(
        ["a", "b", "d", ""].map(|input| only("", input)),
        [Some(RuleId(1)), None, None, None]
    );
    assert_eq!(only("%define lr.default-reduction accepting", "a"), None);
}

#[test]
fn only_glr_tables_keep_the_losers_of_conflicts() {
    let rules = "%%\ns: 'a' 'b' | x 'b' | y 'b' | x 'c' | y 'c';\nx: 'a'; y: 'a';";
    let (x, y) = (RuleId(6), RuleId(7));
    for (options, expected) in [("%glr-parser", [&[x, y][..], &[y], &[]]), ("", [&[]; 3])] {
        let (grammar, automaton) = build(&format!("{options}\n{rules}"));
        let tables = automaton.tables(&grammar);
        let state = state_after(&grammar, &tables, "a");
        let rivals = |name| tables.rivals(state, grammar.find(name).unwrap());
        assert_eq!(["'b'", "'c'", "'a'"].map(rivals), expected);
        assert_eq!(
            tables.kernel(state).collect::<Vec<_>>(),
            [(RuleId(1), 1), (x, 1), (y, 1)]
        );
    }
}

#[test]
fn the_first_of_several_start_symbols_is_parsed() {
    let text = "%start b a\n%%\na: 'a'; b: 'b';";
    assert_eq!(
        (parse(text, "b").as_deref(), parse(text, "a")),
        (Some("b"), None)
    );
    assert_eq!(build(text).1.counts().states, 9);
}

#[test]
fn only_unexpected_conflicts_are_warned_of() {
    let warning = |options: &str, annotation: &str| {
        let (grammar, automaton) = build(&format!("{options}\n%%\ne: 'n' | e '+' e {annotation};"));
        automaton
            .conflict_warning(&grammar)
            .map(|warning| warning.message)
    };
    assert_eq!(
        warning("", "").unwrap(),
        "the grammar has 1 shift/reduce conflict"
    );
    assert_eq!(warning("%expect 1", ""), None);
    assert_eq!(warning("", "%expect 1"), None);
    assert_eq!(
        warning("%expect 1\n%expect-rr 2", "").unwrap(),
        "the grammar has 0 reduce/reduce conflicts (2 expected)"
    );
    assert_eq!(
        warning("%expect 1", "%expect 3").unwrap(),
        "the rule `e: e '+' e` has 1 shift/reduce conflict (3 expected)"
    );
}

#[test]
fn an_exponential_automaton_is_refused() {
    // Each set of letters not yet seen needs a state of its own.
    let letters = || 'a'..='t';
    let mut text = String::from("%%\n");
    for own in letters() {
        text += &format!("start: {own};\n{own}: '{own}'");
        text.extend(
            letters()
                .filter(|&other| other != own)
                .map(|other| format!("| '{other}' {own}")),
        );
        text += ";\n";
    }
    let (grammar, _) = Grammar::read(FileId::AT_HAND, &text, &[]).unwrap();
    assert!(
        Automaton::build(&grammar)
            .unwrap_err()
            .message
            .contains("too large")
    );
}
