//! A `.l` file's scanner, a token at a time.

use std::collections::VecDeque;
use std::fmt;

use rustc_hash::FxHashSet;
use yaxx_lex::Scan;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::{self, Input, Lexemes, MAX_BYTES};

use super::{Error, Kind, Language, Scanner, Source, Token};

/// One run of a language's own scanner, from [`Language::scan`]. It is also an iterator.
///
/// Its tokens and trivia cover the whole source. They are as the `.l` file returns them: the
/// hints that change tokens come later, in the parser. Text for which the grammar has no token
/// is the terminal `YYUNDEF`. Where the scanner cannot tell which of several tokens it has, there is
/// no parser here to settle that: it gives the first, and [warns](Diagnostic::is_guess) once.
///
/// ```
/// use yaxx::{Kind, Language, Position, Source, Trivia};
///
/// let json = Language::bundled("json")?;
/// let source = Source::from("[\n  42]");
/// let tokens: Vec<_> = json.scan(&source)?.collect::<Result<_, _>>()?;
/// assert_eq!(tokens[1].kind(), Kind::Trivia(Trivia::Space));
/// assert_eq!(tokens[2].kind(), Kind::Terminal("NUMBER"));
/// assert_eq!((&*tokens[2].text(), tokens[2].span()), ("42", 4..6));
/// assert_eq!(tokens[2].position(), Position { line: 2, column: 3 });
/// # Ok::<(), yaxx::Error>(())
/// ```
pub struct FlexScanner<'a> {
    language: &'a Language,
    source: &'a Source,
    scan: Scan<'a>,
    input: Input<'a>,
    /// The last token and the trivia before it, behind one older lexeme that says where they start.
    lexemes: Lexemes,
    next: usize,
    problems: VecDeque<Diagnostic>,
    /// Those that have been warned of.
    doubts: FxHashSet<usize>,
}

impl<'a> FlexScanner<'a> {
    pub(super) fn new(language: &'a Language, source: &'a Source) -> Result<Self, Error> {
        if source.bytes().len() > MAX_BYTES {
            return Err(Error::reading(source.name(), Input::too_large()));
        }
        Ok(Self {
            language,
            source,
            scan: language.start_scanner()?,
            input: Input::whole(source.bytes()),
            lexemes: Lexemes::before_scanning(source.bytes()),
            next: 0,
            problems: VecDeque::new(),
            doubts: FxHashSet::default(),
        })
    }

    fn scan_one_token(&mut self) {
        let passed = self.next.saturating_sub(1);
        self.lexemes.kinds.drain(..passed);
        self.lexemes.ends.drain(..passed);
        self.next -= passed;
        self.scan.run(&mut self.input, &mut self.lexemes, 1);
        self.problems.extend(self.scan.take_diagnostics());
        for choice in self.scan.take_choices() {
            if self.doubts.insert(choice.doubt) {
                let warning = self.scan.doubt(choice.doubt).warning.clone();
                self.problems
                    .push_back(warning.at(self.lexemes.span(choice.token)));
            }
        }
    }
}

impl<'a> Scanner<'a> for FlexScanner<'a> {
    fn next_token(&mut self) -> Option<Result<Token<'a>, Diagnostic>> {
        loop {
            if let Some(problem) = self.problems.pop_front() {
                return Some(Err(self.source.locate(problem)));
            }
            match self.lexemes.kinds.get(self.next) {
                None => self.scan_one_token(),
                Some(&source::Kind::END) => return None,
                Some(&kind) => {
                    let span = self.lexemes.span(self.next);
                    self.next += 1;
                    if kind.is_token() || !span.is_empty() {
                        let kind = Kind::of_lexeme(&self.language.parser.grammar, kind);
                        return Some(Ok(Token::new(kind, self.source.indexed(), span)));
                    }
                }
            }
        }
    }

    fn parser_action(&mut self, code: &str) {
        let actions = &self.language.steering_actions;
        let mut rules = self
            .language
            .lexicon
            .scanner
            .iter()
            .flat_map(|scanner| scanner.steering_rules());
        if let Some(&rule) = rules.find(|rule| actions[rule] == code) {
            self.scan.run_parser_action(rule, &mut self.input);
        }
    }
}

impl<'a> Iterator for FlexScanner<'a> {
    type Item = Result<Token<'a>, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_token()
    }
}

impl fmt::Debug for FlexScanner<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("FlexScanner")
            .field("source", self.source)
            .finish_non_exhaustive()
    }
}
