//! Tries the input on a stack that recovery has in mind.

use yaxx_yacc::grammar::SymbolId;

use crate::hints::Reading;
use crate::parser::machine::Machine;
use crate::parser::tokens::LexemePos;
use crate::parser::trial::{Outcome, StackId, TrialStacks, list_readings};

/// As in Bison, the tokens that must be shifted before the parser counts as back in step.
pub(super) const SETTLING_TOKENS: usize = 3;

#[derive(Default)]
pub(super) struct Probe {
    pub stacks: TrialStacks,
    readings: Vec<Reading>,
}

impl Probe {
    /// The terminals that the machine would take next.
    pub fn expected(&mut self, machine: &Machine) -> Vec<SymbolId> {
        let stack = self.stacks.reset(machine.frames());
        let is_taken = |&token: &_| self.stacks.advance(machine, stack, token) != Outcome::Refused;
        let terminals = machine.parser().grammar.terminals();
        terminals.filter(is_taken).collect()
    }

    /// What a token of the input does to the stack, in the first of its readings that is taken.
    pub fn try_token(&mut self, machine: &Machine, stack: StackId, token: LexemePos) -> Outcome {
        list_readings(machine, token, machine.preview(token), &mut self.readings);
        self.readings
            .iter()
            .map(|reading| self.stacks.advance(machine, stack, reading.symbol))
            .find(|&outcome| outcome != Outcome::Refused)
            .unwrap_or(Outcome::Refused)
    }
}
