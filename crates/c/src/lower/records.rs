//! Structures, unions and classes: their members, and where their fields lie.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use yaxx_text::files::Span;

use super::Lowering;
use super::declarations::{Binding, DeclarationId, Home, Scope, UnitId};
use super::lookup::Want;
use super::types::{MAX_SIZE, Type};
use super::values::Bits;
use crate::code::index;
use crate::syntax::tree::{self, Item, Name, Storage, TypeSyntax, Variable};

/// Of a class, counting itself and a base as often as it is inherited.
const MAX_ANCESTORS: usize = 32;

index!(pub(super) RecordId);

#[derive(Default)]
pub(super) struct Records {
    all: Vec<Record>,
    /// With the class around it, since that may be one of a template's.
    by_syntax: FxHashMap<(*const tree::Record, Option<RecordId>), RecordId>,
    /// By the first member. Each unit reads a header anew, but they all mean one type.
    by_place: FxHashMap<Span, (UnitId, RecordId)>,
    /// The classes that templates have made.
    pub instances: FxHashMap<(DeclarationId, Rc<[Binding]>), Type>,
    /// What is declared now is a member.
    pub is_declaring: bool,
}

pub(super) struct Record {
    pub syntax: Rc<tree::Record>,
    /// That of its members.
    pub home: Home,
    pub outer: Option<RecordId>,
    /// The arguments of the template that it was made from.
    pub arguments: Rc<[Binding]>,
    /// All but its fields.
    pub members: Scope,
    bases: Option<Rc<[Type]>>,
    layout: Option<Rc<Layout>>,
}

pub(super) struct Layout {
    /// Its bases come first. They and anonymous members have no name.
    pub fields: Vec<Field>,
    pub size: u32,
    pub alignment: u32,
    /// Making one, or else copying one, takes more than bytes.
    pub has_construction: bool,
    pub has_copying: bool,
}

#[derive(Clone)]
pub(super) struct Field {
    pub name: Name,
    pub of_type: Type,
    pub offset: u32,
    pub bits: Option<Bits>,
    pub syntax: Option<Rc<Variable>>,
}

impl Record {
    pub fn tag(&self) -> Option<&str> {
        self.syntax.tag.as_deref()
    }
}

impl Records {
    pub fn iter(&self) -> impl Iterator<Item = &Record> {
        self.all.iter()
    }
}

impl std::ops::Index<RecordId> for Records {
    type Output = Record;

    fn index(&self, id: RecordId) -> &Record {
        &self.all[id.index()]
    }
}

impl std::ops::IndexMut<RecordId> for Records {
    fn index_mut(&mut self, id: RecordId) -> &mut Record {
        &mut self.all[id.index()]
    }
}

impl Layout {
    fn empty() -> Self {
        Self {
            fields: Vec::new(),
            size: 0,
            alignment: 1,
            has_construction: false,
            has_copying: false,
        }
    }
}

