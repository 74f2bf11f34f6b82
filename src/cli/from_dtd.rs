//! `yaxx from-dtd`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::console::{self, Outcome, Status, Trouble};
use super::destination::Destination;
use super::inputs::open_regular;
use crate::from_dtd::{MAX_EXPANDED_BYTES, Request, from_dtd};
use crate::{Diagnostic, reading};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The DTD
    dtd: PathBuf,
    /// Write NAME.y and NAME.l
    #[arg(short, long, value_name = "NAME")]
    output: PathBuf,
    /// The only element that may be the root [default: any declared one]
    #[arg(long, value_name = "ELEMENT")]
    root: Option<String>,
}

pub(super) fn run(args: &Args) -> Outcome {
    let base = base_path(&args.output)?;
    let request = Request {
        dtd: read_regular_file(&args.dtd).map_err(Trouble::reading(args.dtd.display()))?,
        path: &args.dtd,
        root: args.root.as_deref(),
        stem: &base.file_name().unwrap_or_default().to_string_lossy(),
    };
    let mut inputs = vec![args.dtd.clone()];
    let (pair, warnings) = from_dtd(request, &mut |path| {
        inputs.push(path.to_owned());
        read_regular_file(path)
    })?;
    console::show(&warnings);
    let prepare = |extension, text: String| -> Outcome<Destination> {
        let path = base.with_added_extension(extension);
        let mut file = Destination::open(Some(&path), &inputs)?;
        file.write_all(text.as_bytes()).map_err(file.trouble())?;
        Ok(file)
    };
    // Neither file is replaced until both are whole.
    for file in [prepare("y", pair.grammar)?, prepare("l", pair.scanner)?] {
        file.commit()?;
    }
    Ok(Status::Success)
}

/// `book.y` is taken to mean `book`.
fn base_path(output: &Path) -> Outcome<PathBuf> {
    let ends_in_folder = output.to_string_lossy().ends_with(std::path::is_separator);
    if output == "-" || ends_in_folder || output.file_name().is_none() {
        let message = format!("cannot name two files after {}", output.display());
        let note = "-o book writes book.y and book.l";
        return Err(Diagnostic::error(message).note(note).into());
    }
    Ok(match output.extension() {
        Some(extension) if extension == "y" => output.with_extension(""),
        _ => output.to_owned(),
    })
}

fn read_regular_file(path: &Path) -> io::Result<Vec<u8>> {
    reading::small_file(MAX_EXPANDED_BYTES, &open_regular(path)?)
}
