//! The ways to write findings. They all go to standard output.

use std::io::{self, Write};

use serde::Serialize;
use yaxx_text::diagnostic::printable;

use super::findings::Finding;
use super::rules::{Rule, Severity};
use super::sarif;
use crate::cli::console::Outcome;
use crate::cli::options::OutputArgs;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Format {
    /// Each finding with its line of source
    Text,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// An array, with an object for each finding
    Json,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct JsonFinding<'a> {
    file: String,
    line: u64,
    column: u64,
    end_line: u64,
    end_column: u64,
    rule: &'a str,
    severity: Severity,
    message: &'a str,
}

impl Format {
    /// Such a format is printed when all files are done, and any other file by file.
    pub fn is_one_document(self) -> bool {
        matches!(self, Self::Sarif | Self::Json)
    }

    pub fn of_file(self, findings: &[Finding]) -> String {
        match self {
            Self::Text => {
                let choice = anstream::AutoStream::choice(&io::stdout());
                let has_colour = choice != anstream::ColorChoice::Never;
                let shown = |finding: &Finding| finding.diagnostic.render(has_colour) + "\n";
                findings.iter().map(shown).collect()
            }
            Self::Github => findings.iter().map(annotation).collect(),
            Self::Sarif | Self::Json => String::new(),
        }
    }

    /// `is_complete` says that every file could be searched.
    pub fn print_document(
        self,
        rules: &[Rule],
        findings: &[Finding],
        is_complete: bool,
    ) -> Outcome<()> {
        match self {
            Self::Text | Self::Github => Ok(()),
            Self::Sarif => print_json(&sarif::log(rules, findings, is_complete)),
            Self::Json => print_json(&Vec::from_iter(findings.iter().map(JsonFinding::new))),
        }
    }
}

fn print_json(document: &impl Serialize) -> Outcome<()> {
    OutputArgs::default().open([])?.fill(|out| {
        serde_json::to_writer_pretty(&mut *out, document)?;
        writeln!(out)
    })
}

impl<'a> JsonFinding<'a> {
    fn new(finding: &'a Finding) -> Self {
        Self {
            file: finding.file.display().to_string(),
            line: finding.start.line,
            column: finding.start.column,
            end_line: finding.end.line,
            end_column: finding.end.column,
            rule: &finding.rule.id,
            severity: finding.rule.severity,
            message: finding.diagnostic.message(),
        }
    }
}

/// A workflow command: `::error file=a.c,line=3,…::message`.
fn annotation(finding: &Finding) -> String {
    let Finding { start, end, .. } = finding;
    let command = match finding.rule.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
    };
    // GitHub takes columns only within one line.
    let extent = if start.line == end.line {
        format!("col={},endColumn={}", start.column, end.column)
    } else {
        format!("endLine={}", end.line)
    };
    format!(
        "::{command} file={},line={},{extent},title={}::{}\n",
        escape_property(&finding.file.display().to_string()),
        start.line,
        escape_property(&finding.rule.id),
        escape_data(finding.diagnostic.message()),
    )
}

/// A line end would let a source's text start a command of its own. The runner decodes only these
/// few escapes, so a general percent-encoder would garble other text.
fn escape_data(text: &str) -> String {
    printable(&(text.replace('%', "%25").replace('\r', "%0D")).replace('\n', "%0A"))
}

fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}
