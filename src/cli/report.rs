//! `yaxx report`.

use std::io::Write;

use super::console::{self, Outcome, Status};
use super::options::{GrammarArgs, OutputArgs};
use crate::Diagnostic;
use crate::report::{Subject, write_scanner_dot};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Add every state's items, lookaheads and actions (text and json)
    #[arg(long)]
    states: bool,
    /// Require the scanner; with --format dot, draw its DFA
    #[arg(long)]
    scanner: bool,
    /// Exit with status 1 if there is any warning
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    grammar: GrammarArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A summary, then each problem at its place
    Text,
    /// The action and goto table
    Table,
    /// The facts of the text as data
    Json,
    /// The automaton, for Graphviz
    Dot,
}

pub(super) fn run(args: &Args) -> Outcome {
    let has_problems = matches!(args.format, Format::Text | Format::Json);
    if args.states && !has_problems {
        return Err(Diagnostic::error("--states needs --format text or json").into());
    }
    let loader = args.grammar.loader()?;
    let needs_scanner = args.scanner || args.grammar.lexer.is_some();
    let subject = Subject::load(loader.recipe.read()?, needs_scanner)?;
    if args.scanner
        && matches!(
            (args.format, &subject.scanner),
            (Format::Dot, Some((None, _)))
        )
    {
        return Err(
            Diagnostic::error("the scanner is a hand-written yylex, and has no DFA").into(),
        );
    }
    let output = args.output.open(&subject.paths)?;
    output.fill(|out| write(args, &subject, out))?;

    let warnings = subject.warnings();
    if !args.deny_warnings || warnings.is_empty() {
        return Ok(Status::Success);
    }
    if !has_problems {
        console::show(&warnings);
    }
    console::show(&[Diagnostic::error(
        "there are warnings, and --deny-warnings is set",
    )]);
    Ok(Status::Failure)
}

fn write(args: &Args, subject: &Subject, out: &mut impl Write) -> std::io::Result<()> {
    match (args.format, &subject.scanner) {
        (Format::Text, _) => {
            subject.report().write_text(out)?;
            if args.states {
                subject.write_states(out)?;
            }
        }
        (Format::Json, _) => subject.report().write_json(args.states, out)?,
        (Format::Table, _) => subject.write_table(out)?,
        (Format::Dot, Some((_, scanner))) if args.scanner => write_scanner_dot(scanner, out)?,
        (Format::Dot, _) => subject.write_dot(out)?,
    }
    Ok(())
}
