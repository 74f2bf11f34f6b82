//! On random grammars: a node's own text, with some subtrees made holes, is a pattern that finds it.

use std::ops::Range;

use fastrand::Rng;
use yaxx::{Kind, Language, Node, Pattern, Rewrite, Shape, Source, Template, Variables};

use super::random::{RandomGrammar, SCANNER};

const INPUTS_PER_GRAMMAR: usize = 6;
const NODES_PER_INPUT: usize = 8;

#[test]
fn a_node_matches_its_own_text_with_holes() {
    let (mut tried, mut with_holes) = (0, 0);
    for seed in 0..120 {
        let random = &mut Rng::with_seed(seed);
        let grammar = RandomGrammar::new(random);
        let language = Language::from_text(&grammar.text, SCANNER).unwrap();
        for _ in 0..INPUTS_PER_GRAMMAR {
            let source = grammar.input(random);
            let input = Source::new("in", source.clone()).unwrap();
            let Ok(tree) = language.parse(&input) else {
                continue;
            };
            let shape = random.choice([Shape::Flat, Shape::Compact]).unwrap();
            let shaped = language.parser().shape(shape).parse(&input).unwrap();
            let nodes = Vec::from_iter(
                tree.root()
                    .descendants()
                    .filter(|it| own_span(*it).is_some()),
            );
            for node in random.choose_multiple(nodes, NODES_PER_INPUT) {
                let Some(text) = with_random_holes(node, &source, random) else {
                    continue;
                };
                let case = format!(
                    "seed {seed}: {text:?} in \"{}\"\n{}",
                    source.escape_ascii(),
                    grammar.text
                );
                let pattern = Pattern::new(&text).unwrap();
                let [in_full, in_shaped] = [&tree, &shaped].map(|tree| {
                    let matches = tree.query().find(&pattern).unwrap();
                    Vec::from_iter(matches.iter().map(|it| it.span()))
                });
                assert!(in_full.contains(&own_span(node).unwrap()), "{case}");
                assert_eq!(in_full, in_shaped, "{case}");

                let itself =
                    Template::code(&text, &Variables::default().with_holes(&pattern)).unwrap();
                let rewritten = Rewrite::of(&pattern, &itself)
                    .unwrap()
                    .apply(&language, &shaped);
                assert!(!rewritten.expect(&case).is_changed(), "{case}");
                tried += 1;
                with_holes += usize::from(text.contains('$'));
            }
        }
    }
    assert!(tried > 500 && with_holes > 200, "{tried}, {with_holes}");
}

/// `None` if a hole or the node cuts a character in two.
fn with_random_holes(node: Node, source: &[u8], random: &mut Rng) -> Option<String> {
    let whole = own_span(node)?;
    let (mut text, mut offset) = (String::new(), whole.start);
    for (number, inner) in node.descendants().enumerate() {
        let is_free = |span: &Range<usize>| span.start >= offset && *span != whole;
        if let Some(span) = own_span(inner)
            .filter(is_free)
            .filter(|_| random.usize(..4) == 0)
        {
            text += str::from_utf8(&source[offset..span.start]).ok()?;
            text += &format!(" {}H{number} ", if is_list(inner) { "$$$" } else { "$" });
            offset = span.end;
        }
    }
    Some(text + str::from_utf8(&source[offset..whole.end]).ok()?)
}

/// From its first token to its last.
fn own_span(node: Node) -> Option<Range<usize>> {
    let mut spans = node
        .descendants()
        .filter(|it| matches!(it.kind(), Kind::Terminal(_)) && !it.span().is_empty())
        .map(|it| it.span());
    let first = spans.next()?;
    Some(spans.fold(first, |all, span| {
        all.start.min(span.start)..all.end.max(span.end)
    }))
}

/// Several items need a `$$$`.
fn is_list(node: Node) -> bool {
    let mut levels = node
        .descendants()
        .filter(|it| own_span(*it) == own_span(node));
    levels.any(|level| level.children().any(|child| child.kind() == level.kind()))
}
