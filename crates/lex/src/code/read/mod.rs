//! Reads C and C++ leniently, straight into a flow graph with names resolved to slots.
//!
//! Headers are never seen, so any name may be a type, a macro or a variable. A method that
//! cannot read its construct gives `None`, and the nearest argument, condition or statement
//! becomes unknown.

mod call;
mod cursor;
mod declaration;
mod expression;
mod flow;
mod globals;
mod names;
mod operand;
mod statement;
mod top_level;
mod types;
mod vocabulary;

use std::rc::Rc;

use cursor::Cursor;
use flow::{Body, Owner};
use names::Names;
use rustc_hash::FxHashMap;
use top_level::Definition;
pub(super) use vocabulary::failure_codes;
use yaxx_text::diagnostic::Diagnostic;

use super::expr::Expr;
use super::graph::{Code, END, FunctionId, Name, Node, NodeId, Origin};
use super::lexer::{self, Token};
use super::macros::{MAX_ARGUMENT_DEPTH, MAX_EXPANSION, TooLarge};
use super::preprocess::Preprocessor;
use super::{Fragment, ProgramSource};

/// Of the code that is read; see [`Code::weight`].
const MAX_WEIGHT: usize = 5_000_000;

struct Reader<'a> {
    source: &'a ProgramSource<'a>,
    code: Code,
    cursor: Cursor,
    names: Names,
    body: Body,
    /// By [`FunctionId`].
    definitions: Vec<Definition>,
    overloads: FxHashMap<Rc<str>, Vec<FunctionId>>,
    /// Functions that are called and not yet read. The others are never read.
    pending: Vec<FunctionId>,
    /// Assignments that give globals their first values.
    initializers: Vec<Expr>,
    failure_codes: Vec<i64>,
    is_in_hint: bool,
    /// Whether the file sorts a table as it runs, which is not followed.
    calls_qsort: bool,
}

pub(super) fn read(source: &ProgramSource) -> Result<(Code, Vec<Diagnostic>), Vec<Diagnostic>> {
    let mut reader = Reader {
        source,
        code: Code {
            nodes: vec![Node::End],
            condition_count: source.conditions.len(),
            ..Code::default()
        },
        cursor: Cursor::default(),
        names: Names::new(source),
        body: Body::default(),
        definitions: Vec::new(),
        overloads: FxHashMap::default(),
        pending: Vec::new(),
        initializers: Vec::new(),
        failure_codes: failure_codes(source.grammar),
        is_in_hint: false,
        calls_qsort: false,
    };
    reader.predeclare();
    reader.program().map_err(|limit| vec![too_large(limit)])?;
    reader.settle_globals()?;
    if reader.cursor.is_exhausted() || reader.code.weight() > MAX_WEIGHT {
        let error = Diagnostic::error("the scanner's code is too large or too tangled to read");
        return Err(error.into());
    }
    let warnings = reader.idle_parser_names();
    Ok((reader.code, warnings))
}

