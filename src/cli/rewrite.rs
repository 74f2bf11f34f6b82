//! `yaxx rewrite`: change source by XPath.

use std::path::{Component, Path};

use super::batch::Report;
use super::console::{Outcome, Status};
use super::in_place::{Original, keep_each_file_once};
use super::inputs::Source;
use super::search::{SearchArgs, Searched, in_file};
use crate::diagnostic::Diagnostic;
use crate::language::{Language, Parsed};
use crate::query::{Rewritten, Template, XPath, rewrite, unified_diff};
use crate::report::counted;

/// From this many on, a parse may leave errors unreported, so new ones could go unseen.
const MAX_ERRORS: usize = 1000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// What replaces each match; {EXPR} is an XPath evaluated there, {.} its own text, {{ and }} are braces
    #[arg(long, value_name = "TEMPLATE", allow_hyphen_values = true)]
    with: String,
    /// Save the files instead of printing a diff
    #[arg(long)]
    in_place: bool,
    #[command(flatten)]
    search: SearchArgs,
}

struct Job<'a> {
    args: &'a Args,
    xpath: XPath,
    template: Template,
}

pub(super) fn run(args: &Args) -> Outcome {
    let job = Job {
        args,
        xpath: args.search.xpath()?,
        template: Template::new(&args.with)?,
    };
    job.xpath.require_nodes("rewrite")?;
    let mut search = args.search.start(&job.xpath, Some(&job.template))?;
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
    search.run(|language, source| job.rewrite(language, source))
}

impl Job<'_> {
    fn rewrite(&self, language: &Language, source: &Source) -> Outcome<Searched> {
        let search = &self.args.search;
        let original = (self.args.in_place.then(|| Original::read(source))).transpose()?;
        let old = match &original {
            Some(original) => original.bytes.clone(),
            None => source.read()?,
        };
        search.with_tree(language, source, old.clone(), |tree, report| {
            let rewritten = rewrite(tree, search.positions, &self.xpath, &self.template)
                .map_err(|problem| in_file(source, problem))?;
            if rewritten.source != old && self.still_parses(language, source, &rewritten, report)? {
                self.deliver(source, original.as_ref(), &old, &rewritten, report)?;
            }
            Ok(rewritten.replaced > 0)
        })
    }

    /// Reports a result that has more syntax errors than its original.
    fn still_parses(
        &self,
        language: &Language,
        source: &Source,
        rewritten: &Rewritten,
        report: &mut Report,
    ) -> Outcome<bool> {
        let errors = report
            .diagnostics
            .iter()
            .filter(|problem| problem.is_error());
        let allowed = errors.count();
        if allowed >= MAX_ERRORS {
            let message = format!("left as it was, since it has {MAX_ERRORS} errors or more");
            return Err(in_file(source, Diagnostic::error(message)).into());
        }
        let name = format!("{} (rewritten)", source.name());
        let parsed = (self.args.search).parse(language, &name, rewritten.source.clone())?;
        let Some(problems) = regression(allowed, parsed) else {
            return Ok(true);
        };
        let problem = Diagnostic::error("left as it was, since the result has new syntax errors");
        report.status = Status::Failure;
        report.diagnostics.extend(problems);
        report.diagnostics.push(in_file(source, problem));
        Ok(false)
    }

    fn deliver(
        &self,
        source: &Source,
        original: Option<&Original>,
        old: &[u8],
        rewritten: &Rewritten,
        report: &mut Report,
    ) -> Outcome<()> {
        if let Some(original) = original {
            original.replace(&rewritten.source)?;
        } else {
            report.output = unified_diff(&diff_name(source), old, rewritten);
        }
        if rewritten.nested > 0 {
            let nested = counted(rewritten.nested, "node");
            let message = format!("{nested} inside another match, and so not replaced");
            let warning = in_file(source, Diagnostic::warning(message));
            report.diagnostics.push(warning);
        }
        Ok(())
    }
}

/// The errors of the result, if it has more than the original had.
fn regression(allowed: usize, mut after: Parsed) -> Option<Vec<Diagnostic>> {
    after.diagnostics.retain(Diagnostic::is_error);
    (after.tree.is_none() || after.diagnostics.len() > allowed).then_some(after.diagnostics)
}

/// From the working folder if the file is below it, and without `./`, which `git apply` refuses.
fn diff_name(source: &Source) -> Vec<u8> {
    let path = source.path().unwrap_or(Path::new("stdin"));
    let here = std::env::current_dir().unwrap_or_default();
    let parts = path.strip_prefix(here).unwrap_or(path).components();
    let parts = parts.filter(|part| matches!(part, Component::Normal(_) | Component::ParentDir));
    let parts: Vec<_> = parts
        .map(|part| part.as_os_str().as_encoded_bytes())
        .collect();
    parts.join(&b'/')
}
