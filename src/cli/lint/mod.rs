//! `yaxx lint`: apply the rules of `yaxx.toml`.

mod findings;
mod fix;
mod formats;
mod ignores;
mod rules;
mod sarif;
mod summary;

use std::path::Path;
use std::sync::Mutex;

use findings::{Finding, Linted};
use formats::Format;
use rules::Rule;
use summary::Summary;

use super::batch::{self, Report};
use super::console::{Outcome, Status};
use super::in_place::{Original, keep_each_file_once};
use super::inputs::{InputArgs, SourceFile};
use super::languages::Languages;
use super::options::{self, GrammarArgs};
use super::project::{FILE_NAME, Project};
use crate::Diagnostic;

#[derive(clap::Args)]
#[command(mut_arg("paths", |paths| paths.help("Source files and folders [default: the current folder]")))]
pub(super) struct Args {
    /// How to write the findings
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Apply the rules' fixes and save the files; then report what is left
    #[arg(long)]
    fix: bool,
    /// Fail on any warning too, such as that a file has syntax errors
    #[arg(long)]
    deny_warnings: bool,
    /// The sources' encoding, such as latin1 [default: UTF-8, or as a byte order mark says]
    #[arg(long, value_name = "NAME", value_parser = options::encoding)]
    encoding: Option<String>,
    #[command(flatten)]
    inputs: InputArgs,
}

struct Linter<'a> {
    args: &'a Args,
    languages: &'a Languages,
    rules: &'a [Rule],
}

pub(super) fn run(args: &Args) -> Outcome {
    let project = Project::find()?.ok_or_else(|| {
        Diagnostic::error(format!("found no {FILE_NAME} in this folder or above it")).note(
            "it has the rules, each a [[rule]] with an id, a language, a pattern and a message",
        )
    })?;
    let languages = Languages::by_path(&project.languages, &GrammarArgs::default());
    let rules = rules::read(&project.text, &languages)?;
    let linter = Linter {
        args,
        languages: &languages,
        rules: &rules,
    };

    let sources = linter.sources()?;
    let gathered = Mutex::new((Summary::default(), Vec::new()));
    let tally = batch::run(&sources, args.inputs.jobs, |source| {
        let linted = linter.lint(source)?;
        let output = args.format.of_file(&linted.findings).into_bytes();
        let (summary, findings) = &mut *gathered.lock().expect("adding does not panic");
        summary.add(source, &linted);
        if args.format.is_one_document() {
            findings.extend(linted.findings);
        }
        Ok(Report {
            output,
            ..Report::of(linted.problems)
        })
    });
    let (summary, mut findings): (_, Vec<Finding>) =
        gathered.into_inner().expect("adding does not panic");
    // A closed pipe ends the run quietly, but errors that were found still count.
    let status = summary.status(args.deny_warnings);
    let printed = tally.and_then(|tally| {
        findings.sort_by(|left, right| left.file.cmp(&right.file));
        let is_complete = tally.status() != Status::Trouble;
        args.format.print_document(&rules, &findings, is_complete)?;
        summary.show(args.fix, args.deny_warnings);
        Ok(tally.status().max(status))
    });
    match printed {
        Err(trouble) if trouble.status() == Status::Success => Ok(status),
        printed => printed,
    }
}

impl<'a> Linter<'a> {
    /// A file for whose language there is no rule is not even read.
    fn sources(&self) -> Outcome<Vec<Outcome<SourceFile>>> {
        let mut inputs = self.args.inputs.clone();
        if inputs.paths.is_empty() && inputs.files_from.is_none() {
            inputs.paths.push(".".into());
        }
        let mut sources = inputs.sources(self.languages)?;
        for source in sources.iter_mut().flatten() {
            let Some(path) = source.path() else {
                return Err(Diagnostic::error("lint needs files, not standard input").into());
            };
            // Code hosts do not take `./a.c` for their `a.c`.
            if let Ok(plain) = path.strip_prefix(".")
                && plain != "-"
            {
                *source = SourceFile(plain.to_owned());
            }
        }
        // A name that is no file stays, to be reported.
        let is_passed_over = |path: &Path| self.rules_for(path).is_empty() && path.is_file();
        sources.retain(|source| !(source.as_ref()).is_ok_and(|source| is_passed_over(&source.0)));
        keep_each_file_once(&mut sources);
        if sources.is_empty() {
            let problem = Diagnostic::error("found no source file in a language that has rules");
            let note = "in folders, hidden, ignored and excluded files are passed over";
            return Err(problem.note(note).into());
        }
        Ok(sources)
    }

    fn rules_for(&self, path: &Path) -> Vec<&'a Rule> {
        let candidate = self.languages.candidate_for(path);
        let names = candidate.map_or(&[][..], |candidate| &candidate.names);
        let rules = self.rules.iter();
        rules
            .filter(|rule| names.contains(&rule.language))
            .collect()
    }

    fn lint(&self, source: &SourceFile) -> Outcome<Linted<'a>> {
        let original = self.args.fix.then(|| Original::read(source)).transpose()?;
        let bytes = match &original {
            Some(original) => original.bytes.clone(),
            None => source.read()?,
        };
        let job = findings::Job {
            source,
            language: self.languages.of(source)?,
            encoding: self.args.encoding.as_deref(),
            rules: self.rules_for(&source.0),
        };
        let source = job.decode(bytes)?;
        if !self.args.deny_warnings && !job.may_match(&source) {
            return Ok(Linted::default());
        }
        match (job.parse(source)?, original) {
            (None, _) => Ok(Linted::without_tree()),
            (Some(tree), None) => job.lint(&tree),
            (Some(tree), Some(original)) => fix::run(&job, &tree, &original),
        }
    }
}

/// Reads a `yaxx.toml` and its rules for the fuzz target. Gives what is wrong with it.
#[cfg(feature = "fuzzing")]
pub(crate) fn problems_of_project(bytes: &[u8]) -> Vec<Diagnostic> {
    let boundary = crate::language::Boundary::new(Path::new("")).expect("the folder is there");
    let text = super::project::ProjectText::new(FILE_NAME.to_owned(), bytes.to_vec());
    let project = text.and_then(|text| Project::new(text, &boundary));
    let rules = project.and_then(|project| {
        let languages = Languages::by_path(&project.languages, &GrammarArgs::default());
        rules::read(&project.text, &languages)
    });
    rules.err().map_or(Vec::new(), |trouble| trouble.0)
}
