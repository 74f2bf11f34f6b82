//! Walking a tree, by nodes or by events.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::iter::successors;
use std::ops::Range;

use yaxx_text::diagnostic::Position;

use super::{Kind, Token, Tree};
use crate::tree::{Edge, NodeId, NodeName};

/// A non-terminal, a terminal or a piece of trivia in a [`Tree`]: one for each XML element.
///
/// ```
/// use yaxx::{Kind, Language};
///
/// let tree = Language::bundled("json")?.parse("{\"a\": 1,\n \"b\": [2]}")?;
/// let is_member = |node: &yaxx::Node| node.kind() == Kind::NonTerminal("member");
/// let second = tree.root().descendants().filter(is_member).nth(1).unwrap();
/// assert_eq!(second.text(), "\"b\": [2]");
/// assert_eq!(second.position().line, 2);
/// assert_eq!(second.children().next().unwrap().text(), "\"b\"");
/// # Ok::<(), yaxx::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    id: NodeId,
}

/// A step of a walk, as SAX would give it.
///
/// ```
/// use yaxx::{Event, Language, Shape};
///
/// let json = Language::bundled("json")?;
/// let tree = json.parser().shape(Shape::Compact).parse("[[1], 2]")?;
/// let mut outline = String::new();
/// for event in tree.events() {
///     match event {
///         Event::Enter(_) => outline.push('<'),
///         Event::Token(token) => outline += &token.text(),
///         Event::Leave(_) => outline.push('>'),
///     }
/// }
/// assert_eq!(outline, "<<[<<[<1>]>, <2>>]>>");
/// # Ok::<(), yaxx::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<'a> {
    /// A non-terminal begins.
    Enter(Node<'a>),
    /// A terminal, or trivia.
    Token(Token<'a>),
    /// A non-terminal ends.
    Leave(Node<'a>),
}

impl<'a> Node<'a> {
    pub(super) fn new(tree: &'a Tree, id: NodeId) -> Self {
        Self { tree, id }
    }

    /// What it is, and its name.
    pub fn kind(&self) -> Kind<'a> {
        let grammar = &self.tree.derivation.grammar;
        match self.tree.index().name(self.id) {
            NodeName::Symbol(symbol) => Kind::of_symbol(grammar, symbol),
            NodeName::Skipped(kind) => Kind::of_lexeme(grammar, kind),
        }
    }

    /// Its source, trivia within included, with U+FFFD for any bytes that are not UTF-8.
    pub fn text(&self) -> Cow<'a, str> {
        String::from_utf8_lossy(self.bytes())
    }

    /// Its source, exactly.
    pub fn bytes(&self) -> &'a [u8] {
        &self.tree.text().bytes[self.span()]
    }

    /// Its place in [the source's bytes](crate::Source::bytes).
    pub fn span(&self) -> Range<usize> {
        self.tree.index().span(self.id)
    }

    /// The line and column of its first character.
    pub fn position(&self) -> Position {
        self.tree.text().position(self.span().start)
    }

    /// The line and column just past its last character.
    pub fn end_position(&self) -> Position {
        self.tree.text().position(self.span().end)
    }

    /// The node as a token, unless it is a non-terminal.
    pub fn token(&self) -> Option<Token<'a>> {
        let kind = self.kind();
        (!matches!(kind, Kind::NonTerminal(_))).then(|| {
            let mut token = Token::new(kind, self.tree.text(), self.span());
            token.is_missing = self.tree.index().is_missing(self.id);
            token
        })
    }

    /// `None` for the root.
    pub fn parent(&self) -> Option<Self> {
        self.other(self.tree.index().parent(self.id))
    }

    /// The child of the same parent that follows it, which may be trivia.
    pub fn next_sibling(&self) -> Option<Self> {
        self.other(self.tree.index().next_sibling(self.id))
    }

    /// The child of the same parent that precedes it, which may be trivia.
    pub fn previous_sibling(&self) -> Option<Self> {
        self.other(self.tree.index().previous_sibling(self.id))
    }

    /// Its children, trivia included. Trivia has some if there is code in it, as in a C macro.
    pub fn children(&self) -> impl Iterator<Item = Self> + use<'a> {
        let first = self.other(self.tree.index().first_child(self.id));
        successors(first, Self::next_sibling)
    }

    /// The node itself, then all that it holds, in the order of the source.
    pub fn descendants(&self) -> impl Iterator<Item = Self> + use<'a> {
        let tree = self.tree;
        let edges = tree.index().walk(self.id);
        edges.filter_map(move |edge| match edge {
            Edge::Enter(id) => Some(Self::new(tree, id)),
            Edge::Leave(_) => None,
        })
    }

    /// Its terminals and trivia, which together spell its text. Trivia is one token, whatever it holds.
    pub fn tokens(&self) -> impl Iterator<Item = Token<'a>> + use<'a> {
        self.events().filter_map(|event| match event {
            Event::Token(token) => Some(token),
            _ => None,
        })
    }

    /// The node and all that it holds, as events. They do not go into trivia.
    pub fn events(&self) -> impl Iterator<Item = Event<'a>> + use<'a> {
        let (tree, mut trivia) = (self.tree, None);
        let edges = tree.index().walk(self.id).filter(move |&edge| {
            let is_outside = trivia.is_none();
            match edge {
                Edge::Enter(id)
                    if is_outside && matches!(tree.index().name(id), NodeName::Skipped(_)) =>
                {
                    trivia = Some(id)
                }
                Edge::Leave(id) if trivia == Some(id) => trivia = None,
                _ => {}
            }
            is_outside
        });
        edges.filter_map(move |edge| match edge {
            Edge::Enter(id) => {
                let node = Self::new(tree, id);
                Some(node.token().map_or(Event::Enter(node), Event::Token))
            }
            Edge::Leave(id) => {
                let node = Self::new(tree, id);
                matches!(node.kind(), Kind::NonTerminal(_)).then_some(Event::Leave(node))
            }
        })
    }

    fn other(&self, id: Option<NodeId>) -> Option<Self> {
        id.map(|id| Self::new(self.tree, id))
    }
}

/// A node is equal only to itself, in its own tree.
impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.tree, other.tree) && self.id == other.id
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?} at {:?}", self.kind(), self.span())
    }
}
