//! A pattern's text as the parser sees it. Flex replaces `{name}` by text, not by a parsed
//! pattern, so a definition may hold an anchor, and takes on the flags of the place of its use.

use std::ops::Range;

use yaxx_text::diagnostic::Diagnostic;

use crate::spec::text::{continues_name, starts_name, unclosed};
use crate::spec::{SpecReader, mentions_comment};

/// Definitions that each use the last one twice grow exponentially. This is for the whole file.
const MAX_EXPANDED_BYTES: usize = 4 << 20;

/// Characters, classes and groups in all patterns, once definitions are expanded.
const MAX_PATTERN_PARTS: usize = 1_000_000;
/// A part is copied into each group around it, so it counts once more for this many.
const LEVELS_PER_PART: usize = 16;

const MAX_DEFINITION_DEPTH: usize = 100;

pub(super) struct Expansion<'r, 'a> {
    reader: &'r mut SpecReader<'a>,
    /// Expanded text that comes before the reader's, last byte first, each with its offset.
    pending: Vec<(u8, usize)>,
    /// The uses that `pending` stems from, outermost first.
    uses: Vec<Use>,
    pub mentions_comment: bool,
}

struct Use {
    definition: Range<usize>,
    span: Range<usize>,
    /// The length of `pending` once its text has been read.
    ends_at: usize,
}

/// A byte of the file, and the use in a rule that led there if it is in a definition.
pub(super) struct Provenance {
    span: Range<usize>,
    used_at: Option<Range<usize>>,
}

impl<'r, 'a> Expansion<'r, 'a> {
    pub fn new(reader: &'r mut SpecReader<'a>) -> Self {
        Self {
            reader,
            pending: Vec::new(),
            uses: Vec::new(),
            mentions_comment: false,
        }
    }

    pub fn peek(&self, ahead: usize) -> Option<u8> {
        match ahead.checked_sub(self.pending.len()) {
            Some(ahead) => self.reader.text.rest().get(ahead).copied(),
            None => Some(self.pending[self.pending.len() - 1 - ahead].0),
        }
    }

    pub fn advance(&mut self, count: usize) {
        let from_pending = count.min(self.pending.len());
        self.pending.truncate(self.pending.len() - from_pending);
        self.reader.text.at += count - from_pending;
    }

    pub fn sees_at(&self, ahead: usize, bytes: &[u8]) -> bool {
        (bytes.iter().zip(ahead..)).all(|(&byte, ahead)| self.peek(ahead) == Some(byte))
    }

    pub fn eat(&mut self, bytes: &[u8]) -> bool {
        let seen = self.sees_at(0, bytes);
        if seen {
            self.advance(bytes.len());
        }
        seen
    }

    pub fn word_at(&self, ahead: usize, wanted: fn(u8) -> bool) -> Vec<u8> {
        (ahead..)
            .map_while(|ahead| self.peek(ahead).filter(|&byte| wanted(byte)))
            .collect()
    }

    pub fn at_line_end(&self) -> bool {
        matches!(self.peek(0), None | Some(b'\n'))
    }

