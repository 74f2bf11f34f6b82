//! Why something could not be done.

use std::{fmt, io};

use yaxx_text::diagnostic::Diagnostic;

use crate::language::Parsed;
use crate::tree;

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
pub struct Error {
    diagnostics: Vec<Diagnostic>,
    cause: Cause,
}

#[derive(Clone, PartialEq, Eq)]
enum Cause {
    Source,
    /// In parts, since an `io::Error` can be neither cloned nor compared.
    Output(io::ErrorKind, String),
    Other,
}

impl Error {
    /// At least one error, and any warnings that were met on the way.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether the source is at fault, by a syntax error or by not suiting a rewrite, and not the
    /// grammar, the call, a limit or I/O. The command line then exits with 1 instead of 2.
    pub fn is_in_source(&self) -> bool {
        self.cause == Cause::Source
    }

    /// Why the output could not be written, if that is what went wrong.
    pub fn write_error(&self) -> Option<io::Error> {
        match &self.cause {
            Cause::Output(kind, reason) => Some(io::Error::new(*kind, reason.clone())),
            Cause::Source | Cause::Other => None,
        }
    }

    pub(super) fn new(diagnostics: Vec<Diagnostic>) -> Self {
        let cause = Cause::Other;
        Self { diagnostics, cause }
    }

    /// Unless one of the diagnostics says that it is not.
    pub(super) fn in_source(diagnostics: Vec<Diagnostic>) -> Self {
        let is_trouble = diagnostics.iter().any(|problem| problem.is_trouble);
        let cause = if is_trouble {
            Cause::Other
        } else {
            Cause::Source
        };
        Self { diagnostics, cause }
    }

    pub(super) fn unless_parsed(parsed: Parsed) -> Result<(tree::Tree, Vec<Diagnostic>), Self> {
        match parsed.tree {
            Some(tree) => Ok((tree, parsed.diagnostics)),
            None => Err(Self::in_source(parsed.diagnostics)),
        }
    }

    pub(super) fn writing(error: io::Error) -> Self {
        Self {
            diagnostics: Diagnostic::error(format!("cannot write the output: {error}")).into(),
            cause: Cause::Output(error.kind(), error.to_string()),
        }
    }

    pub(super) fn reading(name: &str, error: io::Error) -> Self {
        Diagnostic::unreadable(name, error).into()
    }
}

impl From<Diagnostic> for Error {
    fn from(problem: Diagnostic) -> Self {
        Self::new(vec![problem])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown: Vec<_> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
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
