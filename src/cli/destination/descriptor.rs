//! Paths such as `/dev/fd/1`, which stand for a stream that is already open.
//!
//! With `>> log` such a path is a link to `log`. Replacing that file, or opening it anew, would
//! lose what it holds. So the stream itself is used, with its offset and its append mode.

use std::fs::{self, File};
use std::io;
use std::os::fd::{BorrowedFd, RawFd};
use std::path::Path;

/// Where a process finds its own descriptors.
const OWN_FOLDERS: [&str; 3] = ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"];

/// `None` for any other path, and for a link to such a path.
pub(super) fn named_by(path: &Path) -> Option<io::Result<File>> {
    let number: RawFd = path.file_name()?.to_str()?.parse().ok()?;
    let folder = fs::canonicalize(std::path::absolute(path).ok()?.parent()?).ok()?;
    let mut own_folders = OWN_FOLDERS.iter().flat_map(fs::canonicalize);
    if own_folders.any(|own| own == folder) {
        return Some(inherited(number));
    }
    // Another process's stream cannot be shared. Appending at least destroys nothing.
    let is_anothers = folder.starts_with("/proc") && folder.ends_with("fd");
    is_anothers.then(|| File::options().append(true).open(path))
}

/// Refuses a descriptor that yaxx opened for itself. Those are marked close-on-exec, and one that
/// came through an exec cannot be.
fn inherited(number: RawFd) -> io::Result<File> {
    // SAFETY: this only asks for flags, and fails if the number is not an open descriptor.
    let flags = unsafe { libc::fcntl(number, libc::F_GETFD) };
    if flags < 0 || flags & libc::FD_CLOEXEC != 0 {
        return Err(io::Error::from_raw_os_error(libc::EBADF));
    }
    // SAFETY: it is open, and nothing in yaxx closes a descriptor that it inherited.
    let descriptor = unsafe { BorrowedFd::borrow_raw(number) };
    descriptor.try_clone_to_owned().map(File::from)
}
