//! A grammar that was read, but not built.

use std::path::PathBuf;

use yaxx_text::diagnostic::Diagnostic;
use yaxx_yacc::grammar;

use super::Error;
use crate::tree::Shape;
use crate::xml;

/// A grammar's rules, from [`Loader::read_grammar`](crate::Loader::read_grammar). They are enough
/// for its DTD, and quick to get: no tables are built, and no scanner is needed.
///
/// ```
/// let grammar = yaxx::Loader::from_text("%token NUM\n%%\nsum: NUM '+' NUM;").read_grammar()?;
/// assert!(grammar.dtd(yaxx::Shape::Full)?.contains("<!ELEMENT yaxx:NUM (#PCDATA)>"));
/// # Ok::<(), yaxx::Error>(())
/// ```
#[derive(Debug)]
pub struct Grammar {
    pub(super) rules: grammar::Grammar,
    pub(super) has_skipped_code: bool,
    pub(super) files: Vec<PathBuf>,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Grammar {
    /// The DTD that its documents of a shape are valid against.
    pub fn dtd(&self, shape: Shape) -> Result<String, Error> {
        Ok(xml::dtd(&self.rules, shape, self.has_skipped_code)?)
    }

    /// The same for archives of its files.
    pub(crate) fn archive_dtd(&self, shape: Shape) -> Result<String, Error> {
        Ok(xml::archive_dtd(&self.rules, shape, self.has_skipped_code)?)
    }

    /// What was doubtful in its text.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Its file, and those of its hints and its scanner if it has any.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }
}
