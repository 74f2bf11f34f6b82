//! `yaxx view`.

use std::io::{self, IsTerminal, Read};

use super::console::Outcome;
use super::languages::Languages;
use super::one_source::OneSourceArgs;
use super::options::ShapeArgs;
use crate::diagnostic::Diagnostic;
use crate::language::ParseOptions;
use crate::report::{MAX_VIEWED_BYTES, Trace, write_page};
use crate::tree::Shape;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    shape: ShapeArgs,
    #[command(flatten)]
    one_source: OneSourceArgs,
}

pub(super) fn run(Args { shape, one_source }: &Args) -> Outcome {
    if one_source.output.output.is_none() && io::stdout().is_terminal() {
        let problem = Diagnostic::error("the page needs a file to go to");
        return Err(problem.note("name one, as in -o page.html").into());
    }
    let source = one_source.source();
    let name = source.name();
    let mut bytes = Vec::new();
    let mut start = source.open()?.take(MAX_VIEWED_BYTES as u64 + 1);
    start.read_to_end(&mut bytes).map_err(source.trouble())?;
    if bytes.len() > MAX_VIEWED_BYTES {
        let limit = MAX_VIEWED_BYTES >> 20;
        let message = format!("{name} is larger than {limit} MiB, the most that a page can show");
        return Err(Diagnostic::error(message).note("try a part of it").into());
    }
    let languages = Languages::new(&one_source.grammar)?;
    let options = ParseOptions {
        shape: shape.or(Shape::Flat),
        recover: true,
        encoding: one_source.encoding,
    };
    let trace =
        Trace::record(languages.of(&source)?, &name, bytes, options).map_err(source.trouble())?;
    one_source.conclude(&trace.diagnostics, |out| write_page(&trace, &name, out))
}
