//! `a.b`, `a->b`, `*a` and `a[b]`.

use super::Lowering;
use super::habits::last_name;
use super::lookup::Want;
use super::records::RecordId;
use super::types::Type;
use super::values::{Argument, Value};
use crate::code::{Instruction, Register};
use crate::syntax::tree::{Expr, Name, Path};

/// `operator->` may give an object that has one too.
const MAX_ARROWS: usize = 4;

impl Lowering<'_> {
    pub(super) fn member(&mut self, object: &Expr, path: &Path, is_arrow: bool) -> Value {
        let (written, object) = (object, self.object(object, is_arrow));
        if let Ok(position) = path.name().parse() {
            return self
                .bound_part(object, position)
                .unwrap_or_else(|| self.unmodelled_value());
        }
        if let Some(member) = self.member_of(object, path.name()) {
            self.visit_member(object, path.name(), member);
            return member;
        }
        let member = self.member_by_name(written, object, path, is_arrow);
        if is_arrow {
            self.visit_untyped_member(written, path.name(), member);
        }
        member
    }

    /// What a structured binding names at this position.
    fn bound_part(&mut self, whole: Value, position: usize) -> Option<Value> {
        let class = whole.of_type.record()?;
        let layout = self.layout(class);
        let mut named = layout.fields.iter().filter(|it| !it.name.is_empty());
        let field = named
            .nth(position)
            .filter(|it| !it.name.starts_with("__"))?;
        self.member_of(whole, &field.name)
    }

    /// Without its type, a member is known by its name alone.
    fn member_by_name(
        &mut self,
        written: &Expr,
        object: Value,
        path: &Path,
        is_arrow: bool,
    ) -> Value {
        let owner = match written {
            Expr::Name(it)
                if !is_arrow && self.object_of(object).is_some() && self.meaning(it).is_some() =>
            {
                Some(it.name())
            }
            _ => None,
        };
        let owner = owner
            .filter(|it| !self.habits.of(it).is_assigned && !self.habits.of(it).has_address_taken);
        let stand_in = self.untyped_member(owner, path);
        let is_the_only_one = self.object_of(object).is_some_and(|it| self.is_global(it));
        if is_the_only_one || owner.is_some() || object.of_type.record().is_some() {
            return stand_in;
        }
        let (pointer, address) = (self.register(object), self.address(stand_in));
        let base = self.produce(|to| Instruction::Follow {
            is_typed: false,
            to,
            pointer,
            stand_in: address,
        });
        stand_in.with_place(|place| place.base = base)
    }

    /// What a member is taken from: a record, or else the value that should have led to one.
    pub(super) fn object(&mut self, written: &Expr, is_arrow: bool) -> Value {
        let mut value = match written {
            Expr::Prefix("*", pointer) if !is_arrow => {
                let pointer = self.expression(pointer);
                self.overloaded("*", vec![Argument::Value(pointer)])
                    .unwrap_or(pointer)
            }
            _ => self.expression(written),
        };
        for _ in (0..MAX_ARROWS).take_while(|_| is_arrow) {
            value = self
                .overloaded("->", vec![Argument::Value(value)])
                .unwrap_or(value);
        }
        match self.types.target(value.of_type) {
            Some(Type::Record(_)) => {
                let pointer = self.read(value);
                self.dereference(pointer, None)
            }
            _ if is_arrow && !value.of_type.is_compound() => self.read(value),
            _ => value,
        }
    }

    pub(super) fn member_of(&mut self, object: Value, name: &str) -> Option<Value> {
        let class = object.of_type.record()?;
        let member = match self.field(class, name) {
            Some(field) => {
                self.externals.used_fields.insert(field.name.clone());
                let part = object.part(field.of_type, field.offset, field.bits);
                part.with_place(|place| place.is_temporary = false)
            }
            None => {
                let (_, ids) = self.members_named(class, name, Want::Value)?;
                let id = Some(ids[0]).filter(|&id| self.declarations.function(id).is_none())?;
                self.value_of(id)
            }
        };
        Some(self.referent(member))
    }

    /// The object of the method that is being lowered. Without one, the class's stand-in.
    pub(super) fn this_as(&mut self, class: RecordId) -> Value {
        let this = self.home.record.zip(self.body.this);
        let object = this.map(|(own, this)| Value::pointed_to(Type::Record(own), this));
        let part = object.and_then(|it| self.as_base(it, Type::Record(class)));
        part.unwrap_or_else(|| self.stand_in(class))
    }

    /// `pointer` has been read, perhaps from a variable of this name.
    pub(super) fn dereference(&mut self, pointer: Value, name: Option<&Name>) -> Value {
        let mut base = self.register(pointer);
        let target = self.types.target(pointer.of_type).unwrap_or(Type::Unknown);
        match target {
            Type::Function(_) => return Value::held(target, base),
            _ if self.is_in_library() || base == Register::ZERO => {}
            Type::Record(class) => {
                let stand_in = self.stand_in(class);
                let (pointer, stand_in) = (base, self.address(stand_in));
                base = self.produce(|to| Instruction::Follow {
                    is_typed: true,
                    to,
                    pointer,
                    stand_in,
                });
            }
            // With no telling how wide it is, reading gives an unknown and writing leaves one.
            Type::Unknown => {
                let width = match name {
                    Some(name) => self.unknown(name, crate::unknown::Origin::Call, None),
                    None => self.unmodelled(),
                };
                base = self.offset(base, width, 1);
            }
            _ => {}
        }
        Value::pointed_to(target, base)
    }

    pub(super) fn index(&mut self, written: &Expr, index: &Expr) -> Value {
        let (mut array, index) = (self.expression(written), self.argument(index));
        if let Some(result) = self.overloaded("[]", vec![Argument::Value(array), index.clone()]) {
            return result;
        }
        let Argument::Value(mut index) = index else {
            return self.unmodelled_value();
        };
        if array.of_type.is_integer() {
            std::mem::swap(&mut array, &mut index);
        }
        if let Some(cells) = self
            .untyped_cells(array, last_name(written))
            .filter(|_| self.types.target(index.of_type).is_none())
        {
            array = cells;
        }
        if let Type::Array(element, _) = array.of_type {
            let (element, count) = (self.types[element], self.convert(index, Type::LONG));
            return self.element(array, element, count);
        }
        let pointer = self.read(array);
        let moved = self.moved(pointer, index, 1);
        match self.types.target(moved.of_type) {
            Some(element @ Type::Record(_)) => Value::pointed_to(element, self.register(moved)),
            _ => self.dereference(moved, last_name(written)),
        }
    }

    pub(super) fn element(&mut self, array: Value, element: Type, index: Register) -> Value {
        let (start, size) = (self.address(array), self.size(element));
        Value::pointed_to(element, self.offset(start, index, size.into()))
    }
}
