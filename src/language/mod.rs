//! A grammar, its scanner and its hints, loaded as one value.

mod bundled;
mod definition;
mod file;
mod hints;
mod patterns;
mod resolve;

use std::io::{self, Read};
use std::sync::Arc;

pub(crate) use bundled::{BUNDLED, Bundled};
pub(crate) use definition::{Definition, LoadOptions};
pub(crate) use file::{File, Loaded, Supply};

use crate::automaton::Tables;
use crate::diagnostic::Diagnostic;
use crate::grammar::Grammar;
use crate::parser::{Advice, Driver, Parser, Sink, TokenSource};
use crate::scanner::Scanner;
use crate::source::{BOM, Encoding, Input, Kind, Lexemes, MAX_BYTES, decode};
use crate::tree::{Shape, Tree};
use definition::Compiled;

/// Everything needed to parse one language.
pub(crate) struct Language {
    pub parser: Parser,
    pub scanner: Scanner,
    /// Of its source files, without the dot.
    pub extensions: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ParseOptions {
    pub shape: Shape,
    pub recover: bool,
    pub encoding: Option<Encoding>,
}

pub(crate) struct Parsed {
    /// `None` if there were errors and no recovery.
    pub tree: Option<Tree>,
    pub diagnostics: Vec<Diagnostic>,
}

/// What the build script made of a bundled grammar.
struct Prebuilt {
    name: &'static str,
    extensions: &'static [&'static str],
    compiled: &'static [u8],
}

const PREBUILT: &[Prebuilt] = include!(concat!(env!("OUT_DIR"), "/prebuilt.rs"));

impl Prebuilt {
    fn named(name: &str) -> Option<&'static Self> {
        PREBUILT.iter().find(|prebuilt| prebuilt.name == name)
    }
}

impl Bundled {
    /// Known without reading its hints.
    pub fn extensions(&self) -> Vec<String> {
        let listed = Prebuilt::named(self.name).map_or(&[][..], |prebuilt| prebuilt.extensions);
        listed.iter().map(ToString::to_string).collect()
    }
}

impl Definition<'_> {
    pub fn language(&self, warnings: &mut Vec<Diagnostic>) -> Loaded<Language> {
        let compiled: Compiled = match self.unchanged_bundle().and_then(Prebuilt::named) {
            Some(prebuilt) => {
                postcard::from_bytes(prebuilt.compiled).expect("the build script wrote these types")
            }
            None => self.compile(warnings)?,
        };
        Ok(Language {
            parser: self.advised_parser(compiled.grammar, compiled.tables)?,
            scanner: compiled.scanner,
            extensions: self.extensions().to_vec(),
        })
    }

    /// For tokens that come from elsewhere: no scanner is looked for.
    pub fn parser(&self, warnings: &mut Vec<Diagnostic>) -> Loaded<Parser> {
        let (grammar, tables) = self.tables(warnings)?;
        self.advised_parser(grammar, tables)
    }

    /// What the hints tell the parser.
    pub fn advice(&self, grammar: &Grammar) -> Loaded<Advice> {
        let mut advice = resolve::advice(&self.hints, grammar)
            .map_err(|problem| self.hints_file.locate(vec![problem]))?;
        let steering = self.steering_actions(grammar);
        advice.scanner_actions = steering.iter().map(|(rule, _)| *rule).zip(0..).collect();
        Ok(advice)
    }

    fn advised_parser(&self, grammar: Grammar, tables: Tables) -> Loaded<Parser> {
        let advice = self.advice(&grammar)?;
        Ok(Parser::new(Arc::new(grammar), tables, advice))
    }
}

impl Parsed {
    /// Parses decoded text; the options' encoding is the one that it had.
    pub fn of_text<'a>(
        parser: &'a Parser,
        scanner: &'a mut dyn TokenSource,
        file: &'a str,
        text: Input<'a>,
        options: ParseOptions,
    ) -> io::Result<Self> {
        if text.bytes().len() > MAX_BYTES {
            return Err(Input::too_large());
        }
        let driver = Driver::new(parser, text, scanner, options.recover);
        let (mut tree, diagnostics) = driver.run(file, options.shape)?;
        if let Some(tree) = &mut tree {
            tree.encoding = options.encoding;
        }
        Ok(Self { tree, diagnostics })
    }
}

impl Language {
    /// `file` is the name that diagnostics show. The error is a source that cannot be read as text.
    pub fn parse(&self, file: &str, source: Vec<u8>, options: ParseOptions) -> io::Result<Parsed> {
        let (text, encoding) = decode(source, options.encoding).map_err(io::Error::other)?;
        let options = ParseOptions {
            encoding,
            ..options
        };
        let mut scan = self.scanner.start();
        Parsed::of_text(&self.parser, &mut scan, file, Input::whole(text), options)
    }

    /// What the scanner alone makes of UTF-8 text, with no parser to steer it or to merge errors.
    pub fn lexemes(&self, text: &[u8]) -> Lexemes {
        let (mut scan, mut input) = (self.scanner.start(), Input::whole(text));
        let mut lexemes = Lexemes::default();
        if text.starts_with(BOM) {
            lexemes.push(Kind::BOM, BOM.len());
        }
        while lexemes.kinds.last() != Some(&Kind::END) {
            scan.run(&mut input, &mut lexemes, usize::MAX);
        }
        lexemes
    }

    /// Parses UTF-8 into a flat tree, of which `sink` gets finished parts on the way. The result holds the last part.
    pub fn stream(
        &self,
        file: &str,
        source: impl Read,
        recover: bool,
        sink: Sink,
    ) -> io::Result<Parsed> {
        let mut scan = self.scanner.start();
        let mut driver = Driver::new(
            &self.parser,
            Input::stream(Box::new(source)),
            &mut scan,
            recover,
        );
        driver.stream_to(sink);
        let (tree, diagnostics) = driver.run(file, Shape::Flat)?;
        Ok(Parsed { tree, diagnostics })
    }
}
