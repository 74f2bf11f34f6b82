//! Makes a rule of each alternative, and one more of each action in the middle of one:
//!
//! ```text
//! s: a { first } b { last }    becomes    $@1: { first }
//!                                         s: a $@1 b { last }
//! ```

use yaxx_text::diagnostic::Diagnostic;

use super::Lowering;
use crate::grammar::draft::DraftRule;
use crate::grammar::symbols::{Class, DraftId};
use crate::grammar::syntax::tree::{Alternative, Component, Rules};

impl Lowering<'_> {
    /// Returns the left side.
    pub fn rules(&mut self, rules: Rules) -> Result<DraftId, Diagnostic> {
        let lhs = self.symbol_of_class(rules.lhs, Class::NonTerminal)?;
        self.draft.symbols.define(lhs, rules.lhs);
        for alternative in rules.alternatives {
            self.alternative(lhs, alternative)?;
        }
        Ok(lhs)
    }

    fn alternative(&mut self, lhs: DraftId, alternative: Alternative) -> Result<(), Diagnostic> {
        let mut rule = DraftRule::empty(lhs, alternative.span);
        let mut empty_marker = None;
        for component in alternative.components {
            match component {
                Component::Symbol(span) => {
                    self.make_action_mid_rule(&mut rule);
                    rule.rhs.push((self.symbol(span)?, span));
                }
                Component::Action(code) => {
                    self.make_action_mid_rule(&mut rule);
                    let code = code?;
                    self.note_locations(code);
                    rule.action = Some(code);
                }
                Component::Bracketed => {}
                Component::Empty(span) => empty_marker = Some(span),
                Component::Prec(token) => {
                    rule.precedence_token = Some(self.symbol_of_class(token?, Class::Token)?);
                }
                Component::Dprec(number) => rule.dprec = self.number(number?)?,
                Component::Merge(function) => _ = function?,
                Component::Expect(count) => {
                    rule.expected.shift_reduce = Some(self.number(count?)? as usize);
                }
                Component::ExpectRr(count) => {
                    rule.expected.reduce_reduce = Some(self.number(count?)? as usize);
                }
                Component::Error(error) => return Err(error.into()),
            }
        }
        if let Some(marker) = empty_marker.filter(|_| !rule.rhs.is_empty()) {
            let error = Diagnostic::error("%empty in a rule that is not empty").at(marker);
            self.problems.push(error);
        }
        self.draft.rules.push(rule);
        Ok(())
    }

    /// For when the rule's action, if it has one so far, turns out not to be last.
    fn make_action_mid_rule(&mut self, rule: &mut DraftRule) {
        let Some(span) = rule.action.take() else {
            return;
        };
        self.mid_rule_actions += 1;
        let name = format!("$@{}", self.mid_rule_actions);
        let marker = self.draft.symbols.add(name, Class::NonTerminal, span);
        self.draft.rules.push(DraftRule {
            action: Some(span),
            expected: std::mem::take(&mut rule.expected),
            ..DraftRule::empty(marker, span)
        });
        rule.rhs.push((marker, span));
    }
}
