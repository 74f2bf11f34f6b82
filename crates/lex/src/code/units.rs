//! Puts the program together as the compiler would get it: one unit that Flex has generated, one
//! from Bison, and the other C files. The hints are a unit too, and their macros hold in all.

use std::ops::Range;
use std::rc::Rc;

use yaxx_c::preprocess::{Includes, Preprocessor};
use yaxx_c::token::{Kind, Token, tokenize};
use yaxx_c::{Library, is_cpp_header, looks_like_cpp};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::FileId;

use super::flex_unit::{self, FlexUnit};
use super::grammar_unit::{self, GrammarUnit};
use super::names::Names;
use crate::spec::Spec;
use crate::{ScannerOptions, ScannerSource, Text};

/// Preprocessed.
pub(super) struct Units {
    pub library: Library,
    pub hints: Vec<Token>,
    pub flex: Option<FlexUnit>,
    pub grammar: GrammarUnit,
    pub sources: Vec<Vec<Token>>,
}

/// One unit, as far as it has been preprocessed.
pub(super) struct UnitWriter<'a> {
    pub library: &'a mut Library,
    pub preprocessor: Preprocessor,
    includes: &'a mut dyn Includes,
    /// Code is preprocessed in long runs, since a conditional section may span several pieces.
    waiting: Vec<Token>,
    pub tokens: Vec<Token>,
}

struct WatchedIncludes<'a> {
    includes: &'a mut dyn Includes,
    has_cpp_header: bool,
}

impl Includes for WatchedIncludes<'_> {
    fn open(&mut self, name: &str, is_quoted: bool, from: FileId) -> Option<(FileId, Rc<[u8]>)> {
        self.has_cpp_header |= is_cpp_header(name, is_quoted);
        self.includes.open(name, is_quoted, from)
    }
}

impl Units {
    pub fn read(
        source: &ScannerSource,
        spec: Option<&Spec>,
        options: &ScannerOptions,
        names: &Names,
        includes: &mut dyn Includes,
    ) -> Result<Self, Diagnostic> {
        let is_cpp = source.grammar.code.is_cpp || spec.is_some_and(|it| it.options.is_cpp);
        let mut watched = WatchedIncludes {
            includes,
            has_cpp_header: false,
        };
        let units = Self::read_as(is_cpp, source, spec, options, names, &mut watched)?;
        match !is_cpp && (watched.has_cpp_header || units.all().any(|it| looks_like_cpp(it))) {
            true => Self::read_as(true, source, spec, options, names, includes),
            false => Ok(units),
        }
    }

    fn all(&self) -> impl Iterator<Item = &Vec<Token>> {
        let flex = self.flex.iter().map(|it| &it.tokens);
        flex.chain([&self.hints, &self.grammar.tokens])
            .chain(&self.sources)
    }

    fn read_as(
        is_cpp: bool,
        source: &ScannerSource,
        spec: Option<&Spec>,
        options: &ScannerOptions,
        names: &Names,
        includes: &mut dyn Includes,
    ) -> Result<Self, Diagnostic> {
        let mut library = Library::new(is_cpp);
        library.add(include_str!("startup.h"));
        let mut common = library.preprocessor.clone();
        // A header may have the tokens' numbers from an older grammar.
        names
            .constants()
            .for_each(|name| common.reserve_in_headers(name));

        let mut unit = UnitWriter::new(&mut library, &common, includes);
        if let Some(spec) = spec {
            flex_unit::define_macros(&mut unit, spec)?;
        }
        unit.tokens.clear();
        let flex_macros = unit.preprocessor.clone();
        unit.write(options.code);
        unit.flush()?;
        let is_hinted = |name: &&Rc<str>| !flex_macros.is_defined(name);
        let hinted: Vec<_> = unit
            .preprocessor
            .defined_names()
            .filter(is_hinted)
            .cloned()
            .collect();
        let hints = unit.tokens;

        let mut unit = UnitWriter::new(&mut library, &common, includes);
        unit.write(&spec.map(flex_unit::prefix_macros).unwrap_or_default());
        unit.write(options.code);
        unit.flush()?;
        let mut common = unit.preprocessor;
        hinted.into_iter().for_each(|name| common.reserve(name));

        let flex = spec.zip(source.flex_file).map(|(spec, file)| {
            flex_unit::write(
                UnitWriter::new(&mut library, &common, includes),
                source,
                spec,
                file,
            )
        });
        let flex = flex.transpose()?;
        let grammar = grammar_unit::write(
            UnitWriter::new(&mut library, &common, includes),
            source,
            options,
        )?;
        let sources = source.sources.iter().map(|&file| {
            let mut unit = UnitWriter::new(&mut library, &common, includes);
            unit.copy(file, 0..file.bytes.len());
            unit.flush().map(|()| unit.tokens)
        });
        let sources = sources.collect::<Result<_, _>>()?;
        if flex.as_ref().is_none_or(|it| it.has_input_hook) {
            library.add(include_str!("streams.h"));
        }
        Ok(Self {
            library,
            hints,
            flex,
            grammar,
            sources,
        })
    }
}

impl<'a> UnitWriter<'a> {
    fn new(
        library: &'a mut Library,
        preprocessor: &Preprocessor,
        includes: &'a mut dyn Includes,
    ) -> Self {
        Self {
            library,
            preprocessor: preprocessor.clone(),
            includes,
            waiting: Vec::new(),
            tokens: Vec::new(),
        }
    }

    /// Adds generated code, on a line of its own.
    pub fn write(&mut self, code: &str) {
        self.waiting.extend(self.library.tokenize(code));
    }

    /// Adds some of the user's code.
    pub fn copy(&mut self, text: Text, range: Range<usize>) {
        self.waiting
            .extend(tokenize(&text.bytes[range.clone()], text.file, range.start));
    }

    pub fn flush(&mut self) -> Result<(), Diagnostic> {
        let waiting = std::mem::take(&mut self.waiting);
        self.tokens
            .extend(self.preprocessor.run(&waiting, self.includes)?);
        Ok(())
    }

    /// What some code expands to at this point.
    pub fn expand(&mut self, code: &str) -> Result<Vec<Token>, Diagnostic> {
        self.flush()?;
        let tokens = self.library.tokenize(code);
        self.preprocessor.run(&tokens, self.includes)
    }

    /// Adds code whose macros are expanded already.
    pub fn put(&mut self, tokens: &[Token]) -> Result<(), Diagnostic> {
        self.flush()?;
        self.tokens.extend_from_slice(tokens);
        Ok(())
    }
}

/// Where the name is in a call or in a function's head.
pub(super) fn function_name(tokens: &[Token]) -> Option<(usize, Rc<str>)> {
    let is_call = |pair: &[Token]| {
        pair[1].is("(")
            && pair[0]
                .name()
                .is_some_and(|it| !it.starts_with("__attribute"))
    };
    let index = tokens.windows(2).position(is_call)?;
    match &tokens[index].kind {
        Kind::Name(name) => Some((index, name.clone())),
        _ => None,
    }
}

pub(super) fn spelled(tokens: &[Token]) -> String {
    Vec::from_iter(tokens.iter().map(Token::spelling)).join(" ")
}
