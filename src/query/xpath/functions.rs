//! XPath's core function library, a few functions of XPath 2, and those that say where a node is.

use std::borrow::Cow;
use std::iter::successors;
use std::ops::{Range, RangeInclusive};

use rustc_hash::{FxHashMap, FxHashSet};
use yaxx_text::diagnostic::Position;

use super::evaluate::{Context, Evaluator};
use super::lexer::is_space;
use super::paths::Need;
use super::syntax::{Expr, Reads, Type};
use super::value::{Nodes, Value, parse_number};
use crate::query::document::{Spot, XPathNode};
use crate::xml::{Name, XML_NAMESPACE};

pub(super) struct Function {
    pub name: &'static str,
    pub arguments: RangeInclusive<usize>,
    pub result: Type,
    /// Other arguments are converted, but nothing converts to nodes.
    pub takes_nodes: bool,
    pub reads: Reads,
    pub run: Run,
}

type Run = for<'a> fn(&Call<'_, 'a>) -> Value<'a>;

pub(super) struct Call<'e, 'a> {
    pub evaluator: &'e Evaluator<'a>,
    pub arguments: &'a [Expr],
    pub context: Context,
}

#[rustfmt::skip]
pub(super) static FUNCTIONS: [Function; 37] = {
    use Type::{Boolean, Nodes, Number, String};
    [
        function("last", 0..=0, Number, |call| count(call.context.size)).reading(Reads::Size),
        function("position", 0..=0, Number, |call| count(call.context.position)).reading(Reads::Position),
        function("count", 1..=1, Number, |call| count(call.nodes().len())).of_nodes(),
        function("id", 1..=1, Nodes, id),
        function("local-name", 0..=1, String, |call| string(call.name().local)).of_nodes(),
        function("namespace-uri", 0..=1, String, |call| string(call.name().uri)).of_nodes(),
        function("name", 0..=1, String, qualified_name).of_nodes(),
        function("string", 0..=1, String, |call| string(call.string(0))),
        function("concat", 2..=usize::MAX, String, concat),
        function("starts-with", 2..=2, Boolean, starts_with),
        function("contains", 2..=2, Boolean, |call| Value::Boolean(call.find().1.is_some())),
        function("matches", 2..=2, Boolean, matches),
        function("substring-before", 2..=2, String, |call| split(call, |found| 0..found.start)),
        function("substring-after", 2..=2, String, |call| split(call, |found| found.end..usize::MAX)),
        function("substring", 2..=3, String, substring),
        function("string-length", 0..=1, Number, |call| count(call.string(0).chars().count())),
        function("normalize-space", 0..=1, String, |call| string(words(&call.string(0)).collect::<Vec<_>>().join(" "))),
        function("translate", 3..=3, String, translate),
        function("boolean", 1..=1, Boolean, |call| Value::Boolean(call.boolean())),
        function("not", 1..=1, Boolean, |call| Value::Boolean(!call.boolean())),
        function("true", 0..=0, Boolean, |_| Value::Boolean(true)),
        function("false", 0..=0, Boolean, |_| Value::Boolean(false)),
        function("lang", 1..=1, Boolean, lang),
        function("number", 0..=1, Number, |call| Value::Number(call.number(0))),
        function("sum", 1..=1, Number, sum).of_nodes(),
        function("floor", 1..=1, Number, |call| Value::Number(call.number(0).floor())),
        function("ceiling", 1..=1, Number, |call| Value::Number(call.number(0).ceil())),
        function("round", 1..=1, Number, |call| Value::Number(round(call.number(0)))),
        function("ends-with", 2..=2, Boolean, |call| Value::Boolean(call.string(0).ends_with(&*call.string(1)))),
        function("lower-case", 1..=1, String, |call| string(call.string(0).to_lowercase())),
        function("upper-case", 1..=1, String, |call| string(call.string(0).to_uppercase())),
        function("replace", 3..=3, String, replace),
        function("string-join", 1..=2, String, string_join),
        function("current", 0..=0, Nodes, current),
        function("file", 0..=0, String, file),
        function("line", 0..=1, Number, |call| place(call, "line", |it| it.line)).of_nodes(),
        function("column", 0..=1, Number, |call| place(call, "column", |it| it.column)).of_nodes(),
    ]
};

const fn function(
    name: &'static str,
    arguments: RangeInclusive<usize>,
    result: Type,
    run: Run,
) -> Function {
    Function {
        name,
        arguments,
        result,
        takes_nodes: false,
        reads: Reads::Node,
        run,
    }
}

