//! Parses code that need not be a whole of anything, into a row of subtrees and tokens.
//!
//! The hint gives some *surroundings*: tokens to put before and after the code. An ordinary parse
//! is tried in each, and the subtrees that lie wholly in the code are taken from the best:
//!
//! ```text
//! void f ( ) {   if ( n > 1 ) {   ; }
//! before         code             after       gives IF '(' expression ')' '{'
//! ```
//!
//! Where the best stops short, the rest of the code is tried anew. At worst there are only tokens.

use std::ops::Range;

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::{Input, Kind, Lexemes};
use yaxx_text::steps::Steps;
use yaxx_yacc::grammar::RuleId;

use crate::hints::{SkippedCode, Surroundings};
use crate::parser::definition::Parser;
use crate::parser::driver::Driver;
use crate::parser::machine::{Machine, Memory};
use crate::parser::tokens::{TokenBuffer, TokenSource};
use crate::tree::{Entry, Rows};

/// Past these steps for a file, the rest of its skipped code has only tokens. Prose under `#if 0`,
/// which fails at every word, takes the most.
const FIRST_STEPS: u64 = 20_000_000;
const STEPS_PER_BYTE: u64 = 8;
const STEPS_PER_TRIAL: usize = 200;
/// Other readings must carry a parse this many lexemes further, or they may just be making sense
/// of what has none.
const MIN_GAIN: usize = 16;
/// A trial often fails at once, so it is handed few lexemes at a time.
const BATCH: usize = 32;

type Lexeme = (Kind, Range<usize>);

pub(super) struct Fragments<'a> {
    parser: &'a Parser,
    text: &'a [u8],
    memory: &'a mut Memory,
    steps: Steps,
}

/// How a parse in one of the surroundings went.
struct Trial {
    is_accepted: bool,
    /// The kinds of the code's lexemes that it took, as the hints have left them.
    taken: Vec<Kind>,
    log: Vec<Entry>,
    /// Those of its entries that lie between the tokens of the surroundings.
    entries: Range<usize>,
}

/// The lexemes of a trial, in the place of a scanner.
struct Replay<I>(I);

impl<'a> Fragments<'a> {
    pub fn new(parser: &'a Parser, text: &'a [u8], memory: &'a mut Memory) -> Self {
        let steps = Steps::new(FIRST_STEPS + STEPS_PER_BYTE * text.len() as u64);
        Self {
            parser,
            text,
            memory,
            steps,
        }
    }

    /// `names` are plain names in this code, whatever the file makes of them, as a macro's parameters are.
    pub fn add(
        &mut self,
        rows: &mut Rows,
        mut code: &[Lexeme],
        hint: &SkippedCode,
        names: &[Range<usize>],
    ) {
        let mut is_first = true;
        while let [(kind, span), rest @ ..] = code {
            if !kind.is_token() {
                rows.add_lexeme(*kind, span.end);
                code = rest;
                continue;
            }
            let length = code.iter().rposition(|it| it.0.is_token()).unwrap_or(0) + 1;
            // A stray word is no expression, unless it is all that there is.
            let is_worthwhile = |it: &Trial| it.taken.len() > 1 || is_first && length == 1;
            match self
                .best(&code[..length], hint, names)
                .filter(is_worthwhile)
            {
                Some(trial) => {
                    rows.add_subtrees(&trial.log, trial.entries);
                    for (&now, (scanned, span)) in trial.taken.iter().zip(code) {
                        rows.add_lexeme(if scanned.is_token() { now } else { *scanned }, span.end);
                    }
                    code = &code[trial.taken.len()..];
                }
                None => {
                    rows.add_token(*kind, span.end);
                    code = rest;
                }
            }
            is_first = false;
        }
    }

