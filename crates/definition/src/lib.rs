//! The slow half of loading a language: from the text of its grammar, scanner and hints to tables.
//!
//! It is a crate of its own so that yaxx's build script can prepare the bundled grammars by the
//! same steps that a user's grammar takes at run time. It opens no file.
//!
//! A part of [yaxx](https://docs.rs/yaxx), which has the stable API. This crate's may change freely.

pub mod hints;
mod includes;

use std::rc::Rc;

use hints::Hints;
use includes::Opener;
pub use includes::{IncludeFinder, NoFolders};
use yaxx_lex::{Includes, Scanner, ScannerOptions, ScannerSource, Text};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::{File, FileId, Files, Span};
use yaxx_text::source::Kind;
use yaxx_yacc::automaton::{Automaton, Tables};
use yaxx_yacc::grammar::{Grammar, RuleId};

/// A value, or the errors that prevented it, located in their files.
pub type Loaded<T> = Result<T, Vec<Diagnostic>>;

/// What a build file would pass to Bison and Flex.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BuildOptions {
    pub defines: Vec<(String, String)>,
    /// First values for the scanner's variables.
    pub settings: Vec<(String, String)>,
    pub ignore_case: bool,
}

/// A grammar and its hints, read but not yet built. The scanner is added only where it is needed.
pub struct Definition {
    pub files: Files,
    pub grammar_file: FileId,
    pub hints_file: FileId,
    pub hints: Hints,
    options: BuildOptions,
}

/// The files that make a scanner, besides the grammar and what they include.
pub struct ProgramFiles {
    /// `None` if the program has a `yylex` of its own.
    pub flex_file: Option<FileId>,
    pub sources: Vec<FileId>,
}

impl Definition {
    /// `hints` is empty for a grammar that has none.
    pub fn new(grammar: File, hints: File, options: BuildOptions) -> Loaded<Self> {
        let mut files = Files::default();
        let [grammar_file, hints_file] = [grammar, hints].map(|file| files.add(file.into_valid()));
        let hints = Hints::read(&files[hints_file].text())
            .map_err(|problem| files.locate(vec![problem.in_file(hints_file)]))?;
        Ok(Self {
            files,
            grammar_file,
            hints_file,
            hints,
            options,
        })
    }

    pub fn grammar(&self, warnings: &mut Vec<Diagnostic>) -> Loaded<Grammar> {
        let hinted = self.hints.define.clone().into_iter();
        let defines: Vec<_> = hinted.chain(self.options.defines.clone()).collect();
        let text = self.files[self.grammar_file].text();
        self.located(Grammar::read(self.grammar_file, &text, &defines), warnings)
    }

    pub fn automaton(&self, grammar: &Grammar) -> Loaded<Automaton> {
        Automaton::build(grammar).map_err(|problem| self.files.locate(vec![problem]))
    }

    pub fn tables(&self, warnings: &mut Vec<Diagnostic>) -> Loaded<(Grammar, Tables)> {
        let grammar = self.grammar(warnings)?;
        let automaton = self.automaton(&grammar)?;
        let name = &self.files[self.grammar_file].name;
        warnings.extend((automaton.conflict_warning(&grammar)).map(|warning| warning.about(name)));
        let tables = automaton.tables(&grammar);
        Ok((grammar, tables))
    }

    /// The rules whose actions hold a name of the hint `parser-actions`.
    pub fn hinted_actions(&self, grammar: &Grammar) -> Vec<RuleId> {
        let names = &self.hints.parser_actions;
        if names.is_empty() {
            return Vec::new();
        }
        let text = self.files[self.grammar_file].text();
        let is_hinted = |&rule: &RuleId| {
            let action = grammar.rule(rule).action;
            action.is_some_and(|span| names.iter().any(|name| text[span.range()].contains(name)))
        };
        grammar.rule_ids().filter(is_hinted).collect()
    }

    /// The code of a rule's action, braces included.
    pub fn action_code(&self, grammar: &Grammar, rule: RuleId) -> String {
        let range = grammar.rule(rule).action.map_or(0..0, Span::range);
        String::from_utf8_lossy(&self.files[self.grammar_file].bytes[range]).into_owned()
    }

