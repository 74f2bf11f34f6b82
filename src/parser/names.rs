//! The symbol table of the `names` hint, and what `may-be` remembers.
//!
//! A scope needs no opening: when one is reduced, the names declared since its
//! first log entry are forgotten. Every change can be taken back.

use rustc_hash::FxHashMap;

use super::driver::Driver;
use super::feed::Feed;
use super::{Advice, Declaration};
use crate::grammar::SymbolId;

/// How far down the stack a declaration's `when` is looked for.
const MAX_NEIGHBOURS: usize = 8;

#[derive(Default)]
pub(super) struct Names {
    ids: FxHashMap<Box<[u8]>, usize>,
    meanings: Vec<Meaning>,
    /// The declarations in force, the latest last.
    bindings: Vec<Binding>,
    /// Each change, with the length that the log had then.
    changes: Vec<(u32, Change)>,
    /// The log entries and lexemes of names found so far, ascending. Counting tokens from the
    /// nearest spares nested declarations a walk over all that they hold.
    landmarks: Vec<(u32, usize)>,
}

#[derive(Clone, Copy, Default)]
struct Meaning {
    declared: Option<SymbolId>,
    remembered: Option<SymbolId>,
}

#[derive(Clone, Copy)]
struct Binding {
    name: usize,
    /// The log entry of the declared token.
    entry: u32,
    hidden: Option<SymbolId>,
}

enum Change {
    Declared,
    Forgot(Binding, Option<SymbolId>),
    Remembered(usize, Option<SymbolId>),
}

impl Driver<'_> {
    /// Applies the hint to the `symbol` that has just been reduced.
    pub(super) fn update_names(&mut self, symbol: SymbolId) {
        let advice = &self.parser.advice;
        let (first, now) = (self.stack[self.stack.len() - 1].first, self.log.next());
        if advice.scopes.contains(&symbol) {
            self.names.forget_from(first, now);
        }
        let fits = |declaration: &&Declaration| {
            declaration.at == symbol
                && declaration
                    .when
                    .is_none_or(|(holder, token)| self.neighbour_holds(holder, token))
        };
        let Some(declaration) = advice.declarations.iter().find(fits) else {
            return;
        };
        for entry in self.declared_entries(declaration, first) {
            let lexeme = self.lexeme_of(entry);
            let (text, symbol) = (self.feed.text(lexeme), declaration.becomes);
            if declaration.remember {
                self.names.remember(text, symbol, now);
            } else {
                self.names.declare(text, symbol, entry, now);
            }
        }
    }

    /// The lexeme of a log entry that holds a token.
    fn lexeme_of(&mut self, entry: u32) -> usize {
        let (mut entries, mut lexemes) = (self.log.next(), self.at);
        while let Some(landmark) = self.names.landmarks.pop_if(|(later, _)| *later >= entry) {
            (entries, lexemes) = (landmark.0 + 1, landmark.1 + 1);
        }
        let between = &self.log.entries[entry as usize + 1..entries as usize];
        self.spend_on_pass(between.len());
        let tokens = between.iter().filter(|entry| entry.label.is_token());
        let lexeme = self.feed.tokens_before(lexemes).nth(tokens.count());
        let lexeme = lexeme.expect("each token of the log is a lexeme");
        self.names.landmarks.push((entry, lexeme));
        lexeme
    }

    /// The name tokens under the top symbol that `through` leads to, the last first.
    fn declared_entries(&self, declaration: &Declaration, first: u32) -> Vec<u32> {
        let top = self.log.next() - 1;
        let mut found = Vec::new();
        let mut pending = vec![(first, top)];
        while let Some((first, root)) = pending.pop() {
            self.spend(1);
            let mut symbols = self
                .log
                .chains
                .symbols(self.log.chain(root))
                .skip(usize::from(root == top));
            match symbols.find(|symbol| !declaration.through.contains(symbol)) {
                None => pending.extend(self.log.children(first, root)),
                Some(token)
                    if self.parser.advice.is_name(token)
                        && self.log.entries[root as usize].label.is_token() =>
                {
                    found.push(root);
                }
                Some(_) => {}
            }
        }
        found
    }

    /// Whether the nearest `holder`, among the top symbol's children or else to its left, holds `token`.
    fn neighbour_holds(&self, holder: SymbolId, token: SymbolId) -> bool {
        let chains = &self.log.chains;
        let first = self.stack[self.stack.len() - 1].first;
        let to_the_left = self.stack[1..].windows(2).rev().take(MAX_NEIGHBOURS);
        self.log
            .children(first, self.log.next() - 1)
            .chain(to_the_left.map(|pair| (pair[0].first, pair[1].first - 1)))
            .find(|&(_, root)| chains.outermost(self.log.chain(root)) == Some(holder))
            .is_some_and(|(first, root)| {
                self.spend_on_pass((root - first) as usize);
                (first..=root).any(|entry| chains.innermost(self.log.chain(entry)) == Some(token))
            })
    }
}

