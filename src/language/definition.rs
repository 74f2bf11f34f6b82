//! The files that define a language: finding them, and building from them.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::bundled::{BUNDLED, Bundled};
use super::hints::Hints;
use crate::automaton::{Automaton, Tables};
use crate::diagnostic::{Diagnostic, Position};
use crate::grammar::{Grammar, RuleId};
use crate::scanner::{Scanner, ScannerOptions};
use crate::source::{BOM, Kind, decode, locate};

const SCANNER_EXTENSIONS: [&str; 7] = ["l", "ll", "lex", "flex", "lpp", "lxx", "l++"];

/// What a build file would say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LoadOptions {
    pub scanner: Option<PathBuf>,
    pub hints: Option<PathBuf>,
    pub defines: Vec<(String, String)>,
    pub settings: Vec<(String, String)>,
    pub ignore_case: bool,
}

/// A grammar and its hints, read but not yet built. The scanner is looked for only when needed.
pub(crate) struct Definition<'a> {
    pub grammar_file: File,
    origin: Origin<'a>,
    pub(super) hints_file: File,
    pub(super) hints: Hints,
    options: &'a LoadOptions,
}

/// The part of a language that is slow to build.
#[derive(Serialize, Deserialize)]
pub(crate) struct Compiled {
    pub grammar: Grammar,
    pub tables: Tables,
    pub scanner: Scanner,
    /// The rules whose actions change the scanner, in the order in which it numbers them.
    pub steering_rules: Vec<RuleId>,
}

enum Origin<'a> {
    Path(&'a Path),
    Bundled(&'static Bundled),
}

/// Text in UTF-8, without a byte order mark, and the name that messages give it.
#[derive(Default)]
pub(crate) struct File {
    pub name: String,
    pub bytes: Cow<'static, [u8]>,
}

pub(crate) type Loaded<T> = Result<T, Vec<Diagnostic>>;

impl<'a> Definition<'a> {
    /// `grammar` is a file or, if there is none, the name of a bundled grammar.
    pub fn find(grammar: &'a Path, options: &'a LoadOptions) -> Loaded<Self> {
        if let Some(bundled) = Bundled::named(grammar).filter(|_| !grammar.is_file()) {
            return Self::bundled(bundled, options);
        }
        let names: Vec<_> = BUNDLED.iter().map(|bundled| bundled.name).collect();
        let advice = format!("the bundled grammars are {}", names.join(", "));
        let grammar_file = File::read(grammar).map_err(|problem| vec![problem.note(advice)])?;
        let beside = grammar.with_extension("yaxx");
        let hints_file = if options.hints.is_none() && beside.is_file() {
            File::read(&beside)
        } else {
            Ok(File::default())
        };
        Self::new(
            grammar_file,
            hints_file.map_err(|problem| vec![problem])?,
            Origin::Path(grammar),
            options,
        )
    }

    pub fn bundled(bundled: &'static Bundled, options: &'a LoadOptions) -> Loaded<Self> {
        let grammar_file = File::bundled(bundled, "y", bundled.grammar);
        let hints_file = File::bundled(bundled, "yaxx", bundled.hints);
        Self::new(grammar_file, hints_file, Origin::Bundled(bundled), options)
    }

    fn new(
        grammar_file: File,
        own_hints: File,
        origin: Origin<'a>,
        options: &'a LoadOptions,
    ) -> Loaded<Self> {
        let hints_file = options
            .hints
            .as_deref()
            .map_or(Ok(own_hints), File::read)
            .map_err(|problem| vec![problem])?;
        let hints =
            Hints::read(&hints_file.text()).map_err(|problem| hints_file.locate(vec![problem]))?;
        Ok(Self {
            grammar_file,
            origin,
            hints_file,
            hints,
            options,
        })
    }

    pub fn compile(&self, warnings: &mut Vec<Diagnostic>) -> Loaded<Compiled> {
        let grammar = self.grammar(warnings)?;
        let automaton = self.automaton(&grammar)?;
        if let Some(mut warning) = automaton.conflict_warning(&grammar) {
            warning
                .message
                .insert_str(0, &format!("{}: ", self.grammar_file.name));
            warnings.push(warning);
        }
        let (scanner, steering_rules) = self.scanner(&self.scanner_file()?, &grammar, warnings)?;
        Ok(Compiled {
            tables: automaton.tables(&grammar),
            grammar,
            scanner,
            steering_rules,
        })
    }

    /// The name of the bundled grammar that this is, if no option changes it.
    pub(super) fn unchanged_bundle(&self) -> Option<&'static str> {
        match self.origin {
            Origin::Bundled(bundled) if *self.options == LoadOptions::default() => {
                Some(bundled.name)
            }
            _ => None,
        }
    }

    pub fn grammar(&self, warnings: &mut Vec<Diagnostic>) -> Loaded<Grammar> {
        let hinted = self
            .hints
            .define
            .iter()
            .map(|(name, value)| (name.clone(), value.clone()));
        let defines: Vec<_> = hinted.chain(self.options.defines.iter().cloned()).collect();
        let text = self.grammar_file.text();
        // Spans count the bytes of the text as it was read, with any invalid ones replaced.
        let file = File {
            name: self.grammar_file.name.clone(),
            bytes: text.as_bytes().to_vec().into(),
        };
        file.located(Grammar::read(&text, &defines), warnings)
    }

    pub fn automaton(&self, grammar: &Grammar) -> Loaded<Automaton> {
        Automaton::build(grammar).map_err(|problem| self.grammar_file.locate(vec![problem]))
    }

    /// The scanner in `file`, and the rules whose actions change it.
    pub(super) fn scanner(
        &self,
        file: &File,
        grammar: &Grammar,
        warnings: &mut Vec<Diagnostic>,
    ) -> Loaded<(Scanner, Vec<RuleId>)> {
        let text = self.grammar_file.text();
        let names = &self.hints.parser_actions;
        let actions = grammar
            .rule_ids()
            .filter_map(|id| Some((id, &text[grammar.rule(id).action.clone()?])));
        let (steering_rules, actions): (_, Vec<_>) = actions
            .filter(|(_, action)| names.iter().any(|name| action.contains(name)))
            .unzip();
        let skips = &self.hints.skips;
        let kinds = [
            (&skips.comment, Kind::COMMENT),
            (&skips.directive, Kind::DIRECTIVE),
            (&skips.inactive, Kind::INACTIVE),
        ];
        let skips = kinds.iter().flat_map(|&(prefixes, kind)| {
            prefixes.iter().map(move |prefix| (prefix.clone(), kind))
        });
        let options = ScannerOptions {
            file_name: &file.name,
            ignore_case: self.hints.ignore_case || self.options.ignore_case,
            code: &self.hints.code,
            parser_actions: &actions,
            parser_names: names,
            settings: &self.options.settings,
            skips: &skips.collect::<Vec<_>>(),
        };
        let scanner = file.located(Scanner::read(&file.bytes, grammar, &options), warnings)?;
        Ok((scanner, steering_rules))
    }

    /// The one named by the options or the hints, else the grammar's own.
    pub fn scanner_file(&self) -> Loaded<File> {
        let hinted = self
            .hints
            .scanner
            .as_ref()
            .map(|name| Path::new(&self.hints_file.name).with_file_name(name));
        let file = match (self.options.scanner.clone().or(hinted), &self.origin) {
            (Some(path), _) => File::read(&path),
            (None, Origin::Bundled(bundled)) => Ok(File::bundled(bundled, "l", bundled.scanner)),
            (None, Origin::Path(grammar)) => {
                scanner_beside(grammar).and_then(|path| File::read(&path))
            }
        };
        file.map_err(|problem| vec![problem])
    }
}

