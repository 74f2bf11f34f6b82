//! `yaxx rewrite`: change source by a pattern or by XPath.

use std::path::{Component, Path};

use super::console::{self, Outcome, Status};
use super::in_place::{Original, keep_each_file_once};
use super::inputs::SourceFile;
use super::search::{SearchArgs, Searched};
use crate::report::counted;
use crate::{Diagnostic, Language, Rewrite, Sieve, Tree};

#[derive(clap::Args)]
pub(super) struct Args {
    /// What replaces each match. For a pattern it is code, with $NAME and ${EXPR}. For an XPath, {EXPR} is evaluated at the match, {EXPR?} may be empty, {{ and }} are braces
    #[arg(long, value_name = "TEMPLATE", allow_hyphen_values = true)]
    with: String,
    /// Save the files instead of printing a diff
    #[arg(long)]
    in_place: bool,
    /// Put the template in as it is, even if that changes the code around it or breaks the syntax
    #[arg(long)]
    unchecked: bool,
    #[command(flatten)]
    search: SearchArgs,
}

struct Job<'a> {
    args: &'a Args,
    rewrite: Rewrite<'a>,
}

pub(super) fn run(args: &Args) -> Outcome {
    let request = args.search.request()?;
    let template = request.template(&args.with)?;
    let rewrite = Rewrite::of(request.search(), &template)?;
    let job = Job {
        args,
        rewrite: (rewrite.positions(args.search.positions)).checked(!args.unchecked),
    };
    let mut search = request.files(Some(&template), &[])?;
    if args.in_place
        && search
            .sources
            .iter()
            .flatten()
            .any(|source| source.path().is_none())
    {
        return Err(
            Diagnostic::error("--in-place needs files, and cannot save standard input").into(),
        );
    }
    keep_each_file_once(&mut search.sources);
    search.run(request.search(), |language, source| {
        job.rewrite(language, source)
    })
}

impl Job<'_> {
    fn rewrite(
        &self,
        (language, sieve): (&Language, Option<&Sieve>),
        source: &SourceFile,
    ) -> Outcome<Searched> {
        let search = &self.args.search;
        let original = (self.args.in_place.then(|| Original::read(source))).transpose()?;
        let old = match &original {
            Some(original) => original.bytes.clone(),
            None => source.read()?,
        };
        let searched = search.with_tree((language, sieve), source, old, false, |tree, searched| {
            self.change(language, source, original.as_ref(), tree, searched)
        });
        Ok(searched?.unwrap_or_default())
    }

    /// Saves the result in the place of the `original`, or else gives its diff. Says whether anything matched.
    fn change(
        &self,
        language: &Language,
        source: &SourceFile,
        original: Option<&Original>,
        tree: &Tree,
        searched: &mut Searched,
    ) -> Outcome<bool> {
        let report = &mut searched.report;
        let rewritten = match self.rewrite.apply(language, tree) {
            Ok(rewritten) => rewritten,
            Err(error) if error.is_in_source() => {
                let (errors, warnings) = console::errors_and_warnings(&error);
                report.status = Status::Failure;
                report.diagnostics.extend(errors);
                searched.warnings = warnings;
                return Ok(true);
            }
            Err(error) => return Err(error.into()),
        };
        searched.warnings = rewritten.warnings().to_vec();
        match original {
            Some(original) => original.replace(rewritten.bytes())?,
            None => report.output = rewritten.diff(diff_name(source)),
        }
        if rewritten.is_changed() && rewritten.nested() > 0 {
            let nested = counted(rewritten.nested(), "node");
            let message = format!("{nested} inside another match, and so not replaced");
            report
                .diagnostics
                .push(Diagnostic::warning(message).about(source.name()));
        }
        Ok(rewritten.replaced() > 0)
    }
}

/// From the working folder if the file is below it, and without `./`, which `git apply` refuses.
fn diff_name(source: &SourceFile) -> Vec<u8> {
    let path = source.path().unwrap_or(Path::new("stdin"));
    let here = std::env::current_dir().unwrap_or_default();
    let parts = path.strip_prefix(here).unwrap_or(path).components();
    let parts = parts.filter(|part| matches!(part, Component::Normal(_) | Component::ParentDir));
    let parts: Vec<_> = parts
        .map(|part| part.as_os_str().as_encoded_bytes())
        .collect();
    parts.join(&b'/')
}
