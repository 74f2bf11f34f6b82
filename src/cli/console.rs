//! Messages and exit statuses.

use std::fmt::Display;
use std::io::{self, Write};

use rustc_hash::FxHashSet;

use crate::{Diagnostic, Error};

/// The worst of several is the greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    #[default]
    Success = 0,
    /// Syntax errors, a failed check, or nothing found.
    Failure = 1,
    Trouble = 2,
}

pub(super) type Outcome<T = Status> = Result<T, Trouble>;

/// Something wrong with the call, the grammar or I/O. A closed pipe has nothing to say.
#[derive(Clone, Debug)]
pub(super) struct Trouble(pub Vec<Diagnostic>);

/// A guess comes from the scanner's code and not from one source, so it is worth showing once.
#[derive(Default)]
pub(super) struct ShownGuesses(FxHashSet<String>);

impl ShownGuesses {
    /// False for a guess with the message of an earlier one.
    pub fn admit(&mut self, diagnostic: &Diagnostic) -> bool {
        !diagnostic.is_guess() || self.0.insert(diagnostic.message().to_owned())
    }
}

impl Status {
    pub fn of(diagnostics: &[Diagnostic]) -> Self {
        if diagnostics.iter().any(|problem| problem.is_trouble) {
            Self::Trouble
        } else if diagnostics.iter().any(Diagnostic::is_error) {
            Self::Failure
        } else {
            Self::Success
        }
    }
}

impl Trouble {
    pub fn reading(name: impl Display) -> impl Fn(io::Error) -> Self {
        move |error| Diagnostic::unreadable(&name, error).into()
    }

    pub fn writing(name: impl Display) -> impl Fn(io::Error) -> Self {
        move |error| match error.kind() {
            io::ErrorKind::BrokenPipe => Self(Vec::new()),
            _ => Diagnostic::error(format!("cannot write {name}: {error}")).into(),
        }
    }

    pub fn status(&self) -> Status {
        if self.0.is_empty() {
            Status::Success
        } else {
            Status::Trouble
        }
    }
}

impl From<Diagnostic> for Trouble {
    fn from(problem: Diagnostic) -> Self {
        Self(vec![problem])
    }
}

impl From<Vec<Diagnostic>> for Trouble {
    fn from(problems: Vec<Diagnostic>) -> Self {
        Self(problems)
    }
}

impl From<Error> for Trouble {
    fn from(error: Error) -> Self {
        Self(error.diagnostics().to_vec())
    }
}

pub(super) fn errors_and_warnings(error: &Error) -> (Vec<Diagnostic>, Vec<Diagnostic>) {
    (error.diagnostics().iter().cloned()).partition(Diagnostic::is_error)
}

pub(super) fn show(diagnostics: &[Diagnostic]) {
    if diagnostics.is_empty() {
        return;
    }
    let mut shown = ShownGuesses::default();
    let colour = anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
    let mut stderr = io::BufWriter::new(anstream::AutoStream::always(io::stderr().lock()));
    // There is nowhere left to report a failure to write here.
    let _ = diagnostics
        .iter()
        .filter(|diagnostic| shown.admit(diagnostic))
        .try_for_each(|diagnostic| writeln!(stderr, "{}", diagnostic.render(colour)));
}

pub(super) fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}
