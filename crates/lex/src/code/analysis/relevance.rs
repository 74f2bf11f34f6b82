//! Program slicing: finds the code that can influence what a scanner is seen to do.
//!
//! A variable is relevant once kept code reads it, and then every assignment to it is kept.
//! A branch is kept if its arms reach different kept nodes first.

use std::mem;

use super::pointers::Pointers;
use super::{owners, predecessors};
use crate::code::expr::{Expr, Library, Op, Report, Scanner};
use crate::code::graph::{Code, ERRNO, Holds, Node, NodeId, SECOND, Slot, YYLENG};
use crate::code::value::OPAQUE;

/// Rounds after which all code is taken for relevant. Real scanners need about ten.
const MAX_ROUNDS: usize = 100;
/// Huge code gets fewer: this is the most that its weight times its rounds may be.
const MAX_WORK: usize = 30_000_000;

pub(super) struct Relevance<'c> {
    code: &'c Code,
    pointers: Pointers<'c>,
    /// Given, errors do not count, nor do these nodes, which lead only to errors.
    failing: Option<&'c [bool]>,
    variables: Vec<bool>,
    /// Groups of pointers with a relevant member.
    groups: Vec<bool>,
    /// Functions that do more than give a result.
    functions: Vec<bool>,
    kept: Vec<bool>,
    decides: Vec<bool>,
    /// For each node, a kept node that comes first after it.
    next_kept: Vec<Option<NodeId>>,
    has_grown: bool,
}

impl<'c> Relevance<'c> {
    pub fn of(code: &'c Code, failing: Option<&'c [bool]>) -> Self {
        let mut this = Self {
            code,
            pointers: Pointers::of(code),
            failing,
            variables: vec![false; code.variables.len()],
            groups: vec![false; code.variables.len()],
            functions: vec![false; code.functions.len()],
            kept: vec![false; code.nodes.len()],
            decides: vec![false; code.nodes.len()],
            next_kept: Vec::new(),
            has_grown: true,
        };
        // `map[key]` reads it without naming it.
        this.mark(SECOND);
        let predecessors = predecessors(code);
        let owners = owners(code, code.functions.iter().map(|function| function.entry));
        let last_round = (MAX_WORK / code.weight()).clamp(1, MAX_ROUNDS);
        let mut rounds = 0;
        while mem::take(&mut this.has_grown) {
            rounds += 1;
            if rounds == last_round {
                for flags in [
                    &mut this.variables,
                    &mut this.groups,
                    &mut this.functions,
                    &mut this.kept,
                ] {
                    flags.fill(true);
                }
            }
            for (id, &owner) in owners.iter().enumerate() {
                this.visit(id, owner);
            }
            this.find_decisions(&predecessors);
        }
        this
    }

    pub fn decides(&self, branch: NodeId) -> bool {
        self.decides[branch]
    }

    pub fn next_kept(&self, node: NodeId) -> Option<NodeId> {
        self.next_kept[node]
    }

    /// The nodes, with jumps in place of those that do not matter.
    pub fn slice(&self) -> Vec<Node> {
        let sliced = |(id, node): (NodeId, &Node)| {
            let next = self.next_kept[id].unwrap_or(id);
            let mut node = node.clone();
            if self.needs_value(id) {
                if let Some(expr) = node.expr_mut() {
                    *expr = self.prune(expr, true).unwrap_or(Expr::int(0));
                }
                return node;
            }
            match node.expr().and_then(|expr| self.prune(expr, false)) {
                Some(effects) => Node::Do(effects, next),
                None => Node::Goto(next),
            }
        };
        self.code.nodes.iter().enumerate().map(sliced).collect()
    }

    fn fails(&self, id: NodeId) -> bool {
        self.failing.is_some_and(|failing| failing[id])
    }

    fn needs_value(&self, id: NodeId) -> bool {
        self.decides[id]
            || matches!(
                self.code.nodes[id],
                Node::End | Node::Return(_) | Node::Reject
            )
    }

    fn visit(&mut self, id: NodeId, function: Option<usize>) {
        let expr = self.code.nodes[id].expr();
        let is_needed = self.needs_value(id);
        if self.fails(id) || !is_needed && !expr.is_some_and(|expr| self.has_effect(expr)) {
            return;
        }
        self.has_grown |= !mem::replace(&mut self.kept[id], true);
        let Some(expr) = expr else {
            return;
        };
        self.demand(expr, is_needed);
        let is_local = |part: &Expr| {
            matches!(part.op, Op::Assign | Op::Update { .. })
                && matches!(part.args[0].op, Op::Variable(slot) if self.code.variables[slot].is_local)
        };
        if let Some(function) = function
            && expr.any(&|part| self.matters(part) && !is_local(part))
        {
            self.has_grown |= !mem::replace(&mut self.functions[function], true);
        }
    }

