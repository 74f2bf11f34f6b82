//! The command line: one file a command, and the only code that prints or exits.

mod annotate;
mod batch;
mod check;
mod console;
mod convert;
mod destination;
mod dtd;
mod examples;
mod excludes;
mod from_dtd;
mod in_place;
mod inputs;
mod languages;
pub(crate) mod lint;
mod manual;
mod one_source;
mod options;
mod output_folder;
mod project;
mod query;
mod replacement;
mod report;
mod rewrite;
mod search;
mod skeleton;
mod table;
mod tokens;
mod trace;
mod unparse;
mod view;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use console::{Outcome, Status};

/// Turns source code into its parse tree as XML, and back, with any yacc/Bison grammar and its Flex scanner.
#[derive(Parser)]
#[command(
    name = "yaxx",
    version,
    args_conflicts_with_subcommands = true,
    arg_required_else_help = true
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    convert: convert::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Print the DTD of a grammar's documents
    Dtd(dtd::Args),
    /// Print the XSLT stylesheet that restores the source
    Xsl(options::OutputArgs),
    /// Restore the source from a document, byte for byte
    Unparse(unparse::Args),
    /// Parse files, write XML, read it back and compare
    Check(check::Args),
    /// Search source by a code pattern or by XPath
    Query(query::Args),
    /// Change source by a code pattern or by XPath
    Rewrite(rewrite::Args),
    /// Apply the rules of yaxx.toml
    Lint(lint::Args),
    /// Add attributes of your own to a document, by XPath
    Annotate(annotate::Args),
    /// Describe a grammar's rules, states and conflicts
    Report(report::Args),
    /// List a source's tokens, each with the scanner rule that made it
    Tokens(one_source::OneSourceArgs),
    /// Show each step of a parse: the stack, the lookahead and the action
    Trace(trace::Args),
    /// Write a web page with a source, its tree and the parser's steps
    View(view::Args),
    /// Print a Bison skeleton that makes a compiled parser write its parse tree
    Skeleton(options::OutputArgs),
    /// Write a grammar and a scanner for the documents that a DTD allows
    FromDtd(from_dtd::Args),
    /// List the bundled grammars and their file extensions
    Languages,
    /// Print a shell's completions for yaxx
    Completions(manual::CompletionsArgs),
    /// Print the man page
    Man(manual::ManArgs),
}

/// Runs the command that the process's arguments ask for.
pub fn main() -> ExitCode {
    let cli =
        Cli::from_arg_matches(&definition().get_matches()).unwrap_or_else(|error| error.exit());
    let outcome = match cli.command {
        None => convert::run(&cli.convert),
        Some(Command::Dtd(args)) => dtd::run(&args),
        Some(Command::Xsl(args)) => args.print(crate::xml::STYLESHEET),
        Some(Command::Unparse(args)) => unparse::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Query(args)) => query::run(&args),
        Some(Command::Rewrite(args)) => rewrite::run(&args),
        Some(Command::Lint(args)) => lint::run(&args),
        Some(Command::Annotate(args)) => annotate::run(&args),
        Some(Command::Report(args)) => report::run(&args),
        Some(Command::Tokens(args)) => tokens::run(&args),
        Some(Command::Trace(args)) => trace::run(&args),
        Some(Command::View(args)) => view::run(&args),
        Some(Command::Skeleton(args)) => skeleton::run(&args),
        Some(Command::FromDtd(args)) => from_dtd::run(&args),
        Some(Command::Languages) => languages::list(),
        Some(Command::Completions(args)) => manual::completions(&args, definition()),
        Some(Command::Man(args)) => manual::man(&args, definition()),
    };
    ExitCode::from(conclude(outcome) as u8)
}

/// For the binary's allocator, so it asks for no memory itself.
#[cold]
pub fn out_of_memory() -> ! {
    console::say("error: out of memory");
    replacement::remove_drafts_unless_busy();
    std::process::exit(Status::Trouble as i32)
}

fn definition() -> clap::Command {
    examples::attach(Cli::command())
}

fn conclude(outcome: Outcome) -> Status {
    outcome.unwrap_or_else(|trouble| {
        console::show(&trouble.0);
        trouble.status()
    })
}
