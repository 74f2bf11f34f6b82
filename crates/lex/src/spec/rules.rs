//! The second section: rules, and the scopes that give them start conditions.

use std::ops::Range;

use yaxx_text::diagnostic::Diagnostic;

use super::text::{starts_name, unclosed};
use super::{Rule, SpecReader, add_code_line};

const MAX_SCOPE_DEPTH: usize = 100;

/// Each rule counts once for each start condition that it may be active in.
const MAX_ACTIVE_RULES: usize = 4_000_000;

/// An open `<A,B>{`.
struct Scope {
    /// With those of the scopes around it.
    conditions: Vec<u32>,
    brace: usize,
}

impl SpecReader<'_> {
    /// Reads to the end of the file.
    pub(super) fn rules(&mut self) -> Result<(), Diagnostic> {
        self.entry_code()?;
        let mut scopes: Vec<Scope> = Vec::new();
        let inclusive = self
            .spec
            .conditions
            .iter()
            .filter(|c| !c.is_exclusive)
            .count();
        let mut active_rules = 0;
        loop {
            self.pass_to_pattern()?;
            if self.at_section_end() {
                break;
            }
            if !scopes.is_empty() && self.text.eat("}") {
                scopes.pop();
                self.text.code_line()?;
                continue;
            }
            let start = self.text.at;
            let mut conditions = self.condition_list()?;
            conditions.extend(scopes.last().iter().flat_map(|scope| &scope.conditions));
            conditions.sort_unstable();
            conditions.dedup();
            active_rules += if conditions.is_empty() {
                inclusive
            } else {
                conditions.len()
            };
            if active_rules > MAX_ACTIVE_RULES {
                let message = format!(
                    "the start conditions have more than {MAX_ACTIVE_RULES} rules between them"
                );
                return Err(Diagnostic::error(message).at(start..self.text.at));
            }
            self.pass_to_pattern()?;
            if self.at_scope_opening() {
                self.open_scope(&mut scopes, conditions)?;
            } else {
                self.rule(start, conditions)?;
            }
        }
        if let Some(Scope { brace, .. }) = scopes.pop() {
            return Err(unclosed("scope", "}", brace..brace + 1));
        }
        if let Some(last) = self.spec.rules.last()
            && last.action == self.spec.actions.len()
        {
            let message = "the last rule's action is `|`, but no rule follows";
            return Err(Diagnostic::error(message).at(last.span.clone()));
        }
        self.text.next_line();
        self.spec.user_code = Some(self.text.at..self.text.bytes.len());
        Ok(())
    }

    fn open_scope(
        &mut self,
        scopes: &mut Vec<Scope>,
        conditions: Vec<u32>,
    ) -> Result<(), Diagnostic> {
        let brace = self.text.at;
        if scopes.len() == MAX_SCOPE_DEPTH {
            let message = format!("scopes are nested more than {MAX_SCOPE_DEPTH} deep");
            return Err(Diagnostic::error(message).at(brace..brace + 1));
        }
        scopes.push(Scope { conditions, brace });
        self.text.eat("{");
        self.text.blanks();
        if self.text.sees("//") {
            self.text.next_line();
        }
        Ok(())
    }

    fn entry_code(&mut self) -> Result<(), Diagnostic> {
        loop {
            let start = self.text.at;
            let is_indented = self.text.blanks();
            if self.text.sees("%{") {
                let code = self.text.code_block()?;
                self.spec.entry.push(code);
                self.text.next_line();
            } else if is_indented || self.text.sees("\n") {
                self.text.next_line();
                add_code_line(&mut self.spec.entry, start..self.text.at);
            } else {
                return Ok(());
            }
        }
    }

    /// Passes over white space, comments, and code between rules, which never runs.
    fn pass_to_pattern(&mut self) -> Result<(), Diagnostic> {
        loop {
            self.text.take_while(|byte| byte.is_ascii_whitespace());
            if self.text.sees("/*") {
                self.text.code_line()?;
            } else if self.text.sees("%{") {
                self.text.enclosed("%}", "block of code")?;
                self.text.next_line();
            } else {
                return Ok(());
            }
        }
    }

    fn at_section_end(&self) -> bool {
        let starts_line = self.text.bytes[..self.text.at].ends_with(b"\n");
        self.text.peek().is_none() || (starts_line && self.text.sees("%%"))
    }

    fn at_scope_opening(&self) -> bool {
        self.text.sees("{") && !self.text.rest().get(1).copied().is_some_and(starts_name)
    }

    /// `<A,B>` or `<*>`, if there is one.
    fn condition_list(&mut self) -> Result<Vec<u32>, Diagnostic> {
        let mut conditions = Vec::new();
        if self.text.sees("<<EOF>>") || !self.text.eat("<") {
            return Ok(conditions);
        }
        if self.text.eat("*>") {
            return Ok((0..self.spec.conditions.len() as u32).collect());
        }
        loop {
            self.text.take_while(|byte| byte.is_ascii_whitespace());
            let start = self.text.at;
            let name = self.text.name();
            if name.is_empty() {
                return Err(self
                    .expected("the name of a start condition")
                    .note("to match a `<` at the start of a pattern, put it in quotes"));
            }
            match self.condition_numbers.get(name) {
                Some(&number) => conditions.push(number),
                None => {
                    let name = String::from_utf8_lossy(name);
                    let error = Diagnostic::error(format!("undeclared start condition `{name}`"))
                        .at(start..self.text.at)
                        .note(format!("declare it with `%x {name}` or `%s {name}`"));
                    self.complain(error);
                }
            }
            self.text.blanks();
            if self.text.eat(">") {
                return Ok(conditions);
            }
            if !self.text.eat(",") {
                return Err(self.expected("`,` or `>` after a start condition"));
            }
        }
    }

    fn rule(&mut self, start: usize, conditions: Vec<u32>) -> Result<(), Diagnostic> {
        let pattern = if self.text.eat("<<EOF>>") {
            None
        } else {
            Some(self.pattern()?)
        };
        self.spec.rules.push(Rule {
            pattern,
            conditions,
            action: self.spec.actions.len(),
            span: start..self.text.at,
        });
        let action = self.action()?;
        self.spec.actions.extend(action);
        self.text.next_line();
        Ok(())
    }

    /// `None` for `|`, which stands for the next rule's action.
    fn action(&mut self) -> Result<Option<Range<usize>>, Diagnostic> {
        self.text.blanks();
        if self.text.sees("|") {
            Ok(None)
        } else if self.text.sees("%{") {
            self.text.enclosed("%}", "action").map(Some)
        } else {
            self.text.code_line().map(Some)
        }
    }
}
