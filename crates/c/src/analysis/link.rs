//! Numbers what slicing has left, joins the functions into one code, and runs the initializers.

use rustc_hash::FxHashMap;
use yaxx_text::diagnostic::Diagnostic;

use super::{Home, joins};
use crate::code::{Code, FunctionId, Instruction, Register};
use crate::draft::{Draft, ObjectId, Role};
use crate::host::{Guess, Host, WaySummary};
use crate::machine::memory::{Memory, Object, pointer_to};
use crate::machine::{Exit, Machine, State};
use crate::program::{Function, NO_JOIN, Program, Use, Variable};
use crate::unknown::{NameId, Unknowns, is_unknown};

/// For all the initializers together.
const MAX_STEPS: usize = 100_000_000;

/// The new numbers. What has none is not in the program.
struct Numbers {
    registers: FxHashMap<Register, Register>,
    objects: FxHashMap<ObjectId, usize>,
}

pub(super) fn link(
    draft: &Draft,
    homes: &[Option<Home>],
    is_written: &[bool],
) -> Result<(Program, Vec<Variable>), Diagnostic> {
    let registers = used_registers(draft);
    let addressed = registers.iter().filter_map(|&it| match draft.role(it) {
        Role::Address(object, _) => Some(object),
        _ => None,
    });
    let mut objects: Vec<_> = [ObjectId(0), ObjectId::LITERALS]
        .into_iter()
        .chain(addressed)
        .collect();
    objects.sort_unstable();
    objects.dedup();
    let numbers = Numbers {
        registers: registers.iter().copied().zip((0..).map(Register)).collect(),
        objects: objects.iter().copied().zip(0..).collect(),
    };
    let numbered = || {
        (0..)
            .zip(&objects)
            .map(|(number, it)| (number, it, &draft.objects[it.index()]))
    };
    let mut program = Program {
        code: Code::default(),
        joins: Vec::new(),
        functions: vec![Function::default(); draft.functions.len()],
        pointed_to: numbered()
            .filter_map(|(number, _, it)| Some((number, it.function?)))
            .collect(),
        uses: registers.iter().map(|&it| use_of(draft.role(it))).collect(),
        written_objects: (numbered().filter(|(_, it, _)| is_written[it.index()]))
            .map(|(number, _, it)| (number, it.owner.used_as != Use::Scratch))
            .collect(),
        shared_objects: (numbered().filter(|(_, _, it)| it.owner.used_as.is_written_by_host()))
            .map(|it| it.0)
            .collect(),
        start: first_state(draft, &registers, &objects, &numbers),
        names: draft.names.clone(),
        ops: Default::default(),
        has_unknowns: false,
    };
    for (number, &register) in (0..).zip(&registers) {
        if let Some(owner) = owner(draft, register) {
            let function = &mut program.functions[owner.index()];
            let first = if function.registers.is_empty() {
                number
            } else {
                function.registers.start
            };
            function.registers = first..number + 1;
            function
                .addresses
                .extend(draft.is_fixed(register).then_some(Register(number)));
        }
    }
    for (index, function) in draft.functions.iter().enumerate() {
        append(&mut program, index, function, &numbers);
    }
    program.start = initialized(&program, draft)?;
    // The initializers have had ops of their own, made for the registers as they were before.
    program.ops.take();
    program.has_unknowns = std::mem::take(&mut program.start.is_careful);
    let variable = |home: &Option<Home>| match (*home)? {
        Home::Register(it) => Some(Variable::Register(numbers.registers.get(&it)?.0)),
        Home::Object(it) => Some(Variable::Memory {
            pointer: pointer_to(*numbers.objects.get(&it)?),
            bytes: draft.objects[it.index()]
                .size
                .clamp(1, 8)
                .next_power_of_two() as u8,
        }),
    };
    let variables = homes.iter().map(|home| variable(home).unwrap_or_default());
    Ok((program, variables.collect()))
}

/// Those of no function first. A function's addresses are in the order of their objects.
fn used_registers(draft: &Draft) -> Vec<Register> {
    let mut registers = vec![Register::ZERO, Register::DISCARD];
    for code in draft.functions.iter().map(|function| &function.code) {
        for (at, instruction) in code.instructions.iter().enumerate() {
            code.each_read(at, |register| registers.push(register));
            registers.extend(instruction.result());
        }
    }
    registers.sort_unstable();
    registers.dedup();
    registers.sort_by_key(
        |&register| match (owner(draft, register), draft.role(register)) {
            (owner @ Some(_), Role::Address(object, _)) => (owner, Some(object)),
            (owner, _) => (owner, None),
        },
    );
    registers
}

