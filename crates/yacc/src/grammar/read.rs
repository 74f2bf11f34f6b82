//! Takes a file through all the steps from text to [`Grammar`], and chooses the problems to show.

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::FileId;

use super::syntax::{self, Quoting};
use super::{Grammar, assemble, lower};

/// The most errors, or warnings, that are shown for one file.
const MAX_PROBLEMS: usize = 100;

/// A grammar with its warnings, or else its errors.
type Outcome = Result<(Grammar, Vec<Diagnostic>), Vec<Diagnostic>>;

impl Grammar {
    /// Reads the text of a `.y` file. `defines` are `-D NAME=VALUE` and override its `%define`s.
    pub fn read(file: FileId, text: &str, defines: &[(String, String)]) -> Outcome {
        // Bison's view of the actions comes first, so that what it accepts means the same here.
        read_as(file, text, defines, Quoting::C).or_else(|errors| {
            read_as(file, text, defines, Quoting::Extended).map_err(|others| {
                let got_further = first_offset(&others) >= first_offset(&errors);
                if got_further { others } else { errors }
            })
        })
    }
}

fn first_offset(errors: &[Diagnostic]) -> Option<usize> {
    Some(errors.first()?.labels.first()?.span.start)
}

fn read_as(file: FileId, text: &str, defines: &[(String, String)], quoting: Quoting) -> Outcome {
    let statements = syntax::parse(file, text, quoting).map_err(|error| vec![error])?;
    let (mut draft, mut problems) = lower::lower(file, text, statements);
    for (name, value) in defines {
        draft.variables.set(name, value, None);
    }
    if problems.iter().any(Diagnostic::is_error) {
        problems.retain(Diagnostic::is_error);
        return Err(truncate(problems));
    }
    let grammar = assemble::assemble(draft).map_err(truncate)?;
    Ok((grammar, truncate(problems)))
}

fn truncate(mut problems: Vec<Diagnostic>) -> Vec<Diagnostic> {
    if problems.len() > MAX_PROBLEMS {
        let note = format!("{} more are not shown", problems.len() - MAX_PROBLEMS);
        problems.truncate(MAX_PROBLEMS);
        problems[MAX_PROBLEMS - 1].notes.push(note);
    }
    problems
}
