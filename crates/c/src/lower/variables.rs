//! The variables that the program defines. A global gets its first value from a function of its own.

use std::rc::Rc;

use super::Lowering;
use super::declarations::{Binding, DeclarationId, UnitKind, What};
use super::emit::Body;
use super::expressions::any_part;
use super::lookup::Meaning;
use super::types::Type;
use super::values::{Argument, Value};
use crate::code::Register;
use crate::draft::{ObjectId, Owner, Role};
use crate::program::Use;
use crate::syntax::tree::{Expr, Initializer, Storage, TypeSyntax, Variable};

impl Lowering<'_> {
    /// Of a variable or an enumerator.
    pub(super) fn value_of(&mut self, id: DeclarationId) -> Value {
        let declaration = &self.declarations[id];
        if declaration.binding.is_none() {
            let (what, home) = (declaration.what.clone(), declaration.home.clone());
            self.nested(|this| {
                this.within(home, |this| match &what {
                    What::Variable(variable) => this.bind_global(id, variable),
                    What::Enumerator(it, first) => this.bind_enumerators(it, *first),
                    _ => {}
                })
            });
        }
        match self.declarations[id].binding {
            Some(Binding::Value(value)) => value,
            _ => self.unmodelled_value(),
        }
    }

    pub(super) fn is_global(&self, object: ObjectId) -> bool {
        self.draft.objects[object.index()].owner.function.is_none()
    }

    /// A global that is made by a call may do something even if nothing names it.
    pub(super) fn bind_constructed_globals(&mut self) {
        for id in self.declarations.ids() {
            let declaration = &self.declarations[id];
            let is_plain = declaration.home.record.is_none()
                && !declaration.home.is_local
                && !self.is_library(id);
            let (What::Variable(variable), true) = (declaration.what.clone(), is_plain) else {
                continue;
            };
            let home = declaration.home.clone();
            let is_computed = matches!(
                &variable.initializer,
                Some(Initializer::Value(Expr::Call(..)))
            );
            if !self.is_cpp && !is_computed {
                continue;
            }
            let class = self
                .within(home, |this| this.resolve(&variable.of_type))
                .record();
            let is_made = class
                .is_some_and(|it| !self.is_library_class(it) && !self.constructors(it).is_empty());
            if variable.storage != Storage::Extern && (is_made || is_computed && class.is_none()) {
                self.value_of(id);
            }
        }
    }

    pub(super) fn local_variable(&mut self, variable: &Rc<Variable>) {
        self.declare_types_in(&variable.of_type);
        let id = self.declare_local(variable.path.name(), Value::VOID);
        if variable.storage != Storage::Static {
            let value = self.define(id, variable, Owner::scratch(self.body.id));
            self.note_varying_size(variable, value);
            if self.blocks.len() == 1 {
                self.body.outermost.extend(self.object_of(value));
            }
            if self.destructor(value.of_type).is_some() {
                self.body.to_destroy.push(value);
            }
        } else if self.is_cpp && self.depends_on_run(variable) {
            // C++ gives it its value when the program first comes by.
            let (is_set, after) = (self.new_object(Type::Bool, Owner::GLOBAL), self.label());
            self.jump_on(is_set, true, after);
            let one = self.draft.constant(1);
            self.store(is_set, one);
            self.define(id, variable, Owner::GLOBAL);
            self.place_label(after);
        } else {
            self.define_global(id, variable);
        }
    }

    fn depends_on_run(&mut self, variable: &Variable) -> bool {
        let written = match &variable.initializer {
            Some(Initializer::Value(value)) => std::slice::from_ref(value),
            Some(Initializer::Arguments(arguments)) => arguments,
            None => &[],
        };
        written.iter().any(|it| self.names_variable(it))
    }

    fn names_variable(&mut self, expression: &Expr) -> bool {
        any_part(expression, &mut |part| match part {
            Expr::Name(path) => matches!(self.unevaluated(|it| it.meaning(path)),
                Some(Meaning::Value(it)) if it.place().is_some_and(|it| it.constant.is_none())),
            _ => false,
        })
    }

    /// For an array such as `char copy[yyleng]`. It has room enough anyway, but `sizeof` must know.
    fn note_varying_size(&mut self, variable: &Variable, array: Value) {
        if let (TypeSyntax::Array(_, Some(length)), Some(element)) =
            (&variable.of_type, self.types.target(array.of_type))
            && self.constant(length).is_none()
            && self.names_variable(length)
        {
            let (length, size) = (self.expression(length), self.local(Type::SIZE));
            let (length, width) = (self.convert(length, Type::LONG), self.size(element));
            let bytes = self.offset(Register::ZERO, length, width.into());
            self.store(size, bytes);
            self.body.varying_sizes.insert(array, size);
        }
    }

    fn bind_global(&mut self, id: DeclarationId, variable: &Rc<Variable>) {
        let is_member = self.home.record.is_some();
        if variable.initializer.is_none() && (variable.storage == Storage::Extern || is_member) {
            let of_type = self.declared_type(variable);
            let value = self.declared_external(&variable.path, of_type);
            return self.bind(id, Binding::Value(value));
        }
        let mut home = self.home.clone();
        home.record = home
            .record
            .or_else(|| self.type_at(variable.path.qualifier())?.record());
        let value = self.within(home, |this| this.define_global(id, variable));
        let is_hint = self.declarations.unit_kind(id) == UnitKind::Hint;
        let is_null = match &variable.initializer {
            Some(Initializer::Value(it)) => self.unevaluated(|this| {
                matches!(value.of_type, Type::Pointer(_)) && {
                    let first = this.read_expression(it);
                    this.register(first) == Register::ZERO
                }
            }),
            other => other.is_none(),
        };
        let may_be_set =
            variable.storage != Storage::Static || self.habits.of(variable.path.name()).is_assigned;
        if matches!(value.of_type, Type::Pointer(_))
            && is_null
            && may_be_set
            && !is_hint
            && !self.settings.has(variable.path.name())
        {
            self.externals
                .unset_pointers
                .push((variable.path.clone(), value));
        }
    }

    fn define_global(&mut self, id: DeclarationId, variable: &Variable) -> Value {
        // In the order of their definitions, after the externals.
        let function = self.draft.initializer(id.0 + 1);
        let body = Body {
            span: Some(variable.path.span),
            ..Body::new(function, Rc::default())
        };
        let value = self.in_function(body, |this| this.define(id, variable, Owner::GLOBAL));
        self.object_of(value)
            .map(|object| self.externals.written.remove(&object));
        value
    }

    pub(super) fn declared_type(&mut self, variable: &Variable) -> Type {
        match self.resolve(&variable.of_type) {
            Type::Unknown if !variable.of_type.has_auto() => {
                self.habitual_type(variable.path.name())
            }
            declared => declared,
        }
    }

    fn define(&mut self, id: DeclarationId, variable: &Variable, owner: Owner) -> Value {
        let declared = self.declared_type(variable);
        let mut target = self.new_object(declared, owner);
        self.bind(id, Binding::Value(target));
        let is_settable =
            owner.used_as == Use::Global && self.blocks.is_empty() && !self.is_in_library();
        let setting = is_settable
            .then(|| self.setting(variable.path.name(), declared))
            .flatten();
        let argument = match (setting, &variable.initializer) {
            (Some(value), _) => Some(Argument::Value(value)),
            (_, Some(Initializer::Value(value))) => Some(self.passed(value)),
            (_, Some(arguments)) => {
                self.initialize_as_written(target, arguments);
                return target;
            }
            (_, None)
                if declared == Type::Unknown
                    && owner.function.is_some()
                    && self.is_cpp
                    && !self.is_in_library() =>
            {
                // Some class, which nothing here defines.
                Some(Argument::Value(self.unmodelled_value()))
            }
            (_, None) if matches!(declared, Type::Reference(_)) => Some(Argument::Value(
                self.external_argument(variable.path.name(), declared),
            )),
            (_, None) => None,
        };
        target = self.give_value(target, &variable.of_type, argument);
        self.fit_object(target);
        self.bind(id, Binding::Value(target));
        target
    }

    /// For a variable whose type has been completed by its value.
    pub(super) fn fit_object(&mut self, variable: Value) {
        if let Some(object) = self.object_of(variable) {
            self.draft.objects[object.index()].size = self.size(variable.of_type);
        }
    }

    /// Gives the variable back, with what its value has shown of it.
    pub(super) fn give_value(
        &mut self,
        mut target: Value,
        written: &TypeSyntax,
        mut argument: Option<Argument>,
    ) -> Value {
        if let Some(Argument::Value(value)) = &mut argument {
            let given = self.types.decayed(value.of_type);
            match target.of_type {
                Type::Reference(_) if written.has_auto() => {
                    target.of_type = Type::Reference(self.types.id(value.of_type))
                }
                Type::Reference(referent)
                    if self.types[referent] == Type::Unknown && !self.is_in_library() =>
                {
                    target.of_type = Type::Reference(self.types.id(value.of_type));
                }
                _ if written.has_auto() => target.of_type = given,
                _ if self.is_in_library() => {}
                declared if self.adopts(declared, given) => target.of_type = given,
                Type::Unknown if self.types.is_text(given) => *value = self.unmodelled_value(),
                _ => {}
            }
        }
        let is_constant = matches!(written, TypeSyntax::Const(_)) && target.of_type.is_number();
        let Some(argument) = argument.take_if(|_| is_constant) else {
            return self.initialize(target, argument);
        };
        let register = self.scalar(argument, target.of_type);
        self.store(target, register);
        let is_fixed = matches!(self.draft.role(register), Role::Constant(_));
        target.with_place(|place| place.constant = is_fixed.then_some(register))
    }
}
