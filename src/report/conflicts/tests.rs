//! Every example is checked against the grammar, and replayed through the automaton.

use yaxx_text::files::FileId;
use yaxx_yacc::random::random_grammar;

use super::derivation::Piece;
use super::*;

const RANDOM_GRAMMARS: u64 = 150;
const FEW_STEPS: Limits = Limits {
    each: 1_000,
    all: 20_000,
};

fn explained(text: &str) -> (Grammar, Vec<Explanation>) {
    let grammar = Grammar::read(FileId::AT_HAND, text, &[]).unwrap().0;
    let automaton = Automaton::build(&grammar).unwrap();
    let explanations = explain_within(&grammar, &automaton, FEW_STEPS);
    let counts = automaton.counts();
    assert_eq!(
        explanations.len(),
        counts.shift_reduce + counts.reduce_reduce
    );
    let graph = Graph::new(&grammar, &automaton);
    // Precedence can cut off the only contexts in which a lookahead follows its rule.
    let is_whole = (automaton.states.iter()).all(|state| state.resolutions.is_empty());
    for Explanation { clash, example, .. } in &explanations {
        assert_eq!(example.is_some(), graph.is_reachable(clash.state), "{text}");
        let Some(example) = example else { continue };
        check(&grammar, &automaton, *clash, example, is_whole);
        let fallback = prefix::find(&graph, *clash, &Steps::new(u64::MAX)).unwrap();
        check(&grammar, &automaton, *clash, &fallback, is_whole);
        let hurried = prefix::find(&graph, *clash, &Steps::new(0)).unwrap();
        check(&grammar, &automaton, *clash, &hurried, false);
    }
    (grammar, explanations)
}

fn check(grammar: &Grammar, automaton: &Automaton, clash: Clash, example: &Example, whole: bool) {
    let leaves = |pieces: &[Piece]| -> Vec<SymbolId> {
        let leaf = |piece: &Piece| match piece {
            Piece::Symbol(symbol) => Some(*symbol),
            _ => None,
        };
        pieces.iter().filter_map(leaf).collect()
    };
    let actions = [clash.winner, Some(clash.loser)];
    for (derivation, reduced) in example.derivations.iter().zip(actions) {
        let shown = format!("{clash:?}: {}", derivation.bracketed(grammar));
        let pieces = &derivation.pieces;
        let dot = pieces
            .iter()
            .position(|&piece| piece == Piece::Dot)
            .unwrap();
        let before = example
            .context
            .iter()
            .copied()
            .chain(leaves(&pieces[..dot]));
        let reached = before.fold(StateId::START, |state, symbol| {
            automaton.states[state.index()]
                .target(symbol)
                .expect(&shown)
        });
        assert_eq!(reached, clash.state, "{shown}");
        if whole || example.is_ambiguous {
            assert_eq!(
                leaves(&pieces[dot..]).first(),
                Some(&clash.token),
                "{shown}"
            );
        }
        match reduced {
            Some(rule) => assert_eq!(
                (derivation.item.rule, pieces[dot + 1]),
                (rule, Piece::Close)
            ),
            None => assert_eq!(pieces[dot + 1], Piece::Symbol(clash.token), "{shown}"),
        }
        assert!(!diagram::draw(grammar, derivation).is_empty());
    }
    let [first, second] = &example.derivations;
    assert_eq!(root(grammar, first), root(grammar, second));
    assert_ne!(first.pieces, second.pieces);
    if example.is_ambiguous {
        assert_eq!(first.sentence(grammar), second.sentence(grammar));
    }
}

/// Checks on the way that each node is a rule of the grammar.
fn root(grammar: &Grammar, derivation: &Derivation) -> SymbolId {
    let nullable = grammar.symbols_deriving(|_| false);
    let (mut open, mut symbols) = (Vec::new(), Vec::new());
    for &piece in &derivation.pieces {
        match piece {
            Piece::Open(rule) => open.push((rule, symbols.len())),
            Piece::Symbol(symbol) => symbols.push(symbol),
            Piece::Empty(symbol) => {
                assert!(nullable[symbol.index()]);
                symbols.push(symbol);
            }
            Piece::Dot => assert_eq!(open.last().unwrap().0, derivation.item.rule),
            Piece::Close => {
                let (rule, start) = open.pop().unwrap();
                assert_eq!(symbols.split_off(start), grammar.rule(rule).rhs);
                symbols.push(grammar.rule(rule).lhs);
            }
        }
    }
    assert_eq!((open.len(), symbols.len()), (0, 1));
    symbols[0]
}

/// The first conflict's cause and sentences.
#[track_caller]
fn expect(rules: &str, cause: Cause, sentences: [&str; 2]) {
    let (grammar, explanations) = explained(&format!("%token IF THEN ELSE A B C D X\n%%\n{rules}"));
    let derivations = &explanations[0].example.as_ref().unwrap().derivations;
    let found = derivations.each_ref().map(|one| one.sentence(&grammar));
    assert_eq!(found, sentences);
    assert_eq!(explanations[0].cause, cause);
}

#[test]
fn an_ambiguity_gets_one_sentence() {
    expect(
        "s: IF X THEN s | IF X THEN s ELSE s | X;",
        Cause::DanglingSuffix,
        ["IF X THEN IF X THEN s • ELSE s"; 2],
    );
    expect(
        "s: IF s | IF s else s | X; else: ELSE;",
        Cause::DanglingSuffix,
        ["IF IF s • ELSE s"; 2],
    );
    expect("e: e '+' e | X;", Cause::Precedence, ["e '+' e • '+' e"; 2]);
    expect(
        "s: v ';'; v: a | b; a: X; b: X;",
        Cause::Overlap,
        ["X • ';'"; 2],
    );
    expect("s: o o; o: %empty | A;", Cause::Ambiguity, ["• A"; 2]);
}

#[test]
fn other_conflicts_get_two_sentences() {
    expect(
        "s: a B C | X B D; a: X;",
        Cause::Lookahead,
        ["X • B D", "X • B C"],
    );
    expect("s: {} A B | A C;", Cause::MidRuleAction, ["• A C", "• A B"]);
    expect(
        "s: o A B | A C; o: %empty | D;",
        Cause::EmptyRule,
        ["• A C", "• A B"],
    );
}

#[test]
fn what_ielr_removes_is_blamed_on_merging() {
    expect(
        "s: A a C | A b D | B a D | B b C; a: X; b: X;",
        Cause::MergedStates,
        ["A X • C", "B X • C"],
    );
}

#[test]
fn a_derivation_is_drawn_under_its_sentence() {
    let (grammar, explanations) = explained("%%\ne: e '+' e | 'x';");
    let reduce = &explanations[0].example.as_ref().unwrap().derivations[1];
    let rows = ["e '+' e • '+' e", "└─ e ───┘     │", "└─ e ─────────┘"];
    assert_eq!(diagram::draw(&grammar, reduce), rows);
}

#[test]
fn examples_of_random_grammars_replay() {
    let texts = (0..RANDOM_GRAMMARS).map(random_grammar);
    let valid = texts.filter(|text| Grammar::read(FileId::AT_HAND, text, &[]).is_ok());
    let conflicts: usize = valid.map(|text| explained(&text).1.len()).sum();
    assert!(conflicts > RANDOM_GRAMMARS as usize, "only {conflicts}");
}
