//! Small rewritings that let lowering be simple: constants, copies, and jumps to jumps.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::arithmetic::Test;
use crate::code::{Code, FunctionId, Instruction, Register};
use crate::draft::{Draft, Role};
use crate::host::Effect;
use crate::native::Native;
use crate::program::Use;
use crate::unknown::Origin;

/// How many copies are remembered at a time.
const MAX_COPIES: usize = 32;
/// Each round may find more globals constant: those that only dead code assigned.
const ROUNDS: usize = 3;

pub(super) fn simplify(draft: &mut Draft) {
    for _ in 0..ROUNDS {
        let mut equal = constant_globals(draft);
        for index in 0..draft.functions.len() {
            let mut code = std::mem::take(&mut draft.functions[index].code);
            propagate(draft, &mut code, &mut equal);
            loop_at_tail_calls(draft, FunctionId(index as u32), &mut code);
            tidy(&mut code);
            draft.functions[index].code = code;
        }
    }
}

/// After slicing: lets instructions write straight to variables, and calls to parameters.
pub(super) fn tighten(draft: &mut Draft) {
    let mut reads = vec![0u32; draft.roles.len()];
    for function in &mut draft.functions {
        tidy(&mut function.code);
        for at in 0..function.code.instructions.len() {
            function.code.each_read(at, |it| reads[it.index()] += 1);
        }
    }
    for function in &mut draft.functions {
        let is_target = targets(&function.code);
        let instructions = &mut function.code.instructions;
        let mut is_opening = true;
        for at in 0..instructions.len() {
            let Instruction::Move { to, from } = instructions[at] else {
                is_opening = false;
                continue;
            };
            let is_local = |owner: crate::draft::Owner| owner.function.is_some();
            is_opening &= !is_target[at]
                && matches!(draft.roles[to.index()], Role::Variable(it) if is_local(it));
            let source = match draft.roles[from.index()] {
                _ if reads[from.index()] > 1 || is_target[at] => None,
                Role::Temporary(_) if at > 0 => instructions[at - 1].result_mut(),
                _ if is_opening => function.parameters.iter_mut().find(|it| **it == from),
                _ => None,
            };
            if let Some(source) = source.filter(|it| **it == from) {
                *source = to;
                instructions[at] = Instruction::Jump {
                    target: at as u32 + 1,
                };
            }
        }
        tidy(&mut function.code);
    }
}

/// The globals that keep their first values, each with that value.
fn constant_globals(draft: &Draft) -> FxHashMap<Register, Register> {
    let is_global = |role: &Role| matches!(role, Role::Variable(it) if it.used_as == Use::Global);
    let registers = (0..).map(Register).zip(&draft.roles);
    let globals = registers.filter(|(_, role)| is_global(role));
    let mut values: FxHashMap<_, _> = globals.map(|(it, _)| (it, Register::ZERO)).collect();
    let initializers = draft
        .initializers()
        .into_iter()
        .map(|it| &draft.functions[it.index()]);
    for function in initializers.chain(draft.functions.iter().filter(|it| !it.is_initializer())) {
        // Up to the first branch, the last value that an initializer gives is the one that stays.
        let mut is_certain = function.is_initializer();
        for &instruction in &function.code.instructions {
            is_certain &= { instruction }.target_mut().is_none() && instruction.falls_through();
            match instruction {
                Instruction::Move { to, from } if is_certain && draft.is_fixed(from) => {
                    values.entry(to).and_modify(|value| *value = from);
                }
                _ => drop(instruction.result().map(|to| values.remove(&to))),
            }
        }
    }
    values
}

/// Reads each value from where it was first put, and folds what that makes constant. `equal` has
/// the registers that equal a constant or a temporary throughout.
fn propagate(draft: &mut Draft, code: &mut Code, equal: &mut FxHashMap<Register, Register>) {
    let is_target = targets(code);
    // These hold until either register is written, or another way leads in.
    let mut copies: Vec<(Register, Register)> = Vec::new();
    let mut allocated = FxHashSet::default();
    for (at, &is_target) in is_target.iter().enumerate() {
        if is_target || copies.len() > MAX_COPIES {
            copies.clear();
        }
        code.replace_reads(at, |register| {
            let copy = copies
                .iter()
                .find(|copy| copy.0 == register)
                .map(|copy| copy.1);
            copy.or(equal.get(&register).copied()).unwrap_or(register)
        });
        let is_not_null = |draft: &Draft, register: Register| match draft.role(register) {
            Role::Address(..) => true,
            _ => allocated.contains(&register) || draft.origin(register) == Some(Origin::Maker),
        };
        let instruction = &mut code.instructions[at];
        if let Some((to, from)) = instruction.result().zip(draft.fold(*instruction)) {
            *instruction = Instruction::Move { to, from };
        }
        match *instruction {
            Instruction::Branch {
                test,
                left,
                right,
                target,
            } => {
                let is_null_test = matches!(test, Test::Equal | Test::NotEqual)
                    && (right == Register::ZERO && is_not_null(draft, left)
                        || left == Register::ZERO && is_not_null(draft, right));
                let values = draft.value(left).zip(draft.value(right));
                if let Some((left, right)) = values.or(is_null_test.then_some((1, 0))) {
                    let target = if test.holds(left, right) {
                        target
                    } else {
                        at as u32 + 1
                    };
                    *instruction = Instruction::Jump { target };
                }
            }
            Instruction::Switch { value, table } => {
                if let Some(value) = draft.value(value) {
                    let target = code.tables[table as usize].target(value);
                    *instruction = Instruction::Jump { target };
                }
            }
            Instruction::Call { .. }
            | Instruction::CallPointer { .. }
            | Instruction::Host { .. } => {
                let is_own = |register: Register| match draft.role(register) {
                    Role::Variable(owner) => owner.function.is_some(),
                    _ => true,
                };
                copies.retain(|copy| is_own(copy.0) && is_own(copy.1));
            }
            _ => {}
        }
        let Some(to) = instruction.result() else {
            continue;
        };
        copies.retain(|copy| copy.0 != to && copy.1 != to);
        let is_temporary = |register| matches!(draft.role(register), Role::Temporary(_));
        match *instruction {
            Instruction::Move { from, .. } if is_temporary(to) => {
                match draft.is_fixed(from) || is_temporary(from) {
                    true => drop(equal.insert(to, from)),
                    false => copies.push((to, from)),
                }
            }
            Instruction::Move { from, .. } if draft.is_fixed(from) || is_not_null(draft, from) => {
                copies.push((to, from));
            }
            Instruction::Native {
                native: Native::Malloc | Native::Realloc | Native::Strdup,
                ..
            } if is_temporary(to) => {
                allocated.insert(to);
            }
            _ => {}
        }
    }
}

