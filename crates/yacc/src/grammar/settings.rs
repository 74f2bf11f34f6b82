//! The `%define` variables that change the tables, the names of tokens or the call of `yylex`.

use serde::{Deserialize, Serialize};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::Span;

/// How to build the automaton.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LrSettings {
    pub kind: LrType,
    pub default_reductions: DefaultReductions,
    pub keep_unreachable_states: bool,
}

/// `lr.type`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LrType {
    Lalr,
    Ielr,
    Canonical,
}

/// `lr.default-reduction`: the states that reduce on a token that they do not expect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DefaultReductions {
    Most,
    /// Those with nothing else to do.
    Consistent,
    /// Only the last.
    Accepting,
}

/// Variables in the order in which they were set; the last value wins.
#[derive(Default)]
pub(super) struct Variables(Vec<Variable>);

struct Variable {
    name: String,
    value: String,
    is_braced: bool,
    /// `None` for `-D`.
    span: Option<Span>,
}

impl Variables {
    /// The value may be bare, in quotes or in braces.
    pub fn set(&mut self, name: &str, value: &str, span: Option<Span>) {
        let name = name.replace('_', "-");
        let name = match name.as_str() {
            "lr.default-reductions" => "lr.default-reduction",
            "lr.keep-unreachable-states" => "lr.keep-unreachable-state",
            "api.tokens.prefix" => "api.token.prefix",
            current => current,
        };
        let braced = (value.strip_prefix('{')).and_then(|rest| rest.strip_suffix('}'));
        let value = braced.unwrap_or(value).trim_matches('"').trim();
        self.0.push(Variable {
            name: name.to_owned(),
            value: value.to_owned(),
            is_braced: braced.is_some(),
            span,
        });
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        Some(&self.get(name)?.value)
    }

    /// The value, if it is in braces.
    pub fn code(&self, name: &str) -> Option<&str> {
        let variable = self.get(name)?;
        variable.is_braced.then_some(&variable.value)
    }

    pub fn token_prefix(&self) -> String {
        let prefix = self.value("api.token.prefix");
        prefix.unwrap_or_default().to_owned()
    }

    pub fn lr_settings(&self) -> Result<LrSettings, Diagnostic> {
        use DefaultReductions::{Accepting, Consistent, Most};
        use LrType::{Canonical, Ielr, Lalr};
        let kinds = [("lalr", Lalr), ("ielr", Ielr), ("canonical-lr", Canonical)];
        let reductions = [
            ("most", Most),
            ("all", Most),
            ("consistent", Consistent),
            ("accepting", Accepting),
        ];
        let booleans = [("true", true), ("false", false), ("", true)];

        let kind = self.choice("lr.type", &kinds)?.unwrap_or(Lalr);
        let usual = if kind == Canonical { Accepting } else { Most };
        let keep = self.choice("lr.keep-unreachable-state", &booleans)?;
        Ok(LrSettings {
            kind,
            default_reductions: self
                .choice("lr.default-reduction", &reductions)?
                .unwrap_or(usual),
            keep_unreachable_states: keep.unwrap_or(false),
        })
    }

    fn get(&self, name: &str) -> Option<&Variable> {
        self.0.iter().rfind(|variable| variable.name == name)
    }

    fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, Diagnostic> {
        let Some(Variable { value, span, .. }) = self.get(name) else {
            return Ok(None);
        };
        let spelt = value.replace([' ', '_'], "-").to_ascii_lowercase();
        if let Some((_, choice)) = choices.iter().find(|(word, _)| *word == spelt) {
            return Ok(Some(*choice));
        }
        let words = choices.iter().map(|(word, _)| *word);
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let error = Diagnostic::error(format!("{name} cannot be `{value}`"))
            .note(format!("it is one of: {}", words.join(", ")));
        Err(match span {
            Some(span) => error.at(*span),
            None => error,
        })
    }
}
