//! Runs an action without any text, to see whether it always does the same.

use rustc_hash::FxHashMap;

use crate::code::expr::{Expr, Op, Scanner};
use crate::code::graph::{Code, END, Node, NodeId, Slot, YYTEXT};
use crate::code::host::{Effect, Outcome};
use crate::code::value::{Conversion, Value};

/// Operations to try. It also bounds the depth of calls.
const MAX_OPERATIONS: usize = 200;
const CASES_PER_OPERATION: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Known {
    Int(i64),
    Text,
    FirstByte,
    /// A value that may be passed on but not used.
    Nothing,
}

struct DryRun<'c> {
    code: &'c Code,
    locals: FxHashMap<Slot, Known>,
    begin: Option<u32>,
    operations: usize,
}

pub(in crate::code) fn effect(code: &Code, action: NodeId) -> Option<Effect> {
    if code.user_action != END {
        return None;
    }
    let mut run = DryRun {
        code,
        locals: FxHashMap::default(),
        begin: None,
        operations: 0,
    };
    let outcome = run.statements(action)?;
    Some(Effect {
        begin: run.begin,
        outcome,
    })
}

impl DryRun<'_> {
    fn statements(&mut self, mut id: NodeId) -> Option<Outcome> {
        loop {
            id = match &self.code.nodes[id] {
                Node::End => return Some(Outcome::Continue),
                Node::Reject => return Some(Outcome::Reject),
                Node::Goto(_) => return None,
                Node::Do(expr, next) => self.value(expr).map(|_| *next)?,
                Node::Branch(branch) => {
                    self.operations += branch.cases.len() / CASES_PER_OPERATION;
                    branch.target(self.int(&branch.value)?)
                }
                Node::Return(value) => {
                    return match self.value(value)? {
                        Known::Int(code) => Some(Outcome::Return(code)),
                        Known::FirstByte => Some(Outcome::ReturnFirstByte),
                        _ => None,
                    };
                }
            };
        }
    }

    fn int(&mut self, expr: &Expr) -> Option<i64> {
        match self.value(expr)? {
            Known::Int(value) => Some(value),
            _ => None,
        }
    }

    fn value(&mut self, expr: &Expr) -> Option<Known> {
        self.operations += 1;
        if self.operations > MAX_OPERATIONS {
            return None;
        }
        Some(match (expr.op, &expr.args[..]) {
            (Op::Int(value), _) => Known::Int(value),
            (Op::Unknown(_), []) => Known::Nothing,
            (Op::Variable(YYTEXT), _) => Known::Text,
            (Op::Variable(slot), _) => *self.locals.get(&slot)?,
            (Op::Index, [text, index])
                if self.value(text)? == Known::Text && self.int(index)? == 0 =>
            {
                Known::FirstByte
            }
            (Op::Not, [operand]) => Known::Int(i64::from(self.int(operand)? == 0)),
            (Op::Binary(operator), [left, right]) => {
                Known::Int(operator.apply(self.int(left)?, self.int(right)?)?)
            }
            (Op::Convert(conversion), [operand]) => match self.value(operand)? {
                Known::Int(value) => Known::Int(conversion.apply(Value::Int(value)).guess()),
                _ if conversion == Conversion::Bool => return None,
                other => other,
            },
            (Op::Sequence, parts) => parts
                .iter()
                .try_fold(Known::Nothing, |_, part| self.value(part))?,
            (
                Op::Assign,
                [
                    Expr {
                        op: Op::Variable(slot),
                        ..
                    },
                    value,
                ],
            ) if self.code.variables[*slot].is_local => {
                let value = self.value(value)?;
                self.locals.insert(*slot, value);
                value
            }
            (Op::Scanner(Scanner::Begin), [condition]) => {
                self.begin = Some(self.code.condition(self.int(condition)?)?);
                Known::Nothing
            }
            (Op::Call(function), args) => {
                let function = &self.code.functions[function];
                let values = args
                    .iter()
                    .map(|arg| self.value(arg))
                    .collect::<Option<Vec<_>>>()?;
                let caller = std::mem::replace(
                    &mut self.locals,
                    function.parameters.iter().copied().zip(values).collect(),
                );
                self.statements(function.entry)
                    .filter(|&outcome| outcome == Outcome::Continue)?;
                let callee = std::mem::replace(&mut self.locals, caller);
                callee
                    .get(&function.result)
                    .copied()
                    .unwrap_or(Known::Nothing)
            }
            _ => return None,
        })
    }
}
