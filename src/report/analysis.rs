//! Everything that `yaxx report` finds out, before it is put in one form or another.

use std::path::PathBuf;

use yaxx_definition::{Definition, Loaded};
use yaxx_lex::Scanner;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::{FileId, Files};
use yaxx_yacc::automaton::Automaton;
use yaxx_yacc::grammar::Grammar;

use super::conflicts::{self, Explanation};
use super::problems::{self, Problem};
use crate::language::Ingredients;

/// A grammar, its automaton and perhaps its scanner.
pub(crate) struct Subject {
    pub grammar: Grammar,
    pub automaton: Automaton,
    /// With its Flex file, unless it is written by hand.
    pub scanner: Option<(Option<FileId>, Scanner)>,
    /// Of its files, which the report must not replace.
    pub paths: Vec<PathBuf>,
    pub(super) files: Files,
    pub(super) grammar_file: FileId,
    /// Those of the readers, and all that is cheap to find.
    pub(super) problems: Vec<Problem>,
}

pub(crate) struct Report<'a> {
    pub(super) subject: &'a Subject,
    pub(super) conflicts: Vec<Explanation>,
}

impl Subject {
    /// Unless the scanner is needed, a missing one is no problem and a broken one only a warning.
    pub fn load(mut ingredients: Ingredients, needs_scanner: bool) -> Loaded<Self> {
        let mut warnings = Vec::new();
        let grammar = ingredients.definition.grammar(&mut warnings)?;
        let automaton = ingredients.definition.automaton(&grammar)?;
        let mut problems =
            problems::of_grammar(&grammar, &automaton, &ingredients.definition.files);
        let mut scanner = None;
        match ingredients.find_program(&grammar) {
            Ok(program) => match (ingredients.scanner(&program, &grammar, &mut warnings))
                .and_then(|read| Ok((read, ingredients.resolved_hints(&grammar)?)))
            {
                Ok((read, hints)) => {
                    let (files, file) = (&ingredients.definition.files, program.flex_file);
                    problems.extend(problems::of_scanner(&grammar, &read, &hints, files, file));
                    scanner = Some((file, read));
                }
                Err(errors) if needs_scanner => return Err(errors),
                Err(errors) => problems.extend(errors.into_iter().map(Problem::unread_scanner)),
            },
            Err(errors) if needs_scanner => return Err(errors),
            Err(errors) => {
                let in_hints = errors.into_iter().filter(|error| error.span().is_some());
                problems.extend(in_hints.map(Problem::unread_scanner));
            }
        }
        problems.splice(..0, warnings.into_iter().map(Problem::of_reader));
        let paths = ingredients.paths();
        let Definition {
            files,
            grammar_file,
            ..
        } = ingredients.definition;
        Ok(Self {
            grammar,
            automaton,
            scanner,
            paths,
            files,
            grammar_file,
            problems,
        })
    }

    /// Adds the examples of the conflicts, which take time.
    pub fn report(&self) -> Report<'_> {
        Report {
            subject: self,
            conflicts: conflicts::explain(&self.grammar, &self.automaton),
        }
    }

    /// All warnings, with the conflicts as one.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let problems = self.problems.iter();
        let problems = problems.map(|problem| problem.diagnostic.clone());
        self.conflict_warning()
            .into_iter()
            .chain(problems)
            .collect()
    }

    /// `None` if the conflicts are just those that the grammar expects.
    pub(super) fn conflict_warning(&self) -> Option<Diagnostic> {
        self.automaton.conflict_warning(&self.grammar)
    }
}

impl Report<'_> {
    /// How many conflicts are counted but, for their number or their cost, not explained.
    pub(super) fn omitted_conflicts(&self) -> usize {
        let counts = self.subject.automaton.counts();
        counts.shift_reduce + counts.reduce_reduce - self.conflicts.len()
    }
}