fn owner(draft: &Draft, register: Register) -> Option<FunctionId> {
    match draft.role(register) {
        Role::Constant(_) => None,
        Role::Address(object, _) => draft.objects[object.index()].owner.function,
        Role::Temporary(function) => Some(function),
        Role::Variable(owner) => owner.function,
    }
}

fn use_of(role: Role) -> Use {
    match role {
        Role::Constant(_) | Role::Address(..) => Use::Constant,
        Role::Temporary(_) => Use::Scratch,
        Role::Variable(owner) => owner.used_as,
    }
}

fn first_state(
    draft: &Draft,
    registers: &[Register],
    objects: &[ObjectId],
    numbers: &Numbers,
) -> State {
    let value = |&register: &Register| match draft.role(register) {
        Role::Constant(value) => value,
        Role::Address(object, offset) => pointer_to(numbers.objects[&object]) + i64::from(offset),
        _ => 0,
    };
    let object = |&id: &ObjectId| {
        let bytes = if id == ObjectId::LITERALS {
            draft.literals.clone()
        } else {
            Vec::new()
        };
        Object::new(
            bytes,
            draft.objects[id.index()].size,
            draft.objects[id.index()].name,
        )
    };
    let mut state = State::default();
    state.registers = registers.iter().map(value).collect();
    state.memory = Memory::new(objects.iter().map(object).collect());
    state.unknowns = Unknowns::new(&draft.names);
    state.is_careful = state.registers.iter().any(|&it| is_unknown(it))
        || (objects.iter()).any(|it| draft.objects[it.index()].name != NameId::OUTSIDE);
    state
}

fn append(
    program: &mut Program,
    index: usize,
    function: &crate::draft::Function,
    numbers: &Numbers,
) {
    let renumber = |register| {
        numbers
            .registers
            .get(&register)
            .copied()
            .unwrap_or(Register::DISCARD)
    };
    let all = &mut program.code;
    let start = all.instructions.len() as u32;
    let joins = joins::of(&function.code).into_iter();
    (program.joins).extend(joins.map(|join| if join == NO_JOIN { join } else { start + join }));
    let mut code = function.code.clone();
    code.replace_targets(|target| start + target);
    for at in 0..code.instructions.len() {
        code.replace_reads(at, renumber);
        let mut instruction = code.instructions[at];
        let arguments = &code.arguments[instruction.arguments()];
        if let Some((first, _)) = instruction.arguments_mut() {
            *first = all.arguments.len() as u32;
            all.arguments.extend(arguments);
        }
        if let Some(result) = instruction.result_mut() {
            *result = renumber(*result);
        }
        if let Instruction::Switch { table, .. } = &mut instruction {
            all.tables
                .push(std::mem::take(&mut code.tables[*table as usize]));
            *table = all.tables.len() as u32 - 1;
        }
        all.instructions.push(instruction);
    }
    let linked = &mut program.functions[index];
    linked.code = start..all.instructions.len() as u32;
    if !linked.code.is_empty() {
        linked.parameters = function.parameters.iter().copied().map(renumber).collect();
    }
}

fn initialized(program: &Program, draft: &Draft) -> Result<State, Diagnostic> {
    let mut machine = Machine::new(program);
    let mut host = Nobody {
        steps_left: MAX_STEPS,
    };
    for function in draft.initializers() {
        if let Exit::Fault(fault) = machine.call(function, &mut host) {
            let message = format!("the code that gives globals their first values {fault}");
            return Err(Diagnostic::error(message));
        }
    }
    Ok(machine.state)
}

/// The host before there is one.
struct Nobody {
    steps_left: usize,
}

impl Host for Nobody {
    fn call(&mut self, _: u8, _: &[i64], _: &mut State) -> Option<i64> {
        Some(0)
    }

    fn report(&mut self, _: Diagnostic) {}

    fn guess(&mut self, _: Guess) {}

    fn aversion(&self, _: &WaySummary) -> u8 {
        0
    }

    fn spend(&mut self, steps: usize) -> usize {
        self.steps_left = self.steps_left.saturating_sub(steps);
        self.steps_left
    }
}
