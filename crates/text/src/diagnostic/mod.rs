//! Problems as data. Readers give spans; whoever owns the text turns them into places.
//!
//! yaxx exports [`Diagnostic`], so what is not part of its stable API is hidden from the docs.

mod render;

use std::fmt::Display;
use std::io;
use std::ops::Range;

pub use render::printable;

use crate::files::{FileId, Span};
use crate::source::locate;

/// An error or a warning, with the places that it concerns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    #[doc(hidden)]
    pub severity: Severity,
    /// The error lies with the grammar or a limit, not with the source being parsed.
    #[doc(hidden)]
    pub is_trouble: bool,
    #[doc(hidden)]
    pub is_guess: bool,
    #[doc(hidden)]
    pub message: String,
    /// The first label is the main one.
    #[doc(hidden)]
    pub labels: Vec<Label>,
    #[doc(hidden)]
    pub notes: Vec<String>,
}

/// Whether a [`Diagnostic`] makes the result wrong or only doubtful.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The input was refused, or repaired.
    Error,
    /// The result stands.
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub span: Span,
    pub text: String,
    /// `None` until the owner of the text has located the span.
    pub place: Option<Place>,
}

/// Enough of a file to show a label after the file itself is gone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    pub position: Position,
    /// The line on which the span starts, clipped if it is long.
    pub excerpt: String,
    /// The part of `excerpt` to mark.
    pub marked: Range<usize>,
}

/// A line and a column, both from 1; columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// LF, CRLF and a lone CR each end a line.
    pub line: u64,
    /// A byte that is not valid UTF-8 counts as one character.
    pub column: u64,
}

impl Position {
    #[doc(hidden)]
    pub const START: Self = Self { line: 1, column: 1 };
}

#[doc(hidden)]
impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            is_trouble: false,
            is_guess: false,
            message: message.into(),
            labels: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// An error met while parsing that is no fault of the source.
    pub fn trouble(message: impl Into<String>) -> Self {
        Self {
            is_trouble: true,
            ..Self::error(message)
        }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(message)
        }
    }

    /// Why a file could not be read. The error may itself hold a diagnostic, whose notes are kept.
    pub fn unreadable(name: impl Display, error: io::Error) -> Self {
        let mut problem = (error.downcast()).unwrap_or_else(|error| Self::error(error.to_string()));
        problem.message = format!("cannot read {name}: {}", problem.message);
        problem.is_trouble = true;
        problem
    }

    pub fn at(self, span: impl Into<Span>) -> Self {
        self.label(span, "")
    }

    pub fn label(mut self, span: impl Into<Span>, text: impl Into<String>) -> Self {
        self.labels.push(Label {
            span: span.into(),
            text: text.into(),
            place: None,
        });
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Marks a warning as one for which [`Self::is_guess`] holds.
    pub fn guess(mut self) -> Self {
        self.is_guess = true;
        self
    }

    /// Puts the spans that are in the text at hand into a file.
    pub fn in_file(mut self, file: FileId) -> Self {
        let spans = self.labels.iter_mut().map(|label| &mut label.span);
        spans
            .filter(|span| span.file == FileId::AT_HAND)
            .for_each(|span| span.file = file);
        self
    }

    /// Gives the spans in the text at hand their places in `text`, which messages call `name`.
    pub fn located(mut self, name: &str, text: &[u8]) -> Self {
        locate(std::slice::from_mut(&mut self), name, text, Position::START);
        self
    }

    /// Names the file in a problem that has no place in it.
    pub fn about(mut self, file: impl Display) -> Self {
        self.message = format!("{file}: {}", self.message);
        self
    }
}

impl Diagnostic {
    /// Whether this is an error and not a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether this warns that the tree rests on a guess, or on code that was not read, so that
    /// the compiled parser might have given another.
    pub fn is_guess(&self) -> bool {
        self.is_guess
    }

    /// Whether this is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Explanations and advice that follow the message.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The bytes concerned, in the text after any decoding to UTF-8.
    pub fn span(&self) -> Option<Range<usize>> {
        self.labels.first().map(|label| label.span.range())
    }

    /// Where the span starts.
    pub fn position(&self) -> Option<Position> {
        self.place().map(|place| place.position)
    }

    /// The name of the file that holds the span.
    pub fn file(&self) -> Option<&str> {
        self.place().map(|place| place.file.as_str())
    }

    fn place(&self) -> Option<&Place> {
        self.labels.first()?.place.as_ref()
    }
}

impl From<Diagnostic> for Vec<Diagnostic> {
    fn from(only: Diagnostic) -> Self {
        vec![only]
    }
}
