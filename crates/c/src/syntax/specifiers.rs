//! What precedes the declarators of a declaration: the base type and words such as `static`.

use super::cursor::Reader;
use super::declaration::Context;
use super::guess::Guess;
use super::lexeme::Class;
use super::names::Meaning;
use super::path::Usage;
use super::tree::{Path, Storage, TypeSyntax};

pub(super) const INT: TypeSyntax = TypeSyntax::Integer {
    bytes: 4,
    is_signed: true,
};

pub(super) struct Specifiers {
    /// `None` for a constructor, and where old C leaves out `int`.
    pub base: Option<TypeSyntax>,
    /// Of the tree of `base`.
    pub height: usize,
    pub storage: Storage,
    pub is_const: bool,
    pub is_constexpr: bool,
    pub is_typedef: bool,
    pub is_friend: bool,
    pub is_virtual: bool,
    pub is_explicit: bool,
}

/// What a name among the specifiers turns out to be.
enum Role {
    Type,
    /// A macro with arguments that makes a type, as in `LIST_OF(item) items;`.
    TypeMacro,
    /// A macro that can be left out, as in `EXPORT int f();`.
    Annotation,
    /// The name being declared.
    Declarator,
}

impl Specifiers {
    pub fn of_type(&self) -> TypeSyntax {
        let base = self.base.clone().unwrap_or(INT);
        if self.is_const { constant(base) } else { base }
    }
}

