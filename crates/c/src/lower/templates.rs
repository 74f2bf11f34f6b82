//! Templates of classes and functions, as far as containers and small helpers need them.

use std::rc::Rc;

use super::Lowering;
use super::declarations::{Binding, DeclarationId, Home, What};
use super::types::Type;
use super::values::{Argument, Value};
use crate::syntax::tree::{Expr, Function, Name, TemplateArgument, TypeSyntax};

impl Lowering<'_> {
    pub(super) fn instantiate(&mut self, id: DeclarationId, written: &[TemplateArgument]) -> Type {
        let What::Template(parameters, syntax) = self.declarations[id].what.clone() else {
            return Type::Unknown;
        };
        let names = Vec::from_iter(parameters.iter().map(|it| it.name.clone()));
        let mut arguments = self.template_arguments(written);
        for parameter in parameters.iter().skip(arguments.len()) {
            let home = self.home_with(id, &names, &arguments);
            arguments.extend(self.within(home, |this| {
                this.template_arguments(parameter.default.as_slice())
            }));
        }
        if arguments.len() != names.len() {
            return Type::Unknown;
        }
        let arguments: Rc<[Binding]> = arguments.into();
        let key = (id, arguments.clone());
        if let Some(&made) = self.records.instances.get(&key) {
            return made;
        }
        let home = self.home_with(id, &names, &arguments);
        let made = self.within(home, |this| match &syntax {
            TypeSyntax::Record(record) if record.members.is_some() => {
                this.steps
                    .spend(record.members.as_ref().map_or(0, Vec::len));
                Type::Record(this.new_record(record, arguments))
            }
            _ => this.resolve(&syntax),
        });
        self.records.instances.insert(key, made);
        made
    }

    pub(super) fn template_arguments(&mut self, written: &[TemplateArgument]) -> Vec<Binding> {
        let bind = |argument: &TemplateArgument| match argument {
            TemplateArgument::Type(syntax) => Binding::Type(self.resolve(syntax)),
            TemplateArgument::Value(Expr::Name(path))
                if self.unevaluated(|it| it.meaning(path)).is_none() =>
            {
                Binding::Type(self.type_at(&path.segments).unwrap_or(Type::Unknown))
            }
            TemplateArgument::Value(expression) => match self.constant(expression) {
                Some(value) => Binding::Value(self.integer(value, Type::LONG)),
                None => Binding::Value(Value::held(Type::LONG, self.unmodelled())),
            },
        };
        written.iter().map(bind).collect()
    }

    pub(super) fn home_with(
        &self,
        id: DeclarationId,
        names: &[Name],
        arguments: &[Binding],
    ) -> Home {
        let mut home = self.declarations[id].home.clone();
        if !names.is_empty() {
            let own = names.iter().cloned().zip(arguments.iter().copied());
            home.arguments = home.arguments.iter().cloned().chain(own).collect();
        }
        home
    }

    /// The arguments of a function's template, from those of its call. `None` if some are left open.
    pub(super) fn deduce(
        &mut self,
        function: &Function,
        names: &[Name],
        written: &[Binding],
        arguments: &[Argument],
    ) -> Option<Vec<Binding>> {
        let mut found: Vec<_> = (0..names.len())
            .map(|it| written.get(it).copied())
            .collect();
        for (parameter, argument) in function.signature.parameters.iter().zip(arguments) {
            if let Argument::Value(value) = argument {
                let given = match &parameter.of_type {
                    TypeSyntax::Reference(to) if matches!(**to, TypeSyntax::Array(..)) => {
                        value.of_type
                    }
                    _ => self.types.decayed(value.of_type),
                };
                self.unify(&parameter.of_type, given, names, &mut found);
            }
        }
        found.into_iter().collect()
    }

    fn unify(
        &mut self,
        pattern: &TypeSyntax,
        given: Type,
        names: &[Name],
        found: &mut [Option<Binding>],
    ) {
        let path = match (pattern, given) {
            (TypeSyntax::Const(inner) | TypeSyntax::Reference(inner), _) => {
                return self.unify(inner, given, names, found);
            }
            (TypeSyntax::Pointer(inner) | TypeSyntax::Array(inner, _), Type::Pointer(target)) => {
                return self.unify(inner, self.types[target], names, found);
            }
            (TypeSyntax::Array(inner, Some(written)), Type::Array(element, Some(length))) => {
                if let Expr::Name(path) = &**written
                    && let Some(index) = names.iter().position(|name| name == path.name())
                {
                    let length = self.integer(length.into(), Type::LONG);
                    found[index].get_or_insert(Binding::Value(length));
                }
                return self.unify(inner, self.types[element], names, found);
            }
            (TypeSyntax::Named(path), _) => path,
            _ => return,
        };
        if let Some(index) = names.iter().position(|name| name == path.name()) {
            found[index].get_or_insert(Binding::Type(given));
            return;
        }
        let ancestors = given
            .record()
            .map(|it| self.ancestors(it))
            .unwrap_or_default();
        let mut classes = ancestors.iter().map(|it| &self.records[it.0]);
        let Some(class) = classes.find(|it| it.tag() == Some(path.name())) else {
            return;
        };
        let (written, arguments) = (
            &path.segments[path.qualifier().len()].arguments,
            class.arguments.clone(),
        );
        for pair in written.iter().zip(&*arguments) {
            if let (TemplateArgument::Type(pattern), &Binding::Type(given)) = pair {
                self.unify(pattern, given, names, found);
            }
        }
    }
}
