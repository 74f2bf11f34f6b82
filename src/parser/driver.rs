//! One parse, an action at a time. `leaps` takes the same steps faster wherever nothing is special.

use super::Parser;
use super::completion::Ways;
use super::effort::Effort;
use super::errors::Reported;
use super::explorer::{Explorer, Move};
use super::feed::{Feed, TokenSource};
use super::leaps::Leaps;
use super::names::Names;
use super::observer::{Event, Observer};
use super::rewind::{Floor, Reread};
use super::streaming::{Sink, Stream};
use crate::automaton::{Action, StateId};
use crate::diagnostic::Diagnostic;
use crate::grammar::{RuleId, SymbolId};
use crate::source::Input;
use crate::tree::{Content, Log, Shape, Tree};

/// How many steps a search may take without reading a token, besides those that the stack's depth explains.
const MAX_IDLE_STEPS: usize = 100_000;
const IDLE_STEPS_PER_FRAME: usize = 64;
/// The most lexemes and log entries for which room is made beforehand.
const MAX_RESERVED: usize = 1 << 25;

pub(crate) struct Driver<'a> {
    pub(super) parser: &'a Parser,
    pub(super) feed: Feed<'a>,
    /// The first lexeme not yet shifted.
    pub(super) at: usize,
    /// Never empty: the bottom frame holds the start state and no symbol.
    pub(super) stack: Vec<Frame>,
    pub(super) log: Log,
    pub(super) names: Names,
    pub(super) leaps: Leaps,
    pub(super) explorer: Explorer,
    pub(super) effort: Effort,
    pub(super) ways: Ways,
    pub(super) floor: Floor,
    pub(super) rereads: Vec<Reread>,
    /// Reductions before this lexeme are being repeated, and the scanner has already seen them.
    pub(super) repeats_until: usize,
    /// An error before this lexeme only follows from the last one.
    pub(super) quiet_until: usize,
    pub(super) recover: bool,
    pub(super) stream: Stream<'a>,
    pub(super) scanner_reports: Vec<Diagnostic>,
    pub(super) observer: Option<&'a mut Observer>,
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) reported: Reported,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub state: StateId,
    /// The first log entry of the symbol's subtree.
    pub first: u32,
}

/// Why a parse stops; the diagnostics say the rest.
pub(super) enum Halt {
    Accepted,
    Failed,
}

impl<'a> Driver<'a> {
    pub fn new(
        parser: &'a Parser,
        input: Input<'a>,
        source: &'a mut dyn TokenSource,
        recover: bool,
    ) -> Self {
        let mut feed = Feed::new(input, source, &parser.advice);
        let mut log = Log::new(parser.grammar.symbols.len());
        // Room that is never written costs nothing, whereas moving a vector breaks up its huge pages.
        let room = (feed.input.bytes().len() / 3).min(MAX_RESERVED);
        feed.lexemes.kinds.reserve(room);
        feed.lexemes.ends.reserve(room);
        log.entries.reserve(room);
        Self {
            parser,
            feed,
            at: 0,
            stack: vec![Frame {
                state: StateId::START,
                first: 0,
            }],
            log,
            names: Names::default(),
            leaps: Leaps::new(),
            explorer: Explorer::default(),
            effort: Effort::default(),
            ways: Ways::default(),
            floor: Floor::START,
            rereads: Vec::new(),
            repeats_until: 0,
            quiet_until: 0,
            recover,
            stream: Stream::default(),
            scanner_reports: Vec::new(),
            observer: None,
            diagnostics: Vec::new(),
            reported: Reported::default(),
        }
    }

    /// Hands finished parts of the flat tree to `sink` as the parse goes, if the grammar allows.
    pub fn stream_to(&mut self, sink: Sink<'a>) {
        self.stream.connect(self.parser, sink);
    }

    /// Takes every step singly, and records it.
    pub fn report_to(&mut self, observer: &'a mut Observer) {
        self.observer = Some(observer);
    }

    /// The tree, or what is left of it after streaming; `None` if an error stopped the parse.
    pub fn run(
        mut self,
        file: &'a str,
        shape: Shape,
    ) -> std::io::Result<(Option<Tree>, Vec<Diagnostic>)> {
        self.stream.file = file;
        let halt = self.drive();
        if matches!(halt, Halt::Accepted) {
            self.observe(Event::Accept);
        }
        let is_sound = self.collect_diagnostics();
        if let Some(error) = self.feed.input.take_failure() {
            return Err(error);
        }
        let tree = (matches!(halt, Halt::Accepted) && is_sound).then(|| {
            let text = self.feed.input.into_bytes().into_owned();
            let grammar = self.parser.grammar.clone();
            Tree::new(
                grammar,
                text,
                self.feed.lexemes,
                self.log,
                shape,
                self.stream.has_begun(),
            )
        });
        Ok((tree, self.stream.located))
    }

