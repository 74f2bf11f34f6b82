//! The options of a parse.

use yaxx_text::source::Input;

use super::adapter::Adapter;
use super::{Converter, Error, Language, Scanner, Source, Tree};
use crate::language::{ParseOptions, Parsed};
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
    pub(super) language: &'a Language,
    pub(super) options: ParseOptions,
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
        let name = source.name.clone();
        let language = self.language.for_file(&name);
        Tree::new(self.derive(source)?, name, language)
    }

    /// A tree that is good only for XPaths without `like`. In the flat shape its index is built as
    /// the parse goes, and the derivation is not kept, which takes a third of the memory.
    #[cfg(feature = "cli")]
    pub(crate) fn parse_for_xpath(&self, source: Source) -> Result<Tree, Error> {
        if self.options.shape != Shape::Flat {
            return self.parse(source);
        }
        let language = self.language.for_file(&source.name);
        let source = language.decode(source)?;
        let mut index = crate::tree::IndexBuilder::default();
        let mut sink = |part: &crate::tree::Part| {
            index.add(part);
            true
        };
        let (mut scan, text) = (
            language.start_scanner()?,
            Input::stream(Box::new(&source.text[..])),
        );
        let mut parsed =
            language.derive(&mut scan, &source.name, text, self.options, Some(&mut sink))?;
        if let Some(rest) = &mut parsed.tree {
            index.add(&rest.part());
            rest.text = source.text.into();
        }
        let tree = Tree::new(parsed.decoded_from(source.encoding), source.name, language)?;
        Ok(tree.with_index(index.finish()))
    }

    /// Parses the tokens that `scanner` finds in `source`. The language's hints apply to them too.
    pub fn parse_with<'s>(
        &self,
        source: &'s Source,
        scanner: impl Scanner<'s>,
    ) -> Result<Tree, Error> {
        let language = self.language.for_file(&source.name);
        let mut adapter = Adapter::new(language, source, scanner);
        let text = Input::whole(source.bytes());
        let parsed = language.derive(&mut adapter, &source.name, text, self.options, None)?;
        Tree::new(
            parsed.decoded_from(source.encoding),
            source.name.clone(),
            language,
        )
    }

    /// For writing documents without keeping their trees.
    pub fn converter(self) -> Converter<'a> {
        Converter::new(self)
    }

    #[cfg(feature = "cli")]
    pub(super) fn derive_on_two_threads(&self, source: Source) -> Result<Parsed, Error> {
        let language = self.language.for_file(&source.name);
        if !language.parser.lets_scanner_run_ahead() {
            return self.derive(source);
        }
        let source = language.decode(source)?;
        let (scanner, text) = (language.own_scanner()?, std::sync::Arc::new(source.text));
        let parsed = std::thread::scope(|scope| {
            let mut scan = crate::parser::ScanAhead::start(scope, scanner, &text);
            language.derive(
                &mut scan,
                &source.name,
                Input::shared(&text),
                self.options,
                None,
            )
        })?;
        Ok(parsed.decoded_from(source.encoding))
    }

    pub(super) fn derive(&self, source: Source) -> Result<Parsed, Error> {
        let language = self.language.for_file(&source.name);
        let source = language.decode(source)?;
        let (mut scan, text) = (language.start_scanner()?, Input::whole(source.text));
        let parsed = language.derive(&mut scan, &source.name, text, self.options, None)?;
        Ok(parsed.decoded_from(source.encoding))
    }
}
