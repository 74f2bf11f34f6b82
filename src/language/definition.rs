//! The files that define a language: finding them, and building from them.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::bundled::Bundled;
use super::file::{File, Loaded, Supply, scanner_beside};
use super::hints::Hints;
use crate::automaton::{Automaton, Tables};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Grammar, RuleId};
use crate::scanner::{Scanner, ScannerOptions};
use crate::source::Kind;

/// What a build file would say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LoadOptions {
    pub scanner: Option<Supply>,
    pub hints: Option<Supply>,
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
}

enum Origin<'a> {
    Path(&'a Path),
    Memory,
    Bundled(&'static Bundled),
}

impl<'a> Definition<'a> {
    /// `grammar` is a file or, if there is none, the name of a bundled grammar.
    pub fn find(grammar: &'a Path, options: &'a LoadOptions) -> Loaded<Self> {
        if let Some(bundled) = Bundled::named(grammar).filter(|_| !grammar.is_file()) {
            return Self::bundled(bundled, options);
        }
        let grammar_file = File::read(grammar).map_err(|problem| match grammar.is_file() {
            true => problem,
            false => problem.note(Bundled::listing()),
        })?;
        Self::beside(grammar_file, grammar, options)
    }

    pub fn supplied(grammar: &'a Supply, options: &'a LoadOptions) -> Loaded<Self> {
        match grammar {
            Supply::Path(path) => Self::beside(grammar.read()?, path, options),
            Supply::Memory { .. } => {
                Self::new(grammar.read()?, File::default(), Origin::Memory, options)
            }
        }
    }

    pub fn bundled(bundled: &'static Bundled, options: &'a LoadOptions) -> Loaded<Self> {
        let grammar_file = bundled.file("y", bundled.grammar);
        let hints_file = bundled.file("yaxx", bundled.hints);
        Self::new(grammar_file, hints_file, Origin::Bundled(bundled), options)
    }

    /// With the hints that lie beside the grammar, if the options name none.
    fn beside(grammar_file: File, path: &'a Path, options: &'a LoadOptions) -> Loaded<Self> {
        let beside = path.with_extension("yaxx");
        let hints_file = if options.hints.is_none() && beside.is_file() {
            File::read(&beside)?
        } else {
            File::default()
        };
        Self::new(grammar_file, hints_file, Origin::Path(path), options)
    }

    fn new(
        grammar_file: File,
        own_hints: File,
        origin: Origin<'a>,
        options: &'a LoadOptions,
    ) -> Loaded<Self> {
        let hints_file = options.hints.as_ref().map_or(Ok(own_hints), Supply::read)?;
        let hints_file = hints_file.into_valid();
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
        let (grammar, tables) = self.tables(warnings)?;
        let scanner = self.scanner(&self.scanner_file()?, &grammar, warnings)?;
        Ok(Compiled {
            grammar,
            tables,
            scanner,
        })
    }

    pub(super) fn tables(&self, warnings: &mut Vec<Diagnostic>) -> Loaded<(Grammar, Tables)> {
        let grammar = self.grammar(warnings)?;
        let automaton = self.automaton(&grammar)?;
        if let Some(mut warning) = automaton.conflict_warning(&grammar) {
            warning
                .message
                .insert_str(0, &format!("{}: ", self.grammar_file.name));
            warnings.push(warning);
        }
        let tables = automaton.tables(&grammar);
        Ok((grammar, tables))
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
        let file = self.grammar_file.clone().into_valid();
        file.located(Grammar::read(&file.text(), &defines), warnings)
    }

    /// Of the language's source files, without the dot.
    pub fn extensions(&self) -> &[String] {
        &self.hints.extensions
    }

    pub fn automaton(&self, grammar: &Grammar) -> Loaded<Automaton> {
        Automaton::build(grammar).map_err(|problem| self.grammar_file.locate(vec![problem]))
    }

    /// The rules whose actions change the scanner, each with that action, in the order in which it numbers them.
    pub fn steering_actions(&self, grammar: &Grammar) -> Vec<(RuleId, String)> {
        let names = &self.hints.parser_actions;
        if names.is_empty() {
            return Vec::new();
        }
        let text = self.grammar_file.text();
        let actions = grammar
            .rule_ids()
            .filter_map(|id| Some((id, &text[grammar.rule(id).action.clone()?])));
        actions
            .filter(|(_, action)| names.iter().any(|name| action.contains(name)))
            .map(|(id, action)| (id, action.to_owned()))
            .collect()
    }

    pub fn scanner(
        &self,
        file: &File,
        grammar: &Grammar,
        warnings: &mut Vec<Diagnostic>,
    ) -> Loaded<Scanner> {
        let steering = self.steering_actions(grammar);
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
        let options = ScannerOptions {
            file_name: &file.name,
            ignore_case: self.hints.ignore_case || self.options.ignore_case,
            code: &self.hints.code,
            parser_actions: &actions,
            parser_names: &self.hints.parser_actions,
            settings: &self.options.settings,
            skips: &skips.collect::<Vec<_>>(),
        };
        file.located(Scanner::read(&file.bytes, grammar, &options), warnings)
    }

    /// The one named by the options or the hints, else the grammar's own.
    pub fn scanner_file(&self) -> Loaded<File> {
        let hinted = self.hints.scanner.as_ref();
        let hinted = hinted.map(|name| Path::new(&self.hints_file.name).with_file_name(name));
        Ok(match (&self.options.scanner, hinted, &self.origin) {
            (Some(supply), ..) => supply.read()?,
            (None, Some(path), _) => File::read(&path)?,
            (None, None, Origin::Bundled(bundled)) => bundled.file("l", bundled.scanner),
            (None, None, Origin::Path(grammar)) => File::read(&scanner_beside(grammar)?)?,
            (None, None, Origin::Memory) => {
                return Err(Diagnostic::error("the grammar was given without a scanner").into());
            }
        })
    }
}
