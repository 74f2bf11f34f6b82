//! The LR stack and the log of the tree, which always change together.
//!
//! Each frame knows the log entry at which its symbol's subtree starts, and the subtrees of all
//! frames, in order, are the whole log. So nothing has to be saved for going back: cut the log,
//! and the subtrees that are left give the earlier stack.

use yaxx_yacc::automaton::StateId;
use yaxx_yacc::grammar::SymbolId;

use crate::parser::budget::Budget;
use crate::parser::definition::Parser;
use crate::tree::{ChainId, Chains, Content, Entry, Label, Log};

pub(crate) struct Stack {
    /// Never empty: the bottom frame holds the start state and no symbol.
    pub(super) frames: Vec<Frame>,
    pub(super) log: Log,
    /// How many entries streaming has taken off the front of the log.
    discarded: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub state: StateId,
    /// The first log entry of the symbol's subtree.
    pub(super) first: u32,
}

/// A log entry, or the point just before it. Unlike an index into the log it counts from the
/// start of the parse, so it stays right when streaming discards the entries before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LogPos(u64);

/// The first items of the left-recursive list at the bottom of the stack, which are a list too.
#[derive(Clone, Copy)]
pub(crate) struct Prefix {
    pub(super) list: SymbolId,
    /// The root of its subtree, which starts at entry 0.
    pub(super) last: u32,
}

impl LogPos {
    pub const START: Self = Self(0);
}

/// Questions.
impl Stack {
    #[inline]
    pub fn log_length(&self) -> u32 {
        self.log.next()
    }

    /// Whether the lowest symbol stands partly for entries that streaming has discarded.
    pub fn has_lost_prefix(&self) -> bool {
        self.discarded > 0
    }

    /// The tokens in the top `frames` symbols, as log entries, from the last to the first.
    pub fn tokens_in_top(&self, frames: usize) -> impl Iterator<Item = u32> + '_ {
        self.log.tokens_backward(self.first_of_top(frames))
    }

    /// Each number of frames that may be popped, from none, with the number of tokens in them.
    pub fn poppable<'s>(
        &'s self,
        max_tokens: usize,
        budget: &'s Budget,
    ) -> impl Iterator<Item = (usize, usize)> + 's {
        let tokens = self.log.tokens_backward(0);
        let mut tokens = tokens.inspect(|_| budget.spend(1)).peekable();
        let mut count = 0;
        let frames = &self.frames[1 + usize::from(self.has_lost_prefix())..];
        let counts = frames.iter().rev().map_while(move |frame| {
            while count <= max_tokens && tokens.next_if(|&entry| entry >= frame.first).is_some() {
                count += 1;
            }
            (count <= max_tokens).then_some(count)
        });
        let counts = std::iter::once(0).chain(counts);
        counts.take(max_tokens).enumerate()
    }

    /// The longest prefix of `list`, the lowest symbol, that leaves at least `kept` entries in the log.
    pub fn prefix(&self, list: SymbolId, kept: u32) -> Option<Prefix> {
        let entries = &self.log.entries;
        let inner_lists = std::iter::successors(Some(entries[0].link), |&entry| {
            (entry > 0).then(|| entries[entry as usize].link)
        });
        let last = inner_lists
            .take_while(|&entry| entry > 0 && self.log.chain(entry) == ChainId::of(list))
            .find(|&entry| entry + kept <= self.log.next())?;
        Some(Prefix { list, last })
    }

    #[inline]
    pub(super) fn top(&self) -> Frame {
        self.frames[self.frames.len() - 1]
    }

    /// Entry 0 stands for all that has been discarded too, so it starts where the parse did.
    #[inline]
    pub(super) fn position(&self, entry: u32) -> LogPos {
        match entry {
            0 => LogPos::START,
            _ => LogPos(self.discarded + u64::from(entry)),
        }
    }

    #[inline]
    pub(super) fn entry(&self, position: LogPos) -> u32 {
        position.0.saturating_sub(self.discarded) as u32
    }

    /// The position of the next entry.
    #[inline]
    pub(super) fn end(&self) -> LogPos {
        self.position(self.log.next())
    }

    #[inline]
    fn first_of_top(&self, frames: usize) -> u32 {
        let lowest = self.frames.get(self.frames.len() - frames);
        lowest.map_or(self.log.next(), |frame| frame.first)
    }
}

