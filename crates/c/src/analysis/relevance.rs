//! Program slicing: finds the code that can change what the host sees (after Weiser, Program
//! Slicing, 1981, but whatever the order of instructions).
//!
//! A register or some memory is *read* once a kept instruction needs it, and then every write to
//! it is kept. A branch is kept if its arms come to different kept instructions first. So in
//!
//! ```text
//! if (c == '\n') line++;  value = atoi(text);  return NUMBER;
//! ```
//!
//! only the `return` stays, unless some other action tests `line` or `value`.

use rustc_hash::FxHashMap;
use yaxx_text::steps::Steps;

use super::Entry;
use super::pointers::{Area, IsRead, Pointers};
use crate::code::{Code, FunctionId, Instruction, Register};
use crate::draft::{Draft, Role};
use crate::host::Effect;
use crate::program::Use;

/// An object that is read in more places is taken to be read everywhere.
const MAX_AREAS: usize = 64;

pub(super) struct Relevance<'a> {
    draft: &'a Draft,
    pointers: &'a Pointers,
    escapes: Vec<bool>,
    registers: Vec<bool>,
    /// By object.
    areas: Vec<Vec<Area>>,
    functions: Vec<Facts>,
    has_grown: bool,
}

#[derive(Clone, Default)]
struct Facts {
    /// An entry whose errors matter may call it.
    is_watched: bool,
    never_returns: bool,
    /// Kept code calls it.
    is_live: bool,
    is_result_read: bool,
    /// The most that a call does besides giving a result.
    reach: Reach,
    reports: bool,
    /// By instruction.
    is_kept: Vec<bool>,
    next_kept: Vec<Option<u32>>,
    predecessors: Vec<Vec<u32>>,
}

/// How far the effect of an instruction is felt.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    #[default]
    Nowhere,
    Function,
    Program,
}

pub(super) struct Slice {
    /// By function, with jumps in place of what does not matter.
    pub code: Vec<Code>,
    pub is_read: IsRead,
}

impl<'a> Relevance<'a> {
    /// `None` if it takes too many steps.
    pub fn of(
        draft: &'a Draft,
        pointers: &'a Pointers,
        entries: &[Entry],
        steps: &Steps,
    ) -> Option<Self> {
        let steers =
            |role: &Role| matches!(role, Role::Variable(it) if it.used_as == Use::Steering);
        let facts = |function: &crate::draft::Function| {
            let instructions = &function.code.instructions;
            let ends = |it: &Instruction| {
                matches!(it, Instruction::Return { .. } | Instruction::Host { .. })
            };
            let calls = |it: &Instruction| matches!(it, Instruction::Call { .. });
            Facts {
                never_returns: !instructions.iter().any(|it| ends(it) || calls(it)),
                is_kept: vec![false; instructions.len()],
                predecessors: function.code.predecessors(),
                ..Facts::default()
            }
        };
        let mut this = Self {
            draft,
            pointers,
            escapes: pointers.escapes(draft),
            registers: draft.roles.iter().map(steers).collect(),
            areas: vec![Vec::new(); pointers.object_count()],
            functions: draft.functions.iter().map(facts).collect(),
            has_grown: true,
        };
        for (object, it) in (0..).zip(&draft.objects) {
            if it.owner.used_as == Use::Steering {
                this.read_area(Area {
                    object,
                    start: 0,
                    end: u32::MAX,
                });
            }
        }
        for entry in entries {
            let facts = &mut this.functions[entry.function.index()];
            (facts.is_live, facts.is_result_read) = (true, entry.is_watched);
        }
        this.watch(entries);
        while std::mem::take(&mut this.has_grown) {
            // Callees are mostly lowered after their callers, and values written before they are read.
            for function in (0..draft.functions.len() as u32).rev().map(FunctionId) {
                let count = draft.functions[function.index()].code.instructions.len();
                for at in (0..count).rev() {
                    steps.spend(2 + this.visit(function, at))?;
                }
                if this.functions[function.index()].is_live {
                    this.find_decisions(function);
                }
            }
        }
        Some(this)
    }

    pub fn into_slice(self) -> Slice {
        let functions = (0..self.functions.len() as u32).map(FunctionId);
        Slice {
            code: functions.map(|function| self.slice(function)).collect(),
            is_read: IsRead {
                objects: self.areas.iter().map(|it| !it.is_empty()).collect(),
                registers: self.registers,
            },
        }
    }