    /// Spreads each kept node backwards. Where two meet, a branch decides between them.
    fn find_decisions(&mut self, predecessors: &[Vec<NodeId>]) {
        self.next_kept = vec![None; self.kept.len()];
        let kept = (0..self.kept.len()).filter(|&id| self.kept[id]);
        let mut queue: Vec<_> = kept.map(|id| (id, id)).collect();
        while let Some((id, reached)) = queue.pop() {
            for &previous in &predecessors[id] {
                match self.next_kept[previous] {
                    _ if self.fails(previous) => {}
                    None => {
                        self.next_kept[previous] = Some(reached);
                        if !self.kept[previous] {
                            queue.push((previous, reached));
                        }
                    }
                    Some(other) if other != reached => {
                        self.has_grown |= !mem::replace(&mut self.decides[previous], true);
                    }
                    Some(_) => {}
                }
            }
        }
    }

    fn mark(&mut self, slot: Slot) {
        self.has_grown |= !mem::replace(&mut self.variables[slot], true);
        self.groups[self.pointers.group(slot)] = true;
    }

    fn is_relevant(&self, slot: Slot) -> bool {
        self.variables[slot]
            || self.pointers.is_addressed(slot) && self.groups[self.pointers.group(slot)]
    }

    fn leads_to_relevant(&self, pointer: &Expr) -> bool {
        (self.pointers.root(pointer)).is_some_and(|slot| self.groups[self.pointers.group(slot)])
    }

    /// Whether this operation must run even if nothing needs its value.
    fn matters(&self, expr: &Expr) -> bool {
        match expr.op {
            Op::Scanner(Scanner::SwitchBuffer) => self.failing.is_none(),
            Op::Scanner(operation) => operation.has_effect(),
            Op::Report(report) => report != Report::Print && self.failing.is_none(),
            Op::Call(function) => self.functions[function],
            Op::Assign | Op::Update { .. } => match expr.written_slot() {
                Some(slot) => self.is_relevant(slot),
                None => expr.args[0]
                    .args
                    .first()
                    .is_some_and(|pointer| self.leads_to_relevant(pointer)),
            },
            Op::Library(function) => {
                let mut args = expr.args.iter().enumerate();
                args.any(|(index, arg)| function.writes(index) && self.leads_to_relevant(arg))
                    || matches!(function, Library::Strtol | Library::Strtoul)
                        && self.variables[ERRNO]
            }
            Op::Method(method, _) => method.has_effect() && self.leads_to_relevant(&expr.args[0]),
            _ => false,
        }
    }

    fn has_effect(&self, expr: &Expr) -> bool {
        expr.any(&|part| self.matters(part))
    }

    fn runs(&self, expr: &Expr, is_needed: bool) -> bool {
        is_needed
            || self.matters(expr)
            || expr.is_conditional() && expr.args[1..].iter().any(|arg| self.has_effect(arg))
    }

    /// Whether an operation that runs needs the value of this argument.
    fn needs(&self, expr: &Expr, is_needed: bool, index: usize) -> bool {
        match expr.op {
            Op::Unknown(_) | Op::Report(Report::Print) => false,
            Op::Sequence => index + 1 == expr.args.len(),
            Op::And | Op::Or | Op::Choose => is_needed || index == 0,
            Op::Call(function) => {
                let parameter = self.code.functions[function].parameters.get(index);
                parameter.is_some_and(|&slot| self.is_relevant(slot))
            }
            Op::Report(_) => !expr.args[index].any(&|part| self.is_costly(part)),
            _ => true,
        }
    }

    /// A line count that only a message shows is not worth keeping.
    fn is_costly(&self, part: &Expr) -> bool {
        match part.op {
            Op::Variable(slot) => {
                let variable = &self.code.variables[slot];
                !(slot == YYLENG
                    || self.variables[slot]
                    || variable.is_local
                    || variable.holds == Holds::Numbers)
            }
            Op::Field(slot) => !self.variables[slot],
            op => matches!(op, Op::Call(_)),
        }
    }

    fn demand(&mut self, expr: &Expr, is_needed: bool) {
        match expr.op {
            Op::Variable(slot) | Op::Field(slot) if is_needed => self.mark(slot),
            Op::Call(function) if is_needed => self.mark(self.code.functions[function].result),
            _ => {}
        }
        let runs = self.runs(expr, is_needed);
        for (index, arg) in expr.args.iter().enumerate() {
            self.demand(arg, runs && self.needs(expr, is_needed, index));
        }
    }

    /// `None` if nothing of it has to run.
    fn prune(&self, expr: &Expr, is_needed: bool) -> Option<Expr> {
        let runs = self.runs(expr, is_needed);
        let args = expr.args.iter().enumerate();
        let args =
            args.map(|(index, arg)| self.prune(arg, runs && self.needs(expr, is_needed, index)));
        if !runs || expr.op == Op::Sequence {
            let mut parts: Vec<_> = args.flatten().collect();
            return if parts.len() > 1 {
                Some(Op::Sequence.of(parts))
            } else {
                parts.pop()
            };
        }
        Some(
            expr.op.of(match expr.op {
                Op::Unknown(_) => args.flatten().collect::<Vec<_>>(),
                _ => args
                    .map(|arg| arg.unwrap_or(Op::Unknown(OPAQUE).into()))
                    .collect(),
            }),
        )
    }
}
