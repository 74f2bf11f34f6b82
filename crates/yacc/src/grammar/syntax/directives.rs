//! Tells which directive a word such as `%token` is, in any of the spellings that yaccs have had.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Directive {
    DefaultPrec,
    Define,
    Destructor,
    Dprec,
    Empty,
    Expect,
    ExpectRr,
    GlrParser,
    Left,
    Merge,
    NoDefaultPrec,
    Nonassoc,
    Nterm,
    Prec,
    Precedence,
    Printer,
    Require,
    Right,
    Skeleton,
    Start,
    Token,
    Type,
    /// One of [`ABOUT_CODE`].
    AboutCode,
    Unknown,
}

/// Directives of Bison and its relatives that only concern generated code.
const ABOUT_CODE: &[&str] = &[
    "code",
    "debug",
    "defines",
    "error",
    "error-verbose",
    "file-prefix",
    "fixed-output-files",
    "header",
    "ident",
    "initial-action",
    "language",
    "lex-param",
    "locations",
    "name-prefix",
    "no-lines",
    "nondeterministic-parser",
    "output",
    "param",
    "parse-param",
    "pure-parser",
    "raw",
    "token-table",
    "union",
    "verbose",
    "yacc",
];

impl Directive {
    /// `name` is what follows the `%`.
    pub fn named(name: &str) -> Self {
        match standard_spelling(name).as_str() {
            "default-prec" => Self::DefaultPrec,
            "define" => Self::Define,
            "destructor" => Self::Destructor,
            "dprec" => Self::Dprec,
            "empty" => Self::Empty,
            "expect" => Self::Expect,
            "expect-rr" => Self::ExpectRr,
            "glr-parser" => Self::GlrParser,
            "left" | "<" => Self::Left,
            "merge" => Self::Merge,
            "no-default-prec" => Self::NoDefaultPrec,
            "nonassoc" | "binary" | "2" => Self::Nonassoc,
            "nterm" => Self::Nterm,
            "prec" | "=" => Self::Prec,
            "precedence" => Self::Precedence,
            "printer" => Self::Printer,
            "require" => Self::Require,
            "right" | ">" => Self::Right,
            "skeleton" => Self::Skeleton,
            "start" => Self::Start,
            "token" | "term" | "0" => Self::Token,
            "type" => Self::Type,
            name if ABOUT_CODE.contains(&name) => Self::AboutCode,
            _ => Self::Unknown,
        }
    }
}

/// `Pure_Parser` is `pure-parser`.
pub fn standard_spelling(name: &str) -> String {
    name.replace('_', "-").to_ascii_lowercase()
}
