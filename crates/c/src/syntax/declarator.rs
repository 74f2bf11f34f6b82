//! Declarators: a name with the `*`, `[…]` and `(…)` that make its type from the base type.

use std::rc::Rc;

use super::cursor::Reader;
use super::declaration::Context;
use super::lexeme::Class;
use super::names::Meaning;
use super::path::Usage;
use super::specifiers::{Specifiers, constant};
use super::tree::{Expr, Parameter, Path, Signature, TemplateArgument, TypeSyntax};

/// Of `*` in a row, and of `[…]` in a row.
const MAX_LEVELS: usize = 32;

pub(super) struct Declarator {
    pub path: Option<Path>,
    pub of_type: TypeSyntax,
    /// The `(` of the parameters that follow the name.
    pub parameters: Option<usize>,
}

pub(super) enum Suffix {
    Array(Option<Box<Expr>>),
    /// With the type after any `->`.
    Function(Vec<Parameter>, bool, Option<TypeSyntax>),
}

impl Reader<'_> {
    pub(super) fn declarator(
        &mut self,
        specifiers: &Specifiers,
        context: Context,
    ) -> Option<Declarator> {
        self.measured(|this| {
            this.height = specifiers.height;
            let base = match specifiers.base {
                None if this.sees_constructor(context) => TypeSyntax::Void,
                _ => specifiers.of_type(),
            };
            // With no type before it, or as a typedef, it cannot be a variable with arguments.
            let may_construct = matches!(context, Context::File | Context::Block)
                && specifiers.base.is_some()
                && !specifiers.is_typedef;
            this.derive(base, context, may_construct)
        })
    }

    /// Or a destructor, or a conversion function.
    pub(super) fn sees_constructor(&self, context: Context) -> bool {
        self.outline(self.at, Usage::Type).is_some_and(|name| {
            name.is_special || matches!(context, Context::Class(tag) if tag == name.last)
        })
    }

    /// In `int (*f)(char)` the suffix applies before what is in the parentheses. So those are
    /// passed over at first, and read last with the type made so far as their base.
    fn derive(
        &mut self,
        base: TypeSyntax,
        context: Context,
        may_construct: bool,
    ) -> Option<Declarator> {
        let mut of_type = self.pointers(base)?;
        if self.sees_inner_declarator(context) {
            let open = self.at;
            self.skip();
            let (of_type, parameters) = self.suffixes(of_type, context, false)?;
            let (end, height) = (std::mem::replace(&mut self.at, open), self.height);
            let mut inner = self.nested(|this| {
                this.height = height;
                this.inside("(", |this| this.derive(of_type, context, false))
            })?;
            inner.parameters = inner.parameters.or(parameters);
            self.at = end;
            return Some(inner);
        }
        if context == Context::Parameter {
            self.eat("...");
        }
        let mut path = None;
        if context != Context::TypeName
            && (self.is_name(self.at) || matches!(self.peek(), "::" | "~"))
        {
            let last = path.insert(self.path(Usage::Type)?).segments.last_mut()?;
            if &*last.name == "operator"
                && let Some(TemplateArgument::Type(target)) = last.arguments.pop()
            {
                of_type = target;
            }
        }
        let may_construct = may_construct && of_type != TypeSyntax::Void;
        let (of_type, parameters) = self.suffixes(of_type, context, may_construct)?;
        Some(Declarator {
            path,
            of_type,
            parameters,
        })
    }

    pub(super) fn pointers(&mut self, mut of_type: TypeSyntax) -> Option<TypeSyntax> {
        for _ in 0..MAX_LEVELS {
            of_type = match self.peek() {
                "*" => TypeSyntax::Pointer(Box::new(of_type)),
                "&" | "&&" => TypeSyntax::Reference(Box::new(of_type)),
                "const" => constant(of_type),
                _ if self.class(self.at) == Class::Modifier => of_type,
                _ if self.is_leading_annotation(self.at) => {
                    self.at = self.after_call(self.at);
                    continue;
                }
                _ => match self.member_pointer_end(self.at) {
                    Some(end) => {
                        self.at = end - 1;
                        continue;
                    }
                    None => return Some(of_type),
                },
            };
            self.at += 1;
            self.grow()?;
        }
        None
    }

    fn sees_inner_declarator(&self, context: Context) -> bool {
        if !self.opens(self.at, "(") {
            return false;
        }
        matches!(self.word(self.at + 1), "*" | "&" | "&&")
            || self.is_pointer_group(self.at + 1)
            || self.is_pointer_group(self.at)
            || match context {
                Context::TypeName => false,
                Context::Parameter => matches!(self.word(self.after(self.at)), "(" | "["),
                _ => true,
            }
    }

    /// Also gives the `(` of the first suffix, if that is a list of parameters.
    fn suffixes(
        &mut self,
        mut of_type: TypeSyntax,
        context: Context,
        may_construct: bool,
    ) -> Option<(TypeSyntax, Option<usize>)> {
        let mut suffixes = Vec::new();
        let mut parameters = None;
        while self.sees("[") {
            (suffixes.len() < MAX_LEVELS).then_some(())?;
            suffixes.push(Suffix::Array(self.inside("[", |this| {
                while this.class(this.at) == Class::Modifier {
                    this.at += 1;
                }
                Some((!this.is_done()).then(|| Box::new(this.enclosed_expression())))
            })?));
        }
        if suffixes.is_empty() {
            if self.sees("(") && (!may_construct || self.are_parameters(self.at, context)) {
                parameters = Some(self.at);
                suffixes.push(self.function_suffix(context)?);
            } else if self.sees_wrapped_parameters() {
                self.at += 1;
                suffixes.push(self.inside("(", |this| this.function_suffix(context))?);
            }
        }
        for suffix in suffixes.into_iter().rev() {
            self.grow()?;
            of_type = match suffix {
                Suffix::Array(length) => TypeSyntax::Array(Box::new(of_type), length),
                Suffix::Function(parameters, is_variadic, result) => {
                    TypeSyntax::Function(Rc::new(Signature {
                        result: result.unwrap_or(of_type),
                        parameters,
                        is_variadic,
                    }))
                }
            };
        }
        Some((of_type, parameters))
    }

    /// Code older than prototypes hides them in a macro: `int f P_((int));`.
    fn sees_wrapped_parameters(&self) -> bool {
        self.is_name(self.at)
            && self.opens(self.at + 1, "(")
            && self.opens(self.at + 2, "(")
            && self.after(self.at + 2) + 1 == self.after(self.at + 1)
            && !self.peek().to_ascii_lowercase().contains("attr")
            && self.class(self.at + 3) != Class::Literal
    }

    pub(super) fn function_suffix(&mut self, context: Context) -> Option<Suffix> {
        let is_old_style = self.old_style_body(self.at).is_some();
        let (parameters, is_variadic) = self
            .nested(|this| this.scoped(|this| this.inside("(", |this| this.parameters(context))))?;
        let mut result = None;
        while !is_old_style && result.is_none() {
            match self.peek() {
                "const" | "volatile" | "mutable" | "&" | "&&" => self.at += 1,
                "noexcept" | "throw" => self.at = self.after_call(self.at),
                "->" => {
                    self.at += 1;
                    result = Some(self.simple_type()?);
                }
                _ => break,
            }
        }
        Some(Suffix::Function(parameters, is_variadic, result))
    }

    /// Also says whether they end with `...`.
    fn parameters(&mut self, context: Context) -> Option<(Vec<Parameter>, bool)> {
        let mut parameters = Vec::new();
        while !self.is_done() && !self.sees("...") {
            let start = self.at;
            let parameter = self.attempt(|this| {
                let parameter = this.parameter()?;
                (this.is_done() || matches!(this.peek(), "," | "...")).then_some(parameter)
            });
            parameters.push(match parameter {
                Some(parameter) => parameter,
                None if context == Context::TypeName => return None,
                // One strange parameter should not cost the whole function.
                None => {
                    self.skip_to(&[","]);
                    Parameter {
                        name: None,
                        of_type: self.unknown_type(start),
                        default: None,
                    }
                }
            });
            if !self.eat(",") {
                break;
            }
        }
        if matches!(&parameters[..], [only] if only.of_type == TypeSyntax::Void) {
            parameters.clear();
        }
        Some((parameters, self.eat("...")))
    }

    pub(super) fn parameter(&mut self) -> Option<Parameter> {
        let start = self.at;
        let specifiers = self.specifiers(Context::Parameter)?;
        (self.at > start).then_some(())?;
        let Declarator { path, of_type, .. } = self.declarator(&specifiers, Context::Parameter)?;
        self.skip_trailing_annotations(false);
        let name = path.map(|path| path.name().clone());
        if let Some(name) = &name {
            self.names.declare_local(name, Meaning::Value);
        }
        let default = self.eat("=").then(|| self.value(&[","]));
        Some(Parameter {
            name,
            of_type,
            default,
        })
    }

    /// After a function's parameters any name is one; elsewhere it must look like a macro.
    pub(super) fn skip_trailing_annotations(&mut self, is_function: bool) {
        while self.is_macro(self.at)
            || is_function && (self.is_name(self.at) || matches!(self.peek(), "const" | "throw"))
        {
            self.at = self.after_call(self.at);
        }
    }
}
