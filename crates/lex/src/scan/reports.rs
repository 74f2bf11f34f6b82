//! What a scan has to say about its input, kept to a number that can be read.

use std::ops::Range;

use rustc_hash::FxHashSet;
use yaxx_text::diagnostic::Diagnostic;

use crate::Scanner;

/// Of errors in the input, and of warnings. Further ones are dropped.
pub(super) const MAX_REPORTS: usize = 1000;

/// Characters of a rule's pattern that a note quotes.
const MAX_QUOTED: usize = 200;

#[derive(Default)]
pub(super) struct Reports {
    pub diagnostics: Vec<Diagnostic>,
    errors: usize,
    /// Each warning is given once for a rule.
    warned: FxHashSet<(Option<u32>, String)>,
}

impl Reports {
    /// Adds the place in the input and the rule.
    pub fn add(
        &mut self,
        scanner: &Scanner,
        rule: Option<u32>,
        span: Range<usize>,
        report: Diagnostic,
    ) {
        let Some(mut report) = self.admit(rule, report) else {
            return;
        };
        if let Some(rule) = rule.map(|number| scanner.rule(number)) {
            let (file, line, pattern) = (&scanner.file_name, rule.line, &rule.pattern);
            let note = format!("in the scanner rule at {file}:{line}: {pattern:.MAX_QUOTED$}");
            report.notes.insert(0, note);
        }
        self.diagnostics.push(report.at(span));
    }

    fn admit(&mut self, rule: Option<u32>, report: Diagnostic) -> Option<Diagnostic> {
        if report.is_trouble {
            return Some(report);
        }
        if !report.is_error() {
            let is_new = self.warned.len() < MAX_REPORTS
                && self.warned.insert((rule, report.message.clone()));
            return is_new.then_some(report);
        }
        self.errors += 1;
        match self.errors {
            ..MAX_REPORTS => Some(report),
            MAX_REPORTS => Some(report.note("the scanner's further errors are not shown")),
            _ => None,
        }
    }
}