impl Names {
    #[inline(always)]
    pub fn reading(&self, feed: &Feed, token: usize, advice: &Advice) -> SymbolId {
        let symbol = feed.symbol(token);
        if Some(symbol) != advice.name_token {
            return symbol;
        }
        self.look_up(feed, token, advice).unwrap_or(symbol)
    }

    fn look_up(&self, feed: &Feed, token: usize, advice: &Advice) -> Option<SymbolId> {
        let previous = feed.tokens_before(token).next();
        if previous.is_some_and(|previous| advice.not_after.contains(&feed.symbol(previous))) {
            return None;
        }
        let meaning = self.meaning(feed.text(token));
        meaning.declared.or(meaning.remembered).or_else(|| {
            let mut guesses = advice.guesses.iter();
            Some(
                guesses
                    .find(|guess| feed.fits(&guess.context, token))?
                    .becomes,
            )
        })
    }

    pub fn is_declared(&self, feed: &Feed, token: usize, advice: &Advice) -> bool {
        Some(feed.symbol(token)) == advice.name_token
            && self.meaning(feed.text(token)).declared.is_some()
    }

    fn meaning(&self, text: &[u8]) -> Meaning {
        self.ids
            .get(text)
            .map_or_else(Meaning::default, |&name| self.meanings[name])
    }

    pub fn remember(&mut self, text: &[u8], symbol: SymbolId, now: u32) {
        let name = self.id(text);
        let before = self.meanings[name].remembered.replace(symbol);
        if before != Some(symbol) {
            self.changes.push((now, Change::Remembered(name, before)));
        }
    }

    /// Takes back what happened once the log had `length` entries.
    pub fn rewind(&mut self, length: u32) {
        self.drop_landmarks(length);
        while let Some((_, change)) = self.changes.pop_if(|(when, _)| *when >= length) {
            match change {
                Change::Declared => {
                    if let Some(binding) = self.bindings.pop() {
                        self.meanings[binding.name].declared = binding.hidden;
                    }
                }
                Change::Forgot(binding, meaning) => {
                    self.meanings[binding.name].declared = meaning;
                    self.bindings.push(binding);
                }
                Change::Remembered(name, before) => self.meanings[name].remembered = before,
            }
        }
    }

    /// Follows a log that is cut back to `length` entries.
    pub fn drop_landmarks(&mut self, length: u32) {
        let kept = self.landmarks.partition_point(|&(entry, _)| entry < length);
        self.landmarks.truncate(kept);
    }

    /// Makes everything so far final.
    pub fn commit(&mut self) {
        self.changes.clear();
    }

    /// Follows a log that has lost its first `count` entries.
    pub fn rebase(&mut self, count: u32) {
        self.landmarks.clear();
        self.changes.retain(|&(when, _)| when > count);
        for (when, change) in &mut self.changes {
            *when -= count;
            if let Change::Forgot(binding, _) = change {
                binding.entry = binding.entry.saturating_sub(count);
            }
        }
        for binding in &mut self.bindings {
            binding.entry = binding.entry.saturating_sub(count);
        }
    }

    fn declare(&mut self, text: &[u8], symbol: SymbolId, entry: u32, now: u32) {
        let name = self.id(text);
        let hidden = self.meanings[name].declared.replace(symbol);
        self.bindings.push(Binding {
            name,
            entry,
            hidden,
        });
        self.changes.push((now, Change::Declared));
    }

    fn forget_from(&mut self, first: u32, now: u32) {
        while let Some(binding) = self.bindings.pop_if(|binding| binding.entry >= first) {
            let meaning =
                std::mem::replace(&mut self.meanings[binding.name].declared, binding.hidden);
            self.changes.push((now, Change::Forgot(binding, meaning)));
        }
    }

    fn id(&mut self, text: &[u8]) -> usize {
        if let Some(&name) = self.ids.get(text) {
            return name;
        }
        self.ids.insert(text.into(), self.meanings.len());
        self.meanings.push(Meaning::default());
        self.meanings.len() - 1
    }
}
