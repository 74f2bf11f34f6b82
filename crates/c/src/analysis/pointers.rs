//! What each register may point to, whatever the order of instructions (after Andersen, Program
//! Analysis and Specialization for the C Programming Language, 1994).
//!
//! A location has its offset where that is fixed, so that a store to `state->line` is seen not to
//! change `state->depth`. All that one instruction allocates counts as one object.

use yaxx_text::steps::Steps;

use super::Home;
use crate::arithmetic::{Int, Operator};
use crate::code::{Code, FunctionId, Instruction, Register};
use crate::draft::{Draft, ObjectId, Role};
use crate::host::Effect;
use crate::native::Native;
use crate::program::Use;

/// A pointer with more offsets into one object may have any.
const MAX_OFFSETS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Location {
    /// Those from the draft's count of objects on are allocated.
    pub object: u32,
    pub offset: Option<u32>,
}

/// Some bytes of an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub object: u32,
    pub start: u32,
    pub end: u32,
}

/// In the order of their objects.
type Locations = Vec<Location>;

pub(super) struct Pointers {
    of_registers: Vec<Locations>,
    /// What the pointers that are stored in each object lead to.
    in_objects: Vec<Locations>,
    of_results: Vec<Locations>,
    has_grown: bool,
}

impl Pointers {
    /// `None` if it takes too many steps.
    pub fn of(draft: &Draft, steps: &Steps) -> Option<Self> {
        let start = |role: &Role| match *role {
            Role::Address(object, offset) => {
                // The host moves its own pointers about, and literals are too many to tell apart.
                let is_whole = object == ObjectId::LITERALS
                    || draft.objects[object.index()].owner.used_as == Use::Shared;
                let offset = u32::try_from(offset).ok().filter(|_| !is_whole);
                vec![Location {
                    object: object.0,
                    offset,
                }]
            }
            _ => Vec::new(),
        };
        let mut this = Self {
            of_registers: draft.roles.iter().map(start).collect(),
            in_objects: vec![Vec::new(); draft.objects.len()],
            of_results: vec![Vec::new(); draft.functions.len()],
            has_grown: true,
        };
        while std::mem::take(&mut this.has_grown) {
            let mut allocations = draft.objects.len() as u32;
            for (index, function) in draft.functions.iter().enumerate() {
                for &instruction in &function.code.instructions {
                    let place = (FunctionId(index as u32), &function.code);
                    steps.spend(this.visit(draft, place, instruction, &mut allocations))?;
                }
            }
        }
        Some(this)
    }

    pub fn object_count(&self) -> usize {
        self.in_objects.len()
    }