/// The scanner with the grammar's stem, else the only one in its folder.
fn scanner_beside(grammar: &Path) -> Result<PathBuf, Diagnostic> {
    let mut namesakes = SCANNER_EXTENSIONS
        .iter()
        .map(|extension| grammar.with_extension(extension));
    if let Some(path) = namesakes.find(|path| path.is_file()) {
        return Ok(path);
    }
    let files = grammar
        .with_file_name(".")
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let is_scanner = |path: &PathBuf| {
        path.extension()
            .is_some_and(|found| SCANNER_EXTENSIONS.iter().any(|known| found == *known))
    };
    let mut scanners: Vec<_> = files
        .map(|file| grammar.with_file_name(file.file_name()))
        .filter(is_scanner)
        .collect();
    scanners.sort();
    let names: Vec<_> = scanners
        .iter()
        .map(|path| path.display().to_string())
        .collect();
    let found = match &scanners[..] {
        [only] => return Ok(only.clone()),
        [] => "no scanner".to_owned(),
        _ => format!("several scanners ({})", names.join(", ")),
    };
    Err(
        Diagnostic::error(format!("found {found} beside {}", grammar.display()))
            .note("name one with --lexer"),
    )
}

impl File {
    fn read(path: &Path) -> Result<Self, Diagnostic> {
        let name = path.display().to_string();
        let problem = |reason: &dyn std::fmt::Display| {
            Diagnostic::error(format!("cannot read {name}: {reason}"))
        };
        let bytes = std::fs::read(path).map_err(|error| problem(&error))?;
        let (bytes, _) = decode(bytes, None).map_err(|error| problem(&error.message))?;
        let bytes = bytes.strip_prefix(BOM).unwrap_or(&bytes).to_vec().into();
        Ok(Self { name, bytes })
    }

    fn bundled(bundled: &Bundled, extension: &str, text: &'static str) -> Self {
        Self {
            name: format!("{}.{extension}", bundled.name),
            bytes: text.as_bytes().into(),
        }
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    pub fn locate(&self, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        locate(&mut diagnostics, &self.name, &self.bytes, Position::START);
        diagnostics
    }

    fn located<T>(
        &self,
        result: Loaded<(T, Vec<Diagnostic>)>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Loaded<T> {
        let (value, found) = result.map_err(|errors| self.locate(errors))?;
        warnings.extend(self.locate(found));
        Ok(value)
    }
}
