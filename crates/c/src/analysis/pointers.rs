//! What each register may point to, whatever the order of instructions (after Andersen, Program
//! Analysis and Specialization for the C Programming Language, 1994).
//!
//! A location has its offset where that is fixed, so that a store to `state->line` is seen not to
//! change `state->depth`. All that one instruction allocates counts as one object.

use rustc_hash::{FxHashMap, FxHashSet};
use yaxx_text::steps::Steps;

use super::Home;
use super::locations::{Location, SetId, Sets};
use crate::arithmetic::{Int, Operator};
use crate::code::{Code, FunctionId, Instruction, Register};
use crate::draft::{Draft, ObjectId, Role};
use crate::host::Effect;
use crate::native::Native;
use crate::program::Use;

/// Some bytes of an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub object: u32,
    pub start: u32,
    pub end: u32,
}

pub(super) struct Pointers {
    sets: Sets,
    of_registers: Vec<SetId>,
    /// What the pointers that are stored in each object lead to.
    in_objects: Vec<SetId>,
    /// The same by where they are stored, so that `node->next` is not taken for `node->file`.
    in_places: FxHashMap<Location, SetId>,
    of_results: Vec<SetId>,
    has_grown: bool,
}

impl Pointers {
    /// `None` if it takes too many steps.
    pub fn of(draft: &Draft, steps: &Steps) -> Option<Self> {
        let mut sets = Sets::new();
        let start = |role: &Role| match *role {
            Role::Address(object, offset) => {
                // The host moves its own pointers about, and literals are too many to tell apart.
                let is_whole = object == ObjectId::LITERALS
                    || draft.objects[object.index()].owner.used_as == Use::Shared;
                let offset = u32::try_from(offset).ok().filter(|_| !is_whole);
                sets.of(vec![Location {
                    object: object.0,
                    offset,
                }])
            }
            _ => SetId::default(),
        };
        let mut this = Self {
            of_registers: draft.roles.iter().map(start).collect(),
            in_objects: vec![SetId::default(); draft.objects.len()],
            of_results: vec![SetId::default(); draft.functions.len()],
            sets,
            in_places: FxHashMap::default(),
            has_grown: true,
        };
        while std::mem::take(&mut this.has_grown) {
            let mut allocations = draft.objects.len() as u32;
            for (index, function) in draft.functions.iter().enumerate() {
                for &instruction in &function.code.instructions {
                    let place = (FunctionId(index as u32), &function.code);
                    this.visit(draft, place, instruction, &mut allocations);
                    steps.spend(1 + std::mem::take(&mut this.sets.steps))?;
                }
            }
        }
        Some(this)
    }

    pub fn object_count(&self) -> usize {
        self.in_objects.len()
    }

    pub fn of_register(&self, register: Register) -> &[Location] {
        self.sets.get(self.of_registers[register.index()])
    }

    fn in_object(&self, object: usize) -> &[Location] {
        self.sets.get(self.in_objects[object])
    }

