//! A grammar, its scanner and its hints, loaded as one value.

mod bundled;
mod definition;
mod hints;
mod patterns;
mod resolve;

use std::io::{self, Read};
use std::sync::Arc;

pub(crate) use bundled::{BUNDLED, Bundled};
pub(crate) use definition::{Definition, File, LoadOptions, Loaded};

use crate::diagnostic::Diagnostic;
use crate::grammar::{Grammar, RuleId};
use crate::parser::{Advice, Driver, Parser, Sink};
use crate::scanner::Scanner;
use crate::source::{Encoding, Input, MAX_BYTES, decode};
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

/// What the build script made of each bundled grammar.
const PREBUILT: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/prebuilt.rs"));

impl Definition<'_> {
    pub fn language(&self, warnings: &mut Vec<Diagnostic>) -> Loaded<Language> {
        let compiled = match PREBUILT
            .iter()
            .find(|&&(name, _)| Some(name) == self.unchanged_bundle())
        {
            Some((_, bytes)) => {
                postcard::from_bytes(bytes).expect("the build script wrote these types")
            }
            None => self.compile(warnings)?,
        };
        let Compiled {
            grammar,
            tables,
            scanner,
            steering_rules,
        } = compiled;
        let advice = self.advice(&grammar, steering_rules)?;
        Ok(Language {
            parser: Parser::new(Arc::new(grammar), tables, advice),
            scanner,
            extensions: self.hints.extensions.clone(),
        })
    }

    /// The scanner in `file`, and what the hints tell the parser that reads from it.
    pub fn advised_scanner(
        &self,
        file: &File,
        grammar: &Grammar,
        warnings: &mut Vec<Diagnostic>,
    ) -> Loaded<(Scanner, Advice)> {
        let (scanner, steering_rules) = self.scanner(file, grammar, warnings)?;
        Ok((scanner, self.advice(grammar, steering_rules)?))
    }

    fn advice(&self, grammar: &Grammar, steering_rules: Vec<RuleId>) -> Loaded<Advice> {
        let mut advice = resolve::advice(&self.hints, grammar)
            .map_err(|problem| self.hints_file.locate(vec![problem]))?;
        advice.scanner_actions = steering_rules.into_iter().zip(0..).collect();
        Ok(advice)
    }
}

impl Language {
    /// `file` is the name that diagnostics show. The error is a source that cannot be read as text.
    pub fn parse(&self, file: &str, source: Vec<u8>, options: ParseOptions) -> io::Result<Parsed> {
        let (text, encoding) = decode(source, options.encoding).map_err(io::Error::other)?;
        if text.len() > MAX_BYTES {
            return Err(Input::too_large());
        }
        let mut scan = self.scanner.start();
        let driver = Driver::new(&self.parser, Input::whole(text), &mut scan, options.recover);
        let (mut tree, diagnostics) = driver.run(file, options.shape)?;
        if let Some(tree) = &mut tree {
            tree.encoding = encoding;
        }
        Ok(Parsed { tree, diagnostics })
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
