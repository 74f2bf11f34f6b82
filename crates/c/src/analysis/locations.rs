//! Sets of the places that a pointer may lead to.
//!
//! In a program that builds a tree, hundreds of pointers may each lead to any of hundreds of
//! nodes. But they mostly have the same few sets. So each set is stored once and known by its
//! number, and a union is worked out once for each pair of numbers.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::code::index;

/// A pointer with more offsets into one object may have any.
const MAX_OFFSETS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Location {
    /// Those from the draft's count of objects on are allocated.
    pub object: u32,
    /// `None` if it may be any.
    pub offset: Option<u32>,
}

index!(
    /// The default is the empty set.
    pub(super) SetId
);

pub(super) struct Sets {
    /// Each in ascending order.
    all: Vec<Rc<[Location]>>,
    ids: FxHashMap<Rc<[Location]>, SetId>,
    unions: FxHashMap<(SetId, SetId), SetId>,
    moves: FxHashMap<(SetId, Option<i64>), SetId>,
    /// Work that has yet to be paid for.
    pub steps: usize,
}

impl Sets {
    pub fn new() -> Self {
        let mut sets = Self {
            all: Vec::new(),
            ids: FxHashMap::default(),
            unions: FxHashMap::default(),
            moves: FxHashMap::default(),
            steps: 0,
        };
        sets.of(Vec::new());
        sets
    }

    pub fn get(&self, id: SetId) -> &Rc<[Location]> {
        &self.all[id.index()]
    }

    pub fn of(&mut self, mut locations: Vec<Location>) -> SetId {
        // A step is also about a byte that is kept.
        self.steps += 4 * locations.len();
        locations.sort();
        locations.dedup();
        let mut set = Vec::with_capacity(locations.len());
        for same in locations.chunk_by(|one, other| one.object == other.object) {
            match same[0].offset.is_none() || same.len() > MAX_OFFSETS {
                true => set.push(Location {
                    offset: None,
                    ..same[0]
                }),
                false => set.extend(same),
            }
        }
        *self.ids.entry(set.into()).or_insert_with_key(|set| {
            self.all.push(set.clone());
            SetId(self.all.len() as u32 - 1)
        })
    }

    pub fn union(&mut self, first: SetId, second: SetId) -> SetId {
        self.steps += 1;
        let key = (first.min(second), first.max(second));
        if key.0 == key.1 || key.0 == SetId::default() {
            return key.1;
        }
        if let Some(&known) = self.unions.get(&key) {
            return known;
        }
        let union = self.of([&self.get(first)[..], self.get(second)].concat());
        self.unions.insert(key, union);
        union
    }

    /// The locations so many bytes on, or anywhere in their objects.
    pub fn moved(&mut self, set: SetId, bytes: Option<i64>) -> SetId {
        if let Some(&known) = self.moves.get(&(set, bytes)) {
            return known;
        }
        let add = |(offset, bytes): (u32, i64)| bytes.checked_add(offset.into())?.try_into().ok();
        let moved = self.get(set).iter().map(|it| Location {
            offset: it.offset.zip(bytes).and_then(add),
            ..*it
        });
        let moved = self.of(moved.collect());
        self.moves.insert((set, bytes), moved);
        moved
    }
}
