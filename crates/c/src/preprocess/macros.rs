//! Macro definitions.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::steps::Steps;

use super::expand::{Expansion, MAX_ARGUMENT_DEPTH, TooLarge};
use crate::token::Token;

/// Tokens that all macro calls together may read and produce.
const MAX_EXPANSION: u64 = 8_000_000;

#[derive(Clone)]
pub(super) struct Macros {
    definitions: FxHashMap<Rc<str>, Rc<Macro>>,
    pub steps: Steps,
}

pub(super) struct Macro {
    /// `None` for an object-like macro.
    pub parameters: Option<Vec<Rc<str>>>,
    pub is_variadic: bool,
    pub body: Vec<Token>,
}

impl Default for Macros {
    fn default() -> Self {
        Self {
            definitions: FxHashMap::default(),
            steps: Steps::new(MAX_EXPANSION),
        }
    }
}

impl Macros {
    /// Adds the expansion of `tokens` to `output`. In a condition, `defined X` becomes 0 or 1.
    pub fn expand(
        &self,
        tokens: impl DoubleEndedIterator<Item = Token>,
        is_condition: bool,
        output: &mut Vec<Token>,
    ) -> Result<(), Diagnostic> {
        let result = Expansion::new(self, is_condition).run(tokens, output);
        result.map_err(|TooLarge(span)| {
            let message = format!(
                "macros expand to more than {MAX_EXPANSION} tokens, \
                 or nest more than {MAX_ARGUMENT_DEPTH} deep"
            );
            Diagnostic::error(message).at(span)
        })
    }

    /// `line` is what follows `#define`.
    pub fn define(&mut self, line: &[Token]) {
        let Some(name) = line.first().and_then(Token::name) else {
            return;
        };
        let definition = if line.get(1).is_some_and(|t| t.is("(") && !t.follows_blank)
            && let Some(close) = line.iter().position(|token| token.is(")"))
        {
            let list = &line[2..close];
            let firsts = list.split(|token| token.is(",")).filter_map(<[_]>::first);
            let names = firsts.map(|t| t.name().cloned().unwrap_or_else(|| "__VA_ARGS__".into()));
            Macro {
                parameters: Some(names.collect()),
                is_variadic: list.last().is_some_and(|last| last.is("...")),
                body: line[close + 1..].to_vec(),
            }
        } else {
            Macro {
                parameters: None,
                is_variadic: false,
                body: line[1..].to_vec(),
            }
        };
        self.definitions.insert(name.clone(), Rc::new(definition));
    }

    pub fn undefine(&mut self, name: &str) {
        self.definitions.remove(name);
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.definitions.contains_key(name)
    }

    pub fn get(&self, token: &Token) -> Option<(&str, &Macro)> {
        let (name, definition) = self.definitions.get_key_value(token.name()?)?;
        Some((name, definition))
    }

    pub fn names(&self) -> impl Iterator<Item = &Rc<str>> {
        self.definitions.keys()
    }
}

impl Macro {
    /// Which parameter the token names.
    pub fn parameter(&self, token: &Token) -> Option<usize> {
        let name = token.name()?;
        self.parameters.as_ref()?.iter().position(|p| p == name)
    }
}
