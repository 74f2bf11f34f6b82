//! The C preprocessor's directives. `#include` is never followed.

use std::rc::Rc;

use super::lexer::{self, Kind, Token};
use super::macros::{Macros, TooLarge};
use super::value::Binary;

/// What Flex and any C compiler define.
const PREDEFINED: &str = "#define __STDC__ 1\n#define FLEX_SCANNER\n\
    #define YY_FLEX_MAJOR_VERSION 2\n#define YY_FLEX_MINOR_VERSION 6\n\
    #define YY_FLEX_SUBMINOR_VERSION 4\n";

/// Files redefine these to reach Flex's insides or their own input, which are not there.
const RESERVED: &[&str] = &[
    "yytext", "yyleng", "yyextra", "yylineno", "yyerror", "input", "yyinput", "unput",
];

/// Of parentheses and operators in one `#if`.
const MAX_CONDITION_DEPTH: usize = 200;

pub(super) struct Preprocessor {
    pub macros: Macros,
}

/// The state of one `#if` … `#endif`.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    Taken,
    Waiting,
    Done,
}

impl Preprocessor {
    pub fn new() -> Result<Self, TooLarge> {
        let mut this = Self {
            macros: Macros::default(),
        };
        this.run(&lexer::tokenize(PREDEFINED.as_bytes(), None))?;
        for &name in RESERVED {
            this.macros.reserve(name.into());
        }
        Ok(this)
    }

    /// The tokens that remain of `tokens`, with macros expanded.
    pub fn run(&mut self, tokens: &[Token]) -> Result<Vec<Token>, TooLarge> {
        let (mut output, mut waiting) = (Vec::new(), Vec::new());
        let mut sections = Vec::new();
        for line in tokens.chunk_by(|_, next| !next.starts_line) {
            let is_live = sections.last().is_none_or(|&last| last == Section::Taken);
            let [hash, directive, rest @ ..] = line else {
                waiting.extend(line.iter().filter(|t| is_live && !t.is("#")).cloned());
                continue;
            };
            if !hash.is("#") {
                waiting.extend(line.iter().filter(|_| is_live).cloned());
                continue;
            }
            let word = directive.name().map_or("", |name| name);
            match word {
                "if" | "ifdef" | "ifndef" if !is_live => sections.push(Section::Done),
                "if" | "ifdef" | "ifndef" => sections.push(self.section(word, rest)?),
                "elif" | "elifdef" | "elifndef" | "else" => match sections.pop() {
                    Some(Section::Waiting) => sections.push(self.section(&word[2..], rest)?),
                    Some(_) => sections.push(Section::Done),
                    None => {}
                },
                "endif" => drop(sections.pop()),
                "define" | "undef" if is_live => {
                    output.extend(self.macros.expand(std::mem::take(&mut waiting))?);
                    match word {
                        "define" => self.macros.define(rest),
                        _ => self.macros.undefine(rest),
                    }
                }
                _ => {}
            }
        }
        output.extend(self.macros.expand(waiting)?);
        Ok(output)
    }

    fn section(&mut self, directive: &str, rest: &[Token]) -> Result<Section, TooLarge> {
        let is_defined = |name: &Rc<str>| self.macros.is_defined(name);
        let holds = match directive {
            "ifdef" => rest.first().and_then(Token::name).is_some_and(is_defined),
            "ifndef" => !rest.first().and_then(Token::name).is_some_and(is_defined),
            "if" => self.holds(rest)?,
            _ => true,
        };
        Ok(if holds {
            Section::Taken
        } else {
            Section::Waiting
        })
    }

    fn holds(&mut self, mut rest: &[Token]) -> Result<bool, TooLarge> {
        let mut tokens = Vec::new();
        while let [first, after @ ..] = rest {
            let mut token = first.clone();
            rest = match after {
                [open, name, _, after @ ..] if first.is("defined") && open.is("(") => {
                    token.kind = self.definedness(name);
                    after
                }
                [name, after @ ..] if first.is("defined") => {
                    token.kind = self.definedness(name);
                    after
                }
                _ => after,
            };
            tokens.push(token);
        }
        let tokens = self.macros.expand(tokens)?;
        Ok(condition(&mut &tokens[..], 0, 0).is_some_and(|value| value != 0))
    }

    fn definedness(&self, name: &Token) -> Kind {
        let is_defined = name.name().is_some_and(|name| self.macros.is_defined(name));
        Kind::Character(i64::from(is_defined))
    }
}

/// Evaluates the operators of at least this precedence.
fn condition(rest: &mut &[Token], least: u8, depth: usize) -> Option<i64> {
    let mut left = operand(rest, depth)?;
    while let Some(&Kind::Mark(mark)) = rest.first().map(|token| &token.kind) {
        let (operator, precedence) = match (mark, Binary::spelt(mark)) {
            (_, Some((operator, precedence))) => (Some(operator), precedence),
            ("&&", _) => (None, 2),
            ("||", _) => (None, 1),
            ("?", _) => (None, 0),
            _ => break,
        };
        if precedence < least {
            break;
        }
        rest.split_off_first();
        let right = condition(rest, precedence + 1, depth + 1)?;
        left = match (operator, mark) {
            (Some(operator), _) => operator.apply(left, right).unwrap_or(0),
            (_, "&&") => i64::from(left != 0 && right != 0),
            (_, "||") => i64::from(left != 0 || right != 0),
            _ => {
                rest.split_off_first();
                let otherwise = condition(rest, 0, depth + 1)?;
                if left != 0 { right } else { otherwise }
            }
        };
    }
    Some(left)
}

fn operand(rest: &mut &[Token], depth: usize) -> Option<i64> {
    if depth > MAX_CONDITION_DEPTH {
        return None;
    }
    match &rest.split_off_first()?.kind {
        Kind::Number(digits) => lexer::integer(digits),
        Kind::Character(code) => Some(*code),
        Kind::Name(name) => {
            // An undefined macro with arguments, such as `__has_include(<x>)`.
            if rest.first().is_some_and(|next| next.is("(")) {
                *rest = &rest[rest.iter().position(|token| token.is(")"))? + 1..];
            }
            Some(i64::from(&**name == "true"))
        }
        Kind::Mark("(") => {
            let value = condition(rest, 0, depth + 1);
            rest.split_off_first();
            value
        }
        Kind::Mark("!") => Some(i64::from(operand(rest, depth + 1)? == 0)),
        Kind::Mark("-") => Some(operand(rest, depth + 1)?.wrapping_neg()),
        Kind::Mark("~") => Some(!operand(rest, depth + 1)?),
        Kind::Mark("+") => operand(rest, depth + 1),
        _ => None,
    }
}
