use super::budget::Budget;
use super::{Context, Evaluator, XPath};
use crate::query::{Binding, Editable, Flattened};

const DEPTH: usize = 2_000;
/// Far more than the nodes, and far less than their square.
const STEPS: usize = 400_000;

/// The value or the refusal, in a document that is both deep and wide.
fn evaluate(xpath: &str) -> String {
    let xml = format!(
        "<r xmlns='urn:YAcc-Xml-eXtension'>{}{}{}</r>",
        "<e k='1'>1234567890".repeat(DEPTH),
        "</e>".repeat(DEPTH),
        "<w>é</w>".repeat(DEPTH)
    );
    let editable = Editable::read(xml.as_bytes(), &mut Vec::new()).unwrap();
    let document = Flattened::new(&editable).unwrap();
    let xpath = XPath::new(xpath, &Binding::standard()).unwrap();
    let mut evaluator = Evaluator::new(&document);
    evaluator.budget = Budget::new(STEPS);
    match evaluator.evaluate(&xpath, Context::root()) {
        Ok(value) => value.into_string(&document).into_owned(),
        Err(refusal) => refusal.message,
    }
}

#[test]
fn what_stops_early_is_charged_only_for_what_it_read() {
    for predicate in [
        "ancestor::r",
        "descendant-or-self::e[1]",
        "contains(., '5')",
        "starts-with(., '12')",
        "matches(., '5')",
        "substring(., 2, 1) = '2'",
        "substring-after(., '1') != 'x'",
        "@k = 1",
    ] {
        let count = evaluate(&format!("count(//e[{predicate}])"));
        assert_eq!(count, DEPTH.to_string(), "{predicate}");
    }
}

#[test]
fn every_way_to_be_quadratic_runs_out_of_steps() {
    for xpath in [
        "//e[count(ancestor::*) = 0]",
        "//e[count(.//e) = 0]",
        "//e[count(following::w) = 0]",
        "//e[preceding::e]",
        "//w[following-sibling::e]",
        "//w[preceding-sibling::r]",
        "//e[. = //w]",
        "//e[//e = //w]",
        "//e[count(. | //w) = 0]",
        "//e[(//w)[last()]]",
        "//e[sum(//w)]",
        "//e[. > 0]",
        "//e[id('x')]",
        "//e[lang('x')]",
        "//e[contains(., 'x')]",
        "//e[normalize-space()]",
        "//e[translate(., 'x', 'y')]",
        "//e[concat(., .)]",
        "//e[substring(., 2)]",
        "//e[matches(., 'x')]",
        "//w[matches('', concat('x', position()))]",
        r"matches('', '(?i)\p{Any}\p{Any}\p{Any}')",
        r"matches(/, '\b[0-9]{200}x')",
        &format!("//w[{}x{}]", "../w[".repeat(30), "]".repeat(30)),
    ] {
        assert!(evaluate(xpath).contains("million steps"), "{xpath}");
    }
}

#[test]
fn patterns_know_unicode_and_have_a_limited_size() {
    assert_eq!(evaluate(r"matches('é a', '\ba\b')"), "true");
    assert_eq!(evaluate(r"matches('éa', '\ba\b')"), "false");
    assert_eq!(evaluate("matches('É', '(?i)^é$')"), "true");
    assert!(evaluate("matches('', '(a{9999}){9999}')").contains("too large"));
    assert!(evaluate(r"matches('', '\p{Runes}')").contains("not found"));
    assert!(evaluate("matches('', /)").contains("longer than"));
}
