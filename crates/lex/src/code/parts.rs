//! Finds the functions by which yaxx comes into the program, once the compiler has its units.

use rustc_hash::FxHashSet;
use yaxx_c::{Compiler, FunctionId, UnitId, UnitKind};
use yaxx_yacc::grammar::{Grammar, RuleId, SymbolId};

use super::calls::Call;
use super::names::Names;
use super::units::Units;
use super::{Ending, Variables, endings, grammar_unit};
use crate::ScannerOptions;

/// Of the functions that call `yyparse`, and of those that call them. They are tried if `main` does not come to it.
const MAX_CALLERS: usize = 4;

pub(super) struct Parts<'a> {
    pub compiler: Compiler<'a>,
    flex: Option<UnitId>,
    grammar: UnitId,
}

impl<'a> Parts<'a> {
    pub fn new(units: &Units, names: &'a Names, options: &ScannerOptions) -> Self {
        let mut compiler = Compiler::new(names, &units.library, options.settings);
        names
            .constants()
            .for_each(|name| compiler.declare_constant(&name));
        let flex = units
            .flex
            .as_ref()
            .map(|it| compiler.add_unit(UnitKind::Program, &it.tokens));
        let grammar = compiler.add_unit(UnitKind::Program, &units.grammar.tokens);
        for tokens in &units.sources {
            compiler.add_unit(UnitKind::Program, tokens);
        }
        compiler.add_unit(UnitKind::Hint, &units.hints);
        for name in Variables::NAMES {
            flex.iter()
                .for_each(|&unit| compiler.share(unit, name, name == Variables::NAMES[0]));
        }
        Self {
            compiler,
            flex,
            grammar,
        }
    }

    pub fn function(&mut self, name: &str) -> Option<FunctionId> {
        self.compiler.function(self.grammar, name)
    }

    pub fn flex_function(&mut self, name: &str) -> Option<FunctionId> {
        self.compiler.function(self.flex?, name)
    }

    pub fn reads_stream(&self, function: FunctionId) -> bool {
        let mut reads = Call::READS.into_iter().chain([Call::Scanned as u8]);
        reads.any(|it| self.compiler.caller_of_host(function, it).is_some())
    }

    /// The one that gives the parser its tokens, and the one that Flex makes.
    pub fn scanning_functions(
        &mut self,
        units: &Units,
    ) -> Option<(FunctionId, Option<FunctionId>)> {
        if self.flex.is_none() {
            self.function(&units.grammar.lex_function)?;
            return Some((self.function("__yy_next")?, None));
        }
        // What the parser calls may be in a file that was not read. Then it is taken for Flex's.
        [self.function("__yy_next"), self.flex_function("__yy_flex")]
            .into_iter()
            .flatten()
            .find_map(|next| {
                Some((
                    next,
                    Some(self.compiler.caller_of_host(next, Call::Match as u8)?),
                ))
            })
    }

    pub fn setups(&mut self, parse_function: &str) -> Vec<FunctionId> {
        let callers_of = |name: &str| {
            let mut callers = self.compiler.functions_naming(name);
            callers.retain(|it| it != "main" && it != name && !it.starts_with("__yy"));
            callers.truncate(MAX_CALLERS);
            callers
        };
        let inner = callers_of(parse_function);
        let outer = inner.iter().flat_map(|it| callers_of(it)).take(MAX_CALLERS);
        let callers = [inner.clone(), outer.collect()].concat();
        let mut setups =
            Vec::from_iter(["__yy_main", "__yy_main_with_file"].map(|name| self.function(name)));
        setups.extend(
            callers
                .iter()
                .map(|name| self.compiler.call_of(self.grammar, name)),
        );
        setups.push(self.function("__yy_yyparse"));
        let parses = |&it: &FunctionId| {
            self.compiler
                .caller_of_host(it, Call::Parse as u8)
                .is_some()
        };
        setups.into_iter().flatten().filter(parses).collect()
    }

    /// The rules with the token `error` aside, which only recovery comes to.
    pub fn endings(&mut self, grammar: &Grammar, names: &Names) -> Vec<(RuleId, Ending)> {
        let words = [
            grammar_unit::ACCEPT,
            grammar_unit::REFUSE,
            "yyerror",
            &names.error_function,
        ];
        let functions: FxHashSet<_> = words
            .iter()
            .flat_map(|it| self.compiler.functions_naming(it))
            .collect();
        let rules =
            grammar_unit::actions(grammar).map(|(rule, _)| (rule, grammar_unit::action_name(rule)));
        let rules = rules.filter(|(rule, name)| {
            functions.contains(name) && !grammar.rule(*rule).rhs.contains(&SymbolId::ERROR)
        });
        rules
            .filter_map(|(rule, name)| {
                Some((
                    rule,
                    endings::of(&self.compiler.statements(self.grammar, &name), names)?,
                ))
            })
            .collect()
    }
}
