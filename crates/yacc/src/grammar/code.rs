//! The code that a grammar holds besides its actions, and the settings that say how the generated
//! parser would call `yylex`. The tables depend on none of it, but a scanner may.

use serde::{Deserialize, Serialize};
use yaxx_text::files::Span;

use super::settings::Variables;

/// Every span leaves out its delimiters: the braces, `%{` and `%}`, or `%%`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GrammarCode {
    /// In the order of the generated parser: `%code top`, `%{ %}` before `%union`,
    /// `%code requires`, `%code provides`, `%{ %}` after `%union`, and plain `%code`.
    pub prologue: Vec<Span>,
    /// The part of the prologue that the generated header holds: `%code requires` and `provides`.
    pub shared: Vec<Span>,
    /// What follows the second `%%`.
    pub epilogue: Option<Span>,
    /// The body of each `%union`.
    pub union_members: Vec<Span>,
    /// `api.value.type`, if it is `{a type}`.
    pub value_type: Option<String>,
    /// `%define api.value.type union`: each `<tag>` is a type, and not the name of a member.
    pub value_is_union_of_tags: bool,
    /// One for each declaration of `%parse-param` and `%param`.
    pub parse_parameters: Vec<Span>,
    /// One for each declaration of `%lex-param` and `%param`.
    pub lex_parameters: Vec<Span>,
    pub initial_action: Option<Span>,
    /// What stands for `yy` in `yylex` and its like: `%name-prefix`, or else `api.prefix`.
    pub prefix: Option<String>,
    /// `%pure-parser` or `api.pure`.
    pub is_pure: bool,
    /// `%locations`, or an action that uses one.
    pub has_locations: bool,
    /// Whether the code is C or C++.
    pub is_c: bool,
    pub is_cpp: bool,
}

/// The parts of the prologue, in the order in which Bison writes them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Top,
    BeforeUnion,
    Requires,
    Provides,
    AfterUnion,
    Plain,
}

/// The code as far as the file has been read.
#[derive(Default)]
pub(super) struct DraftCode {
    /// The fields that a directive sets by itself.
    pub code: GrammarCode,
    pub blocks: Vec<(Section, Span)>,
    /// That of `%language`, or the extension of `%skeleton`, in lower case.
    pub language: Option<String>,
}

impl DraftCode {
    pub fn finish(&self, variables: &Variables) -> GrammarCode {
        let mut blocks = self.blocks.clone();
        blocks.sort_by_key(|&(section, _)| section);
        let shared = blocks
            .iter()
            .filter(|(section, _)| matches!(section, Section::Requires | Section::Provides));
        let language = self.language.as_deref();
        let is_cpp = matches!(language, Some("c++" | "cc"));
        let api_prefix = variables.value("api.prefix").map(str::to_owned);
        let is_pure = variables.value("api.pure").map(|value| value != "false");
        GrammarCode {
            prologue: blocks.iter().map(|&(_, span)| span).collect(),
            shared: shared.map(|&(_, span)| span).collect(),
            value_type: variables.code("api.value.type").map(str::to_owned),
            value_is_union_of_tags: variables.value("api.value.type") == Some("union"),
            prefix: self.code.prefix.clone().or(api_prefix),
            is_pure: is_pure.unwrap_or(self.code.is_pure),
            is_c: is_cpp || matches!(language, None | Some("c")),
            is_cpp,
            ..self.code.clone()
        }
    }
}
