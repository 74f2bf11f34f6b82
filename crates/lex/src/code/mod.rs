//! The user's C as one program: the scanner, the grammar's code, and the files that they need.
//!
//! `units` generates what Flex and Bison would, the crate `yaxx-c` compiles it, and what is left is
//! the code that can change a token. Actions that always do the same are then settled for good.

pub(crate) mod calls;
mod effects;
mod endings;
mod flex_unit;
mod grammar_unit;
mod names;
mod parts;
mod units;

use std::ops::Range;

use calls::Call;
pub(crate) use effects::{Effect, Outcome};
pub use endings::Ending;
use names::Names;
use parts::Parts;
use serde::{Deserialize, Serialize};
use units::Units;
use yaxx_c::preprocess::Includes;
use yaxx_c::{Compiled, Entry, FunctionId, Opening, Origin, Program, Variable, WaySummary};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_yacc::grammar::{Grammar, RuleId};

use crate::spec::Spec;
use crate::{ScannerOptions, ScannerSource};

/// A `yylex` that names more tokens than this does some scanning of its own.
const MAX_TOKENS_OF_WRAPPER: usize = 7;

/// A scanner's code, ready to run.
#[derive(Serialize, Deserialize)]
pub(crate) struct Code {
    pub program: Program,
    /// Gives the next token as the parser would get it.
    pub next: FunctionId,
    flex_function: Option<FunctionId>,
    pub style: Style,
    /// The functions that may set up the scanner. The first that comes to `yyparse` counts.
    pub setups: Vec<FunctionId>,
    /// Runs next: `YY_USER_INIT`, or the assignment for the hint `input`.
    pub begin: Option<FunctionId>,
    /// Runs `YY_INPUT`, if that reads a stream.
    pub fill: Option<FunctionId>,
    /// The code reads a standard stream, or the hint `input` says how else it reads.
    pub reads_input: bool,
    pub variables: Variables,
    /// By case.
    pub effects: Vec<Option<Effect>>,
    /// By case: how it ends for a sample, if it mostly depends on the text alone; see `scan::words`.
    pub goes_by_text: Vec<Option<Outcome>>,
    /// The cases that name `yytext`, in ascending order.
    pub text_users: Vec<usize>,
    pub steering_rules: Vec<RuleId>,
    pub steering_actions: Vec<FunctionId>,
    pub endings: Vec<(RuleId, Ending)>,
    /// The functions whose results are tokens, and the results that mean an error.
    token_functions: Vec<FunctionId>,
    pub failures: Vec<i64>,
    pub returned: ReturnedCodes,
    pub comment_openers: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Style {
    /// The parser calls the function that Flex makes, which starts so.
    Direct(Opening),
    /// A function of the user's stands between them.
    Wrapped,
    /// There is no Flex file.
    HandWritten,
}

/// Flex's, as far as code that matters uses them.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Variables {
    pub condition: Variable,
    pub text: Variable,
    pub length: Variable,
    /// Only with `%option yylineno`.
    pub line: Variable,
    pub stack_depth: Variable,
    /// Where `yytext` points, and whether pointers into it outlast their action.
    pub buffer: i64,
    pub is_text_kept: bool,
}

/// What the scanner may return, as far as reading it tells.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ReturnedCodes {
    /// In ascending order.
    pub codes: Vec<i64>,
    /// Whether some action returns a byte of the text, so any code below 256.
    pub any_byte: bool,
    /// Whether no action can return anything else.
    pub is_complete: bool,
    /// Returned names that are no token of the grammar, with their spans in the scanner file.
    pub unknown_names: Vec<(String, Range<usize>)>,
}

