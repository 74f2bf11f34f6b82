//! Where the branch at which the machine stands can lead, if an operand is unknown.

use super::Machine;
use crate::code::{Instruction, Register};
use crate::unknown::{Form, NameId, is_unknown};

/// A place to go, and what that would show a register to hold.
pub(super) type Arm = (u32, Option<(Register, i64)>);

impl Machine<'_> {
    /// The guessed one first, and the name that the choice depends on.
    pub(super) fn arms(&mut self) -> (Vec<Arm>, NameId) {
        let operands = self.operands();
        let values = operands.map(|register| self.state.registers[register.index()]);
        let unknowns = &self.state.unknowns;
        let name = unknowns.blame(&values);
        let guesses = values.map(|value| unknowns.guess(value));
        let mut targets = vec![self.target(guesses)];
        let side = usize::from(!is_unknown(values[0]));
        let choices = unknowns.choices(values[side]);
        let Some(choices) = choices.filter(|_| !is_unknown(values[1 - side])) else {
            targets.extend(
                self.program
                    .code
                    .successors(self.stack.at as usize)
                    .map(|it| it as u32),
            );
            targets[1..].sort_unstable();
            targets.dedup();
            let others = targets[1..].iter().filter(|&&it| it != targets[0]);
            return (
                [&targets[0]]
                    .into_iter()
                    .chain(others)
                    .map(|&it| (it, None))
                    .collect(),
                name,
            );
        };
        // Each arm is taken for only some of the choices, which is worth knowing there.
        let target_for = |this: &Self, choice: i64| {
            let mut values = values;
            values[side] = choice;
            this.target(values)
        };
        let mut arms: Vec<Arm> = Vec::new();
        for &choice in &choices {
            let target = target_for(self, choice);
            if arms.iter().all(|arm| arm.0 != target) {
                let same = choices.iter().filter(|&&it| target_for(self, it) == target);
                let same: Vec<i64> = same.copied().collect();
                let narrowed = self.state.unknowns.one_of(name, same);
                arms.push((target, Some((operands[side], narrowed))));
            }
        }
        (arms, name)
    }

    pub(super) fn take(&mut self, (target, narrowed): Arm) {
        if let Some((register, value)) = narrowed {
            self.state.put(register, value);
        }
        self.stack.at = target;
    }

    fn operands(&self) -> [Register; 2] {
        match self.program.code.instructions[self.stack.at as usize] {
            Instruction::Branch { left, right, .. } => [left, right],
            Instruction::Switch { value, .. } => [value, Register::ZERO],
            _ => [Register::ZERO; 2],
        }
    }

    fn target(&self, [left, right]: [i64; 2]) -> u32 {
        let code = &self.program.code;
        match code.instructions[self.stack.at as usize] {
            Instruction::Branch { test, target, .. } if test.holds(left, right) => target,
            Instruction::Switch { table, .. } => code.tables[table as usize].target(left),
            _ => self.stack.at + 1,
        }
    }

    /// A value of `name` that leads to `arm`, and one that does not.
    pub(super) fn values_for(&self, arm: u32, guessed_arm: u32, name: NameId) -> [i64; 2] {
        let unknowns = &self.state.unknowns;
        let values = self.operands().map(|it| self.state.registers[it.index()]);
        let guess = unknowns.guess(name.value());
        let is_itself = |value: i64| is_unknown(value) && unknowns.get(value).form == Form::Itself;
        let mut candidates = vec![guess, 0, 1];
        let guesses = values.map(|value| unknowns.guess(value));
        candidates.extend(
            guesses
                .iter()
                .flat_map(|it| [*it, it.wrapping_add(1), it.wrapping_sub(1)]),
        );
        if let Instruction::Switch { table, .. } =
            self.program.code.instructions[self.stack.at as usize]
        {
            candidates.extend(
                self.program.code.tables[table as usize]
                    .cases
                    .iter()
                    .map(|it| it.low),
            );
        }
        let leads_there = |candidate: &i64| match values.iter().position(|&it| it == name.value()) {
            Some(side) if is_itself(values[side]) => {
                let mut values = guesses;
                values[side] = *candidate;
                self.target(values) == arm
            }
            _ => (*candidate == guess) == (arm == guessed_arm),
        };
        let taken = candidates.iter().copied().find(leads_there);
        let other = candidates.iter().copied().find(|it| !leads_there(it));
        [taken.unwrap_or(guess), other.unwrap_or(1)]
    }
}
