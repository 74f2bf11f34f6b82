//! Splits a grammar file into tokens. A block of code is one token.
//!
//! The kind of a token depends on its neighbours in two cases, which one token of lookahead could
//! not settle in the parser: see [`Kind::RuleName`] and [`Kind::Argument`].

use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::{FileId, Span};

use super::code::{self, Quoting, Unclosed};
use super::directives::Directive;

/// PostgreSQL's grammar has less than a tenth as many.
const MAX_WORDS: usize = 500_000;
/// For names, literals and tags, of which rules and messages hold copies.
const MAX_NAME_BYTES: usize = 1000;

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    /// A name that a colon follows, which is how a rule starts: semicolons are optional.
    RuleName,
    Character,
    String,
    Number,
    /// `<type>`
    Tag,
    /// `{...}` or `%?{...}`
    Code,
    /// `%{...%}`
    Prologue,
    /// `[...]` or `(...)`: a named reference, or btyacc's trial action or arguments.
    Bracketed,
    Directive(Directive),
    /// Anything after a directive that is about code or unknown, up to the next directive, rule,
    /// `%{`, `;` or `%%`. Any syntax is allowed there.
    Argument,
    /// `%%`
    Separator,
    Colon,
    Semicolon,
    Bar,
    Equals,
    /// A character that starts no token. It is an error unless an unknown directive owns it.
    Stray,
    /// The second `%%`, or the end of the text.
    End,
}

/// The tokens before the second `%%`, and then [`Kind::End`].
pub(super) fn tokenize(
    file: FileId,
    text: &str,
    quoting: Quoting,
) -> Result<Vec<Token>, Diagnostic> {
    let mut tokenizer = Tokenizer {
        file,
        text,
        quoting,
        at: 0,
    };
    let mut tokens: Vec<Token> = Vec::new();
    let mut in_rules = false;
    loop {
        let mut token = tokenizer.next().map_err(|Unclosed { what, at }| {
            Diagnostic::error(format!("this {what} is never closed")).at(file.span(at..at + 1))
        })?;
        check_size(&token, tokens.len())?;
        match token.kind {
            Kind::Separator if in_rules => token.kind = Kind::End,
            Kind::Separator => in_rules = true,
            Kind::Colon if in_rules => {
                let before = tokens
                    .iter_mut()
                    .rfind(|token| token.kind != Kind::Bracketed);
                if let Some(name) = before.filter(|token| token.kind == Kind::Name) {
                    name.kind = Kind::RuleName;
                }
            }
            _ => {}
        }
        let is_last = token.kind == Kind::End;
        tokens.push(token);
        if is_last {
            mark_arguments(&mut tokens);
            return Ok(tokens);
        }
    }
}

fn mark_arguments(tokens: &mut [Token]) {
    let mut in_arguments = false;
    for token in tokens {
        match token.kind {
            Kind::Directive(directive) => {
                in_arguments = matches!(directive, Directive::AboutCode | Directive::Unknown);
            }
            Kind::RuleName | Kind::Prologue | Kind::Semicolon | Kind::Separator | Kind::End => {
                in_arguments = false
            }
            _ if in_arguments => token.kind = Kind::Argument,
            _ => {}
        }
    }
}

fn check_size(token: &Token, count: usize) -> Result<(), Diagnostic> {
    let is_name = matches!(
        token.kind,
        Kind::Name | Kind::Character | Kind::String | Kind::Tag
    );
    let message = if count > MAX_WORDS {
        format!("the grammar has more than {MAX_WORDS} words and marks outside its code")
    } else if is_name && token.span.range().len() > MAX_NAME_BYTES {
        format!("this name is longer than {MAX_NAME_BYTES} bytes")
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(message).at(token.span))
}

struct Tokenizer<'a> {
    file: FileId,
    text: &'a str,
    quoting: Quoting,
    at: usize,
}

