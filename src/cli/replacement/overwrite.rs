//! Copies a draft into the file that it is for, which so stays the same file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use super::draft::{Draft, postpone_interrupts};

/// Whatever goes wrong, either the file is as it was or the draft stays, with the whole new content.
///
/// The part past the file's old end is written first. That is the step that needs room on the
/// disk, and cutting it off again undoes it.
pub(super) fn overwrite(file: &File, mut draft: Draft) -> io::Result<()> {
    let before = file.metadata()?;
    let content = draft.file.as_file();
    let (old_length, new_length) = (before.len(), content.metadata()?.len());
    let mut postponed = postpone_interrupts();
    if new_length > old_length
        && let Err(error) =
            copy(content, file, old_length..new_length).and_then(|()| file.sync_data())
    {
        file.set_len(old_length)?;
        return Err(error);
    }
    let written = copy(content, file, 0..old_length.min(new_length))
        .and_then(|()| file.set_len(new_length))
        .and_then(|()| file.sync_all());
    if let Err(error) = written {
        draft.keep(&mut postponed);
        return Err(io::Error::other(format!(
            "{error}; it is partly written, and its whole new content is in {}",
            draft.file.path().display()
        )));
    }
    if file.metadata()?.permissions() != before.permissions() {
        // Writing clears the setuid and setgid bits. Only the owner may set them again.
        let _ = file.set_permissions(before.permissions());
    }
    Ok(())
}

fn copy(mut from: &File, mut to: &File, range: Range<u64>) -> io::Result<()> {
    from.seek(SeekFrom::Start(range.start))?;
    to.seek(SeekFrom::Start(range.start))?;
    io::copy(&mut from.take(range.end - range.start), &mut to).map(drop)
}
