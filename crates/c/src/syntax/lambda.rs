//! Lambdas. `[](int c) { return c + 1; }` is read as `auto operator()(int c) { return c + 1; }`.

use std::rc::Rc;

use super::cursor::Reader;
use super::declaration::Context;
use super::declarator::Suffix;
use super::tree::{
    Expr, Function, Lambda, Name, Signature, Storage, TemplateParameter, TypeSyntax,
};

/// Lexemes between a lambda's `]` and its `{`, with a group in brackets counted as one.
const MAX_LAMBDA_HEAD: usize = 32;

impl Reader<'_> {
    pub(super) fn lambda(&mut self) -> Option<Expr> {
        let (start, end) = (self.at, self.lambda_end(self.at)?);
        let lambda = self.attempt(Self::readable_lambda);
        self.at = end;
        let code = self.passed_over(start);
        Some(match lambda {
            Some(lambda) => Expr::Lambda(Rc::new(lambda), code),
            None => Expr::Unreadable(code),
        })
    }

    fn readable_lambda(&mut self) -> Option<Lambda> {
        let start = self.at;
        let captures = self.inside("[", Self::captures)?;
        let suffix = match self.sees("(") {
            true => self.function_suffix(Context::TypeName)?,
            false => Suffix::Function(Vec::new(), false, None),
        };
        let Suffix::Function(mut parameters, is_variadic, result) = suffix else {
            return None;
        };
        self.opens(self.at, "{").then_some(())?;
        let mut type_parameters = Vec::new();
        for of_type in parameters
            .iter_mut()
            .filter_map(|it| auto_in(&mut it.of_type))
        {
            let name = Name::from(format!("auto {}", type_parameters.len()));
            *of_type = TypeSyntax::Named(self.plain_path(name.clone(), start));
            type_parameters.push(TemplateParameter {
                name,
                default: None,
            });
        }
        let function = Function {
            path: self.plain_path("operator()".into(), start),
            signature: Rc::new(Signature {
                result: result.unwrap_or(TypeSyntax::Auto),
                parameters,
                is_variadic,
            }),
            storage: Storage::Plain,
            is_virtual: false,
            is_explicit: false,
            initializers: Vec::new(),
            body: Some(self.tokens_between(self.at, self.after(self.at) - 1).into()),
        };
        Some(Lambda {
            function: Rc::new(function),
            type_parameters,
            captures,
        })
    }

    /// `None` if one has a value of its own, as in `[n = 1]`.
    fn captures(&mut self) -> Option<Vec<(Option<Name>, bool)>> {
        let mut captures = Vec::new();
        while !self.is_done() {
            let is_reference = self.eat("&");
            let is_default = if is_reference {
                !self.is_name(self.at)
            } else {
                self.eat("=")
            };
            captures.push((
                if is_default { None } else { Some(self.name()?) },
                is_reference,
            ));
            (self.eat(",") || self.is_done()).then_some(())?;
        }
        Some(captures)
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

fn auto_in(of_type: &mut TypeSyntax) -> Option<&mut TypeSyntax> {
    match of_type {
        TypeSyntax::Const(inner) | TypeSyntax::Pointer(inner) | TypeSyntax::Reference(inner) => {
            auto_in(inner)
        }
        TypeSyntax::Auto => Some(of_type),
        _ => None,
    }
}