/// A function that suspends may call itself for every piece of input that it skips. As a loop,
/// that needs no stack.
fn loop_at_tail_calls(draft: &Draft, id: FunctionId, code: &mut Code) {
    let suspends = |it: &Instruction| matches!(it, Instruction::Host { function, .. } if function.effect == Effect::Suspends);
    if !code.instructions.iter().any(suspends) {
        return;
    }
    for at in 1..code.instructions.len() {
        if let [
            call @ Instruction::Call { to, function, .. },
            Instruction::Return { value },
        ] = code.instructions[at - 1..=at]
            && (function, to) == (id, value)
        {
            let target = code.instructions.len() as u32;
            code.instructions[at - 1] = Instruction::Jump { target };
            let parameters = draft.functions[id.index()].parameters.iter();
            let moves = parameters.zip(&code.arguments[call.arguments()]);
            (code.instructions).extend(moves.map(|(&to, &from)| Instruction::Move { to, from }));
            code.instructions.push(Instruction::Jump { target: 0 });
        }
    }
}

fn targets(code: &Code) -> Vec<bool> {
    let mut is_target = vec![false; code.instructions.len()];
    for at in 0..code.instructions.len() {
        let jumps = !code.instructions[at].falls_through();
        for next in code.successors(at).filter(|&next| jumps || next != at + 1) {
            is_target[next] = true;
        }
    }
    is_target
}

/// Drops what cannot be reached, jumps to jumps, and jumps to the next instruction.
fn tidy(code: &mut Code) {
    if code.instructions.is_empty() {
        return;
    }
    let landings = landings(code);
    code.replace_targets(|target| landings.get(target as usize).copied().unwrap_or(0));
    // A branch over a jump is the opposite branch. Nothing else leads to a jump any more.
    for at in 1..code.instructions.len().saturating_sub(1) {
        if let [
            Instruction::Branch {
                test,
                left,
                right,
                target,
            },
            Instruction::Jump { target: other },
        ] = code.instructions[at - 1..=at]
            && target == landings[at + 1]
            && landings[at] != at as u32
        {
            code.instructions[at - 1] = Instruction::Branch {
                test: test.opposite(),
                left: right,
                right: left,
                target: other,
            };
            code.instructions[at] = Instruction::Jump { target };
        }
    }
    let mut is_kept = vec![false; code.instructions.len()];
    let mut pending = vec![0];
    while let Some(at) = pending.pop() {
        if !std::mem::replace(&mut is_kept[at], true) {
            pending.extend(code.successors(at));
        }
    }
    // From the end, so that each jump knows what really follows it.
    let mut next = code.instructions.len() as u32;
    for at in (0..code.instructions.len()).rev() {
        is_kept[at] &= code.instructions[at] != Instruction::Jump { target: next };
        next = if is_kept[at] { at as u32 } else { next };
    }
    let numbers: Vec<u32> = (is_kept.iter())
        .scan(0, |count, &is_kept| {
            Some(std::mem::replace(count, *count + u32::from(is_kept)))
        })
        .collect();
    code.replace_targets(|target| numbers[target as usize]);
    let mut is_kept = is_kept.into_iter();
    code.instructions.retain(|_| is_kept.next() == Some(true));
}

/// For each instruction, where the jumps that start there end. A circle of jumps keeps one.
fn landings(code: &Code) -> Vec<u32> {
    let mut landings: Vec<u32> = (0..code.instructions.len() as u32).collect();
    let mut is_seen = vec![false; landings.len()];
    let mut path = Vec::new();
    for mut at in 0..landings.len() {
        while let Instruction::Jump { target } = code.instructions[at]
            && !std::mem::replace(&mut is_seen[at], true)
        {
            path.push(at);
            at = target as usize;
        }
        let end = landings[at];
        path.drain(..).for_each(|step| landings[step] = end);
    }
    landings
}
