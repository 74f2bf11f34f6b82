//! `yaxx [PATH...]`: source files to XML.

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use super::batch::{self, Report};
use super::console::{self, Outcome, Trouble};
use super::depth::DepthWatch;
use super::destination::Destination;
use super::inputs::{InputArgs, Source};
use super::languages::Languages;
use super::mirror::{Mirror, make_folder_of, resolved, uri_between};
use super::options::{GrammarArgs, OutputArgs, SourceArgs};
use crate::diagnostic::Diagnostic;
use crate::language::{Language, ParseOptions, Parsed};
use crate::query::{TreeDocument, write};
use crate::source::decode;
use crate::tree::{Part, Shape};
use crate::xml::{XmlOptions, XmlWriter, dtd};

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
    fn parse_options(&self) -> ParseOptions {
        let default_shape = match self.format {
            Format::Xml | Format::Json => Shape::Full,
            Format::Tree => Shape::Flat,
        };
        self.source.parse_options(default_shape, self.recover)
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    if args.dtd.is_some() && args.format != Format::Xml {
        return Err(Diagnostic::error("--dtd is only for --format xml").into());
    }
    match (&args.out_dir, args.inputs.single()) {
        (Some(folder), _) => convert_many(args, folder),
        (None, Some(source)) => convert_one(args, &source),
        (None, None) => Err(Diagnostic::error("several files need a folder to go to")
            .note("name one with --out-dir")
            .into()),
    }
}

fn convert_one(args: &Args, source: &Source) -> Outcome {
    let languages = Languages::new(&args.grammar)?;
    let language = languages.of(source)?;
    let dtd = draft_dtd(args, language, [source.0.as_path()])?;
    let Converted { report, is_written } =
        convert(args, language, source, args.output.output.as_deref())?;
    console::show(&report.diagnostics);
    if let Some(dtd) = dtd.filter(|_| is_written) {
        dtd.commit()?;
    }
    Ok(report.status)
}

fn convert_many(args: &Args, folder: &Path) -> Outcome {
    let languages = Languages::new(&args.grammar)?;
    let mut sources = args.inputs.sources(&languages)?;
    let mirror = Mirror::new(folder, &args.inputs.paths, &mut sources)?;
    if let Some(dtd) = &args.dtd {
        args.grammar.required()?;
        let language = languages.of(&Source(PathBuf::new()))?;
        make_folder_of(dtd)?;
        let inputs = sources.iter().flatten().map(|source| source.0.as_path());
        draft_dtd(args, language, inputs)?.map_or(Ok(()), Destination::commit)?;
    }
    let tally = batch::run(&sources, args.inputs.jobs, |source| {
        let target = mirror.place(source, args.format.extension())?;
        let converted = languages.of(source).and_then(|language| {
            make_folder_of(&target)?;
            convert(args, language, source, Some(&target))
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
    source: &Source,
    target: Option<&Path>,
) -> Outcome<Converted> {
    let inputs = args.grammar.files().chain([source.0.as_path()]);
    let mut destination = Destination::open(target, inputs)?;
    let document = target.filter(|_| destination.is_file());
    let options = XmlOptions {
        pretty: args.pretty || target.is_none() && io::stdout().is_terminal(),
        positions: args.positions,
        doctype: args.dtd.as_deref().map(|dtd| uri_between(document, dtd)),
    };
    if args.format != Format::Xml {
        return export(args, language, source, options.pretty, destination);
    }
    let trouble = destination.trouble();
    let mut writer = XmlWriter::new(&mut destination, &options);
    let mut watch = DepthWatch::default();
    let Parsed {
        tree,
        mut diagnostics,
    } = parse(args, language, source, |part| {
        let goes_on = writer.write(part, None);
        watch.add(part, writer.depth());
        goes_on
    })?;
    if let Some(tree) = &tree {
        writer.write(&tree.part(), tree.encoding);
    }
    let (depth, is_written) = (writer.depth(), tree.is_some());
    writer.finish().map_err(trouble)?;
    if let Some(tree) = tree {
        destination.commit()?;
        diagnostics.extend(watch.warning(tree, depth, &source.name()));
    }
    Ok(Converted {
        report: Report::of(diagnostics),
        is_written,
    })
}

/// The formats other than XML, which are not streamed.
fn export(
    args: &Args,
    language: &Language,
    source: &Source,
    pretty: bool,
    destination: Destination,
) -> Outcome<Converted> {
    let options = args.parse_options();
    let parsed = language.parse(&source.name(), source.read()?, options);
    let Parsed { tree, diagnostics } = parsed.map_err(source.trouble())?;
    if let Some(tree) = &tree {
        let document = TreeDocument::new(tree, args.positions);
        destination.fill(|out| match args.format {
            Format::Json => write::json(&document, pretty, out),
            _ => write::outline(&document, out),
        })?;
    }
    Ok(Converted {
        report: Report::of(diagnostics),
        is_written: tree.is_some(),
    })
}

/// Streams parts to `write` where the result is the same; otherwise holds the whole tree.
fn parse(
    args: &Args,
    language: &Language,
    source: &Source,
    mut write: impl FnMut(&Part) -> bool,
) -> Outcome<Parsed> {
    let options = args.parse_options();
    let name = source.name();
    if options.shape != Shape::Flat || args.positions || options.encoding.is_some() {
        return language
            .parse(&name, source.read()?, options)
            .map_err(source.trouble());
    }
    let mut reader = source.open()?;
    let mut start = Vec::new();
    let parsed = reader
        .by_ref()
        .take(4)
        .read_to_end(&mut start)
        .and_then(|_| {
            if matches!(decode(start.clone(), None), Ok((_, None))) {
                return language.stream(&name, start.chain(reader), options.recover, &mut write);
            }
            reader.read_to_end(&mut start)?;
            language.parse(&name, start, options)
        });
    parsed.map_err(Trouble::reading(name))
}

/// Before the document, which is of no use if its DTD cannot be written.
fn draft_dtd<'a>(
    args: &'a Args,
    language: &Language,
    sources: impl IntoIterator<Item = &'a Path>,
) -> Outcome<Option<Destination>> {
    let Some(path) = &args.dtd else {
        return Ok(None);
    };
    if path == "-" || args.output.output.as_deref().map(resolved) == Some(resolved(path)) {
        return Err(Diagnostic::error("--dtd needs a file of its own").into());
    }
    let text = dtd(&language.parser.grammar, args.parse_options().shape)?;
    let mut file = Destination::open(Some(path), args.grammar.files().chain(sources))?;
    file.write_all(text.as_bytes()).map_err(file.trouble())?;
    Ok(Some(file))
}
