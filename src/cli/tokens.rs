//! `yaxx tokens`.

use super::console::Outcome;
use super::languages::Languages;
use super::one_source::OneSourceArgs;
use crate::report::Tokens;

pub(super) fn run(args: &OneSourceArgs) -> Outcome {
    let source = args.source();
    let languages = Languages::new(&args.grammar)?;
    let language = languages.of(&source)?;
    let tokens = Tokens::record(language, &args.decode(language, source.read()?)?)
        .map_err(source.trouble())?;
    args.conclude(language, &tokens.diagnostics, |out| tokens.write(out))
}
