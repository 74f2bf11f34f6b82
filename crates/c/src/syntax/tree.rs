//! The syntax tree of C, and of the part of C++ that scanners use.
//!
//! It keeps only what can change a value. Namespaces and `extern "C"` blocks are dissolved into
//! their items; attributes, access specifiers, `volatile`, `inline` and the like are left out.

use std::rc::Rc;

use yaxx_text::files::Span;

use crate::token::Token;

pub type Name = Rc<str>;

/// `a`, `a::b` or `a<T>::b`; never empty. An operator is named as in `operator+=` or
/// `operator[]`, every conversion function `operator`, and a destructor `~A`.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub segments: Vec<Segment>,
    /// Of the last segment's name.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Segment {
    pub name: Name,
    pub arguments: Vec<TemplateArgument>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TemplateArgument {
    Type(TypeSyntax),
    Value(Expr),
}

/// A type with its declarator applied: `char *names[3]` is an array of pointers to integers.
#[derive(Clone, Debug, PartialEq)]
pub enum TypeSyntax {
    Void,
    Bool,
    /// As on LP64, where a plain `char` is signed.
    Integer {
        bytes: u8,
        is_signed: bool,
    },
    /// Of 4, 8 or 16 bytes.
    Float {
        bytes: u8,
    },
    Auto,
    /// A typedef, a class or a template's parameter, or a type that nothing here defines.
    Named(Path),
    /// Declarators of one declaration share these two, so `Rc::ptr_eq` shows the same type.
    Record(Rc<Record>),
    Enum(Rc<Enum>),
    /// `typeof` and `decltype`.
    Of(Box<Expr>),
    Const(Box<TypeSyntax>),
    Pointer(Box<TypeSyntax>),
    /// `&` and `&&`.
    Reference(Box<TypeSyntax>),
    Array(Box<TypeSyntax>, Option<Box<Expr>>),
    Function(Rc<Signature>),
}

/// A `struct`, `union` or `class`.
#[derive(Debug, PartialEq)]
pub struct Record {
    pub tag: Option<Name>,
    pub is_union: bool,
    pub is_packed: bool,
    pub bases: Vec<TypeSyntax>,
    /// `None` where the tag is only mentioned.
    pub members: Option<Vec<Item>>,
}

#[derive(Debug, PartialEq)]
pub struct Enum {
    pub tag: Option<Name>,
    /// `enum class`.
    pub is_scoped: bool,
    pub underlying: Option<TypeSyntax>,
    /// `None` where the tag is only mentioned.
    pub values: Option<Vec<(Path, Option<Expr>)>>,
}

#[derive(Debug, PartialEq)]
pub struct Signature {
    /// `Void` for a constructor or destructor, and an `int` where old C leaves it out.
    pub result: TypeSyntax,
    pub parameters: Vec<Parameter>,
    pub is_variadic: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: Option<Name>,
    pub of_type: TypeSyntax,
    pub default: Option<Expr>,
}