    pub fn is_in_definition(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn count_part(&mut self, depth: usize) -> Result<(), Diagnostic> {
        self.reader.pattern_parts += 1 + depth / LEVELS_PER_PART;
        if self.reader.pattern_parts > MAX_PATTERN_PARTS {
            return Err(self.error(format!(
                "the patterns have more than {MAX_PATTERN_PARTS} parts"
            )));
        }
        Ok(())
    }

    pub fn number(&mut self, radix: u32, max_digits: usize) -> Option<u32> {
        let mut value = None;
        for _ in 0..max_digits {
            let Some(digit) = self
                .peek(0)
                .and_then(|byte| char::from(byte).to_digit(radix))
            else {
                break;
            };
            let so_far: u32 = value.unwrap_or(0);
            value = Some(so_far.saturating_mul(radix).saturating_add(digit));
            self.advance(1);
        }
        value
    }

    /// A byte that stands for itself, or an escape.
    pub fn character(&mut self) -> Result<u8, Diagnostic> {
        let is_escape = self.eat(b"\\");
        if is_escape && let Some(value) = self.number(8, 3) {
            return Ok(value as u8);
        }
        let Some(byte) = self.peek(0).filter(|&byte| byte != b'\n') else {
            return Err(self.error("the line ends in the middle of a pattern"));
        };
        self.advance(1);
        Ok(match byte {
            _ if !is_escape => byte,
            b'a' => 0x07,
            b'b' => 0x08,
            b'f' => 0x0c,
            b'n' => b'\n',
            b'r' => b'\r',
            b't' => b'\t',
            b'v' => 0x0b,
            b'x' => self.number(16, 2).map_or(byte, |value| value as u8),
            _ => byte,
        })
    }

    pub fn pass_comment(&mut self, closing: &[u8]) -> Result<(), Diagnostic> {
        let start = self.place();
        while !self.eat(closing) {
            if self.peek(0).is_none() {
                return Err(start.unclosed("comment", &String::from_utf8_lossy(closing)));
            }
            self.advance(1);
        }
        Ok(())
    }

    /// Replaces a `{name}` that comes next; false if none does.
    pub fn expand_definition(&mut self) -> Result<bool, Diagnostic> {
        if self.peek(0) != Some(b'{') || !self.peek(1).is_some_and(starts_name) {
            return Ok(false);
        }
        let name = self.word_at(1, continues_name);
        let mut place = self.place();
        if self.peek(name.len() + 1) != Some(b'}') {
            return Err(place.unclosed("name", "}"));
        }
        place.span.end = (place.span.start + name.len() + 2).min(self.reader.text.bytes.len());
        let unread = self.pending.len();
        self.uses.retain(|outer| outer.ends_at < unread);
        self.advance(name.len() + 2);
        self.mentions_comment |= mentions_comment(&name);

        let shown = String::from_utf8_lossy(&name);
        let Some(definition) = self.reader.definitions.get(name.as_slice()).cloned() else {
            let error = place.error(format!("`{shown}` is not defined"));
            self.reader.complain(error);
            // Any pattern will do to go on and find the other errors.
            self.pending.push((b'.', place.span.start));
            return Ok(true);
        };
        if self.uses.iter().any(|outer| outer.definition == definition) {
            return Err(place.error(format!("`{shown}` is defined in terms of itself")));
        }
        if self.uses.len() == MAX_DEFINITION_DEPTH {
            let message = format!("definitions are nested more than {MAX_DEFINITION_DEPTH} deep");
            return Err(place.error(message));
        }
        self.reader.expanded_bytes += definition.len();
        if self.reader.expanded_bytes > MAX_EXPANDED_BYTES {
            let limit = MAX_EXPANDED_BYTES >> 20;
            return Err(place.error(format!("definitions expand to more than {limit} MiB")));
        }
        self.insert(definition, place.span);
        Ok(true)
    }

    fn insert(&mut self, definition: Range<usize>, span: Range<usize>) {
        let text = &self.reader.text.bytes[definition.clone()];
        let is_bare = self.reader.spec.options.lex_compatible
            || text.starts_with(b"^")
            || text.ends_with(b"$");
        let ends_at = self.pending.len();
        if !is_bare {
            self.pending.push((b')', definition.end - 1));
        }
        self.pending
            .extend(text.iter().copied().zip(definition.clone()).rev());
        if !is_bare {
            self.pending.push((b'(', definition.start));
        }
        self.uses.push(Use {
            definition,
            span,
            ends_at,
        });
    }

    pub fn place(&self) -> Provenance {
        let text = &self.reader.text;
        match self.pending.last() {
            Some(&(_, offset)) => Provenance {
                span: offset..offset + 1,
                used_at: self.uses.first().map(|outermost| outermost.span.clone()),
            },
            None => Provenance {
                span: text.at..text.at + usize::from(!text.at_line_end()),
                used_at: None,
            },
        }
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.place().error(message)
    }

    pub fn stray_blank(&self) -> Diagnostic {
        self.error("white space ends the pattern in the middle of a definition")
            .note("a definition runs to the end of its line, so no comment can follow it")
    }
}

impl Provenance {
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.with_use(Diagnostic::error(message).at(self.span.clone()))
    }

    pub fn unclosed(&self, what: &str, closing: &str) -> Diagnostic {
        self.with_use(unclosed(what, closing, self.span.clone()))
    }

    fn with_use(&self, diagnostic: Diagnostic) -> Diagnostic {
        match &self.used_at {
            Some(span) => diagnostic.label(span.clone(), "the definition is used here"),
            None => diagnostic,
        }
    }
}
