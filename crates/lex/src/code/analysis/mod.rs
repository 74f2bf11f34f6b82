//! What is worked out at load time: most of a scanner's code only builds values, and is dropped.

mod doubts;
mod effect;
mod facts;
mod pointers;
mod relevance;
mod returned;

pub(super) use effect::effect;
use relevance::Relevance;
pub(super) use returned::returned_codes;

use super::expr::Op;
use super::graph::{Code, END, Node, NodeId};

/// Leaves only the code that can change a token, the start condition, the position or an error.
pub(super) fn reduce(code: &mut Code, failure_codes: &[i64]) {
    tidy(code);
    facts::fold_constants(code);
    tidy(code);
    doubts::settle(code, failure_codes);
    tidy(code);
    code.nodes = Relevance::of(code, None).slice();
    tidy(code);
}

/// Drops jumps and unreachable nodes. The rest is numbered in postorder, so that a pass
/// in ascending order meets what follows a node, and what it calls, before the node.
fn tidy(code: &mut Code) {
    let landing = landings(&code.nodes);
    let mut numbers = vec![None; code.nodes.len()];
    let mut is_seen = vec![false; code.nodes.len()];
    let mut order = Vec::new();
    let mut stack: Vec<_> = code.roots_mut().map(|root| (*root, false)).collect();
    stack.push((END, false));
    while let Some((id, is_finished)) = stack.pop() {
        let id = landing[id];
        if is_finished {
            numbers[id] = Some(order.len());
            order.push(id);
        } else if !std::mem::replace(&mut is_seen[id], true) {
            stack.push((id, true));
            stack.extend(code.nodes[id].successors().map(|next| (next, false)));
            if let Some(expr) = code.nodes[id].expr() {
                expr.walk(&mut |part| {
                    if let Op::Call(function) = part.op {
                        stack.push((code.functions[function].entry, false));
                    }
                });
            }
        }
    }
    let renumber = |id: NodeId| numbers[landing[id]].unwrap_or(END);
    let mut old = std::mem::take(&mut code.nodes);
    for id in order {
        let mut node = std::mem::replace(&mut old[id], Node::End);
        node.retarget(renumber);
        code.nodes.push(node);
    }
    code.roots_mut().for_each(|root| *root = renumber(*root));
    for function in &mut code.functions {
        function.entry = renumber(function.entry);
    }
}

/// For each node, where the jumps that start there end. A circle of jumps keeps one.
fn landings(nodes: &[Node]) -> Vec<NodeId> {
    let mut landing: Vec<_> = (0..nodes.len()).collect();
    let mut is_seen = vec![false; nodes.len()];
    let mut path = Vec::new();
    for mut id in 0..nodes.len() {
        while let Node::Goto(next) = nodes[id]
            && !std::mem::replace(&mut is_seen[id], true)
        {
            path.push(id);
            id = next;
        }
        let end = landing[id];
        path.drain(..).for_each(|step| landing[step] = end);
    }
    landing
}

fn predecessors(code: &Code) -> Vec<Vec<NodeId>> {
    let mut predecessors = vec![Vec::new(); code.nodes.len()];
    for (id, node) in code.nodes.iter().enumerate() {
        for next in node.successors() {
            predecessors[next].push(id);
        }
    }
    predecessors
}

/// For each node, the index of the first of `entries` that leads to it without a call.
fn owners(code: &Code, entries: impl Iterator<Item = NodeId>) -> Vec<Option<usize>> {
    let mut owners = vec![None; code.nodes.len()];
    for (owner, entry) in entries.enumerate() {
        let mut stack = vec![entry];
        while let Some(id) = stack.pop() {
            if id != END && owners[id].is_none() {
                owners[id] = Some(owner);
                stack.extend(code.nodes[id].successors());
            }
        }
    }
    owners
}
