//! Character classes: `[a-z]`, `[^[:space:]]`, `[a-z]{-}[aeiou]`.

use regex_syntax::hir::{ClassBytes, ClassBytesRange};
use yaxx_text::diagnostic::Diagnostic;

use super::Parser;
use crate::is_space;

/// The bit by which an ASCII letter's two cases differ.
const CASE_BIT: u8 = 0x20;

impl Parser<'_, '_> {
    pub(super) fn class_expression(&mut self) -> Result<ClassBytes, Diagnostic> {
        let mut class = self.class()?;
        loop {
            if self.flags.ignore_space {
                self.next_operator()?;
            }
            if self.source.eat(b"{-}") {
                class.difference(&self.operand()?);
            } else if self.source.eat(b"{+}") {
                class.union(&self.operand()?);
            } else {
                return Ok(class);
            }
        }
    }

    fn operand(&mut self) -> Result<ClassBytes, Diagnostic> {
        if self.next_operator()? == Some(b'[') {
            self.class()
        } else {
            Err(self
                .source
                .error("expected a class in brackets after `{-}` or `{+}`"))
        }
    }

    fn class(&mut self) -> Result<ClassBytes, Diagnostic> {
        let opening = self.source.place();
        self.source.advance(1);
        let is_negated = self.source.eat(b"^");
        let mut class = ClassBytes::empty();
        // The first member may be `]`.
        loop {
            if self.source.at_line_end() {
                return Err(opening.unclosed("class", "]"));
            }
            match self.named_class()? {
                Some(named) => class.union(&named),
                None => self.range(&mut class)?,
            }
            if self.source.eat(b"]") {
                break;
            }
        }
        if is_negated {
            class.negate();
        }
        Ok(class)
    }

    fn range(&mut self, class: &mut ClassBytes) -> Result<(), Diagnostic> {
        let place = self.source.place();
        let low = self.source.character()?;
        let is_range = self.source.peek(1) != Some(b']') && self.source.eat(b"-");
        let high = if is_range {
            self.source.character()?
        } else {
            low
        };
        if high < low {
            return Err(place.error(format!(
                "the range {}-{} runs backwards",
                low.escape_ascii(),
                high.escape_ascii()
            )));
        }
        self.add_range(class, low, high);
        Ok(())
    }

    /// As in Flex, only a range from a letter to one of the same case gains the other case.
    pub(super) fn add_range(&self, class: &mut ClassBytes, low: u8, high: u8) {
        class.push(ClassBytesRange::new(low, high));
        let spans_letters = low.is_ascii_alphabetic()
            && high.is_ascii_alphabetic()
            && low & CASE_BIT == high & CASE_BIT;
        if self.flags.ignore_case && spans_letters {
            class.push(ClassBytesRange::new(low ^ CASE_BIT, high ^ CASE_BIT));
        }
    }

    /// `[:alpha:]` or `[:^alpha:]`, if one comes next.
    fn named_class(&mut self) -> Result<Option<ClassBytes>, Diagnostic> {
        if !self.source.sees_at(0, b"[:") {
            return Ok(None);
        }
        let is_negated = self.source.peek(2) == Some(b'^');
        let name_start = 2 + usize::from(is_negated);
        let name = self
            .source
            .word_at(name_start, |byte| byte.is_ascii_alphabetic());
        if name.is_empty() || !self.source.sees_at(name_start + name.len(), b":]") {
            return Ok(None);
        }
        self.source.count_part(self.depth)?;
        let Some(contains) = named_class(&name.to_ascii_lowercase()) else {
            let name = String::from_utf8_lossy(&name);
            return Err(self.source.error(format!("unknown class `[:{name}:]`")));
        };
        self.source.advance(name_start + name.len() + 2);
        let members = (0..=u8::MAX).filter(contains);
        let mut class = ClassBytes::new(members.map(|byte| ClassBytesRange::new(byte, byte)));
        if self.flags.ignore_case {
            class.case_fold_simple();
        }
        if is_negated {
            class.negate();
        }
        Ok(Some(class))
    }
}

/// The bytes of `[:name:]`, for which C's `isname` holds.
fn named_class(name: &[u8]) -> Option<fn(&u8) -> bool> {
    Some(match name {
        b"alnum" => u8::is_ascii_alphanumeric,
        b"alpha" => u8::is_ascii_alphabetic,
        b"blank" => |byte| matches!(byte, b' ' | b'\t'),
        b"cntrl" => u8::is_ascii_control,
        b"digit" => u8::is_ascii_digit,
        b"graph" => u8::is_ascii_graphic,
        b"lower" => u8::is_ascii_lowercase,
        b"print" => |byte| matches!(byte, b' '..=b'~'),
        b"punct" => u8::is_ascii_punctuation,
        b"space" => |&byte| is_space(byte),
        b"upper" => u8::is_ascii_uppercase,
        b"xdigit" => u8::is_ascii_hexdigit,
        _ => return None,
    })
}
