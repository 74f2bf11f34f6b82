//! The tokens of a source, each with the scanner rule that made it.
//!
//! The parser runs too, since it may steer the scanner or take a token for another.

use std::io::{self, Write};
use std::ops::Range;

use rustc_hash::FxHashMap;
use yaxx_lex::{Choice, Doubt, Origin, Scan, Scanner};
use yaxx_text::diagnostic::{Diagnostic, Position, printable};
use yaxx_text::source::{Input, Kind, Lexemes, locate};
use yaxx_yacc::grammar::{RuleId, SymbolId};

use super::listing::{Places, quoted, write_columns};
use crate::Source;
use crate::language::Language;
use crate::parser::{Driver, Token, TokenSource};
use crate::tree::{Chains, Label, Shape, Visitor};

const TEXT_WIDTH: usize = 32;
/// Each is held, with what the parser took it for, until the parse has ended.
const MAX_TOKENS: usize = 2_000_000;

pub(crate) struct Tokens<'a> {
    language: &'a Language,
    scanner: &'a Scanner,
    text: Vec<u8>,
    scanned: Vec<(Token, Origin)>,
    /// What the parser took each span for.
    taken: FxHashMap<Range<usize>, SymbolId>,
    /// The scanner's own, unless the parser gave up before the end.
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Tokens<'a> {
    pub fn record(language: &'a Language, source: &Source) -> io::Result<Self> {
        let (file, text) = (source.name(), source.bytes().to_vec());
        let language = language.for_file(file);
        let scanner = language.own_scanner().map_err(io::Error::other)?;
        let mut tap = Tap {
            scan: scanner.start(),
            scanned: Vec::new(),
            diagnostics: Vec::new(),
        };
        tap.scan.record_origins();
        let driver = Driver::new(&language.parser, Input::whole(&text), &mut tap, true);
        let (tree, mut diagnostics) = driver.run(file, Shape::Full)?;
        if tap.scanned.len() > MAX_TOKENS {
            return Err(io::Error::other(format!(
                "it has more than {MAX_TOKENS} tokens, the most that can be listed; try a part of it"
            )));
        }
        let mut taken = FxHashMap::default();
        if let Some(tree) = tree {
            let part = tree.part();
            part.visit(&mut Leaves {
                chains: part.chains,
                open: None,
                taken: &mut taken,
            });
            let mut own = tap.diagnostics;
            locate(&mut own, file, &text, Position::START);
            // The parser has settled the scanner's choices, and knows which were guesses.
            diagnostics.retain(|found| found.is_guess() && !own.contains(found));
            diagnostics.splice(..0, own);
        }
        Ok(Self {
            language,
            scanner,
            text,
            scanned: tap.scanned,
            taken,
            diagnostics,
        })
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let scanner = self.scanner;
        let mut places = Places::new(&self.text);
        let row = |&(token, origin): &(Token, Origin)| {
            [
                places.at(token.start),
                self.name(token),
                quoted(&self.text[token.span()], TEXT_WIDTH),
                scanner.condition_name(origin.condition).to_owned(),
                self.rule(origin),
            ]
        };
        let heads = ["at", "token", "text", "condition", "rule"];
        write_columns(out, heads, self.scanned.iter().map(row))
    }

    fn name(&self, token: Token) -> String {
        let name = |symbol| &self.language.parser.grammar.symbol(symbol).name;
        match self.taken.get(&token.span()) {
            Some(&taken) if taken != token.symbol && token.start < token.end => {
                format!("{} as {}", name(token.symbol), name(taken))
            }
            _ => name(token.symbol).clone(),
        }
    }

    fn rule(&self, origin: Origin) -> String {
        let scanner = self.scanner;
        match origin.rule {
            None if self.language.is_scanner_hand_written => "yylex".to_owned(),
            None => "the code before the first rule".to_owned(),
            Some(rule) if rule == scanner.default_rule() => "the default rule".to_owned(),
            Some(rule) => {
                let rule = &scanner.rules()[rule as usize];
                let pattern = rule.pattern.lines().next().unwrap_or_default();
                format!("line {}: {}", rule.line, printable(pattern))
            }
        }
    }
}

/// Copies the tokens on their way to the parser.
struct Tap<'a> {
    scan: Scan<'a>,
    scanned: Vec<(Token, Origin)>,
    diagnostics: Vec<Diagnostic>,
}

impl TokenSource for Tap<'_> {
    fn scan(&mut self, input: &mut Input, out: &mut Lexemes, tokens: usize) {
        self.scan.run(input, out, tokens);
        let (known, origins) = (self.scanned.len(), self.scan.take_origins());
        if known > MAX_TOKENS {
            return;
        }
        let latest_first = (0..out.len())
            .rev()
            .filter(|&index| out.kinds[index].is_token() && out.kinds[index] != Kind::END)
            .map(|index| Token::new(SymbolId(out.kinds[index].0.into()), out.span(index)));
        let pairs = origins.into_iter().rev().zip(latest_first);
        self.scanned
            .extend(pairs.map(|(origin, token)| (token, origin)));
        self.scanned[known..].reverse();
    }

    fn rebase(&mut self, discarded: &[u8]) {
        self.scan.rebase(discarded);
    }

    fn run_parser_action(&mut self, rule: RuleId, input: &mut Input) {
        self.scan.run_parser_action(rule, input);
    }

    fn take_choices(&mut self) -> Vec<Choice> {
        self.scan.take_choices()
    }

    fn doubt(&self, number: usize) -> Option<&Doubt> {
        Some(self.scan.doubt(number))
    }

    fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        let found = self.scan.take_diagnostics();
        self.diagnostics.extend_from_slice(&found);
        found
    }
}

struct Leaves<'a> {
    chains: &'a Chains,
    open: Option<SymbolId>,
    taken: &'a mut FxHashMap<Range<usize>, SymbolId>,
}

impl Visitor for Leaves<'_> {
    fn open(&mut self, label: Label, _entry: usize) {
        let symbol = self.chains.innermost(label.chain());
        self.open = symbol.filter(|&symbol| label.is_token() && symbol != SymbolId::ERROR);
    }

    fn text(&mut self, span: Range<usize>) {
        self.taken.extend(self.open.map(|symbol| (span, symbol)));
    }

    fn close(&mut self, _label: Label) {}

    fn skipped(&mut self, _kind: Kind, _span: Range<usize>) {}
}
