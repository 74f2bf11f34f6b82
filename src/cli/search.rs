//! What `query` and `rewrite` share: a pattern or an XPath, and source files to apply it to.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::batch::{self, Report};
use super::console::{self, Outcome, Status};
use super::inputs::{InputArgs, SourceFile};
use super::languages::Languages;
use super::options::{GrammarArgs, SourceArgs, assignment};
use crate::{
    Diagnostic, Language, Pattern, Search, Shape, Sieve, Source, Template, Tree, Variables, XPath,
};

#[derive(clap::Args)]
pub(super) struct SearchArgs {
    /// XPath 1.0; names without a prefix are the grammar's symbols. With --pattern, leave it out
    #[arg(required_unless_present = "pattern")]
    xpath: Option<OsString>,
    /// Code to look for; $NAME is any one subtree, $$$NAME any number of a list's items, $$ a dollar sign
    #[arg(short, long, value_name = "CODE", allow_hyphen_values = true)]
    pattern: Option<String>,
    /// Keep only the matches that are this element
    #[arg(long, value_name = "ELEMENT")]
    kind: Option<String>,
    /// Keep only the matches at which this XPath is true; the pattern's holes are its variables
    #[arg(long, value_name = "XPATH", allow_hyphen_values = true)]
    r#where: Option<String>,
    /// Let $NAME be this string, in XPaths and templates
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    var: Vec<(String, String)>,
    #[command(flatten)]
    source: SourceArgs,
    /// Give every element @src:line, @src:column, @src:end-line and @src:end-column
    #[arg(long)]
    pub positions: bool,
    #[command(flatten)]
    inputs: InputArgs,
    #[command(flatten)]
    grammar: GrammarArgs,
}

/// What the arguments ask for, once it is read.
pub(super) struct Request<'a> {
    args: &'a SearchArgs,
    sought: Sought,
    condition: Option<XPath>,
    pub variables: Variables,
    pub inputs: InputArgs,
}

enum Sought {
    XPath(XPath),
    Pattern(Pattern),
}

/// The files of a request.
pub(super) struct Files {
    languages: Languages,
    pub sources: Vec<Outcome<SourceFile>>,
    jobs: Option<NonZeroUsize>,
}

/// What came of one file.
#[derive(Default)]
pub(super) struct Searched {
    pub report: Report,
    /// About the expressions and not the file, so that each is shown once for all files.
    pub warnings: Vec<Diagnostic>,
    has_found: bool,
}

/// A small file is parsed in any case. That costs next to nothing, and shows its syntax errors.
pub(super) fn is_passed_over(source: &Source, sieve: &Sieve) -> bool {
    source.bytes().len() > 4 << 10 && !sieve.may_match(source)
}

impl SearchArgs {
    pub fn request(&self) -> Outcome<Request<'_>> {
        let mut inputs = self.inputs.clone();
        let mut variables = (self.var.iter()).fold(Variables::default(), |all, (name, value)| {
            all.set(name, value)
        });
        let sought = if let Some(text) = &self.pattern {
            let pattern = Pattern::new(text)?;
            console::show(pattern.unpaired_bracket().as_slice());
            console::show(pattern.quoted_hole().as_slice());
            variables = variables.with_holes(&pattern);
            // What stands in the XPath's place is then the first path.
            inputs.paths.splice(..0, self.xpath.iter().map(Into::into));
            Sought::Pattern(pattern)
        } else {
            let text = self.xpath.as_ref().and_then(|it| it.to_str());
            let text = text.ok_or_else(|| Diagnostic::error("the XPath is not UTF-8"))?;
            Sought::XPath(XPath::with_variables(text, &variables)?)
        };
        let condition = self
            .r#where
            .as_ref()
            .map(|text| XPath::with_variables(text, &variables));
        Ok(Request {
            args: self,
            sought,
            condition: condition.transpose()?,
            variables,
            inputs,
        })
    }

    /// Whether a pattern may be matched, in these other expressions too. If not, a smaller tree will do.
    pub fn may_use_patterns<'a>(&'a self, others: impl Iterator<Item = &'a String>) -> bool {
        let xpath = self.xpath.iter().filter_map(|it| it.to_str());
        let mut texts = xpath.chain(self.r#where.iter().chain(others).map(String::as_str));
        self.pattern.is_some() || texts.any(|text| text.contains("like"))
    }

    /// Runs `job` on the source's tree, recovering from syntax errors. It says whether it found anything.
    /// `None` if the source cannot match, and so has not been parsed.
    pub fn with_tree(
        &self,
        (language, sieve): (&Language, Option<&Sieve>),
        source: &SourceFile,
        bytes: Vec<u8>,
        is_xpath_enough: bool,
        job: impl FnOnce(&Tree, &mut Searched) -> Outcome<bool>,
    ) -> Outcome<Option<Searched>> {
        let source = language.decode(source.decode(bytes, self.source.encoding.as_deref())?)?;
        if sieve.is_some_and(|sieve| is_passed_over(&source, sieve)) {
            return Ok(None);
        }
        let parser = language.parser().shape(self.source.shape.or(Shape::Flat));
        let parsed = match is_xpath_enough {
            true => parser.recover(true).parse_for_xpath(source),
            false => parser.recover(true).parse(source),
        };
        let mut searched = Searched::default();
        match parsed {
            Ok(tree) => {
                searched.report = Report::of(tree.diagnostics().to_vec());
                searched.has_found = job(&tree, &mut searched)?;
            }
            Err(error) => searched.report = error.into(),
        }
        Ok(Some(searched))
    }
}

