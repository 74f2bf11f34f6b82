//! Which names are types and which are values, as far as is known.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use yaxx_text::files::Span;

use super::tree::{Function, Name, Parameter, TypeSyntax};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Unknown,
    Value,
    Type,
    /// The tag of a record or enum, or a name that was used as a type. A value may have the same
    /// name, as in `struct stat stat;`, and then hides it.
    LikelyType,
    TypeTemplate,
    FunctionTemplate,
    /// A type in one file or namespace and a value in another, so as good as unknown.
    Either,
}

/// What outlasts the reading of one file.
#[derive(Clone, Default)]
pub(super) struct Globals {
    meanings: FxHashMap<Name, Meaning>,
    /// The template parameters that a function's body can see, by the span of its name.
    template_parameters: FxHashMap<Span, Rc<[(Name, Meaning)]>>,
}

pub(super) struct Names<'a> {
    /// Only borrowed while a body is read, which makes all that it declares local.
    globals: Cow<'a, Globals>,
    locals: FxHashMap<Name, Meaning>,
    /// Each local declaration in order, with the meaning that it hides.
    hidden: Vec<(Name, Option<Meaning>)>,
    /// Of the templates around this place.
    pub template_parameters: Rc<[(Name, Meaning)]>,
}

impl Meaning {
    pub fn is_type(self) -> bool {
        matches!(self, Self::Type | Self::LikelyType | Self::TypeTemplate)
    }

    pub fn is_value(self) -> bool {
        matches!(self, Self::Value | Self::FunctionTemplate)
    }

    pub fn is_template(self) -> bool {
        matches!(self, Self::TypeTemplate | Self::FunctionTemplate)
    }
}

impl Globals {
    pub fn declare(&mut self, name: Name, new: Meaning) {
        let meaning = self.meanings.entry(name).or_insert(new);
        *meaning = match (*meaning, new) {
            (old, Meaning::LikelyType) => old,
            (Meaning::LikelyType, _) => new,
            (old, _) if old.is_type() != new.is_type() || old == Meaning::Either => Meaning::Either,
            (old, _) if old.is_template() => old,
            _ => new,
        };
    }
}

impl<'a> Names<'a> {
    pub fn new(globals: Cow<'a, Globals>) -> Self {
        Self {
            globals,
            locals: FxHashMap::default(),
            hidden: Vec::new(),
            template_parameters: Rc::default(),
        }
    }

    pub fn into_globals(self) -> Globals {
        self.globals.into_owned()
    }

    pub fn meaning(&self, name: &str) -> Meaning {
        self.declared(name)
            .unwrap_or_else(|| match standard_type(name) {
                Some(_) => Meaning::Type,
                None if name.starts_with(['$', '@']) => Meaning::Value,
                None => Meaning::Unknown,
            })
    }

    /// Of `qualifier::name`, or of `name` if `qualifier` is empty. An unseen namespace may well
    /// have a type with the name of some value here.
    pub fn qualified_meaning(&self, qualifier: &str, name: &str) -> Meaning {
        match self.meaning(name) {
            Meaning::Value if !qualifier.is_empty() && !self.meaning(qualifier).is_type() => {
                Meaning::Unknown
            }
            meaning => meaning,
        }
    }

    /// What `bool` or `wchar_t` stands for, unless the code has its own.
    pub fn built_in(&self, name: &str) -> Option<TypeSyntax> {
        standard_type(name).filter(|_| self.declared(name).is_none_or(Meaning::is_value))
    }

    fn declared(&self, name: &str) -> Option<Meaning> {
        let local = self.locals.get(name);
        local.or_else(|| self.globals.meanings.get(name)).copied()
    }

    /// For good, unless a body is being read. The types in a class are declared so too, since
    /// qualified names are looked up by their last part.
    pub fn declare(&mut self, name: &Name, meaning: Meaning) {
        if meaning == Meaning::LikelyType && self.meaning(name) != Meaning::Unknown {
            return;
        }
        match &mut self.globals {
            Cow::Owned(globals) => globals.declare(name.clone(), meaning),
            Cow::Borrowed(_) => self.declare_local(name, meaning),
        }
    }

    pub fn declare_local(&mut self, name: &Name, meaning: Meaning) {
        let hidden = self.locals.insert(name.clone(), meaning);
        self.hidden.push((name.clone(), hidden));
    }

    pub fn declare_parameters(&mut self, parameters: &[Parameter]) {
        for name in parameters.iter().filter_map(|p| p.name.as_ref()) {
            self.declare_local(name, Meaning::Value);
        }
    }

    pub fn mark(&self) -> usize {
        self.hidden.len()
    }

    pub fn forget_since(&mut self, mark: usize) {
        for (name, hidden) in self.hidden.drain(mark..).rev() {
            match hidden {
                Some(meaning) => self.locals.insert(name, meaning),
                None => self.locals.remove(&name),
            };
        }
    }

    /// Keeps what [`Self::enter_function`] will need for the function that is named at `span`.
    pub fn postpone_function(&mut self, span: Span) {
        if let Cow::Owned(globals) = &mut self.globals
            && !self.template_parameters.is_empty()
        {
            (globals.template_parameters).insert(span, self.template_parameters.clone());
        }
    }

    pub fn enter_function(&mut self, function: &Function) {
        let kept = self.globals.template_parameters.get(&function.path.span);
        for (name, meaning) in kept.cloned().as_deref().unwrap_or_default() {
            self.declare_local(name, *meaning);
        }
        self.declare_parameters(&function.signature.parameters);
    }
}

/// The types that are keywords in C++ and plain names in C.
fn standard_type(name: &str) -> Option<TypeSyntax> {
    let (bytes, is_signed) = match name {
        "bool" => return Some(TypeSyntax::Bool),
        "wchar_t" => (4, true),
        "char8_t" => (1, false),
        "char16_t" => (2, false),
        "char32_t" => (4, false),
        _ => return None,
    };
    Some(TypeSyntax::Integer { bytes, is_signed })
}
