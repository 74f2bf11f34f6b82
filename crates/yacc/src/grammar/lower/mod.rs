//! Lowers a syntax tree to a [`Draft`]: names become symbols, and alternatives become rules.
//!
//! Statements are taken in the order of the text, since that decides the numbers of the symbols
//! and which of two declarations is blamed. A problem is of one of two sorts. A contradiction,
//! such as a second number for a token, is noted and lowering goes on. Something unreadable, such
//! as a syntax error or a faulty escape, is returned as `Err` and ends it.

mod code;
mod declarations;
mod rules;

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::{FileId, Span};

use super::draft::Draft;
use super::literal;
use super::symbols::{Class, DraftId};
use super::syntax::tree::Statement;

/// The draft is complete only if none of the problems is an error.
pub(super) fn lower(
    file: FileId,
    text: &str,
    statements: Vec<Statement>,
) -> (Draft, Vec<Diagnostic>) {
    let mut lowering = Lowering {
        text,
        draft: Draft::new(file),
        problems: Vec::new(),
        precedence_levels: 0,
        mid_rule_actions: 0,
    };
    let outcome = lowering.statements(statements);
    lowering.report(outcome);
    (lowering.draft, lowering.problems)
}

struct Lowering<'a> {
    text: &'a str,
    draft: Draft,
    problems: Vec<Diagnostic>,
    /// How many there have been so far.
    precedence_levels: u32,
    mid_rule_actions: usize,
}

impl Lowering<'_> {
    fn statements(&mut self, statements: Vec<Statement>) -> Result<(), Diagnostic> {
        let mut first_lhs = None;
        for statement in statements {
            match statement {
                Statement::Prologue(span) => self.prologue(span),
                Statement::Epilogue(span) => self.draft.code.code.epilogue = Some(span),
                Statement::Declaration(declaration) => self.declaration(declaration)?,
                Statement::Rules(rules) => {
                    let span = rules.lhs;
                    first_lhs.get_or_insert((self.rules(rules)?, span));
                }
                Statement::Error(error) => return Err(error.into()),
            }
        }
        if self.draft.starts.is_empty() {
            self.draft.starts.extend(first_lhs);
        }
        Ok(())
    }

    /// The symbol that a name or a literal stands for.
    fn symbol(&mut self, span: Span) -> Result<DraftId, Diagnostic> {
        let written = &self.text[span];
        if written.starts_with(['"', '\'']) {
            self.unquote(span)?;
        }
        if written == "''" {
            return Err(Diagnostic::error("this character literal is empty").at(span));
        }
        if written.starts_with('\'') && written.contains(char::REPLACEMENT_CHARACTER) {
            let warning = Diagnostic::warning("this character is not UTF-8, so its number is lost")
                .at(span)
                .note("save the grammar as UTF-8, or write the byte as in '\\351'");
            self.problems.push(warning);
        }
        let symbols = &mut self.draft.symbols;
        // To byacc, 'several characters' are a token like "a string".
        let Some(character) = literal::character(written) else {
            return Ok(symbols.mention(written, span));
        };
        let id = symbols.mention(&literal::character_name(character), span);
        symbols[id].symbol.code = Some(u32::from(character).into());
        Ok(id)
    }

    /// The same, where the context says whether it is a token or a non-terminal.
    fn symbol_of_class(&mut self, span: Span, class: Class) -> Result<DraftId, Diagnostic> {
        let id = self.symbol(span)?;
        let outcome = self.draft.symbols.set_class(id, class, span);
        self.report(outcome);
        Ok(id)
    }

    fn number(&self, span: Span) -> Result<u32, Diagnostic> {
        let digits = &self.text[span];
        let value = match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
            Some(hexadecimal) => i32::from_str_radix(hexadecimal, 16),
            None => digits.parse(),
        };
        let value = value.ok().and_then(|value| u32::try_from(value).ok());
        value.ok_or_else(|| {
            let message = format!(
                "`{digits}` is neither a name nor a number up to {}",
                i32::MAX
            );
            Diagnostic::error(message).at(span)
        })
    }

    fn unquote(&self, span: Span) -> Result<String, Diagnostic> {
        literal::unquote(&self.text[span])
            .ok_or_else(|| Diagnostic::error("this literal has an invalid escape").at(span))
    }

    fn report(&mut self, outcome: Result<(), Diagnostic>) {
        self.problems.extend(outcome.err());
    }
}
