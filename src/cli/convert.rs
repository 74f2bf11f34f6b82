//! `yaxx [PATH...]`: source files to XML.

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use super::batch::{self, Report};
use super::console::{self, Outcome, Status, Trouble};
use super::destination::Destination;
use super::inputs::{InputArgs, Source};
use super::languages::Languages;
use super::mirror::{Mirror, resolved, uri_between};
use super::options::{GrammarArgs, OutputArgs, SourceArgs};
use crate::diagnostic::Diagnostic;
use crate::language::{Language, ParseOptions, Parsed};
use crate::query::{TreeDocument, write};
use crate::source::decode;
use crate::tree::Shape;
use crate::xml::{XmlOptions, XmlWriter, dtd};

/// libxml2 refuses deeper documents unless it is told otherwise.
const COMMON_DEPTH_LIMIT: u32 = 256;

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
    let report = convert(args, language, source, args.output.output.as_deref())?;
    console::show(&report.diagnostics);
    if let Some(dtd) = dtd.filter(|_| report.status == Status::Success || args.recover) {
        dtd.commit()?;
    }
    Ok(report.status)
}

fn convert_many(args: &Args, folder: &Path) -> Outcome {
    let languages = Languages::new(&args.grammar)?;
    let mut sources = args.inputs.sources(&languages)?;
    let mirror = Mirror::new(folder, &args.inputs.paths, &mut sources)?;
    if args.dtd.is_some() {
        args.grammar.required()?;
        let language = languages.of(&Source(PathBuf::new()))?;
        let inputs = sources.iter().flatten().map(|source| source.0.as_path());
        draft_dtd(args, language, inputs)?.map_or(Ok(()), Destination::commit)?;
    }
    let tally = batch::run(&sources, args.inputs.jobs, |source| {
        convert(
            args,
            languages.of(source)?,
            source,
            Some(&mirror.place(source, args.format.extension())?),
        )
    })?;
    tally.conclude("converted", "with syntax errors")
}

fn convert(
    args: &Args,
    language: &Language,
    source: &Source,
    target: Option<&Path>,
) -> Outcome<Report> {
    let options = XmlOptions {
        pretty: args.pretty || target.is_none() && io::stdout().is_terminal(),
        positions: args.positions,
        doctype: args.dtd.as_deref().map(|dtd| uri_between(target, dtd)),
    };
    let inputs = args.grammar.files().chain([source.0.as_path()]);
    let mut destination = Destination::open(target, inputs)?;
    if args.format != Format::Xml {
        return export(args, language, source, options.pretty, destination);
    }
    let trouble = destination.trouble();
    let mut writer = XmlWriter::new(&mut destination, &options);
    let Parsed {
        tree,
        mut diagnostics,
    } = parse(args, language, source, &mut writer)?;
    if let Some(tree) = &tree {
        writer.write(&tree.part(), tree.encoding);
    }
    let depth = writer.finish().map_err(trouble)?;
    if tree.is_some() {
        destination.commit()?;
    }
    if depth > COMMON_DEPTH_LIMIT && args.parse_options().shape == Shape::Full {
        diagnostics.push(Diagnostic::warning(format!(
            "{}: the tree is {depth} levels deep, and many XML tools stop at {COMMON_DEPTH_LIMIT}; --shape flat makes lists shallow",
            source.name()
        )));
    }
    Ok(Report::of(diagnostics))
}

/// The formats other than XML, which are not streamed.
fn export(
    args: &Args,
    language: &Language,
    source: &Source,
    pretty: bool,
    destination: Destination,
) -> Outcome<Report> {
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
    Ok(Report::of(diagnostics))
}

/// Streams to the writer where the result is the same; otherwise holds the whole tree.
fn parse(
    args: &Args,
    language: &Language,
    source: &Source,
    writer: &mut XmlWriter,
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
                return language.stream(&name, start.chain(reader), options.recover, &mut |part| {
                    writer.write(part, None)
                });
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
