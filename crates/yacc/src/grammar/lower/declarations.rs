//! What each declaration does to the symbols and the settings.

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::Span;

use super::Lowering;
use crate::grammar::Precedence;
use crate::grammar::symbols::{Class, DraftId};
use crate::grammar::syntax::tree::{Declaration, Declared, ListItem};

/// The release of Bison whose language this is.
const BISON_VERSION: [u32; 3] = [3, 8, 2];

impl Lowering<'_> {
    pub fn declaration(&mut self, declaration: Declaration) -> Result<(), Diagnostic> {
        match declaration {
            Declaration::Tokens(list) => self.list(list, Self::token)?,
            Declaration::NonTerminals(list) => self.list(list, |this, declared| {
                this.symbol_of_class(declared.name, Class::NonTerminal)
            })?,
            Declaration::Types(list) => {
                self.list(list, |this, declared| this.symbol(declared.name))?;
            }
            Declaration::Precedence(associativity, list) => {
                self.precedence_levels += 1;
                let precedence = Precedence {
                    level: self.precedence_levels,
                    associativity,
                };
                self.list(list, |this, declared| this.operator(declared, precedence))?;
            }
            Declaration::DefaultPrecedence(is_on) => self.draft.has_default_precedence = is_on,
            Declaration::Start { first, others } => {
                for span in std::iter::once(first?).chain(others) {
                    let start = self.symbol(span)?;
                    self.draft.starts.push((start, span));
                }
            }
            Declaration::Define {
                directive,
                name,
                value,
            } => self.variable(directive, name?, value),
            Declaration::Expect(count) => {
                self.draft.expected.shift_reduce = Some(self.number(count?)? as usize);
            }
            Declaration::ExpectRr(count) => {
                self.draft.expected.reduce_reduce = Some(self.number(count?)? as usize);
            }
            Declaration::GlrParser => self.draft.is_glr = true,
            Declaration::Skeleton(path) => self.skeleton(path?)?,
            Declaration::Require(version) => self.require(version?)?,
            Declaration::SymbolCode { code, symbols } => {
                code?;
                // Even this mention of a symbol can decide its number.
                for span in symbols {
                    self.symbol(span)?;
                }
            }
            Declaration::AboutCode {
                directive,
                arguments,
            } => self.directive_about_code(directive, &arguments),
            Declaration::Unknown(span) => {
                let message = format!("unknown directive {}, passed over", &self.text[span]);
                self.problems.push(Diagnostic::warning(message).at(span));
            }
        }
        Ok(())
    }

    /// Declares each symbol, and gives it the last `<tag>` before it.
    fn list(
        &mut self,
        list: Vec<ListItem>,
        declare: impl Fn(&mut Self, &Declared) -> Result<DraftId, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let mut tag = None;
        for item in list {
            match item {
                ListItem::Tag(span) => tag = Some(self.text[span.start + 1..span.end - 1].trim()),
                ListItem::Symbol(declared) => {
                    let id = declare(self, &declared)?;
                    if let Some(tag) = tag {
                        self.draft.symbols[id].symbol.type_tag = Some(tag.to_owned());
                    }
                }
                ListItem::Arguments => {}
            }
        }
        Ok(())
    }

    /// A symbol of `%token`.
    fn token(&mut self, declared: &Declared) -> Result<DraftId, Diagnostic> {
        let token = self.numbered_token(declared)?;
        if !self.text[declared.name].starts_with('"') {
            self.draft.symbols.define(token, declared.name);
        }
        if let Some(alias) = declared.alias {
            let (string, text) = (self.symbol(alias)?, self.unquote(alias)?);
            self.draft.symbols.set_alias(token, string, text);
        }
        Ok(token)
    }

    /// A symbol of `%left` and its like.
    fn operator(
        &mut self,
        declared: &Declared,
        precedence: Precedence,
    ) -> Result<DraftId, Diagnostic> {
        let token = self.numbered_token(declared)?;
        let symbols = &mut self.draft.symbols;
        let outcome = symbols.set_precedence(token, precedence, declared.name);
        self.report(outcome);
        Ok(token)
    }

    fn numbered_token(&mut self, declared: &Declared) -> Result<DraftId, Diagnostic> {
        let token = self.symbol_of_class(declared.name, Class::Token)?;
        if let Some(span) = declared.number {
            let code = self.number(span)?;
            let outcome = self.draft.symbols.set_code(token, code.into(), span);
            self.report(outcome);
        }
        Ok(token)
    }

    fn variable(&mut self, directive: Span, name: Span, value: Option<Span>) {
        let span = directive.until(value.unwrap_or(name).end);
        let name = self.text[name].trim_matches('"');
        let value = value.map_or("", |value| &self.text[value]);
        self.draft.variables.set(name, value, Some(span));
    }

    fn skeleton(&mut self, span: Span) -> Result<(), Diagnostic> {
        let path = self.unquote(span)?;
        let file = path.rsplit('/').next();
        self.draft.is_glr |= file.is_some_and(|file| file.starts_with("glr"));
        if let Some((_, extension @ ("c" | "cc" | "d" | "java"))) = path.rsplit_once('.') {
            let language = &mut self.draft.code.language;
            language.get_or_insert_with(|| extension.to_owned());
        }
        Ok(())
    }

    fn require(&mut self, span: Span) -> Result<(), Diagnostic> {
        let version = self.unquote(span)?;
        let parts = version
            .split('.')
            .map_while(|part| part.parse::<u32>().ok());
        if parts.gt(BISON_VERSION) {
            let [major, minor, patch] = BISON_VERSION;
            let message = format!(
                "the grammar requires Bison {version}, and is read as {major}.{minor}.{patch} would"
            );
            self.problems.push(Diagnostic::warning(message).at(span));
        }
        Ok(())
    }
}
