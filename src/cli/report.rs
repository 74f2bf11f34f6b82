//! `yaxx report`.

use std::io::Write;

use super::console::{self, Outcome, Status};
use super::options::{GrammarArgs, OutputArgs};
use crate::language::Definition;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    grammar: GrammarArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub(super) fn run(args: &Args) -> Outcome {
    let options = args.grammar.load_options();
    let definition = Definition::find(args.grammar.required()?, &options)?;
    let mut warnings = Vec::new();
    let grammar = definition.grammar(&mut warnings)?;
    console::show(&warnings);
    let counts = definition.automaton(&grammar)?.counts();
    let text = match args.format {
        Format::Text => format!(
            "{} rules, {} states, {} shift/reduce and {} reduce/reduce conflicts",
            counts.rules, counts.states, counts.shift_reduce, counts.reduce_reduce
        ),
        Format::Json => serde_json::json!({"counts": {
            "rules": counts.rules,
            "states": counts.states,
            "shift_reduce": counts.shift_reduce,
            "reduce_reduce": counts.reduce_reduce,
        }})
        .to_string(),
    };
    args.output
        .open(args.grammar.files())?
        .fill(|out| writeln!(out, "{text}"))?;
    Ok(Status::Success)
}
