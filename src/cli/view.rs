//! `yaxx view`.

use std::io::{self, IsTerminal};

use super::console::Outcome;
use super::languages::Languages;
use super::one_source::OneSourceArgs;
use super::options::ShapeArgs;
use crate::language::ParseOptions;
use crate::report::{MAX_VIEWED_BYTES, QueryCommand, Trace, shape_name, write_page};
use crate::{Diagnostic, Shape, reading};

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
    let bytes = reading::at_most(MAX_VIEWED_BYTES, source.open()?, 0).map_err(source.trouble())?;
    let Some(bytes) = bytes else {
        let limit = MAX_VIEWED_BYTES >> 20;
        let message = format!("{name} is larger than {limit} MiB, the most that a page can show");
        return Err(Diagnostic::error(message).note("try a part of it").into());
    };
    let languages = Languages::new(&one_source.grammar)?;
    let language = languages.of(&source)?;
    let options = ParseOptions {
        shape: shape.or(Shape::Flat),
        recover: true,
    };
    let trace = Trace::record(language, &one_source.decode(language, bytes)?, options)
        .map_err(source.trouble())?;
    let mut same_tree = one_source.reading_options();
    same_tree.push(("shape", Some(shape_name(options.shape).into())));
    let query = QueryCommand::new(&same_tree, source.path());
    one_source.conclude(language, &trace.diagnostics, |out| {
        write_page(&trace, &name, &query, out)
    })
}
