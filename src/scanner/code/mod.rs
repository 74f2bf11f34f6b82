//! The C in a scanner's actions, interpreted as far as it decides tokens.

mod host;
mod lexer;

use std::ops::Range;

pub(crate) use host::{Effect, Host, Outcome};

use crate::diagnostic::Diagnostic;
use crate::grammar::Grammar;
use lexer::{Kind, Token};

/// A piece of C and its offset in the scanner file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fragment<'a> {
    pub text: &'a [u8],
    pub offset: usize,
}

/// All the code of a scanner, and what its names may refer to.
pub(crate) struct ProgramSource<'a> {
    /// `%top`, `%{ %}` and indented code of the first section, then the third section.
    pub declarations: Vec<Fragment<'a>>,
    /// Code before the first rule.
    pub entry: Vec<Fragment<'a>>,
    pub actions: Vec<Fragment<'a>>,
    /// Start conditions by number, `INITIAL` first.
    pub conditions: &'a [String],
    /// `yy`, or `%option prefix`.
    pub prefix: &'a str,
    pub grammar: &'a Grammar,
    /// The hint `code`, which wins over the file's definitions.
    pub hint_code: &'a str,
    /// Whole actions of the grammar.
    pub parser_actions: &'a [&'a str],
    /// Only those statements of `parser_actions` run that call or assign one of these.
    pub parser_names: &'a [String],
    /// Initial values of globals, by name.
    pub settings: &'a [(String, String)],
}

/// What the actions may return, as far as reading them tells.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReturnedCodes {
    /// In ascending order.
    pub codes: Vec<i64>,
    /// Whether some action returns a byte of the text, so any code below 256.
    pub any_byte: bool,
    /// Whether no action can return anything else.
    pub is_complete: bool,
    /// Returned names that are no token of the grammar, with their spans in the scanner file.
    pub unknown_names: Vec<(String, Range<usize>)>,
}

/// A scanner's code, ready to run.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    effects: Vec<Option<Effect>>,
    returned: ReturnedCodes,
}

impl Program {
    pub fn build(source: &ProgramSource) -> Result<(Self, Vec<Diagnostic>), Vec<Diagnostic>> {
        let tokens = |action: &Fragment| lexer::tokenize(action.text, Some(action.offset));
        let effects = source.actions.iter().map(|a| effect(&tokens(a), source));
        let program = Self {
            effects: effects.collect(),
            returned: ReturnedCodes::default(),
        };
        Ok((program, Vec::new()))
    }

    /// All that the action does, if that needs no interpreting.
    pub fn effect(&self, action: usize) -> Option<Effect> {
        self.effects[action]
    }

    /// Whether [`Machine::enter`] has anything to do.
    pub fn has_entry_code(&self) -> bool {
        false
    }

    pub fn returned_codes(&self) -> &ReturnedCodes {
        &self.returned
    }
}

fn effect(tokens: &[Token], source: &ProgramSource) -> Option<Effect> {
    if tokens
        .iter()
        .any(|t| t.is("if") || t.is("switch") || t.is("while"))
    {
        return None;
    }
    let after = |word| {
        tokens
            .iter()
            .skip_while(|t| !t.is(word))
            .skip(1)
            .find(|t| !t.is("("))
    };
    let begin =
        after("BEGIN").map(|t| source.conditions.iter().position(|c| t.is(c)).unwrap_or(0) as u32);
    let outcome = match after("return") {
        None => Outcome::Continue,
        Some(token) if token.is("yytext") || token.is("*") => Outcome::ReturnFirstByte,
        Some(token) => Outcome::Return(match &token.kind {
            Kind::Character(code) => *code,
            Kind::Number(digits) => lexer::integer(digits)?,
            _ => {
                source
                    .grammar
                    .symbols
                    .iter()
                    .find(|s| token.is(&s.name))?
                    .code?
            }
        }),
    };
    Some(Effect { begin, outcome })
}

/// The variables of one run of a scanner.
pub(crate) struct Machine<'p> {
    program: &'p Program,
}

impl<'p> Machine<'p> {
    pub fn new(program: &'p Program) -> Self {
        Self { program }
    }

    /// Runs what precedes the first rule, as each call of `yylex` does.
    pub fn enter(&mut self, _host: &mut dyn Host) -> Outcome {
        Outcome::Continue
    }

    pub fn run(&mut self, action: usize, host: &mut dyn Host) -> Outcome {
        let Some(effect) = self.program.effect(action) else {
            host.report(Diagnostic::error("this action needs interpreting"));
            return Outcome::Abort;
        };
        if let Some(condition) = effect.begin {
            host.begin(condition);
        }
        effect.outcome
    }

    pub fn run_parser_action(&mut self, _index: usize, _host: &mut dyn Host) {}
}
