//! Lambdas. `[](int c) { return c + 1; }` is read as `auto lambda(int c) { return c + 1; }`.

use std::rc::Rc;

use super::cursor::Reader;
use super::declaration::Context;
use super::declarator::Suffix;
use super::tree::{Expr, Function, Path, Segment, Signature, Storage, TypeSyntax};

/// Lexemes between a lambda's `]` and its `{`, with a group in brackets counted as one.
const MAX_LAMBDA_HEAD: usize = 32;

impl Reader<'_> {
    pub(super) fn lambda(&mut self) -> Option<Expr> {
        let (start, end) = (self.at, self.lambda_end(self.at)?);
        let function = self.attempt(Self::as_function);
        self.at = end;
        let code = self.passed_over(start);
        Some(match function {
            Some(function) => Expr::Lambda(Rc::new(function), code),
            None => Expr::Unreadable(code),
        })
    }

    /// `None` if it names what it captures, or is a template.
    fn as_function(&mut self) -> Option<Function> {
        let span = self.span(self.at);
        self.inside("[", |this| Some(this.eat("&") || this.eat("=")))?;
        let suffix = match self.sees("(") {
            true => self.function_suffix(Context::TypeName)?,
            false => Suffix::Function(Vec::new(), false, None),
        };
        let Suffix::Function(parameters, is_variadic, result) = suffix else {
            return None;
        };
        if !self.opens(self.at, "{") || parameters.iter().any(|it| it.of_type.has_auto()) {
            return None;
        }
        let name = Segment {
            name: "lambda".into(),
            arguments: Vec::new(),
        };
        Some(Function {
            path: Path {
                segments: vec![name],
                span,
            },
            signature: Rc::new(Signature {
                result: result.unwrap_or(TypeSyntax::Auto),
                parameters,
                is_variadic,
            }),
            storage: Storage::Static,
            is_virtual: false,
            is_explicit: false,
            initializers: Vec::new(),
            body: Some(self.tokens_between(self.at, self.after(self.at) - 1).into()),
        })
    }

    /// The index after the lambda whose `[` is at `start`.
    pub(super) fn lambda_end(&self, start: usize) -> Option<usize> {
        self.opens(start, "[").then_some(())?;
        let mut at = self.after(start);
        for _ in 0..MAX_LAMBDA_HEAD {
            match self.word(at) {
                "{" => return Some(self.after(at)),
                ";" | ")" | "=" | ":" => return None,
                _ => at = self.after(at),
            }
        }
        None
    }
}
