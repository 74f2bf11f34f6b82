//! `lint --fix`: one rule's fixes after another's, each on the tree that the last has left.

use super::findings::{Job, Linted};
use super::ignores::Ignores;
use super::rules::Rule;
use crate::cli::console::Outcome;
use crate::cli::in_place::Original;
use crate::{Diagnostic, Error, Language, Rewrite, Rewritten, Severity, Tree};

/// Saves the file once, at the end, and gives the findings in what is then on the disk.
pub(super) fn run<'a>(job: &Job<'a, '_>, tree: &Tree, original: &Original) -> Outcome<Linted<'a>> {
    let mut latest: Option<(Tree, Rewritten)> = None;
    let (mut fixed, mut problems) = (0, Vec::new());
    for rule in &job.rules {
        let current = latest.as_ref().map_or(tree, |(tree, _)| tree);
        match apply(rule, job.language, current) {
            Ok(None) => {}
            Ok(Some(rewritten)) => match job.parse(job.decode(rewritten.bytes().to_vec())?)? {
                Some(tree) => {
                    fixed += rewritten.replaced();
                    latest = Some((tree, rewritten));
                }
                None => problems.push(refusal(job, rule).note("the result cannot be parsed")),
            },
            Err(error) if error.is_in_source() => {
                problems.extend(reasons(&error));
                problems.push(refusal(job, rule));
            }
            Err(error) => return Err(rule.trouble(error)),
        }
    }
    if let Some((_, rewritten)) = &latest
        && let Err(trouble) = original.replace(rewritten.bytes())
    {
        problems.extend(trouble.0.into_iter().map(|problem| Diagnostic {
            is_trouble: true,
            ..problem
        }));
        (latest, fixed) = (None, 0);
    }
    let mut linted = job.lint(latest.as_ref().map_or(tree, |(tree, _)| tree))?;
    linted.problems.extend(problems);
    Ok(Linted { fixed, ..linted })
}

/// `None` if the rule changes nothing.
fn apply(rule: &Rule, language: &Language, tree: &Tree) -> Result<Option<Rewritten>, Error> {
    let Some(fix) = &rule.fix else {
        return Ok(None);
    };
    let (matches, ignores) = (tree.query().find(rule.search())?, Ignores::of(tree));
    let ignored = (matches.iter()).filter(|found| ignores.has(&rule.id, found.position().line));
    let ignored: Vec<_> = ignored.map(|found| found.span()).collect();
    if ignored.len() == matches.len() {
        return Ok(None);
    }
    let rewrite = Rewrite::of(rule.search(), fix)?.except(&ignored);
    Ok(Some(rewrite.apply(language, tree)?).filter(Rewritten::is_changed))
}

fn refusal(job: &Job, rule: &Rule) -> Diagnostic {
    let message = format!("the fix of {} was refused in this file", rule.id);
    Diagnostic::warning(message).about(job.source.name())
}

/// They are warnings here, as the findings that are left decide the status.
fn reasons(error: &Error) -> impl Iterator<Item = Diagnostic> {
    error.diagnostics().iter().cloned().map(|mut reason| {
        reason.severity = Severity::Warning;
        // That is an option of `rewrite`.
        reason.notes.retain(|note| !note.contains("--unchecked"));
        reason
    })
}
