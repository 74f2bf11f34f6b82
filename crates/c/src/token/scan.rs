//! Finds where each token starts and ends.

use std::borrow::Cow;
use std::rc::Rc;

use memchr::{memchr_iter, memchr2, memmem};
use rustc_hash::FxHashMap;
use yaxx_text::files::FileId;

use super::{Kind, Token, literal};

/// Of the `x` in `R"x(…)x"`, as the standard has it.
const MAX_RAW_DELIMITER: usize = 16;
/// Of the `<tag>` or `[name]` after a `$`.
const MAX_BRACKETED: usize = 256;

/// `offset` is that of `text` in `file`.
pub fn tokenize(text: &[u8], file: FileId, offset: usize) -> Vec<Token> {
    let joined = Joined::new(text);
    let mut scanner = Scanner {
        joined: &joined,
        words: FxHashMap::default(),
    };
    let mut tokens = Vec::new();
    let (mut at, mut starts_line, mut follows_blank) = (0, true, true);
    while at < joined.text.len() {
        let rest = &joined.text[at..];
        if let Some(length) = blank_length(rest) {
            starts_line |= matches!(rest[0], b'\n' | b'\r');
            follows_blank = true;
            at += length;
            continue;
        }
        let (kind, length) = header_name(rest, &tokens).unwrap_or_else(|| scanner.token(at));
        let (start, last) = (joined.origin(at), joined.origin(at + length - 1));
        tokens.push(Token {
            starts_line,
            follows_blank,
            ..Token::new(kind, file.span(offset + start..offset + last + 1))
        });
        (starts_line, follows_blank) = (false, false);
        at += length;
    }
    tokens
}

/// A backslash at the end of a line joins it to the next, even in the middle of a token. Taking
/// these splices out first spares the rest of the scanner from looking for them.
struct Joined<'a> {
    original: &'a [u8],
    text: Cow<'a, [u8]>,
    /// For each splice, its place in `text` and the bytes removed up to there.
    splices: Vec<(usize, usize)>,
}

impl<'a> Joined<'a> {
    fn new(original: &'a [u8]) -> Self {
        let (mut text, mut splices, mut copied) = (Vec::new(), Vec::new(), 0);
        for at in memchr_iter(b'\\', original) {
            // As in GCC, blanks after the backslash do not keep it from joining the lines.
            let after = original[at + 1..].iter();
            let mut end = at + 1 + after.take_while(|byte| b" \t".contains(byte)).count();
            end += usize::from(original[end..].starts_with(b"\r\n"));
            if let Some(b'\n' | b'\r') = original.get(end) {
                text.extend_from_slice(&original[copied..at]);
                copied = end + 1;
                splices.push((text.len(), copied - text.len()));
            }
        }
        let text = if splices.is_empty() {
            Cow::Borrowed(original)
        } else {
            text.extend_from_slice(&original[copied..]);
            Cow::Owned(text)
        };
        Self {
            original,
            text,
            splices,
        }
    }

    /// Where the byte at `at` of the joined text is in the original.
    fn origin(&self, at: usize) -> usize {
        let passed = self.splices.partition_point(|&(place, _)| place <= at);
        at + self.splices[..passed].last().map_or(0, |splice| splice.1)
    }
}

struct Scanner<'a> {
    joined: &'a Joined<'a>,
    /// Lets all tokens of one spelling share an allocation.
    words: FxHashMap<&'a [u8], Rc<str>>,
}

impl<'a> Scanner<'a> {
    fn token(&mut self, at: usize) -> (Kind, usize) {
        let rest = &self.joined.text[at..];
        match rest {
            [b'"' | b'\'', ..] => literal::quoted(rest, false),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
                let length = number_length(rest);
                (Kind::Number(self.word(&rest[..length])), length)
            }
            [first, ..] if is_name_byte(*first) => {
                let (name, after) = rest.split_at(name_length(rest));
                let literal = match (after.first(), name) {
                    (Some(b'"' | b'\''), b"L" | b"u" | b"U" | b"u8") => {
                        Some(literal::quoted(after, true))
                    }
                    (Some(b'"'), b"R" | b"LR" | b"uR" | b"UR" | b"u8R") => {
                        self.raw_string(at + name.len())
                    }
                    _ => None,
                };
                let (kind, length) = literal.unwrap_or_else(|| (Kind::Name(self.word(name)), 0));
                (kind, name.len() + length)
            }
            _ => {
                let mark = mark(rest);
                (Kind::Mark(mark), mark.len())
            }
        }
    }

    fn word(&mut self, bytes: &'a [u8]) -> Rc<str> {
        let entry = self.words.entry(bytes);
        (entry.or_insert_with(|| String::from_utf8_lossy(bytes).into())).clone()
    }

    /// Reads `"x(…)x"`. One left open takes the rest of the text.
    fn raw_string(&self, quote: usize) -> Option<(Kind, usize)> {
        let Joined { original, text, .. } = self.joined;
        let mut head = text[quote + 1..].iter().take(MAX_RAW_DELIMITER + 1);
        let open = quote + 1 + head.position(|byte| b"( \n\")".contains(byte))?;
        if text[open] != b'(' {
            return None;
        }
        let closer = [b")", &text[quote + 1..open], b"\""].concat();
        let close = memmem::find(&text[open..], &closer).map_or(text.len(), |at| open + at);
        // Splices do not count in a raw string, but a line's end is still just `\n`.
        let inner = &original[self.joined.origin(open) + 1..self.joined.origin(close)];
        let kept = (0..inner.len()).filter(|&at| !inner[at..].starts_with(b"\r\n"));
        let end = text.len().min(close + closer.len());
        Some((Kind::Text(kept.map(|at| inner[at]).collect()), end - quote))
    }
}

