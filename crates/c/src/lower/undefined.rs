//! Calls of functions that the program does not define, and code that could not be read.
//!
//! Only here does a name count for anything: `xstrdup` is taken for `strdup`, and `lex_error`
//! for an error. Any other call gives an unknown, and so is all that it is handed to change.

use super::Lowering;
use super::expressions::any_part;
use super::habits::last_name;
use super::lookup::{Meaning, Want};
use super::overloads::Callee;
use super::types::Type;
use super::values::{Argument, Value};
use super::vocabulary::{self, Role};
use crate::arithmetic::{Int, Operator};
use crate::code::Register;
use crate::draft::ObjectId;
use crate::native::Native;
use crate::program::Use;
use crate::syntax::tree::{Expr, Path, TypeSyntax, Unreadable};
use crate::unknown::Origin;

#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub path: &'a Path,
    pub written: &'a [Expr],
    /// Something uses its result. If not, it is there for what it changes.
    pub is_used: bool,
}

impl Lowering<'_> {
    pub(super) fn undefined_call(&mut self, call: Call, prototype: Option<Callee>) -> Value {
        let name = call.path.name();
        if let Some(code) = self.environment.constant_call(name) {
            self.all_passed(call.written);
            return self.integer(code, Type::INT);
        }
        if let Some(role) = role_of(call) {
            return self.reporting_call(call, role);
        }
        let mut arguments = self.all_passed(call.written);
        let familiar = self.familiar_call(name, &mut arguments);
        familiar.unwrap_or_else(|| self.unknown_call(call, arguments, prototype))
    }

    pub(super) fn undefined_method(
        &mut self,
        written: &Expr,
        object: Value,
        call: Call,
        prototype: Option<Callee>,
    ) -> Value {
        if let Some(role) = role_of(call) {
            return self.reporting_call(call, role);
        }
        let arguments = self.all_passed(call.written);
        let class = object.of_type.record();
        if class.is_some_and(|it| self.is_library_class(it)) {
            self.hand_over(call, &arguments, None, Origin::Code);
            return self.missing_method(object);
        }
        // An object that the program is only handed has many methods, and few change what matters.
        if !call.is_used
            && class.is_some()
            && self.object_of(object).is_some()
            && !self.is_stand_in(object)
        {
            let cause = self.unknown(call.path.name(), Origin::Call, Some(call.path.span));
            self.forget(object, cause);
        }
        // Its result may differ from one object to another, unless there is only one.
        let is_the_only_one =
            matches!(written, Expr::Name(_) | Expr::Member { .. }) && !self.is_local_name(written);
        match is_the_only_one && arguments.is_empty() && call.is_used {
            true => self.getter(
                call,
                &format!("{}.", last_name(written).map_or("", |it| it)),
                prototype,
            ),
            false => self.call_result(call, arguments, prototype, Origin::Call),
        }
    }

    /// Of a class from the library, which has only the common ones.
    pub(super) fn missing_method(&mut self, object: Value) -> Value {
        let cause = self.unmodelled();
        // What its pointers lead to may change too, but none of it can be reached without them.
        self.forget(object, cause);
        self.unmodelled_value()
    }

    pub(super) fn unknown_call(
        &mut self,
        call: Call,
        arguments: Vec<Argument>,
        prototype: Option<Callee>,
    ) -> Value {
        let name = call.path.name();
        let is_constant = |it: &Expr| matches!(it, Expr::Name(path) if self.environment.constant(path.name(), false).is_some());
        if !call.is_used && vocabulary::may_return(name, call.written.iter().any(is_constant)) {
            let cause = self.unknown(name, Origin::Macro, Some(call.path.span));
            self.pass_over_because(cause);
        }
        let is_handle = |it: &Argument| match it {
            Argument::Value(value) => {
                let target = self
                    .types
                    .target(value.of_type)
                    .filter(|_| !value.of_type.is_compound());
                matches!(
                    target.unwrap_or(value.of_type),
                    Type::Unknown | Type::Void | Type::Record(_)
                ) && value
                    .of_type
                    .record()
                    .is_none_or(|it| !self.is_library_class(it))
            }
            Argument::List(_) => false,
        };
        let names: Option<Vec<_>> = (call.written.iter())
            .map(|it| {
                if let Expr::Name(path) = it {
                    Some(&**path.name())
                } else {
                    None
                }
            })
            .collect();
        match names.filter(|it| it.len() == arguments.len() && arguments.iter().all(is_handle)) {
            _ if vocabulary::makes_object(name) => {
                self.call_result(call, arguments, prototype, Origin::Maker)
            }
            Some(names) if call.is_used => self.getter(call, &names.join(","), prototype),
            _ => self.call_result(call, arguments, prototype, Origin::Call),
        }
    }

    /// A call that seems only to fetch one thing, which a macro such as `STATE(depth)` may also set.
    fn getter(&mut self, call: Call, arguments: &str, prototype: Option<Callee>) -> Value {
        let Some(prototype) = prototype else {
            return self.untyped(
                &format!("{}({arguments})", call.path.name()),
                call.path,
                Origin::Getter,
            );
        };
        let cause = self.unknown(call.path.name(), Origin::Getter, Some(call.path.span));
        match self.types.without_reference(prototype.signature.result) {
            Type::Record(class)
                if !self.is_library_class(class) && !prototype.signature.result.is_compound() =>
            {
                self.stand_in(class)
            }
            result => self.unknown_value(result, cause),
        }
    }

    fn call_result(
        &mut self,
        call: Call,
        arguments: Vec<Argument>,
        prototype: Option<Callee>,
        origin: Origin,
    ) -> Value {
        let cause = self.hand_over(call, &arguments, prototype.as_ref(), origin);
        if let Some(prototype) = prototype
            .as_ref()
            .filter(|it| !call.is_used && it.home.record.is_none())
        {
            self.forget_externs(prototype.syntax.path.span.file, cause);
        }
        self.unknown_value(
            prototype.map_or(Type::Unknown, |it| it.signature.result),
            cause,
        )
    }

    /// Makes unknown what a function may change through its arguments, and gives that unknown.
    fn hand_over(
        &mut self,
        call: Call,
        arguments: &[Argument],
        prototype: Option<&Callee>,
        origin: Origin,
    ) -> Register {
        // A lambda is given to be called, but there is no telling how.
        for written in call.written {
            if let Expr::Lambda(_, code) = written {
                self.unreadable(code);
            }
        }
        let cause = match origin {
            Origin::Code => self.unmodelled(),
            _ => self.unknown(call.path.name(), origin, Some(call.path.span)),
        };
        if vocabulary::changes_no_argument(call.path.name()) {
            return cause;
        }
        for (index, argument) in arguments.iter().enumerate() {
            let declared = prototype
                .and_then(|it| it.syntax.signature.parameters.get(index))
                .map(|it| &it.of_type);
            let is_address = matches!(call.written.get(index), Some(Expr::Prefix("&", _)));
            if let Argument::Value(value) = *argument {
                self.hand_over_one(value, declared, is_address, !call.is_used, cause);
            }
        }
        cause
    }

    fn hand_over_one(
        &mut self,
        value: Value,
        declared: Option<&TypeSyntax>,
        is_address: bool,
        is_for_effect: bool,
        cause: Register,
    ) {
        let declared = match declared {
            Some(TypeSyntax::Const(inner)) => Some(&**inner),
            other => other,
        };
        let (is_reference, is_writable) = match declared {
            Some(TypeSyntax::Reference(target)) => {
                (true, !matches!(**target, TypeSyntax::Const(_)))
            }
            Some(TypeSyntax::Pointer(target) | TypeSyntax::Array(target, _)) => {
                (false, !matches!(**target, TypeSyntax::Const(_)))
            }
            _ => (false, true),
        };
        self.forget_captures(value, cause);
        let object = self.object_of(value);
        let is_local = object.is_some_and(|it| !self.is_global(it));
        let is_blank = is_local
            && (value.of_type.is_compound()
                || object.is_some_and(|it| !self.externals.written.contains(&it)));
        let pointee = self.types.target(value.of_type);
        match value.of_type {
            _ if !is_writable || object == Some(ObjectId::LITERALS) || value.is_temporary() => {}
            // With no prototype, C++ may take anything by reference. A variable with no value yet is for that.
            _ if value.place().is_some()
                && (is_reference || declared.is_none() && self.is_cpp && is_blank) =>
            {
                self.forget(value, cause);
            }
            Type::Array(..) => self.forget(value, cause),
            Type::Pointer(_) if is_address => {
                let target =
                    Value::pointed_to(pointee.unwrap_or(Type::Unknown), self.register(value));
                match target.of_type.is_compound() {
                    true => self.forget(target, cause),
                    false => self.store(target, cause),
                }
            }
            // Most functions only read a string, so it takes a prototype to say otherwise.
            Type::Pointer(_)
                if is_for_effect && (declared.is_some() || !self.types.is_text(value.of_type)) =>
            {
                let is_hosts = object
                    .is_some_and(|it| self.draft.objects[it.index()].owner.used_as == Use::Shared);
                if !matches!(
                    pointee,
                    Some(Type::Record(_) | Type::Unknown | Type::Function(_))
                ) || is_hosts
                {
                    let pointer = self.register(value);
                    self.native(Native::Forget, &[pointer, cause, cause]);
                }
            }
            _ => {}
        }
    }

    /// Of a lambda, a function object, or a pointer whose type is unknown.
    pub(super) fn call_of_unknown_value(&mut self, callee: Value, arguments: &[Argument]) -> Value {
        let cause = self.unmodelled();
        for argument in arguments {
            if let Argument::Value(value) = *argument {
                self.hand_over_one(value, None, false, true, cause);
            }
        }
        let pointer = self.register(callee);
        let values = arguments.iter().filter_map(|it| match it {
            Argument::Value(value) => Some(*value),
            Argument::List(_) => None,
        });
        let registers: Vec<_> = values.map(|it| self.register(it)).collect();
        let (count, arguments) = self.arguments(&registers);
        let result = self.produce(|to| crate::code::Instruction::CallPointer {
            count,
            to,
            pointer,
            arguments,
        });
        Value::held(Type::Unknown, result)
    }

    /// Wrappers and macros that most projects have.
    fn familiar_call(&mut self, name: &str, arguments: &mut Vec<Argument>) -> Option<Value> {
        let values: Option<Vec<_>> = (arguments.iter())
            .map(|it| {
                if let Argument::Value(value) = it {
                    Some(*value)
                } else {
                    None
                }
            })
            .collect();
        let values = values?;
        if vocabulary::passes_first_argument(name) {
            return values.first().copied();
        }
        if let ([array], true) = (&values[..], vocabulary::counts_elements(name))
            && let Type::Array(_, Some(length)) = array.of_type
        {
            return Some(self.integer(length.into(), Type::SIZE));
        }
        if vocabulary::allocates(name) {
            let mut size = self.draft.constant(1);
            for factor in values.into_iter().filter(|it| it.of_type.is_integer()) {
                let factor = self.register(factor);
                size = self.compute(Operator::Multiply, Int::LONG, size, factor);
            }
            return Some(Value::held(
                self.types.pointer(Type::Void),
                self.native(Native::Malloc, &[size]),
            ));
        }
        let mut ids = self.find_globals(&vocabulary::wrapped_function(name)?, Want::Value);
        ids.retain(|&id| self.is_library(id));
        let callee = self.choose(&ids, None, &[], arguments)?;
        Some(self.invoke(&callee, None, std::mem::take(arguments)))
    }

    /// A bare name as a statement is a macro from a header.
    pub(super) fn name_as_statement(&mut self, path: &Path) {
        if self.meaning(path).is_none() && vocabulary::may_return(path.name(), false) {
            let cause = self.unknown(path.name(), Origin::Macro, Some(path.span));
            self.pass_over_because(cause);
        }
    }

    /// Every variable that it names becomes unknown. If it names a function, there is no telling.
    pub(super) fn unreadable(&mut self, code: &Unreadable) -> Value {
        let name = self.body.name.clone();
        let cause = self.unknown(&name, Origin::Code, Some(code.span));
        let mut may_do_anything = code.may_jump;
        for name in &code.names {
            match self.plain_meaning(name) {
                Some(Meaning::Value(value))
                    if value.place().is_some_and(|it| it.constant.is_none()) =>
                {
                    let used_as = self
                        .object_of(value)
                        .map(|it| self.draft.objects[it.index()].owner.used_as);
                    match used_as {
                        Some(Use::Steering) => may_do_anything = true,
                        Some(Use::Shared) => {}
                        _ => {
                            self.forget_captures(value, cause);
                            self.forget(value, cause);
                        }
                    }
                }
                Some(Meaning::Functions(ids, _)) => {
                    may_do_anything |= ids
                        .iter()
                        .any(|&id| self.declarations.has_body(id) && !self.is_library(id));
                }
                _ => {}
            }
        }
        if may_do_anything {
            self.pass_over_because(cause);
        }
        Value::held(Type::Unknown, cause)
    }

    fn is_local_name(&mut self, written: &Expr) -> bool {
        let Expr::Name(path) = written else {
            return false;
        };
        // A parameter that is a reference or a pointer mostly stands for one object.
        let local = self.find_local(path.name(), Want::Value);
        local.is_some_and(|id| {
            !self.blocks[0]
                .get(path.name())
                .is_some_and(|ids| ids.contains(&id))
                || !self.body.name.is_empty()
        })
    }
}

/// Without a message, a call whose value is used asks a question, as `invalid(c)` does.
fn role_of(call: Call) -> Option<Role> {
    let has_text = |it: &Expr| any_part(it, &mut |part| matches!(part, Expr::Text(_)));
    let first_text = call.written.iter().position(has_text);
    let levels: Vec<&str> = (call.written[..first_text.unwrap_or(0)].iter())
        .filter_map(|it| {
            if let Expr::Name(path) = it {
                Some(&**path.name())
            } else {
                None
            }
        })
        .collect();
    let is_question = call.is_used && first_text.is_none();
    vocabulary::role(call.path.name(), &levels).filter(|&role| role != Role::Error || !is_question)
}
