//! Making, copying and destroying the objects of classes.

use super::Lowering;
use super::declarations::{Binding, DeclarationId, UnitKind};
use super::lookup::Want;
use super::overloads::Callee;
use super::records::{Field, RecordId};
use super::types::Type;
use super::values::{Argument, Items, Value};
use crate::native::Native;
use crate::syntax::tree::{Expr, Initializer, Path, TypeSyntax};

impl Lowering<'_> {
    pub(super) fn constructors(&self, class: RecordId) -> Vec<DeclarationId> {
        let tag = self.records[class].tag();
        let mut ids = tag
            .map(|tag| self.own_members(class, tag, Want::Value))
            .unwrap_or_default();
        ids.retain(|&id| self.declarations.function(id).is_some());
        ids
    }

    pub(super) fn copy_constructor(&mut self, class: RecordId) -> Option<Callee> {
        let wanted = [Type::Reference(self.types.id(Type::Record(class)))];
        let mut ids = self.constructors(class);
        ids.retain(|&id| self.declarations.has_body(id));
        let mut callees = ids
            .into_iter()
            .filter_map(|id| self.callee(id, Some(class), &[], &[]));
        callees.find(|it| it.signature.parameters == wanted)
    }

    pub(super) fn is_library_class(&self, class: RecordId) -> bool {
        self.declarations.kind(self.records[class].home.unit) == UnitKind::Library
    }

    /// The `T` of an `initializer_list<T>`.
    pub(super) fn listed_type(&self, of_type: Type) -> Option<Type> {
        let record = &self.records[of_type.record()?];
        match (record.tag(), &record.arguments[..]) {
            (Some("initializer_list"), &[Binding::Type(element)]) => Some(element),
            _ => None,
        }
    }

    /// `T(a, b)`, for any type.
    pub(super) fn construct_temporary(&mut self, of_type: Type, arguments: Vec<Argument>) -> Value {
        let made = self.temporary(of_type);
        self.construct(made, arguments);
        made
    }

    pub(super) fn construct(&mut self, target: Value, mut arguments: Vec<Argument>) {
        let Type::Record(class) = target.of_type else {
            return match arguments.len() {
                0 => self.zero_and_construct(target),
                // An unknown type that is made from anything but a number is some class.
                1 if target.of_type == Type::Unknown
                    && !self.is_in_library()
                    && !matches!(&arguments[0], Argument::Value(it) if it.of_type.is_number()) =>
                {
                    self.make_unknown(target);
                }
                1 => _ = self.initialize(target, arguments.pop()),
                _ => self.make_unknown(target),
            };
        };
        let only = match arguments[..] {
            [Argument::Value(value)] => Some(value),
            _ => None,
        };
        if let Some(source) = only.and_then(|it| self.as_base(it, target.of_type)) {
            return self.copy_object(target, source);
        }
        let ids = self.constructors(class);
        let chosen = self.choose(&ids, Some(class), &[], &arguments);
        // A value of an unknown type may well be an object of this class.
        let is_vague = only.is_some_and(|it| it.of_type == Type::Unknown);
        let is_apt = |it: &Callee| {
            !is_vague || matches!(it.signature.parameters[..], [Type::Pointer(_), ..])
        };
        match chosen.filter(is_apt) {
            Some(callee) if callee.syntax.body.is_some() => {
                _ = self.invoke(&callee, Some(target), arguments)
            }
            None if arguments.is_empty() => {
                self.zero(target);
                self.construct_members(target, class, &[]);
            }
            _ => self.make_unknown(target),
        }
    }

    /// From a braced list, for a class that is no aggregate.
    pub(super) fn construct_from_list(&mut self, target: Value, class: RecordId, items: Items) {
        if let Some(element) = self.listed_type(target.of_type) {
            let count = self.draft.constant(items.len() as i64);
            let array = Type::Array(self.types.id(element), Some(items.len() as u32));
            let array = self.local(array);
            self.initialize(array, Some(Argument::List(items)));
            let address = self.address(array);
            self.store(target.part(Type::LONG, 0, None), address);
            return self.store(target.part(Type::LONG, 8, None), count);
        }
        let whole = [Argument::List(items.clone())];
        let mut ids = self.constructors(class);
        ids.retain(|&id| {
            let first = self
                .callee(id, Some(class), &[], &[])
                .and_then(|it| it.signature.parameters.first().copied());
            first.is_some_and(|it| self.listed_type(self.types.without_reference(it)).is_some())
        });
        match self
            .choose(&ids, Some(class), &[], &whole)
            .filter(|_| !items.is_empty())
        {
            Some(callee) => _ = self.invoke(&callee, Some(target), whole.into()),
            None => self.construct(target, items.into_iter().map(|item| item.1).collect()),
        }
    }

    /// For a variable that is given no value.
    pub(super) fn construct_by_default(&mut self, target: Value) {
        let class = self.innermost(target.of_type).record();
        if let Some(class) = class.filter(|&it| self.layout(it).has_construction) {
            self.each_element(target, None, |this, element, _| {
                match this.constructors(class).is_empty() {
                    true => this.construct_members(element, class, &[]),
                    false => this.construct(element, Vec::new()),
                }
            });
        }
    }

    pub(super) fn zero_and_construct(&mut self, target: Value) {
        self.zero(target);
        self.construct_by_default(target);
    }

    /// What a constructor does before its body.
    pub(super) fn initialize_members(
        &mut self,
        class: RecordId,
        initializers: &[(Path, Initializer)],
    ) {
        let object = self.this_as(class);
        match initializers {
            [(path, other)] if self.records[class].tag() == Some(path.name()) => {
                self.initialize_as_written(object, other);
            }
            _ => self.construct_members(object, class, initializers),
        }
    }

    fn construct_members(
        &mut self,
        object: Value,
        class: RecordId,
        initializers: &[(Path, Initializer)],
    ) {
        for field in &self.layout(class).fields {
            let part = object.part(field.of_type, field.offset, field.bits);
            let given = initializers.iter().find(|(path, _)| match field.syntax {
                Some(_) => *path.name() == field.name,
                None => self.type_at(&path.segments) == Some(field.of_type),
            });
            self.nested(|this| match given {
                Some((_, initializer)) => _ = this.initialize_as_written(part, initializer),
                None if this.initialize_as_declared(object, class, field) => {}
                None if this.records[class].syntax.is_union => {}
                None => this.construct_by_default(part),
            });
        }
    }

    /// False if the field's declaration gives it no value.
    pub(super) fn initialize_as_declared(
        &mut self,
        object: Value,
        class: RecordId,
        field: &Field,
    ) -> bool {
        let Some(initializer) = field.syntax.as_ref().and_then(|it| it.initializer.as_ref()) else {
            return false;
        };
        let this = self.address(object);
        let outer = self.body.this.replace(this);
        let part = object.part(field.of_type, field.offset, field.bits);
        self.within(self.records[class].home.clone(), |this| {
            this.initialize_as_written(part, initializer)
        });
        self.body.this = outer;
        true
    }

    /// Makes `target` as a copy of `source`, which has the same type.
    pub(super) fn copy_object(&mut self, target: Value, source: Value) {
        let class = self.innermost(target.of_type).record();
        let class = class.filter(|&it| self.layout(it).has_copying && !source.is_temporary());
        let constructor = class.and_then(|it| self.copy_constructor(it));
        if constructor.is_none() {
            let size = self.size(target.of_type);
            self.copy_bytes(target, source, size);
        }
        let Some(class) = class else {
            return;
        };
        self.each_element(target, Some(source), |this, target, source| {
            if let Some(constructor) = &constructor {
                this.invoke(constructor, Some(target), vec![Argument::Value(source)]);
                return;
            }
            for field in &this.layout(class).fields {
                if this
                    .innermost(field.of_type)
                    .record()
                    .is_some_and(|it| this.layout(it).has_copying)
                {
                    let [target, source] =
                        [target, source].map(|it| it.part(field.of_type, field.offset, None));
                    this.nested(|this| this.copy_object(target, source));
                }
            }
        });
    }

    /// For a class without an `operator=`: a copy is made, and then takes the object's place.
    pub(super) fn assign_object(&mut self, target: Value, argument: Argument) {
        let is_plain = target
            .of_type
            .record()
            .is_none_or(|it| !self.layout(it).has_copying);
        let source = match argument {
            Argument::Value(value) if is_plain && value.of_type == target.of_type => value,
            _ => {
                let copy = self.temporary(target.of_type);
                self.initialize(copy, Some(argument))
            }
        };
        let size = self.size(target.of_type);
        self.copy_bytes(target, source, size);
    }

    /// Calls `lower` for an object, or for each element of an array, with its like in `other`.
    fn each_element(
        &mut self,
        whole: Value,
        other: Option<Value>,
        lower: impl FnOnce(&mut Self, Value, Value),
    ) {
        let (element, other) = (self.innermost(whole.of_type), other.unwrap_or(whole));
        if element == whole.of_type {
            return lower(self, whole, other);
        }
        let count = self.size(whole.of_type) / self.size(element).max(1);
        let count = self.draft.constant(count.into());
        self.repeat(count, |this, index| {
            let [first, second] = [whole, other].map(|it| this.element(it, element, index));
            lower(this, first, second);
        });
    }

    pub(super) fn make_unknown(&mut self, target: Value) {
        let cause = self.unmodelled();
        match target.of_type.is_compound() {
            true => {
                self.zero(target);
                self.forget(target, cause);
            }
            false => self.store(target, cause),
        }
    }

    pub(super) fn new_expression(
        &mut self,
        written: &TypeSyntax,
        initializer: Option<&Initializer>,
    ) -> Value {
        let (element, count) = match written {
            TypeSyntax::Array(element, Some(count)) => {
                (self.resolve(element), self.expression(count))
            }
            _ => (self.resolve(written), self.integer(1, Type::LONG)),
        };
        let (count, size) = (self.convert(count, Type::LONG), self.size(element));
        let bytes = self.offset(crate::code::Register::ZERO, count, size.into());
        let address = self.native(Native::Malloc, &[bytes]);
        let first = Value::pointed_to(element, address);
        match (written, initializer) {
            (TypeSyntax::Array(..), Some(Initializer::Value(list @ Expr::List(_)))) => {
                let (array, list) = (
                    Type::Array(self.types.id(element), None),
                    self.argument(list),
                );
                self.initialize(Value::pointed_to(array, address), Some(list));
            }
            (TypeSyntax::Array(..), _) if element.is_compound() => {
                self.repeat(count, |this, index| {
                    let made = this.element(first, element, index);
                    this.construct_by_default(made);
                })
            }
            (TypeSyntax::Array(..), _) => {}
            (_, Some(initializer)) => _ = self.initialize_as_written(first, initializer),
            (_, None) => self.construct_by_default(first),
        }
        Value::held(self.types.pointer(element), address)
    }

    /// Memory is collected, so only the destructor is left to run.
    pub(super) fn delete(&mut self, pointer: &Expr) -> Value {
        let pointer = self.read_expression(pointer);
        if let Some(target) = self
            .types
            .target(pointer.of_type)
            .filter(|&it| self.destructor(it).is_some())
        {
            let after = self.label();
            self.jump_on(pointer, false, after);
            let object = Value::pointed_to(target, self.register(pointer));
            self.destroy(object);
            self.place_label(after);
        }
        Value::VOID
    }

    pub(super) fn destructor(&mut self, of_type: Type) -> Option<Callee> {
        let ancestors = self.ancestors(of_type.record()?);
        ancestors.into_iter().find_map(|(class, _)| {
            let ids = self.own_members(
                class,
                &format!("~{}", self.records[class].tag()?),
                Want::Value,
            );
            let id = ids.into_iter().find(|&id| self.declarations.has_body(id))?;
            self.callee(id, Some(class), &[], &[])
        })
    }

    pub(super) fn destroy(&mut self, object: Value) {
        if let Some(destructor) = self.destructor(object.of_type) {
            self.invoke(&destructor, Some(object), Vec::new());
        }
    }
}
