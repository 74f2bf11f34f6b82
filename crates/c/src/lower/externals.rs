//! What the program uses and some other code sets up: variables that it only declares, or not
//! even that, and the structures behind pointers that it is handed.
//!
//! Each gets an object here, so it keeps what is assigned to it. Its first value is unknown, unless
//! a hint or a setting gives one, or the program counts it up or down: a counter starts at 0.
//!
//! A pointer that leads nowhere known is taken to lead to the *stand-in* of its structure, one
//! for each type. If even the type is unknown, there is one object for each name of a member.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use yaxx_text::files::{FileId, Span};

use super::Lowering;
use super::declarations::{UnitKind, What};
use super::emit::Body;
use super::habits::last_name;
use super::lookup::Want;
use super::records::RecordId;
use super::types::Type;
use super::values::{Argument, Value};
use super::vocabulary::is_capitalized;
use crate::code::{FunctionId, Instruction, Register};
use crate::draft::{ObjectId, Owner};
use crate::syntax::tree::{Expr, Initializer, Name, Path};
use crate::unknown::Origin;

#[derive(Default)]
pub(super) struct Externals {
    all: Vec<External>,
    by_key: FxHashMap<Rc<str>, Value>,
    /// How many have their first values.
    started: usize,
    stand_ins: FxHashMap<RecordId, Value>,
    /// For a member that is reached only through a pointer, the object at the other end.
    cells: FxHashMap<ObjectId, Value>,
    /// The pointer types that those of no known type have been assigned.
    adopted: FxHashMap<Name, Type>,
    counted: FxHashSet<Name>,
    assigned: FxHashSet<Name>,
    pub used_fields: FxHashSet<Name>,
    /// The objects that code writes to, or takes the address of.
    pub written: FxHashSet<ObjectId>,
    /// Globals that start null. If no code here sets one, some other code does.
    pub unset_pointers: Vec<(Path, Value)>,
    /// For each file, the function that makes unknown what it declares `extern`.
    forgetters: FxHashMap<FileId, FunctionId>,
    declared: Vec<(Path, Value)>,
}

#[derive(Clone)]
struct External {
    name: Name,
    origin: Origin,
    span: Option<Span>,
    value: Value,
}

