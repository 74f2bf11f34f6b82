//! Builds the flow graph. A label is a node that leads to the end until code is put there.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Reader, vocabulary};
use crate::code::expr::{Expr, Op, Report, Scanner};
use crate::code::graph::{Branch, Case, Doubt, END, FunctionId, Node, NodeId};
use crate::code::value::Binary;

/// Of a place that is copied into each arm of `place = a ? b : c`.
const MAX_COPIED_SIZE: usize = 8;

/// The function or action being read.
#[derive(Default)]
pub(super) struct Body {
    pub owner: Owner,
    /// Where the next statement goes.
    pub current: NodeId,
    pub labels: FxHashMap<Rc<str>, NodeId>,
    /// Outside a loop, both end the action.
    pub on_break: NodeId,
    pub on_continue: NodeId,
    pub on_throw: Option<NodeId>,
    pub switch: Switch,
    /// One node for each constant returned, so that ways to the same token are seen to meet.
    returns: FxHashMap<i64, NodeId>,
    /// The node that was added last.
    previous: NodeId,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Owner {
    #[default]
    File,
    Entry,
    Action,
    Parser,
    Function(FunctionId),
}

/// The labels of the innermost `switch`, each with its lowest and highest value.
#[derive(Default)]
pub(super) struct Switch {
    pub cases: Vec<(Expr, Expr, NodeId)>,
    pub default: Option<NodeId>,
}

impl Body {
    pub fn of(owner: Owner) -> Self {
        Self {
            owner,
            ..Self::default()
        }
    }
}

impl Reader<'_> {
    pub(super) fn label(&mut self) -> NodeId {
        self.code.add(Node::Goto(END))
    }

    /// Goes on at `label`.
    pub(super) fn place(&mut self, label: NodeId) {
        self.code.nodes[self.body.current] = Node::Goto(label);
        self.body.current = label;
    }

    /// Adds a node that nothing falls out of.
    pub(super) fn finish(&mut self, node: Node) {
        self.code.nodes[self.body.current] = node;
        self.body.current = self.label();
    }

    pub(super) fn jump(&mut self, label: NodeId) {
        self.finish(Node::Goto(label));
    }

    pub(super) fn emit(&mut self, expr: Expr) {
        let next = self.label();
        self.body.previous = self.body.current;
        self.code.nodes[self.body.current] = Node::Do(expr, next);
        self.body.current = next;
    }

    pub(super) fn branch(&mut self, value: Expr, then: NodeId, otherwise: NodeId, join: NodeId) {
        self.finish(two_way(value, then, otherwise, join, None));
    }

    /// The test of a loop, which ends the loop when it is unknown.
    pub(super) fn loop_test(&mut self, value: Expr, again: NodeId, exit: NodeId) {
        self.finish(two_way(value, again, exit, exit, Some(exit)));
    }

    pub(super) fn dispatch(&mut self, value: Expr, switch: Switch, join: NodeId) {
        let otherwise = switch.default.unwrap_or(join);
        let case = |(low, high, target): &(Expr, Expr, NodeId)| {
            Some(Case {
                low: low.as_int()?,
                high: high.as_int()?,
                target: *target,
            })
        };
        if let Some(cases) = switch.cases.iter().map(case).collect() {
            let doubt = Doubt::Warn(None);
            return self.finish(Node::Branch(Box::new(Branch {
                value,
                cases,
                otherwise,
                join,
                doubt,
            })));
        }
        // Constants from a header can only be compared one by one.
        let slot = self.temporary();
        self.emit(Expr::assign(slot, value));
        for (label, _, target) in switch.cases {
            let next = self.label();
            self.branch(
                Expr::binary(Binary::Equal, Expr::variable(slot), label),
                target,
                next,
                join,
            );
            self.place(next);
        }
        self.jump(otherwise);
    }

