//! Types, as far as they change values: sizes and signs, members' order, and containers.

use std::rc::Rc;

use super::Reader;
use super::names::Binding;
use crate::code::expr::{Expr, Op};
use crate::code::graph::{Holds, Slot};
use crate::code::value::{Binary, Conversion, View};

const QUALIFIERS: &[&str] = &[
    "const",
    "volatile",
    "static",
    "extern",
    "register",
    "inline",
    "typedef",
    "constexpr",
    "thread_local",
    "_Thread_local",
    "__thread",
    "__inline",
    "__inline__",
    "mutable",
    "typename",
    "restrict",
    "__restrict",
    "__extension__",
];
const BASIC: &[&str] = &[
    "void", "char", "short", "int", "long", "signed", "unsigned", "float", "double", "bool",
    "_Bool", "auto",
];
const TAGGED: &[&str] = &["struct", "union", "class", "enum"];

const MAX_DIMENSIONS: usize = 16;

/// Taken for a pointer, a structure or an unknown type. Sizes are mostly divided by each other.
const WORD: i64 = 8;

#[derive(Clone, Default)]
pub(super) struct Type {
    pub base: Base,
    pub pointers: usize,
    /// Outermost first; `None` where it is not given or not known.
    pub dimensions: Vec<Option<i64>>,
    pub is_reference: bool,
    pub is_const: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Base {
    Number(Conversion),
    Container(View),
    /// An index in `Names::records`.
    Record(usize),
    #[default]
    Other,
}

#[derive(Default)]
pub(super) struct Specifiers {
    pub base: Type,
    pub is_static: bool,
    pub is_extern: bool,
    pub is_typedef: bool,
}

impl Type {
    pub fn of(base: Base) -> Self {
        Self {
            base,
            ..Self::default()
        }
    }

    pub fn levels(&self) -> usize {
        self.pointers + self.dimensions.len()
    }

    pub fn element(&self) -> Self {
        let mut element = self.clone();
        if element.dimensions.is_empty() {
            element.pointers = element.pointers.saturating_sub(1);
        } else {
            element.dimensions.remove(0);
        }
        element
    }

    pub fn view(&self) -> View {
        match (self.base, self.levels()) {
            (Base::Container(view), 0) => view,
            (Base::Number(Conversion::Signed(8)), 1) => View::Chars,
            (Base::Number(Conversion::Unsigned(8)), 1) => View::UnsignedChars,
            _ => View::Plain,
        }
    }

    pub fn conversion(&self) -> Conversion {
        match (self.base, self.levels(), self.view()) {
            (Base::Number(conversion), 0, _) => conversion,
            (_, _, view @ (View::Chars | View::UnsignedChars | View::String)) => {
                Conversion::View(view)
            }
            (_, 1.., _) => Conversion::View(View::Plain),
            _ => Conversion::None,
        }
    }

    pub fn holds(&self) -> Holds {
        match (self.base, self.levels()) {
            (Base::Number(_), 0) if !self.is_alias() => Holds::Number,
            (Base::Number(_), 1) | (Base::Container(View::String), 0) => Holds::Numbers,
            _ => Holds::Anything,
        }
    }

    /// Whether it is a reference that must be kept as a pointer. Other objects are shared anyway.
    pub fn is_alias(&self) -> bool {
        let is_scalar = matches!(self.base, Base::Number(_)) || self.pointers > 0;
        self.is_reference && is_scalar && (!self.is_const || self.pointers > 0)
    }

    /// Whether a variable of this type has a block of its own.
    pub fn has_storage(&self) -> bool {
        !self.dimensions.is_empty()
            || self.pointers == 0 && !self.is_reference && matches!(self.base, Base::Container(_))
    }

    pub fn size(&self) -> Option<i64> {
        let element = match (self.base, self.pointers) {
            (Base::Number(Conversion::Signed(bits) | Conversion::Unsigned(bits)), 0) => {
                i64::from(bits / 8)
            }
            _ => WORD,
        };
        (self.dimensions.iter()).try_fold(element, |size, &count| size.checked_mul(count?))
    }
}

impl Reader<'_> {
    /// Whether the token at `index` can only start a type.
    pub(super) fn is_type_at(&self, index: usize) -> bool {
        [QUALIFIERS, BASIC, TAGGED]
            .iter()
            .any(|words| self.cursor.is_at(index, words))
            || self.cursor.type_name_at(index).is_some_and(|(name, _)| {
                matches!(self.names.find(&name), Some(Binding::Type(_)))
                    || !self.is_value(&name) && standard_number(&name).is_some()
            })
    }

