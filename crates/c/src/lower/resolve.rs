//! From types as they are written to the types that they mean, and the values of enums.

use std::rc::Rc;

use super::Lowering;
use super::declarations::{Binding, DeclarationId, What};
use super::lookup::Want;
use super::records::RecordId;
use super::types::{MAX_SIZE, Signature, Type};
use super::values::Value;
use crate::arithmetic::Int;
use crate::syntax::tree::{self, Enum, Expr, Segment, TypeSyntax};
use crate::unknown::Origin;

/// For an array whose length is unknown. Such lengths are limits, which input stays below.
const PRESUMED_LENGTH: u32 = 4096;

impl Lowering<'_> {
    pub(super) fn resolve(&mut self, syntax: &TypeSyntax) -> Type {
        (self.nested(|this| this.resolve_here(syntax))).unwrap_or(Type::Unknown)
    }

    pub(super) fn resolve_signature(&mut self, syntax: &tree::Signature) -> Signature {
        let parameters = syntax.parameters.iter().map(|parameter| {
            let declared = self.resolve(&parameter.of_type);
            self.types.decayed(declared)
        });
        Signature {
            parameters: parameters.filter(|&it| it != Type::Void).collect(),
            result: self.resolve(&syntax.result),
            is_variadic: syntax.is_variadic,
        }
    }

    /// `None` unless it is an integer that is known before the program runs.
    pub(super) fn constant(&mut self, expression: &Expr) -> Option<i64> {
        let value = self.unevaluated(|this| this.read_expression(expression));
        self.known(value)
    }

    fn resolve_here(&mut self, syntax: &TypeSyntax) -> Type {
        match syntax {
            TypeSyntax::Void => Type::Void,
            TypeSyntax::Bool => Type::Bool,
            &TypeSyntax::Integer { bytes, is_signed } => {
                Type::Int(Int::of(bytes.min(8), is_signed))
            }
            &TypeSyntax::Float { bytes } => Type::Float(bytes),
            TypeSyntax::Auto => Type::Unknown,
            TypeSyntax::Named(path) => self.type_at(&path.segments).unwrap_or(Type::Unknown),
            TypeSyntax::Record(record) if record.members.is_some() => {
                Type::Record(self.record_for(record))
            }
            TypeSyntax::Record(record) => {
                self.tagged(record.tag.as_deref()).unwrap_or(Type::Unknown)
            }
            TypeSyntax::Enum(it) if it.values.is_some() || it.underlying.is_some() => {
                self.enum_type(it)
            }
            TypeSyntax::Enum(it) => self.tagged(it.tag.as_deref()).unwrap_or(Type::INT),
            TypeSyntax::Of(expression) => {
                self.unevaluated(|this| this.expression(expression).of_type)
            }
            TypeSyntax::Const(inner) => self.resolve(inner),
            TypeSyntax::Pointer(target) => {
                let target = self.resolve(target);
                self.types.pointer(target)
            }
            TypeSyntax::Reference(target) => {
                let target = self.resolve(target);
                Type::Reference(self.types.id(self.types.without_reference(target)))
            }
            TypeSyntax::Array(element, length) => {
                let element = self.resolve(element);
                let length = length.as_ref().map(|length| match self.constant(length) {
                    Some(length) => length.clamp(0, MAX_SIZE.into()) as u32,
                    None => PRESUMED_LENGTH,
                });
                Type::Array(self.types.id(element), length)
            }
            TypeSyntax::Function(signature) => {
                let signature = self.resolve_signature(signature);
                self.types.function(signature)
            }
        }
    }

    /// A segment that is no class is taken for a namespace.
    pub(super) fn type_at(&mut self, segments: &[Segment]) -> Option<Type> {
        let mut found: Option<Type> = None;
        for segment in segments {
            found = match found.and_then(Type::record) {
                Some(class) => self.type_in_class(class, segment),
                None => self.type_named(segment, Want::Type),
            };
        }
        found
    }

    fn tagged(&mut self, tag: Option<&str>) -> Option<Type> {
        let (name, arguments) = (tag?.into(), Vec::new());
        self.type_named(&Segment { name, arguments }, Want::Tag)
    }

    fn type_named(&mut self, segment: &Segment, want: Want) -> Option<Type> {
        if let Some(id) = self.find_local(&segment.name, want) {
            return Some(self.type_of(id, segment));
        }
        if let Some(Binding::Type(argument)) = self.template_argument(&segment.name) {
            return Some(argument);
        }
        let mut class = self.home.record;
        while let Some(record) = class {
            if let Some(found) = self.type_in_class(record, segment) {
                return Some(found);
            }
            class = self.records[record].outer;
        }
        // `typedef struct s s;` is one of several, and leads to another.
        let mut ids = self.find_globals(&segment.name, want);
        let nearest = self.declarations[*ids.first()?].home.unit;
        ids.retain(|&id| !self.is_library(id) || self.declarations[id].home.unit == nearest);
        let mut types = ids.into_iter().map(|id| self.type_of(id, segment));
        Some(
            types
                .find(|&it| it != Type::Unknown)
                .unwrap_or(Type::Unknown),
        )
    }

    fn type_in_class(&mut self, class: RecordId, segment: &Segment) -> Option<Type> {
        let is_named = |this: &Self, id: RecordId| this.records[id].tag() == Some(&*segment.name);
        let ancestors = self.ancestors(class).into_iter().map(|it| it.0);
        if let Some(itself) =
            { ancestors }.find(|&id| segment.arguments.is_empty() && is_named(self, id))
        {
            return Some(Type::Record(itself));
        }
        let (_, ids) = self.members_named(class, &segment.name, Want::Type)?;
        Some(self.type_of(ids[0], segment))
    }

    fn type_of(&mut self, id: DeclarationId, segment: &Segment) -> Type {
        let declaration = &self.declarations[id];
        let syntax = match (declaration.binding, declaration.what.clone()) {
            (Some(Binding::Type(bound)), _) => return bound,
            (_, What::Alias(syntax) | What::Tag(syntax)) => syntax,
            _ => return self.instantiate(id, &segment.arguments),
        };
        let home = declaration.home.clone();
        // What it is to a definition that refers to itself.
        self.bind(id, Binding::Type(Type::Unknown));
        let resolved = self.within(home, |this| this.resolve(&syntax));
        self.bind(id, Binding::Type(resolved));
        resolved
    }

    pub(super) fn bind(&mut self, id: DeclarationId, binding: Binding) {
        self.declarations.all[id.index()].binding = Some(binding);
    }

    /// As GCC has it, an enum is unsigned unless one of its values is negative.
    fn enum_type(&mut self, it: &Enum) -> Type {
        if let Some(underlying) = &it.underlying {
            return self.resolve(underlying);
        }
        let mut given = it
            .values
            .iter()
            .flatten()
            .filter_map(|value| value.1.as_ref());
        let is_negative = |value: &Expr| self.constant(value).is_some_and(|it| it < 0);
        // C++ promotes an enum to `int`, if its values fit.
        let is_signed = given.any(is_negative) || self.is_cpp;
        Type::Int(Int::of(4, is_signed))
    }

    /// Binds all the values of an enum, whose declarations follow each other.
    pub(super) fn bind_enumerators(&mut self, it: &Rc<Enum>, first: DeclarationId) {
        let values = || {
            (first.0..)
                .map(DeclarationId)
                .zip(it.values.iter().flatten())
        };
        let unknown = |this: &mut Self, path: &tree::Path| {
            let register = this.unknown(path.name(), Origin::Constant, Some(path.span));
            Value::held(Type::INT, register)
        };
        // What they are to a definition that refers to itself.
        let zero = self.integer(0, Type::Unknown);
        values().for_each(|(id, _)| self.bind(id, Binding::Value(zero)));
        let mut next = Some(0);
        for (id, (path, given)) in values() {
            next = given.as_ref().map_or(next, |given| self.constant(given));
            let value = match next {
                Some(value) if i32::try_from(value).is_ok() => self.integer(value, Type::INT),
                Some(value) if u32::try_from(value).is_ok() => {
                    self.integer(value, Type::Int(Int::of(4, false)))
                }
                Some(value) => self.integer(value, Type::LONG),
                None => unknown(self, path),
            };
            self.bind(id, Binding::Value(value));
            next = next.map(|value| value.wrapping_add(1));
        }
    }
}
