//! A parse as a table of its steps.

use std::io::{self, Write};

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::Input;
use yaxx_yacc::automaton::Action;
use yaxx_yacc::grammar::{Grammar, RuleId, SymbolId};

use super::listing::{Places, quoted, write_columns};
use super::notation::counted;
use crate::Source;
use crate::language::{Language, ParseOptions};
use crate::parser::{CellId, Driver, Event, MAX_STEPS, Observer, Parser, Step, Token};
use crate::tree::{Shape, Tree};

/// A longer stack is shown by its top, so that the output stays linear in the steps.
const STACK_WIDTH: usize = 56;

/// A parse with all its steps.
pub(crate) struct Trace<'a> {
    pub parser: &'a Parser,
    pub text: Vec<u8>,
    pub observer: Observer,
    /// It has the code in skipped text too, for which there are no steps.
    pub tree: Option<Tree>,
    pub shape: Shape,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Trace<'a> {
    pub fn record(
        language: &'a Language,
        source: &Source,
        options: ParseOptions,
    ) -> io::Result<Self> {
        let (file, text) = (source.name(), source.bytes().to_vec());
        let language = language.for_file(file);
        let parser = &language.parser;
        let mut scan = language.start_scanner().map_err(io::Error::other)?;
        let mut observer = Observer::new();
        let mut driver = Driver::new(parser, Input::whole(&text), &mut scan, options.recover);
        driver.report_to(&mut observer);
        let (finished, diagnostics) = driver.finish(file)?;
        if observer.is_full() {
            return Err(io::Error::other(format!(
                "its parse takes more than {MAX_STEPS} steps, the most that can be shown; try a part of it"
            )));
        }
        Ok(Self {
            parser,
            text,
            observer,
            tree: finished.map(|finished| language.tree_of(finished, options.shape)),
            shape: options.shape,
            diagnostics,
        })
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let steps = &self.observer.steps;
        let mut places = Places::new(&self.text);
        let row = |(index, step): (usize, &Step)| {
            [
                (index + 1).to_string(),
                places.at(step.lookahead.start),
                self.stack(step.before),
                self.lookahead(step.lookahead),
                self.action(step),
            ]
        };
        let heads = ["step", "at", "stack", "lookahead", "action"];
        write_columns(out, heads, steps.iter().enumerate().map(row))
    }

    /// What a step does, in words.
    pub fn action(&self, step: &Step) -> String {
        let grammar = &self.parser.grammar;
        let state = self.observer.cell(step.after).state.0;
        let action = match step.event {
            Event::Shift(SymbolId::ERROR) => format!("recover: shift error, go to {state}"),
            Event::Shift(_) => format!("shift, go to {state}"),
            Event::Reduce(rule) => format!("{}, go to {state}", reduction(grammar, rule)),
            Event::Accept => "accept".to_owned(),
            Event::DeadEnd => "dead end".to_owned(),
            Event::Error => "syntax error".to_owned(),
            Event::Back { tokens: 0 } => "undo the last reductions".to_owned(),
            Event::Back { tokens } => {
                format!("go back {} to reread", counted(tokens as usize, "token"))
            }
            Event::Discard { frames, tokens } => discard(frames, tokens),
            Event::Assume(token) => {
                format!("recover: assume {}, go to {state}", name(grammar, token))
            }
            Event::Complete { rule, dot } => {
                let lacking = &grammar.rule(rule).rhs[dot as usize..];
                let names: Vec<_> = lacking.iter().map(|&id| name(grammar, id)).collect();
                let assumed = match names.is_empty() {
                    true => String::new(),
                    false => format!("assume {}, ", names.join(" ")),
                };
                let reduction = reduction(grammar, rule);
                format!("recover: {assumed}{reduction}, go to {state}")
            }
        };
        if !self.is_fork(step) {
            return action;
        }
        format!(
            "fork: {action}; wins over {}",
            self.losers(step).join(" and ")
        )
    }

    /// Whether the step is the winning side of a GLR conflict.
    pub fn is_fork(&self, step: &Step) -> bool {
        let state = self.observer.cell(step.before).state;
        let rivals = self.parser.tables.rivals(state, step.lookahead.symbol);
        !rivals.is_empty() && matches!(step.event, Event::Shift(_) | Event::Reduce(_))
    }

    /// The other sides of a GLR conflict.
    fn losers(&self, step: &Step) -> Vec<String> {
        let Parser {
            grammar, tables, ..
        } = self.parser;
        let (state, token) = (self.observer.cell(step.before).state, step.lookahead.symbol);
        let sides = tables
            .rivals(state, token)
            .iter()
            .map(|&rule| Action::Reduce(rule));
        std::iter::once(tables.action(state, token))
            .chain(sides)
            .filter_map(|side| match side {
                Action::Shift(_) if step.event != Event::Shift(token) => Some("shift".to_owned()),
                Action::Accept => Some("accept".to_owned()),
                Action::Reduce(rule) if step.event != Event::Reduce(rule) => {
                    Some(reduction(grammar, rule))
                }
                _ => None,
            })
            .collect()
    }

    fn stack(&self, top: CellId) -> String {
        let mut pieces = Vec::new();
        let mut width = 0;
        for cell in self.observer.stack(top) {
            let piece = match cell.depth {
                0 => cell.state.0.to_string(),
                _ => format!(
                    "{} {}",
                    name(&self.parser.grammar, cell.symbol),
                    cell.state.0
                ),
            };
            width += piece.len() + 1;
            if width > STACK_WIDTH && cell.depth > 0 && !pieces.is_empty() {
                pieces.push(format!("…{}…", cell.depth));
                break;
            }
            pieces.push(piece);
        }
        pieces.reverse();
        pieces.join(" ")
    }

    fn lookahead(&self, token: Token) -> String {
        let name = name(&self.parser.grammar, token.symbol);
        let text = &self.text[token.span()];
        if text.is_empty() || name.starts_with('\'') || name.as_bytes().eq_ignore_ascii_case(text) {
            name.to_owned()
        } else {
            format!("{name} {}", quoted(text, 16))
        }
    }
}

fn name(grammar: &Grammar, symbol: SymbolId) -> &str {
    &grammar.symbol(symbol).name
}

fn reduction(grammar: &Grammar, rule: RuleId) -> String {
    let text = grammar.rule_text(grammar.rule(rule));
    format!("reduce {} ({text})", rule.0)
}

fn discard(frames: u32, tokens: u32) -> String {
    let (popped, skipped) = (
        counted(frames as usize, "symbol"),
        counted(tokens as usize, "token"),
    );
    match (frames, tokens) {
        (_, 0) => format!("recover: pop {popped}"),
        (0, _) => format!("recover: discard {skipped}"),
        _ => format!("recover: pop {popped}, discard {skipped}"),
    }
}
