//! The C preprocessor: conditional sections, `#include` and macros.

mod condition;
mod expand;
mod headers;
mod macros;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use rustc_hash::FxHashSet;
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::FileId;

use crate::token::{Kind, Token, tokenize};
use headers::Headers;
use macros::Macros;

/// An `#include` deeper than this is passed over.
const MAX_INCLUDE_DEPTH: usize = 64;

/// They describe the machine. No compiler is named, so that code takes its portable branches.
const PREDEFINED: &[&str] = &[
    "__linux__ 1",
    "__unix__ 1",
    "__LP64__ 1",
    "_LP64 1",
    "__CHAR_BIT__ 8",
    "__SIZEOF_INT__ 4",
    "__SIZEOF_LONG__ 8",
    "__SIZEOF_LONG_LONG__ 8",
    "__SIZEOF_POINTER__ 8",
    "__ORDER_LITTLE_ENDIAN__ 1234",
    "__ORDER_BIG_ENDIAN__ 4321",
    "__BYTE_ORDER__ 1234",
    "__STDC__ 1",
    "__STDC_VERSION__ 201112L",
    "__LINE__ 0",
    "__FILE__ \"\"",
    "_Pragma(text)",
];

/// Macros, and the limits on work, carry over from one run to the next.
#[derive(Clone)]
pub struct Preprocessor {
    macros: Macros,
    headers: Headers,
    reserved: FxHashSet<Rc<str>>,
    reserved_in_headers: FxHashSet<Rc<str>>,
}

/// Finds the files that `#include` names.
pub trait Includes {
    /// With `None` the directive is passed over. One file must always get the same id.
    fn open(&mut self, name: &str, is_quoted: bool, from: FileId) -> Option<(FileId, Rc<[u8]>)>;
}

/// The state of one `#if` … `#endif`.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    Taken,
    Waiting,
    Done,
}

/// One call of [`Preprocessor::run`].
struct Run<'a> {
    state: &'a mut Preprocessor,
    includes: &'a mut dyn Includes,
    depth: usize,
    /// Text is expanded only when the macros are about to change, because the arguments of a
    /// call may span lines and conditional sections.
    waiting: Vec<Token>,
    output: Vec<Token>,
}

impl Preprocessor {
    pub fn new() -> Self {
        let mut macros = Macros::default();
        for line in PREDEFINED {
            macros.define(&tokenize(line.as_bytes(), FileId::AT_HAND, 0));
        }
        Self {
            macros,
            headers: Headers::default(),
            reserved: FxHashSet::default(),
            reserved_in_headers: FxHashSet::default(),
        }
    }

    /// The tokens that remain, with headers included and macros expanded. Only passing a limit
    /// is an error.
    pub fn run(
        &mut self,
        tokens: &[Token],
        includes: &mut dyn Includes,
    ) -> Result<Vec<Token>, Diagnostic> {
        let mut run = Run {
            state: self,
            includes,
            depth: 0,
            waiting: Vec::new(),
            output: Vec::new(),
        };
        run.file(tokens)?;
        Ok(run.output)
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.macros.is_defined(name)
    }

    /// In no particular order.
    pub fn defined_names(&self) -> impl Iterator<Item = &Rc<str>> {
        self.macros.names().filter(|name| &***name != "_Pragma")
    }

    /// From now on, `#define` and `#undef` of this name are ignored.
    pub fn reserve(&mut self, name: impl Into<Rc<str>>) {
        self.reserved.insert(name.into());
    }

    /// As [`Self::reserve`], but only within included files.
    pub fn reserve_in_headers(&mut self, name: impl Into<Rc<str>>) {
        self.reserved_in_headers.insert(name.into());
    }
}

impl Default for Preprocessor {
    fn default() -> Self {
        Self::new()
    }
}

