//! Structures that the program hands to its host, and later gets back as unknown values.
//!
//! ```text
//! yylval.symbol = p = lookup(yytext); return p->kind;     in the scanner
//! $2->kind = TYPE_NAME;                                   in the grammar
//! ```
//!
//! There is no telling which symbol `$2` is. So what is stored through such a pointer is noted for
//! the member, and from then on that member of each structure is either its old value or the new.
//! Only integers are followed so, since pointers would draw in all the code that builds trees.

use rustc_hash::FxHashMap;

use super::Lowering;
use super::expressions::any_part;
use super::records::RecordId;
use super::types::Type;
use super::values::Value;
use crate::code::Register;
use crate::draft::Owner;
use crate::syntax::tree::{Expr, Name, Segment};
use crate::unknown::Origin;

/// Of the structures within each other in which pointers are looked for.
const MAX_PARTS: usize = 256;

#[derive(Default)]
pub(super) struct Handed {
    /// Found when first needed.
    records: Option<Vec<RecordId>>,
    notes: FxHashMap<(RecordId, Name), Note>,
    /// The members that have been named, each with what is unknown if its pointer is.
    places: FxHashMap<Value, Vec<(Note, Register)>>,
}

/// Two globals.
#[derive(Clone, Copy)]
struct Note {
    /// 0 until something is stored, and then unknown.
    is_stored: Value,
    stored: Value,
}

impl Lowering<'_> {
    /// For a member that is about to be read or written.
    pub(super) fn visit_member(&mut self, object: Value, name: &Name, member: Value) {
        let note = object
            .of_type
            .record()
            .and_then(|class| self.note_for(class, name));
        if let (Some(note), Some(place)) = (note, object.place()) {
            self.assign_if(note.is_stored, member, note.stored);
            self.handed.places.insert(member, vec![(note, place.base)]);
        }
    }

    /// The same for `pointer->name` where the pointer has no type, as a value from the host has none.
    pub(super) fn visit_untyped_member(&mut self, pointer: &Expr, name: &Name, member: Value) {
        let mut found = None;
        any_part(pointer, &mut |part| {
            if let Expr::Name(path) = part
                && self.environment.is_transient(path.name())
            {
                found = Some(path.clone());
            }
            found.is_some()
        });
        if let Some(path) = found {
            let cause = self.unknown(path.name(), Origin::Transient, Some(path.span));
            let classes = self.handed_records().into_iter();
            let notes = classes
                .filter_map(|it| Some((self.note_for(it, name)?, cause)))
                .collect();
            self.handed.places.insert(member, notes);
        }
    }

    pub(super) fn note_store(&mut self, target: Value, value: Register) {
        for (note, pointer) in self.handed.places.get(&target).cloned().unwrap_or_default() {
            let is_lost = self.temporary(Type::LONG);
            self.store(is_lost, Register::ZERO);
            self.forget(is_lost, pointer);
            self.forget(note.is_stored, pointer);
            self.assign_if(is_lost, note.stored, Value::held(target.of_type, value));
        }
    }

    fn assign_if(&mut self, condition: Value, target: Value, value: Value) {
        let after = self.label();
        self.jump_on(condition, false, after);
        let value = self.convert(value, target.of_type);
        self.store(target, value);
        self.place_label(after);
    }

    fn note_for(&mut self, class: RecordId, name: &Name) -> Option<Note> {
        let may_change = self.habits.of(name).is_assigned && !self.is_in_library();
        if !may_change || !self.handed_records().contains(&class) {
            return None;
        }
        let of_type = self.field(class, name)?.of_type;
        let key = (class, name.clone());
        if !self.handed.notes.contains_key(&key) && of_type.is_integer() {
            let [is_stored, stored] =
                [Type::LONG, of_type].map(|it| self.new_object(it, Owner::GLOBAL));
            self.handed
                .notes
                .insert(key.clone(), Note { is_stored, stored });
        }
        self.handed.notes.get(&key).copied()
    }

    /// Those that the type of the host's values has pointers to.
    fn handed_records(&mut self) -> Vec<RecordId> {
        if let Some(records) = &self.handed.records {
            return records.clone();
        }
        let (name, arguments) = (self.environment.transient_type().into(), Vec::new());
        let mut parts = Vec::from_iter(self.type_at(&[Segment { name, arguments }]));
        let mut records = Vec::new();
        for index in 0..MAX_PARTS {
            match parts.get(index) {
                Some(&Type::Pointer(target)) => records.extend(self.types[target].record()),
                Some(&Type::Record(class)) => {
                    parts.extend(self.layout(class).fields.iter().map(|it| it.of_type))
                }
                _ => {}
            }
        }
        self.handed.records.insert(records).clone()
    }
}
