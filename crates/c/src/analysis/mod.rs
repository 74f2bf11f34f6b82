//! From a draft to a program. Most of a scanner's code only builds values, and is dropped here.
//!
//! | Step | Does |
//! |---|---|
//! | `promote` | Moves variables whose address is never taken from memory to registers |
//! | `simplify` | Folds constants and copies |
//! | `pointers` | Finds what each pointer may lead to |
//! | `relevance` | Keeps only what can change a result, the host or an error |
//! | `link` | Joins what is left, finds where `joins` are, and runs the initializers |

mod joins;
mod link;
mod locations;
mod pointers;
mod promote;
mod relevance;
mod results;
mod simplify;

use pointers::Pointers;
use relevance::Relevance;
pub use results::Results;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::steps::Steps;

use crate::code::{FunctionId, Instruction, Register};
use crate::draft::{Draft, ObjectId, Role};
use crate::program::{Program, Variable};

/// Instructions and pointers looked at.
const MAX_STEPS: u64 = 300_000_000;

/// A function that the host calls.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub function: FunctionId,
    /// Its result and its errors matter. In other code, an error is taken never to happen.
    pub is_watched: bool,
}

pub struct Compiled {
    pub program: Program,
    /// For each of the variables that the host named.
    pub shared: Vec<Shared>,
    /// Of the first entry.
    pub results: Results,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Shared {
    pub variable: Variable,
    pub first_value: i64,
    /// The program may hold on to pointers that it got from it.
    pub is_kept: bool,
}

/// Where a variable of the host's has come to be.
#[derive(Clone, Copy)]
enum Home {
    Register(Register),
    Object(ObjectId),
}

pub(crate) fn finish(
    mut draft: Draft,
    entries: &[Entry],
    shared: &[Option<ObjectId>],
) -> Result<Compiled, Diagnostic> {
    let mut entries = entries.to_vec();
    entries.extend(draft.initializers().into_iter().map(|function| Entry {
        function,
        is_watched: false,
    }));
    drop_unreached(&mut draft, &entries);
    let promoted = promote::promote(&mut draft);
    let home = |object| {
        promoted
            .get(&(object, 0))
            .map_or(Home::Object(object), |&it| Home::Register(it))
    };
    let homes: Vec<_> = shared.iter().map(|object| object.map(home)).collect();
    simplify::simplify(&mut draft);
    drop_unreached(&mut draft, &entries);

    let steps = Steps::new(MAX_STEPS);
    let pointers = Pointers::of(&draft, &steps).ok_or_else(crate::too_tangled)?;
    let relevance = Relevance::of(&draft, &pointers, &entries, &steps);
    let slice = relevance.ok_or_else(crate::too_tangled)?.into_slice();
    for (function, code) in draft.functions.iter_mut().zip(slice.code) {
        function.code = code;
    }
    let results = results::of(&draft, &pointers, entries[0].function);
    let is_kept =
        |home: &Option<Home>| home.is_some_and(|it| pointers.is_kept(&draft, it, &slice.is_read));
    let are_kept: Vec<bool> = homes.iter().map(is_kept).collect();
    let written = pointers.written_objects(&draft);
    simplify::tighten(&mut draft);

    let (mut program, variables) = link::link(&draft, &homes, &written)?;
    let shared = variables
        .into_iter()
        .zip(are_kept)
        .map(|(variable, is_kept)| Shared {
            variable,
            first_value: program.start.get(variable),
            is_kept,
        });
    Ok(Compiled {
        shared: shared.collect(),
        program,
        results,
    })
}

/// For each function, whether these call it or take its address, perhaps by way of others.
pub(crate) fn reached(draft: &Draft, from: impl IntoIterator<Item = FunctionId>) -> Vec<bool> {
    let mut is_reached = vec![false; draft.functions.len()];
    let mut pending = Vec::from_iter(from);
    while let Some(function) = pending.pop() {
        if std::mem::replace(&mut is_reached[function.index()], true) {
            continue;
        }
        let code = &draft.functions[function.index()].code;
        for (at, instruction) in code.instructions.iter().enumerate() {
            if let Instruction::Call { function, .. } = *instruction {
                pending.push(function);
            }
            code.each_read(at, |register| {
                if let Role::Address(object, _) = draft.role(register) {
                    pending.extend(draft.objects[object.index()].function);
                }
            });
        }
    }
    is_reached
}

fn drop_unreached(draft: &mut Draft, entries: &[Entry]) {
    let is_reached = reached(draft, entries.iter().map(|entry| entry.function));
    for (function, is_reached) in draft.functions.iter_mut().zip(is_reached) {
        if !is_reached {
            function.code = Default::default();
        }
    }
}
