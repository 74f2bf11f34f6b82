//! What the parser needs of a scanner.

use yaxx_lex::Scan;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::{Input, Lexemes};

/// Whatever cuts the input into lexemes.
pub(crate) trait TokenSource {
    /// Appends lexemes up to and including `tokens` more tokens, or the final `Kind::END`.
    fn scan(&mut self, input: &mut Input, out: &mut Lexemes, tokens: usize);
    /// These first bytes of the input are about to be dropped.
    fn rebase(&mut self, discarded: &[u8]);
    fn run_parser_action(&mut self, index: usize, input: &mut Input);
    fn take_diagnostics(&mut self) -> Vec<Diagnostic>;
}

impl TokenSource for Scan<'_> {
    fn scan(&mut self, input: &mut Input, out: &mut Lexemes, tokens: usize) {
        self.run(input, out, tokens);
    }

    fn rebase(&mut self, discarded: &[u8]) {
        Scan::rebase(self, discarded);
    }

    fn run_parser_action(&mut self, index: usize, input: &mut Input) {
        Scan::run_parser_action(self, index, input);
    }

    fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        Scan::take_diagnostics(self)
    }
}
