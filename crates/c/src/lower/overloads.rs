//! Chooses among functions of one name. Each argument has a cost, and the lowest sum wins.

use std::rc::Rc;

use super::Lowering;
use super::declarations::{Binding, DeclarationId, Home, UnitKind, What};
use super::functions::Key;
use super::records::RecordId;
use super::types::{Signature, Type};
use super::values::{Argument, Value};
use crate::syntax::tree::{self, Function, TypeSyntax};

const EXACT: u32 = 0;
const PROMOTION: u32 = 1;
const CONVERSION: u32 = 2;
const TO_TRUTH: u32 = 3;
/// A value of an unknown type is likelier to be a string than a character.
const UNKNOWN_TO_POINTER: u32 = 4;
const UNKNOWN: u32 = 5;
/// Between pointers to different types, which C allows with a warning.
const SLOPPY: u32 = 8;
/// By a constructor or an operator.
const DEFINED: u32 = 10;

/// A function with the arguments of its template, ready to be called.
#[derive(Clone)]
pub(super) struct Callee {
    pub id: DeclarationId,
    pub syntax: Rc<Function>,
    /// Has the class, if it is a method.
    pub home: Home,
    pub signature: Rc<Signature>,
    /// Its own parameters or a prototype's, whichever have the default arguments.
    pub defaults: Rc<tree::Signature>,
}

