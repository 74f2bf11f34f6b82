//! Blocks, labels, jumps, and the statements that are a declaration, an expression or a macro.

use super::cursor::Reader;
use super::declaration::Context;
use super::lexeme::Class;
use super::tree::{Expr, Statement};

impl Reader<'_> {
    /// All that is left within the current brackets.
    pub(super) fn statements(&mut self) -> Vec<Statement> {
        let mut statements = Vec::new();
        while !self.is_done() {
            statements.push(self.statement());
        }
        statements
    }

    pub(super) fn block(&mut self) -> Option<Vec<Statement>> {
        self.scoped(|this| this.inside("{", |this| Some(this.statements())))
    }

    /// The body of an `if` or a loop, with any labels before it.
    pub(super) fn substatement(&mut self) -> Box<Statement> {
        let mut statements = Vec::new();
        let read = |this: &mut Self| {
            while !this.is_done() && statements.last().is_none_or(is_label) {
                statements.push(this.statement());
            }
        };
        self.below(1, |this| this.scoped(read));
        Box::new(match statements.len() {
            1 => statements.remove(0),
            _ => Statement::Block(statements),
        })
    }

    fn statement(&mut self) -> Statement {
        let start = self.at;
        let statement = self.attempt(|this| this.nested(Self::readable_statement));
        statement.unwrap_or_else(|| {
            self.skip_statement();
            Statement::Expression(self.unreadable(start))
        })
    }

    fn readable_statement(&mut self) -> Option<Statement> {
        let word = self.peek();
        if self.class(self.at) != Class::Statement {
            return match word {
                "{" => self.block().map(Statement::Block),
                _ => self.simple_statement(),
            };
        }
        self.at += 1;
        match word {
            "if" => self.headed(Self::if_statement),
            "switch" => self.headed(Self::switch_statement),
            "while" => self.headed(Self::while_statement),
            "for" => self.headed(Self::for_statement),
            "do" => self.do_statement(),
            "try" => self.try_statement(),
            _ => self.jump_or_case(word),
        }
    }

    /// Reads a statement whose head may declare a variable, and so put a block around it.
    fn headed(&mut self, read: fn(&mut Self) -> Option<Statement>) -> Option<Statement> {
        self.below(2, |this| this.scoped(read))
    }

    fn jump_or_case(&mut self, keyword: &str) -> Option<Statement> {
        let statement = match keyword {
            "case" => {
                let first = self.or_unreadable(&[":", "...", ";"], Self::conditional);
                let last =
                    (self.eat("...")).then(|| self.or_unreadable(&[":", ";"], Self::conditional));
                return self.eat(":").then_some(Statement::Case(first, last));
            }
            "default" => return self.eat(":").then_some(Statement::Default),
            "break" => Statement::Break,
            "continue" => Statement::Continue,
            "goto" => Statement::Goto(self.name()?),
            "return" if self.sees(";") || self.is_done() => Statement::Return(None),
            "return" => Statement::Return(Some(self.or_unreadable(&[";"], Self::expression))),
            _ => return None,
        };
        self.end_statement().map(|()| statement)
    }

    /// The `;` may be missing where nothing else could go on with the statement.
    pub(super) fn end_statement(&mut self) -> Option<()> {
        (self.eat(";") || matches!(self.class(self.at), Class::End | Class::Statement))
            .then_some(())
    }

    pub(super) fn simple_statement(&mut self) -> Option<Statement> {
        if self.eat(";") {
            return Some(Statement::Block(Vec::new()));
        }
        if self.is_name(self.at) && self.word(self.at + 1) == ":" {
            let name = self.name()?;
            self.at += 1;
            return Some(Statement::Label(name));
        }
        if matches!(self.peek(), "asm" | "__asm" | "__asm__")
            && !self.names.meaning("asm").is_value()
        {
            return None;
        }
        if self.sees_loop_macro() || self.sees_keyword_macro() {
            return None;
        }
        if self.sees_macro_statement() {
            return self.macro_statement();
        }
        if self.sees_empty_declaration() || self.sees_declaration() {
            let mut items = Vec::new();
            if (self.attempt(|this| this.item(Context::Block, &mut items))).is_some() {
                return Some(Statement::Declaration(items));
            }
        }
        let expression = self.attempt(|this| {
            // `forever {}` is no list.
            let is_headed_block = this.is_name(this.at)
                && this.word(this.at + 1) == "{"
                && !this.names.meaning(this.peek()).is_type();
            (!is_headed_block).then_some(())?;
            let expression = this.expression()?;
            this.end_statement()
                .map(|()| Statement::Expression(expression))
        });
        expression.or_else(|| {
            let next = self.after_call(self.at);
            let is_word = !matches!(self.class(next), Class::Mark | Class::Literal);
            let is_call = next > self.at + 1;
            let stands_alone = is_word && (is_call || self.is_macro(self.at))
                || self.starts_line(next) && self.word(next) != "{";
            stands_alone.then(|| self.macro_statement())?
        })
    }

    /// Whether a macro with no `;` is here, which would be misread as the start of the statement
    /// after it: `UNLOCK *p = 0;` as a declaration, or `TRACE(x) ++n;` as an increment.
    fn sees_macro_statement(&self) -> bool {
        if !self.is_macro(self.at) {
            return false;
        }
        let next = self.after_call(self.at);
        match self.word(next) {
            "*" | "++" | "--" => self.starts_line(next),
            "(" => self.starts_line(next) && next > self.at + 1,
            _ if self.is_value(next) => self.starts_line(next) || self.word(next + 1) == "(",
            _ => self.is_name(next) && self.starts_line(next),
        }
    }

    /// Whether a macro is here that takes an operand as a keyword does: `GIVE NUMBER;`.
    fn sees_keyword_macro(&self) -> bool {
        let next = self.at + 1;
        self.is_macro(self.at)
            && self.is_macro(next)
            && !self.starts_line(next)
            && self.word(next + 1) == ";"
    }

    /// Whether a macro such as `list_for_each(x)` is here, with a statement that it repeats.
    pub(super) fn sees_loop_macro(&self) -> bool {
        let next = self.after_call(self.at);
        let is_headed = self.is_name(self.at)
            && next > self.at + 1
            && (matches!(self.class(next), Class::Name | Class::Statement)
                || matches!(self.word(next), "*" | "++" | "--" | "("));
        is_headed && {
            let name = self.peek().to_ascii_lowercase().replace('_', "");
            name.contains("foreach") || name.contains("forall")
        }
    }

    fn macro_statement(&mut self) -> Option<Statement> {
        let start = self.at;
        let name = self.name()?;
        let mut call = Expr::Name(self.plain_path(name, start));
        if self.sees("(") {
            call = Expr::Call(Box::new(call), self.arguments()?);
        }
        Some(Statement::Expression(call))
    }
}

fn is_label(statement: &Statement) -> bool {
    matches!(
        statement,
        Statement::Case(..) | Statement::Default | Statement::Label(_)
    )
}