    pub fn scanner(
        &mut self,
        program: &ProgramFiles,
        grammar: &Grammar,
        finder: &mut dyn IncludeFinder,
        warnings: &mut Vec<Diagnostic>,
    ) -> Loaded<Scanner> {
        let result = self.read_program(program, grammar, finder, &[], Scanner::read)?;
        self.located(result, warnings)
    }

    /// One for each entry of the hint `by-name`, since a variable's first value is built into a
    /// scanner. It is `None` if the user has set all of that entry's variables.
    pub fn scanners_by_name(
        &mut self,
        program: &ProgramFiles,
        grammar: &Grammar,
        finder: &mut dyn IncludeFinder,
    ) -> Loaded<Vec<Option<Scanner>>> {
        let mut scanners = Vec::new();
        for index in 0..self.hints.by_name.len() {
            let entry = &self.hints.by_name[index];
            let place = self.hints_file.span(entry.files.span());
            let given = &self.options.settings;
            let is_open = |(name, _): &(String, _)| given.iter().all(|it| it.0 != *name);
            let hinted: Vec<_> = entry.settings().filter(is_open).collect();
            if hinted.is_empty() {
                scanners.push(None);
                continue;
            }
            let result = self.read_program(program, grammar, finder, &hinted, Scanner::read)?;
            let blame = |error: Diagnostic| error.label(place, "in setting it for these files");
            let result = result.map_err(|errors| errors.into_iter().map(blame).collect());
            // The same text has given its warnings before.
            scanners.push(Some(self.located(result, &mut Vec::new())?));
        }
        Ok(scanners)
    }

    /// Whether the program scans without a Flex file.
    pub fn has_own_yylex(
        &mut self,
        program: &ProgramFiles,
        grammar: &Grammar,
        finder: &mut dyn IncludeFinder,
    ) -> Loaded<bool> {
        self.read_program(program, grammar, finder, &[], yaxx_lex::has_own_yylex)
    }

    /// The error is one of reading an included file.
    fn read_program<T>(
        &mut self,
        program: &ProgramFiles,
        grammar: &Grammar,
        finder: &mut dyn IncludeFinder,
        hinted_settings: &[(String, String)],
        read: impl FnOnce(&ScannerSource, &ScannerOptions, &mut dyn Includes) -> T,
    ) -> Loaded<T> {
        let skips = &self.hints.skips;
        let kinds = [
            (&skips.comment, Kind::COMMENT),
            (&skips.directive, Kind::DIRECTIVE),
            (&skips.inactive, Kind::INACTIVE),
        ];
        let skips = kinds.iter().flat_map(|&(prefixes, kind)| {
            prefixes.iter().map(move |prefix| (prefix.clone(), kind))
        });
        let name = self.files[program.flex_file.unwrap_or(self.grammar_file)]
            .name
            .clone();
        let options = ScannerOptions {
            file_name: &name,
            ignore_case: self.hints.ignore_case || self.options.ignore_case,
            code: &self.hints.code,
            input: self.hints.input.as_deref(),
            settings: &[hinted_settings, &self.options.settings].concat(),
            skips: &skips.collect::<Vec<_>>(),
        };
        let mut opener = Opener::new(finder, &mut self.files);
        let mut hold = |file| (file, opener.text(file));
        let (grammar_file, flex_file) = (hold(self.grammar_file), program.flex_file.map(&mut hold));
        let sources: Vec<_> = program.sources.iter().copied().map(hold).collect();
        let source = ScannerSource {
            grammar,
            grammar_file: as_text(&grammar_file),
            flex_file: flex_file.as_ref().map(as_text),
            sources: &sources.iter().map(as_text).collect::<Vec<_>>(),
        };
        let result = read(&source, &options, &mut opener);
        opener.error.map_or(Ok(result), |error| Err(error.into()))
    }

    fn located<T>(
        &self,
        result: Loaded<(T, Vec<Diagnostic>)>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Loaded<T> {
        let (value, found) = result.map_err(|errors| self.files.locate(errors))?;
        warnings.extend(self.files.locate(found));
        Ok(value)
    }
}

fn as_text((file, bytes): &(FileId, Rc<[u8]>)) -> Text<'_> {
    Text { file: *file, bytes }
}
