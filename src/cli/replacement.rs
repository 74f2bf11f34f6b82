//! A file's new content, kept under another name until it is whole.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

/// A signal runs no destructor, so its handler has to know what to remove.
static UNFINISHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

pub(super) struct Replacement {
    draft: NamedTempFile,
    target: PathBuf,
    _listed: Listed,
}

/// An entry of [`UNFINISHED`].
struct Listed(PathBuf);

impl Replacement {
    pub fn new(target: PathBuf) -> io::Result<Self> {
        #[cfg(unix)]
        clean_up_on_signals();
        let folder = target.parent().unwrap_or(Path::new(""));
        let mut listing = unfinished();
        // Created like any new file, since a temporary one would be private.
        let draft = tempfile::Builder::new()
            .prefix(".yaxx-")
            .make_in(folder, |name| File::create_new(name))?;
        listing.insert(draft.path().to_owned());
        drop(listing);
        let listed = Listed(draft.path().to_owned());
        if let Ok(existing) = fs::metadata(&target) {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self {
            draft,
            target,
            _listed: listed,
        })
    }

    pub fn file(&mut self) -> &mut File {
        self.draft.as_file_mut()
    }

    /// Without this, the target stays as it was.
    pub fn commit(self) -> io::Result<()> {
        self.draft.persist(self.target)?;
        Ok(())
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        unfinished().remove(&self.0);
    }
}

/// The list may be held by the very thread that cannot go on.
pub(super) fn remove_drafts_unless_busy() {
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
