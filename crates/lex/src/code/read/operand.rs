//! Operands: literals, names and parentheses, with the indices, members and calls that follow.

use std::rc::Rc;

use super::Reader;
use crate::code::expr::{Expr, Op, Report};
use crate::code::lexer::{self, Kind};
use crate::code::value::{Binary, OPAQUE, View};

const CASTS: &[&str] = &[
    "static_cast",
    "reinterpret_cast",
    "const_cast",
    "dynamic_cast",
];

impl Reader<'_> {
    pub(super) fn operand(&mut self) -> Option<Expr> {
        let mut operand = self.primary()?;
        while let Some(mark @ ("[" | "(" | "." | "->" | "++" | "--")) = self.mark() {
            self.cursor.at += 1;
            self.count_operator()?;
            operand = match mark {
                "[" => {
                    let index = self.expression()?;
                    self.cursor.expect("]")?;
                    Op::Index.of([self.as_array(operand), index])
                }
                "(" => {
                    let mut args = self.arguments(")")?;
                    args.push(operand);
                    Op::Unknown(OPAQUE).of(args)
                }
                "." => self.member(operand)?,
                "->" => self.member(self.pointee(operand))?,
                "++" => self.update(Binary::Add, operand, Expr::int(1), true),
                _ => self.update(Binary::Subtract, operand, Expr::int(1), true),
            };
        }
        Some(operand)
    }

    /// An array that a header declares gets its block when it is first used.
    pub(super) fn as_array(&self, operand: Expr) -> Expr {
        match operand.op {
            Op::Field(slot) => stored(operand, self.names.type_of(slot).view()),
            Op::Variable(slot) if self.code.variables[slot].initial.doubt().is_some() => {
                stored(operand, self.names.type_of(slot).view())
            }
            Op::Index if self.type_of(&operand).has_storage() => {
                let view = self.type_of(&operand).view();
                stored(operand, view)
            }
            _ => operand,
        }
    }

    fn member(&mut self, object: Expr) -> Option<Expr> {
        self.cursor.eat("template");
        let (name, _) = self.qualified_name()?;
        if self.cursor.eat("(") {
            return self.method_call(object, &name);
        }
        let slot = self.field(&name);
        let (field, declared) = (Op::Field(slot).of([object]), self.names.type_of(slot));
        Some(if declared.has_storage() {
            stored(field, declared.view())
        } else {
            field
        })
    }

    fn primary(&mut self) -> Option<Expr> {
        let start = self.cursor.at;
        let kind = self.cursor.peek()?.kind.clone();
        self.cursor.at += 1;
        match kind {
            Kind::Number(digits) => {
                Some(lexer::integer(&digits).map_or(Op::Unknown(OPAQUE).into(), Expr::int))
            }
            Kind::Character(code) => Some(Expr::int(code)),
            Kind::Text(text) => {
                let mut text = text.to_vec();
                while let Some(Kind::Text(more)) = self.cursor.peek().map(|token| &token.kind) {
                    text.extend_from_slice(more);
                    self.cursor.at += 1;
                }
                Some(self.code.literal(&text))
            }
            Kind::Mark("(") => {
                let inner = self.expression()?;
                self.cursor.expect(")")?;
                Some(inner)
            }
            Kind::Name(name) if CASTS.contains(&&*name) => {
                let end = self.cursor.after_template(self.cursor.at)?;
                self.cursor.at += 1;
                let target = self.type_name()?;
                self.cursor.at = end;
                Some(self.nested(Self::primary)?.converted(target.conversion()))
            }
            Kind::Name(name) if &*name == "this" && self.cursor.eat("->") => self.named(),
            Kind::Name(_) | Kind::Mark("::") => {
                self.cursor.at = start;
                self.named()
            }
            Kind::Mark(_) => None,
        }
    }

    fn named(&mut self) -> Option<Expr> {
        let (name, is_qualified) = self.qualified_name()?;
        if self.cursor.eat("(") {
            self.count_operator()?;
            return self.call(&name, is_qualified, ")");
        }
        if is_qualified && self.cursor.eat("{") {
            return self.call(&name, is_qualified, "}");
        }
        if matches!(&*name, "cerr" | "cout" | "clog") {
            return Some(self.report(Report::Print, "the scanner refuses this text", Vec::new()));
        }
        Some(self.value(&name, is_qualified))
    }

    /// The last part of `a::b<c>::d`, and whether there are others.
    fn qualified_name(&mut self) -> Option<(Rc<str>, bool)> {
        self.cursor.eat("::");
        let mut is_qualified = false;
        loop {
            let name = self.cursor.name()?;
            if let Some(end) = self.cursor.after_template(self.cursor.at)
                && self.cursor.is_at(end, &["(", "::", "{"])
                && !self.is_value(&name)
            {
                self.cursor.at = end;
            }
            if !self.cursor.eat("::") {
                return Some((name, is_qualified));
            }
            is_qualified = true;
        }
    }
}

/// The block that `place` points to, made on first use.
pub(super) fn stored(place: Expr, view: View) -> Expr {
    match place.op {
        Op::Storage(_) => place,
        _ => Op::Storage(view).of([place]),
    }
}