impl Reader<'_> {
    /// A type in a cast, in `sizeof` or among a template's arguments.
    pub(super) fn type_name(&mut self) -> Option<TypeSyntax> {
        self.nested(|this| {
            let specifiers = this.specifiers(Context::TypeName)?;
            (specifiers.base.is_some() || specifiers.is_const).then_some(())?;
            Some(this.declarator(&specifiers, Context::TypeName)?.of_type)
        })
    }

    /// A type that ends before any bracket, as after `new` or `operator`.
    pub(super) fn simple_type(&mut self) -> Option<TypeSyntax> {
        self.nested(|this| {
            let specifiers = this.specifiers(Context::TypeName)?;
            specifiers.base.as_ref()?;
            this.pointers(specifiers.of_type())
        })
    }

    pub(super) fn specifiers(&mut self, context: Context) -> Option<Specifiers> {
        // A `const` may yet come after the base type.
        self.below(1, |this| this.read_specifiers(context))
    }

    fn read_specifiers(&mut self, context: Context) -> Option<Specifiers> {
        let mut found = Specifiers {
            base: None,
            height: 0,
            storage: Storage::Plain,
            is_const: false,
            is_constexpr: false,
            is_typedef: false,
            is_friend: false,
            is_virtual: false,
            is_explicit: false,
        };
        let mut basic = Vec::new();
        // The base is a name that may yet prove to be a macro before the real type.
        let (mut is_tentative, mut is_macro) = (false, false);
        loop {
            let has_base = found.base.is_some() || !basic.is_empty();
            match self.class(self.at) {
                Class::Modifier => self.modifier(&mut found),
                Class::Basic | Class::Tag | Class::TypeOf
                    if found.base.is_some() && !is_tentative =>
                {
                    return None;
                }
                Class::Basic => {
                    basic.push(self.peek());
                    (found.base, is_tentative) = (None, false);
                    self.at += 1;
                }
                Class::Tag => {
                    (found.base, is_tentative) = (Some(self.nested(Self::tagged_type)?), false);
                }
                Class::TypeOf => {
                    (found.base, is_tentative) = (Some(self.nested(Self::type_of)?), false);
                }
                _ if has_base && !(is_tentative && self.sees_real_type(is_macro, context)) => {
                    if !self.is_leading_annotation(self.at) {
                        break;
                    }
                    self.at = self.after_call(self.at);
                }
                _ => match self.role(context) {
                    Role::Declarator => break,
                    Role::Annotation => self.at = self.after_call(self.at),
                    role => {
                        is_macro = self.is_macro(self.at);
                        let path = self.path(Usage::Type)?;
                        is_tentative = !self.names.meaning(path.name()).is_type();
                        found.base = Some(self.named_type(path));
                        if matches!(role, Role::TypeMacro) {
                            self.skip();
                        }
                    }
                },
            }
        }
        match &found.base {
            None if !basic.is_empty() => found.base = Some(self.basic_type(&basic)),
            // From `Foo x`, learn that `(Foo) - 1` is a cast.
            Some(TypeSyntax::Named(path))
                if !is_macro
                    && path.segments.len() == 1
                    && context != Context::TypeName
                    && self.is_name(self.after_pointers(self.at)) =>
            {
                self.names.declare(path.name(), Meaning::LikelyType);
            }
            _ => {}
        }
        found.height = self.height + 1;
        Some(found)
    }

    fn modifier(&mut self, found: &mut Specifiers) {
        match self.peek() {
            "const" => found.is_const = true,
            "constexpr" => found.is_constexpr = true,
            "static" => found.storage = Storage::Static,
            "extern" => {
                found.storage = Storage::Extern;
                self.at += usize::from(self.class(self.at + 1) == Class::Literal);
            }
            "typedef" => found.is_typedef = true,
            "friend" => found.is_friend = true,
            "virtual" => found.is_virtual = true,
            "explicit" => found.is_explicit = true,
            _ => {}
        }
        self.at += 1;
    }

    /// Whether the name here is the type, though an unknown name came before: `EXPORT Foo *f();`.
    fn sees_real_type(&self, follows_macro: bool, context: Context) -> bool {
        let Some(name) = self.outline(self.at, Usage::Type) else {
            return false;
        };
        let declared = self.after_pointers(name.end);
        let has_pointers = declared > name.end;
        let is_followed = has_pointers
            || self.is_name(declared) && (name.meaning.is_type() || !self.is_macro(declared))
            || name.meaning.is_type() && self.is_pointer_group(declared)
            || context == Context::TypeName;
        !name.is_special && is_followed && (follows_macro || !self.is_macro(self.at))
    }

    /// Of the name here, when no type has been seen yet.
    fn role(&self, context: Context) -> Role {
        let Some(name) = self.outline(self.at, Usage::Type).filter(|o| !o.is_special) else {
            return Role::Declarator;
        };
        let needs_type = matches!(context, Context::Parameter | Context::TypeName);
        match self.word(name.end) {
            "(" if self.is_pointer_group(name.end) => Role::Type,
            "(" if matches!(context, Context::Class(tag) if tag == name.last) => Role::Declarator,
            "(" if name.meaning.is_type() => Role::Type,
            "(" => match self.role_of_call(name.end).filter(|_| name.is_plain) {
                Some(role) => role,
                None if needs_type => Role::Type,
                None => Role::Declarator,
            },
            ";" | "=" | "," | "[" if !needs_type && !name.meaning.is_type() => Role::Declarator,
            _ => Role::Type,
        }
    }

    /// Of an unknown name with parentheses at `open`, if more of the declaration follows them.
    fn role_of_call(&self, open: usize) -> Option<Role> {
        let next = self.after(open);
        let name = self.after_pointers(next);
        if self.old_style_body(open).is_some() {
            return None;
        }
        if matches!(self.word(next), "*" | "&") {
            return Some(Role::TypeMacro);
        }
        if !self.is_name(name) {
            return self.class(name).is_specifier().then_some(Role::Annotation);
        }
        let is_declared = match self.word(name + 1) {
            "(" => !self.is_macro(name) && !self.names.meaning(self.word(name)).is_type(),
            word => matches!(word, ";" | "," | "=" | "[") || self.is_end(name + 1),
        };
        Some(if is_declared {
            Role::TypeMacro
        } else {
            Role::Annotation
        })
    }

    pub(super) fn named_type(&self, path: Path) -> TypeSyntax {
        (self.names.built_in(path.name())).unwrap_or(TypeSyntax::Named(path))
    }

    fn type_of(&mut self) -> Option<TypeSyntax> {
        let is_atomic = self.sees("_Atomic");
        self.at += 1;
        let of_type = self.inside("(", |this| {
            let is_type = is_atomic || this.guess_type(this.at) == Guess::Yes;
            let as_type = this.attempt(|this| {
                is_type.then_some(())?;
                let of_type = this.type_name().filter(|_| this.is_done());
                of_type.filter(|of_type| !matches!(of_type, TypeSyntax::Function(_)))
            });
            as_type.or_else(|| Some(TypeSyntax::Of(Box::new(this.enclosed_expression()))))
        })?;
        if self.sees("::") {
            return self.path(Usage::Type).map(TypeSyntax::Named);
        }
        Some(of_type)
    }

    /// The type that words such as `unsigned` and `long` make together.
    pub(super) fn basic_type(&self, words: &[&str]) -> TypeSyntax {
        let has = |word| words.contains(&word);
        if has("__int128") || has("_Complex") {
            return TypeSyntax::Named(self.plain_path("__int128_t".into(), self.at - 1));
        }
        let bytes = match words {
            ["auto" | "__auto_type"] => return TypeSyntax::Auto,
            _ if has("void") => return TypeSyntax::Void,
            _ if has("_Bool") => return TypeSyntax::Bool,
            _ if has("float") => return TypeSyntax::Float { bytes: 4 },
            _ if has("double") && has("long") => return TypeSyntax::Float { bytes: 16 },
            _ if has("double") => return TypeSyntax::Float { bytes: 8 },
            _ if has("char") => 1,
            _ if has("short") => 2,
            _ if has("long") || has("__int64") => 8,
            _ => 4,
        };
        let is_signed = !has("unsigned");
        TypeSyntax::Integer { bytes, is_signed }
    }
}

pub(super) fn constant(of_type: TypeSyntax) -> TypeSyntax {
    match of_type {
        TypeSyntax::Const(_) | TypeSyntax::Reference(_) | TypeSyntax::Function(_) => of_type,
        TypeSyntax::Array(element, length) => {
            TypeSyntax::Array(Box::new(constant(*element)), length)
        }
        _ => TypeSyntax::Const(Box::new(of_type)),
    }
}
