//! The slow half of loading a language: from the text of its grammar, scanner and hints to tables.
//!
//! It is a crate of its own so that yaxx's build script can prepare the bundled grammars by the
//! same steps that a user's grammar takes at run time. It opens no file.
//!
//! A part of [yaxx](https://docs.rs/yaxx), which has the stable API. This crate's may change freely.

pub mod hints;

use hints::Hints;
use yaxx_lex::{Scanner, ScannerOptions};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::{File, FileId, Files};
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

    /// The rules whose actions change the scanner, each with that action, in the order in which
    /// the scanner numbers them.
    pub fn steering_actions(&self, grammar: &Grammar) -> Vec<(RuleId, String)> {
        let names = &self.hints.parser_actions;
        if names.is_empty() {
            return Vec::new();
        }
        let text = self.files[self.grammar_file].text();
        let actions = grammar
            .rule_ids()
            .filter_map(|id| Some((id, &text[grammar.rule(id).action?.range()])));
        actions
            .filter(|(_, action)| names.iter().any(|name| action.contains(name)))
            .map(|(id, action)| (id, action.to_owned()))
            .collect()
    }

    /// `file` must have been added to the files, and `steering` is [`Self::steering_actions`].
    pub fn scanner(
        &self,
        file: FileId,
        grammar: &Grammar,
        steering: &[(RuleId, String)],
        warnings: &mut Vec<Diagnostic>,
    ) -> Loaded<Scanner> {
        let actions: Vec<_> = steering.iter().map(|(_, code)| code.as_str()).collect();
        let skips = &self.hints.skips;
        let kinds = [
            (&skips.comment, Kind::COMMENT),
            (&skips.directive, Kind::DIRECTIVE),
            (&skips.inactive, Kind::INACTIVE),
        ];
        let skips = kinds.iter().flat_map(|&(prefixes, kind)| {
            prefixes.iter().map(move |prefix| (prefix.clone(), kind))
        });
        let File { name, bytes, .. } = &self.files[file];
        let options = ScannerOptions {
            file_name: name,
            ignore_case: self.hints.ignore_case || self.options.ignore_case,
            code: &self.hints.code,
            parser_actions: &actions,
            parser_names: &self.hints.parser_actions,
            settings: &self.options.settings,
            skips: &skips.collect::<Vec<_>>(),
        };
        self.located(Scanner::read(file, bytes, grammar, &options), warnings)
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
