//! Actions that end a parse, by refusing the input or by accepting it.
//!
//! ```yacc
//! statement: GOTO label { yyerror("goto is no longer allowed"); }
//!          | QUIT       { YYACCEPT; }
//! ```
//!
//! To the rest of the parser, the first rule cannot be reduced at all. So it is a dead end like
//! any other, other readings of its tokens are tried, and nothing is reported that might be taken
//! back. Only when no strategy gets past it is it looked for here.
//!
//! The second ends the input, and the text after it is kept as skipped text. A tree must be a whole
//! derivation, so any rules that are then in progress are completed, as recovery would at the end.

use yaxx_yacc::automaton::Action;
use yaxx_yacc::grammar::{RuleId, SymbolId};

use super::budget::max_idle_moves;
use super::machine::Machine;
use super::tokens::LexemePos;
use super::trial::{Outcome, TrialStacks};

#[derive(Default)]
pub(super) struct Endings {
    stacks: TrialStacks,
    has_accepted: bool,
    /// The last token that [`Self::hides_dead_end`] has looked at.
    questioned: Option<LexemePos>,
}

impl Endings {
    /// If the dead end at `next` is a rule that refuses: the reductions to make, with that rule last.
    pub fn refusal(&mut self, machine: &Machine, next: SymbolId) -> Option<Vec<RuleId>> {
        let (parser, base) = (machine.parser(), machine.frames());
        if !parser.actions.may_refuse() {
            return None;
        }
        let mut stack = self.stacks.reset(base);
        let mut reductions = Vec::new();
        while reductions.len() < max_idle_moves(base.len()) {
            machine.budget().spend(1);
            let state = self.stacks.state(base, stack);
            let preferred = match parser.table_action(state, next) {
                Action::Reduce(rule) => Some(rule),
                _ => None,
            };
            let mut rules = preferred.iter().chain(parser.tables.rivals(state, next));
            if let Some(&refusing) = rules.find(|&&rule| parser.actions.of(rule).refuses) {
                reductions.push(refusing);
                return Some(reductions);
            }
            let rule = parser.grammar.rule(preferred?);
            stack = self.stacks.reduce(machine, stack, rule.rhs.len(), rule.lhs);
            reductions.extend(preferred);
        }
        None
    }

    /// To be asked before an accepting rule is reduced with `token` as the lookahead. With
    /// `file: items { YYACCEPT; }`, any token that starts no item ends the parse, by a default
    /// reduction. If that token is only misread, the strategies must get their turn first. This
    /// holds once for a token, so the rule is reduced if they fail.
    #[cold]
    pub fn hides_dead_end(&mut self, machine: &Machine, token: LexemePos) -> bool {
        let has_strategy =
            machine.has_other_readings() || machine.parser().hints.branches.is_some();
        if !has_strategy || self.has_accepted || self.questioned == Some(token) {
            return false;
        }
        self.questioned = Some(token);
        let stack = self.stacks.reset(machine.frames());
        self.stacks.advance(machine, stack, machine.reading(token)) == Outcome::Refused
    }

    /// An action accepts. False if an earlier one has.
    pub fn accept(&mut self) -> bool {
        !std::mem::replace(&mut self.has_accepted, true)
    }

    pub fn has_accepted(&self) -> bool {
        self.has_accepted
    }
}
