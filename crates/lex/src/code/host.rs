//! All that action code can see or change. Nothing here reaches a file or a program.

use serde::{Deserialize, Serialize};
use yaxx_text::diagnostic::Diagnostic;

/// The running scanner, as Flex's macros and functions expose it.
pub trait Host {
    /// `yytext`, with what `yymore` kept.
    fn text(&self) -> &[u8];
    /// `yyless`: keeps the first `length` bytes of the text and rescans the rest.
    fn less(&mut self, length: usize);
    fn more(&mut self);
    /// `input`: `None` at the end of the input.
    fn input(&mut self) -> Option<u8>;
    fn unput(&mut self, byte: u8);
    /// `YY_START`; conditions are numbered as Flex numbers them.
    fn condition(&self) -> u32;
    fn begin(&mut self, condition: u32);
    fn push_condition(&mut self, condition: u32);
    fn pop_condition(&mut self);
    fn top_condition(&self) -> Option<u32>;
    fn at_line_start(&self) -> bool;
    fn set_line_start(&mut self, at_start: bool);
    /// `yylineno`.
    fn line(&mut self) -> u64;
    /// An error in the input or a doubt about the action. The host adds the
    /// place in the input and the rule, and gives each warning once per rule.
    fn report(&mut self, diagnostic: Diagnostic);
    /// Pays for steps taken, and gives how many more may be.
    fn spend(&mut self, steps: usize) -> usize;
    /// What to report when no steps are left.
    fn refusal(&self) -> Diagnostic;
}

/// How an action ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// Scanning goes on.
    Continue,
    /// A token's number; zero or less ends the input.
    Return(i64),
    /// `return yytext[0]`, which only an [`Effect`] leaves unevaluated.
    ReturnFirstByte,
    Reject,
    /// The action stopped the scanner (`exit`, `throw`) or hit a limit, and has reported why.
    Abort,
}

/// All that an action does, where that is known before any text is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effect {
    pub begin: Option<u32>,
    pub outcome: Outcome,
}
