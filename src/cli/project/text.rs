//! The text of a `yaxx.toml`, and problems shown at their places in it.

use std::ops::Range;
use std::path::Path;

use serde::de::DeserializeOwned;
use toml::Spanned;
use yaxx_text::files::File;

use super::Globs;
use crate::Diagnostic;
use crate::cli::console::Outcome;

/// A string, and where it stands with its quotes.
pub(in crate::cli) type Value = Spanned<String>;

pub(in crate::cli) struct ProjectText {
    pub name: String,
    text: String,
}

impl ProjectText {
    pub fn new(name: String, bytes: Vec<u8>) -> Outcome<Self> {
        let file = File::decode(name.clone(), bytes)?;
        // A string of several lines must mean the same however the file was checked out.
        let text = file.text().replace("\r\n", "\n");
        let project = Self { name, text };
        if str::from_utf8(&file.bytes).is_err() {
            let start = project.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err(project.error("this is not UTF-8", start..start).into());
        }
        Ok(project)
    }

    pub fn keys<T: DeserializeOwned>(&self) -> Outcome<T> {
        let keys = toml::from_str(&self.text);
        Ok(keys.map_err(|error| self.error(error.message(), error.span().unwrap_or(0..0)))?)
    }

    pub fn globs(&self, globs: &[Value], folder: &Path) -> Outcome<Globs> {
        let texts = globs.iter().map(|glob| glob.get_ref().as_str());
        let span = |index: Option<usize>| index.map_or(0..0, |index| globs[index].span());
        Globs::new(texts, folder).map_err(|bad| self.error(bad.message, span(bad.index)).into())
    }

    pub fn error(&self, message: impl Into<String>, span: Range<usize>) -> Diagnostic {
        self.locate(Diagnostic::error(message).at(span))
    }

    /// Refuses a value that an earlier one has, such as a second rule with the same id.
    pub fn require_unique<'a>(
        &self,
        what: &str,
        values: impl Iterator<Item = &'a Value>,
    ) -> Outcome<()> {
        let mut seen = std::collections::HashMap::new();
        for value in values {
            if let Some(first) = seen.insert(value.get_ref(), value.span()) {
                let problem = Diagnostic::error(format!("there is already a {what} {value}"));
                let problem = problem.at(value.span()).label(first, "the first");
                return Err(self.locate(problem).into());
            }
        }
        Ok(())
    }

    /// Moves a problem whose spans are in a value, such as an XPath, to its place in the file.
    pub fn moved(&self, problem: &Diagnostic, value: &Value) -> Diagnostic {
        let mut problem = problem.clone();
        for label in &mut problem.labels {
            let span = self.span_in_file(label.span.range(), value);
            label.span = span.unwrap_or(value.span()).into();
            label.place = None;
        }
        if problem.labels.is_empty() {
            problem = problem.at(value.span());
        }
        self.locate(problem)
    }

    /// `None` after an escape such as `\"`, which makes the file's text longer than the value.
    fn span_in_file(&self, span: Range<usize>, value: &Value) -> Option<Range<usize>> {
        let written = self.text.get(value.span())?;
        let opening = match written.as_bytes() {
            [b'"', b'"', b'"', rest @ ..] | [b'\'', b'\'', b'\'', rest @ ..] => {
                3 + usize::from(rest.starts_with(b"\n"))
            }
            _ => 1,
        };
        let start = value.span().start + opening;
        let is_as_written = (written.get(opening..)?).starts_with(value.get_ref().get(..span.end)?);
        is_as_written.then(|| start + span.start..start + span.end)
    }

    fn locate(&self, problem: Diagnostic) -> Diagnostic {
        problem.located(&self.name, self.text.as_bytes())
    }
}
