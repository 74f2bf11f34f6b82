//! Tokens to a syntax tree, by recursive descent.
//!
//! C cannot be parsed without knowing which names are types, and the headers that would say so
//! are often missing. So the parser remembers what it has seen (`names`), guesses about the
//! rest from the tokens around (`guess`), and passes over what it still cannot read
//! (`recovery`). It never refuses.

mod bindings;
mod control;
mod cursor;
mod declaration;
mod declarator;
mod expression;
mod guess;
mod item;
mod lambda;
mod lexeme;
mod names;
mod operand;
mod path;
mod record;
mod recovery;
mod specifiers;
mod statement;
#[cfg(test)]
mod tests;
pub mod tree;

use std::borrow::Cow;

use yaxx_text::files::FileId;
use yaxx_text::steps::Steps;

use crate::token::{Token, tokenize};
use cursor::Reader;
pub(crate) use expression::precedence;
use names::{Globals, Meaning};
use tree::{Expr, Function, Item, Statement};

/// Looks at tokens, in all the code that one parser reads. What cannot be read one way is tried
/// another, so this can grow faster than the code does.
const MAX_STEPS: u64 = 150_000_000;

/// Remembers which names are types, templates and values, for all translation units together.
pub struct Parser {
    globals: Globals,
    steps: Steps,
}

impl Default for Parser {
    fn default() -> Self {
        Self {
            globals: Globals::default(),
            steps: Steps::new(MAX_STEPS),
        }
    }
}

impl Parser {
    /// Reads a preprocessed file. The bodies of its functions are kept as tokens.
    pub fn items(&mut self, tokens: &[Token]) -> Vec<Item> {
        let globals = Cow::Owned(std::mem::take(&mut self.globals));
        let mut reader = Reader::new(tokens, globals, &self.steps);
        let items = reader.file();
        self.globals = reader.names.into_globals();
        items
    }

    /// Reads a function's body, which is best done once all files have been read.
    pub fn body(&self, function: &Function) -> Vec<Statement> {
        let Some(tokens) = &function.body else {
            return Vec::new();
        };
        let mut reader = Reader::new(tokens, Cow::Borrowed(&self.globals), &self.steps);
        reader.names.enter_function(function);
        let statements = reader.statements();
        if self.is_exhausted() {
            let whole = recovery::unread(tokens, function.path.span);
            return vec![Statement::Expression(Expr::Unreadable(whole))];
        }
        statements
    }

    /// Whether `tokens {}` would be read as exactly one function definition.
    pub fn is_function_head(&self, tokens: &[Token]) -> bool {
        let tokens = [tokens, &tokenize(b"{}", FileId::AT_HAND, 0)].concat();
        Reader::new(&tokens, Cow::Borrowed(&self.globals), &self.steps).is_one_definition()
    }

    /// Makes known a value that no code declares, such as a token's name.
    pub fn declare_value(&mut self, name: &str) {
        self.globals.declare(name.into(), Meaning::Value);
    }

    /// Whether the limit on steps was passed. From then on, files seem to end and bodies are
    /// unreadable as a whole.
    pub fn is_exhausted(&self) -> bool {
        self.steps.is_overdrawn()
    }
}
