//! `yaxx dtd`.

use std::io::Write;

use super::console::{Outcome, Status};
use super::options::{GrammarArgs, OutputArgs, ShapeArgs};
use crate::tree::Shape;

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
    let text = crate::xml::dtd(&args.grammar.read()?, args.shape.or(Shape::Full))?;
    args.output
        .open(args.grammar.files())?
        .fill(|out| out.write_all(text.as_bytes()))?;
    Ok(Status::Success)
}