impl Run<'_> {
    fn file(&mut self, tokens: &[Token]) -> Result<(), Diagnostic> {
        let mut sections = Vec::new();
        for line in lines(tokens) {
            let is_live = sections.last().is_none_or(|&last| last == Section::Taken);
            let Some((word, rest)) = directive(line) else {
                if is_live {
                    self.waiting.extend_from_slice(line);
                }
                continue;
            };
            match word {
                "if" | "ifdef" | "ifndef" if !is_live => sections.push(Section::Done),
                "if" | "ifdef" | "ifndef" => sections.push(self.section(word, rest)?),
                "elif" | "elifdef" | "elifndef" | "else" => match sections.pop() {
                    Some(Section::Waiting) => sections.push(self.section(word, rest)?),
                    Some(_) => sections.push(Section::Done),
                    None => {}
                },
                "endif" => drop(sections.pop()),
                _ if !is_live => {}
                "define" | "undef" => self.change_macro(word, rest)?,
                "include" => self.include(&line[0], rest)?,
                "pragma" if rest.first().is_some_and(|word| word.is("once")) => {
                    self.state.headers.read_only_once(line[0].span().file);
                }
                _ => {}
            }
        }
        self.flush()
    }

    fn flush(&mut self) -> Result<(), Diagnostic> {
        (self.state.macros).expand(self.waiting.drain(..), false, &mut self.output)
    }

    fn section(&mut self, word: &str, rest: &[Token]) -> Result<Section, Diagnostic> {
        let macros = &self.state.macros;
        let name = rest.first().and_then(Token::name);
        let is_defined = || name.is_some_and(|name| macros.is_defined(name));
        let holds = match word {
            "ifdef" | "elifdef" => is_defined(),
            "ifndef" | "elifndef" => !is_defined(),
            "if" | "elif" => condition::holds(&self.expanded(rest, true)?),
            _ => true,
        };
        Ok(if holds {
            Section::Taken
        } else {
            Section::Waiting
        })
    }

    fn expanded(&self, line: &[Token], is_condition: bool) -> Result<Vec<Token>, Diagnostic> {
        let mut tokens = Vec::new();
        (self.state.macros).expand(line.iter().cloned(), is_condition, &mut tokens)?;
        Ok(tokens)
    }

    fn change_macro(&mut self, word: &str, rest: &[Token]) -> Result<(), Diagnostic> {
        let Some(name) = rest.first().and_then(Token::name) else {
            return Ok(());
        };
        if self.state.reserved.contains(name)
            || self.depth > 0 && self.state.reserved_in_headers.contains(name)
        {
            return Ok(());
        }
        self.flush()?;
        match word {
            "define" => self.state.macros.define(rest),
            _ => self.state.macros.undefine(name),
        }
        Ok(())
    }

    fn include(&mut self, hash: &Token, rest: &[Token]) -> Result<(), Diagnostic> {
        if self.depth == MAX_INCLUDE_DEPTH {
            return Ok(());
        }
        let named = match header_name(rest) {
            None => header_name(&self.expanded(rest, false)?),
            named => named,
        };
        let Some((name, is_quoted)) = named else {
            return Ok(());
        };
        let span = rest[0].span();
        self.state.headers.charge_search(span)?;
        let Some((file, text)) = self.includes.open(&name, is_quoted, hash.span().file) else {
            return Ok(());
        };
        let state = &mut *self.state;
        let Some(tokens) = state.headers.tokens(file, &text, &state.macros, span)? else {
            return Ok(());
        };
        self.depth += 1;
        self.file(&tokens)?;
        self.depth -= 1;
        Ok(())
    }
}

fn lines(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.chunk_by(|_, next| !next.starts_line)
}

/// The word after a line's `#`, and what follows it.
fn directive(line: &[Token]) -> Option<(&str, &[Token])> {
    match line {
        [first, ..] if !first.is("#") => None,
        [_, word, rest @ ..] => Some((word.name().map_or("", |name| name), rest)),
        _ => Some(("", &[])),
    }
}

/// The name in `"name"` or `<name>`, and whether it is the first.
fn header_name(tokens: &[Token]) -> Option<(String, bool)> {
    let (first, rest) = tokens.split_first()?;
    match &first.kind {
        Kind::Text(name) => Some((String::from_utf8_lossy(name).into(), true)),
        Kind::Mark("<") => {
            let parts = &rest[..rest.iter().position(|token| token.is(">"))?];
            Some((parts.iter().map(Token::spelling).collect(), false))
        }
        _ => None,
    }
}
