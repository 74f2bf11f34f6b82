//! Flex's patterns, parsed into `regex-syntax`'s form. They match bytes.

mod class;
mod expansion;

use expansion::Expansion;
use regex_syntax::hir::{Class, ClassBytes, Dot, Hir, Repetition};
use yaxx_text::diagnostic::Diagnostic;

use super::SpecReader;

/// Bounds the recursion here and in the NFA compiler. Groups and repetitions count.
const MAX_NESTING: usize = 150;

/// Larger counts are refused here, where the place is known, and not by the NFA's size limit.
const MAX_REPEAT: u32 = 32_767;

#[derive(Debug)]
pub(crate) struct Pattern {
    pub at_line_start: bool,
    pub head: Hir,
    /// What must follow: the part after `/`, or a newline for `$`.
    pub trailing: Option<Hir>,
    /// It uses a definition with the word "comment" in its name.
    pub mentions_comment: bool,
}

impl SpecReader<'_> {
    pub(super) fn pattern(&mut self) -> Result<Pattern, Diagnostic> {
        let options = &self.spec.options;
        let mut parser = Parser {
            flags: Flags {
                ignore_case: options.ignore_case,
                dot_matches_newline: false,
                ignore_space: false,
            },
            counts_repeat_series: options.lex_compatible || options.posix_compatible,
            depth: 0,
            source: Expansion::new(self),
        };
        parser.rule()
    }
}

struct Parser<'r, 'a> {
    source: Expansion<'r, 'a>,
    flags: Flags,
    /// In AT&T's and POSIX's lex, `ab{2}` is `abab`.
    counts_repeat_series: bool,
    depth: usize,
}

/// `(?isx:`
#[derive(Clone, Copy)]
struct Flags {
    ignore_case: bool,
    dot_matches_newline: bool,
    ignore_space: bool,
}

/// A parsed expression, with how deeply its repetitions nest.
type Nested = (Hir, usize);

impl Parser<'_, '_> {
    fn rule(&mut self) -> Result<Pattern, Diagnostic> {
        self.next_operator()?;
        let at_line_start = self.source.eat(b"^");
        let (head, _) = self.alternatives()?;
        let mut trailing = None;
        if self.source.eat(b"/") {
            trailing = Some(self.alternatives()?.0);
        } else if self.source.eat(b"$") {
            trailing = Some(Hir::literal(*b"\n"));
        }
        match self.source.peek(0) {
            Some(b'/' | b'$') => Err(self.source.error("trailing context is used twice")),
            Some(b')') => Err(self.source.error("this `)` closes no `(`")),
            _ if self.source.is_in_definition() => Err(self.source.stray_blank()),
            _ => Ok(Pattern {
                at_line_start,
                head,
                trailing,
                mentions_comment: self.source.mentions_comment,
            }),
        }
    }

    fn alternatives(&mut self) -> Result<Nested, Diagnostic> {
        let mut choices = vec![self.series()?];
        while self.source.eat(b"|") {
            choices.push(self.series()?);
        }
        Ok(combine(choices, Hir::alternation))
    }

    fn series(&mut self) -> Result<Nested, Diagnostic> {
        let mut items: Vec<Nested> = Vec::new();
        while let Some(byte) = self.next_operator()? {
            let counts = match byte {
                b'|' | b')' | b'/' => break,
                b'$' if self.source.peek(1).is_none_or(ends_pattern) && self.depth == 0 => break,
                b'*' => (0, None),
                b'+' => (1, None),
                b'?' => (0, Some(1)),
                b'{' => self.counts()?,
                _ => {
                    items.push(self.item(byte)?);
                    continue;
                }
            };
            if byte == b'{' && self.counts_repeat_series && !items.is_empty() {
                items = vec![combine(items, Hir::concat)];
            }
            let repeated = items.pop().ok_or_else(|| {
                self.source
                    .error("there is nothing here to repeat")
                    .note("to match an operator itself, put it in quotes")
            })?;
            items.push(self.repeat(repeated, counts)?);
            self.source.advance(1);
        }
        if items.is_empty() {
            return Err(self.source.error("expected a pattern"));
        }
        Ok(combine(items, Hir::concat))
    }

    /// Expands definitions and passes over comments; `None` where the pattern ends.
    fn next_operator(&mut self) -> Result<Option<u8>, Diagnostic> {
        loop {
            if self.source.expand_definition()? {
                continue;
            }
            let byte = self.source.peek(0);
            if self.source.eat(b"(?#") {
                self.source.pass_comment(b")")?;
            } else if self.flags.ignore_space && self.source.eat(b"/*") {
                self.source.pass_comment(b"*/")?;
            } else if !byte.is_some_and(ends_pattern) {
                return Ok(byte);
            } else if self.flags.ignore_space {
                self.source.advance(1);
            } else {
                return Ok(None);
            }
        }
    }