    /// An expression statement. Choices in it become branches, whose doubts can be weighed.
    pub(super) fn perform(&mut self, mut expr: Expr) {
        let chooses = expr.args.last().is_some_and(|last| last.op == Op::Choose);
        match expr.op {
            Op::Sequence => expr.args.into_iter().for_each(|part| self.perform(part)),
            Op::Choose => self.either(expr, &Self::perform),
            Op::And | Op::Or => {
                expr.args
                    .insert(if expr.op == Op::And { 2 } else { 1 }, Expr::int(0));
                self.either(expr, &Self::perform);
            }
            Op::Assign | Op::Scanner(Scanner::Begin | Scanner::Push | Scanner::Less)
                if chooses
                    && expr
                        .args
                        .iter()
                        .rev()
                        .skip(1)
                        .all(|place| place.size() <= MAX_COPIED_SIZE) =>
            {
                let choice = expr.args.swap_remove(expr.args.len() - 1);
                self.either(choice, &|this, value| {
                    let mut statement = expr.clone();
                    statement.args.push(value);
                    this.perform(statement);
                });
            }
            _ => {
                if expr.op == Op::Report(Report::Stop) || self.counts_error(&expr) {
                    self.take_print_for_error();
                }
                self.emit(expr);
            }
        }
    }

    pub(super) fn give_back(&mut self, mut value: Expr) {
        if value.op == Op::Choose {
            return self.either(value, &Self::give_back);
        }
        if value.op == Op::Sequence
            && let Some(last) = value.args.pop()
        {
            self.perform(value);
            return self.give_back(last);
        }
        let constant = value.as_int();
        let gives_up =
            |code| code <= 0 && self.body.owner == Owner::Action && self.has_printed_error();
        if constant.is_some_and(|code| self.failure_codes.contains(&code) || gives_up(code)) {
            self.take_print_for_error();
        }
        if let Some(&node) = constant.and_then(|code| self.body.returns.get(&code)) {
            return self.jump(node);
        }
        let node = match self.body.owner {
            Owner::Function(function) => {
                let result = self.code.functions[function].result;
                let value = value.converted(self.names.type_of(result).conversion());
                Node::Do(Expr::assign(result, value), END)
            }
            Owner::Parser => Node::Goto(END),
            _ => Node::Return(value),
        };
        let node = self.code.add(node);
        self.body.returns.extend(constant.map(|code| (code, node)));
        self.jump(node);
    }

    /// Branches on the first of three arguments, and does `then` with one of the others.
    fn either(&mut self, choice: Expr, then: &dyn Fn(&mut Self, Expr)) {
        let mut args = choice.args.into_iter();
        let (arms, join) = ([self.label(), self.label()], self.label());
        if let Some(condition) = args.next() {
            self.branch(condition, arms[0], arms[1], join);
        }
        for (arm, value) in arms.into_iter().zip(args) {
            self.body.current = arm;
            then(self, value);
            self.jump(join);
        }
        self.body.current = join;
    }

    fn counts_error(&self, expr: &Expr) -> bool {
        matches!(
            expr.op,
            Op::Update {
                operator: Binary::Add,
                ..
            }
        ) && (expr.written_slot())
            .is_some_and(|slot| vocabulary::counts_errors(&self.names.slots[slot].name))
    }

    fn has_printed_error(&self) -> bool {
        let is_complaint = |part: &Expr| matches!(part.op, Op::Literal(offset) if vocabulary::complains(self.code.literal_at(offset)));
        let printed = self.code.nodes[self.body.previous]
            .expr()
            .filter(|expr| expr.op == Op::Report(Report::Print));
        printed.is_some_and(|print| print.args[1..].iter().any(is_complaint))
    }

    /// What is printed just before a failure is its message.
    fn take_print_for_error(&mut self) {
        if let Node::Do(expr, next) = &mut self.code.nodes[self.body.previous]
            && *next == self.body.current
            && expr.op == Op::Report(Report::Print)
        {
            expr.op = Op::Report(Report::Error);
        }
    }
}

fn two_way(
    value: Expr,
    then: NodeId,
    otherwise: NodeId,
    join: NodeId,
    doubt: Option<NodeId>,
) -> Node {
    Node::Branch(Box::new(Branch {
        value,
        cases: vec![Case {
            low: 0,
            high: 0,
            target: otherwise,
        }],
        otherwise: then,
        join,
        doubt: Doubt::Warn(doubt),
    }))
}
