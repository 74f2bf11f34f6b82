//! Files what each unit, class and block declares under its name, to be bound when first used.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowering;
use super::records::RecordId;
use super::types::Type;
use super::values::Value;
use crate::code::index;
use crate::syntax::tree::{
    Enum, Function, Item, Name, Path, TemplateParameter, TypeSyntax, Variable,
};

index!(
    /// A file with all that it includes.
    pub UnitId
);
index!(pub(super) DeclarationId);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitKind {
    /// What it defines gives way to any other definition.
    Library,
    Program,
    /// What it defines replaces any other definition.
    Hint,
}

pub(super) type Scope = FxHashMap<Name, Vec<DeclarationId>>;

#[derive(Default)]
pub(super) struct Declarations {
    pub all: Vec<Declaration>,
    /// Of all units together. `lookup` chooses among them.
    pub global: Scope,
    units: Vec<UnitKind>,
    /// The declarators of one declaration share their enum.
    seen_enums: FxHashSet<(*const Enum, Option<RecordId>)>,
}

pub(super) struct Declaration {
    pub what: What,
    pub home: Home,
    /// Once something has used it.
    pub binding: Option<Binding>,
}

#[derive(Clone)]
pub(super) enum What {
    Variable(Rc<Variable>),
    /// With the names of its template's parameters.
    Function(Rc<Function>, Rc<[Name]>),
    Alias(TypeSyntax),
    Tag(TypeSyntax),
    /// With the declaration of the enum's first value, which the others follow.
    Enumerator(Rc<Enum>, DeclarationId),
    /// A class or an alias.
    Template(Rc<[TemplateParameter]>, TypeSyntax),
    /// A parameter, or a variable of a block.
    Local,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Binding {
    Value(Value),
    Type(Type),
}

/// The place of a declaration, which says what the names in it mean.
#[derive(Clone, Default)]
pub(super) struct Home {
    pub unit: UnitId,
    pub record: Option<RecordId>,
    /// Of the templates around it.
    pub arguments: Rc<[(Name, Binding)]>,
    /// It is in a block, which is still open whenever it is used.
    pub is_local: bool,
}

impl Home {
    pub fn of(unit: UnitId) -> Self {
        Self {
            unit,
            ..Self::default()
        }
    }
}

impl What {
    pub fn is_type(&self) -> bool {
        matches!(self, Self::Alias(_) | Self::Tag(_) | Self::Template(..))
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Variable(variable) => Some(&variable.path),
            Self::Function(function, _) => Some(&function.path),
            _ => None,
        }
    }

    /// The class or namespace that is written before its name.
    pub fn owner(&self) -> Option<&Name> {
        Some(&self.path()?.qualifier().last()?.name)
    }
}

impl Declarations {
    pub fn kind(&self, unit: UnitId) -> UnitKind {
        self.units[unit.index()]
    }

    pub fn unit_kind(&self, id: DeclarationId) -> UnitKind {
        self.kind(self[id].home.unit)
    }

    pub fn function(&self, id: DeclarationId) -> Option<&Rc<Function>> {
        match &self[id].what {
            What::Function(function, _) => Some(function),
            _ => None,
        }
    }

    pub fn has_body(&self, id: DeclarationId) -> bool {
        self.function(id).is_some_and(|it| it.body.is_some())
    }

    pub fn ids(&self) -> impl Iterator<Item = DeclarationId> + use<> {
        (0..self.all.len() as u32).map(DeclarationId)
    }
}

impl std::ops::Index<DeclarationId> for Declarations {
    type Output = Declaration;

    fn index(&self, id: DeclarationId) -> &Declaration {
        &self.all[id.index()]
    }
}