impl Reader<'_> {
    fn program(&mut self) -> Result<(), TooLarge> {
        let source = self.source;
        let mut preprocessor = Preprocessor::new()?;
        self.hint(&mut preprocessor)?;

        // A macro holds from where it is defined, but a function or variable everywhere.
        let rules_start = source
            .entry
            .iter()
            .chain(&source.actions)
            .map(|f| f.offset)
            .min();
        let (before, after): (Vec<_>, Vec<_>) = (source.declarations.iter())
            .partition(|fragment| rules_start.is_none_or(|start| fragment.offset <= start));
        let declarations = preprocessor.run(&tokens_of(&before))?;
        let entry = preprocessor.run(&tokens_of(&source.entry))?;
        let mut hook = |name: &str| match preprocessor.macros.is_defined(name) {
            true => preprocessor.run(&lexer::tokenize(name.as_bytes(), None)),
            false => Ok(Vec::new()),
        };
        let (user_init, user_action) = (hook("YY_USER_INIT")?, hook("YY_USER_ACTION")?);
        let actions = source
            .actions
            .iter()
            .map(|action| preprocessor.run(&tokens_of(&[*action])));
        let actions = actions.collect::<Result<Vec<_>, _>>()?;
        let after = preprocessor.run(&tokens_of(&after))?;
        self.calls_qsort = (declarations.iter().chain(&after).chain(&entry)).any(|t| t.is("qsort"));
        self.top_level(declarations);
        self.top_level(after);

        self.yylex(entry, [user_init, user_action], actions);
        for action in source.parser_actions {
            self.body = Body::of(Owner::Parser);
            let tokens = preprocessor.run(&chosen_tokens(action, source.parser_names))?;
            let start = self.scoped_statements(tokens);
            self.code.parser_actions.push(start);
        }
        while let Some(function) = self.pending.pop() {
            self.function_body(function);
        }
        Ok(())
    }

    /// These parts share their labels and outermost variables.
    fn yylex(&mut self, entry: Vec<Token>, hooks: [Vec<Token>; 2], actions: Vec<Vec<Token>>) {
        self.names.open_scope();
        self.body = Body::of(Owner::Entry);
        self.code.entry = self.statements(entry);
        self.body.owner = Owner::Action;
        [self.code.user_init, self.code.user_action] =
            hooks.map(|hook| self.scoped_statements(hook));
        for action in actions {
            let start = self.scoped_statements(action);
            self.code.actions.push(start);
        }
        self.names.close_scope();
    }

    /// Warns of each name in the hint `parser-actions` that can have no effect.
    fn idle_parser_names(&self) -> Vec<Diagnostic> {
        let is_called = |name: &Name| {
            !matches!(
                name.origin,
                Origin::Variable | Origin::Constant | Origin::Semantic
            )
        };
        let warning = |name: &String| {
            let problem = if !self
                .source
                .parser_actions
                .iter()
                .any(|action| action.contains(name))
            {
                "no action of the grammar uses"
            } else if self
                .code
                .names
                .iter()
                .any(|unknown| unknown.text == *name && is_called(unknown))
            {
                "neither the scanner nor the hint `code` defines"
            } else {
                return None;
            };
            Some(Diagnostic::warning(format!(
                "`parser-actions` names `{name}`, which {problem}"
            )))
        };
        self.source
            .parser_names
            .iter()
            .filter_map(warning)
            .collect()
    }

    /// Reads the hint's code, and keeps the file from making macros of what it defines.
    fn hint(&mut self, preprocessor: &mut Preprocessor) -> Result<(), TooLarge> {
        self.is_in_hint = true;
        self.top_level(preprocessor.run(&lexer::tokenize(self.source.hint_code.as_bytes(), None))?);
        self.is_in_hint = false;
        self.names.keep_as_hinted();
        preprocessor.macros.reserve_defined();
        for name in self.names.hinted.iter().chain(self.overloads.keys()) {
            preprocessor.macros.reserve(name.clone());
        }
        Ok(())
    }

    fn scoped_statements(&mut self, tokens: Vec<Token>) -> NodeId {
        self.names.open_scope();
        let start = self.statements(tokens);
        self.names.close_scope();
        start
    }

    fn statements(&mut self, tokens: Vec<Token>) -> NodeId {
        if tokens.is_empty() {
            return END;
        }
        self.cursor.load(tokens);
        let start = self.label();
        self.body.current = start;
        while self.cursor.peek().is_some() {
            if !self.cursor.eat("}") {
                self.statement();
            }
        }
        start
    }
}

fn tokens_of(fragments: &[Fragment]) -> Vec<Token> {
    let tokens = |fragment: &Fragment| lexer::tokenize(fragment.text, Some(fragment.offset));
    fragments.iter().flat_map(tokens).collect()
}

/// The tokens of a grammar's action, with the calls and assignments of `names` marked;
/// none if it has no such thing.
fn chosen_tokens(action: &str, names: &[String]) -> Vec<Token> {
    const USES: &[&str] = &[
        "(", "=", "+=", "-=", "|=", "&=", "^=", "++", "--", ".", "->", "[",
    ];
    if !names.iter().any(|name| action.contains(name)) {
        return Vec::new();
    }
    let mut tokens = lexer::tokenize(action.as_bytes(), None);
    for index in 0..tokens.len() {
        let previous = index.checked_sub(1).map(|previous| &tokens[previous]);
        let is_used = tokens.get(index + 1).is_some_and(|next| next.is_any(USES))
            || previous.is_none_or(|previous| previous.is_any(&["++", "--", ";", "{", "}"]));
        tokens[index].is_chosen = is_used && names.iter().any(|name| tokens[index].is(name));
    }
    tokens
}

fn too_large(TooLarge(offset): TooLarge) -> Diagnostic {
    let error = Diagnostic::error("the scanner's macros expand to too much code").note(format!(
        "the limits are {MAX_EXPANSION} tokens in all and {MAX_ARGUMENT_DEPTH} calls within calls"
    ));
    match offset {
        Some(offset) => error.at(offset..offset + 1),
        None => error,
    }
}
