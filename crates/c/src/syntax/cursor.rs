//! A place in a run of tokens, ways to look ahead and to go back, and the limits on depth.

use std::borrow::Cow;
use std::collections::BTreeMap;

use yaxx_text::files::{FileId, Span};
use yaxx_text::steps::Steps;

use super::lexeme::{Class, Lexeme, lexemes};
use super::names::{Globals, Names};
use super::tree::{Item, Name};
use crate::token::{BYTES_PER_WEIGHT, Token};

/// Of statements, expressions, lists, declarators and templates within each other.
const MAX_NESTING: usize = 200;
/// Of the tree. `a + b + c` and `else if` make it deeper without any nesting.
const MAX_TREE_DEPTH: usize = 500;

/// Its methods return `None` where they cannot read what they are for, and may by then have
/// moved on: [`Reader::attempt`] goes back.
pub(super) struct Reader<'a> {
    tokens: &'a [Token],
    lexemes: Vec<Lexeme<'a>>,
    pub at: usize,
    /// Lexemes from here on are hidden, so that what is read in brackets cannot leave them.
    pub end: usize,
    pub names: Names<'a>,
    pub steps: &'a Steps,
    /// Functions defined as a `friend`, which belong outside the class that they stand in.
    pub friends: Vec<Item>,
    /// By their functions' names. They come after all else in the file.
    pub run_at_start: BTreeMap<Name, Item>,
    nesting: usize,
    /// The nodes above this place that took no nesting to read, such as `else if`s.
    pub links: usize,
    /// Of the tallest tree made so far in the innermost [`Reader::measured`].
    pub height: usize,
}

impl<'a> Reader<'a> {
    pub fn new(tokens: &'a [Token], globals: Cow<'a, Globals>, steps: &'a Steps) -> Self {
        let lexemes = (steps.spend(tokens.len())).map_or(Vec::new(), |()| lexemes(tokens));
        Self {
            tokens,
            at: 0,
            end: lexemes.len(),
            lexemes,
            names: Names::new(globals),
            steps,
            friends: Vec::new(),
            run_at_start: BTreeMap::new(),
            nesting: 0,
            links: 0,
            height: 0,
        }
    }

