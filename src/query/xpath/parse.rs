//! XPath 1.0's grammar, by recursive descent.

use std::ops::Range;

use yaxx_text::diagnostic::Diagnostic;

use super::functions::FUNCTIONS;
use super::lexer::Lexer;
use super::regexes;
use super::sharing;
use super::syntax::{
    AXES, Axis, Comparison, Expr, NamePattern, NodeTest, Operator, Path, Predicate, Reads, Start,
    Step, Type, UsedName,
};
use super::variables::Variables;
use super::vocabulary::suggest;
use crate::query::document::{Binding, NodeKind};
use crate::query::pattern::Pattern;
use crate::xml::SYNTAX_NAMESPACE;

/// Reading and evaluating recurse on brackets, and on the predicates of one step.
const MAX_NESTING: usize = 100;

/// From the loosest to the tightest.
const OPERATORS: [&[(&str, Operator)]; 6] = [
    &[("or", Operator::Or)],
    &[("and", Operator::And)],
    &[
        ("=", Operator::Compare(Comparison::Equal)),
        ("!=", Operator::Compare(Comparison::Unequal)),
    ],
    &[
        ("<=", Operator::Compare(Comparison::AtMost)),
        ("<", Operator::Compare(Comparison::Less)),
        (">=", Operator::Compare(Comparison::AtLeast)),
        (">", Operator::Compare(Comparison::Greater)),
    ],
    &[
        ("+", Operator::Calculate(|a, b| a + b)),
        ("-", Operator::Calculate(|a, b| a - b)),
    ],
    &[
        ("*", Operator::Calculate(|a, b| a * b)),
        ("div", Operator::Calculate(|a, b| a / b)),
        ("mod", Operator::Calculate(|a, b| a % b)),
    ],
];

type Parsed<T> = Result<T, Diagnostic>;

pub(super) struct Parser<'t> {
    lexer: Lexer<'t>,
    bindings: &'t [Binding],
    variables: &'t Variables,
    names: Vec<UsedName>,
    /// Of the innermost predicate so far.
    reads: Reads,
    nesting: usize,
}

impl<'t> Parser<'t> {
    pub fn new(
        text: &'t str,
        start: usize,
        bindings: &'t [Binding],
        variables: &'t Variables,
    ) -> Self {
        Self {
            lexer: Lexer::new(text, start),
            bindings,
            variables,
            names: Vec::new(),
            reads: Reads::Node,
            nesting: 0,
        }
    }

    /// The expression, its names and its end. One of the `closers` must follow, and close the
    /// bracket just before the start. If there are none, the text must end.
    pub fn whole(mut self, closers: &[&str]) -> Parsed<(Expr, Vec<UsedName>, usize)> {
        let start = self.lexer.span_from(0).end;
        let mut expr = self.expr()?;
        sharing::mark(&mut expr);
        let end = self.lexer.offset;
        match closers.first() {
            _ if closers.iter().any(|closer| self.lexer.eat(closer)) => {}
            Some(closer) => self.lexer.close(closer, start - 1)?,
            None if self.lexer.rest().is_empty() => {}
            None => return Err(self.lexer.expected("an operator or the end")),
        }
        Ok((expr, self.names, end))
    }

    fn expr(&mut self) -> Parsed<Expr> {
        if self.nesting >= MAX_NESTING {
            let message = format!("the expression is nested more than {MAX_NESTING} deep");
            return Err(Diagnostic::error(message).at(self.lexer.offset..self.lexer.offset));
        }
        self.nesting += 1;
        let expr = self.operations(&OPERATORS);
        self.nesting -= 1;
        expr
    }

