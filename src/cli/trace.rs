//! `yaxx trace`.

use super::console::Outcome;
use super::languages::Languages;
use super::one_source::OneSourceArgs;
use crate::language::ParseOptions;
use crate::report::Trace;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Go on after syntax errors, and show how
    #[arg(long)]
    recover: bool,
    #[command(flatten)]
    one_source: OneSourceArgs,
}

pub(super) fn run(
    Args {
        recover,
        one_source,
    }: &Args,
) -> Outcome {
    let source = one_source.source();
    let languages = Languages::new(&one_source.grammar)?;
    let language = languages.of(&source)?;
    let options = ParseOptions {
        recover: *recover,
        ..ParseOptions::default()
    };
    let trace = Trace::record(
        language,
        &one_source.decode(language, source.read()?)?,
        options,
    )
    .map_err(source.trouble())?;
    one_source.conclude(language, &trace.diagnostics, |out| trace.write(out))
}
