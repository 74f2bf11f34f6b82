//! The options of the commands that look closely at one source.

use std::io::{self, BufWriter};
use std::path::PathBuf;

use super::console::{self, Outcome, Status};
use super::destination::Destination;
use super::inputs::Source;
use super::options::{self, GrammarArgs, OutputArgs};
use crate::diagnostic::Diagnostic;
use crate::source::Encoding;

#[derive(clap::Args)]
pub(super) struct OneSourceArgs {
    /// The source file; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The source's encoding, such as latin1 [default: UTF-8, or as a byte order mark says]
    #[arg(long, value_name = "NAME", value_parser = options::encoding)]
    pub encoding: Option<Encoding>,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub grammar: GrammarArgs,
}

impl OneSourceArgs {
    pub fn source(&self) -> Source {
        Source(self.file.clone())
    }

    /// Writes the result, then shows the problems met on the way to it.
    pub fn conclude(
        &self,
        diagnostics: &[Diagnostic],
        write: impl FnOnce(&mut BufWriter<&mut Destination>) -> io::Result<()>,
    ) -> Outcome {
        let inputs = self.grammar.files().chain([self.file.as_path()]);
        self.output.open(inputs)?.fill(write)?;
        console::show(diagnostics);
        Ok(Status::of(diagnostics))
    }
}