impl Function {
    const fn of_nodes(mut self) -> Self {
        self.takes_nodes = true;
        self
    }

    const fn reading(mut self, reads: Reads) -> Self {
        self.reads = reads;
        self
    }

    /// Whether a call with so many arguments looks at the context by itself.
    pub fn uses_context(&self, arguments: usize) -> bool {
        let takes_context_node = arguments == 0 && *self.arguments.end() > 0;
        takes_context_node || self.reads != Reads::Node || matches!(self.name, "lang" | "current")
    }

    pub fn arity(&self) -> String {
        match (*self.arguments.start(), *self.arguments.end()) {
            (1, 1) => "1 argument".to_owned(),
            (least, usize::MAX) => format!("{least} or more arguments"),
            (least, most) if least == most => format!("{least} arguments"),
            (least, most) => format!("{least} or {most} arguments"),
        }
    }
}

/// An argument that is left out is the context node.
impl<'a> Call<'_, 'a> {
    fn argument(&self, index: usize, need: Need) -> Value<'a> {
        match self.arguments.get(index) {
            Some(argument) => self.evaluator.value(argument, self.context, need),
            None => Value::Nodes(Nodes::in_order(vec![self.context.node])),
        }
    }

    fn string(&self, index: usize) -> Cow<'a, str> {
        self.argument(index, Need::First)
            .into_string(self.evaluator.document)
    }

    /// The first argument, and where it first has the second.
    fn find(&self) -> (Cow<'a, str>, Option<Range<usize>>) {
        let (text, wanted) = (self.string(0), self.string(1));
        let start = memchr::memmem::find(text.as_bytes(), wanted.as_bytes());
        (text, start.map(|start| start..start + wanted.len()))
    }

    fn number(&self, index: usize) -> f64 {
        self.argument(index, Need::First)
            .into_number(self.evaluator.document)
    }

    fn boolean(&self) -> bool {
        self.argument(0, Need::Any).is_true()
    }

    fn nodes(&self) -> Nodes<'a> {
        self.evaluator
            .nodes(&self.arguments[0], self.context, Need::All)
    }

    fn node(&self) -> Option<XPathNode> {
        match self.arguments.first() {
            Some(argument) => self
                .evaluator
                .nodes(argument, self.context, Need::First)
                .first()
                .copied(),
            None => Some(self.context.node),
        }
    }

    fn name(&self) -> Name<'a> {
        self.node().map_or(Name::default(), |node| {
            self.evaluator.document.node_name(node)
        })
    }

    fn xml_attribute(&self, spot: Spot, local: &str) -> Option<Cow<'a, str>> {
        let mut attributes = self.evaluator.document.attributes(spot).into_iter();
        let found = attributes.find(|(name, _)| name.local == local && name.uri == XML_NAMESPACE);
        found.map(|(_, value)| value)
    }
}

fn starts_with<'a>(call: &Call<'_, 'a>) -> Value<'a> {
    let (text, start) = (call.string(0), call.string(1));
    Value::Boolean(text.starts_with(&*start))
}

fn matches<'a>(call: &Call<'_, 'a>) -> Value<'a> {
    let (text, pattern, evaluator) = (call.string(0), call.string(1), call.evaluator);
    Value::Boolean(evaluator.unless_failed(|| evaluator.regexes.borrow_mut().find(&pattern, &text)))
}

fn replace<'a>(call: &Call<'_, 'a>) -> Value<'a> {
    let ([text, pattern, replacement], evaluator) =
        ([0, 1, 2].map(|index| call.string(index)), call.evaluator);
    string(
        evaluator.unless_failed(|| {
            (evaluator.regexes.borrow_mut()).replace(&pattern, &text, &replacement)
        }),
    )
}

fn string_join<'a>(call: &Call<'_, 'a>) -> Value<'a> {
    let document = call.evaluator.document;
    let between = call.arguments.get(1).map(|_| call.string(1));
    string(match call.argument(0, Need::All) {
        Value::Nodes(nodes) => Vec::from_iter(nodes.texts(document))
            .join(&between.unwrap_or_default())
            .into(),
        other => other.into_string(document),
    })
}

fn current<'a>(call: &Call<'_, 'a>) -> Value<'a> {
    Value::Nodes(Nodes::in_order(vec![call.evaluator.current.get()]))
}

fn file<'a>(call: &Call<'_, 'a>) -> Value<'a> {
    let evaluator = call.evaluator;
    string(evaluator.unless_failed(|| Ok(evaluator.source("file")?.file())))
}

