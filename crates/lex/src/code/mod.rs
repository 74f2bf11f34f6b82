//! The C in a scanner's actions, interpreted as far as it decides tokens.
//!
//! ```text
//! lexer ─► preprocess ─► read ─► graph ─► analysis ─► an Effect, or a slice for run
//! ```

mod analysis;
mod expr;
mod graph;
mod host;
mod lexer;
mod macros;
mod preprocess;
mod read;
mod run;
#[cfg(test)]
mod tests;
mod value;

use std::ops::Range;

use graph::{Code, END};
pub use host::{Effect, Host, Outcome};
pub use run::Machine;
use serde::{Deserialize, Serialize};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_yacc::grammar::Grammar;

/// A piece of C and its offset in the scanner file.
#[derive(Clone, Copy, Debug)]
pub struct Fragment<'a> {
    pub text: &'a [u8],
    pub offset: usize,
}

/// All the code of a scanner, and what its names may refer to.
pub struct ProgramSource<'a> {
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
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ReturnedCodes {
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
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    code: Code,
    effects: Vec<Option<Effect>>,
    returned: ReturnedCodes,
}

impl Program {
    /// Code that cannot be read is no error; a bad setting or a macro beyond the limits is.
    pub fn build(source: &ProgramSource) -> Result<(Self, Vec<Diagnostic>), Vec<Diagnostic>> {
        let (mut code, warnings) = read::read(source)?;
        analysis::reduce(&mut code, &read::failure_codes(source.grammar));
        let effects = code
            .actions
            .iter()
            .map(|&action| analysis::effect(&code, action));
        let program = Self {
            effects: effects.collect(),
            returned: analysis::returned_codes(&code),
            code,
        };
        Ok((program, warnings))
    }

    /// All that the action does, if that needs no interpreting.
    pub fn effect(&self, action: usize) -> Option<Effect> {
        self.effects[action]
    }

    /// Whether [`Machine::enter`] has anything to do.
    pub fn has_entry_code(&self) -> bool {
        self.code.entry != END || self.code.user_init != END
    }

    pub fn returned_codes(&self) -> &ReturnedCodes {
        &self.returned
    }
}
