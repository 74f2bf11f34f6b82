//! The form in which code is analysed and run: one flow graph whose nodes hold expression trees.
//!
//! Every variable has one slot, locals too. So has every field name: its slot stands for that
//! field of all structures in the analyses, and holds it for objects that the file does not define.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::expr::{Expr, Op};
use super::value::{NameId, Value};

pub(super) type NodeId = usize;
pub(super) type Slot = usize;
pub(super) type FunctionId = usize;

/// Where every action and function ends.
pub(super) const END: NodeId = 0;

pub(super) const YYTEXT: Slot = 0;
pub(super) const YYLENG: Slot = 1;
pub(super) const ERRNO: Slot = 2;
/// `YY_CURRENT_BUFFER`: 1 until the only buffer is popped.
pub(super) const BUFFER: Slot = 3;
/// The fields of a map's entry. A field takes two slots, the second for `yylval` and `yylloc`.
pub(super) const FIRST: Slot = 4;
pub(super) const SECOND: Slot = 6;

pub(super) const ERANGE: i64 = 34;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Code {
    pub nodes: Vec<Node>,
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    pub names: Vec<Name>,
    /// All string literals, each with its NUL.
    pub literals: Vec<u8>,
    pub condition_count: usize,
    /// Initialisers of globals and static locals.
    pub setup: NodeId,
    pub user_init: NodeId,
    pub entry: NodeId,
    pub user_action: NodeId,
    pub actions: Vec<NodeId>,
    pub parser_actions: Vec<NodeId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Node {
    End,
    Goto(NodeId),
    Do(Expr, NodeId),
    Branch(Box<Branch>),
    /// Returns from `yylex`. A function assigns its result and ends instead.
    Return(Expr),
    Reject,
}

/// A `switch`, or an `if` with the one case 0.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Branch {
    pub value: Expr,
    pub cases: Vec<Case>,
    pub otherwise: NodeId,
    /// What follows the whole statement.
    pub join: NodeId,
    pub doubt: Doubt,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Case {
    pub low: i64,
    pub high: i64,
    pub target: NodeId,
}

/// What a branch does when its value is unknown.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Doubt {
    /// Only one way makes sense, within the input or at its end.
    Take { within: NodeId, at_end: NodeId },
    /// Warns, and goes the given way or else that of the value's guess.
    Warn(Option<NodeId>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Variable {
    pub initial: Value,
    pub holds: Holds,
    /// Whether its value ends with its function or action.
    pub is_local: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Holds {
    Number,
    /// A pointer to characters or other numbers.
    Numbers,
    Anything,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Function {
    pub entry: NodeId,
    pub parameters: Vec<Slot>,
    pub result: Slot,
    /// What a recursive call must put back, parameters included.
    pub locals: Vec<Slot>,
    /// Of its deepest expression.
    pub depth: usize,
}

/// Something that the file uses and does not define.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Name {
    pub text: String,
    pub origin: Origin,
    /// Its first use in the scanner file.
    pub span: Option<Range<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Origin {
    Variable,
    /// `yylval` or `yylloc`.
    Semantic,
    Constant,
    /// A function of constants, which may be a way to name a variable.
    Getter,
    /// A function of anything else.
    Call,
    /// A function that by its name makes an object, so gives no null pointer.
    Maker,
    /// A macro that by its name or arguments may hold a `return`.
    Macro,
    /// A value beyond the interpreter, such as a floating-point number.
    Opaque,
}

impl Code {
    pub fn name(&self, id: NameId) -> &Name {
        &self.names[id as usize]
    }

    /// The start condition of this number, if there is one.
    pub fn condition(&self, number: i64) -> Option<u32> {
        u32::try_from(number)
            .ok()
            .filter(|&number| (number as usize) < self.condition_count.max(1))
    }

    /// Where the scanner starts running code, functions aside.
    pub fn roots_mut(&mut self) -> impl Iterator<Item = &mut NodeId> {
        let shared = [
            &mut self.setup,
            &mut self.user_init,
            &mut self.entry,
            &mut self.user_action,
        ];
        (shared.into_iter().chain(&mut self.actions)).chain(&mut self.parser_actions)
    }

    /// Adds a string literal.
    pub fn literal(&mut self, text: &[u8]) -> Expr {
        let offset = self.literals.len() as i32;
        self.literals.extend_from_slice(text);
        self.literals.push(0);
        Op::Literal(offset).into()
    }

    pub fn literal_at(&self, offset: i32) -> &[u8] {
        let rest = &self.literals[offset as usize..];
        &rest[..memchr::memchr(0, rest).unwrap_or(rest.len())]
    }

    pub fn add(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// What one pass of the analyses may cost.
    pub fn weight(&self) -> usize {
        let of_node = |node: &Node| 1 + node.expr().map_or(0, |expr| expr.weight(1));
        self.nodes.iter().map(of_node).sum()
    }

    /// Calls `visit` on every part of every expression.
    pub fn walk<'c>(&'c self, visit: &mut impl FnMut(&'c Expr)) {
        for expr in self.nodes.iter().filter_map(Node::expr) {
            expr.walk(visit);
        }
    }
}

impl Node {
    pub fn expr(&self) -> Option<&Expr> {
        match self {
            Self::Do(expr, _) | Self::Return(expr) => Some(expr),
            Self::Branch(branch) => Some(&branch.value),
            _ => None,
        }
    }

    pub fn expr_mut(&mut self) -> Option<&mut Expr> {
        match self {
            Self::Do(expr, _) | Self::Return(expr) => Some(expr),
            Self::Branch(branch) => Some(&mut branch.value),
            _ => None,
        }
    }

    pub fn successors(&self) -> impl Iterator<Item = NodeId> + Clone {
        let (cases, others): (&[Case], _) = match self {
            Self::Goto(next) | Self::Do(_, next) => (&[], [Some(*next), None]),
            Self::Branch(branch) => match branch.doubt {
                Doubt::Take { within, .. } => {
                    (&branch.cases, [Some(branch.otherwise), Some(within)])
                }
                Doubt::Warn(_) => (&branch.cases, [Some(branch.otherwise), None]),
            },
            _ => (&[], [None, None]),
        };
        (others.into_iter().flatten()).chain(cases.iter().map(|case| case.target))
    }

    pub fn retarget(&mut self, new: impl Fn(NodeId) -> NodeId) {
        match self {
            Self::Goto(next) | Self::Do(_, next) => *next = new(*next),
            Self::Branch(branch) => {
                for case in &mut branch.cases {
                    case.target = new(case.target);
                }
                branch.otherwise = new(branch.otherwise);
                branch.join = new(branch.join);
                branch.doubt = match branch.doubt {
                    Doubt::Take { within, at_end } => Doubt::Take {
                        within: new(within),
                        at_end: new(at_end),
                    },
                    Doubt::Warn(way) => Doubt::Warn(way.map(new)),
                };
            }
            _ => {}
        }
    }
}

impl Branch {
    #[inline]
    pub fn target(&self, value: i64) -> NodeId {
        let mut cases = self.cases.iter();
        let case = cases.find(|case| case.low <= value && value <= case.high);
        case.map_or(self.otherwise, |case| case.target)
    }
}
