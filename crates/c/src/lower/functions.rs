//! Lowers the functions that are called, each after its caller.
//!
//! A call passes, in this order: the object of a method, the address for a result that is a
//! record, the parameters, and the address of the variable arguments. A record is passed as the
//! address of a copy.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Lowering;
use super::declarations::{Binding, DeclarationId};
use super::emit::Body;
use super::overloads::Callee;
use super::records::RecordId;
use super::types::{Signature, Type};
use super::values::Value;
use crate::code::{FunctionId, Instruction, Register};
use crate::draft::{Owner, Role};
use crate::host::Effect;
use crate::native::Native;
use crate::program::Use;
use crate::syntax::tree::{Function, Path, Statement, TypeSyntax};

/// Each call of the library gets a copy of its function, so that one `strcpy` which matters does
/// not make all the others matter. Past this many functions, calls share one.
const MAX_COPIES: usize = 6000;

pub(super) type Key = (DeclarationId, Option<RecordId>, Vec<Binding>);

#[derive(Default)]
pub(super) struct Functions {
    pub signatures: FxHashMap<Key, Rc<Signature>>,
    instances: FxHashMap<Key, FunctionId>,
    addresses: FxHashMap<FunctionId, Register>,
    bodies: FxHashMap<*const Function, Rc<[Statement]>>,
    pending: VecDeque<(Callee, Body)>,
}

impl Lowering<'_> {
    pub(super) fn instance(&mut self, callee: &Callee) -> FunctionId {
        let bindings = callee.home.arguments.iter().map(|it| it.1).collect();
        let key = (callee.id, callee.home.record, bindings);
        let is_library = self.is_library(callee.id);
        let keeps_state = &**callee.syntax.path.name() == "strtok";
        let is_copied = is_library && !keeps_state && self.draft.functions.len() < MAX_COPIES;
        if let Some(&known) = self.functions.instances.get(&key).filter(|_| !is_copied) {
            return known;
        }
        let (id, path) = (self.draft.function(), &callee.syntax.path);
        let (name, span) = match is_library {
            true => (self.body.name.clone(), self.body.span),
            false if self.environment.is_generated(path.name()) => (Rc::default(), None),
            false => (path.name().clone(), Some(path.span)),
        };
        let body = Body {
            span,
            ..Body::new(id, name)
        };
        self.functions.pending.push_back((callee.clone(), body));
        self.functions.instances.insert(key, id);
        id
    }

    pub(super) fn function_value(&mut self, ids: &[DeclarationId], path: &Path) -> Value {
        let is_defined =
            |id: &&DeclarationId| self.declarations.has_body(**id) || self.is_library(**id);
        let id = ids.iter().find(is_defined).copied();
        let Some(callee) = id.and_then(|id| self.callee(id, None, &[], &[])) else {
            return self.undeclared(path);
        };
        let signature = &callee.signature;
        let parameters = signature.parameters.clone();
        let of_type = self.types.function(Signature {
            parameters,
            ..**signature
        });
        let (function, draft) = (self.instance(&callee), &mut self.draft);
        let address = self.functions.addresses.entry(function).or_insert_with(|| {
            let object = draft.object(0, Owner::GLOBAL);
            draft.objects[object.index()].function = Some(function);
            draft.register(Role::Address(object, 0))
        });
        Value::held(of_type, *address)
    }

    pub(super) fn lower_pending(&mut self) {
        while let Some((callee, body)) = self.functions.pending.pop_front() {
            self.within(callee.home.clone(), |this| {
                this.in_function(body, |this| {
                    this.in_block(|this| this.lower_function(&callee))
                });
            });
        }
    }

    fn lower_function(&mut self, callee: &Callee) {
        let (syntax, signature) = (&callee.syntax, &callee.signature);
        self.body.exits.is_in_statement = true;
        self.body.result = signature.result;
        self.body.this = callee.home.record.map(|_| self.parameter());
        if signature.result.is_compound() {
            self.body.result_address = self.parameter();
        }
        let written = syntax
            .signature
            .parameters
            .iter()
            .filter(|it| it.of_type != TypeSyntax::Void);
        let registers: Vec<_> = signature
            .parameters
            .iter()
            .map(|_| self.parameter())
            .collect();
        if signature.is_variadic {
            self.body.variable_arguments = self.parameter();
        }
        for ((parameter, &of_type), &register) in written.zip(&signature.parameters).zip(&registers)
        {
            let variable = match of_type {
                Type::Record(_) => Value::pointed_to(of_type, register),
                Type::Reference(_) => Value::held(of_type, register),
                _ => {
                    let variable = self.local(of_type);
                    self.store(variable, register);
                    self.body.outermost.extend(self.object_of(variable));
                    variable
                }
            };
            if let Some(name) = &parameter.name {
                self.declare_local(name, variable);
            }
        }
        if let Some(native) = Native::named(syntax.path.name()).filter(|_| syntax.body.is_none()) {
            let value = self.native(native, &registers);
            return self.emit(Instruction::Return { value });
        }
        if let Some(class) = callee
            .home
            .record
            .filter(|&it| self.records[it].tag() == Some(syntax.path.name()))
        {
            self.initialize_members(class, &syntax.initializers);
        }
        let parse = || self.parser.body(syntax).into();
        let statements = self
            .functions
            .bodies
            .entry(Rc::as_ptr(syntax))
            .or_insert_with(parse)
            .clone();
        statements.iter().for_each(|it| self.statement(it));

        let suspends = |it: &Instruction| matches!(it, Instruction::Host { function, .. } if function.effect == Effect::Suspends);
        if self.body.code.instructions.iter().any(suspends) {
            for object in &self.body.outermost {
                self.draft.objects[object.index()].owner.used_as = Use::Lasting;
            }
        }
    }

    pub(super) fn parameter(&mut self) -> Register {
        let register = self.variable_register();
        self.draft.functions[self.body.id.index()]
            .parameters
            .push(register);
        register
    }
}
