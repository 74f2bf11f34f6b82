//! An expression once it is read. Runs of operators and of steps are vectors, so only brackets add depth.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::functions::Function;
use super::sharing::Height;
use crate::query::document::NodeKind;
use crate::query::pattern::Pattern;
use crate::xml::Name;

pub(super) enum Expr {
    Number(f64),
    Literal(String),
    /// Operators of one precedence, applied from the left. There is at least one.
    Operations(Box<Expr>, Vec<(Operator, Expr)>),
    /// The operand as a number, times 1 or -1.
    Signed(f64, Box<Expr>),
    Union(Vec<Expr>),
    Path(Path),
    Call(&'static Function, Vec<Expr>),
    /// A pattern's hole, as a variable.
    Hole(Arc<str>),
    /// `like("…")`.
    Like(Box<Pattern>),
    /// A part whose value many contexts have in common.
    Shared(Box<Expr>, Height),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Type {
    Nodes,
    String,
    Number,
    Boolean,
}

#[derive(Clone, Copy)]
pub(super) enum Operator {
    Or,
    And,
    Compare(Comparison),
    Calculate(fn(f64, f64) -> f64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

pub(super) struct Path {
    pub start: Start,
    pub steps: Vec<Step>,
}

pub(super) enum Start {
    Root,
    Context,
    Filter(Box<Expr>, Vec<Predicate>),
}

pub(super) struct Step {
    pub axis: Axis,
    pub test: NodeTest,
    pub predicates: Vec<Predicate>,
}

pub(super) struct Predicate {
    pub expr: Expr,
    pub reads: Reads,
    /// With its brackets.
    pub span: Range<usize>,
}

/// How much of its context a predicate depends on.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reads {
    #[default]
    Node,
    Position,
    Size,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    Ancestor,
    AncestorOrSelf,
    Attribute,
    Child,
    Descendant,
    DescendantOrSelf,
    Following,
    FollowingSibling,
    Namespace,
    Parent,
    Preceding,
    PrecedingSibling,
    Itself,
}

pub(super) const AXES: [(&str, Axis); 13] = [
    ("ancestor", Axis::Ancestor),
    ("ancestor-or-self", Axis::AncestorOrSelf),
    ("attribute", Axis::Attribute),
    ("child", Axis::Child),
    ("descendant", Axis::Descendant),
    ("descendant-or-self", Axis::DescendantOrSelf),
    ("following", Axis::Following),
    ("following-sibling", Axis::FollowingSibling),
    ("namespace", Axis::Namespace),
    ("parent", Axis::Parent),
    ("preceding", Axis::Preceding),
    ("preceding-sibling", Axis::PrecedingSibling),
    ("self", Axis::Itself),
];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum NodeTest {
    Any,
    Kind(NodeKind),
    Instruction(String),
    Named(NamePattern),
}

/// `None` is `*`.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct NamePattern {
    pub local: Option<String>,
    pub uri: Option<String>,
}

pub(super) struct UsedName {
    pub local: String,
    pub uri: String,
    pub is_attribute: bool,
    pub span: Range<usize>,
}

impl Expr {
    pub fn result(&self) -> Type {
        match self {
            Self::Number(_) | Self::Signed(..) => Type::Number,
            Self::Literal(_) => Type::String,
            Self::Operations(_, rest) if matches!(rest[0].0, Operator::Calculate(_)) => {
                Type::Number
            }
            Self::Operations(..) => Type::Boolean,
            Self::Union(_) | Self::Path(_) | Self::Hole(_) => Type::Nodes,
            Self::Like(_) => Type::Boolean,
            Self::Call(function, _) => function.result,
            Self::Shared(inner, _) => inner.result(),
        }
    }

    fn uses_match(&self) -> bool {
        match self {
            Self::Number(_) | Self::Literal(_) | Self::Shared(..) => false,
            Self::Hole(_) => true,
            Self::Like(pattern) => !pattern.holes().is_empty(),
            Self::Signed(_, operand) => operand.uses_match(),
            Self::Operations(first, rest) => {
                first.uses_match() || rest.iter().any(|it| it.1.uses_match())
            }
            Self::Union(operands) => operands.iter().any(Self::uses_match),
            Self::Call(function, operands) => {
                function.name == "current" || operands.iter().any(Self::uses_match)
            }
            Self::Path(path) => path.uses_match(),
        }
    }
}

impl Path {
    /// Whether its value depends on the match at which the whole expression is evaluated.
    pub fn uses_match(&self) -> bool {
        let in_any = |predicates: &[Predicate]| predicates.iter().any(|it| it.expr.uses_match());
        matches!(&self.start, Start::Filter(expr, predicates) if expr.uses_match() || in_any(predicates))
            || self.steps.iter().any(|step| in_any(&step.predicates))
    }
}

impl Step {
    pub fn new(axis: Axis, test: NodeTest) -> Self {
        let predicates = Vec::new();
        Self {
            axis,
            test,
            predicates,
        }
    }

    /// Whether a node's fate depends on the others that its context node leads to.
    pub fn is_positional(&self) -> bool {
        self.positional_predicate().is_some()
    }

    pub fn positional_predicate(&self) -> Option<&Predicate> {
        (self.predicates.iter()).find(|predicate| predicate.reads != Reads::Node)
    }
}

impl Axis {
    pub fn is_reverse(self) -> bool {
        matches!(
            self,
            Self::Ancestor | Self::AncestorOrSelf | Self::Preceding | Self::PrecedingSibling
        )
    }
}

impl NamePattern {
    pub fn fits(&self, name: Name) -> bool {
        self.local.as_ref().is_none_or(|local| local == name.local)
            && self.uri.as_ref().is_none_or(|uri| uri == name.uri)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Nodes => "nodes",
            Self::String => "a string",
            Self::Number => "a number",
            Self::Boolean => "a boolean",
        })
    }
}