    fn operations(&mut self, levels: &[&[(&str, Operator)]]) -> Parsed<Expr> {
        let [operators, tighter @ ..] = levels else {
            return self.signed();
        };
        let first = self.operations(tighter)?;
        let mut rest = Vec::new();
        while let Some(&(_, operator)) = operators.iter().find(|(word, _)| self.lexer.eat(word)) {
            rest.push((operator, self.operations(tighter)?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            Expr::Operations(Box::new(first), rest)
        })
    }

    fn signed(&mut self) -> Parsed<Expr> {
        let mut sign = None;
        while self.lexer.eat("-") {
            sign = Some(-sign.unwrap_or(1.0));
        }
        let operand = self.union()?;
        Ok(match sign {
            Some(sign) => Expr::Signed(sign, Box::new(operand)),
            None => operand,
        })
    }

    fn union(&mut self) -> Parsed<Expr> {
        let first = self.spanned(Self::path)?;
        if !self.lexer.rest().starts_with('|') {
            return Ok(first.0);
        }
        let mut members = vec![nodes(first, "`|`")?];
        while self.lexer.eat("|") {
            members.push(nodes(self.spanned(Self::path)?, "`|`")?);
        }
        Ok(Expr::Union(members))
    }

    fn path(&mut self) -> Parsed<Expr> {
        let mut steps = Vec::new();
        let start = match self.spanned(Self::primary)? {
            (Some(primary), span) if self.lexer.rest().starts_with(['[', '/']) => {
                let primary = nodes((primary, span), "a predicate or a step")?;
                Start::Filter(Box::new(primary), self.predicates()?)
            }
            (Some(primary), _) => return Ok(primary),
            (None, _) if self.lexer.rest().starts_with('/') => {
                let mut ahead = self.lexer;
                ahead.eat("/");
                if !ahead.rest().starts_with('/') && !starts_step(ahead) {
                    self.lexer = ahead;
                }
                Start::Root
            }
            (None, _) if starts_step(self.lexer) => {
                steps.push(self.step()?);
                Start::Context
            }
            (None, _) => return Err(self.lexer.expected("an expression")),
        };
        loop {
            if self.lexer.eat("//") {
                steps.extend(at_any_depth(self.step()?));
            } else if self.lexer.eat("/") {
                steps.push(self.step()?);
            } else {
                return Ok(Expr::Path(Path { start, steps }));
            }
        }
    }

    fn primary(&mut self) -> Parsed<Option<Expr>> {
        let start = self.lexer.offset;
        if self.lexer.eat("(") {
            let inner = self.expr()?;
            return self.lexer.close(")", start).map(|()| Some(inner));
        }
        if self.lexer.eat("$") {
            // A pattern's `$$$NAME` may be spelt so here too.
            self.lexer.eat("$$");
            let Some(("", name)) = self.lexer.name_test() else {
                return Err(self.lexer.expected("a variable's name"));
            };
            let variable = self.variables.expr(name);
            return variable
                .map(Some)
                .map_err(|it| it.at(self.lexer.span_from(start)));
        }
        if let Some(literal) = self.lexer.literal()? {
            return Ok(Some(Expr::Literal(literal.to_owned())));
        }
        if let Some(number) = self.lexer.number() {
            return Ok(Some(Expr::Number(number)));
        }
        let mut ahead = self.lexer;
        match ahead.name_before("(") {
            Some(("like", _)) => {
                self.lexer = ahead;
                self.like().map(Some)
            }
            Some((name, span)) if node_type(name).is_none() => {
                self.lexer = ahead;
                self.call(name, span).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// Its pattern is read now, so it cannot be computed.
    fn like(&mut self) -> Parsed<Expr> {
        let opened = self.lexer.span_from(0).end - 1;
        let (Expr::Literal(text), span) = self.spanned(Self::expr)? else {
            let span = self.lexer.span_from(opened + 1);
            return Err(Diagnostic::error("like() takes a pattern in quotes").at(span));
        };
        self.lexer.close(")", opened)?;
        let pattern = Pattern::read(&text).map_err(|it| Diagnostic::error(it.message).at(span))?;
        Ok(Expr::Like(Box::new(pattern)))
    }

    fn call(&mut self, name: &str, span: Range<usize>) -> Parsed<Expr> {
        let function = FUNCTIONS
            .iter()
            .find(|function| function.name == name)
            .ok_or_else(|| {
                let problem =
                    Diagnostic::error(format!("there is no function {name}()")).at(span.clone());
                suggest(
                    problem,
                    name,
                    FUNCTIONS
                        .iter()
                        .map(|function| function.name)
                        .chain(["like"]),
                )
            })?;
        let opened = self.lexer.span_from(0).end - 1;
        let mut arguments = Vec::new();
        if !self.lexer.rest().starts_with(')') {
            arguments.push(self.spanned(Self::expr)?);
            while self.lexer.eat(",") {
                arguments.push(self.spanned(Self::expr)?);
            }
        }
        self.lexer.close(")", opened)?;
        if !function.arguments.contains(&arguments.len()) {
            let message = format!(
                "{name}() takes {}, not {}",
                function.arity(),
                arguments.len()
            );
            return Err(Diagnostic::error(message).at(self.lexer.span_from(span.start)));
        }
        self.reads = self.reads.max(function.reads);
        // One that came from a variable has no place to point at, and is checked when it is used.
        if let ("matches" | "replace", [_, (Expr::Literal(text), span), ..]) =
            (name, &arguments[..])
            && span.len() == text.len() + 2
        {
            regexes::check(text, span.start + 1)?;
        }
        let checked = arguments
            .into_iter()
            .map(|argument| match function.takes_nodes {
                true => nodes(argument, &format!("{name}()")),
                false => Ok(argument.0),
            });
        Ok(Expr::Call(function, checked.collect::<Parsed<_>>()?))
    }

    fn step(&mut self) -> Parsed<Step> {
        for (abbreviation, axis) in [("..", Axis::Parent), (".", Axis::Itself)] {
            if self.lexer.eat(abbreviation) {
                return Ok(Step::new(axis, NodeTest::Any));
            }
        }
        let axis = self.axis()?;
        Ok(Step {
            axis,
            test: self.node_test(axis)?,
            predicates: self.predicates()?,
        })
    }

    fn axis(&mut self) -> Parsed<Axis> {
        if self.lexer.eat("@") {
            return Ok(Axis::Attribute);
        }
        let Some((name, span)) = self.lexer.name_before("::") else {
            return Ok(Axis::Child);
        };
        let found = AXES.iter().find(|(known, _)| *known == name);
        found.map(|&(_, axis)| axis).ok_or_else(|| {
            let problem = Diagnostic::error(format!("there is no axis {name}")).at(span);
            suggest(problem, name, AXES.map(|(known, _)| known))
        })
    }

    fn node_test(&mut self, axis: Axis) -> Parsed<NodeTest> {
        let Some((name, span)) = self.lexer.name_before("(") else {
            return self.name_pattern(axis).map(NodeTest::Named);
        };
        let mut test = node_type(name).ok_or_else(|| {
            Diagnostic::error("in XPath 1.0, a function cannot be a step")
                .at(span)
                .note(format!("put the path inside the call: {name}(path)"))
        })?;
        if test == NodeTest::Kind(NodeKind::Instruction)
            && let Some(target) = self.lexer.literal()?
        {
            test = NodeTest::Instruction(target.to_owned());
        }
        if !self.lexer.eat(")") {
            return Err(self.lexer.expected("`)`"));
        }
        Ok(test)
    }

    fn name_pattern(&mut self, axis: Axis) -> Parsed<NamePattern> {
        let start = self.lexer.offset;
        let (prefix, local) = self
            .lexer
            .name_test()
            .ok_or_else(|| self.lexer.expected("a name"))?;
        let uri = match (prefix, axis) {
            ("", Axis::Attribute | Axis::Namespace) if local == "*" => {
                return Ok(NamePattern::default());
            }
            ("", Axis::Attribute | Axis::Namespace) => "",
            ("", _) => SYNTAX_NAMESPACE,
            _ => self.uri(prefix, start)?,
        };
        if local != "*" && axis != Axis::Namespace {
            self.names.push(UsedName {
                local: local.to_owned(),
                uri: uri.to_owned(),
                is_attribute: axis == Axis::Attribute,
                span: self.lexer.span_from(start),
            });
        }
        Ok(NamePattern {
            local: (local != "*").then(|| local.to_owned()),
            uri: Some(uri.to_owned()),
        })
    }

    fn uri(&self, prefix: &str, start: usize) -> Parsed<&'t str> {
        let found = self
            .bindings
            .iter()
            .find(|binding| binding.prefix == prefix);
        found.map(|binding| binding.uri.as_str()).ok_or_else(|| {
            let known: Vec<_> = self
                .bindings
                .iter()
                .map(|binding| binding.prefix.as_str())
                .collect();
            Diagnostic::error(format!("the prefix {prefix} is not declared"))
                .at(start..start + prefix.len())
                .note(format!("the prefixes are {}", known.join(", ")))
        })
    }

    fn predicates(&mut self) -> Parsed<Vec<Predicate>> {
        let mut predicates = Vec::new();
        while let opened = self.lexer.offset
            && self.lexer.eat("[")
        {
            let outer = std::mem::take(&mut self.reads);
            let expr = self.expr()?;
            self.lexer.close("]", opened)?;
            let mut reads = std::mem::replace(&mut self.reads, outer);
            if expr.result() == Type::Number {
                reads = reads.max(Reads::Position);
            }
            let span = self.lexer.span_from(opened);
            predicates.push(Predicate { expr, reads, span });
            self.nesting += 1;
        }
        self.nesting -= predicates.len();
        Ok(predicates)
    }

    fn spanned<T>(&mut self, parse: fn(&mut Self) -> Parsed<T>) -> Parsed<(T, Range<usize>)> {
        let start = self.lexer.offset;
        Ok((parse(self)?, self.lexer.span_from(start)))
    }
}

fn starts_step(mut lexer: Lexer) -> bool {
    lexer.rest().starts_with(['.', '@']) || lexer.name_test().is_some()
}

fn node_type(name: &str) -> Option<NodeTest> {
    match name {
        "node" => Some(NodeTest::Any),
        "text" => Some(NodeTest::Kind(NodeKind::Text)),
        "comment" => Some(NodeTest::Kind(NodeKind::Comment)),
        "processing-instruction" => Some(NodeTest::Kind(NodeKind::Instruction)),
        _ => None,
    }
}

fn nodes((expr, span): (Expr, Range<usize>), user: &str) -> Parsed<Expr> {
    match expr.result() {
        Type::Nodes => Ok(expr),
        other => {
            Err(Diagnostic::error(format!("{user} needs nodes, and this gives {other}")).at(span))
        }
    }
}

/// `//step`, if possible without visiting every node as its definition does.
fn at_any_depth(mut step: Step) -> Vec<Step> {
    match step.axis {
        Axis::Child if step.is_positional() => {
            let candidates = Step::new(Axis::Descendant, step.test.clone());
            vec![candidates, Step::new(Axis::Parent, NodeTest::Any), step]
        }
        Axis::Child => {
            step.axis = Axis::Descendant;
            vec![step]
        }
        _ => vec![Step::new(Axis::DescendantOrSelf, NodeTest::Any), step],
    }
}