    /// The first that is accepted, or else the first that gets furthest.
    fn best(
        &mut self,
        code: &[Lexeme],
        hint: &SkippedCode,
        names: &[Range<usize>],
    ) -> Option<Trial> {
        let mut best: Option<Trial> = None;
        for may_reread in [false, true] {
            let plain = best.as_ref().map_or(0, |it| it.taken.len());
            if plain == code.len() {
                break;
            }
            for surroundings in &hint.within {
                let Some(trial) = self.try_out(code, surroundings, names, may_reread) else {
                    return best;
                };
                let symbol = |entry: &Entry| self.memory.chains().innermost(entry.label.chain());
                if trial
                    .log
                    .iter()
                    .filter_map(symbol)
                    .any(|it| hint.without.contains(&it))
                {
                    continue;
                }
                if trial.is_accepted {
                    return Some(trial);
                }
                let length = trial.taken.len();
                let is_sound = !may_reread || length == code.len() || length >= plain + MIN_GAIN;
                if is_sound && length > best.as_ref().map_or(0, |it| it.taken.len()) {
                    best = Some(trial);
                }
            }
        }
        best
    }

    /// `None` if the steps are used up.
    fn try_out(
        &mut self,
        code: &[Lexeme],
        around: &Surroundings,
        names: &[Range<usize>],
        may_reread: bool,
    ) -> Option<Trial> {
        self.steps.spend(STEPS_PER_TRIAL + names.len())?;
        let (start, end) = (code.first()?.1.start, code.last()?.1.end);
        // The branches of a conditional within are read one after the other, whatever comes of it.
        let own = code
            .iter()
            .map(|(kind, span)| (if kind.is_token() { *kind } else { Kind::SPACE }, span.end));
        let lexemes = ([(Kind::SKIP, start)].into_iter())
            .chain(around.before.iter().map(|&kind| (kind, start)))
            .chain(own)
            .chain(around.after.iter().map(|&kind| (kind, end)))
            .chain([(Kind::END, end)]);
        let mut replay = Replay(lexemes);
        let tokens = TokenBuffer::new(Input::whole(self.text), &mut replay, self.parser);
        let first = tokens.lexemes().len() + 1 + around.before.len();
        let after = tokens.position(first + code.len());

        let names = names.iter().map(|span| &self.text[span.clone()]);
        let machine =
            Machine::for_fragment(self.parser, tokens, std::mem::take(self.memory), names);
        let (machine, is_accepted) = Driver::run_fragment(machine, may_reread.then_some(after));
        let (tokens, cursor) = (machine.tokens(), machine.cursor().min(after));
        self.steps
            .spend(machine.budget().spent() as usize + tokens.lexemes().len());
        let (before, own) = tokens.lexemes().kinds[..tokens.index(cursor)]
            .split_at(first.min(tokens.index(cursor)));
        let own = &own[..own
            .iter()
            .rposition(|it| it.is_token())
            .map_or(0, |last| last + 1)];
        let [before, inside] =
            [before, own].map(|kinds| kinds.iter().filter(|it| it.is_token()).count());
        let taken = own.to_vec();

        let log;
        (log, *self.memory) = machine.finish_fragment();
        let mut leaves = (0..log.len()).filter(|&it| log[it].label.is_token());
        let start = leaves
            .by_ref()
            .take(before)
            .last()
            .map_or(0, |last| last + 1);
        let entries = start..leaves.nth(inside).unwrap_or(log.len());
        Some(Trial {
            is_accepted,
            taken,
            log,
            entries,
        })
    }
}

impl<I: Iterator<Item = (Kind, usize)>> TokenSource for Replay<I> {
    fn scan(&mut self, _: &mut Input, out: &mut Lexemes, _: usize) {
        self.0
            .by_ref()
            .take(BATCH)
            .for_each(|(kind, end)| out.push(kind, end));
    }

    fn rebase(&mut self, _: &[u8]) {}

    fn run_parser_action(&mut self, _: RuleId, _: &mut Input) {}

    fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        Vec::new()
    }
}
