//! Lowering puts every variable in memory, since its address may be taken further on. Here each
//! object that is only ever loaded and stored, at fixed offsets, becomes one register for each.
//! That is faster, and lets the members of a structure matter or not one by one.

use rustc_hash::FxHashMap;

use crate::arithmetic::Int;
use crate::code::{Instruction, Register};
use crate::draft::{Draft, ObjectId, Role};
use crate::unknown::NameId;

/// A large table is better left in memory, even if it is only filled.
const MAX_SLOTS: usize = 64;

/// Gives the register for each object and offset.
pub(super) fn promote(draft: &mut Draft) -> FxHashMap<(ObjectId, i32), Register> {
    let slots = slots(draft);
    let mut registers = FxHashMap::default();
    for index in 0..draft.functions.len() {
        let mut code = std::mem::take(&mut draft.functions[index].code);
        for instruction in &mut code.instructions {
            let Some((object, offset, _)) = access(draft, *instruction) else {
                continue;
            };
            if slots[object.index()].is_none() {
                continue;
            }
            let role = Role::Variable(draft.objects[object.index()].owner);
            let slot = *(registers.entry((object, offset))).or_insert_with(|| draft.register(role));
            *instruction = match *instruction {
                Instruction::Load { to, .. } => Instruction::Move { to, from: slot },
                Instruction::Store { value: from, .. } => Instruction::Move { to: slot, from },
                other => other,
            };
        }
        draft.functions[index].code = code;
    }
    registers
}

/// For each object, the offsets and types that it is used with; `None` if it must stay in memory.
fn slots(draft: &Draft) -> Vec<Option<Vec<(i32, Int)>>> {
    let is_plain = |object: &crate::draft::Object| object.name == NameId::OUTSIDE;
    let objects = draft.objects.iter();
    let mut slots: Vec<_> = objects.map(|it| is_plain(it).then(Vec::new)).collect();
    slots[ObjectId::LITERALS.index()] = None;
    for code in draft.functions.iter().map(|function| &function.code) {
        for (at, &instruction) in code.instructions.iter().enumerate() {
            let access = access(draft, instruction);
            // The first register that an access reads is its base.
            let mut is_base = access.is_some();
            code.each_read(at, |register| {
                if let (false, Role::Address(object, _)) = (is_base, draft.role(register)) {
                    slots[object.index()] = None;
                }
                is_base = false;
            });
            if let Some((object, offset, int)) = access
                && let Some(known) = &mut slots[object.index()]
                && !known.contains(&(offset, int))
            {
                let end = |(offset, int): (i32, Int)| i64::from(offset) + int.bytes() as i64;
                let overlaps = |&other: &(i32, Int)| {
                    i64::from(offset) < end(other) && i64::from(other.0) < end((offset, int))
                };
                let size = draft.objects[object.index()].size.into();
                let fits = offset >= 0 && end((offset, int)) <= size && known.len() < MAX_SLOTS;
                match fits && !known.iter().any(overlaps) {
                    true => known.push((offset, int)),
                    false => slots[object.index()] = None,
                }
            }
        }
    }
    slots
}

fn access(draft: &Draft, instruction: Instruction) -> Option<(ObjectId, i32, Int)> {
    let (Instruction::Load {
        int, base, offset, ..
    }
    | Instruction::Store {
        int, base, offset, ..
    }) = instruction
    else {
        return None;
    };
    match draft.role(base) {
        Role::Address(object, start) => Some((object, start.saturating_add(offset), int)),
        _ => None,
    }
}
