//! `yaxx rewrite`: change source by XPath.

use std::path::{Component, Path};

use super::batch::Report;
use super::console::{Outcome, Status};
use super::in_place::{Original, keep_each_file_once};
use super::inputs::Source;
use super::search::{SearchArgs, Searched, in_file};
use crate::diagnostic::Diagnostic;
use crate::language::Language;
use crate::query::{Failure, Rewrite, Rewritten, Template, unified_diff};
use crate::report::counted;

#[derive(clap::Args)]
pub(super) struct Args {
    /// What replaces each match; {EXPR} is an XPath evaluated there, {.} its own text, {EXPR?} may be empty, {{ and }} are braces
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
    let (xpath, template) = (args.search.xpath()?, Template::new(&args.with)?);
    xpath.require_nodes("rewrite")?;
    let job = Job {
        args,
        rewrite: Rewrite {
            xpath: &xpath,
            template: &template,
            has_positions: args.search.positions,
            is_checked: !args.unchecked,
        },
    };
    let mut search = args.search.start(&xpath, Some(&template))?;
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
        search.with_tree(language, source, old.clone(), |tree, searched| {
            let Searched {
                report, warnings, ..
            } = searched;
            match self.rewrite.apply(language, &source.name(), tree, warnings) {
                Ok(rewritten) if rewritten.source == old => Ok(rewritten.replaced > 0),
                Ok(rewritten) => {
                    self.deliver(source, original.as_ref(), &old, &rewritten, report)?;
                    Ok(true)
                }
                Err(Failure::Refused(problems)) => {
                    report.status = Status::Failure;
                    report.diagnostics.extend(problems);
                    Ok(true)
                }
                Err(Failure::Trouble(problem)) => Err(in_file(source, problem).into()),
            }
        })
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
