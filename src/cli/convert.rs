//! `yaxx [PATH...]`: source files to XML.

mod archive;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::batch::{self, Report};
use super::console::{self, Outcome};
use super::destination::Destination;
use super::inputs::{InputArgs, SourceFile};
use super::languages::Languages;
use super::options::{GrammarArgs, OutputArgs, SourceArgs};
use super::output_folder::{OutputFolder, make_folder_of, resolved, uri_between};
use crate::{Converter, Diagnostic, Language, Shape, xml};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    source: SourceArgs,
    /// How to write the tree
    #[arg(long, value_enum, default_value = "xml")]
    format: Format,
    /// Indent the XML or JSON [default on a terminal]
    #[arg(long)]
    pretty: bool,
    /// Give every element its lines and columns
    #[arg(long)]
    positions: bool,
    /// Go on after syntax errors, and still write the document
    #[arg(long)]
    recover: bool,
    /// Write the DTD to this file, and refer to it in a DOCTYPE
    #[arg(long, value_name = "FILE")]
    dtd: Option<PathBuf>,
    /// Write each file's result into this folder, mirroring the tree
    #[arg(
        long,
        value_name = "FOLDER",
        conflicts_with = "output",
        help_heading = "Many files"
    )]
    out_dir: Option<PathBuf>,
    /// Write one document that holds every file's path and tree
    #[arg(long, conflicts_with = "out_dir", help_heading = "Many files")]
    archive: bool,
    #[command(flatten)]
    inputs: InputArgs,
    #[command(flatten)]
    grammar: GrammarArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The document
    Xml,
    /// The same tree as nested objects
    Json,
    /// An outline, for finding out what to query
    Tree,
}

/// What came of one source.
struct Converted {
    report: Report,
    /// Even with `--recover`, a source may give no tree.
    is_written: bool,
}

impl Format {
    fn extension(self) -> &'static str {
        match self {
            Self::Xml => "xml",
            Self::Json => "json",
            Self::Tree => "txt",
        }
    }
}

impl Args {
    /// An outline shows what to query, so it has the shape that queries have.
    fn shape(&self) -> Shape {
        self.source.shape.or(match self.format {
            Format::Xml | Format::Json => Shape::Full,
            Format::Tree => Shape::Flat,
        })
    }

    fn converter<'a>(&self, language: &'a Language) -> Converter<'a> {
        let parser = language.parser().shape(self.shape()).recover(self.recover);
        let converter = parser
            .converter()
            .positions(self.positions)
            .format(match self.format {
                Format::Xml => crate::Format::Xml,
                Format::Json => crate::Format::Json,
                Format::Tree => crate::Format::Outline,
            });
        (self.source.encoding.as_deref().into_iter()).fold(converter, Converter::encoding)
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    if args.dtd.is_some() && args.format != Format::Xml {
        return Err(Diagnostic::error("--dtd is only for --format xml").into());
    }
    if args.archive {
        return archive::run(args);
    }
    match (&args.out_dir, args.inputs.single()) {
        (Some(folder), _) => convert_many(args, folder),
        (None, Some(source)) => convert_one(args, &source),
        (None, None) => Err(Diagnostic::error("several files need a folder to go to")
            .note("name one with --out-dir, or make one document of them with --archive")
            .into()),
    }
}

fn convert_one(args: &Args, source: &SourceFile) -> Outcome {
    let languages = Languages::new(&args.grammar)?;
    let language = languages.of(source)?;
    let dtd = draft_dtd(args, language, [&source.0])?;
    let Converted { report, is_written } = convert(
        args,
        language,
        source,
        args.output.output.as_deref(),
        batch::threads(args.inputs.jobs),
    )?;
    console::show(&report.diagnostics);
    if let Some(dtd) = dtd.filter(|_| is_written) {
        dtd.commit()?;
    }
    Ok(report.status)
}

fn convert_many(args: &Args, folder: &Path) -> Outcome {
    let languages = Languages::new(&args.grammar)?;
    let mut sources = args.inputs.sources(&languages)?;
    let folder = OutputFolder::new(folder, &args.inputs.paths, &mut sources)?;
    if let Some(dtd) = &args.dtd {
        args.grammar.loader().map(drop)?;
        let language = languages.of(&SourceFile(PathBuf::new()))?;
        make_folder_of(dtd)?;
        let inputs = sources.iter().flatten().map(|source| &source.0);
        draft_dtd(args, language, inputs)?.map_or(Ok(()), Destination::commit)?;
    }
    let tally = batch::run(&sources, args.inputs.jobs, |source| {
        let target = folder.place(source, args.format.extension())?;
        let converted = languages.of(source).and_then(|language| {
            make_folder_of(&target)?;
            convert(args, language, source, Some(&target), 1)
        });
        let is_written = converted
            .as_ref()
            .is_ok_and(|converted| converted.is_written);
        let mut report = converted.map_or_else(Report::from, |converted| converted.report);
        if !is_written && target.is_file() {
            report.diagnostics.push(Diagnostic::warning(format!(
                "{} is out of date: it stands from an earlier run, and {} now fails",
                target.display(),
                source.name()
            )));
        }
        Ok(report)
    })?;
    tally.conclude("converted", "with syntax errors")
}

fn convert(
    args: &Args,
    language: &Language,
    source: &SourceFile,
    target: Option<&Path>,
    threads: usize,
) -> Outcome<Converted> {
    let mut destination = Destination::open(target, language.files().iter().chain([&source.0]))?;
    let pretty = args.pretty || target.is_none() && io::stdout().is_terminal();
    let mut converter = args.converter(language).pretty(pretty);
    if let Some(dtd) = &args.dtd {
        converter = converter.doctype(&uri_between(target.filter(|_| destination.is_file()), dtd));
    }
    let converted = match source.path() {
        Some(path) => converter.convert_file_on(threads, path, &mut destination),
        None => converter.convert(&source.name(), io::stdin().lock(), &mut destination),
    };
    let is_written = converted.is_ok();
    let report = match converted {
        Ok(diagnostics) => destination.commit().map(|()| Report::of(diagnostics))?,
        Err(error) => match error.write_error() {
            Some(failure) => return Err(destination.trouble()(failure)),
            None => error.into(),
        },
    };
    Ok(Converted { report, is_written })
}

/// Before the document, which is of no use if its DTD cannot be written.
fn draft_dtd<'a>(
    args: &Args,
    language: &'a Language,
    sources: impl IntoIterator<Item = &'a PathBuf>,
) -> Outcome<Option<Destination>> {
    let Some(path) = &args.dtd else {
        return Ok(None);
    };
    if path == "-" || args.output.output.as_deref().map(resolved) == Some(resolved(path)) {
        return Err(Diagnostic::error("--dtd needs a file of its own").into());
    }
    let text = if args.archive {
        xml::archive_dtd(
            &language.parser.grammar,
            args.shape(),
            language.parser.has_skipped_code(),
        )?
    } else {
        language.dtd(args.shape())?
    };
    let mut file = Destination::open(Some(path), language.files().iter().chain(sources))?;
    file.write_all(text.as_bytes()).map_err(file.trouble())?;
    Ok(Some(file))
}
