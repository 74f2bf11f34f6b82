//! The hints file as it is written; `docs/hints.md` describes each key.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use toml::Spanned;
use yaxx_text::diagnostic::Diagnostic;

const MAX_HINTS_BYTES: usize = 1 << 20;
/// For the entries that are tried one after the other, at each token, reduction or include.
const MAX_ENTRIES: usize = 1000;
/// Each entry of `by-name` has a scanner of its own.
const MAX_BY_NAME: usize = 8;

/// A symbol's name, or several, and where it stands.
pub type Name = Spanned<String>;
/// A regular expression, and where it stands.
pub type Pattern = Spanned<String>;
/// A file's path, and where it stands.
pub type PathName = Spanned<PathBuf>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Hints {
    pub scanner: Option<PathName>,
    pub include: Vec<PathBuf>,
    pub sources: Vec<PathName>,
    pub input: Option<String>,
    pub extensions: Vec<String>,
    pub by_name: Vec<ByName>,
    pub declared_encoding: Option<Pattern>,
    pub ignore_case: bool,
    pub define: BTreeMap<String, String>,
    pub code: String,
    pub parser_actions: Vec<String>,
    pub keywords: Vec<Keywords>,
    pub ignore: Vec<Name>,
    pub first_token: Option<Name>,
    pub patterns: BTreeMap<String, String>,
    pub branches: Option<Branches>,
    pub retag: Vec<Retag>,
    pub names: Option<Names>,
    pub may_be: Vec<MayBe>,
    pub skips: Skips,
    pub skipped_code: Vec<SkippedCode>,
    pub only_by_kind: Vec<Name>,
    pub likely_cause: Vec<LikelyCause>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ByName {
    pub files: Spanned<Vec<String>>,
    pub set: BTreeMap<String, SetValue>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected a string, a whole number, true or false"
)]
pub enum SetValue {
    Text(String),
    Number(i64),
    Flag(bool),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Keywords {
    pub token: Name,
    #[serde(default)]
    pub names: Vec<Name>,
    pub r#type: Option<Name>,
    #[serde(default)]
    pub ignore_case: bool,
    #[serde(default)]
    pub spellings: BTreeMap<String, Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Branches {
    pub open: Pattern,
    pub next: Pattern,
    pub close: Pattern,
    pub never: Option<Pattern>,
    #[serde(default)]
    pub brackets: Vec<Name>,
    #[serde(default)]
    pub prose: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Retag {
    pub token: Name,
    pub matches: Option<Pattern>,
    #[serde(default)]
    pub after: Vec<Name>,
    #[serde(default)]
    pub before: Vec<Name>,
    #[serde(default)]
    pub known_as: Vec<Name>,
    #[serde(default)]
    pub not_known_as: Vec<Name>,
    pub r#as: Name,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Names {
    pub token: Name,
    #[serde(default)]
    pub not_after: Vec<Name>,
    #[serde(default)]
    pub scopes: Vec<Name>,
    #[serde(default)]
    pub declare: Vec<Declare>,
    #[serde(default)]
    pub guess: Vec<Guess>,
    pub definition: Option<Pattern>,
    #[serde(default)]
    pub evidence: Vec<Evidence>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    pub of: Name,
    pub directive: Option<Pattern>,
    pub matches: Option<Pattern>,
    #[serde(default)]
    pub after: Vec<Name>,
    #[serde(default)]
    pub before: Vec<Name>,
    #[serde(default)]
    pub repeated: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Guess {
    pub matches: Option<Pattern>,
    #[serde(default)]
    pub after: Vec<Name>,
    #[serde(default)]
    pub before: Vec<Name>,
    #[serde(default)]
    pub known_as: Vec<Name>,
    #[serde(default)]
    pub not_known_as: Vec<Name>,
    pub r#as: Name,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Declare {
    pub at: Name,
    #[serde(default)]
    pub through: Vec<Name>,
    pub when: Option<Name>,
    #[serde(default)]
    pub remember: bool,
    pub r#as: Name,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct MayBe {
    #[serde(default)]
    pub tokens: Vec<Name>,
    pub r#type: Option<Name>,
    pub matches: Option<Pattern>,
    #[serde(default)]
    pub after: Vec<Name>,
    #[serde(default)]
    pub before: Vec<Name>,
    #[serde(default)]
    pub known_as: Vec<Name>,
    #[serde(default)]
    pub not_known_as: Vec<Name>,
    pub r#as: Vec<Name>,
    pub cost: Option<std::num::NonZeroU8>,
    #[serde(default)]
    pub even_if_declared: bool,
    #[serde(default)]
    pub remember: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Skips {
    pub comment: Vec<String>,
    pub directive: Vec<String>,
    pub inactive: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SkippedCode {
    pub kind: CodeHolder,
    pub start: Option<Pattern>,
    pub head: Option<Pattern>,
    pub condition: Option<Name>,
    #[serde(default)]
    pub within: Vec<Name>,
    #[serde(default)]
    pub without: Vec<Name>,
    #[serde(default, rename = "only-here")]
    pub only_here: Vec<Name>,
}

/// The sorts of skipped text that can have code in them.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CodeHolder {
    Directive,
    Inactive,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LikelyCause {
    pub note: Spanned<String>,
    pub line: Option<Pattern>,
    pub file: Option<Pattern>,
    pub message: Option<Pattern>,
}

impl ByName {
    /// As `--set` would give them.
    pub fn settings(&self) -> impl Iterator<Item = (String, String)> {
        self.set.iter().map(|(name, value)| {
            let text = match value {
                SetValue::Text(text) => text.clone(),
                SetValue::Number(number) => number.to_string(),
                SetValue::Flag(flag) => flag.to_string(),
            };
            (name.clone(), text)
        })
    }
}

impl Hints {
    pub fn read(text: &str) -> Result<Self, Diagnostic> {
        let refusal = |message: String| Diagnostic::error(message).at(0..0);
        if text.len() > MAX_HINTS_BYTES {
            let limit = MAX_HINTS_BYTES >> 20;
            return Err(refusal(format!("the hints are larger than {limit} MiB")));
        }
        let hints: Self = toml::from_str(text)
            .map_err(|error| Diagnostic::error(error.message()).at(error.span().unwrap_or(0..0)))?;
        if hints.entry_count() > MAX_ENTRIES {
            return Err(refusal(format!(
                "the hints have more than {MAX_ENTRIES} entries"
            )));
        }
        if let Some(entry) = hints.by_name.get(MAX_BY_NAME) {
            let message = format!("`by-name` has more than {MAX_BY_NAME} entries");
            return Err(Diagnostic::error(message).at(entry.files.span()));
        }
        Ok(hints)
    }

    fn entry_count(&self) -> usize {
        let names = self.names.as_ref();
        let of_names = names.map_or(0, |names| names.declare.len() + names.guess.len());
        let of_files = self.include.len() + self.sources.len();
        let of_tokens = self.keywords.len() + self.retag.len() + self.may_be.len();
        let of_skips: usize = self.skipped_code.iter().map(|it| 1 + it.within.len()).sum();
        of_tokens + of_names + of_files + self.likely_cause.len() + of_skips
    }
}
