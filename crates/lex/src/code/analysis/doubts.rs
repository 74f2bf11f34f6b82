//! Decides what each branch does when its condition is unknown.

use rustc_hash::FxHashSet;

use super::facts::{Fact, Facts};
use super::owners;
use super::relevance::Relevance;
use crate::code::expr::{Expr, Op, Report, Scanner};
use crate::code::graph::{Branch, Code, Doubt, END, Node, NodeId, Origin, Slot};
use crate::code::value::OPAQUE;

/// Passes over the graph. Only loops and recursion need a second; stopping early finds less.
const MAX_SWEEPS: usize = 8;
/// Nodes that are looked through for what a skipped statement assigns.
const MAX_SKIPPED: usize = 500;
/// Nodes and operations looked through in this way for all branches.
const MAX_SKIPPED_IN_ALL: usize = 2_000_000;

/// For each node, whether every way on from it does a thing.
struct Fates {
    fails: Vec<bool>,
    ends_input: Vec<bool>,
    switches_buffer: Vec<bool>,
    returns_unknown: Vec<bool>,
}

enum Verdict {
    Settled(Doubt),
    /// No way changes a token, so take none: go to this node, and forget these variables.
    Skip(NodeId, Vec<Slot>),
}

pub(super) fn settle(code: &mut Code, failure_codes: &[i64]) {
    let facts = Facts::of(code);
    let fates = Fates::of(code, &facts, failure_codes);
    let decisions = Relevance::of(code, Some(&fates.fails));
    let (mut verdicts, mut skipped) = (Vec::new(), 0);
    for (id, node) in code.nodes.iter().enumerate() {
        if let Node::Branch(branch) = node {
            let is_unknown = facts.at(id, &branch.value) == Fact::Unknown;
            let verdict = judge(code, id, branch, &fates, &decisions, &mut skipped);
            verdicts.push((id, verdict, is_unknown));
        }
    }
    for (id, verdict, is_always_unknown) in verdicts {
        let doubt = match verdict {
            Verdict::Settled(doubt) => doubt,
            Verdict::Skip(mut next, forgotten) => {
                for slot in forgotten {
                    next = code.add(Node::Do(
                        Expr::assign(slot, Op::Unknown(OPAQUE).into()),
                        next,
                    ));
                }
                Doubt::Take {
                    within: next,
                    at_end: next,
                }
            }
        };
        if let Node::Branch(branch) = &mut code.nodes[id] {
            branch.doubt = doubt;
            if let Doubt::Take { within, at_end } = doubt
                && is_always_unknown
                && within == at_end
            {
                code.nodes[id] = Node::Do(branch.value.clone(), within);
            }
        }
    }
    warn_of_hidden_returns(code);
}

fn judge(
    code: &Code,
    id: NodeId,
    branch: &Branch,
    fates: &Fates,
    decisions: &Relevance,
    skipped: &mut usize,
) -> Verdict {
    let mut arms: Vec<_> = code.nodes[id].successors().collect();
    arms.sort_unstable();
    arms.dedup();
    // No file is ever included, so the input should end at its end and no sooner.
    let within = best(&arms, |arm| {
        (
            fates.fails[arm],
            fates.ends_input[arm],
            fates.switches_buffer[arm],
        )
    });
    let at_end = best(&arms, |arm| {
        (
            fates.fails[arm],
            !fates.ends_input[arm],
            fates.switches_buffer[arm],
        )
    });
    if within.len() == 1 || fates.fails[id] {
        return Verdict::Settled(Doubt::Take {
            within: within[0],
            at_end: at_end[0],
        });
    }
    if !decisions.decides(id)
        && let Some(decisive) = decisions.next_kept(id)
        && let Some(skip) = skip(code, &within, branch.join, decisive, &fates.fails, skipped)
    {
        return skip;
    }
    let usable = best(&within, |arm| fates.returns_unknown[arm]);
    Verdict::Settled(match branch.doubt {
        _ if usable.len() == arms.len() => branch.doubt,
        _ if usable.contains(&branch.otherwise) => Doubt::Warn(Some(branch.otherwise)),
        _ => Doubt::Warn(Some(usable[0])),
    })
}

fn best<K: Ord>(arms: &[NodeId], cost: impl Fn(NodeId) -> K) -> Vec<NodeId> {
    let least = arms.iter().map(|&arm| cost(arm)).min();
    arms.iter()
        .copied()
        .filter(|&arm| Some(cost(arm)) == least)
        .collect()
}

