//! The result of a parse.

use std::fmt;
use std::sync::{Arc, OnceLock};

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::source::Lines;

use super::token::Text;
use super::{Error, Event, Node, Query, Xml};
use crate::language::{Language, Lexicon, Parsed};
use crate::query::{SourceFacts, TreeDocument};
use crate::tree::{self, Index, NodeId};

/// A source and its parse tree. It borrows nothing, and can be sent to another thread.
///
/// Nothing that is done with a tree recurses, so its depth has no limit.
#[derive(Clone)]
pub struct Tree {
    pub(super) derivation: tree::Tree,
    /// What messages call the source.
    pub(super) name: String,
    /// Writing XML does without it.
    index: OnceLock<Index>,
    lines: Lines,
    lexicon: Arc<Lexicon>,
    diagnostics: Vec<Diagnostic>,
}

impl Tree {
    pub(super) fn new(parsed: Parsed, name: String, language: &Language) -> Result<Self, Error> {
        let (derivation, diagnostics) = Error::unless_parsed(parsed)?;
        Ok(Self {
            derivation,
            name,
            index: OnceLock::new(),
            lines: Lines::default(),
            lexicon: language.lexicon.clone(),
            diagnostics,
        })
    }

    #[cfg(feature = "cli")]
    pub(super) fn with_index(self, index: Index) -> Self {
        Self {
            index: index.into(),
            ..self
        }
    }

    /// The node of the start symbol, whose text is the whole source.
    pub fn root(&self) -> Node<'_> {
        Node::new(self, NodeId::ROOT)
    }

    /// The whole tree as events, in the order of the source.
    pub fn events(&self) -> impl Iterator<Item = Event<'_>> {
        self.root().events()
    }

    /// The tree as an XML document.
    pub fn xml(&self) -> Xml<'_> {
        Xml::new(self)
    }

    /// For searching the tree by XPath or by a pattern.
    pub fn query(&self) -> Query<'_> {
        Query::new(self, false)
    }

    /// The warnings, and the errors that the parser [recovered](crate::Parser::recover) from,
    /// in the order of the source.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether any of the diagnostics is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub(super) fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(&self.derivation))
    }

    pub(super) fn document(&self, has_positions: bool) -> TreeDocument<'_> {
        let facts = SourceFacts {
            name: &self.name,
            lines: &self.lines,
            lexicon: &self.lexicon,
        };
        TreeDocument::new(&self.derivation, self.index(), has_positions).for_searching(facts)
    }

    pub(super) fn text(&self) -> Text<'_> {
        Text {
            bytes: &self.derivation.text,
            lines: &self.lines,
        }
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Tree")
            .field("root", &self.root())
            .field("diagnostics", &self.diagnostics)
            .finish()
    }
}