impl Request<'_> {
    pub fn search(&self) -> Search<'_> {
        let search = match &self.sought {
            Sought::XPath(xpath) => Search::from(xpath),
            Sought::Pattern(pattern) => Search::from(pattern),
        };
        let search = self
            .args
            .kind
            .iter()
            .fold(search, |search, kind| search.kind(kind));
        self.condition.iter().fold(search, Search::filter)
    }

    pub fn xpath(&self) -> Option<&XPath> {
        match &self.sought {
            Sought::XPath(xpath) => Some(xpath),
            Sought::Pattern(_) => None,
        }
    }

    /// The option that keeps only some matches, if one is given.
    pub fn narrowing(&self) -> Option<&'static str> {
        (self.condition.as_ref().map(|_| "--where")).or(self.args.kind.as_ref().map(|_| "--kind"))
    }

    /// For a pattern it is code, and for an XPath it has braces.
    pub fn template(&self, text: &str) -> Outcome<Template> {
        Ok(match self.sought {
            Sought::XPath(_) => Template::with_variables(text, &self.variables),
            Sought::Pattern(_) => Template::code(text, &self.variables),
        }?)
    }

    /// Lists the files, and checks the names in all the expressions against their grammars.
    pub fn files(&self, template: Option<&Template>, others: &[XPath]) -> Outcome<Files> {
        let (languages, has_positions) = (Languages::new(&self.args.grammar)?, self.args.positions);
        let sources = self.inputs.sources(&languages)?;
        let used = languages.of_all(&sources);
        if !used.is_empty() {
            for xpath in self
                .xpath()
                .into_iter()
                .chain(&self.condition)
                .chain(others)
            {
                console::show(&xpath.unknown_names(&used, has_positions));
            }
            self.search().check_names(&used)?;
            template.map_or(Ok(()), |it| it.check_names(&used, has_positions))?;
        }
        Ok(Files {
            languages,
            sources,
            jobs: self.inputs.jobs,
        })
    }
}

impl Files {
    /// Finding nothing in any file is a failure, as is a syntax error in one.
    pub fn run(
        &self,
        search: Search,
        job: impl Fn((&Language, Option<&Sieve>), &SourceFile) -> Outcome<Searched> + Sync,
    ) -> Outcome {
        let (languages, has_found) = (&self.languages, AtomicBool::new(false));
        let warnings = Mutex::new(Vec::new());
        // Whoever names one file is told of its syntax errors, whatever it holds.
        let used = languages
            .of_all(&self.sources)
            .into_iter()
            .filter(|_| self.sources.len() > 1);
        let sieves = Vec::from_iter(used.map(|language| (language, search.sieve(language))));
        let tally = batch::run(&self.sources, self.jobs, |source| {
            let language = languages.of(source)?;
            let sieve = sieves.iter().find(|it| std::ptr::eq(it.0, language));
            let searched = job((language, sieve.map(|it| &it.1)), source)?;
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
