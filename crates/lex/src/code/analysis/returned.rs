//! The tokens that a scanner may return, found by following values back to their constants.

use crate::code::ReturnedCodes;
use crate::code::expr::{Expr, Op, Scanner};
use crate::code::graph::{Code, Node, YYTEXT};
use crate::code::value::Value;

pub(in crate::code) fn returned_codes(code: &Code) -> ReturnedCodes {
    let mut sources = sources(code);
    let mut found = ReturnedCodes {
        is_complete: true,
        ..ReturnedCodes::default()
    };
    let mut values: Vec<&Expr> = (code.nodes.iter())
        .filter(|node| matches!(node, Node::Return(_)))
        .filter_map(Node::expr)
        .collect();
    while let Some(value) = values.pop() {
        let slot = match value.op {
            Op::Call(function) => Some(code.functions[function].result),
            _ => value.slot(),
        };
        match (value.op, slot) {
            (_, Some(slot)) => {
                let Some(assigned) = sources[slot].take() else {
                    continue;
                };
                match code.variables[slot].initial {
                    Value::Int(0) => {}
                    Value::Int(initial) => found.codes.push(initial),
                    Value::Constant(name) => {
                        let name = code.name(name);
                        found
                            .unknown_names
                            .extend(name.span.clone().map(|span| (name.text.clone(), span)));
                    }
                    _ => found.is_complete &= !assigned.is_empty(),
                }
                values.extend(assigned);
            }
            (Op::Int(code), _) => found.codes.push(code),
            (Op::Choose, _) => values.extend(&value.args[1..]),
            (Op::Convert(_) | Op::Assign | Op::Sequence, _) => values.extend(value.args.last()),
            (Op::Scanner(Scanner::Input), _) => found.any_byte = true,
            (Op::Index, _) if value.args[0].op == Op::Variable(YYTEXT) => found.any_byte = true,
            _ => found.is_complete = false,
        }
    }
    found.codes.sort_unstable();
    found.codes.dedup();
    found.unknown_names.sort_by_key(|(_, span)| span.start);
    found
}

/// All that may be put in each slot. An operation that cannot be followed stands for itself.
fn sources(code: &Code) -> Vec<Option<Vec<&Expr>>> {
    let mut sources = vec![Vec::new(); code.variables.len()];
    code.walk(&mut |expr| {
        if let Op::Call(function) = expr.op {
            for (&slot, arg) in code.functions[function].parameters.iter().zip(&expr.args) {
                sources[slot].push(arg);
            }
        }
        if let Some(slot) = expr.written_slot() {
            sources[slot].push(if matches!(expr.op, Op::Member(_)) {
                &expr.args[0]
            } else {
                expr
            });
        }
    });
    sources.into_iter().map(Some).collect()
}
