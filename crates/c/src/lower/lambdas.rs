//! Lambdas, and the result of any function that leaves it to `auto`.

use std::rc::Rc;

use super::Lowering;
use super::declarations::{Binding, Home, What};
use super::emit::Deduction;
use super::lookup::{Meaning, Want};
use super::records::RecordId;
use super::types::Type;
use super::values::{Argument, Value};
use crate::code::Register;
use crate::syntax::tree::{
    Function, Item, Lambda, Name, Path, Record, Storage, TypeSyntax, Unreadable, Variable,
};

/// A variable of the function around a lambda, and the type with which the lambda keeps it.
struct Capture {
    name: Name,
    value: Value,
    kept_as: Type,
}

impl Lowering<'_> {
    /// One in a method is not modelled, since it may use that method's object.
    pub(super) fn lambda(&mut self, lambda: &Lambda, code: &Unreadable) -> Value {
        let Some(captures) = self
            .captures(lambda, code)
            .filter(|_| self.body.this.is_none())
        else {
            return self.unreadable(code);
        };
        if !captures.is_empty() || !lambda.type_parameters.is_empty() {
            return self.closure(lambda, &captures);
        }
        // As a plain function it can also be used as a pointer.
        self.in_block(|this| {
            let function = &lambda.function;
            let what = What::Function(function.clone(), [].into());
            let id = this.add_declaration(function.path.name(), what, None);
            this.function_value(&[id], &function.path)
        })
    }

    /// `None` if it uses something local that is no variable, such as a type.
    fn captures(&mut self, lambda: &Lambda, code: &Unreadable) -> Option<Vec<Capture>> {
        let listed = |name: Option<&Name>| lambda.captures.iter().find(|it| it.0.as_ref() == name);
        let mut captures = Vec::new();
        for name in &code.names {
            self.find_local(name, Want::Type).is_none().then_some(())?;
            let mut parameters = lambda.function.signature.parameters.iter();
            if self.find_local(name, Want::Value).is_none()
                || parameters.any(|it| it.name.as_ref() == Some(name))
            {
                continue;
            }
            let Meaning::Value(value) = self.plain_meaning(name)? else {
                return None;
            };
            let is_static = self.object_of(value).is_some_and(|it| self.is_global(it));
            let is_copied = listed(Some(name)).or(listed(None)).is_some_and(|it| !it.1);
            let kept_as = match is_copied && !is_static {
                true => value.of_type,
                false => Type::Reference(self.types.id(value.of_type)),
            };
            captures.push(Capture {
                name: name.clone(),
                value,
                kept_as,
            });
        }
        Some(captures)
    }

    /// An object of a new class, which has a field for each capture and the lambda as its method.
    fn closure(&mut self, lambda: &Lambda, captures: &[Capture]) -> Value {
        let path = |name: &Name| Path::plain(name.clone(), lambda.function.path.span);
        let method = Box::new(Item::Function(lambda.function.clone()));
        let mut members = vec![Item::Template(lambda.type_parameters.clone(), method)];
        // The fields' types have no syntax, so they are given as a template's arguments are.
        let mut arguments = self.home.arguments.to_vec();
        for capture in captures {
            let type_name = Name::from(format!("type of {}", capture.name));
            members.push(Item::Variable(Rc::new(Variable {
                path: path(&capture.name),
                of_type: TypeSyntax::Named(path(&type_name)),
                storage: Storage::Plain,
                bits: None,
                initializer: None,
            })));
            arguments.push((type_name, Binding::Type(capture.kept_as)));
        }
        let syntax = Rc::new(Record {
            tag: None,
            is_union: false,
            is_packed: false,
            bases: Vec::new(),
            members: Some(members),
        });
        let home = Home {
            arguments: arguments.into(),
            ..Home::of(self.home.unit)
        };
        let class = self.within(home, |this| this.new_record(&syntax, [].into()));
        let closure = self.temporary(Type::Record(class));
        for (field, capture) in self.layout(class).fields.iter().zip(captures) {
            let part = closure.part(field.of_type, field.offset, None);
            match capture.kept_as {
                Type::Array(..) => self.copy_object(part, capture.value),
                _ => _ = self.initialize(part, Some(Argument::Value(capture.value))),
            }
        }
        closure
    }

    pub(super) fn is_closure(&self, class: RecordId) -> bool {
        let class = &self.records[class];
        class.tag().is_none() && class.members.contains_key("operator()")
    }

    /// For an object that gets out of sight: if it is a lambda's, anything may call it.
    pub(super) fn forget_captures(&mut self, object: Value, cause: Register) {
        let Some(class) = object.of_type.record().filter(|&it| self.is_closure(it)) else {
            return;
        };
        for field in &self.layout(class).fields {
            if matches!(field.of_type, Type::Reference(_)) {
                let referent = self.referent(object.part(field.of_type, field.offset, None));
                self.forget(referent, cause);
            }
        }
    }

    /// The type of what the body first returns. To find that, it is lowered once for nothing.
    pub(super) fn deduced_result(&mut self, function: &Function, parameters: &[Type]) -> Type {
        self.unevaluated(|this| {
            this.body.deduction = Deduction::Wanted;
            this.body.this = this.home.record.map(|_| Register::ZERO);
            this.in_block(|this| {
                for (written, &of_type) in function.signature.parameters.iter().zip(parameters) {
                    let variable = match of_type {
                        Type::Reference(target) => this.local(this.types[target]),
                        _ => this.local(of_type),
                    };
                    if let Some(name) = &written.name {
                        this.declare_local(name, variable);
                    }
                }
                let statements = this.parser.body(function);
                statements.iter().for_each(|it| this.statement(it));
            });
            match this.body.deduction {
                Deduction::Found(of_type) => this.types.decayed(of_type),
                _ => Type::Unknown,
            }
        })
    }
}