    /// Once the steps are spent, there seem to be no more lexemes.
    #[inline]
    fn get(&self, index: usize) -> Option<&Lexeme<'a>> {
        let lexeme = self.lexemes[..self.end].get(index)?;
        (self.steps).spend(1 + lexeme.word.len() / BYTES_PER_WEIGHT)?;
        Some(lexeme)
    }

    #[inline]
    pub fn word(&self, index: usize) -> &'a str {
        self.get(index).map_or("", |lexeme| lexeme.word)
    }

    #[inline]
    pub fn class(&self, index: usize) -> Class {
        self.get(index).map_or(Class::End, |lexeme| lexeme.class)
    }

    pub fn token(&self, index: usize) -> Option<&'a Token> {
        Some(&self.tokens[self.get(index)?.origin as usize])
    }

    /// The tokens between the lexemes at `before` and `after`.
    pub fn tokens_between(&self, before: usize, after: usize) -> &'a [Token] {
        let origin = |index: usize| Some(self.lexemes.get(index)?.origin as usize);
        let start = origin(before).map_or(self.tokens.len(), |origin| origin + 1);
        let end = origin(after).unwrap_or(self.tokens.len());
        self.tokens.get(start..end).unwrap_or_default()
    }

    /// Whether GNU C's attribute of this name is among those that were dropped before a lexeme.
    pub fn has_attribute_before(&self, index: usize, name: &str) -> bool {
        let dropped = match index.checked_sub(1) {
            Some(before) => self.tokens_between(before, index),
            None => &self.tokens[..self.lexemes.first().map_or(0, |it| it.origin as usize)],
        };
        let mut names = dropped.iter().filter_map(Token::name);
        names.any(|it| it.trim_matches('_') == name)
    }

    /// Of the lexeme at `index`, or else of the last.
    pub fn span(&self, index: usize) -> Span {
        match self.lexemes.get(index).or(self.lexemes.last()) {
            Some(lexeme) => self.tokens[lexeme.origin as usize].span(),
            None => FileId::AT_HAND.span(0..0),
        }
    }

    pub fn is_name(&self, index: usize) -> bool {
        self.class(index) == Class::Name
    }

    pub fn is_end(&self, index: usize) -> bool {
        self.get(index).is_none()
    }

    pub fn starts_line(&self, index: usize) -> bool {
        self.token(index).is_some_and(|token| token.starts_line)
    }

    pub fn follows_blank(&self, index: usize) -> bool {
        self.token(index).is_some_and(|token| token.follows_blank)
    }

    /// The word at `index`, with the halves of a `>>` joined again, and its count of lexemes.
    pub fn operator_at(&self, index: usize) -> (&'a str, usize) {
        match (self.get(index), self.lexemes[..self.end].get(index + 1)) {
            (Some(first), Some(second)) if first.origin == second.origin => (">>", 2),
            (first, _) => (first.map_or("", |first| first.word), 1),
        }
    }

    #[inline]
    pub fn peek(&self) -> &'a str {
        self.word(self.at)
    }

    #[inline]
    pub fn sees(&self, word: &str) -> bool {
        self.peek() == word
    }

    pub fn is_done(&self) -> bool {
        self.is_end(self.at)
    }

    #[inline]
    pub fn eat(&mut self, word: &str) -> bool {
        let is_found = self.sees(word);
        self.at += usize::from(is_found);
        is_found
    }

    pub fn expect(&mut self, word: &str) -> Option<()> {
        self.eat(word).then_some(())
    }

    pub fn name(&mut self) -> Option<Name> {
        let name = self.token(self.at)?.name()?;
        self.is_name(self.at).then_some(())?;
        self.at += 1;
        Some(name.clone())
    }

    /// The index after the lexeme at `index`, or after the whole group that it opens.
    pub fn after(&self, index: usize) -> usize {
        self.get(index).map_or(self.end, |l| l.after as usize)
    }

    /// Whether `bracket` stands at `index`, and is closed.
    pub fn opens(&self, index: usize, bracket: &str) -> bool {
        (self.get(index)).is_some_and(|l| l.word == bracket && l.after as usize > index + 1)
    }

    /// The index after the name at `index` and any arguments in parentheses.
    pub fn after_call(&self, index: usize) -> usize {
        match self.opens(index + 1, "(") {
            true => self.after(index + 1),
            false => index + 1,
        }
    }

    pub fn skip(&mut self) {
        self.at = self.after(self.at);
    }

    /// Reads all that the brackets here enclose, and moves past them.
    pub fn inside<T>(
        &mut self,
        bracket: &str,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        self.opens(self.at, bracket).then_some(())?;
        self.up_to(self.after(self.at) - 1, read)
    }

    /// Reads all between the lexeme here and the one at `close`, and moves past that.
    pub fn up_to<T>(
        &mut self,
        close: usize,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let end = self.end;
        (self.at, self.end) = (self.at + 1, close.min(end));
        let result = read(self).filter(|_| self.is_done());
        (self.at, self.end) = (close + 1, end);
        result
    }

    /// Goes back if `read` fails.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (at, height, scope) = (self.at, self.height, self.names.mark());
        let result = read(self);
        if result.is_none() {
            (self.at, self.height) = (at, height);
            self.names.forget_since(scope);
        }
        result
    }

    /// Forgets afterwards the local names that `read` declares.
    pub fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.names.mark();
        let result = read(self);
        self.names.forget_since(scope);
        result
    }

    /// Runs `read` one level deeper, unless that is too deep.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.nesting == MAX_NESTING || !self.has_room(1) {
            return None;
        }
        self.nesting += 1;
        let result = self.measured(|this| read(this).inspect(|_| this.height += 1));
        self.nesting -= 1;
        result
    }

    /// Runs `read` for a tree that will have this many more nodes put above it.
    pub fn below<T>(&mut self, nodes: usize, read: impl FnOnce(&mut Self) -> T) -> T {
        let neighbours = std::mem::take(&mut self.height);
        self.links += nodes;
        let result = read(self);
        self.links -= nodes;
        self.height = neighbours.max(self.height + nodes);
        result
    }

    /// A loop that puts node upon node, as for `a + b + c`, runs in this and calls [`Self::grow`]
    /// for each. The height then starts from that of its own operands, not of their neighbours.
    pub fn measured<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let neighbours = std::mem::take(&mut self.height);
        let result = read(self);
        self.height = neighbours.max(if result.is_some() { self.height } else { 0 });
        result
    }

    pub fn grow(&mut self) -> Option<()> {
        self.height += 1;
        self.has_room(self.height).then_some(())
    }

    /// Whether a tree of this height may stand here.
    pub fn has_room(&self, height: usize) -> bool {
        self.nesting + self.links + height <= MAX_TREE_DEPTH
    }
}
