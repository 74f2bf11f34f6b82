//! Statements.

use std::mem;

use super::Reader;
use super::flow::Owner;
use crate::code::expr::{Expr, Method, Op, Report};
use crate::code::graph::{END, Node, NodeId, Slot};
use crate::code::lexer::Token;
use crate::code::value::{Binary, OPAQUE};

/// Code that holds one of these cannot be passed over in silence.
const DECISIVE: &[&str] = &[
    "return",
    "BEGIN",
    "REJECT",
    "yyless",
    "yymore",
    "unput",
    "input",
    "yyinput",
    "yyterminate",
    "yy_push_state",
    "yy_pop_state",
];

/// Tokens of unreadable code that its warning quotes.
const QUOTED_TOKENS: usize = 8;

impl Reader<'_> {
    /// Reads one statement, or passes over it.
    pub(super) fn statement(&mut self) {
        self.labels();
        if self.cursor.peek().is_none() || self.cursor.sees("}") {
            return;
        }
        let (start, node) = (self.cursor.at, self.body.current);
        self.cursor.operators = 0;
        if self.nested(Self::readable_statement).is_some() {
            return;
        }
        self.code.nodes[node] = Node::Goto(END);
        self.body.current = node;
        self.cursor.at = start;
        self.cursor.skip_to(&[";", "{"]);
        if self.cursor.at == start || !self.cursor.sees("}") {
            self.cursor.skip();
        }
        let unknown = self.unreadable(start);
        self.perform(unknown);
    }

    /// Stands for the tokens from `start` to the cursor: what they assign becomes unknown.
    pub(super) fn unreadable(&mut self, start: usize) -> Expr {
        let tokens = self.cursor.slice(start..self.cursor.at);
        let mut parts: Vec<Expr> = (tokens.windows(2))
            .filter(|pair| pair[1].is_any(&["=", "+=", "-=", "++", "--"]))
            .filter_map(|pair| self.names.variable(pair[0].name()?))
            .map(|slot| Expr::assign(slot, Op::Unknown(OPAQUE).into()))
            .collect();
        if self.body.owner != Owner::Parser && tokens.iter().any(|token| token.is_any(DECISIVE)) {
            let quote: Vec<_> = tokens
                .iter()
                .take(QUOTED_TOKENS)
                .map(Token::spelling)
                .collect();
            let message = format!(
                "passed over code that cannot be read and may decide a token: `{} …`; \
                 the hint `code` can define its macros or replace its function",
                quote.join(" ")
            );
            parts.push(Op::Report(Report::Warning).of([self.code.literal(message.as_bytes())]));
        }
        parts.push(Op::Unknown(OPAQUE).into());
        Op::Sequence.of(parts)
    }

    fn labels(&mut self) {
        loop {
            let start = self.cursor.at;
            if self.one_label().is_none() {
                self.cursor.at = start;
                return;
            }
        }
    }

    fn one_label(&mut self) -> Option<()> {
        let name = self.cursor.name()?;
        let label = if &*name == "case" {
            self.cursor.operators = 0;
            let low = self.conditional()?;
            let high = if self.cursor.eat("...") {
                self.conditional()?
            } else {
                low.clone()
            };
            self.cursor.expect(":")?;
            let label = self.label();
            self.body.switch.cases.push((low, high, label));
            label
        } else {
            self.cursor.expect(":")?;
            let label = self.label();
            if &*name == "default" {
                self.body.switch.default = Some(label);
            } else if let Some(awaited) = self.body.labels.insert(name, label) {
                self.code.nodes[awaited] = Node::Goto(label);
            }
            label
        };
        self.place(label);
        Some(())
    }

    fn readable_statement(&mut self) -> Option<()> {
        if self.cursor.eat(";") {
            return Some(());
        }
        if self.cursor.eat("{") {
            self.names.open_scope();
            while self.cursor.peek().is_some() && !self.cursor.eat("}") {
                self.statement();
            }
            self.names.close_scope();
            return Some(());
        }
        let start = self.cursor.at;
        match self.cursor.name().as_deref().unwrap_or_default() {
            "if" => return self.scoped(Self::if_statement),
            "while" => return self.scoped(Self::while_statement),
            "do" => return self.do_statement(),
            "for" => return self.scoped(Self::for_statement),
            "switch" => return self.switch_statement(),
            "try" => return self.try_statement(),
            "return" => self.return_statement()?,
            "break" | "YY_BREAK" => self.jump(self.body.on_break),
            "continue" => self.jump(self.body.on_continue),
            "goto" => {
                let (name, fresh) = (self.cursor.name()?, self.label());
                let label = *self.body.labels.entry(name).or_insert(fresh);
                self.jump(label);
            }
            "REJECT" | "yyreject" => {
                self.cursor.skip_to(&[";"]);
                self.finish(Node::Reject);
            }
            "yyterminate" => {
                self.cursor.skip();
                self.give_back(Expr::int(0));
            }
            "throw" if self.body.on_throw.is_some() => {
                self.cursor.skip_to(&[";"]);
                self.jump(self.body.on_throw?);
            }
            "using" => self.cursor.skip_to(&[";"]),
            _ => {
                self.cursor.at = start;
                self.simple_statement()?;
            }
        }
        // A macro from a header may bring its own semicolon.
        let may_end = self
            .cursor
            .peek()
            .is_none_or(|t| t.name().is_some() || t.is_any(&["{", "}"]));
        (self.cursor.eat(";") || may_end).then_some(())
    }

    /// A declaration or an expression, without its semicolon.
    fn simple_statement(&mut self) -> Option<()> {
        if self.sees_declaration() {
            return self.declaration().map(drop);
        }
        let start = self.cursor.at;
        let expr = self.expression()?;
        let tokens = self.cursor.slice(start..self.cursor.at);
        if self.body.owner != Owner::Parser || tokens.iter().any(|token| token.is_chosen) {
            let expr = self.as_statement(expr);
            self.perform(expr);
        }
        Some(())
    }

    fn scoped(&mut self, read: fn(&mut Self) -> Option<()>) -> Option<()> {
        self.names.open_scope();
        let result = read(self);
        self.names.close_scope();
        result
    }

    /// `(…)` after `if`, `while` or `switch`, which in C++ may declare a variable.
    fn condition(&mut self) -> Option<Expr> {
        self.cursor.eat("constexpr");
        let end = self.cursor.after(self.cursor.at);
        self.cursor.expect("(")?;
        let start = self.cursor.at;
        self.cursor.operators = 0;
        let mut value = match self.sees_declaration() {
            true => self.declaration().flatten().map(Expr::variable),
            false => self.expression(),
        };
        if self.cursor.eat(";") {
            value = self.expression();
        }
        let is_whole = self.cursor.at + 1 == end;
        self.cursor.at = end;
        Some(
            value
                .filter(|_| is_whole)
                .unwrap_or_else(|| self.unreadable(start)),
        )
    }

    /// A chain of `else if` is a loop, as keyword tests make long ones.
    fn if_statement(&mut self) -> Option<()> {
        let join = self.label();
        loop {
            let (then, otherwise) = (self.label(), self.label());
            let condition = self.condition()?;
            self.branch(condition, then, otherwise, join);
            self.place(then);
            self.statement();
            self.jump(join);
            self.place(otherwise);
            if !self.cursor.eat("else") {
                break;
            }
            if !self.cursor.eat("if") {
                self.statement();
                break;
            }
        }
        self.place(join);
        Some(())
    }

    fn while_statement(&mut self) -> Option<()> {
        let (test, body, exit) = (self.label(), self.label(), self.label());
        self.place(test);
        let condition = self.condition()?;
        self.loop_test(condition, body, exit);
        self.loop_body(body, test, exit);
        self.place(exit);
        Some(())
    }

    fn do_statement(&mut self) -> Option<()> {
        let (test, body, exit) = (self.label(), self.label(), self.label());
        self.loop_body(body, test, exit);
        self.place(test);
        self.cursor.expect("while")?;
        let condition = self.condition()?;
        self.loop_test(condition, body, exit);
        self.place(exit);
        self.cursor.eat(";");
        Some(())
    }

    fn for_statement(&mut self) -> Option<()> {
        let (test, step, body, exit) = (self.label(), self.label(), self.label(), self.label());
        self.cursor.expect("(")?;
        let mut declared = None;
        if self.sees_declaration() {
            declared = self.declaration()?;
        } else if !self.cursor.sees(";") {
            self.simple_statement()?;
        }
        let (condition, advance) = if self.cursor.eat(":") {
            let range = self.expression()?;
            self.range_loop(declared?, range)
        } else {
            self.cursor.expect(";")?;
            let condition = self.loop_clause(";")?;
            self.cursor.expect(";")?;
            (condition, self.loop_clause(")")?)
        };
        self.cursor.expect(")")?;
        self.place(test);
        self.loop_test(condition, body, exit);
        self.place(step);
        self.emit(advance);
        self.jump(test);
        self.loop_body(body, step, exit);
        self.place(exit);
        Some(())
    }

    /// True if it is left out.
    fn loop_clause(&mut self, end: &str) -> Option<Expr> {
        if self.cursor.sees(end) {
            Some(Expr::int(1))
        } else {
            self.expression()
        }
    }

    /// The test and the step of `for (element : range)`.
    fn range_loop(&mut self, element: Slot, range: Expr) -> (Expr, Expr) {
        let count = match self.type_of(&range).dimensions.first() {
            Some(&Some(count)) => Some(Expr::int(count)),
            _ => None,
        };
        let (whole, index) = (self.temporary(), self.temporary());
        self.emit(Expr::assign(whole, range));
        self.emit(Expr::assign(index, Expr::int(0)));
        let count =
            count.unwrap_or_else(|| Op::Method(Method::Size, OPAQUE).of([Expr::variable(whole)]));
        let elements = Op::Method(Method::Data, OPAQUE).of([Expr::variable(whole)]);
        let mut current = Op::Index.of([elements, Expr::variable(index)]);
        if self.names.type_of(element).is_alias() {
            current = Op::Address.of([current]);
        }
        let test = Op::And.of([
            Expr::binary(Binary::Less, Expr::variable(index), count),
            Op::Sequence.of([Expr::assign(element, current), Expr::int(1)]),
        ]);
        (
            test,
            self.update(Binary::Add, Expr::variable(index), Expr::int(1), false),
        )
    }

    fn loop_body(&mut self, start: NodeId, next: NodeId, exit: NodeId) {
        let outer = (self.body.on_break, self.body.on_continue);
        (self.body.on_break, self.body.on_continue) = (exit, next);
        self.place(start);
        self.statement();
        self.jump(next);
        (self.body.on_break, self.body.on_continue) = outer;
    }

    fn switch_statement(&mut self) -> Option<()> {
        let value = self.condition()?;
        let (dispatch, exit) = (self.label(), self.label());
        self.jump(dispatch);
        let outer_switch = mem::take(&mut self.body.switch);
        let outer_break = mem::replace(&mut self.body.on_break, exit);
        self.statement();
        self.jump(exit);
        self.body.on_break = outer_break;
        let switch = mem::replace(&mut self.body.switch, outer_switch);
        self.place(dispatch);
        self.dispatch(value, switch, exit);
        self.place(exit);
        Some(())
    }

    /// Only a `throw` written in the `try` block is caught, and by the first handler.
    fn try_statement(&mut self) -> Option<()> {
        self.cursor.sees("{").then_some(())?;
        let (handler, join) = (self.label(), self.label());
        let outer = self.body.on_throw.replace(handler);
        self.statement();
        self.body.on_throw = outer;
        self.jump(join);
        self.place(handler);
        while self.cursor.eat("catch") {
            self.cursor.skip();
            self.statement();
            self.jump(join);
        }
        self.place(join);
        Some(())
    }

    fn return_statement(&mut self) -> Option<()> {
        let called = self.cursor.at + usize::from(self.cursor.sees("("));
        let scans_on = self
            .cursor
            .name_at(called)
            .is_some_and(|name| self.flex_name(&name) == "yylex");
        if self.cursor.sees(";") || scans_on && self.body.owner == Owner::Action {
            self.cursor.skip_to(&[";"]);
            self.jump(END);
        } else if self.cursor.eat("{") {
            // A `symbol_type` in braces.
            let value = self.arguments("}")?.into_iter().next()?;
            self.give_back(value);
        } else {
            let value = self.expression()?;
            self.give_back(value);
        }
        Some(())
    }
}
