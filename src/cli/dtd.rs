//! `yaxx dtd`.

use std::io::Write;

use super::console::{self, Outcome, Status};
use super::options::{GrammarArgs, OutputArgs, ShapeArgs};
use crate::Shape;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    shape: ShapeArgs,
    /// For the archives that `yaxx --archive` writes with this grammar
    #[arg(long)]
    archive: bool,
    #[command(flatten)]
    grammar: GrammarArgs,
}

pub(super) fn run(args: &Args) -> Outcome {
    let grammar = args.grammar.loader()?.read_grammar()?;
    console::show(grammar.warnings());
    let shape = args.shape.or(Shape::Full);
    let text = if args.archive {
        grammar.archive_dtd(shape)?
    } else {
        grammar.dtd(shape)?
    };
    args.output
        .open(grammar.files())?
        .fill(|out| out.write_all(text.as_bytes()))?;
    Ok(Status::Success)
}
