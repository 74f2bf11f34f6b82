//! A file's new content under a temporary name, which an interrupt does not leave behind.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind::PermissionDenied, ErrorKind::ReadOnlyFilesystem};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::{Builder, NamedTempFile};

/// A signal runs no destructor, so its handler has to know what to remove.
static UNFINISHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

pub(super) struct Draft {
    pub file: NamedTempFile,
    /// It is in the folder that was asked for.
    pub is_beside: bool,
    _listed: Listed,
}

/// An entry of [`UNFINISHED`].
struct Listed(PathBuf);

impl Draft {
    /// With the permissions of any new file in that folder.
    pub fn ordinary(folder: &Path) -> io::Result<Self> {
        Self::new(true, |builder| {
            builder.make_in(folder, |name| File::create_new(name))
        })
    }

    /// For its owner's eyes only. It is in the temporary folder if `folder` takes no new file, and
    /// always on Windows, where a file is as private as its folder.
    pub fn private(folder: &Path) -> io::Result<Self> {
        if cfg!(unix) {
            match Self::new(true, |builder| builder.tempfile_in(folder)) {
                Err(error) if matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem) => {}
                outcome => return outcome,
            }
        }
        Self::new(false, |builder| builder.tempfile())
    }

    fn new(
        is_beside: bool,
        create: impl FnOnce(&Builder) -> io::Result<NamedTempFile>,
    ) -> io::Result<Self> {
        #[cfg(unix)]
        clean_up_on_signals();
        let mut listing = unfinished();
        let file = create(Builder::new().prefix(".yaxx-"))?;
        listing.insert(file.path().to_owned());
        Ok(Self {
            _listed: Listed(file.path().to_owned()),
            file,
            is_beside,
        })
    }

    /// Leaves it on disk for good, also if an interrupt is waiting.
    pub fn keep(&mut self, postponed: &mut Postponed) {
        self.file.disable_cleanup(true);
        postponed.0.remove(self.file.path());
    }
}

/// While this lives, the signal handler waits for the list of drafts, and so ends nothing.
pub(super) struct Postponed(MutexGuard<'static, BTreeSet<PathBuf>>);

pub(super) fn postpone_interrupts() -> Postponed {
    Postponed(unfinished())
}

impl Drop for Listed {
    fn drop(&mut self) {
        unfinished().remove(&self.0);
    }
}

/// The list may be held by the very thread that cannot go on.
pub(in crate::cli) fn remove_drafts_unless_busy() {
    if let Ok(drafts) = UNFINISHED.try_lock() {
        remove(&drafts);
    }
}

fn remove(drafts: &BTreeSet<PathBuf>) {
    for draft in drafts {
        let _ = fs::remove_file(draft);
    }
}

fn unfinished() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The process still ends by the signal, so that a shell's loop stops too.
#[cfg(unix)]
fn clean_up_on_signals() {
    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};

    static WATCHING: std::sync::Once = std::sync::Once::new();
    WATCHING.call_once(|| {
        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ])
        else {
            return;
        };
        std::thread::spawn(move || {
            // Once caught, a file past `ulimit -f` is a failed write, as on a full disk.
            for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
                let drafts = unfinished();
                remove(&drafts);
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    });
}