/// Skips to the end of the statement, or to the next decisive node if an arm jumps out of it.
fn skip(
    code: &Code,
    arms: &[NodeId],
    join: NodeId,
    decisive: NodeId,
    fails: &[bool],
    skipped: &mut usize,
) -> Option<Verdict> {
    'ends: for end in [join, decisive] {
        let (mut stack, mut seen, mut assigned) = (arms.to_vec(), FxHashSet::default(), Vec::new());
        while let Some(id) = stack.pop() {
            if id == end || fails[id] || !seen.insert(id) {
                continue;
            }
            if id == decisive || seen.len() > MAX_SKIPPED || *skipped > MAX_SKIPPED_IN_ALL {
                continue 'ends;
            }
            *skipped += code.nodes[id].successors().count();
            stack.extend(code.nodes[id].successors());
            if let Some(expr) = code.nodes[id].expr() {
                expr.walk(&mut |part| {
                    *skipped += 1;
                    if matches!(part.op, Op::Assign | Op::Update { .. }) {
                        assigned.extend(part.written_slot());
                    }
                });
            }
        }
        if !fails[end] {
            assigned.sort_unstable();
            assigned.dedup();
            return Some(Verdict::Skip(end, assigned));
        }
    }
    None
}

/// An action that ends with a macro from a header may lose its token without a word.
fn warn_of_hidden_returns(code: &mut Code) {
    let owners = owners(code, code.actions.iter().copied());
    for id in (0..owners.len()).filter(|&id| owners[id].is_some()) {
        if let Node::Do(
            Expr {
                op: Op::Unknown(name),
                ..
            },
            END,
        ) = code.nodes[id]
            && code.name(name).origin == Origin::Macro
        {
            let name = &code.name(name).text;
            let message = format!(
                "`{name}` is not defined in the scanner file, and is taken to return no token; \
                 to settle it, give the hint code = \"#define {name} …\""
            );
            let warning = Op::Report(Report::Warning).of([code.literal(message.as_bytes())]);
            if let Some(expr) = code.nodes[id].expr_mut() {
                expr.args.push(warning);
            }
        }
    }
}

impl Fates {
    fn of(code: &Code, facts: &Facts, failure_codes: &[i64]) -> Self {
        let results: FxHashSet<_> = code
            .functions
            .iter()
            .map(|function| function.result)
            .collect();
        let returned = |id: NodeId| match &code.nodes[id] {
            Node::Return(value) => Some(value),
            _ => None,
        };
        let result = |id: NodeId| match &code.nodes[id] {
            Node::Do(expr, END)
                if expr.op == Op::Assign && results.contains(&expr.written_slot()?) =>
            {
                Some(&expr.args[1])
            }
            _ => returned(id),
        };
        let is_failure_code = |value: &Expr| {
            value
                .as_int()
                .is_some_and(|code| failure_codes.contains(&code))
        };
        let is_end = |value: &Expr| value.as_int().is_some_and(|code| code <= 0);
        Self {
            fails: fated(
                code,
                |id| result(id).is_some_and(is_failure_code),
                Expr::is_failure,
            ),
            ends_input: fated(
                code,
                |id| returned(id).is_some_and(is_end),
                |expr| expr.op == Op::Scanner(Scanner::Quit),
            ),
            switches_buffer: fated(
                code,
                |_| false,
                |expr| matches!(expr.op, Op::Scanner(operation) if operation.changes_buffer()),
            ),
            returns_unknown: fated(
                code,
                |id| result(id).is_some_and(|value| facts.at(id, value) == Fact::Unknown),
                |_| false,
            ),
        }
    }
}

/// The nodes from which every way meets a node that `is_it`, or an operation that `does_it`.
fn fated(code: &Code, is_it: impl Fn(NodeId) -> bool, does_it: fn(&Expr) -> bool) -> Vec<bool> {
    let mut is_fated: Vec<_> = (0..code.nodes.len()).map(is_it).collect();
    for _ in 0..MAX_SWEEPS {
        let before = is_fated.clone();
        for (id, node) in code.nodes.iter().enumerate() {
            let calls_or_does = |expr: &Expr| match expr.op {
                Op::Call(function) => is_fated[code.functions[function].entry],
                _ => does_it(expr),
            };
            is_fated[id] = is_fated[id]
                || node
                    .expr()
                    .is_some_and(|expr| certainly(expr, &calls_or_does))
                || node.successors().next().is_some()
                    && node.successors().all(|next| is_fated[next]);
        }
        if is_fated == before {
            break;
        }
    }
    is_fated
}

/// Whether a part of `expr` that is always evaluated passes the test.
fn certainly(expr: &Expr, test: &impl Fn(&Expr) -> bool) -> bool {
    let evaluated = if expr.is_conditional() {
        &expr.args[..1]
    } else {
        &expr.args
    };
    test(expr) || evaluated.iter().any(|arg| certainly(arg, test))
}
