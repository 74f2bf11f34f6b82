//! The syntax tree of a `.y` file: a list of [`Statement`]s, in the order of the text. Its leaves
//! are spans, so names, literals and numbers are still as they were written.
//!
//! Only the first syntax error in a tree counts. What follows it is the parser's guess.

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::Span;

use crate::grammar::Associativity;

/// A token that has to be there, or the syntax error if it is not.
pub type Required = Result<Span, SyntaxError>;

pub enum Statement {
    /// `%{ ... %}`
    Prologue(Span),
    Declaration(Declaration),
    Rules(Rules),
    /// What follows the second `%%`.
    Epilogue(Span),
    Error(SyntaxError),
}

pub enum Declaration {
    /// `%token`
    Tokens(Vec<ListItem>),
    /// `%nterm`
    NonTerminals(Vec<ListItem>),
    /// `%type`
    Types(Vec<ListItem>),
    /// `%left` and its like.
    Precedence(Associativity, Vec<ListItem>),
    /// `%default-prec` or `%no-default-prec`
    DefaultPrecedence(bool),
    Start {
        first: Required,
        others: Vec<Span>,
    },
    Define {
        directive: Span,
        name: Required,
        value: Option<Span>,
    },
    Expect(Required),
    ExpectRr(Required),
    GlrParser,
    Skeleton(Required),
    Require(Required),
    /// `%destructor` or `%printer`
    SymbolCode {
        code: Required,
        symbols: Vec<Span>,
    },
    /// A directive that only concerns generated code.
    AboutCode {
        directive: Span,
        arguments: Vec<Span>,
    },
    Unknown(Span),
}

pub enum ListItem {
    /// The `<type>` of the symbols that follow.
    Tag(Span),
    Symbol(Declared),
    /// btyacc's `(<type>, ...)` after a symbol.
    Arguments,
}

/// `LE 300 "<="`
pub struct Declared {
    pub name: Span,
    pub number: Option<Span>,
    pub alias: Option<Span>,
}

/// `lhs: ... | ... ;`
pub struct Rules {
    pub lhs: Span,
    pub alternatives: Vec<Alternative>,
}

pub struct Alternative {
    pub components: Vec<Component>,
    /// That of the components or, if there are none, of the `:` or `|`.
    pub span: Span,
}

pub enum Component {
    Symbol(Span),
    Action(Required),
    /// A named reference, or btyacc's trial action or arguments.
    Bracketed,
    Empty(Span),
    Prec(Required),
    Dprec(Required),
    Merge(Required),
    Expect(Required),
    ExpectRr(Required),
    Error(SyntaxError),
}

/// Boxed, so that the parts of a sound tree stay small.
pub struct SyntaxError(Box<Diagnostic>);

impl From<Diagnostic> for SyntaxError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(Box::new(diagnostic))
    }
}

impl From<SyntaxError> for Diagnostic {
    fn from(error: SyntaxError) -> Self {
        *error.0
    }
}