impl Lowering<'_> {
    pub(super) fn declare_unit(&mut self, kind: UnitKind, items: &[Item]) -> UnitId {
        let unit = UnitId::next_in(&self.declarations.units);
        self.declarations.units.push(kind);
        self.within(Home::of(unit), |this| {
            items.iter().for_each(|item| this.declare(item));
        });
        unit
    }

    /// In the innermost block, else in the class or the unit that is being read.
    pub(super) fn declare(&mut self, item: &Item) {
        let (name, what) = match item {
            Item::Variable(variable) => {
                self.declare_types_in(&variable.of_type);
                (variable.path.name(), What::Variable(variable.clone()))
            }
            Item::Function(function) => {
                self.declare_types_in(&function.signature.result);
                (
                    function.path.name(),
                    What::Function(function.clone(), [].into()),
                )
            }
            Item::Alias(name, of_type) => {
                self.declare_types_in(of_type);
                (name, What::Alias(of_type.clone()))
            }
            Item::Type(of_type) => return self.declare_types_in(of_type),
            Item::Template(parameters, item) => match &**item {
                Item::Function(function) => {
                    let names = parameters.iter().map(|it| it.name.clone()).collect();
                    (
                        function.path.name(),
                        What::Function(function.clone(), names),
                    )
                }
                Item::Alias(name, of_type) => {
                    (name, What::Template(parameters[..].into(), of_type.clone()))
                }
                Item::Type(of_type @ TypeSyntax::Record(record)) => {
                    let Some(tag) = record.tag.as_ref().filter(|_| record.members.is_some()) else {
                        return;
                    };
                    (tag, What::Template(parameters[..].into(), of_type.clone()))
                }
                _ => return,
            },
        };
        self.add_declaration(name, what, None);
    }

    pub(super) fn declare_local(&mut self, name: &Name, value: Value) -> DeclarationId {
        self.add_declaration(name, What::Local, Some(Binding::Value(value)))
    }

    /// The tags and enumerators that a type brings with it.
    pub(super) fn declare_types_in(&mut self, of_type: &TypeSyntax) {
        let tag = match of_type {
            TypeSyntax::Const(inner)
            | TypeSyntax::Pointer(inner)
            | TypeSyntax::Reference(inner)
            | TypeSyntax::Array(inner, _) => return self.declare_types_in(inner),
            TypeSyntax::Record(record) if record.members.is_some() => {
                self.record_for(record);
                &record.tag
            }
            TypeSyntax::Enum(it) => {
                let key = (Rc::as_ptr(it), self.home.record);
                let is_new = self.declarations.seen_enums.insert(key) || !self.blocks.is_empty();
                let Some(values) = it.values.as_ref().filter(|_| is_new) else {
                    return;
                };
                let first = DeclarationId::next_in(&self.declarations.all);
                for (path, _) in values {
                    self.add_declaration(path.name(), What::Enumerator(it.clone(), first), None);
                }
                &it.tag
            }
            _ => return,
        };
        if let Some(tag) = tag {
            self.add_declaration(tag, What::Tag(of_type.clone()), None);
        }
    }

    pub(super) fn add_declaration(
        &mut self,
        name: &Name,
        what: What,
        binding: Option<Binding>,
    ) -> DeclarationId {
        let id = DeclarationId::next_in(&self.declarations.all);
        let is_local = !self.blocks.is_empty();
        // In C, the tags and enumerators within a structure belong to what surrounds it.
        let leaks =
            matches!(what, What::Tag(_) | What::Enumerator(..)) && self.home.arguments.is_empty();
        let record = self.home.record.filter(|_| self.records.is_declaring);
        let add = |scope: &mut Scope| scope.entry(name.clone()).or_default().push(id);
        if let Some(record) = record {
            add(&mut self.records[record].members);
        }
        if record.is_none() || leaks {
            add(self
                .blocks
                .last_mut()
                .unwrap_or(&mut self.declarations.global));
        }
        let home = Home {
            is_local,
            ..self.home.clone()
        };
        self.declarations.all.push(Declaration {
            what,
            home,
            binding,
        });
        id
    }
}
