//! What is known of a value before any text is seen.

use std::cell::Cell;

use super::predecessors;
use crate::code::expr::{Expr, Library, Op};
use crate::code::graph::{Code, ERRNO, Holds, Node, NodeId, Origin};
use crate::code::value::{Binary, Conversion, Value};

/// Statements to go back over for the assignment that a value comes from.
const MAX_LOOK_BACK: usize = 8;
/// Operations to look through in them.
const MAX_LOOKED_AT: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fact {
    Int(i64),
    NotNull,
    /// Unknown on every run.
    Unknown,
    Varies,
}

pub(super) struct Facts<'c> {
    code: &'c Code,
    is_written: Vec<bool>,
    predecessors: Vec<Vec<NodeId>>,
    is_entry: Vec<bool>,
}

/// Puts in the value of each variable that nothing changes, and removes the tests that this
/// decides, and those for a failed allocation.
pub(super) fn fold_constants(code: &mut Code) {
    let is_written = written_slots(code);
    let constant = |slot: usize| match code.variables[slot].initial {
        Value::Int(value) if !is_written[slot] && code.variables[slot].holds == Holds::Number => {
            Some(value)
        }
        _ => None,
    };
    let constants: Vec<_> = (0..code.variables.len()).map(constant).collect();
    for expr in code.nodes.iter_mut().filter_map(Node::expr_mut) {
        substitute(expr, &constants);
    }
    let facts = Facts::of(code);
    let decided = |(id, node): (NodeId, &Node)| match node {
        Node::Branch(branch) => match facts.at(id, &branch.value) {
            Fact::Int(value) => Some((id, Node::Do(branch.value.clone(), branch.target(value)))),
            Fact::NotNull => Some((id, Node::Do(branch.value.clone(), branch.otherwise))),
            _ => None,
        },
        _ => None,
    };
    let decided: Vec<_> = code.nodes.iter().enumerate().filter_map(decided).collect();
    for (id, node) in decided {
        code.nodes[id] = node;
    }
}

impl<'c> Facts<'c> {
    pub fn of(code: &'c Code) -> Self {
        let mut is_entry = vec![false; code.nodes.len()];
        for &entry in code
            .actions
            .iter()
            .chain(code.functions.iter().map(|f| &f.entry))
        {
            is_entry[entry] = true;
        }
        Self {
            code,
            is_written: written_slots(code),
            predecessors: predecessors(code),
            is_entry,
        }
    }

    /// Of a part of the expression at `node`.
    pub fn at(&self, node: NodeId, expr: &Expr) -> Fact {
        self.fact(node, expr, true)
    }

    fn fact(&self, node: NodeId, expr: &Expr, looks_back: bool) -> Fact {
        let of = |index: usize| self.fact(node, &expr.args[index], looks_back);
        match expr.op {
            Op::Int(value) => Fact::Int(value),
            Op::Literal(_) | Op::New(_) | Op::Library(Library::Strdup | Library::Realloc) => {
                Fact::NotNull
            }
            Op::Unknown(name) if self.code.name(name).origin == Origin::Maker => Fact::NotNull,
            Op::Unknown(_) => Fact::Unknown,
            Op::Variable(slot) | Op::Field(slot) if !self.is_written[slot] => {
                match self.code.variables[slot].initial {
                    Value::Unknown { .. } => Fact::Unknown,
                    _ => Fact::Varies,
                }
            }
            Op::Variable(_) | Op::Field(_) if looks_back => self.last_assigned(node, expr),
            Op::Index if of(1) == Fact::Unknown => Fact::Unknown,
            Op::Assign | Op::Sequence if !expr.args.is_empty() => of(expr.args.len() - 1),
            Op::Convert(conversion) => match of(0) {
                Fact::Int(_) => Fact::Varies,
                Fact::NotNull if !matches!(conversion, Conversion::View(_)) => Fact::Varies,
                fact => fact,
            },
            Op::Not => match of(0) {
                Fact::Int(value) => Fact::Int(i64::from(value == 0)),
                Fact::NotNull => Fact::Int(0),
                fact => fact,
            },
            Op::Binary(operator) => match (of(0), of(1)) {
                (Fact::Unknown, _) | (_, Fact::Unknown) => Fact::Unknown,
                (Fact::NotNull, Fact::Int(0)) | (Fact::Int(0), Fact::NotNull)
                    if operator.is_equality() =>
                {
                    Fact::Int(i64::from(operator == Binary::NotEqual))
                }
                _ => Fact::Varies,
            },
            Op::And | Op::Or if of(0) == Fact::Unknown && of(1) == Fact::Unknown => Fact::Unknown,
            _ => Fact::Varies,
        }
    }

    /// What the straight run of statements before `node` leaves in `place`.
    fn last_assigned(&self, mut node: NodeId, place: &Expr) -> Fact {
        let looked_at = Cell::new(0);
        let may_change = |part: &Expr| {
            looked_at.update(|count| count + 1);
            looked_at.get() > MAX_LOOKED_AT
                || part.written_slot() == place.slot()
                || matches!(part.op, Op::Call(_))
                || matches!(part.op, Op::Assign | Op::Update { .. })
                    && part.args[0].slot().is_none()
        };
        for _ in 0..MAX_LOOK_BACK {
            let is_changed = self.code.nodes[node]
                .expr()
                .is_some_and(|expr| expr.any(&may_change));
            let (&[previous], false) = (
                &self.predecessors[node][..],
                is_changed || self.is_entry[node],
            ) else {
                break;
            };
            node = previous;
            if let Node::Do(expr, _) = &self.code.nodes[node]
                && expr.op == Op::Assign
                && expr.args[0] == *place
            {
                // A number may be changed through a pointer, or by the library, as `errno` is.
                return match self.fact(node, &expr.args[1], false) {
                    Fact::Int(_) => Fact::Varies,
                    fact => fact,
                };
            }
        }
        Fact::Varies
    }
}

fn written_slots(code: &Code) -> Vec<bool> {
    let mut is_written = vec![false; code.variables.len()];
    is_written[..=ERRNO].fill(true);
    for &slot in code
        .functions
        .iter()
        .flat_map(|function| &function.parameters)
    {
        is_written[slot] = true;
    }
    code.walk(&mut |expr| {
        if let Some(slot) = expr.written_slot() {
            is_written[slot] = true;
        }
    });
    is_written
}

fn substitute(expr: &mut Expr, constants: &[Option<i64>]) {
    for arg in &mut expr.args {
        substitute(arg, constants);
    }
    *expr = match expr.op {
        Op::Variable(slot) if let Some(value) = constants[slot] => Expr::int(value),
        _ => std::mem::replace(expr, Expr::int(0)).folded(),
    };
}
