//! Finds out whether the reading of a token with a choice was a guess.
//!
//! Where the scanner cannot tell a type from a name, the parser takes the first reading that
//! works. In `point p;` no other would, and the tree is sure. In `point * p;` both do, and the
//! user must be told.
//!
//! To look ahead for that at each name would run the scanner before the actions that steer it, and
//! judge readings that may yet be taken back. So the tokens are gone over a second time, once they
//! are final. This parse builds no tree, and forks a *rival* for each reading that was not taken:
//!
//! ```text
//! tokens           point          *              p              ;    …
//! the real parse   NAME           a product                     a statement
//! a rival          TYPE           a pointer                     a statement: the same stack
//! ```
//!
//! Most rivals die within a token or two. One that reaches the real parse's stack has the same
//! future, so the token at which it forked was a guess. One guess is enough for a file.

use smallvec::SmallVec;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_yacc::automaton::{Action, StateId};
use yaxx_yacc::grammar::{RuleId, SymbolId};

use super::definition::Parser;
use super::machine::Machine;
use super::messages;
use super::tokens::LexemePos;

/// Past these limits, a rival that is still alive counts as one that parses.
const MAX_PARSES: usize = 256;
const FIRST_STEPS: usize = 1_000_000;
const STEPS_PER_TOKEN: usize = 1000;

pub(super) struct Guesses {
    /// The states of the last stack that was the only one.
    base: Vec<StateId>,
    /// The real parse first, then the rivals in the order of their forks. In a GLR grammar,
    /// several may be real. There are none while the parser recovers from an error.
    parses: Vec<Parse>,
    /// The parses that have yet to take the token at hand, each with its reading of it.
    pending: Vec<(Parse, SymbolId)>,
    /// The first lexeme that has not been gone over.
    next: LexemePos,
    steps_left: usize,
    /// The earliest guess so far. It is reported once no rival is left that forked before it.
    found: Option<Fork>,
    is_finished: bool,
}

#[derive(Clone)]
struct Parse {
    /// Its stack is so many states of the base, with `top` on them. `top` is as short as can be,
    /// so equal stacks have equal fields.
    shared: usize,
    top: SmallVec<[StateId; 8]>,
    /// `None` for the real parse.
    fork: Option<Fork>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fork {
    token: LexemePos,
    taken_for: SymbolId,
    rival: SymbolId,
}

/// When to give a warning.
impl Guesses {
    pub fn new(machine: &Machine) -> Self {
        let mut guesses = Self {
            base: Vec::new(),
            parses: Vec::new(),
            pending: Vec::new(),
            next: LexemePos::START,
            steps_left: FIRST_STEPS,
            found: None,
            is_finished: !machine.parser().may_have_choices,
        };
        guesses.resume(machine);
        guesses
    }

    /// The parse has ended, or the input is about to be mended.
    pub fn conclude(&mut self, machine: &Machine, is_accepted: bool) -> Option<Diagnostic> {
        if self.is_finished || self.parses.is_empty() || !machine.tokens().has_choices() {
            return None;
        }
        self.go_over(machine, &machine.shifted_since(self.next));
        self.reduce_without_lookahead(machine.parser());
        if is_accepted && !self.parses.is_empty() {
            self.take(machine.parser(), SymbolId::END, None);
        }
        self.parses.clear();
        self.report(machine)
    }

    /// Starts anew from the machine's stack, which has just been committed.
    pub fn resume(&mut self, machine: &Machine) {
        if self.is_finished {
            return;
        }
        machine.budget().spend_on_pass(machine.frames().len());
        self.base = machine.frames().iter().map(|frame| frame.state).collect();
        self.parses = vec![Parse::of(&self.base)];
        self.next = machine.cursor();
    }

    /// The lexemes before `end` are about to be discarded, and a warning among them cannot wait.
    pub fn before_discarding(&mut self, machine: &Machine, end: LexemePos) -> Option<Diagnostic> {
        if self.is_finished {
            return None;
        }
        // Half of what is kept gives the rivals time to die, and the parser room to go back.
        let tokens = machine.shifted_since(self.next);
        let discarded = tokens.partition_point(|&(token, _)| token < end);
        self.go_over(machine, &tokens[..discarded.midpoint(tokens.len())]);
        let earliest = self.earliest_fork().filter(|fork| fork.token < end);
        self.found = earliest.or(self.found);
        self.report(machine)
    }

    fn report(&mut self, machine: &Machine) -> Option<Diagnostic> {
        let fork = self.found?;
        self.is_finished = true;
        messages::guess(machine, fork.token, fork.taken_for, fork.rival)
    }

