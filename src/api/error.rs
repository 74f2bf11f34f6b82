//! Why something could not be done.

use std::{fmt, io};

use crate::diagnostic::Diagnostic;

/// The problems that stopped a call. It prints as they would on the command line.
///
/// ```
/// let json = yaxx::Language::bundled("json")?;
/// let error = json.parse("[1,\n 2 3]").unwrap_err();
/// let problem = &error.diagnostics()[0];
/// assert!(problem.message().starts_with("syntax error"));
/// assert_eq!(problem.span(), Some(7..8));
/// assert_eq!(problem.position(), Some(yaxx::Position { line: 2, column: 4 }));
/// # Ok::<(), yaxx::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(pub(super) Vec<Diagnostic>);

impl Error {
    /// At least one error, and any warnings that were met on the way.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }

    pub(super) fn reading(name: &str, error: io::Error) -> Self {
        Diagnostic::unreadable(name, error).into()
    }
}

impl From<Diagnostic> for Error {
    fn from(problem: Diagnostic) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown: Vec<_> = self.0.iter().map(Diagnostic::to_string).collect();
        formatter.write_str(&shown.join("\n"))
    }
}

/// The same as `Display`, since this is what `unwrap` and a failing `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}
