//! `yaxx check`: parse, write XML, read it back, compare.

use std::io::{self, BufReader, Seek};

use super::batch::{self, Report};
use super::console::{Outcome, Trouble};
use super::destination::BUFFER_BYTES;
use super::inputs::{InputArgs, SourceFile};
use super::languages::Languages;
use super::options::{GrammarArgs, SourceArgs};
use crate::{Diagnostic, Error, Language, Shape, Tree, unparse};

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

fn check(args: &Args, language: &Language, source: &SourceFile) -> Outcome<Report> {
    let bytes = source.read()?;
    let parser = (language.parser().shape(args.source.shape.or(Shape::Full))).recover(args.recover);
    let tree = match parser.parse(source.decode(bytes.clone(), args.source.encoding.as_deref())?) {
        Ok(tree) => tree,
        Err(error) => return Ok(error.into()),
    };
    let fault = match round_trip(&tree).map_err(Trouble::writing("a temporary file"))? {
        Err(error) => Some(format!(
            "the XML cannot be read back: {}",
            error.diagnostics()[0].message()
        )),
        Ok(restored) => (restored != bytes).then(|| {
            let same = restored
                .iter()
                .zip(&bytes)
                .take_while(|(left, right)| left == right)
                .count();
            format!("the restored source differs from byte {same} on")
        }),
    };
    let mut diagnostics = tree.diagnostics().to_vec();
    diagnostics.extend(fault.map(|fault| Diagnostic::error(fault).about(source.name())));
    Ok(Report::of(diagnostics))
}

/// What the tree's XML gives back, if there was room to write that.
fn round_trip(tree: &Tree) -> io::Result<Result<Vec<u8>, Error>> {
    let mut document = tempfile::spooled_tempfile(DOCUMENT_IN_MEMORY);
    tree.xml().write_to(&mut document)?;
    document.rewind()?;
    Ok(unparse(BufReader::with_capacity(BUFFER_BYTES, document)))
}
