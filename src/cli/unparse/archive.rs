//! `yaxx unparse --out-dir`: the files of an archive.

use std::io::{self, BufRead};
use std::path::Path;

use super::confined::ConfinedFolder;
use crate::Diagnostic;
use crate::cli::console::{self, Outcome, Status};
use crate::cli::destination::Destination;
use crate::cli::inputs::SourceFile;
use crate::report::counted;
use crate::xml::{ArchiveReader, UnparseError};

/// A unit that is refused does not stop the rest. A fault in the document, or a failed write, does.
pub(super) fn restore(document: &SourceFile, xml: impl BufRead, folder: &Path) -> Outcome {
    let unreadable = |problem: Diagnostic| document.trouble()(io::Error::other(problem));
    let mut archive = ArchiveReader::new(xml);
    // First, so that no folder is made for a document that is no archive.
    let mut next = archive.next_path().map_err(unreadable)?;
    let mut folder = ConfinedFolder::create(folder)?;
    let (mut restored, mut refused) = (0, 0);
    while let Some(path) = next {
        let place = folder.place(&path);
        match place.and_then(|place| Destination::open(Some(&place), [&document.0])) {
            Ok(mut file) => {
                archive.restore(&mut file).map_err(|error| match error {
                    UnparseError::Io(failure) => file.trouble()(failure),
                    UnparseError::Document(problem) => unreadable(
                        problem.note(format!("{path:?} and any later files are not restored")),
                    ),
                    UnparseError::Archive => unreachable!("only a single source is refused so"),
                })?;
                file.commit()?;
                restored += 1;
            }
            Err(refusal) => {
                console::show(&refusal.0);
                refused += 1;
            }
        }
        next = archive.next_path().map_err(unreadable)?;
    }
    let files = counted(restored + refused, "file");
    if refused > 0 {
        console::say(&format!("{files}: {restored} restored, {refused} refused"));
        return Ok(Status::Trouble);
    }
    console::say(&format!("{files}: {restored} restored"));
    Ok(Status::Success)
}
