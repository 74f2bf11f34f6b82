//! `yaxx unparse`.

use std::io::{BufReader, BufWriter, Write};
use std::path::PathBuf;

use super::console::{Outcome, Status};
use super::destination::BUFFER_BYTES;
use super::inputs::Source;
use super::options::OutputArgs;
use crate::xml::{UnparseError, unparse};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The document [default: standard input]
    #[arg(value_name = "XML", default_value = "-", hide_default_value = true)]
    document: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: &Args) -> Outcome {
    let document = Source(args.document.clone());
    let reader = BufReader::with_capacity(BUFFER_BYTES, document.open()?);
    let mut destination = args.output.open([args.document.as_path()])?;
    let trouble = destination.trouble();
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, &mut destination);
    match unparse(reader, &mut out) {
        Ok(()) => out.flush().map_err(trouble)?,
        Err(UnparseError::Io(error)) => return Err(trouble(error)),
        Err(UnparseError::Document(problem)) => {
            return Err(document.trouble()(std::io::Error::other(problem)));
        }
    }
    drop(out);
    destination.commit()?;
    Ok(Status::Success)
}