impl Lowering<'_> {
    pub(super) fn record_for(&mut self, syntax: &Rc<tree::Record>) -> RecordId {
        let key = (Rc::as_ptr(syntax), self.home.record);
        if let Some(&known) = self.records.by_syntax.get(&key) {
            return known;
        }
        let place = syntax.members.iter().flatten().find_map(|item| match item {
            Item::Variable(variable) => Some(variable.path.span),
            Item::Function(function) => Some(function.path.span),
            _ => None,
        });
        let place = place.filter(|_| self.home.record.is_none() && self.blocks.is_empty());
        let earlier = place.and_then(|place| self.records.by_place.get(&place).copied());
        let is_same = |&(unit, id): &(UnitId, RecordId)| {
            unit != self.home.unit && self.records[id].syntax.tag == syntax.tag
        };
        let id = match earlier.filter(is_same) {
            Some((_, id)) => id,
            None => self.new_record(syntax, [].into()),
        };
        self.records.by_syntax.insert(key, id);
        self.records
            .by_place
            .extend(place.map(|it| (it, (self.home.unit, id))));
        id
    }

    pub(super) fn new_record(
        &mut self,
        syntax: &Rc<tree::Record>,
        arguments: Rc<[Binding]>,
    ) -> RecordId {
        let id = RecordId::next_in(&self.records.all);
        let home = Home {
            record: Some(id),
            is_local: !self.blocks.is_empty(),
            ..self.home.clone()
        };
        self.records.all.push(Record {
            syntax: syntax.clone(),
            home: home.clone(),
            outer: self.home.record,
            arguments,
            members: Scope::default(),
            bases: None,
            layout: None,
        });
        let was_declaring = std::mem::replace(&mut self.records.is_declaring, true);
        self.within(home, |this| {
            for item in syntax.members.iter().flatten() {
                match item {
                    Item::Variable(field) if field.storage != Storage::Static => {
                        this.declare_types_in(&field.of_type);
                    }
                    _ => this.declare(item),
                }
            }
        });
        self.records.is_declaring = was_declaring;
        id
    }

    /// The nearest class that has members of this name, fields aside. They include the
    /// definitions that stand outside it.
    pub(super) fn members_named(
        &mut self,
        class: RecordId,
        name: &str,
        want: Want,
    ) -> Option<(RecordId, Vec<DeclarationId>)> {
        let mut ancestors = self.ancestors(class).into_iter();
        ancestors.find_map(|(it, _)| {
            Some((it, self.own_members(it, name, want))).filter(|it| !it.1.is_empty())
        })
    }

    pub(super) fn own_members(
        &self,
        class: RecordId,
        name: &str,
        want: Want,
    ) -> Vec<DeclarationId> {
        let record = &self.records[class];
        let is_its = |id: &&DeclarationId| {
            let owner = self.declarations[**id].what.owner();
            owner.is_some() && owner == record.syntax.tag.as_ref()
        };
        let outside = self.declarations.global.get(name).into_iter().flatten();
        let ids = outside
            .filter(is_its)
            .chain(record.members.get(name).into_iter().flatten());
        ids.copied()
            .filter(|&id| self.is_wanted(id, want))
            .collect()
    }

    /// The class and all its bases, nearest first, each with the class that names it as a base.
    pub(super) fn ancestors(&mut self, class: RecordId) -> Vec<(RecordId, RecordId)> {
        let mut ancestors = vec![(class, class)];
        let mut next = 0;
        while let Some(&(derived, _)) = ancestors
            .get(next)
            .filter(|_| ancestors.len() < MAX_ANCESTORS)
        {
            let bases = self.bases(derived);
            ancestors.extend(
                bases
                    .iter()
                    .filter_map(|base| Some((base.record()?, derived))),
            );
            next += 1;
        }
        ancestors
    }

    /// `None` unless `base` is the class or one of its bases.
    pub(super) fn base_offset(&mut self, class: RecordId, mut base: RecordId) -> Option<u32> {
        let mut offset = 0u32;
        for (ancestor, derived) in self.ancestors(class).into_iter().skip(1).rev() {
            if ancestor == base {
                let layout = self.layout(derived);
                let field = layout
                    .fields
                    .iter()
                    .find(|it| it.of_type == Type::Record(base))?;
                (offset, base) = (offset.saturating_add(field.offset), derived);
            }
        }
        (base == class).then_some(offset)
    }

    /// With its offset in the whole record.
    pub(super) fn field(&mut self, record: RecordId, name: &str) -> Option<Field> {
        let layout = self.layout(record);
        self.steps.spend(layout.fields.len() / 32)?;
        let own = layout.fields.iter().find(|field| &*field.name == name);
        own.cloned().or_else(|| {
            let mut unnamed = layout.fields.iter().filter(|field| field.name.is_empty());
            unnamed.find_map(|part| {
                let inner = part.of_type.record()?;
                let mut field = self.nested(|this| this.field(inner, name))??;
                field.offset = field.offset.saturating_add(part.offset).min(MAX_SIZE);
                Some(field)
            })
        })
    }

    pub(super) fn layout(&mut self, id: RecordId) -> Rc<Layout> {
        if let Some(layout) = &self.records[id].layout {
            return layout.clone();
        }
        // What it is to a definition that refers to itself.
        self.records[id].layout = Some(Rc::new(Layout::empty()));
        let home = self.records[id].home.clone();
        let layout = self.nested(|this| this.within(home, |this| this.lay_out(id)));
        let layout = Rc::new(layout.unwrap_or_else(Layout::empty));
        self.records[id].layout = Some(layout.clone());
        layout
    }

    fn bases(&mut self, id: RecordId) -> Rc<[Type]> {
        let record = &mut self.records[id];
        if let Some(bases) = &record.bases {
            return bases.clone();
        }
        record.bases = Some([].into());
        let (syntax, home) = (record.syntax.clone(), record.home.clone());
        let resolve = |this: &mut Self| syntax.bases.iter().map(|it| this.resolve(it)).collect();
        let bases: Rc<[Type]> = self.within(home, resolve);
        self.records[id].bases = Some(bases.clone());
        bases
    }

    /// As the System V ABI has it.
    fn lay_out(&mut self, id: RecordId) -> Layout {
        let syntax = self.records[id].syntax.clone();
        let mut parts: Vec<_> = self.bases(id).iter().map(|&base| (base, None)).collect();
        for item in syntax.members.iter().flatten() {
            match item {
                Item::Variable(it) if it.storage != Storage::Static => {
                    parts.push((self.resolve(&it.of_type), Some(it.clone())));
                }
                Item::Type(inner @ TypeSyntax::Record(it)) if it.tag.is_none() => {
                    parts.push((self.resolve(inner), None));
                }
                _ => {}
            }
        }
        let mut layout = Layout::empty();
        let (mut end, mut size) = (0u64, 0u64);
        for (of_type, variable) in parts {
            let bits = 8 * u64::from(self.size(of_type));
            let width = variable
                .as_ref()
                .and_then(|it| self.constant(it.bits.as_ref()?));
            let width = width
                .filter(|_| !of_type.is_compound())
                .map(|it| (it.max(0) as u64).min(bits));
            // Bit-fields are read through their type, so they keep its alignment.
            let alignment = match syntax.is_packed && width.is_none() {
                true => 1,
                false => self.alignment(of_type),
            };
            let mut start = if syntax.is_union { 0 } else { end };
            if width.is_none_or(|width| width == 0 || start % bits + width > bits) {
                start = start.next_multiple_of(8 * u64::from(alignment));
            }
            end = start + width.unwrap_or(bits);
            size = size.max(end);
            let name = variable
                .as_ref()
                .map(|it| it.path.name().clone())
                .unwrap_or_default();
            if name.is_empty() && width.is_some() {
                continue;
            }
            if let Some(inner) = self.innermost(of_type).record().map(|it| self.layout(it)) {
                layout.has_construction |= inner.has_construction;
                layout.has_copying |= inner.has_copying;
            }
            layout.has_construction |= variable.as_ref().is_some_and(|it| it.initializer.is_some());
            layout.alignment = layout.alignment.max(alignment);
            let shift = width.map_or(0, |_| start % bits);
            layout.fields.push(Field {
                name,
                of_type,
                offset: ((start - shift) / 8).min(MAX_SIZE.into()) as u32,
                bits: width.filter(|&it| it > 0).map(|it| Bits {
                    shift: shift as u8,
                    width: it as u8,
                }),
                syntax: variable,
            });
        }
        let size = size.div_ceil(8).max(self.is_cpp.into());
        layout.size = size
            .next_multiple_of(layout.alignment.into())
            .min(MAX_SIZE.into()) as u32;
        layout.has_construction |= !self.constructors(id).is_empty();
        layout.has_copying |= self.copy_constructor(id).is_some()
            || !self.own_members(id, "operator=", Want::Value).is_empty();
        layout
    }
}
