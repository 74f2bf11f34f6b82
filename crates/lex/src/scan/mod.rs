//! Runs a scanner over an input.
//!
//! Most text goes through `plain`, which only knows rules that return a token or skip white
//! space. The rest is taken one match at a time by `rules`: `matcher` finds it, its action moves
//! the `cursor`, and `grouping` decides which lexeme it belongs to. All that is paid from a `budget`.
//!
//! The user's code runs on a machine, with `host` as its world. It may stand before the rules
//! (`filter`), after them (`wrapper`) or in their place (`hand_written`).

mod budget;
mod cursor;
mod end;
mod filter;
mod grouping;
mod guesses;
mod hand_written;
mod host;
mod matcher;
mod plain;
mod reports;
mod rules;
mod running;
mod stream;
mod text;
mod token_search;
mod words;
mod wrapper;
mod writer;

pub use budget::MAX_STALLED_MATCHES;
use cursor::Cursor;
use filter::Filter;
use grouping::MatchGrouping;
use guesses::Choices;
pub use guesses::{Choice, Doubt};
use host::Side;
use matcher::Matcher;
use plain::PlainScan;
use reports::Reports;
pub(crate) use words::SpareTables;
use wrapper::Staged;
pub use writer::Writer;
use yaxx_c::{FunctionId, Machine};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::{Input, Kind, Lexemes};
use yaxx_yacc::grammar::RuleId;

use super::Scanner;
use super::code::Style;
use crate::is_space;

/// For one run of an action of the grammar.
const MAX_ACTION_STEPS: usize = 1_000_000;

/// One run of a [`Scanner`] over one input.
pub struct Scan<'a> {
    scanner: &'a Scanner,
    machine: Machine<'a>,
    cursor: Cursor,
    side: Side,
    matcher: Matcher,
    plain: PlainScan<'a>,
    grouping: MatchGrouping<'a>,
    filter: Option<Box<Filter>>,
    staged: Staged,
    phase: Phase,
    /// The next match is the first of a call of `yylex`.
    is_entering: bool,
    /// The machine waits for a match, and has run nothing since the code before the first rule.
    is_fresh: bool,
    /// The condition in which `yytext` began, which `yymore` may have been several matches ago.
    text_condition: u32,
    /// How many more times `<<EOF>>` rules may run, once the input has ended.
    end_steps: Option<usize>,
    /// A hand-written scanner has been seen to keep a character for its next call.
    keeps_lookahead: bool,
    /// How far in the stream it has read.
    read_to: usize,
    /// The actions of the grammar that could not be run to their ends.
    given_up: Vec<FunctionId>,
    origins: Option<Vec<Origin>>,
    choices: Choices,
    reports: Reports,
}

/// Where a token came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// `None` for code outside the rules.
    pub rule: Option<u32>,
    pub condition: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Unstarted,
    Running,
    /// An action gave up; what is left of the input is an error.
    Aborted,
    Ended,
}

impl<'a> Scan<'a> {
    pub(super) fn new(scanner: &'a Scanner) -> Self {
        Self {
            scanner,
            machine: Machine::new(&scanner.code.program),
            cursor: Cursor::new(),
            side: Side::default(),
            matcher: Matcher::default(),
            plain: PlainScan::new(scanner),
            grouping: MatchGrouping::new(scanner),
            filter: None,
            staged: Staged::default(),
            phase: Phase::Unstarted,
            is_entering: true,
            is_fresh: false,
            text_condition: 0,
            end_steps: None,
            keeps_lookahead: false,
            read_to: 0,
            given_up: Vec::new(),
            origins: None,
            choices: Choices::default(),
            reports: Reports::default(),
        }
    }

    /// Appends lexemes up to and including the `tokens`th token, or the final [`Kind::END`].
    pub fn run(&mut self, input: &mut Input, out: &mut Lexemes, tokens: usize) {
        let first_new = out.len();
        let mut writer = Writer::new(out, tokens);
        if self.phase == Phase::Unstarted {
            self.set_up(input, writer.end());
        }
        match self.filter.is_some() {
            true => self.run_filtered(input, &mut writer),
            false => self.run_on(input, &mut writer),
        }
        self.choices.locate(out, first_new, tokens);
    }

    fn run_on(&mut self, input: &mut Input, out: &mut Writer) {
        match self.scanner.code.style {
            Style::Direct(_) => self.run_rules(input, out),
            Style::Wrapped => self.run_wrapper(input, out),
            Style::HandWritten => self.run_hand_written(input, out),
        }
        if self.phase == Phase::Aborted && out.wanted_tokens > 0 {
            self.finish(Kind::ERROR, input, out);
        }
    }

    /// To be called before the input drops these first bytes, all of them in lexemes.
    pub fn rebase(&mut self, discarded: &[u8]) {
        self.side.stream.origin += discarded.len();
        if self.filter.is_none() {
            self.side.text.rebase(
                discarded,
                &self.scanner.code.variables,
                &mut self.machine.state,
            );
            let count = self.cursor.rebase(discarded);
            self.grouping.rebase(count);
            self.matcher.rebase(count);
            self.staged.rebase(count);
        }
    }

    /// Runs what a rule's action does to the scanner, if it does anything.
    pub fn run_parser_action(&mut self, rule: RuleId, input: &mut Input) {
        let code = &self.scanner.code;
        let Ok(index) = code.steering_rules.binary_search(&rule) else {
            return;
        };
        self.ensure_set_up(input);
        let action = code.steering_actions[index];
        if self.phase == Phase::Running && !self.given_up.contains(&action) {
            self.side.action_steps = Some(MAX_ACTION_STEPS);
            self.cursor.protect_text();
            self.on_scanned_text(input, |this, text| this.run_aside(action, text));
            self.side.action_steps = None;
        }
    }

    pub(super) fn begin_in(&mut self, condition: u32, input: &mut Input) {
        self.ensure_set_up(input);
        self.cursor.condition = condition;
    }

    fn ensure_set_up(&mut self, input: &mut Input) {
        if self.phase == Phase::Unstarted {
            let before = Lexemes::before_scanning(input.bytes());
            self.set_up(input, before.start(before.len()));
        }
    }

    /// Their spans are places in the input, as it was when they arose.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.reports.diagnostics)
    }

    /// Ends the lexemes; input that was not scanned becomes one of the kind `rest`.
    fn finish(&mut self, rest: Kind, input: &mut Input, out: &mut Writer) {
        while input.fill() {}
        let bytes = input.bytes();
        self.grouping.finish(bytes, out);
        if rest == Kind::SKIP {
            self.warn_of_unread(self.cursor.position.max(out.end()), bytes);
        }
        out.skip(rest, bytes.len(), bytes);
        out.token(Kind::END, bytes.len(), bytes);
        self.phase = Phase::Ended;
    }

    fn warn_of_unread(&mut self, from: usize, bytes: &[u8]) {
        if let Some(offset) = bytes[from.min(bytes.len())..]
            .iter()
            .position(|&it| !is_space(it))
        {
            let warning = Diagnostic::warning(
                "the scanner ends its input before this text, which is not parsed",
            );
            let start = from + offset;
            self.reports.add(self.scanner, None, start..start, warning);
        }
    }

    fn note_origin(&mut self, origin: Origin) {
        if let Some(origins) = &mut self.origins {
            origins.push(origin);
        }
    }

    /// From now on, notes where each token comes from, which is slower.
    pub fn record_origins(&mut self) {
        self.origins.get_or_insert_default();
    }

    /// One for each token since the last call, the final [`Kind::END`] aside.
    pub fn take_origins(&mut self) -> Vec<Origin> {
        self.origins
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }
}
