//! Declarations of variables, functions and aliases, and definitions of functions.

use std::rc::Rc;

use super::cursor::Reader;
use super::declarator::Declarator;
use super::names::Meaning;
use super::path::Usage;
use super::specifiers::{INT, Specifiers, constant};
use super::tree::{
    Expr, Function, Initializer, Item, Parameter, Path, Signature, Storage, TypeSyntax, Variable,
};
use crate::token::Token;

/// Each declarator gets a copy of the base type, at this cost for each lexeme in it.
const STEPS_PER_COPY: usize = 32;

/// Where a declaration stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Context<'a> {
    File,
    /// With the class's tag, which names its constructors.
    Class(&'a str),
    Block,
    Parameter,
    /// In a cast or the like, where no name is declared.
    TypeName,
}

/// What a declaration ends with.
#[derive(PartialEq)]
pub(super) enum Ending {
    /// A `;` should follow.
    Declarator,
    Body,
}

impl Reader<'_> {
    /// Reads up to the `;`. What was read before a failure stays in `items`.
    pub(super) fn declaration(
        &mut self,
        context: Context,
        items: &mut Vec<Item>,
    ) -> Option<Ending> {
        self.below(1, |this| this.read_declaration(context, items))
    }

    fn read_declaration(&mut self, context: Context, items: &mut Vec<Item>) -> Option<Ending> {
        if let Some(variables) = self.attempt(|this| this.binding_declaration(context)) {
            items.extend(variables);
            return Some(Ending::Declarator);
        }
        let start = self.at;
        let specifiers = self.specifiers(context)?;
        let mut length = self.at - start;
        if let Some(base @ (TypeSyntax::Record(_) | TypeSyntax::Enum(_))) = &specifiers.base {
            length = 1;
            // No function returns a type that it defines, so `{…} ALIGNED(8);` declares none.
            let end = self.after_call(self.at);
            if self.word(self.at - 1) == "}"
                && self.is_macro(self.at)
                && end > self.at + 1
                && self.word(end) == ";"
            {
                self.at = end;
            }
            if self.sees(";") || self.is_done() {
                items.extend((!specifiers.is_friend).then(|| Item::Type(base.clone())));
                return Some(Ending::Declarator);
            }
        }
        if specifiers.is_friend && self.sees(";") {
            return Some(Ending::Declarator);
        }
        // With nothing before it, `NAME(x);` is a macro's call and declares nothing.
        let is_bare = self.at == start && !self.sees_constructor(context);
        loop {
            let declarator = self.declarator(&specifiers, context)?;
            if specifiers.is_typedef {
                let path = declarator.path?;
                self.skip_trailing_annotations(false);
                self.names.declare(path.name(), Meaning::Type);
                items.push(Item::Alias(path.name().clone(), declarator.of_type));
            } else if matches!(declarator.of_type, TypeSyntax::Function(_)) {
                let runs_at_start = context == Context::File
                    && (start..=self.at).any(|at| self.has_attribute_before(at, "constructor"));
                let function = self.function(declarator, &specifiers, context)?;
                let has_body = self.word(self.at - 1) == "}";
                if let (Some(Item::Function(function)), true) = (&function, runs_at_start) {
                    self.run_at_start
                        .insert(function.path.name().clone(), call_at_start(&function.path));
                }
                match function.filter(|_| has_body || !is_bare && !specifiers.is_friend) {
                    Some(function) if specifiers.is_friend => self.friends.push(function),
                    function => items.extend(function),
                }
                if has_body {
                    return Some(Ending::Body);
                }
            } else {
                let is_old_style = context == Context::File && self.sees("=");
                (!is_bare || is_old_style).then_some(())?;
                items.push(self.variable(declarator, &specifiers, context)?);
            }
            if !self.eat(",") {
                return Some(Ending::Declarator);
            }
            self.steps.spend(length * STEPS_PER_COPY)?;
        }
    }

    fn declare_value(&mut self, path: &Path, context: Context) {
        match context {
            _ if !path.qualifier().is_empty() => {}
            Context::File => self.names.declare(path.name(), Meaning::Value),
            _ => self.names.declare_local(path.name(), Meaning::Value),
        }
    }

    fn variable(
        &mut self,
        declarator: Declarator,
        specifiers: &Specifiers,
        context: Context,
    ) -> Option<Item> {
        self.skip_trailing_annotations(false);
        let has_bits = matches!(context, Context::Class(_)) && self.eat(":");
        let bits = has_bits.then(|| self.or_unreadable(&[",", ";", "=", "{"], Self::conditional));
        let padding = || has_bits.then(|| self.plain_path("".into(), self.at));
        let path = declarator.path.or_else(padding)?;
        self.declare_value(&path, context);
        let initializer = match self.eat("=") {
            true => Some(Initializer::Value(self.value(&[",", ";"]))),
            false => self.direct_initializer(),
        };
        Some(Item::Variable(Rc::new(Variable {
            path,
            of_type: match specifiers.is_constexpr {
                true => constant(declarator.of_type),
                false => declarator.of_type,
            },
            storage: specifiers.storage,
            bits,
            initializer,
        })))
    }

    /// `(a, b)` or `{a, b}`, if one is here.
    pub(super) fn direct_initializer(&mut self) -> Option<Initializer> {
        self.attempt(|this| match this.peek() {
            "(" => this.arguments().map(Initializer::Arguments),
            _ => this.list().map(Initializer::Value),
        })
    }

    /// Reads what follows the declarator. A function that is `= delete` gives no item, and nor
    /// does one that is `= default` and copies or compares.
    fn function(
        &mut self,
        declarator: Declarator,
        specifiers: &Specifiers,
        context: Context,
    ) -> Option<Option<Item>> {
        let (Some(path), TypeSyntax::Function(mut signature)) =
            (declarator.path, declarator.of_type)
        else {
            return None;
        };
        let old_style_body = (declarator.parameters).and_then(|open| self.old_style_body(open));
        if let Some(body) = old_style_body {
            let parameters = &mut Rc::get_mut(&mut signature)?.parameters;
            self.scoped(|this| this.old_style_parameters(parameters, body))?;
        }
        self.skip_trailing_annotations(true);
        let initializers = self.scoped(|this| this.member_initializers(&signature))?;
        let mut body = None;
        if self.eat("=") {
            let word = self.peek();
            self.at += 1;
            match word {
                "default" if signature.parameters.is_empty() => body = Some(Rc::default()),
                "default" | "delete" => return Some(None),
                _ => {}
            }
        } else if matches!(self.peek(), "{" | "try") {
            // In a block this is rather a macro that heads a loop.
            (context != Context::Block || specifiers.base.is_some()).then_some(())?;
            body = Some(self.function_body()?);
            self.names.postpone_function(path.span);
            let parameters = &mut Rc::get_mut(&mut signature)?.parameters;
            let is_old_style = context == Context::File && parameters.iter().all(is_lone_name);
            for parameter in parameters.iter_mut().filter(|_| is_old_style) {
                name_untyped(parameter, |name| {
                    let is_type = self.names.meaning(name).is_type() || name.ends_with("_t");
                    !is_type && name.starts_with(char::is_lowercase)
                });
            }
        }
        let is_typed = specifiers.base.is_some() || body.is_some() && context == Context::File;
        if is_typed && !matches!(context, Context::Class(tag) if tag == &**path.name()) {
            self.declare_value(&path, context);
        }
        Some(Some(Item::Function(Rc::new(Function {
            path,
            signature,
            storage: specifiers.storage,
            is_virtual: specifiers.is_virtual,
            is_explicit: specifiers.is_explicit,
            initializers,
            body,
        }))))
    }

    /// In `f() try {…} catch (…) {…}`, the body is the whole `try` statement.
    fn function_body(&mut self) -> Option<Rc<[Token]>> {
        let start = self.at;
        let is_try = self.eat("try");
        self.opens(self.at, "{").then_some(())?;
        self.skip();
        if !is_try {
            return Some(self.tokens_between(start, self.at - 1).into());
        }
        while self.sees("catch") {
            self.at = self.after(self.after_call(self.at));
        }
        Some(self.tokens_between(start - 1, self.at).into())
    }

    /// A constructor's `: a(1), b{2}`.
    fn member_initializers(&mut self, signature: &Signature) -> Option<Vec<(Path, Initializer)>> {
        let mut initializers = Vec::new();
        if self.eat(":") {
            self.names.declare_parameters(&signature.parameters);
            while initializers.is_empty() || self.eat(",") {
                initializers.push((self.path(Usage::Type)?, self.direct_initializer()?));
                self.eat("...");
            }
        }
        Some(initializers)
    }

    /// Reads the declarations between the `)` of a K&R definition and its `{` at `body`.
    fn old_style_parameters(&mut self, parameters: &mut [Parameter], body: usize) -> Option<()> {
        for parameter in &mut *parameters {
            name_untyped(parameter, |_| true);
        }
        while self.at < body {
            let specifiers = self.specifiers(Context::Parameter)?;
            loop {
                let declarator = self.declarator(&specifiers, Context::Parameter)?;
                let name = declarator.path.map(|path| path.name().clone());
                self.steps.spend(parameters.len())?;
                if let Some(parameter) = parameters.iter_mut().find(|p| p.name == name) {
                    parameter.of_type = declarator.of_type;
                }
                self.skip_trailing_annotations(false);
                if !self.eat(",") {
                    break;
                }
            }
            self.expect(";")?;
        }
        Some(())
    }
}

/// For GNU C's `constructor` attribute: a global whose first value is a call of the function.
fn call_at_start(function: &Path) -> Item {
    let mut path = function.clone();
    path.segments[0].name = format!("call of {}", function.name()).into();
    let call = Expr::Call(Box::new(Expr::Name(function.clone())), Vec::new());
    Item::Variable(Rc::new(Variable {
        path,
        of_type: INT,
        storage: Storage::Static,
        bits: None,
        initializer: Some(Initializer::Value(call)),
    }))
}

/// The `a` of a K&R `f(a)` is at first read as a type. This makes it an `int` of that name.
fn name_untyped(parameter: &mut Parameter, is_name: impl Fn(&str) -> bool) {
    if let TypeSyntax::Named(path) = &parameter.of_type
        && is_lone_name(parameter)
        && is_name(path.name())
    {
        (parameter.name, parameter.of_type) = (Some(path.name().clone()), INT);
    }
}

fn is_lone_name(parameter: &Parameter) -> bool {
    parameter.name.is_none()
        && matches!(&parameter.of_type, TypeSyntax::Named(path) if path.qualifier().is_empty())
}
