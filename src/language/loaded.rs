//! A loaded language, and the one way from its scanner to a tree. Its public methods are in `api`.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use yaxx_lex::{Scan, Scanner};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::{Encoding, Input, MAX_BYTES};
use yaxx_yacc::grammar::RuleId;

use super::Lexicon;
use crate::hints::{DeclaredEncoding, fits_glob};
use crate::parser::{Driver, Finished, Parser, Sink, TokenSource, skipped_code};
use crate::tree::{Shape, Tree};

/// A grammar, its scanner and its hints, ready to parse.
///
/// Loading builds the tables, so do it once. Parsing changes nothing, so threads can share one:
///
/// ```
/// let json = yaxx::Language::bundled("json")?;
/// std::thread::scope(|threads| {
///     for text in ["[1, 2]", "{\"a\": null}"] {
///         let json = &json;
///         threads.spawn(move || assert_eq!(json.parse(text).unwrap().root().text(), text));
///     }
/// });
/// # Ok::<(), yaxx::Error>(())
/// ```
pub struct Language {
    pub(crate) parser: Parser,
    pub(crate) lexicon: Arc<Lexicon>,
    /// One for each entry of the hint `by-name`. They have none of their own.
    pub(super) variants: Vec<Variant>,
    pub(crate) declared_encoding: Option<DeclaredEncoding>,
    pub(crate) is_scanner_hand_written: bool,
    /// The code of the actions that steer the scanner, for a scanner of the user's.
    pub(crate) steering_actions: FxHashMap<RuleId, String>,
    pub(crate) extensions: Vec<String>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) warnings: Vec<Diagnostic>,
}

/// The language as it is for files with certain names: its scanner's variables have other values.
pub(super) struct Variant {
    pub globs: Vec<String>,
    /// `None` if `--set` has left nothing to change.
    pub language: Option<Language>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ParseOptions {
    pub shape: Shape,
    pub recover: bool,
}

pub(crate) struct Parsed {
    /// `None` if there were errors and no recovery.
    pub tree: Option<Tree>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Language {
    /// The one that reads the source of this name.
    pub(crate) fn for_file(&self, name: &str) -> &Self {
        let fits = |variant: &&Variant| variant.globs.iter().any(|glob| fits_glob(name, glob));
        let variant = self.variants.iter().find(fits);
        variant.and_then(|it| it.language.as_ref()).unwrap_or(self)
    }

    pub(crate) fn own_scanner(&self) -> Result<&Scanner, Diagnostic> {
        self.lexicon.scanner.as_ref().ok_or_else(|| {
            Diagnostic::trouble("the language was loaded without a scanner")
                .note("give one to Parser::parse_with")
        })
    }

    pub(crate) fn start_scanner(&self) -> Result<Scan<'_>, Diagnostic> {
        self.own_scanner().map(Scanner::start)
    }

    /// Parses UTF-8 text, which messages call `name`. A `sink` gets the finished parts of a flat
    /// tree on the way, and the result then holds only the last. The error is one of reading.
    pub(crate) fn derive(
        &self,
        scanner: &mut dyn TokenSource,
        name: &str,
        text: Input,
        options: ParseOptions,
        sink: Option<Sink>,
    ) -> Result<Parsed, Diagnostic> {
        let unreadable = |error: io::Error| Diagnostic::unreadable(name, error);
        if text.bytes().len() > MAX_BYTES {
            return Err(unreadable(Input::too_large()));
        }
        let mut driver = Driver::new(&self.parser, text, scanner, options.recover);
        if let Some(sink) = sink {
            driver.stream_to(sink);
        }
        let (finished, diagnostics) = driver.finish(name).map_err(unreadable)?;
        let tree = finished.map(|finished| self.tree_of(finished, options.shape));
        Ok(Parsed { tree, diagnostics })
    }

    /// The tree of a parse, with the code in its skipped text.
    pub(crate) fn tree_of(&self, mut finished: Finished, shape: Shape) -> Tree {
        let find = |scanner| skipped_code::find(&self.parser, scanner, &mut finished);
        let layers = self.lexicon.scanner.as_ref().map(find).unwrap_or_default();
        finished.into_tree(&self.parser, shape, layers)
    }
}

impl Parsed {
    /// Notes the encoding that the text had, so that the source can be given back in it.
    pub fn decoded_from(mut self, encoding: Option<Encoding>) -> Self {
        if let Some(tree) = &mut self.tree {
            tree.encoding = encoding;
        }
        self
    }
}
