//! `yaxx check`: parse, write XML, read it back, compare.

use std::io::{self, BufReader, Seek};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::batch::{self, Report};
use super::console::{Outcome, Status, Trouble};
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
    /// Fail a file that has any warning, such as that its tree rests on a guess
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    inputs: InputArgs,
    #[command(flatten)]
    grammar: GrammarArgs,
}

pub(super) fn run(args: &Args) -> Outcome {
    let languages = Languages::new(&args.grammar)?;
    let sources = args.inputs.sources(&languages)?;
    let guesses = AtomicUsize::new(0);
    let tally = batch::run(&sources, args.inputs.jobs, |source| {
        let language = languages.of(source)?;
        let mut report = check(args, language, source)?;
        // Code that could not be read when the language was loaded bears on every file.
        let mut all = report.diagnostics.iter().chain(language.warnings());
        let guess = all.find(|diagnostic| diagnostic.is_guess());
        guesses.fetch_add(guess.is_some().into(), Ordering::Relaxed);
        let has_warnings = guess.is_some() || !report.diagnostics.is_empty();
        if args.deny_warnings && has_warnings && report.status == Status::Success {
            let error = denial(guess).about(source.name());
            report.diagnostics.push(error);
            report.status = Status::Failure;
        }
        Ok(report)
    })?;
    let remark = match guesses.into_inner() {
        0 => String::new(),
        1 => "; 1 rests on a guess".to_owned(),
        count => format!("; {count} rest on a guess"),
    };
    tally.conclude_with("passed", "failed", &remark)
}

/// A run shows each guess only once, so this repeats its message.
fn denial(guess: Option<&Diagnostic>) -> Diagnostic {
    match guess {
        Some(guess) => Diagnostic::error("the tree rests on a guess, and --deny-warnings is set")
            .note(guess.message()),
        None => Diagnostic::error("there are warnings, and --deny-warnings is set"),
    }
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
