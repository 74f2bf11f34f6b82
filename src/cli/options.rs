//! Options that several commands share.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use yaxx_text::source::Encoding;

use super::console::{Outcome, Status};
use super::destination::Destination;
use crate::{Diagnostic, Loader, Shape};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Grammar")]
pub(super) struct GrammarArgs {
    /// A .y file, or a bundled grammar's name [default: by yaxx.toml, or the source's extension]
    #[arg(short, long, value_name = "FILE|NAME")]
    pub grammar: Option<PathBuf>,
    /// The Flex scanner [default: the one beside the grammar, or the grammar's own yylex]
    #[arg(short, long, value_name = "FILE")]
    pub lexer: Option<PathBuf>,
    /// The hints file [default: the grammar's name with .yaxx]
    #[arg(long, value_name = "FILE")]
    hints: Option<PathBuf>,
    /// Look for included C files in this folder, and let the grammar read what is below it
    #[arg(short = 'I', long, value_name = "FOLDER")]
    include: Vec<PathBuf>,
    /// Set a Bison %define variable, such as lr.type=ielr
    #[arg(short = 'D', long, value_name = "NAME[=VALUE]", value_parser = assignment)]
    define: Vec<(String, String)>,
    /// Set a variable of the scanner, such as separator=';'
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Let the scanner ignore letter case, as flex -i does
    #[arg(short = 'i', long)]
    case_insensitive: bool,
}

#[derive(clap::Args)]
pub(super) struct ShapeArgs {
    /// The tree's shape [default: flat for query, rewrite, view and --format tree; else full]
    #[arg(long, value_enum)]
    shape: Option<ShapeName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ShapeName {
    /// The exact derivation
    Full,
    /// Each list is one element
    Flat,
    /// Flat, less empty elements and chains of only children
    Compact,
}

#[derive(clap::Args)]
pub(super) struct SourceArgs {
    #[command(flatten)]
    pub shape: ShapeArgs,
    /// The source's encoding, such as latin1 [default: UTF-8, or as the file says]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<String>,
}

#[derive(clap::Args, Default)]
pub(super) struct OutputArgs {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl GrammarArgs {
    /// For the grammar that was named. Some commands have no source file to tell one by.
    pub fn loader(&self) -> Outcome<Loader> {
        let missing = || Diagnostic::error("name a grammar with --grammar");
        let grammar = self.grammar.as_deref().ok_or_else(missing)?;
        Ok(self.apply(Loader::from_file_or_name(grammar)))
    }

    /// Gives the other options to a loader.
    pub fn apply(&self, loader: Loader) -> Loader {
        let loader = self.lexer.iter().fold(loader, Loader::scanner_file);
        let loader = self.hints.iter().fold(loader, Loader::hints_file);
        let loader = self.include.iter().fold(loader, Loader::include);
        let loader =
            (self.define.iter()).fold(loader, |loader, (name, value)| loader.define(name, value));
        let loader =
            (self.set.iter()).fold(loader, |loader, (name, value)| loader.set(name, value));
        loader.ignore_case(self.case_insensitive)
    }

    /// The long name and the value of each option that was given.
    pub fn given(&self) -> Vec<(&'static str, Option<OsString>)> {
        // Every field is named, so that a new one cannot be forgotten here.
        let Self {
            grammar,
            lexer,
            hints,
            include,
            define,
            set,
            case_insensitive,
        } = self;
        let mut given = Vec::new();
        for (name, paths) in [
            ("grammar", grammar.as_slice()),
            ("lexer", lexer.as_slice()),
            ("hints", hints.as_slice()),
            ("include", include),
        ] {
            given.extend(paths.iter().map(|path| (name, Some(path.into()))));
        }
        for (name, assignments) in [("define", define), ("set", set)] {
            let values = assignments
                .iter()
                .map(|(left, right)| format!("{left}={right}"));
            given.extend(values.map(|value| (name, Some(value.into()))));
        }
        given.extend(case_insensitive.then_some(("case-insensitive", None)));
        given
    }
}

impl ShapeArgs {
    /// The shape that was asked for, or else the command's own.
    pub fn or(&self, default: Shape) -> Shape {
        match self.shape {
            None => default,
            Some(ShapeName::Full) => Shape::Full,
            Some(ShapeName::Flat) => Shape::Flat,
            Some(ShapeName::Compact) => Shape::Compact,
        }
    }
}

impl OutputArgs {
    /// Opens the output, unless it is one of the `inputs`.
    pub fn open<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Outcome<Destination> {
        Destination::open(self.output.as_deref(), inputs)
    }

    pub fn print(&self, text: &str) -> Outcome {
        self.open([])?.fill(|out| out.write_all(text.as_bytes()))?;
        Ok(Status::Success)
    }
}

pub(super) fn assignment(text: &str) -> Result<(String, String), std::convert::Infallible> {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    Ok((name.to_owned(), value.to_owned()))
}

pub(super) fn encoding(label: &str) -> Result<String, &'static str> {
    Encoding::for_label(label)
        .map(|_| label.to_owned())
        .ok_or("not an encoding that yaxx knows; try latin1, utf-16le or shift_jis")
}