    /// The functions that an instruction may call.
    pub fn callees(&self, draft: &Draft, instruction: Instruction) -> Vec<FunctionId> {
        match instruction {
            Instruction::Call { function, .. } => vec![function],
            Instruction::CallPointer { pointer, .. } => (self.of_register(pointer).iter())
                .filter_map(|location| draft.objects.get(location.object as usize)?.function)
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The memory that an instruction may read, or write, calls of the program's functions aside.
    pub fn areas(&self, draft: &Draft, code: &Code, at: usize, writes: bool) -> Vec<Area> {
        let instruction = code.instructions[at];
        let arguments = &code.arguments[instruction.arguments()];
        let mut areas = Vec::new();
        let mut add = |locations: &[Location], offset: i32, size: Option<i64>| {
            areas.extend(locations.iter().map(|location| {
                let start = location.offset.and_then(|it| it.checked_add_signed(offset));
                let size = size.and_then(|size| u32::try_from(size).ok());
                Area {
                    object: location.object,
                    start: start.unwrap_or(0),
                    end: start
                        .zip(size)
                        .map_or(u32::MAX, |(it, size)| it.saturating_add(size)),
                }
            }));
        };
        match (instruction, writes) {
            (
                Instruction::Load {
                    int, base, offset, ..
                },
                false,
            )
            | (
                Instruction::Store {
                    int, base, offset, ..
                },
                true,
            ) => {
                add(self.of_register(base), offset, Some(int.bytes() as i64));
            }
            (Instruction::Native { native, .. }, _) => {
                let it = native.footprint();
                let size = it.size.and_then(|size| draft.value(arguments[size]));
                let (direct, through) = match writes {
                    true => (it.writes.as_slice(), it.writes_through),
                    false => (it.reads, it.reads_through),
                };
                (direct.iter()).for_each(|&index| add(self.of_register(arguments[index]), 0, size));
                for list in through
                    .iter()
                    .flat_map(|&index| self.of_register(arguments[index]))
                {
                    add(self.in_object(list.object as usize), 0, None);
                }
            }
            (Instruction::Host { function, .. }, true) if function.effect == Effect::Fills => {
                (arguments.iter().take(1)).for_each(|&it| add(self.of_register(it), 0, None));
            }
            (Instruction::Host { function, .. }, false) if function.effect == Effect::Fills => {}
            (Instruction::Host { .. } | Instruction::Report { .. }, false) => {
                (arguments.iter()).for_each(|&it| add(self.of_register(it), 0, None));
            }
            _ => {}
        }
        areas.retain(|area| !writes || area.object != ObjectId::LITERALS.0);
        areas
    }

    /// For each object, whether anything but its own function's registers may point to it.
    pub fn escapes(&self, draft: &Draft) -> Vec<bool> {
        let mut escapes = vec![false; self.object_count()];
        let parameters = draft
            .functions
            .iter()
            .flat_map(|function| &function.parameters);
        let is_global = |role: &Role| matches!(role, Role::Variable(it) if it.function.is_none());
        let globals = self.of_registers.iter().zip(&draft.roles);
        let holders = (parameters.map(|it| &self.of_registers[it.index()]))
            .chain(
                globals
                    .filter(|(_, role)| is_global(role))
                    .map(|(it, _)| it),
            )
            .chain(&self.in_objects);
        let distinct = FxHashSet::from_iter(holders);
        for location in distinct
            .into_iter()
            .flat_map(|&it| self.sets.get(it).iter())
        {
            escapes[location.object as usize] = true;
        }
        escapes
    }

    /// The draft's objects that code may write once the initializers have run.
    pub fn written_objects(&self, draft: &Draft) -> Vec<bool> {
        let mut is_written = vec![false; self.object_count()];
        for function in draft.functions.iter().filter(|it| !it.is_initializer()) {
            for at in 0..function.code.instructions.len() {
                for area in self.areas(draft, &function.code, at, true) {
                    is_written[area.object as usize] = true;
                }
            }
        }
        is_written
    }

    /// Whether what a variable points to may be reached later from one that matters.
    pub fn is_kept(&self, draft: &Draft, home: Home, is_read: &IsRead) -> bool {
        let pointees = match home {
            Home::Register(register) => self.of_register(register),
            Home::Object(object) => self.in_object(object.index()),
        };
        let lasts =
            |owner: crate::draft::Owner| matches!(owner.used_as, Use::Global | Use::Lasting);
        let registers = (self
            .of_registers
            .iter()
            .zip(&draft.roles)
            .zip(&is_read.registers))
        .filter(|((_, role), is_read)| {
            **is_read && matches!(role, Role::Variable(it) if lasts(*it))
        })
        .map(|((locations, _), _)| locations);
        let objects = (self.in_objects.iter().enumerate())
            .filter(|(it, _)| {
                is_read.objects[*it] && draft.objects.get(*it).is_none_or(|it| lasts(it.owner))
            })
            .map(|(_, locations)| locations);
        let distinct = FxHashSet::from_iter(registers.chain(objects));
        let mut held = distinct
            .into_iter()
            .flat_map(|&it| self.sets.get(it).iter());
        held.any(|held| pointees.iter().any(|it| it.object == held.object))
    }

    fn visit(
        &mut self,
        draft: &Draft,
        (function, code): (FunctionId, &Code),
        instruction: Instruction,
        allocations: &mut u32,
    ) {
        let arguments = &code.arguments[instruction.arguments()];
        // A pointer may be copied a byte at a time, but hardly in other pieces.
        let may_be_pointer = |int: Int| matches!(int.bits, 8 | 64);
        let mut result = SetId::default();
        match instruction {
            Instruction::Move { from, .. } => result = self.held(from),
            Instruction::Wrap { int, from, .. } if may_be_pointer(int) => result = self.held(from),
            Instruction::Compute {
                operator: Operator::Test(_),
                ..
            } => {}
            Instruction::Add {
                int, left, right, ..
            }
            | Instruction::Compute {
                int, left, right, ..
            } if int.bits == 64 => {
                let both = self.sets.union(self.held(left), self.held(right));
                result = self.sets.moved(both, None);
            }
            Instruction::Offset {
                scale, base, index, ..
            } => {
                let bytes = draft
                    .value(index)
                    .and_then(|it| it.checked_mul(scale.into()));
                result = self.sets.moved(self.held(base), bytes);
            }
            Instruction::Follow {
                is_typed: false,
                stand_in,
                ..
            } => result = self.held(stand_in),
            Instruction::Follow {
                pointer, stand_in, ..
            } => {
                result = self.sets.union(self.held(pointer), self.held(stand_in));
            }
            Instruction::Load {
                int, base, offset, ..
            } if may_be_pointer(int) => {
                result = self.stored_at(base, (int.bits == 64).then_some(offset.into()));
            }
            Instruction::Store {
                int,
                base,
                offset,
                value,
            } if may_be_pointer(int) => {
                self.store(
                    base,
                    (int.bits == 64).then_some(offset.into()),
                    self.held(value),
                );
            }
            Instruction::Call { .. } | Instruction::CallPointer { .. } => {
                for callee in self.callees(draft, instruction) {
                    let parameters = &draft.functions[callee.index()].parameters;
                    for (parameter, &argument) in parameters.iter().zip(arguments) {
                        self.add(
                            |it| &mut it.of_registers[parameter.index()],
                            self.held(argument),
                        );
                    }
                    result = self.sets.union(result, self.of_results[callee.index()]);
                }
            }
            Instruction::Return { value } => {
                self.add(|it| &mut it.of_results[function.index()], self.held(value));
            }
            Instruction::Native { native, .. } => {
                result = self.native(native, arguments, allocations)
            }
            _ => {}
        }
        if let Some(to) = instruction.result().filter(|&it| it != Register::DISCARD) {
            self.add(|it| &mut it.of_registers[to.index()], result);
        }
    }

    /// Gives what its result may point to.
    fn native(&mut self, native: Native, arguments: &[Register], allocations: &mut u32) -> SetId {
        let (footprint, mut result) = (native.footprint(), SetId::default());
        let stays = matches!(native, Native::Memmove | Native::Memset | Native::Realloc);
        if let Some(index) = footprint.returns {
            result = self
                .sets
                .moved(self.held(arguments[index]), stays.then_some(0));
        }
        if footprint.allocates {
            let new = self.sets.of(vec![Location {
                object: *allocations,
                offset: Some(0),
            }]);
            result = self.sets.union(result, new);
            *allocations += 1;
            let count = self.in_objects.len().max(*allocations as usize);
            self.in_objects.resize(count, SetId::default());
        }
        if native == Native::Memmove {
            let copied = self.stored_at(arguments[1], None);
            self.store(arguments[0], None, copied);
        }
        result
    }

    fn held(&self, register: Register) -> SetId {
        self.of_registers[register.index()]
    }

    /// With no offset, anywhere in the objects.
    fn stored_at(&mut self, pointer: Register, offset: Option<i64>) -> SetId {
        let (places, mut all) = (
            self.sets.moved(self.held(pointer), offset),
            SetId::default(),
        );
        for &place in self.sets.get(places).clone().iter() {
            let at = |place| self.in_places.get(&place).copied().unwrap_or_default();
            let stored = match place.offset {
                Some(_) => self.sets.union(
                    at(place),
                    at(Location {
                        offset: None,
                        ..place
                    }),
                ),
                None => self.in_objects[place.object as usize],
            };
            all = self.sets.union(all, stored);
        }
        all
    }

    fn store(&mut self, pointer: Register, offset: Option<i64>, values: SetId) {
        if values != SetId::default() {
            let places = self.sets.moved(self.held(pointer), offset);
            for &place in self.sets.get(places).clone().iter() {
                self.add(|it| &mut it.in_objects[place.object as usize], values);
                self.add(|it| it.in_places.entry(place).or_default(), values);
            }
        }
    }

    fn add(&mut self, set: impl Fn(&mut Self) -> &mut SetId, more: SetId) {
        let old = *set(self);
        let new = self.sets.union(old, more);
        *set(self) = new;
        self.has_grown |= new != old;
    }
}

/// Which registers and objects are read by code that matters.
pub(super) struct IsRead {
    pub registers: Vec<bool>,
    pub objects: Vec<bool>,
}

impl Area {
    pub fn overlaps(self, other: Self) -> bool {
        self.object == other.object && self.start < other.end && other.start < self.end
    }
}
