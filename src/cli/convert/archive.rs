//! `yaxx --archive`: many source files to one document.

mod contents;

use std::collections::BTreeSet;
use std::io::{self, BufWriter, IsTerminal, Seek, Write};
use std::sync::OnceLock;

use contents::Contents;
use tempfile::SpooledTempFile;

use super::{Args, Format, draft_dtd};
use crate::Diagnostic;
use crate::cli::batch::{self, Report, Tally};
use crate::cli::console::{Outcome, Status, Trouble};
use crate::cli::destination::{BUFFER_BYTES, Destination};
use crate::cli::inputs::SourceFile;
use crate::cli::languages::Languages;
use crate::cli::output_folder::uri_between;
use crate::turns::Turns;
use crate::xml::ArchiveWriter;

/// A tree is kept aside until it is whole, since half of one would ruin the archive. Past this
/// size it is kept in a temporary file.
const MAX_TREE_BYTES_IN_MEMORY: usize = 16 << 20;

struct Archiver<'a> {
    args: &'a Args,
    languages: &'a Languages,
    contents: &'a Contents,
    pretty: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    if args.format != Format::Xml {
        return Err(Diagnostic::error("--archive is only for --format xml").into());
    }
    let languages = Languages::new(&args.grammar)?;
    let contents = Contents::list(args, &languages)?;
    let files = || contents.sources.iter().flatten();
    let used = languages.of_all(&contents.sources);
    let definitions = used.iter().flat_map(|language| language.files());
    let inputs: BTreeSet<_> = definitions.chain(files().map(|file| &file.0)).collect();

    let dtd = match used[..] {
        [language] => draft_dtd(args, language, inputs.iter().copied())?,
        [_, _, ..] if args.dtd.is_some() => {
            let problem = Diagnostic::error("--dtd needs the files of one grammar");
            return Err(problem.note("name it with --grammar").into());
        }
        _ => None,
    };
    let target = args.output.output.as_deref();
    let mut destination = args.output.open(inputs)?;
    let dtd_uri =
        (args.dtd.as_deref()).map(|dtd| uri_between(target.filter(|_| destination.is_file()), dtd));
    let archiver = Archiver {
        args,
        languages: &languages,
        contents: &contents,
        pretty: args.pretty || target.is_none() && io::stdout().is_terminal(),
    };

    let trouble = destination.trouble();
    let out = BufWriter::with_capacity(BUFFER_BYTES, &mut destination);
    let mut writer = ArchiveWriter::new(out, archiver.pretty, dtd_uri.as_deref());
    let tally = archiver.add_all(&mut writer, &trouble)?;
    // A mistyped path must not replace a good archive with an empty one.
    if writer.has_units() || tally.status() == Status::Failure {
        writer.finish().map_err(trouble)?;
        destination.commit()?;
        dtd.map_or(Ok(()), Destination::commit)?;
    }
    tally.conclude("archived", "with syntax errors")
}

impl Archiver<'_> {
    /// Files are parsed at once, and each job then waits for its turn to write. So there are never
    /// more trees than jobs, however long one file takes.
    fn add_all(
        &self,
        writer: &mut ArchiveWriter<impl Write + Send>,
        trouble: &(impl Fn(io::Error) -> Trouble + Sync),
    ) -> Outcome<Tally> {
        let (turns, failure) = (Turns::new(writer), OnceLock::new());
        let tally = batch::run(&self.contents.sources, self.args.inputs.jobs, |source| {
            let unit = self.contents.unit(source);
            let turn = turns.claim(unit.number);
            if failure.get().is_some() {
                return Ok(Report::default());
            }
            let (report, tree) = self.convert(source)?;
            if let Some(tree) = tree
                && let Err(error) = turn.take(|writer| writer.add(&unit.path, tree))
            {
                failure.get_or_init(|| trouble(error));
            }
            Ok(report)
        })?;
        failure.into_inner().map_or(Ok(tally), Err)
    }

    /// What there is to say about a source, and its tree if it gives one.
    fn convert(&self, source: &SourceFile) -> Outcome<(Report, Option<SpooledTempFile>)> {
        let converter = self.args.converter(self.languages.of(source)?);
        let converter = converter.pretty(self.pretty).in_archive();
        let mut tree = SpooledTempFile::new(MAX_TREE_BYTES_IN_MEMORY);
        let trouble = Trouble::writing(format!("a temporary file for {}", source.name()));
        match converter.convert_file(&source.0, &mut tree) {
            Ok(diagnostics) => {
                tree.rewind().map_err(trouble)?;
                Ok((Report::of(diagnostics), Some(tree)))
            }
            Err(error) => {
                if let Some(failure) = error.write_error() {
                    return Err(trouble(failure));
                }
                let mut report = Report::from(error);
                let left_out = format!("{} is left out of the archive", source.name());
                report.diagnostics.push(Diagnostic::warning(left_out));
                Ok((report, None))
            }
        }
    }
}
