//! XPath 1.0, with a few more functions, and with `yaxx:` for an element name or a `*` that has no prefix.
//!
//! A variable is a string or a pattern's hole, so every expression's type is known, and checked, as it is read.

mod axes;
mod compare;
mod evaluate;
mod functions;
mod lexer;
mod lookup;
mod memo;
mod parse;
mod paths;
mod regexes;
mod sharing;
mod syntax;
#[cfg(test)]
mod tests;
mod value;
mod variables;
mod vocabulary;

use std::ops::Range;

pub(crate) use evaluate::{Context, Evaluator};
use parse::Parser;
use syntax::{Expr, Type, UsedName};
pub(crate) use value::{Value, number_text};
pub(crate) use variables::Variables;
pub(crate) use vocabulary::Vocabulary;
use yaxx_text::diagnostic::{Diagnostic, Severity};

use super::Binding;

/// An expression, ready to be evaluated on any number of documents.
pub(crate) struct XPath {
    expr: Expr,
    names: Vec<UsedName>,
    argument: Argument,
    span: Range<usize>,
}

/// The text that holds an expression, for messages to point into.
#[derive(Clone)]
pub(super) struct Argument {
    /// Stands where a file's name would.
    pub label: &'static str,
    pub text: std::sync::Arc<str>,
}

impl XPath {
    pub fn new(text: &str, bindings: &[Binding]) -> Result<Self, Diagnostic> {
        Self::inside(
            &Argument::new("<xpath>", text),
            0,
            &[],
            bindings,
            &Variables::default(),
        )
    }

    /// For a parse tree.
    pub fn with_variables(text: &str, variables: &Variables) -> Result<Self, Diagnostic> {
        Self::inside(
            &Argument::new("<xpath>", text),
            0,
            &[],
            &Binding::standard(),
            variables,
        )
    }

    /// The expression from `start` up to one of the `closers`, or else to the end of the argument.
    pub(super) fn inside(
        argument: &Argument,
        start: usize,
        closers: &[&str],
        bindings: &[Binding],
        variables: &Variables,
    ) -> Result<Self, Diagnostic> {
        let parsed = Parser::new(&argument.text, start, bindings, variables).whole(closers);
        let (expr, names, end) = parsed.map_err(|problem| argument.locate(problem))?;
        Ok(Self {
            expr,
            names,
            argument: argument.clone(),
            span: start..end,
        })
    }

    pub fn text(&self) -> &str {
        &self.argument.text[self.span.clone()]
    }

    /// Where its closer starts.
    pub(super) fn end(&self) -> usize {
        self.span.end
    }

    /// Refuses an expression that gives a number, a string or a boolean, on behalf of `user`.
    pub fn require_nodes(&self, user: &str) -> Result<(), Diagnostic> {
        match self.expr.result() {
            Type::Nodes => Ok(()),
            other => Err(self.error(format!("{user} needs nodes, and this gives {other}"))),
        }
    }

    /// An error that points at the whole expression.
    pub(super) fn error(&self, message: String) -> Diagnostic {
        self.argument
            .locate(Diagnostic::error(message).at(self.span.clone()))
    }

    /// A problem of this severity for each name that no document can have.
    pub fn unknown_names(&self, vocabulary: &Vocabulary, severity: Severity) -> Vec<Diagnostic> {
        let problems = self.names.iter().filter_map(|name| vocabulary.check(name));
        problems
            .map(|problem| {
                self.argument.locate(Diagnostic {
                    severity,
                    ..problem
                })
            })
            .collect()
    }
}

impl Argument {
    pub fn new(label: &'static str, text: &str) -> Self {
        let text = text.into();
        Self { label, text }
    }

    pub fn locate(&self, problem: Diagnostic) -> Diagnostic {
        problem.located(self.label, self.text.as_bytes())
    }
}
