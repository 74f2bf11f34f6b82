//! The directives before the first `%%`, some of which may also stand between rules.

use super::reader::Reader;
use super::symbols::{Class, Spelling};
use super::tokens::Kind;
use super::{Associativity, Precedence};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::Span;

/// The release of Bison whose language this is.
const BISON_VERSION: [u32; 3] = [3, 8, 2];

/// Directives of Bison and its relatives that only concern generated code.
const PASSED_OVER: &[&str] = &[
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

/// What a list of symbols declares.
#[derive(Clone, Copy, PartialEq)]
enum Declares {
    Tokens,
    NonTerminals,
    Types,
    Level(Precedence),
}

impl Reader<'_> {
    /// Reads up to and including the first `%%`.
    pub fn declarations(&mut self) -> Result<(), Diagnostic> {
        while self.eat(Kind::Separator).is_none() {
            match self.peek() {
                Kind::Directive => self.declaration()?,
                Kind::Prologue | Kind::Semicolon => _ = self.advance(),
                _ => {
                    let error = self.unexpected("a declaration or `%%`");
                    return Err(error.note("a grammar's rules come after a line with `%%`"));
                }
            }
        }
        Ok(())
    }

    pub fn declaration(&mut self) -> Result<(), Diagnostic> {
        let (name, span) = (self.peek_directive(), self.advance());
        match name.as_str() {
            "token" => self.symbol_list(Declares::Tokens)?,
            "nterm" => self.symbol_list(Declares::NonTerminals)?,
            "type" => self.symbol_list(Declares::Types)?,
            "left" => self.precedence_level(Associativity::Left)?,
            "right" => self.precedence_level(Associativity::Right)?,
            "nonassoc" => self.precedence_level(Associativity::Forbidden)?,
            "precedence" => self.precedence_level(Associativity::Unspecified)?,
            "start" => self.start_symbols()?,
            "define" => self.define(span)?,
            "expect" => self.draft.expected.shift_reduce = Some(self.number()? as usize),
            "expect-rr" => self.draft.expected.reduce_reduce = Some(self.number()? as usize),
            "default-prec" => self.draft.has_default_precedence = true,
            "no-default-prec" => self.draft.has_default_precedence = false,
            "glr-parser" => self.draft.is_glr = true,
            "skeleton" => self.skeleton()?,
            "require" => self.require()?,
            "destructor" | "printer" => self.symbol_code()?,
            "prec" | "dprec" | "merge" | "empty" => {
                return Err(Diagnostic::error(format!("%{name} belongs in a rule")).at(span));
            }
            _ => self.pass_over(&name, span),
        }
        Ok(())
    }

    fn pass_over(&mut self, name: &str, span: Span) {
        if !PASSED_OVER.contains(&name) {
            let message = format!("unknown directive {}, passed over", &self.text[span]);
            self.draft
                .problems
                .push(Diagnostic::warning(message).at(span));
        }
        use Kind::{Directive, End, RuleName, Semicolon, Separator};
        while !matches!(
            self.peek(),
            Directive | Separator | Semicolon | RuleName | End
        ) {
            self.advance();
        }
    }

    fn precedence_level(&mut self, associativity: Associativity) -> Result<(), Diagnostic> {
        self.draft.precedence_levels += 1;
        let level = self.draft.precedence_levels;
        self.symbol_list(Declares::Level(Precedence {
            level,
            associativity,
        }))
    }

    fn symbol_list(&mut self, declares: Declares) -> Result<(), Diagnostic> {
        let mut tag = None;
        loop {
            if let Some(span) = self.eat(Kind::Tag) {
                tag = Some(self.text[span.start + 1..span.end - 1].trim());
            } else if self.is_at_symbol() {
                let spelling = self.declared_symbol(declares)?;
                if let Some(tag) = tag {
                    self.draft.symbols[spelling].symbol.type_tag = Some(tag.to_owned());
                }
            } else if self.eat(Kind::Aside).is_none() {
                return Ok(());
            }
        }
    }

    /// `NAME`, and for a token perhaps its number and its alias.
    fn declared_symbol(&mut self, declares: Declares) -> Result<Spelling, Diagnostic> {
        let is_string = self.peek() == Kind::String;
        let (spelling, span) = self.symbol()?;
        let class = match declares {
            Declares::Types => return Ok(spelling),
            Declares::NonTerminals => Class::NonTerminal,
            Declares::Tokens | Declares::Level(_) => Class::Token,
        };
        let outcome = self.draft.symbols.set_class(spelling, class, span);
        self.report(outcome);
        if class == Class::Token && self.peek() == Kind::Number {
            let (place, code) = (self.peek_span(), self.number()?);
            let outcome = self.draft.symbols.set_code(spelling, code.into(), place);
            self.report(outcome);
        }
        if let Declares::Level(precedence) = declares {
            let outcome = self
                .draft
                .symbols
                .set_precedence(spelling, precedence, span);
            self.report(outcome);
        } else if declares == Declares::Tokens && !is_string {
            self.draft.symbols.define(spelling, span);
            if self.peek() == Kind::String {
                let (string, place) = self.symbol()?;
                let text = self.unquote(place)?;
                self.draft.symbols.set_alias(spelling, string, text);
            }
        }
        Ok(spelling)
    }

    fn start_symbols(&mut self) -> Result<(), Diagnostic> {
        loop {
            let start = self.symbol()?;
            self.draft.starts.push(start);
            if !self.is_at_symbol() {
                return Ok(());
            }
        }
    }

    fn define(&mut self, directive: Span) -> Result<(), Diagnostic> {
        let name = match self.eat(Kind::String) {
            Some(quoted) => quoted.file.span(quoted.start + 1..quoted.end - 1),
            None => self.expect(Kind::Name, "the name of a variable")?,
        };
        let value = match self.peek() {
            Kind::Name | Kind::String | Kind::Code | Kind::Number => self.advance(),
            _ => name.until(name.start),
        };
        let span = directive.until(self.previous_end());
        self.draft
            .variables
            .set(&self.text[name], &self.text[value], Some(span));
        Ok(())
    }

    fn skeleton(&mut self) -> Result<(), Diagnostic> {
        let span = self.expect(Kind::String, "a file name in quotes")?;
        let path = self.unquote(span)?;
        let file = path.rsplit('/').next();
        self.draft.is_glr |= file.is_some_and(|file| file.starts_with("glr"));
        Ok(())
    }

    fn require(&mut self) -> Result<(), Diagnostic> {
        let span = self.expect(Kind::String, "a version in quotes")?;
        let version = self.unquote(span)?;
        let parts = version
            .split('.')
            .map_while(|part| part.parse::<u32>().ok());
        if parts.gt(BISON_VERSION) {
            let [major, minor, patch] = BISON_VERSION;
            let message = format!(
                "the grammar requires Bison {version}, and is read as {major}.{minor}.{patch} would"
            );
            self.draft
                .problems
                .push(Diagnostic::warning(message).at(span));
        }
        Ok(())
    }

    /// `%destructor {...} symbols`. Even this mention of a symbol can decide its number.
    fn symbol_code(&mut self) -> Result<(), Diagnostic> {
        self.expect(Kind::Code, "code in braces")?;
        loop {
            if self.is_at_symbol() {
                self.symbol()?;
            } else if self.eat(Kind::Tag).is_none() {
                return Ok(());
            }
        }
    }
}
