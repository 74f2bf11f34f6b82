//! Options that several commands share.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::console::{self, Outcome, Status};
use super::destination::Destination;
use crate::diagnostic::Diagnostic;
use crate::grammar::Grammar;
use crate::language::{Definition, LoadOptions, ParseOptions, Supply};
use crate::source::Encoding;
use crate::tree::Shape;

#[derive(clap::Args)]
#[command(next_help_heading = "Grammar")]
pub(super) struct GrammarArgs {
    /// A .y file, or a bundled grammar's name [default: by the source's extension]
    #[arg(short, long, value_name = "FILE|NAME")]
    pub grammar: Option<PathBuf>,
    /// The Flex scanner [default: the one beside the grammar]
    #[arg(short, long, value_name = "FILE")]
    lexer: Option<PathBuf>,
    /// The hints file [default: the grammar's name with .yaxx]
    #[arg(long, value_name = "FILE")]
    hints: Option<PathBuf>,
    /// Set a Bison %define variable, such as lr.type=ielr
    #[arg(short = 'D', long, value_name = "NAME[=VALUE]", value_parser = assignment)]
    define: Vec<(String, String)>,
    /// Set a variable of the scanner, such as separator=';'
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Let the scanner ignore letter case, as flex -i does
    #[arg(short = 'i', long)]
    case_insensitive: bool,
    #[arg(skip)]
    found_files: OnceLock<Vec<PathBuf>>,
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
    /// The source's encoding, such as latin1 [default: UTF-8, or as a byte order mark says]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<Encoding>,
}

#[derive(clap::Args, Default)]
pub(super) struct OutputArgs {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl GrammarArgs {
    pub fn load_options(&self) -> LoadOptions {
        LoadOptions {
            scanner: self.lexer.clone().map(Supply::Path),
            hints: self.hints.clone().map(Supply::Path),
            defines: self.define.clone(),
            settings: self.set.clone(),
            ignore_case: self.case_insensitive,
        }
    }

    /// For commands that have no source file to tell the grammar by.
    pub fn required(&self) -> Outcome<&Path> {
        Ok(self
            .grammar
            .as_deref()
            .ok_or_else(|| Diagnostic::error("name a grammar with --grammar"))?)
    }

    /// The grammar alone, with its warnings shown.
    pub fn read(&self) -> Outcome<Grammar> {
        let mut warnings = Vec::new();
        let grammar =
            Definition::find(self.required()?, &self.load_options())?.grammar(&mut warnings)?;
        console::show(&warnings);
        Ok(grammar)
    }

    /// The files that define the language, which no output may replace.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let named = [&self.grammar, &self.lexer, &self.hints].into_iter();
        // Lazily, since they matter only if the output exists.
        let found = std::iter::once_with(|| self.found_files.get_or_init(|| self.find_files()));
        named.flatten().chain(found.flatten()).map(PathBuf::as_path)
    }

    /// The hints and the scanner that go with the grammar although no option names them.
    fn find_files(&self) -> Vec<PathBuf> {
        let is_pipe = |path: &PathBuf| path.exists() && !path.is_file();
        let can_reread = ![&self.lexer, &self.hints]
            .into_iter()
            .flatten()
            .any(is_pipe);
        let Some(grammar) = self
            .grammar
            .as_ref()
            .filter(|path| path.is_file() && can_reread)
        else {
            return Vec::new();
        };
        let options = self.load_options();
        let scanner = Definition::find(grammar, &options).and_then(|found| found.scanner_file());
        let scanner = scanner.map(|file| PathBuf::from(file.name));
        scanner
            .into_iter()
            .chain([grammar.with_extension("yaxx")])
            .collect()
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

impl SourceArgs {
    pub fn parse_options(&self, default_shape: Shape, recover: bool) -> ParseOptions {
        ParseOptions {
            shape: self.shape.or(default_shape),
            recover,
            encoding: self.encoding,
        }
    }
}

impl OutputArgs {
    /// Opens the output, unless it is one of the `inputs`.
    pub fn open<'a>(&self, inputs: impl IntoIterator<Item = &'a Path>) -> Outcome<Destination> {
        Destination::open(self.output.as_deref(), inputs)
    }

    pub fn print(&self, text: &str) -> Outcome {
        self.open([])?.fill(|out| out.write_all(text.as_bytes()))?;
        Ok(Status::Success)
    }
}

fn assignment(text: &str) -> Result<(String, String), std::convert::Infallible> {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    Ok((name.to_owned(), value.to_owned()))
}

pub(super) fn encoding(label: &str) -> Result<Encoding, &'static str> {
    Encoding::for_label(label)
        .ok_or("not an encoding that yaxx knows; try latin1, utf-16le or shift_jis")
}
