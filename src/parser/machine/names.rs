//! The symbol table of the `names` hint, what `may-be` remembers, and how the scanner's choices
//! have been settled.
//!
//! A scope needs no opening: when one is reduced, the names declared since its first log entry
//! are forgotten. Every change is dated by the end of the log, so that it can be taken back
//! when the log is cut.

use rustc_hash::FxHashMap;
use yaxx_yacc::grammar::SymbolId;

use super::stack::LogPos;
use crate::hints::ResolvedHints;
use crate::parser::tokens::{LexemePos, TokenBuffer};

#[derive(Default)]
pub(super) struct Names {
    ids: FxHashMap<Box<[u8]>, usize>,
    meanings: Vec<Meaning>,
    /// The declarations in force, the latest last.
    bindings: Vec<Binding>,
    /// Each change that may yet be taken back, with its date.
    changes: Vec<(LogPos, Change)>,
    /// The parameters of a macro that is being parsed, each with what it was before.
    covered: Vec<(usize, Meaning)>,
}

#[derive(Clone, Copy, Default)]
struct Meaning {
    declared: Option<SymbolId>,
    remembered: Option<SymbolId>,
    /// What the last token with a choice had to be reread as.
    chosen: Option<SymbolId>,
}

#[derive(Clone, Copy)]
struct Binding {
    name: usize,
    /// The declared token.
    entry: LogPos,
    /// What an outer scope has declared the name to be.
    hidden: Option<SymbolId>,
}

/// With the meaning that the change replaced.
enum Change {
    Declared,
    Forgot(Binding, Option<SymbolId>),
    Remembered(usize, Option<SymbolId>),
    Chosen(usize, Option<SymbolId>),
}

impl Names {
    /// What a token that was scanned as `symbol` is first taken for.
    #[inline(always)]
    pub fn reading(
        &self,
        tokens: &TokenBuffer,
        token: LexemePos,
        symbol: SymbolId,
        hints: &ResolvedHints,
    ) -> SymbolId {
        if Some(symbol) != hints.name_token {
            return symbol;
        }
        self.look_up(tokens, token, hints).unwrap_or(symbol)
    }

    /// The same, where the token may have a choice.
    #[inline]
    pub fn reading_with_choices(
        &self,
        tokens: &TokenBuffer,
        token: LexemePos,
        symbol: SymbolId,
        hints: &ResolvedHints,
    ) -> SymbolId {
        if !tokens.may_have_choice(symbol) {
            return self.reading(tokens, token, symbol, hints);
        }
        let is_offered = |&chosen: &_| {
            tokens
                .choice(token)
                .is_some_and(|choice| choice.offers(chosen))
        };
        let chosen = self.meaning(tokens.text(token)).chosen;
        chosen.filter(is_offered).unwrap_or(symbol)
    }

    pub fn is_declared(
        &self,
        tokens: &TokenBuffer,
        token: LexemePos,
        hints: &ResolvedHints,
    ) -> bool {
        Some(tokens.symbol(token)) == hints.name_token
            && self.meaning(tokens.text(token)).declared.is_some()
    }

    pub fn declare(&mut self, text: &[u8], symbol: SymbolId, entry: LogPos, now: LogPos) {
        let name = self.id(text);
        let hidden = self.meanings[name].declared.replace(symbol);
        self.bindings.push(Binding {
            name,
            entry,
            hidden,
        });
        self.changes.push((now, Change::Declared));
    }

    /// Hides what a name has been, until [`Self::forget_changes`]. It keeps its other readings.
    pub fn cover(&mut self, text: &[u8], symbol: SymbolId) {
        let (name, remembered) = (self.id(text), Some(symbol));
        let meaning = Meaning {
            remembered,
            ..Meaning::default()
        };
        self.covered
            .push((name, std::mem::replace(&mut self.meanings[name], meaning)));
    }

    /// Takes back all since [`Self::fix`].
    pub fn forget_changes(&mut self) {
        self.rewind(LogPos::START);
        while let Some((name, before)) = self.covered.pop() {
            self.meanings[name] = before;
        }
    }

    /// Gives a name a meaning wherever no declaration of it is in force.
    pub fn remember(&mut self, text: &[u8], symbol: SymbolId, now: LogPos) {
        let name = self.id(text);
        let before = self.meanings[name].remembered.replace(symbol);
        if before != Some(symbol) {
            self.changes.push((now, Change::Remembered(name, before)));
        }
    }

    /// Later tokens with this text start out as `symbol`, if that is among their choices.
    pub fn choose(&mut self, text: &[u8], symbol: SymbolId, now: LogPos) {
        let name = self.id(text);
        let before = self.meanings[name].chosen.replace(symbol);
        self.changes.push((now, Change::Chosen(name, before)));
    }

    /// Forgets the names declared in a scope that starts at `first`.
    pub fn close_scope(&mut self, first: LogPos, now: LogPos) {
        while let Some(binding) = self.bindings.pop_if(|binding| binding.entry >= first) {
            let meaning =
                std::mem::replace(&mut self.meanings[binding.name].declared, binding.hidden);
            self.changes.push((now, Change::Forgot(binding, meaning)));
        }
    }

    /// Takes back the changes of this date and later.
    pub fn rewind(&mut self, date: LogPos) {
        while let Some((_, change)) = self.changes.pop_if(|(when, _)| *when >= date) {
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
                Change::Chosen(name, before) => self.meanings[name].chosen = before,
            }
        }
    }

    /// Makes every change so far final.
    pub fn commit(&mut self) {
        self.changes.clear();
    }

    /// Also puts the declarations in force beyond the reach of any scope.
    pub fn fix(&mut self) {
        self.commit();
        self.bindings.clear();
    }

    /// Makes the changes before this date final.
    pub fn commit_before(&mut self, date: LogPos) {
        self.changes.retain(|&(when, _)| when >= date);
    }

    fn look_up(
        &self,
        tokens: &TokenBuffer,
        token: LexemePos,
        hints: &ResolvedHints,
    ) -> Option<SymbolId> {
        let previous = tokens.lexemes().token_before(tokens.index(token));
        if previous.is_some_and(|it| {
            hints
                .not_after
                .contains(&tokens.symbol(tokens.position(it)))
        }) {
            return None;
        }
        let meaning = self.meaning(tokens.text(token));
        meaning.declared.or(meaning.remembered).or_else(|| {
            let mut guesses = hints
                .guesses
                .for_token(tokens.lexemes(), tokens.index(token));
            let guess = guesses.find(|guess| tokens.meets(&guess.conditions, token))?;
            Some(guess.becomes)
        })
    }

    fn meaning(&self, text: &[u8]) -> Meaning {
        self.ids
            .get(text)
            .map_or_else(Meaning::default, |&name| self.meanings[name])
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
