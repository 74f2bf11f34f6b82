//! `yaxx unparse`.

mod archive;
mod confined;

use std::io::{self, BufReader};
use std::path::PathBuf;

use super::console::{Outcome, Status};
use super::destination::BUFFER_BYTES;
use super::inputs::SourceFile;
use super::options::OutputArgs;
use crate::unparse_to;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The document [default: standard input]
    #[arg(value_name = "XML", default_value = "-", hide_default_value = true)]
    document: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    /// Restore the files of an archive into this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Outcome {
    let document = SourceFile(args.document.clone());
    let reader = BufReader::with_capacity(BUFFER_BYTES, document.open()?);
    if let Some(folder) = &args.out_dir {
        return archive::restore(&document, reader, folder);
    }
    let mut destination = args.output.open([&args.document])?;
    let trouble = destination.trouble();
    unparse_to(reader, &mut destination).map_err(|error| match error.write_error() {
        Some(failure) => trouble(failure),
        None => document.trouble()(io::Error::other(error.diagnostics()[0].clone())),
    })?;
    destination.commit()?;
    Ok(Status::Success)
}
