//! `yaxx trace`.

use super::console::Outcome;
use super::languages::Languages;
use super::subject::SubjectArgs;
use crate::language::ParseOptions;
use crate::report::Trace;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Go on after syntax errors, and show how
    #[arg(long)]
    recover: bool,
    #[command(flatten)]
    subject: SubjectArgs,
}

pub(super) fn run(Args { recover, subject }: &Args) -> Outcome {
    let source = subject.source();
    let languages = Languages::new(&subject.grammar)?;
    let language = languages.of(&source)?;
    let options = ParseOptions {
        recover: *recover,
        encoding: subject.encoding,
        ..ParseOptions::default()
    };
    let trace = Trace::record(language, &source.name(), source.read()?, options)
        .map_err(source.trouble())?;
    subject.conclude(&trace.diagnostics, |out| trace.write(out))
}