    fn watch(&mut self, entries: &[Entry]) {
        let watched = entries.iter().filter(|entry| entry.is_watched);
        let mut pending: Vec<_> = watched.map(|entry| entry.function).collect();
        while let Some(function) = pending.pop() {
            if !std::mem::replace(&mut self.functions[function.index()].is_watched, true) {
                let instructions = self.code(function).instructions.iter();
                pending.extend(instructions.flat_map(|&it| self.pointers.callees(self.draft, it)));
            }
        }
    }

    fn code(&self, function: FunctionId) -> &'a Code {
        &self.draft.functions[function.index()].code
    }

    /// Gives the steps that it took.
    fn visit(&mut self, function: FunctionId, at: usize) -> usize {
        if self.is_dead_end(function, at) {
            return 0;
        }
        let code = self.code(function);
        let instruction = code.instructions[at];
        let callees = self.pointers.callees(self.draft, instruction);
        let written = self.pointers.areas(self.draft, code, at, true);
        let reach = self.reach(function, instruction, &callees, &written);
        let callee_reports = callees.iter().any(|it| self.functions[it.index()].reports);
        let facts = &mut self.functions[function.index()];
        let reports = facts.is_watched
            && (callee_reports || matches!(instruction, Instruction::Report { .. }));
        self.has_grown |= reach > facts.reach || reports && !facts.reports;
        (facts.reach, facts.reports) = (facts.reach.max(reach), facts.reports | reports);
        let is_return = matches!(instruction, Instruction::Return { .. });
        let matters = reach > Reach::Nowhere || reports || is_return || facts.is_kept[at];
        if !(facts.is_live && matters) {
            return written.len();
        }
        self.has_grown |= !std::mem::replace(&mut facts.is_kept[at], true);
        if is_return && !facts.is_result_read {
            return 0;
        }
        if callee_reports && let Some(Instruction::Catch { .. }) = code.instructions.get(at + 1) {
            self.has_grown |= !std::mem::replace(&mut facts.is_kept[at + 1], true);
        }
        if let Instruction::Call { to, .. } | Instruction::CallPointer { to, .. } = instruction {
            { instruction }
                .operands_mut()
                .for_each(|pointer| self.read(*pointer));
            for &callee in &callees {
                self.call(callee, to, &code.arguments[instruction.arguments()]);
            }
            return callees.len();
        }
        code.each_read(at, |register| self.read(register));
        let read = self.pointers.areas(self.draft, code, at, false);
        read.iter().for_each(|&area| self.read_area(area));
        written.len() + read.len()
    }

    fn reach(
        &self,
        function: FunctionId,
        instruction: Instruction,
        callees: &[FunctionId],
        written: &[Area],
    ) -> Reach {
        let felt = |is_own: bool| {
            if is_own {
                Reach::Function
            } else {
                Reach::Program
            }
        };
        let result = instruction.result().filter(|it| self.registers[it.index()]);
        let of_result = result.map(|register| match self.draft.role(register) {
            Role::Variable(owner) => felt(owner.function.is_some()),
            _ => Reach::Function,
        });
        let is_read = |area: &&Area| {
            self.areas[area.object as usize]
                .iter()
                .any(|it| it.overlaps(**area))
        };
        let of_memory = written.iter().filter(is_read).map(|area| {
            let object = self.draft.objects.get(area.object as usize);
            let is_local = object.is_some_and(|it| it.owner.function == Some(function));
            felt(is_local && !self.escapes[area.object as usize])
        });
        let is_felt_outside = match instruction {
            Instruction::Host { function, .. } => function.effect != Effect::Reads,
            _ => (callees.iter()).any(|it| self.functions[it.index()].reach == Reach::Program),
        };
        let all = of_memory
            .chain(of_result)
            .chain(is_felt_outside.then_some(Reach::Program));
        all.max().unwrap_or_default()
    }

    fn call(&mut self, callee: FunctionId, result: Register, arguments: &[Register]) {
        let facts = &mut self.functions[callee.index()];
        let is_result_read = self.registers[result.index()];
        self.has_grown |= !facts.is_live || is_result_read && !facts.is_result_read;
        (facts.is_live, facts.is_result_read) = (true, facts.is_result_read | is_result_read);
        let parameters = &self.draft.functions[callee.index()].parameters;
        for (parameter, &argument) in parameters.iter().zip(arguments) {
            if self.registers[parameter.index()] {
                self.read(argument);
            }
        }
    }

    fn read(&mut self, register: Register) {
        self.has_grown |= !std::mem::replace(&mut self.registers[register.index()], true);
    }

    fn read_area(&mut self, area: Area) {
        let known = &mut self.areas[area.object as usize];
        if !known
            .iter()
            .any(|it| it.start <= area.start && area.end <= it.end)
        {
            known.push(area);
            self.has_grown = true;
        }
        if known.len() > MAX_AREAS {
            *known = vec![Area {
                start: 0,
                end: u32::MAX,
                ..area
            }];
        }
    }

    /// In code that is not watched, the ways that end in an error are taken not to exist.
    fn is_dead_end(&self, function: FunctionId, at: usize) -> bool {
        !self.functions[function.index()].is_watched
            && match self.code(function).instructions[at] {
                Instruction::Report { report, .. } => report.is_final(),
                Instruction::Call { function, .. } => {
                    self.functions[function.index()].never_returns
                }
                _ => false,
            }
    }

    /// Spreads each kept instruction backwards. Where two meet, a branch decides between them.
    fn find_decisions(&mut self, function: FunctionId) {
        let code = self.code(function);
        let facts = &self.functions[function.index()];
        // Two returns of the same value are as good as one.
        let mut returns = FxHashMap::default();
        let mut identity = |at: u32| match code.instructions[at as usize] {
            Instruction::Return { value } => {
                let value = Some(value).filter(|_| facts.is_result_read);
                *returns.entry(value).or_insert(at)
            }
            _ => at,
        };
        let kept = (0..).zip(&facts.is_kept).filter(|(_, is_kept)| **is_kept);
        let mut pending: Vec<(u32, u32)> = kept.map(|(at, _)| (at, identity(at))).collect();
        let mut next_kept = vec![None; code.instructions.len()];
        let mut deciding = Vec::new();
        while let Some((at, reached)) = pending.pop() {
            for &previous in &facts.predecessors[at as usize] {
                let index = previous as usize;
                // A `Catch` that is not kept follows a call that cannot throw.
                let is_no_way = matches!(code.instructions[index], Instruction::Catch { .. })
                    && at != previous + 1;
                if facts.is_kept[index] || is_no_way || self.is_dead_end(function, index) {
                    continue;
                }
                match next_kept[index] {
                    None => {
                        next_kept[index] = Some(reached);
                        pending.push((previous, reached));
                    }
                    Some(other) if other != reached => deciding.push(index),
                    Some(_) => {}
                }
            }
        }
        let facts = &mut self.functions[function.index()];
        self.has_grown |= !deciding.is_empty();
        deciding.into_iter().for_each(|at| facts.is_kept[at] = true);
        facts.next_kept = next_kept;
    }

    fn slice(&self, function: FunctionId) -> Code {
        let facts = &self.functions[function.index()];
        if !facts.is_live {
            return Code::default();
        }
        let mut code = self.code(function).clone();
        let if_read =
            |register: Register, otherwise: Register| match self.registers[register.index()] {
                true => register,
                false => otherwise,
            };
        let nothing = Instruction::Return {
            value: Register::ZERO,
        };
        for at in 0..code.instructions.len() {
            code.replace_reads(at, |register| if_read(register, Register::ZERO));
            let instruction = &mut code.instructions[at];
            if let Some(result) = instruction.result_mut() {
                *result = if_read(*result, Register::DISCARD);
            }
            match (facts.is_kept[at], facts.next_kept[at]) {
                (true, _)
                    if matches!(instruction, Instruction::Return { .. })
                        && !facts.is_result_read =>
                {
                    *instruction = nothing;
                }
                (true, _) => {}
                (false, Some(target)) => *instruction = Instruction::Jump { target },
                // A loop without end, or a way to an error that is not watched.
                (false, None) if facts.is_watched => {
                    *instruction = Instruction::Jump { target: at as u32 }
                }
                (false, None) => *instruction = nothing,
            }
        }
        code
    }
}