impl Code {
    /// `None` if there is no Flex file, and no `yylex` that scans by itself.
    pub fn build(
        source: &ScannerSource,
        spec: Option<&Spec>,
        options: &ScannerOptions,
        includes: &mut dyn Includes,
    ) -> Result<Option<Self>, Vec<Diagnostic>> {
        let conditions = spec.iter().flat_map(|it| &it.conditions);
        let mut names = Names::new(source.grammar, conditions.map(|it| &*it.name));
        let units = Units::read(source, spec, options, &names, includes)?;
        names.error_function = units.grammar.error_function.clone();
        names.flex_function = units
            .flex
            .as_ref()
            .map(|it| it.function.clone())
            .unwrap_or_default();
        let mut parts = Parts::new(&units, &names, options);
        let Some((next, flex_function)) = parts.scanning_functions(&units) else {
            return Ok(None);
        };
        let fill = parts
            .flex_function("__yy_fill")
            .filter(|&it| parts.reads_stream(it));
        let begin = parts
            .flex_function("__yy_begin")
            .or_else(|| parts.function("__yy_point"));
        let mut setups = parts.setups(&units.grammar.parse_function);
        let reads_input = setups
            .iter()
            .chain([&next])
            .any(|&it| parts.reads_stream(it))
            || options.input.is_some();
        let actions = grammar_unit::actions(source.grammar);
        let mut actions: Vec<_> = actions
            .filter_map(|(rule, _)| Some((rule, parts.function(&grammar_unit::action_name(rule))?)))
            .collect();
        let endings = parts.endings(source.grammar, &names);

        let watched = [next]
            .into_iter()
            .chain(fill)
            .chain(begin)
            .map(|it| (it, true));
        let others = setups
            .iter()
            .chain(actions.iter().map(|it| &it.1))
            .map(|&it| (it, false));
        let entries: Vec<_> = watched
            .chain(others)
            .map(|(function, is_watched)| Entry {
                function,
                is_watched,
            })
            .collect();
        let Compiled {
            program,
            shared,
            results,
        } = parts.compiler.finish(&entries)?;
        // Such a `yylex` is a wrapper, whose Flex file has yet to be found.
        let calls_another = results
            .unknown
            .iter()
            .any(|it| matches!(it.origin, Origin::Call | Origin::Getter));
        if spec.is_none()
            && calls_another
            && !reads_input
            && results.values.len() <= MAX_TOKENS_OF_WRAPPER
            && !results.any_byte
        {
            return Ok(None);
        }
        actions.retain(|action| program.does_something(action.1));
        if !setups.iter().any(|&it| program.changes_state(it)) {
            setups.clear();
        }
        let mut code = Self {
            next,
            style: match flex_function {
                None => Style::HandWritten,
                Some(it) if program.only_calls(next, it) && !program.is_recursive(it) => {
                    Style::Direct(program.opening(it, Call::Match as u8))
                }
                Some(_) => Style::Wrapped,
            },
            setups,
            begin: begin.filter(|&it| program.does_something(it)),
            fill,
            reads_input,
            variables: Variables::of(&shared, spec),
            effects: Vec::new(),
            goes_by_text: Vec::new(),
            text_users: units
                .flex
                .as_ref()
                .map(|it| it.text_users.clone())
                .unwrap_or_default(),
            flex_function,
            steering_rules: actions.iter().map(|it| it.0).collect(),
            steering_actions: actions.iter().map(|it| it.1).collect(),
            endings,
            token_functions: program
                .callees(next)
                .into_iter()
                .chain(flex_function)
                .collect(),
            failures: names.failures.clone(),
            returned: ReturnedCodes::of(results, source),
            comment_openers: units.grammar.comment_openers.clone(),
            program,
        };
        code.settle_effects(spec);
        Ok(Some(code))
    }

    /// See [`yaxx_c::Host::aversion`]. An error is the least likely, then an end of the input at
    /// the wrong time, and then a change of buffers.
    pub fn aversion(&self, way: &WaySummary, is_at_end: bool) -> u8 {
        let result = way
            .returns
            .filter(|it| self.token_functions.contains(&it.0))
            .map(|it| it.1);
        let fails = result.is_some_and(|it| self.failures.contains(&it));
        let ends = way.quits || result.is_some_and(|it| it <= 0);
        let changes_buffer = [Call::SwitchBuffer, Call::LeaveBuffer]
            .iter()
            .any(|&it| way.calls.contains(&(it as u8)));
        4 * u8::from(fails) + 2 * u8::from(ends != is_at_end) + u8::from(changes_buffer)
    }
}

impl Variables {
    /// The last is the buffer. It is named only so that it counts as the host's.
    const NAMES: [&str; 6] = [
        "__yy_start",
        "yytext",
        "yyleng",
        "yylineno",
        "yy_start_stack_ptr",
        "__yy_text",
    ];

    fn of(shared: &[yaxx_c::Shared], spec: Option<&Spec>) -> Self {
        let [condition, text, length, line, stack_depth, _] = shared else {
            return Self::default();
        };
        let counts_lines =
            spec.is_some_and(|it| it.options.counts_lines || it.options.lex_compatible);
        Self {
            condition: condition.variable,
            text: text.variable,
            length: length.variable,
            line: if counts_lines {
                line.variable
            } else {
                Variable::Unused
            },
            stack_depth: stack_depth.variable,
            buffer: text.first_value,
            is_text_kept: text.is_kept
                && !spec.is_some_and(|it| it.options.text_is_array || it.options.lex_compatible),
        }
    }
}

impl ReturnedCodes {
    fn of(results: yaxx_c::Results, source: &ScannerSource) -> Self {
        let (constants, others): (Vec<_>, Vec<_>) = results
            .unknown
            .into_iter()
            .partition(|it| it.origin == Origin::Constant);
        let file = source.flex_file.unwrap_or(source.grammar_file).file;
        let placed = constants
            .into_iter()
            .filter_map(|it| Some((it.text, it.span.filter(|it| it.file == file)?.range())));
        let mut unknown_names: Vec<_> = placed.collect();
        unknown_names.sort_by_key(|it| it.1.start);
        Self {
            codes: results.values,
            any_byte: results.any_byte,
            is_complete: !results.is_computed && others.is_empty(),
            unknown_names,
        }
    }
}

/// For each symbol, whether some rule has it.
pub(crate) fn used_symbols(grammar: &Grammar) -> Vec<bool> {
    let mut is_used = vec![false; grammar.symbols.len()];
    for symbol in grammar.rules.iter().flat_map(|rule| &rule.rhs) {
        is_used[symbol.index()] = true;
    }
    is_used
}
