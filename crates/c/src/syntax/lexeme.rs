//! Prepares tokens for parsing: tells keywords from names, pairs brackets and drops attributes.

use crate::token::{Kind, Token};

#[derive(Clone, Copy)]
pub(super) struct Lexeme<'a> {
    /// A name, keyword or mark; empty for a literal. Synonyms such as `__const` are made one.
    pub word: &'a str,
    pub class: Class,
    /// The index of its token. A `>>` makes two lexemes, as it may close two templates.
    pub origin: u32,
    /// For a bracket that is closed, the index after its partner; otherwise, after itself.
    pub after: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    Name,
    Literal,
    Mark,
    /// `int`, `unsigned` and the like.
    Basic,
    /// `struct`, `union`, `class` and `enum`.
    Tag,
    TypeOf,
    /// `const`, `static`, `inline` and the like, which say nothing of the base type.
    Modifier,
    /// A keyword that starts or goes on with a statement.
    Statement,
    /// A keyword that starts an expression.
    Operator,
    /// Past the tokens that may be read.
    End,
}

impl Class {
    /// Whether it can only be part of a type or a declaration.
    pub fn is_specifier(self) -> bool {
        matches!(
            self,
            Self::Basic | Self::Tag | Self::TypeOf | Self::Modifier
        )
    }
}

pub(super) fn lexemes(tokens: &[Token]) -> Vec<Lexeme<'_>> {
    let partners = partners(tokens);
    let mut lexemes: Vec<Lexeme> = Vec::with_capacity(tokens.len());
    let (mut open, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        if let Some(last) = attribute_end(tokens, &partners, at) {
            at = last + 1;
            continue;
        }
        let (word, class) = match &tokens[at].kind {
            Kind::Name(name) => classify(name, &tokens[..at], tokens.get(at + 1)),
            Kind::Mark(mark) => (*mark, Class::Mark),
            _ => ("", Class::Literal),
        };
        if partners[at] > at {
            open.push(lexemes.len());
        } else if partners[at] < at
            && let Some(opener) = open.pop()
        {
            let opener: usize = opener;
            lexemes[opener].after = lexemes.len() as u32 + 1;
        }
        let (word, count) = if word == ">>" { (">", 2) } else { (word, 1) };
        for _ in 0..count {
            lexemes.push(Lexeme {
                word,
                class,
                origin: at as u32,
                after: lexemes.len() as u32 + 1,
            });
        }
        at += 1;
    }
    lexemes
}

/// For each bracket the index of its partner; for any other token, or if it has none, its own.
/// Braces are trusted most, so a stray parenthesis does no harm outside its block.
fn partners(tokens: &[Token]) -> Vec<usize> {
    let mut partners: Vec<usize> = (0..tokens.len()).collect();
    let mut open: Vec<(usize, &str)> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let Kind::Mark(mark) = token.kind else {
            continue;
        };
        let (opener, weaker): (_, &[&str]) = match mark {
            "(" | "[" | "{" => {
                open.push((at, mark));
                continue;
            }
            "}" => ("{", &["(", "["]),
            ")" => ("(", &["["]),
            "]" => ("[", &[]),
            _ => continue,
        };
        while open.pop_if(|last| weaker.contains(&last.1)).is_some() {}
        if let Some((start, _)) = open.pop_if(|last| last.1 == opener) {
            (partners[start], partners[at]) = (at, start);
        }
    }
    partners
}

/// The last token of an attribute that starts at `at`.
fn attribute_end(tokens: &[Token], partners: &[usize], at: usize) -> Option<usize> {
    let next = tokens.get(at + 1)?;
    let is_closed = partners[at + 1] > at + 1;
    match &tokens[at].kind {
        Kind::Mark("[") if next.is("[") && is_closed && partners[at] == partners[at + 1] + 1 => {
            Some(partners[at])
        }
        Kind::Name(name) => match &**name {
            "__extension__" => Some(at),
            "__attribute__" | "__attribute" | "__declspec" | "alignas" | "_Alignas"
            | "__pragma" => (is_closed && next.is("(")).then(|| partners[at + 1]),
            _ => None,
        },
        _ => None,
    }
}

/// Many keywords of C++ are plain names in C, as in `int class; new = 1;`. What follows tells
/// them apart: a name is never followed by another.
fn classify<'a>(name: &'a str, before: &[Token], next: Option<&Token>) -> (&'a str, Class) {
    let precedes = |marks: &[&str]| next.is_some_and(|next| next.is_any(marks));
    let leads = |marks: &[&str]| next.and_then(Token::name).is_some() || precedes(marks);
    let class = match name {
        "__const" | "__const__" => return ("const", Class::Modifier),
        "__signed" | "__signed__" => return ("signed", Class::Basic),
        "void" | "char" | "short" | "int" | "long" | "signed" | "unsigned" | "float" | "double"
        | "_Bool" | "auto" | "__auto_type" | "__int128" | "__int64" | "_Complex" => Class::Basic,
        "struct" | "union" | "enum" => Class::Tag,
        "class" if leads(&["{"]) => Class::Tag,
        "typeof" | "__typeof" | "__typeof__" | "decltype" | "_Atomic" if precedes(&["("]) => {
            Class::TypeOf
        }
        "const" | "volatile" | "static" | "extern" | "typedef" | "register" | "_Atomic"
        | "_Thread_local" | "_Noreturn" | "__thread" | "__inline" | "__inline__" | "__volatile"
        | "__volatile__" | "__restrict" | "__restrict__" | "__cdecl" | "__stdcall" | "_Nonnull"
        | "_Nullable" => Class::Modifier,
        "inline" | "virtual" | "explicit" | "friend" | "mutable" | "typename" | "constexpr"
        | "consteval" | "constinit" | "thread_local"
            if leads(&["::", "~"]) =>
        {
            Class::Modifier
        }
        "restrict" if before.last().is_some_and(|t| t.is("*")) && leads(&[",", ")", "*"]) => {
            Class::Modifier
        }
        "if" | "else" | "for" | "while" | "do" | "switch" | "case" | "default" | "break"
        | "continue" | "goto" | "return" => Class::Statement,
        "try" if precedes(&["{"]) => Class::Statement,
        "sizeof" => Class::Operator,
        "new" | "delete" | "throw" | "not" | "compl" if leads(&["::"]) => Class::Operator,
        _ => Class::Name,
    };
    (name, class)
}
