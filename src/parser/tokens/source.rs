//! What the parser needs of a scanner.

use yaxx_lex::{Choice, Doubt, Scan};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::{Input, Lexemes};
use yaxx_yacc::grammar::RuleId;

/// Whatever cuts the input into lexemes.
pub(crate) trait TokenSource {
    /// Appends lexemes up to and including `tokens` more tokens, or the final `Kind::END`.
    fn scan(&mut self, input: &mut Input, out: &mut Lexemes, tokens: usize);
    /// These first bytes of the input are about to be dropped.
    fn rebase(&mut self, discarded: &[u8]);
    fn run_parser_action(&mut self, rule: RuleId, input: &mut Input);
    fn take_diagnostics(&mut self) -> Vec<Diagnostic>;

    /// The tokens of the last `scan` that have other readings.
    fn take_choices(&mut self) -> Vec<Choice> {
        Vec::new()
    }

    /// The doubt that a choice names.
    fn doubt(&self, _number: usize) -> Option<&Doubt> {
        None
    }
}

impl TokenSource for Scan<'_> {
    fn scan(&mut self, input: &mut Input, out: &mut Lexemes, tokens: usize) {
        self.run(input, out, tokens);
    }

    fn rebase(&mut self, discarded: &[u8]) {
        Scan::rebase(self, discarded);
    }

    fn run_parser_action(&mut self, rule: RuleId, input: &mut Input) {
        Scan::run_parser_action(self, rule, input);
    }

    fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        Scan::take_diagnostics(self)
    }

    fn take_choices(&mut self) -> Vec<Choice> {
        Scan::take_choices(self)
    }

    fn doubt(&self, number: usize) -> Option<&Doubt> {
        Some(Scan::doubt(self, number))
    }
}
