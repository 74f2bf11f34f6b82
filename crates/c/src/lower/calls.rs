//! Calls of functions that the program defines, by name, as methods or through pointers.

use super::Lowering;
use super::declarations::DeclarationId;
use super::lookup::{Meaning, Want};
use super::overloads::Callee;
use super::records::RecordId;
use super::types::{Signature, Type};
use super::undefined::Call;
use super::values::{Argument, Value};
use super::vocabulary::Role;
use crate::code::{Instruction, Register};
use crate::native::Native;
use crate::syntax::tree::{Expr, Path};

impl Lowering<'_> {
    pub(super) fn call(&mut self, callee: &Expr, written: &[Expr], is_used: bool) -> Value {
        let call = |path| Call {
            path,
            written,
            is_used,
        };
        match callee {
            Expr::Name(path) => self.named_call(call(path)),
            Expr::Member {
                object,
                name,
                is_arrow,
            } => {
                let value = self.object(object, *is_arrow);
                self.method_call(object, value, call(name))
            }
            _ => {
                let callee = self.expression(callee);
                self.call_value(callee, written)
            }
        }
    }

    /// Like `argument`, where a function may stand.
    pub(super) fn passed(&mut self, expression: &Expr) -> Argument {
        match expression {
            Expr::Name(path) => Argument::Value(self.name(path, &**path.name() != "index")),
            _ => self.argument(expression),
        }
    }

    pub(super) fn all_passed(&mut self, written: &[Expr]) -> Vec<Argument> {
        written.iter().map(|it| self.passed(it)).collect()
    }

    fn named_call(&mut self, call: Call) -> Value {
        let name = call.path.name();
        if let Some(function) = self.environment.function(name) {
            let registers: Vec<_> = (call.written.iter())
                .map(|it| {
                    let value = self.expression(it);
                    self.convert(value, Type::LONG)
                })
                .collect();
            let (count, arguments) = self.arguments(&registers);
            let result = self.produce(|to| Instruction::Host {
                function,
                count,
                to,
                arguments,
            });
            return Value::held(Type::LONG, result);
        }
        if &**name == "__arguments" {
            return Value::held(self.types.pointer(Type::LONG), self.body.variable_arguments);
        }
        if self.environment.reports_errors(name) && self.hinted_functions(name).is_empty() {
            return self.reporting_call(call, Role::Error);
        }
        // A program may wrap a generated function in its own of the same name.
        let is_generated =
            !call.path.qualifier().is_empty() && self.environment.constant_call(name).is_some();
        match self.meaning(call.path).filter(|_| !is_generated) {
            Some(Meaning::Value(value)) => self.call_value(value, call.written),
            Some(Meaning::Functions(ids, owner)) => {
                let hinted = owner
                    .map(|_| self.hinted_functions(name))
                    .unwrap_or_default();
                match hinted.is_empty() || self.is_in_library() {
                    true => self.call_overloads(&ids, owner, None, call),
                    false => self.call_overloads(&hinted, None, None, call),
                }
            }
            None => match self
                .type_at(&call.path.segments)
                .filter(|&it| it != Type::Unknown)
            {
                Some(of_type) => {
                    let arguments = self.all_passed(call.written);
                    self.construct_temporary(of_type, arguments)
                }
                None => self.undefined_call(call, None),
            },
        }
    }

    fn method_call(&mut self, written: &Expr, object: Value, call: Call) -> Value {
        let (name, class) = (call.path.name(), object.of_type.record());
        let is_library = class.is_some_and(|it| self.is_library_class(it));
        let hinted = self.hinted_functions(name);
        let methods = class.and_then(|class| self.members_named(class, name, Want::Value));
        let is_standard = is_library && methods.is_some();
        if !hinted.is_empty() && !is_standard {
            return self.call_overloads(&hinted, None, None, call);
        }
        if self.environment.reports_errors(name) {
            return self.reporting_call(call, Role::Error);
        }
        if let Some(member) = self.member_of(object, name) {
            return self.call_value(member, call.written);
        }
        if let Some((owner, ids)) = methods {
            return match self.is_overridden(&ids, owner, name) {
                true => self.undefined_method(written, object, call, None),
                false => self.call_overloads(&ids, Some(owner), Some((written, object)), call),
            };
        }
        // With its class unknown, it is likely the one that the program defines for such a class.
        let mut ids = self.find_globals(name, Want::Value);
        ids.retain(|&id| {
            let is_method = self.declarations[id].what.owner().is_some();
            is_method && self.declarations.has_body(id) && self.method_owner(id).is_none()
        });
        match ids.is_empty() || is_library || self.is_in_library() {
            true => self.undefined_method(written, object, call, None),
            false => self.call_overloads(&ids, None, None, call),
        }
    }

    /// Objects do not say what their class is, so there is no telling which method runs.
    fn is_overridden(&self, ids: &[DeclarationId], owner: RecordId, name: &str) -> bool {
        let is_virtual = |&id: &DeclarationId| {
            self.declarations
                .function(id)
                .is_some_and(|it| it.is_virtual)
        };
        let others = || {
            self.records
                .iter()
                .filter(|it| it.home.record != Some(owner))
        };
        ids.iter().any(is_virtual)
            && self.steps.spend(others().count() / 8).is_some()
            && others().any(|it| !it.syntax.bases.is_empty() && it.members.contains_key(name))
    }

    fn call_overloads(
        &mut self,
        ids: &[DeclarationId],
        owner: Option<RecordId>,
        object: Option<(&Expr, Value)>,
        call: Call,
    ) -> Value {
        let can_run = |this: &Self, id| this.declarations.has_body(id) || this.is_library(id);
        if !ids.iter().any(|&id| can_run(self, id)) {
            let count = |id: &&DeclarationId| {
                self.declarations
                    .function(**id)
                    .map(|it| it.signature.parameters.len())
            };
            let id = ids
                .iter()
                .find(|id| count(id) == Some(call.written.len()))
                .unwrap_or(&ids[0]);
            let prototype = self.callee(*id, owner, &[], &[]);
            return match object {
                Some((written, object)) => self.undefined_method(written, object, call, prototype),
                None => self.undefined_call(call, prototype),
            };
        }
        let arguments = self.all_passed(call.written);
        let written =
            self.template_arguments(&call.path.segments[call.path.qualifier().len()].arguments);
        // C does not check arguments, a hint need not declare any, and a header may be missing.
        let chosen = self.choose(ids, owner, &written, &arguments).or_else(|| {
            let own = ids
                .iter()
                .filter(|&&id| self.declarations.has_body(id) && !self.is_library(id));
            let count = |id: &&DeclarationId| {
                self.declarations
                    .function(**id)
                    .map_or(0, |it| it.signature.parameters.len())
            };
            let id = *own.min_by_key(|id| count(id).abs_diff(arguments.len()))?;
            self.callee(id, owner, &written, &arguments)
        });
        match (chosen, object) {
            (Some(callee), _) if can_run(self, callee.id) => {
                self.invoke(&callee, object.map(|it| it.1), arguments)
            }
            (None, Some((_, object))) => self.missing_method(object),
            (prototype, _) => self.unknown_call(call, arguments, prototype),
        }
    }

    /// A method that is given no object gets that of the method which calls it.
    pub(super) fn invoke(
        &mut self,
        callee: &Callee,
        object: Option<Value>,
        mut arguments: Vec<Argument>,
    ) -> Value {
        let native =
            Native::named(callee.syntax.path.name()).filter(|_| self.is_library(callee.id));
        if callee.syntax.body.is_none() && native.is_none() {
            let call = Call {
                path: &callee.syntax.path,
                written: &[],
                is_used: true,
            };
            return self.unknown_call(call, arguments, Some(callee.clone()));
        }
        let count = callee.signature.parameters.len();
        for parameter in callee
            .defaults
            .parameters
            .iter()
            .take(count)
            .skip(arguments.len())
        {
            arguments.push(match &parameter.default {
                Some(default) => self.within(callee.home.clone(), |this| this.passed(default)),
                None => Argument::Value(self.missing_argument(
                    parameter,
                    &callee.syntax.path,
                    callee.signature.parameters[arguments.len()],
                )),
            });
        }
        let this = callee.home.record.map(|class| {
            let part = object.and_then(|it| self.as_base(it, Type::Record(class)));
            let part = part.unwrap_or_else(|| self.this_as(class));
            self.address(part)
        });
        self.call_with(&callee.signature, this, arguments, |this, registers| {
            if let Some(native) = native.filter(|_| callee.syntax.body.is_none()) {
                return this.native(native, registers);
            }
            let (function, (count, arguments)) = (this.instance(callee), this.arguments(registers));
            this.produce(|to| Instruction::Call {
                count,
                to,
                function,
                arguments,
            })
        })
    }

    /// The host does not know what the parser would pass, so a global of the same name is taken.
    fn missing_argument(
        &mut self,
        parameter: &crate::syntax::tree::Parameter,
        function: &Path,
        of_type: Type,
    ) -> Value {
        let name = parameter.name.as_ref().unwrap_or(function.name());
        let global = self.variable_named(name).filter(|it| {
            it.of_type == self.types.without_reference(of_type)
                || it.of_type.is_number() && of_type.is_number()
        });
        global.unwrap_or_else(|| self.external_argument(name, of_type))
    }

    fn call_value(&mut self, callee: Value, written: &[Expr]) -> Value {
        let mut arguments = self.all_passed(written);
        arguments.insert(0, Argument::Value(callee));
        if let Some(result) = self.overloaded("()", arguments.clone()) {
            return result;
        }
        arguments.remove(0);
        let callee = self.read(callee);
        let Some(Type::Function(id)) = self.types.target(callee.of_type) else {
            return self.call_of_unknown_value(callee, &arguments);
        };
        let (signature, pointer) = (self.types.signature(id), self.register(callee));
        // Old C declares no parameters for a pointer to any function.
        let given = arguments.iter().filter_map(|it| match it {
            Argument::Value(value) => Some(self.types.decayed(value.of_type)),
            Argument::List(_) => None,
        });
        let parameters = match signature.parameters.is_empty() {
            true => given.collect(),
            false => signature.parameters.clone(),
        };
        self.call_with(
            &Signature {
                parameters,
                ..*signature
            },
            None,
            arguments,
            |this, registers| {
                let (count, arguments) = this.arguments(registers);
                this.produce(|to| Instruction::CallPointer {
                    count,
                    to,
                    pointer,
                    arguments,
                })
            },
        )
    }

    fn call_with(
        &mut self,
        signature: &Signature,
        this: Option<Register>,
        arguments: Vec<Argument>,
        emit: impl FnOnce(&mut Self, &[Register]) -> Register,
    ) -> Value {
        let result = signature
            .result
            .is_compound()
            .then(|| self.temporary(signature.result));
        let mut registers = Vec::from_iter(this);
        registers.extend(result.map(|it| self.address(it)));
        let mut arguments = arguments.into_iter();
        for (&parameter, argument) in signature.parameters.iter().zip(&mut arguments) {
            let register = self.nested(|this| match parameter {
                Type::Reference(target) => this.bind_reference(argument, this.types[target]),
                Type::Record(_) => {
                    let copy = this.local(parameter);
                    this.initialize(copy, Some(argument));
                    this.address(copy)
                }
                _ => this.scalar(argument, parameter),
            });
            registers.push(register.unwrap_or_else(|| self.unmodelled()));
        }
        if signature.is_variadic {
            registers.push(self.variable_arguments(arguments.collect()));
        }
        let register = emit(self, &registers);
        if let (Some(Instruction::Call { .. } | Instruction::CallPointer { .. }), Some(handler)) =
            (self.body.code.instructions.last(), self.body.exits.handler)
        {
            self.emit(Instruction::Catch { target: handler.0 });
        }
        result.unwrap_or_else(|| self.referent(Value::held(signature.result, register)))
    }

    /// Each takes a slot of 8 bytes, and a record is there as its address.
    fn variable_arguments(&mut self, arguments: Vec<Argument>) -> Register {
        let slots = Type::Array(self.types.id(Type::LONG), Some(arguments.len() as u32));
        let slots = self.local(slots);
        for (index, argument) in (0..).zip(arguments) {
            let register = match argument {
                Argument::Value(value) => self.register(value),
                Argument::List(_) => self.unmodelled(),
            };
            self.store(slots.part(Type::LONG, 8 * index, None), register);
        }
        self.address(slots)
    }
}
