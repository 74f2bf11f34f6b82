//! Where a result goes. A file is replaced only once its new content is whole.

#[cfg(unix)]
mod descriptor;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::console::{Outcome, Trouble};
use super::replacement::Replacement;
use crate::Diagnostic;

pub(super) const BUFFER_BYTES: usize = 1 << 16;

/// More than any system follows, in case links change while they are followed.
const MAX_LINKS: usize = 64;

pub(super) struct Destination {
    name: String,
    target: Target,
}

enum Target {
    /// An open stream, a device or a pipe, none of which can be replaced.
    Direct(Box<dyn Write + Send>),
    File(Replacement),
}

impl Destination {
    /// Standard output for `None` or `-`. A path that is one of the `inputs` is refused.
    pub fn open<'a>(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Outcome<Self> {
        let Some(path) = path.filter(|&path| path != "-") else {
            return Ok(Self {
                name: "standard output".to_owned(),
                target: Target::Direct(stdout()),
            });
        };
        if let Some(file) = identity(path)
            && (inputs.into_iter().filter_map(|input| identity(input))).any(|input| input == file)
        {
            return Err(also_an_input(path));
        }
        let name = path.display().to_string();
        let target = Target::at(path).map_err(Trouble::writing(&name))?;
        Ok(Self { name, target })
    }

    /// Writes the whole result, through a buffer.
    pub fn fill(
        mut self,
        write: impl FnOnce(&mut BufWriter<&mut Self>) -> io::Result<()>,
    ) -> Outcome<()> {
        let trouble = self.trouble();
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, &mut self);
        write(&mut out)
            .and_then(|()| out.flush())
            .map_err(trouble)?;
        drop(out);
        self.commit()
    }

    /// Without this, a file stays as it was.
    pub fn commit(self) -> Outcome<()> {
        let trouble = self.trouble();
        match self.target {
            Target::Direct(mut writer) => writer.flush(),
            Target::File(replacement) => replacement.commit(),
        }
        .map_err(trouble)
    }

    /// Whether the result will be found under its path, which a stream's is not.
    pub fn is_file(&self) -> bool {
        matches!(self.target, Target::File(_))
    }

    pub fn trouble(&self) -> impl Fn(io::Error) -> Trouble + use<> {
        Trouble::writing(self.name.clone())
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.target {
            Target::Direct(writer) => writer,
            Target::File(replacement) => replacement.file(),
        }
    }
}

impl Target {
    /// Follows symbolic links, so that they stay, also to a file that is yet to be made.
    fn at(path: &Path) -> io::Result<Self> {
        // This fails on a loop of links, and on a link that the system would not follow.
        let is_special = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => false,
            metadata => !metadata?.is_file(),
        };
        let mut real = path.to_owned();
        for _ in 0..MAX_LINKS {
            #[cfg(unix)]
            if let Some(stream) = descriptor::named_by(&real) {
                return Ok(Self::Direct(Box::new(stream?)));
            }
            match fs::read_link(&real) {
                Ok(next) => real = real.parent().unwrap_or(&real).join(next),
                Err(_) if is_special => return Ok(Self::Direct(Box::new(File::create(path)?))),
                Err(_) => return Replacement::new(real).map(Self::File),
            }
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }
}

pub(super) fn also_an_input(path: &Path) -> Trouble {
    Diagnostic::error(format!(
        "cannot write {}: it is also an input",
        path.display()
    ))
    .into()
}

/// Of a regular file, or of what standard input reads for `-`. Opening a pipe could block.
pub(super) fn identity(path: &Path) -> Option<Handle> {
    match path {
        _ if path == "-" => Handle::stdin().ok(),
        _ if path.is_file() => Handle::from_path(path).ok(),
        _ => None,
    }
}

/// Unbuffered where that can be had, since the standard handle splits each write at its last line.
fn stdout() -> Box<dyn Write + Send> {
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(File::from(descriptor));
    }
    Box::new(io::stdout())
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