impl Lowering<'_> {
    /// `None` if no function can take these arguments.
    pub(super) fn choose(
        &mut self,
        ids: &[DeclarationId],
        owner: Option<RecordId>,
        written: &[Binding],
        arguments: &[Argument],
    ) -> Option<Callee> {
        self.cheapest(ids, owner, written, arguments, true)
            .map(|it| it.1)
    }

    /// `None` for a template whose arguments cannot be told.
    pub(super) fn callee(
        &mut self,
        id: DeclarationId,
        owner: Option<RecordId>,
        written: &[Binding],
        arguments: &[Argument],
    ) -> Option<Callee> {
        let What::Function(syntax, names) = self.declarations[id].what.clone() else {
            return None;
        };
        let owner = owner.or_else(|| self.method_owner(id));
        // A method of a template that is defined outside it repeats the template's parameters.
        let is_outside = self.declarations[id].home.record.is_none();
        let of_class = owner
            .filter(|_| is_outside)
            .map(|it| self.records[it].arguments.clone());
        let written = of_class
            .as_deref()
            .filter(|it| !it.is_empty())
            .unwrap_or(written);
        let bindings = self.deduce(&syntax, &names, written, arguments)?;
        let mut home = self.home_with(id, &names, &bindings);
        (home.record, home.is_local) = (owner, false);
        let key = (id, owner, bindings);
        let signature = match self.functions.signatures.get(&key) {
            Some(known) => known.clone(),
            None => self.within(home.clone(), |this| this.new_signature(key, &syntax)),
        };
        let defaults = syntax.signature.clone();
        Some(Callee {
            id,
            syntax,
            home,
            signature,
            defaults,
        })
    }

    fn new_signature(&mut self, key: Key, syntax: &Function) -> Rc<Signature> {
        let mut signature = Rc::new(self.resolve_signature(&syntax.signature));
        if syntax.signature.result == TypeSyntax::Auto && syntax.body.is_some() {
            // The body may call itself.
            self.functions
                .signatures
                .insert(key.clone(), signature.clone());
            signature = Rc::new(Signature {
                result: self.deduced_result(syntax, &signature.parameters),
                parameters: signature.parameters.clone(),
                ..*signature
            });
        }
        self.functions.signatures.insert(key, signature.clone());
        signature
    }

    /// `None` for a function that is no method, or whose class is unknown.
    pub(super) fn method_owner(&mut self, id: DeclarationId) -> Option<RecordId> {
        let (home, syntax) = (
            self.declarations[id].home.clone(),
            self.declarations.function(id)?.clone(),
        );
        home.record.or_else(|| {
            self.within(home, |this| this.type_at(syntax.path.qualifier()))?
                .record()
        })
    }

    pub(super) fn is_library(&self, id: DeclarationId) -> bool {
        self.declarations.unit_kind(id) == UnitKind::Library
    }

    fn cheapest(
        &mut self,
        ids: &[DeclarationId],
        owner: Option<RecordId>,
        written: &[Binding],
        arguments: &[Argument],
        may_convert: bool,
    ) -> Option<(u32, Callee)> {
        self.steps.spend(ids.len())?;
        let mut callees = Vec::new();
        for &id in ids {
            let count = self
                .declarations
                .function(id)
                .map(|it| (it.signature.parameters.len(), it.signature.is_variadic));
            if count.is_some_and(|(count, is_variadic)| is_variadic || arguments.len() <= count) {
                callees.extend(self.callee(id, owner, written, arguments));
            }
        }
        let (mut defined, mut declared): (Vec<_>, Vec<_>) =
            callees.into_iter().partition(|it| it.syntax.body.is_some());
        declared.retain(|prototype| {
            let is_same = |it: &&mut Callee| {
                !self.is_cpp || it.signature.parameters == prototype.signature.parameters
            };
            let definition = defined.iter_mut().find(is_same);
            let has_defaults = prototype
                .defaults
                .parameters
                .iter()
                .any(|it| it.default.is_some());
            definition
                .map(|it| has_defaults.then(|| it.defaults = prototype.defaults.clone()))
                .is_none()
        });
        let priced = defined.into_iter().chain(declared).filter_map(|callee| {
            let cost = self.cost_of_call(&callee, arguments, may_convert)?;
            Some(((cost, self.generality(&callee)), callee))
        });
        priced
            .min_by_key(|it| it.0)
            .map(|((cost, _), callee)| (cost, callee))
    }

    /// Where costs are equal, a plain function beats a template, and `f(vector<T>)` beats `f(T)`.
    fn generality(&self, callee: &Callee) -> usize {
        let What::Function(_, names) = &self.declarations[callee.id].what else {
            return 0;
        };
        fn bare(of_type: &TypeSyntax) -> Option<&tree::Name> {
            match of_type {
                TypeSyntax::Const(inner) | TypeSyntax::Reference(inner) => bare(inner),
                TypeSyntax::Named(path) => Some(path.name()),
                _ => None,
            }
        }
        let parameters = callee.syntax.signature.parameters.iter();
        let bare =
            parameters.filter(|it| bare(&it.of_type).is_some_and(|name| names.contains(name)));
        names.len().min(1) + bare.count()
    }

    fn cost_of_call(
        &mut self,
        callee: &Callee,
        arguments: &[Argument],
        may_convert: bool,
    ) -> Option<u32> {
        let parameters = &callee.signature.parameters;
        let mut rest = callee
            .defaults
            .parameters
            .iter()
            .take(parameters.len())
            .skip(arguments.len());
        rest.all(|it| it.default.is_some()).then_some(())?;
        let beyond = arguments.len().saturating_sub(parameters.len()) as u32 * 2 * DEFINED;
        let costs = arguments
            .iter()
            .zip(parameters)
            .map(|(it, &to)| self.cost(it, to, may_convert));
        costs.chain([Some(beyond)]).sum()
    }

    fn cost(&mut self, argument: &Argument, to: Type, may_convert: bool) -> Option<u32> {
        let to = self.types.without_reference(to);
        let items = match argument {
            Argument::Value(value) => return self.cost_of_value(*value, to, may_convert),
            Argument::List(items) => items,
        };
        let first = items.front().map(|item| &item.1);
        match (self.listed_type(to), to) {
            (Some(element), _) => first.map_or(Some(CONVERSION), |it| {
                self.nested(|this| this.cost(it, element, true))?
            }),
            (_, Type::Record(_)) => Some(DEFINED),
            _ => first.map_or(Some(SLOPPY), |it| {
                self.nested(|this| this.cost(it, to, false))?
                    .filter(|_| items.len() == 1)
            }),
        }
    }

    fn cost_of_value(&mut self, value: Value, to: Type, may_convert: bool) -> Option<u32> {
        let from = if value.of_type == to {
            to
        } else {
            self.types.decayed(value.of_type)
        };
        Some(match (from, to) {
            _ if from == to => EXACT,
            (Type::Unknown, Type::Pointer(_)) => UNKNOWN_TO_POINTER,
            (Type::Unknown, Type::Record(_)) | (Type::Record(_), Type::Unknown) => DEFINED,
            (Type::Unknown, _) | (_, Type::Unknown) => UNKNOWN,
            (Type::Record(_), _) if self.as_base(value, to).is_some() => PROMOTION,
            (_, Type::Record(class)) if may_convert => {
                let mut ids = self.constructors(class);
                ids.retain(|&id| {
                    self.declarations
                        .function(id)
                        .is_some_and(|it| !it.is_explicit)
                });
                DEFINED
                    + self
                        .cheapest(&ids, Some(class), &[], &[Argument::Value(value)], false)?
                        .0
            }
            (Type::Record(_), _) if may_convert => self
                .conversion_operator(from, to)
                .filter(|it| !it.syntax.is_explicit)
                .map(|_| DEFINED)?,
            (Type::Float(4), Type::DOUBLE) => PROMOTION,
            _ if from.promoted() == to => PROMOTION,
            _ if from.is_number() && to.is_number() => CONVERSION,
            (Type::Pointer(_), Type::Bool) => TO_TRUTH,
            (_, Type::Pointer(_)) if self.known(value) == Some(0) => TO_TRUTH,
            (Type::Pointer(from), Type::Pointer(to)) => match (self.types[from], self.types[to]) {
                (Type::Void | Type::Unknown, _) | (_, Type::Void | Type::Unknown) => CONVERSION,
                (Type::Record(from), Type::Record(to)) if self.base_offset(from, to).is_some() => {
                    PROMOTION
                }
                _ => SLOPPY,
            },
            _ => return None,
        })
    }
}