impl Tokenizer<'_> {
    fn next(&mut self) -> Result<Token, Unclosed> {
        self.skip_blanks()?;
        let (bytes, start) = (self.text.as_bytes(), self.at);
        let block = |open| code::block_end(bytes, open, self.quoting);
        let directive = |end| {
            (
                Kind::Directive(Directive::named(&self.text[start + 1..end])),
                end,
            )
        };
        let (kind, end) = match bytes[start..] {
            [] => (Kind::End, start),
            [b'%', b'%', ..] | [b'\\', b'\\', ..] => (Kind::Separator, start + 2),
            [b'%', b'{', ..] => (Kind::Prologue, block(start)?),
            [b'%', b'?', ..] => match self.end_of(start + 2, char::is_whitespace) {
                open if bytes.get(open) == Some(&b'{') => (Kind::Code, block(open)?),
                _ => (Kind::Stray, start + 2),
            },
            // The first yacc took a backslash for a percent sign.
            [b'%' | b'\\', b'<' | b'>' | b'=' | b'0' | b'2', ..] => directive(start + 2),
            [b'%' | b'\\', b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                directive(self.end_of(start + 1, continues_name))
            }
            [b'{', ..] => (Kind::Code, block(start)?),
            [b'[' | b'(', ..] => (Kind::Bracketed, block(start)?),
            [b'\'', ..] => (Kind::Character, self.literal_end(start)?),
            [b'"', ..] => (Kind::String, self.literal_end(start)?),
            [b'_', b'(', b'"', ..] => return self.translatable_string(),
            [b'<', ..] => (Kind::Tag, self.tag_end()?),
            [b'0'..=b'9', ..] => (Kind::Number, self.end_of(start, continues_name)),
            [b':', ..] => (Kind::Colon, start + 1),
            [b';', ..] => (Kind::Semicolon, start + 1),
            [b'|', ..] => (Kind::Bar, start + 1),
            [b'=', ..] => (Kind::Equals, start + 1),
            _ if self.text[start..].starts_with(starts_name) => {
                (Kind::Name, self.end_of(start, continues_name))
            }
            _ => (Kind::Stray, self.text.ceil_char_boundary(start + 1)),
        };
        self.at = end;
        Ok(Token {
            kind,
            span: self.file.span(start..end),
        })
    }

    /// Commas are blanks, as they were to the first yacc.
    fn skip_blanks(&mut self) -> Result<(), Unclosed> {
        let bytes = self.text.as_bytes();
        loop {
            let at = self.end_of(self.at, |c| {
                c.is_whitespace() || c == ',' || c == '\u{feff}'
            });
            let rest = &bytes[at..];
            self.at = if rest.starts_with(b"/*") {
                code::past(bytes, at + 2, b"*/").ok_or(Unclosed {
                    what: "comment",
                    at,
                })?
            } else if rest.starts_with(b"//") || is_line_marker(rest) {
                code::line_end(bytes, at)
            } else {
                self.at = at;
                return Ok(());
            };
        }
    }

    fn end_of(&self, from: usize, belongs: impl Fn(char) -> bool) -> usize {
        self.text.len() - self.text[from..].trim_start_matches(belongs).len()
    }

    fn literal_end(&self, at: usize) -> Result<usize, Unclosed> {
        code::quoted_end(self.text.as_bytes(), at).ok_or(Unclosed { what: "quote", at })
    }

    /// `_("text")` is the token `"text"`.
    fn translatable_string(&mut self) -> Result<Token, Unclosed> {
        let span = self.file.span(self.at + 2..self.literal_end(self.at + 2)?);
        if !self.text[span.end..].starts_with(')') {
            return Err(Unclosed {
                what: "`_(`",
                at: self.at,
            });
        }
        self.at = span.end + 1;
        Ok(Token {
            kind: Kind::String,
            span,
        })
    }

    /// Tags nest, as in `<std::vector<int>>`, and may hold `->`.
    fn tag_end(&self) -> Result<usize, Unclosed> {
        let bytes = self.text.as_bytes();
        let mut depth = 0_usize;
        for at in self.at..bytes.len() {
            match bytes[at] {
                b'<' => depth += 1,
                b'>' if bytes[at - 1] == b'-' => {}
                b'>' if depth == 1 => return Ok(at + 1),
                b'>' => depth -= 1,
                _ => {}
            }
        }
        Err(Unclosed {
            what: "`<`",
            at: self.at,
        })
    }
}

/// What a preprocessor leaves behind: `#line 7 "x.y"` or `# 7 "x.y"`.
fn is_line_marker(text: &[u8]) -> bool {
    text.starts_with(b"#line ") || matches!(text, [b'#', b' ', b'0'..=b'9', ..])
}

/// Bison's letters, byacc's `$` and goyacc's Unicode.
fn starts_name(character: char) -> bool {
    character.is_alphabetic() || matches!(character, '_' | '.' | '$')
}

fn continues_name(character: char) -> bool {
    starts_name(character) || character.is_numeric() || character == '-'
}