/// What stands in a file or a class, or is declared in a block.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    /// A variable or a data member.
    Variable(Rc<Variable>),
    /// A function or a method, defined or only declared.
    Function(Rc<Function>),
    /// `typedef`, and `using A = B`.
    Alias(Name, TypeSyntax),
    /// A record or enum with no declarator. In a record, one without a tag is an anonymous member.
    Type(TypeSyntax),
    /// A class, function or alias.
    Template(Vec<TemplateParameter>, Box<Item>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct TemplateParameter {
    /// It may be empty.
    pub name: Name,
    pub default: Option<TemplateArgument>,
}

#[derive(Debug, PartialEq)]
pub struct Lambda {
    /// Its `operator()`.
    pub function: Rc<Function>,
    /// One for each parameter that is `auto`, which has that name for its type.
    pub type_parameters: Vec<TemplateParameter>,
    /// `&a` is a name and true. `=` has no name, and stands for all that are not listed.
    pub captures: Vec<(Option<Name>, bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Plain,
    Static,
    Extern,
}

#[derive(Debug, PartialEq)]
pub struct Variable {
    /// Its name is empty for a bit-field that only pads.
    pub path: Path,
    /// `constexpr` counts as `const`.
    pub of_type: TypeSyntax,
    pub storage: Storage,
    pub bits: Option<Expr>,
    pub initializer: Option<Initializer>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Initializer {
    /// `= value`, `= {…}` or `{…}`.
    Value(Expr),
    /// `(a, b)`.
    Arguments(Vec<Expr>),
}

#[derive(Debug, PartialEq)]
pub struct Function {
    pub path: Path,
    pub signature: Rc<Signature>,
    pub storage: Storage,
    pub is_virtual: bool,
    pub is_explicit: bool,
    /// A constructor's `: a(1), b{2}`.
    pub initializers: Vec<(Path, Initializer)>,
    /// The tokens between its braces, which are parsed only if it is called.
    pub body: Option<Rc<[Token]>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    /// Also the empty statement.
    Block(Vec<Statement>),
    Declaration(Vec<Item>),
    Expression(Expr),
    /// A declaration in the head of an `if`, `switch` or `for` stands before it, in a block of
    /// their own. One in the head of a `while` stands before it too, and becomes an assignment.
    If(Expr, Box<Statement>, Option<Box<Statement>>),
    /// `while` and `for`.
    Loop {
        condition: Option<Expr>,
        step: Option<Expr>,
        body: Box<Statement>,
    },
    DoWhile(Box<Statement>, Expr),
    /// `for (variable : range)`.
    ForEach(Rc<Variable>, Expr, Box<Statement>),
    Switch(Expr, Box<Statement>),
    /// A label is a statement of its own, before the one that it marks. If that is the body of
    /// another statement, the two make a block. GNU C's `case a ... b` has a second value.
    Case(Expr, Option<Expr>),
    Default,
    Label(Name),
    Goto(Name),
    Break,
    Continue,
    Return(Option<Expr>),
    /// The block, then each handler with its parameter; `None` for `...`.
    Try(Box<Statement>, Vec<(Option<Parameter>, Statement)>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    /// With the type that its size and suffix give it.
    Integer {
        value: u64,
        bytes: u8,
        is_signed: bool,
    },
    /// The value of a character constant.
    Character(i64),
    Float {
        value: f64,
        bytes: u8,
    },
    /// Adjacent literals joined, without the final NUL.
    Text(Rc<[u8]>),
    /// Also `this`, `true`, `false` and `nullptr`.
    Name(Path),
    /// `-`, `+`, `!`, `~`, `*`, `&`, and `++` or `--` in front.
    Prefix(&'static str, Box<Expr>),
    Postfix(&'static str, Box<Expr>),
    /// Arithmetic, comparisons, `&&`, `||` and `,`.
    Binary(&'static str, Box<Expr>, Box<Expr>),
    /// `=`, `+=` and the rest.
    Assign(&'static str, Box<Expr>, Box<Expr>),
    /// GNU C may leave out the middle.
    Conditional(Box<Expr>, Option<Box<Expr>>, Box<Expr>),
    /// Also `A(x)` where `A` names a type: names are not resolved here.
    Call(Box<Expr>, Vec<Expr>),
    Index(Box<Expr>, Box<Expr>),
    /// In a structured binding, the member's name is its position, as in `pair.0`.
    Member {
        object: Box<Expr>,
        name: Path,
        is_arrow: bool,
    },
    /// `(T) x`, `int(x)` and `static_cast<T>(x)`. With a list, it is `(T){…}` or `T{…}`.
    Cast(Box<TypeSyntax>, Box<Expr>),
    /// `sizeof x` is the size of [`TypeSyntax::Of`].
    SizeOf(Box<TypeSyntax>),
    /// `va_arg(list, T)`.
    NextArgument(Box<Expr>, Box<TypeSyntax>),
    /// `{…}`, each value with the designators before it.
    List(Vec<(Vec<Designator>, Expr)>),
    /// `new T`, `new T(a)`, `new T{a}` and `new T[n]`.
    New(Box<TypeSyntax>, Option<Box<Initializer>>),
    Delete(Box<Expr>),
    Throw(Option<Box<Expr>>),
    /// GNU C's `({ … })`.
    Block(Vec<Statement>),
    /// Also as unread code, in case there is no telling who calls it.
    Lambda(Rc<Lambda>, Unreadable),
    /// Code that could not be read.
    Unreadable(Unreadable),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Designator {
    Member(Name),
    /// GNU C's `[a ... b]` has a second index.
    Index(Expr, Option<Expr>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unreadable {
    /// Every name in it, once, so that all that it could change can be made unknown.
    pub names: Vec<Name>,
    /// It holds a `return`, `goto`, `break` or `continue` that may leave it; a lambda's do not.
    pub may_jump: bool,
    /// Of its first token.
    pub span: Span,
}

impl Path {
    pub fn plain(name: Name, span: Span) -> Self {
        let arguments = Vec::new();
        Self {
            segments: vec![Segment { name, arguments }],
            span,
        }
    }

    pub fn name(&self) -> &Name {
        &self.segments[self.segments.len() - 1].name
    }

    /// The segments before the last.
    pub fn qualifier(&self) -> &[Segment] {
        &self.segments[..self.segments.len() - 1]
    }
}

impl TypeSyntax {
    pub fn has_auto(&self) -> bool {
        match self {
            Self::Const(inner) | Self::Pointer(inner) | Self::Reference(inner) => inner.has_auto(),
            _ => *self == Self::Auto,
        }
    }
}
