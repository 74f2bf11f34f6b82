//! What a run of `lint` comes to: its last lines, and its status.

use super::findings::Linted;
use super::rules::Severity;
use crate::Diagnostic;
use crate::cli::console::{self, Status};
use crate::cli::inputs::SourceFile;
use crate::report::counted;

/// How many of the files with syntax errors are named.
const MAX_NAMED: usize = 5;

#[derive(Default)]
pub(super) struct Summary {
    files: usize,
    errors: usize,
    warnings: usize,
    /// The findings whose rule has a fix.
    fixable: usize,
    fixed: usize,
    with_syntax_errors: Vec<String>,
    has_other_warnings: bool,
}

impl Summary {
    pub fn add(&mut self, source: &SourceFile, linted: &Linted) {
        self.files += 1;
        for finding in &linted.findings {
            match finding.rule.severity {
                Severity::Error => self.errors += 1,
                Severity::Warning => self.warnings += 1,
            }
            self.fixable += usize::from(finding.rule.fix.is_some());
        }
        self.fixed += linted.fixed;
        (self.with_syntax_errors).extend(linted.has_syntax_errors.then(|| source.name()));
        self.has_other_warnings |= !linted.problems.is_empty();
    }

    pub fn status(&self, denies_warnings: bool) -> Status {
        if self.errors > 0 || denies_warnings && self.has_warnings() {
            Status::Failure
        } else {
            Status::Success
        }
    }

    /// Ends with, for example, "3 files: 1 error, 2 warnings; 1 with a fix for --fix".
    pub fn show(mut self, is_fixing: bool, denies_warnings: bool) {
        self.with_syntax_errors.sort();
        console::show(self.syntax_warning().as_slice());
        if denies_warnings && self.has_warnings() {
            console::show(&[Diagnostic::error(
                "there are warnings, and --deny-warnings is set",
            )]);
        }
        let findings = match (
            counted(self.errors, "error"),
            counted(self.warnings, "warning"),
        ) {
            _ if self.errors + self.warnings == 0 => "no findings".to_owned(),
            (errors, _) if self.warnings == 0 => errors,
            (_, warnings) if self.errors == 0 => warnings,
            (errors, warnings) => format!("{errors}, {warnings}"),
        };
        let fixes = match self.fixable {
            _ if is_fixing => format!(" left; {} fixed", self.fixed),
            0 => String::new(),
            fixable => format!("; {fixable} with a fix for --fix"),
        };
        console::say(&format!(
            "{}: {findings}{fixes}",
            counted(self.files, "file")
        ));
    }

    fn has_warnings(&self) -> bool {
        self.warnings > 0 || self.has_other_warnings || !self.with_syntax_errors.is_empty()
    }

    fn syntax_warning(&self) -> Option<Diagnostic> {
        let names = &self.with_syntax_errors;
        let message = match names.len() {
            0 => return None,
            1 => "1 file has syntax errors, and was searched as recovered".to_owned(),
            count => format!("{count} files have syntax errors, and were searched as recovered"),
        };
        let (named, others) = names.split_at(names.len().min(MAX_NAMED));
        let rest = match others.len() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        let note = format!("`yaxx check` shows those of {}{rest}", named.join(", "));
        Some(Diagnostic::warning(message).note(note))
    }
}
