//! The machine as a strategy has it.

use std::ops::{Deref, Range};

use super::verbs::Machine;
use crate::parser::tokens::LexemePos;

/// Answers all the machine's questions, and allows none of its verbs. It is more than
/// `&Machine` only because looking ahead may have to run the scanner, and costs steps.
pub(crate) struct View<'m, 'a>(&'m mut Machine<'a>);

impl<'m, 'a> View<'m, 'a> {
    #[inline]
    pub fn of(machine: &'m mut Machine<'a>) -> Self {
        Self(machine)
    }

    /// The first token not yet shifted.
    #[inline]
    pub fn next_token(&mut self) -> LexemePos {
        self.0.next_token()
    }

    /// The end of the input is followed by itself.
    #[inline]
    pub fn token_after(&mut self, token: LexemePos) -> LexemePos {
        self.0.tokens_mut().token_after(token)
    }

    #[inline]
    pub fn search_steps_left(&mut self) -> u64 {
        self.0.search_steps_left()
    }

    pub fn recovery_is_spent(&mut self) -> bool {
        self.0.recovery_is_spent()
    }

    /// Runs a trial that sees these lexemes, which lie ahead, as skipped text.
    pub fn without<T>(
        &mut self,
        lexemes: Range<LexemePos>,
        trial: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let kinds = self.0.tokens_mut().hide(lexemes.clone());
        let result = trial(self);
        self.0.tokens_mut().reveal(lexemes.start, &kinds);
        result
    }
}

impl<'a> Deref for View<'_, 'a> {
    type Target = Machine<'a>;

    #[inline]
    fn deref(&self) -> &Machine<'a> {
        self.0
    }
}