fn blank_length(rest: &[u8]) -> Option<usize> {
    match rest {
        [b' ' | b'\t'..=b'\r', ..] => Some(1),
        [0xef, 0xbb, 0xbf, ..] => Some(3),
        [b'/', b'/', ..] => Some(memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())),
        [b'/', b'*', body @ ..] => {
            let end = memchr_iter(b'/', body).find(|&at| body[..at].ends_with(b"*"));
            Some(end.map_or(rest.len(), |end| end + 3))
        }
        _ => None,
    }
}

/// In `#include "dir\name.h"` a backslash is no escape.
fn header_name(rest: &[u8], before: &[Token]) -> Option<(Kind, usize)> {
    let ([b'"', name @ ..], [.., hash, directive]) = (rest, before) else {
        return None;
    };
    if !(hash.starts_line && hash.is("#") && directive.is("include")) {
        return None;
    }
    let end = memchr2(b'"', b'\n', name).filter(|&end| name[end] == b'"')?;
    Some((Kind::Text(name[..end].into()), end + 2))
}

/// `$` and `@` make Bison's `$1` and `@$` names like any other.
fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'@' | 0x80..)
}

/// The brackets and the sign in Bison's `$<tag>1`, `$[a.b]` and `$-1` belong to the name.
fn name_length(rest: &[u8]) -> usize {
    let mut at = 0;
    if matches!(rest[0], b'$' | b'@') {
        at = 1 + bracketed_length(&rest[1..], b'<', b'>').unwrap_or(0);
        if let Some(length) = bracketed_length(&rest[at..], b'[', b']') {
            return at + length;
        }
        at += usize::from(matches!(rest[at..], [b'-', b'0'..=b'9', ..]));
    }
    at + rest[at..].iter().take_while(|&&b| is_name_byte(b)).count()
}

fn bracketed_length(rest: &[u8], open: u8, close: u8) -> Option<usize> {
    if rest.first() != Some(&open) {
        return None;
    }
    let mut depth = 0;
    let line = rest.iter().take(MAX_BRACKETED).take_while(|&&b| b != b'\n');
    for (at, &byte) in line.enumerate() {
        depth += i32::from(byte == open);
        depth -= i32::from(byte == close && !rest[..=at].ends_with(b"->"));
        if depth == 0 {
            return Some(at + 1);
        }
    }
    None
}

fn number_length(rest: &[u8]) -> usize {
    let mut at = 0;
    loop {
        at += match &rest[at..] {
            [b'e' | b'E' | b'p' | b'P', b'+' | b'-', ..] => 2,
            [b'\'', digit, ..] if digit.is_ascii_hexdigit() => 1,
            [byte, ..] if byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_') => 1,
            _ => return at,
        };
    }
}

fn mark(rest: &[u8]) -> &'static str {
    // Longer marks come first.
    let marks: &[&str] = match rest[0] {
        b'(' => return "(",
        b')' => return ")",
        b'[' => return "[",
        b']' => return "]",
        b'{' => return "{",
        b'}' => return "}",
        b',' => return ",",
        b';' => return ";",
        b'?' => return "?",
        b'~' => return "~",
        b'<' => &["<<=", "<<", "<=", "<"],
        b'>' => &[">>=", ">>", ">=", ">"],
        b'.' => &["...", "."],
        b'-' => &["->", "--", "-=", "-"],
        b'+' => &["++", "+=", "+"],
        b'&' => &["&&", "&=", "&"],
        b'|' => &["||", "|=", "|"],
        b'=' => &["==", "="],
        b'!' => &["!=", "!"],
        b'*' => &["*=", "*"],
        b'/' => &["/=", "/"],
        b'%' => &["%=", "%"],
        b'^' => &["^=", "^"],
        b':' => &["::", ":"],
        b'#' => &["##", "#"],
        _ => &[],
    };
    let found = marks.iter().find(|mark| rest.starts_with(mark.as_bytes()));
    found.unwrap_or(&"`")
}
