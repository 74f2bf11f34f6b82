//! `yaxx check`: parse, write XML, read it back, compare.

use std::io::{self, BufReader, Seek};

use super::batch::{self, Report};
use super::console::{Outcome, Trouble};
use super::destination::BUFFER_BYTES;
use super::inputs::{InputArgs, Source};
use super::languages::Languages;
use super::options::{GrammarArgs, SourceArgs};
use crate::diagnostic::Diagnostic;
use crate::language::{Language, Parsed};
use crate::tree::{Shape, Tree};
use crate::xml::{self, UnparseError, XmlOptions, unparse};

/// A larger document is spilled to a temporary file.
const DOCUMENT_IN_MEMORY: usize = 64 << 20;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    source: SourceArgs,
    /// Report every syntax error in a file, and still check its round trip
    #[arg(long)]
    recover: bool,
    #[command(flatten)]
    inputs: InputArgs,
    #[command(flatten)]
    grammar: GrammarArgs,
}

pub(super) fn run(args: &Args) -> Outcome {
    let languages = Languages::new(&args.grammar)?;
    let sources = args.inputs.sources(&languages)?;
    let tally = batch::run(&sources, args.inputs.jobs, |source| {
        check(args, languages.of(source)?, source)
    })?;
    tally.conclude("passed", "failed")
}

fn check(args: &Args, language: &Language, source: &Source) -> Outcome<Report> {
    let (name, bytes) = (source.name(), source.read()?);
    let parsed = language.parse(
        &name,
        bytes.clone(),
        args.source.parse_options(Shape::Full, args.recover),
    );
    let Parsed {
        tree,
        mut diagnostics,
    } = parsed.map_err(source.trouble())?;
    let fault = match tree.as_ref().map(round_trip) {
        None => None,
        Some(Err(UnparseError::Io(error))) => {
            return Err(Trouble::writing("a temporary file")(error));
        }
        Some(Err(UnparseError::Document(problem))) => {
            Some(format!("the XML cannot be read back: {}", problem.message))
        }
        Some(Ok(restored)) => (restored != bytes).then(|| {
            let same = restored
                .iter()
                .zip(&bytes)
                .take_while(|(left, right)| left == right)
                .count();
            format!("the restored source differs from byte {same} on")
        }),
    };
    diagnostics.extend(fault.map(|fault| Diagnostic::error(format!("{name}: {fault}"))));
    Ok(Report::of(diagnostics))
}

fn round_trip(tree: &Tree) -> Result<Vec<u8>, UnparseError> {
    let document = write(tree).map_err(UnparseError::Io)?;
    let mut restored = Vec::with_capacity(tree.text.len());
    unparse(
        BufReader::with_capacity(BUFFER_BYTES, document),
        &mut restored,
    )?;
    Ok(restored)
}

fn write(tree: &Tree) -> io::Result<tempfile::SpooledTempFile> {
    let mut document = tempfile::spooled_tempfile(DOCUMENT_IN_MEMORY);
    xml::write(tree, &XmlOptions::default(), &mut document)?;
    document.rewind()?;
    Ok(document)
}
