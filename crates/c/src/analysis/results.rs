//! What a function may return, found by following values back to their constants.

use rustc_hash::FxHashMap;
use yaxx_text::steps::Steps;

use super::pointers::{Area, Pointers};
use crate::code::{FunctionId, Instruction, Register};
use crate::draft::{Draft, Role};
use crate::program::Use;
use crate::unknown::{UnknownName, is_unknown, number_of};

/// Past this the answer is left incomplete.
const MAX_STEPS: u64 = 10_000_000;

#[derive(Clone, Debug, Default)]
pub struct Results {
    /// In ascending order.
    pub values: Vec<i64>,
    /// It may return a byte that the host gave it.
    pub any_byte: bool,
    pub unknown: Vec<UnknownName>,
    /// It may return something that it has computed.
    pub is_computed: bool,
}

/// A function, and an index of its instructions.
type At = (usize, usize);

pub(super) fn of(draft: &Draft, pointers: &Pointers, function: FunctionId) -> Results {
    let mut writes: FxHashMap<Register, Vec<At>> = FxHashMap::default();
    let mut passed: FxHashMap<Register, Vec<Register>> = FxHashMap::default();
    let mut stores: FxHashMap<u32, Vec<(Area, Instruction)>> = FxHashMap::default();
    let mut returned = vec![Vec::new(); draft.functions.len()];
    for (index, code) in draft.functions.iter().map(|it| &it.code).enumerate() {
        for (at, &instruction) in code.instructions.iter().enumerate() {
            if let Some(result) = instruction.result() {
                writes.entry(result).or_default().push((index, at));
            }
            if let Instruction::Return { value } = instruction {
                returned[index].push(value);
            }
            for area in pointers.areas(draft, code, at, true) {
                stores
                    .entry(area.object)
                    .or_default()
                    .push((area, instruction));
            }
            for callee in pointers.callees(draft, instruction) {
                let parameters = draft.functions[callee.index()].parameters.iter();
                for (&parameter, &argument) in
                    parameters.zip(&code.arguments[instruction.arguments()])
                {
                    passed.entry(parameter).or_default().push(argument);
                }
            }
        }
    }

    let mut results = Results::default();
    let mut is_seen = vec![false; draft.roles.len()];
    let mut pending = std::mem::take(&mut returned[function.index()]);
    let steps = Steps::new(MAX_STEPS);
    while let Some(register) = pending.pop().filter(|_| steps.spend(1).is_some()) {
        if std::mem::replace(&mut is_seen[register.index()], true) {
            continue;
        }
        match draft.role(register) {
            Role::Constant(value) if is_unknown(value) => {
                results
                    .unknown
                    .extend(draft.names.get(number_of(value) as usize).cloned());
            }
            Role::Constant(value) => results.values.push(value),
            _ => {}
        }
        pending.extend(passed.remove(&register).unwrap_or_default());
        for (index, at) in writes.remove(&register).unwrap_or_default() {
            let code = &draft.functions[index].code;
            match code.instructions[at] {
                Instruction::Move { from, .. } | Instruction::Wrap { from, .. } => {
                    pending.push(from)
                }
                Instruction::Host { .. } => results.any_byte = true,
                Instruction::Load { int, .. } => {
                    for area in pointers.areas(draft, code, at, false) {
                        let object = draft.objects.get(area.object as usize);
                        results.any_byte |=
                            object.is_some_and(|it| it.owner.used_as == Use::Shared);
                        results.is_computed |= object.is_some_and(|it| it.size == 0);
                        for (written, store) in stores.get(&area.object).into_iter().flatten() {
                            steps.spend(1);
                            match *store {
                                _ if !written.overlaps(area) => {}
                                Instruction::Store {
                                    int: width, value, ..
                                } => {
                                    pending.extend(Some(value).filter(|_| width.bits == int.bits));
                                }
                                _ => results.is_computed = true,
                            }
                        }
                    }
                }
                call @ (Instruction::Call { .. } | Instruction::CallPointer { .. }) => {
                    for callee in pointers.callees(draft, call) {
                        pending.append(&mut returned[callee.index()]);
                    }
                }
                _ => results.is_computed = true,
            }
        }
    }
    results.is_computed |= steps.is_overdrawn();
    results.values.sort_unstable();
    results
}
