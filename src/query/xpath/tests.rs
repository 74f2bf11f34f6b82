use std::borrow::Cow;
use std::cell::Cell;

use super::{Context, Evaluator, XPath};
use crate::query::document::{NodeKind, Spot};
use crate::query::{Binding, Document, Editable, Flattened};
use crate::xml::Name;

const SIZE: usize = 1_000;

/// Counts how often it is asked for a node's text or neighbours.
struct Counting<'a>(&'a dyn Document, Cell<usize>);

impl Counting<'_> {
    fn counted(&self) -> &dyn Document {
        self.1.set(self.1.get() + 1);
        self.0
    }
}

impl Document for Counting<'_> {
    fn size(&self) -> usize {
        self.0.size()
    }
    fn kind(&self, spot: Spot) -> NodeKind {
        self.0.kind(spot)
    }
    fn name(&self, spot: Spot) -> Name<'_> {
        self.0.name(spot)
    }
    fn text(&self, spot: Spot) -> Cow<'_, str> {
        self.counted().text(spot)
    }
    fn attributes(&self, spot: Spot) -> Vec<(Name<'_>, Cow<'_, str>)> {
        self.0.attributes(spot)
    }
    fn bindings(&self, spot: Spot) -> &[Binding] {
        self.0.bindings(spot)
    }
    fn parent(&self, spot: Spot) -> Option<Spot> {
        self.counted().parent(spot)
    }
    fn previous_sibling(&self, spot: Spot) -> Option<Spot> {
        self.counted().previous_sibling(spot)
    }
    fn next(&self, spot: Spot) -> Spot {
        self.counted().next(spot)
    }
    fn after(&self, spot: Spot) -> Spot {
        self.counted().after(spot)
    }
    fn elements(&self, is_wanted: &dyn Fn(Name) -> bool) -> Vec<Spot> {
        self.0.elements(is_wanted)
    }
}

/// The value or the refusal, and the work done, in a document that is both deep and wide.
/// The keys `k` count from 0, except that the last is 0 again.
fn evaluate(xpath: &str) -> (String, usize) {
    let rows = (0..SIZE).map(|row| format!("<w><k>{}</k></w>", row % (SIZE - 1)));
    let xml = format!(
        "<r xmlns='urn:YAcc-Xml-eXtension'>{}{}{}</r>",
        "<e><t>x</t>".repeat(SIZE),
        "</e>".repeat(SIZE),
        rows.collect::<String>()
    );
    let editable = Editable::read(xml.as_bytes(), &mut Vec::new()).unwrap();
    let flattened = Flattened::new(&editable).unwrap();
    let document = Counting(&flattened, Cell::new(0));
    let xpath = XPath::new(xpath, &Binding::standard()).unwrap();
    let result = match Evaluator::new(&document).evaluate(&xpath, Context::root()) {
        Ok(value) => value.into_string(&document).into_owned(),
        Err(refusal) => refusal.message,
    };
    (result, document.1.get())
}

#[test]
fn work_that_contexts_have_in_common_is_done_once() {
    for (path, count) in [
        ("//e[ancestor::e]", SIZE - 1),
        ("//e[descendant::e[1]]", SIZE - 1),
        ("//w[k > sum(//k) div count(//k)]", SIZE / 2),
        ("//w[. = (//w)[last()]]", 2),
        ("//w[k = ../w[last()]/k]", 2),
        ("//k[. < count(../../w) - 990]", 11),
        ("//w[k = //k[. > 989]]", 9),
        ("//w[k + 1 = //k]", SIZE - 1),
        ("//w[k < //k]", SIZE - 1),
        ("//w[string(k) != //k]", SIZE),
        ("//w[k = preceding-sibling::w/k]", 1),
        ("//w[following-sibling::w/k = k]", 1),
        ("//k[not(. = preceding::k)]", SIZE - 1),
        ("//k[string() = following::w[k < 1]]", 1),
    ] {
        let (found, work) = evaluate(&format!("count({path})"));
        assert_eq!(found, count.to_string(), "{path}");
        assert!(work < 40 * SIZE, "{path} took {work}");
    }
}

#[test]
fn patterns_know_unicode_and_have_a_limited_size() {
    assert_eq!(evaluate(r"matches('é a', '\ba\b')").0, "true");
    assert_eq!(evaluate(r"matches('éa', '\ba\b')").0, "false");
    assert_eq!(evaluate("matches('É', '(?i)^é$')").0, "true");
    assert!(
        evaluate("matches('', '(a{9999}){9999}')")
            .0
            .contains("too large")
    );
    assert!(
        evaluate(r"matches('', '\p{Runes}')")
            .0
            .contains("not found")
    );
}
