//! Finds the names that a symbol declares, in the subtree that has just been reduced.
//!
//! With `at = "init_declarator"` and `through = ["declarator"]`, the walk goes down from the
//! `init_declarator` of `*p = q` into declarators only. So it finds `p`, and not `q`.

use yaxx_yacc::grammar::SymbolId;

use super::names::Names;
use super::stack::Stack;
use crate::hints::{Declaration, ResolvedHints};
use crate::parser::budget::Budget;
use crate::parser::tokens::{LexemePos, TokenBuffer};

/// How far down the stack a declaration's `when` is looked for.
const MAX_NEIGHBOURS: usize = 8;

/// The parser just after a reduction.
pub(super) struct Reduced<'m, 'a> {
    pub symbol: SymbolId,
    pub hints: &'m ResolvedHints,
    pub stack: &'m Stack,
    pub tokens: &'m TokenBuffer<'a>,
    pub cursor: LexemePos,
    pub budget: &'m Budget,
}

/// The log does not say which lexeme a token is, so tokens are counted back from the cursor.
/// To spare nested declarations a count over all that they hold, this keeps the log entries and
/// lexemes of the names found so far, in ascending order, and counting starts at the nearest.
#[derive(Default)]
pub(super) struct LexemeCache(Vec<(u32, LexemePos)>);

impl Reduced<'_, '_> {
    /// Closes the scope that the symbol is, and then declares its names.
    pub fn update(&self, names: &mut Names, cache: &mut LexemeCache) {
        let (stack, symbol) = (self.stack, self.symbol);
        let now = stack.end();
        if self.hints.scopes.contains(&symbol) {
            names.close_scope(stack.position(stack.top().first), now);
        }
        let fits = |declaration: &&Declaration| {
            declaration.at == symbol
                && declaration
                    .when
                    .is_none_or(|(holder, token)| self.neighbour_holds(holder, token))
        };
        let Some(declaration) = self.hints.declarations.iter().find(fits) else {
            return;
        };
        for entry in self.declared_entries(declaration) {
            let text = self.tokens.text(self.lexeme_of(entry, cache));
            if declaration.remember {
                names.remember(text, declaration.becomes, now);
            } else {
                names.declare(text, declaration.becomes, stack.position(entry), now);
            }
        }
    }

    /// The name tokens under the top symbol that `through` leads to, the last first.
    fn declared_entries(&self, declaration: &Declaration) -> Vec<u32> {
        let log = &self.stack.log;
        let top = log.next() - 1;
        let mut found = Vec::new();
        let mut pending = vec![(self.stack.top().first, top)];
        while let Some((first, root)) = pending.pop() {
            self.budget.spend(1);
            let symbols = log.chains.symbols(log.chain(root));
            let mut symbols = symbols.skip(usize::from(root == top));
            let is_token = log.entries[root as usize].label.is_token();
            match symbols.find(|symbol| !declaration.through.contains(symbol)) {
                None => pending.extend(log.children(first, root)),
                Some(token) if is_token && self.hints.is_name(token) => found.push(root),
                Some(_) => {}
            }
        }
        found
    }

    /// Whether the nearest `holder`, among the top symbol's children or else to its left, holds `token`.
    fn neighbour_holds(&self, holder: SymbolId, token: SymbolId) -> bool {
        let Stack { frames, log, .. } = self.stack;
        let to_the_left = frames[1..].windows(2).rev().take(MAX_NEIGHBOURS);
        log.children(self.stack.top().first, log.next() - 1)
            .chain(to_the_left.map(|pair| (pair[0].first, pair[1].first - 1)))
            .find(|&(_, root)| log.chains.outermost(log.chain(root)) == Some(holder))
            .is_some_and(|(first, root)| {
                self.budget.spend_on_pass((root - first) as usize);
                (first..=root).any(|entry| log.chains.innermost(log.chain(entry)) == Some(token))
            })
    }

    /// The lexeme of a log entry that holds a token.
    fn lexeme_of(&self, entry: u32, cache: &mut LexemeCache) -> LexemePos {
        let log = &self.stack.log;
        let (mut entries_end, mut lexemes_end) = (log.next(), self.cursor);
        while let Some((later, lexeme)) = cache.0.pop_if(|(later, _)| *later >= entry) {
            (entries_end, lexemes_end) = (later + 1, lexeme + 1);
        }
        let between = &log.entries[entry as usize + 1..entries_end as usize];
        self.budget.spend_on_pass(between.len());
        let tokens = between.iter().filter(|entry| entry.label.is_token());
        let lexeme = self.tokens.tokens_before(lexemes_end).nth(tokens.count());
        let lexeme = lexeme.expect("each token of the log is a lexeme");
        cache.0.push((entry, lexeme));
        lexeme
    }
}

impl LexemeCache {
    /// Forgets all but the first `length` entries of the log.
    pub fn truncate(&mut self, length: u32) {
        let kept = self.0.partition_point(|&(entry, _)| entry < length);
        self.0.truncate(kept);
    }
}
