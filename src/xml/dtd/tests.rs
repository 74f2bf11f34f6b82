use yaxx_text::files::FileId;

use super::*;

fn declarations(rules: &str, shape: Shape) -> Result<String, Diagnostic> {
    let text = format!("%token A B C D\n%%\nroot: x;\n{rules}");
    dtd(
        &Grammar::read(FileId::AT_HAND, &text, &[]).unwrap().0,
        shape,
        false,
    )
}

/// The content model, without prefixes and spaces, and with `_` for trivia.
fn model(rules: &str, shape: Shape, element: &str) -> String {
    let text = declarations(rules, shape).unwrap();
    let head = format!("<!ELEMENT yaxx:{element}");
    let mut rests = text
        .split(&head)
        .filter_map(|rest| rest.strip_prefix([' ', '\n']));
    let (model, _) = rests.next().unwrap().split_once('>').unwrap();
    model
        .replace("yaxx:", "")
        .replace("%trivia;", "_")
        .replace([' ', '\n'], "")
}

#[test]
fn full_models_share_beginnings_and_endings() {
    let full = |rules| model(rules, Shape::Full, "x");
    assert_eq!(full("x: x A x | x B x | C;"), "(C|(x,_,(A|B),_,x))");
    assert_eq!(full("x: A | A {} B | %empty;"), "((A,(_,B)?)?)");
    assert_eq!(full("x: A B D | A D;"), "(A,_,(B,_)?,D)");
    assert_eq!(full("x: %empty;"), "EMPTY");
}

#[test]
fn only_the_root_has_trivia_at_its_ends() {
    assert_eq!(model("x: A;", Shape::Full, "root"), "(_,x,_)");
    assert_eq!(model("x: A;", Shape::Full, "x"), "(A)");
    assert_eq!(model("x: ;", Shape::Compact, "root"), "_");
}

#[test]
fn tokens_hold_text_and_actions_have_no_element() {
    assert_eq!(model("x: A {} error;", Shape::Full, "error"), "(#PCDATA)");
    let text = declarations("x: A {} error;", Shape::Full).unwrap();
    assert_eq!(text.matches("<!ELEMENT yaxx:").count(), 7);
}

#[test]
fn a_large_dtd_spells_out_entities_until_few_references_are_left() {
    for (symbols, entities) in [(10, 2), (1_000, 1), (3_000, 0)] {
        let chain = (0..symbols).map(|index| format!("n{index}: A B n{};", index + 1));
        let rules = format!("x: n0; {} n{symbols}: C;", chain.collect::<String>());
        for shape in [Shape::Full, Shape::Flat, Shape::Compact] {
            let text = declarations(&rules, shape).unwrap();
            assert!(text.matches(';').count() < MAX_REFERENCES);
            assert_eq!(text.matches("<!ENTITY").count(), entities);
        }
        let spelled = model(&rules, Shape::Full, "n0").replace("(src:space|src:skip)*", "_");
        assert_eq!(spelled, "(A,_,B,_,n1)");
    }
}

#[test]
fn flat_lists_repeat() {
    let flat = |rules| model(rules, Shape::Flat, "x");
    assert_eq!(flat("x: A | x B A;"), "(A,(_,B,_,A)*)");
    assert_eq!(flat("x: A | A B x;"), "(A,(_,B,_,A)*)");
    assert_eq!(flat("x: | {} x A;"), "((A,(_,A)*)?)");
    assert_eq!(flat("x: A | x B x;"), "(A|(x,_,B,_,x))");
}

#[test]
fn a_list_without_a_deterministic_model_is_loosened() {
    let flat = |rules| model(rules, Shape::Flat, "x");
    assert_eq!(flat("x: A | x B | x B C;"), "(A,_,(B,_,(C,_)?)*)");
    assert_eq!(flat("x: A x | B x | A A | A B;"), "((A|B),(_,(A|B))*)");
}

#[test]
fn compact_models_name_the_innermost_of_each_chain() {
    let rules = "x: y | x A y; y: z | B y; z: w; w: C;";
    assert_eq!(model(rules, Shape::Compact, "root"), "(_,(x|y|w),_)");
    assert_eq!(
        model(rules, Shape::Compact, "x"),
        "((y|w),_,A,_,(y|w),(_,A,_,(y|w))*)"
    );
    assert_eq!(model(rules, Shape::Compact, "z"), "EMPTY");
}

#[test]
fn many_optional_children_make_a_small_model() {
    let names: Vec<_> = (0..40).map(|index| format!("o{index}")).collect();
    let optional: String = names.iter().map(|name| format!("{name}: | B;")).collect();
    let model = model(
        &format!("x: A {}; {optional}", names.join(" ")),
        Shape::Compact,
        "x",
    );
    assert_eq!(model, format!("(A,_,({},_)?)", names.join(",_)?,(")));
}

#[test]
fn a_model_too_deep_for_validators_is_refused_or_loosened() {
    let rules: Vec<_> = (1..200).map(|length| "A ".repeat(length)).collect();
    let rules = format!("x: {};", rules.join("|"));
    assert!(
        declarations(&rules, Shape::Full)
            .unwrap_err()
            .message
            .contains("rules of x")
    );
    assert_eq!(model(&rules, Shape::Flat, "x"), "(A,(_,A)*)");
}

#[test]
fn endless_chains_of_unit_rules_are_refused() {
    let chain = (0..5_000).map(|index| format!("n{index}: n{};", index + 1));
    let text = format!("%token A\n%%\n{} n5000: A;", chain.collect::<String>());
    let grammar = Grammar::read(FileId::AT_HAND, &text, &[]).unwrap().0;
    let mut budget = Budget {
        steps: Steps::new(100_000),
        names: usize::MAX,
    };
    assert!(Children::new(&grammar, Shape::Flat, &mut budget).is_some());
    assert!(Children::new(&grammar, Shape::Compact, &mut budget).is_none());
}

#[test]
fn models_share_their_steps() {
    let grammar = Grammar::read(FileId::AT_HAND, "%token A B\n%%\nx: A B A;", &[])
        .unwrap()
        .0;
    let mut budget = Budget {
        steps: Steps::new(10_000),
        names: usize::MAX,
    };
    let mut modeller = Modeller {
        children: Children::new(&grammar, Shape::Flat, &mut budget).unwrap(),
        budget,
        spare_steps: 10_000,
    };
    let mut models: Vec<_> = (0..1_000)
        .map(|_| modeller.closest(grammar.start, Shape::Flat))
        .map(|model| model.map(|model| model::render(&model, &grammar).contains('*')))
        .collect();
    models.dedup();
    // Exact, then loosened, then refused.
    assert_eq!(models, [Some(false), Some(true), None]);
}
