//! The options of the commands that look closely at one source.

use std::ffi::OsString;
use std::io::{self, BufWriter};
use std::path::PathBuf;

use super::console::{self, Outcome, Status};
use super::destination::Destination;
use super::inputs::SourceFile;
use super::options::{self, GrammarArgs, OutputArgs};
use crate::{Diagnostic, Language, Source};

#[derive(clap::Args)]
pub(super) struct OneSourceArgs {
    /// The source file; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The source's encoding, such as latin1 [default: UTF-8, or as the file says]
    #[arg(long, value_name = "NAME", value_parser = options::encoding)]
    encoding: Option<String>,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub grammar: GrammarArgs,
}

impl OneSourceArgs {
    pub fn source(&self) -> SourceFile {
        SourceFile(self.file.clone())
    }

    pub fn decode(&self, language: &Language, bytes: Vec<u8>) -> Outcome<Source> {
        Ok(language.decode(self.source().decode(bytes, self.encoding.as_deref())?)?)
    }

    /// The options with which another command reads the source in the same way.
    pub fn reading_options(&self) -> Vec<(&'static str, Option<OsString>)> {
        let mut options = self.grammar.given();
        options.extend((self.encoding.iter()).map(|label| ("encoding", Some(label.into()))));
        options
    }

    /// Writes the result, then shows the problems met on the way to it.
    pub fn conclude(
        &self,
        language: &Language,
        diagnostics: &[Diagnostic],
        write: impl FnOnce(&mut BufWriter<&mut Destination>) -> io::Result<()>,
    ) -> Outcome {
        let inputs = language.files().iter().chain([&self.file]);
        self.output.open(inputs)?.fill(write)?;
        console::show(diagnostics);
        Ok(Status::of(diagnostics))
    }
}