    pub fn of_register(&self, register: Register) -> &[Location] {
        &self.of_registers[register.index()]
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
                    add(&self.in_objects[list.object as usize], 0, None);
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
        for location in holders.flatten() {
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
            Home::Object(object) => &self.in_objects[object.index()],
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
        let mut held = registers.chain(objects).flatten();
        held.any(|held| pointees.iter().any(|it| it.object == held.object))
    }

    /// Gives the steps that it took.
    fn visit(
        &mut self,
        draft: &Draft,
        (function, code): (FunctionId, &Code),
        instruction: Instruction,
        allocations: &mut u32,
    ) -> usize {
        let arguments = &code.arguments[instruction.arguments()];
        let mut result = Vec::new();
        let mut steps = 1;
        // A pointer may be copied a byte at a time, but hardly in other pieces.
        let may_be_pointer = |int: Int| matches!(int.bits, 8 | 64);
        match instruction {
            Instruction::Move { from, .. } => result.extend(self.of_register(from)),
            Instruction::Wrap { int, from, .. } if may_be_pointer(int) => {
                result.extend(self.of_register(from));
            }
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
                result.extend(self.moved(left, None).chain(self.moved(right, None)));
            }
            Instruction::Offset {
                scale, base, index, ..
            } => {
                let bytes = draft
                    .value(index)
                    .and_then(|it| it.checked_mul(scale.into()));
                result.extend(self.moved(base, bytes));
            }
            Instruction::Follow {
                is_typed,
                pointer,
                stand_in,
                ..
            } => {
                result.extend(self.of_register(pointer).iter().filter(|_| is_typed));
                result.extend(self.of_register(stand_in));
            }
            Instruction::Load { int, base, .. } if may_be_pointer(int) => {
                result = self.stored_at(base);
            }
            Instruction::Store {
                int, base, value, ..
            } if may_be_pointer(int) => {
                steps += self.store(base, &self.of_register(value).to_vec());
            }
            Instruction::Call { .. } | Instruction::CallPointer { .. } => {
                for callee in self.callees(draft, instruction) {
                    let parameters = &draft.functions[callee.index()].parameters;
                    for (parameter, &argument) in parameters.iter().zip(arguments) {
                        let passed = self.of_register(argument).to_vec();
                        steps += 1 + passed.len();
                        self.has_grown |= add(&mut self.of_registers[parameter.index()], &passed);
                    }
                    result.extend(&self.of_results[callee.index()]);
                }
            }
            Instruction::Return { value } => {
                let returned = &self.of_registers[value.index()];
                steps += returned.len();
                self.has_grown |= add(&mut self.of_results[function.index()], returned);
            }
            Instruction::Native { native, .. } => {
                let footprint = native.footprint();
                let stays = matches!(native, Native::Memmove | Native::Memset | Native::Realloc);
                if let Some(index) = footprint.returns {
                    result.extend(self.moved(arguments[index], stays.then_some(0)));
                }
                if footprint.allocates {
                    result.push(Location {
                        object: *allocations,
                        offset: Some(0),
                    });
                    *allocations += 1;
                    let count = self.in_objects.len().max(*allocations as usize);
                    self.in_objects.resize(count, Vec::new());
                }
                if native == Native::Memmove {
                    steps += self.store(arguments[0], &self.stored_at(arguments[1]));
                }
            }
            _ => {}
        }
        if let Some(to) = instruction.result().filter(|&it| it != Register::DISCARD) {
            self.has_grown |= add(&mut self.of_registers[to.index()], &result);
        }
        steps + result.len()
    }

    fn moved(&self, pointer: Register, bytes: Option<i64>) -> impl Iterator<Item = Location> {
        self.of_register(pointer).iter().map(move |location| {
            let moved =
                |(offset, bytes): (u32, i64)| bytes.checked_add(offset.into())?.try_into().ok();
            Location {
                object: location.object,
                offset: location.offset.zip(bytes).and_then(moved),
            }
        })
    }

    fn stored_at(&self, pointer: Register) -> Locations {
        let objects = self.of_register(pointer).iter();
        objects
            .flat_map(|it| &self.in_objects[it.object as usize])
            .copied()
            .collect()
    }

    /// Gives the steps that it took.
    fn store(&mut self, pointer: Register, values: &[Location]) -> usize {
        let places = &self.of_registers[pointer.index()];
        for place in places {
            self.has_grown |= add(&mut self.in_objects[place.object as usize], values);
        }
        places.len() * (1 + values.len())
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

/// True if any was new.
fn add(locations: &mut Locations, more: &[Location]) -> bool {
    let mut has_grown = false;
    for &new in more {
        let start = locations.partition_point(|it| it.object < new.object);
        let count = locations[start..]
            .iter()
            .take_while(|it| it.object == new.object)
            .count();
        let same = start..start + count;
        if locations[same.clone()]
            .iter()
            .any(|it| it.offset.is_none() || *it == new)
        {
            continue;
        }
        has_grown = true;
        if new.offset.is_none() || count == MAX_OFFSETS {
            locations.splice(
                same,
                [Location {
                    offset: None,
                    ..new
                }],
            );
        } else {
            locations.insert(start, new);
        }
    }
    has_grown
}
