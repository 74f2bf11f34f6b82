//! The one trait through which tokens reach the parser.

use yaxx_text::diagnostic::Diagnostic;

use super::Token;

/// Cuts one [`Source`](crate::Source) into tokens, for [`Parser::parse_with`](crate::Parser::parse_with).
///
/// [`FlexScanner`](crate::FlexScanner), which runs a `.l` file, is one. Yours may stand in for
/// it, or wrap it to change, add or drop tokens. Either way no byte is lost: text that is in
/// no token becomes trivia.
///
/// ```
/// use yaxx::{Diagnostic, Loader, Scanner, Source, Token};
///
/// /// Each character but a blank is a token.
/// struct Characters<'a> {
///     source: &'a Source,
///     rest: std::str::CharIndices<'a>,
/// }
///
/// impl<'a> Scanner<'a> for Characters<'a> {
///     fn next_token(&mut self) -> Option<Result<Token<'a>, Diagnostic>> {
///         let (start, character) = self.rest.find(|(_, character)| *character != ' ')?;
///         let span = start..self.rest.offset();
///         Some(match character {
///             '0'..='9' => Ok(self.source.token("DIGIT", span)),
///             '+' => Ok(self.source.token("+", span)),
///             _ => Err(self.source.error("this is no digit", span)),
///         })
///     }
/// }
///
/// let grammar = "%token DIGIT\n%%\nsum: DIGIT | sum '+' DIGIT;";
/// let language = Loader::from_text(grammar).without_scanner().load()?;
/// let text = "1 + 2";
/// let source = Source::from(text);
/// let scanner = Characters { source: &source, rest: text.char_indices() };
/// let xml = language.parser().parse_with(&source, scanner)?.xml().to_string();
/// assert!(xml.contains("<src:space> </src:space><yaxx:CHAR43>+</yaxx:CHAR43>"));
/// # Ok::<(), yaxx::Error>(())
/// ```
pub trait Scanner<'a> {
    /// The next token, piece of trivia or problem; `None` at the end of the input.
    ///
    /// Tokens must come in the order of the text, and not overlap. A scanner is asked again
    /// after a problem, so it should move past the text at fault. It may be asked well ahead
    /// of the parser, unless the grammar's actions steer it.
    fn next_token(&mut self) -> Option<Result<Token<'a>, Diagnostic>>;

    /// The parser has reduced a rule whose action names one of the hints' `parser-actions`, or
    /// changes the language's own scanner. `code` is that action, braces included.
    ///
    /// This is for grammars that steer their scanner. The call comes when Bison's parser would
    /// run the action. A scanner that wraps another should pass it on.
    fn parser_action(&mut self, code: &str) {
        let _ = code;
    }
}

impl<'a, S: Scanner<'a> + ?Sized> Scanner<'a> for &mut S {
    fn next_token(&mut self) -> Option<Result<Token<'a>, Diagnostic>> {
        (**self).next_token()
    }

    fn parser_action(&mut self, code: &str) {
        (**self).parser_action(code);
    }
}
