//! A grammar, its scanner and its hints, loaded as one value.

mod bundled;
mod definition;
mod hints;
mod patterns;
mod resolve;

use std::io::{self, Read};

pub(crate) use bundled::{BUNDLED, Bundled};
pub(crate) use definition::{Definition, File, LoadOptions, Loaded};

use crate::diagnostic::Diagnostic;
use crate::parser::{Driver, Parser, Sink};
use crate::scanner::Scanner;
use crate::source::{Encoding, Input, MAX_BYTES, decode};
use crate::tree::{Shape, Tree};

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
