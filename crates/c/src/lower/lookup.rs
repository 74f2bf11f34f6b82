//! What a name means. A linker's rules are bent where that helps, since headers may be missing
//! and hints stand in for them.
//!
//! The order is: blocks, template arguments, the class, the hints, the unit itself, the host's
//! constants, other units, and last the library.

use super::Lowering;
use super::declarations::{Binding, DeclarationId, UnitKind, What};
use super::overloads::Callee;
use super::records::RecordId;
use super::types::Type;
use super::values::Value;
use crate::syntax::tree::{Path, Storage};

pub(super) enum Meaning {
    Value(Value),
    /// Overloads, with the class that they are methods of.
    Functions(Vec<DeclarationId>, Option<RecordId>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Want {
    Value,
    Type,
    Tag,
}

/// How near a declaration is to the code that uses its name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    Hint,
    Own,
    Other,
    /// What another unit keeps to itself.
    Hidden,
    Library,
}

impl Lowering<'_> {
    /// `None` if nothing declares it.
    pub(super) fn meaning(&mut self, path: &Path) -> Option<Meaning> {
        let name = path.name();
        let Some(qualifier) = path.qualifier().last() else {
            return self.plain_meaning(name);
        };
        let globals = self.declarations.global.get(name).into_iter().flatten();
        let is_its_value = |id: &&DeclarationId| matches!(&self.declarations[**id].what, What::Enumerator(it, _) if it.tag.as_ref() == Some(&qualifier.name));
        if let Some(&id) = { globals }.find(is_its_value) {
            return self.meaning_of(vec![id]);
        }
        let class = self.type_at(path.qualifier()).and_then(Type::record);
        (class.and_then(|class| self.meaning_in_class(class, name)))
            .or_else(|| self.global_meaning(name, true))
    }

    pub(super) fn plain_meaning(&mut self, name: &str) -> Option<Meaning> {
        // A prototype or an `extern` in a block stands for what some unit defines.
        let local = self.find_local(name, Want::Value);
        let is_own = |id: &DeclarationId| self.declarations[*id].what.path().is_none();
        if let Some(id) = local.filter(is_own) {
            return self.meaning_of(vec![id]);
        }
        if let Some(Binding::Value(value)) = self.template_argument(name) {
            return Some(Meaning::Value(value));
        }
        let mut class = self.home.record;
        while let Some(record) = class {
            if let Some(meaning) = self.meaning_in_class(record, name) {
                return Some(meaning);
            }
            class = self.records[record].outer;
        }
        (self.global_meaning(name, false)).or_else(|| self.meaning_of(vec![local?]))
    }

    pub(super) fn variable_named(&mut self, name: &str) -> Option<Value> {
        match self.plain_meaning(name)? {
            Meaning::Value(value) => Some(value).filter(|it| it.place().is_some()),
            Meaning::Functions(..) => None,
        }
    }

    pub(super) fn function_named(&mut self, name: &str) -> Option<Callee> {
        let Meaning::Functions(overloads, _) = self.global_meaning(name, false)? else {
            return None;
        };
        let id = overloads
            .into_iter()
            .find(|&id| self.declarations.has_body(id))?;
        self.callee(id, None, &[], &[])
    }

    pub(super) fn find_local(&self, name: &str, want: Want) -> Option<DeclarationId> {
        let blocks = self.blocks.iter().rev().filter_map(|block| block.get(name));
        let mut ids = blocks.flat_map(|ids| ids.iter().rev().copied());
        ids.find(|&id| self.is_wanted(id, want))
    }

    pub(super) fn template_argument(&self, name: &str) -> Option<Binding> {
        let found = self.home.arguments.iter().rfind(|it| &*it.0 == name);
        found.map(|it| it.1)
    }

    /// The nearest first.
    pub(super) fn find_globals(&self, name: &str, want: Want) -> Vec<DeclarationId> {
        let all = self.declarations.global.get(name).into_iter().flatten();
        let mut ids: Vec<_> = all
            .copied()
            .filter(|&id| self.is_wanted(id, want))
            .collect();
        self.steps.spend(ids.len() / 8);
        ids.sort_by_key(|&id| {
            let declaration = &self.declarations[id];
            let is_member = declaration.home.record.is_some() || declaration.what.owner().is_some();
            (is_member, self.nearness(id))
        });
        if self.is_in_library() {
            // It may call the user's operators, but its own functions come first.
            ids.sort_by_key(|&id| self.nearness(id) != Nearness::Own);
        }
        ids
    }

    pub(super) fn is_wanted(&self, id: DeclarationId, want: Want) -> bool {
        let what = &self.declarations[id].what;
        match want {
            Want::Value => !what.is_type(),
            Want::Type => what.is_type(),
            Want::Tag => matches!(what, What::Tag(_) | What::Template(..)),
        }
    }

    /// The hints' functions of this name.
    pub(super) fn hinted_functions(&self, name: &str) -> Vec<DeclarationId> {
        let mut ids = self.find_globals(name, Want::Value);
        ids.retain(|&id| self.nearness(id) == Nearness::Hint && self.declarations.has_body(id));
        ids
    }