/// Changes.
impl Stack {
    pub(super) fn new(chains: Chains) -> Self {
        Self {
            frames: vec![Frame {
                state: StateId::START,
                first: 0,
            }],
            log: Log {
                entries: Vec::new(),
                chains,
            },
            discarded: 0,
        }
    }

    pub(super) fn push_leaf(&mut self, symbol: SymbolId, content: Content, state: StateId) {
        let first = self.log.next();
        self.frames.push(Frame { state, first });
        self.log.leaf(symbol, content);
    }

    /// Makes a `symbol` of the last `subtrees` of the log, of which the first `frames` are on the stack.
    #[inline]
    pub(super) fn reduce(
        &mut self,
        parser: &Parser,
        symbol: SymbolId,
        frames: usize,
        subtrees: usize,
    ) {
        let first = self.first_of_top(frames);
        self.frames.truncate(self.frames.len() - frames);
        self.log.reduce(symbol, subtrees, first);
        let state = parser.tables.goto(self.top().state, symbol);
        self.frames.push(Frame { state, first });
    }

    /// Logs the smallest subtree of each symbol, with its tokens marked as missing. They get no frames.
    pub(super) fn log_missing(&mut self, parser: &Parser, symbols: &[SymbolId]) {
        enum Task {
            Derive(SymbolId),
            Reduce {
                lhs: SymbolId,
                length: usize,
                first: u32,
            },
        }
        let (grammar, shortest) = (&parser.grammar, parser.shortest());
        let mut tasks: Vec<_> = symbols.iter().rev().copied().map(Task::Derive).collect();
        while let Some(task) = tasks.pop() {
            match task {
                Task::Derive(SymbolId::END) => self.log.leaf(SymbolId::END, Content::Children),
                Task::Derive(token) if grammar.is_terminal(token) => {
                    self.log.leaf(token, Content::Missing)
                }
                Task::Derive(symbol) => {
                    let rule = grammar.rule(shortest.rule(symbol));
                    let (lhs, length, first) = (rule.lhs, rule.rhs.len(), self.log.next());
                    tasks.push(Task::Reduce { lhs, length, first });
                    tasks.extend(rule.rhs.iter().rev().copied().map(Task::Derive));
                }
                Task::Reduce { lhs, length, first } => self.log.reduce(lhs, length, first),
            }
        }
    }

    /// Takes symbols off the stack, and their subtrees out of the log.
    pub(super) fn pop(&mut self, frames: usize) {
        let first = self.first_of_top(frames);
        self.log.entries.truncate(first as usize);
        self.frames.truncate(self.frames.len() - frames);
    }

    /// Rebuilds the stack as it was when the log was `length` entries long, and the last had this chain.
    pub(super) fn cut_back(&mut self, parser: &Parser, length: u32, chain: ChainId) {
        let kept = 1 + self.frames[1..].partition_point(|frame| frame.first < length);
        self.frames.truncate(kept);
        // The cut may run through the top symbol, which then falls into several.
        let subtrees = self.log.cut(self.top().first, length);
        let Some(last) = self.log.entries.last_mut() else {
            return;
        };
        last.label = last.label.with_chain(chain);
        self.frames.pop();
        for (first, root) in subtrees {
            let symbol = self.log.chains.outermost(self.log.chain(root));
            let state = parser.successor(self.top().state, symbol.unwrap_or(SymbolId::UNDEFINED));
            self.frames.push(Frame { state, first });
        }
    }

    /// Makes a prefix a tree of its own. Returns the link that `replace_prefix` needs.
    pub(super) fn detach_prefix(&mut self, prefix: Prefix) -> u32 {
        std::mem::replace(&mut self.log.entries[0].link, prefix.last)
    }

    /// Puts one empty leaf in the place of a detached prefix. Links are indices, so they move down.
    pub(super) fn replace_prefix(&mut self, Prefix { list, last }: Prefix, link: u32) {
        self.log.entries.drain(..last as usize);
        let label = Label::new(ChainId::of(list), Content::Children);
        self.log.entries[0] = Entry { label, link };
        for entry in &mut self.log.entries {
            entry.link -= last;
        }
        for frame in &mut self.frames {
            frame.first = frame.first.saturating_sub(last);
        }
        self.discarded += u64::from(last);
    }
}
