//! The rules of one language, applied to one file.

use std::path::PathBuf;

use yaxx_text::source::place;

use super::ignores::Ignores;
use super::rules::{Rule, Severity};
use crate::cli::console::Outcome;
use crate::cli::inputs::SourceFile;
use crate::{Diagnostic, Language, Match, Position, Shape, Source, Tree};

pub(super) struct Job<'a, 's> {
    pub source: &'s SourceFile,
    pub language: &'a Language,
    pub encoding: Option<&'a str>,
    pub rules: Vec<&'a Rule>,
}

/// What came of one file.
#[derive(Default)]
pub(super) struct Linted<'a> {
    /// In the order of the source.
    pub findings: Vec<Finding<'a>>,
    /// What else there is to say, such as that a fix was refused.
    pub problems: Vec<Diagnostic>,
    pub has_syntax_errors: bool,
    /// How many matches were fixed.
    pub fixed: usize,
}

pub(super) struct Finding<'a> {
    pub rule: &'a Rule,
    pub file: PathBuf,
    pub start: Position,
    /// Just after its last character.
    pub end: Position,
    /// The filled message, and the line of source to show with it.
    pub diagnostic: Diagnostic,
}

impl<'a> Job<'a, '_> {
    pub fn decode(&self, bytes: Vec<u8>) -> Outcome<Source> {
        Ok(self
            .language
            .decode(self.source.decode(bytes, self.encoding)?)?)
    }

    pub fn may_match(&self, source: &Source) -> bool {
        (self.rules.iter()).any(|rule| rule.sieve.as_ref().is_none_or(|it| it.may_match(source)))
    }

    /// `None` if not even recovery gives a tree.
    pub fn parse(&self, source: Source) -> Outcome<Option<Tree>> {
        let parser = self.language.parser().shape(Shape::Flat).recover(true);
        match parser.parse(source) {
            Ok(tree) => Ok(Some(tree)),
            Err(error) if error.is_in_source() => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    pub fn lint(&self, tree: &Tree) -> Outcome<Linted<'a>> {
        let (query, ignores) = (tree.query(), Ignores::of(tree));
        let mut findings = Vec::new();
        for &rule in &self.rules {
            let trouble = |error| rule.trouble(error);
            let matches = query.find(rule.search()).map_err(trouble)?;
            for (found, message) in matches.iter().zip(matches.fill(&rule.message)) {
                if !ignores.has(&rule.id, found.position().line) {
                    findings.push(self.finding(rule, tree, &found, &message.map_err(trouble)?));
                }
            }
        }
        findings.sort_by_key(|finding| finding.start);
        // Syntax errors are only counted, but a limit that the parser met must be seen.
        let is_shown = |problem: &&Diagnostic| !problem.is_error() || problem.is_trouble;
        Ok(Linted {
            findings,
            problems: tree
                .diagnostics()
                .iter()
                .filter(is_shown)
                .cloned()
                .collect(),
            has_syntax_errors: tree.has_errors(),
            fixed: 0,
        })
    }

    fn finding(&self, rule: &'a Rule, tree: &Tree, found: &Match, message: &[u8]) -> Finding<'a> {
        let message = String::from_utf8_lossy(message);
        let diagnostic = match rule.severity {
            Severity::Error => Diagnostic::error(message.trim_end()),
            Severity::Warning => Diagnostic::warning(message.trim_end()),
        };
        let (span, start) = (found.span(), found.position());
        let mut diagnostic = diagnostic.label(span.clone(), &rule.id);
        let text = tree.root().bytes();
        diagnostic.labels[0].place = Some(place(&self.source.name(), text, &span, start));
        Finding {
            rule,
            file: self.source.0.clone(),
            start,
            end: found.end_position(),
            diagnostic,
        }
    }
}

impl Linted<'_> {
    pub fn without_tree() -> Self {
        Self {
            has_syntax_errors: true,
            ..Self::default()
        }
    }
}