impl Lowering<'_> {
    pub(super) fn undeclared(&mut self, path: &Path) -> Value {
        let name = path.name();
        let is_constant = !path.qualifier().is_empty() || is_capitalized(name);
        if is_constant && !self.habits.of(name).is_assigned && !self.settings.has(name) {
            return Value::held(
                Type::Unknown,
                self.unknown(name, Origin::Constant, Some(path.span)),
            );
        }
        self.untyped(name, path, Origin::Variable)
    }

    pub(super) fn declared_external(&mut self, path: &Path, of_type: Type) -> Value {
        let value = self.external(
            path.name(),
            path.name(),
            Origin::Variable,
            Some(path.span),
            of_type,
        );
        self.externals.declared.push((path.clone(), value));
        value
    }

    /// `owner` names the variable that it is a member of, if there is only the one way to it.
    pub(super) fn untyped_member(&mut self, owner: Option<&Name>, path: &Path) -> Value {
        let key = format!("{}.{}", owner.map_or("", |it| it), path.name());
        self.untyped(&key, path, Origin::Variable)
    }

    /// `key` tells it from others of its name.
    pub(super) fn untyped(&mut self, key: &str, path: &Path, origin: Origin) -> Value {
        let (name, of_type) = (path.name(), self.habitual_type(path.name()));
        let mut value = self.external(key, name, origin, Some(path.span), of_type);
        if value.of_type == Type::Unknown {
            value.of_type = self
                .externals
                .adopted
                .get(name)
                .copied()
                .unwrap_or(Type::Unknown);
        }
        self.referent(value)
    }

    /// What is passed for a parameter that the host knows nothing of.
    pub(super) fn external_argument(&mut self, name: &Name, of_type: Type) -> Value {
        let target = match of_type {
            Type::Pointer(target) | Type::Reference(target) => self.types[target],
            _ => return self.external(name, name, Origin::Variable, None, of_type),
        };
        let object = match target {
            Type::Record(class) if !self.is_library_class(class) => self.stand_in(class),
            _ if matches!(of_type, Type::Reference(_))
                || target.record().is_some()
                || target.is_number() && !self.types.is_text(of_type) =>
            {
                self.external(&format!("*{name}"), name, Origin::Variable, None, target)
            }
            _ => return self.external(name, name, Origin::Variable, None, of_type),
        };
        match of_type {
            Type::Pointer(_) => Value::held(of_type, self.address(object)),
            _ => object,
        }
    }

    pub(super) fn stand_in(&mut self, class: RecordId) -> Value {
        if let Some(&known) = self.externals.stand_ins.get(&class) {
            return known;
        }
        let name = self.records[class].syntax.tag.clone().unwrap_or_default();
        let value = self.external(
            &format!("{class:?}"),
            &name,
            Origin::Variable,
            None,
            Type::Record(class),
        );
        self.externals.stand_ins.insert(class, value);
        value
    }

    pub(super) fn is_stand_in(&self, object: Value) -> bool {
        let mut stand_ins = self.externals.stand_ins.values();
        stand_ins.any(|&it| self.object_of(it) == self.object_of(object))
    }

    fn external(
        &mut self,
        key: &str,
        name: &Name,
        origin: Origin,
        span: Option<Span>,
        of_type: Type,
    ) -> Value {
        // One that was first met without its type is the same all the same, if it has room.
        let fits = |it: &&Value| {
            it.of_type == of_type
                || !of_type.is_compound() && !it.of_type.is_compound()
                || of_type == Type::Unknown
        };
        if let Some(&known) = self.externals.by_key.get(key).filter(fits) {
            return known;
        }
        let value = self.new_object(of_type, Owner::GLOBAL);
        self.externals.all.push(External {
            name: name.clone(),
            origin,
            span,
            value,
        });
        self.externals.by_key.insert(key.into(), value);
        value
    }

    /// An array for an external of no known type that is indexed. Each cell is unknown until written.
    pub(super) fn untyped_cells(&mut self, array: Value, name: Option<&Name>) -> Option<Value> {
        let name = name.filter(|_| array.of_type == Type::Unknown)?;
        let external = self
            .externals
            .by_key
            .get(name)
            .or(self.externals.by_key.get(&*format!(".{name}")));
        let owner = self.object_of(*external?)?;
        if !self.externals.cells.contains_key(&owner) {
            let of_type = Type::Array(self.types.id(Type::Unknown), None);
            let cells = self.external(&format!("{name}[]"), name, Origin::Variable, None, of_type);
            self.externals.cells.insert(owner, cells);
        }
        self.externals.cells.get(&owner).copied()
    }

    /// From now on, an external of no known type is a pointer like the one that it is assigned.
    pub(super) fn adopt_pointer(&mut self, target: &Expr, given: Type) {
        if let (Expr::Name(path) | Expr::Member { name: path, .. }, Type::Pointer(pointee)) =
            (target, given)
            && self.types[pointee] != Type::Void
        {
            self.externals
                .adopted
                .entry(path.name().clone())
                .or_insert(given);
        }
    }

    pub(super) fn note_counting(&mut self, target: &Expr) {
        if let Some(name) = last_name(target).filter(|_| !self.is_in_library()) {
            self.externals.counted.insert(name.clone());
            self.externals.assigned.insert(name.clone());
            self.note_count(name);
        }
    }

    pub(super) fn note_assignment(&mut self, target: &Expr) {
        if let Some(name) = last_name(target).filter(|_| !self.is_in_library()) {
            self.externals.assigned.insert(name.clone());
        }
    }

    /// A function that is declared beside some `extern` variables may well be what changes them.
    pub(super) fn forget_externs(&mut self, file: FileId, cause: Register) {
        let draft = &mut self.draft;
        let function = *self
            .externals
            .forgetters
            .entry(file)
            .or_insert_with(|| draft.function());
        let (count, arguments) = self.arguments(&[cause]);
        self.emit(Instruction::Call {
            count,
            to: Register::DISCARD,
            function,
            arguments,
        });
    }

    /// Gives first values to those that have none yet; false if there are no such.
    pub(super) fn start_externals(&mut self) -> bool {
        let new = self.externals.all[self.externals.started..].to_vec();
        self.externals.started += new.len();
        let body = Body::new(self.draft.initializer(0), Rc::default());
        self.in_function(body, |this| {
            for external in &new {
                this.start(external.value, &external.name, external);
            }
        });
        !new.is_empty()
    }

    fn start(&mut self, target: Value, name: &Name, external: &External) {
        if self.start_as_told(target, name) {
            return;
        }
        let (habit, is_assigned) = (self.habits.of(name), self.externals.assigned.contains(name));
        let cause = |this: &mut Self| {
            this.unknown(
                name,
                external.origin,
                external.span.filter(|_| *name == external.name),
            )
        };
        match target.of_type {
            Type::Record(class) if !self.is_library_class(class) => {
                for field in &self.layout(class).fields {
                    let part = target.part(field.of_type, field.offset, field.bits);
                    let is_used =
                        field.name.is_empty() || self.externals.used_fields.contains(&field.name);
                    if is_used
                        && !self.start_as_told(part, &field.name)
                        && !self.initialize_as_declared(target, class, field)
                    {
                        self.nested(|this| this.start(part, &field.name, external));
                    }
                }
            }
            Type::Array(_, None)
                if let Some(object) = self.object_of(target).filter(|_| *name == external.name) =>
            {
                self.draft.objects[object.index()].name =
                    self.unknown_name(name, external.origin, external.span);
            }
            // What the program fills itself starts empty.
            Type::Record(_) | Type::Array(..) if habit.is_changed || is_assigned => {}
            Type::Record(_) | Type::Array(..) => {
                let cause = cause(self);
                self.forget(target, cause);
            }
            Type::Pointer(inner)
                if self.types.is_text(self.types[inner]) && !self.types[inner].is_compound() =>
            {
                let pointee = self.external(
                    &format!("*{name}"),
                    name,
                    Origin::Variable,
                    None,
                    self.types[inner],
                );
                let address = self.address(pointee);
                self.store(target, address);
            }
            Type::Reference(_) => {
                let referent = self.external_argument(name, target.of_type);
                self.initialize(target, Some(Argument::Value(referent)));
            }
            Type::Int(_) | Type::Unknown if self.externals.counted.contains(name) => {}
            _ => {
                let cause = cause(self);
                self.store(target, cause);
            }
        }
    }

    /// By a setting, or by a global of the same name, which set-up code mostly copies.
    fn start_as_told(&mut self, target: Value, name: &Name) -> bool {
        if let Some(value) = self.setting(name, target.of_type) {
            self.initialize(target, Some(Argument::Value(value)));
            return true;
        }
        for id in self
            .find_globals(name, Want::Value)
            .into_iter()
            .filter(|_| !target.of_type.is_compound())
        {
            let (home, kind) = (
                self.declarations[id].home.clone(),
                self.declarations.unit_kind(id),
            );
            let What::Variable(global) = self.declarations[id].what.clone() else {
                continue;
            };
            let value = match &global.initializer {
                Some(Initializer::Value(value)) => {
                    self.within(home, |this| this.read_expression(value))
                }
                _ => Value::held(Type::INT, Register::ZERO),
            };
            if kind == UnitKind::Hint
                || kind == UnitKind::Program && self.known(value).is_some_and(|it| it != 0)
            {
                self.initialize(target, Some(Argument::Value(value)));
                return true;
            }
        }
        false
    }

    /// Once all code is lowered.
    pub(super) fn finish_externals(&mut self) {
        let body = Body::new(self.draft.initializer(u32::MAX), Rc::default());
        self.in_function(body, |this| {
            for (path, pointer) in std::mem::take(&mut this.externals.unset_pointers) {
                if this
                    .object_of(pointer)
                    .is_some_and(|it| !this.externals.written.contains(&it))
                {
                    let cause = this.unknown(path.name(), Origin::Variable, Some(path.span));
                    this.store(pointer, cause);
                }
            }
        });
        let mut declared = std::mem::take(&mut self.externals.declared);
        // The others are unknown anyway.
        declared.retain(|(path, _)| self.externals.assigned.contains(path.name()));
        for (file, function) in std::mem::take(&mut self.externals.forgetters) {
            self.in_function(Body::new(function, Rc::default()), |this| {
                let cause = this.parameter();
                for (_, variable) in declared.iter().filter(|it| it.0.span.file == file) {
                    this.forget(*variable, cause);
                }
            });
        }
    }
}