    fn drive(&mut self) -> Halt {
        loop {
            if let Err(halt) = self.step().and_then(|()| self.check_effort()) {
                return halt;
            }
        }
    }

    pub(super) fn idle_allowance(&self) -> usize {
        MAX_IDLE_STEPS + IDLE_STEPS_PER_FRAME * self.stack.len()
    }

    fn step(&mut self) -> Result<(), Halt> {
        let state = self.state();
        if self.feed.scanned_token(self.at).is_none() {
            // As in Bison, so that an action can steer the scanner before it goes on.
            if let Some(rule) = self.parser.tables.only_reduction(state) {
                self.reduce(rule);
                return Ok(());
            }
            self.flush()?;
        }
        let token = self.feed.token(self.at);
        self.spend_on_pass(token - self.at);
        let symbol = self.reading(token);
        if !self.parser.tables.rivals(state, symbol).is_empty() {
            return self.fork();
        }
        match self.parser.action(state, symbol) {
            Action::Shift(target) if symbol == SymbolId::END || self.is_observed() => {
                self.shift(symbol, target)
            }
            Action::Shift(_) => self.leap_from_token(token, symbol),
            Action::Reduce(rule) => self.reduce(rule),
            Action::Accept => return Err(Halt::Accepted),
            Action::Error => return self.syntax_error(),
        }
        Ok(())
    }

    #[inline]
    pub(super) fn state(&self) -> StateId {
        self.stack[self.stack.len() - 1].state
    }

    /// What the token at this lexeme is first taken for.
    #[inline]
    pub(super) fn reading(&self, token: usize) -> SymbolId {
        self.names.reading(&self.feed, token, &self.parser.advice)
    }

    pub(super) fn shift(&mut self, symbol: SymbolId, target: StateId) {
        // A rule may name the end of the input, which is then still there to be seen.
        if symbol == SymbolId::END {
            return self.push_leaf(symbol, Content::Children, target);
        }
        self.at = self.feed.token(self.at) + 1;
        self.push_leaf(symbol, Content::Token, target);
    }

    pub(super) fn push_leaf(&mut self, symbol: SymbolId, content: Content, state: StateId) {
        let first = self.log.next();
        self.stack.push(Frame { state, first });
        self.log.leaf(symbol, content);
        self.observe_leaf(symbol, content);
    }

    pub(super) fn reduce(&mut self, id: RuleId) {
        let parser = self.parser;
        let rule = parser.grammar.rule(id);
        self.gather(rule.lhs, rule.rhs.len(), rule.rhs.len());
        self.observe(Event::Reduce(id));
        if let Some(&action) = parser.advice.scanner_actions.get(&id)
            && self.at >= self.repeats_until
        {
            self.feed
                .source
                .run_parser_action(action, &mut self.feed.input);
        }
    }

    /// Makes a `symbol` of the last `subtrees` of the log, of which the first `frames` are on the stack.
    pub(super) fn gather(&mut self, symbol: SymbolId, frames: usize, subtrees: usize) {
        let kept = self.stack.len() - frames;
        let first = self
            .stack
            .get(kept)
            .map_or(self.log.next(), |frame| frame.first);
        self.stack.truncate(kept);
        self.log.reduce(symbol, subtrees, first);
        let state = self.parser.tables.goto(self.state(), symbol);
        self.stack.push(Frame { state, first });
        if self.parser.advice.changes_names(symbol) {
            self.update_names(symbol);
        }
    }

    /// Takes the steps that a search has chosen.
    pub(super) fn follow(&mut self, moves: &[Move]) {
        for &step in moves {
            match step {
                Move::Shift { reading, target } => {
                    let token = self.feed.token(self.at);
                    self.note_reading(token, reading);
                    self.shift(reading.symbol, target);
                }
                Move::Reduce { rule, ambiguous } => {
                    self.reduce(rule);
                    if ambiguous > 0 {
                        self.warn_of_ambiguity(rule, ambiguous.into());
                    }
                }
            }
        }
    }
}
