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
    #[command(flatten)]
    grammar: GrammarArgs,
}

pub(super) fn run(args: &Args) -> Outcome {
    let grammar = args.grammar.loader()?.read_grammar()?;
    console::show(grammar.warnings());
    let text = grammar.dtd(args.shape.or(Shape::Full))?;
    args.output
        .open(grammar.files())?
        .fill(|out| out.write_all(text.as_bytes()))?;
    Ok(Status::Success)
}
