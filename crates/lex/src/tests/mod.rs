//! Scanners from text to lexemes, all through one helper that checks what must always hold.

mod against_flex;
mod grouping;
mod hand_written;
mod hooks;
mod inspecting;
mod matching;
mod settling;
mod streaming;

use yaxx_c::NoIncludes;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::{File, Files};
use yaxx_text::source::{Input, Kind, Lexemes};
use yaxx_yacc::grammar::{Grammar, SymbolId};

use super::{Scanner, ScannerOptions, ScannerSource, Text};

const GRAMMAR: &str = "%token A B C ID STRING NEWLINE COMMENT\n%%\n\
    s: A | B | C | ID | STRING | NEWLINE | COMMENT | '+' | ';' | '\\n' ;";

struct Fixture {
    grammar: Grammar,
    scanner: Scanner,
}

struct Scanned {
    lexemes: Lexemes,
    diagnostics: Vec<Diagnostic>,
}

impl Fixture {
    fn new(spec: &str) -> Self {
        Self::with(GRAMMAR, spec, ScannerOptions::default())
    }

    fn with(grammar: &str, spec: &str, options: ScannerOptions) -> Self {
        Self::read(grammar, Some(spec), options)
            .unwrap_or_else(|errors| panic!("{spec}\n{errors:#?}"))
    }

    /// With no Flex file, the grammar has the scanner.
    fn read(
        grammar_text: &str,
        spec: Option<&str>,
        options: ScannerOptions,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut files = Files::default();
        let mut text = |text| Text {
            file: files.add(File::default()),
            bytes: str::as_bytes(text),
        };
        let (grammar_file, flex_file) = (text(grammar_text), spec.map(text));
        let (grammar, _) = Grammar::read(grammar_file.file, grammar_text, &[])?;
        let source = ScannerSource {
            grammar: &grammar,
            grammar_file,
            flex_file,
            sources: &[],
        };
        let options = ScannerOptions {
            file_name: "test.l",
            ..options
        };
        let (scanner, _) = Scanner::read(&source, &options, &mut NoIncludes)?;
        Ok(Self { grammar, scanner })
    }

    /// The result must not depend on how many tokens are asked for, or on the path taken.
    fn scan(&self, text: &[u8]) -> Scanned {
        let scanned = self.scan_by(text, usize::MAX, false);
        for (tokens, records) in [(1, false), (3, true)] {
            let other = self.scan_by(text, tokens, records);
            assert_eq!(other.lexemes.kinds, scanned.lexemes.kinds);
            assert_eq!(other.lexemes.ends, scanned.lexemes.ends);
        }
        let lexemes = &scanned.lexemes;
        assert!(lexemes.ends.is_sorted());
        assert_eq!(lexemes.span(lexemes.len() - 1), text.len()..text.len());
        scanned
    }

    fn scan_by(&self, text: &[u8], tokens: usize, records: bool) -> Scanned {
        let mut scan = self.scanner.start();
        if records {
            scan.record_origins();
        }
        let mut input = Input::whole(text);
        let mut lexemes = Lexemes::default();
        while lexemes.kinds.last() != Some(&Kind::END) {
            let first = lexemes.len();
            scan.run(&mut input, &mut lexemes, tokens);
            let new = &lexemes.kinds[first..];
            let count = new.iter().filter(|kind| kind.is_token()).count();
            assert!(new.last().is_some_and(|kind| kind.is_token()));
            assert!(count == tokens || (count < tokens && new.ends_with(&[Kind::END])));
        }
        Scanned {
            lexemes,
            diagnostics: scan.take_diagnostics(),
        }
    }

    /// Each lexeme but the last as `KIND(text)`; white space has the kind `_`.
    fn show(&self, text: &str) -> String {
        let lexemes = self.scan(text.as_bytes()).lexemes;
        let shown = (0..lexemes.len() - 1).map(|index| {
            let name = match lexemes.kinds[index] {
                Kind::SPACE => "_",
                super::UNDEFINED => "?",
                kind if kind.is_token() => &self.grammar.symbol(SymbolId(kind.0.into())).name,
                kind => kind.skip_name().unwrap_or("skip"),
            };
            format!("{name}({})", &text[lexemes.span(index)])
        });
        shown.collect::<Vec<_>>().join(" ")
    }
}

#[track_caller]
fn check(spec: &str, text: &str, expected: &str) {
    assert_eq!(Fixture::new(spec).show(text), expected);
}