    /// The type that a name stands for; `Other` if it comes from a header.
    pub(super) fn named_type(&self, name: &str) -> Type {
        if let Some(Binding::Type(defined)) = self.names.find(name) {
            return defined.clone();
        }
        Type::of(match name {
            "string" | "string_view" => Base::Container(View::String),
            "vector" | "stack" | "deque" | "list" | "array" => Base::Container(View::List),
            "map" | "unordered_map" | "set" | "unordered_set" => Base::Container(View::Map),
            _ => standard_number(name).map_or(Base::Other, Base::Number),
        })
    }

    /// What precedes the declarators. In a cast, no name that follows is being declared.
    pub(super) fn specifiers(&mut self, is_cast: bool) -> Option<Specifiers> {
        let mut specifiers = Specifiers::default();
        let (mut words, mut is_const, mut has_base) = (Vec::new(), false, false);
        loop {
            let at = self.cursor.at;
            if self.cursor.sees_any(QUALIFIERS) {
                is_const |= self.cursor.sees("const");
                specifiers.is_static |= self.cursor.sees("static");
                specifiers.is_extern |= self.cursor.sees("extern");
                specifiers.is_typedef |= self.cursor.sees("typedef");
                self.cursor.skip();
            } else if self.cursor.eat("__attribute__") {
                self.cursor.skip();
            } else if self.cursor.sees_any(BASIC) {
                self.cursor.spend(words.len() * BASIC.len())?;
                words.extend(self.cursor.name());
                (specifiers.base, has_base) = (Type::of(basic(&words)), true);
            } else if self.cursor.sees_any(TAGGED) {
                (specifiers.base, has_base) = (self.nested(Self::tagged_type)?, true);
            } else if let Some((name, end)) = self.cursor.type_name_at(at)
                && !has_base
                && (is_cast
                    || self.cursor.name_at(end).is_some()
                    || self.cursor.is_at(end, &["*", "&", "&&"]))
            {
                self.cursor.at = end;
                (specifiers.base, has_base) = (self.named_type(&name), true);
            } else {
                specifiers.base.is_const = is_const;
                return Some(specifiers);
            }
        }
    }

    /// The name, if any, and the type that one declarator makes of `base`.
    pub(super) fn declarator(&mut self, base: &Type) -> Option<(Option<Rc<str>>, Type)> {
        let mut declared = base.clone();
        while self.cursor.sees_any(&["*", "&", "&&"]) || self.cursor.sees_any(QUALIFIERS) {
            declared.pointers += usize::from(self.cursor.sees("*"));
            declared.is_reference |= self.cursor.sees_any(&["&", "&&"]);
            self.cursor.skip();
        }
        if self.cursor.sees("(") && self.cursor.is_at(self.cursor.at + 1, &["*"]) {
            // A pointer to a function or an array.
            let name = self.cursor.name_at(self.cursor.at + 2);
            self.cursor.skip();
            self.cursor.skip();
            return Some((
                name,
                Type {
                    pointers: 1,
                    ..Type::default()
                },
            ));
        }
        let named = self.cursor.type_name_at(self.cursor.at);
        let name = named.map(|(name, end)| {
            self.cursor.at = end;
            name
        });
        let mut dimensions = Vec::new();
        while self.cursor.sees("[") {
            let end = self.cursor.after(self.cursor.at);
            self.cursor.at += 1;
            dimensions.push(self.conditional().and_then(|size| size.as_int()));
            self.cursor.at = end;
        }
        declared.dimensions.splice(..0, dimensions);
        (declared.dimensions.len() <= MAX_DIMENSIONS).then_some((name, declared))
    }

    /// A type in a cast, `sizeof` or `new`.
    pub(super) fn type_name(&mut self) -> Option<Type> {
        let specifiers = self.specifiers(true)?;
        Some(self.declarator(&specifiers.base)?.1)
    }

