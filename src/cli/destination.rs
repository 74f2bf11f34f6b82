//! Where a result goes. A file is replaced only once its new content is whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::console::{Outcome, Trouble};
use crate::diagnostic::Diagnostic;

pub(super) struct Destination {
    name: String,
    target: Target,
}

enum Target {
    /// Standard output, a device or a pipe, none of which can be replaced.
    Direct(Box<dyn Write>),
    Replacement(NamedTempFile, PathBuf),
}

impl Destination {
    /// Standard output for `None` or `-`. A path that is one of the `inputs` is refused.
    pub fn open<'a>(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Outcome<Self> {
        let Some(path) = path.filter(|&path| path != "-") else {
            return Ok(Self {
                name: "standard output".to_owned(),
                target: Target::Direct(stdout()),
            });
        };
        let name = path.display().to_string();
        // Through symbolic links, so that they stay.
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if real.is_file()
            && inputs
                .into_iter()
                .any(|input| fs::canonicalize(input).is_ok_and(|input| input == real))
        {
            return Err(
                Diagnostic::error(format!("cannot write {name}: it is also an input")).into(),
            );
        }
        let target = Target::file(real).map_err(Trouble::writing(&name))?;
        Ok(Self { name, target })
    }

    pub fn fill<T>(mut self, write: impl FnOnce(&mut Self) -> io::Result<T>) -> Outcome<T> {
        let result = write(&mut self).map_err(self.trouble())?;
        self.commit()?;
        Ok(result)
    }

    /// Without this, a file stays as it was.
    pub fn commit(mut self) -> Outcome<()> {
        let trouble = self.trouble();
        self.flush().map_err(&trouble)?;
        if let Target::Replacement(file, path) = self.target {
            file.persist(path).map_err(|error| trouble(error.error))?;
        }
        Ok(())
    }

    pub fn trouble(&self) -> impl Fn(io::Error) -> Trouble + use<> {
        Trouble::writing(self.name.clone())
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.target {
            Target::Direct(writer) => writer,
            Target::Replacement(file, _) => file.as_file_mut(),
        }
    }
}

impl Target {
    fn file(path: PathBuf) -> io::Result<Self> {
        let existing = fs::metadata(&path).ok();
        if existing
            .as_ref()
            .is_some_and(|existing| !existing.is_file())
        {
            return Ok(Self::Direct(Box::new(File::create(path)?)));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        // Created like any new file, since a temporary one would be private.
        let file = tempfile::Builder::new()
            .prefix(".yaxx-")
            .make_in(folder, |name| File::create_new(name))?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self::Replacement(file, path))
    }
}

/// Unbuffered where that can be had, since the standard handle splits each write at its last line.
fn stdout() -> Box<dyn Write> {
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(File::from(descriptor));
    }
    Box::new(io::stdout().lock())
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer().write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
