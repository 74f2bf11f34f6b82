//! Statements that hold other statements. Each method starts after the keyword.

use std::rc::Rc;

use super::cursor::Reader;
use super::declaration::Context;
use super::tree::{Expr, Initializer, Item, Statement, TypeSyntax, Variable};

/// An `else if` is read only if a tree of this height still fits in its branch.
const ROOM_FOR_BRANCH: usize = 50;

impl Reader<'_> {
    /// A chain of `else if` is read in a loop, so that it may be longer than nesting may be deep.
    pub(super) fn if_statement(&mut self) -> Option<Statement> {
        let (mut branches, links) = (Vec::new(), self.links);
        let mut otherwise = None;
        while let Some((before, condition)) = self.attempt(Self::head) {
            self.links += 1 + usize::from(!before.is_empty());
            branches.push((before, condition, self.substatement()));
            if !self.eat("else") {
                break;
            }
            let start = self.at;
            if !self.sees("if") {
                otherwise = Some(self.substatement());
            } else if self.has_room(ROOM_FOR_BRANCH) && self.opens(start + 1, "(") {
                self.at += 1;
                continue;
            } else {
                self.skip_statement();
                otherwise = Some(Box::new(Statement::Expression(self.unreadable(start))));
            }
            break;
        }
        self.height += std::mem::replace(&mut self.links, links) - links;
        (!branches.is_empty()).then_some(())?;
        for (before, condition, then) in branches.into_iter().rev() {
            let statement = Statement::If(condition, then, otherwise);
            otherwise = Some(Box::new(preceded(before, statement)));
        }
        otherwise.map(|statement| *statement)
    }

    pub(super) fn switch_statement(&mut self) -> Option<Statement> {
        let (before, value) = self.head()?;
        let statement = Statement::Switch(value, self.substatement());
        Some(preceded(before, statement))
    }

    /// The `(init; condition)` of an `if` or `switch`: what comes before the test, and the test.
    fn head(&mut self) -> Option<(Vec<Statement>, Expr)> {
        self.eat("constexpr");
        self.inside("(", |this| {
            let mut before = Vec::new();
            if this.is_ahead(";") {
                before.extend(this.first_clause());
            }
            let Some(variable) = this.condition_variable() else {
                return Some((before, this.enclosed_expression()));
            };
            let condition = Expr::Name(variable.path.clone());
            before.push(Statement::Declaration(vec![Item::Variable(variable)]));
            Some((before, condition))
        })
    }

    pub(super) fn while_statement(&mut self) -> Option<Statement> {
        let mut before = Vec::new();
        let condition = self.inside("(", |this| Some(this.loop_condition(&mut before, &[])))?;
        let statement = Statement::Loop {
            condition: Some(condition),
            step: None,
            body: self.substatement(),
        };
        Some(preceded(before, statement))
    }

    pub(super) fn for_statement(&mut self) -> Option<Statement> {
        if let Some((variable, parts, range)) = self.attempt(|this| this.inside("(", Self::range)) {
            let before =
                Vec::from_iter((!parts.is_empty()).then_some(Statement::Declaration(parts)));
            let body = preceded(before, *self.below(1, Self::substatement));
            return Some(Statement::ForEach(variable, range, Box::new(body)));
        }
        let mut before = Vec::new();
        let (condition, step) = self.inside("(", |this| {
            this.is_ahead(";").then_some(())?;
            before.extend(this.first_clause());
            let condition = (!this.sees(";")).then(|| this.loop_condition(&mut before, &[";"]));
            this.expect(";")?;
            Some((
                condition,
                (!this.is_done()).then(|| this.enclosed_expression()),
            ))
        })?;
        let statement = Statement::Loop {
            condition,
            step,
            body: self.substatement(),
        };
        Some(preceded(before, statement))
    }

    /// The variable, its parts if it is a structured binding, and what it goes through.
    fn range(&mut self) -> Option<(Rc<Variable>, Vec<Item>, Expr)> {
        (!self.is_ahead(";")).then_some(())?;
        let (variable, parts) = match self.attempt(Self::structured_binding) {
            Some((whole, parts)) => (Rc::new(whole), parts),
            None => (self.one_variable()?, Vec::new()),
        };
        self.expect(":")?;
        Some((variable, parts, self.enclosed_expression()))
    }

    pub(super) fn do_statement(&mut self) -> Option<Statement> {
        let body = self.substatement();
        self.expect("while")?;
        let condition = self.inside("(", |this| Some(this.enclosed_expression()))?;
        self.eat(";");
        Some(Statement::DoWhile(body, condition))
    }

    pub(super) fn try_statement(&mut self) -> Option<Statement> {
        let body = Statement::Block(self.below(1, Self::block)?);
        let mut handlers = Vec::new();
        while self.eat("catch") {
            handlers.push(self.scoped(|this| {
                let parameter = this.inside("(", |this| match this.eat("...") {
                    true => Some(None),
                    false => this.parameter().map(Some),
                })?;
                Some((parameter, Statement::Block(this.below(1, Self::block)?)))
            })?);
        }
        Some(Statement::Try(Box::new(body), handlers))
    }

    /// Reads up to and over the first `;` of a head. An empty clause gives nothing.
    fn first_clause(&mut self) -> Option<Statement> {
        let start = self.at;
        if self.eat(";") {
            return None;
        }
        let read = |this: &mut Self| {
            this.simple_statement()
                .filter(|_| this.word(this.at - 1) == ";")
        };
        self.attempt(read).or_else(|| {
            while !self.is_done() && !self.eat(";") {
                self.skip();
            }
            Some(Statement::Expression(self.unreadable(start)))
        })
    }

    /// A variable that it declares is added to `before`, and assigned in the condition.
    fn loop_condition(&mut self, before: &mut Vec<Statement>, stops: &[&str]) -> Expr {
        let declared = self.attempt(|this| {
            let mut variable = Rc::into_inner(this.condition_variable()?)?;
            let Initializer::Value(value) = variable.initializer.take()? else {
                return None;
            };
            if let TypeSyntax::Const(inner) = variable.of_type {
                variable.of_type = *inner;
            }
            Some((variable, value))
        });
        let Some((variable, value)) = declared else {
            return self.or_unreadable(stops, Self::expression);
        };
        let target = Expr::Name(variable.path.clone());
        before.push(Statement::Declaration(vec![Item::Variable(
            variable.into(),
        )]));
        Expr::Assign("=", Box::new(target), Box::new(value))
    }

    /// The `T x = value` that may stand for a condition.
    fn condition_variable(&mut self) -> Option<Rc<Variable>> {
        self.attempt(|this| {
            ((this.is_ahead("=") || this.is_ahead("{")) && this.sees_declaration()).then_some(())?;
            let variable = this.one_variable()?;
            let is_whole = this.is_done() || this.sees(";");
            (is_whole && matches!(variable.initializer, Some(Initializer::Value(_))))
                .then_some(variable)
        })
    }

    fn one_variable(&mut self) -> Option<Rc<Variable>> {
        let mut items = Vec::new();
        self.declaration(Context::Block, &mut items)?;
        match items.pop()? {
            Item::Variable(variable) if items.is_empty() => Some(variable),
            _ => None,
        }
    }

    /// Whether `mark` stands within the current brackets, outside any others and before any `;`.
    fn is_ahead(&self, mark: &str) -> bool {
        let mut at = self.at;
        while !self.is_end(at) && self.word(at) != mark && self.word(at) != ";" {
            at = self.after(at);
        }
        self.word(at) == mark
    }
}

fn preceded(mut before: Vec<Statement>, statement: Statement) -> Statement {
    if before.is_empty() {
        return statement;
    }
    before.push(statement);
    Statement::Block(before)
}
