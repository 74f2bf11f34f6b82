//! What `query` and `rewrite` share: an XPath, and source files to apply it to.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::batch::{self, Report};
use super::console::{self, Outcome, Status};
use super::inputs::{InputArgs, SourceFile};
use super::languages::Languages;
use super::options::{GrammarArgs, SourceArgs};
use crate::{Diagnostic, Language, Shape, Template, Tree, XPath};

#[derive(clap::Args)]
pub(super) struct SearchArgs {
    /// XPath 1.0, plus matches(text, regex); names without a prefix are the grammar's symbols
    xpath: String,
    #[command(flatten)]
    source: SourceArgs,
    /// Give every element @src:line, @src:column, @src:end-line and @src:end-column
    #[arg(long)]
    pub positions: bool,
    #[command(flatten)]
    pub inputs: InputArgs,
    #[command(flatten)]
    grammar: GrammarArgs,
}

pub(super) struct Search<'a> {
    args: &'a SearchArgs,
    languages: Languages,
    pub sources: Vec<Outcome<SourceFile>>,
}

/// What came of one file.
#[derive(Default)]
pub(super) struct Searched {
    pub report: Report,
    /// About the expressions and not the file, so that each is shown once for all files.
    pub warnings: Vec<Diagnostic>,
    has_found: bool,
}

impl SearchArgs {
    pub fn xpath(&self) -> Outcome<XPath> {
        Ok(XPath::new(&self.xpath)?)
    }

    /// Lists the files, and checks the names in the expressions against their grammars.
    pub fn start(&self, xpath: &XPath, template: Option<&Template>) -> Outcome<Search<'_>> {
        let languages = Languages::new(&self.grammar)?;
        let sources = self.inputs.sources(&languages)?;
        let mut used: Vec<&Language> = Vec::new();
        for language in (sources.iter().flatten()).flat_map(|source| languages.of(source)) {
            if !used.iter().any(|&known| std::ptr::eq(known, language)) {
                used.push(language);
            }
        }
        if !used.is_empty() {
            console::show(&xpath.unknown_names(&used, self.positions));
            if let Some(template) = template {
                template.check_names(&used, self.positions)?;
            }
        }
        Ok(Search {
            args: self,
            languages,
            sources,
        })
    }

    /// Runs `job` on the source's tree, recovering from syntax errors. It says whether it found anything.
    pub fn with_tree(
        &self,
        language: &Language,
        source: &SourceFile,
        bytes: Vec<u8>,
        job: impl FnOnce(&Tree, &mut Searched) -> Outcome<bool>,
    ) -> Outcome<Searched> {
        let parser = language.parser().shape(self.source.shape.or(Shape::Flat));
        let parsed =
            (parser.recover(true)).parse(source.decode(bytes, self.source.encoding.as_deref())?);
        let mut searched = Searched::default();
        match parsed {
            Ok(tree) => {
                searched.report = Report::of(tree.diagnostics().to_vec());
                searched.has_found = job(&tree, &mut searched)?;
            }
            Err(error) => searched.report = error.into(),
        }
        Ok(searched)
    }
}

impl Search<'_> {
    /// Finding nothing in any file is a failure, as is a syntax error in one.
    pub fn run(&self, job: impl Fn(&Language, &SourceFile) -> Outcome<Searched> + Sync) -> Outcome {
        let (languages, has_found) = (&self.languages, AtomicBool::new(false));
        let warnings = Mutex::new(Vec::new());
        let tally = batch::run(&self.sources, self.args.inputs.jobs, |source| {
            let searched = job(languages.of(source)?, source)?;
            has_found.fetch_or(searched.has_found, Ordering::Relaxed);
            let mut warnings = warnings.lock().expect("adding does not panic");
            for warning in searched.warnings {
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
            Ok(searched.report)
        })?;
        let mut warnings: Vec<Diagnostic> = warnings.into_inner().expect("adding does not panic");
        warnings.sort_by_key(|warning| (warning.file().map(str::to_owned), warning.position()));
        console::show(&warnings);
        if tally.files() == 0 {
            return tally.conclude("", "");
        }
        let least = if has_found.into_inner() {
            Status::Success
        } else {
            Status::Failure
        };
        Ok(tally.status().max(least))
    }
}