    pub(super) fn type_of(&self, expr: &Expr) -> Type {
        match expr.op {
            Op::Variable(slot) | Op::Field(slot) => self.names.type_of(slot).clone(),
            Op::Storage(_) => self.type_of(&expr.args[0]),
            Op::Index => match self.type_of(&expr.args[0]) {
                pointer if pointer.levels() > 0 => pointer.element(),
                _ => Type::default(),
            },
            _ => Type::default(),
        }
    }

    fn tagged_type(&mut self) -> Option<Type> {
        let is_enum = self.cursor.eat("enum");
        self.cursor.eat_any(TAGGED);
        let tag = self.cursor.type_name_at(self.cursor.at).map(|(tag, end)| {
            self.cursor.at = end;
            tag
        });
        if self.cursor.sees(":") {
            self.cursor.skip_to(&["{", ";"]);
        }
        let base = match is_enum {
            true => Base::Number(Conversion::None),
            false => Base::Record(self.names.record(tag.clone())),
        };
        if self.cursor.sees("{") {
            let end = self.cursor.after(self.cursor.at);
            self.cursor.at += 1;
            match base {
                Base::Record(record) => self.names.records[record] = self.members(),
                _ => self.enumerators(),
            }
            self.cursor.at = end;
            if let Some(tag) = tag.filter(|tag| !self.is_value(tag)) {
                self.names.bind(tag, Binding::Type(Type::of(base)));
            }
        }
        Some(Type::of(base))
    }

    fn enumerators(&mut self) {
        let (mut value, operators) = (Expr::int(0), self.cursor.operators);
        while let Some(name) = self.cursor.name() {
            if self.cursor.eat("=") {
                value = self.argument();
                self.cursor.operators = operators;
            }
            // One that follows from a header's constant stays unknown.
            if let Some(known) = value.as_int() {
                self.names.bind(name, Binding::Constant(known));
                value = Expr::binary(Binary::Add, value, Expr::int(1));
            }
            self.cursor.eat(",");
        }
    }

    fn members(&mut self) -> Vec<Slot> {
        let mut members = Vec::new();
        while self.cursor.peek().is_some_and(|token| token.nesting() >= 0) {
            if self
                .cursor
                .eat_any(&["public", "private", "protected", ":", ";"])
            {
                continue;
            }
            let base = self.specifiers(false).unwrap_or_default().base;
            while let Some((Some(name), declared)) = self.declarator(&base)
                && !self.cursor.sees("(")
            {
                members.push(self.declare_field(&name, declared));
                self.cursor.skip_to(&[",", ";"]);
                if !self.cursor.eat(",") {
                    break;
                }
            }
            self.cursor.skip_to(&[";", "{"]);
            if self.cursor.sees("{") {
                self.cursor.skip();
            }
        }
        members
    }
}

fn basic(words: &[Rc<str>]) -> Base {
    let has = |word: &str| words.iter().any(|other| **other == *word);
    let bits = match () {
        () if has("void") || has("auto") || has("float") || has("double") => return Base::Other,
        () if has("bool") || has("_Bool") => return Base::Number(Conversion::Bool),
        () if has("char") => 8,
        () if has("short") => 16,
        () if has("long") => 64,
        () => 32,
    };
    Base::Number(if has("unsigned") {
        Conversion::Unsigned(bits)
    } else {
        Conversion::Signed(bits)
    })
}

/// The integer types of `<stdint.h>` and their usual other names.
fn standard_number(name: &str) -> Option<Conversion> {
    Some(match name.strip_suffix("_t").unwrap_or(name) {
        "int8" => Conversion::Signed(8),
        "uint8" | "uchar" | "u_char" => Conversion::Unsigned(8),
        "int16" => Conversion::Signed(16),
        "uint16" => Conversion::Unsigned(16),
        "int32" => Conversion::Signed(32),
        "uint32" => Conversion::Unsigned(32),
        "int64" | "uint64" => Conversion::Signed(64),
        "size" | "ssize" | "yy_size" | "ptrdiff" | "intmax" | "uintmax" if name.ends_with("_t") => {
            Conversion::Signed(64)
        }
        _ => return None,
    })
}
