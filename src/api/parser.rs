//! The options of a parse.

use super::relay::Relay;
use super::{Error, Language, Scanner, Source, Tree};
use crate::language::{ParseOptions, Parsed};
use crate::parser::TokenSource;
use crate::source::{Encoding, Input};
use crate::tree::Shape;

/// A [`Language`] with options. It can parse any number of sources.
///
/// ```
/// use yaxx::{Language, Shape};
///
/// let json = Language::bundled("json")?;
/// let tree = json.parser().shape(Shape::Compact).recover(true).parse("[1, 2")?;
/// assert!(tree.has_errors());
/// assert!(tree.root().tokens().any(|token| token.is_missing()));
/// assert_eq!(tree.root().text(), "[1, 2");
/// # Ok::<(), yaxx::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Parser<'a> {
    language: &'a Language,
    options: ParseOptions,
}

impl<'a> Parser<'a> {
    pub(super) fn new(language: &'a Language) -> Self {
        let options = ParseOptions::default();
        Self { language, options }
    }

    /// The tree's shape; [`Shape::Full`] unless told.
    pub fn shape(mut self, shape: Shape) -> Self {
        self.options.shape = shape;
        self
    }

    /// Whether to go on after syntax errors. They are then in [`Tree::diagnostics`].
    pub fn recover(mut self, yes: bool) -> Self {
        self.options.recover = yes;
        self
    }

    /// Parses with the language's own scanner.
    pub fn parse(&self, source: impl Into<Source>) -> Result<Tree, Error> {
        let source = source.into();
        let mut scan = self.language.start_scanner()?;
        let text = Input::whole(source.text);
        self.run(&mut scan, &source.name, text, source.encoding)
    }

    /// Parses the tokens that `scanner` finds in `source`. The language's hints apply to them too.
    pub fn parse_with<'s>(
        &self,
        source: &'s Source,
        scanner: impl Scanner<'s>,
    ) -> Result<Tree, Error> {
        let mut relay = Relay::new(self.language, source, scanner);
        let text = Input::whole(source.bytes());
        self.run(&mut relay, &source.name, text, source.encoding)
    }

    fn run(
        &self,
        scanner: &mut dyn TokenSource,
        name: &str,
        text: Input,
        encoding: Option<Encoding>,
    ) -> Result<Tree, Error> {
        let options = ParseOptions {
            encoding,
            ..self.options
        };
        let parsed = Parsed::of_text(&self.language.parser, scanner, name, text, options);
        let Parsed { tree, diagnostics } = parsed.map_err(|error| Error::reading(name, error))?;
        match tree {
            Some(tree) => Ok(Tree::new(tree, diagnostics)),
            None => Err(Error(diagnostics)),
        }
    }
}
