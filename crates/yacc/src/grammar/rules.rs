//! The rules between the two `%%`.

use super::reader::{DraftRule, Reader};
use super::symbols::{Class, Spelling};
use super::tokens::Kind;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::Span;

impl Reader<'_> {
    pub fn rules(&mut self) -> Result<(), Diagnostic> {
        let mut first = None;
        loop {
            match self.peek() {
                Kind::RuleName => {
                    let lhs = self.rule_group()?;
                    first.get_or_insert(lhs);
                }
                Kind::Directive => self.declaration()?,
                Kind::Semicolon | Kind::Prologue => _ = self.advance(),
                Kind::End if first.is_some() => break,
                _ => return Err(self.unexpected("a rule, as in `name: ...`")),
            }
        }
        if self.draft.starts.is_empty() {
            self.draft.starts.extend(first);
        }
        Ok(())
    }

    /// `lhs: ... | ... ;`, where a `|` may even follow the `;`. Returns the left side.
    fn rule_group(&mut self) -> Result<(Spelling, Span), Diagnostic> {
        let span = self.advance();
        let symbols = &mut self.draft.symbols;
        let lhs = symbols.mention(&self.text[span], span);
        let outcome = symbols.set_class(lhs, Class::NonTerminal, span);
        symbols.define(lhs, span);
        self.report(outcome);
        while self.eat(Kind::Aside).is_some() {}
        while let Some(opener) = self.eat(Kind::Colon).or_else(|| self.eat(Kind::Bar)) {
            self.alternative(lhs, opener)?;
            while self.eat(Kind::Semicolon).is_some() {}
            if self.peek() != Kind::Bar {
                break;
            }
        }
        Ok((lhs, span))
    }

    /// An alternative with nothing in it is placed at its `opener`, the `:` or `|`.
    fn alternative(&mut self, lhs: Spelling, opener: Span) -> Result<(), Diagnostic> {
        let start = self.peek_span();
        let mut rule = DraftRule::empty(lhs, opener);
        let mut empty_marker = None;
        loop {
            match self.peek() {
                Kind::Name | Kind::Character | Kind::String => {
                    self.make_action_mid_rule(&mut rule);
                    rule.rhs.push(self.symbol()?);
                }
                Kind::Code => {
                    self.make_action_mid_rule(&mut rule);
                    rule.action = Some(self.advance());
                }
                // The type of a mid-rule action, or the `=` that once led every action.
                Kind::Tag | Kind::Equals => {
                    self.advance();
                    if self.peek() != Kind::Code {
                        return Err(self.unexpected("an action in braces"));
                    }
                }
                Kind::Aside => _ = self.advance(),
                Kind::Directive if self.peek_directive() == "empty" => {
                    empty_marker = Some(self.advance());
                }
                Kind::Directive if self.rule_directive(&mut rule)? => {}
                Kind::Number | Kind::Colon | Kind::Stray => {
                    return Err(self.unexpected("a symbol, an action, `|` or `;`"));
                }
                _ => break,
            }
            rule.span = start.until(self.previous_end());
        }
        if let Some(marker) = empty_marker.filter(|_| !rule.rhs.is_empty()) {
            self.report(Err(
                Diagnostic::error("%empty in a rule that is not empty").at(marker)
            ));
        }
        self.draft.rules.push(rule);
        Ok(())
    }

    /// Takes the next directive if it is one that annotates a rule.
    fn rule_directive(&mut self, rule: &mut DraftRule) -> Result<bool, Diagnostic> {
        let name = self.peek_directive();
        if !["prec", "dprec", "merge", "expect", "expect-rr"].contains(&name.as_str()) {
            return Ok(false);
        }
        self.advance();
        match name.as_str() {
            "prec" => {
                let (token, span) = self.symbol()?;
                let outcome = self.draft.symbols.set_class(token, Class::Token, span);
                self.report(outcome);
                rule.precedence_token = Some(token);
            }
            "dprec" => rule.dprec = self.number()?,
            "merge" => _ = self.expect(Kind::Tag, "a <function>")?,
            "expect" => rule.expected.shift_reduce = Some(self.number()? as usize),
            _ => rule.expected.reduce_reduce = Some(self.number()? as usize),
        }
        Ok(true)
    }

    /// An action that turns out not to be last becomes an empty rule, before its own rule.
    fn make_action_mid_rule(&mut self, rule: &mut DraftRule) {
        let Some(span) = rule.action.take() else {
            return;
        };
        self.draft.mid_rule_actions += 1;
        let name = format!("$@{}", self.draft.mid_rule_actions);
        let marker = self.draft.symbols.add(name, Class::NonTerminal, span);
        self.draft.rules.push(DraftRule {
            action: Some(span),
            expected: std::mem::take(&mut rule.expected),
            ..DraftRule::empty(marker, span)
        });
        rule.rhs.push((marker, span));
    }
}