    fn earliest_fork(&self) -> Option<Fork> {
        self.parses.iter().find_map(|parse| parse.fork)
    }
}

/// The second parse.
impl Guesses {
    fn go_over(&mut self, machine: &Machine, tokens: &[(LexemePos, SymbolId)]) {
        for &(token, taken_for) in tokens {
            if self.parses.is_empty() || self.found.is_some() && self.earliest_fork().is_none() {
                return;
            }
            let choice = machine.tokens().choice(token);
            let others = choice.iter().flat_map(|choice| choice.readings());
            let forks = others
                .filter(|&rival| rival != taken_for)
                .map(|rival| Fork {
                    token,
                    taken_for,
                    rival,
                });
            self.take(machine.parser(), taken_for, forks);
            self.next = token + 1;
        }
    }

    /// Takes all parses over a token, in its real reading and in those of the `forks`.
    fn take(&mut self, parser: &Parser, symbol: SymbolId, forks: impl IntoIterator<Item = Fork>) {
        self.steps_left += STEPS_PER_TOKEN;
        let pending = &mut self.pending;
        pending.clear();
        for fork in forks {
            pending.extend(self.parses.iter().map(|parse| {
                let mut rival = parse.clone();
                rival.fork.get_or_insert(fork);
                (rival, fork.rival)
            }));
        }
        pending.extend(self.parses.drain(..).map(|parse| (parse, symbol)));
        let earliest = pending.iter().filter_map(|(parse, _)| parse.fork).min();
        if self.follow(parser) {
            self.merge();
        } else {
            self.found = self.found.into_iter().chain(earliest).min();
            self.parses.clear();
        }
    }

    /// Keeps the parses that shift their tokens, or accept. False if that is past the limits.
    fn follow(&mut self, parser: &Parser) -> bool {
        let (base, pending) = (&self.base[..], &mut self.pending);
        while let Some((mut parse, token)) = pending.pop() {
            loop {
                let (state, cost) = (parse.state(base), 1 + parse.top.len() / 64);
                if self.steps_left < cost || self.parses.len() > MAX_PARSES {
                    return false;
                }
                self.steps_left -= cost;
                for rule in parser.rivals(state, token) {
                    let mut other = parse.clone();
                    other.reduce(parser, base, rule);
                    pending.push((other, token));
                }
                match parser.action(state, token) {
                    Action::Reduce(rule) => parse.reduce(parser, base, rule),
                    Action::Shift(target) if token == SymbolId::END => parse.push(base, target),
                    Action::Shift(target) => {
                        parse.push(base, target);
                        break self.parses.push(parse);
                    }
                    Action::Accept => {
                        let fork = parse.fork;
                        break self.parses.push(Parse {
                            fork,
                            ..Parse::of(base)
                        });
                    }
                    Action::Error => break,
                }
            }
        }
        true
    }

    /// Two readings of a statement meet only when it is reduced, which an error just after it
    /// would otherwise hide.
    fn reduce_without_lookahead(&mut self, parser: &Parser) {
        for parse in &mut self.parses {
            while self.steps_left > 0
                && let Some(rule) = parser.only_reduction(parse.state(&self.base))
            {
                self.steps_left -= 1;
                parse.reduce(parser, &self.base, rule);
            }
        }
        self.merge();
    }

    /// Of the parses with one stack, only the first goes on.
    fn merge(&mut self) {
        self.parses.sort_by_key(|parse| parse.fork);
        let mut index = 1;
        while let Some(parse) = self.parses.get(index) {
            let is_equal = |other: &&Parse| other.shared == parse.shared && other.top == parse.top;
            let equal = self.parses[..index].iter().find(is_equal);
            let is_late = self.found.is_some() && parse.fork >= self.found;
            if !is_late && equal.is_some_and(|equal| equal.fork.is_none()) {
                self.found = parse.fork.or(self.found);
            }
            match is_late || equal.is_some() {
                true => drop(self.parses.remove(index)),
                false => index += 1,
            }
        }
        match &mut self.parses[..] {
            // The parser has since gone back, and taken another way.
            [first, ..] if first.fork.is_some() => self.parses.clear(),
            [only] => {
                self.base.truncate(only.shared);
                self.base.extend(only.top.drain(..));
                only.shared = self.base.len();
            }
            _ => {}
        }
    }
}

impl Parse {
    fn of(base: &[StateId]) -> Self {
        Self {
            shared: base.len(),
            top: SmallVec::new(),
            fork: None,
        }
    }

    fn state(&self, base: &[StateId]) -> StateId {
        self.top.last().copied().unwrap_or(base[self.shared - 1])
    }

    fn push(&mut self, base: &[StateId], state: StateId) {
        if self.top.is_empty() && base.get(self.shared) == Some(&state) {
            self.shared += 1;
        } else {
            self.top.push(state);
        }
    }

    fn reduce(&mut self, parser: &Parser, base: &[StateId], rule: RuleId) {
        let rule = parser.grammar.rule(rule);
        let from_top = rule.rhs.len().min(self.top.len());
        self.top.truncate(self.top.len() - from_top);
        self.shared -= rule.rhs.len() - from_top;
        self.push(base, parser.tables.goto(self.state(base), rule.lhs));
    }
}
