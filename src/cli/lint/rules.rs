//! The `[[rule]]` entries of a `yaxx.toml`, read and checked against their languages.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::ignores::is_id;
use crate::cli::console::{Outcome, Trouble};
use crate::cli::languages::Languages;
use crate::cli::project::{ProjectText, Value};
use crate::{Diagnostic, Error, Language, Pattern, Search, Sieve, Template, Variables, XPath};

pub(super) struct Rule {
    pub id: String,
    pub language: String,
    pub severity: Severity,
    pub message: Template,
    pub fix: Option<Template>,
    /// `None` only while the rule is being read.
    pub sieve: Option<Sieve>,
    sought: Sought,
    kind: Option<String>,
    condition: Option<XPath>,
}

/// GitHub and SARIF spell these as we do.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Severity {
    #[default]
    Error,
    Warning,
}

enum Sought {
    Pattern(Pattern),
    XPath(XPath),
}

/// The other keys were checked when the project was read.
#[derive(Deserialize)]
struct Keys {
    #[serde(default)]
    rule: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table that starts with [[rule]]")]
struct Entry {
    id: Value,
    language: Value,
    pattern: Option<Value>,
    xpath: Option<Value>,
    kind: Option<Value>,
    #[serde(rename = "where")]
    condition: Option<Value>,
    message: Value,
    #[serde(default)]
    severity: Severity,
    fix: Option<Value>,
}

/// Reads the values of one rule, and moves their problems to their places in the file.
struct RuleReader<'a> {
    text: &'a ProjectText,
    language: &'a Language,
}

/// Loads the rules' languages too, so that a bad rule is refused before any source is read. The
/// error has a problem for each such rule.
pub(super) fn read(text: &ProjectText, languages: &Languages) -> Outcome<Vec<Rule>> {
    let entries = text.keys::<Keys>()?.rule;
    if entries.is_empty() {
        return Err(Diagnostic::error(format!("{} has no [[rule]]", text.name)).into());
    }
    text.require_unique("rule", entries.iter().map(|entry| &entry.id))?;
    let (mut rules, mut problems) = (Vec::new(), Vec::new());
    for entry in &entries {
        let language = language_named(&entry.language, text, languages);
        let reader = language.map(|language| RuleReader { text, language });
        match reader.and_then(|reader| reader.rule(entry)) {
            Ok(rule) => rules.push(rule),
            Err(trouble) => problems.extend(trouble.0),
        }
        // A grammar that does not load gives each of its rules the same problem.
        problems.dedup();
    }
    problems
        .is_empty()
        .then_some(rules)
        .ok_or(Trouble(problems))
}

fn language_named<'a>(
    name: &Value,
    text: &ProjectText,
    languages: &'a Languages,
) -> Outcome<&'a Language> {
    let candidates = || languages.candidates().iter();
    if let Some(found) = candidates().find(|candidate| candidate.names.contains(name.get_ref())) {
        return found.language();
    }
    let known: BTreeSet<_> = candidates()
        .flat_map(|candidate| &candidate.names)
        .cloned()
        .collect();
    let note = format!("the languages are {}", Vec::from_iter(known).join(", "));
    let problem = text.error(format!("there is no language {name}"), name.span());
    Err(problem.note(note).into())
}

impl Rule {
    pub fn search(&self) -> Search<'_> {
        let search = match &self.sought {
            Sought::Pattern(pattern) => Search::from(pattern),
            Sought::XPath(xpath) => Search::from(xpath),
        };
        let search = self.kind.as_deref().into_iter().fold(search, Search::kind);
        self.condition.iter().fold(search, Search::filter)
    }

    /// For what goes wrong only in some source, such as a limit.
    pub fn trouble(&self, error: Error) -> Trouble {
        let problems = error.diagnostics().iter().cloned();
        let noted = problems.map(|problem| problem.note(format!("in the rule {}", self.id)));
        Trouble(noted.collect())
    }
}

impl RuleReader<'_> {
    fn rule(&self, entry: &Entry) -> Outcome<Rule> {
        if !is_id(entry.id.get_ref()) {
            let problem =
                (self.text).error("`yaxx-ignore` could not name this id", entry.id.span());
            let note = "an id has letters, digits and `_`, and between them `-` or `.`";
            return Err(problem.note(note).into());
        }
        if entry.message.get_ref().trim().is_empty() {
            return Err((self
                .text
                .error("the message is empty", entry.message.span()))
            .into());
        }
        let sought = self.sought(entry)?;
        let variables = match &sought {
            Sought::Pattern(pattern) => Variables::default().with_holes(pattern),
            Sought::XPath(_) => Variables::default(),
        };
        let condition = (entry.condition.as_ref()).map(|value| self.xpath(value, &variables));
        let fix = (entry.fix.as_ref()).map(|value| self.template(value, &variables));
        let mut rule = Rule {
            sieve: None,
            id: entry.id.get_ref().clone(),
            language: entry.language.get_ref().clone(),
            severity: entry.severity,
            sought,
            kind: entry.kind.clone().map(Value::into_inner),
            condition: condition.transpose()?,
            message: self.template(&entry.message, &variables)?,
            fix: fix.transpose()?,
        };
        if let Some(kind) = &entry.kind {
            self.placed(rule.search().check_names(&[self.language]), kind)?;
        }
        rule.sieve = Some(rule.search().sieve(self.language));
        Ok(rule)
    }

    fn sought(&self, entry: &Entry) -> Outcome<Sought> {
        let refusal = |message, value: &Value| Err(self.text.error(message, value.span()).into());
        match (&entry.pattern, &entry.xpath) {
            (Some(value), None) => {
                let pattern = self.placed(Pattern::new(value.get_ref()), value)?;
                match pattern.unpaired_bracket() {
                    Some(problem) => Err(self.moved(
                        &[Diagnostic {
                            severity: crate::Severity::Error,
                            ..problem
                        }],
                        value,
                    )),
                    None => Ok(Sought::Pattern(pattern)),
                }
            }
            (None, Some(value)) => {
                let xpath = self.xpath(value, &Variables::default())?;
                self.placed(xpath.require_nodes("a rule"), value)?;
                Ok(Sought::XPath(xpath))
            }
            (Some(_), Some(value)) => refusal("a rule has a pattern or an xpath, not both", value),
            (None, None) => refusal("this rule needs a pattern or an xpath", &entry.id),
        }
    }

    /// An unknown name is an error here, since a rule with one would let every file pass.
    fn xpath(&self, value: &Value, variables: &Variables) -> Outcome<XPath> {
        let xpath = self.placed(XPath::with_variables(value.get_ref(), variables), value)?;
        let mut unknown = xpath.unknown_names(&[self.language], false);
        for problem in &mut unknown {
            problem.severity = crate::Severity::Error;
        }
        (unknown.is_empty().then_some(xpath)).ok_or_else(|| self.moved(&unknown, value))
    }

    fn template(&self, value: &Value, variables: &Variables) -> Outcome<Template> {
        let template = self.placed(Template::code(value.get_ref(), variables), value)?;
        self.placed(template.check_names(&[self.language], false), value)?;
        Ok(template)
    }

    fn placed<T>(&self, result: Result<T, Error>, value: &Value) -> Outcome<T> {
        result.map_err(|error| self.moved(error.diagnostics(), value))
    }

    fn moved(&self, problems: &[Diagnostic], value: &Value) -> Trouble {
        let moved = problems
            .iter()
            .map(|problem| self.text.moved(problem, value));
        Trouble(moved.collect())
    }
}