    fn global_meaning(&mut self, name: &str, is_qualified: bool) -> Option<Meaning> {
        let mut ids = self.find_globals(name, Want::Value);
        ids.retain(|&id| match &self.declarations[id].what {
            What::Enumerator(it, _) => is_qualified || !it.is_scoped,
            _ => true,
        });
        // A header may hold an old copy of the host's constants, or others of the same names.
        // And a hint `#define f(x) NAME` leaves `extern int NAME;` of the prototype of `f`.
        let is_remnant = |id| matches!(&self.declarations[id].what, What::Variable(it) if it.initializer.is_none());
        let beats_host = |&id: &DeclarationId| match self.nearness(id) {
            Nearness::Hint => true,
            Nearness::Own => {
                !is_qualified && self.declarations[id].what.path().is_some() && !is_remnant(id)
            }
            _ => false,
        };
        if !ids.first().is_some_and(beats_host)
            && !self.is_in_library()
            && let Some(value) = self.environment.constant(name, is_qualified)
        {
            return Some(Meaning::Value(self.integer(value, Type::INT)));
        }
        let first = *ids.first()?;
        match &self.declarations[first].what {
            What::Function(..) => self.keep_overloads(&mut ids),
            What::Variable(_) => ids = vec![self.linked_variable(&ids)],
            _ => {}
        }
        self.meaning_of(ids)
    }

    fn meaning_of(&mut self, ids: Vec<DeclarationId>) -> Option<Meaning> {
        let first = *ids.first()?;
        if self.declarations.function(first).is_some() {
            return Some(Meaning::Functions(ids, None));
        }
        let value = self.value_of(first);
        Some(Meaning::Value(self.referent(value)))
    }

    fn meaning_in_class(&mut self, class: RecordId, name: &str) -> Option<Meaning> {
        if self.field(class, name).is_some() {
            let object = self.this_as(class);
            return self.member_of(object, name).map(Meaning::Value);
        }
        let (owner, ids) = self.members_named(class, name, Want::Value)?;
        match self.meaning_of(ids)? {
            // A constructor has its class's name, and is not called by it.
            Meaning::Functions(..) if self.records[owner].tag() == Some(name) => None,
            Meaning::Functions(ids, _) => Some(Meaning::Functions(ids, Some(owner))),
            value => Some(value),
        }
    }

    fn keep_overloads(&self, ids: &mut Vec<DeclarationId>) {
        ids.retain(|&id| self.declarations.function(id).is_some());
        let mut defined = ids.iter().filter(|&&id| self.declarations.has_body(id));
        let Some(nearest) = defined.next().map(|&id| self.nearness(id)) else {
            return;
        };
        let has_overloads = self.is_cpp && nearest != Nearness::Hint;
        ids.retain(|&id| {
            let nearness = self.nearness(id);
            nearness == nearest || has_overloads && nearness != Nearness::Hidden
        });
    }

    /// All units mean one object by a variable that is not `static`.
    fn linked_variable(&self, ids: &[DeclarationId]) -> DeclarationId {
        let variable = |id: DeclarationId| match &self.declarations[id].what {
            What::Variable(variable) => Some(variable),
            _ => None,
        };
        let (first, is_hidden) = (ids[0], |id| {
            variable(id).is_some_and(|it| it.storage == Storage::Static)
        });
        let unit = |id: DeclarationId| self.declarations[id].home.unit;
        let owner = |id: DeclarationId| self.declarations[id].what.owner();
        let same = ids
            .iter()
            .copied()
            .filter(|&id| match self.nearness(first) {
                Nearness::Hint => unit(id) == unit(first),
                _ if is_hidden(first) => unit(id) == unit(first),
                _ => owner(id) == owner(first) && (!is_hidden(id) || unit(id) == unit(first)),
            });
        let ranked = same.filter_map(|id| {
            let it = variable(id)?;
            let is_only_declared = it.storage == Storage::Extern && it.initializer.is_none();
            let is_library = self.declarations.unit_kind(id) == UnitKind::Library;
            // In C++ a constant is its unit's own.
            let is_far = it.initializer.is_some() && unit(id) != self.home.unit && self.is_cpp;
            Some((
                (
                    is_only_declared,
                    is_library,
                    it.initializer.is_none(),
                    is_far,
                ),
                id,
            ))
        });
        ranked.min().map_or(first, |it| it.1)
    }

    fn nearness(&self, id: DeclarationId) -> Nearness {
        let declaration = &self.declarations[id];
        let storage = match &declaration.what {
            What::Variable(variable) => variable.storage,
            What::Function(function, _) => function.storage,
            _ => Storage::Plain,
        };
        match self.declarations.unit_kind(id) {
            UnitKind::Library if self.is_in_library() => Nearness::Own,
            UnitKind::Library => Nearness::Library,
            UnitKind::Hint if storage != Storage::Extern || self.declarations.has_body(id) => {
                Nearness::Hint
            }
            _ if declaration.home.unit == self.home.unit => Nearness::Own,
            _ if storage == Storage::Static => Nearness::Hidden,
            _ => Nearness::Other,
        }
    }
}