/// NaN if there is no node.
fn place<'a>(call: &Call<'_, 'a>, function: &str, pick: fn(Position) -> u64) -> Value<'a> {
    let (evaluator, node) = (call.evaluator, call.node());
    let source = evaluator.unless_failed(|| evaluator.source(function).map(Some));
    Value::Number(source.zip(node).map_or(f64::NAN, |(source, node)| {
        pick(source.position(node)) as f64
    }))
}

/// No DTD is read, so only `xml:id` makes an ID.
fn id<'a>(call: &Call<'_, 'a>) -> Value<'a> {
    let document = call.evaluator.document;
    let lists = match call.argument(0, Need::All) {
        Value::Nodes(nodes) => nodes.texts(document).collect(),
        other => vec![other.into_string(document)],
    };
    let mut wanted: FxHashSet<_> = lists.iter().flat_map(|list| words(list)).collect();
    let is_wanted = |&spot: &Spot| {
        call.xml_attribute(spot, "id")
            .is_some_and(|id| wanted.remove(&*id))
    };
    let found = document.subtree(Spot::ROOT).filter(is_wanted);
    Value::Nodes(Nodes::in_order(found.map(XPathNode::from).collect()))
}

fn lang<'a>(call: &Call<'_, 'a>) -> Value<'a> {
    let wanted = call.string(0).to_lowercase() + "-";
    let mut outward = successors(Some(call.context.node.spot), |&spot| {
        call.evaluator.document.parent(spot)
    });
    let language = outward.find_map(|spot| call.xml_attribute(spot, "lang"));
    Value::Boolean(
        language.is_some_and(|language| (language.to_lowercase() + "-").starts_with(&wanted)),
    )
}

fn qualified_name<'a>(call: &Call<'_, 'a>) -> Value<'a> {
    let name = call
        .node()
        .map(|node| call.evaluator.document.qualified_name(node));
    string(name.unwrap_or_default())
}

fn concat<'a>(call: &Call<'_, 'a>) -> Value<'a> {
    string(
        (0..call.arguments.len())
            .map(|index| call.string(index))
            .collect::<String>(),
    )
}

/// `pick` turns the place of the second argument into the part to keep, which may pass the end.
fn split<'a>(call: &Call<'_, 'a>, pick: fn(Range<usize>) -> Range<usize>) -> Value<'a> {
    let (text, found) = call.find();
    let kept = found.map_or(0..0, pick);
    let kept = kept.start..kept.end.min(text.len());
    match text {
        Cow::Borrowed(text) => string(&text[kept]),
        Cow::Owned(text) => string(text[kept].to_owned()),
    }
}

fn substring<'a>(call: &Call<'_, 'a>) -> Value<'a> {
    let start = round(call.number(1));
    let end = match call.arguments.len() {
        3 => start + round(call.number(2)),
        _ => f64::INFINITY,
    };
    let text = call.string(0);
    let numbered = (1_u64..).map(|position| position as f64).zip(text.chars());
    let kept = numbered
        .take_while(|&(position, _)| position < end)
        .filter(|&(position, _)| position >= start);
    string(kept.map(|(_, character)| character).collect::<String>())
}

fn translate<'a>(call: &Call<'_, 'a>) -> Value<'a> {
    let [text, from] = [0, 1].map(|index| call.string(index));
    let to = call.string(2);
    let (mut table, mut to) = (FxHashMap::default(), to.chars());
    for character in from.chars() {
        table.entry(character).or_insert(to.next());
    }
    let translated = |character| table.get(&character).copied().unwrap_or(Some(character));
    string(text.chars().filter_map(translated).collect::<String>())
}

fn sum<'a>(call: &Call<'_, 'a>) -> Value<'a> {
    let nodes = call.nodes();
    let numbers = nodes
        .texts(call.evaluator.document)
        .map(|text| parse_number(&text));
    Value::Number(numbers.fold(0.0, |sum, next| sum + next))
}

/// Halves go up, where Rust's go away from zero.
fn round(number: f64) -> f64 {
    let floor = number.floor();
    (floor + f64::from(number - floor >= 0.5)).copysign(number)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|word| !word.is_empty())
}

fn string<'a>(text: impl Into<Cow<'a, str>>) -> Value<'a> {
    Value::String(text.into())
}

fn count<'a>(count: usize) -> Value<'a> {
    Value::Number(count as f64)
}
