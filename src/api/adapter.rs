//! Turns any scanner's tokens into lexemes that cover the text, whatever the scanner leaves out.

use rustc_hash::FxHashMap;
use yaxx_lex::{MAX_STALLED_MATCHES, Writer};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::{self, Input, Lexemes};
use yaxx_yacc::grammar::{Grammar, RuleId, SymbolId};

use super::{Kind, Language, Scanner, Source, Token};
use crate::parser::TokenSource;

pub(super) struct Adapter<'a, 's, S> {
    language: &'a Language,
    source: &'s Source,
    scanner: S,
    /// The names met so far.
    terminals: FxHashMap<&'s str, Option<SymbolId>>,
    /// What the text before the next token is taken for, if the scanner says nothing of it.
    gap: source::Kind,
    /// The calls since the scanner last moved on.
    stalled_calls: usize,
    diagnostics: Vec<Diagnostic>,
}

/// The scanner is not to be asked again.
struct Ended;

impl<'s, S: Scanner<'s>> TokenSource for Adapter<'_, 's, S> {
    fn scan(&mut self, _: &mut Input, out: &mut Lexemes, tokens: usize) {
        let bytes = self.source.bytes();
        let mut out = Writer::new(out, tokens);
        while out.wanted_tokens > 0 {
            if self.ask(&mut out).is_err() {
                out.skip(self.gap, bytes.len(), bytes);
                return out.token(source::Kind::END, bytes.len(), bytes);
            }
        }
    }

    fn rebase(&mut self, _: &[u8]) {
        unreachable!("a source is held whole")
    }

    fn run_parser_action(&mut self, rule: RuleId, _: &mut Input) {
        let code = &self.language.steering_actions[&rule];
        self.scanner.parser_action(code);
    }

    fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.diagnostics)
    }
}

impl<'a, 's, S: Scanner<'s>> Adapter<'a, 's, S> {
    pub fn new(language: &'a Language, source: &'s Source, scanner: S) -> Self {
        Self {
            language,
            source,
            scanner,
            terminals: FxHashMap::default(),
            gap: source::Kind::SKIP,
            stalled_calls: 0,
            diagnostics: Vec::new(),
        }
    }

    fn ask(&mut self, out: &mut Writer) -> Result<(), Ended> {
        let before = out.end();
        match self.scanner.next_token().ok_or(Ended)? {
            Ok(token) => self.write(token, out)?,
            Err(problem) => self.report(problem),
        }
        self.stalled_calls = if out.end() > before {
            0
        } else {
            self.stalled_calls + 1
        };
        // Each byte may rightly cause an error, or close a block at the end.
        if self.stalled_calls > MAX_STALLED_MATCHES + self.source.bytes().len() {
            return Err(self.give_up("is stuck: it does not move on from here", before));
        }
        Ok(())
    }

    fn write(&mut self, token: Token<'s>, out: &mut Writer) -> Result<(), Ended> {
        let (bytes, span) = (self.source.bytes(), token.span());
        // The byte order mark is already written, and a token may have taken the rest of a character.
        let overlap = bytes.get(span.start..out.end()).unwrap_or_default();
        let starts_anew = out.end() > self.source.start() && str::from_utf8(overlap).is_ok();
        if span.end > bytes.len() || !overlap.is_empty() && starts_anew {
            let fault = format!("gave a token that is out of order here: {token:?}");
            return Err(self.give_up(&fault, out.end()));
        }
        let gap = std::mem::replace(&mut self.gap, source::Kind::SKIP);
        out.skip(gap, span.start, bytes);
        match token.kind() {
            Kind::Trivia(trivia) => out.trivia(trivia.lexeme_kind(), span.end, bytes),
            Kind::Terminal(name) | Kind::NonTerminal(name) => match self.terminal(name, token) {
                SymbolId::END => return Err(Ended),
                terminal => out.token(source::Kind(terminal.0 as u16), span.end, bytes),
            },
        }
        Ok(())
    }

    fn terminal(&mut self, name: &'s str, token: Token) -> SymbolId {
        let grammar = &self.language.parser.grammar;
        let known = self.terminals.entry(name);
        let found = *known.or_insert_with(|| find_terminal(grammar, name));
        found.unwrap_or_else(|| {
            let message = format!("syntax error: the grammar has no token {name:?}");
            self.diagnostics
                .push(Diagnostic::error(message).at(token.span()));
            SymbolId::UNDEFINED
        })
    }

    fn report(&mut self, problem: Diagnostic) {
        if problem.is_error() {
            self.gap = source::Kind::ERROR;
        }
        if self.diagnostics.last() != Some(&problem) {
            self.diagnostics.push(problem);
        }
    }

    fn give_up(&mut self, fault: &str, offset: usize) -> Ended {
        self.report(Diagnostic::error(format!("the scanner {fault}")).at(offset..offset));
        Ended
    }
}

/// By its element, else as the grammar writes it, with or without quotes.
fn find_terminal(grammar: &Grammar, name: &str) -> Option<SymbolId> {
    let has_element = |&id: &SymbolId| grammar.symbol(id).element.as_deref() == Some(name);
    let escaped = name.replace('\\', "\\\\");
    let spellings = [name, &format!("'{escaped}'"), &format!("\"{escaped}\"")];
    let written = spellings.into_iter().filter_map(|name| grammar.find(name));
    (grammar.terminals().filter(has_element))
        .chain(written)
        .find(|&id| grammar.is_terminal(id))
}