    /// `{2}`, `{2,}` or `{2,5}`, up to the closing brace.
    fn counts(&mut self) -> Result<(u32, Option<u32>), Diagnostic> {
        self.source.advance(1);
        let min = self.source.number(10, usize::MAX);
        let max = if self.source.eat(b",") {
            self.source.number(10, usize::MAX)
        } else {
            min
        };
        let Some(min) = min.filter(|_| self.source.peek(0) == Some(b'}')) else {
            let message = "expected a definition's name or a count, such as {2,5}, in braces";
            return Err(self.source.error(message));
        };
        match max.unwrap_or(min) {
            max if max < min => Err(self.source.error("the counts are in the wrong order")),
            max if max > MAX_REPEAT => {
                Err(self.source.error(format!("a count is over {MAX_REPEAT}")))
            }
            _ => Ok((min, max)),
        }
    }

    fn repeat(&self, item: Nested, (min, max): (u32, Option<u32>)) -> Result<Nested, Diagnostic> {
        let (sub, nesting) = item;
        self.check_nesting(self.depth + nesting)?;
        let repetition = Repetition {
            min,
            max,
            greedy: true,
            sub: Box::new(sub),
        };
        Ok((Hir::repetition(repetition), nesting + 1))
    }

    fn item(&mut self, first: u8) -> Result<Nested, Diagnostic> {
        self.source.count_part(self.depth)?;
        let item = match first {
            b'(' => return self.group(),
            b'"' => self.quoted()?,
            b'[' => Hir::class(Class::Bytes(self.class_expression()?)),
            b'.' => {
                self.source.advance(1);
                Hir::dot(if self.flags.dot_matches_newline {
                    Dot::AnyByte
                } else {
                    Dot::AnyByteExceptLF
                })
            }
            _ => {
                let byte = self.source.character()?;
                self.literal(byte)
            }
        };
        Ok((item, 0))
    }

    fn group(&mut self) -> Result<Nested, Diagnostic> {
        self.check_nesting(self.depth)?;
        let opening = self.source.place();
        let outer_flags = self.flags;
        self.source.advance(1);
        if self.source.eat(b"?") {
            self.group_flags()?;
        }
        self.depth += 1;
        let inner = self.alternatives()?;
        self.depth -= 1;
        self.flags = outer_flags;
        match self.source.peek(0) {
            Some(b')') => {
                self.source.advance(1);
                Ok(inner)
            }
            Some(b'/') => Err(self
                .source
                .error("trailing context cannot stand in parentheses or in a definition")
                .note("to match a `/`, put it in quotes")),
            _ if self.source.is_in_definition() => Err(self.source.stray_blank()),
            _ => Err(opening.unclosed("group", ")")),
        }
    }

    fn group_flags(&mut self) -> Result<(), Diagnostic> {
        let mut is_on = true;
        while !self.source.eat(b":") {
            match self.source.peek(0) {
                Some(b'-') => is_on = false,
                Some(b'i') => self.flags.ignore_case = is_on,
                Some(b's') => self.flags.dot_matches_newline = is_on,
                Some(b'x') => self.flags.ignore_space = is_on,
                _ => return Err(self.source.error("expected `i`, `s`, `x`, `-` or `:`")),
            }
            self.source.advance(1);
        }
        Ok(())
    }

    fn quoted(&mut self) -> Result<Hir, Diagnostic> {
        let opening = self.source.place();
        self.source.advance(1);
        let mut bytes = Vec::new();
        while !self.source.eat(b"\"") {
            if self.source.at_line_end() {
                return Err(opening.unclosed("string", "\""));
            }
            self.source.count_part(self.depth)?;
            let byte = self.source.character()?;
            bytes.push(self.literal(byte));
        }
        Ok(Hir::concat(bytes))
    }

    fn literal(&self, byte: u8) -> Hir {
        if self.flags.ignore_case && byte.is_ascii_alphabetic() {
            let mut class = ClassBytes::empty();
            self.add_range(&mut class, byte, byte);
            Hir::class(Class::Bytes(class))
        } else {
            Hir::literal([byte])
        }
    }

    fn check_nesting(&self, nesting: usize) -> Result<(), Diagnostic> {
        if nesting < MAX_NESTING {
            return Ok(());
        }
        let message = format!("the pattern is nested more than {MAX_NESTING} deep");
        Err(self.source.error(message))
    }
}

fn combine(parts: Vec<Nested>, join: fn(Vec<Hir>) -> Hir) -> Nested {
    let nesting = parts.iter().map(|part| part.1).max().unwrap_or(0);
    (
        join(parts.into_iter().map(|part| part.0).collect()),
        nesting,
    )
}

fn ends_pattern(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}
